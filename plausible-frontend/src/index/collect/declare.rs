//! Making an item of its syntax, with the doubts that its attributes and its surroundings give it.

use crate::index::rewriters::rewriter;
use crate::index::{Item, ItemData, Site, Truth};
use crate::syntax::Parser;
use crate::syntax::ast::{ItemKind, RawItem};
use crate::unread::Unread;
use std::cell::Cell;
use std::rc::Rc;

thread_local! {
    static ITEMS: Cell<usize> = const { Cell::new(0) };
}

impl Site {
    /// None if `cfg` removes it.
    pub(in crate::index) fn declare(
        &self,
        raw: RawItem,
        owner: Option<&Item>,
        is_derived: bool,
    ) -> Option<Item> {
        let krate = &self.scope.krate;
        let mut attributes = krate.applied(&raw.attributes);
        let has_braces = matches!(
            raw.kind,
            ItemKind::Module | ItemKind::Impl | ItemKind::Trait | ItemKind::Function
        );
        if let Some(braces) =
            raw.contents().filter(|braces| has_braces && braces.may_start_with_attribute())
        {
            attributes.extend(krate.applied(&Parser::new(braces.tokens()).inner_attributes()));
        }
        let (mut presence, rewriter) =
            (krate.presence(&attributes), rewriter(&raw, &attributes, owner));
        // rustc keeps a macro's call that is marked as a test.
        if raw.kind == ItemKind::Function && krate.removes_test(&attributes) {
            presence = Truth::False;
        }
        // An attribute macro is given what a `cfg` inside its item would remove.
        let mut around = self.within.iter().flat_map(Item::and_around);
        if presence == Truth::False && around.any(Item::may_be_rewritten) {
            presence = Truth::Unknown;
        }
        let is_doubted_only_by_cfg =
            presence == Truth::Unknown && rewriter.is_none() && self.doubt.is_none();
        let doubt = match presence {
            Truth::False => return None,
            Truth::Unknown if raw.kind == ItemKind::Use => {
                Some(Unread::uncertain("an import depends on a `cfg`"))
            }
            Truth::Unknown => {
                Some(Unread::uncertain(format!("which `{}` is meant depends on a `cfg`", raw.name)))
            }
            Truth::True => rewriter,
        };
        let doubt = self.scope.ensure_is_plain(&raw.visibility).err().or(doubt);
        ITEMS.set(ITEMS.get() + 1);
        Some(Item(Rc::new(ItemData {
            id: ITEMS.get(),
            doubt: self.doubt.clone().or(doubt.map(|doubt| doubt.at(raw.place()))),
            raw,
            scope: self.scope.clone(),
            owner: owner.cloned(),
            attributes,
            macros: self.macros.clone(),
            is_derived,
            is_doubted_only_by_cfg,
            is_vouched_for: Cell::new(false),
            within: self.within.clone(),
            folders: self.folders.clone(),
            module: Default::default(),
            header: Default::default(),
            members: Default::default(),
            derives: Default::default(),
        })))
    }
}

impl Item {
    /// A copy with its own identity, for one of several forms. What stands in one item is taken to be
    /// compiled together.
    pub(super) fn twin(&self) -> Item {
        let site = Site { within: self.within.clone(), ..self.site() };
        site.declare(self.raw.clone(), self.owner.as_ref(), false).unwrap_or_else(|| self.clone())
    }
}
