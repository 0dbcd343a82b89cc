//! Depth, nodes, width and leaves.

use super::survey::Survey;
use crate::Arbitrary;
use crate::bounds::{Bounds, Extent};
use crate::instances::collections::walk_elements;
use std::marker::PhantomData;

/// Something that has an extent. The marker `How` lets another crate measure a type that neither
/// it nor this one owns.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be measured",
    note = "add `#[derive(Arbitrary, Tree)]` to the recursive type"
)]
pub trait Measured<How> {
    /// Must not overflow the stack, however deep the value.
    fn extent(&self) -> Extent;
}

pub struct ByInstance;
pub struct ByElements;
pub struct ByReference<How>(PhantomData<How>);

impl<T: Arbitrary> Measured<ByInstance> for T {
    fn extent(&self) -> Extent {
        self.own_extent()
            .unwrap_or_else(|| Survey::run(Bounds::NONE, |survey| self.walk(survey)).extent)
    }
}

impl<T: Arbitrary> Measured<ByElements> for [T] {
    fn extent(&self) -> Extent {
        Survey::run(Bounds::NONE, |survey| walk_elements(self, survey)).extent
    }
}

impl<How, T: Measured<How> + ?Sized> Measured<ByReference<How>> for &T {
    fn extent(&self) -> Extent {
        T::extent(self)
    }
}

/// How many records lie on the longest path down from `value`. A leaf has depth 1.
///
/// A record is a value of a type that derives `Tree`. On JSON, this counts containers.
pub fn depth<How>(value: &(impl Measured<How> + ?Sized)) -> usize {
    value.extent().depth
}

/// How many records `value` holds, itself included. On JSON, this counts values.
pub fn nodes<How>(value: &(impl Measured<How> + ?Sized)) -> usize {
    value.extent().nodes
}

/// The most records that any one record holds directly, through whatever containers.
pub fn width<How>(value: &(impl Measured<How> + ?Sized)) -> usize {
    value.extent().width
}

/// How many records hold no record.
pub fn leaves<How>(value: &(impl Measured<How> + ?Sized)) -> usize {
    value.extent().leaves
}
