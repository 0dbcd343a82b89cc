//! The values just past a language's bounds, for testing validators.

use super::{Bounds, Extent, Language};
use crate::Gen;
use crate::space::{Coverage, Discard, NotAMember, Sampleable};
use plausible_lean::CollectVec;

/// A type may skip some counts, as a binary tree skips even ones; look this far for the next.
const FURTHEST: usize = 16;

/// What `outside L[..]` draws from.
pub struct OutsideOf<T> {
    inside: Language<T>,
    /// One language for each bound in the brackets that something lies past.
    neighbours: Vec<Language<T>>,
    /// Whether a field states a bound of its own.
    field_bounds: bool,
}

impl<T> Language<T> {
    #[doc(hidden)]
    pub fn outside(self) -> OutsideOf<T> {
        let bounds = self.plans.bounds;
        let inhabited = |bounds: Bounds| {
            Some(self.with_bounds(bounds)).filter(|language| language.plans.obstacle().is_none())
        };
        let nearest = |bound: usize| {
            let mut candidates =
                (1..=FURTHEST).map_while(|distance| *bounds.past(distance).get(bound)?);
            candidates.find_map(|choices| choices.into_iter().find_map(inhabited))
        };
        let neighbours = (0..bounds.past(1).len()).filter_map(nearest).collect_vec();
        let field_bounds = self.plans.graph.field_bounds;
        OutsideOf { inside: self, neighbours, field_bounds }
    }
}

impl<T> OutsideOf<T> {
    fn overstep(&self, g: &mut Gen) -> Result<T, Discard> {
        g.oversteps = true;
        let value =
            g.retry(50, |g| self.inside.draw(g).ok().filter(|value| self.contains(value).is_ok()));
        g.oversteps = false;
        value.ok_or_else(|| Discard::new(format!("no field's bound was broken in {}", self.inside)))
    }
}

impl<T> Sampleable for OutsideOf<T> {
    type Value = T;

    fn draw(&self, g: &mut Gen) -> Result<T, Discard> {
        let ways = self.neighbours.len() + usize::from(self.field_bounds);
        if ways == 0 {
            let inside = &self.inside;
            return Err(Discard::empty(format!(
                "outside {inside} is empty: it has no bound that a value can be past"
            )));
        }
        let turn = g.hazard().map_or(g.dice.index(ways), |hazard| hazard % ways);
        match self.neighbours.get(g.choose_preferring(ways, turn)) {
            Some(neighbour) => neighbour.draw(g),
            None => self.overstep(g),
        }
    }

    fn contains(&self, value: &T) -> Result<(), NotAMember> {
        match self.inside.contains(value) {
            Ok(()) => Err(NotAMember::new(format!("it is a member of {}", self.inside), "root")),
            Err(_) => Ok(()),
        }
    }

    fn hazards(&self) -> usize {
        self.inside.hazards()
    }

    fn extent(&self, value: &T) -> Option<Extent> {
        self.inside.extent(value)
    }

    fn coverage(&self, safe_depth: usize) -> Coverage {
        let mut each = self.neighbours.iter().map(|neighbour| neighbour.coverage(safe_depth));
        each.find(|coverage| coverage.skipped_depth).unwrap_or_default()
    }
}
