//! The names that something which is not read may add to its scope.

mod sources;

use super::shapes::is_pasted;
use crate::index::resolve::{is_primitive, is_trait_of_std};
use crate::index::{Item, Namespace};
use crate::syntax::ast::ItemKind;
use crate::syntax::{Symbol, Token};
use crate::unread::Unread;
use std::collections::BTreeSet;

pub struct Additions {
    /// A macro's call, an `extern` block, or an item with attributes.
    by: Item,
    /// Those that stand where an item or an import has its name.
    declared: Names,
    /// Those that stand anywhere outside a function.
    given: Names,
    /// Each word that the user's rules can put outside a function, in whatever place.
    spelled: Names,
    /// Those that an import brings, which alone may be a macro's.
    imported: Names,
    /// Those of an `extern crate .. as`.
    crates: Names,
    has_trait_or_import: bool,
    /// Whether there is a glob, an `include!`, or an import or a name made wholly of fragments.
    pub(super) may_be_any: bool,
}

#[derive(Default)]
struct Names {
    plain: BTreeSet<Symbol>,
    /// Tokens that may stand for other names than they spell.
    open: Vec<Token>,
}

impl Names {
    fn add(&mut self, token: &Token) {
        match token.name() {
            Some(name) if !token.is_ambiguous() => drop(self.plain.insert(name.text.clone())),
            Some(_) => self.open.push(token.clone()),
            None => self.open.extend(is_pasted(token).then(|| token.clone())),
        }
    }

    fn may_have(&self, name: &str) -> bool {
        self.plain.contains(name) || self.open.iter().any(|token| token.may_mention(name))
    }
}

impl Additions {
    fn none(by: &Item) -> Additions {
        let [declared, given, spelled, imported, crates] = [(); 5].map(|()| Names::default());
        let by = by.clone();
        Additions {
            by,
            declared,
            given,
            spelled,
            imported,
            crates,
            has_trait_or_import: false,
            may_be_any: false,
        }
    }

    /// A primitive type's name is taken for a use of it, unless it is declared.
    pub fn may_define(&self, name: &str, namespace: Namespace) -> bool {
        let is_given =
            || (namespace == Namespace::Value || !is_primitive(name)) && self.given.may_have(name);
        self.imported.may_have(name)
            || (namespace != Namespace::Macro && (self.declared.may_have(name) || is_given()))
    }

    /// For a name that a glob or an outer scope has. Rules use the prelude's too often to doubt those so.
    pub fn may_hide(&self, name: &str, namespace: Namespace) -> bool {
        namespace != Namespace::Macro && self.spelled.may_have(name)
    }

    pub fn may_name_crate(&self, name: &str) -> bool {
        self.crates.may_have(name)
    }

    /// Whether it has a trait or an import, or just the name of a trait that is not found.
    pub fn may_bring_trait(&self) -> bool {
        let needs_it = |item: &Item| {
            let of = item.header().ok().and_then(|header| header.traits.first());
            of.is_some_and(|of| {
                let name = of.segments.last().map_or("", |last| &last.name.text);
                self.may_define(name, Namespace::Type)
                    && !is_trait_of_std(name)
                    && item.scope.resolve_nearby(of, Namespace::Type).is_err()
            })
        };
        let impls = || self.by.scope.krate.impls.borrow().clone();
        self.has_trait_or_import || impls().iter().any(needs_it)
    }

    /// The doubt that it might supply this.
    pub fn doubt(&self, what: &str) -> Unread {
        let supplier = match self.by.kind() {
            ItemKind::MacroCall => format!("the macro `{}!`", self.by.name()),
            ItemKind::ExternBlock => "an `extern` block".to_owned(),
            _ => format!("an attribute of `{}`", self.by.name()),
        };
        Unread::uncertain(format!("{supplier} might supply {what}")).at(self.by.raw.place())
    }
}
