//! What one scope offers under a name.

use super::{Definition, MAX_STEPS, Namespace, Resolver};
use crate::index::attributes::has;
use crate::index::{Item, Scope, Truth};
use crate::syntax::ast::{Header, ItemKind, Style};
use crate::unread::{Read, Unread};
use std::rc::Rc;

impl Resolver {
    pub(super) fn defined_by(&mut self, item: &Item) -> Read<Option<Definition>> {
        item.certain()?;
        if !self.accepts_tests {
            item.ensure_is_no_test()?;
        }
        match (item.kind(), item.module.get()) {
            (ItemKind::ExternCrate, _) if item.name() == "self" => {
                Ok(Some(Definition::Module(item.scope.krate.root())))
            }
            (ItemKind::ExternCrate, _) => {
                let found = item.scope.krate.dependency(item.name(), self.thorough)?;
                if found.is_none() {
                    item.scope.krate.ensure_is_no_lost_extern(item.name())?;
                }
                Ok(found.or_else(|| Some(Definition::Foreign(format!("::{}", item.name())))))
            }
            (_, Some(module)) => module.clone().map(|module| Some(Definition::Module(module))),
            _ => Ok(Some(Definition::Item(item.clone()))),
        }
    }

    /// What `scope` offers under this name to code in `from`.
    pub(in crate::index) fn member(
        &mut self,
        scope: &Rc<Scope>,
        name: &str,
        namespace: Namespace,
        from: &Rc<Scope>,
    ) -> Read<Option<Definition>> {
        let found = self.declared_or_imported(scope, name, namespace, from)?;
        let is_for_user = namespace == Namespace::Value && !from.krate.is_std;
        Ok(found.filter(|own| !(is_for_user && is_constructor_of_model(own))))
    }

    fn declared_or_imported(
        &mut self,
        scope: &Rc<Scope>,
        name: &str,
        namespace: Namespace,
        from: &Rc<Scope>,
    ) -> Read<Option<Definition>> {
        scope.misread.get().or(scope.krate.misread.get()).cloned().map_or(Ok(()), Err)?;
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
            scope.krate.ensure_exports_are_named()?;
            let is_exported =
                ["macro_export", name].iter().all(|word| scope.krate.may_have_unseen_macro(word));
            if is_exported && (self.is_by_path || !scope.krate.surely_has_in_prelude(name)) {
                return Err(Unread::uncertain(format!("a macro may write `{name}!`")));
            }
        }
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return Err(Unread::TOO_LARGE);
        }
        let found = self.imported(scope, name, namespace, from);
        // Edition 2015 declares one of these at the root, where it hides what a glob brings.
        let may_be_declared = scope.parent.is_none()
            && scope.krate.edition == 2015
            && namespace == Namespace::Type
            && matches!(name, "std" | "core");
        if may_be_declared && matches!(found, Ok(Some(_))) && !scope.imports_name(name) {
            return Err(Unread::uncertain(format!("a glob might not supply `{name}`")));
        }
        if namespace == Namespace::Value
            && let Ok(Some(definition)) = &found
            && may_be_withheld(definition, from)
        {
            return Err(Unread::uncertain(format!("`non_exhaustive` might hide `{name}`")));
        }
        found
    }
}

/// Whether it is a struct of the model of `std`, whose real one cannot be made by its name.
fn is_constructor_of_model(definition: &Definition) -> bool {
    matches!(definition, Definition::Item(item)
        if item.is_std()
            && item.kind() == ItemKind::Struct
            && !matches!(item.name(), "FormatError" | "PhantomData" | "RangeFull" | "Reverse"))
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
