//! What a family declares, and the four operations that it supplies.

use crate::{Carrier, Check, Decline, Fiber, Members, Random};
use num_bigint::BigUint;
use std::fmt;
use std::sync::Arc;

/// A set of objects for each choice of parameters, in a fixed order. One such set is a [`Fiber`].
///
/// `count`, `unrank`, `rank`, `valid` and `sample` are the kernel. It is called only with
/// parameters inside their bounds, and only where its declared cost fits the budget. To use a
/// family, go through [`Family::of`], which sees to both.
///
/// ```
/// # use plausible_families::*;
/// /// The multiples of three below 3n.
/// struct Triples;
///
/// impl Family for Triples {
///     type Element = u64;
///
///     fn name(&self) -> &str { "Triples" }
///     fn params(&self) -> &[Param] { const { &[Param::axis("n", 0, 1 << 60)] } }
///     fn declare(&self, _: &Query) -> Declaration { Declaration::all(Cost::Closed) }
///
///     fn count(&self, q: &Query) -> Result<Count, Decline> {
///         let [n] = q.params();
///         Ok(Count::Finite(n.into()))
///     }
///     fn unrank(&self, _: &Query, rank: &BigUint) -> Result<u64, Decline> {
///         Ok(3 * u64::try_from(rank).map_err(|_| Decline::NeedsBigIntegers)?)
///     }
///     fn rank(&self, q: &Query, x: &u64) -> Result<Option<BigUint>, Decline> {
///         Ok(self.valid(q, x)?.then(|| (x / 3).into()))
///     }
///     fn valid(&self, q: &Query, x: &u64) -> Result<bool, Decline> {
///         let [n] = q.params();
///         Ok(x % 3 == 0 && x / 3 < n)
///     }
/// }
///
/// sampleable!(Triples); // so that `claim!(for x in Triples, ..)` compiles
///
/// assert_eq!(Triples.of([10]).at(4u8), Ok(12));
/// ```
///
/// No declaration has a default, and an enumeration cannot be declared without its bound:
///
/// ```compile_fail,E0046
/// # use plausible_families::*;
/// struct Undeclared;
///
/// impl Family for Undeclared {
///     type Element = u64;
///     fn name(&self) -> &str { "Undeclared" }
///     fn params(&self) -> &[Param] { &[] }
///     fn count(&self, _: &Query) -> Result<Count, Decline> { Ok(Count::Infinite) }
///     fn unrank(&self, _: &Query, _: &BigUint) -> Result<u64, Decline> { Ok(0) }
///     fn rank(&self, _: &Query, _: &u64) -> Result<Option<BigUint>, Decline> { Ok(None) }
///     fn valid(&self, _: &Query, _: &u64) -> Result<bool, Decline> { Ok(true) }
/// }
/// ```
///
/// ```compile_fail,E0063
/// # use plausible_families::*;
/// let declaration = Declaration::all(Cost::Enumerative {});
/// ```
pub trait Family {
    /// The type of its members. Laws are found through it.
    type Element: Carrier;

    /// Its name in reports.
    fn name(&self) -> &str;

    /// Its parameters, in the order that they are given and shrunk.
    fn params(&self) -> &[Param];

    /// What each operation costs at these parameters. This must itself be cheap.
    fn declare(&self, q: &Query) -> Declaration;

    /// How many members there are.
    ///
    /// # Errors
    /// Like the other operations, it may decline instead of answering.
    fn count(&self, q: &Query) -> Result<Count, Decline>;

    /// The member at a 0-based rank, which is below a finite count.
    ///
    /// # Errors
    /// May decline.
    fn unrank(&self, q: &Query, rank: &BigUint) -> Result<Self::Element, Decline>;

    /// The first rank at which `element` stands, or `None` if it is no member.
    ///
    /// # Errors
    /// May decline.
    fn rank(&self, q: &Query, element: &Self::Element) -> Result<Option<BigUint>, Decline>;

    /// Whether `element` is a member. It may be any value of its type, however malformed.
    ///
    /// # Errors
    /// May decline.
    fn valid(&self, q: &Query, element: &Self::Element) -> Result<bool, Decline>;

    /// A uniformly random member, made without ranks. It is used where [`Declaration::sample`]
    /// gives its cost and unranking is over budget.
    ///
    /// # Errors
    /// Declines with [`Decline::Empty`] if there is no member.
    fn sample(&self, _q: &Query, _random: &mut Random) -> Result<Self::Element, Decline> {
        Err(Decline::NoSampler)
    }

    /// For a sequence with no end in sight, the largest rank that is cheap at this size.
    fn sized(&self, _q: &Query, size: u64) -> u64 {
        size
    }

    /// The checks that it is known to fail, each with the reason. One that passes fails as stale.
    fn exemptions(&self) -> &[(Check, &str)] {
        &[]
    }

    /// The members at these parameters: to count, index and test, or as a space for a claim.
    fn of(self, params: impl Into<Vec<u64>>) -> Fiber<Self>
    where
        Self: Sized,
    {
        Fiber::new(self, params.into())
    }

    /// The members at all parameters, as a space. [`sampleable!`](crate::sampleable) lets a claim
    /// name the family itself instead.
    fn members(self) -> Members<Self>
    where
        Self: Sized,
    {
        Members::new(self, None)
    }

    /// The members with no parameter above `limit`, as a space. If they are few, a claim runs them
    /// all and is proven.
    fn up_to(self, limit: u64) -> Members<Self>
    where
        Self: Sized,
    {
        Members::new(self, Some(limit))
    }
}

/// Writes the methods of a family that hands everything to another.
macro_rules! forward {
    (|$this:ident| $inner:expr) => {
        $crate::contract::forward! { |$this| $inner;
            name() -> &str;
            params() -> &[$crate::Param];
            declare(q: &$crate::Query) -> $crate::Declaration;
            count(q: &$crate::Query) -> Result<$crate::Count, $crate::Decline>;
            unrank(q: &$crate::Query, rank: &$crate::BigUint) -> Result<Self::Element, $crate::Decline>;
            rank(q: &$crate::Query, element: &Self::Element) -> Result<Option<$crate::BigUint>, $crate::Decline>;
            valid(q: &$crate::Query, element: &Self::Element) -> Result<bool, $crate::Decline>;
            sample(q: &$crate::Query, random: &mut $crate::Random) -> Result<Self::Element, $crate::Decline>;
            sized(q: &$crate::Query, size: u64) -> u64;
            exemptions() -> &[($crate::Check, &str)];
        }
    };
    (|$this:ident| $inner:expr; $($method:ident($($argument:ident: $type:ty),*) -> $output:ty;)*) => {$(
        fn $method(&self $(, $argument: $type)*) -> $output {
            let $this = self;
            $crate::Family::$method($inner $(, $argument)*)
        }
    )*};
}
pub(crate) use forward;

impl<F: Family + ?Sized> Family for &F {
    type Element = F::Element;

    forward!(|this| *this);
}

impl<F: Family + ?Sized> Family for Arc<F> {
    type Element = F::Element;

    forward!(|this| &**this);
}

/// How a parameter is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It grows with the size of the run.
    Axis,
    /// It stays within 6 of its least value.
    Param,
}

/// A parameter, with bounds that include both ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Param {
    /// Its name in messages.
    pub name: &'static str,
    /// How it is drawn.
    pub role: Role,
    /// Its least value, which shrinking heads for.
    pub min: u64,
    /// The greatest value at which the kernel is right and its closed operations are quick.
    pub max: u64,
}

impl Param {
    /// A parameter that grows with the size of the run.
    pub const fn axis(name: &'static str, min: u64, max: u64) -> Param {
        Param { name, role: Role::Axis, min, max }
    }

    /// A parameter that is drawn from a small range of its own.
    #[allow(clippy::self_named_constructors)]
    pub const fn param(name: &'static str, min: u64, max: u64) -> Param {
        Param { name, role: Role::Param, min, max }
    }
}

/// The parameters of one call to a kernel, and the work that it may do.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Query {
    pub(crate) params: Vec<u64>,
    pub(crate) budget: u64,
}

impl Query {
    /// The parameters, as in `let [n, k] = q.params()`.
    ///
    /// # Panics
    /// If the family declares another number of them.
    #[track_caller]
    pub fn params<const N: usize>(&self) -> [u64; N] {
        match self.params[..].try_into() {
            Ok(params) => params,
            Err(_) => panic!("the kernel takes {N} parameters, but declares {}", self.params.len()),
        }
    }

    /// The units of work allowed. Only a scan has to watch this itself.
    pub fn budget(&self) -> u64 {
        self.budget
    }

    /// For kernels whose bounds keep every parameter within `usize`.
    pub(crate) fn sizes<const N: usize>(&self) -> [usize; N] {
        self.params().map(|param| param as usize)
    }
}

/// The cost class of an operation.
///
/// A unit of work is about one element generated, or a dozen operations on small big integers.
/// Work that does not fit in a `u64` is declared as `u64::MAX`, which no budget covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cost {
    /// Arithmetic in the parameters and the rank, quick throughout the parameters' bounds.
    Closed,
    /// Tables or determinants, polynomial in the parameters.
    Polynomial {
        /// A bound on the work at these parameters.
        work: u64,
    },
    /// Time and memory in proportion to the elements generated.
    Enumerative {
        /// A bound on the elements generated, which may be many more than are kept.
        work: u64,
    },
    /// In proportion to the element's value. The kernel stops itself at [`Query::budget`].
    Scan,
}

impl Cost {
    pub(crate) fn work(self) -> Option<u64> {
        match self {
            Cost::Polynomial { work } | Cost::Enumerative { work } => Some(work),
            Cost::Closed | Cost::Scan => None,
        }
    }

    pub(crate) fn fits(self, budget: u64) -> Result<(), Decline> {
        match self.work() {
            Some(work) if work > budget || work == u64::MAX => {
                Err(Decline::OverBudget { work: Some(work), budget })
            }
            _ => Ok(()),
        }
    }
}

/// What a family says about itself at given parameters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Declaration {
    /// The cost of [`Family::count`].
    pub count: Cost,
    /// The cost of [`Family::unrank`].
    pub unrank: Cost,
    /// The cost of [`Family::rank`].
    pub rank: Cost,
    /// The cost of [`Family::valid`].
    pub valid: Cost,
    /// The cost of [`Family::sample`], if there is a direct sampler.
    pub sample: Option<Cost>,
    /// For an open problem that is backed by a table, how many members the table has.
    pub known: Option<u64>,
    /// Whether a member may stand at more than one rank.
    pub repeats: bool,
}

impl Declaration {
    /// Four operations of one cost, with no sampler, no table and no repeats.
    pub const fn all(cost: Cost) -> Declaration {
        let (count, unrank, rank, valid) = (cost, cost, cost, cost);
        Declaration { count, unrank, rank, valid, sample: None, known: None, repeats: false }
    }

    /// Closed but for `count`, and for ranking in both directions.
    pub(crate) const fn ranked(count: Cost, ranking: Cost) -> Declaration {
        Declaration { count, unrank: ranking, rank: ranking, ..Declaration::all(Cost::Closed) }
    }
}

/// How many members a fiber has.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// Exactly this many.
    Finite(BigUint),
    /// Known to be infinitely many.
    Infinite,
    /// Nobody knows whether they end.
    Open,
}

impl Count {
    /// The number, if it is finite.
    pub fn finite(self) -> Option<BigUint> {
        if let Count::Finite(count) = self { Some(count) } else { None }
    }
}

/// The digits, `infinite` or `open`.
impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Count::Finite(count) => count.fmt(f),
            Count::Infinite => f.pad("infinite"),
            Count::Open => f.pad("open"),
        }
    }
}
