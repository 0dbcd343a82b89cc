//! What follows `in`: a language in brackets, or any expression.

use crate::tokens::Errors;
use proc_macro2::{Ident, Span};
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, ExprUnary, Lit, Token, Type, UnOp, token};

mod keyword {
    syn::custom_keyword!(L);
    syn::custom_keyword!(outside);
    syn::custom_keyword!(json);
    syn::custom_keyword!(schema);
    syn::custom_keyword!(reachable);
    syn::custom_keyword!(serde);
    syn::custom_keyword!(written);
}

pub enum Space {
    Inside(Language),
    Outside(Language),
    Other(Expr),
}

pub struct Language {
    pub subject: Subject,
    pub bounds: Vec<Bound>,
}

pub enum Subject {
    Type(Type),
    Json,
    Schema(Expr),
    /// The states of a `#[machine]`.
    Reachable(Type),
    /// What a type's `Deserialize` accepts.
    Serde(Type),
    /// The trees that a function builds, one record for each call.
    Written(Expr),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Depth,
    Nodes,
    Width,
    Len,
}

/// `in [a, b]` is read as two bounds.
pub struct Bound {
    pub axis: Axis,
    pub name: Ident,
    pub relation: Relation,
    pub limit: Expr,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    /// At most the limit plus this.
    AtMost(i8),
    AtLeast(i8),
    Exactly,
}

const AXES: [(&str, Axis); 4] =
    [("depth", Axis::Depth), ("nodes", Axis::Nodes), ("width", Axis::Width), ("len", Axis::Len)];

/// The value of an integer literal, perhaps negated.
pub fn literal_value(expr: &Expr) -> Option<i128> {
    match expr {
        Expr::Lit(ExprLit { lit: Lit::Int(literal), .. }) => literal.base10_parse().ok(),
        Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => literal_value(expr)?.checked_neg(),
        Expr::Group(group) => literal_value(&group.expr),
        Expr::Paren(paren) => literal_value(&paren.expr),
        _ => None,
    }
}

impl Parse for Space {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let outside = input.peek(keyword::outside) && input.peek2(syn::Ident);
        if outside {
            input.parse::<keyword::outside>()?;
        }
        if !(input.peek(keyword::L) && input.peek2(token::Bracket)) {
            return match outside {
                true => Err(input
                    .error("`outside` applies to a language; write `outside L[Type, depth <= 5]`")),
                false => input.parse().map(Space::Other),
            };
        }
        input.parse::<keyword::L>()?;
        let content;
        syn::bracketed!(content in input);
        content.parse().map(if outside { Space::Outside } else { Space::Inside })
    }
}

impl Parse for Language {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let subject = if input.peek(keyword::json) && !input.peek2(Token![::]) {
            input.parse::<keyword::json>().map(|_| Subject::Json)?
        } else if input.peek(keyword::schema) && input.peek2(token::Paren) {
            Subject::Schema(argument(input)?)
        } else if input.peek(keyword::reachable) && input.peek2(token::Paren) {
            Subject::Reachable(argument(input)?)
        } else if input.peek(keyword::serde) && input.peek2(token::Paren) {
            Subject::Serde(argument(input)?)
        } else if input.peek(keyword::written) && input.peek2(token::Paren) {
            Subject::Written(argument(input)?)
        } else {
            Subject::Type(input.parse()?)
        };
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
        let bounds = parse_bounds(input)?;
        match bounds.iter().find(|bound| bound.axis != Axis::Len) {
            Some(bound) if matches!(subject, Subject::Reachable(_)) => {
                Err(syn::Error::new_spanned(
                    &bound.name,
                    "a machine is bounded by `len`, the number of its steps",
                ))
            }
            _ => Ok(Language { subject, bounds }),
        }
    }
}

/// What is in the parentheses after a keyword.
fn argument<T: Parse>(input: ParseStream<'_>) -> syn::Result<T> {
    input.parse::<Ident>()?;
    let content;
    syn::parenthesized!(content in input);
    content.parse()
}

/// Whether these tokens start like a bound, rightly named or not.
pub fn starts_with_bound(input: ParseStream<'_>) -> bool {
    input.peek(syn::Ident)
        && (input.peek2(Token![<])
            || input.peek2(Token![>])
            || input.peek2(Token![=])
            || input.peek2(Token![in]))
}

pub fn parse_bounds(input: ParseStream<'_>) -> syn::Result<Vec<Bound>> {
    let (mut bounds, mut errors) = (Vec::new(), Errors::default());
    while !input.is_empty() {
        let name: Ident = input.parse()?;
        let limits = parse_limits(input)?;
        match AXES.iter().find(|(known, _)| name == known) {
            Some(&(_, axis)) => bounds.extend(limits.into_iter().map(|(relation, limit)| Bound {
                axis,
                name: name.clone(),
                relation,
                limit,
            })),
            None => errors.at(
                &name,
                format!(
                    "unknown bound `{name}`; the bounds are `depth`, `nodes`, `width` and `len`"
                ),
            ),
        }
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    AXES.iter().for_each(|&(_, axis)| refuse_clash(&bounds, axis, &mut errors));
    errors.finish(bounds)
}

fn parse_limits(input: ParseStream<'_>) -> syn::Result<Vec<(Relation, Expr)>> {
    let relation = if input.parse::<Option<Token![<=]>>()?.is_some() {
        Relation::AtMost(0)
    } else if input.parse::<Option<Token![>=]>>()?.is_some() {
        Relation::AtLeast(0)
    } else if input.parse::<Option<Token![<]>>()?.is_some() {
        Relation::AtMost(-1)
    } else if input.parse::<Option<Token![>]>>()?.is_some() {
        Relation::AtLeast(1)
    } else if input.parse::<Option<Token![==]>>()?.is_some() {
        Relation::Exactly
    } else if input.parse::<Option<Token![in]>>()?.is_some() {
        return match input.parse()? {
            Expr::Array(ends) if ends.elems.len() == 2 => {
                Ok([Relation::AtLeast(0), Relation::AtMost(0)]
                    .into_iter()
                    .zip(ends.elems)
                    .collect())
            }
            other => Err(syn::Error::new_spanned(
                other,
                "write an interval as `[low, high]`, which includes both ends",
            )),
        };
    } else {
        return Err(input.error("expected `<=`, `<`, `>=`, `>`, `==` or `in [low, high]`"));
    };
    Ok(vec![(relation, input.parse()?)])
}

impl Bound {
    /// The least and greatest values allowed, given the value of the limit.
    pub fn interval(&self, limit: i128) -> (i128, i128) {
        match self.relation {
            Relation::AtMost(offset) => (0, limit.saturating_add(offset.into())),
            Relation::AtLeast(offset) => (limit.saturating_add(offset.into()), i128::MAX),
            Relation::Exactly => (limit, limit),
        }
    }
}

fn refuse_clash(bounds: &[Bound], axis: Axis, errors: &mut Errors) {
    let (mut min, mut max) = (0, i128::MAX);
    for bound in bounds.iter().filter(|bound| bound.axis == axis) {
        let Some((low, high)) = literal_value(&bound.limit).map(|limit| bound.interval(limit))
        else {
            continue;
        };
        (min, max) = (min.max(low), max.min(high));
        if min > max {
            let (name, limit) = (&bound.name, &bound.limit);
            return errors.at(
                quote!(#name #limit),
                format!(
                    "these bounds clash: `{name}` cannot be at least {min} and at most {max}; loosen one"
                ),
            );
        }
    }
}

impl Space {
    pub fn is_a_machine(&self) -> bool {
        matches!(self, Space::Inside(Language { subject: Subject::Reachable(_), .. }))
    }

    /// Where to report that it is no space, or that its members cannot be shown.
    pub fn span(&self) -> Span {
        match self {
            Space::Other(expr) => expr.span(),
            Space::Inside(language) | Space::Outside(language) => match &language.subject {
                Subject::Type(ty) | Subject::Reachable(ty) | Subject::Serde(ty) => ty.span(),
                Subject::Written(function) => function.span(),
                Subject::Json | Subject::Schema(_) => Span::call_site(),
            },
        }
    }

    /// The parts that may mention earlier variables.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Space::Other(expr) => vec![expr],
            Space::Inside(language) | Space::Outside(language) => {
                let path =
                    if let Subject::Schema(path) = &language.subject { Some(path) } else { None };
                language.bounds.iter().map(|bound| &bound.limit).chain(path).collect()
            }
        }
    }
}
