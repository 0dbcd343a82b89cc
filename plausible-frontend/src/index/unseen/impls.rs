//! Code that could not be indexed, and so may hold an `impl` of whatever it can name.

use super::aliases::{add_aliases_among, aliased_in};
use super::shapes::{calls_include, items_in, levels, may_open_file, others_called_in};
use super::{Meanings, Words};
use crate::index::build::is_published;
use crate::index::resolve::is_primitive;
use crate::index::{Applied, Crate, Definition, Item, Truth};
use crate::syntax::ast::ItemKind;
use crate::syntax::{Delimiter, Token, leaves_of, text_of};
use crate::unread::Unread;
use plausible_lean::CollectVec;

pub struct Unindexed {
    /// With what the aliases and macros among them stand for. None if they may be any, as in a file
    /// that could not be read.
    words: Option<Words>,
    /// Whether an `impl` in it may be generic.
    is_generic: bool,
    /// Whether it may have a `<T as Trait>::Name`.
    pub has_projection: bool,
    /// Whether an `impl` in it may be for another crate's alias.
    pub may_be_for_alias: bool,
    /// The methods of which an attribute in it may make an extension trait.
    extensions: Words,
}

impl Unindexed {
    fn anything() -> Unindexed {
        Unindexed {
            words: None,
            is_generic: true,
            has_projection: true,
            may_be_for_alias: true,
            extensions: Words::default(),
        }
    }

    /// Where the words may be shuffled, only they count, and not how the tokens stand.
    fn of(tokens: &[Token], words: Words, krate: &Crate) -> Unindexed {
        let (levels, is_shuffled) = (levels(tokens), words.is_shuffled);
        let may_declare_file =
            words.may_spell("include") || (words.may_spell("mod") && words.may_spell("path"));
        if tokens.iter().filter_map(Token::as_group).any(|own| may_open_file(own))
            || tokens.windows(2).any(calls_include)
            || (is_shuffled && may_declare_file)
        {
            return Unindexed::anything();
        }
        let has_macro = |tokens: &[Token]| tokens.windows(2).any(is_attribute_macro);
        let extensions = match is_shuffled || words.joins() {
            true if levels.iter().copied().any(has_macro)
                && words.may_spell_any(&["impl", "self"]) =>
            {
                words.clone()
            }
            _ => {
                let items = levels.iter().copied().flat_map(items_in).filter(|own| has_macro(own));
                Words::of(&items.flat_map(extending_methods).collect_vec())
            }
        };
        Unindexed {
            is_generic: (is_shuffled && words.may_spell("impl"))
                || levels.iter().copied().any(has_generic_impl),
            has_projection: (is_shuffled && words.may_project())
                || levels.iter().copied().any(has_projection),
            may_be_for_alias: may_be_for_alias(tokens, krate),
            extensions,
            words: Some(words),
        }
    }

    /// It may use an alias that any of these declare, if it shares a name with them.
    fn add_aliases(&mut self, declarers: &[Words], is_alias: impl Fn(&str) -> bool) {
        let Some(words) = &mut self.words else { return };
        let mut left = declarers.iter().collect_vec();
        while let Some(at) = left.iter().position(|own| words.may_share_name(own, &is_alias)) {
            let declarer = left.swap_remove(at);
            words.extend(declarer);
            self.has_projection |= words.may_project();
        }
    }

    pub fn may_mention(&self, word: &str) -> bool {
        self.words.as_ref().is_none_or(|words| words.may_spell(word))
    }

    /// An `impl` that is generic, or for a projection, may be for a type that it does not name.
    pub fn may_be_for(&self, ty: &str) -> bool {
        self.is_generic || self.has_projection || self.may_mention(ty)
    }

    pub fn may_extend_with(&self, method: &str) -> bool {
        self.extensions.may_spell(method)
    }
}

/// Whether there may be an alias whose name does not stand in its place.
fn may_assemble_alias(words: &Words) -> bool {
    (words.is_shuffled || words.joins())
        && (words.may_spell("type") || (words.may_spell("use") && words.may_spell("as")))
}

fn has_generic_impl(level: &[Token]) -> bool {
    level.windows(3).any(|own| {
        own[0].word() == "impl"
            && (own[1].is(b'<') || (own[1].is(b'$') && own[2].as_group().is_some()))
    })
}

fn has_projection(level: &[Token]) -> bool {
    level.split(|own| own.is(b';')).any(|run| {
        let mut from_cast = run.windows(2).skip_while(|pair| pair[0].word() != "as");
        from_cast.any(|pair| pair[0].is(b'>') && pair[1].is(b':'))
    })
}

fn is_attribute_macro(pair: &[Token]) -> bool {
    pair[1].delimited(Delimiter::Bracket).filter(|_| pair[0].is(b'#')).is_some_and(|own| {
        let attribute = Applied { tokens: own.tokens().to_vec(), applies: Truth::True };
        !attribute.is_inert() && attribute.name() != "test"
    })
}

/// The names of the functions in an `impl`, or of one whose `self` has a type.
fn extending_methods(item: &[Token]) -> Vec<Token> {
    let is_typed_self =
        |own: &[Token]| own[0].word() == "self" && own[1].is(b':') && !own[2].is(b':');
    let leaves = leaves_of(item);
    let extends =
        item.iter().any(|own| own.word() == "impl") || leaves.windows(3).any(is_typed_self);
    let definitions = leaves.windows(2).filter(|pair| extends && pair[0].word() == "fn");
    definitions.map(|pair| pair[1].clone()).collect_vec()
}

/// Whether an `impl` is for a type not known by its own name. With none in plain sight, whether the
/// tokens name another crate.
fn may_be_for_alias(tokens: &[Token], krate: &Crate) -> bool {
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
        is_primitive(name) || declares(name) || defines(krate, name) || defines(&Crate::std(), name)
    };
    match targets.is_empty() {
        true => krate.externs.iter().any(|(name, _)| any_may_mention(tokens, name)),
        false => !targets.iter().all(|name| is_known(name)),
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
        self.unindexed.borrow_mut().push((Unindexed::anything(), why));
    }

    pub(in crate::index) fn note_misread(&self, why: Unread) {
        self.misread.get_or_init(|| why.clone());
        self.note_anything(why);
    }

    /// For code that may define any macro too.
    pub(in crate::index) fn note_any_code(&self, why: Unread) {
        self.unseen.any_macro.get_or_init(|| why.clone());
        self.note_anything(why);
    }

    pub(in crate::index) fn follow_unindexed(&self) {
        let unfollowed = self.unfollowed.take();
        if unfollowed.is_empty() {
            return;
        }
        for (tokens, _) in &unfollowed {
            add_aliases_among(tokens, &mut self.unseen.aliases.borrow_mut());
        }
        let declarers = self.take_aliases_of_dependencies();
        let (meanings, mut imports) = (self.meanings(), self.all_items());
        imports.retain(|item| matches!(item.kind(), ItemKind::ExternCrate | ItemKind::Use));
        let mut followed = Vec::new();
        for (mut tokens, why) in unfollowed {
            let mut words = Words::of(&tokens);
            let reached = meanings.complete(&mut words, &tokens);
            self.note_if_rules_export(&reached, &words);
            tokens.extend(reached);
            if may_assemble_alias(&words) {
                self.unseen.assembled_aliases.borrow_mut().push(words.clone());
            }
            let published = self.published_impls_behind(&tokens, &imports);
            words.add(&published);
            tokens.extend(published);
            followed.push((Unindexed::of(&tokens, words, self), why));
        }
        for (mut code, why) in followed {
            code.add_aliases(&declarers, Crate::may_be_alias_of_dependency);
            code.add_aliases(&self.unseen.assembled_aliases.borrow(), |_| true);
            self.unindexed.borrow_mut().push((code, why));
        }
    }

    /// Those that the unindexed code of the user's other crates spells out count as its own. It gives
    /// the words of the pieces that may assemble more.
    fn take_aliases_of_dependencies(&self) -> Vec<Words> {
        let Some(own) = Crate::by_id(self.id) else { return Vec::new() };
        let mut declarers = Vec::new();
        for other in &own.with_unpublished()[1..] {
            other.impls_from(0);
            let mut aliases = self.unseen.aliases.borrow_mut();
            let mut new = other.unseen.aliases.borrow().clone();
            new.retain(|(name, meaning)| {
                !aliases
                    .iter()
                    .any(|known| known.0 == *name && text_of(&known.1) == text_of(meaning))
            });
            aliases.extend(new);
            declarers.extend_from_slice(&other.unseen.assembled_aliases.borrow());
        }
        declarers
    }

    /// The words that two crates share are mostly the names of `std`.
    fn may_be_alias_of_dependency(name: &str) -> bool {
        !is_primitive(name) && Crate::std().items.borrow().iter().all(|own| own.name() != name)
    }

    /// For the rules that some unindexed code leads to, and all the words of both.
    fn note_if_rules_export(&self, rules: &[Token], words: &Words) {
        if !words.may_spell("macro_export") || self.library.as_deref().is_some_and(is_published) {
            return;
        }
        let is_unforeseen = |own: &&Token| {
            let mut written = Words::default();
            written.add_rules(own);
            !written.names().all(|name| self.may_have_unseen_macro(name))
        };
        let mut definers = rules.iter().filter(|own| own.may_mention("macro_rules"));
        definers.find(is_unforeseen).inspect(|own| self.note_late_export(&own.place));
    }

    /// The rules with an `impl` that these tokens may lead to in a published crate.
    fn published_impls_behind(&self, tokens: &[Token], all_imports: &[Item]) -> Vec<Token> {
        let (called, mut macros) = (others_called_in(tokens), Meanings::default());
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
                root.krate.add_names_of_macros(&mut macros, &mut Default::default());
            }
        }
        let mut reached = macros.behind(tokens, others_called_in);
        reached.retain(|rules| rules.may_mention("impl"));
        reached
    }

    /// Whether they have this word, or a name that unindexed code may give to it.
    pub fn may_name(&self, tokens: &[Token], word: &str) -> bool {
        let aliases = self.unseen.aliases.borrow();
        any_may_mention(tokens, word)
            || aliases.iter().any(|(name, meaning)| {
                any_may_mention(meaning, word) && any_may_mention(tokens, name)
            })
    }

    /// What each of the user's macros, renamed imports and aliases stands for.
    fn meanings(&self) -> Meanings {
        let mut meanings = Meanings::clone(&self.meanings_of_macros());
        for alias in self.items.borrow().iter().filter(|item| item.kind() == ItemKind::Alias) {
            meanings.add(alias.name(), &aliased_in(&alias.raw.tokens));
        }
        for (name, meaning) in self.unseen.aliases.borrow().iter() {
            meanings.add(name, &aliased_in(meaning));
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
