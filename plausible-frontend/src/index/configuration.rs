//! Which `cfg` options a crate is built with.

use super::Truth;
use super::attributes::string;
use super::build::{Invocation, entries};
use crate::syntax::lex;
use crate::words::is_among;
use plausible_lean::CollectVec;
use std::path::Path;
use std::{env, fs};

/// The options whose values are taken from the host.
const OF_HOST: &str =
    "target_arch target_endian target_family target_os target_pointer_width unix windows";
/// Those that are taken to be set in a dependency only as cargo sets them.
const OF_CARGO: &str = "doc docsrs doctest feature miri test";

/// The `cfg` options of one crate.
#[derive(Default)]
pub(super) enum Configuration {
    /// The crate being compiled.
    Own,
    /// A dependency, with its features if cargo recorded them.
    Dependency(Option<Vec<String>>),
    /// One whose build script or flags set an option that is cargo's or the host's.
    Overridden,
    #[default]
    None,
}

impl Configuration {
    /// With no harness, rustc's `#[test]` removes a function, and a stand-in for it may not.
    pub(super) fn keeps_tests(&self) -> Truth {
        let most = if Invocation::current().has_harness { Truth::True } else { Truth::Unknown };
        self.is_set("test", None).min(most)
    }

    pub(super) fn is_set(&self, name: &str, value: Option<&str>) -> Truth {
        let invocation = Invocation::current();
        let is_given = invocation
            .options
            .iter()
            .any(|option| option.0 == name && option.1.as_deref() == value);
        let of_host = |truth: bool| if invocation.is_cross { Truth::Unknown } else { truth.into() };
        match (name, self) {
            ("true" | "false" | "unix" | "windows" | "test", _) if value.is_some() => {
                Truth::Unknown
            }
            ("true" | "false", _) => (name == "true").into(),
            (_, Configuration::Overridden) => Truth::Unknown,
            _ if invocation.has_unread_option || (is_given && is_among(OF_HOST, name)) => {
                Truth::Unknown
            }
            ("unix", _) => of_host(cfg!(unix)),
            ("windows", _) => of_host(cfg!(windows)),
            ("target_os", _) => of_host(value == Some(env::consts::OS)),
            ("target_arch", _) => of_host(value == Some(env::consts::ARCH)),
            ("target_family", _) => of_host(value == Some(env::consts::FAMILY)),
            ("target_endian", _) => {
                of_host(value == Some(if cfg!(target_endian = "big") { "big" } else { "little" }))
            }
            ("target_pointer_width", _) => of_host(value == Some(&usize::BITS.to_string())),
            // Miri sets it out of our sight, but always names a target.
            ("miri", Configuration::Own) => of_host(is_given),
            ("miri", _) if !is_given => of_host(false),
            ("test", Configuration::Own) => invocation.is_test.into(),
            ("test" | "doc" | "doctest" | "docsrs", _) if !is_given => Truth::False,
            ("feature", Configuration::Dependency(Some(features))) => {
                features.iter().any(|feature| Some(feature.as_str()) == value).into()
            }
            // A proof holds in every profile, and under clippy.
            ("debug_assertions" | "overflow_checks" | "panic" | "clippy" | "proc_macro", _) => {
                Truth::Unknown
            }
            (_, Configuration::Own) if !may_be_set_by_rustc(name) && !name.is_empty() => {
                is_given.into()
            }
            _ => Truth::Unknown,
        }
    }
}

/// For any but those that are asked about by name. Most need a nightly feature.
fn may_be_set_by_rustc(name: &str) -> bool {
    ["target_", "sanitizer_"].iter().any(|start| name.starts_with(start))
        || is_among(
            "contract_checks emscripten_wasm_eh fmt_debug relocation_model sanitize ub_checks",
            name,
        )
}

/// The name and value that follow `--cfg`. rustc reads them as tokens.
pub(super) fn option(text: &str) -> Option<(String, Option<String>)> {
    let tokens = lex(text, &"".into());
    let value = match &tokens[..] {
        [_] => None,
        [_, equals, value] if equals.is(b'=') => Some(string(value)?),
        _ => return None,
    };
    Some((tokens[0].name().filter(|_| !tokens[0].is_ambiguous())?.text.to_string(), value))
}

fn may_override(text: &str) -> bool {
    option(text).is_none_or(|(name, _)| is_among(OF_HOST, &name) || is_among(OF_CARGO, &name))
}

/// Whether the flags in this fingerprint may set an option that is cargo's or the host's.
pub(super) fn is_overridden_by_flags(json: &str) -> bool {
    let Some((_, rest)) = json.split_once("\"rustflags\":[\"") else { return false };
    let list = rest.split_once("\"],\"").map_or(rest, |(list, _)| list);
    let flags = list.split("\",\"").map(|flag| flag.replace("\\\"", "\"")).collect_vec();
    let is_set_alone = |flag: &String| {
        flag.starts_with('@') || flag.strip_prefix("--cfg=").is_some_and(may_override)
    };
    flags.iter().any(is_set_alone)
        || flags.windows(2).any(|pair| pair[0] == "--cfg" && may_override(&pair[1]))
}

/// The same, for any run of the build script of the package with this folder of fingerprints. A
/// script may have been replaced by cargo's configuration, which may set anything.
pub(super) fn is_overridden_by_script(own: &Path, has_script: bool) -> bool {
    let package =
        |folder: &Path| Some(folder.file_name()?.to_str()?.rsplit_once('-')?.0.to_owned());
    let runs = own.parent().map(|all| entries(&all.with_file_name("build"))).unwrap_or_default();
    let runs = runs.iter().filter(|run| package(run) == package(own));
    let outputs = runs.filter_map(|run| fs::read(run.join("output")).ok()).collect_vec();
    let sets_one =
        |line: &str| line.split_once(":rustc-cfg=").is_some_and(|(_, own)| may_override(own));
    let is_replaced = || {
        let folders = own.parent().map(entries).unwrap_or_default();
        let folders = folders.iter().filter(|folder| package(folder) == package(own));
        let records = folders.flat_map(|folder| entries(folder));
        let mut texts = records.filter_map(|record| fs::read_to_string(record).ok());
        texts.any(|text| text.contains("overridden build state"))
    };
    (has_script && (outputs.is_empty() || is_replaced()))
        || outputs.iter().any(|output| String::from_utf8_lossy(output).lines().any(sets_one))
}

#[cfg(test)]
mod tests {
    use super::{Configuration, Truth, option};

    #[test]
    fn rustc_sets_some_options_itself() {
        assert_eq!(Configuration::Own.is_set("ub_checks", None), Truth::Unknown);
        assert_eq!(Configuration::Own.is_set("never_given", None), Truth::False);
    }

    #[test]
    fn an_option_is_read_as_tokens() {
        assert_eq!(option("r#async"), Some(("async".to_owned(), None)));
        assert_eq!(option("key = r\"v\" /**/"), Some(("key".to_owned(), Some("v".to_owned()))));
        assert_eq!(option("\u{212a}"), None);
    }
}
