//! Where the types of the model of `std` are not the real ones, which a user's `impl`s can tell.

use super::{Head, Ty, signature_of};
use crate::index::Item;
use crate::unread::Read;
use crate::words::is_among;

/// The types of the model that are each just one real type, and go by its path.
const FAITHFUL: &str = "Arc Arguments BTreeMap BTreeSet Box Chain Chars Cow Discriminant Enumerate Filter \
    FilterMap FormatError Formatter HashMap HashSet Option Ordering Peekable PhantomData Range RangeFrom \
    RangeFull RangeInclusive RangeTo RangeToInclusive Rc Result Rev Reverse Skip String Take Vec VecDeque Zip";

/// The modules of `std` whose types a stand-in may be.
const ITERATOR_MODULES: &str = "array collections iter option result slice str string vec";

/// The traits whose `impl`s in the model have the bounds that the real ones have.
const BOUNDED_AS_IN_STD: &str = "Add AsMut AsRef Clone Default Deref Display Div Eq Fn FnMut FnOnce From \
    Into Mul Ord PartialEq PartialOrd Rem Sub ToString";

fn is_stand_in(ty: &Ty) -> bool {
    !ty.std_name().is_empty() && !is_among(FAITHFUL, ty.std_name())
}

/// Whether some part of it stands for several real types, which `impl`s can tell apart.
pub fn has_stand_in(ty: &Ty) -> bool {
    ty.any(&|part| {
        is_stand_in(part)
            || (matches!(part.head, Head::Callable | Head::Opaque(_)) && !part.is_float())
    })
}

/// Whether it is a type of `std` that may be another name for one that the model has.
pub(super) fn may_be_alias(ty: &Ty) -> bool {
    let Head::Opaque(path) = &ty.head else { return false };
    path.starts_with("os::")
        || path.starts_with("ffi::c_")
        || path.ends_with("LockResult")
        || &**path == "thread::Result"
}

/// Whether an `impl` in the model applies to this type only if the real one does.
pub(super) fn is_bounded_as_in_std(of: &Item, ty: &Ty) -> bool {
    let is_faithful =
        !is_stand_in(ty) && ty.head != Head::Callable && !ty.std_name().starts_with("Hash");
    matches!(of.name(), "Iterator" | "IntoIterator")
        || (is_faithful && is_among(BOUNDED_AS_IN_STD, of.name()))
}

/// How the header of an `impl` may fit. In order, so that the fit of several parts is a maximum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Plainly,
    /// It names a stand-in, and so just one of the types that it stands for.
    ByStandIn,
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
        (one, other) if one != other => Fit::No,
        _ => fit_of_all(&written.args, &actual.args).max(if is_stand_in(actual) {
            Fit::ByStandIn
        } else {
            Fit::Plainly
        }),
    }
}

fn fit_of_all(written: &[Ty], actual: &[Ty]) -> Fit {
    written.iter().zip(actual).map(|(one, other)| fit(one, other)).max().unwrap_or(Fit::Plainly)
}

/// Whether the choice among these `impl`s of a trait may hang on which real type a stand-in is.
pub(super) fn may_be_told_apart(of: &Item, impls: &[Item], args: &[Ty]) -> Read<bool> {
    // Where the real error has no value, no conversion of it is ever run.
    let converts_error = of.is("From") && args[1].std_name() == "TryFromIntError";
    if converts_error || !args.iter().any(|arg| arg.any(&is_stand_in)) {
        return Ok(false);
    }
    let mut fits = Vec::new();
    for item in impls.iter().filter(|item| !item.is_std()) {
        let signature = signature_of(item)?;
        fits.extend(signature.implemented.iter().map(|(_, written)| fit_of_all(written, args)));
    }
    fits.retain(|fit| *fit != Fit::No);
    Ok(fits.contains(&Fit::Unseen) || (fits.len() > 1 && fits.contains(&Fit::ByStandIn)))
}
