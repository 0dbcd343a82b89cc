//! Resolving names as rustc does: block, module, `use`, glob, prelude. Never by name alone.

use super::Doubt;
use super::attributes::Certainty;
use super::crates::Invocation;
use super::imports::Import;
use super::items::{Item, Kind, Visibility, comma_separated};
use super::lexer::TokenKind;
use super::scope::{ItemRef, Scope};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Namespace {
    Type,
    Value,
    /// Values, where only a constant or a constructor matters.
    Pattern,
    /// Values, where rustc will confirm the answer, so that no macro need be feared.
    Confirmed,
}

#[derive(Clone)]
pub enum Definition {
    Item(ItemRef),
    Module(Rc<Scope>),
    Variant(ItemRef, String),
    /// A path within `std`, `core` or `alloc`, or a primitive type.
    Std(String),
    /// A path within this library.
    Ours(String),
}

type Found = Result<Option<Definition>, Doubt>;

#[derive(Default)]
pub(super) struct Lookups {
    finished: RefCell<BTreeMap<(Namespace, String), Found>>,
    /// The names being looked up here, since imports may go round in circles.
    under_way: RefCell<Vec<(Namespace, String)>>,
}

const PRELUDE: [(&str, &str); 11] = [
    ("Vec", "vec::Vec"),
    ("Box", "boxed::Box"),
    ("String", "string::String"),
    ("Option", "option::Option"),
    ("Result", "result::Result"),
    ("Some", "option::Option::Some"),
    ("None", "option::Option::None"),
    ("Ok", "result::Result::Ok"),
    ("Err", "result::Result::Err"),
    ("Ord", "cmp::Ord"),
    ("Clone", "clone::Clone"),
];
const PRIMITIVES: &str =
    "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

/// What the globs of `std` that people write supply, as far as the lowering cares.
const STD_GLOBS: [(&str, &str); 4] = [
    ("cmp", "max min Ordering Reverse"),
    ("cmp::Ordering", "Less Equal Greater"),
    ("collections", "BTreeMap BTreeSet HashMap HashSet VecDeque LinkedList BinaryHeap"),
    ("io::prelude", "Read Write BufRead Seek"),
];
const OUR_VALUES: &str = "depth nodes width leaves";
const OUR_TYPES: &str =
    "Arbitrary Gen Language Parts Report Route Sampleable Tree Verdict space families json";

fn lists(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}

fn is_in(item: &Item, namespace: Namespace) -> bool {
    match item.kind {
        Kind::Fn | Kind::Const | Kind::Static => namespace != Namespace::Type,
        Kind::Struct => namespace == Namespace::Type || item.body.is_none(),
        Kind::Enum | Kind::Union | Kind::Alias | Kind::Trait | Kind::Module => {
            namespace == Namespace::Type
        }
        _ => false,
    }
}

impl Scope {
    /// What a single name means here, if anything.
    pub fn lookup(self: &Rc<Self>, name: &str, namespace: Namespace) -> Found {
        let key = (namespace, name.to_owned());
        if let Some(found) = self.lookups.finished.borrow().get(&key) {
            return found.clone();
        }
        let found = self.lookup_afresh(name, namespace);
        self.lookups.finished.borrow_mut().insert(key, found.clone());
        found
    }

    fn lookup_afresh(self: &Rc<Self>, name: &str, namespace: Namespace) -> Found {
        for scope in self.ancestors() {
            if let Some(definition) = scope.member(name, namespace, None)? {
                return Ok(Some(definition));
            }
            if scope.is_module {
                break;
            }
        }
        let is_type = namespace == Namespace::Type;
        if let Some((_, path)) = PRELUDE
            .iter()
            .find(|(known, path)| *known == name && (path.matches("::").count() == 1) == is_type)
        {
            return Ok(Some(Definition::Std((*path).to_owned())));
        }
        match is_type {
            true if lists(PRIMITIVES, name) => Ok(Some(Definition::Std(name.to_owned()))),
            true => self.external(name),
            false => Ok(None),
        }
    }

    fn external(self: &Rc<Self>, name: &str) -> Found {
        // `extern crate a as b` in the root renames a crate everywhere.
        let root = self.crate_root();
        let renamed = root.imports().iter().find(|import| {
            import.types_only && import.path[0].is_empty() && import.name.as_deref() == Some(name)
        });
        match renamed.and_then(|import| import.path.get(1)).map_or(name, String::as_str) {
            "self" => Ok(Some(Definition::Module(root.clone()))),
            "std" | "core" | "alloc" => Ok(Some(Definition::Std(String::new()))),
            "plausible" | "plausible_core" => Ok(Some(Definition::Ours(String::new()))),
            name => {
                Ok(Invocation::current().dependency(&self.krate, name)?.map(Definition::Module))
            }
        }
    }

    /// Follows a path as far as modules lead, and returns what it came to and the segments left,
    /// which name something associated with a type.
    pub fn resolve<'p>(
        self: &Rc<Self>,
        path: &'p [String],
        namespace: Namespace,
    ) -> Result<(Definition, &'p [String]), Doubt> {
        self.follow(path, namespace, true)?.ok_or_else(|| Doubt::NotFound(path.join("::")))
    }

    /// Results are remembered only for lookups that no other lookup is waiting on.
    fn follow<'p>(
        self: &Rc<Self>,
        path: &'p [String],
        last: Namespace,
        remember: bool,
    ) -> Result<Option<(Definition, &'p [String])>, Doubt> {
        let namespace = |rest: &[String]| if rest.is_empty() { last } else { Namespace::Type };
        let parent = |module: &Rc<Scope>| {
            module.parent.as_ref().map(|parent| Definition::Module(parent.module()))
        };
        let (mut current, mut rest) = match path {
            [] => return Ok(None),
            [empty, name, rest @ ..] if empty.is_empty() => (self.external(name)?, rest),
            [first, rest @ ..] => match first.as_str() {
                "crate" => (Some(Definition::Module(self.crate_root())), rest),
                "self" => (Some(Definition::Module(self.module())), rest),
                "super" => (parent(&self.module()), rest),
                name if remember => (self.lookup(name, namespace(rest))?, rest),
                name => (self.lookup_afresh(name, namespace(rest))?, rest),
            },
        };
        while let (Some(definition), [name, after @ ..]) = (&current, rest) {
            current = match definition {
                Definition::Module(module) if name == "super" => parent(module),
                Definition::Item(item)
                    if item.item.kind != Kind::Enum || !has_variant(item, name) =>
                {
                    break;
                }
                other => child(other, name, namespace(after), None)?,
            };
            rest = after;
        }
        Ok(current.map(|definition| (definition, rest)))
    }

    /// What an import leads to in this namespace.
    pub(super) fn target(self: &Rc<Self>, import: &Import, namespace: Namespace) -> Found {
        if import.types_only && namespace != Namespace::Type {
            return Ok(None);
        }
        match self.follow(&import.path, namespace, false)? {
            Some((definition, [])) => Ok(Some(definition)),
            Some(_) => Err(Doubt::NotFound(import.path.join("::"))),
            // Its module must exist, even if the name is in another namespace.
            None if import.path.len() > 1
                && self
                    .follow(&import.path[..import.path.len() - 1], Namespace::Type, false)?
                    .is_none() =>
            {
                Err(Doubt::NotFound(import.path.join("::")))
            }
            None => Ok(None),
        }
    }

    /// What this scope itself has under a name. For a glob in `viewer`, only what that may see.
    fn member(
        self: &Rc<Self>,
        name: &str,
        namespace: Namespace,
        viewer: Option<&Rc<Scope>>,
    ) -> Found {
        let key = (namespace, name.to_owned());
        if self.lookups.under_way.borrow().contains(&key) {
            return Ok(None);
        }
        if self.lookups.under_way.borrow().len() > 5 {
            return Err(Doubt::Hidden {
                name: format!("`{name}`"),
                by: "a tangle of glob imports".to_owned(),
            });
        }
        self.lookups.under_way.borrow_mut().push(key);
        let found = self.search(name, namespace, viewer);
        self.lookups.under_way.borrow_mut().pop();
        found
    }

    fn search(
        self: &Rc<Self>,
        name: &str,
        namespace: Namespace,
        viewer: Option<&Rc<Scope>>,
    ) -> Found {
        let conditional = || Doubt::Conditional(name.to_owned());
        let mut explicit = Vec::new();
        for item in self.items() {
            if item.kind == Kind::Attribute && self.has(item) != Certainty::Yes && viewer.is_some()
            {
                return Err(conditional());
            }
            if item.name == name && is_in(item, namespace) && self.has(item) != Certainty::No {
                let own = ItemRef { scope: self.clone(), item: item.clone() };
                let definition = if item.kind == Kind::Module {
                    own.ensure_unrewritten()
                        .and_then(|()| self.submodule(item))
                        .map(Definition::Module)?
                } else {
                    Definition::Item(own)
                };
                explicit.push((definition, item.visibility, self.has(item)));
            }
        }
        let is_certain = explicit.iter().any(|(.., exists)| *exists == Certainty::Yes);
        for import in self
            .imports()
            .iter()
            .filter(|import| !is_certain && import.name.as_deref() == Some(name))
        {
            explicit.extend(
                self.target(import, namespace)?
                    .map(|definition| (definition, import.visibility, import.exists)),
            );
        }
        match explicit.as_slice() {
            [] => {}
            [(definition, visibility, Certainty::Yes)] => {
                return Ok(self.shows(*visibility, viewer, name)?.then(|| definition.clone()));
            }
            _ => return Err(conditional()),
        }
        self.ensure_no_macro_supplies(name, namespace)?;
        let mut doubt = None;
        for import in self.imports().iter().filter(|import| import.name.is_none()) {
            // Were a second glob to supply the name too, using it would not compile.
            match self.through_glob(import, name, namespace, viewer) {
                Ok(Some(_)) if import.exists != Certainty::Yes => doubt = Some(conditional()),
                Ok(Some(definition)) => return Ok(Some(definition)),
                Ok(None) => {}
                Err(error) => doubt = Some(error),
            }
        }
        doubt.map_or(Ok(None), Err)
    }

    fn through_glob(
        self: &Rc<Self>,
        import: &Import,
        name: &str,
        namespace: Namespace,
        viewer: Option<&Rc<Scope>>,
    ) -> Found {
        if !self.shows(import.visibility, viewer, name)?
            || import
                .path
                .first()
                .is_some_and(|first| first == name && namespace == Namespace::Type)
        {
            return Ok(None);
        }
        let hidden = || Doubt::Hidden {
            name: format!("`{name}`"),
            by: format!("`use {}::*`", import.path.join("::")),
        };
        match self.target(import, Namespace::Type)?.ok_or_else(hidden)? {
            Definition::Std(module) => match STD_GLOBS.iter().find(|(known, _)| *known == module) {
                Some((_, names)) if lists(names, name) => {
                    Ok(Some(Definition::Std(format!("{module}::{name}"))))
                }
                Some(_) if self.is_module || module != "cmp" => Ok(None),
                // Constants and constructors in `std` all have capitals.
                _ if namespace == Namespace::Pattern && !name.contains(char::is_uppercase) => {
                    Ok(None)
                }
                _ if self.is_module
                    && (lists(PRIMITIVES, name)
                        || ["Vec", "Box", "String", "Option", "Some", "None", "std"]
                            .contains(&name)) =>
                {
                    Ok(None)
                }
                _ => Err(hidden()),
            },
            Definition::Ours(module) if !module.is_empty() && namespace != Namespace::Value => {
                Ok(None)
            }
            Definition::Ours(module) if !module.is_empty() => Err(hidden()),
            // What passes through two globs must be visible to both importers.
            source => match child(&source, name, namespace, Some(self))? {
                Some(_) if viewer.is_some() => child(&source, name, namespace, viewer),
                found => Ok(found),
            },
        }
    }

    fn shows(
        self: &Rc<Self>,
        visibility: Visibility,
        viewer: Option<&Rc<Scope>>,
        name: &str,
    ) -> Result<bool, Doubt> {
        let Some(viewer) = viewer else { return Ok(true) };
        let is_within =
            |module: Rc<Scope>| viewer.ancestors().any(|scope| Rc::ptr_eq(&scope, &module));
        Ok(match visibility {
            Visibility::Public => true,
            Visibility::Crate => is_within(self.crate_root()),
            Visibility::Super => {
                self.module().parent.as_ref().is_some_and(|parent| is_within(parent.module()))
            }
            Visibility::Private => is_within(self.module()),
            Visibility::Restricted if is_within(self.module()) => true,
            Visibility::Restricted => {
                return Err(Doubt::Hidden {
                    name: format!("`{name}`"),
                    by: "a `pub(in ..)` item".to_owned(),
                });
            }
        })
    }
}

fn child(
    parent: &Definition,
    name: &str,
    namespace: Namespace,
    viewer: Option<&Rc<Scope>>,
) -> Found {
    let joined = |prefix: &str| {
        if prefix.is_empty() || prefix == "primitive" {
            name.to_owned()
        } else {
            format!("{prefix}::{name}")
        }
    };
    Ok(match parent {
        Definition::Module(module) => return module.member(name, namespace, viewer),
        Definition::Item(item) => {
            has_variant(item, name).then(|| Definition::Variant(item.clone(), name.to_owned()))
        }
        Definition::Variant(..) => None,
        Definition::Std(prefix) => Some(Definition::Std(joined(prefix))),
        Definition::Ours(prefix) => {
            let exists = !prefix.is_empty()
                || lists(if namespace == Namespace::Type { OUR_TYPES } else { OUR_VALUES }, name);
            exists.then(|| Definition::Ours(joined(prefix)))
        }
    })
}

fn has_variant(item: &ItemRef, name: &str) -> bool {
    let source = &item.scope.file.text;
    let variants = item
        .item
        .body
        .clone()
        .filter(|_| item.item.kind == Kind::Enum)
        .map(|body| comma_separated(source, body));
    variants.iter().flatten().any(|variant| {
        variant
            .iter()
            .find(|token| token.kind == TokenKind::Word)
            .is_some_and(|word| word.text(source) == name)
    })
}

impl ItemRef {
    /// An attribute macro on a module or an `impl` could rewrite all that is in it.
    pub(super) fn ensure_unrewritten(&self) -> Result<(), Doubt> {
        self.ensure_plain().or_else(|doubt| {
            if matches!(doubt, Doubt::Conditional(_)) { Ok(()) } else { Err(doubt) }
        })
    }
}
