//! Members of a space, outside any claim.

use super::Sampleable;
use crate::Gen;
use crate::generator::{Context, DEFAULT_MAX_SIZE, Hints, Source};
use crate::run::{DEFAULT_BUDGET, case_seed, ramped_size};
use crate::stack::on_large_stack;

/// The caller drops what it is given, by recursion, on an ordinary stack.
const DROPPABLE_DEPTH: usize = 2_048;
const MAX_DISCARDS: u64 = 10_000;

/// An endless iterator over random members.
pub struct Samples<S> {
    space: S,
    seed: u64,
    g: Gen,
}

impl<S: Sampleable> Samples<S> {
    /// The same seed gives the same members.
    pub fn new(space: S, seed: u64) -> Self {
        let context = Context {
            hints: Hints::default(),
            index: 0,
            hazard: None,
            max_size: DEFAULT_MAX_SIZE,
            budget: DEFAULT_BUDGET,
            safe_depth: DROPPABLE_DEPTH,
        };
        Samples { space, seed, g: Gen::new(context) }
    }
}

impl<S: Sampleable> Iterator for Samples<S> {
    type Item = S::Value;

    fn next(&mut self) -> Option<S::Value> {
        let index = self.g.context.index;
        let mut attempt = 0;
        loop {
            let size = ramped_size(index + attempt, 50, DEFAULT_MAX_SIZE);
            self.g.restart(Source::Random, case_seed(self.seed, index, attempt), size);
            match on_large_stack(|| self.space.draw(&mut self.g)) {
                Ok(value) => {
                    self.g.context.index += 1;
                    return Some(value);
                }
                Err(discard) if discard.empty => panic!("{discard}"),
                Err(discard) if attempt == MAX_DISCARDS => {
                    panic!("{MAX_DISCARDS} draws in a row were discarded: {discard}")
                }
                Err(_) => attempt += 1,
            }
        }
    }
}
