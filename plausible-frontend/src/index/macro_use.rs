//! The macros that `#[macro_use] extern crate` brings.

use super::attributes::comma_separated;
use super::macros::is_standard;
use super::unseen::macros_defined_in;
use super::{Applied, Crate, Definition, Item, Namespace, Scope, Truth, build, derives};
use crate::syntax::Name;
use crate::syntax::ast::{ItemKind, Path};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;
use std::rc::Rc;

/// Whether the item brings its crate's macro of this name, if there is one.
fn brings(item: &Item, name: &str) -> Truth {
    let lists = |attribute: &&Applied| {
        let mut listed = comma_separated(attribute.arguments()).flatten();
        attribute.name() == "macro_use"
            && (attribute.tokens.len() == 1
                || listed.any(|own| own.as_group().is_some() || own.may_mention(name)))
    };
    let each = item.attributes.iter().filter(lists).map(|attribute| attribute.applies);
    let presence = if item.doubt.is_some() { Truth::Unknown } else { Truth::True };
    each.max().unwrap_or(Truth::False).min(presence)
}

impl Scope {
    /// What the path of an attribute or a derive means, if not the prelude's or a derive's helper.
    /// Unless `may_be_any_crates`, `#[macro_use]` counts only for a crate that is seen to define it.
    pub(super) fn procedural_macro(
        self: &Rc<Scope>,
        path: &Path,
        may_be_any_crates: bool,
    ) -> Read<Option<Definition>> {
        let found = self.resolve_nearby(path, Namespace::Macro)?;
        let krate = &self.krate;
        let may_be_brought = |name: &&Name| {
            may_be_any_crates
                || krate.may_bring_procedural(&name.text)
                || krate.brings_reexport(&name.text)
        };
        let Some(name) = path.as_name().filter(|_| found.is_none()).filter(may_be_brought) else {
            return Ok(found);
        };
        if krate.crates_with_macros_used().iter().any(|item| krate.has_unknown_macros(item.name()))
        {
            return Err(Unread::uncertain(format!("`#[macro_use]` might supply `{}`", name.text)));
        }
        krate.macro_from_extern_crate(&name.text, false)
    }
}

impl Crate {
    fn crates_with_macros_used(&self) -> Vec<Item> {
        let is_one = |item: &&Item| {
            item.kind() == ItemKind::ExternCrate
                && item.attributes.iter().any(|attribute| attribute.name() == "macro_use")
        };
        self.root().items.borrow().values().flatten().filter(is_one).cloned().collect_vec()
    }

    /// Whether a procedural crate whose macros are used may have one with this name.
    pub(super) fn may_bring_procedural(&self, name: &str) -> bool {
        let used = self.crates_with_macros_used();
        let is_used = |own: &str| used.iter().any(|item| item.name() == own);
        let files =
            self.externs.iter().filter(|(own, file)| is_used(own) && build::is_procedural(file));
        let mut roots = files.filter_map(|(_, file)| build::root_of(file));
        roots.any(|root| macros_defined_in(&root).iter().any(|own| own == name))
    }

    /// Whether a library of the user's, whose macros are used, passes on another crate's by this name.
    pub(super) fn brings_reexport(&self, name: &str) -> bool {
        self.crates_with_macros_used().iter().any(|item| {
            match self.dependency(item.name(), false) {
                Ok(Some(Definition::Module(root))) if !root.krate.is_std => {
                    match root.lookup_own(name, Namespace::Macro) {
                        Ok(found) => matches!(found, Some(Definition::Foreign(_))),
                        Err(_) => root.imports_name(name),
                    }
                }
                _ => false,
            }
        })
    }

    /// The only one with this name. A published crate replaces one of `std`'s only if it is seen to.
    pub(super) fn macro_from_extern_crate(
        &self,
        name: &str,
        may_open: bool,
    ) -> Read<Option<Definition>> {
        let mut found = None;
        for item in self.crates_with_macros_used() {
            let is_brought = brings(&item, name);
            if is_brought == Truth::False {
                continue;
            }
            let doubt = || {
                let why = format!("`#[macro_use]` of `{}` might supply `{name}!`", item.name());
                Unread::uncertain(why).at(item.raw.place())
            };
            let supplied = match self.dependency(item.name(), may_open && !is_standard(name))? {
                Some(Definition::Module(root)) => root.lookup_own(name, Namespace::Macro)?,
                Some(Definition::Foreign(path)) if Crate::is_paste(&format!("{path}::{name}")) => {
                    Some(Definition::Foreign(format!("{path}::{name}")))
                }
                _ if self.is_unpublished(item.name()) => return Err(doubt()),
                None => self.ensure_is_no_lost_extern(item.name()).map(|()| None)?,
                _ if (may_open && is_standard(name)) || derives::STANDARD.contains(&name) => {
                    match self.dependency(item.name(), true) {
                        Ok(Some(Definition::Module(root))) => {
                            root.lookup_own(name, Namespace::Macro).ok().flatten()
                        }
                        _ => None,
                    }
                }
                _ => None,
            };
            let Some(supplied) = supplied else { continue };
            let has_rival = found.as_ref().is_some_and(|own| *own != supplied)
                || (matches!(supplied, Definition::Item(_)) && self.may_bring_procedural(name));
            if is_brought == Truth::Unknown || has_rival {
                return Err(doubt());
            }
            found = Some(supplied);
        }
        Ok(found)
    }

    fn is_unpublished(&self, dependency: &str) -> bool {
        self.externs.iter().any(|(name, file)| name == dependency && !build::is_published(file))
    }
}
