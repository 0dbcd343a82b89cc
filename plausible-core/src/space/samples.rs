//! Members of a space, outside any claim.

use super::{Sampleable, draw_variable};
use crate::Gen;
use crate::generator::{Context, DEFAULT_MAX_SIZE, Source, case_seed, ramped_size};
use crate::growth::{Growth, Proposal, Standing};
use crate::stack::on_large_stack;

const MAX_DISCARDS: u64 = 10_000;

/// An endless iterator over random members.
pub struct Samples<S> {
    space: S,
    seed: u64,
    index: u64,
    g: Gen,
    growth: Growth,
}

impl<S: Sampleable> Samples<S> {
    /// The same seed gives the same members.
    pub fn new(space: S, seed: u64) -> Self {
        Samples { space, seed, index: 0, g: Gen::new(Context::PLAIN), growth: Growth::new(seed) }
    }
}

impl<S: Sampleable> Iterator for Samples<S> {
    type Item = S::Value;

    fn next(&mut self) -> Option<S::Value> {
        let index = self.index;
        let mut attempt = 0;
        loop {
            let size = ramped_size(index + attempt, 50, DEFAULT_MAX_SIZE);
            self.g.restart(Source::Random, case_seed(self.seed, index, attempt), size);
            self.g.context.index = index + attempt;
            let proposal = self.growth.propose();
            let (is_random, is_scouting) =
                (!matches!(proposal, Proposal::Grown(_)), matches!(proposal, Proposal::Scout));
            if let Proposal::Grown(guide) = proposal {
                self.g.follow(guide);
            }
            self.g.watch(self.growth.is_learning());
            let drawn = draw_variable(&mut self.g, (0, false), &self.space);
            if let Some(payload) = self.g.findings.panic.take() {
                std::panic::resume_unwind(payload);
            }
            let standing = match drawn {
                Ok(_) if self.g.sifting.is_below_bounds => Standing::BelowBounds,
                Ok(_) => Standing::Valid,
                Err(_) => Standing::Refused(0),
            };
            self.growth.learn(&self.g, is_random, standing);
            match drawn {
                Ok(value) if is_scouting || standing == Standing::BelowBounds => {
                    on_large_stack(|| drop(value));
                    attempt += 1;
                }
                Ok(value) => {
                    self.index += 1;
                    return Some(value);
                }
                Err(discard) if discard.empty => panic!("{discard}"),
                Err(discard) if attempt >= MAX_DISCARDS => {
                    panic!("{MAX_DISCARDS} draws in a row were discarded: {discard}")
                }
                Err(_) => attempt += 1,
            }
        }
    }
}
