//! Which types may have a trait of `std` that an import brings without being followed. Such imports
//! are everyday ones, and their methods have common names, so only those types are contested.

use super::Checker;
use super::candidates::Missing;
use crate::index::{SAMPLEABLE, std_names};
use crate::types::{Goal, Head, Ty, may_have_unmodelled};
use crate::unread::Read;
use plausible_lean::CollectVec;

/// Those of `std::os`, whose methods the listing lacks, that a number has.
const OF_DESCRIPTORS: [(&str, &str); 3] =
    [("AsRawFd", "as_raw_fd"), ("FromRawFd", "from_raw_fd"), ("IntoRawFd", "into_raw_fd")];

/// `std` passes these traits on through each of its pointers.
fn behind_pointers(ty: &Ty) -> &Ty {
    match ty.is_reference() || matches!(ty.std_name(), "Box" | "Rc" | "Arc") {
        true => behind_pointers(&ty.args[0]),
        false => ty,
    }
}

impl Checker {
    /// The method with this name that one of these traits may give to one of these steps.
    pub(super) fn missing_of_unlisted(
        &self,
        traits: &[&str],
        steps: &[Ty],
        name: &str,
    ) -> Read<Option<Missing>> {
        let has_it =
            |of: &&&str| std_names::trait_has(of, name) || OF_DESCRIPTORS.contains(&(**of, name));
        let traits = traits.iter().filter(has_it).collect_vec();
        for (index, step) in steps.iter().enumerate() {
            for of in &traits {
                if self.may_have_unlisted(behind_pointers(&self.solver.resolved(step)), of)? {
                    return Ok(Some(Missing::OfUnlisted(index)));
                }
            }
        }
        Ok(None)
    }

    fn may_have_unlisted(&self, ty: &Ty, of: &str) -> Read<bool> {
        let is_of_descriptors = OF_DESCRIPTORS.iter().any(|(own, _)| *own == of);
        let may_be_byte = |element: &Ty| match element.head {
            Head::Int(int) => int == crate::types::Int::U8,
            ref head => matches!(head, Head::Variable(_) | Head::Opaque(_)),
        };
        Ok(match &ty.head {
            Head::Adt(item) if !item.is_std() => may_have_unmodelled(item, of),
            Head::Parameter(_) | Head::Projection(_) | Head::Hidden(..) => {
                self.solver.known_of(ty)?.iter().any(|goal| matches!(goal, Goal::Foreign(..)))
            }
            Head::Opaque(_) => !ty.is_float(),
            _ if of == SAMPLEABLE => !ty.args.is_empty(),
            Head::Int(_) | Head::Variable(_) => is_of_descriptors,
            head if *head == Head::Slice || ty.std_name() == "VecDeque" => {
                !is_of_descriptors && may_be_byte(&ty.args[0])
            }
            _ => false,
        })
    }
}
