//! The maps on the catalogue's carriers, each with its laws.
//!
//! ```
//! # use plausible_families::*;
//! let crossing = Permutation::from(vec![3, 4, 1, 2]);
//! assert_eq!(*maps::inverse().apply(&crossing).unwrap(), [3, 4, 1, 2]);
//! assert_eq!(maps::kreweras_complement().apply(&crossing), None);
//! ```

mod diagrams;
mod permutations;
mod rsk;
mod sequences;

pub use diagrams::{conjugate, conjugate_skew, transpose};
pub(crate) use diagrams::{
    partition_laws, plane_partition_laws, skew_partition_laws, tableau_laws,
};
pub(crate) use permutations::permutation_laws;
pub use permutations::{
    complement, cycle_type, cycle_type_representative, inverse, inverse_kreweras_complement,
    kreweras_complement, reverse,
};
pub(crate) use rsk::insertion_tableaux;
pub use rsk::{TableauPair, inverse_rsk, rsk};
pub use sequences::least_rotation;
pub(crate) use sequences::{
    binary_tree_laws, composition_laws, dyck_path_laws, rotated_to_least, set_partition_laws,
    word_laws,
};
