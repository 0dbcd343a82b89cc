//! What a path means.

use super::attributes::has;
use super::macros::is_standard;
use super::unexpanded::may_define;
use super::{Crate, Item, Scope, Truth, derives, std_names};
use crate::syntax::Symbol;
use crate::syntax::ast::{Header, Import, ItemKind, Path, Style, Visibility};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;
use std::rc::Rc;

const MAX_STEPS: u32 = 20_000;
/// What the model has in a module of `std` whose namesake in `core` or `alloc` lacks it.
const NOT_IN_EVERY_CRATE: [&str; 7] =
    ["Arc", "Cow", "HashMap", "HashSet", "ToOwned", "hash_map", "hash_set"];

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
    /// The lookups under way, which imports may lead back to.
    active: Vec<(*const Scope, String, Namespace)>,
    /// Whether published dependencies are opened.
    thorough: bool,
    steps: u32,
    /// A glob that the lookup under way has passed, and whose names are not known.
    unlisted: Option<Unread>,
}

pub(super) fn is_primitive(name: &str) -> bool {
    "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize"
        .split(' ')
        .any(|known| known == name)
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

    /// As [`Scope::resolve`], but without opening a published dependency.
    pub fn resolve_nearby(
        self: &Rc<Scope>,
        path: &Path,
        namespace: Namespace,
    ) -> Read<Option<Definition>> {
        Resolver::new(false).whole(self, path, namespace, false)
    }

    pub(super) fn resolve_import(
        self: &Rc<Scope>,
        path: &Path,
        namespace: Namespace,
    ) -> Read<Definition> {
        Resolver::new(true)
            .whole(self, path, namespace, true)?
            .ok_or_else(|| Unread::not_found(path.text()))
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

    /// What one name means here, if anything.
    pub fn lookup(self: &Rc<Scope>, name: &str, namespace: Namespace) -> Read<Option<Definition>> {
        Resolver::new(true).lexical(self, name, namespace)
    }

    /// What one name means in this very scope.
    pub fn lookup_own(
        self: &Rc<Scope>,
        name: &str,
        namespace: Namespace,
    ) -> Read<Option<Definition>> {
        Resolver::new(true).member(self, name, namespace, self)
    }
}

impl Crate {
    pub(super) fn prelude_may_have(&self, name: &str) -> bool {
        self.edition >= 2021 || !matches!(name, "FromIterator" | "TryFrom" | "TryInto")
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
        Resolver { active: Vec::new(), thorough, steps: 0, unlisted: None }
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
            _ if is_import || path.is_global => {
                self.anchored(scope, first, namespace_at(0), path.is_global)?
            }
            _ => self.lexical(scope, first, namespace_at(0))?,
        };
        // A module named like a primitive type, as after `use std::u8`, leaves the type in reach.
        let as_primitive =
            (is_primitive(first) && !is_import && namespace_at(0) == Namespace::Type)
                .then(|| (Definition::Primitive(first.into()), 1));
        let is_module = |definition: &Definition| match definition {
            Definition::Foreign(path) => path == first,
            other => matches!(other, Definition::Module(_)),
        };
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
                    self.member(&module, name, namespace_at(index), scope)?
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
        name: &str,
        namespace: Namespace,
        is_global: bool,
    ) -> Read<Option<Definition>> {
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
            Namespace::Type => old.is_some() && new.is_some(),
            _ => editions.contains(&2015) && editions.len() > 1,
        };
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
        declared.map_or_else(
            || scope.krate.dependency(name, self.thorough),
            |item| self.defined_by(&item),
        )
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
        let found = match scope.krate.prelude_may_have(name) {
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

    fn defined_by(&self, item: &Item) -> Read<Option<Definition>> {
        item.certain()?;
        item.ensure_is_no_test()?;
        match (item.kind(), item.module.get()) {
            (ItemKind::ExternCrate, _) if item.name() == "self" => {
                Ok(Some(Definition::Module(item.scope.krate.root())))
            }
            (ItemKind::ExternCrate, _) => {
                let found = item.scope.krate.dependency(item.name(), self.thorough)?;
                Ok(found.or_else(|| Some(Definition::Foreign(format!("::{}", item.name())))))
            }
            (_, Some(module)) => module.clone().map(|module| Some(Definition::Module(module))),
            _ => Ok(Some(Definition::Item(item.clone()))),
        }
    }

    /// What `scope` offers under this name to code in `from`.
    pub(super) fn member(
        &mut self,
        scope: &Rc<Scope>,
        name: &str,
        namespace: Namespace,
        from: &Rc<Scope>,
    ) -> Read<Option<Definition>> {
        let own = scope.items.borrow().get(name).cloned().unwrap_or_default();
        for item in own {
            if is_in(&item, namespace)? {
                return if is_offered(&item, namespace, from) {
                    self.defined_by(&item)
                } else {
                    item.certain().map(|()| None)
                };
            }
        }
        if namespace == Namespace::Macro && scope.parent.is_none() {
            let exported = scope
                .krate
                .exported_macros
                .borrow()
                .iter()
                .find(|item| item.name() == name)
                .cloned();
            if let Some(item) = exported {
                return self.defined_by(&item);
            }
            scope.krate.ensure_no_block_exports(name)?;
        }
        let key = (Rc::as_ptr(scope), name.to_owned(), namespace);
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return Err(Unread::TOO_LARGE);
        }
        if self.active.contains(&key) {
            return Ok(None);
        }
        self.active.push(key);
        let found = self.imported(scope, name, namespace, from);
        self.active.pop();
        if namespace == Namespace::Value
            && let Ok(Some(definition)) = &found
            && may_be_withheld(definition, from)
        {
            return Err(Unread::uncertain(format!("`non_exhaustive` might hide `{name}`")));
        }
        found
    }

    fn imported(
        &mut self,
        scope: &Rc<Scope>,
        name: &str,
        namespace: Namespace,
        from: &Rc<Scope>,
    ) -> Read<Option<Definition>> {
        let imports = scope.imports.borrow();
        for (import, item) in
            imports.iter().filter(|(import, _)| import.name.as_deref() == Some(name))
        {
            if let Some(found) = self.import(import, item, namespace)? {
                item.certain()?;
                let is_shown = item.is_visible_from(from)
                    && self.source_offers(import, item, namespace, from)?;
                return Ok(is_shown.then_some(found));
            }
            if self.is_lost(import, item)? {
                return Err(
                    Unread::construct(format!("`{}`", import.path.text())).at(item.raw.place())
                );
            }
        }
        if let Some((call, _)) = scope
            .unexpanded
            .borrow()
            .iter()
            .find(|(call, input)| may_define(call, input, name, namespace))
        {
            let supplier = match call.kind() {
                ItemKind::MacroCall => format!("the macro `{}!`", call.name()),
                ItemKind::ExternBlock => "an `extern` block".to_owned(),
                _ => "an import".to_owned(),
            };
            return Err(
                Unread::uncertain(format!("{supplier} might supply `{name}`")).at(call.raw.place())
            );
        }
        let mut doubt = None;
        scope.gap.get().cloned().map_or(Ok(()), Err)?;
        for (import, item) in imports
            .iter()
            .filter(|(import, item)| import.name.is_none() && item.is_visible_from(from))
        {
            // Two globs that give a name different meanings would not compile, so the first serves.
            match self.through_glob(&import.path, scope, name, namespace, from) {
                Ok(Some(found)) => return item.certain().map(|()| Some(found)),
                Ok(None) => {}
                Err(unread) => doubt = Some(unread),
            }
        }
        let is_model =
            scope.krate.is_std && scope.parent.is_some() && !scope.path.ends_with("::prelude");
        let foreign = is_model
            .then(|| {
                foreign_member(
                    scope.path.trim_start_matches("std::").trim_start_matches("std"),
                    name,
                    namespace,
                )
            })
            .flatten();
        doubt.map_or(Ok(foreign), Err)
    }

    pub(super) fn import(
        &mut self,
        import: &Import,
        item: &Item,
        namespace: Namespace,
    ) -> Read<Option<Definition>> {
        if import.is_self && namespace != Namespace::Type {
            return Ok(None);
        }
        let textual = import
            .path
            .as_name()
            .filter(|_| namespace == Namespace::Macro)
            .and_then(|name| item.macros.find(&name.text));
        match textual {
            Some((definition, _)) => self.defined_by(definition),
            None => self.whole(&item.scope, &import.path, namespace, true),
        }
    }

    /// An import passes on, in each namespace, no more than its source offers.
    fn source_offers(
        &mut self,
        import: &Import,
        item: &Item,
        namespace: Namespace,
        from: &Rc<Scope>,
    ) -> Read<bool> {
        let scope = &item.scope;
        let sees_as_much = scope.krate.is_std || scope.shows(&Visibility::Private, from);
        let mut path = import.path.clone();
        let Some(last) =
            path.segments.pop().filter(|_| !sees_as_much && namespace != Namespace::Macro)
        else {
            return Ok(true);
        };
        let source = match path.segments.is_empty() && scope.krate.edition > 2015 {
            true => Some(Definition::Module(scope.module())),
            false => self.whole(scope, &path, Namespace::Type, true)?,
        };
        let name = &last.name.text;
        Ok(match source {
            Some(Definition::Module(module)) => {
                self.member(&module, name, namespace, from)?.is_some()
                    || self.member(&module, name, namespace, scope)?.is_none()
            }
            Some(Definition::Item(variants)) => variants.is_visible_from(from),
            _ => true,
        })
    }

    /// The import compiled, so it means something, which hides whatever else bears its name.
    fn is_lost(&mut self, import: &Import, item: &Item) -> Read<bool> {
        for namespace in [Namespace::Type, Namespace::Value, Namespace::Macro] {
            if self.import(import, item, namespace)?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn through_glob(
        &mut self,
        path: &Path,
        scope: &Rc<Scope>,
        name: &str,
        namespace: Namespace,
        from: &Rc<Scope>,
    ) -> Read<Option<Definition>> {
        // rustc refuses a glob that supplies its own first name, where it looks for that in scope.
        if path.segments.first().is_some_and(|first| &*first.name.text == name)
            && !path.is_global
            && !scope.krate.editions().contains(&2015)
            && namespace == Namespace::Type
        {
            return Ok(None);
        }
        let uncertain = || Unread::uncertain(format!("`{}::*` might supply `{name}`", path.text()));
        match self.whole(scope, path, Namespace::Type, true)? {
            Some(Definition::Module(module)) => {
                // A glob passes on only what both its own module and the asker may see.
                let mut found = self.member(&module, name, namespace, scope)?;
                if found.is_some() && !Rc::ptr_eq(scope, from) {
                    found = self.member(&module, name, namespace, from)?;
                }
                let may_be_lacking = found.is_some()
                    && module.krate.is_std
                    && !scope.krate.is_std
                    && path.segments.first().is_some_and(|first| &*first.name.text != "std")
                    && (module.path == "std::std" || NOT_IN_EVERY_CRATE.contains(&name));
                if may_be_lacking { Err(uncertain()) } else { Ok(found) }
            }
            Some(Definition::Item(item)) if item.kind() == ItemKind::Enum => {
                Ok(variant(&item, name, namespace)?.filter(|_| item.is_visible_from(from)))
            }
            Some(Definition::Foreign(path)) if path.starts_with("::") => {
                // rustc refuses a glob that shadows a macro of the prelude.
                let may_be_macro = namespace == Namespace::Macro
                    && !(is_standard(name)
                        || derives::STANDARD.contains(&name)
                        || name == "derive");
                if scope.krate.has_unknown_macros(&path[2..]) && may_be_macro {
                    return Err(uncertain());
                }
                // A published crate is opened where it matters, and a procedural one has only macros.
                if namespace != Namespace::Macro && !scope.krate.has_unknown_macros(&path[2..]) {
                    self.unlisted = Some(uncertain());
                }
                Ok(None)
            }
            Some(Definition::Foreign(path))
                if !path.rsplit(':').next().is_some_and(is_capitalised) =>
            {
                if !std_names::is_listed(&path) {
                    self.unlisted = Some(uncertain());
                }
                Ok(foreign_member(&path, name, namespace))
            }
            // An enum of `std` whose variants are not listed. None is named as in the prelude.
            Some(_) if is_capitalised(name) && namespace != Namespace::Macro => {
                self.in_prelude(name, namespace, scope)?.map(|_| None).ok_or_else(uncertain)
            }
            Some(_) => Ok(None),
            None => {
                self.unlisted = Some(uncertain());
                Ok(None)
            }
        }
    }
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
    (path.starts_with("::") || std_names::module_has(path, name, namespace)).then(path_to)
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

/// A `non_exhaustive` constructor is private to its crate.
fn may_be_withheld(definition: &Definition, from: &Scope) -> bool {
    let (item, attributes) = match definition {
        Definition::Item(item) => (item, &item.raw.attributes),
        Definition::Variant(item, index) => match item.header() {
            Ok(header) => (item, &header.variants[*index].attributes),
            Err(_) => return true,
        },
        _ => return false,
    };
    let krate = &item.scope.krate;
    krate.id != from.krate.id && has(&krate.applied(attributes), "non_exhaustive") != Truth::False
}

/// A tuple struct's constructor is as private as its fields.
fn is_offered(item: &Item, namespace: Namespace, from: &Scope) -> bool {
    let is_constructor = item.kind() == ItemKind::Struct && namespace == Namespace::Value;
    let shows_fields = |header: &Header| {
        header.variants[0].fields.iter().all(|field| item.scope.shows(&field.visibility, from))
    };
    item.is_visible_from(from) && (!is_constructor || item.header().map_or(true, shows_fields))
}

fn is_in(item: &Item, namespace: Namespace) -> Read<bool> {
    Ok(match (item.kind(), namespace) {
        (ItemKind::Function | ItemKind::Const | ItemKind::Static, _) => {
            namespace == Namespace::Value
        }
        (ItemKind::Struct, Namespace::Value) => item.header()?.variants[0].style != Style::Braced,
        _ => namespace == Namespace::Type,
    })
}
