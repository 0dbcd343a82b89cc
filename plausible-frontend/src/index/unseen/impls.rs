//! Code that could not be indexed, and so may hold an `impl` of whatever it can name.

use super::Meanings;
use super::aliases::{add_aliases_among, assembled_aliases_among};
use super::shapes::{items_in, levels, may_open_file, others_called_in};
use crate::index::build::is_published;
use crate::index::resolve::is_primitive;
use crate::index::{Applied, Crate, Definition, Item, Truth};
use crate::syntax::ast::ItemKind;
use crate::syntax::{Delimiter, Symbol, Token, leaves_of};
use crate::unread::Unread;
use std::collections::BTreeSet;
use std::rc::Rc;

pub enum Unindexed {
    /// With what the aliases and macros among them stand for.
    /// The words are those that any alias with an assembled name may stand for.
    Tokens(Vec<Token>, Rc<BTreeSet<Symbol>>),
    /// A file that could not be read.
    Anything,
}

impl Unindexed {
    pub fn may_mention(&self, word: &str) -> bool {
        match self {
            Unindexed::Tokens(tokens, words) => {
                words.contains(word) || any_may_mention(tokens, word)
            }
            Unindexed::Anything => true,
        }
    }

    /// An `impl` that is generic, or for a projection, may be for a type that it does not name.
    pub fn may_be_for(&self, ty: &str) -> bool {
        let opens = |own: &[Token]| {
            own[0].word() == "impl"
                && (own[1].is(b'<') || (own[1].is(b'$') && own[2].as_group().is_some()))
        };
        self.may_mention(ty)
            || self.any_level(|level| level.windows(3).any(opens))
            || self.has_projection()
    }

    /// Whether it has a `<T as Trait>::Name`.
    pub fn has_projection(&self) -> bool {
        let projects = |run: &[Token]| {
            let mut from_cast = run.windows(2).skip_while(|pair| pair[0].word() != "as");
            from_cast.any(|pair| pair[0].is(b'>') && pair[1].is(b':'))
        };
        self.any_level(|level| level.split(|own| own.is(b';')).any(projects))
    }

    fn any_level(&self, test: impl Fn(&[Token]) -> bool) -> bool {
        matches!(self, Unindexed::Tokens(tokens, _) if levels(tokens).into_iter().any(test))
    }

    /// Whether an attribute in it may make an extension trait with this method.
    pub fn may_extend_with(&self, method: &str) -> bool {
        let Unindexed::Tokens(tokens, _) = self else { return false };
        let is_macro = |pair: &[Token]| {
            let tokens = pair[1].delimited(Delimiter::Bracket).filter(|_| pair[0].is(b'#'));
            tokens.is_some_and(|own| {
                !Applied { tokens: own.tokens().to_vec(), applies: Truth::True }.is_inert()
            })
        };
        let has_typed_self = |item: &[Token]| {
            leaves_of(item)
                .windows(3)
                .any(|own| own[0].word() == "self" && own[1].is(b':') && !own[2].is(b':'))
        };
        let extends = |item: &[Token]| {
            let defines = |pair: &[Token]| {
                pair[0].word() == "fn" && (pair[1].may_mention(method) || pair[1].is(b'$'))
            };
            item.windows(2).any(is_macro)
                && (item.iter().any(|own| own.word() == "impl") || has_typed_self(item))
                && levels(item).into_iter().any(|level| level.windows(2).any(defines))
        };
        self.may_mention(method) && levels(tokens).into_iter().flat_map(items_in).any(extends)
    }

    /// Whether an `impl` in it is for a type not known by its own name. With none in plain sight, whether
    /// it names another crate.
    pub fn may_be_for_alias(&self, krate: &Crate) -> bool {
        let Unindexed::Tokens(tokens, _) = self else { return true };
        let mut targets = Vec::new();
        add_targets_among(tokens, &mut targets);
        let is_type = |own: &Item| matches!(own.kind(), ItemKind::Struct | ItemKind::Enum);
        let defines = |krate: &Crate, name: &str| {
            krate.items.borrow().iter().any(|own| own.name() == name && is_type(own))
        };
        let leaves = leaves_of(tokens);
        let declares = |name: &str| {
            leaves
                .windows(2)
                .any(|pair| matches!(pair[0].word(), "struct" | "enum") && pair[1].word() == name)
        };
        let is_known = |name: &str| {
            is_primitive(name)
                || declares(name)
                || defines(krate, name)
                || defines(&Crate::std(), name)
        };
        match targets.is_empty() {
            true => krate.externs.iter().any(|(name, _)| self.may_mention(name)),
            false => !targets.iter().all(|name| is_known(name)),
        }
    }
}

fn any_may_mention(tokens: &[Token], word: &str) -> bool {
    tokens.iter().any(|token| token.may_mention(word))
}

/// For each `impl` of a trait, the name of its type. That is empty unless it is one word.
fn add_targets_among(tokens: &[Token], targets: &mut Vec<String>) {
    for item in items_in(tokens) {
        let mut header = item.iter().skip_while(|own| own.word() != "impl");
        if header.any(|own| own.word() == "for") {
            let (name, next) = (header.next().map_or("", Token::word), header.next());
            let goes_on = next.is_some_and(|own| own.is(b':') || own.is(b'!'));
            targets.push(if goes_on { "" } else { name }.to_owned());
        }
        for group in item.iter().filter_map(Token::as_group) {
            add_targets_among(group.tokens(), targets);
        }
    }
}

impl Crate {
    /// The tokens wait for [`Crate::follow_unindexed`], since their names may be defined later.
    pub(in crate::index) fn note_unindexed(&self, tokens: &[Token], why: Unread) {
        self.unfollowed.borrow_mut().push((tokens.to_vec(), why));
    }

    pub(in crate::index) fn note_anything(&self, why: Unread) {
        self.unindexed.borrow_mut().push((Unindexed::Anything, why));
    }

    pub(in crate::index) fn follow_unindexed(&self) {
        let mut unfollowed = self.unfollowed.take();
        if unfollowed.is_empty() {
            return;
        }
        for (tokens, _) in &unfollowed {
            add_aliases_among(tokens, &mut self.unseen_aliases.borrow_mut());
        }
        let (meanings, mut assembled) = (self.meanings(), self.assembled_aliases.take());
        for (tokens, _) in &mut unfollowed {
            let given = tokens.len();
            tokens.extend(meanings.behind(tokens, <[Token]>::to_vec));
            assembled.extend(assembled_aliases_among(tokens, &tokens[..given]));
        }
        self.assembled_aliases.replace(assembled.clone());
        assembled.extend(meanings.behind(&assembled, <[Token]>::to_vec));
        let words = leaves_of(&assembled)
            .iter()
            .filter_map(Token::name)
            .map(|own| own.text.clone())
            .collect();
        let (words, mut imports) = (Rc::new(words), self.all_items());
        imports.retain(|item| matches!(item.kind(), ItemKind::ExternCrate | ItemKind::Use));
        for (mut tokens, why) in unfollowed {
            tokens.extend(self.published_impls_behind(&tokens, &imports));
            let opens_file =
                tokens.iter().filter_map(Token::as_group).any(|own| may_open_file(own));
            let code = if opens_file {
                Unindexed::Anything
            } else {
                Unindexed::Tokens(tokens, Rc::clone(&words))
            };
            self.unindexed.borrow_mut().push((code, why));
        }
    }

    /// The rules with an `impl` that these tokens may lead to in a published crate.
    fn published_impls_behind(&self, tokens: &[Token], all_imports: &[Item]) -> Vec<Token> {
        let (called, mut macros) = (others_called_in(tokens), Vec::new());
        let imports = |item: &Item, name: &str| {
            let own = &item.raw.tokens;
            let brings_call = || {
                leaves_of(&**own).iter().any(|leaf| leaf.is(b'*'))
                    || called
                        .iter()
                        .filter_map(Token::name)
                        .any(|call| any_may_mention(own, &call.text))
            };
            any_may_mention(own, name) && (item.kind() == ItemKind::ExternCrate || brings_call())
        };
        for (name, library) in self.externs.iter().filter(|_| !called.is_empty()) {
            if (any_may_mention(tokens, name) || all_imports.iter().any(|item| imports(item, name)))
                && is_published(library)
                && let Ok(Some(Definition::Module(root))) = self.dependency(name, true)
                && !root.krate.is_std
            {
                root.krate.add_names_of_macros(&mut macros, &mut Vec::new());
            }
        }
        let mut reached = Meanings::of(macros).behind(tokens, others_called_in);
        reached.retain(|rules| rules.may_mention("impl"));
        reached
    }

    /// Whether they have this word, or a name that unindexed code may give to it.
    pub fn may_name(&self, tokens: &[Token], word: &str) -> bool {
        let aliases = self.unseen_aliases.borrow();
        any_may_mention(tokens, word)
            || aliases.iter().any(|(name, meaning)| {
                any_may_mention(meaning, word) && any_may_mention(tokens, name)
            })
    }

    /// What each of the user's macros, renamed imports and aliases stands for.
    fn meanings(&self) -> Meanings {
        let mut meanings = Meanings::clone(&self.meanings_of_macros());
        for alias in self.items.borrow().iter().filter(|item| item.kind() == ItemKind::Alias) {
            meanings.add(alias.name(), &alias.raw.tokens);
        }
        for (name, meaning) in self.unseen_aliases.borrow().iter() {
            meanings.add(name, meaning);
        }
        meanings
    }
}

#[cfg(test)]
mod tests {
    use crate::index::{Crate, Definition, Namespace};
    use crate::types::has_drop;
    use crate::unread::Read;

    fn has_drop_beside(name: &str, module: &str) -> Read<bool> {
        let root = std::env::temp_dir().join(format!("{name}_{}.rs", std::process::id()));
        std::fs::write(&root, format!("struct Own; {module}")).expect("it is written");
        let krate = Crate::standalone(name, &root, 2024, Vec::new());
        std::fs::remove_file(&root).expect("it is removed");
        match krate?.root().resolve_name("Own", Namespace::Type)? {
            Definition::Item(own) => has_drop(&own),
            _ => panic!("`Own` is a struct"),
        }
    }

    #[test]
    fn a_file_that_cannot_be_read_may_hold_any_impl() {
        let why = has_drop_beside("needed", "mod nowhere_at_all;").expect_err("it is declined");
        assert!(why.to_string().contains("nowhere_at_all"), "{why}");
    }

    #[test]
    fn a_macro_that_is_not_read_may_declare_a_file() {
        let why = has_drop_beside("given", "unknown! { mod other; }").expect_err("it is declined");
        assert!(why.to_string().contains("might write an `impl`"), "{why}");
    }

    #[test]
    fn a_doubtful_impl_is_for_the_type_beside_it_only_if_that_is_there() {
        let block = |attribute: &str| {
            format!(
                "fn f() {{ #[cfg(clippy)] {{ {attribute} struct Own; impl Drop for Own {{}} }} }}"
            )
        };
        assert_eq!(has_drop_beside("inner", &block("")), Ok(false));
        assert_ne!(has_drop_beside("outer", &block("#[cfg(proc_macro)]")), Ok(false));
    }

    #[test]
    fn a_module_that_a_cfg_may_remove_needs_no_file() {
        assert_eq!(has_drop_beside("optional", "#[cfg(clippy)] mod nowhere_at_all;"), Ok(false));
    }
}
