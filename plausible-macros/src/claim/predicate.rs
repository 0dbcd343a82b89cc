//! The code that evaluates a predicate and, for the witness, says how it failed.

use super::syntax::Claim;
use crate::tokens::{as_written, leaves, local, mentions};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{BinOp, Expr, Stmt};

/// Statements that return a `Stop` from the case if the predicate fails.
pub fn expand(claim: &Claim, is_modelled: bool, krate: &TokenStream) -> TokenStream {
    let predicate = &claim.predicate;
    let checks = conjuncts(predicate).into_iter().enumerate().map(|(index, conjunct)| {
        compare(conjunct, index, is_modelled, krate)
            .unwrap_or_else(|| conclude(conjunct, index, claim, krate))
    });
    checks.collect()
}

/// The expression, run on the claim's executor if it awaits.
pub fn awaited(expr: &Expr, claim: &Claim, krate: &TokenStream) -> TokenStream {
    match claim.options.get("block_on") {
        Some(executor) if mentions(expr, "await") => {
            quote!(#krate::__private::block_on(async { #expr }, #executor))
        }
        _ => expr.to_token_stream(),
    }
}

fn tries(expr: &Expr) -> bool {
    leaves(expr)
        .iter()
        .any(|token| matches!(token, TokenTree::Punct(punct) if punct.as_char() == '?'))
}

pub fn conjuncts(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::Group(group) => conjuncts(&group.expr),
        Expr::Paren(paren) => conjuncts(&paren.expr),
        Expr::Binary(binary) if matches!(binary.op, BinOp::And(_)) && !leaves_early(expr) => {
            [conjuncts(&binary.left), conjuncts(&binary.right)].concat()
        }
        _ => vec![expr],
    }
}

/// The comparison that a conjunct is, unless it can leave early.
pub fn sides(expr: &Expr) -> Option<&syn::ExprBinary> {
    let Expr::Binary(binary) = expr else { return None };
    let compares = matches!(
        binary.op,
        BinOp::Eq(_) | BinOp::Ne(_) | BinOp::Lt(_) | BinOp::Le(_) | BinOp::Gt(_) | BinOp::Ge(_)
    );
    (compares && !leaves_early(expr)).then_some(binary)
}

fn leaves_early(expr: &Expr) -> bool {
    mentions(expr, "await") || mentions(expr, "return") || tries(expr)
}

fn compare(
    expr: &Expr,
    index: usize,
    is_modelled: bool,
    krate: &TokenStream,
) -> Option<TokenStream> {
    let syn::ExprBinary { left, op, right, .. } = sides(expr)?;
    let ([case, l, r], source) = (["case", "left", "right"].map(local), as_written(expr));
    let [shown_left, shown_right] =
        [&l, &r].map(|side| quote!(&(&#krate::__private::Probe(#side)).__plausible_show()));
    let trial = local("trial");
    let is_equality = matches!(op, BinOp::Eq(_));
    let observed = [&l, &r]
        .into_iter()
        .filter(|_| is_modelled)
        .map(|side| quote!((&#krate::__private::Probe(#side)).__plausible_observe(&mut #trial);));
    Some(quote! {
        match (&(#left), &(#right)) {
            (#l, #r) => {
                if !(*#l #op *#r) {
                    return ::core::result::Result::Err(#case.falsified(#index, || #krate::__private::comparison(#source, #is_equality, #shown_left, #shown_right)));
                }
                #(#observed)*
            }
        };
    })
}

fn conclude(expr: &Expr, index: usize, claim: &Claim, krate: &TokenStream) -> TokenStream {
    let span = Span::mixed_site().located_at(expr.span());
    let (case, result) = (local("case"), Ident::new("__result", span));
    let source = if claim.body.is_some() { "the property".to_owned() } else { as_written(expr) };
    // Nothing else would say what `?` converts errors into.
    let annotated = match tries(expr) && ends_in_plain_ok(expr) {
        true => syn::parse_quote!(#krate::__private::with_any_error(#expr)),
        false => expr.clone(),
    };
    let value = awaited(&annotated, claim, krate);
    let concluded = quote_spanned!(span=> &#result);
    quote! {
        let #result = (|| #value)();
        let #result: &dyn #krate::__private::Conclusion = #concluded;
        if !#result.holds() {
            return ::core::result::Result::Err(#case.falsified(#index, || #result.explain(#source)));
        }
    }
}

fn ends_in_plain_ok(expr: &Expr) -> bool {
    match expr {
        Expr::Block(block) => {
            matches!(block.block.stmts.last(), Some(Stmt::Expr(last, None)) if ends_in_plain_ok(last))
        }
        Expr::Call(call) => matches!(&*call.func, Expr::Path(path) if path.path.is_ident("Ok")),
        _ => false,
    }
}
