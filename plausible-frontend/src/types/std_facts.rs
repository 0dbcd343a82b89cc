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

pub fn is_call_trait(of: &Item) -> bool {
    of.is("Fn") || of.is("FnMut") || of.is("FnOnce")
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
    trait_impls(&Crate::std_item("Iterator"), std::slice::from_ref(ty), &[])
        .map_or(true, |impls| impls.iter().any(is_for_it))
}

/// The model's own traits, each of which stands for a list of primitive types.
pub(super) fn is_class(of: &Item) -> bool {
    of.is_std()
        && matches!(
            of.name(),
            "Scalar" | "Whole" | "Integer" | "Number" | "Bits" | "Widens" | "Signed" | "Unsigned"
        )
}

/// For an associated type or a function. The model does not write `?Sized`.
fn may_give_unsized(item: &Item) -> bool {
    item.owner.as_ref().is_some_and(|of| of.is("Deref") || of.is("Index"))
        || item.raw.tokens.iter().any(|token| token.may_mention("Sized"))
}

/// The last field of its last field, and so on. It is `Sized` if that is.
pub(super) fn tail(ty: &Ty) -> Option<Ty> {
    let mut ty = ty.clone();
    for _ in 0..16 {
        let last = match &ty.head {
            Head::Tuple => ty.args.last().cloned(),
            Head::Adt(item) if !item.is_std() => match &fields_of(item).ok()?[..] {
                [fields] => fields.last().map(|last| last.instantiate(&ty.args)),
                _ => None,
            },
            _ => None,
        };
        let Some(last) = last else { return Some(ty) };
        ty = last;
    }
    None
}

/// None if it cannot be told.
pub(super) fn is_sized(ty: &Ty, maybe_unsized: &[usize]) -> Option<bool> {
    match &tail(ty)?.head {
        Head::Str | Head::Slice => Some(false),
        Head::Parameter(index) if maybe_unsized.contains(index) => None,
        Head::Projection(item) | Head::Hidden(item, _) if may_give_unsized(item) => None,
        Head::Opaque(name)
            if name.starts_with("dyn ") || name.ends_with("Path") || name.ends_with("Str") =>
        {
            None
        }
        _ => Some(true),
    }
}

/// Whether `std` may have a second `impl` for these arguments, which the model lacks. Then the one
/// that it has says nothing of a type that is still unknown.
pub(super) fn may_have_twin(
    of: &Item,
    header: &[Ty],
    args: &[Ty],
    is_unknown: impl Fn(&Ty) -> bool,
) -> bool {
    let ([own, other], [_, written]) = (args, header) else { return false };
    let takes_anything = matches!(written.head, Head::Parameter(_) | Head::Tuple)
        && header[0].item().is_some()
        && own.args.iter().any(&is_unknown);
    let may_be_copied =
        |ty: &Ty| ty.head == Head::Ref && !matches!(ty.args[0].head, Head::Str | Head::Slice);
    let is_pair_of_copies = other.head == Head::Tuple && other.args.iter().all(may_be_copied);
    let is_open_reference = |ty: &Ty| ty.head == Head::Ref && is_unknown(&ty.args[0]);
    let may_be_lent = |ty: &Ty| is_unknown(ty) || ty.head == Head::Ref;
    let parts =
        if other.head == Head::Tuple { &other.args[..] } else { std::slice::from_ref(other) };
    // The model extends these by references too.
    let has_both = matches!(own.std_name(), "Vec" | "VecDeque" | "LinkedList");
    let is_unsettled = |ty: &Ty| is_unknown(ty) || is_open_reference(ty);
    match of.name() {
        "Extend"
            if !has_both && parts.iter().all(may_be_lent) && parts.iter().any(is_unsettled) =>
        {
            true
        }
        "From" if is_open_reference(other) && header[0].item().is_some() => true,
        "Borrow" => is_unknown(other) && (own.head == Head::Array || own.std_name() == "Cow"),
        "Extend" => {
            takes_anything && (is_unknown(other) || may_be_copied(other) || is_pair_of_copies)
        }
        "From" => {
            takes_anything
                && (other.target().is_some() || matches!(other.head, Head::Array | Head::Opaque(_)))
        }
        _ => false,
    }
}

pub(super) fn has_unseen_conversions(ty: &Ty, of: &Item) -> bool {
    of.is("From") && ty.item().is_some_and(|item| item.derives().has_conversions)
}

/// Whether a type that has no `impl` of a trait in the model has none in truth.
pub(super) fn surely_lacks(ty: &Ty, of: &Item) -> bool {
    let is_users = ty.item().is_some_and(|item| !item.is_std())
        || matches!(ty.head, Head::Parameter(_) | Head::Projection(_) | Head::Hidden(..));
    let is_unsized = matches!(ty.head, Head::Str | Head::Slice);
    // A trait's `where` clause may bound a projection of a projection, which we do not follow.
    let is_projection = |ty: &Ty| matches!(ty.head, Head::Projection(_));
    if (is_projection(ty) && is_projection(&ty.args[0])) || has_unseen_conversions(ty, of) {
        return false;
    }
    !of.is_std()
        // `std` has a `TryFrom` for each `Into`, and the model has not.
        || (is_users && !of.is("TryFrom"))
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
