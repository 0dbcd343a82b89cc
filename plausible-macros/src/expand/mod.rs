//! What `claim!`, `check!`, `prove!`, `language!` and `#[property]` expand to.

mod claim;
mod space;

use crate::claim::{Claim, Language, Mode, as_claim};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use syn::ItemFn;
use syn::parse::{ParseStream, Parser};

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
        parse.parse2(input).and_then(|(krate, mode, claim)| claim::claim(claim, mode, &krate));
    expanded.unwrap_or_else(as_expression)
}

pub fn language(input: TokenStream) -> TokenStream {
    let parse =
        |input: ParseStream<'_>| Ok((input.parse::<TokenTree>()?, input.parse::<Language>()?));
    parse
        .parse2(input)
        .map_or_else(as_expression, |(krate, language)| language.expand(&quote!(#krate)))
}

pub fn property(options: TokenStream, mut function: ItemFn) -> TokenStream {
    let attributes = std::mem::take(&mut function.attrs);
    let claim = syn::parse2(options).and_then(|options| as_claim(&mut function, options));
    let body = match claim.and_then(|claim| claim::claim(claim, Mode::Claim, &quote!(::plausible)))
    {
        Ok(body) => body,
        Err(error) => return error.into_compile_error(),
    };
    let test = (!attributes.iter().any(|attribute| attribute.path().is_ident("test")))
        .then(|| quote!(#[::core::prelude::v1::test]));
    let visibility = std::mem::replace(&mut function.vis, syn::Visibility::Inherited);
    let name = &function.sig.ident;
    quote! {
        #test
        #(#attributes)*
        #visibility fn #name() {
            #function
            #body
        }
    }
}

/// The last error is the block's value, so that code which uses it raises no further error.
fn as_expression(error: syn::Error) -> TokenStream {
    let messages = error.into_iter().map(syn::Error::into_compile_error);
    quote!({ #(#messages);* })
}
