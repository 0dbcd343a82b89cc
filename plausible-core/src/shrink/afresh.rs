//! Passes that look for a smaller failing case that no edit of the best one leads to.

use super::{Candidate, Shrinker};
use crate::tape::{Group, Token, bulk};

/// How many cases in a row are grown in vain before the witness is taken to be smallest.
const VAIN_GROWTH: u64 = 2_500;
/// A larger witness is mostly about its size, and costly to grow.
const LARGEST_REGROWN: usize = 80;

/// Rescues a small tree whose smaller cousin has another shape and other values.
pub(super) fn draw(shrinker: &mut Shrinker<'_>) {
    if !(3..=12).contains(&bulk(&shrinker.best.tape).0) || shrinker.grower.is_guarded() {
        return;
    }
    let runs_before = shrinker.runs;
    while shrinker.fresh_draws < 600 && shrinker.runs - runs_before < 150 {
        shrinker.fresh_draws += 1;
        if shrinker.attempt(Candidate::Fresh(shrinker.fresh_draws)).is_kept() {
            return;
        }
    }
}

/// The same for a short run of steps. A machine's run ends at its first failure, so a random one
/// may be shorter.
pub(super) fn run(shrinker: &mut Shrinker<'_>) {
    let is_step =
        |pair: &&[Token]| matches!(pair, [Token::Open(Group::Element, _), Token::Variant(..)]);
    let steps = shrinker.best.tape.windows(2).filter(is_step).count();
    while (4..=16).contains(&steps) && shrinker.fresh_draws < 600 {
        shrinker.fresh_draws += 1;
        // An empty guide leaves it all to chance.
        if shrinker.attempt(Candidate::Grown(shrinker.fresh_draws, Vec::new())).is_kept() {
            return;
        }
    }
}

/// The same under a condition, where hardly any edit or random draw is valid.
pub(super) fn grow(shrinker: &mut Shrinker<'_>) {
    let size = bulk(&shrinker.best.tape);
    if !(3..=LARGEST_REGROWN).contains(&size.0)
        || !shrinker.grower.is_guarded()
        || shrinker.regrown == Some(size.0)
    {
        return;
    }
    shrinker.grower.confine(&shrinker.best.tape);
    shrinker.records_below = size.0;
    let is_improved = (0..VAIN_GROWTH).any(|_| {
        shrinker.fresh_draws += 1;
        let index = shrinker.fresh_draws;
        let guide =
            if index < 20 || index.is_multiple_of(16) { None } else { shrinker.grower.propose() };
        shrinker
            .attempt(guide.map_or(Candidate::Fresh(index), |guide| Candidate::Grown(index, guide)))
            .is_kept()
    });
    shrinker.records_below = usize::MAX;
    shrinker.regrown = (!is_improved).then_some(size.0);
}
