//! Mistakes that one type's tokens are enough to show.

use super::model::{Field, Fill, Input};
use crate::claim::literal_value;
use crate::tokens::Errors;
use syn::{Expr, GenericArgument, PathArguments, RangeLimits, Type};

pub fn validate(input: Input<'_>) -> syn::Result<Input<'_>> {
    let mut errors = Errors::default();
    let name = &input.node.ident;
    let is_endless =
        |field: &&Field<'_>| matches!(field.fill, Fill::Instance) && always_holds(field.ty, &input);
    let endless: Option<Vec<_>> =
        input.variants.iter().map(|variant| variant.fields.iter().find(is_endless)).collect();
    match endless.as_deref() {
        Some([]) => errors.at(name, format!("`{name}` has no finite value: it has no variants")),
        Some([field, ..]) => errors.at(
            field.ty,
            format!("`{name}` has no finite value: each one holds another; wrap this in `Option` or `Vec`, or add a variant that ends the recursion"),
        ),
        None => {}
    }
    for field in input.fields() {
        match &field.fill {
            Fill::Range(range) | Fill::Len(range) if is_empty(range) => {
                errors.at(range, "this range is empty; put the smaller end first")
            }
            Fill::Range(range) if has_length(field.ty) => {
                errors.at(
                    range,
                    "`range` bounds a number or a `char`; write `len` for a collection or a string",
                );
            }
            Fill::Range(range @ Expr::Lit(_)) | Fill::Len(range @ Expr::Lit(_)) => {
                errors.at(range, "expected a range, such as `3..=3`")
            }
            _ => {}
        }
    }
    for formula in input.variants.iter().filter_map(|variant| variant.making_order().err()) {
        errors.at(formula, "these computed fields depend on each other; draw one of them");
    }
    errors.finish(input)
}

fn has_length(ty: &Type) -> bool {
    let Type::Path(path) = ty else { return false };
    let names = ["String", "Vec", "VecDeque", "BTreeMap", "BTreeSet", "HashMap", "HashSet"];
    path.path.segments.last().is_some_and(|last| names.iter().any(|name| last.ident == name))
}

fn is_empty(range: &Expr) -> bool {
    let Expr::Range(range) = range else { return false };
    match [&range.start, &range.end].map(|end| literal_value(end.as_deref()?)) {
        [Some(start), Some(end)] => {
            start > end || (start == end && matches!(range.limits, RangeLimits::HalfOpen(_)))
        }
        _ => false,
    }
}

/// Whether every value of `ty` plainly contains the type being derived.
fn always_holds(ty: &Type, input: &Input<'_>) -> bool {
    match ty {
        Type::Group(group) => always_holds(&group.elem, input),
        Type::Paren(paren) => always_holds(&paren.elem, input),
        Type::Tuple(tuple) => tuple.elems.iter().any(|part| always_holds(part, input)),
        Type::Array(array) => {
            literal_value(&array.len) > Some(0) && always_holds(&array.elem, input)
        }
        Type::Path(path) if path.qself.is_none() => {
            let Some(last) = path.path.segments.last() else { return false };
            let is_pointer = ["Box", "Rc", "Arc", "RefCell", "Mutex", "RwLock"]
                .iter()
                .any(|name| last.ident == name);
            match &last.arguments {
                _ if path.path.segments.len() == 1
                    && (last.ident == "Self" || last.ident == input.node.ident) =>
                {
                    true
                }
                PathArguments::AngleBracketed(arguments) if is_pointer => {
                    matches!(arguments.args.first(), Some(GenericArgument::Type(inner)) if always_holds(inner, input))
                }
                _ => false,
            }
        }
        _ => false,
    }
}
