//! The `where` clause of a derived instance.
//!
//! Type parameters are bounded, not field types: a bound on a recursive field's type would send
//! the trait solver in circles.

use super::model::{Fill, Input};
use crate::tokens::mentions;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{GenericArgument, PathArguments, Type, TypePath};

pub fn predicates(input: &Input<'_>) -> Vec<TokenStream> {
    let (generics, krate) = (&input.node.generics, &input.options.krate);
    let written = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let mut all: Vec<TokenStream> = written
        .chain(input.options.bound.iter().flatten())
        .map(|predicate| quote!(#predicate))
        .collect();
    let parameters: Vec<_> = generics.type_params().map(|parameter| &parameter.ident).collect();
    all.extend(
        generics
            .lifetimes()
            .map(|parameter| &parameter.lifetime)
            .map(|lifetime| quote!(#lifetime: 'static)),
    );
    all.extend(parameters.iter().map(|parameter| quote!(#parameter: 'static)));
    if input.options.bound.is_some() {
        return all;
    }
    let is_generic =
        |ty: &Type| parameters.iter().any(|parameter| mentions(ty, &parameter.to_string()));
    let starts_with_parameter = |path: &TypePath| match &path.qself {
        Some(qself) => is_generic(&qself.ty),
        None => path.path.segments.first().is_some_and(|first| parameters.contains(&&first.ident)),
    };
    for field in input.fields().filter(|field| is_generic(field.ty)) {
        let ty = field.ty;
        match field.fill {
            Fill::Default => all.push(quote!(#ty: ::core::default::Default)),
            Fill::With(_) | Fill::Computed(_) => {}
            _ => {
                let drawn =
                    drawn_types(ty, input).into_iter().filter(|path| starts_with_parameter(path));
                all.extend(drawn.map(|path| quote!(#path: #krate::Arbitrary)));
                let needs = named_types(ty).into_iter().flat_map(container_needs);
                all.extend(
                    needs.filter(|(ty, _)| is_generic(ty)).map(|(ty, bound)| quote!(#ty: #bound)),
                );
            }
        }
    }
    all
}

/// The named types of a field, but for the arguments of the derived type itself. What a value of
/// that needs is just what is being worked out.
fn drawn_types<'t>(ty: &'t Type, input: &Input<'_>) -> Vec<&'t TypePath> {
    let (name, (_, arguments, _)) = (&input.node.ident, input.node.generics.split_for_impl());
    let itself = quote!(#name #arguments).to_string().replace(' ', "");
    let (mut drawn, mut skipped) = (Vec::new(), 0);
    for path in named_types(ty) {
        if skipped > 0 {
            skipped -= 1;
        } else if quote!(#path).to_string().replace(' ', "") == itself {
            skipped = named_types(&Type::Path(path.clone())).len() - 1;
        } else {
            drawn.push(path);
        }
    }
    drawn
}

/// What one of std's containers asks of its arguments, though a type may name it without saying so.
fn container_needs(path: &TypePath) -> Vec<(&Type, TokenStream)> {
    let Some(last) = path.path.segments.last() else { return Vec::new() };
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return Vec::new() };
    let key = quote!(::core::cmp::Eq + ::core::hash::Hash);
    let hasher = quote!(::core::hash::BuildHasher + ::core::default::Default);
    let needs = match last.ident.to_string().as_str() {
        "BTreeMap" | "BTreeSet" | "BinaryHeap" => vec![Some(quote!(::core::cmp::Ord))],
        "HashSet" => vec![Some(key), Some(hasher)],
        "HashMap" => vec![Some(key), None, Some(hasher)],
        _ => Vec::new(),
    };
    let needed = arguments.args.iter().zip(needs).filter_map(|pair| match pair {
        (GenericArgument::Type(ty), Some(bound)) => Some((ty, bound)),
        _ => None,
    });
    needed.collect()
}

/// Every named type that a value of `ty` may hold, itself first.
pub fn named_types(ty: &Type) -> Vec<&TypePath> {
    match ty {
        Type::Array(array) => named_types(&array.elem),
        Type::Reference(reference) => named_types(&reference.elem),
        Type::Slice(slice) => named_types(&slice.elem),
        Type::Group(group) => named_types(&group.elem),
        Type::Paren(paren) => named_types(&paren.elem),
        Type::Tuple(tuple) => tuple.elems.iter().flat_map(named_types).collect(),
        Type::Path(path) => {
            let mut all = vec![path];
            if let Some(last) = path.path.segments.last()
                && let PathArguments::AngleBracketed(arguments) = &last.arguments
            {
                // A hasher is not drawn, and neither is what a marker points to.
                let drawn = match last.ident.to_string().as_str() {
                    "PhantomData" | "Weak" => 0,
                    "HashSet" => 1,
                    "HashMap" => 2,
                    _ => usize::MAX,
                };
                for argument in arguments.args.iter().take(drawn) {
                    if let GenericArgument::Type(inner) = argument {
                        all.extend(named_types(inner));
                    }
                }
            }
            all
        }
        _ => Vec::new(),
    }
}
