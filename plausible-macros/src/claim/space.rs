//! What follows `in`: a language in brackets, or any expression.

use crate::source;
use crate::tokens::Errors;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, ExprUnary, Lit, Token, Type, UnOp, token};

mod keyword {
    syn::custom_keyword!(L);
    syn::custom_keyword!(outside);
    syn::custom_keyword!(json);
    syn::custom_keyword!(schema);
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
    name: Ident,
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
            input.parse::<keyword::schema>()?;
            let content;
            syn::parenthesized!(content in input);
            Subject::Schema(content.parse()?)
        } else {
            Subject::Type(input.parse()?)
        };
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
        Ok(Language { subject, bounds: parse_bounds(input)? })
    }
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
    pub fn expand(&self, krate: &TokenStream) -> TokenStream {
        match self {
            Space::Inside(language) => language.expand(krate),
            Space::Outside(language) => {
                let language = language.expand(krate);
                quote!(#language.outside())
            }
            Space::Other(expr) => expr.to_token_stream(),
        }
    }

    /// Where to report that it is no space, or that its members cannot be shown.
    pub fn span(&self) -> Span {
        match self {
            Space::Other(expr) => expr.span(),
            Space::Inside(language) | Space::Outside(language) => match &language.subject {
                Subject::Type(ty) => ty.span(),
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

impl Language {
    pub fn expand(&self, krate: &TokenStream) -> TokenStream {
        let steps = self.bounds.iter().map(|bound| {
            let axis = Ident::new(&format!("{:?}", bound.axis), Span::call_site());
            let axis = quote!(#krate::__private::Axis::#axis);
            // A bare literal would default to `i32`.
            let limit = literal_value(&bound.limit)
                .map_or(bound.limit.to_token_stream(), |value| quote!(#value));
            match bound.relation {
                Relation::AtMost(offset) => quote!(.at_most(#axis, #limit, #offset)),
                Relation::AtLeast(offset) => quote!(.at_least(#axis, #limit, #offset)),
                Relation::Exactly => quote!(.exactly(#axis, #limit)),
            }
        });
        let bounds = quote!(#krate::__private::Bounds::NONE #(#steps)*);
        let ty = match &self.subject {
            Subject::Json => return quote!(#krate::__json_language!(#bounds)),
            Subject::Schema(path) => return quote!(#krate::__json_language!(#bounds, #path)),
            Subject::Type(ty) => ty,
        };
        let needs_records = self.bounds.iter().find(|bound| bound.axis != Axis::Len).map(|bound| {
            let message = format!("`{}` counts records, and this type holds no `Tree`; add `#[derive(Tree)]` to the recursive type, or bound a collection with `len`", bound.name);
            let known = quote!(#krate::__private::Known::<#ty>::MAY_HOLD_RECORDS);
            let span = bound.name.span().resolved_at(Span::call_site());
            let assertion = quote_spanned!(span=> ::core::assert!(#known, #message));
            // Only an item is evaluated by `cargo check`, and only a block may name a parameter.
            match source::locate(bound.name.span().unwrap(), &bound.name.to_string()) {
                Ok(location) if location.is_concrete => quote_spanned!(span=> const _: () = #assertion;),
                _ => quote_spanned!(span=> const { #assertion };),
            }
        });
        let has_len = self.bounds.iter().any(|bound| bound.axis == Axis::Len);
        let constructor =
            Ident::new(if has_len { "collection_language" } else { "language" }, Span::call_site());
        quote!({
            use #krate::__private::WithoutInstance as _;
            #needs_records
            #krate::__private::#constructor::<#ty>(#bounds)
        })
    }
}
