//! What may be supposed of a variable, and which numbers a guess may mention.

use super::Search;
use super::candidate::variables_of;
use crate::kernel::{Sort, Term};
use plausible_lean::CollectVec;

impl Search<'_> {
    pub(super) fn range(&self, variable: Term) -> Option<(i128, i128)> {
        let own = self
            .problem
            .variables
            .iter()
            .find(|own| own.term == variable)
            .and_then(|own| own.range);
        own.or_else(|| {
            self.measures.ranges.iter().find(|(own, _)| *own == variable).map(|(_, range)| *range)
        })
    }

    /// What a lemma may suppose of a variable. An accumulator's upper end is left out, since the
    /// integers go past it.
    pub(super) fn domain(&mut self, variable: Term) -> Term {
        let sort = self.problem.program.sort(variable);
        if let Some(&(_, function)) =
            self.problem.advice.domains.iter().find(|domain| domain.0 == sort)
        {
            return self.problem.program.call(function, &[variable]);
        }
        let range = self.range(variable).filter(|_| sort == Sort::Int);
        let is_fixed = self.problem.program.node(variable).variables <= self.measures.fixed;
        let (low, high) = (
            range.map(|range| range.0).filter(|&low| is_fixed || low == 0),
            range.map(|range| range.1).filter(|_| is_fixed),
        );
        self.problem.program.within(variable, low, high)
    }

    pub(super) fn within_domains(&mut self, statement: Term, trees_too: bool) -> Term {
        let mut variables = variables_of(&self.problem.program, statement);
        variables.retain(|&variable| trees_too || self.problem.program.sort(variable) == Sort::Int);
        let domains: Vec<Term> =
            variables.into_iter().map(|variable| self.domain(variable)).collect_vec();
        let domains = self.problem.program.all(&domains);
        self.problem.program.implies(domains, statement)
    }

    /// Whether a guess may have this constant. Any other is an accident of the samples.
    pub(super) fn is_likely_constant(&self, value: i128) -> bool {
        value.unsigned_abs() <= 2
            || self.sampler.numbers.iter().any(|number| number.abs_diff(value) <= 1)
    }

    pub(super) fn is_notable(&self, value: i128) -> bool {
        self.notable.contains(&value.saturating_abs())
    }

    /// A round number from `value` up: the end of a range, or else a power of two well above it.
    pub(super) fn notable_from(&self, value: i128) -> Option<i128> {
        let end =
            self.notable.iter().copied().find(|&end| end >= value).filter(|&end| end / 8 <= value);
        // The two ends of a signed type differ by one, and the larger serves for both.
        let end = end.map(|end| if self.is_notable(end + 1) { end + 1 } else { end });
        end.or_else(|| {
            [4, 8, 20, 36, 40, 68].into_iter().map(|bits| 1 << bits).find(|power| *power >= value)
        })
    }
}
