//! A parser's own types as they stand: a borrowed tree, with a weight and a discarded case.

use plausible::{Arbitrary, Tree, assume, check};

#[derive(Debug, Arbitrary, Tree)]
enum Token<'a> {
    #[plausible(weight = 4)]
    Word(&'a str),
    Comma,
    Group(&'a [Token<'a>]),
}

/// The bug: a word with a bracket in it is written as it is.
fn written(token: &Token<'_>) -> String {
    match token {
        Token::Word(word) => (*word).to_owned(),
        Token::Comma => ",".to_owned(),
        Token::Group(tokens) => format!("({})", tokens.iter().map(written).collect::<String>()),
    }
}

fn has_balanced_brackets(token: &Token<'_>) -> bool {
    let text = written(token);
    assume!(!text.is_empty());
    text.matches('(').count() == text.matches(')').count()
}

fn main() {
    println!("{}", check!(for t in L[Token<'static>, depth <= 4], has_balanced_brackets(t)));
}
