//! The names that a macro may define, if it could not be expanded. It is trusted to define only
//! those that it is given, or that the user's rules for it spell out.

use super::attributes::string;
use super::resolve::{is_primitive, is_trait_of_std};
use super::unindexed::names_among;
use super::{Crate, Item, Namespace, Scope, Site};
use crate::syntax::ast::Path;
use crate::syntax::{Delimiter, Group, Token, TokenKind, leaves_of, may_number_into};
use crate::unread::Unread;
use plausible_lean::CollectVec;
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;

const ITEM_KEYWORDS: [&str; 9] =
    ["const", "enum", "fn", "mod", "static", "struct", "trait", "type", "union"];

pub(super) fn is_item_keyword(word: &str) -> bool {
    ITEM_KEYWORDS.contains(&word)
}

impl Site {
    /// Notes that a call which is not expanded may hold an `impl`.
    pub(super) fn note_may_implement(&self, call: &Item, input: &Group) {
        let why = format!("the macro `{}!` might write an `impl`", call.name());
        let (krate, doubt) = (&self.scope.krate, Unread::uncertain(why).at(call.raw.place()));
        if may_open_file(input) || names_folder_of_code(input, krate) {
            krate.note_anything(doubt.clone());
        }
        if self.scope.is_module || input.may_mention("impl") {
            krate.note_unindexed(&call.raw.tokens, doubt);
        }
    }

    /// Notes what the rules of a macro of the user's may make of the words that it is given.
    pub(super) fn note_may_declare(&self, call: &Item, path: &Path, input: &Group) {
        let (rules, mut words) = (self.rules_behind(path, input), leaves_of(input.tokens()));
        words.retain(|word| word.name().is_some());
        let declares_given = |keywords: &[&str]| {
            let is_one = |pair: &[Token]| keywords.contains(&pair[0].word()) && pair[1].is(b'$');
            outside_functions(&rules, &|tokens| tokens.windows(2).any(is_one))
        };
        let declare = |tokens: Vec<Token>| {
            let declared = Group::new(Delimiter::Brace, None, tokens);
            self.scope.unexpanded.borrow_mut().push((call.clone(), declared));
        };
        let all_rules = Group::new(Delimiter::Brace, None, rules.clone());
        if outside_functions(&rules, &imports_given) || may_define_any(&all_rules) {
            let why = format!("the macro `{}!` might import any name", call.name());
            self.scope.note_gap(Unread::uncertain(why).at(call.raw.place()));
        }
        if outside_functions(&rules, &brings_trait) {
            declare(vec![Token::atom("trait", call.raw.place())]);
        }
        if declares_given(&["enum", "mod", "struct", "type", "union"]) {
            let keyword = Token::atom("type", call.raw.place());
            let primitives = words.iter().filter(|word| is_primitive(word.word()));
            declare(primitives.flat_map(|own| [keyword.clone(), own.clone()]).collect_vec());
        }
        let pasted = pasted_among(&without_bodies(&rules, "fn"));
        if pasted.iter().filter_map(Token::as_group).any(|own| own.may_paste_anything()) {
            let why = format!("the macro `{}!` might paste any name", call.name());
            self.scope.note_gap(Unread::uncertain(why).at(call.raw.place()));
        }
        declare([names_declared_in(&rules), pasted].concat());
        let leaves = leaves_of(rules.iter().chain(input.tokens()));
        for defined in leaves.windows(3).filter(|own| own[0].word() == "macro_rules") {
            let names = if defined[2].is(b'$') { &words[..] } else { &defined[2..] };
            let names = names.iter().filter_map(Token::name).map(|name| name.text.clone());
            self.scope.krate.unseen_macros.borrow_mut().extend(names);
        }
    }

    /// The rules of each macro of the user's that the call may lead to, going by names alone.
    fn rules_behind(&self, path: &Path, input: &Group) -> Vec<Token> {
        let meanings = self.scope.krate.meanings_of_macros();
        let called = path.segments.last().map(|last| &*last.name.text);
        let mut pending = names_among(&without_bodies(input.tokens(), "fn"), &meanings);
        pending.extend(called.filter(|name| meanings.contains_key(*name)));
        let (mut seen, mut rules) = (Vec::new(), Vec::new());
        while let Some(name) = pending.pop() {
            if !seen.contains(&name) {
                seen.push(name);
                pending.extend(names_among(&without_bodies(&meanings[name], "fn"), &meanings));
                rules.extend(meanings[name].iter().filter(|own| own.as_group().is_some()).cloned());
            }
        }
        rules
    }
}

/// The names that these tokens paste together.
fn pasted_among(tokens: &[Token]) -> Vec<Token> {
    let pasted = tokens.iter().flat_map(|token| match token.as_group() {
        Some(group) if group.pasted_pieces().is_some() => vec![token.clone()],
        Some(group) => pasted_among(group.tokens()),
        None => Vec::new(),
    });
    pasted.collect_vec()
}

/// The imports that these rules spell out, and the names of their items, each after a keyword.
fn names_declared_in(rules: &[Token]) -> Vec<Token> {
    let mut leaves = leaves_of(rules);
    leaves.retain(|own| !matches!(own.word(), "mut" | "ref"));
    // `*const T` declares nothing.
    let declares = |own: &&[Token]| {
        is_item_keyword(own[0].word())
            && own[1].name().is_some()
            && !is_item_keyword(own[1].word())
            && (own[0].word() != "const" || own.get(2).is_some_and(|next| next.is(b':')))
    };
    let runs = (0..leaves.len().saturating_sub(1)).map(|at| &leaves[at..]);
    let imports = leaves.split(|own| own.is(b';')).flat_map(|statement| {
        let import = statement.iter().skip_while(|own| own.word() != "use").collect_vec();
        let is_last = |at: &usize| {
            import.get(at + 1).is_none_or(|next| !next.is(b':'))
                || import[*at..].iter().any(|own| own.word() == "self")
        };
        (1..import.len())
            .filter(is_last)
            .map(|at| import[at])
            .filter(|own| own.name().is_some())
            .collect_vec()
    });
    let names = runs.filter(declares).map(|own| &own[1]).chain(imports);
    names.flat_map(|name| [Token::atom("type", &name.place), name.clone()]).collect_vec()
}

/// Whether these tokens of a template have a `use` with a fragment in it.
fn imports_given(tokens: &[Token]) -> bool {
    tokens.split(|token| token.is(b';')).any(|statement| {
        let leaves = leaves_of(statement.iter().skip_while(|token| token.word() != "use"));
        leaves.windows(2).any(|pair| pair[0].is(b'$') && pair[1].word() != "crate")
    })
}

/// Of the input of `thread_local!`, just the names that it defines.
pub(super) fn names_of_statics(input: &Group) -> Rc<Group> {
    let declarations = input.tokens().windows(2).filter(|pair| pair[0].word() == "static");
    Group::new(Delimiter::Brace, None, declarations.flatten().cloned().collect_vec())
}

/// For the input of `thread_local!`, which adds none of its own.
pub(super) fn may_hold_impl(input: &Group) -> bool {
    let calls_macro = |pair: &[Token]| pair[1].is(b'!') && pair[0].name().is_some();
    let leaves = leaves_of(input.tokens());
    ["impl", "mod", "derive"].iter().any(|word| input.may_mention(word))
        || leaves.windows(2).any(calls_macro)
}

/// Any name outside the functions that it is given. That of a primitive type must be declared.
pub(super) fn may_define(input: &Group, name: &str, namespace: Namespace) -> bool {
    let is_name = |token: &Token| match token.as_group() {
        Some(group) => group.may_paste_into(name),
        None => token.may_mention(name),
    };
    let follows = |keywords: &[&str], tokens: &[Token]| {
        tokens.windows(2).any(|pair| is_name(&pair[1]) && keywords.contains(&pair[0].word()))
    };
    let is_imported = |tokens: &[Token]| {
        tokens.split(|token| token.is(b';')).any(|statement| {
            let mut import = statement.iter().skip_while(|token| token.word() != "use");
            import.any(|token| token.may_mention(name))
        })
    };
    let is_declared = |tokens: &[Token]| {
        follows(&ITEM_KEYWORDS, tokens) || is_imported(tokens) || may_number_into(tokens, name)
    };
    namespace != Namespace::Macro
        && input.may_mention(name)
        && (follows(&["as", "ref"], input.tokens())
            || outside_functions(input.tokens(), &is_declared)
            || (!is_primitive(name)
                && outside_functions(input.tokens(), &|own| own.iter().any(is_name))))
}

/// Whether it is given an `extern crate` that is renamed so.
pub(super) fn may_name_crate(input: &Group, name: &str) -> bool {
    let renames = |own: &[Token]| {
        own[0].word() == "crate" && own[2].word() == "as" && own[3].may_mention(name)
    };
    input.may_mention("extern")
        && outside_functions(input.tokens(), &|own| own.windows(4).any(renames))
}

/// Whether it is given the path of one in the package, from which it may declare modules.
fn names_folder_of_code(input: &Group, krate: &Crate) -> bool {
    let folder = input.tokens().last().and_then(string).zip(krate.variable("CARGO_MANIFEST_DIR"));
    let entries =
        folder.and_then(|(own, package)| fs::read_dir(PathBuf::from(package).join(own)).ok());
    entries
        .into_iter()
        .flatten()
        .flatten()
        .any(|file| file.path().extension().is_some_and(|own| own == "rs"))
}

/// Whether it is given a file, whose contents may be anything.
pub(super) fn may_open_file(input: &Group) -> bool {
    let opens = |at: usize| match &input.tokens()[at..] {
        [keyword, dollar, _, end, ..] if keyword.word() == "mod" && dollar.is(b'$') => end.is(b';'),
        [keyword, _, end, ..] if keyword.word() == "mod" => end.is(b';'),
        [name, bang, _, ..] => name.word() == "include" && bang.is(b'!'),
        _ => false,
    };
    (input.may_mention("mod") || input.may_mention("include"))
        && ((0..input.tokens().len()).any(opens)
            || input.tokens().iter().filter_map(Token::as_group).any(|own| may_open_file(own)))
}

/// Whether it is given a glob import or an `include!`, and so may define any name.
pub(super) fn may_define_any(input: &Group) -> bool {
    fn has_star(token: &Token) -> bool {
        token.is(b'*') || token.as_group().is_some_and(|own| own.tokens().iter().any(has_star))
    }
    let brings = |tokens: &[Token]| {
        tokens.windows(2).any(|pair| pair[0].word() == "include" && pair[1].is(b'!'))
            || tokens.split(|token| token.is(b';')).any(|statement| {
                statement.iter().skip_while(|token| token.word() != "use").any(has_star)
            })
    };
    // What an inline module imports stays inside it.
    outside_functions(&without_bodies(input.tokens(), "mod"), &brings)
}

/// With nothing in the braces of each item that has this keyword.
fn without_bodies(tokens: &[Token], keyword: &str) -> Vec<Token> {
    let (mut is_in_item, mut kept) = (false, Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        let is_body = token.delimited(Delimiter::Brace).is_some();
        let is_pointer =
            tokens.get(at + 1).is_some_and(|next| next.delimited(Delimiter::Parenthesis).is_some());
        is_in_item |= token.word() == keyword && !is_pointer;
        kept.push(match token.as_group() {
            Some(group) => {
                let inside = if is_in_item && is_body {
                    Vec::new()
                } else {
                    without_bodies(group.tokens(), keyword)
                };
                let group = Group::new(group.delimiter, group.fragment.clone(), inside);
                Token::new(TokenKind::Group(group), &token.place)
            }
            None => token.clone(),
        });
        is_in_item &= !is_body && !token.is(b';');
    }
    kept
}

fn brings_trait(tokens: &[Token]) -> bool {
    tokens.iter().any(|own| matches!(own.word(), "trait" | "use"))
}

/// Whether it is given a trait or an import, or just the name of a trait that is not found.
pub(super) fn may_bring_trait(input: &Group, scope: &Scope) -> bool {
    let is_given = |name: &str| input.tokens().iter().any(|own| own.word() == name);
    let needs_it = |item: &Item| {
        let of = item.header().ok().and_then(|header| header.traits.first().cloned());
        of.is_some_and(|of| {
            of.segments
                .last()
                .is_some_and(|last| is_given(&last.name.text) && !is_trait_of_std(&last.name.text))
                && item.scope.resolve_nearby(&of, Namespace::Type).is_err()
        })
    };
    let impls = || scope.krate.impls.borrow().clone();
    outside_functions(input.tokens(), &brings_trait) || impls().iter().any(needs_it)
}

/// Whether the test holds of these tokens, or of those in a group that is no part of a function.
fn outside_functions(tokens: &[Token], test: &dyn Fn(&[Token]) -> bool) -> bool {
    let mut is_in_function = false;
    test(tokens)
        || tokens.iter().enumerate().any(|(at, token)| {
            let is_named = tokens.get(at + 1).is_some_and(|next| next.as_group().is_none());
            let group = token.as_group().filter(|_| !is_in_function);
            let is_sealed_block =
                token.as_group().is_some_and(|own| own.fragment.as_deref() == Some("block"));
            let ends =
                token.is(b';') || token.delimited(Delimiter::Brace).is_some() || is_sealed_block;
            is_in_function = (is_in_function || (token.word() == "fn" && is_named)) && !ends;
            group.is_some_and(|group| outside_functions(group.tokens(), test))
        })
}
