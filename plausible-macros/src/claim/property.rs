//! `#[property]`: a function read as a claim.

use super::space::{Language, Space, Subject, parse_bounds, starts_with_bound};
use super::syntax::{Claim, Clause, Options, Passing};
use crate::tokens::{Errors, as_written, reads};
use quote::format_ident;
use syn::parse::ParseStream;
use syn::{Attribute, FnArg, Ident, ItemFn, Pat, PatType, Signature, Type, parse_quote};

/// Takes the `#[within]` attributes off the function as it goes.
pub fn as_claim(function: &mut ItemFn, options: Options) -> syn::Result<Claim> {
    let mut errors = Errors::default();
    let (mut clauses, mut written, mut arguments) = (Vec::new(), Vec::new(), Vec::new());
    if let Some(parameter) = function.sig.generics.type_params().next() {
        errors.at(parameter, "a property cannot be generic; name the type to draw");
    }
    let whole = function.sig.clone();
    for (index, input) in function.sig.inputs.iter_mut().enumerate() {
        let FnArg::Typed(parameter) = input else {
            errors.at(input, "a property is a free function, and takes no `self`");
            continue;
        };
        let name = name_of(&parameter.pat, index, &whole);
        match space_of(parameter) {
            Ok((space, passing, text)) => {
                written.push(format!("for {name} in {text}"));
                clauses.push(Clause::For { name: name.clone(), space, passing });
            }
            Err(error) => errors.add(error),
        }
        arguments.push(name);
    }
    let name = &function.sig.ident;
    written.push(format!(
        "{name}({})",
        arguments.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
    ));
    let predicate = match function.sig.asyncness {
        Some(token) => syn::parse_quote_spanned!(token.span=> #name(#(#arguments),*).await),
        None => parse_quote!(#name(#(#arguments),*)),
    };
    let block = &function.block;
    let body = Some(parse_quote!(#block));
    errors.finish(())?;
    Claim::new(clauses, predicate, options, written.join(", "), name.span(), body)
}

/// A parameter's own name, or else one that hides nothing in its signature.
pub fn name_of(pattern: &Pat, index: usize, signature: &Signature) -> Ident {
    match pattern {
        Pat::Ident(pattern) => pattern.ident.clone(),
        Pat::Paren(inner) => name_of(&inner.pat, index, signature),
        _ => {
            let mut name = format_ident!("argument{index}");
            while reads(signature, &name.to_string()) {
                name = format_ident!("{name}_");
            }
            name
        }
    }
}

/// A parameter's space and how it is passed, and the space as text. It loses its `#[within]`.
pub fn space_of(parameter: &mut PatType) -> syn::Result<(Space, Passing, String)> {
    let (ty, passing) = match &*parameter.ty {
        Type::Reference(reference) if reference.mutability.is_some() => {
            return Err(syn::Error::new_spanned(
                reference,
                "take the value itself, as `mut name: Type`",
            ));
        }
        Type::Reference(reference) => (&*reference.elem, Passing::ByReference),
        owned => (owned, Passing::Owned),
    };
    let (subject, subject_text): (Type, String) = match ty {
        Type::Slice(syn::TypeSlice { elem, .. }) => {
            (parse_quote!(::std::vec::Vec<#elem>), format!("Vec<{}>", as_written(elem)))
        }
        Type::Path(path) if path.path.is_ident("str") => {
            (parse_quote!(::std::string::String), "String".to_owned())
        }
        other => (other.clone(), as_written(other)),
    };
    let (within, others): (Vec<Attribute>, _) =
        parameter.attrs.drain(..).partition(|attribute| attribute.path().is_ident("within"));
    parameter.attrs = others;
    let (mut bounds, mut text) = (Vec::new(), subject_text);
    for attribute in within {
        let written = as_written(&attribute.meta.require_list()?.tokens);
        let other =
            attribute.parse_args_with(|input: ParseStream<'_>| match starts_with_bound(input) {
                true => parse_bounds(input).map(|more| bounds.extend(more)).map(|()| None),
                false => input.parse::<Space>().map(Some),
            })?;
        if let Some(space) = other {
            return Ok((space, passing, written));
        }
        text = format!("{text}, {written}");
    }
    Ok((
        Space::Inside(Language { subject: Subject::Type(subject), bounds }),
        passing,
        format!("L[{text}]"),
    ))
}
