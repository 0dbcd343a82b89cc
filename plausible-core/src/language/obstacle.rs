//! Why nothing can be drawn from a language.

use super::planner::Unplannable;
use crate::bounds::Axis;
use std::fmt;

#[derive(Debug, Clone, Copy)]
pub(super) enum Obstacle {
    NoFiniteValue,
    ClashingBounds(Axis),
    TooFewKeys,
    BoundsOnPayload,
    Unplannable(Unplannable),
}

impl Obstacle {
    /// Any other obstacle may leave members that cannot be drawn.
    pub(super) fn leaves_no_member(self) -> bool {
        use Obstacle::{ClashingBounds, NoFiniteValue, TooFewKeys};
        matches!(
            self,
            NoFiniteValue
                | ClashingBounds(_)
                | TooFewKeys
                | Obstacle::Unplannable(Unplannable::NoMember)
        )
    }
}

/// It follows the language's name.
impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Obstacle::ClashingBounds(axis) => {
                return write!(f, "is empty: its bounds on {axis} clash");
            }
            Obstacle::NoFiniteValue => {
                "is empty: the type has no finite value; give it a variant or a container that ends the recursion"
            }
            Obstacle::TooFewKeys => "is empty: its type has too few distinct keys for that length",
            Obstacle::BoundsOnPayload => {
                "bounds a type that holds no `Tree`; add `#[derive(Tree)]` to the recursive type"
            }
            Obstacle::Unplannable(Unplannable::NoMember) => {
                "is empty: no value of the type meets all its bounds"
            }
            Obstacle::Unplannable(Unplannable::NoneFound) => {
                "seems to be empty: no value was found that meets all its bounds"
            }
            Obstacle::Unplannable(Unplannable::TooLarge) => {
                "has no member small enough to build: the limit is 10,000,000"
            }
        })
    }
}
