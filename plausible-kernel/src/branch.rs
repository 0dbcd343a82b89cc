//! What is assumed on one branch of a proof, and what follows from it by rewriting.
//!
//! Every fact is an equation `term = value` that holds wherever the assumptions do. So replacing
//! equals by equals is sound in any order, and stopping early only loses completeness.

use crate::{Op, Program, Sort, Term, Unfolding};

/// `term` equals `value`.
#[derive(Debug, Clone, Copy)]
pub struct Fact {
    /// What is rewritten.
    pub term: Term,
    /// What it is rewritten to.
    pub value: Term,
    /// Whether a later fact says the same in simpler terms.
    pub superseded: bool,
    /// Whether it unfolds a call. It keeps its direction when it is restated.
    pub is_definition: bool,
}

/// A point to return to.
#[derive(Clone, Copy)]
pub struct Mark {
    facts: usize,
    superseded: usize,
    variables: u32,
    absurd: bool,
}

const MAX_NESTING: u32 = 300;
const MAX_LOOKAHEAD: u32 = 10;
const MAX_ROUNDS: usize = 30;

#[derive(Clone, Copy, Default)]
struct Slot {
    value: Option<Term>,
    simplest: Option<Term>,
    /// The generation in which `simplest` was worked out.
    generation: u32,
}

/// The assumptions on the way from the root of a proof to one of its nodes.
pub struct Branch<'p> {
    /// The program that it is about.
    pub program: &'p mut Program,
    /// What is known.
    pub facts: Vec<Fact>,
    /// Whether the assumptions contradict each other.
    pub absurd: bool,
    /// Variables from this number up are unused.
    pub variables: u32,
    superseded: Vec<usize>,
    slots: Vec<Slot>,
    generation: u32,
    nesting: u32,
}

impl<'p> Branch<'p> {
    /// No assumptions.
    pub fn new(program: &'p mut Program) -> Self {
        Branch {
            program,
            facts: Vec::new(),
            absurd: false,
            variables: 0,
            superseded: Vec::new(),
            slots: Vec::new(),
            generation: 1,
            nesting: 0,
        }
    }

    /// Runs `work`, and then forgets what it assumed.
    pub fn scoped<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let mark = self.mark();
        let result = work(self);
        self.undo(mark);
        result
    }

    /// The present state.
    pub fn mark(&self) -> Mark {
        Mark {
            facts: self.facts.len(),
            superseded: self.superseded.len(),
            variables: self.variables,
            absurd: self.absurd,
        }
    }

    /// Returns to an earlier state.
    pub fn undo(&mut self, mark: Mark) {
        for index in self.superseded.drain(mark.superseded..) {
            self.facts[index].superseded = false;
        }
        for fact in self.facts.drain(mark.facts..) {
            self.slots[fact.term.0 as usize].value = None;
        }
        (self.variables, self.absurd) = (mark.variables, mark.absurd);
        self.generation += 1;
    }

    #[inline(always)]
    fn slot(&mut self, term: Term) -> &mut Slot {
        if self.slots.len() <= term.0 as usize {
            self.slots.resize(self.program.nodes().len() + 256, Slot::default());
        }
        &mut self.slots.as_mut_slice()[term.0 as usize]
    }

    /// What a fact says this very term equals.
    pub fn value_of(&mut self, term: Term) -> Option<Term> {
        self.slot(term).value
    }

    /// Every term that has been simplified, on any branch.
    pub fn terms_met(&self) -> impl Iterator<Item = Term> {
        self.slots.iter().zip(0..).filter_map(|(slot, index)| slot.simplest.map(|_| Term(index)))
    }

    /// Every subterm of the facts that are in force.
    pub fn live_terms(&mut self) -> Vec<Term> {
        let mut roots = Vec::new();
        for index in 0..self.facts.len() {
            let fact = self.facts[index];
            if !fact.superseded {
                roots.extend([fact.term, self.simplify(fact.value)]);
            }
        }
        let live = self.program.subterms(&roots);
        self.program.work += live.len() as u64 / 2;
        live
    }

    /// A term that equals `term` here.
    pub fn simplify(&mut self, term: Term) -> Term {
        let (generation, slot) = (self.generation, *self.slot(term));
        if let (true, Some(simplest)) = (slot.generation == generation, slot.simplest) {
            return simplest;
        }
        if self.nesting > MAX_NESTING || self.program.faulty {
            self.program.faulty = true;
            return term;
        }
        self.nesting += 1;
        let next = match slot.value {
            Some(value) => value,
            None => self.simplify_inside(term),
        };
        let simplest = if next.0 == term.0 { term } else { self.simplify(next) };
        self.nesting -= 1;
        let slot = self.slot(term);
        (slot.generation, slot.simplest) = (generation, Some(simplest));
        simplest
    }

    /// Simplifies the arguments, and then applies a rule or unfolds a call that can take a step.
    fn simplify_inside(&mut self, term: Term) -> Term {
        self.program.work += 1;
        let node = self.program.node(term).clone();
        let mut changed: Option<Vec<Term>> = None;
        let mut at = 0;
        while at < node.args.len() {
            let arg = self.simplify(node.args[at]);
            if at == 0 && arg.0 <= 1 && matches!(node.op, Op::If) {
                return node.args[2 - arg.0 as usize];
            }
            if arg.0 != node.args[at].0 {
                changed.get_or_insert_with(|| node.args.to_vec())[at] = arg;
            }
            at += 1;
        }
        if changed.is_none()
            && let Some(rewritten) = self.program.rewritten(term)
        {
            return rewritten;
        }
        match (&node.op, changed) {
            (op, Some(args)) => self.program.make(op, &args, node.sort),
            (Op::Obligation(_), None) => node.args[0],
            (&Op::Call(function), None) => match self.program.functions[function].decreasing {
                _ if !matches!(self.program.unfolding(function), Unfolding::Eager) => term,
                Some(position)
                    if !matches!(self.program.node(node.args[position]).op, Op::Build(_)) =>
                {
                    term
                }
                _ => self.program.unfold(function, &node.args),
            },
            _ => term,
        }
    }

    /// Adds the assumption that a formula is true, or that it is false.
    pub fn assume(&mut self, formula: Term, truth: bool) {
        let formula = self.simplify(formula);
        let (node, opposite) = (self.program.node(formula).clone(), Term::truth(!truth));
        match (&node.op, &*node.args) {
            _ if node.sort != Sort::Bool => self.program.faulty = true,
            _ if self.absurd || self.program.faulty => {}
            (Op::Bool(actual), _) => self.absurd = *actual != truth,
            (Op::Not, &[inner]) => self.assume(inner, !truth),
            (Op::If, &[condition, yes, no]) if yes == opposite || no == opposite => {
                self.assume(condition, no == opposite);
                self.assume(if no == opposite { yes } else { no }, truth);
            }
            (Op::Equal, &[a, b]) if truth => match [(b, a), (a, b)]
                .into_iter()
                .filter(|&(from, to)| self.can_rewrite(from, to))
                .max_by_key(|&(from, _)| self.weight(from))
            {
                Some((from, to)) => self.record(from, to),
                None => self.record(formula, Term::TRUE),
            },
            (Op::Zero, &[difference]) if truth => self.solve(formula, difference),
            (Op::Zero, &[difference]) => {
                self.record(formula, Term::FALSE);
                let above = self.program.within(difference, Some(1), None);
                let below = self.program.within(difference, None, Some(-1));
                let either = self.program.choose(above, Term::TRUE, below);
                self.assume(either, true);
            }
            (Op::If, _) => {
                self.record(formula, Term::truth(truth));
                for (part, truth) in self.implied(formula, truth, MAX_LOOKAHEAD) {
                    self.assume(part, truth);
                }
            }
            _ => self.record(formula, Term::truth(truth)),
        }
    }

    /// Parts of a formula that have a certain truth if it has this one, whichever way its tests go.
    fn implied(&mut self, formula: Term, truth: bool, depth: u32) -> Vec<(Term, bool)> {
        let (node, opposite) = (self.program.node(formula).clone(), Term::truth(!truth));
        self.program.work += 1;
        match (&node.op, &*node.args) {
            (Op::Not, &[inner]) => self.implied(inner, !truth, depth),
            (Op::If, _) if depth == 0 => Vec::new(),
            (Op::If, &[condition, yes, no]) if yes == opposite || no == opposite => {
                let mut parts = self.implied(condition, no == opposite, depth - 1);
                parts.extend(self.implied(if no == opposite { yes } else { no }, truth, depth - 1));
                parts
            }
            (Op::If, &[_, yes, no]) => {
                let mut parts = self.implied(yes, truth, depth - 1);
                if !parts.is_empty() {
                    let others = self.implied(no, truth, depth - 1);
                    parts.retain(|part| others.contains(part));
                }
                parts
            }
            (Op::Bool(_), _) => Vec::new(),
            _ => vec![(formula, truth)],
        }
    }

    /// Wraps and joins are rewritten last, since they simplify only while they are visible.
    fn weight(&self, term: Term) -> impl Ord + use<> {
        let node = self.program.node(term);
        (!matches!(node.op, Op::Wrap(..)) && !self.program.is_join(term), self.program.rank(term))
    }

    fn can_rewrite(&self, from: Term, to: Term) -> bool {
        !matches!(self.program.node(from).op, Op::Build(_) | Op::Text(_) | Op::If)
            && !self.program.occurs(from, to)
    }

    /// Turns `difference == 0` into a rewrite of its most complex atom, where that divides evenly.
    fn solve(&mut self, formula: Term, difference: Term) {
        let (_, mut atoms) = self.program.linear(difference);
        atoms.retain(|(_, coefficient)| matches!(coefficient, 1 | -1));
        atoms.sort_by_key(|&(atom, _)| std::cmp::Reverse(self.weight(atom)));
        for (atom, sign) in atoms {
            let rest = self.program.sum(0, &[(atom, 1), (difference, -sign)]);
            if self.can_rewrite(atom, rest) {
                return self.record(atom, rest);
            }
        }
        self.record(formula, Term::TRUE);
    }

    fn record(&mut self, term: Term, value: Term) {
        self.slot(term).value = Some(value);
        self.facts.push(Fact { term, value, superseded: false, is_definition: false });
        self.generation += 1;
    }

    /// Assumes that `call` equals `body`, as a rewrite of the call however large the body is.
    pub fn assume_definition(&mut self, call: Term, body: Term) {
        let (call, body) = (self.simplify(call), self.simplify(body));
        if matches!(self.program.node(call).op, Op::Call(_)) && !self.program.occurs(call, body) {
            let index = self.facts.len();
            self.record(call, body);
            self.facts[index].is_definition = true;
            return;
        }
        let equation = self.program.equal(call, body);
        self.assume(equation, true);
    }

    /// Assumes that `subject` was made by this constructor, from fields that are new variables.
    pub fn assume_variant(&mut self, subject: Term, variant: usize) {
        let sort = self.program.sort(subject);
        let sorts: Vec<Sort> =
            self.program.variants(sort)[variant].fields.iter().map(|field| field.sort).collect();
        let fields: Vec<Term> = sorts
            .into_iter()
            .zip(self.variables..)
            .map(|(sort, number)| self.program.var(number, sort))
            .collect();
        self.variables += fields.len() as u32;
        let built = self.program.make(&Op::Build(variant), &fields, sort);
        let equation = self.program.equal(subject, built);
        self.assume(equation, true);
    }

    /// Restates each fact in the light of the later ones.
    pub fn propagate(&mut self) {
        for _ in 0..MAX_ROUNDS {
            let known = self.facts.len();
            for index in 0..known {
                let Fact { term, value, superseded, is_definition } = self.facts[index];
                let restated =
                    if superseded || self.absurd { term } else { self.simplify_inside(term) };
                if restated.0 != term.0 {
                    self.facts[index].superseded = true;
                    self.superseded.push(index);
                    if is_definition {
                        self.assume_definition(restated, value);
                    } else {
                        let equation = self.program.equal(restated, value);
                        self.assume(equation, true);
                    }
                }
            }
            if self.absurd || self.facts.len() == known {
                return;
            }
        }
    }

    /// Whether the facts show that `part` lies strictly inside the tree `whole`.
    pub fn is_inside(&mut self, part: Term, whole: Term) -> bool {
        let (part, whole) = (self.simplify(part), self.simplify(whole));
        self.program.holds(whole, part)
    }
}
