//! The search for the proof of one lemma: instantiate, relax, split.

use super::candidate::Candidate;
use super::relaxation::{Relaxed, first_atom, relax};
use crate::kernel::{Branch, Instance, Op, Premises, Proof, Sort, Term};

const MAX_DEPTH: usize = 60;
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

pub(super) struct Tableau<'a, 'p> {
    pub(super) branch: &'a mut Branch<'p>,
    pub(super) premises: Premises<'a>,
    /// The triggers of `premises.lemmas`, index for index, and which of them may be used.
    pub(super) candidates: &'a [Candidate],
    pub(super) usable: &'a [usize],
    /// Whether to follow what the arithmetic objects to before the program's own matches.
    pub(super) is_focused: bool,
    /// The cap that products are bounded by.
    pub(super) factor_cap: i128,
    pub(super) work_limit: u64,
    /// The instances on the current branch.
    pub(super) instances: Vec<Instance>,
}

impl Tableau<'_, '_> {
    /// Proves the lemma by cases on its first variable, or says which constructor's case is open.
    pub(super) fn by_induction(&mut self) -> Result<Proof, usize> {
        let mark = self.branch.mark();
        self.premises.deny(self.branch);
        let proof = self.cases(self.premises.proving.variables[0], Allowance::with(1));
        self.branch.undo(mark);
        proof
    }

    /// Proves it from earlier lemmas alone.
    pub(super) fn directly(&mut self) -> Option<Proof> {
        let mark = self.branch.mark();
        self.premises.deny(self.branch);
        let proof = self.refute(Allowance::with(2));
        self.branch.undo(mark);
        proof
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
        self.branch.undo(mark);
        self.instances.truncate(instances);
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
            live = self.live_terms();
            let (instances, formulas) = if rounds.len() < MAX_ROUNDS {
                self.instantiate(&live)
            } else {
                Default::default()
            };
            if instances.is_empty() {
                break;
            }
            formulas.into_iter().for_each(|formula| self.branch.assume(formula, true));
            self.branch.propagate();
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
        let program = &*self.branch.program;
        let with = |wanted: fn(&Op) -> bool| {
            live.iter().copied().find(|&term| wanted(&program.node(term).op))
        };
        // The program's own matches come first: arithmetic about their results is usually moot.
        let choices = live
            .iter()
            .filter(|&&term| program.node(term).op == Op::If && program.sort(term) != Sort::Bool);
        let matched = choices
            .rev()
            .map(|&choice| first_atom(program, choice))
            .find(|&atom| matches!(program.node(atom).op, Op::Is(_)));
        let objected = || solution.objection(program, &self.branch.facts);
        let objection =
            if self.is_focused { objected().or(matched) } else { matched.or_else(objected) };
        if let Some(atom) = objection
            .or_else(|| with(|op| matches!(op, Op::If)).map(|choice| first_atom(program, choice)))
        {
            return self.split(atom, allowance);
        }
        let is_stuck = |term: &Term| {
            matches!(program.node(*term).op, Op::Field(..))
                && !matches!(program.node(program.node(*term).args[0]).op, Op::Build(_))
        };
        let is_narrowed = |term: &Term| {
            matches!(program.node(*term).op, Op::Is(_))
                && self.has_many_variants(program.node(*term).args[0])
        };
        if let Some(inspection) =
            live.iter().copied().find(|term| is_stuck(term) || is_narrowed(term))
        {
            return self.cases(program.node(inspection).args[0], allowance).ok();
        }
        if let (Some((atom, ceiling)), Some(roundings)) =
            (solution.fraction(), allowance.roundings.checked_sub(1))
        {
            let at_least = self.branch.program.within(atom, Some(ceiling), None);
            return self.split(at_least, Allowance { roundings, ..allowance });
        }
        let unfoldings = allowance.unfoldings.checked_sub(1)?;
        let trees = self.folded_trees(live);
        trees
            .into_iter()
            .take(2)
            .find_map(|tree| self.cases(tree, Allowance { unfoldings, ..allowance }).ok())
    }

    fn is_list(&self, tree: Term) -> bool {
        matches!(self.branch.program.sort(tree), Sort::Data(index) if self.branch.program.data[index].is_list)
    }

    /// A match usually singles out one or two of these, and need not be followed through the rest.
    fn has_many_variants(&self, tree: Term) -> bool {
        self.branch.program.variants(self.branch.program.sort(tree)).len() > 2
    }

    /// A tree whose constructor is known or asserted, and whose fields are wanted. A list that is
    /// merely known not to be empty is left whole, or its tail would be opened for ever.
    fn settled_tree(&mut self, live: &[Term]) -> Option<Term> {
        live.iter().copied().find_map(|term| {
            let node = self.branch.program.node(term).clone();
            let tree = *node.args.first()?;
            let settled = match node.op {
                Op::Is(_) => match self.branch.value_of(term) {
                    Some(Term::TRUE) => !self.is_list(tree),
                    Some(_) => !self.has_many_variants(tree),
                    None => false,
                },
                Op::Field(variant, _)
                    if !matches!(self.branch.program.node(tree).op, Op::Build(_)) =>
                {
                    let test = self.branch.program.is(variant, tree);
                    self.branch.simplify(test) == Term::TRUE
                }
                _ => false,
            };
            settled.then_some(tree)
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
        trees.sort_by_key(|tree| (!is_tested(tree), !self.is_list(*tree)));
        trees
    }

    fn split(&mut self, atom: Term, allowance: Allowance) -> Option<Proof> {
        let node = self.branch.program.node(atom).clone();
        if matches!(node.op, Op::Is(_))
            && !self.is_list(node.args[0])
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
        let allowance =
            Allowance { cases: allowance.cases.checked_sub(1).ok_or(0usize)?, ..allowance };
        let variants = 0..self.branch.program.variants(self.branch.program.sort(tree)).len();
        let proofs = variants.map(|variant| {
            self.suppose(allowance, |branch| branch.assume_variant(tree, variant)).ok_or(variant)
        });
        Ok(Proof::Cases(tree, proofs.collect::<Result<_, _>>()?))
    }

    fn live_terms(&mut self) -> Vec<Term> {
        let mut roots = Vec::new();
        for index in 0..self.branch.facts.len() {
            let fact = self.branch.facts[index];
            if !fact.superseded {
                roots.extend([fact.term, self.branch.simplify(fact.value)]);
            }
        }
        let live = self.branch.program.subterms(&roots);
        self.branch.program.work += live.len() as u64 / 2;
        live
    }

    /// The instances that live terms call for, and that this branch lacks.
    fn instantiate(&mut self, live: &[Term]) -> (Vec<Instance>, Vec<Term>) {
        let mut wanted = Vec::new();
        let program = &*self.branch.program;
        for &term in live {
            match program.node(term).op {
                Op::Call(function) => {
                    for &index in self.usable {
                        self.candidates[index].instances_at(
                            program,
                            function,
                            term,
                            &mut |values| wanted.push(Instance::Lemma(index, values)),
                        );
                    }
                }
                Op::Wrap(..) | Op::Quotient | Op::Remainder | Op::Product | Op::Ask(_) => {
                    wanted.push(Instance::Axiom(term, self.factor_cap))
                }
                _ => {}
            }
        }
        self.branch.program.work += wanted.len() as u64;
        let (mut instances, mut formulas) = (Vec::new(), Vec::new());
        for instance in wanted {
            if !self.instances.contains(&instance)
                && let Ok(formula) = self.premises.formula(self.branch, &instance)
            {
                self.instances.push(instance.clone());
                instances.push(instance);
                formulas.push(formula);
            }
        }
        (instances, formulas)
    }
}

impl Allowance {
    fn with(unfoldings: usize) -> Allowance {
        Allowance { depth: MAX_DEPTH, cases: MAX_CASES, unfoldings, roundings: 3 }
    }
}

/// The indices of the lemmas that a proof uses.
pub(super) fn lemmas_used(proof: &Proof, used: &mut Vec<usize>) {
    match proof {
        Proof::Absurd | Proof::Farkas(_) => {}
        Proof::Use(instances, rest) => {
            for instance in instances {
                if let Instance::Lemma(index, _) = instance
                    && !used.contains(index)
                {
                    used.push(*index);
                }
            }
            lemmas_used(rest, used);
        }
        Proof::Split(_, proofs) => proofs.iter().for_each(|proof| lemmas_used(proof, used)),
        Proof::Cases(_, proofs) => proofs.iter().for_each(|proof| lemmas_used(proof, used)),
    }
}

/// Renumbers the lemmas that a proof uses.
pub(super) fn renumber(proof: &mut Proof, new_index: &impl Fn(usize) -> usize) {
    match proof {
        Proof::Absurd | Proof::Farkas(_) => {}
        Proof::Use(instances, rest) => {
            for instance in instances {
                if let Instance::Lemma(index, _) = instance {
                    *index = new_index(*index);
                }
            }
            renumber(rest, new_index);
        }
        Proof::Split(_, proofs) => proofs.iter_mut().for_each(|proof| renumber(proof, new_index)),
        Proof::Cases(_, proofs) => proofs.iter_mut().for_each(|proof| renumber(proof, new_index)),
    }
}
