//! What is known of `std`'s traits beyond the `impl`s in its model.

use super::{Head, Ty, fields_of, signature_of, trait_impls};
use crate::index::{Crate, Item};

/// Traits that have no methods to run.
pub(super) fn is_marker(of: &Item) -> bool {
    of.is_std()
        && matches!(
            of.name(),
            "Sized" | "Send" | "Sync" | "Unpin" | "Copy" | "Eq" | "Hash" | "Debug" | "Error"
        )
}

/// Whether `std` or one of its macros may ask for this trait where the model does not.
pub(super) fn may_be_required_unseen(of: &Item) -> bool {
    is_marker(of)
        || (of.is_std()
            && matches!(
                of.name(),
                "Borrow" | "Clone" | "Default" | "Display" | "Ord" | "PartialEq" | "PartialOrd"
            ))
}

/// Whether it asks if a range of characters is an iterator, as it is in `std` and not in the model.
pub(super) fn steps_through_characters(of: &Item, ty: &Ty) -> bool {
    of.is_std()
        && of.name().ends_with("Iterator")
        && ty.std_name().starts_with("Range")
        && ty.args.first().is_some_and(|element| element.head == Head::Char)
}

fn is_iterator_of_std(ty: &Ty) -> bool {
    let is_for_it = |item: &Item| signature_of(item).is_ok_and(|own| own.ty.head == ty.head);
    trait_impls(&Crate::std_item("Iterator"), std::slice::from_ref(ty), None)
        .map_or(true, |impls| impls.iter().any(is_for_it))
}

/// The model's own traits, each of which stands for a list of primitive types.
pub(super) fn is_class(of: &Item) -> bool {
    of.is_std()
        && matches!(
            of.name(),
            "Scalar" | "Integer" | "Number" | "Bits" | "Widens" | "Signed" | "Unsigned"
        )
}

/// For an associated type or a function. The model does not write `?Sized`.
fn may_give_unsized(item: &Item) -> bool {
    item.owner.as_ref().is_some_and(|of| of.is("Deref") || of.is("Index"))
        || item.raw.tokens.iter().any(|token| token.may_mention("Sized"))
}

/// None if it cannot be told.
pub(super) fn is_sized(ty: &Ty, maybe_unsized: &[usize]) -> Option<bool> {
    let mut ty = ty.clone();
    for _ in 0..16 {
        ty = match &ty.head {
            Head::Str | Head::Slice => return Some(false),
            Head::Parameter(index) if maybe_unsized.contains(index) => return None,
            Head::Projection(item) | Head::Hidden(item, _) if may_give_unsized(item) => {
                return None;
            }
            Head::Opaque(name)
                if name.starts_with("dyn ") || name.ends_with("Path") || name.ends_with("Str") =>
            {
                return None;
            }
            Head::Adt(item) if !item.is_std() => match &fields_of(item).ok()?[..] {
                [fields] if !fields.is_empty() => fields[fields.len() - 1].instantiate(&ty.args),
                _ => return Some(true),
            },
            _ => return Some(true),
        };
    }
    None
}

/// Whether a type that has no `impl` of a trait in the model has none in truth.
pub(super) fn surely_lacks(ty: &Ty, of: &Item) -> bool {
    let is_users = ty.item().is_some_and(|item| !item.is_std())
        || matches!(ty.head, Head::Parameter(_) | Head::Projection(_) | Head::Hidden(..));
    let is_unsized = matches!(ty.head, Head::Str | Head::Slice);
    !of.is_std()
        || is_users
        || is_class(of)
        || match of.name() {
            "Iterator" | "Fn" | "FnMut" | "FnOnce" | "Deref" => true,
            "DoubleEndedIterator" | "ExactSizeIterator" => !is_iterator_of_std(ty),
            "DerefMut" => ty.std_name() != "String",
            "Clone" => is_unsized || ty.head == Head::RefMut,
            "Ord" => ty.is_float(),
            "AsRef" | "AsMut" => matches!(ty.std_name(), "Option" | "Result"),
            "IntoIterator" => {
                let owner = if ty.is_reference() { &ty.args[0] } else { ty };
                let is_pointer = matches!(owner.std_name(), "Rc" | "Arc")
                    || (owner.std_name() == "Box" && owner.args[0].head != Head::Slice);
                is_unsized
                    || is_pointer
                    || owner.is_reference()
                    || owner.item().is_some_and(|item| !item.is_std())
            }
            _ => false,
        }
}
