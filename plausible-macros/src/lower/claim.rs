//! The claim itself: its variables, its clauses and its predicate.

use super::expressions::bare;
use super::languages::Limits;
use super::layout::Layout;
use super::syntax::{name_of, segments};
use super::types::Ty;
use super::values::{Context, Role, Value};
use super::{Lowering, Run, Stop, Unlowered};
use crate::claim::{Claim, Clause, Space, Subject, conjuncts, sides};
use crate::source::{Doubt, ItemRef, Location, Namespace};
use plausible_prover::kernel::{Op, Sort, Term};
use plausible_prover::{Problem, Variable};
use syn::{Expr, Path};

pub struct Lowered {
    pub problem: Problem,
    /// The claim's truth, and then both sides of each conjunct that is a comparison.
    pub outputs: Vec<Term>,
    pub confirmations: Vec<Confirmation>,
    pub layouts: Vec<Layout>,
    /// The index of each variable's layout.
    pub subjects: Vec<usize>,
    pub is_vast: bool,
}

pub struct Failure {
    pub reason: Unlowered,
    /// Whether some space is certainly too large to be run in full.
    pub is_vast: bool,
}

/// Something that was resolved from the text, and that rustc can be asked about.
pub enum Confirmation {
    Function(&'static Path, String),
    Owner(&'static Path, String),
    Constant(&'static Path, i128),
    Type(&'static syn::Type, &'static str),
}

struct Bound {
    ty: Ty,
    limits: Limits,
    /// The ends of a constant range.
    range: Option<(Option<i128>, Option<i128>)>,
}

pub fn lower(claim: &'static Claim, location: &Location) -> Result<Lowered, Failure> {
    let mut lowering =
        Lowering { enclosing_words: location.names_bound_before(), ..Lowering::default() };
    let mut is_vast = false;
    lowering.claim(claim, &Context::new(location.scope.clone()), &mut is_vast).map_err(|stop| {
        let reason = if let Stop::Unlowered(reason) | Stop::Unknown(reason) = stop {
            reason
        } else {
            Unlowered::TooLarge
        };
        Failure { reason, is_vast }
    })
}

impl Lowering {
    pub(super) fn confirm(&mut self, confirmation: Confirmation) {
        self.confirmations.push(confirmation);
    }

    /// A generic function cannot be named without its types, so only the text can vouch for it.
    pub(super) fn confirm_function(
        &mut self,
        path: &'static Path,
        item: &ItemRef,
        context: &Context,
    ) -> Run<()> {
        let syntax: &syn::ItemFn = self.parsed.item(item)?;
        if syntax.sig.generics.type_params().next().is_some()
            || crate::tokens::mentions(&syntax.sig.inputs, "impl")
        {
            return self.ensure_not_shadowed(path, context);
        }
        self.confirm(Confirmation::Function(path, item.path()));
        Ok(())
    }

    /// Fails if a macro, or a variable of the enclosing function, might have this name.
    pub(super) fn ensure_not_shadowed(
        &mut self,
        path: &'static Path,
        context: &Context,
    ) -> Run<()> {
        let names = segments(path);
        if let [name] = names.as_slice()
            && self.enclosing_words.contains(name)
        {
            return Err(Doubt::Hidden {
                name: format!("`{name}`"),
                by: "a variable of the enclosing function".to_owned(),
            }
            .into());
        }
        Ok(context.scope.resolve(&names, Namespace::Value).map(drop)?)
    }

    fn claim(
        &mut self,
        claim: &'static Claim,
        context: &Context,
        is_vast: &mut bool,
    ) -> Run<Lowered> {
        let bounds = self.spaces(claim, context, is_vast)?;
        self.next_variable = bounds.len() as u32;
        let runs = self.infer_and_explore(|this| this.run(claim, &bounds, context.clone()))?;
        self.problem.safety = Some(self.safety_of(&runs));
        let mut outputs = Vec::new();
        for index in
            0..runs.iter().filter_map(|run| run.end.as_ref()).map(Vec::len).max().unwrap_or(1)
        {
            let sort = runs
                .iter()
                .find_map(|run| Some(self.problem.program.sort(*run.end.as_ref()?.get(index)?)))
                .unwrap_or(Sort::Bool);
            // Where the claim panics it is false, and where it stops early a later side has no value.
            let missing = if index == 0 {
                Term::FALSE
            } else {
                self.problem.program.make(&Op::Unspecified, &[], sort)
            };
            outputs.push(
                self.value_of(&runs, missing, &|end| end.get(index).copied().unwrap_or(missing)),
            );
        }
        self.problem.truth = Some(outputs[0]);
        self.lower_instances()?;
        self.note_numbers_read();
        let (mut table, mut subjects) = (Vec::new(), Vec::new());
        let names = claim.clauses.iter().filter_map(|clause| {
            if let Clause::For { name, .. } = clause { Some(name.to_string()) } else { None }
        });
        for ((bound, name), number) in bounds.iter().zip(names).zip(0..) {
            let ty = self.types.resolve(&bound.ty);
            let sort = self.sort(&ty)?;
            let term = self.problem.program.var(number, sort);
            let of_type = super::declarations::Field {
                name: String::new(),
                ty: ty.clone(),
                stated: None,
                filled: false,
            }
            .range();
            let (low, high) = bound.range.unwrap_or_default();
            let (low, high) =
                (low.or(of_type.map(|range| range.0)), high.or(of_type.map(|range| range.1)));
            let domain = if sort == Sort::Int {
                self.problem.program.within(term, low, high)
            } else {
                self.describe(term, &ty, bound.limits)?
            };
            self.problem.variables.push(Variable { name, term, domain, range: low.zip(high) });
            subjects.push(self.layout(&ty, &mut table)?);
        }
        self.ensure_confirmed(&table)?;
        let (problem, confirmations) =
            (std::mem::take(&mut self.problem), std::mem::take(&mut self.confirmations));
        Ok(Lowered {
            problem,
            outputs,
            confirmations,
            layouts: table.into_iter().map(|(_, layout)| layout).collect(),
            subjects,
            is_vast: *is_vast,
        })
    }

    /// The type and the constant bounds of each variable.
    fn spaces(
        &mut self,
        claim: &'static Claim,
        context: &Context,
        is_vast: &mut bool,
    ) -> Run<Vec<Bound>> {
        let (mut bounds, mut earlier) = (Vec::new(), Vec::new());
        for clause in &claim.clauses {
            let Clause::For { name, space, .. } = clause else {
                earlier.extend(if let Clause::Let { pattern, .. } = clause {
                    crate::tokens::idents(pattern)
                } else {
                    Vec::new()
                });
                continue;
            };
            let depends =
                |expr: &Expr| crate::tokens::idents(expr).iter().any(|word| earlier.contains(word));
            let bound = match space {
                Space::Inside(language) if let Subject::Type(ty) = &language.subject => {
                    let (ty, mut limits) = (
                        self.ty(ty, &Context { describes_data: true, ..context.clone() })?,
                        Limits::NONE,
                    );
                    for bound in &language.bounds {
                        // The hazards could not be sure to reach the deepest member.
                        if depends(&bound.limit) {
                            return Err(self.unsupported(
                                "a bound that depends on another variable",
                                &bound.limit,
                                context,
                            ));
                        }
                        // A bound whose value is not known is simply not assumed.
                        self.constant(&bound.limit, context)
                            .into_iter()
                            .for_each(|limit| limits.add(bound.axis, bound.interval(limit)));
                    }
                    *is_vast |= self.is_vast(&ty, limits)?;
                    Bound { ty, limits, range: None }
                }
                Space::Other(expr) if let Expr::Range(range) = bare(expr) => {
                    let ends =
                        if depends(expr) { None } else { self.constant_range(range, context).ok() };
                    *is_vast |= matches!(ends, Some((Some(low), Some(high))) if high.saturating_sub(low) > 1 << 24);
                    Bound {
                        ty: self.types.unknown_at(context.key(range), false),
                        limits: Limits::NONE,
                        range: ends,
                    }
                }
                _ => {
                    return Err(Unlowered::Unsupported {
                        construct: format!("the space of `{name}`"),
                        place: "which is neither `L[Type]` nor a range".to_owned(),
                    }
                    .into());
                }
            };
            earlier.push(name.clone());
            bounds.push(bound);
        }
        Ok(bounds)
    }

    /// One run of the claim: its truth, and then the sides of its comparisons.
    fn run(
        &mut self,
        claim: &'static Claim,
        bounds: &[Bound],
        mut context: Context,
    ) -> Run<Vec<Term>> {
        let mut variables = bounds.iter().zip(0..);
        for clause in &claim.clauses {
            let applies = match clause {
                Clause::For { name, space, .. } => {
                    let (bound, number) = variables.next().expect("each variable has its bounds");
                    let sort = self.sort(&bound.ty)?;
                    let term = self.problem.program.var(number, sort);
                    let within = match space {
                        Space::Other(expr) if let Expr::Range(range) = bare(expr) => {
                            self.in_range(term, &bound.ty, range, &context)?
                        }
                        _ => Term::TRUE,
                    };
                    let is_mutable = claim.body.is_some();
                    context.name(
                        name_of(name),
                        self.new_slot(
                            Value::Data(term, bound.ty.clone()),
                            if is_mutable { Role::Mutable } else { Role::Fixed },
                        ),
                    );
                    if bound.range.is_some() { Term::TRUE } else { within }
                }
                Clause::Let { pattern, ty, value } => {
                    let mut value = self.eval(value, &context)?;
                    if let Some(ty) = ty {
                        let ty = self.ty(ty, &context)?;
                        value = Value::Data(self.expect(value, &ty, pattern, &context)?, ty);
                    }
                    self.bind(pattern, value, &mut context).map(|()| Term::TRUE)?
                }
                Clause::Assuming(guard) => self.eval_as(guard, &Ty::Bool, &context)?,
            };
            if !self.types.inferring && !self.branch(applies) {
                return Ok(vec![Term::TRUE]);
            }
        }
        let mut outputs = vec![Term::FALSE];
        let truth = self.labelled(|this, falsified| {
            this.falsified = falsified;
            this.predicate(claim, &mut outputs, &context)
        })?;
        outputs[0] = truth.unwrap_or(Term::FALSE);
        Ok(outputs)
    }

    fn predicate(
        &mut self,
        claim: &'static Claim,
        outputs: &mut Vec<Term>,
        context: &Context,
    ) -> Run<Term> {
        let mut truth = Term::TRUE;
        for conjunct in
            claim.body.as_ref().map_or_else(|| conjuncts(&claim.predicate), |body| vec![body])
        {
            if !self.types.inferring && !self.branch(truth) {
                return Ok(Term::FALSE);
            }
            let value = if let Some(comparison) = sides(conjunct) {
                let (left, right) = (
                    self.eval_data(&comparison.left, context)?,
                    self.eval_data(&comparison.right, context)?,
                );
                outputs.extend([left.0, right.0]);
                self.operate(left, right, comparison, context)?
            } else {
                let ty = self.types.unknown_at(context.key(conjunct).with(96), false);
                self.returning(&ty, conjunct, context, |this, context| {
                    this.eval(conjunct, context)
                })?
            };
            truth = match self.data(value, conjunct, context)? {
                (term, Ty::Bool) => term,
                (_, ty) if ty == Ty::UNIT || self.types.inferring => Term::TRUE,
                _ => {
                    return Err(self.unsupported(
                        "a predicate that is neither a `bool` nor a block of assertions",
                        conjunct,
                        context,
                    ));
                }
            };
        }
        Ok(truth)
    }
}
