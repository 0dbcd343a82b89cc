//! The instance that `derive(Arbitrary)` writes: a shape, a builder and a walk.

use super::bounds::{named_types, predicates};
use super::model::{Field, Fill, Input, Variant};
use crate::tokens::{idents, local};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Member, Path};

/// Names that cannot hide a record of another type.
const PLAIN: &str = "Self bool char str String f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize \
    Box Rc Arc RefCell Option Result Vec VecDeque BTreeMap BTreeSet HashMap HashSet";

pub fn arbitrary(input: &Input<'_>) -> TokenStream {
    let (krate, name) = (&input.options.krate, &input.node.ident);
    let (generics, arguments, _) = input.node.generics.split_for_impl();
    let predicates = predicates(input);
    let [g, at, scope, value, observer] = ["g", "at", "scope", "value", "observer"].map(local);

    let is_plain =
        |ident: &Ident| ident == name || PLAIN.split_whitespace().any(|plain| ident == plain);
    let may_hold = !input.fields().all(|field| idents(field.ty).iter().all(is_plain));
    let shapes = input.variants.iter().map(|variant| {
        let parts = variant.fields.iter().map(|field| part(field, krate));
        quote!(&[#(#parts),*])
    });
    let last = input.variants.len() - 1;
    let builds = input.variants.iter().enumerate().map(|(index, variant)| {
        let path = constructor(variant);
        let fields = variant.fields.iter().enumerate().map(|(index, field)| {
            let (member, value) = (member(field), build(field, index, krate));
            quote!(#member: #value)
        });
        let pattern = Literal::usize_unsuffixed(index);
        let pattern = if index == last { quote!(_) } else { quote!(#pattern) };
        quote!(#pattern => #path { #(#fields),* })
    });
    let walks = input
        .variants
        .iter()
        .enumerate()
        .map(|(index, variant)| walk_variant(variant, index, input));
    let walked = if input.is_packed() { quote!(*self) } else { quote!(self) };

    quote! {
        const _: () = {
            use #krate::__private::{NotARecord as _, WalkForeign as _, WalkInstance as _, WithoutInstance as _};

            #[automatically_derived]
            impl #generics #krate::Arbitrary for #name #arguments where #(#predicates,)* {
                const MAY_HOLD_RECORDS: ::core::primitive::bool = Self::__PLAUSIBLE_RECORD | #may_hold;

                fn arbitrary(#g: &mut #krate::Gen) -> Self {
                    #g.draw()
                }

                fn shape() -> #krate::__private::Shape {
                    #krate::__private::Shape::sum(Self::__PLAUSIBLE_RECORD, &[#(#shapes),*])
                }

                fn build(#g: &mut #krate::Gen, #at: #krate::__private::Place<'_>) -> Self {
                    let #scope = #g.enter(#at);
                    let #value = match #scope.variant { #(#builds,)* };
                    #g.leave(#scope);
                    #value
                }

                fn walk(&self, #observer: &mut dyn #krate::__private::Observer) {
                    match #walked { #(#walks)* }
                    #observer.close();
                }
            }
        };
    }
}

/// Marks a name as the derive's own, so that using a deprecated one is silent.
fn ours(ident: &Ident) -> Ident {
    let mut ident = ident.clone();
    ident.set_span(ident.span().resolved_at(Span::call_site()));
    ident
}

fn constructor(variant: &Variant<'_>) -> TokenStream {
    let name = variant.name.map(ours).into_iter();
    quote!(Self #(::#name)*)
}

fn member(field: &Field<'_>) -> Member {
    match &field.member {
        Member::Named(ident) => Member::Named(ours(ident)),
        Member::Unnamed(index) => Member::from(index.index as usize),
    }
}

// Every use of a field's instance is spelled `<T as Trait>`, so that rustc finds its errors about a
// missing one identical, and shows only the first.

fn part(field: &Field<'_>, krate: &Path) -> TokenStream {
    let ty = field.ty;
    match &field.fill {
        Fill::Instance => quote!(<#ty as #krate::Arbitrary>::part()),
        Fill::Range(range) => quote!(<#ty as #krate::__private::Ranged>::field_part(#range)),
        Fill::Len(lengths) => quote!(<#ty as #krate::Arbitrary>::part().sized(#lengths)),
        Fill::Default | Fill::With(_) => quote!(#krate::__private::Part::opaque()),
    }
}

fn build(field: &Field<'_>, index: usize, krate: &Path) -> TokenStream {
    let (ty, g, scope) = (field.ty, local("g"), local("scope"));
    match &field.fill {
        Fill::Instance | Fill::Len(_) => {
            quote!(<#ty as #krate::Arbitrary>::build(#g, #scope.field(#index)))
        }
        Fill::Range(range) => quote!(<#ty as #krate::__private::Ranged>::draw_field(#g, #range)),
        Fill::Default => quote!(<#ty as ::core::default::Default>::default()),
        Fill::With(function) => quote!(#g.opaque::<#ty>(#function)),
    }
}

fn walk_variant(variant: &Variant<'_>, index: usize, input: &Input<'_>) -> TokenStream {
    let (krate, observer, path) = (&input.options.krate, local("observer"), constructor(variant));
    let members = variant.fields.iter().map(member);
    let values: Vec<Ident> =
        (0..variant.fields.len()).map(|index| local(&format!("field{index}"))).collect();
    let names = variant.fields.iter().map(|field| match &field.member {
        Member::Named(ident) => ident.to_string(),
        Member::Unnamed(index) => index.index.to_string(),
    });
    let walks = variant.fields.iter().zip(&values).map(|(field, value)| {
        let ty = field.ty;
        let value = if input.is_packed() { quote!(&#value) } else { quote!(#value) };
        match &field.fill {
            Fill::Instance => quote!(<#ty as #krate::Arbitrary>::walk(#value, #observer);),
            Fill::Range(range) => {
                quote!(<#ty as #krate::__private::Ranged>::walk_field(#value, #range, #observer);)
            }
            Fill::Len(lengths) => {
                quote!(#krate::__private::walk_with_len::<#ty>(#value, #lengths, #observer);)
            }
            Fill::Default | Fill::With(_) => {
                let guard = matches!(field.fill, Fill::With(_))
                    .then(|| refuse_hidden_records(field, input));
                quote!(#guard (&#krate::__private::Filled(#value)).__plausible_walk(#observer);)
            }
        }
    });
    quote! {
        #path { #(#members: #values),* } => {
            #observer.open(#krate::__private::Frame::Data { record: Self::__PLAUSIBLE_RECORD, variant: #index, fields: &[#(#names),*] });
            #(#walks)*
        }
    }
}

/// A foreign container of records cannot be walked, so the bounds would not see them.
fn refuse_hidden_records(field: &Field<'_>, input: &Input<'_>) -> Option<TokenStream> {
    let (krate, ty) = (&input.options.krate, field.ty);
    let may_be_const = |ident: &Ident| !ident.to_string().contains(char::is_lowercase);
    let mut held = named_types(ty);
    held.retain(|path| !path.path.get_ident().is_some_and(may_be_const));
    let span = ty.span().resolved_at(Span::call_site());
    (held.len() > 1).then(|| {
        quote_spanned! {span=>
            const {
                ::core::assert!(
                    #krate::__private::Known::<#ty>::HAS_INSTANCE || !(#(<#held>::__PLAUSIBLE_RECORD)||*),
                    "this field holds records that the bounds cannot see; wrap it in a type that implements `Arbitrary::parts`"
                );
            }
        }
    })
}
