//! Dividing keys by which of some tests they pass.

use super::Solver;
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

/// The last `tests` of a list only ever add to what a value must meet. So keys that pass none of
/// them serve as well as any, provided that there are `keys` such keys to go round.
#[derive(Clone, Copy)]
pub struct Spare {
    pub tests: usize,
    pub keys: u64,
}

impl Spare {
    pub const NONE: Spare = Spare { tests: 0, keys: 0 };
}

/// There can be exponentially many, so they are found one at a time.
pub struct Regions<'t> {
    /// Sets of keys, each with the tests that are yet to divide it.
    waiting: Vec<(Id, &'t [Id])>,
    spare: Spare,
    found: usize,
    /// Why some regions were passed over.
    pub doubt: Option<Doubt>,
}

impl<'t> Regions<'t> {
    pub fn new(store: &mut Store, within: Id, tests: &'t [Id], spare: Spare) -> Self {
        Regions {
            waiting: vec![(store.of_kind(Kind::String, within), tests)],
            spare,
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
            if (1..=self.spare.tests).contains(&tests.len()) {
                let unmatched = solver.store.other_keys([], tests);
                let freest = solver.store.all([keys, unmatched]);
                if solver.several(freest, self.spare.keys).0.len() as u64 == self.spare.keys {
                    self.waiting.push((freest, &[]));
                    continue;
                }
            }
            match (solver.term(keys).built(), tests) {
                (Ok(None), _) => {}
                (_, [test, others @ ..]) => {
                    for side in [*test, solver.store.not(*test)] {
                        self.waiting.push((solver.store.all([keys, side]), others));
                    }
                }
                (Err(why), []) => self.doubt = self.doubt.or(Some(why)),
                (Ok(Some(witness)), []) => {
                    self.found += 1;
                    let example = witness.value.as_str().expect("keys are strings").into();
                    return Some(Region { keys, example });
                }
            }
        }
        None
    }
}
