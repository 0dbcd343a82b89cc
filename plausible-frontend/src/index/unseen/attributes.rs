//! Noting what an attribute may write by a `macro_rules!` that it names, as in `#[apply(rules)]`, or
//! from a table that it is given.

use super::shapes::{is_item_keyword, levels, may_be_called_by};
use super::{Additions, Words};
use crate::index::{Applied, Item, Scope};
use crate::syntax::ast::ItemKind;
use crate::syntax::{Delimiter, Parser, Token, leaves_of};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;

impl Scope {
    /// Fails if an attribute may turn an item of this block into statements.
    pub fn ensure_items_do_not_run(&self) -> Read<()> {
        let is_macro = |own: &&Item| own.may_be_rewritten() || own.any_names_macro(&own.attributes);
        self.ensure_none_attributed(is_macro)
    }

    /// The same, by a macro of the user's. No other declares a variable.
    pub fn ensure_items_bind_nothing(&self) -> Read<()> {
        self.ensure_none_attributed(|own| own.any_names_macro(&own.attributes))
    }

    fn ensure_none_attributed(&self, test: impl Fn(&&Item) -> bool) -> Read<()> {
        let items = self.attributed.borrow().clone();
        items.iter().find(test).map_or(Ok(()), |item| {
            let why = format!("an attribute of `{}` might write a statement", item.name());
            Err(Unread::uncertain(why).at(item.raw.place()))
        })
    }
}

impl Item {
    /// Whether it has an attribute that might call a macro.
    pub(in crate::index) fn has_open_attribute(&self) -> bool {
        self.attributes.iter().chain(&self.attributes_inside()).any(|own| self.is_open(own))
    }

    /// Those on what an `extern` block or a `thread_local!` declares, which is never indexed.
    fn attributes_inside(&self) -> Vec<Applied> {
        let declares = self.kind() == ItemKind::ExternBlock
            || (self.kind() == ItemKind::MacroCall && self.name() == "thread_local");
        let tokens = self.raw.contents().filter(|_| declares).map_or(&[][..], |own| own.tokens());
        let starts = (0..tokens.len()).filter(|&at| tokens[at].is(b'#'));
        let written = starts.flat_map(|at| Parser::new(&tokens[at..]).attributes());
        self.scope.krate.applied(&written.collect_vec())
    }

    fn is_open(&self, attribute: &Applied) -> bool {
        !self.is_std()
            && !attribute.arguments().is_empty()
            && !attribute.is_known_among(&self.attributes)
    }

    /// The macros of the user's that it names, each with whether it has an input of its own.
    fn macros_named_by(&self, attribute: &Applied) -> Vec<(Token, bool)> {
        if !self.is_open(attribute) {
            return Vec::new();
        }
        let meanings = self.scope.krate.meanings_of_macros();
        let mut named = may_be_called_by(attribute.arguments());
        named.retain(|(name, _)| meanings.may_have_rules(name) && !self.is_known_helper(attribute));
        named
    }

    pub(in crate::index) fn any_names_macro(&self, attributes: &[Applied]) -> bool {
        attributes.iter().any(|own| !self.macros_named_by(own).is_empty())
    }

    /// The cells of the tables that may rewrite it, or an item that it stands in.
    pub(in crate::index) fn cells_around(&self) -> Vec<Token> {
        let rewritten = self.and_around().filter(|own| own.may_be_rewritten());
        rewritten.flat_map(|own| &own.attributes).flat_map(Applied::cells).collect_vec()
    }

    /// The call of `duplicate!` that it amounts to, under this table.
    pub(in crate::index) fn as_call_with(&self, table: &[Token]) -> Vec<Token> {
        let place = self.raw.place();
        let table = Token::group(Delimiter::Bracket, table.to_vec(), place);
        let input = Token::group(Delimiter::Brace, [&[table], &*self.raw.tokens].concat(), place);
        vec![Token::atom("duplicate", place), Token::punct('!', false, place), input]
    }

    /// Under a table, an alias or an import may give any of its words to any other.
    pub(in crate::index) fn note_if_tabled_alias(&self) {
        let is_alias = matches!(self.kind(), ItemKind::Alias | ItemKind::Use);
        if is_alias && let cells @ [_, ..] = &self.cells_around()[..] {
            let words = Words::of(&[cells, &self.raw.tokens].concat());
            self.scope.krate.unseen.assembled_aliases.borrow_mut().push(words);
        }
    }

    /// Whether these cells of a table may give it names that are not doubted in any other way.
    fn may_declare_by(&self, cells: &[Token]) -> bool {
        let leaves = leaves_of(cells);
        let starts_item = |own: &Token| {
            is_item_keyword(own.word()) || matches!(own.word(), "crate" | "use") || own.is(b'!')
        };
        let ends_item = |own: &Token| own.is(b';') || own.delimited(Delimiter::Brace).is_some();
        let may_splice =
            leaves.iter().any(starts_item) && levels(cells).into_iter().flatten().any(ends_item);
        match self.kind() {
            ItemKind::ExternBlock | ItemKind::ExternCrate | ItemKind::MacroCall => {
                !cells.is_empty()
            }
            ItemKind::Use => may_splice || leaves.iter().any(|own| own.is(b'*')),
            _ => may_splice,
        }
    }

    /// The arguments that name such a macro, and the item if that macro may be given it.
    fn code_behind_attributes(&self) -> Option<Vec<Token>> {
        let (mut code, mut is_given) = (Vec::new(), false);
        for attribute in self.attributes.iter().chain(&self.attributes_inside()) {
            let named = self.macros_named_by(attribute);
            let is_table = self.is_open(attribute) && self.may_declare_by(&attribute.cells());
            if is_table || !named.is_empty() {
                code.extend_from_slice(attribute.arguments());
                is_given |= is_table || named.iter().any(|(_, has_input)| !has_input);
            }
        }
        if is_given {
            code.extend(self.attributes.iter().flat_map(|own| leaves_of(&own.tokens)));
            code.push(Token::group(Delimiter::Brace, self.raw.tokens.to_vec(), self.raw.place()));
        }
        (!code.is_empty()).then_some(code)
    }

    fn words_behind_attributes(&self) -> Option<(Vec<Token>, Words)> {
        let code = self.code_behind_attributes()?;
        let mut words = Words::of(&code);
        words.is_shuffled = true;
        self.scope.krate.meanings_of_macros().complete(&mut words, &code);
        Some((code, words))
    }

    /// Notes the names and macros that it may add, going by the macros that are known so far.
    pub(in crate::index) fn note_names_behind_attributes(&self) {
        if let Some((_, words)) = self.words_behind_attributes() {
            self.note_if_macros_are_among(&words);
            self.scope.note_additions(Additions::of_words(self, words));
        }
    }

    /// Notes the `impl`s that it may write, once all macros are known.
    pub(in crate::index) fn note_impls_behind_attributes(&self) {
        let Some((code, words)) = self.words_behind_attributes() else { return };
        let why = self.doubt_of_attribute("write an `impl`");
        match self.may_declare_file(&words) {
            true => self.scope.krate.note_any_code(why),
            false => self.scope.krate.note_unindexed(&code, why),
        }
    }

    /// For a member, beside which such a macro may write others.
    pub(in crate::index) fn doubt_of_siblings(&self) -> Option<Unread> {
        let is_tabled_call = self.kind() == ItemKind::MacroCall && !self.cells_around().is_empty();
        (is_tabled_call || self.code_behind_attributes().is_some())
            .then(|| self.doubt_of_attribute("write a method"))
    }

    fn doubt_of_attribute(&self, deed: &str) -> Unread {
        let why = format!("an attribute of `{}` might {deed}", self.name());
        Unread::uncertain(why).at(self.raw.place())
    }
}
