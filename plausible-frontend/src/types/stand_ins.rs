//! Where the types of the model of `std` are not the real ones, which a user's `impl`s can tell.

use super::{Head, Ty, signature_of};
use crate::index::Item;
use crate::unread::Read;
use crate::words::is_among;

/// The types of the model that are each just one real type, and go by its path.
const FAITHFUL: &str = "Arc Arguments BTreeMap BTreeSet Box Chain Chars Cow Discriminant Enumerate Filter \
    FilterMap FormatError Formatter HashMap HashSet LinkedList Option Ordering Peekable PhantomData \
    RandomState Range RangeFrom RangeFull RangeInclusive RangeTo RangeToInclusive Rc Result Rev Reverse Skip \
    String Take Vec VecDeque Zip";

const DATA: &str = "Arc BTreeMap BTreeSet Box Cow Discriminant FormatError HashMap HashSet LinkedList Option \
    Ordering PhantomData RandomState Rc Result Reverse String TryFromIntError Vec VecDeque";

/// The modules of `std` whose types a stand-in may be.
const ITERATOR_MODULES: &str = "array collections iter option result slice str string vec";

/// The traits whose `impl`s in the model have the bounds that the real ones have.
const BOUNDED_AS_IN_STD: &str = "Add AsMut AsRef Clone Default Deref Display Div Eq From Into Mul Ord \
    PartialEq PartialOrd Rem Sub ToOwned ToString";

/// Whether the model has a value for each real one. An iterator has that only if the model made it.
pub fn is_modelled_whole(ty: &Ty) -> bool {
    ty.std_name().is_empty() || ty.std_name().starts_with("Range") || is_among(DATA, ty.std_name())
}

pub fn is_stand_in(ty: &Ty) -> bool {
    !ty.std_name().is_empty() && !is_among(FAITHFUL, ty.std_name())
}

/// Whether all that is known of it is how it is written, or how it is called.
pub(super) fn is_unseen(ty: &Ty) -> bool {
    matches!(ty.head, Head::Callable | Head::Opaque(_)) && !ty.is_float()
}

/// Whether some part of it stands for several real types, which `impl`s can tell apart.
pub fn has_stand_in(ty: &Ty) -> bool {
    ty.any(&|part| is_stand_in(part) || is_unseen(part))
}

/// Whether it may be another name for a type that the model has.
pub fn may_be_alias(ty: &Ty) -> bool {
    let Head::Opaque(path) = &ty.head else { return false };
    path.starts_with("os::")
        || path.starts_with("ffi::c_")
        || path.ends_with("LockResult")
        || &**path == "thread::Result"
        || path.starts_with("the type of ")
}

/// Whether an `impl` in the model applies to this type only if the real one does.
pub(super) fn is_bounded_as_in_std(of: &Item, ty: &Ty) -> bool {
    let may_need_hashing = ty.std_name().starts_with("Hash") && !of.is("Clone");
    let is_faithful = !is_stand_in(ty) && ty.head != Head::Callable && !may_need_hashing;
    matches!(of.name(), "Iterator" | "IntoIterator")
        || (is_faithful && is_among(BOUNDED_AS_IN_STD, of.name()))
}

/// How the header of an `impl` may fit. In order, so that the fit of several parts is a maximum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Plainly,
    /// It names a type that is not read, by the same path.
    ByPath,
    /// It names a stand-in, and so just one of the types that it stands for.
    ByStandIn,
    /// It names a type that is not read, which may be this one by another name.
    ByOtherName,
    /// It names a type that the model lacks, which the stand-in may be.
    Unseen,
    No,
}

fn fit(written: &Ty, actual: &Ty) -> Fit {
    match (&written.head, &actual.head) {
        (Head::Parameter(_) | Head::Projection(_), _) | (_, Head::Variable(_)) => Fit::Plainly,
        (Head::Opaque(path), _) if is_stand_in(actual) => {
            let may_be = match actual.std_name() {
                "TryFromIntError" => {
                    path.ends_with("Infallible") || &**path == "string::ParseError"
                }
                _ => {
                    is_among(ITERATOR_MODULES, path.split(':').next().unwrap_or_default())
                        && !path.ends_with("Error")
                }
            };
            if may_be { Fit::Unseen } else { Fit::No }
        }
        _ if may_be_alias(actual) => Fit::ByOtherName,
        (Head::Callable, Head::Callable) => fit_of_all(&written.args, &actual.args),
        (one, other) if is_unseen(written) && is_unseen(actual) => {
            // A trait object is known by its text, which depends on what is in scope.
            let is_object = matches!(one, Head::Opaque(name) if name.starts_with("dyn "));
            match one == other && written.args.len() == actual.args.len() {
                true if is_object => Fit::ByStandIn,
                true => fit_of_all(&written.args, &actual.args).max(Fit::ByPath),
                false => Fit::ByOtherName,
            }
        }
        (one, other) if one != other => Fit::No,
        _ => fit_of_all(&written.args, &actual.args).max(if is_stand_in(actual) {
            Fit::ByStandIn
        } else {
            Fit::Plainly
        }),
    }
}

/// For two types that the model takes for different ones.
pub(super) fn may_be_one_type(one: &Ty, other: &Ty) -> bool {
    let may_name = |written: &Ty, actual: &Ty| {
        is_unseen(written)
            && (may_be_alias(written)
                || matches!(fit(written, actual), Fit::ByOtherName | Fit::Unseen))
    };
    may_name(one, other) || may_name(other, one)
}

fn fit_of_all(written: &[Ty], actual: &[Ty]) -> Fit {
    written.iter().zip(actual).map(|(one, other)| fit(one, other)).max().unwrap_or(Fit::Plainly)
}

/// Whether the choice among these `impl`s of a trait may hang on which real type a stand-in is.
pub(super) fn may_be_told_apart(of: &Item, impls: &[Item], args: &[Ty]) -> Read<bool> {
    // Where the real error has no value, no conversion of it is ever run.
    let converts_error = of.is("From") && args[1].std_name() == "TryFromIntError";
    if converts_error || !args.iter().any(has_stand_in) {
        return Ok(false);
    }
    let mut fits = Vec::new();
    for item in impls.iter().filter(|item| !item.is_std()) {
        let signature = signature_of(item)?;
        fits.extend(signature.implemented.iter().map(|(_, written)| fit_of_all(written, args)));
    }
    fits.retain(|fit| *fit != Fit::No);
    // Two `impl`s cannot be for one type, so the one with the same path rules the others out.
    Ok(fits.contains(&Fit::Unseen)
        || (fits.contains(&Fit::ByOtherName) && !fits.contains(&Fit::ByPath))
        || (fits.len() > 1 && fits.contains(&Fit::ByStandIn)))
}
