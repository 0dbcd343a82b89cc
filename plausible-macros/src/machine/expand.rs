//! The instance that `#[machine]` writes: for each method, draw its arguments and call it.

use super::model::{Machine, Operation, Parameter};
use super::source_text::source_text;
use crate::claim::Passing;
use crate::tokens::{last_segment, local};
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{ItemImpl, Receiver, ReceiverKind, ReturnType, Type};

pub fn instance(machine: &Machine, block: &ItemImpl) -> TokenStream {
    let (generics, _, clause) = block.generics.split_for_impl();
    let (ty, [call, index]) = (&block.self_ty, ["call", "index"].map(local));
    // A space or a `when` means the `self` that the user wrote.
    let receiver = machine.steps.iter().find_map(|step| step.signature.receiver());
    let this =
        syn::Token![self](receiver.map_or(Span::call_site(), |receiver| receiver.self_token.span));
    let described = |operation: &Operation| {
        let (name, weight) = (operation.signature.ident.to_string(), operation.weight);
        let consumes =
            operation.signature.receiver().is_some_and(|receiver| !is_by_reference(receiver));
        quote!(::plausible::__private::Operation { name: #name, weight: #weight, consumes: #consumes })
    };
    let (start_names, step_names) =
        (machine.starts.iter().map(described), machine.steps.iter().map(described));
    let starts = machine.starts.iter().enumerate().map(|(number, start)| {
        let returned = match &start.signature.output {
            ReturnType::Type(_, ty) => last_segment(ty).map(|(name, _)| name),
            ReturnType::Default => None,
        };
        let (suffix, wrap) = match returned.as_deref() {
            Some("Option") => (".unwrap()", quote!()),
            Some("Result") => (".unwrap()", quote!(::core::result::Result::ok)),
            _ => ("", quote!(::core::option::Option::Some)),
        };
        let (draws, made) =
            called(start, &quote!(Self::), &quote!(::core::option::Option::None), suffix);
        quote!(#number => { #draws #wrap(#made) })
    });
    let conditions = machine
        .steps
        .iter()
        .enumerate()
        .filter_map(|(number, step)| step.when.as_ref().map(|when| quote!(#number => #when,)));
    let steps = machine.steps.iter().enumerate().map(|(number, step)| {
        let (draws, made) = called(step, &quote!(#this.), &quote!(#this), "");
        match step.signature.receiver().is_some_and(is_by_reference) {
            true => quote!(#number => { #draws let _ = #made; #this }),
            false => quote!(#number => { #draws #made }),
        }
    });
    quote! {
        #[automatically_derived]
        #[allow(unused_mut, clippy::question_mark)]
        impl #generics ::plausible::__private::Machine for #ty #clause {
            const STARTS: &'static [::plausible::__private::Operation] = &[#(#start_names),*];
            const STEPS: &'static [::plausible::__private::Operation] = &[#(#step_names),*];

            fn __plausible_start(#index: usize, #call: &mut ::plausible::__private::Call<'_>) -> ::core::option::Option<Self> {
                match #index { #(#starts)* _ => ::core::option::Option::None }
            }

            fn __plausible_allows(&#this, #index: usize) -> bool {
                match #index { #(#conditions)* _ => true }
            }

            fn __plausible_step(mut #this, #index: usize, #call: &mut ::plausible::__private::Call<'_>) -> Self {
                match #index { #(#steps)* _ => #this }
            }
        }
    }
}

/// The statements that draw the arguments or else return `undrawn`, and then the call itself.
fn called(
    operation: &Operation,
    on: &TokenStream,
    undrawn: &TokenStream,
    suffix: &str,
) -> (TokenStream, TokenStream) {
    let (call, method) = (local("call"), &operation.signature.ident);
    let draws = operation.parameters.iter().map(|Parameter { name, space, passing, ty }| {
        let (space, drawn) = (space.expand(&quote!(::plausible)), local("drawn"));
        let value = if *passing == Passing::Owned { quote!(#drawn) } else { quote!(&#drawn) };
        quote! {
            let ::core::option::Option::Some(#drawn) = #call.draw(&(#space)) else { return #undrawn };
            let #name: #ty = #value;
        }
    });
    let names = operation.parameters.iter().map(|parameter| &parameter.name);
    let texts = operation
        .parameters
        .iter()
        .map(|Parameter { name, ty, .. }| source_text(ty, &quote!((&#name))));
    let (mut made, mut suffix) = (quote!(#on #method(#(#names),*)), suffix.to_owned());
    if operation.signature.asyncness.is_some() {
        made = quote!(#call.block_on(#made));
        suffix.insert_str(0, ".await");
    }
    (quote!(#(#draws)* #call.begin(|| ::std::vec![#(#texts),*], #suffix);), made)
}

fn is_by_reference(receiver: &Receiver) -> bool {
    match &receiver.kind {
        ReceiverKind::Reference(..) => true,
        ReceiverKind::Typed(_, ty) => matches!(**ty, Type::Reference(_)),
        _ => false,
    }
}
