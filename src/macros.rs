//! The claim macros. Each passes `$crate` on, so that they work under any name or re-export.

/// States a claim, and fails the test unless it is proven or holds.
///
/// ```
/// use plausible::claim;
///
/// claim!(for a in 0..100u32, for b in 0..=a, a - b <= a);
/// ```
///
/// ```text
/// claim   = clause, ..., predicate [; option = value, ...]
/// clause  = for NAME in space | let PATTERN = EXPR | assuming EXPR
/// space   = L[subject, bound, ...] | outside L[subject, bound, ...] | EXPR
/// subject = TYPE | json | schema("path/from/the/package/root.json")
///         | reachable(TYPE) | serde(TYPE) | written(FUNCTION)
/// bound   = (depth | nodes | width | len) ((<= | < | >= | > | ==) EXPR | in [EXPR, EXPR])
/// ```
///
/// A later clause may use earlier names. Integers, floats, `bool` and `char` are bound by value,
/// and everything else by reference. The predicate is a `bool`, a `Result`, or a block that
/// asserts; a panic falsifies it. A failure is saved under `plausible-failures/` and run first
/// from then on.
///
/// | Option | Default | Means |
/// |---|---|---|
/// | `cases` | 1,000 | how many cases to run |
/// | `seed` | fresh | fixes the random draws |
/// | `max_size` | 100 | the size that draws ramp up to |
/// | `retries` | 20 | redraws of discarded cases, for each case on average |
/// | `budget` | `cases` if set, else 10,000; 1,048,576 for `prove!` | the largest finite space to run in full; also the most work in one draw from a family, which is 10,000 unless it is set |
/// | `timeout` | 30 s | a `Duration` after which a case in a worker is a hang |
/// | `isolate` | if the claim comes first | whether to run cases in a worker process |
/// | `examples` | none | values to run first; tuples for several variables |
/// | `label` | none | an expression to count the cases by |
/// | `block_on` | none | a closure that runs a future, for `.await` |
/// | `bytes` | none | a fuzzer's `&[u8]`, which makes the only case |
/// | `using` | none | `[f, ..]`: lemmas, each a `fn(..) -> bool`, that are proven first and then used |
/// | `trusting` | none | `[f, ..]`: functions that the prover takes to be pure and never to panic, without reading them |
/// | `effort` | 1; 10 for `prove!` | how many times the usual steps the search for a proof may take |
#[macro_export]
macro_rules! claim {
    ($($claim:tt)*) => {
        $crate::__private::state_claim!($crate claim $($claim)*)
    };
}

/// States a claim like [`claim!`], and returns its [`Report`](crate::Report). It never panics on a
/// verdict, and saves nothing.
///
/// ```
/// let report = plausible::check!(for n in L[u64], n < 1000);
/// assert_eq!(report.witness(), Some("n = 1000"));
/// ```
#[macro_export]
macro_rules! check {
    ($($claim:tt)*) => {
        $crate::__private::state_claim!($crate check $($claim)*)
    };
}

/// States a claim like [`claim!`], and passes only if it is proven.
///
/// An induction that does not go through is a compile error that gives the reason. Where the
/// source cannot be read, or the space may be finite, it compiles and the test decides.
///
/// ```
/// plausible::prove!(for n in L[u8], n.count_ones() + n.count_zeros() == 8);
/// ```
#[macro_export]
macro_rules! prove {
    ($($claim:tt)*) => {
        $crate::__private::state_claim!($crate prove $($claim)*)
    };
}

/// The [`Language`](crate::Language) that `L[..]` names in a claim, as a value.
///
/// ```
/// let short = plausible::language![String, len <= 3];
/// assert!(short.samples(7).take(100).all(|text| text.chars().count() <= 3));
/// assert!(short.contains(&"long".to_owned()).is_err());
/// ```
#[macro_export]
macro_rules! language {
    ($($language:tt)*) => {
        $crate::__private::state_language!($crate $($language)*)
    };
}

/// Discards the current case unless the condition is true.
///
/// It is `assuming` for the body of a [`property`](macro@crate::property), or for any function that a
/// claim calls. It unwinds, so it does not work with `panic = "abort"`.
///
/// ```
/// fn halves(n: u32) -> bool {
///     plausible::assume!(n % 2 == 0);
///     n / 2 * 2 == n
/// }
///
/// plausible::claim!(for n in L[u32], halves(n));
/// ```
#[macro_export]
macro_rules! assume {
    ($condition:expr $(,)?) => {
        match $condition {
            true => {}
            false => $crate::__private::discard(::core::concat!(
                "`assume!(",
                ::core::stringify!($condition),
                ")`"
            )),
        }
    };
}
