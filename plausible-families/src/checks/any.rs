//! A family with its element's type erased.

use super::{Plan, Trial};
use crate::{Check, Count, Decline, Family, Fiber, Param};
use num_bigint::BigUint;
use std::fmt;
use std::sync::Arc;

/// A family that is chosen at run time, such as by name. It gives its members as text.
///
/// ```
/// # use plausible_families::*;
/// let paths = catalogue().into_iter().find(|family| family.name() == "DyckPaths").unwrap();
/// assert_eq!(paths.at(&[2], 1u8)?, "[1, 1, 0, 0]");
/// # Ok::<(), Decline>(())
/// ```
#[derive(Clone)]
pub struct AnyFamily(Arc<dyn Erased>);

trait Erased {
    fn outline(&self) -> (&str, &[Param]);
    fn excuses(&self) -> &[(Check, &str)];
    fn count_at(&self, params: &[u64]) -> Result<Count, Decline>;
    fn show_at(&self, params: &[u64], rank: BigUint) -> Result<String, Decline>;
    fn trials<'a>(&'a self, plan: &Plan<'a>) -> Vec<Trial<'a>>;
}

impl<F: Family> Erased for F {
    fn outline(&self) -> (&str, &[Param]) {
        (self.name(), self.params())
    }

    fn excuses(&self) -> &[(Check, &str)] {
        self.exemptions()
    }

    fn count_at(&self, params: &[u64]) -> Result<Count, Decline> {
        Fiber::new(self, params.to_vec()).count()
    }

    fn show_at(&self, params: &[u64], rank: BigUint) -> Result<String, Decline> {
        Fiber::new(self, params.to_vec()).at(rank).map(|element| format!("{element:?}"))
    }

    fn trials<'a>(&'a self, plan: &Plan<'a>) -> Vec<Trial<'a>> {
        plan.trials(self)
    }
}

impl AnyFamily {
    /// Erases a family's type.
    pub fn new<F: Family + 'static>(family: F) -> AnyFamily {
        // So that the checks are compiled once for each carrier, not for each family.
        let family: Arc<dyn Family<Element = F::Element>> = Arc::new(family);
        AnyFamily(Arc::new(family))
    }

    /// See [`Family::name`].
    pub fn name(&self) -> &str {
        self.0.outline().0
    }

    /// See [`Family::params`].
    pub fn params(&self) -> &[Param] {
        self.0.outline().1
    }

    /// See [`Fiber::count`].
    ///
    /// # Errors
    /// Declines as that does.
    pub fn count(&self, params: &[u64]) -> Result<Count, Decline> {
        self.0.count_at(params)
    }

    /// The `{:?}` of what [`Fiber::at`] gives.
    ///
    /// # Errors
    /// Declines as that does.
    pub fn at(&self, params: &[u64], rank: impl Into<BigUint>) -> Result<String, Decline> {
        self.0.show_at(params, rank.into())
    }

    pub(crate) fn exemptions(&self) -> &[(Check, &str)] {
        self.0.excuses()
    }

    pub(crate) fn trials<'a>(&'a self, plan: &Plan<'a>) -> Vec<Trial<'a>> {
        self.0.trials(plan)
    }
}

/// As in `Combinations(n, k)`.
impl fmt::Debug for AnyFamily {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = self.params().iter().map(|param| param.name).collect();
        write!(f, "{}({})", self.name(), names.join(", "))
    }
}
