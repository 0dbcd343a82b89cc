//! Finding the `impl`s that stand inside other items. They count everywhere, as any other does.

use super::collect::{MAX_EXPANSION_DEPTH, items_among};
use super::crates::read;
use super::folders::Folders;
use super::macros::called_before;
use super::{Crate, Definition, Expansion, Item, Site};
use crate::syntax::ast::ItemKind;
use crate::syntax::{Delimiter, Group, Token, lex};
use crate::unread::Unread;
use plausible_lean::CollectVec;
use std::rc::Rc;

impl Crate {
    /// The `impl`s from this position on, those in function bodies and of derives included.
    pub fn impls_from(&self, first: usize) -> Vec<Item> {
        let mut words = None;
        while let Some(item) = { self.items.borrow().get(self.searched.get()).cloned() } {
            self.searched.set(self.searched.get() + 1);
            let derived = item.derived_impls();
            self.impls.borrow_mut().extend(derived);
            let has_code = !matches!(
                item.kind(),
                ItemKind::Module | ItemKind::MacroRules | ItemKind::MacroCall | ItemKind::Use
            );
            if names_macros(item.kind()) && item.is_in_block() {
                words = None;
            }
            if item.kind() == ItemKind::Impl
                && !self.is_std
                && let Err(unread) = item.header()
            {
                self.note_unindexed(&item.raw.tokens, unread);
            }
            if has_code && !self.is_std {
                let words = words.get_or_insert_with(|| self.words_that_bring_impls());
                Search { item: &item, words, depth: 0 }.among(&item.raw.tokens, &item.site());
            }
        }
        self.follow_unindexed();
        self.impls.borrow()[first..].to_vec()
    }

    /// The keywords, and each name of a macro that leads to one of them.
    pub(super) fn words_that_bring_impls(&self) -> Vec<String> {
        let mut words = vec!["impl".to_owned(), "include".to_owned(), "mod".to_owned()];
        let mut names = Vec::new();
        self.add_names_of_macros(&mut names, &mut Vec::new());
        let brings =
            |meaning: &Token, words: &[String]| words.iter().any(|word| meaning.may_mention(word));
        while let Some((name, _)) =
            names.iter().find(|(name, meaning)| !words.contains(name) && brings(meaning, &words))
        {
            words.push(name.clone());
        }
        words
    }

    /// Each with its rules, or with the name that an import changes. The user's other crates count.
    pub(super) fn add_names_of_macros(
        &self,
        names: &mut Vec<(String, Token)>,
        seen: &mut Vec<usize>,
    ) {
        if seen.contains(&self.id) {
            return;
        }
        seen.push(self.id);
        let exported = self.exported_from_items.borrow().clone();
        names.extend(exported.into_iter().map(|(name, rules)| (name.to_string(), rules)));
        for item in self.items.borrow().iter().filter(|item| names_macros(item.kind())) {
            let tokens = item.raw.tokens.iter();
            if item.kind() == ItemKind::MacroRules {
                let rules = tokens.filter(|token| token.as_group().is_some());
                names.extend(rules.map(|rules| (item.name().to_owned(), rules.clone())));
                continue;
            }
            let mut leaves = Vec::new();
            for token in tokens {
                token.each_leaf(&mut |leaf| leaves.push(leaf.clone()));
            }
            for renaming in leaves.windows(3).filter(|words| words[1].word() == "as") {
                names.extend(
                    renaming[2].name().map(|new| (new.text.to_string(), renaming[0].clone())),
                );
            }
        }
        for (name, _) in &self.externs {
            if let Ok(Some(Definition::Module(root))) = self.dependency(name, false)
                && !root.krate.is_std
            {
                root.krate.add_names_of_macros(names, seen);
            }
        }
    }
}

fn names_macros(kind: ItemKind) -> bool {
    matches!(kind, ItemKind::MacroRules | ItemKind::Use)
}

fn opens_attribute(before: &[Token]) -> bool {
    before.iter().rfind(|token| !token.is(b'!')).is_some_and(|token| token.is(b'#'))
}

/// A search through one item, which opens only what mentions one of the words.
#[derive(Clone, Copy)]
struct Search<'a> {
    item: &'a Item,
    words: &'a [String],
    depth: usize,
}

impl Search<'_> {
    fn among(self, tokens: &[Token], site: &Site) {
        for (position, token) in tokens.iter().enumerate() {
            let Some(group) = token.as_group() else { continue };
            let is_called = position >= 2 && tokens[position - 1].is(b'!');
            let is_of_interest = |word: &String| {
                group.may_mention(word) || (is_called && tokens[position - 2].may_mention(word))
            };
            if !self.words.iter().any(is_of_interest) {
                continue;
            }
            match called_before(tokens, position).map(|path| site.expand(&path, group, true)) {
                Some(Ok(Expansion::Standard(name))) if name == "stringify" => {}
                Some(Ok(Expansion::Tokens(written))) if self.depth < MAX_EXPANSION_DEPTH => {
                    Search { depth: self.depth + 1, ..self }.statements(&written, site.clone());
                }
                Some(Ok(Expansion::Standard(name))) if name == "include" => {
                    self.included(group, site)
                }
                Some(Ok(Expansion::Standard(_))) => self.among(group.tokens(), site),
                // Much text mentions these, and a macro that is not read implements only what it is given.
                Some(_)
                    if !self
                        .words
                        .iter()
                        .filter(|word| !matches!(word.as_str(), "mod" | "include"))
                        .any(is_of_interest) => {}
                Some(_) => {
                    let doubt = Unread::uncertain("a macro that is not read might write an `impl`")
                        .at(&token.place);
                    site.scope.krate.note_unindexed(&tokens[position - 2..=position], doubt);
                }
                None if opens_attribute(&tokens[..position]) => {
                    let doubt = Unread::uncertain("an `impl` stands in an attribute");
                    self.group(group, &Site { doubt: Some(doubt.at(&token.place)), ..site.clone() })
                }
                None => self.group(group, site),
            }
        }
    }

    fn included(self, input: &Group, site: &Site) {
        if self.depth < MAX_EXPANSION_DEPTH
            && let Ok(file) = site.folders.included(input)
            && let Ok(text) = read(&file)
        {
            let site = Site { folders: Folders::beside(&file), ..site.clone() };
            let tokens = lex(&text, &file.to_string_lossy().into());
            Search { depth: self.depth + 1, ..self }.code(&tokens, site);
        }
    }

    fn group(self, group: &Rc<Group>, site: &Site) {
        let has_members = matches!(self.item.kind(), ItemKind::Impl | ItemKind::Trait);
        if has_members && self.item.raw.contents().is_some_and(|members| Rc::ptr_eq(members, group))
        {
            let members = self.item.members().inspect_err(|unread| {
                site.scope.krate.note_unindexed(group.tokens(), unread.clone())
            });
            for item in members.unwrap_or_default() {
                Search { item, ..self }.among(&item.raw.tokens, &item.site());
            }
        } else if group.delimiter == Delimiter::Brace {
            self.statements(group, site.block(group));
        } else {
            self.code(group.tokens(), site.clone());
        }
    }

    /// The items among them are in the index by now, and have searches of their own.
    fn statements(self, group: &Group, site: Site) {
        let items = items_among(group.tokens());
        let own: Vec<&Rc<Group>> = items
            .iter()
            .filter(|item| item.kind != ItemKind::MacroCall)
            .flat_map(|item| item.tokens.iter().filter_map(Token::as_group))
            .collect_vec();
        let is_in_item = |token: &Token| {
            token.as_group().is_some_and(|group| own.iter().any(|own| Rc::ptr_eq(own, group)))
        };
        let rest: Vec<Token> =
            group.tokens().iter().filter(|token| !is_in_item(token)).cloned().collect_vec();
        let defines_macros = items.iter().any(|item| names_macros(item.kind));
        let words = defines_macros.then(|| site.scope.krate.words_that_bring_impls());
        Search { words: words.as_deref().unwrap_or(self.words), ..self }.code(&rest, site);
    }

    fn code(self, tokens: &[Token], mut site: Site) {
        // A statement under `cfg` may be compiled out, along with any `impl` inside it.
        let is_conditional = |token: &Token| {
            token
                .delimited(Delimiter::Bracket)
                .is_some_and(|attribute| attribute.may_mention("cfg"))
        };
        if tokens.iter().any(is_conditional) {
            site.doubt = Some(
                Unread::uncertain("an `impl` stands in a block with a `cfg`")
                    .at(self.item.raw.place()),
            );
        }
        self.among(tokens, &site);
    }
}
