//! What the imports and globs of a scope supply.

use super::{Definition, Namespace, Resolver, foreign_member, is_capitalised, variant};
use crate::index::attributes::has;
use crate::index::{Item, Scope, Truth, derives, std_names};
use crate::syntax::ast::{Import, ItemKind, Path, Visibility};
use crate::unread::{Read, Unread};
use crate::words::is_among;
use std::rc::Rc;

/// What the model has in a module of `std` whose namesake in `core` or `alloc` lacks it.
const NOT_IN_EVERY_CRATE: &str =
    "Arc Box Cow HashMap HashSet RandomState String ToOwned ToString Vec hash_map hash_set";

/// The listing has no module of re-exports, so these are what the model's preludes lack.
const ONLY_IN_REAL_PRELUDES: &str = "AsyncFn AsyncFnMut AsyncFnOnce BufRead Future IntoFuture Read Seek \
    align_of align_of_val size_of size_of_val";

/// What stable code can use, though the docs of `std` have it nowhere.
const UNLISTED: &str = "PanicMessage from_elem";

/// Whether it surely does, and not in `core` or `alloc` under whatever name.
fn starts_in_std(path: &Path, scope: &Rc<Scope>) -> bool {
    let renames = |scope: Rc<Scope>| {
        scope.items.borrow().get("std").into_iter().flatten().any(|item| item.name() != "std")
            || scope.imports.borrow().iter().any(|(own, _)| own.name.as_deref() == Some("std"))
    };
    path.segments.first().is_some_and(|first| &*first.name.text == "std")
        && !scope.ancestors().any(renames)
}

/// Whether an import surely does. rustc lets no glob hide a dependency's name from it.
fn starts_in_dependency(path: &Path, scope: &Rc<Scope>) -> bool {
    let name = path.segments.first().map_or("", |first| &first.name.text);
    let may_declare = |scope: &Rc<Scope>| {
        scope.items.borrow().contains_key(name)
            || scope.imports.borrow().iter().any(|(own, _)| own.name.as_deref() == Some(name))
            || scope.additions.borrow().iter().any(|own| own.may_define(name, Namespace::Type))
            || scope.gap.get().is_some()
    };
    let mut blocks = scope.ancestors().take_while(|own| !own.is_module);
    scope.krate.externs.iter().any(|(own, _)| own == name)
        && !scope.krate.editions().contains(&2015)
        && !blocks.any(|own| may_declare(&own))
        && !may_declare(&scope.module())
}

/// Edition 2015 looks for an imported macro at the crate's root, and not in textual scope.
fn is_rivalled_at_root(textual: &Item, scope: &Scope) -> bool {
    let (krate, name) = (&scope.krate, textual.name());
    let is_rival = |own: &Item| own.name() == name && own != textual;
    let may_bring = |(own, _): &(Import, Item)| own.name.as_deref().is_none_or(|own| own == name);
    krate.editions().contains(&2015)
        && (krate.exported_macros.borrow().iter().any(is_rival)
            || krate.ensure_no_block_exports(name).is_err()
            || (scope.parent.is_some() && krate.root().imports.borrow().iter().any(may_bring)))
}

impl Resolver {
    pub(super) fn imported(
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
            if self.following.contains(&std::ptr::from_ref(import)) {
                continue;
            }
            self.following.push(import);
            let supplied = self.supplied(import, item, namespace, from);
            self.following.pop();
            if let Some((found, is_shown)) = supplied? {
                return Ok(is_shown.then_some(found));
            }
        }
        if let Some(additions) =
            scope.additions.borrow().iter().find(|own| own.may_define(name, namespace))
        {
            return Err(additions.doubt(&format!("`{name}`")));
        }
        scope.gap.get().cloned().map_or(Ok(()), Err)?;
        let key = (Rc::as_ptr(scope), name.to_owned(), namespace);
        if self.active.contains(&key) {
            self.cycles += 1;
            return Ok(None);
        }
        self.active.push(key);
        let found = self.passed_on(scope, name, namespace, from);
        self.active.pop();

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
        Ok(found?.or(foreign))
    }

    /// What a named import brings, and whether `from` may see it.
    fn supplied(
        &mut self,
        import: &Import,
        item: &Item,
        namespace: Namespace,
        from: &Rc<Scope>,
    ) -> Read<Option<(Definition, bool)>> {
        let cycles = self.cycles;
        if let Some(found) = self.import(import, item, namespace)? {
            item.certain()?;
            let is_shown =
                item.is_visible_from(from) && self.source_offers(import, item, namespace, from)?;
            return Ok(Some((found, is_shown)));
        }
        // It leads back to the lookup under way, and so brings whatever that will find.
        if self.cycles > cycles
            && import.path.segments.last().map(|last| &last.name.text) == import.name.as_ref()
        {
            return Ok(None);
        }
        // The preludes' macros are not found by path, so any new name may be one of theirs.
        let may_rename_macro = namespace == Namespace::Macro
            && import.path.segments.last().map(|last| &last.name.text) != import.name.as_ref();
        if may_rename_macro || self.is_lost(import, item)? {
            return Err(Unread::construct(format!("`{}`", import.path.text())).at(item.raw.place()));
        }
        Ok(None)
    }

    /// Where globs disagree rustc keeps the first, even if that is one which `from` cannot see.
    fn passed_on(
        &mut self,
        scope: &Rc<Scope>,
        name: &str,
        namespace: Namespace,
        from: &Rc<Scope>,
    ) -> Read<Option<Definition>> {
        let found = self.globbed(scope, name, namespace, from)?;
        let globs = scope.imports.borrow().iter().filter(|(own, _)| own.name.is_none()).count();
        if found.is_some() && globs > 1 && !scope.shows(&Visibility::Private, from) {
            self.globbed(scope, name, namespace, scope)?;
        }
        Ok(found)
    }

    /// The globs must agree, since rustc lets some that do not pass with a lint.
    fn globbed(
        &mut self,
        scope: &Rc<Scope>,
        name: &str,
        namespace: Namespace,
        from: &Rc<Scope>,
    ) -> Read<Option<Definition>> {
        let mut first = None;
        let imports = scope.imports.borrow();
        for (import, item) in imports
            .iter()
            .filter(|(import, item)| import.name.is_none() && item.is_visible_from(from))
        {
            match (self.through_glob(&import.path, scope, name, namespace, from)?, &first) {
                (Some(found), None) => first = item.certain().map(|()| Some(found))?,
                (Some(found), Some(first)) if found != *first => {
                    let why = format!("two globs give `{name}` different meanings");
                    return Err(Unread::uncertain(why).at(item.raw.place()));
                }
                _ => {}
            }
        }
        Ok(first)
    }

    pub(in crate::index) fn import(
        &mut self,
        import: &Import,
        item: &Item,
        namespace: Namespace,
    ) -> Read<Option<Definition>> {
        if import.is_self && namespace != Namespace::Type {
            return Ok(None);
        }
        let bare = import.path.as_name().filter(|_| namespace == Namespace::Macro);
        let textual = bare.and_then(|name| item.macros.find(&name.text));
        if let Some(name) = bare.filter(|_| textual.is_none()) {
            item.scope.krate.ensure_no_stray_macro(&name.text)?;
        }
        match textual {
            // A nested block is given all of the outer one's macros, even those that come after it.
            Some((own, _)) if own.is_in_block() && !Rc::ptr_eq(&own.scope, &item.scope) => {
                let why = format!("an import may come before the macro `{}!`", own.name());
                Err(Unread::uncertain(why).at(item.raw.place()))
            }
            Some((own, _)) if is_rivalled_at_root(own, &item.scope) => {
                let why = format!("which `{}!` is meant depends on an edition", own.name());
                Err(Unread::uncertain(why).at(item.raw.place()))
            }
            Some((definition, _)) => self.defined_by(definition),
            None => {
                self.following.push(import);
                let found = self.whole(&item.scope, &import.path, namespace, true);
                self.following.pop();
                found
            }
        }
    }

    /// An import passes on, in each namespace, no more than its source offers.
    pub(in crate::index) fn source_offers(
        &mut self,
        import: &Import,
        item: &Item,
        namespace: Namespace,
        from: &Rc<Scope>,
    ) -> Read<bool> {
        let scope = &item.scope;
        let sees_as_much = scope.krate.is_std || scope.shows(&Visibility::Private, from);
        let mut path = import.path.clone();
        let Some(last) = path.segments.pop().filter(|_| !sees_as_much) else { return Ok(true) };
        if namespace == Namespace::Macro
            && path.segments.is_empty()
            && let Some((rules, _)) = item.macros.find(&last.name.text)
        {
            let is_exported = has(&rules.attributes, "macro_export") != Truth::False;
            return Ok(is_exported || from.krate.id == scope.krate.id);
        }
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
        // Else each glob would be sought through all the others, in every order.
        let is_global = path.is_global || starts_in_dependency(path, scope);
        let source =
            self.whole(scope, &Path { is_global, ..path.clone() }, Namespace::Type, true)?;
        let is_in_std = match &source {
            Some(Definition::Module(module)) => {
                module.krate.is_std && !module.path.contains("prelude")
            }
            Some(Definition::Foreign(path)) => !path.starts_with("::"),
            _ => false,
        };
        // The listing lacks what the docs hide, such as the re-export `collections::Bound`.
        let may_be_hidden = name.starts_with("__")
            || is_among(UNLISTED, name)
            || (namespace == Namespace::Type
                && is_capitalised(name)
                && std_names::any_module_has(name, namespace));
        if is_in_std && may_be_hidden {
            self.unlisted = Some(uncertain());
        }
        match source {
            Some(Definition::Module(module)) => {
                // A glob passes on only what both its own module and the asker may see.
                let mut found = self.member(&module, name, namespace, scope)?;
                if found.is_some() && !Rc::ptr_eq(scope, from) {
                    found = self.member(&module, name, namespace, from)?;
                }
                let may_be_lacking = found.is_some()
                    && module.krate.is_std
                    && !scope.krate.is_std
                    && !starts_in_std(path, scope)
                    && (module.path == "std::std" || is_among(NOT_IN_EVERY_CRATE, name));
                let may_be_extra = module.krate.is_std
                    && module.path.contains("prelude")
                    && is_among(ONLY_IN_REAL_PRELUDES, name);
                if may_be_lacking || may_be_extra { Err(uncertain()) } else { Ok(found) }
            }
            Some(Definition::Item(item)) if item.kind() == ItemKind::Enum => {
                Ok(variant(&item, name, namespace)?.filter(|_| item.is_visible_from(from)))
            }
            Some(Definition::Foreign(path)) if path.starts_with("::") => {
                // rustc refuses a glob that shadows a macro of the prelude.
                let may_be_macro = namespace == Namespace::Macro
                    && (self.is_by_path
                        || !(from.krate.surely_has_in_prelude(name)
                            || derives::STANDARD.contains(&name)
                            || name == "derive"));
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
