//! Simplifying a union of canonical cases of one kind.

use super::Rewriter;
use crate::term::{FALSE, Id, Store, TRUE, Term};
use crate::value::Kind;
use serde_json::Value;

/// Larger unions are only freed of repeats.
const MOST_COMPARED: usize = 64;
/// Larger unions are not asked whether they leave anything out.
const MOST_COMPLEMENTED: usize = 8;

impl Rewriter {
    pub(super) fn union(&mut self, cases: Vec<Id>, kind: Kind) -> Id {
        let joined = self.store().any(cases);
        let mut cases = self.store().disjuncts(&joined).to_vec();
        if cases.len() > 1 {
            self.absorb_values(&mut cases);
        }
        while cases.len() <= MOST_COMPARED && self.merge_a_pair(&mut cases, kind) {}
        let store = self.store();
        let joined = store.any(cases);
        let may_be_everything = match (store.term(joined), kind) {
            (Term::Any(cases), _) => (2..=MOST_COMPLEMENTED).contains(&cases.len()),
            (Term::Values(_), Kind::Boolean) => true,
            (Term::Pattern(pattern), _) => pattern.matches("") && pattern.matches("\n\0 aZ"),
            _ => false,
        };
        if may_be_everything {
            let rest = store.opposite(joined);
            if self.solver.refutes(kind, rest) {
                return TRUE;
            }
        }
        joined
    }

    /// Drops the listed values that another case has.
    fn absorb_values(&mut self, cases: &mut Vec<Id>) {
        let store = self.store();
        let Some(at) = cases.iter().position(|&case| store.values(case).is_some()) else { return };
        let listed = cases.swap_remove(at);
        let is_new =
            |value: &&Value| cases.iter().all(|&case| store.verdict(case, value) != Some(true));
        let kept = store.values(listed).into_iter().flatten().filter(is_new).cloned().collect();
        cases.push(store.make(Term::Values(kept)));
        cases.retain(|&case| case != FALSE);
    }

    /// Replaces two cases by one, if one holds the other or they differ only in ranges that meet.
    fn merge_a_pair(&mut self, cases: &mut Vec<Id>, kind: Kind) -> bool {
        for second in 0..cases.len() {
            for first in 0..second {
                if let Some(merged) = self.hull(cases[first], cases[second], kind) {
                    cases[first] = merged;
                    cases.swap_remove(second);
                    return true;
                }
            }
        }
        false
    }

    fn hull(&mut self, a: Id, b: Id, kind: Kind) -> Option<Id> {
        let store = &self.solver.store;
        let is_shared =
            |part: Id, by: &Id| store.conjuncts(by).iter().any(|&own| implies(store, own, part));
        let mut only_ranges = true;
        let mut holds_other = |case: &Id, other: &Id| {
            let mut own =
                store.conjuncts(case).iter().filter(|&&part| !is_shared(part, other)).peekable();
            let holds = own.peek().is_none();
            only_ranges = only_ranges && own.all(|&part| is_range(store.term(part)));
            holds
        };
        match (holds_other(&a, &b), holds_other(&b, &a)) {
            (true, _) => return Some(a),
            (_, true) => return Some(b),
            _ if !only_ranges => return None,
            _ => {}
        }
        let mut shared: Vec<Id> = Vec::new();
        for (case, other) in [(&a, &b), (&b, &a)] {
            shared.extend(store.conjuncts(case).iter().filter(|&&part| is_shared(part, other)));
        }
        let store = self.store();
        let hull = store.all(shared);
        let gap = [hull, store.opposite(a), store.opposite(b)];
        let gap = store.all(gap);
        self.solver.refutes(kind, gap).then_some(hull)
    }
}

fn is_range(term: &Term) -> bool {
    matches!(term, Term::Minimum(_) | Term::Maximum(_) | Term::AtLeast(..) | Term::AtMost(..))
}

/// Whether one atom plainly implies another.
fn implies(store: &Store, strong: Id, weak: Id) -> bool {
    strong == weak
        || match (store.term(strong), store.term(weak)) {
            (Term::Minimum(strong), Term::Minimum(weak)) => weak.is_below(strong.value),
            (Term::Maximum(strong), Term::Maximum(weak)) => weak.is_above(strong.value),
            (Term::MultipleOf(strong), Term::MultipleOf(weak)) => strong.is_multiple_of(*weak),
            (Term::AtLeast(_, strong), Term::AtLeast(_, weak)) => strong >= weak,
            (Term::AtMost(_, strong), Term::AtMost(_, weak)) => strong <= weak,
            (Term::Required(strong), Term::Required(weak)) => {
                weak.iter().all(|name| strong.binary_search(name).is_ok())
            }
            (Term::Properties(strong), Term::Properties(weak)) => {
                weak.iter().all(|(name, value)| {
                    let found = strong.binary_search_by(|(known, _)| known.cmp(name));
                    found.is_ok_and(|at| strong[at].1 == *value || strong[at].1 == FALSE)
                })
            }
            _ => false,
        }
}
