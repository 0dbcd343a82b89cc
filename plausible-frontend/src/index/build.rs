//! What the build says of each crate: rustc's own arguments, and cargo's files beside the libraries.
//!
//! Neither is a stable interface, so whatever is missing is unknown and never an error.

use super::{configuration, doc_test, manifest};
use plausible_lean::CollectVec;
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, fs};

/// How rustc was called.
#[derive(Default)]
pub(super) struct Invocation {
    pub name: String,
    pub root: Option<PathBuf>,
    pub edition: u32,
    pub is_test: bool,
    pub has_harness: bool,
    pub is_cross: bool,
    pub options: Vec<(String, Option<String>)>,
    pub has_unread_option: bool,
    /// Each dependency's name in this crate, and its library.
    pub externs: Vec<(String, PathBuf)>,
}

thread_local! {
    static INVOCATION: Rc<Invocation> = Rc::new(Invocation::from_arguments());
    static PROCEDURAL: RefCell<HashMap<PathBuf, bool>> = RefCell::default();
    static NAMESAKES: RefCell<HashMap<PathBuf, bool>> = RefCell::default();
}

/// The words after `cargo` that build and run this target again.
pub fn cargo_arguments() -> Vec<String> {
    Invocation::current().cargo_arguments()
}

impl Invocation {
    pub fn current() -> Rc<Invocation> {
        INVOCATION.with(Rc::clone)
    }

    fn from_arguments() -> Invocation {
        let expand = |argument: String| match argument.strip_prefix('@').map(fs::read_to_string) {
            Some(Ok(listed)) => listed.lines().map(str::to_owned).collect_vec(),
            _ => vec![argument],
        };
        let split = |argument: String| match argument.split_once('=') {
            Some((flag, value)) if flag.starts_with("--") => {
                vec![flag.to_owned(), value.to_owned()]
            }
            _ => vec![argument],
        };
        let mut arguments = env::args_os()
            .skip(1)
            .map(|argument| argument.to_string_lossy().into_owned())
            .flat_map(expand)
            .flat_map(split);
        let mut invocation = Invocation { edition: 2015, ..Invocation::default() };
        while let Some(argument) = arguments.next() {
            let mut value = || arguments.next().unwrap_or_default();
            match argument.as_str() {
                "--crate-name" => invocation.name = value(),
                "--test" => (invocation.is_test, invocation.has_harness) = (true, true),
                "--target" => {
                    invocation.is_cross =
                        !value().starts_with(env::consts::ARCH) || !doc_test::is_running()
                }
                "--edition" => invocation.edition = value().parse().unwrap_or(2024),
                "--cfg" => match configuration::option(&value()) {
                    Some(option) => {
                        invocation.is_test |= option.0 == "test" && option.1.is_none();
                        invocation.options.push(option);
                    }
                    None => invocation.has_unread_option = true,
                },
                "--extern" => {
                    let value = value();
                    let (name, library) = value.split_once('=').unwrap_or((&value, ""));
                    invocation
                        .externs
                        .push((name.rsplit(':').next().unwrap_or(name).to_owned(), library.into()));
                }
                _ if argument.ends_with(".rs") && !argument.starts_with('-') => {
                    invocation.root = Some(argument.into())
                }
                _ => {}
            }
        }
        if invocation.name.is_empty() {
            let stem = invocation.root.as_deref().and_then(Path::file_stem);
            invocation.name =
                stem.map_or("rust_out".to_owned(), |stem| stem.to_string_lossy().replace('-', "_"));
        }
        invocation
    }

    fn is_doc_test(&self) -> bool {
        doc_test::is_running() || self.name.starts_with("doctest_bundle")
    }

    fn cargo_arguments(&self) -> Vec<String> {
        let folder = self.root.as_deref().and_then(|root| {
            root.ancestors()
                .skip(1)
                .take(2)
                .filter_map(Path::file_name)
                .find(|name| ["examples", "tests", "benches"].iter().any(|known| name == known))
        });
        let binary = env::var("CARGO_BIN_NAME").ok();
        let stem = self.root.as_deref().and_then(|root| {
            if root.ends_with("main.rs") { root.parent()?.file_name() } else { root.file_stem() }
        });
        let stem = stem
            .map(|stem| stem.to_string_lossy().into_owned())
            .filter(|stem| stem.replace('-', "_") == self.name);
        let name = binary.clone().or(stem).unwrap_or(self.name.clone());
        let (command, target) = match folder.and_then(|folder| folder.to_str()) {
            _ if self.is_doc_test() => ("test", vec!["--doc"]),
            Some("examples") => {
                (if self.is_test { "test" } else { "run" }, vec!["--example", &name])
            }
            Some("benches") => ("test", vec!["--bench", &name]),
            _ if env::var_os("CARGO_TARGET_TMPDIR").is_some() => ("test", vec!["--test", &name]),
            _ if binary.is_some() => {
                (if self.is_test { "test" } else { "run" }, vec!["--bin", &name])
            }
            _ => ("test", if self.is_test { vec!["--lib"] } else { vec![] }),
        };
        let package =
            env::var("CARGO_PKG_NAME").into_iter().flat_map(|package| ["-p".to_owned(), package]);
        let features: Vec<&str> = self
            .options
            .iter()
            .filter(|(name, _)| name == "feature")
            .filter_map(|(_, value)| value.as_deref())
            .filter(|&feature| feature != "default")
            .collect_vec();
        let features =
            (!features.is_empty()).then(|| ["--features".to_owned(), features.join(",")]);
        [command.to_owned()]
            .into_iter()
            .chain(package)
            .chain(target.into_iter().map(str::to_owned))
            .chain(features.into_iter().flatten())
            .collect_vec()
    }
}

/// The crate's own name, and the hash in its library's file name. That is empty for one that is also
/// built as a `cdylib` or a `dylib`.
pub(super) fn name_and_hash(library: &Path) -> Option<(&str, &str)> {
    let stem = library.file_stem()?.to_str()?;
    let stem = stem.strip_prefix("lib").unwrap_or(stem);
    Some(stem.split_once('-').unwrap_or((stem, "")))
}

/// A `dylib` has the same extension, so its manifest must say so too.
pub(super) fn is_procedural(library: &Path) -> bool {
    let is_declared = || root_of(library).is_some_and(|root| manifest::is_procedural(&root));
    library.extension().is_some_and(|extension| extension != "rlib" && extension != "rmeta")
        && PROCEDURAL
            .with_borrow_mut(|known| *known.entry(library.to_owned()).or_insert_with(is_declared))
}

/// For a library named `plausible`: whether it is another, such as one that wraps ours.
pub(super) fn is_namesake_of_ours(library: &Path) -> bool {
    let is_other = || {
        let source = root_of(library).and_then(|root| fs::read_to_string(root).ok());
        source.is_some_and(|source| !source.contains("plausible_core"))
    };
    NAMESAKES.with_borrow_mut(|known| *known.entry(library.to_owned()).or_insert_with(is_other))
}

/// What rustc wrote in `name-hash.d`: the sources, and the variables that they read.
fn inputs_of(library: &Path) -> Option<String> {
    let (name, hash) = name_and_hash(library)?;
    fs::read_to_string(listing_beside(library, name, hash)).ok()
}

pub(super) fn listing_beside(library: &Path, name: &str, hash: &str) -> PathBuf {
    let dash = if hash.is_empty() { "" } else { "-" };
    library.with_file_name(format!("{name}{dash}{hash}.d"))
}

/// What `env!` gave when the library was built.
pub(super) fn variable_of(library: &Path, name: &str) -> Option<String> {
    let (listing, start) = (inputs_of(library)?, format!("# env-dep:{name}="));
    Some(listing.lines().find_map(|line| line.strip_prefix(&start))?.replace("\\\\", "\\"))
}

/// Every file that rustc read for it, the root first.
pub(super) fn sources_of(library: &Path) -> Option<Vec<PathBuf>> {
    let listing = inputs_of(library)?;
    let sources = listing.lines().next()?.split_once(": ")?.1.replace("\\ ", "\0");
    Some(sources.split(' ').map(|own| PathBuf::from(own.replace('\0', " "))).collect_vec())
}

pub(super) fn root_of(library: &Path) -> Option<PathBuf> {
    let root = sources_of(library)?.into_iter().next()?;
    // A relative path is from the workspace's root. Any other package is compiled in its own folder,
    // and is named in full.
    let invocation = Invocation::current();
    let is_outside =
        !invocation.is_doc_test() && invocation.root.as_deref().is_some_and(Path::is_absolute);
    let is_lost = root.is_relative() && is_outside;
    doc_test::existing(&root).filter(|_| !is_lost)
}

/// Whether it comes from a registry or from git, and not from the user's own folders.
pub(super) fn is_published(library: &Path) -> bool {
    let is_cache =
        |folder: &Path| folder.ends_with("registry/src") || folder.ends_with("git/checkouts");
    // A folder of the user's may be named so too, but cargo marks what it has unpacked.
    let is_unpacked =
        |folder: &Path| folder.ancestors().any(is_cache) && folder.join(".cargo-ok").is_file();
    root_of(library).is_some_and(|root| root.ancestors().any(is_unpacked))
}

pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect_vec()
}
