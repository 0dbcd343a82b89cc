//! A claim's tokens, as the front end reads them.

use crate::claim::{self, Claim, Relation, Subject, conjuncts, sides};
use plausible_frontend::claim::{Axis, Bound, Clause, Conjunct, Passing, Space};
use plausible_frontend::{Delimiter, Location, Place, Token, Unread};
use proc_macro2::{Spacing, Span, TokenTree};
use quote::{ToTokens, quote};

pub fn locate(span: Span) -> Result<Location, Unread> {
    let span = span.unwrap();
    plausible_frontend::locate(span.local_file().as_deref(), span.line(), span.column())
}

pub fn tokens(syntax: &impl ToTokens) -> Vec<Token> {
    let mut converted = Vec::new();
    let mut stream = syntax.to_token_stream().into_iter();
    while let Some(token) = stream.next() {
        let span = token.span().unwrap();
        let place = Place { file: span.file().into(), line: span.line() as u32 };
        converted.push(match token {
            TokenTree::Punct(mark) if mark.as_char() == '\'' => Token::lifetime(
                &stream.next().map(|name| name.to_string()).unwrap_or_default(),
                &place,
            ),
            TokenTree::Punct(mark) => {
                Token::punct(mark.as_char(), mark.spacing() == Spacing::Joint, &place)
            }
            TokenTree::Group(group) => {
                let delimiter = match group.delimiter() {
                    proc_macro2::Delimiter::Parenthesis => Delimiter::Parenthesis,
                    proc_macro2::Delimiter::Bracket => Delimiter::Bracket,
                    proc_macro2::Delimiter::Brace => Delimiter::Brace,
                    proc_macro2::Delimiter::None => Delimiter::Invisible,
                };
                Token::group(delimiter, tokens(&group.stream()), &place)
            }
            atom => Token::atom(&atom.to_string(), &place),
        });
    }
    converted
}

pub fn claim(claim: &Claim) -> plausible_frontend::claim::Claim {
    let conjunct = |expr: &syn::Expr| match sides(expr) {
        Some(_) => Conjunct::Comparison(tokens(expr)),
        None => Conjunct::Other(tokens(expr)),
    };
    plausible_frontend::claim::Claim {
        clauses: claim.clauses.iter().map(clause).collect(),
        conjuncts: conjuncts(&claim.predicate).into_iter().map(conjunct).collect(),
        label: claim.options.get("label").map(tokens),
        has_examples: claim.options.get("examples").is_some(),
        using: claim.using.iter().map(tokens).collect(),
        trusting: claim.trusting.iter().map(tokens).collect(),
    }
}

/// The name of the function that a `#[property]` calls.
pub fn property_name(claim: &Claim) -> Option<String> {
    let name = claim.body.as_ref().and(claim.predicate.to_token_stream().into_iter().next())?;
    Some(name.to_string().trim_start_matches("r#").to_owned())
}

fn clause(clause: &claim::Clause) -> Clause {
    match clause {
        claim::Clause::For { name, space: own, passing } => Clause::For {
            name: tokens(name).remove(0),
            space: space(own),
            passing: match passing {
                claim::Passing::ByType => Passing::ByType,
                claim::Passing::ByReference => Passing::ByReference,
                claim::Passing::Owned => Passing::Owned,
            },
        },
        claim::Clause::Let { pattern, ty, value } => {
            let ty = ty.iter();
            Clause::Let(tokens(&quote!(let #pattern #(: #ty)* = #value)))
        }
        claim::Clause::Assuming(guard) => Clause::Assuming(tokens(guard)),
    }
}

fn space(space: &claim::Space) -> Space {
    match space {
        claim::Space::Inside(language) => match &language.subject {
            Subject::Type(ty) => {
                Space::Language(tokens(ty), language.bounds.iter().map(bound).collect())
            }
            Subject::Json | Subject::Schema(_) => Space::Other("of JSON"),
            Subject::Reachable(ty) => {
                Space::Machine(tokens(ty), language.bounds.iter().map(bound).collect())
            }
            Subject::Serde(_) | Subject::Written(_) => {
                Space::Other("drawn by other code than a derive")
            }
        },
        claim::Space::Outside(_) => Space::Other("outside a language"),
        claim::Space::Other(expr) => Space::Expression(tokens(expr)),
    }
}

fn bound(bound: &claim::Bound) -> Bound {
    let (least, most) = match bound.relation {
        Relation::AtMost(offset) => (None, Some(offset)),
        Relation::AtLeast(offset) => (Some(offset), None),
        Relation::Exactly => (Some(0), Some(0)),
    };
    let axis = match bound.axis {
        claim::Axis::Depth => Axis::Depth,
        claim::Axis::Nodes => Axis::Nodes,
        claim::Axis::Width => Axis::Width,
        claim::Axis::Len => Axis::Len,
    };
    Bound { axis, least, most, limit: tokens(&bound.limit) }
}
