//! Proofs, and the functions that believe nothing in them.

use crate::{Branch, Op, Program, Rule, Sort, Term, Unfolding, farkas};

/// A formula that is true for all values of its variables.
#[derive(Debug, Clone)]
pub struct Lemma {
    /// Its variables.
    pub variables: Vec<Term>,
    /// The formula.
    pub statement: Term,
    /// What falls in its induction: integers, in lexicographic order. With none, induction is on
    /// the parts of the first variable.
    pub measure: Vec<Term>,
    /// The lemmas of a group are proved together by induction, and may use earlier groups freely.
    pub group: usize,
    /// If it is an equation that later groups rewrite by, its two sides.
    pub rule: Option<Rule>,
}

/// A refutation of the assumptions on a branch, which start with the denial of a lemma.
#[derive(Debug, Clone)]
pub enum Proof {
    /// Rewriting has already shown a contradiction.
    Absurd,
    /// These comparisons, times these multipliers, add up to a negative constant.
    Farkas(Vec<(Term, i128)>),
    /// Adds true facts, and goes on.
    Use(Vec<Instance>, Box<Proof>),
    /// The formula is true, or it is false.
    Split(Term, Box<[Proof; 2]>),
    /// The tree was made by one of its constructors.
    Cases(Term, Vec<Proof>),
}

/// A true fact.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Instance {
    /// The lemma with this index, at these values of its variables.
    Lemma(usize, Vec<Term>),
    /// What defines this term's operation. The number caps a factor of a product.
    Axiom(Term, i128),
    /// That the powers of two of these exponents are in the same order as they are.
    Powers([Term; 2]),
    /// That this call equals the function's body.
    Definition(Term),
}

/// Why a certificate is not a proof.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// A term, a sort, a variable or an index is wrong, or a number is too large.
    IllFormed,
    /// This function was not shown to terminate.
    MayNotTerminate {
        /// Its index.
        function: usize,
    },
    /// A lemma is used that is neither proved earlier, nor of this group at a smaller tree.
    Circular,
    /// A constructor has no case.
    MissingCase,
    /// A branch is said to be contradictory, and is not.
    NotAbsurd,
    /// A sum uses what is not a fact, has a wrong sign, or does not come to a negative constant.
    BadSum,
    /// A sort has no finite value, so that anything would be true of all its values.
    NoFiniteValue {
        /// Its index.
        data: usize,
    },
}

impl Proof {
    pub(crate) fn for_each_term(&mut self, visit: &mut dyn FnMut(&mut Term)) {
        match self {
            Proof::Absurd => {}
            Proof::Farkas(weighted) => weighted.iter_mut().for_each(|(term, _)| visit(term)),
            Proof::Use(instances, rest) => {
                for instance in instances {
                    match instance {
                        Instance::Lemma(_, values) => values.iter_mut().for_each(&mut *visit),
                        Instance::Axiom(term, _) | Instance::Definition(term) => visit(term),
                        Instance::Powers(exponents) => exponents.iter_mut().for_each(&mut *visit),
                    }
                }
                rest.for_each_term(visit);
            }
            Proof::Split(formula, proofs) => {
                visit(formula);
                proofs.iter_mut().for_each(|proof| proof.for_each_term(visit));
            }
            Proof::Cases(tree, proofs) => {
                visit(tree);
                proofs.iter_mut().for_each(|proof| proof.for_each_term(visit));
            }
        }
    }
}

impl Lemma {
    /// Its variables are distinct variables, and they are all that the statement has.
    pub(crate) fn is_well_formed(&self, program: &mut Program) -> bool {
        if self.rule.is_some_and(|rule| !program.is_rule_of(rule, self.statement)) {
            return false;
        }
        let is_variable = |term: &Term| matches!(program.node(*term).op, Op::Var(_));
        let is_first_of_its_kind = |(index, variable): (usize, &Term)| {
            is_variable(variable) && !self.variables[..index].contains(variable)
        };
        program.sort(self.statement) == Sort::Bool
            && self.measure.iter().all(|&part| program.sort(part) == Sort::Int)
            && self.variables.iter().enumerate().all(is_first_of_its_kind)
            && program
                .subterms(&[&[self.statement], &self.measure[..]].concat())
                .into_iter()
                .filter(is_variable)
                .all(|variable| self.variables.contains(&variable))
    }
}

/// What the proof of one lemma may rest on.
#[derive(Clone, Copy)]
pub struct Premises<'a> {
    /// Every lemma.
    pub lemmas: &'a [Lemma],
    /// The one being proved.
    pub proving: &'a Lemma,
}

impl Premises<'_> {
    /// Supposes that the lemma is false of its variables.
    pub fn deny(&self, branch: &mut Branch<'_>) {
        let variables = self.proving.variables.iter();
        branch.variables =
            variables.map(|&variable| branch.program.node(variable).variables).max().unwrap_or(0);
        branch.assume(self.proving.statement, false);
        branch.propagate();
    }

    /// The formula that an instance stands for.
    ///
    /// # Errors
    /// If it may not be used here.
    pub fn formula(&self, branch: &mut Branch<'_>, instance: &Instance) -> Result<Term, Refusal> {
        let (index, values) = match instance {
            Instance::Axiom(term, cap) => {
                return in_scope(branch, *term).map(|term| branch.program.axiom(term, *cap));
            }
            Instance::Powers([a, b]) => {
                let (a, b) = (in_scope(branch, *a)?, in_scope(branch, *b)?);
                return Ok(branch.program.powers_in_order(a, b));
            }
            Instance::Definition(call) => {
                return definition(branch, *call).map(|body| branch.program.equal(*call, body));
            }
            Instance::Lemma(index, values) => (*index, values),
        };
        let lemma = self
            .lemmas
            .get(index)
            .filter(|lemma| lemma.variables.len() == values.len())
            .ok_or(Refusal::IllFormed)?;
        values.iter().try_for_each(|&value| in_scope(branch, value).map(drop))?;
        let pairs: Vec<(Term, Term)> =
            lemma.variables.iter().copied().zip(values.iter().copied()).collect();
        let own = self.proving;
        let is_smaller = match (values.first(), own.variables.first()) {
            _ if lemma.group != own.group => Term::truth(lemma.group < own.group),
            _ if lemma.measure.len() != own.measure.len() => Term::FALSE,
            _ if !own.measure.is_empty() => {
                let there =
                    lemma.measure.iter().map(|&part| branch.program.substitute(part, &pairs));
                let there: Vec<Term> = there.collect();
                branch.program.falls(&own.measure, &there)
            }
            (Some(&part), Some(&whole)) => Term::truth(branch.is_inside(part, whole)),
            _ => Term::FALSE,
        };
        if is_smaller == Term::FALSE {
            return Err(Refusal::Circular);
        }
        let statement = branch.program.substitute(lemma.statement, &pairs);
        Ok(branch.program.implies(is_smaller, statement))
    }

    /// Assumes these instances, and what follows from them.
    ///
    /// # Errors
    /// If one may not be used here.
    pub fn cite(&self, branch: &mut Branch<'_>, instances: &[Instance]) -> Result<(), Refusal> {
        let formulas = instances.iter().map(|instance| self.formula(branch, instance));
        for (formula, instance) in
            formulas.collect::<Result<Vec<_>, _>>()?.into_iter().zip(instances)
        {
            if let Instance::Definition(call) = *instance {
                let body = definition(branch, call)?;
                branch.assume_definition(call, body);
            } else {
                branch.assume(formula, true);
            }
        }
        branch.propagate();
        Ok(())
    }

    /// Checks that `proof` refutes the branch. The caller undoes what it assumes.
    ///
    /// # Errors
    /// The first fault found.
    pub fn verify(&self, branch: &mut Branch<'_>, proof: &Proof) -> Result<(), Refusal> {
        let each =
            |branch: &mut Branch<'_>, proofs: &[Proof], assume: &dyn Fn(&mut Branch<'_>, usize)| {
                proofs.iter().enumerate().try_for_each(|(index, proof)| {
                    branch.scoped(|branch| {
                        assume(branch, index);
                        branch.propagate();
                        self.verify(branch, proof)
                    })
                })
            };
        match proof {
            Proof::Absurd => branch.absurd.then_some(()).ok_or(Refusal::NotAbsurd),
            Proof::Farkas(weighted) => {
                farkas::is_contradiction(branch, weighted).then_some(()).ok_or(Refusal::BadSum)
            }
            Proof::Use(instances, rest) => {
                self.cite(branch, instances)?;
                self.verify(branch, rest)
            }
            Proof::Split(formula, proofs) => {
                in_scope(branch, *formula)?;
                each(branch, &**proofs, &|branch, index| branch.assume(*formula, index == 0))
            }
            Proof::Cases(tree, proofs) => {
                let constructors =
                    branch.program.variants(branch.program.sort(in_scope(branch, *tree)?)).len();
                if constructors == 0 || constructors != proofs.len() {
                    return Err(Refusal::MissingCase);
                }
                each(branch, proofs, &|branch, variant| branch.assume_variant(*tree, variant))
            }
        }
    }
}

fn definition(branch: &mut Branch<'_>, call: Term) -> Result<Term, Refusal> {
    let node = branch.program.node(in_scope(branch, call)?).clone();
    match node.op {
        Op::Call(function) if branch.program.unfolding(function) == Unfolding::Never => {
            Err(Refusal::Circular)
        }
        Op::Call(function) => Ok(branch.program.unfold(function, &node.args)),
        _ => Err(Refusal::IllFormed),
    }
}

/// A term may not mention a variable that a later case would take to be new.
fn in_scope(branch: &Branch<'_>, term: Term) -> Result<Term, Refusal> {
    let node = branch.program.nodes().get(term.0 as usize);
    node.filter(|node| node.variables <= branch.variables).map(|_| term).ok_or(Refusal::IllFormed)
}
