//! Spaces made from other spaces and from closures.

use super::{
    AsSpace, Choices, Coverage, Discard, NotAMember, Plain, Sampleable, explores_like, upheld,
};
use crate::Gen;
use crate::bounds::Extent;
use crate::generator::{Fill, length_limits};
use plausible_lean::CollectVec;
use std::ops::RangeBounds;

/// The one value.
pub fn just<T: Clone>(value: T) -> impl Sampleable<Value = T> {
    map([value], std::convert::identity)
}

/// The members of `space`, each passed through `convert`. It shrinks as `space` does.
pub fn map<S: AsSpace, T>(space: S, convert: impl Fn(S::Value) -> T) -> impl Sampleable<Value = T> {
    struct Map<S, F>(S, F);

    impl<S: AsSpace, T, F: Fn(S::Value) -> T> Sampleable for Map<S, F> {
        type Value = T;

        fn draw(&self, g: &mut Gen) -> Result<T, Discard> {
            self.0.as_space().draw(g).map(&self.1)
        }

        explores_like!(|this| this.0.as_space());
    }

    Map(space, convert)
}

/// The members of `space` that `keep` accepts. Where they are rare, they are grown.
pub fn filter<S: AsSpace>(
    space: S,
    keep: impl Fn(&S::Value) -> bool,
) -> impl Sampleable<Value = S::Value> {
    struct Filter<S, F>(S, F);

    impl<S: AsSpace, F: Fn(&S::Value) -> bool> Sampleable for Filter<S, F> {
        type Value = S::Value;

        fn draw(&self, g: &mut Gen) -> Result<S::Value, Discard> {
            let kept = g.sift(10, |g| {
                Some(self.0.as_space().draw(g)).filter(|drawn| drawn.as_ref().map_or(true, &self.1))
            });
            kept.unwrap_or(Err(Discard::new("a `filter` refused the value")))
        }

        fn contains(&self, value: &S::Value) -> Result<(), NotAMember> {
            self.0.as_space().contains(value)?;
            self.1(value)
                .then_some(())
                .ok_or(NotAMember::new("a `filter` refuses the value", "root"))
        }

        fn extent(&self, value: &S::Value) -> Option<Extent> {
            self.0.as_space().extent(value)
        }

        fn choices_for(&self, value: &Plain) -> Option<Choices> {
            self.0.as_space().choices_for(value)
        }

        explores_like!(|this| this.0.as_space());
    }

    Filter(space, keep)
}

pub(super) type Alternative<'a, V> = Box<dyn Sampleable<Value = V> + 'a>;

/// A tuple of two to eight spaces, or an array or vector of them, all with one type of member.
pub trait Alternatives {
    /// The type of their members.
    type Value;

    #[doc(hidden)]
    fn each(&self) -> Vec<Alternative<'_, Self::Value>>;
}

impl<S: AsSpace> Alternatives for Vec<S> {
    type Value = S::Value;

    fn each(&self) -> Vec<Alternative<'_, S::Value>> {
        self.iter().map(|space| Box::new(space.as_space()) as _).collect_vec()
    }
}

impl<S: AsSpace, const N: usize> Alternatives for [S; N] {
    type Value = S::Value;

    fn each(&self) -> Vec<Alternative<'_, S::Value>> {
        self.iter().map(|space| Box::new(space.as_space()) as _).collect_vec()
    }
}

/// A member of any one of the spaces. It shrinks toward the earlier ones.
pub fn one_of<A: Alternatives>(spaces: A) -> impl Sampleable<Value = A::Value> {
    let weights = vec![1; spaces.each().len()];
    weighted(weights, spaces)
}

/// Like [`one_of`], with each space drawn from as often as its weight.
///
/// # Panics
/// Unless there is one weight for each space, and each is above 0.
#[track_caller]
pub fn weighted<A: Alternatives>(
    weights: impl Into<Vec<u32>>,
    spaces: A,
) -> impl Sampleable<Value = A::Value> {
    struct OneOf<A>(A, Vec<u32>);

    impl<A: Alternatives> Sampleable for OneOf<A> {
        type Value = A::Value;

        fn draw(&self, g: &mut Gen) -> Result<A::Value, Discard> {
            let spaces = self.0.each();
            if spaces.is_empty() {
                return Err(Discard::empty("`one_of` has no alternatives"));
            }
            let hazard = g.context.hazard;
            let turn = hazard
                .map_or(g.dice.weighted(spaces.len(), |index| self.1[index].into()), |hazard| {
                    hazard % spaces.len()
                });
            g.context.hazard = hazard.map(|hazard| hazard / spaces.len());
            let drawn = g.in_part(0, |g| spaces[g.choose_preferring(spaces.len(), turn)].draw(g));
            g.context.hazard = hazard;
            // One empty alternative does not make the whole empty.
            drawn.map_err(|discard| Discard::new(discard.reason))
        }

        fn contains(&self, value: &A::Value) -> Result<(), NotAMember> {
            let found = self.0.each().iter().any(|space| space.contains(value).is_ok());
            found
                .then_some(())
                .ok_or(NotAMember::new("no alternative of `one_of` holds the value", "root"))
        }

        fn hazards(&self) -> usize {
            let spaces = self.0.each();
            spaces.len() * spaces.iter().map(|space| space.hazards()).max().unwrap_or(0)
        }

        fn is_enumerable(&self) -> bool {
            self.0.each().iter().all(|space| space.is_enumerable())
        }

        fn coverage(&self, safe_depth: usize) -> Coverage {
            self.0
                .each()
                .iter()
                .map(|space| space.coverage(safe_depth))
                .fold(Coverage::default(), Coverage::join)
        }
    }

    let weights: Vec<u32> = weights.into();
    let is_valid = weights.len() == spaces.each().len() && weights.iter().all(|&weight| weight > 0);
    assert!(
        is_valid,
        "`weighted` takes one weight above 0 for each space, but was given {weights:?}"
    );
    OneOf(spaces, weights)
}

/// Vectors of members of `space`, with a length in `lengths`.
///
/// # Panics
/// If the range is empty.
#[track_caller]
pub fn vec_of<S: AsSpace>(
    space: S,
    lengths: impl RangeBounds<usize>,
) -> impl Sampleable<Value = Vec<S::Value>> {
    struct VecOf<S>(S, (usize, usize));

    impl<S: AsSpace> Sampleable for VecOf<S> {
        type Value = Vec<S::Value>;

        fn draw(&self, g: &mut Gen) -> Result<Self::Value, Discard> {
            let (min, max) = self.1;
            if let Some(hazard) = g.hazard() {
                g.fill_with(if hazard == 0 { Fill::Simplest } else { Fill::Lowest }, 2, 2);
            }
            g.list(min..=max, |g| self.0.as_space().draw(g)).into_iter().try_collect_vec()
        }

        fn contains(&self, vec: &Self::Value) -> Result<(), NotAMember> {
            let (min, max) = self.1;
            if !(min..=max).contains(&vec.len()) {
                return Err(NotAMember::new(
                    format!("the length {} is out of range", vec.len()),
                    "root",
                ));
            }
            vec.iter().try_for_each(|element| self.0.as_space().contains(element))
        }

        explores_like!(|this| this.0.as_space());
    }

    VecOf(space, length_limits(&lengths))
}

/// Whatever `draw` builds from the generator's choices.
pub fn from_fn<T>(draw: impl Fn(&mut Gen) -> T) -> impl Sampleable<Value = T> {
    struct FromFn<F>(F);

    const FILLS: [Fill; 3] = [Fill::Simplest, Fill::Lowest, Fill::Highest];

    impl<T, F: Fn(&mut Gen) -> T> Sampleable for FromFn<F> {
        type Value = T;

        fn draw(&self, g: &mut Gen) -> Result<T, Discard> {
            if let Some(hazard) = g.hazard() {
                g.fill_with(FILLS[hazard % FILLS.len()], 3, 100);
            }
            let value = g.opaque(&self.0);
            upheld(g, value)
        }

        fn hazards(&self) -> usize {
            FILLS.len()
        }
    }

    FromFn(draw)
}
