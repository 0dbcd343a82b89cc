//! Where a claim stands, and how to run it again.

use super::frames;
use plausible_lean::CollectVec;
use std::path::PathBuf;
use std::{env, fs, thread};

const TARGET_FLAGS: [&str; 4] = ["--test", "--bench", "--example", "--bin"];

/// What the macro knows about where it was expanded.
#[derive(Debug, Clone, Copy)]
pub struct Site {
    /// `module_path!()`.
    pub module: &'static str,
    /// The package's name and folder, when Cargo built it.
    pub package: Option<(&'static str, &'static str)>,
    /// The words after `cargo` that run this target, such as `test -p shop --lib`.
    pub cargo_arguments: &'static [&'static str],
    /// Whether the package's feature `default` is on.
    pub has_default_feature: bool,
}

/// The test harness names each test's thread after the test.
fn test_name() -> Option<String> {
    thread::current().name().filter(|&name| name != "main").map(str::to_owned)
}

impl Site {
    pub(super) fn name(&self) -> String {
        let own_crate = self.module.split("::").next().unwrap_or_default();
        test_name().map_or(self.module.to_owned(), |test| format!("{own_crate}::{test}"))
    }

    /// The folder at run time comes first, since an archived test may run on another machine.
    pub(super) fn package_folder(&self) -> Option<PathBuf> {
        let (package, built_in) = self.package?;
        let running_in = env::var_os("CARGO_MANIFEST_DIR")
            .filter(|_| env::var("CARGO_PKG_NAME").as_deref() == Ok(package));
        Some(running_in.map_or(built_in.into(), PathBuf::from))
    }

    pub(super) fn command(&self) -> String {
        let manifest = self
            .package_folder()
            .and_then(|folder| fs::read_to_string(folder.join("Cargo.toml")).ok());
        let manifest = manifest.unwrap_or_default();
        let mut words = vec!["cargo".to_owned()];
        for (index, &word) in self.cargo_arguments.iter().enumerate() {
            let names_target = index > 0 && TARGET_FLAGS.contains(&self.cargo_arguments[index - 1]);
            words.push(quoted(if names_target { spelled(word, &manifest) } else { word }));
        }
        if !self.has_default_feature && values_of("default", &manifest).next().is_some() {
            words.push("--no-default-features".to_owned());
        }
        words.extend(build_arguments());
        if let Some(test) =
            test_name().filter(|name| name.contains("::") || frames::is_a_tests_thread())
        {
            words.push(format!("-- --exact {}", quoted(&test)));
            if env::args_os()
                .any(|argument| argument == "--ignored" || argument == "--include-ignored")
            {
                words.push("--include-ignored".to_owned());
            }
        }
        words.join(" ")
    }
}

/// What follows `key =` on each line of a manifest that has it.
fn values_of<'m>(key: &str, manifest: &'m str) -> impl Iterator<Item = &'m str> {
    manifest.lines().filter_map(move |line| {
        Some(line.trim().strip_prefix(key)?.trim().strip_prefix('=')?.trim())
    })
}

/// A target's name as its manifest has it. The compiler is told it with `_` for `-`.
fn spelled<'m>(target: &'m str, manifest: &'m str) -> &'m str {
    let targets = manifest.split_once("[[").map_or("", |(_, tables)| tables);
    let mut names = values_of("name", targets).filter_map(|value| value.split(['"', '\'']).nth(1));
    names.find(|name| name.replace('-', "_") == target).unwrap_or(target)
}

/// The profile and the target, which Cargo puts in the path: `[TRIPLE/]PROFILE/deps/binary`.
fn build_arguments() -> Vec<String> {
    let binary = env::current_exe().unwrap_or_default();
    let folders: Vec<&str> =
        binary.iter().rev().skip(1).filter_map(|name| name.to_str()).collect_vec();
    let ["deps" | "examples", profile, above, ..] = folders[..] else {
        return (!cfg!(debug_assertions)).then(|| "--release".to_owned()).into_iter().collect_vec();
    };
    let profile = match profile {
        "debug" => None,
        "release" => Some("--release".to_owned()),
        other => Some(format!("--profile {}", quoted(other))),
    };
    let is_triple = above.split('-').count() >= 3
        && above.contains(env::consts::OS.replace("macos", "darwin").as_str());
    profile
        .into_iter()
        .chain(is_triple.then(|| format!("--target {}", quoted(above))))
        .collect_vec()
}

fn quoted(word: &str) -> String {
    match word.chars().all(|c| c.is_ascii_alphanumeric() || "_-:,./".contains(c)) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
