//! `derive(Arbitrary)` and `derive(Tree)`.

mod borrowed;
mod bounds;
mod computed;
mod expand;
pub mod model;
mod validate;

use model::{Input, TypeOptions};
use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

pub fn arbitrary(node: &DeriveInput) -> TokenStream {
    match Input::new(node).and_then(validate::validate) {
        Ok(input) => expand::arbitrary(&input),
        Err(error) => {
            // With a stand-in instance, one mistake makes one message.
            let (error, krate, name) =
                (error.into_compile_error(), TypeOptions::crate_path(node), &node.ident);
            let (generics, arguments, predicates) = node.generics.split_for_impl();
            let predicates =
                predicates.map(|clause| clause.predicates.iter()).into_iter().flatten();
            quote! {
                #error
                impl #generics #krate::Arbitrary for #name #arguments where Self: 'static, #(#predicates,)* {
                    fn arbitrary(_: &mut #krate::Gen) -> Self {
                        ::core::unreachable!()
                    }
                }
            }
        }
    }
}

pub fn tree(node: &DeriveInput) -> TokenStream {
    let (krate, name) = (TypeOptions::crate_path(node), &node.ident);
    let (generics, arguments, clause) = node.generics.split_for_impl();
    let predicates = clause.map(|clause| clause.predicates.iter()).into_iter().flatten();
    quote! {
        #[automatically_derived]
        impl #generics #krate::Tree for #name #arguments where Self: #krate::Arbitrary, #(#predicates,)* {}

        impl #generics #name #arguments #clause {
            #[doc(hidden)]
            pub const __PLAUSIBLE_RECORD: ::core::primitive::bool = true;
        }
    }
}
