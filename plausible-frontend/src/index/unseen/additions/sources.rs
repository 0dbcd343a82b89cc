//! Finding those names in a macro's input, in its rules, and in an item's attributes.

use super::Additions;
use crate::index::attributes::comma_separated;
use crate::index::derives::adds_no_item;
use crate::index::unseen::shapes::{
    imports_in, is_item_keyword, is_pasted, levels, matches_bodies, passes_keyword, without_insides,
};
use crate::index::{Applied, Item};
use crate::syntax::ast::ItemKind;
use crate::syntax::{Delimiter, Symbol, Token, leaves_of};
use plausible_lean::CollectVec;

impl Additions {
    /// For a macro whose rules are not known, and so may make a name of any word.
    pub fn of_input(by: &Item, input: &[Token]) -> Additions {
        let (mut additions, outside) = (Additions::none(by), without_insides(input, "fn"));
        additions.add_declarations(&outside);
        additions.add_given(&outside);
        for pair in input.windows(2).filter(|pair| matches!(pair[0].word(), "as" | "ref")) {
            additions.declared.add(&pair[1]);
        }
        // A table at the start, as in `duplicate!`, has what may stand anywhere in the rest.
        let table = input.first().filter(|first| first.delimited(Delimiter::Bracket).is_some());
        for cell in leaves_of(table.filter(|_| input.len() > 1)) {
            additions.declared.add(&cell);
            additions.may_be_any |= cell.is(b'*') && additions.has_trait_or_import;
        }
        additions
    }

    /// For `thread_local!`.
    pub fn of_statics(by: &Item, input: &[Token]) -> Additions {
        let mut additions = Additions::none(by);
        for pair in input.windows(2).filter(|pair| pair[0].word() == "static") {
            additions.declared.add(&pair[1]);
        }
        additions
    }

    /// A derive names a new type after the item and itself, as `Builder` makes `ConfigBuilder` of
    /// `Config`, unless an attribute gives it a `name`. An attribute macro that is given the item's
    /// own name may put any of its words in that place.
    pub fn of_attributes(item: &Item) -> Option<Additions> {
        let lists = item.attributes.iter().filter(|own| own.name() == "derive");
        let paths = lists.flat_map(|list| comma_separated(list.arguments()));
        let mut derives = paths.filter_map(|path| leaves_of(path).pop()).collect_vec();
        derives.retain(|derive| !adds_no_item(derive.word()));
        if derives.is_empty() && !item.may_be_rewritten() {
            return None;
        }
        let (mut additions, own) = (Additions::none(item), item.name());
        for word in derives.iter().flat_map(|derive| capitalised_words(derive.word())) {
            let joined = [format!("{own}{word}"), format!("{word}{own}")];
            additions.declared.plain.extend(joined.map(Symbol::from));
        }
        let arguments = leaves_of(item.attributes.iter().flat_map(Applied::arguments));
        for rest in arguments.split(|token| token.word() == "name" && !derives.is_empty()).skip(1) {
            rest.iter().find(|token| !token.is(b'=')).inspect(|name| additions.declared.add(name));
        }
        let names =
            if item.kind() == ItemKind::Use { leaves_of(&*item.raw.tokens) } else { Vec::new() };
        let is_its_name = |word: &Token| {
            word.may_mention(own)
                || names.iter().any(|own| own.name().is_some() && own.word() == word.word())
        };
        if item.may_be_rewritten() && arguments.iter().any(is_its_name) {
            additions.add_given(&arguments);
            additions.has_trait_or_import = item.kind() == ItemKind::Use;
            additions.may_be_any = names.iter().any(|own| own.is(b'*'));
        }
        Some(additions)
    }

    /// Adds what the user's rules spell out, and what they may make of this input.
    pub fn add_rules(&mut self, rules: &[Token], input: &[Token]) {
        let outside = without_insides(rules, "fn");
        let pairs = levels(&outside).into_iter().flat_map(|level| level.windows(2));
        let passed = pairs
            .filter(|pair| pair[0].is(b'!') && pair[1].as_group().is_some())
            .map(|pair| pair[1].clone())
            .collect_vec();
        let given = leaves_of(without_insides(input, "fn").iter().chain(&passed));
        self.add_declarations(&outside);
        self.add_given(&passed);
        for level in levels(&outside) {
            self.add_uses_of_fragments(level, &given);
            self.add_uses_of_keywords(level, &given);
        }
        levels(&outside).into_iter().flatten().for_each(|word| self.spelled.add(word));
        if matches_bodies(rules) {
            for level in levels(input) {
                self.add_names(level);
                level.iter().for_each(|word| self.spelled.add(word));
                self.may_be_any |= brings_any(level);
                self.has_trait_or_import |= has_trait_or_import(level);
            }
        }
        self.may_be_any |= !rules.is_empty() && passes_keyword(input, "include");
    }

    /// A fragment may be an import's path, or the name of a type.
    fn add_uses_of_fragments(&mut self, level: &[Token], given: &[Token]) {
        let is_fragment = |pair: &[Token]| pair[0].is(b'$') && pair[1].word() != "crate";
        self.may_be_any |=
            imports_in(level).any(|import| leaves_of(import).windows(2).any(is_fragment));
        let names_type = |pair: &[Token]| {
            matches!(pair[0].word(), "enum" | "mod" | "struct" | "type" | "union")
                && pair[1].is(b'$')
        };
        if level.windows(2).any(names_type) {
            given.iter().for_each(|word| self.declared.add(word));
        }
    }

    /// A keyword that is passed in may make an item or an import of what follows a fragment.
    fn add_uses_of_keywords(&mut self, level: &[Token], given: &[Token]) {
        let gives_item = given.iter().any(|own| is_item_keyword(own.word()));
        let gives_type =
            given.iter().any(|own| matches!(own.word(), "enum" | "struct" | "type" | "union"));
        let gives_use = given.iter().any(|own| own.word() == "use");
        let is_glob = |pair: &[Token]| pair[0].is(b':') && pair[1].is(b'*');
        self.may_be_any |= gives_use && level.windows(2).any(is_glob);
        for after in level.split(|own| own.is(b'$')).skip(1) {
            let rest = after.get(1..).unwrap_or_default();
            match rest.iter().find(|own| !own.is(b'*') && own.word() != "mut") {
                _ if gives_use => self.add_given(rest),
                Some(name) if gives_type => self.declared.add(name),
                Some(name) if gives_item => self.given.add(name),
                _ => {}
            }
        }
    }

    fn add_given(&mut self, tokens: &[Token]) {
        levels(tokens).into_iter().flatten().for_each(|token| self.given.add(token));
    }

    fn add_declarations(&mut self, tokens: &[Token]) {
        for level in levels(tokens) {
            self.add_names(level);
            level.iter().filter(|own| is_pasted(own)).for_each(|own| self.declared.add(own));
            self.may_be_any |=
                level.iter().filter_map(Token::as_group).any(|own| own.may_paste_anything());
            self.has_trait_or_import |= has_trait_or_import(level);
        }
        // What an inline module imports stays inside it.
        self.may_be_any |= levels(&without_insides(tokens, "mod")).into_iter().any(brings_any);
    }

    /// Adds the names of the items and imports among these tokens, but not inside their groups.
    fn add_names(&mut self, level: &[Token]) {
        let words = level.iter().filter(|own| !matches!(own.word(), "mut" | "ref")).collect_vec();
        for at in 0..words.len() {
            match words[at..] {
                // `*const T` declares nothing.
                [keyword, ..] if keyword.word() == "const" && at > 0 && words[at - 1].is(b'*') => {}
                [start, tilde, ..] if tilde.is(b'~') => {
                    let numbered = vec![start.clone(), tilde.clone()];
                    self.declared.open.push(Token::group(Delimiter::Brace, numbered, &start.place));
                }
                [keyword, _, link, name, ..]
                    if keyword.word() == "crate" && link.word() == "as" =>
                {
                    self.crates.add(name);
                    self.declared.add(name);
                }
                [keyword, name, ..] if is_item_keyword(keyword.word()) => self.declared.add(name),
                _ => {}
            }
        }
        for import in imports_in(level).map(leaves_of) {
            let has_self = import.iter().any(|own| own.word() == "self");
            for (at, word) in import.iter().enumerate() {
                if has_self || import.get(at + 1).is_none_or(|next| !next.is(b':')) {
                    self.imported.add(word);
                }
            }
        }
    }
}

fn has_trait_or_import(level: &[Token]) -> bool {
    level.iter().any(|own| matches!(own.word(), "trait" | "use"))
}

/// Whether there is a glob or an `include!` among these tokens.
fn brings_any(level: &[Token]) -> bool {
    level.windows(2).any(|pair| pair[0].word() == "include" && pair[1].is(b'!'))
        || imports_in(level).any(|import| leaves_of(import).iter().any(|own| own.is(b'*')))
}

/// `Enum` and `Iter`, of `EnumIter`.
fn capitalised_words(name: &str) -> Vec<&str> {
    let starts = name.match_indices(char::is_uppercase).map(|(at, _)| at).chain([name.len()]);
    starts.collect_vec().windows(2).map(|ends| &name[ends[0]..ends[1]]).collect_vec()
}
