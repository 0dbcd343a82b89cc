//! Fields that hold references, which are drawn as an owned twin and then leaked.
//!
//! References have no instance of their own. One would hold only at `'static`, and rustc picks an
//! instance before it looks at lifetimes, so a claim that compares two borrowed values would stop
//! compiling.

use crate::tokens::{last_segment, local};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Path, Type};

/// A field's type, as far as there are references in it.
pub enum Borrowed<'a> {
    Owned(&'a Type),
    Text,
    Slice(Box<Borrowed<'a>>),
    Reference(Box<Borrowed<'a>>),
    Boxed(Box<Borrowed<'a>>),
    Vector(Box<Borrowed<'a>>),
    Optional(Box<Borrowed<'a>>),
    Tuple(Vec<Borrowed<'a>>),
}

impl<'a> Borrowed<'a> {
    /// Nothing, if the type has no reference that can be reached.
    pub fn of(ty: &'a Type) -> Option<Borrowed<'a>> {
        let any = |ty| Borrowed::of(ty).unwrap_or(Borrowed::Owned(ty));
        match ty {
            Type::Group(group) => Borrowed::of(&group.elem),
            Type::Reference(reference) if reference.mutability.is_none() => {
                Some(match &*reference.elem {
                    Type::Path(path) if path.path.is_ident("str") => Borrowed::Text,
                    Type::Slice(slice) => Borrowed::Slice(Box::new(any(&slice.elem))),
                    other => Borrowed::Reference(Box::new(any(other))),
                })
            }
            Type::Tuple(tuple) if tuple.elems.iter().any(|ty| Borrowed::of(ty).is_some()) => {
                Some(Borrowed::Tuple(tuple.elems.iter().map(any).collect()))
            }
            _ => {
                let (name, arguments) = last_segment(ty)?;
                let inner = Box::new(Borrowed::of(arguments.first()?)?);
                match name.as_str() {
                    "Box" => Some(Borrowed::Boxed(inner)),
                    "Vec" => Some(Borrowed::Vector(inner)),
                    "Option" => Some(Borrowed::Optional(inner)),
                    _ => None,
                }
            }
        }
    }

    pub fn twin(&self) -> TokenStream {
        let within = |outer: TokenStream, inner: &Borrowed<'_>| {
            let inner = inner.twin();
            quote!(#outer<#inner>)
        };
        match self {
            Borrowed::Owned(ty) => quote!(#ty),
            Borrowed::Text => quote!(::std::string::String),
            Borrowed::Reference(inner) | Borrowed::Boxed(inner) => inner.twin(),
            Borrowed::Slice(inner) | Borrowed::Vector(inner) => {
                within(quote!(::std::vec::Vec), inner)
            }
            Borrowed::Optional(inner) => within(quote!(::core::option::Option), inner),
            Borrowed::Tuple(parts) => {
                let parts = parts.iter().map(Borrowed::twin);
                quote!((#(#parts,)*))
            }
        }
    }

    /// The field's value, made of an expression for its twin.
    pub fn leaked(&self, twin: &TokenStream, krate: &Path) -> TokenStream {
        let item = local("item");
        let each = |inner: &Borrowed<'_>| {
            let leaked = inner.leaked(&quote!(#item), krate);
            quote!(map(|#item| #leaked))
        };
        let all = |inner| {
            let each = each(inner);
            quote!(#twin.into_iter().#each.collect::<::std::vec::Vec<_>>())
        };
        let (function, argument) = match self {
            Borrowed::Owned(_) => return twin.clone(),
            Borrowed::Text => (quote!(#krate::__private::leak_text), twin.clone()),
            Borrowed::Slice(inner) => (quote!(#krate::__private::leak_slice), all(inner)),
            Borrowed::Reference(inner) => {
                (quote!(#krate::__private::leak), inner.leaked(twin, krate))
            }
            Borrowed::Boxed(inner) => (quote!(::std::boxed::Box::new), inner.leaked(twin, krate)),
            Borrowed::Vector(inner) => return all(inner),
            Borrowed::Optional(inner) => {
                let each = each(inner);
                return quote!(#twin.#each);
            }
            Borrowed::Tuple(parts) => {
                let names: Vec<_> =
                    (0..parts.len()).map(|index| local(&format!("part{index}"))).collect();
                let values =
                    parts.iter().zip(&names).map(|(part, name)| part.leaked(&quote!(#name), krate));
                return quote!({ let (#(#names,)*) = #twin; (#(#values,)*) });
            }
        };
        quote!(#function(#argument))
    }

    /// Statements that show the observer what `value` refers to, as its twin would be shown.
    pub fn walk(&self, value: &TokenStream, krate: &Path) -> TokenStream {
        let (item, observer) = (local("item"), local("observer"));
        let (frame, inside) = match self {
            Borrowed::Owned(ty) => {
                return quote!(<#ty as #krate::Arbitrary>::walk(#value, #observer););
            }
            Borrowed::Text => return quote!(#observer.leaf(#krate::__private::Leaf::Text(#value));),
            Borrowed::Reference(inner) | Borrowed::Boxed(inner) => {
                return inner.walk(&quote!((&**#value)), krate);
            }
            Borrowed::Slice(inner) | Borrowed::Vector(inner) | Borrowed::Optional(inner) => {
                let frame = match self {
                    Borrowed::Optional(_) => {
                        quote!(Data { record: false, variant: #value.is_some().into(), fields: &[] })
                    }
                    _ => quote!(List),
                };
                let each = inner.walk(&quote!(#item), krate);
                (frame, quote!(#value.iter().for_each(|#item| { #each });))
            }
            Borrowed::Tuple(parts) => {
                let indices = (0..).map(syn::Index::from);
                let walks = parts
                    .iter()
                    .zip(indices)
                    .map(|(part, index)| part.walk(&quote!((&#value.#index)), krate));
                (quote!(Tuple), walks.collect())
            }
        };
        quote!(#observer.open(#krate::__private::Frame::#frame); #inside #observer.close();)
    }
}
