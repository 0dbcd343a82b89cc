//! What each name of a macro or an alias may stand for, anywhere in a crate.

use super::shapes::items_in;
use crate::index::{Applied, Crate, Definition, Item};
use crate::syntax::ast::ItemKind;
use crate::syntax::{Delimiter, Token, leaves_of, lex};
use crate::unread::{Place, Unread};
use plausible_lean::CollectVec;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Meanings(BTreeMap<String, Vec<Token>>);

impl Meanings {
    pub(super) fn of(names: Vec<(String, Token)>) -> Meanings {
        let mut meanings = Meanings::default();
        for (name, meaning) in names.into_iter().filter(|(name, _)| name != "_") {
            meanings.add(&name, &[meaning]);
        }
        meanings
    }

    pub(super) fn add(&mut self, name: &str, meaning: &[Token]) {
        self.0.entry(name.to_owned()).or_default().extend_from_slice(meaning);
    }

    /// All that these tokens lead to, by way of the names in the part of each that `leads` gives.
    pub(super) fn behind(&self, tokens: &[Token], leads: fn(&[Token]) -> Vec<Token>) -> Vec<Token> {
        let (mut seen, mut reached) = (Vec::new(), Vec::new());
        let mut pending = self.names_among(&leads(tokens));
        // Many names may stand for the same rules.
        let mut groups = BTreeSet::new();
        let mut is_new =
            |own: &Token| own.as_group().is_none_or(|own| groups.insert(Rc::as_ptr(own)));
        while let Some(name) = pending.pop() {
            if !seen.contains(&name) {
                seen.push(name);
                let meaning = self.0[name].iter().filter(|own| is_new(own)).cloned().collect_vec();
                pending.extend(self.names_among(&leads(&meaning)));
                reached.extend(meaning);
            }
        }
        reached
    }

    /// Those that the tokens spell, paste or number.
    fn names_among(&self, tokens: &[Token]) -> Vec<&str> {
        let mut found = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            match (token.as_group(), token.name()) {
                (_, Some(start)) if tokens.get(at + 1).is_some_and(|next| next.is(b'~')) => {
                    let all = self.0.keys().map(String::as_str);
                    found.extend(all.filter(|own| own.starts_with(&*start.text)))
                }
                (Some(group), _) if group.pasted_pieces().is_some() => {
                    let all = self.0.keys().map(String::as_str);
                    found.extend(all.filter(|own| group.may_paste_into(own)))
                }
                (Some(group), _) => found.extend(self.names_among(group.tokens())),
                (_, Some(name)) => {
                    found.extend(self.0.get_key_value(&*name.text).map(|(own, _)| own.as_str()))
                }
                _ => {}
            }
        }
        found
    }
}

impl Crate {
    /// What each of the user's macros and renamed imports stands for.
    pub(super) fn meanings_of_macros(&self) -> Rc<Meanings> {
        if let Some(meanings) = &*self.meanings.borrow() {
            return meanings.clone();
        }
        let mut names = Vec::new();
        self.add_names_of_macros(&mut names, &mut Vec::new());
        self.meanings.borrow_mut().insert(Rc::new(Meanings::of(names))).clone()
    }

    /// For when a macro may have got a new name.
    pub(in crate::index) fn forget_meanings(&self) {
        self.meanings.take();
        self.words.take();
    }

    /// The keywords, and each name of a macro that leads to one of them.
    pub(in crate::index) fn words_that_bring_impls(&self) -> Rc<[String]> {
        if let Some(words) = &*self.words.borrow() {
            return words.clone();
        }
        let mut words = vec!["impl".to_owned(), "include".to_owned(), "mod".to_owned()];
        let mut names = Vec::new();
        if let Some(lost) = self.add_names_of_macros(&mut names, &mut Vec::new()) {
            self.note_anything(lost);
        }
        let brings =
            |meaning: &Token, words: &[String]| words.iter().any(|word| meaning.may_mention(word));
        while let Some((name, _)) =
            names.iter().find(|(name, meaning)| !words.contains(name) && brings(meaning, &words))
        {
            words.push(name.clone());
        }
        self.words.borrow_mut().insert(words.into()).clone()
    }

    /// Each with its rules, or with the name that an import changes. The user's other crates count.
    /// It tells why there may be others, which may write any `impl`.
    pub(super) fn add_names_of_macros(
        &self,
        names: &mut Vec<(String, Token)>,
        seen: &mut Vec<usize>,
    ) -> Option<Unread> {
        if seen.contains(&self.id) {
            return None;
        }
        seen.push(self.id);
        let procedural = self.own_procedural_crates().iter().flat_map(|own| macros_defined_in(own));
        names.extend(procedural.map(|name| (name, Token::atom("impl", &Place::default()))));
        let hidden =
            [&self.exported_from_items, &self.unseen_macros].map(|own| own.borrow().clone());
        names.extend(hidden.into_iter().flatten().map(|(name, rules)| (name.to_string(), rules)));
        for item in self.items.borrow().iter().filter(|item| names_macros(item)) {
            let tokens = item.raw.tokens.iter();
            if item.kind() == ItemKind::MacroRules {
                let rules = tokens.filter(|token| token.as_group().is_some());
                names.extend(rules.map(|rules| (item.name().to_owned(), rules.clone())));
                let given = item
                    .attributes
                    .iter()
                    .filter(|own| !own.is_inert())
                    .flat_map(Applied::arguments);
                names.extend(given.map(|own| (item.name().to_owned(), own.clone())));
                continue;
            }
            let leaves = leaves_of(tokens);
            for (at, renaming) in leaves.windows(3).enumerate() {
                let Some(new) = renaming[2].name().filter(|_| renaming[1].word() == "as") else {
                    continue;
                };
                match renaming[0].word() {
                    "self" => names
                        .extend(leaves[..at].iter().map(|old| (new.text.to_string(), old.clone()))),
                    "include" => names.push((new.text.to_string(), call_of(&renaming[0]))),
                    _ => names.push((new.text.to_string(), renaming[0].clone())),
                }
            }
        }
        let is_used =
            |name: &str| self.files.borrow().iter().any(|(_, code, _)| code.may_mention(name));
        let mut lost = self.unnamed_macro.get().cloned().or(self.export_by_function(names));
        // One that is not named here may be passed on by one that is.
        let (used, others): (Vec<_>, Vec<_>) =
            self.externs.iter().partition(|(name, _)| is_used(name));
        for (name, _) in used.into_iter().chain(others) {
            lost = lost.or(match self.dependency(name, false) {
                Ok(Some(Definition::Module(root))) if !root.krate.is_std => {
                    root.krate.add_names_of_macros(names, seen).filter(|_| is_used(name))
                }
                Ok(_) => None,
                Err(unread) => is_used(name).then_some(unread),
            });
        }
        lost
    }

    /// Why a function may export a macro, by calling one that defines it. Such a name is seen too late.
    fn export_by_function(&self, macros: &[(String, Token)]) -> Option<Unread> {
        let mut definers: Vec<&str> = Vec::new();
        while let Some((name, _)) = macros.iter().find(|(name, rules)| {
            let rules = std::slice::from_ref(rules);
            !definers.contains(&name.as_str())
                && (rules[0].may_mention("macro_export") || calls_any(rules, &definers))
        }) {
            definers.push(name);
        }
        let items = self.items.borrow();
        let caller =
            items.iter().find(|item| item.has_code() && calls_any(&item.raw.tokens, &definers))?;
        Some(Unread::uncertain("a block may export a macro").at(caller.raw.place()))
    }
}

/// `{ name!() }`, which is what a new name for a macro amounts to.
fn call_of(name: &Token) -> Token {
    let input = Token::group(Delimiter::Parenthesis, Vec::new(), &name.place);
    let call = vec![name.clone(), Token::punct('!', false, &name.place), input];
    Token::group(Delimiter::Brace, call, &name.place)
}

fn calls_any(tokens: &[Token], macros: &[&str]) -> bool {
    let is_named = |token: &Token| macros.iter().any(|name| token.may_mention(name));
    tokens.iter().enumerate().filter(|(_, token)| is_named(token)).any(|(at, token)| {
        match token.as_group() {
            Some(group) => calls_any(group.tokens(), macros),
            None => tokens.get(at + 1).is_none_or(|next| next.is(b'!')),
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
