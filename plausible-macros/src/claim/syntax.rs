//! The grammar of a claim.

use super::space::Space;
use crate::tokens::{Errors, as_written, idents, mentions, reads};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Expr, ExprLit, Lit, Pat, Path, Token, Type, token};

syn::custom_keyword!(assuming);

pub struct Claim {
    pub clauses: Vec<Clause>,
    pub predicate: Expr,
    pub options: Options,
    /// Facts for the prover to prove first, and then use.
    pub using: Vec<Path>,
    /// Functions that the prover is to take as pure and total, unread.
    pub trusting: Vec<Path>,
    /// A multiple of the prover's usual steps of search.
    pub effort: Option<u32>,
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
const FOR_THE_PROVER: [&str; 3] = ["using", "trusting", "effort"];

#[derive(Default)]
pub struct Options(Vec<(Ident, Expr)>);

impl Options {
    pub fn get(&self, name: &str) -> Option<&Expr> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, value)| value)
    }

    fn paths(&self, name: &str, errors: &mut Errors) -> Vec<Path> {
        let advice =
            format!("`{name}` takes the names of functions in brackets: `{name} = [f, g]`");
        let listed = match self.get(name).map(ungrouped) {
            Some(Expr::Array(array)) => array.elems.iter().collect(),
            other => {
                other.into_iter().for_each(|other| errors.at(other, &advice));
                Vec::new()
            }
        };
        let mut paths = Vec::new();
        for element in listed {
            match ungrouped(element) {
                Expr::Path(path) if path.qself.is_none() => paths.push(path.path.clone()),
                other => errors.at(other, &advice),
            }
        }
        paths
    }

    fn effort(&self, errors: &mut Errors) -> Option<u32> {
        let value = self.get("effort")?;
        let effort = match ungrouped(value) {
            Expr::Lit(ExprLit { lit: Lit::Int(literal), .. }) => literal.base10_parse().ok(),
            _ => None,
        };
        if effort.is_none_or(|effort| effort == 0) {
            errors.at(value, "`effort` is read at compile time, so write a whole number above 0");
        }
        effort
    }
}

/// A `macro_rules!` passes an expression on in an invisible group.
fn ungrouped(expr: &Expr) -> &Expr {
    if let Expr::Group(group) = expr { ungrouped(&group.expr) } else { expr }
}

impl Parse for Options {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let (mut options, mut errors) = (Options::default(), Errors::default());
        while !input.is_empty() {
            let name: Ident = input.parse()?;
            input.parse::<Token![=]>()?;
            let known = [&SETTINGS[..], &HOOKS, &FOR_THE_PROVER].concat();
            if !known.iter().any(|known| name == known) {
                errors.at(
                    &name,
                    format!("unknown option `{name}`; the options are {}", known.join(", ")),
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
        Claim::new(clauses, predicate, input.parse()?, statement, span, None)
    }
}

impl Claim {
    pub fn new(
        clauses: Vec<Clause>,
        predicate: Expr,
        options: Options,
        statement: String,
        span: Span,
        body: Option<Expr>,
    ) -> syn::Result<Claim> {
        let mut errors = Errors::default();
        let evaluated = clauses.iter().filter_map(Clause::expression).chain([&predicate]);
        let awaited = evaluated.flat_map(idents).find(|ident| ident == "await");
        if let Some(token) = awaited.filter(|_| options.get("block_on").is_none()) {
            errors.at(
                token,
                "`.await` needs an executor; add the option `block_on = |future| runtime.block_on(future)`",
            );
        }
        let using = options.paths("using", &mut errors);
        let trusting = options.paths("trusting", &mut errors);
        let effort = options.effort(&mut errors);
        errors.finish(Claim {
            clauses,
            predicate,
            options,
            using,
            trusting,
            effort,
            statement,
            span,
            body,
        })
    }

    /// The names that `assuming` clauses read, and those that went into them.
    pub fn guarded_names(&self) -> Vec<String> {
        let (mut read, mut names): (Vec<&Expr>, _) = (Vec::new(), Vec::new());
        // What `assume!` reads is not worked out, so it is taken to read everything.
        let assumes = mentions(self.body.as_ref().unwrap_or(&self.predicate), "assume");
        for clause in self.clauses.iter().rev() {
            let is_read =
                |name: &Ident| assumes || read.iter().any(|expr| reads(expr, &name.to_string()));
            match clause {
                Clause::Assuming(guard) => read.push(guard),
                Clause::Let { pattern, value, .. } if idents(pattern).iter().any(is_read) => {
                    read.push(value)
                }
                Clause::For { name, space, .. } if is_read(name) => {
                    names.push(name.to_string());
                    read.extend(space.expressions());
                }
                Clause::Let { .. } | Clause::For { .. } => {}
            }
        }
        names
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
