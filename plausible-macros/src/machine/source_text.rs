//! Code that writes an argument as Rust, where its `Debug` alone would not compile.

use crate::tokens::{last_segment, local};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Index, Type};

/// An expression for a `String`, given one for a reference to a value of this type.
pub fn source_text(ty: &Type, value: &TokenStream) -> TokenStream {
    let item = local("item");
    let listed = |element: &Type, format: &str| {
        let each = source_text(element, &quote!(#item));
        quote!(
            ::std::format!(#format, #value.iter().map(|#item| #each).collect::<::std::vec::Vec<_>>().join(", "))
        )
    };
    let pointed = |inner: &Type, format: &str| {
        let inner = source_text(inner, &quote!((&**#value)));
        quote!(::std::format!(#format, #inner))
    };
    let named = last_segment(ty);
    match (ty, named.as_ref().map(|(name, arguments)| (name.as_str(), &arguments[..]))) {
        (Type::Group(group), _) => source_text(&group.elem, value),
        (Type::Reference(reference), _)
            if last_segment(&reference.elem).is_some_and(|(name, _)| name == "str") =>
        {
            quote!(::std::format!("{:?}", #value))
        }
        (Type::Reference(reference), _) => pointed(&reference.elem, "&{}"),
        (
            Type::Slice(syn::TypeSlice { elem, .. }) | Type::Array(syn::TypeArray { elem, .. }),
            _,
        ) => listed(elem, "[{}]"),
        (Type::Tuple(tuple), _) if tuple.elems.len() > 1 => {
            let parts = tuple
                .elems
                .iter()
                .zip((0..).map(Index::from))
                .map(|(ty, index)| source_text(ty, &quote!((&#value.#index))));
            quote!(::std::format!("({})", [#(#parts),*].join(", ")))
        }
        (_, Some(("String" | "PathBuf", []))) => quote!(::std::format!("{:?}.into()", #value)),
        (_, Some(("Vec", [element]))) => listed(element, "vec![{}]"),
        (_, Some(("VecDeque" | "BTreeSet" | "HashSet", [element]))) => {
            listed(element, "[{}].into()")
        }
        (_, Some(("Box", [inner]))) => pointed(inner, "Box::new({})"),
        (_, Some(("Option", [inner]))) => {
            let inner = source_text(inner, &quote!(#item));
            quote!(#value.as_ref().map_or("None".into(), |#item| ::std::format!("Some({})", #inner)))
        }
        _ => quote!(::plausible::__private::qualified(#value)),
    }
}
