//! The claim itself: its variables, its truth and its safety.

use super::calls::implementation;
use super::languages::Limits;
use super::layout::Layout;
use super::sorts::{concrete, range_of};
use super::values::Value;
use super::watching::Purpose;
use super::{Instance, Lowering, Run, Stop, compact, unread};
use crate::check::tree::{Body, Callee};
use crate::check::{Checked, Subject, body_of, check_claim};
use crate::claim::{Axis, Claim};
use crate::index::{Item, Location, late_blocks};
use crate::types::{Head, Ty, signature_of};
use crate::unread::Unread;
use plausible_lean::CollectVec;
use plausible_prover::kernel::{Sort, Term};
use plausible_prover::{Hint, Problem, Variable};
use std::rc::Rc;

const MAX_PLANS: usize = 60;
const MAX_FUNCTIONS_LISTED: usize = 200;

/// A claim as a problem for the prover, and what its test must confirm.
pub struct Lowered {
    /// What is to be proved.
    pub problem: Problem,
    /// The claim's truth, and then both sides of each conjunct that is a comparison.
    pub outputs: Vec<Term>,
    /// Each function that the claim names, as it is written and as `type_name` should give it.
    pub functions: Vec<(String, String)>,
    /// The functions of the model of `std` that were run, by name and line, for its tests to count.
    pub functions_of_std: Vec<(String, u32)>,
    /// Whether it is about a machine, so that its variables are not the claim's.
    pub is_invariant: bool,
    /// The types of the variables, and their parts.
    pub layouts: Vec<Layout>,
    /// The index of each variable's layout.
    pub subjects: Vec<usize>,
    /// Whether some space is certainly too large to be run in full.
    pub is_too_large_to_run: bool,
}

/// Why a claim was not lowered.
pub struct Failure {
    /// Everything that was not read. There is at least one.
    pub unread: Vec<Unread>,
    /// The functions that hold all of it, if `trusting` them would do.
    pub to_trust: Vec<String>,
    /// Whether some space is certainly too large to be run in full.
    pub is_too_large_to_run: bool,
}

fn limits_of(subject: &Subject) -> Limits {
    let mut limits = Limits::NONE;
    subject.limits.iter().for_each(|&(axis, least, most)| limits.add(axis, (least, most)));
    limits
}

/// Reads a claim and all that it calls.
///
/// # Errors
/// If any of that is outside the subset.
pub fn lower(claim: &Claim, location: &Location) -> Result<Lowered, Failure> {
    // Each round opens more blocks, of which there are only so many.
    loop {
        let (before, lowered) = (late_blocks(), lower_for(Purpose::Proving, claim, location));
        if lowered.is_err() || late_blocks() == before {
            return lowered;
        }
    }
}

pub(super) fn lower_for(
    purpose: Purpose,
    claim: &Claim,
    location: &Location,
) -> Result<Lowered, Failure> {
    let Checked { body, subjects, using, trusting, functions } = check_claim(claim, location);
    let is_large = |subject: &Subject| match subject.range {
        Some((low, high)) => {
            low.zip(high).is_some_and(|(low, high)| high.saturating_sub(low) > 1 << 24)
        }
        None => {
            subject.is_language
                && Lowering::default()
                    .is_too_large_to_run(&subject.ty, limits_of(subject))
                    .unwrap_or(false)
        }
    };
    let is_too_large_to_run = subjects.iter().any(is_large);
    let fail =
        |own: Vec<Unread>, callees: &[Callee]| survey(own, callees, &trusting, is_too_large_to_run);
    let body = Rc::new(body.map_err(|faults| fail(faults.unread, &faults.callees))?);
    let mut lowering = Lowering::default();
    for _ in 0..MAX_PLANS {
        lowering =
            Lowering { purpose, plan: lowering.plan, steps: lowering.steps, ..Lowering::default() };
        lowering.calls.trusted.clone_from(&trusting);
        match lowering.claim(&body, &subjects, &using) {
            Ok((mut outputs, layouts, indices)) => {
                compact::compact(&mut lowering.problem, &mut outputs);
                let functions = functions
                    .iter()
                    .map(|(written, item)| (written.clone(), item.path()))
                    .collect_vec();
                return Ok(Lowered {
                    functions_of_std: lowering.calls.functions_of_std(),
                    problem: lowering.problem,
                    outputs,
                    functions,
                    layouts,
                    subjects: indices,
                    is_invariant: subjects.iter().any(|subject| subject.is_machine),
                    is_too_large_to_run,
                });
            }
            Err(Stop::Unread(unread)) => return Err(fail(vec![unread], &body.callees)),
            Err(Stop::Replanned | Stop::Diverged) => {}
        }
    }
    Err(fail(vec![Unread::TOO_LARGE], &[]))
}

/// Adds what is unread in every function that these callees lead to.
fn survey(
    mut unread: Vec<Unread>,
    callees: &[Callee],
    trusting: &[Callee],
    is_too_large_to_run: bool,
) -> Failure {
    let (mut pending, mut seen): (Vec<Callee>, Vec<Item>) = (
        callees.iter().rev().cloned().collect_vec(),
        trusting.iter().map(|own| own.item.clone()).collect_vec(),
    );
    let (mut to_trust, mut covered) = (Vec::new(), Vec::new());
    while let Some(callee) = pending.pop().filter(|_| seen.len() < MAX_FUNCTIONS_LISTED) {
        let is_known = !callee.args.iter().any(|arg| {
            arg.any(&|part| {
                matches!(part.head, Head::Parameter(_) | Head::Variable(_) | Head::Error)
            })
        });
        let item = is_known
            .then(|| implementation(&callee).ok())
            .flatten()
            .flatten()
            .unwrap_or(callee)
            .item;
        if item.is_std()
            || seen.contains(&item)
            || item.header().is_ok_and(|header| header.body.is_none())
        {
            continue;
        }
        seen.push(item.clone());
        match body_of(&item) {
            Ok(body) => pending.extend(body.callees.iter().rev().cloned()),
            Err(faults) => {
                let is_leaf = faults.callees.iter().all(|callee| callee.item.is_std());
                let owner = item
                    .owner
                    .as_ref()
                    .and_then(|owner| signature_of(owner).ok())
                    .map_or(String::new(), |owner| format!("{}::", owner.ty));
                to_trust.push(format!("{owner}{}", item.name()));
                covered.extend(faults.unread.iter().filter(|_| is_leaf).cloned());
                pending.extend(faults.callees);
                faults
                    .unread
                    .into_iter()
                    .for_each(|own| unread.extend((!unread.contains(&own)).then_some(own)));
            }
        }
    }
    to_trust.retain(|_| unread.iter().all(|own| covered.contains(own)));
    Failure { unread, to_trust, is_too_large_to_run }
}

impl Lowering {
    /// The truth and the safety of a function to `bool`, on variables of these types numbered from 0.
    pub(super) fn predicate(
        &mut self,
        types: &[Ty],
        run: impl FnOnce(&mut Lowering, Vec<Value>) -> Run<Value>,
    ) -> Run<(Term, Term)> {
        let variables = types
            .iter()
            .zip(0..)
            .map(|(ty, number)| {
                self.sort(ty).map(|sort| Value::Term(self.problem.program.var(number, sort)))
            })
            .try_collect_vec()?;
        self.next_variable = self.next_variable.max(types.len() as u32);
        self.lists.facts = Default::default();
        self.runs += 1;
        self.store = vec![Value::Term(self.problem.program.int(0))];
        let (value, flow) = self.region(|this| run(this, variables))?;
        // Where it panics it is false.
        let value =
            value.map_or(Ok(Term::FALSE), |value| self.term_at(&value, Some(Sort::Bool)))?;
        let truth = self.and(flow.goes_on, value);
        let (truth, safety) = (self.tidy(truth), self.tidy(flow.is_safe));
        // A stray variable could later be taken for another, of which something is known.
        let is_closed = |term| self.problem.program.node(term).variables as usize <= types.len();
        match is_closed(truth) && is_closed(safety) {
            true => Ok((truth, safety)),
            false => unread("a value that outlives its loop in this way"),
        }
    }

    fn claim(
        &mut self,
        body: &Rc<Body>,
        subjects: &[Subject],
        using: &[Callee],
    ) -> Run<(Vec<Term>, Vec<Layout>, Vec<usize>)> {
        let types = subjects.iter().map(|subject| concrete(&subject.ty)).try_collect_vec()?;
        let instance = Rc::new(Instance {
            item: None,
            body: body.clone(),
            args: Rc::new([]),
            resolved: Default::default(),
        });
        let states: Vec<usize> =
            (0..subjects.len()).filter(|&index| subjects[index].is_machine).collect_vec();
        let ((truth, safety), arguments) = match states[..] {
            [] => (
                self.predicate(&types, |this, variables| this.inline(&instance, variables))?,
                Vec::new(),
            ),
            [state] => self.invariant(&instance, &types, state)?,
            _ => return unread("a claim about two machines"),
        };

        let mut outputs = vec![truth];
        outputs.extend(
            self.observed
                .clone()
                .into_iter()
                .map(|side| side.unwrap_or_else(|| self.unspecified(Sort::Opaque))),
        );
        let lemmas = using.iter().map(|callee| self.lemma(callee)).try_collect_vec()?;
        for (_, ty) in subjects.iter().zip(&types).filter(|(subject, _)| subject.is_owned) {
            self.note_owned(ty)?;
        }
        let drops = self.safety_of_drops()?;
        (self.problem.truth, self.problem.safety) = (Some(truth), Some(self.and(safety, drops)));
        self.ensure_closures_clone_plainly()?;
        if self.lists.builds_hash_table && self.lists.walks_hash_table {
            return unread(
                "iterating over hash tables while also changing one, since their order is not known,",
            );
        }
        if self.lists.walks_odd_tree && self.lists.orders_oddly {
            return unread("the order of a B-tree whose keys have a hand-written order");
        }
        self.note_numbers_read();
        for (mut hint, types) in lemmas {
            hint.variables = types
                .iter()
                .zip(0..)
                .map(|(ty, number)| self.variable(format!("x{number}"), number, ty, None, None))
                .try_collect_vec()?;
            self.problem.lemmas.push(hint);
        }
        let (mut table, mut layouts) = (Vec::new(), Vec::new());
        for ((subject, ty), number) in subjects.iter().zip(&types).zip(0..) {
            if let Some(inner) = self.uncounted_recursion(ty)?.filter(|_| {
                subject.limits.iter().any(|limit| matches!(limit.0, Axis::Depth | Axis::Nodes))
            }) {
                return unread(format!(
                    "a bound that does not count the levels of `{inner}`, which does not derive `Tree`,"
                ));
            }
            let variable = self.variable(
                subject.name.clone(),
                number,
                ty,
                subject.range,
                Some(limits_of(subject)),
            )?;
            self.problem.variables.push(variable);
            match states[..] {
                [] => layouts.push(self.layout(ty, &mut table)?),
                _ if subject.is_machine => self.ensure_nothing_stated(ty)?,
                _ => self.ensure_plain(ty)?,
            }
        }
        self.add_arguments(arguments)?;
        self.confirm_doubted_drops(&mut table)?;
        self.ensure_measured_is_confirmed(if states.is_empty() { &types } else { &[] })?;
        Ok((outputs, table.into_iter().map(|(_, layout)| layout).collect_vec(), layouts))
    }

    /// A function in `using`, and the types of its variables.
    fn lemma(&mut self, callee: &Callee) -> Run<(Hint, Vec<Ty>)> {
        let signature = signature_of(&callee.item)?;
        let types = signature
            .parameters
            .iter()
            .map(|ty| concrete(&ty.instantiate(&callee.args)))
            .try_collect_vec()?;
        if signature.ty.head != Head::Bool {
            return unread(format!(
                "`{}` in `using`, which does not return `bool`,",
                callee.item.name()
            ));
        }
        let callee = self.resolve(callee.clone())?;
        let (statement, _) =
            self.predicate(&types, |this, variables| this.call(&callee, variables))?;
        Ok((Hint { name: callee.item.name().to_owned(), variables: Vec::new(), statement }, types))
    }

    /// With `limits`, the bounds of its language are added to the problem.
    pub(super) fn variable(
        &mut self,
        name: String,
        number: u32,
        ty: &Ty,
        range: Option<(Option<i128>, Option<i128>)>,
        limits: Option<Limits>,
    ) -> Run<Variable> {
        self.ensure_may_pass_unread_code(ty)?;
        let sort = self.sort(ty)?;
        let term = self.problem.program.var(number, sort);
        let (low, high) = range.unwrap_or_default();
        let of_type = range_of(ty);
        let is_unsigned = ty.int().is_some_and(|int| !int.is_signed);
        let (low, high) = (
            low.or(of_type.map(|range| range.0)).or(is_unsigned.then_some(0)),
            high.or(of_type.map(|range| range.1)),
        );
        let domain = match limits {
            _ if sort == Sort::Int => self.problem.program.within(term, low, high),
            Some(limits) => self.describe(term, ty, limits)?,
            None => self.measure(super::measures::Measure::Domain, term, ty)?,
        };
        Ok(Variable { name, term, domain, range: low.zip(high) })
    }
}
