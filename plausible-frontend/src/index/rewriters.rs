//! Attribute macros, which may turn an item into anything, and the attributes that they can pass for.

use super::attributes::comma_separated;
use super::derives::STANDARD;
use super::written_claims::ensure_fragments_survive;
use super::{Applied, Definition, Item};
use crate::syntax::ast::{ItemKind, RawItem};
use crate::syntax::{Parser, Token, note_passed_on, text_of};
use crate::unread::{Read, Unread};
use crate::words::is_among;

/// The derives whose attributes are known.
const HELPERS: [(&str, &str); 2] =
    [("Arbitrary Tree", "arbitrary plausible proptest"), ("Deserialize Serialize", "serde")];

fn might_rewrite(attribute: &Applied, raw: &RawItem) -> Unread {
    Unread::uncertain(format!("`#[{}]` might rewrite `{}`", text_of(&attribute.tokens), raw.name))
}

/// Whether this attribute has a derive to which the other may belong.
fn may_own(attribute: &Applied, helper: &Applied) -> bool {
    let may_have_it = |derive: &[Token]| {
        let name = derive.last().map_or("", Token::word);
        match HELPERS.iter().find(|(derives, _)| is_among(derives, name)) {
            Some((_, helpers)) => is_among(helpers, helper.name()),
            None => derive.len() > 1 || !STANDARD.contains(&name),
        }
    };
    attribute.name() == "derive" && comma_separated(attribute.arguments()).any(may_have_it)
}

/// The first that is a macro by its spelling. What follows a derive may be that derive's.
pub(super) fn rewriter(
    raw: &RawItem,
    attributes: &[Applied],
    owner: Option<&Item>,
) -> Option<Unread> {
    let is_test = |attribute: &Applied| {
        raw.kind == ItemKind::Function
            && owner.is_none()
            && (attribute.is_part_of_test(attributes)
                || attribute.is_property()
                || attribute.name() == "bench")
    };
    let is_helper = |index: usize, attribute: &Applied| {
        attribute.is_one_word() && attributes[..index].iter().any(|own| may_own(own, attribute))
    };
    let is_in_machine = owner.is_some_and(|owner| owner.attributes.iter().any(Applied::is_machine));
    let is_ours = |attribute: &Applied| {
        attribute.name() == "plausible" || (is_in_machine && attribute.is_operation())
    };
    if attributes.iter().any(|own| own.is_machine() || own.is_property()) {
        note_passed_on(&raw.tokens);
        if let Err(why) = ensure_fragments_survive(&raw.tokens) {
            return Some(why);
        }
    }
    let (_, attribute) = attributes.iter().enumerate().find(|&(index, attribute)| {
        !(attribute.is_inert()
            || is_test(attribute)
            || is_ours(attribute)
            || is_helper(index, attribute))
    })?;
    Some(might_rewrite(attribute, raw))
}

impl Item {
    pub fn may_be_rewritten(&self) -> bool {
        self.doubt.is_some() && rewriter(&self.raw, &self.attributes, self.owner.as_ref()).is_some()
    }

    /// Fails if an attribute that was passed by its spelling resolves to another's macro, here or
    /// on anything that the item stands in.
    pub(super) fn ensure_attributes_are_as_spelled(&self) -> Read<()> {
        // Resolving one may lead back to this item.
        if self.is_std() || self.0.is_vouched_for.replace(true) {
            return Ok(());
        }
        let found = self.attributes.iter().find(|attribute| self.is_disguised(attribute));
        let vouched = match found {
            Some(own) => Err(might_rewrite(own, &self.raw).at(self.raw.place())),
            None => self.within.iter().try_for_each(Item::ensure_attributes_are_as_spelled),
        };
        self.0.is_vouched_for.set(vouched.is_ok());
        vouched
    }

    /// Asks again, now that every name which may take an attribute's is in the index.
    pub(super) fn ensure_is_still_vouched_for(&self) -> Read<()> {
        match self.0.is_vouched_for.replace(false) {
            true => self.ensure_attributes_are_as_spelled(),
            false => Ok(()),
        }
    }

    /// A test may hold a claim, but what its attribute leaves of it is not known.
    pub(super) fn ensure_is_no_test(&self) -> Read<()> {
        let found =
            self.attributes.iter().find(|own| own.makes_test() || own.last_name() == "bench");
        found.map_or(Ok(()), |own| Err(might_rewrite(own, &self.raw).at(self.raw.place())))
    }

    /// Whether it is ours or belongs to a derive that is known, and so calls no macro that it only names.
    pub(super) fn is_known_helper(&self, attribute: &Applied) -> bool {
        HELPERS.iter().any(|(_, helpers)| is_among(helpers, attribute.name()))
            && !self.may_be_rewritten()
            && !self.is_disguised(attribute)
    }

    pub(super) fn is_disguised(&self, attribute: &Applied) -> bool {
        if attribute.is_known_among(&self.attributes) {
            return false;
        }
        let Ok(path) = Parser::new(&attribute.tokens).path(false) else { return true };
        match self
            .scope
            .procedural_macro(&path, !matches!(attribute.name(), "derive" | "plausible"))
        {
            Ok(None) => false,
            Ok(Some(Definition::Foreign(meant))) => {
                meant.trim_start_matches("plausible::") != attribute.last_name()
            }
            // A `macro_rules!` is no attribute, and rustc looks past it.
            Ok(Some(_)) | Err(_) => true,
        }
    }
}
