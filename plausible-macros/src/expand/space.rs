//! A space, as the expression that makes it.

use crate::claim::{Axis, Language, Relation, Space, Subject, literal_value};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

impl Space {
    pub fn expand(&self, krate: &TokenStream) -> TokenStream {
        match self {
            Space::Inside(language) => language.expand(krate),
            Space::Outside(language) => {
                let language = language.expand(krate);
                quote!(#language.outside())
            }
            Space::Other(expr) => expr.to_token_stream(),
        }
    }
}

impl Language {
    pub fn expand(&self, krate: &TokenStream) -> TokenStream {
        let steps = self.bounds.iter().map(|bound| {
            let axis = Ident::new(&format!("{:?}", bound.axis), Span::call_site());
            let axis = quote!(#krate::__private::Axis::#axis);
            // A bare literal would default to `i32`.
            let limit = literal_value(&bound.limit)
                .map_or(bound.limit.to_token_stream(), |value| quote!(#value));
            match bound.relation {
                Relation::AtMost(offset) => quote!(.at_most(#axis, #limit, #offset)),
                Relation::AtLeast(offset) => quote!(.at_least(#axis, #limit, #offset)),
                Relation::Exactly => quote!(.exactly(#axis, #limit)),
            }
        });
        let bounds = quote!(#krate::__private::Bounds::NONE #(#steps)*);
        let ty = match &self.subject {
            Subject::Json => return quote!(#krate::__json_language!(#bounds)),
            Subject::Schema(path) => return quote!(#krate::__json_language!(#bounds, #path)),
            Subject::Reachable(ty) => return quote!(#krate::__private::reachable::<#ty>(#bounds)),
            Subject::Serde(ty) => return quote!(#krate::__serde_language!(#bounds, #ty)),
            Subject::Written(function) => {
                return quote!(#krate::__private::written(#bounds, #function));
            }
            Subject::Type(ty) => ty,
        };
        let needs_records = self.bounds.iter().find(|bound| bound.axis != Axis::Len).map(|bound| {
            let message = format!("`{}` counts records, and this type holds no `Tree`; add `#[derive(Tree)]` to the recursive type, or bound a collection with `len`", bound.name);
            let known = quote!(#krate::__private::Known::<#ty>::MAY_HOLD_RECORDS);
            let span = bound.name.span().resolved_at(Span::call_site());
            let assertion = quote_spanned!(span=> ::core::assert!(#known, #message));
            // Only an item is evaluated by `cargo check`, and only a block may name a parameter.
            match crate::proof::locate(bound.name.span()) {
                Ok(location) if location.is_concrete() => quote_spanned!(span=> const _: () = #assertion;),
                _ => quote_spanned!(span=> const { #assertion };),
            }
        });
        let has_len = self.bounds.iter().any(|bound| bound.axis == Axis::Len);
        let constructor =
            Ident::new(if has_len { "collection_language" } else { "language" }, Span::call_site());
        quote!({
            use #krate::__private::WithoutInstance as _;
            #needs_records
            #krate::__private::#constructor::<#ty>(#bounds)
        })
    }
}
