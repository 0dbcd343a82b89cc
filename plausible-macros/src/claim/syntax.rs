//! The grammar of a claim.

use super::space::Space;
use crate::tokens::{Errors, as_written, idents};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Expr, Pat, Token, Type, token};

syn::custom_keyword!(assuming);

pub struct Claim {
    pub clauses: Vec<Clause>,
    pub predicate: Expr,
    pub options: Options,
    /// The clauses and the predicate, for the report.
    pub statement: String,
    /// Where the claim starts in the user's source.
    pub span: Span,
    /// For `#[property]`: the function's body, which the predicate only calls.
    pub body: Option<Expr>,
}

#[expect(clippy::large_enum_variant, reason = "a claim has only a few clauses")]
pub enum Clause {
    For { name: Ident, space: Space, passing: Passing },
    Let { pattern: Pat, ty: Option<Type>, value: Expr },
    Assuming(Expr),
}

/// How a variable is bound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passing {
    /// Primitives by value, and everything else by reference.
    ByType,
    ByReference,
    Owned,
}

/// Options that are plain values, in the order of the runner's `Options`.
pub const SETTINGS: [&str; 8] =
    ["cases", "seed", "max_size", "retries", "budget", "timeout", "isolate", "bytes"];
const HOOKS: [&str; 3] = ["examples", "block_on", "label"];

#[derive(Default)]
pub struct Options(Vec<(Ident, Expr)>);

impl Options {
    pub fn get(&self, name: &str) -> Option<&Expr> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, value)| value)
    }
}

impl Parse for Options {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let (mut options, mut errors) = (Options::default(), Errors::default());
        while !input.is_empty() {
            let name: Ident = input.parse()?;
            input.parse::<Token![=]>()?;
            if !SETTINGS.iter().chain(&HOOKS).any(|known| name == known) {
                errors.at(
                    &name,
                    format!(
                        "unknown option `{name}`; the options are {}, {}",
                        SETTINGS.join(", "),
                        HOOKS.join(", ")
                    ),
                );
            } else if options.get(&name.to_string()).is_some() {
                errors.at(&name, format!("`{name}` is set twice; remove one"));
            }
            options.0.push((name, input.parse()?));
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        errors.finish(options)
    }
}

impl Parse for Claim {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let all: TokenStream = input.fork().parse()?;
        let is_semicolon =
            |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ';');
        let stated: TokenStream =
            all.into_iter().take_while(|token| !is_semicolon(token)).collect();
        let (span, statement) =
            (input.span(), as_written(&stated).trim_end_matches(',').to_owned());
        let is_over = |input: ParseStream<'_>| input.is_empty() || input.peek(Token![;]);
        let mut clauses = Vec::new();
        while starts_clause(input) {
            let start = input.span();
            clauses.push(input.parse()?);
            if !is_over(input) {
                input.parse::<Token![,]>()?;
            }
            if is_over(input) {
                return Err(syn::Error::new(
                    start,
                    "a claim ends with a predicate; add `, <condition>` after this clause",
                ));
            }
        }
        let predicate: Expr = input.parse()?;
        input.parse::<Option<Token![,]>>()?;
        if !is_over(input) {
            return Err(match input.peek(syn::Ident) && input.peek2(Token![=]) && !input.peek2(Token![==]) {
                true => input.error("options follow a semicolon: `predicate; cases = 100`"),
                false => input.error("a claim has one predicate, last; join conditions with `&&`, or write `assuming` before a guard"),
            });
        }
        input.parse::<Option<Token![;]>>()?;
        Claim { clauses, predicate, options: input.parse()?, statement, span, body: None }
            .validated()
    }
}

impl Claim {
    pub fn validated(self) -> syn::Result<Claim> {
        let awaited = self
            .clauses
            .iter()
            .filter_map(Clause::expression)
            .chain([&self.predicate])
            .flat_map(idents)
            .find(|ident| ident == "await");
        match awaited {
            Some(token) if self.options.get("block_on").is_none() => Err(syn::Error::new(
                token.span(),
                "`.await` needs an executor; add the option `block_on = |future| runtime.block_on(future)`",
            )),
            _ => Ok(self),
        }
    }
}

impl Clause {
    /// What a `let` or an `assuming` evaluates.
    pub fn expression(&self) -> Option<&Expr> {
        match self {
            Clause::Let { value, .. } | Clause::Assuming(value) => Some(value),
            Clause::For { .. } => None,
        }
    }
}

fn starts_clause(input: ParseStream<'_>) -> bool {
    if input.peek(Token![for]) {
        // A `for` loop with a body is a predicate.
        let ahead = input.fork();
        return !(ahead.parse::<syn::ExprForLoop>().is_ok()
            && (ahead.is_empty() || ahead.peek(Token![;])));
    }
    input.peek(Token![let]) || (input.peek(assuming) && !input.peek2(Token![.]))
}

impl Parse for Clause {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        if input.parse::<Option<Token![let]>>()?.is_some() {
            let pattern = Pat::parse_single(input)?;
            let ty = input.parse::<Option<Token![:]>>()?.map(|_| input.parse()).transpose()?;
            input.parse::<Token![=]>()?;
            return Ok(Clause::Let { pattern, ty, value: input.parse()? });
        }
        if input.parse::<Option<assuming>>()?.is_some() {
            return input.parse().map(Clause::Assuming);
        }
        input.parse::<Token![for]>()?;
        if input.peek(token::Paren) || !input.peek2(Token![in]) {
            return Err(input.error(
                "`for` binds one name, as in `for x in L[Type]`; take it apart with a `let` clause",
            ));
        }
        let name = Ident::parse_any(input)?;
        input.parse::<Token![in]>()?;
        Ok(Clause::For { name, space: input.parse()?, passing: Passing::ByType })
    }
}
