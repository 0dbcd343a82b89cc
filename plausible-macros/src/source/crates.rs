//! Which crates there are, and where their roots lie, learnt from rustc's own arguments.
//!
//! Those arguments and the `.d` files beside libraries are no stable interface, so every failure
//! here is a doubt and never an error.

use super::Doubt;
use super::doc_test;
use super::scope::{File, Scope};
use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, fs};

/// How rustc was called.
#[derive(Default)]
pub struct Invocation {
    pub(super) name: String,
    root: Option<PathBuf>,
    is_test: bool,
    features: Vec<String>,
    /// Each dependency's name in this crate, and its library.
    externs: Vec<(String, PathBuf)>,
    crates: RefCell<BTreeMap<PathBuf, Rc<Scope>>>,
}

pub struct Crate {
    pub is_test: bool,
    /// Known only for the crate being compiled.
    pub features: Option<Vec<String>>,
    /// Whether it comes from a registry or from git, and not from the user's own folders.
    pub is_published: bool,
    pub(super) renames_dependencies: bool,
    /// Every module, once something has had to search them all.
    pub(super) modules: OnceCell<Vec<Rc<Scope>>>,
    /// The files that contain a string, by that string.
    pub(super) searches: RefCell<BTreeMap<String, Vec<Rc<File>>>>,
}

thread_local! {
    static INVOCATION: Rc<Invocation> = Rc::new(Invocation::from_arguments());
}

impl Invocation {
    pub fn current() -> Rc<Invocation> {
        INVOCATION.with(Rc::clone)
    }

    fn from_arguments() -> Invocation {
        let expand = |argument: String| match argument.strip_prefix('@').map(fs::read_to_string) {
            Some(Ok(listed)) => listed.lines().map(str::to_owned).collect(),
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
        let mut invocation = Invocation::default();
        while let Some(argument) = arguments.next() {
            let mut value = || arguments.next().unwrap_or_default();
            match argument.as_str() {
                "--crate-name" => invocation.name = value(),
                "--test" => invocation.is_test = true,
                // Paths mean something else there.
                "--edition" if value() == "2015" => return Invocation::default(),
                "--cfg" => match value().as_str() {
                    "test" => invocation.is_test = true,
                    other => invocation.features.extend(
                        other
                            .strip_prefix("feature=")
                            .map(|name| name.trim_matches('"').to_owned()),
                    ),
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

    fn own_crate(&self) -> Crate {
        Crate::new(self.is_test, Some(self.features.clone()), false, false)
    }

    /// The root module of the crate being compiled.
    pub(super) fn own_root(&self) -> Result<Rc<Scope>, Doubt> {
        let root = self
            .root
            .as_deref()
            .ok_or(Doubt::Unreadable("the macro was not run by rustc on a file".to_owned()))?;
        self.load(root, &self.name, || Ok(self.own_crate()))
    }

    /// The same, for a doc test that rustc reads from its standard input.
    pub(super) fn doc_test_root(&self, line: usize) -> Option<Rc<Scope>> {
        let file = doc_test::extract(line)?;
        Some(Scope::root(Rc::new(self.own_crate()), self.name.clone(), Rc::new(file)))
    }

    fn load(
        &self,
        root: &Path,
        name: &str,
        describe: impl FnOnce() -> Result<Crate, Doubt>,
    ) -> Result<Rc<Scope>, Doubt> {
        if let Some(scope) = self.crates.borrow().get(root) {
            return Ok(scope.clone());
        }
        let scope = Scope::root(Rc::new(describe()?), name.to_owned(), File::read(root)?);
        self.crates.borrow_mut().insert(root.to_owned(), scope.clone());
        Ok(scope)
    }

    /// The root module of the crate that `user` calls `name`, if it has such a dependency.
    pub(super) fn dependency(&self, user: &Crate, name: &str) -> Result<Option<Rc<Scope>>, Doubt> {
        let libraries: Vec<PathBuf> = match user.features {
            Some(_) => self
                .externs
                .iter()
                .filter(|(own, _)| own == name)
                .map(|(_, library)| library.clone())
                .collect(),
            // What a dependency was built against is not on our command line, but lies beside it.
            None => {
                let folder = self.externs.iter().find_map(|(_, library)| {
                    library.parent().filter(|folder| folder.ends_with("deps"))
                });
                let entries = folder
                    .and_then(|folder| fs::read_dir(folder).ok())
                    .into_iter()
                    .flatten()
                    .flatten();
                entries
                    .filter(|entry| {
                        entry.file_name().to_string_lossy().starts_with(&format!("lib{name}-"))
                    })
                    .map(|entry| entry.path())
                    .collect()
            }
        };
        let mut roots: Vec<Option<(String, PathBuf)>> =
            libraries.iter().map(|library| root_of(library)).collect();
        roots.dedup();
        match roots.as_slice() {
            [] => Ok(None),
            [Some((own_name, root))] if !user.renames_dependencies => {
                self.load(root, own_name, || describe_dependency(root)).map(Some)
            }
            _ => Err(Doubt::Unreadable(format!(
                "the crate `{name}` could not be told from others, or found"
            ))),
        }
    }

    /// Whether this is a dependency from a registry or from git, or a procedural macro.
    pub(super) fn is_published(&self, name: &str) -> bool {
        let is_macro = |library: &Path| {
            library.extension().is_some_and(|extension| extension != "rlib" && extension != "rmeta")
        };
        let mut libraries =
            self.externs.iter().filter(|(own, _)| own == name).map(|(_, library)| library);
        libraries.any(|library| {
            is_macro(library) || root_of(library).is_some_and(|(_, root)| is_published(&root))
        })
    }

    /// The words after `cargo` that build and run this target again.
    pub fn cargo_arguments(&self) -> Vec<String> {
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
            _ if doc_test::is_running() || self.name.starts_with("doctest_bundle") => {
                ("test", vec!["--doc"])
            }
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
            .features
            .iter()
            .map(String::as_str)
            .filter(|&feature| feature != "default")
            .collect();
        let features =
            (!features.is_empty()).then(|| ["--features".to_owned(), features.join(",")]);
        [command.to_owned()]
            .into_iter()
            .chain(package)
            .chain(target.into_iter().map(str::to_owned))
            .chain(features.into_iter().flatten())
            .collect()
    }
}

impl Crate {
    fn new(
        is_test: bool,
        features: Option<Vec<String>>,
        is_published: bool,
        renames_dependencies: bool,
    ) -> Crate {
        Crate {
            is_test,
            features,
            is_published,
            renames_dependencies,
            modules: OnceCell::new(),
            searches: RefCell::default(),
        }
    }
}

/// The crate's own name and its root, which is the first source that `name-hash.d` lists.
fn root_of(library: &Path) -> Option<(String, PathBuf)> {
    let stem = library.file_stem()?.to_str()?.strip_prefix("lib")?;
    let listing = fs::read_to_string(library.with_file_name(format!("{stem}.d"))).ok()?;
    let sources = listing.lines().next()?.split_once(": ")?.1.replace("\\ ", "\0");
    let root = PathBuf::from(sources.split(' ').next()?.replace('\0', " "));
    Some((stem.split('-').next()?.to_owned(), existing(&root)?))
}

/// Cargo gives paths from the workspace's root, and a doc test may be compiled in a folder below it.
pub(super) fn existing(path: &Path) -> Option<PathBuf> {
    let here = env::current_dir().ok()?;
    match doc_test::is_running() {
        true => here.ancestors().map(|folder| folder.join(path)).find(|path| path.is_file()),
        false => path.is_file().then(|| path.to_owned()),
    }
}

fn is_published(root: &Path) -> bool {
    root.ancestors()
        .any(|folder| folder.ends_with("registry/src") || folder.ends_with("git/checkouts"))
}

fn describe_dependency(root: &Path) -> Result<Crate, Doubt> {
    let manifest = root
        .ancestors()
        .find_map(|folder| fs::read_to_string(folder.join("Cargo.toml")).ok())
        .unwrap_or_default();
    let squeezed: String = manifest.split_whitespace().collect();
    let is_published = is_published(root);
    if !is_published && (!squeezed.contains("edition") || squeezed.contains("edition=\"2015\"")) {
        return Err(Doubt::Unreadable(format!(
            "{} is not of edition 2018 or later",
            root.display()
        )));
    }
    Ok(Crate::new(false, None, is_published, squeezed.contains("package=")))
}
