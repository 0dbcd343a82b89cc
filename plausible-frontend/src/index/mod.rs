//! The item index: crates, scopes and items, and what each name means.
//!
//! An item or scope whose existence or meaning is open carries a doubt, inherited from every
//! ancestor. Whatever touches it is declined. The index lasts as long as the compiler's process.

mod attributes;
#[cfg(test)]
mod between_crates;
mod bindings;
mod block_items;
mod build;
mod collect;
mod configuration;
mod crates;
mod derived_impls;
mod derives;
mod doc_lines;
mod doc_test;
mod folders;
mod includes;
mod inner_impls;
mod library;
mod locate;
mod macro_use;
mod macros;
mod manifest;
mod resolve;
mod rewriters;
pub mod std_names;
mod traits_in_scope;
mod unseen;
mod written_claims;

pub use attributes::{Applied, Truth};
pub use build::cargo_arguments;
pub use crates::Crate;
pub use inner_impls::late_blocks;
pub use locate::{Location, locate};
pub use macros::{Expansion, Macros, called_before};
pub use resolve::{Definition, Namespace};
pub use traits_in_scope::{SAMPLEABLE, Traits};
pub use written_claims::of_two_origins;

use crate::syntax::ast::{Header, Import, ItemKind, Path, RawItem, Segment, Type, Visibility};
use crate::syntax::{Parser, Symbol, Token, TokenKind};
use crate::unread::{Read, Unread};
use folders::Folders;
use plausible_lean::CollectVec;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

/// A module, or a block that has items.
pub struct Scope {
    pub krate: Rc<Crate>,
    pub parent: Option<Rc<Scope>>,
    pub is_module: bool,
    /// For the block of a member, that member's `impl` or trait.
    pub owner: Option<Item>,
    /// As `type_name` writes it.
    pub path: String,
    items: RefCell<BTreeMap<Symbol, Vec<Item>>>,
    imports: RefCell<Vec<(Import, Item)>>,
    /// What the code here that is not read may add.
    additions: RefCell<Vec<Rc<unseen::Additions>>>,
    /// In a block, the items that have attributes.
    attributed: RefCell<Vec<Item>>,
    /// Why it may have names that were not seen, and that could be any.
    gap: OnceCell<Unread>,
    /// Why even the names that were seen may be wrong.
    misread: OnceCell<Unread>,
    traits: [OnceCell<Rc<traits_in_scope::Traits>>; 2],
}

/// A handle that compares by identity.
#[derive(Clone)]
pub struct Item(Rc<ItemData>);

pub struct ItemData {
    pub id: usize,
    pub raw: RawItem,
    pub scope: Rc<Scope>,
    /// The `impl` or trait that it is a member of.
    pub owner: Option<Item>,
    pub doubt: Option<Unread>,
    pub attributes: Vec<Applied>,
    pub macros: Macros,
    /// Whether a standard derive wrote this `impl`.
    pub is_derived: bool,
    /// Whether all the doubt about it is whether its own `cfg` keeps it.
    is_doubted_only_by_cfg: bool,
    /// Whether its attributes have been found to mean what they spell.
    is_vouched_for: Cell<bool>,
    /// The item or macro call that it stands in, whose attributes reach it too.
    within: Option<Item>,
    folders: Rc<Folders>,
    module: OnceCell<Read<Rc<Scope>>>,
    header: OnceCell<Read<Header>>,
    members: OnceCell<Read<Vec<Item>>>,
    derives: OnceCell<derives::Derives>,
}

/// Where some code stands.
#[derive(Clone)]
pub struct Site {
    pub scope: Rc<Scope>,
    pub macros: Macros,
    /// The path of the function that it is in, or of the module.
    pub path: String,
    pub doubt: Option<Unread>,
    /// In a member, its `impl` or trait.
    pub owner: Option<Item>,
    within: Option<Item>,
    folders: Rc<Folders>,
}

impl std::ops::Deref for Item {
    type Target = ItemData;

    #[inline(always)]
    fn deref(&self) -> &ItemData {
        &self.0
    }
}

impl PartialEq for Item {
    #[inline(always)]
    fn eq(&self, other: &Item) -> bool {
        self.0.id == other.0.id
    }
}

impl fmt::Debug for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.raw.name, self.id)
    }
}

impl Item {
    pub fn name(&self) -> &str {
        &self.raw.name
    }

    pub fn kind(&self) -> ItemKind {
        self.raw.kind
    }

    pub fn path(&self) -> String {
        format!("{}::{}", self.scope.path, self.raw.name)
    }

    pub fn is_std(&self) -> bool {
        self.scope.krate.is_std
    }

    /// Whether it is the item of `std` with this name.
    pub fn is(&self, name: &str) -> bool {
        self.is_std() && self.name() == name
    }

    pub fn certain(&self) -> Read<()> {
        self.doubt.clone().map_or_else(|| self.ensure_attributes_are_as_spelled(), Err)
    }

    /// Without the fields, variants and parameters that `cfg` removes.
    pub fn header(&self) -> Read<&Header> {
        let parse = || {
            let header = Parser::new(&self.raw.tokens).header(self.raw.kind)?;
            let header = self.scope.krate.configured(header)?;
            let mut fields = header.variants.iter().flat_map(|variant| &variant.fields);
            fields.try_for_each(|field| self.scope.ensure_is_plain(&field.visibility))?;
            Ok(header)
        };
        self.0
            .header
            .get_or_init(parse)
            .as_ref()
            .map_err(|unread| unread.clone().at(self.raw.place()))
    }

    pub fn member(&self, name: &str, is_type: bool) -> Read<Option<Item>> {
        let is_wanted =
            |member: &&Item| member.name() == name && (member.kind() == ItemKind::Alias) == is_type;
        // An attribute that is given a member's own name may put another in its place.
        let may_become_it = |member: &&Item| {
            member.and_around().filter(|own| own.may_be_rewritten()).any(|own| {
                let given = || own.attributes.iter().flat_map(Applied::arguments);
                [name, member.name()].iter().all(|word| given().any(|own| own.may_mention(word)))
            })
        };
        let members = self.members()?;
        let found = members.iter().find(is_wanted).or_else(|| members.iter().find(may_become_it));
        found.map(|member| member.certain().map(|()| member.clone())).transpose()
    }

    pub fn site(&self) -> Site {
        Site {
            scope: self.scope.clone(),
            macros: self.macros.clone(),
            path: self.path(),
            owner: self.owner.clone(),
            doubt: self.doubt.clone(),
            within: Some(self.clone()),
            folders: self.folders.clone(),
        }
    }

    /// For an `impl`, the path of its type, if that is to be looked up in its scope. One that starts
    /// with a parameter or with `<T as Trait>` is not, whatever else may bear its name.
    pub fn implemented_path(&self) -> Option<&Path> {
        let Ok(Header { ty: Some(Type::Path(path)), generics, .. }) = self.header() else {
            return None;
        };
        let first = &path.segments.first()?.name.text;
        let is_parameter =
            !path.is_global && generics.parameters.iter().any(|(own, _)| own == first);
        (path.qualified.is_none() && !is_parameter).then_some(path)
    }

    /// For an `impl`, the type that is declared beside it and surely meant, even if both are in doubt.
    pub fn implemented_sibling(&self) -> Option<Item> {
        if self.is_derived {
            return self.within.clone();
        }
        let path = self.implemented_path().filter(|path| !path.is_global)?;
        let [only] = &path.segments[..] else { return None };
        let is_always_there = |own: &&Item| {
            matches!(own.kind(), ItemKind::Struct | ItemKind::Enum)
                && own.within == self.within
                && own
                    .attributes
                    .iter()
                    .all(|own| matches!(own.name(), "allow" | "derive" | "doc" | "repr"))
        };
        let siblings = self.scope.items.borrow();
        siblings.get(&only.name.text)?.iter().find(is_always_there).cloned()
    }

    /// Whether it may hold a block, which is opened only on demand.
    fn has_code(&self) -> bool {
        !matches!(
            self.kind(),
            ItemKind::Module | ItemKind::MacroRules | ItemKind::MacroCall | ItemKind::Use
        )
    }

    /// Whether its header has one, other than `'static`.
    pub fn names_lifetime(&self) -> bool {
        let is_it =
            |own: &Token| matches!(&own.kind, TokenKind::Lifetime(name) if &*name.text != "static");
        self.raw.head().iter().any(is_it)
    }

    /// It, and each item or macro call that it stands in.
    fn and_around(&self) -> impl Iterator<Item = &Item> {
        std::iter::successors(Some(self), |own| own.within.as_ref())
    }

    fn is_in_block(&self) -> bool {
        self.scope.ancestors().any(|scope| !scope.is_module)
    }

    pub fn is_visible_from(&self, from: &Scope) -> bool {
        self.scope.shows(&self.raw.visibility, from)
    }
}

impl Scope {
    pub fn ancestors(self: &Rc<Scope>) -> impl Iterator<Item = Rc<Scope>> {
        std::iter::successors(Some(self.clone()), |scope| scope.parent.clone())
    }

    pub fn module(self: &Rc<Scope>) -> Rc<Scope> {
        self.ancestors().find(|scope| scope.is_module).unwrap_or_else(|| self.clone())
    }

    /// The module around this scope that a visibility names, unless it goes there by another name.
    fn ancestor_at(self: &Rc<Scope>, path: &Path) -> Option<Rc<Scope>> {
        let mut modules = self.ancestors().filter(|scope| scope.is_module).collect_vec();
        modules.reverse();
        let step = |depth: usize, segment: &Segment| match &*segment.name.text {
            "self" => Some(depth),
            "super" => depth.checked_sub(1),
            name if name == "crate" || name.starts_with('$') => Some(0),
            name => {
                let own = modules.get(depth + 1)?;
                let is_child = Rc::ptr_eq(own.parent.as_ref()?, &modules[depth]);
                (is_child && own.path.rsplit(':').next() == Some(name)).then_some(depth + 1)
            }
        };
        let depth = path.segments.iter().try_fold(modules.len() - 1, step)?;
        Some(modules.swap_remove(depth))
    }

    fn ensure_is_plain(self: &Rc<Scope>, visibility: &Visibility) -> Read<()> {
        match visibility {
            Visibility::Within(path) if self.ancestor_at(path).is_none() => {
                Err(Unread::construct(format!("`pub(in {})`, through an import,", path.text())))
            }
            _ => Ok(()),
        }
    }

    /// Whether something declared here with this visibility can be named in `from`.
    pub fn shows(self: &Rc<Scope>, visibility: &Visibility, from: &Scope) -> bool {
        let limit = match visibility {
            Visibility::Public => return true,
            Visibility::Private => self.module(),
            Visibility::Within(path) => self.ancestor_at(path).unwrap_or_else(|| self.krate.root()),
        };
        std::iter::successors(Some(from), |scope| scope.parent.as_deref())
            .any(|scope| std::ptr::eq(scope, &*limit))
    }
}
