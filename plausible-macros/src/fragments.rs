//! An `$expression` of a `macro_rules!` arrives in unseen brackets, which rustc ignores when they come
//! back from a procedural macro. So `$sum * 2` needs real ones.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use syn::{Expr, ExprUnary};

/// Whether a macro has passed a fragment among these tokens.
pub fn are_among(tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| {
        matches!(token, TokenTree::Group(group)
            if group.delimiter() == Delimiter::None || are_among(group.stream()))
    })
}

pub fn parenthesised(tokens: TokenStream) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let each = tokens.iter().enumerate().map(|(at, token)| match token {
        TokenTree::Group(group) if are_among(token.clone().into()) => {
            let may_split = group.delimiter() == Delimiter::None
                && may_be_split(group, &tokens[..at], &tokens[at + 1..]);
            let (delimiter, span) = match may_split {
                true => (Delimiter::Parenthesis, Span::mixed_site().located_at(group.span())),
                false => (group.delimiter(), group.span()),
            };
            let mut group = Group::new(delimiter, parenthesised(group.stream()));
            group.set_span(span);
            group.into()
        }
        other => other.clone(),
    });
    each.collect()
}

/// Whether a neighbour could take a part of it for an operand.
fn may_be_split(fragment: &Group, before: &[TokenTree], after: &[TokenTree]) -> bool {
    let is = |token: &TokenTree, marks: &str| matches!(token, TokenTree::Punct(mark) if marks.contains(mark.as_char()));
    let Ok(mut expr) = syn::parse2::<Expr>(fragment.stream()) else { return false };
    while let Expr::Group(inner) = expr {
        expr = *inner.expr;
    }
    match expr {
        // It may stand in a pattern or be a const argument, where parentheses may not.
        Expr::Unary(ExprUnary { expr, .. }) if matches!(*expr, Expr::Lit(_)) => {
            matches!(after, [dot, TokenTree::Ident(_), ..] if is(dot, "."))
        }
        // Before parentheses, it would be the call of a method.
        Expr::Field(_) => matches!(after, [TokenTree::Group(_), ..]),
        Expr::Assign(_)
        | Expr::Binary(_)
        | Expr::Break(_)
        | Expr::Cast(_)
        | Expr::Closure(_)
        | Expr::Range(_)
        | Expr::Reference(_)
        | Expr::Return(_)
        | Expr::Unary(_) => {
            before.last().into_iter().chain(after.first()).any(|neighbour| !is(neighbour, ",;"))
        }
        _ => false,
    }
}
