//! What a path means.

mod imports;
mod members;

use super::{Crate, Item, Scope, Truth, std_names};
use crate::syntax::Symbol;
use crate::syntax::ast::{Import, ItemKind, Path, Style};
use crate::unread::{Read, Unread};
use crate::words::is_among;
use plausible_lean::CollectVec;
use std::rc::Rc;

const MAX_STEPS: u32 = 20_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Namespace {
    Type,
    Value,
    Macro,
}

#[derive(Clone)]
pub enum Definition {
    Item(Item),
    Module(Rc<Scope>),
    Variant(Item, usize),
    Primitive(Symbol),
    /// Something with no source to read, by its path: in `std` but not in its model, or, with a
    /// leading `::`, in a crate that was not opened.
    Foreign(String),
}

impl PartialEq for Definition {
    fn eq(&self, other: &Definition) -> bool {
        match (self, other) {
            (Definition::Item(a), Definition::Item(b)) => a == b,
            (Definition::Module(a), Definition::Module(b)) => Rc::ptr_eq(a, b),
            (Definition::Variant(a, i), Definition::Variant(b, j)) => a == b && i == j,
            (Definition::Primitive(a), Definition::Primitive(b)) => a == b,
            (Definition::Foreign(a), Definition::Foreign(b)) => a == b,
            _ => false,
        }
    }
}

pub(super) struct Resolver {
    /// The lookups among globs that are under way, which a glob may lead back to.
    active: Vec<(*const Scope, String, Namespace)>,
    /// How often one has.
    cycles: u32,
    /// The imports that are being followed. As in rustc, none has a say in its own path.
    following: Vec<*const Import>,
    /// Whether published dependencies are opened.
    thorough: bool,
    /// Whether a test will do, as it does where all that matters is that it is a function.
    accepts_tests: bool,
    steps: u32,
    /// Whether the name is a later part of a path, and so has no prelude to clash with.
    is_by_path: bool,
    /// A glob that the lookup under way has passed, and whose names are not known.
    unlisted: Option<Unread>,
}

pub(super) fn is_primitive(name: &str) -> bool {
    is_among("bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize", name)
}

impl Scope {
    /// What the first segments mean, and how many they are. The rest name something associated.
    pub fn resolve_prefix(
        self: &Rc<Scope>,
        path: &Path,
        namespace: Namespace,
    ) -> Read<(Definition, usize)> {
        Resolver::new(true)
            .prefix(self, path, namespace, false)?
            .ok_or_else(|| Unread::not_found(path.text()))
    }

    pub fn resolve(self: &Rc<Scope>, path: &Path, namespace: Namespace) -> Read<Definition> {
        Resolver::new(true)
            .whole(self, path, namespace, false)?
            .ok_or_else(|| Unread::not_found(path.text()))
    }

    /// As [`Scope::resolve`], but a published dependency is opened only for a trait of `std`.
    pub fn resolve_nearby(
        self: &Rc<Scope>,
        path: &Path,
        namespace: Namespace,
    ) -> Read<Option<Definition>> {
        let found = Resolver::new(false).whole(self, path, namespace, false)?;
        let (Some(Definition::Foreign(meant)), Some(last)) = (&found, path.segments.last()) else {
            return Ok(found);
        };
        // It may be a trait of `std` that the crate passes on, or only a derive that is named so.
        let may_be_standard = namespace == Namespace::Type
            && meant.starts_with("::")
            && meant.rsplit(':').take(1).chain([&*last.name.text]).any(is_trait_of_std);
        if may_be_standard {
            Resolver::new(true).whole(self, path, namespace, false)
        } else {
            Ok(found)
        }
    }

    pub(super) fn resolve_name(
        self: &Rc<Scope>,
        name: &str,
        namespace: Namespace,
    ) -> Read<Definition> {
        Resolver::new(true)
            .member(self, name, namespace, self)?
            .ok_or_else(|| Unread::not_found(name))
    }

    /// Whether one of its own imports gives this name, whatever that means.
    pub(super) fn imports_name(&self, name: &str) -> bool {
        self.imports.borrow().iter().any(|(own, _)| own.name.as_deref() == Some(name))
    }

    /// What one name means here, if anything.
    pub fn lookup(self: &Rc<Scope>, name: &str, namespace: Namespace) -> Read<Option<Definition>> {
        Resolver::new(true).lexical(self, name, namespace)
    }

    /// The same for a name in a pattern, which hides any function.
    pub fn lookup_for_pattern(self: &Rc<Scope>, name: &str) -> Read<Option<Definition>> {
        Resolver { accepts_tests: true, ..Resolver::new(true) }.lexical(
            self,
            name,
            Namespace::Value,
        )
    }

    /// What one name means in this very scope.
    pub fn lookup_own(
        self: &Rc<Scope>,
        name: &str,
        namespace: Namespace,
    ) -> Read<Option<Definition>> {
        let mut resolver = Resolver { is_by_path: true, ..Resolver::new(true) };
        let found = resolver.member(self, name, namespace, self)?;
        let unlisted = resolver.unlisted.filter(|_| found.is_none() && !self.is_module);
        unlisted.map_or(Ok(found), Err)
    }
}

impl Crate {
    /// Whether its prelude has this name of the latest and fullest one.
    pub(super) fn prelude_has(&self, name: &str) -> Truth {
        match name {
            "FromIterator" | "TryFrom" | "TryInto" => (self.edition >= 2021).into(),
            "Box" | "String" | "ToOwned" | "ToString" | "Vec" => {
                self.is_without_std.get().map_or(Truth::True, |is_without| is_without.negated())
            }
            _ => Truth::True,
        }
    }

    pub(super) fn ensure_no_block_exports(&self, name: &str) -> Read<()> {
        match self.exported_from_items.borrow().iter().any(|(own, _)| &**own == name) {
            true => Err(Unread::uncertain(format!("a block exports a macro `{name}!`"))),
            false => Ok(()),
        }
    }
}

impl Resolver {
    pub(super) fn new(thorough: bool) -> Resolver {
        Resolver {
            active: Vec::new(),
            cycles: 0,
            following: Vec::new(),
            thorough,
            accepts_tests: false,
            steps: 0,
            is_by_path: false,
            unlisted: None,
        }
    }

    pub(super) fn whole(
        &mut self,
        scope: &Rc<Scope>,
        path: &Path,
        namespace: Namespace,
        is_import: bool,
    ) -> Read<Option<Definition>> {
        let found = self.prefix(scope, path, namespace, is_import)?;
        Ok(found
            .filter(|(_, length)| *length == path.segments.len())
            .map(|(definition, _)| definition))
    }

    fn prefix(
        &mut self,
        scope: &Rc<Scope>,
        path: &Path,
        namespace: Namespace,
        is_import: bool,
    ) -> Read<Option<(Definition, usize)>> {
        let names: Vec<&str> =
            path.segments.iter().map(|segment| &*segment.name.text).collect_vec();
        let namespace_at =
            |index: usize| if index + 1 == names.len() { namespace } else { Namespace::Type };
        let krate = &scope.krate;
        let Some(&first) = names.first() else {
            return Ok(Some((Definition::Module(krate.root()), 0)));
        };
        let parent = |scope: &Rc<Scope>| {
            scope.module().parent.as_ref().map(|parent| Definition::Module(parent.module()))
        };
        let mut current = match first {
            "crate" | "super" if namespace_at(0) != Namespace::Type => None,
            "crate" => Some(Definition::Module(krate.root())),
            "self" if namespace_at(0) == Namespace::Type => {
                Some(Definition::Module(scope.module()))
            }
            "super" => parent(scope),
            _ if first.starts_with('$') => first[1..]
                .parse()
                .ok()
                .and_then(Crate::by_id)
                .map(|krate| Definition::Module(krate.root())),
            _ if is_import || path.is_global => self.anchored(scope, path, namespace_at(0))?,
            _ => self.lexical(scope, first, namespace_at(0))?,
        };
        if current.is_none() && namespace_at(0) == Namespace::Type && (is_import || names.len() > 1)
        {
            krate.ensure_is_no_lost_extern(first)?;
        }
        // A module named like a primitive type, as after `use std::u8`, leaves the type in reach.
        let as_primitive =
            (is_primitive(first) && !is_import && namespace_at(0) == Namespace::Type)
                .then(|| (Definition::Primitive(first.into()), 1));
        let is_module = |definition: &Definition| match definition {
            Definition::Foreign(path) => path == first,
            other => matches!(other, Definition::Module(_)),
        };
        if let (Some(_), Some(Definition::Foreign(meant))) = (&as_primitive, &current)
            && meant != first
        {
            return Err(Unread::uncertain(format!("`{first}` may be a module or a type")));
        }
        if as_primitive.is_some()
            && current.as_ref().is_some_and(|found| {
                is_module(found) && (names.len() == 1 || matches!(found, Definition::Foreign(_)))
            })
        {
            return Ok(as_primitive);
        }
        for (index, &name) in names.iter().enumerate().skip(1) {
            current = match current {
                Some(Definition::Module(module)) if name == "super" => parent(&module),
                Some(Definition::Module(module)) => {
                    let was_by_path = std::mem::replace(&mut self.is_by_path, true);
                    let found = self.member(&module, name, namespace_at(index), scope);
                    self.is_by_path = was_by_path;
                    found?
                }
                Some(Definition::Foreign(path)) => foreign_member(&path, name, namespace_at(index)),
                Some(Definition::Item(item))
                    if item.kind() == ItemKind::Enum
                        && variant(&item, name, namespace_at(index))?.is_some() =>
                {
                    variant(&item, name, namespace_at(index))?
                }
                other => return Ok(other.map(|definition| (definition, index))),
            };
        }
        Ok(current.map(|definition| (definition, names.len())).or(as_primitive))
    }

    /// The start of an import or a global path. Edition 2015 looks for it at the crate's root.
    fn anchored(
        &mut self,
        scope: &Rc<Scope>,
        path: &Path,
        namespace: Namespace,
    ) -> Read<Option<Definition>> {
        let (name, is_global) = (&*path.segments[0].name.text, path.is_global);
        let editions = scope.krate.editions();
        let (mut old, mut new) = (None, None);
        if editions.contains(&2015) {
            old = match self.member(&scope.krate.root(), name, namespace, scope)? {
                None => self.extern_crate(scope, name, namespace)?,
                found => found,
            };
        }
        if editions.iter().any(|&edition| edition > 2015) {
            new = match is_global {
                true => self.extern_crate(scope, name, namespace)?,
                false => self.lexical(scope, name, namespace)?,
            };
        }
        // A path that goes on would not compile under a reading that finds nothing.
        let may_be_either = match namespace {
            Namespace::Type if path.segments.len() > 1 => old.is_some() && new.is_some(),
            Namespace::Type if scope.krate.edition == 2015 => new.is_some(),
            Namespace::Type => old.is_some(),
            _ => editions.contains(&2015) && editions.len() > 1,
        };
        // A published crate that is not opened seems to have each name in every namespace.
        let is_guessed = matches!(&new, Some(Definition::Foreign(path)) if path.starts_with("::"));
        if may_be_either && old != new && is_guessed && !self.thorough {
            let following = self.following.clone();
            return Resolver { following, ..Resolver::new(true) }.anchored(scope, path, namespace);
        }
        if may_be_either && old != new {
            return Err(Unread::uncertain(format!(
                "which `{name}` is meant depends on an edition"
            )));
        }
        Ok(old.or(new))
    }

    fn extern_crate(
        &mut self,
        scope: &Rc<Scope>,
        name: &str,
        namespace: Namespace,
    ) -> Read<Option<Definition>> {
        if namespace != Namespace::Type {
            return Ok(None);
        }
        let declared = scope.krate.root().items.borrow().get(name).and_then(|items| {
            items.iter().find(|item| item.kind() == ItemKind::ExternCrate).cloned()
        });
        match declared {
            Some(item) => self.defined_by(&item),
            None if scope
                .krate
                .root()
                .additions
                .borrow()
                .iter()
                .any(|own| own.may_name_crate(name)) =>
            {
                Err(Unread::uncertain(format!("a macro might give a crate the name `{name}`")))
            }
            None => scope.krate.dependency(name, self.thorough),
        }
    }

    fn lexical(
        &mut self,
        scope: &Rc<Scope>,
        name: &str,
        namespace: Namespace,
    ) -> Read<Option<Definition>> {
        let mut passed = None;
        for outer in scope.ancestors() {
            let earlier = self.unlisted.take();
            let found = self.member(&outer, name, namespace, scope);
            let unlisted = std::mem::replace(&mut self.unlisted, earlier);
            if let Some(found) = found? {
                return passed.map_or(Ok(Some(found)), Err);
            }
            passed = passed.or(unlisted);
            if outer.is_module {
                break;
            }
        }
        if let Some(found) = self.extern_crate(scope, name, namespace)? {
            return Ok(Some(found));
        }
        if namespace == Namespace::Type && is_primitive(name) {
            return Ok(Some(Definition::Primitive(name.into())));
        }
        let found = match scope.krate.prelude_has(name) != Truth::False {
            true => self.in_prelude(name, namespace, scope)?,
            false => None,
        };
        // In a pattern, a name that is not found is taken for a new variable.
        let may_be_constant = namespace == Namespace::Value && name.contains(char::is_uppercase);
        passed.filter(|_| found.is_none() && may_be_constant).map_or(Ok(found), Err)
    }

    fn in_prelude(
        &mut self,
        name: &str,
        namespace: Namespace,
        from: &Rc<Scope>,
    ) -> Read<Option<Definition>> {
        let may_be = namespace != Namespace::Macro && (name == "drop" || is_capitalised(name));
        match Crate::std_item("prelude").module.get() {
            Some(Ok(prelude)) if may_be => self.member(prelude, name, namespace, from),
            _ => Ok(None),
        }
    }
}

pub(super) fn is_trait_of_std(name: &str) -> bool {
    let is_trait = |item: &Item| item.kind() == ItemKind::Trait;
    Crate::std().root().items.borrow().get(name).is_some_and(|items| items.iter().any(is_trait))
}

fn is_capitalised(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_uppercase())
}

fn foreign_member(path: &str, name: &str, namespace: Namespace) -> Option<Definition> {
    let path_to = || {
        Definition::Foreign(if path.is_empty() {
            name.to_owned()
        } else {
            format!("{path}::{name}")
        })
    };
    match path.strip_prefix("::") {
        Some(krate) => {
            (namespace == Namespace::Macro || !Crate::is_procedural(krate)).then(path_to)
        }
        None => std_names::module_has(path, name, namespace).then(path_to),
    }
}

fn variant(of: &Item, name: &str, namespace: Namespace) -> Read<Option<Definition>> {
    let fits = |style: Style| {
        namespace == Namespace::Type || (namespace == Namespace::Value && style != Style::Braced)
    };
    let index = of
        .header()?
        .variants
        .iter()
        .position(|variant| &*variant.name == name && fits(variant.style));
    Ok(index.map(|index| Definition::Variant(of.clone(), index)))
}
