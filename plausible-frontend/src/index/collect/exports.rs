//! The macros that are exported from inside another item. Such a macro is at the crate's root, long
//! before the block that defines it is opened.

use crate::index::unseen::Words;
use crate::index::{Crate, Item};
use crate::syntax::{Symbol, Token};
use crate::unread::{Place, Unread};

impl Crate {
    /// For one that is exported, as it is collected.
    pub(super) fn note_if_unforeseen(&self, definition: &Item) {
        if definition.is_in_block() && self.ensure_no_block_exports(definition.name()).is_ok() {
            self.note_late_export(definition.raw.place());
        }
    }

    /// Any call that was not expanded may have been of that macro.
    pub(in crate::index) fn note_late_export(&self, place: &Place) {
        self.note_misread(Unread::uncertain("a block may export a macro").at(place));
    }

    pub(super) fn note_macros_exported_inside(&self, item: &Item) {
        let mut definitions = Vec::new();
        add_exported_definitions(&item.raw.tokens, &mut definitions);
        if may_export_pasted_macro(&item.raw.tokens) {
            let why = Unread::uncertain("a block may export a macro").at(item.raw.place());
            self.unseen.any_macro.get_or_init(|| why);
        } else if definitions.is_empty() {
            return;
        }
        self.exported_from_items.borrow_mut().extend(definitions);
        self.forget_meanings();
    }
}

fn may_export_pasted_macro(tokens: &[Token]) -> bool {
    tokens.iter().any(Token::may_join_words)
        && tokens
            .iter()
            .any(|own| own.may_mention("macro_rules") || own.may_mention("macro_export"))
        && ["macro_rules", "macro_export"].iter().all(|word| Words::of(tokens).may_spell(word))
}

fn add_exported_definitions(tokens: &[Token], definitions: &mut Vec<(Symbol, Token)>) {
    for group in tokens.iter().filter_map(Token::as_group) {
        if !group.may_mention("macro_export") {
            continue;
        }
        for words in group.tokens().windows(4).filter(|words| words[0].word() == "macro_rules") {
            definitions.extend(words[2].name().map(|name| (name.text.clone(), words[3].clone())));
        }
        add_exported_definitions(group.tokens(), definitions);
    }
}
