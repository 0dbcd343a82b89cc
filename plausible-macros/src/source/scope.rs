//! Modules and blocks, read from their files as they are needed.

use super::Doubt;
use super::attributes::{Attribute, Certainty, attributes_in};
use super::crates::Crate;
use super::imports::Import;
use super::items::{Item, Kind, items};
use super::resolve::Lookups;
use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

const LARGEST_FILE: u64 = 32 << 20;
const DEEPEST_SCOPE: usize = 64;

pub struct File {
    pub path: PathBuf,
    pub text: String,
}

impl File {
    pub(super) fn read(path: &Path) -> Result<Rc<File>, Doubt> {
        let unreadable = |why: String| Doubt::Unreadable(format!("{}: {why}", path.display()));
        if fs::metadata(path).is_ok_and(|metadata| metadata.len() > LARGEST_FILE) {
            return Err(unreadable("it is larger than 32 MiB".to_owned()));
        }
        let text = fs::read_to_string(path).map_err(|error| unreadable(error.to_string()))?;
        Ok(Rc::new(File {
            path: path.to_owned(),
            text: text.trim_start_matches('\u{feff}').to_owned(),
        }))
    }

    /// `path:line`
    pub fn place(&self, offset: usize) -> String {
        format!("{}:{}", self.path.display(), self.text[..offset].matches('\n').count() + 1)
    }
}

/// A module, or a block within a function.
pub struct Scope {
    pub krate: Rc<Crate>,
    pub parent: Option<Rc<Scope>>,
    pub is_module: bool,
    /// As `type_name` gives it.
    pub path: String,
    pub file: Rc<File>,
    pub(super) range: Range<usize>,
    /// Where the files of its child modules are, and what a `#[path]` on one is relative to.
    folders: [PathBuf; 2],
    items: OnceCell<Vec<Item>>,
    children: RefCell<BTreeMap<usize, Result<Rc<Scope>, Doubt>>>,
    pub(super) imports: OnceCell<Vec<Import>>,
    pub(super) lookups: Lookups,
    pub(super) macro_calls: OnceCell<Vec<(String, Option<BTreeSet<String>>)>>,
    pub(super) trait_methods: OnceCell<Result<BTreeSet<String>, Doubt>>,
}

/// An item, with the scope that it stands in.
#[derive(Clone)]
pub struct ItemRef {
    pub scope: Rc<Scope>,
    pub item: Item,
}

impl PartialEq for ItemRef {
    fn eq(&self, other: &ItemRef) -> bool {
        Rc::ptr_eq(&self.scope, &other.scope) && self.item.range == other.item.range
    }
}

impl Scope {
    pub(super) fn root(krate: Rc<Crate>, name: String, file: Rc<File>) -> Rc<Scope> {
        let folder = file.path.parent().unwrap_or(Path::new("")).to_owned();
        let range = 0..file.text.len();
        Rc::new(Scope::new(krate, None, name, file, range, [folder.clone(), folder]))
    }

    fn new(
        krate: Rc<Crate>,
        parent: Option<Rc<Scope>>,
        path: String,
        file: Rc<File>,
        range: Range<usize>,
        folders: [PathBuf; 2],
    ) -> Scope {
        let (items, children, imports, lookups, macro_calls, trait_methods) = Default::default();
        Scope {
            krate,
            parent,
            is_module: true,
            path,
            file,
            range,
            folders,
            items,
            children,
            imports,
            lookups,
            macro_calls,
            trait_methods,
        }
    }

    pub(super) fn items(&self) -> &[Item] {
        self.items.get_or_init(|| items(&self.file.text, self.range.clone()))
    }

    pub(super) fn attributes(&self, item: &Item) -> Vec<Attribute> {
        item.attributes
            .iter()
            .flat_map(|range| attributes_in(&self.file.text[range.clone()], &self.krate))
            .collect()
    }

    /// Whether the item is compiled.
    pub(super) fn has(&self, item: &Item) -> Certainty {
        let conditional =
            item.attributes.iter().any(|range| self.file.text[range.clone()].contains("cfg"));
        let attributes = if conditional { self.attributes(item) } else { Vec::new() };
        attributes
            .iter()
            .map(|attribute| attribute.enables(&self.krate))
            .min()
            .unwrap_or(Certainty::Yes)
    }

    pub(super) fn ancestors(self: &Rc<Self>) -> impl Iterator<Item = Rc<Scope>> + use<> {
        std::iter::successors(Some(self.clone()), |scope| scope.parent.clone())
    }

    /// Itself, or the module that this block is in.
    pub fn module(self: &Rc<Self>) -> Rc<Scope> {
        self.ancestors().find(|scope| scope.is_module).expect("a crate's root is a module")
    }

    pub(super) fn crate_root(self: &Rc<Self>) -> Rc<Scope> {
        self.ancestors().last().expect("a scope is its own ancestor")
    }

    fn child(
        self: &Rc<Self>,
        offset: usize,
        make: impl FnOnce() -> Result<Scope, Doubt>,
    ) -> Result<Rc<Scope>, Doubt> {
        if self.ancestors().count() > DEEPEST_SCOPE {
            return Err(Doubt::Unreadable(format!(
                "{} is nested too deeply",
                self.file.place(offset)
            )));
        }
        self.children.borrow_mut().entry(offset).or_insert_with(|| make().map(Rc::new)).clone()
    }

    /// A block within this scope. `function` is the name that it adds to the paths of its items.
    pub(super) fn block(
        self: &Rc<Self>,
        range: Range<usize>,
        function: Option<&str>,
    ) -> Result<Rc<Scope>, Doubt> {
        let path = function.map_or(self.path.clone(), |name| format!("{}::{name}", self.path));
        let scope = || {
            Scope::new(
                self.krate.clone(),
                Some(self.clone()),
                path,
                self.file.clone(),
                range.clone(),
                self.folders.clone(),
            )
        };
        self.child(range.start, || Ok(Scope { is_module: false, ..scope() }))
    }

    /// The file of a module that has one, and the folders of its own children.
    pub(super) fn module_files(
        &self,
        item: &Item,
    ) -> Result<(Option<PathBuf>, [PathBuf; 2]), Doubt> {
        let attributes = self.attributes(item);
        let written = match attributes.iter().find(|attribute| attribute.name == "path") {
            Some(attribute) if attribute.applies == Certainty::Maybe => {
                return Err(Doubt::Conditional(item.name.clone()));
            }
            written => written.map(|attribute| {
                self.folders[1].join(attribute.arguments.trim().trim_matches('"'))
            }),
        };
        let folder = self.folders[0].join(&item.name);
        if item.body.is_some() {
            let folder = written.unwrap_or(folder);
            return Ok((None, [folder.clone(), folder]));
        }
        let beside = self.folders[0].join(format!("{}.rs", item.name));
        let is_written = written.is_some();
        let file = written
            .unwrap_or_else(|| if beside.is_file() { beside } else { folder.join("mod.rs") });
        let own_folder = file.parent().unwrap_or(Path::new("")).to_owned();
        Ok((Some(file), [if is_written { own_folder.clone() } else { folder }, own_folder]))
    }

    pub(super) fn submodule(self: &Rc<Self>, item: &Item) -> Result<Rc<Scope>, Doubt> {
        self.child(item.range.start, || {
            let (path, folders) = self.module_files(item)?;
            let file = path.map_or(Ok(self.file.clone()), |path| File::read(&path))?;
            let range = item.body.clone().unwrap_or(0..file.text.len());
            Ok(Scope::new(
                self.krate.clone(),
                Some(self.clone()),
                format!("{}::{}", self.path, item.name),
                file,
                range,
                folders,
            ))
        })
    }

    /// A name that this block declares or may import, and that hides one outside it.
    pub fn shadows(&self, is_outer: impl Fn(&str) -> bool) -> Option<&str> {
        let imported = self.imports().iter().filter_map(|import| import.name.as_deref());
        let declared = self
            .items()
            .iter()
            .filter(|item| item.kind != Kind::MacroCall)
            .map(|item| item.name.as_str());
        declared.chain(imported).find(|name| is_outer(name))
    }

    pub(super) fn text(&self) -> &str {
        &self.file.text[self.range.clone()]
    }

    /// Every module of its crate that may be compiled and can be read.
    pub(super) fn all_modules(self: &Rc<Self>) -> &[Rc<Scope>] {
        self.krate.modules.get_or_init(|| {
            let mut modules = vec![self.crate_root()];
            let mut next = 0;
            while let Some(module) = modules.get(next).cloned() {
                let items = if contains(module.text(), "mod ") { module.items() } else { &[] };
                let children = items
                    .iter()
                    .filter(|item| item.kind == Kind::Module && module.has(item) != Certainty::No);
                modules.extend(children.filter_map(|item| module.submodule(item).ok()));
                next += 1;
            }
            modules
        })
    }

    /// The files of its crate that contain `needle`.
    pub(super) fn files_with(self: &Rc<Self>, needle: &str) -> Vec<Rc<File>> {
        let files = self
            .all_modules()
            .iter()
            .filter(|module| module.range.len() == module.file.text.len())
            .map(|module| &module.file);
        let search = || files.filter(|file| contains(&file.text, needle)).cloned().collect();
        self.krate.searches.borrow_mut().entry(needle.to_owned()).or_insert_with(search).clone()
    }
}

/// `str::contains` is generic, and so unoptimised here. Searching for one character is not, and it
/// skips far ahead when the character is rare.
pub(super) fn contains(text: &str, needle: &str) -> bool {
    positions(text, needle).next().is_some()
}

pub(super) fn positions<'t>(text: &'t str, needle: &'t str) -> impl Iterator<Item = usize> + 't {
    let rarity = |c: char| " etaoinsrlcdu_fmphgbvyxwk".find(c).unwrap_or(usize::MAX);
    let (offset, rarest) =
        needle.char_indices().max_by_key(|&(_, c)| rarity(c)).unwrap_or((0, ' '));
    let starts = text.match_indices(rarest).filter_map(move |(at, _)| at.checked_sub(offset));
    starts.filter(move |&start| text.as_bytes()[start..].starts_with(needle.as_bytes()))
}

impl ItemRef {
    pub fn text(&self) -> &str {
        &self.scope.file.text[self.item.range.clone()]
    }

    /// As `type_name` gives it.
    pub fn path(&self) -> String {
        format!("{}::{}", self.scope.path, self.item.name)
    }

    pub fn attributes(&self) -> Vec<Attribute> {
        self.scope.attributes(&self.item)
    }

    /// Fails if the compiled item may differ from its text.
    pub fn ensure_plain(&self) -> Result<(), Doubt> {
        if self.scope.has(&self.item) != Certainty::Yes {
            return Err(Doubt::Conditional(self.item.name.clone()));
        }
        match self.attributes().into_iter().find(|attribute| !attribute.is_inert()) {
            Some(attribute) => {
                Err(Doubt::Attribute { item: self.item.name.clone(), attribute: attribute.name })
            }
            None => Ok(()),
        }
    }

    /// Whether a function's own name occurs in its body.
    pub fn mentions_itself(&self) -> bool {
        let (source, body) = (&self.scope.file.text, self.item.body.clone().unwrap_or_default());
        super::lexer::all_tokens(source, body)
            .iter()
            .any(|token| token.text(source) == self.item.name)
    }

    /// The scope of a function's body.
    pub fn body(&self) -> Result<Rc<Scope>, Doubt> {
        let range = self.item.body.clone().ok_or(Doubt::NotFound(self.item.name.clone()))?;
        self.scope.block(range, Some(&self.item.name))
    }

    /// The items of an `impl` or a trait.
    pub(super) fn members(&self) -> Vec<ItemRef> {
        let members = self
            .item
            .body
            .clone()
            .map(|body| items(&self.scope.file.text, body))
            .unwrap_or_default();
        members.into_iter().map(|item| ItemRef { scope: self.scope.clone(), item }).collect()
    }
}
