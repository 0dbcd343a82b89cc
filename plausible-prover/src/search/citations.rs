//! The lemmas that a proof cites.

use crate::kernel::{Instance, Proof};

/// The indices of the lemmas that a proof uses.
pub(crate) fn lemmas_used(proof: &Proof, used: &mut Vec<usize>) {
    match proof {
        Proof::Absurd | Proof::Farkas(_) => {}
        Proof::Use(instances, rest) => {
            for instance in instances {
                if let Instance::Lemma(index, _) = instance
                    && !used.contains(index)
                {
                    used.push(*index);
                }
            }
            lemmas_used(rest, used);
        }
        Proof::Split(_, proofs) => proofs.iter().for_each(|proof| lemmas_used(proof, used)),
        Proof::Cases(_, proofs) => proofs.iter().for_each(|proof| lemmas_used(proof, used)),
    }
}

/// Renumbers the lemmas that a proof uses.
pub(super) fn renumber(proof: &mut Proof, new_index: &impl Fn(usize) -> usize) {
    match proof {
        Proof::Absurd | Proof::Farkas(_) => {}
        Proof::Use(instances, rest) => {
            for instance in instances {
                if let Instance::Lemma(index, _) = instance {
                    *index = new_index(*index);
                }
            }
            renumber(rest, new_index);
        }
        Proof::Split(_, proofs) => proofs.iter_mut().for_each(|proof| renumber(proof, new_index)),
        Proof::Cases(_, proofs) => proofs.iter_mut().for_each(|proof| renumber(proof, new_index)),
    }
}
