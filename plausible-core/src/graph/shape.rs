//! What a type says of its own structure, one level at a time.

use crate::generator::length_limits;
use crate::{Arbitrary, Gen};
use plausible_lean::CollectVec;
use std::any::{TypeId, type_name};
use std::ops::RangeBounds;

/// One level of a type's structure.
pub enum Shape {
    /// A number, a character or the like, with a function that draws one and drops it.
    Scalar(fn(&mut Gen)),
    /// Drawn by code that we cannot see into, and perhaps not in all its values.
    Opaque,
    /// Made with no choice, as a default is.
    Given {
        /// False if it certainly holds no `Tree`.
        may_hold_records: bool,
    },
    /// Computed from other fields, and free of records.
    Computed,
    /// A string.
    Text,
    /// A pointer or wrapper that adds no structure.
    Same(Part),
    /// A tuple.
    Product(Vec<Part>),
    /// A struct or enum: the fields of each variant.
    Sum {
        /// Whether the type derives `Tree`.
        record: bool,
        /// Whether it has an invariant, or a computed field.
        conditions: Conditions,
        /// The fields of each variant.
        variants: Vec<Vec<Part>>,
    },
    /// A collection.
    List {
        /// The parts of one element: a key and a value, or just a value.
        element: Vec<Part>,
        /// Whether its order is left to a hasher, so that no enumeration covers it.
        hashed: bool,
        /// Whether the first parts of its elements all differ.
        keyed: bool,
    },
    /// An array.
    Array(Part, usize),
}

/// What a derived type says of its values, beyond their fields' own bounds.
#[derive(Debug, Clone, Copy, Default)]
pub struct Conditions {
    /// Whether it states an invariant.
    pub invariant: bool,
    /// Whether it has a computed field, or one that is leaked to be borrowed.
    pub computed: bool,
    /// How often each variant is drawn, if any states a weight.
    pub weights: &'static [u32],
    /// Whether it implements `Drop`.
    pub has_drop: bool,
}

impl Shape {
    /// A derived struct or enum.
    pub fn sum(record: bool, conditions: Conditions, variants: &[&[Part]]) -> Shape {
        Shape::Sum {
            record,
            conditions,
            variants: variants.iter().map(|fields| fields.to_vec()).collect_vec(),
        }
    }
}

/// A lazy reference to a type's shape.
#[derive(Clone, Copy)]
pub struct Part {
    pub(super) id: TypeId,
    pub(super) name: &'static str,
    pub(super) shape: fn() -> Shape,
    pub(super) lengths: Option<(usize, usize)>,
    pub(super) stated: Option<(i128, i128)>,
}

impl Part {
    /// A field or element of this type.
    pub fn of<T: Arbitrary>() -> Part {
        Part {
            id: TypeId::of::<T>(),
            name: type_name::<T>(),
            shape: T::shape,
            lengths: None,
            stated: None,
        }
    }

    /// A field that the derive fills by other means than its type's instance.
    pub fn opaque() -> Part {
        struct Filled;
        Part {
            id: TypeId::of::<Filled>(),
            name: "_",
            shape: || Shape::Opaque,
            lengths: None,
            stated: None,
        }
    }

    /// A field that the derive fills with its default.
    pub fn given() -> Part {
        struct Given;
        let shape = || Shape::Given { may_hold_records: true };
        Part { id: TypeId::of::<Given>(), shape, ..Part::opaque() }
    }

    /// A field that the derive computes from the others.
    pub fn computed(may_hold_records: bool) -> Part {
        struct Computed;
        match may_hold_records {
            true => Part::given(),
            false => {
                Part { id: TypeId::of::<Computed>(), shape: || Shape::Computed, ..Part::opaque() }
            }
        }
    }

    /// Marks a field that has a `range` attribute.
    #[must_use]
    pub(crate) fn ranged(self, ends: (i128, i128)) -> Part {
        Part { stated: Some(ends), ..self }
    }

    /// Applies a field's `len` attribute.
    #[track_caller]
    #[must_use]
    pub fn sized(self, lengths: impl RangeBounds<usize>) -> Part {
        let (min, max) = length_limits(&lengths);
        Part { lengths: Some((min, max)), stated: Some((min as i128, max as i128)), ..self }
    }
}
