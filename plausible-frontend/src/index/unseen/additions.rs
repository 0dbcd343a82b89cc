//! The names that something which is not read may add to its scope.

use super::shapes::{
    imports_in, is_item_keyword, is_pasted, levels, passes_keyword, without_insides,
};
use crate::index::attributes::comma_separated;
use crate::index::derives::adds_no_item;
use crate::index::resolve::{is_primitive, is_trait_of_std};
use crate::index::{Applied, Item, Namespace};
use crate::syntax::ast::ItemKind;
use crate::syntax::{Delimiter, Symbol, Token, leaves_of};
use crate::unread::Unread;
use plausible_lean::CollectVec;
use std::collections::BTreeSet;

pub struct Additions {
    /// A macro's call, an `extern` block, or an item with attributes.
    by: Item,
    /// Those that stand where an item or an import has its name.
    declared: Names,
    /// Those that stand anywhere outside a function.
    given: Names,
    /// Those that an import brings, which alone may be a macro's.
    imported: Names,
    /// Those of an `extern crate .. as`.
    crates: Names,
    has_trait_or_import: bool,
    /// Whether there is a glob, an `include!`, or an import or a name made wholly of fragments.
    pub(super) may_be_any: bool,
}

#[derive(Default)]
struct Names {
    plain: BTreeSet<Symbol>,
    /// Tokens that may stand for other names than they spell.
    open: Vec<Token>,
}

impl Names {
    fn add(&mut self, token: &Token) {
        match token.name() {
            Some(name) if !token.is_ambiguous() => drop(self.plain.insert(name.text.clone())),
            Some(_) => self.open.push(token.clone()),
            None => self.open.extend(is_pasted(token).then(|| token.clone())),
        }
    }

    fn may_have(&self, name: &str) -> bool {
        self.plain.contains(name) || self.open.iter().any(|token| token.may_mention(name))
    }
}

impl Additions {
    pub fn none(by: &Item) -> Additions {
        let [declared, given, imported, crates] = [(); 4].map(|()| Names::default());
        let by = by.clone();
        Additions {
            by,
            declared,
            given,
            imported,
            crates,
            has_trait_or_import: false,
            may_be_any: false,
        }
    }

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
        for rest in arguments.split(|token| token.word() == "name").skip(1) {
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
        }
        Some(additions)
    }

    /// Adds what the user's rules spell out, and what they may make of this input.
    pub(super) fn add_rules(&mut self, rules: &[Token], input: &[Token]) {
        let (outside, given) =
            (without_insides(rules, "fn"), leaves_of(&without_insides(input, "fn")));
        let gives = |test: fn(&str) -> bool| given.iter().any(|own| test(own.word()));
        self.add_declarations(&outside);
        // A keyword that is passed in may make an item or an import of what follows a fragment.
        let (gives_item, gives_use) = (gives(is_item_keyword), gives(|word| word == "use"));
        for level in levels(&outside) {
            let is_fragment = |pair: &[Token]| pair[0].is(b'$') && pair[1].word() != "crate";
            let is_glob = |pair: &[Token]| pair[0].is(b':') && pair[1].is(b'*');
            self.may_be_any |= (level.windows(2).any(is_glob) && gives_use)
                || imports_in(level).any(|import| leaves_of(import).windows(2).any(is_fragment));
            for after in level.split(|own| own.is(b'$')).skip(1) {
                let rest = after.get(1..).unwrap_or_default();
                match rest.iter().find(|own| !own.is(b'*') && own.word() != "mut") {
                    _ if gives_use => self.add_given(rest),
                    Some(name) if gives_item => self.given.add(name),
                    _ => {}
                }
            }
            for call in level.windows(2).filter(|pair| pair[0].is(b'!')) {
                self.add_given(&call[1..]);
            }
            let names_type = |pair: &[Token]| {
                matches!(pair[0].word(), "enum" | "mod" | "struct" | "type" | "union")
                    && pair[1].is(b'$')
            };
            if level.windows(2).any(names_type) {
                given.iter().for_each(|word| self.declared.add(word));
            }
        }
        // Rules that match a head and its braces may set free the contents of a function or a module.
        let pairs =
            rules.iter().filter_map(Token::as_group).flat_map(|all| all.tokens().windows(2));
        let matchers = pairs.filter(|pair| pair[1].is(b'=')).filter_map(|pair| pair[0].as_group());
        let has_body = |pair: &[Token]| {
            !pair[0].is(b';') && !pair[0].is(b',') && pair[1].delimited(Delimiter::Brace).is_some()
        };
        if matchers.flat_map(|own| levels(own.tokens())).any(|level| level.windows(2).any(has_body))
        {
            for level in levels(input) {
                self.add_names(level);
                self.may_be_any |= brings_any(level);
            }
        }
        self.may_be_any |= !rules.is_empty() && passes_keyword(input, "include");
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
            self.has_trait_or_import |=
                level.iter().any(|own| matches!(own.word(), "trait" | "use"));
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

    /// A primitive type's name is taken for a use of it, unless it is declared.
    pub fn may_define(&self, name: &str, namespace: Namespace) -> bool {
        let is_given =
            || (namespace == Namespace::Value || !is_primitive(name)) && self.given.may_have(name);
        self.imported.may_have(name)
            || (namespace != Namespace::Macro && (self.declared.may_have(name) || is_given()))
    }

    pub fn may_name_crate(&self, name: &str) -> bool {
        self.crates.may_have(name)
    }

    /// Whether it has a trait or an import, or just the name of a trait that is not found.
    pub fn may_bring_trait(&self) -> bool {
        let needs_it = |item: &Item| {
            let of = item.header().ok().and_then(|header| header.traits.first());
            of.is_some_and(|of| {
                let name = of.segments.last().map_or("", |last| &last.name.text);
                self.may_define(name, Namespace::Type)
                    && !is_trait_of_std(name)
                    && item.scope.resolve_nearby(of, Namespace::Type).is_err()
            })
        };
        let impls = || self.by.scope.krate.impls.borrow().clone();
        self.has_trait_or_import || impls().iter().any(needs_it)
    }

    /// The doubt that it might supply this.
    pub fn doubt(&self, what: &str) -> Unread {
        let supplier = match self.by.kind() {
            ItemKind::MacroCall => format!("the macro `{}!`", self.by.name()),
            ItemKind::ExternBlock => "an `extern` block".to_owned(),
            _ => format!("an attribute of `{}`", self.by.name()),
        };
        Unread::uncertain(format!("{supplier} might supply {what}")).at(self.by.raw.place())
    }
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
