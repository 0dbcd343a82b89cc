//! Dividing keys by which of some tests they pass.

use super::{Answer, Solver};
use crate::document::Name;
use crate::error::Doubt;
use crate::term::{Id, Store};
use crate::value::Kind;

const MOST_REGIONS: usize = 256;

/// Keys that no test tells apart.
pub struct Region {
    pub keys: Id,
    pub example: Name,
}

/// There can be exponentially many, so they are found one at a time.
pub struct Regions<'t> {
    /// Sets of keys, each with the tests that are yet to divide it.
    waiting: Vec<(Id, &'t [Id])>,
    found: usize,
    /// Why some regions were passed over.
    pub doubt: Option<Doubt>,
}

impl<'t> Regions<'t> {
    pub fn new(store: &mut Store, within: Id, tests: &'t [Id]) -> Self {
        Regions {
            waiting: vec![(store.of_kind(Kind::String, within), tests)],
            found: 0,
            doubt: None,
        }
    }

    pub fn next(&mut self, solver: &mut Solver) -> Option<Region> {
        while let Some((keys, tests)) = self.waiting.pop() {
            if self.found == MOST_REGIONS || !solver.spend(1) {
                self.doubt = Some(Doubt::Budget);
                return None;
            }
            match (solver.term(keys), tests) {
                (Answer::Empty, _) => {}
                (_, [test, others @ ..]) => {
                    for side in [*test, solver.store.not(*test)] {
                        self.waiting.push((solver.store.all([keys, side]), others));
                    }
                }
                (Answer::Unknown(why), []) => self.doubt = self.doubt.or(Some(why)),
                (Answer::Member(witness), []) => {
                    self.found += 1;
                    let example = witness.value.as_str().expect("keys are strings").into();
                    return Some(Region { keys, example });
                }
            }
        }
        None
    }
}
