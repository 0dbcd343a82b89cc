//! The calls that the attributes of the crate macro_rules_attribute make of an item.

use crate::index::attributes::comma_separated;
use crate::index::block_items::items_among;
use crate::index::{Applied, Crate, Definition, Item, Site, Truth};
use crate::syntax::ast::ItemKind;
use crate::syntax::{Delimiter, Group, Parser, Token, lex_with_docs};
use crate::unread::Unread;
use plausible_lean::CollectVec;
use std::path::Path;
use std::rc::Rc;

const CRATE: &str = "macro_rules_attribute";

impl Item {
    /// Each is in doubt, since the item stays in the index too. None unless they are exactly known.
    pub(super) fn applied_calls(&self) -> Option<Vec<Item>> {
        // In a block they may write statements, which nothing would search.
        if !self.scope.is_module {
            return None;
        }
        let (attributes, item) = self.as_macros_see_it()?;
        let (at, meaning) = attributes
            .iter()
            .enumerate()
            .find_map(|(at, own)| Some((at, self.meaning_of(own)?)))?;
        let (before, after) = (&attributes[..at], &attributes[at + 1..]);
        // An earlier derive is gone by then, and so is what a `cfg` inside the item removes.
        let has_cfg = item.iter().any(|own| own.may_mention("cfg") || own.may_mention("cfg_attr"));
        let is_plain = |own: &Applied| own.is_inert() && !self.is_disguised(own);
        let has_inner_attribute =
            item.iter().any(|own| !Parser::new(own.inside()).inner_attributes().is_empty());
        if !attributes.iter().all(|own| own.applies == Truth::True)
            || (has_cfg && has_inner_attribute)
            || !before.iter().all(|own| is_plain(own) && !(own.name() == "derive" && has_cfg))
            || self.any_names_macro(before)
            || self.any_names_macro(after)
        {
            return None;
        }
        let place = self.raw.place();
        let kept = before.iter().filter(|own| own.name() != "derive").chain(after);
        let mut input = Vec::new();
        for attribute in kept.filter(|own| own.name() != "cfg") {
            input.push(Token::punct('#', false, place));
            input.push(Token::group(Delimiter::Bracket, attribute.tokens.clone(), place));
        }
        let input = [input, item].concat();
        let doubt = Unread::uncertain(format!("an attribute of `{}` writes it", self.name()));
        let site = Site { doubt: Some(doubt.at(place)), ..self.site() };
        let is_mixed = meaning == "derive";
        let paths = comma_separated(attributes[at].arguments());
        let paths = paths.filter(|path| !is_mixed || path.iter().any(|own| own.is(b'!')));
        let call = |path: &[Token]| {
            let mut call = path.iter().filter(|own| !own.is(b'!')).cloned().collect_vec();
            call.push(Token::punct('!', false, place));
            call.push(Token::group(Delimiter::Brace, input.clone(), place));
            site.declare(items_among(&call).pop()?, None, false)
        };
        paths.map(call).collect()
    }

    /// Its name in that crate, if it is from there.
    fn meaning_of(&self, attribute: &Applied) -> Option<String> {
        if attribute.is_known_among(&self.attributes) {
            return None;
        }
        let path = Parser::new(&attribute.tokens).path(false).ok()?;
        let Ok(Some(Definition::Foreign(meant))) = self.scope.procedural_macro(&path, true) else {
            return None;
        };
        let name = meant.strip_prefix("::")?.strip_prefix(CRATE)?.strip_prefix("::")?;
        let is_known =
            matches!(name, "apply" | "derive" | "macro_rules_attribute" | "macro_rules_derive");
        (is_known && !Crate::is_procedural(CRATE)).then(|| name.to_owned())
    }

    /// Its attributes, doc comments included, and its other tokens. None if a macro wrote it.
    fn as_macros_see_it(&self) -> Option<(Vec<Applied>, Vec<Token>)> {
        let (krate, first) = (&self.scope.krate, self.raw.tokens.first()?);
        if self.and_around().skip(1).any(Item::may_write_items) {
            return None;
        }
        let mut level = krate.documented(&first.place.file)?;
        let holds_it = |own: &&Rc<Group>| own.holds(first.offset) == Some(true);
        while let Some(inner) = level.tokens().iter().filter_map(Token::as_group).find(holds_it) {
            level = inner.clone();
        }
        let is_first = |own: &Token| own.offset == first.offset && own.name() == first.name();
        let raw = items_among(level.tokens()).into_iter().find(|own| is_first(&own.tokens[0]))?;
        let before = &level.tokens()[..level.tokens().iter().position(is_first)?];
        let length = before.iter().rev().take(2).position(|own| own.word() == "pub");
        let visibility = &before[before.len() - length.map_or(0, |length| length + 1)..];
        Some((krate.applied(&raw.attributes), [visibility, &raw.tokens].concat()))
    }

    fn may_write_items(&self) -> bool {
        self.kind() == ItemKind::MacroCall || self.may_be_rewritten()
    }
}

impl Crate {
    /// The tokens of one of its files, doc comments included.
    fn documented(&self, file: &Rc<str>) -> Option<Rc<Group>> {
        if let Some(known) = self.documented_files.borrow().get(file) {
            return Some(known.clone());
        }
        let text = self.source(Path::new(&**file)).ok()?;
        let tokens = Group::new(Delimiter::Brace, None, lex_with_docs(&text, file));
        self.documented_files.borrow_mut().insert(file.clone(), tokens.clone());
        Some(tokens)
    }
}
