//! Ranking the walks through an acyclic graph of states, by remembering how many leave each state.

use crate::Check;
use num_bigint::BigUint;
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Counts are kept between calls until there are this many.
const KEPT_STATES: usize = 100_000;

/// What a family that is ranked here is excused from.
pub(super) const EXEMPTIONS: &[(Check, &str)] = &[(
    Check::WorkCoversCount,
    "it ranks by counting states, which are far fewer than its members",
)];

/// A state from which a walk goes on, or ends if there is no move.
pub(super) trait State: Ord + Clone {
    /// The next states, in the order of the walks through them.
    fn moves(&self) -> Vec<Self>;
}

/// A walk is written as the index of each of its moves.
pub(super) struct Walks<S>(Mutex<BTreeMap<S, BigUint>>);

impl<S: State> Walks<S> {
    pub(super) const fn new() -> Walks<S> {
        Walks(Mutex::new(BTreeMap::new()))
    }

    fn counts(&self) -> MutexGuard<'_, BTreeMap<S, BigUint>> {
        let mut counts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if counts.len() > KEPT_STATES {
            counts.clear();
        }
        counts
    }

    /// The walk of this rank, as each state on it with the move that leaves it.
    pub(super) fn unrank(&self, mut state: S, rank: &BigUint) -> Vec<(S, usize)> {
        let (mut counts, mut rank, mut walk) = (self.counts(), rank.clone(), Vec::new());
        loop {
            let holds_rank = |(_, next): &(usize, S)| {
                let walks = count(&mut counts, next);
                rank < walks || {
                    rank -= walks;
                    false
                }
            };
            let Some((index, next)) = state.moves().into_iter().enumerate().find(holds_rank) else {
                return walk;
            };
            walk.push((std::mem::replace(&mut state, next), index));
        }
    }

    /// The rank of the walk that leaves each state by the move that `choose` gives.
    pub(super) fn rank(&self, mut state: S, mut choose: impl FnMut(&S) -> usize) -> BigUint {
        let (mut counts, mut rank) = (self.counts(), BigUint::ZERO);
        loop {
            let mut moves = state.moves();
            if moves.is_empty() {
                return rank;
            }
            let index = choose(&state);
            moves[..index].iter().for_each(|passed| rank += count(&mut counts, passed));
            state = moves.swap_remove(index);
        }
    }
}

fn count<S: State>(counts: &mut BTreeMap<S, BigUint>, state: &S) -> BigUint {
    if let Some(known) = counts.get(state) {
        return known.clone();
    }
    let moves = state.moves();
    let walks: BigUint = match moves.is_empty() {
        true => BigUint::ONE,
        false => moves.iter().map(|next| count(counts, next)).sum(),
    };
    counts.insert(state.clone(), walks.clone());
    walks
}
