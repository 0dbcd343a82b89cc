//! What can be told of tokens that are not parsed: a macro's input, or its rules.

use crate::index::macros::is_standard;
use crate::syntax::{Delimiter, Group, Token, TokenKind, is_reserved, leaves_of, opens_attribute};
use plausible_lean::CollectVec;

const ITEM_KEYWORDS: [&str; 9] =
    ["const", "enum", "fn", "mod", "static", "struct", "trait", "type", "union"];

pub fn is_item_keyword(word: &str) -> bool {
    ITEM_KEYWORDS.contains(&word)
}

fn is_body(token: &Token) -> bool {
    token.as_group().is_some_and(|group| {
        group.delimiter == Delimiter::Brace || group.fragment.as_deref() == Some("block")
    })
}

/// Each run up to a semicolon or a body. In a macro's rules one may hold several items, since a
/// fragment may stand for the end of the first.
pub fn items_in(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split_inclusive(|token| token.is(b';') || is_body(token))
}

/// The tokens of each `use` among these, after its keyword.
pub fn imports_in(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split(|token| token.is(b';')).filter_map(|statement| {
        statement.iter().position(|token| token.word() == "use").map(|at| &statement[at + 1..])
    })
}

/// These tokens, and those of each group inside them.
pub fn levels(tokens: &[Token]) -> Vec<&[Token]> {
    let (mut levels, mut next) = (vec![tokens], 0);
    while let Some(&level) = levels.get(next) {
        next += 1;
        levels.extend(level.iter().filter_map(Token::as_group).map(|group| group.tokens()));
    }
    levels
}

/// With these tokens in place of the group's own.
fn refilled(token: &Token, fill: impl FnOnce(&Group) -> Vec<Token>) -> Token {
    token.as_group().map_or(token.clone(), |own| {
        let group = Group::new(own.delimiter, own.fragment.clone(), fill(own));
        Token::new(TokenKind::Group(group), &token.place)
    })
}

/// With no parameters and no body for each `fn` or `mod`, whichever this keyword is.
pub fn without_insides(tokens: &[Token], keyword: &str) -> Vec<Token> {
    without_insides_but(tokens, keyword, &|_| false)
}

/// The same, but for those that pass the test.
pub fn without_insides_but(
    tokens: &[Token],
    keyword: &str,
    keeps: &dyn Fn(&Group) -> bool,
) -> Vec<Token> {
    let mut kept = Vec::new();
    for item in items_in(tokens) {
        let start = start_of_last(item, keyword).unwrap_or(item.len());
        // A repetition may hold further items.
        let is_inside = |at: usize| {
            at > start && !item[at - 1].is(b'$') && !item[at - 1].is(b'#') && !is_pasted(&item[at])
        };
        kept.extend(item.iter().enumerate().map(|(at, token)| {
            refilled(token, |group| match is_inside(at) {
                true if keeps(group) => group.tokens().to_vec(),
                true => Vec::new(),
                false => without_insides_but(group.tokens(), keyword, keeps),
            })
        }));
    }
    kept
}

/// Where the item that ends this run has its keyword, if it surely has this one.
fn start_of_last(run: &[Token], keyword: &str) -> Option<usize> {
    let starts = |at: &usize| {
        let next = run.get(at + 1);
        let is_named =
            next.is_some_and(|next| next.name().is_some() || next.is(b'$') || is_pasted(next));
        let is_call = called_by(&run[*at..]).is_some();
        let word = run[*at].word();
        is_call || word == "use" || (is_named && is_item_keyword(word) && word != "const")
    };
    (0..run.len()).rfind(starts).filter(|&at| run[at].word() == keyword)
}

/// The macros that they call, but for the standard ones.
pub fn others_called_in(tokens: &[Token]) -> Vec<Token> {
    let mut called = macros_called_in(tokens);
    called.retain(|name| !is_standard(name.word()));
    called
}

/// Whether this code may write an `impl`, as it stands or by a macro.
pub fn may_hold_impl(code: &Group) -> bool {
    ["impl", "include", "mod", "derive"].iter().any(|word| code.may_mention(word))
        || code.may_join_words()
        || !others_called_in(code.tokens()).is_empty()
}

/// The name before each `!`.
pub fn macros_called_in(tokens: &[Token]) -> Vec<Token> {
    let pairs = levels(tokens).into_iter().flat_map(|level| level.windows(2));
    pairs.filter_map(called_by).cloned().collect_vec()
}

/// The same, and each name that an attribute is given.
pub fn macros_named_in(tokens: &[Token]) -> Vec<Token> {
    let mut named = macros_called_in(tokens);
    for level in levels(tokens) {
        for at in (0..level.len()).filter(|&at| opens_attribute(&level[..at])) {
            named.extend(may_be_called_by(level[at].inside()).into_iter().map(|(name, _)| name));
        }
    }
    named
}

/// The macro whose call starts with these tokens. A `$path` stands for its last name.
pub fn called_by(tokens: &[Token]) -> Option<&Token> {
    let [name, bang, ..] = tokens else { return None };
    let name = name.last_unsealed();
    (bang.is(b'!') && (name.name().is_some() || is_pasted(name))).then_some(name)
}

/// Each name in an attribute's arguments that is no key, and whether it has an input of its own.
pub fn may_be_called_by(arguments: &[Token]) -> Vec<(Token, bool)> {
    let mut named = Vec::new();
    for level in levels(arguments) {
        for (at, name) in level.iter().enumerate().filter(|(_, own)| own.name().is_some()) {
            match &level[at + 1..] {
                [equals, ..] if equals.is(b'=') => {}
                [bang, input, ..] if bang.is(b'!') => {
                    named.push((name.clone(), input.as_group().is_some()))
                }
                _ => named.push((name.clone(), false)),
            }
        }
    }
    named
}

pub fn calls_include(tokens: &[Token]) -> bool {
    called_by(tokens).is_some_and(|name| name.word() == "include")
}

fn is_pasted(token: &Token) -> bool {
    token.as_group().is_some_and(|group| group.pasted_pieces().is_some())
}

/// Whether a macro's input starts with one. In `duplicate!`, it has what may stand anywhere in the rest.
pub fn passes_table(code: &[Token]) -> bool {
    let is_template = |call: &[Token]| {
        call[1].is(b'!')
            && !is_standard(call[0].word())
            && matches!(call[2].inside(), [first, _, ..] if first.delimited(Delimiter::Bracket).is_some())
    };
    levels(code).into_iter().any(|level| level.windows(3).any(is_template))
}

/// Whether it starts with a table that has no keyword, and no `*`, and has no other such call inside.
pub fn has_plain_table(input: &[Token]) -> bool {
    let Some((table, rest)) = input.split_first() else { return false };
    let is_plain = |cell: &Token| !is_reserved(cell.word()) && !cell.is(b'*');
    table.delimited(Delimiter::Bracket).is_some()
        && leaves_of([table]).iter().all(is_plain)
        && others_called_in(&without_insides(rest, "fn")).is_empty()
}

/// Whether it is given a file, whose contents may be anything.
pub fn may_open_file(input: &Group) -> bool {
    let opens = |at: usize| match &input.tokens()[at..] {
        [keyword, name, rest @ ..] if keyword.word() == "mod" => {
            (name.name().is_some() || name.is(b'$') || name.as_group().is_some())
                && items_in(rest).next().and_then(<[Token]>::last).is_some_and(|end| end.is(b';'))
        }
        rest => calls_include(rest),
    };
    (input.may_mention("mod") || input.may_mention("include"))
        && ((0..input.tokens().len()).any(opens)
            || input.tokens().iter().filter_map(Token::as_group).any(|own| may_open_file(own)))
}

/// Whether it may give `include!` another name.
pub fn may_import_include(input: &Group) -> bool {
    let imports_it = |import: &[Token]| leaves_of(import).iter().any(|own| own.word() == "include");
    input.may_mention("include")
        && levels(input.tokens()).into_iter().flat_map(imports_in).any(imports_it)
}

#[cfg(test)]
mod tests {
    use super::without_insides;
    use crate::syntax::lex;

    fn keeps(source: &str, word: &str) -> bool {
        let kept = without_insides(&lex(source, &"".into()), "fn");
        kept.iter().any(|token| token.may_mention(word))
    }

    #[test]
    fn a_function_loses_its_parameters_and_its_body() {
        let source = "mod all { pub fn own<const N: usize>(given: u8) -> ! { inner() } }";
        assert!(keeps(source, "own") && !keeps(source, "given") && !keeps(source, "inner"));
    }

    #[test]
    fn what_follows_a_fragment_for_a_body_is_kept() {
        for next in ["later! { kept }", "enum Later { kept }", "$(kept)*", "use later::{kept};"] {
            assert!(keeps(&format!("fn $name() $body {next}"), "kept"), "{next}");
        }
    }

    #[test]
    fn a_functions_type_starts_no_function() {
        assert!(keeps("fn(u8) -> bool, { kept }", "kept"));
    }
}
