//! Certificates, and the function that believes nothing in them.

use super::{Branch, Op, Program, Sort, Term, termination};
use num_bigint::{BigInt, Sign};
use std::collections::BTreeMap;

/// Lemmas in groups. The lemmas of a group are proved together by induction, and may use those of
/// earlier groups freely.
#[derive(Debug, Clone, Default)]
pub struct Certificate {
    /// The lemmas, each with its proof.
    pub lemmas: Vec<(Lemma, Proof)>,
}

/// A formula that is true for all values of its variables.
#[derive(Debug, Clone)]
pub struct Lemma {
    /// Its variables. Induction is on the first.
    pub variables: Vec<Term>,
    /// The formula.
    pub statement: Term,
    /// Its group.
    pub group: usize,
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
}

/// Why a certificate is not a proof.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// A term, a sort, a variable or an index is wrong, or a number is too large.
    IllFormed,
    /// This function's recursion is not structural.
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
    /// No lemma states the goal.
    WrongGoal,
}

/// Accepts the certificate only if it shows that each goal is true for all values of its variables.
///
/// # Errors
/// The first fault found.
pub fn check(
    program: &mut Program,
    certificate: &Certificate,
    goals: &[Term],
) -> Result<(), Refusal> {
    program.faulty = false;
    termination::check(program)?;
    let lemmas: Vec<Lemma> = certificate.lemmas.iter().map(|(lemma, _)| lemma.clone()).collect();
    if !goals.iter().all(|&goal| lemmas.iter().any(|lemma| lemma.statement == goal)) {
        return Err(Refusal::WrongGoal);
    }
    if !lemmas.iter().all(|lemma| lemma.is_well_formed(program)) {
        return Err(Refusal::IllFormed);
    }
    let mut branch = Branch::new(program);
    for (lemma, proof) in &certificate.lemmas {
        let premises = Premises { lemmas: &lemmas, proving: lemma };
        branch.scoped(|branch| {
            premises.deny(branch);
            premises.verify(branch, proof)
        })?;
    }
    if program.faulty { Err(Refusal::IllFormed) } else { Ok(()) }
}

impl Lemma {
    /// Its variables are distinct variables, and they are all that the statement has.
    fn is_well_formed(&self, program: &Program) -> bool {
        let exists = |term: &Term| (term.0 as usize) < program.nodes.len();
        let is_variable = |term: &Term| matches!(program.node(*term).op, Op::Var(_));
        let is_first_of_its_kind = |(index, variable): (usize, &Term)| {
            exists(variable) && is_variable(variable) && !self.variables[..index].contains(variable)
        };
        exists(&self.statement)
            && program.sort(self.statement) == Sort::Bool
            && self.variables.iter().enumerate().all(is_first_of_its_kind)
            && program
                .subterms(&[self.statement])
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
            Instance::Lemma(index, values) => (*index, values),
        };
        let lemma = self
            .lemmas
            .get(index)
            .filter(|lemma| lemma.variables.len() == values.len())
            .ok_or(Refusal::IllFormed)?;
        values.iter().try_for_each(|&value| in_scope(branch, value).map(drop))?;
        let allowed = match (values.first(), self.proving.variables.first()) {
            _ if lemma.group != self.proving.group => lemma.group < self.proving.group,
            (Some(&part), Some(&whole)) => branch.is_inside(part, whole),
            _ => false,
        };
        if !allowed {
            return Err(Refusal::Circular);
        }
        let pairs: Vec<(Term, Term)> =
            lemma.variables.iter().copied().zip(values.iter().copied()).collect();
        Ok(branch.program.substitute(lemma.statement, &pairs))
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
            Proof::Farkas(weighted) => add_up(branch, weighted).ok_or(Refusal::BadSum),
            Proof::Use(instances, rest) => {
                let formulas = instances
                    .iter()
                    .map(|instance| self.formula(branch, instance))
                    .collect::<Result<Vec<_>, _>>()?;
                formulas.into_iter().for_each(|formula| branch.assume(formula, true));
                branch.propagate();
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

/// A term may not mention a variable that a later case would take to be new.
fn in_scope(branch: &Branch<'_>, term: Term) -> Result<Term, Refusal> {
    let node = branch.program.nodes.get(term.0 as usize);
    node.filter(|node| node.variables <= branch.variables).map(|_| term).ok_or(Refusal::IllFormed)
}

/// Each comparison says that some sum is at least 0, or is 0. No mix of those can be negative.
fn add_up(branch: &mut Branch<'_>, weighted: &[(Term, i128)]) -> Option<()> {
    let (mut total, mut coefficients) = (BigInt::ZERO, BTreeMap::<Term, BigInt>::new());
    for &(comparison, multiplier) in weighted {
        let node = branch.program.node(in_scope(branch, comparison).ok()?).clone();
        let (sign, offset) = match (&node.op, branch.value_of(comparison)?) {
            (Op::Zero, Term::TRUE) => (1, 0),
            (Op::NonNegative, Term::TRUE) if multiplier >= 0 => (1, 0),
            // Over the integers, `a < 0` is `-a - 1 >= 0`.
            (Op::NonNegative, Term::FALSE) if multiplier >= 0 => (-1, -1),
            _ => return None,
        };
        let (constant, atoms) = branch.program.linear(node.args[0]);
        total += (BigInt::from(constant) * sign + offset) * multiplier;
        for (atom, coefficient) in atoms {
            *coefficients.entry(atom).or_default() += BigInt::from(coefficient) * sign * multiplier;
        }
    }
    (total.sign() == Sign::Minus && coefficients.values().all(|sum| sum.sign() == Sign::NoSign))
        .then_some(())
}
