//! A claim about every state that a machine reaches: each start makes it true, and each step keeps it so.

use super::languages::Limits;
use super::sorts::concrete;
use super::values::{Step, Value};
use super::{Instance, Lowering, Run, unread};
use crate::check::tree::Body;
use crate::check::{Operation, operations_of};
use crate::types::{Head, Ty, signature_of};
use plausible_lean::CollectVec;
use plausible_prover::kernel::{Sort, Term};
use std::rc::Rc;

/// A parameter of a start or a step, which the problem has as one more variable.
pub(super) struct Argument {
    name: String,
    ty: Ty,
}

impl Lowering {
    /// The truth and the safety of `claim` as an invariant of its variable at `state`.
    pub(super) fn invariant(
        &mut self,
        claim: &Rc<Instance>,
        types: &[Ty],
        state: usize,
    ) -> Run<((Term, Term), Vec<Argument>)> {
        let (holds, is_safe) =
            self.predicate(types, |this, variables| this.inline(claim, variables))?;
        let (mut truth, mut safety, mut all) = (Term::TRUE, Term::TRUE, Vec::<Argument>::new());
        for operation in operations_of(&types[state])? {
            let (first, callee) = (types.len() + all.len(), &operation.callee);
            let parameters =
                &signature_of(&callee.item)?.parameters[usize::from(!operation.is_start)..];
            for (name, ty) in operation.names.iter().zip(parameters) {
                let ty = concrete(&ty.instantiate(&callee.args))?;
                self.note_owned(&ty)?;
                all.push(Argument { name: format!("{}.{name}", callee.item.name()), ty });
            }
            let so_far: Vec<Ty> =
                types.iter().chain(all.iter().map(|own| &own.ty)).cloned().collect_vec();
            let (mut keeps, mut keeps_safely) =
                self.predicate(&so_far, |this, mut variables| {
                    let arguments = variables.split_off(first);
                    variables.truncate(types.len());
                    this.after(
                        &operation,
                        (&types[state], variables[state].clone()),
                        arguments,
                        &|this, next| {
                            let mut variables = variables.clone();
                            variables[state] = next;
                            this.inline(claim, variables)
                        },
                    )
                })?;
            if !operation.is_start {
                let given = self.and(holds, is_safe);
                keeps = self.problem.program.implies(holds, keeps);
                keeps_safely = self.problem.program.implies(given, keeps_safely);
            }
            (truth, safety) = (self.and(truth, keeps), self.and(safety, keeps_safely));
        }
        Ok(((truth, safety), all))
    }

    fn given(
        &mut self,
        condition: &Value,
        then: impl FnOnce(&mut Lowering) -> Run<Value>,
    ) -> Run<Value> {
        let condition = self.term_at(condition, Some(Sort::Bool))?;
        self.branch(condition, then, |_| Ok(Value::Term(Term::TRUE)))
    }

    /// What `claim` says of the state after this operation, or true if that is not taken.
    fn after(
        &mut self,
        operation: &Operation,
        (ty, state): (&Ty, Value),
        arguments: Vec<Value>,
        claim: &dyn Fn(&mut Lowering, Value) -> Run<Value>,
    ) -> Run<Value> {
        let callee = &operation.callee;
        let run = |this: &mut Lowering, body: &Rc<Body>, arguments: Vec<Value>| {
            let instance = Instance {
                item: None,
                body: body.clone(),
                args: callee.args.clone(),
                resolved: Default::default(),
            };
            this.inline(&Rc::new(instance), arguments)
        };
        if operation.is_start {
            let (is_within, result) =
                (run(self, &operation.within, arguments.clone())?, self.result_type(callee)?);
            return self.given(&is_within, |this| {
                let made = this.call(callee, arguments)?;
                if result == *ty {
                    return claim(this, made);
                }
                let variant = usize::from(result.std_name() == "Option");
                let (is_made, made) =
                    (this.is(variant, &made)?, this.part(&made, &Step::Field(variant, 0))?);
                this.given(&Value::Term(is_made), |this| claim(this, made))
            });
        }
        let with = |receiver: Value| [vec![receiver], arguments.clone()].concat();
        let is_allowed = operation
            .when
            .as_ref()
            .map_or(Ok(Value::Term(Term::TRUE)), |when| run(self, when, vec![state.clone()]))?;
        self.given(&is_allowed, |this| {
            let pair = run(this, &operation.within, with(state.clone()))?;
            if this.part(&pair, &Step::Field(0, 1))? != state {
                return unread("a `#[within]` that changes the state");
            }
            let is_within = this.part(&pair, &Step::Field(0, 0))?;
            this.given(&is_within, |this| {
                let slot = this.store.len();
                let next = match signature_of(&callee.item)?.parameters[0].head {
                    Head::RefMut => {
                        this.store.push(state.clone());
                        this.call(callee, with(Value::slot(slot)))?;
                        this.store.pop().unwrap_or_default()
                    }
                    Head::Ref => this.call(callee, with(state.clone())).map(|_| state.clone())?,
                    _ => this.call(callee, with(state.clone()))?,
                };
                claim(this, next)
            })
        })
    }

    /// Adds the arguments to the problem. No test confirms their types, so only what is true of any
    /// value of those is assumed.
    pub(super) fn add_arguments(&mut self, arguments: Vec<Argument>) -> Run<()> {
        for Argument { name, ty } in arguments {
            self.ensure_nothing_stated(&ty)?;
            let number = self.problem.variables.len() as u32;
            let variable = self.variable(name, number, &ty, None, Some(Limits::NONE))?;
            self.problem.variables.push(variable);
        }
        Ok(())
    }

    pub(super) fn ensure_nothing_stated(&mut self, ty: &Ty) -> Run<()> {
        for part in self.reachable(ty)? {
            if self
                .variants(&part)?
                .iter()
                .flat_map(|variant| &variant.fields)
                .any(|field| field.stated.is_some())
            {
                return unread(format!(
                    "a machine with a `{part}`, which states the range of a field,"
                ));
            }
        }
        Ok(())
    }
}
