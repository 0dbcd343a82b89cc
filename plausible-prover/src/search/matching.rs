//! Finding the instances of a law that the terms on a branch call for, up to the branch's equations.

use super::candidate::variables_of;
use crate::kernel::{Op, Program, Sort, Term, Unfolding};
use plausible_lean::{Arrange, CollectVec};

/// A value for each of a law's variables, as far as it is known.
pub(super) type Binding = Vec<Option<Term>>;

const MAX_BINDINGS: usize = 12;
/// The subterms that one match may visit. Terms share their parts, so a walk can be exponential.
const MAX_VISITS: u64 = 4_096;
const VISITS_PER_STEP: u64 = 64;

/// The terms of a law that are matched.
#[derive(Debug, Clone, Default)]
pub(super) struct Patterns {
    /// Those that mention every variable, and whose instances do not call for larger ones.
    whole: Vec<Term>,
    /// The outermost calls, which are matched together if none is whole.
    outer: Vec<Term>,
    /// Every call, for when the law is a hypothesis of an induction.
    all: Vec<Term>,
}

pub(super) fn is_application(program: &Program, term: Term) -> bool {
    matches!(program.node(term).op, Op::Call(_) | Op::Unknown(_) | Op::Size)
}

fn outermost(program: &Program, term: Term, found: &mut Vec<Term>, seen: &mut Vec<Term>) {
    if !seen.contains(&term) {
        seen.push(term);
        let node = program.node(term);
        let is_of_a_field =
            node.op == Op::Size && matches!(program.node(node.args[0]).op, Op::Field(..));
        if is_application(program, term) && !is_of_a_field {
            found.push(term);
        } else {
            program.node(term).args.iter().for_each(|&arg| outermost(program, arg, found, seen));
        }
    }
}

impl Patterns {
    pub(super) fn new(program: &Program, statement: Term, variables: &[Term]) -> Patterns {
        let mut all = program.subterms(&[statement]);
        all.retain(|&term| is_application(program, term) && program.node(term).variables > 0);
        let mut outer = Vec::new();
        outermost(program, statement, &mut outer, &mut Vec::new());
        // A bound on the size of a result is wanted only where that size is.
        if outer
            .iter()
            .any(|&term| program.node(term).op == Op::Size && program.node(term).height > 1)
        {
            outer.retain(|&term| program.node(term).height > 1);
        }
        outer.arrange_by_key(|&term| std::cmp::Reverse(program.rank(term)));
        let count = variables_of(program, statement).len();
        let feeds_itself = |pattern: Term| {
            all.iter().any(|&other| {
                let found = plain_matches(program, other, pattern, variables);
                found.iter().flatten().flatten().any(|&value| program.node(value).height > 0)
            })
        };
        let is_whole = |pattern: &Term| variables_of(program, *pattern).len() == count;
        let mut whole: Vec<Term> =
            outer.iter().copied().filter(|own| is_whole(own) && !feeds_itself(*own)).collect_vec();
        if whole.is_empty() {
            whole.extend(outer.iter().copied().find(is_whole));
        }
        Patterns { whole, outer, all }
    }
}

/// Whether `term` is `pattern` with something put for its variables.
pub(super) fn is_instance(
    program: &Program,
    term: Term,
    pattern: Term,
    variables: &[Term],
) -> bool {
    !plain_matches(program, term, pattern, variables).is_empty()
}

/// The matches that use no equation.
fn plain_matches(program: &Program, term: Term, pattern: Term, variables: &[Term]) -> Vec<Binding> {
    let mut found = Vec::new();
    let plain = Scene { program, calls: Vec::new(), equations: Vec::new() };
    plain.matches(variables, pattern, term, vec![None; variables.len()], &mut found, &mut 0);
    found
}

/// What a branch offers to match against.
pub(super) struct Scene<'p> {
    pub(super) program: &'p Program,
    pub(super) calls: Vec<Term>,
    /// Calls, each with the term that it is rewritten to.
    pub(super) equations: Vec<(Term, Term)>,
}

impl Scene<'_> {
    /// The instances of a law that is already proved.
    pub(super) fn instances(
        &self,
        patterns: &Patterns,
        variables: &[Term],
        work: &mut u64,
    ) -> Vec<Binding> {
        let blank = vec![None; variables.len()];
        let mut found = Vec::new();
        for &pattern in &patterns.whole {
            self.search(variables, pattern, &blank, &mut found, work);
        }
        if patterns.whole.is_empty() {
            for first in 0..patterns.outer.len().min(3) {
                let mut started = Vec::new();
                self.search(variables, patterns.outer[first], &blank, &mut started, work);
                found.extend(self.complete(variables, &patterns.outer, started, work));
            }
            found.retain(|binding| binding.iter().all(Option::is_some));
        }
        found
    }

    /// The instances of an induction's hypothesis that extend `start`. Any one call will do to
    /// bind some variables, and those that nothing binds stand for themselves.
    pub(super) fn hypotheses(
        &self,
        patterns: &Patterns,
        variables: &[Term],
        start: &Binding,
        work: &mut u64,
    ) -> Vec<Binding> {
        let mut found = Vec::new();
        for &pattern in patterns.all.iter().rev() {
            let is_inducted = match self.program.node(pattern).op {
                _ if start[0].is_some() => self.program.occurs(variables[0], pattern),
                Op::Call(function) => self.program.unfolding(function) == Unfolding::OnRequest,
                _ => false,
            };
            if is_inducted {
                self.search(variables, pattern, start, &mut found, work);
            }
        }
        if found.is_empty() && start[0].is_some() {
            found.push(start.clone());
        }
        let completed = self.complete(variables, &patterns.all, found.clone(), work);
        for binding in completed {
            if !found.contains(&binding) {
                found.push(binding);
            }
        }
        found
    }

    fn complete(
        &self,
        variables: &[Term],
        patterns: &[Term],
        mut bindings: Vec<Binding>,
        work: &mut u64,
    ) -> Vec<Binding> {
        for &pattern in patterns {
            let mut next = Vec::new();
            for binding in bindings {
                let before = next.len();
                if binding.contains(&None) {
                    self.search(variables, pattern, &binding, &mut next, work);
                }
                if next.len() == before && !next.contains(&binding) {
                    next.push(binding);
                }
            }
            next.truncate(MAX_BINDINGS);
            bindings = next;
        }
        bindings
    }

    fn search(
        &self,
        variables: &[Term],
        pattern: Term,
        start: &Binding,
        found: &mut Vec<Binding>,
        work: &mut u64,
    ) {
        let wanted = &self.program.node(pattern).op;
        *work += 1 + self.calls.len() as u64 / 16;
        for &call in &self.calls {
            if self.program.node(call).op == *wanted {
                let mut visits = 0;
                self.arguments(variables, pattern, call, start.clone(), found, &mut visits);
                *work += 1 + visits / VISITS_PER_STEP;
            }
        }
    }

    fn arguments(
        &self,
        variables: &[Term],
        pattern: Term,
        term: Term,
        binding: Binding,
        found: &mut Vec<Binding>,
        visits: &mut u64,
    ) {
        let (wanted, actual) = (self.program.node(pattern), self.program.node(term));
        if wanted.op != actual.op
            || wanted.sort != actual.sort
            || wanted.args.len() != actual.args.len()
        {
            return;
        }
        let mut bindings = vec![binding];
        for at in 0..wanted.args.len() {
            for binding in std::mem::take(&mut bindings) {
                let (pattern, term) = (wanted.args[at], actual.args[at]);
                self.matches(variables, pattern, term, binding, &mut bindings, visits);
            }
        }
        for binding in bindings {
            if !found.contains(&binding) {
                found.push(binding);
            }
        }
    }

    fn matches(
        &self,
        variables: &[Term],
        pattern: Term,
        term: Term,
        mut binding: Binding,
        found: &mut Vec<Binding>,
        visits: &mut u64,
    ) {
        if *visits == MAX_VISITS {
            return;
        }
        *visits += 1;
        let wanted = self.program.node(pattern);
        if let Op::Var(_) = wanted.op {
            let slot = variables.iter().position(|variable| variable.0 == pattern.0);
            if slot.is_some_and(|slot| {
                wanted.sort == self.program.sort(term) && *binding[slot].get_or_insert(term) == term
            }) {
                found.push(binding);
            }
            return;
        }
        if matches!(wanted.op, Op::Call(_)) && wanted.sort != Sort::Bool {
            for &(call, value) in &self.equations {
                if value.0 == term.0 {
                    self.arguments(variables, pattern, call, binding.clone(), found, visits);
                }
            }
        }
        self.arguments(variables, pattern, term, binding, found, visits);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a term that holds one subterm twice at each of its levels is found to match itself.
    fn matches_itself(levels: usize) -> bool {
        let mut program = Program::default();
        let variable = program.var(0, Sort::Int);
        let double = |part, _| program.make(&Op::Unknown(0), &[part, part], Sort::Int);
        let term = (0..levels).fold(variable, double);
        is_instance(&program, term, term, &[variable])
    }

    #[test]
    fn a_match_is_given_up_when_sharing_makes_it_exponential() {
        assert!(matches_itself(8));
        assert!(!matches_itself(48));
    }
}
