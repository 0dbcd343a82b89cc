//! `claim!`, `check!`, `prove!`, `language!` and `#[property]`.

mod expand;
mod predicate;
mod property;
mod space;
mod syntax;

pub use predicate::{conjuncts, sides};
pub use property::property;
pub use space::{Axis, Language, Space, Subject, literal_value};
pub use syntax::{Claim, Clause};

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use syn::parse::{ParseStream, Parser};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Check,
    Claim,
    Prove,
}

pub fn state(input: TokenStream) -> TokenStream {
    let parse = |input: ParseStream<'_>| {
        let krate: TokenTree = input.parse()?;
        let mode = match input.parse::<Ident>()?.to_string().as_str() {
            "check" => Mode::Check,
            "prove" => Mode::Prove,
            _ => Mode::Claim,
        };
        Ok((quote!(#krate), mode, input.parse::<Claim>()?))
    };
    let expanded =
        parse.parse2(input).and_then(|(krate, mode, claim)| expand::claim(claim, mode, &krate));
    expanded.unwrap_or_else(as_expression)
}

pub fn language(input: TokenStream) -> TokenStream {
    let parse =
        |input: ParseStream<'_>| Ok((input.parse::<TokenTree>()?, input.parse::<Language>()?));
    parse
        .parse2(input)
        .map_or_else(as_expression, |(krate, language)| language.expand(&quote!(#krate)))
}

/// The last error is the block's value, so that code which uses it raises no further error.
fn as_expression(error: syn::Error) -> TokenStream {
    let messages = error.into_iter().map(syn::Error::into_compile_error);
    quote!({ #(#messages);* })
}
