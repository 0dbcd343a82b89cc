//! What each name of a macro or an alias may stand for, anywhere in a crate.

use super::Words;
use super::shapes::{items_in, macros_called_in, passes_table};
use crate::index::macros::is_in_every_prelude;
use crate::index::{Applied, Crate, Definition, Item};
use crate::syntax::ast::ItemKind;
use crate::syntax::{Delimiter, Token, leaves_of, lex};
use crate::unread::{Place, Unread};
use plausible_lean::CollectVec;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Meanings {
    /// A group is the body of a `macro_rules!`. Any other token is part of an import or an alias.
    by_name: BTreeMap<String, Vec<Token>>,
    /// The names and the rules of the macros that are not seen.
    unseen: Words,
    /// Why there may be others, which may write any `impl`.
    pub(super) lost: Option<Unread>,
    bringing_impls: OnceCell<Rc<[String]>>,
}

impl Meanings {
    pub(super) fn add(&mut self, name: &str, meaning: &[Token]) {
        if name != "_" {
            self.by_name.entry(name.to_owned()).or_default().extend_from_slice(meaning);
        }
    }

    /// rustc lets no macro that another wrote hide one of the prelude's, but a path may lead to it.
    fn may_be_unseen(&self, name: &str) -> bool {
        !is_in_every_prelude(name) || self.unseen.may_spell_any(&["macro_export", "use"])
    }

    fn may_call_unseen(&self, words: &Words) -> bool {
        words.may_share_name(&self.unseen, |name| self.may_be_unseen(name))
    }

    /// Whether this name may be that of a `macro_rules!` of the user's.
    pub(super) fn may_have_rules(&self, name: &Token) -> bool {
        let name = std::slice::from_ref(name);
        let reached = self.behind(name, |own| {
            own.iter().filter(|own| own.name().is_some()).cloned().collect_vec()
        });
        reached.iter().any(|own| own.as_group().is_some())
            || self.may_call_unseen(&Words::of(&[name, &reached].concat()))
    }

    /// Adds to the words of some code all that they may stand for, and gives the tokens of that.
    pub(super) fn complete(&self, words: &mut Words, code: &[Token]) -> Vec<Token> {
        let has_table = passes_table(code);
        // `duplicate!` joins the name of a module to a word of its table.
        words.pastes |= has_table && words.may_spell("mod");
        words.is_shuffled |= has_table || self.may_call_unseen(&Words::of(&macros_called_in(code)));
        let (mut left, mut reached) = (self.by_name.iter().collect_vec(), Vec::new());
        loop {
            let size = words.size();
            if words.is_shuffled && self.may_call_unseen(words) {
                words.extend(&self.unseen);
            }
            for (_, meaning) in left.extract_if(.., |(name, _)| words.may_spell(name)).collect_vec()
            {
                for token in meaning {
                    match token.as_group() {
                        Some(_) => words.add_rules(token),
                        None => words.add(std::slice::from_ref(token)),
                    }
                }
                reached.extend_from_slice(meaning);
            }
            if words.size() == size {
                return reached;
            }
        }
    }

    /// All that these tokens lead to, by way of the names that `leads` picks from each.
    pub(super) fn behind(&self, tokens: &[Token], leads: fn(&[Token]) -> Vec<Token>) -> Vec<Token> {
        let (mut seen, mut reached, mut pending) = (BTreeSet::new(), Vec::new(), leads(tokens));
        while let Some(lead) = pending.pop() {
            if let Some(name) = lead.name()
                && let Some(meaning) = self.by_name.get(&*name.text)
                && seen.insert(name.text.clone())
            {
                pending.extend(leads(meaning));
                pending.extend(meaning.iter().filter(|own| own.name().is_some()).cloned());
                reached.extend_from_slice(meaning);
            }
        }
        reached
    }

    /// These words, and each name whose meaning passes the test given those found so far.
    fn leading_to(&self, words: &[&str], leads: fn(&Token, &[String]) -> bool) -> Vec<String> {
        let mut words = words.iter().map(|word| word.to_string()).collect_vec();
        while let Some((name, _)) = self.by_name.iter().find(|(name, meaning)| {
            !words.contains(name) && meaning.iter().any(|own| leads(own, &words))
        }) {
            words.push(name.clone());
        }
        words
    }
}

impl Crate {
    /// What each of the user's macros and renamed imports stands for.
    pub(super) fn meanings_of_macros(&self) -> Rc<Meanings> {
        if let Some(meanings) = &*self.meanings.borrow() {
            return meanings.clone();
        }
        let mut meanings = Meanings::default();
        meanings.lost = self.add_names_of_macros(&mut meanings, &mut Default::default());
        self.meanings.borrow_mut().insert(Rc::new(meanings)).clone()
    }

    /// For when a macro may have got a new name.
    pub(in crate::index) fn forget_meanings(&self) {
        self.meanings.take();
    }

    /// The words that make a block count outside itself, and each name of a macro that leads to one.
    pub(in crate::index) fn words_that_bring_impls(&self) -> Rc<[String]> {
        let meanings = self.meanings_of_macros();
        let find = || {
            meanings.lost.iter().for_each(|why| self.note_anything(why.clone()));
            let brings = |meaning: &Token, words: &[String]| {
                words.iter().any(|word| meaning.may_mention(word)) || meaning.may_join_words()
            };
            let unseen = meanings
                .unseen
                .may_implement()
                .then(|| meanings.unseen.names())
                .into_iter()
                .flatten();
            let unseen = unseen.filter(|name| meanings.may_be_unseen(name));
            let words = meanings.leading_to(
                &["impl", "include", "macro_export", "mod"].into_iter().chain(unseen).collect_vec(),
                brings,
            );
            // Some macros of `std` call these by their bare names.
            let is_replaced = |word: &&String| {
                matches!(word.as_str(), "cfg" | "panic") && meanings.by_name.contains_key(*word)
            };
            for name in words.iter().filter(is_replaced) {
                self.note_anything(Unread::uncertain(format!(
                    "a macro named `{name}!` might write an `impl`"
                )));
            }
            words.into()
        };
        meanings.bringing_impls.get_or_init(find).clone()
    }

    /// Each with its rules, or with the name that an import changes. The user's other crates count.
    /// It tells why there may be others, which may write any `impl`.
    pub(super) fn add_names_of_macros(
        &self,
        meanings: &mut Meanings,
        seen: &mut BTreeMap<usize, Option<Unread>>,
    ) -> Option<Unread> {
        if let Some(lost) = seen.get(&self.id) {
            return lost.clone();
        }
        let unseen = self.unseen.macros.borrow().clone();
        if seen.is_empty() || unseen.may_spell_any(&["macro_export", "use"]) {
            meanings.unseen.extend(&unseen);
        }
        seen.insert(self.id, None);
        for name in self.own_procedural_crates().iter().flat_map(|own| macros_defined_in(own)) {
            meanings.add(&name, &[Token::atom("impl", &Place::default())]);
        }
        for (name, rules) in self.exported_from_items.borrow().iter() {
            meanings.add(name, std::slice::from_ref(rules));
        }
        for item in self.items.borrow().iter().filter(|item| names_macros(item)) {
            match item.kind() {
                ItemKind::MacroRules => add_rules(item, meanings),
                _ => add_new_names(item, meanings),
            }
        }
        let unseen = self.ensure_exports_are_named().err().or(self.unseen.any_impl.get().cloned());
        let lost = unseen.or(self.export_by_function(meanings));
        let mut doubts = Vec::new();
        for (name, _) in &self.externs {
            let doubt = match self.dependency(name, false) {
                Ok(Some(Definition::Module(root))) if !root.krate.is_std => {
                    // One of its functions may open a file.
                    root.krate.impls_from(0);
                    root.krate.add_names_of_macros(meanings, seen)
                }
                Ok(_) => None,
                Err(unread) => Some(unread),
            };
            doubts.extend(doubt.map(|why| (name, why)));
        }
        let is_used = |name: &str| {
            self.files.borrow().iter().any(|(_, code, _)| code.may_mention(name))
                || self.unseen.any_macro.get().is_some()
                || !self.included_expressions.borrow().is_empty()
                || meanings.by_name.values().flatten().any(|rules| {
                    rules.may_mention(name) && Words::of(rules.inside()).may_spell(name)
                })
        };
        let lost = lost.or(doubts.into_iter().find(|(name, _)| is_used(name)).map(|(_, why)| why));
        seen.insert(self.id, lost.clone());
        lost
    }

    /// Why a function may export a macro, by calling one that defines it. Such a name is seen too late.
    fn export_by_function(&self, macros: &Meanings) -> Option<Unread> {
        let definers = macros.leading_to(&[], |rules, definers| {
            rules.may_mention("macro_export") || calls_any(std::slice::from_ref(rules), definers)
        });
        let items = self.items.borrow();
        let caller =
            items.iter().find(|item| item.has_code() && calls_any(&item.raw.tokens, &definers))?;
        Some(Unread::uncertain("a block may export a macro").at(caller.raw.place()))
    }
}

/// An attribute macro may put its arguments into the rules.
fn add_rules(definition: &Item, meanings: &mut Meanings) {
    let rules = definition.raw.tokens.iter().filter(|token| token.as_group().is_some());
    let attributes = definition.attributes.iter().filter(|own| !own.is_inert());
    let given = leaves_of(attributes.flat_map(Applied::arguments));
    meanings.add(definition.name(), &rules.cloned().chain(given).collect_vec());
}

fn add_new_names(import: &Item, meanings: &mut Meanings) {
    let leaves = leaves_of(&*import.raw.tokens);
    for (at, renaming) in leaves.windows(3).enumerate() {
        let Some(new) = renaming[2].name().filter(|_| renaming[1].word() == "as") else {
            continue;
        };
        match renaming[0].word() {
            "self" => meanings.add(&new.text, &leaves[..at]),
            "include" => meanings.add(&new.text, &[call_of(&renaming[0])]),
            _ => meanings.add(&new.text, &renaming[..1]),
        }
    }
}

/// `{ name!() }`, which is what a new name for a macro amounts to.
fn call_of(name: &Token) -> Token {
    let input = Token::group(Delimiter::Parenthesis, Vec::new(), &name.place);
    let call = vec![name.clone(), Token::punct('!', false, &name.place), input];
    Token::group(Delimiter::Brace, call, &name.place)
}

fn calls_any(tokens: &[Token], macros: &[String]) -> bool {
    let is_named =
        |token: &Token| macros.iter().any(|name| token.may_mention(name) || token.may_join_words());
    tokens.iter().enumerate().filter(|(_, token)| is_named(token)).any(|(at, token)| {
        match token.as_group() {
            Some(group) if group.pasted_pieces().is_none() => calls_any(group.tokens(), macros),
            _ => tokens.get(at + 1).is_none_or(|next| next.is(b'!')),
        }
    })
}

/// The names of the functions at the root of a procedural crate, and the words that it gives to macros
/// there. Its own macros are among them.
pub fn macros_defined_in(root: &Path) -> Vec<String> {
    let tokens = lex(&fs::read_to_string(root).unwrap_or_default(), &"".into());
    let may_define = |item: &[Token]| match item {
        [.., bang, input] | [.., bang, input, _] if bang.is(b'!') && input.as_group().is_some() => {
            leaves_of([input])
        }
        _ if item.iter().any(|own| own.word() == "pub") => {
            item.iter().skip_while(|own| own.word() != "fn").skip(1).take(1).cloned().collect_vec()
        }
        _ => Vec::new(),
    };
    let names = items_in(&tokens).flat_map(may_define).collect_vec();
    names.iter().filter_map(Token::name).map(|name| name.text.to_string()).collect_vec()
}

/// Whether it may give a macro a new name.
pub fn names_macros(item: &Item) -> bool {
    item.kind() == ItemKind::MacroRules
        || (item.kind() == ItemKind::Use && item.raw.tokens.iter().any(|own| own.may_mention("as")))
}
