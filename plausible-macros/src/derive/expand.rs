//! The instance that `derive(Arbitrary)` writes: a shape, a builder and a walk.

use super::borrowed::Borrowed;
use super::bounds::{named_types, predicates};
use super::model::{Field, Fill, Input, Variant};
use crate::tokens::{as_written, idents, local};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Member, Path, Type, TypePath};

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
    let unclear = || input.fields().filter(|field| !idents(field.ty).iter().all(is_plain));
    let on_sight = unclear().next().is_some();
    let on_asking = unclear().flat_map(|field| may_hold_records(field.ty, &is_plain, krate));
    let shapes = input.variants.iter().map(|variant| {
        let parts = variant.fields.iter().map(|field| part(field, krate));
        quote!(&[#(#parts),*])
    });
    let last = input.variants.len() - 1;
    let builds = input.variants.iter().enumerate().map(|(index, variant)| {
        let built = build_variant(variant, krate);
        let pattern = Literal::usize_unsuffixed(index);
        let pattern = if index == last { quote!(_) } else { quote!(#pattern) };
        quote!(#pattern => #built)
    });
    let walks = input
        .variants
        .iter()
        .enumerate()
        .map(|(index, variant)| walk_variant(variant, index, input));
    let walked = if input.is_packed() { quote!(*self) } else { quote!(self) };

    let invariant = !input.options.invariants.is_empty();
    let computed = input
        .fields()
        .any(|field| matches!(field.fill, Fill::Computed(_)) || borrowed(field).is_some());
    let has_weights = input.variants.iter().any(|variant| variant.weight.is_some());
    let weights =
        input.variants.iter().filter(|_| has_weights).map(|variant| variant.weight.unwrap_or(1));
    let mut built = quote!({
        let #scope = #g.enter(#at);
        let #value = match #scope.variant { #(#builds,)* };
        #g.leave(#scope);
        #value
    });
    let mut checked = quote!();
    if invariant {
        let broken = broken_invariant(input);
        built = quote!({ #g.upholding(#at, #broken, |#g| #built) });
        checked = quote!(#krate::__private::check_invariants(self, #broken, #observer););
    }

    quote! {
        const _: () = {
            use #krate::__private::{CompareByEquality as _, CompareNothing as _, NotARecord as _, WalkForeign as _, WalkInstance as _, WithoutInstance as _};

            #[automatically_derived]
            impl #generics #krate::Arbitrary for #name #arguments where #(#predicates,)* {
                const MAY_HOLD_RECORDS: ::core::primitive::bool = Self::__PLAUSIBLE_RECORD #(| #on_asking)*;
                const MAY_HOLD_RECORDS_ON_SIGHT: ::core::primitive::bool = Self::__PLAUSIBLE_RECORD | #on_sight;

                fn arbitrary(#g: &mut #krate::Gen) -> Self {
                    #g.draw()
                }

                fn shape() -> #krate::__private::Shape {
                    #krate::__private::Shape::sum(
                        Self::__PLAUSIBLE_RECORD,
                        #krate::__private::Conditions {
                            invariant: #invariant,
                            computed: #computed,
                            weights: &[#(#weights),*],
                            has_drop: #krate::__private::Known::<Self>::HAS_DROP,
                        },
                        &[#(#shapes),*],
                    )
                }

                fn build(#g: &mut #krate::Gen, #at: #krate::__private::Place<'_>) -> Self #built

                fn walk(&self, #observer: &mut dyn #krate::__private::Observer) {
                    match #walked { #(#walks)* }
                    #checked
                    #observer.close();
                }
            }
        };
    }
}

/// A closure that names the first invariant that a value breaks.
fn broken_invariant(input: &Input<'_>) -> TokenStream {
    let (value, holds) = (local("value"), local("holds"));
    let checks = input.options.invariants.iter().map(|invariant| {
        let name = format!("the invariant `{}`", as_written(invariant));
        quote! {
            let #holds: fn(&Self) -> ::core::primitive::bool = #invariant;
            if !#holds(#value) {
                return ::core::option::Option::Some(#name);
            }
        }
    });
    quote!(|#value: &Self| { #(#checks)* ::core::option::Option::None })
}

/// Constants that are all false only if a field of this type holds no record.
fn may_hold_records(
    ty: &Type,
    is_plain: &dyn Fn(&Ident) -> bool,
    krate: &Path,
) -> Vec<TokenStream> {
    let mut unknown = named_types(ty);
    unknown.retain(|path| {
        path.qself.is_some() || !path.path.segments.iter().all(|segment| is_plain(&segment.ident))
    });
    // An unknown type's arguments may be constants, and a macro may stand for anything.
    let has_arguments =
        |path: &&TypePath| path.path.segments.iter().any(|segment| !segment.arguments.is_none());
    if unknown.iter().any(has_arguments) || ty.to_token_stream().to_string().contains('!') {
        return vec![quote!(true)];
    }
    unknown
        .iter()
        .map(|path| quote!(#krate::__private::Known::<#path>::MAY_HOLD_RECORDS_ON_SIGHT))
        .collect()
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

fn borrowed<'a>(field: &Field<'a>) -> Option<Borrowed<'a>> {
    Borrowed::of(field.ty).filter(|_| matches!(field.fill, Fill::Instance | Fill::Len(_)))
}

fn part(field: &Field<'_>, krate: &Path) -> TokenStream {
    let ty = borrowed(field).map_or(field.ty.to_token_stream(), |borrowed| borrowed.twin());
    match &field.fill {
        Fill::Instance => quote!(<#ty as #krate::Arbitrary>::part()),
        Fill::Range(range) => quote!(<#ty as #krate::__private::Ranged>::field_part(#range)),
        Fill::Len(lengths) => quote!(<#ty as #krate::Arbitrary>::part().sized(#lengths)),
        Fill::Default => quote!(#krate::__private::Part::given()),
        Fill::With(_) => quote!(#krate::__private::Part::opaque()),
        Fill::Computed(_) => {
            quote!(#krate::__private::Part::computed(#krate::__private::Known::<#ty>::MAY_HOLD_RECORDS))
        }
    }
}

fn field_local(index: usize) -> Ident {
    local(&format!("field{index}"))
}

fn build_variant(variant: &Variant<'_>, krate: &Path) -> TokenStream {
    let (path, members) = (constructor(variant), variant.fields.iter().map(member));
    let order = variant.making_order().unwrap_or_default();
    if !variant.fields.iter().any(|field| matches!(field.fill, Fill::Computed(_))) {
        let values = order.into_iter().map(|index| build(variant, index, krate));
        return quote!(#path { #(#members: #values),* });
    }
    let steps = order.into_iter().map(|index| {
        let (name, ty, value) =
            (field_local(index), variant.fields[index].ty, build(variant, index, krate));
        quote!(let #name: #ty = #value;)
    });
    let values = (0..variant.fields.len()).map(field_local);
    quote!({ #(#steps)* #path { #(#members: #values),* } })
}

/// A computed field's value, where `borrow` makes a reference of each field's local.
fn compute(
    variant: &Variant<'_>,
    index: usize,
    formula: &Expr,
    borrow: &TokenStream,
) -> TokenStream {
    let inputs = variant.inputs(index).into_iter().map(|(input, name)| {
        let value = field_local(input);
        quote!(let #name = #borrow #value; let _ = #name;)
    });
    quote!({ #(#inputs)* #formula })
}

fn build(variant: &Variant<'_>, index: usize, krate: &Path) -> TokenStream {
    let field = &variant.fields[index];
    let (ty, g, scope) = (field.ty, local("g"), local("scope"));
    if let Some(borrowed) = borrowed(field) {
        let twin = borrowed.twin();
        return borrowed
            .leaked(&quote!(<#twin as #krate::Arbitrary>::build(#g, #scope.field(#index))), krate);
    }
    match &field.fill {
        Fill::Instance | Fill::Len(_) => {
            quote!(<#ty as #krate::Arbitrary>::build(#g, #scope.field(#index)))
        }
        Fill::Range(range) => quote!(<#ty as #krate::__private::Ranged>::draw_field(#g, #range)),
        Fill::Default => quote!(<#ty as ::core::default::Default>::default()),
        Fill::With(function) => quote!(#g.opaque::<#ty>(#function)),
        Fill::Computed(formula) => compute(variant, index, formula, &quote!(&)),
    }
}

fn walk_variant(variant: &Variant<'_>, index: usize, input: &Input<'_>) -> TokenStream {
    let (krate, observer, path) = (&input.options.krate, local("observer"), constructor(variant));
    let members = variant.fields.iter().map(member);
    let values: Vec<Ident> = (0..variant.fields.len()).map(field_local).collect();
    let borrow = if input.is_packed() { quote!(&) } else { quote!() };
    let names = variant.fields.iter().map(|field| match &field.member {
        Member::Named(ident) => ident.to_string(),
        Member::Unnamed(index) => index.index.to_string(),
    });
    let walks = variant.fields.iter().zip(&values).enumerate().map(|(index, (field, value))| {
        let (ty, value) = (field.ty, quote!(#borrow #value));
        if let Some(borrowed) = borrowed(field) {
            return borrowed.walk(&quote!((#value)), krate);
        }
        match &field.fill {
            Fill::Instance => quote!(<#ty as #krate::Arbitrary>::walk(#value, #observer);),
            Fill::Range(range) => {
                quote!(<#ty as #krate::__private::Ranged>::walk_field(#value, #range, #observer);)
            }
            Fill::Len(lengths) => {
                quote!(#krate::__private::walk_with_len::<#ty>(#value, #lengths, #observer);)
            }
            Fill::Computed(formula) => {
                let broken = format!("computed = {} is broken", as_written(formula));
                let (filled, expected) = (quote!((&#krate::__private::Filled(#value))), compute(variant, index, formula, &borrow));
                quote! {
                    if #observer.checks_invariants() && #filled.__plausible_differs(|| -> #ty { #expected }) {
                        #observer.broken_field(&|| ::core::convert::From::from(#broken));
                    }
                    #filled.__plausible_walk(#observer);
                }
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
