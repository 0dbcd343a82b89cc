//! The code by which a test confirms that a proof is about the functions and types it really runs.

use crate::lower::{Confirmation, Layout, Lowered};
use crate::source::Location;
use plausible_prover::Model;
use proc_macro2::TokenStream;
use quote::quote;

/// Expressions for the runner's `Induction`, and for the model.
pub fn expand(
    lowered: &Lowered,
    sketch: &str,
    open: Option<String>,
    location: &Location,
    krate: &TokenStream,
) -> (TokenStream, TokenStream) {
    let module = &location.scope.module().path;
    let mut facts = vec![quote!((::core::module_path!(), #module))];
    for confirmation in &lowered.confirmations {
        let fact = match confirmation {
            Confirmation::Function(path, expected) => {
                quote!((::core::any::type_name_of_val(&#path), #expected))
            }
            Confirmation::Owner(path, expected) => {
                quote!((::core::any::type_name::<#path>(), #expected))
            }
            Confirmation::Type(ty, expected) => {
                quote!((::core::any::type_name::<#ty>().trim_start_matches('&'), #expected))
            }
            Confirmation::Constant(path, value) => {
                let expected = value.to_string();
                quote!((&#krate::__private::decimal(#path), #expected))
            }
        };
        if facts.iter().all(|known| known.to_string() != fact.to_string()) {
            facts.push(fact);
        }
    }
    let open = open.map_or(
        quote!(::core::option::Option::None),
        |open| quote!(::core::option::Option::Some(#open)),
    );
    let (program, subjects) =
        (Model::encode(&lowered.problem.program, &lowered.outputs), &lowered.subjects);
    let layouts = lowered.layouts.iter().map(|own| layout(own, krate));
    (
        quote!(#krate::__private::confirmed(#sketch, #open, &[#(#facts),*])),
        quote!(#krate::__private::CrossCheck::new(#program, &[#(#layouts),*], &[#(#subjects),*])),
    )
}

fn layout(layout: &Layout, krate: &TokenStream) -> TokenStream {
    let variant = match layout {
        Layout::Unchecked => quote!(Unchecked),
        Layout::Plain => quote!(Plain),
        Layout::Named(name) => quote!(Named(#name)),
        Layout::Product(parts) => quote!(Product(&[#(#parts),*])),
        Layout::List(parts) => quote!(List(&[#(#parts),*])),
        Layout::Sum(path, record, variants) => {
            let field = |(index, stated): &(usize, Option<(i128, i128)>)| {
                let stated = stated.iter().map(|(low, high)| quote!((#low, #high)));
                quote!((#index, &[#(#stated)*]))
            };
            let variants =
                variants.iter().map(|fields| fields.iter().map(field).collect::<Vec<_>>());
            quote!(Sum(#path, #record, &[#(&[#(#variants),*]),*]))
        }
    };
    quote!(#krate::__private::Layout::#variant)
}
