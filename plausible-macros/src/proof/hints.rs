//! The literals in a claim and in the functions that it calls. Code that singles a value out is
//! likely to be wrong at that value, and no random draw would hit it.

use crate::claim::{Claim, literal_value};
use crate::source::{Definition, ItemRef, Location, Namespace, Scope, TokenKind, all_tokens};
use proc_macro2::TokenStream;
use quote::quote;
use std::rc::Rc;
use syn::{Expr, ExprLit, Lit};

const MAX_ITEMS: usize = 24;
const MAX_HINTS: usize = 24;
const LONGEST_ITEM: usize = 20_000;

#[derive(Default)]
struct Found {
    numbers: Vec<i128>,
    texts: Vec<String>,
    items: Vec<ItemRef>,
}

pub fn of(claim: &Claim, location: Option<&Location>, krate: &TokenStream) -> TokenStream {
    let mut found = Found::default();
    let guards = claim.clauses.iter().filter_map(|clause| clause.expression());
    for expr in guards.chain([claim.body.as_ref().unwrap_or(&claim.predicate)]) {
        found.scan(&quote!(#expr).to_string(), location.map(|location| &location.scope));
    }
    let mut next = 0;
    while let Some(item) = found.items.get(next).cloned() {
        found.scan(item.text(), Some(&item.scope));
        next += 1;
    }
    let Found { numbers, texts, .. } = found;
    quote!(#krate::__private::Hints { numbers: &[#(#numbers),*], texts: &[#(#texts),*] })
}

impl Found {
    fn scan(&mut self, text: &str, scope: Option<&Rc<Scope>>) {
        let tokens =
            if text.len() <= LONGEST_ITEM { all_tokens(text, 0..text.len()) } else { Vec::new() };
        let mut path: Vec<String> = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            match token.kind {
                TokenKind::Literal => {
                    self.literal(token.text(text), index > 0 && tokens[index - 1].is(b'-'))
                }
                TokenKind::Word => path.push(token.text(text).to_owned()),
                _ => {}
            }
            let goes_on = token.is(b':')
                || matches!(tokens[index + 1..], [first, second, ..] if first.is(b':') && second.is(b':'));
            if !goes_on
                && let (Some(scope), false) = (scope, path.is_empty())
                && let Ok((Definition::Item(item), [])) =
                    scope.resolve(&std::mem::take(&mut path), Namespace::Confirmed)
                && self.items.len() < MAX_ITEMS
                && !self.items.contains(&item)
            {
                self.items.push(item);
            }
        }
    }

    fn literal(&mut self, text: &str, negated: bool) {
        // What the compiler's lexer cannot read is a hard error, and our scanner cuts `1e-3` in two.
        let is_whole = text.bytes().all(|byte| byte.is_ascii_digit() || b"_iusz".contains(&byte))
            || text.starts_with("0x")
            || (text.len() > 2 && text.ends_with(['"', '\'']));
        let Some(expr) =
            (is_whole && text.len() <= 80).then(|| syn::parse_str::<Expr>(text).ok()).flatten()
        else {
            return;
        };
        let text = match &expr {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
            Expr::Lit(ExprLit { lit: Lit::Char(character), .. }) => {
                Some(character.value().to_string())
            }
            _ => None,
        };
        let number = literal_value(&expr)
            .filter(|number| *number > 2)
            .map(|number| if negated { -number } else { number });
        add(&mut self.numbers, number);
        add(&mut self.texts, text);
    }
}

fn add<T: PartialEq>(all: &mut Vec<T>, new: Option<T>) {
    if let Some(new) = new.filter(|new| all.len() < MAX_HINTS && !all.contains(new)) {
        all.push(new);
    }
}
