//! Loading crates: the one being compiled, its dependencies, and the model of `std`.

use super::build::{self, Invocation};
use super::configuration::Configuration;
use super::library::Library;
use super::unseen::{Meanings, Unindexed, Unseen};
use super::{Definition, Item, Namespace, Scope, Site, Truth, doc_test};
use crate::syntax::{Group, Symbol, Token, may_have_raw_c_string};
use crate::unread::{Read, Unread};
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

const STD: [&str; 11] = [
    include_str!("../../prelude/modules.rs"),
    include_str!("../../prelude/traits.rs"),
    include_str!("../../prelude/numbers.rs"),
    include_str!("../../prelude/options.rs"),
    include_str!("../../prelude/iterators.rs"),
    include_str!("../../prelude/sources.rs"),
    include_str!("../../prelude/ranges.rs"),
    include_str!("../../prelude/lists.rs"),
    include_str!("../../prelude/maps.rs"),
    include_str!("../../prelude/floats.rs"),
    include_str!("../../prelude/text.rs"),
];

#[derive(Default)]
pub struct Crate {
    pub id: usize,
    pub name: String,
    pub edition: u32,
    /// Those of the other crates whose macros have written tokens here. A token keeps its edition.
    pub(super) other_editions: RefCell<Vec<u32>>,
    pub is_std: bool,
    /// Whether it has `#![no_std]`.
    pub(super) is_without_std: OnceCell<Truth>,
    /// What it was compiled to, if it is a dependency.
    pub(super) library: Option<PathBuf>,
    pub(super) configuration: Configuration,
    pub(super) externs: Vec<(String, PathBuf)>,
    pub(super) has_lost_externs: bool,
    pub(super) unpublished: OnceCell<Vec<Rc<Crate>>>,
    pub(super) procedural_roots: OnceCell<Vec<PathBuf>>,
    pub(super) root: OnceCell<Rc<Scope>>,
    /// Every item outside a function, and each inside one whose block has been opened.
    pub(super) items: RefCell<Vec<Item>>,
    /// How many of them have been searched for more `impl`s.
    pub(super) searched: Cell<usize>,
    pub(super) is_searching: Cell<bool>,
    /// What the names of macros stand for, until a macro gets a new name.
    pub(super) meanings: RefCell<Option<Rc<Meanings>>>,
    /// The free functions with a `self`, which an attribute makes into methods.
    pub extension_functions: RefCell<Vec<Item>>,
    pub(super) impls: RefCell<Vec<Item>>,
    pub(super) members: OnceCell<BTreeMap<Symbol, Vec<Item>>>,
    pub(super) exported_macros: RefCell<Vec<Item>>,
    /// The names and rules of those that may be exported from inside another item.
    pub(super) exported_from_items: RefCell<Vec<(Symbol, Token)>>,
    /// The macros that were written too late for the code after them to have them in textual scope.
    pub(super) late_macros: RefCell<Vec<Item>>,
    pub(super) unseen: Unseen,
    /// Why even the names that were seen may be wrong, in any of its scopes.
    pub(super) misread: OnceCell<Unread>,
    /// Each file that is a module or is included, with its tokens.
    pub(super) files: RefCell<Vec<(PathBuf, Rc<Group>, Site)>>,
    /// Those that were lexed again, with their doc comments.
    pub(super) documented_files: RefCell<HashMap<Rc<str>, Rc<Group>>>,
    /// The files that are included inside an item.
    pub(super) included_expressions: RefCell<Vec<PathBuf>>,
    /// By the addresses of their groups, which are kept so that no address is used again.
    pub(super) blocks: RefCell<HashMap<usize, (Rc<Group>, Site)>>,
    pub(super) expansions: RefCell<HashMap<usize, [Rc<Group>; 2]>>,
    pub(super) expansions_in_doubt: Cell<usize>,
    /// What could not be indexed, each with why. It is whole after [`Crate::impls_from`].
    pub unindexed: RefCell<Vec<(Unindexed, Unread)>>,
    pub(super) unfollowed: RefCell<Vec<(Vec<Token>, Unread)>>,
}

thread_local! {
    static CRATES: RefCell<Vec<(PathBuf, Rc<Crate>)>> = const { RefCell::new(Vec::new()) };
}

impl Crate {
    pub fn root(&self) -> Rc<Scope> {
        self.root.get().expect("a crate has its root before any of its items").clone()
    }

    pub(super) fn by_id(id: usize) -> Option<Rc<Crate>> {
        CRATES.with_borrow(|crates| crates.get(id).map(|(_, krate)| krate.clone()))
    }

    /// Whether some crate has a procedural dependency whose own name is this.
    pub(super) fn is_procedural(name: &str) -> bool {
        let is_it = |(_, file): &(String, PathBuf)| {
            build::is_procedural(file)
                && build::name_and_hash(file).is_some_and(|(own, _)| own == name)
        };
        CRATES.with_borrow(|crates| crates.iter().any(|(_, krate)| krate.externs.iter().any(is_it)))
    }

    /// Whether this path is that of `paste!` in the published paste or pastey.
    pub(super) fn is_paste(path: &str) -> bool {
        let Some((name @ ("paste" | "pastey"), "paste" | "item" | "expr")) =
            path.trim_start_matches(':').split_once("::")
        else {
            return false;
        };
        let is_other = |(_, file): &(String, PathBuf)| {
            build::name_and_hash(file).is_some_and(|(own, _)| own == name)
                && !build::is_published(file)
        };
        Crate::is_procedural(name)
            && !CRATES
                .with_borrow(|all| all.iter().any(|(_, own)| own.externs.iter().any(is_other)))
    }

    /// The root files of its procedural dependencies that are not published.
    pub(super) fn own_procedural_crates(&self) -> &[PathBuf] {
        let root = |(_, file): &(String, PathBuf)| {
            let is_ours = build::name_and_hash(file).is_some_and(|own| own.0 == "plausible_macros");
            let is_own = build::is_procedural(file) && !is_ours && !build::is_published(file);
            is_own.then(|| build::root_of(file)).flatten()
        };
        self.procedural_roots.get_or_init(|| self.externs.iter().filter_map(root).collect())
    }

    /// What `$crate` becomes. No identifier can be spelled like it.
    pub(super) fn symbol(&self) -> Symbol {
        format!("${}", self.id).into()
    }

    /// What `env!` gives in it.
    pub(super) fn variable(&self, name: &str) -> Option<String> {
        match self.configuration {
            Configuration::Own => std::env::var(name).ok(),
            _ => build::variable_of(self.library.as_ref()?, name),
        }
    }

    /// The one that has its manifest.
    pub(super) fn package_folder(&self) -> Option<PathBuf> {
        let Some(library) = &self.library else {
            return self.variable("CARGO_MANIFEST_DIR").map(PathBuf::from);
        };
        let root = std::path::absolute(build::root_of(library)?).ok()?;
        root.ancestors().find(|folder| folder.join("Cargo.toml").is_file()).map(Path::to_owned)
    }

    /// The editions that its tokens may have.
    pub fn editions(&self) -> Vec<u32> {
        [&[self.edition], &self.other_editions.borrow()[..]].concat()
    }

    /// The text of one of its files.
    pub(super) fn source(&self, file: &Path) -> Read<String> {
        read(file).and_then(|text| self.ensure_is_lexed_alike(&text).map(|()| text))
    }

    /// The lexer knows only the latest edition.
    fn ensure_is_lexed_alike(&self, text: &str) -> Read<()> {
        match self.edition < 2021 && may_have_raw_c_string(text) {
            true => Err(Unread::construct("a raw C string that an older edition splits")),
            false => Ok(()),
        }
    }

    pub(super) fn load(
        key: &Path,
        describe: impl FnOnce() -> Read<(Crate, PathBuf, String)>,
    ) -> Read<Rc<Crate>> {
        let known = CRATES.with_borrow(|crates| {
            crates.iter().find(|(own, _)| own == key).map(|(_, krate)| krate.clone())
        });
        if let Some(krate) = known {
            return Ok(krate);
        }
        let (krate, file, text) = describe()?;
        krate.ensure_is_lexed_alike(&text)?;
        let krate = Rc::new(Crate { id: CRATES.with_borrow(Vec::len), ..krate });
        CRATES.with_borrow_mut(|crates| crates.push((key.to_owned(), krate.clone())));
        krate.collect(&file, &text);
        Ok(krate)
    }

    pub fn std() -> Rc<Crate> {
        let describe = || {
            Ok((
                Crate { name: "std".to_owned(), edition: 2024, is_std: true, ..Crate::default() },
                PathBuf::new(),
                STD.concat(),
            ))
        };
        Crate::load(Path::new(""), describe).expect("the model of `std` is compiled in")
    }

    /// The item at the root of the model of `std`.
    pub fn std_item(name: &str) -> Item {
        let root = Crate::std().root();
        let found = root.items.borrow().get(name).and_then(|items| items.first().cloned());
        found.unwrap_or_else(|| panic!("the model of `std` has `{name}`"))
    }

    fn as_invoked() -> Crate {
        let Invocation { name, edition, externs, .. } = &*Invocation::current();
        Crate {
            name: name.clone(),
            edition: *edition,
            configuration: Configuration::Own,
            externs: externs.clone(),
            ..Crate::default()
        }
    }

    /// The crate being compiled.
    pub(super) fn own() -> Read<Rc<Crate>> {
        let root = Invocation::current()
            .root
            .clone()
            .ok_or(Unread::no_source("the macro was not run by rustc on a file"))?;
        Crate::load(&root, || Ok((Crate::as_invoked(), root.clone(), read(&root)?)))
    }

    /// The same, for a doc test that rustc reads from its standard input.
    pub(super) fn doc_test(line: usize) -> Option<Rc<Crate>> {
        let (file, text) = doc_test::extract(line)?;
        Crate::load(&file.clone(), || Ok((Crate::as_invoked(), file, text))).ok()
    }

    /// A library that is read apart from any build, with these features and no dependencies.
    pub fn standalone(
        name: &str,
        root: &Path,
        edition: u32,
        features: Vec<String>,
    ) -> Read<Rc<Crate>> {
        let configuration = Configuration::Dependency(Some(features));
        Crate::load(root, || {
            Ok((
                Crate { name: name.to_owned(), edition, configuration, ..Crate::default() },
                root.to_owned(),
                read(root)?,
            ))
        })
    }

    /// Fails if this name, which is not found, may be that of a dependency.
    pub(super) fn ensure_is_no_lost_extern(&self, name: &str) -> Read<()> {
        match self.has_lost_externs {
            true => Err(Unread::no_source(format!("the crate `{name}` could not be found"))),
            false => Ok(()),
        }
    }

    /// It and each of the user's crates that it depends on.
    pub fn with_unpublished(self: &Rc<Crate>) -> &[Rc<Crate>] {
        self.unpublished.get_or_init(|| self.find_unpublished())
    }

    fn find_unpublished(self: &Rc<Crate>) -> Vec<Rc<Crate>> {
        let (mut all, mut next) = (vec![self.clone()], 0);
        while let Some(krate) = all.get(next).cloned() {
            next += 1;
            for (name, _) in &krate.externs {
                if let Ok(Some(Definition::Module(root))) = krate.dependency(name, false)
                    && !root.krate.is_std
                    && all.iter().all(|known| known.id != root.krate.id)
                {
                    all.push(root.krate.clone());
                }
            }
        }
        all
    }

    /// The crate that this one calls `name`. Unless `thorough`, a published one is not opened.
    pub(super) fn dependency(&self, name: &str, thorough: bool) -> Read<Option<Definition>> {
        let of_std =
            |module: &str| Crate::std().root().resolve_name(module, Namespace::Type).map(Some);
        let Some((_, file)) = self.externs.iter().find(|(own, _)| own == name) else {
            return match name {
                "std" | "core" | "alloc" => of_std("std"),
                _ => Ok(None),
            };
        };
        let own_name = build::name_and_hash(file).map_or(name, |(own, _)| own);
        if own_name == "plausible" && !build::is_namesake_of_ours(file) {
            return of_std("plausible");
        }
        if build::is_procedural(file) || (!thorough && build::is_published(file)) {
            return Ok(Some(Definition::Foreign(format!("::{own_name}"))));
        }
        let krate = Crate::load(&file.with_extension(""), || {
            let lost = || Unread::no_source(format!("the crate `{name}` could not be found"));
            let Library { name, root, edition, configuration, externs, has_lost_externs } =
                Library::at(file).ok_or_else(lost)?;
            let krate = Crate {
                name,
                edition: edition.ok_or_else(lost)?,
                library: Some(file.clone()),
                configuration,
                externs,
                has_lost_externs,
                ..Crate::default()
            };
            Ok((krate, root.clone(), read(&root)?))
        })?;
        Ok(Some(Definition::Module(krate.root())))
    }
}

fn read(file: &Path) -> Read<String> {
    fs::read_to_string(file)
        .map_err(|error| Unread::no_source(format!("{}: {error}", file.display())))
}
