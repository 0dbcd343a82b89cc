//! The methods that use an iterator up. Each is a loop over some hidden state.

use super::inference::Key;
use super::iterators::Iter;
use super::measures::Measure;
use super::types::{Former, Listing, Ty};
use super::values::{Context, Role, Value};
use super::{Lowering, Run};
use plausible_prover::kernel::{Op, Sort, Term, TextOp};
use quote::ToTokens;

impl Lowering {
    fn accumulator(&mut self, start: Term, ty: &Ty) -> usize {
        self.new_slot(Value::Data(start, ty.clone()), Role::Mutable)
    }

    pub(super) fn consume<T: ToTokens>(
        &mut self,
        method: &str,
        iter: &Iter,
        arguments: Vec<Value>,
        key: Key,
        syntax: &T,
        context: &Context,
    ) -> Run<Value> {
        let name =
            iter.subject().map_or(method.to_owned(), |subject| format!("{method}_of_{subject}"));
        let result = self.types.unknown_at(key, false);
        match (method, arguments.as_slice(), iter) {
            ("count" | "len", [], Iter::Chars(text)) => Ok(Value::Data(
                self.problem.program.make(&Op::Ask(TextOp::Chars), &[*text], Sort::Int),
                Ty::USIZE,
            )),
            ("count" | "len", [], Iter::List { list, ty, .. }) if !self.types.inferring => {
                Ok(Value::Data(self.measure(Measure::Length, *list, ty)?, Ty::USIZE))
            }
            ("count" | "len", [], _) => {
                self.total(iter, &name, &Ty::USIZE, false, syntax, context, &|this, _| {
                    Ok(this.problem.program.int(1))
                })
            }
            ("sum" | "product", [], _) => self.total(
                iter,
                &name,
                &result,
                method == "product",
                syntax,
                context,
                &|this, element| this.expect(element, &result, syntax, context),
            ),
            ("max" | "min", [], _) => {
                let best = |this: &mut Lowering, a, b| Ok(this.extreme(method == "max", a, b));
                self.reduce(iter, &name, &result, syntax, context, &best)
            }
            ("reduce", [function], _) => {
                self.reduce(iter, &name, &result, syntax, context, &|this, a, b| {
                    let combined = this.apply(
                        function,
                        [a, b].map(|term| Value::Data(term, result.clone())).to_vec(),
                        syntax,
                        context,
                    )?;
                    this.expect(combined, &result, syntax, context)
                })
            }
            ("fold", [start, function], _) => {
                let start = self.expect(start.clone(), &result, syntax, context)?;
                let slot = self.accumulator(start, &result);
                self.drive(iter, &name, &mut |this, element| {
                    let next =
                        this.apply(function, vec![this.read(slot), element], syntax, context)?;
                    this.expect(next, &result, syntax, context).map(|next| this.store(slot, next))
                })?;
                Ok(self.read(slot))
            }
            ("for_each", [function], _) => {
                self.drive(iter, &name, &mut |this, element| {
                    this.apply(function, vec![element], syntax, context).map(drop)
                })?;
                self.unit()
            }
            ("all" | "any" | "contains", [test], _) => {
                let decisive = method != "all";
                let slot = self.accumulator(Term::truth(!decisive), &Ty::Bool);
                self.until(|this, end| {
                    this.drive(iter, &name, &mut |this, element| {
                        let verdict = if method == "contains" {
                            let (element, wanted) = (
                                this.data(element, syntax, context)?,
                                this.data(test.clone(), syntax, context)?,
                            );
                            this.equality(element, wanted, syntax, context)
                                .map(|equal| this.branch(equal))?
                        } else {
                            this.accepts(test, &element)?
                        };
                        if verdict != decisive {
                            return Ok(());
                        }
                        this.store(slot, Term::truth(decisive));
                        Lowering::jump(end)
                    })
                })?;
                Ok(self.read(slot))
            }
            ("next", [], Iter::List { list, ty, reversed: false }) => {
                let has_first = self.problem.program.is(1, *list);
                let first = self.branch(has_first).then(|| self.problem.program.field(1, 0, *list));
                self.option(first, &ty.parts()[0])
            }
            ("next" | "last", [], _) | ("find" | "find_map", [_], _) => {
                let none = self.build(0, &[], &Ty::option(result.clone()))?;
                let (slot, ty) = (
                    self.accumulator(none, &Ty::option(result.clone())),
                    Ty::option(result.clone()),
                );
                self.until(|this, end| {
                    this.drive(iter, &name, &mut |this, element| {
                        let found = match method {
                            "find" if !this.accepts(&arguments[0], &element)? => return Ok(()),
                            "find_map" => this
                                .apply_lazily(&arguments[0], element)
                                .and_then(|mapped| this.expect(mapped, &ty, syntax, context))?,
                            _ => this
                                .expect(element, &result, syntax, context)
                                .and_then(|element| this.build(1, &[element], &ty))?,
                        };
                        let is_some = this.problem.program.is(1, found);
                        if !this.branch(is_some) {
                            return Ok(());
                        }
                        this.store(slot, found);
                        if method == "last" { Ok(()) } else { Lowering::jump(end) }
                    })
                })?;
                Ok(self.read(slot))
            }
            ("collect", [], _) => self.collect_as(iter, &result, syntax, context),
            _ => Err(self.unsupported("this method", syntax, context)),
        }
    }

    /// Every partial sum or product is an obligation.
    #[allow(clippy::too_many_arguments)]
    fn total<T: ToTokens>(
        &mut self,
        iter: &Iter,
        name: &str,
        ty: &Ty,
        is_product: bool,
        syntax: &T,
        context: &Context,
        term_of: &dyn Fn(&mut Lowering, Value) -> Run<Term>,
    ) -> Run<Value> {
        let start = self.problem.program.int(is_product.into());
        let slot = self.accumulator(start, ty);
        self.drive(iter, name, &mut |this, element| {
            let (so_far, next) = (this.term_in(slot), term_of(this, element)?);
            let program = &mut this.problem.program;
            let exact = if is_product {
                program.make(&Op::Product, &[so_far, next], Sort::Int)
            } else {
                program.sum(0, &[(so_far, 1), (next, 1)])
            };
            this.fitted(exact, ty, false, syntax, context).map(|_| this.store(slot, exact))
        })?;
        self.int_type(ty, syntax, context).map(|_| self.read(slot))
    }

    /// Combines integers, and gives none if there were none.
    fn reduce(
        &mut self,
        iter: &Iter,
        name: &str,
        ty: &Ty,
        syntax: &dyn ToTokens,
        context: &Context,
        combine: &dyn Fn(&mut Lowering, Term, Term) -> Run<Term>,
    ) -> Run<Value> {
        let (seen, zero) = (self.accumulator(Term::FALSE, &Ty::Bool), self.problem.program.int(0));
        let best = self.new_slot(Value::Data(zero, ty.clone()), Role::Extreme { seen });
        self.drive(iter, name, &mut |this, element| {
            let element = this.expect(element, ty, syntax, context)?;
            let is_first = !this.types.inferring && !this.branch(this.term_in(seen));
            let next = if is_first { element } else { combine(this, this.term_in(best), element)? };
            this.store(best, next);
            this.store(seen, Term::TRUE);
            Ok(())
        })?;
        self.int_type(ty, syntax, context)?;
        let (had_any, found) = (self.term_in(seen), self.term_in(best));
        let found = self
            .branch(had_any)
            .then(|| self.problem.program.substitute(found, &[(had_any, Term::TRUE)]));
        self.option(found, ty)
    }

    /// The elements, as a list of this type.
    pub(super) fn collect(
        &mut self,
        iter: &Iter,
        ty: &Ty,
        syntax: &dyn ToTokens,
        context: &Context,
    ) -> Run<Term> {
        if let Iter::List { list, ty: own, reversed: false } = iter
            && self.types.unify(&own.parts()[0], &ty.parts()[0])
        {
            return Ok(*list);
        }
        let empty = self.build(0, &[], ty)?;
        let slot = self.accumulator(empty, ty);
        let name = iter.subject().map_or("collect".to_owned(), |subject| format!("each_{subject}"));
        self.drive(iter, &name, &mut |this, element| {
            let element = this.expect(element, &ty.parts()[0], syntax, context)?;
            let one = this.list(&[element], ty)?;
            let longer = this.append(this.term_in(slot), one);
            this.store(slot, longer);
            Ok(())
        })?;
        Ok(self.term_in(slot))
    }

    fn collect_as(
        &mut self,
        iter: &Iter,
        ty: &Ty,
        syntax: &dyn ToTokens,
        context: &Context,
    ) -> Run<Value> {
        match ty.former() {
            None if self.types.inferring => {
                // Its use will say what it is, and then another pass must look at the elements.
                let unknown = self.not_yet_known(syntax, context);
                self.note_unknown(unknown);
                return Ok(Value::Data(Term::TRUE, ty.clone()));
            }
            Some(Former::List(Listing::Sequence)) => {}
            Some(Former::List(Listing::Map { sorted: true })) if self.keeps_keys(iter, ty)? => {}
            _ => {
                return Err(self.unsupported(
                    "collecting into anything but a sequence, or a `BTreeMap` with the same keys",
                    syntax,
                    context,
                ));
            }
        }
        Ok(Value::Data(self.collect(iter, ty, syntax, context)?, ty.clone()))
    }

    /// Entries taken in order from a sorted map, with their keys unchanged, are in order again.
    fn keeps_keys(&mut self, iter: &Iter, target: &Ty) -> Run<bool> {
        let (inner, function) = match iter {
            Iter::Map(inner, function) => (inner, function),
            Iter::Filter(inner, _) => return self.keeps_keys(inner, target),
            Iter::List { ty, reversed, .. } => {
                let has_plain_keys =
                    matches!(ty.parts()[0].parts().first(), Some(Ty::Text | Ty::Int(_) | Ty::Char));
                return Ok(ty.former() == target.former() && has_plain_keys && !reversed);
            }
            _ => return Ok(false),
        };
        let mut source = inner;
        while let Iter::Filter(inner, _) = &**source {
            source = inner;
        }
        let (Iter::List { ty, .. }, true) = (&**source, self.keeps_keys(inner, target)?) else {
            return Ok(false);
        };
        if self.types.inferring {
            return Ok(true);
        }
        let sort = self.sort(&ty.parts()[0])?;
        let entry = self.problem.program.var(self.next_variable, sort);
        self.next_variable += 1;
        let runs = self.explore(&mut |this| {
            this.apply_lazily(function, Value::Data(entry, ty.parts()[0].clone()))
        });
        self.next_variable -= 1;
        let program = &mut self.problem.program;
        Ok(runs?.iter().filter_map(|run| run.end.as_ref()).all(|end| matches!(end, Value::Data(mapped, _) if program.field(0, 0, *mapped) == program.field(0, 0, entry))))
    }
}
