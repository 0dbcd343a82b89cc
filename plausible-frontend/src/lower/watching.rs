//! A second lowering, which proves nothing. In place of its obligations it keeps each test that the
//! source makes, even one whose outcome seems not to matter, so that the compiled code can be run
//! on both sides of it.

use super::Lowering;
use super::claim::lower_for;
use crate::claim::Claim;
use crate::index::Location;
use plausible_prover::Problem;
use plausible_prover::kernel::{Sort, Term};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Purpose {
    #[default]
    Proving,
    Watching,
}

/// The claim as a problem for [`plausible_prover::aim`]. None if that is too large.
pub fn watched(claim: &Claim, location: &Location) -> Option<Problem> {
    lower_for(Purpose::Watching, claim, location).ok().map(|lowered| lowered.problem)
}

impl Lowering {
    pub(super) fn watch(&mut self, test: Term) {
        let node = self.problem.program.node(test);
        if self.purpose == Purpose::Watching && node.sort == Sort::Bool && node.variables > 0 {
            let mark = self.problem.program.make(&Problem::WATCH, &[test], Sort::Bool);
            self.require(mark);
        }
    }
}
