//! The code by which a test confirms that a proof is about the functions and types it really runs.

use plausible_frontend::{Layout, Location, Lowered};
use plausible_prover::Model;
use proc_macro2::TokenStream;
use quote::quote;

/// Expressions for the runner's `Induction`, and for the model.
pub fn expand(
    lowered: &Lowered,
    sketch: &str,
    open: Option<String>,
    (location, span): (&Location, proc_macro2::Span),
    krate: &TokenStream,
) -> (TokenStream, TokenStream) {
    let module = location.module_path();
    let mut facts = vec![quote!((::core::module_path!(), #module))];
    for (written, expected) in &lowered.functions {
        let Ok(path) = written.parse::<TokenStream>() else { continue };
        // It must be resolved where the claim stands, among the variables there.
        let path = path.into_iter().map(|mut token| {
            token.set_span(span);
            token
        });
        let fact = quote!((::core::any::type_name_of_val(&#(#path)*), #expected));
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
        Layout::Sum { path, is_record, lacks_drop, variants } => {
            let field = |(index, stated): &(usize, Option<(i128, i128)>)| {
                let stated = stated.iter().map(|(low, high)| quote!((#low, #high)));
                quote!((#index, &[#(#stated)*]))
            };
            let variants =
                variants.iter().map(|fields| fields.iter().map(field).collect::<Vec<_>>());
            let variants = quote!(&[#(&[#(#variants),*]),*]);
            quote!(Sum { path: #path, is_record: #is_record, lacks_drop: #lacks_drop, variants: #variants })
        }
    };
    quote!(#krate::__private::Layout::#variant)
}
