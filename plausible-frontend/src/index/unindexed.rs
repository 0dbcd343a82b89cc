//! Code that could not be indexed, and so may hold an `impl` of whatever it can name.

use super::Crate;
use super::unexpanded::may_open_file;
use crate::syntax::ast::ItemKind;
use crate::syntax::{Symbol, Token};
use crate::unread::Unread;
use std::collections::HashMap;

pub enum Unindexed {
    /// With what the aliases and macros among them stand for.
    Tokens(Vec<Token>),
    /// A file that could not be read.
    Anything,
}

impl Unindexed {
    pub fn may_mention(&self, word: &str) -> bool {
        match self {
            Unindexed::Tokens(tokens) => tokens.iter().any(|token| token.may_mention(word)),
            Unindexed::Anything => true,
        }
    }

    /// A generic `impl` may be for a type that it does not name.
    pub fn may_be_for(&self, ty: &str) -> bool {
        fn is_generic(tokens: &[Token]) -> bool {
            tokens.windows(2).any(|pair| pair[0].word() == "impl" && pair[1].is(b'<'))
                || tokens.iter().filter_map(Token::as_group).any(|own| is_generic(own.tokens()))
        }
        self.may_mention(ty) || matches!(self, Unindexed::Tokens(tokens) if is_generic(tokens))
    }
}

impl Crate {
    /// The tokens wait for [`Crate::follow_unindexed`], since their names may be defined later.
    pub(super) fn note_unindexed(&self, tokens: &[Token], why: Unread) {
        self.unfollowed.borrow_mut().push((tokens.to_vec(), why));
    }

    pub(super) fn note_anything(&self, why: Unread) {
        self.unindexed.borrow_mut().push((Unindexed::Anything, why));
    }

    pub(super) fn follow_unindexed(&self) {
        let unfollowed = self.unfollowed.take();
        if unfollowed.is_empty() {
            return;
        }
        let meanings = self.meanings();
        for (mut tokens, why) in unfollowed {
            let mut followed: Vec<Symbol> = Vec::new();
            let mut next = 0;
            while let Some(token) = tokens.get(next).cloned() {
                next += 1;
                token.each_leaf(&mut |leaf| {
                    if let Some(name) = leaf.name()
                        && let Some(meaning) = meanings.get(&*name.text)
                        && !followed.contains(&name.text)
                    {
                        followed.push(name.text.clone());
                        tokens.extend_from_slice(meaning);
                    }
                });
            }
            let opens_file =
                tokens.iter().filter_map(Token::as_group).any(|own| may_open_file(own));
            let code = if opens_file { Unindexed::Anything } else { Unindexed::Tokens(tokens) };
            self.unindexed.borrow_mut().push((code, why));
        }
    }

    /// What each alias, each renamed import and each macro stands for.
    fn meanings(&self) -> HashMap<String, Vec<Token>> {
        let mut meanings = HashMap::<String, Vec<Token>>::new();
        let mut names = Vec::new();
        self.add_names_of_macros(&mut names, &mut Vec::new());
        for (name, meaning) in names {
            if name != "_" {
                meanings.entry(name).or_default().push(meaning);
            }
        }
        for alias in self.items.borrow().iter().filter(|item| item.kind() == ItemKind::Alias) {
            let meaning = meanings.entry(alias.name().to_owned()).or_default();
            meaning.extend_from_slice(&alias.raw.tokens);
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
