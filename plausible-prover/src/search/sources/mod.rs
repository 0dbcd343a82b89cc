//! Where guesses come from. The sources take turns, so that each gets its share of one budget.

pub(super) mod bounds;
mod enumerated;
mod growth;
mod linear;
mod loops;
mod preserved;
mod readings;
mod stuck;

use super::Search;
use crate::kernel::Term;

pub(super) trait Source {
    /// Guesses some lemmas, and adds those that it can prove. False if it has nothing to try
    /// until some other source adds a lemma.
    fn advance(&mut self, search: &mut Search<'_>) -> bool;

    /// Its part of the budget, against the others'.
    fn share(&self, _search: &Search<'_>) -> u64 {
        4
    }

    /// How far the others go before its first turn, in steps for each unit of their shares.
    fn delay(&self, _search: &Search<'_>) -> u64 {
        0
    }

    /// The formulas that the lemmas are wanted for have changed.
    fn aim(&mut self, _search: &mut Search<'_>, _goals: &[Term]) {}
}

struct Account {
    source: Box<dyn Source>,
    share: u64,
    spent: u64,
    /// How many lemmas there were when it last had nothing to try.
    idle_at: Option<usize>,
}

pub(super) struct Sources(Vec<Account>);

impl Sources {
    pub(super) fn new() -> Sources {
        let sources: [Box<dyn Source>; 8] = [
            Box::new(bounds::Bounds::default()),
            Box::new(stuck::Generalisations::default()),
            Box::new(readings::Readings::default()),
            Box::new(loops::Loops::default()),
            Box::new(preserved::Preservations::default()),
            Box::new(linear::Invariants::default()),
            Box::new(growth::Growth::default()),
            Box::new(enumerated::Equations::default()),
        ];
        Sources(sources.map(|source| Account { share: 1, source, spent: 0, idle_at: None }).into())
    }

    pub(super) fn aim(&mut self, search: &mut Search<'_>, goals: &[Term]) {
        for account in &mut self.0 {
            account.source.aim(search, goals);
            account.share = account.source.share(search);
            account.spent = account.source.delay(search) * account.share;
            account.idle_at = None;
        }
    }

    /// Gives a turn to the source that is furthest behind its share. False if all are idle.
    pub(super) fn advance(&mut self, search: &mut Search<'_>) -> bool {
        let (known, before) = (search.library.count(), search.problem.program.work);
        let ready = self.0.iter_mut().filter(|account| account.idle_at != Some(known));
        let Some(account) = ready.min_by_key(|account| account.spent / account.share) else {
            return false;
        };
        if !account.source.advance(search) {
            account.idle_at = Some(search.library.count());
        }
        account.spent += 100 + search.problem.program.work - before;
        search.problem.program.work += 10;
        true
    }
}
