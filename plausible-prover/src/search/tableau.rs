//! The search for the proof of one lemma: instantiate, relax, split.

use super::candidate::Candidate;
use super::library::Stuck;
use super::relaxation::{Relaxed, first_atom, relax};
use crate::kernel::{Branch, Instance, Op, Premises, Proof, Sort, Term};
use crate::sorts::holds_itself;
use plausible_lean::{Arrange, CollectVec};

const MAX_DEPTH: usize = 60;
const NEAR_THE_TOP: usize = 5;
const MAX_CASES: usize = 14;
/// Instances bring new terms that call for more; this many rounds of that are followed.
const MAX_ROUNDS: usize = 4;

/// What may still be tried on the way down one branch.
#[derive(Clone, Copy)]
struct Allowance {
    depth: usize,
    cases: usize,
    /// Cases on a tree that nothing inspects, made only so that its folds take a step.
    unfoldings: usize,
    roundings: usize,
}

enum Step {
    Split(Term),
    Unfold(Term),
}

pub(super) struct Tableau<'a, 'p> {
    pub(super) branch: &'a mut Branch<'p>,
    pub(super) premises: Premises<'a>,
    /// The triggers of `premises.lemmas`, index for index, and which of them may be used.
    pub(super) candidates: &'a [Candidate],
    pub(super) usable: Vec<usize>,
    /// Functions, each with a lemma that its measure falls at one of its calls.
    pub(super) descents: &'a [(usize, usize)],
    /// Whether to follow what the arithmetic objects to before the program's own matches.
    pub(super) is_focused: bool,
    /// Whether the lemma may be needed at terms of any size.
    pub(super) is_unbounded: bool,
    /// The cap that products are bounded by.
    pub(super) factor_cap: i128,
    pub(super) work_limit: u64,
    pub(super) work_for_a_case: u64,
    /// How far `work_limit` may be put off.
    pub(super) last_limit: u64,
    /// The instances on the current branch.
    pub(super) instances: Vec<Instance>,
    /// For each tree opened on the current branch, its first field's variable and its fields' layer.
    pub(super) layers: Vec<(u32, usize)>,
    pub(super) max_layers: usize,
    /// The calls that hypotheses brought in, each with how many instances there were by then.
    pub(super) brought_in: Vec<(usize, Term)>,
    /// The branch on which it gave up.
    pub(super) stuck: Option<Stuck>,
}

impl Tableau<'_, '_> {
    /// Proves the lemma by cases on its first variable, or by unfolding the calls that its measure
    /// is about. Otherwise says where that stopped, unless it ran out of steps.
    pub(super) fn by_induction(&mut self) -> Result<Proof, Option<Stuck>> {
        let (mark, proving) = (self.branch.mark(), self.premises.proving);
        self.premises.deny(self.branch);
        let root = proving.variables[0];
        let is_open = self.branch.simplify(root) == root;
        let proof = if !proving.measure.is_empty() {
            let mut calls = self.branch.live_terms();
            calls = self.folded_calls(&calls);
            let program = &*self.branch.program;
            let is_innermost = |call: &Term| {
                calls.iter().all(|other| other == call || !program.occurs(*other, *call))
            };
            let innermost: Vec<Term> = calls.iter().copied().filter(is_innermost).collect_vec();
            self.unfolding(&innermost, Allowance::with(1))
        } else if matches!(self.branch.program.sort(root), Sort::Data(_)) && is_open {
            self.cases(root, Allowance::with(1)).ok()
        } else {
            self.refute(Allowance::with(1))
        };
        self.branch.undo(mark);
        let is_unfinished = self.branch.program.work > self.work_limit;
        proof.ok_or_else(|| self.stuck.take().map(|stuck| Stuck { is_unfinished, ..stuck }))
    }

    /// Proves it from earlier lemmas alone.
    pub(super) fn directly(&mut self, unfoldings: usize) -> Option<Proof> {
        let mark = self.branch.mark();
        self.premises.deny(self.branch);
        let proof = self.refute(Allowance::with(unfoldings));
        self.branch.undo(mark);
        proof
    }

    fn unfolding(&mut self, calls: &[Term], allowance: Allowance) -> Option<Proof> {
        let mut definitions: Vec<Instance> =
            calls.iter().map(|&call| Instance::Definition(call)).collect_vec();
        if self.instances.is_empty() && !self.premises.proving.measure.is_empty() {
            definitions.extend(calls.iter().flat_map(|&call| self.descents(call)));
        }
        let (mark, known) = (self.branch.mark(), self.instances.len());
        self.instances.extend_from_slice(&definitions);
        let cited = self.premises.cite(self.branch, &definitions);
        let rest = cited.ok().and_then(|()| {
            self.refute(Allowance { depth: allowance.depth.saturating_sub(1), ..allowance })
        });
        self.branch.undo(mark);
        self.forget(known);
        Some(Proof::Use(definitions, Box::new(rest?)))
    }

    /// That the measure falls from this call to each that it makes, as was shown for termination.
    fn descents(&self, call: Term) -> Vec<Instance> {
        let program = &*self.branch.program;
        let node = program.node(call);
        let own = self.descents.iter().filter(|(function, _)| node.op == Op::Call(*function));
        let instance = |&(_, index): &(usize, usize)| {
            let variables = self.premises.lemmas[index].variables.iter();
            let values = variables.map(|&own| {
                node.args
                    .get(program.node(own).variables as usize - 1)
                    .copied()
                    .filter(|&arg| program.sort(arg) == program.sort(own))
            });
            Some(Instance::Lemma(index, values.collect::<Option<_>>()?))
        };
        own.filter_map(instance).collect_vec()
    }

    fn snapshot(&mut self) -> Stuck {
        let proving = self.premises.proving;
        let mut facts = Vec::new();
        for fact in self.branch.facts.clone() {
            let term = self.branch.program.node(fact.term);
            let is_variable = matches!(term.op, Op::Var(_));
            if !fact.superseded && !is_variable && !fact.is_definition {
                facts.push((fact.term, self.branch.simplify(fact.value)));
            }
        }
        let shapes: Vec<(Term, Term)> =
            proving.variables.iter().map(|&own| (own, self.branch.simplify(own))).collect_vec();
        let case = match self.branch.program.node(shapes[0].1).op {
            Op::Build(variant) => Some((shapes[0].0, variant)),
            _ => None,
        };
        Stuck { statement: proving.statement, case, facts, shapes, is_unfinished: false }
    }

    fn suppose(
        &mut self,
        allowance: Allowance,
        assume: impl FnOnce(&mut Branch<'_>),
    ) -> Option<Proof> {
        let (mark, instances) = (self.branch.mark(), self.instances.len());
        assume(self.branch);
        self.branch.propagate();
        let proof =
            self.refute(Allowance { depth: allowance.depth.saturating_sub(1), ..allowance });
        if proof.is_none() && self.stuck.is_none() && !self.branch.program.faulty {
            self.stuck = Some(self.snapshot());
        }
        if proof.is_some() && allowance.depth + NEAR_THE_TOP > MAX_DEPTH {
            // Closing a case near the top is progress, and earns more steps.
            self.work_limit = self.last_limit.min(self.branch.program.work + self.work_for_a_case);
        }
        self.branch.undo(mark);
        self.forget(instances);
        proof
    }

    fn refute(&mut self, allowance: Allowance) -> Option<Proof> {
        let (mut rounds, mut live) = (Vec::new(), Vec::new());
        while !self.branch.absurd {
            if allowance.depth == 0
                || self.branch.program.work > self.work_limit
                || self.branch.program.faulty
            {
                return None;
            }
            live = self.branch.live_terms();
            if rounds.is_empty()
                && let Some(atom) = self.dispatch()
            {
                let tree = self.branch.program.node(atom).args[0];
                return if self.is_list(tree) {
                    self.split(atom, allowance)
                } else {
                    self.cases(tree, allowance).ok()
                };
            }
            let instances =
                if rounds.len() < MAX_ROUNDS { self.instantiate(&live) } else { Vec::new() };
            if instances.is_empty() {
                break;
            }
            self.premises.cite(self.branch, &instances).ok()?;
            rounds.push(instances);
        }
        let last = if self.branch.absurd { Proof::Absurd } else { self.decide(&live, allowance)? };
        Some(
            rounds.into_iter().rfold(last, |rest, instances| Proof::Use(instances, Box::new(rest))),
        )
    }

    fn decide(&mut self, live: &[Term], allowance: Allowance) -> Option<Proof> {
        let solution = match relax(self.branch)? {
            Relaxed::Contradictory(weighted) => return Some(Proof::Farkas(weighted)),
            Relaxed::Solved(solution) => solution,
        };
        if let Some(tree) = self.settled_tree(live) {
            return self.cases(tree, allowance).ok();
        }
        if self.max_layers <= 3
            && let Some(step) = self.goal_first(live)
        {
            return match step {
                Step::Split(atom) => self.split(atom, allowance),
                Step::Unfold(call) => self.unfolding(&[call], allowance),
            };
        }
        let program = &*self.branch.program;
        let is_allowed = |atom: &Term| {
            !matches!(program.node(*atom).op, Op::Is(_))
                || self.may_open(program.node(*atom).args[0])
        };
        let choices = live.iter().copied().filter(|&term| matches!(program.node(term).op, Op::If));
        // The program's own matches come first: arithmetic about their results is usually moot.
        let mut matches = choices
            .clone()
            .rev()
            .filter(|&term| program.sort(term) != Sort::Bool)
            .map(|choice| first_atom(program, choice));
        let is_match =
            |atom: &Term| matches!(program.node(*atom).op, Op::Is(_)) && is_allowed(atom);
        // Where trees may be opened only a little, variables go before the results computed from them.
        let order = |atom: &Term| {
            let tree = program.node(*atom).args[0];
            (self.layer(tree), program.node(tree).height)
        };
        let matched = if self.max_layers <= 3 {
            matches.filter(is_match).min_by_key(order)
        } else {
            matches.find(is_match)
        };
        let objected = || solution.objection(program, &self.branch.facts).filter(is_allowed);
        let objection =
            if self.is_focused { objected().or(matched) } else { matched.or_else(objected) };
        if let Some(atom) =
            objection.or_else(|| choices.map(|choice| first_atom(program, choice)).find(is_allowed))
        {
            return self.split(atom, allowance);
        }
        let is_inspection = |term: &Term| {
            let node = program.node(*term);
            let is_wanted = match node.op {
                Op::Field(..) => !matches!(program.node(node.args[0]).op, Op::Build(_)),
                Op::Is(_) => self.has_many_variants(node.args[0]),
                _ => false,
            };
            is_wanted && self.may_open(node.args[0])
        };
        if let Some(inspection) = live.iter().copied().find(is_inspection) {
            return self.cases(program.node(inspection).args[0], allowance).ok();
        }
        if let (Some(roundings), Some((sum, ceiling))) =
            (allowance.roundings.checked_sub(1), solution.fraction(self.branch.program))
        {
            let at_least = self.branch.program.within(sum, Some(ceiling), None);
            return self.split(at_least, Allowance { roundings, ..allowance });
        }
        let calls = self.folded_calls(live);
        if let Some(call) = calls.iter().copied().find(|&call| self.takes_a_step(call)) {
            return self.unfolding(&[call], allowance);
        }
        let unfoldings = allowance.unfoldings.checked_sub(1)?;
        let (allowance, here) = (Allowance { unfoldings, ..allowance }, self.snapshot());
        let mut trees = self.folded_trees(live);
        trees.retain(|&tree| self.may_open(tree));
        // Nothing asks for these steps and they seldom help, so they may not take long.
        let limits = (self.work_limit, self.last_limit);
        let most = self.branch.program.work + self.work_for_a_case / 2;
        (self.work_limit, self.last_limit) = (limits.0.min(most), limits.0.min(most));
        let proof = trees.into_iter().take(2).find_map(|tree| self.cases(tree, allowance).ok());
        let proof = proof.or_else(|| {
            calls.iter().rev().take(2).find_map(|&call| self.unfolding(&[call], allowance))
        });
        (self.work_limit, self.last_limit) = limits;
        self.stuck = proof.is_none().then_some(here);
        proof
    }

    /// What is denied decides which premises matter, so its own tests come before theirs. Where it
    /// asks for the constructor of a result that has a definition to cite, that is cited.
    fn goal_first(&self, live: &[Term]) -> Option<Step> {
        let program = &*self.branch.program;
        let denied =
            self.branch.facts.iter().filter(|fact| !fact.superseded && fact.value == Term::FALSE);
        let denied = program.subterms(&denied.map(|fact| fact.term).collect_vec());
        let folded = self.folded_calls(live);
        let choices = denied.iter().rev().filter(|&&term| matches!(program.node(term).op, Op::If));
        let steps = choices.map(|&choice| first_atom(program, choice)).filter_map(|atom| {
            let (Op::Is(_), &[tree]) = (&program.node(atom).op, &*program.node(atom).args) else {
                return Some(((0, 0), Step::Split(atom)));
            };
            let step = if folded.contains(&tree) { Step::Unfold(tree) } else { Step::Split(atom) };
            self.may_open(tree).then(|| ((self.layer(tree), program.node(tree).height), step))
        });
        let outermost = steps.take(3).min_by_key(|(order, _)| *order);
        outermost.map(|(_, step)| step)
    }

    /// A test that decides which calls an equation for a loop is about. Hypotheses for the calls on
    /// every other path would only be in the way, so it is settled first.
    fn dispatch(&self) -> Option<Term> {
        let program = &*self.branch.program;
        (self.is_unbounded && self.instances.is_empty()).then_some(())?;
        let denied = self.branch.facts.iter().filter(|fact| !fact.superseded && fact.value.0 <= 1);
        let parts = program.subterms(&denied.map(|fact| fact.term).collect_vec());
        let choices = parts.into_iter().rev().filter(|&own| matches!(program.node(own).op, Op::If));
        choices.map(|choice| first_atom(program, choice)).find(|&atom| {
            let (Op::Is(_), &[tree]) = (&program.node(atom).op, &*program.node(atom).args) else {
                return false;
            };
            let is_variable = matches!(program.node(tree).op, Op::Var(_));
            self.is_list(tree) || is_variable && !holds_itself(program, program.sort(tree))
        })
    }

    /// How many times trees were opened to reach this one.
    fn layer(&self, tree: Term) -> usize {
        let variables = self.branch.program.node(tree).variables;
        self.layers
            .iter()
            .rev()
            .find(|(first, _)| *first < variables)
            .map_or(0, |(_, layer)| *layer)
    }

    /// A function that looks two constructors deep would have its argument opened for ever.
    fn may_open(&self, tree: Term) -> bool {
        !self.is_recursive(tree) || self.layer(tree) < self.max_layers
    }

    fn is_recursive(&self, tree: Term) -> bool {
        let sort = self.branch.program.sort(tree);
        self.branch.program.variants(sort).len() > 1 && holds_itself(self.branch.program, sort)
    }

    /// Structs are opened as far as the parts that the hypotheses are about. To open those too would
    /// make their folds take a step.
    fn is_put_off(&self, tree: Term) -> bool {
        let (program, root) = (&*self.branch.program, self.premises.proving.variables[0]);
        self.is_link(tree)
            && (program.sort(tree) == program.sort(root) && tree != root || self.layer(tree) > 1)
    }

    /// A struct in a recursive type.
    fn is_link(&self, tree: Term) -> bool {
        let sort = self.branch.program.sort(tree);
        self.branch.program.variants(sort).len() == 1 && holds_itself(self.branch.program, sort)
    }

    /// The outermost struct that this tree is a field of. It is opened first.
    fn holder(&self, tree: Term) -> Term {
        match (&self.branch.program.node(tree).op, &*self.branch.program.node(tree).args) {
            (Op::Field(..), &[record]) if self.is_link(record) => self.holder(record),
            _ => tree,
        }
    }

    /// Whether this outcome of a test says only that a list or a link is not empty. It is then left
    /// whole until its fields are wanted, or its tail would be opened for ever.
    fn is_left_whole(&self, tree: Term, is_second: bool) -> bool {
        let is_shallow = self.max_layers <= 2 && self.premises.proving.measure.is_empty();
        let is_link = self.holder(tree) != tree || is_shallow && self.is_recursive(tree);
        is_second && (self.is_list(tree) || is_link && !self.has_many_variants(tree))
    }

    fn is_list(&self, tree: Term) -> bool {
        matches!(self.branch.program.sort(tree), Sort::Data(index) if self.branch.program.data[index].is_list)
    }

    /// A match usually singles out one or two of these, and need not be followed through the rest.
    fn has_many_variants(&self, tree: Term) -> bool {
        self.branch.program.variants(self.branch.program.sort(tree)).len() > 2
    }

    /// A tree whose constructor is known or asserted, and whose fields are wanted.
    fn settled_tree(&mut self, live: &[Term]) -> Option<Term> {
        live.iter().copied().find_map(|term| {
            let node = self.branch.program.node(term).clone();
            let tree = *node.args.first()?;
            let settled = match node.op {
                Op::Is(_) => match self.branch.value_of(term) {
                    Some(truth) if self.is_left_whole(tree, truth == Term::TRUE) => false,
                    Some(Term::TRUE) => true,
                    Some(_) => !self.has_many_variants(tree),
                    None => false,
                },
                Op::Field(variant, _)
                    if !matches!(self.branch.program.node(tree).op, Op::Build(_)) =>
                {
                    let test = self.branch.program.is(variant, tree);
                    self.branch.simplify(test) == Term::TRUE && !self.is_put_off(tree)
                }
                _ => false,
            };
            (settled && self.may_open(tree)).then_some(tree)
        })
    }

    /// The trees that calls are waiting on; first, lists that are known to have an element.
    fn folded_trees(&mut self, live: &[Term]) -> Vec<Term> {
        let (program, mut trees) = (&*self.branch.program, Vec::new());
        for &term in live {
            let waiting: &[Term] = match (&program.node(term).op, &*program.node(term).args) {
                (&Op::Call(function), args) => program.functions[function]
                    .decreasing
                    .map_or(&[], |position| &args[position..=position]),
                (Op::Equal, args) => args,
                _ => &[],
            };
            for &tree in waiting {
                if matches!(
                    (&program.node(tree).op, program.sort(tree)),
                    (Op::Var(_), Sort::Data(_))
                ) && !trees.contains(&tree)
                {
                    trees.push(tree);
                }
            }
        }
        let is_tested = |tree: &Term| {
            live.iter().any(|&term| {
                matches!(program.node(term).op, Op::Is(_)) && program.node(term).args[0] == *tree
            })
        };
        trees.arrange_by_key(|tree| (!is_tested(tree), !self.is_list(*tree)));
        trees
    }

    fn split(&mut self, atom: Term, allowance: Allowance) -> Option<Proof> {
        let node = self.branch.program.node(atom).clone();
        if matches!(node.op, Op::Is(_))
            && !self.is_left_whole(node.args[0], true)
            && !self.has_many_variants(node.args[0])
        {
            return self.cases(node.args[0], allowance).ok();
        }
        let yes = self.suppose(allowance, |branch| branch.assume(atom, true))?;
        // A split that played no part would double everything above it.
        let premises = self.premises;
        if self.branch.scoped(|branch| premises.verify(branch, &yes)).is_ok() {
            return Some(yes);
        }
        let no = self.suppose(allowance, |branch| branch.assume(atom, false))?;
        Some(Proof::Split(atom, Box::new([yes, no])))
    }

    fn cases(&mut self, tree: Term, allowance: Allowance) -> Result<Proof, usize> {
        let tree = self.holder(tree);
        let allowance =
            Allowance { cases: allowance.cases.checked_sub(1).ok_or(0usize)?, ..allowance };
        let variants = 0..self.branch.program.variants(self.branch.program.sort(tree)).len();
        self.layers
            .push((self.branch.variables, self.layer(tree) + usize::from(self.is_recursive(tree))));
        let proofs = variants.map(|variant| {
            self.suppose(allowance, |branch| branch.assume_variant(tree, variant)).ok_or(variant)
        });
        let proofs = proofs.try_collect_vec();
        self.layers.pop();
        Ok(Proof::Cases(tree, proofs?))
    }
}

impl Allowance {
    fn with(unfoldings: usize) -> Allowance {
        Allowance { depth: MAX_DEPTH, cases: MAX_CASES, unfoldings, roundings: 5 }
    }
}
