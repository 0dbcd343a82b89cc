//! How a claim's expansion binds its variables, reads its predicate and shows a comparison.
//!
//! Where the choice depends on a type, two traits share a method name, and method lookup finds the
//! one on `Probe` before the one on `&Probe`.

use crate::difference::first_difference;
use crate::run::show;
use plausible_lean::CollectVec;
use std::fmt::Debug;

/// How much of each side of a comparison, or of an error, is shown.
const SHOWN_BYTES: usize = 2_000;
const COMPARED_BYTES: usize = 1 << 22;

/// What a predicate may evaluate to.
#[diagnostic::on_unimplemented(
    message = "a predicate must be a `bool`, a `Result`, or a block that asserts, but this is `{Self}`",
    label = "not a predicate",
    note = "compare it with something, or end the block with `;`"
)]
pub trait Conclusion {
    /// Whether the case passed.
    fn holds(&self) -> bool;

    /// Says how the predicate, whose text is `source`, failed.
    fn explain(&self, source: &str) -> String {
        format!("{source} is false")
    }
}

impl Conclusion for bool {
    fn holds(&self) -> bool {
        *self
    }
}

impl Conclusion for &bool {
    fn holds(&self) -> bool {
        **self
    }
}

impl Conclusion for () {
    fn holds(&self) -> bool {
        true
    }
}

/// Names the never type, which a block that diverges has.
pub trait Returns {
    /// The return type.
    type Output;
}

impl<T> Returns for fn() -> T {
    type Output = T;
}

impl Conclusion for <fn() -> ! as Returns>::Output {
    fn holds(&self) -> bool {
        *self
    }
}

/// `Ok(false)` fails. Any other `Ok` passes.
impl<T: 'static, E: Debug> Conclusion for Result<T, E> {
    fn holds(&self) -> bool {
        self.as_ref()
            .is_ok_and(|value| (value as &dyn std::any::Any).downcast_ref() != Some(&false))
    }

    fn explain(&self, source: &str) -> String {
        match self {
            Ok(_) => format!("{source} is Ok(false)"),
            Err(error) => format!("returned Err({})", show(error, SHOWN_BYTES)),
        }
    }
}

/// A reference whose treatment depends on its type.
pub struct Probe<'a, T: ?Sized>(pub &'a T);

/// The types that a claim binds by value.
pub trait Primitive: Copy {}

macro_rules! primitives {
    ($($type:ty)*) => {$(impl Primitive for $type {})*};
}

primitives!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 bool char);

/// Binds a primitive.
pub trait BindByValue<T> {
    /// A copy.
    fn __plausible_bind(&self) -> T;
}

impl<T: Primitive> BindByValue<T> for Probe<'_, T> {
    #[inline]
    fn __plausible_bind(&self) -> T {
        *self.0
    }
}

/// Binds anything else.
pub trait BindByReference<'a, T> {
    /// The reference.
    fn __plausible_bind(&self) -> &'a T;
}

impl<'a, T> BindByReference<'a, T> for &Probe<'a, T> {
    #[inline]
    fn __plausible_bind(&self) -> &'a T {
        self.0
    }
}

/// Shows a side of a comparison.
pub trait ShowByDebug {
    /// Its `{:?}`.
    fn __plausible_show(&self) -> String;
}

impl<T: Debug + ?Sized> ShowByDebug for Probe<'_, T> {
    fn __plausible_show(&self) -> String {
        show(&self.0, COMPARED_BYTES)
    }
}

/// Stands in for a side that cannot be shown.
pub trait ShowNothing {
    /// A placeholder.
    fn __plausible_show(&self) -> String {
        "(no Debug)".to_owned()
    }
}

impl<T: ?Sized> ShowNothing for &Probe<'_, T> {}

/// The lines for a failed comparison.
pub fn comparison(source: &str, is_equality: bool, left: &str, right: &str) -> String {
    let cut = |side: &str| match side.char_indices().nth(SHOWN_BYTES) {
        Some((end, _)) => format!("{} ...", &side[..end]),
        None => side.to_owned(),
    };
    let difference = first_difference(left, right).filter(|_| is_equality).unwrap_or_default();
    format!("{source}: {} vs {}{difference}", cut(left), cut(right))
}

/// Gives the `block_on` closure a parameter type, so that it needs no annotation.
pub fn block_on<F: Future, R>(future: F, executor: impl FnOnce(F) -> R) -> R {
    executor(future)
}

/// Settles the error type of a predicate that uses `?`.
pub fn with_any_error<T>(
    result: Result<T, Box<dyn std::error::Error>>,
) -> Result<T, Box<dyn std::error::Error>> {
    result
}

/// An option's value. With `Some`, a wrong type's error would vary with whether `rust-src` is installed.
pub fn given<T>(value: T) -> Option<T> {
    Some(value)
}

/// The `examples` option.
pub fn collect<T>(examples: impl IntoIterator<Item = T>) -> Vec<T> {
    examples.into_iter().collect_vec()
}

/// Hands a parameter of a `#[property]` function a copy of an explicit example.
pub fn cloned<T: Clone>(value: &T) -> T {
    crate::stack::on_large_stack(|| value.clone())
}
