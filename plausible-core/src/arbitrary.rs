//! The traits that the derives implement.

use crate::Gen;
use crate::bounds::Extent;
use crate::graph::{Part, Place, Shape};
use crate::walk::{Frame, Observer};

/// A type whose values can be drawn, and so shrunk and replayed.
///
/// Derive it where you can. By hand, build the value from [`Gen`]'s choices alone:
///
/// ```
/// # use plausible_core::{Arbitrary, Gen};
/// struct Even(u32);
///
/// impl Arbitrary for Even {
///     fn arbitrary(g: &mut Gen) -> Self {
///         Even(2 * g.int(0..=u32::MAX / 2))
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `Arbitrary` instance, so plausible cannot draw it",
    label = "no `Arbitrary` instance",
    note = "add `#[derive(Arbitrary)]` to `{Self}`; for a field of a foreign type, write `#[plausible(default)]` or `#[plausible(with = path)]` on the field",
    note = "a foreign type may have a feature of plausible named for its crate, or be drawn by `L[serde(Type)]`; a reference is drawn only as a field of a derived type, so elsewhere draw what it points to"
)]
pub trait Arbitrary: Sized + 'static {
    /// Draws a value.
    fn arbitrary(g: &mut Gen) -> Self;

    /// Shows the parts of a hand-written instance that hold records, so that they are measured
    /// and bounded.
    fn parts(&self, _parts: &mut Parts<'_>) {}

    /// False only where it is certain at compile time.
    #[doc(hidden)]
    const MAY_HOLD_RECORDS: bool = true;

    /// The same, judged without asking any other type, so that a derive can ask it with no cycle.
    #[doc(hidden)]
    const MAY_HOLD_RECORDS_ON_SIGHT: bool = true;

    #[doc(hidden)]
    fn shape() -> Shape {
        Shape::Opaque
    }

    #[doc(hidden)]
    fn part() -> Part {
        Part::of::<Self>()
    }

    /// Draws a value whose place in the type graph is already known.
    #[doc(hidden)]
    fn build(g: &mut Gen, _at: Place<'_>) -> Self {
        g.opaque(Self::arbitrary)
    }

    /// Its measures, for a type that counts them in its own way.
    #[doc(hidden)]
    fn own_extent(&self) -> Option<Extent> {
        None
    }

    /// Shows the observer exactly one frame or leaf.
    #[doc(hidden)]
    fn walk(&self, observer: &mut dyn Observer) {
        observer.open(Frame::Opaque);
        self.parts(&mut Parts(observer));
        observer.close();
    }
}

/// Marks a type's values as records: the things that `depth`, `nodes` and `width` count.
///
/// Only the derive can make this mark; implementing the trait by hand has no effect.
pub trait Tree: Arbitrary {}

/// Receives the parts of a value. See [`Arbitrary::parts`].
pub struct Parts<'a>(&'a mut dyn Observer);

impl Parts<'_> {
    /// Counts the records in `part` as held by this value.
    pub fn add<T: Arbitrary>(&mut self, part: &T) {
        part.walk(self.0);
    }
}

/// A type that `len` can bound.
#[diagnostic::on_unimplemented(
    message = "`len` bounds a collection or a string, and `{Self}` is neither",
    label = "has no length",
    note = "bound a number with `range`, and a tree with `depth`, `nodes` or `width`"
)]
pub trait Collection: Arbitrary {
    /// Elements, or characters for a string.
    fn length(&self) -> usize;
}

/// Gives every type the answer "not a record". `derive(Tree)` shadows it with an inherent const,
/// which `derive(Arbitrary)` then reads without knowing whether the other derive is there.
pub trait NotARecord {
    /// Whether the type derives `Tree`.
    const __PLAUSIBLE_RECORD: bool = false;
}

impl<T: ?Sized> NotARecord for T {}
