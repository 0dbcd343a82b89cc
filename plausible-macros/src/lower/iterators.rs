//! Iterators. An adapter is only noted; a consumer then pushes each element through them all.

use super::inference::Key;
use super::types::{Former, Ty};
use super::values::{Context, Role, Value};
use super::{Lowering, Run, Unlowered};
use plausible_prover::kernel::Term;
use quote::ToTokens;
use std::rc::Rc;

pub(super) enum Iter {
    List {
        list: Term,
        ty: Ty,
        reversed: bool,
    },
    /// The indices of a list.
    Indices(Term, Ty),
    Items(Vec<Value>),
    /// The characters of a string, which can only be counted.
    Chars(Term),
    /// This part of each tuple.
    Part(Rc<Iter>, usize),
    Cloned(Rc<Iter>),
    Map(Rc<Iter>, Value),
    Filter(Rc<Iter>, Value),
    TakeWhile(Rc<Iter>, Value),
    /// With the syntax to blame if an element is not iterable.
    Flatten(Rc<Iter>, Rc<Unlowered>),
    Chain(Rc<Iter>, Rc<Iter>),
    Enumerate(Rc<Iter>),
    Skip(Rc<Iter>, Term),
    Take(Rc<Iter>, Term),
    /// Beside this list, of this type.
    Zip(Rc<Iter>, Term, Ty),
}

pub(super) type Sink<'s> = dyn FnMut(&mut Lowering, Value) -> Run<()> + 's;

impl Iter {
    fn reversed(&self) -> Option<Rc<Iter>> {
        Some(Rc::new(match self {
            Iter::List { list, ty, reversed } => {
                Iter::List { list: *list, ty: ty.clone(), reversed: !reversed }
            }
            Iter::Items(items) => Iter::Items(items.iter().rev().cloned().collect()),
            Iter::Part(inner, part) => Iter::Part(inner.reversed()?, *part),
            Iter::Cloned(inner) => Iter::Cloned(inner.reversed()?),
            Iter::Map(inner, function) => Iter::Map(inner.reversed()?, function.clone()),
            Iter::Filter(inner, function) => Iter::Filter(inner.reversed()?, function.clone()),
            _ => return None,
        }))
    }

    /// The function that is mapped last, for naming what a consumer computes.
    pub(super) fn subject(&self) -> Option<String> {
        let Iter::Map(_, Value::Callable(function, _)) = self else { return None };
        let words = crate::tokens::leaves(function);
        let text: String = function.to_token_stream().to_string();
        let is_called = |word: &String| {
            text.contains(&format!("{word}("))
                || text.contains(&format!("{word} ("))
                || matches!(function, syn::Expr::Path(_))
        };
        words
            .iter()
            .rev()
            .filter(|word| matches!(word, proc_macro2::TokenTree::Ident(_)))
            .map(ToString::to_string)
            .find(is_called)
    }
}

impl Lowering {
    /// `IntoIterator`.
    pub(super) fn iterate(
        &mut self,
        value: Value,
        syntax: &dyn ToTokens,
        context: &Context,
    ) -> Run<Rc<Iter>> {
        match &value {
            Value::Data(_, ty) if matches!(self.types.resolve(ty), Ty::Unknown(_)) => {
                Err(self.not_yet_known(syntax, context))
            }
            _ => self
                .try_iterate(value)
                .ok_or_else(|| self.unsupported("iterating over this", syntax, context)),
        }
    }

    fn try_iterate(&mut self, value: Value) -> Option<Rc<Iter>> {
        let (term, ty) = match value {
            Value::Iter(iter) => return Some(iter),
            Value::Data(term, ty) => (term, self.types.resolve(&ty)),
            Value::Callable(..) => return None,
        };
        let (variant, count) = match ty.former()? {
            Former::List(_) => {
                return Some(Rc::new(Iter::List { list: term, ty, reversed: false }));
            }
            Former::Array(length) => (0, length),
            Former::Option => {
                let is_some = self.problem.program.is(1, term);
                (1, usize::from(self.types.inferring || self.branch(is_some)))
            }
            _ => return None,
        };
        let item = |index| {
            Value::Data(self.problem.program.field(variant, index, term), ty.parts()[0].clone())
        };
        Some(Rc::new(Iter::Items((0..count).map(item).collect())))
    }

    pub(super) fn iterator_method<T: ToTokens>(
        &mut self,
        name: &str,
        iter: &Rc<Iter>,
        arguments: Vec<Value>,
        key: Key,
        syntax: &T,
        context: &Context,
    ) -> Run<Value> {
        let inner = iter.clone();
        let blame = |this: &Lowering| match this.unsupported("flattening this", syntax, context) {
            super::Stop::Unlowered(reason) => Rc::new(reason),
            _ => Rc::new(Unlowered::TooLarge),
        };
        let adapted = match (name, arguments.as_slice()) {
            ("into_iter" | "fuse", []) => return Ok(Value::Iter(inner)),
            ("rev", []) => {
                return iter
                    .reversed()
                    .map(Value::Iter)
                    .ok_or_else(|| self.unsupported("`rev` after this adapter", syntax, context));
            }
            ("cloned" | "copied", []) => Iter::Cloned(inner),
            ("map", [function @ Value::Callable(..)]) => Iter::Map(inner, function.clone()),
            ("filter", [function @ Value::Callable(..)]) => Iter::Filter(inner, function.clone()),
            ("take_while", [function @ Value::Callable(..)]) => {
                Iter::TakeWhile(inner, function.clone())
            }
            ("flat_map" | "filter_map", [function @ Value::Callable(..)]) => {
                Iter::Flatten(Rc::new(Iter::Map(inner, function.clone())), blame(self))
            }
            ("flatten", []) => Iter::Flatten(inner, blame(self)),
            ("chain", [other]) => Iter::Chain(inner, self.iterate(other.clone(), syntax, context)?),
            ("enumerate", []) => Iter::Enumerate(inner),
            ("skip", [count]) => {
                Iter::Skip(inner, self.expect(count.clone(), &Ty::USIZE, syntax, context)?)
            }
            ("take", [count]) => {
                Iter::Take(inner, self.expect(count.clone(), &Ty::USIZE, syntax, context)?)
            }
            ("zip", [other]) => match &*self.iterate(other.clone(), syntax, context)? {
                Iter::List { list, ty, reversed: false } => Iter::Zip(inner, *list, ty.clone()),
                _ => {
                    return Err(self.unsupported(
                        "`zip` with anything but a plain list",
                        syntax,
                        context,
                    ));
                }
            },
            _ => return self.consume(name, iter, arguments, key, syntax, context),
        };
        Ok(Value::Iter(Rc::new(adapted)))
    }

    /// Hands each element to `sink`. `name` is for the functions that this makes.
    pub(super) fn drive(&mut self, iter: &Iter, name: &str, sink: &mut Sink<'_>) -> Run<()> {
        let data = |value: Value| {
            if let Value::Data(term, ty) = value {
                Ok((term, ty))
            } else {
                Err(Unlowered::TooLarge)
            }
        };
        match iter {
            Iter::List { list, ty, reversed } => self.traverse(*list, ty, *reversed, name, sink),
            Iter::Items(items) => items.iter().try_for_each(|item| sink(self, item.clone())),
            Iter::Chars(_) => Err(Unlowered::Unsupported {
                construct: "iterating over characters".to_owned(),
                place: "other than to count them".to_owned(),
            }
            .into()),
            Iter::Indices(list, ty) => self.counting(
                &Iter::List { list: *list, ty: ty.clone(), reversed: false },
                name,
                &mut |this, index, element| {
                    this.indexed.push((*list, index, data(element)?.0));
                    let result = sink(this, Value::Data(index, Ty::USIZE));
                    this.indexed.pop();
                    result
                },
            ),
            Iter::Part(inner, part) => self.drive(inner, name, &mut |this, pair| {
                let (pair, ty) = data(pair)?;
                let part = Value::Data(
                    this.problem.program.field(0, *part, pair),
                    ty.parts()[*part].clone(),
                );
                sink(this, part)
            }),
            Iter::Cloned(inner) => self.drive(inner, name, &mut |this, element| {
                this.ensure_derived("Clone", &data(element.clone())?.1)?;
                sink(this, element)
            }),
            Iter::Map(inner, function) => self.drive(inner, name, &mut |this, element| {
                this.apply_lazily(function, element).and_then(|mapped| sink(this, mapped))
            }),
            Iter::Filter(inner, test) => self.drive(inner, name, &mut |this, element| {
                if this.accepts(test, &element)? { sink(this, element) } else { Ok(()) }
            }),
            Iter::TakeWhile(inner, test) => self.until(|this, end| {
                this.drive(inner, name, &mut |this, element| {
                    if this.accepts(test, &element)? {
                        sink(this, element)
                    } else {
                        Lowering::jump(end)
                    }
                })
            }),
            Iter::Flatten(inner, blame) => {
                self.drive(inner, name, &mut |this, element| match this.try_iterate(element) {
                    Some(elements) => this.drive(&elements, name, sink),
                    None if this.types.inferring => Err(super::Stop::Unknown((**blame).clone())),
                    None => Err((**blame).clone().into()),
                })
            }
            Iter::Chain(first, second) => {
                self.drive(first, name, sink).and_then(|()| self.drive(second, name, sink))
            }
            Iter::Enumerate(inner) => self.counting(inner, name, &mut |this, index, element| {
                let pair = this.tuple(vec![(index, Ty::USIZE), data(element)?])?;
                sink(this, pair)
            }),
            Iter::Skip(inner, count) | Iter::Take(inner, count) => {
                self.counting(inner, name, &mut |this, index, element| {
                    // Elements past the end of a `take` are still made here, which can only add obligations.
                    let is_past = this.problem.program.at_most(*count, index);
                    if this.branch(is_past) == matches!(iter, Iter::Skip(..)) {
                        sink(this, element)
                    } else {
                        Ok(())
                    }
                })
            }
            Iter::Zip(inner, other, ty) => {
                let rest = self.new_slot(Value::Data(*other, ty.clone()), Role::Mutable);
                self.until(|this, end| {
                    this.drive(inner, name, &mut |this, element| {
                        let list = this.term_in(rest);
                        let has_partner = this.problem.program.is(1, list);
                        if !this.branch(has_partner) {
                            return Lowering::jump(end);
                        }
                        let [partner, after] =
                            [0, 1].map(|field| this.problem.program.field(1, field, list));
                        this.store(rest, after);
                        let pair =
                            this.tuple(vec![data(element)?, (partner, ty.parts()[0].clone())])?;
                        sink(this, pair)
                    })
                })
            }
        }
    }

    pub(super) fn until(
        &mut self,
        work: impl FnOnce(&mut Lowering, super::Label) -> Run<()>,
    ) -> Run<()> {
        self.labelled(work).map(drop)
    }

    /// Whether a predicate accepts the element on this run.
    pub(super) fn accepts(&mut self, test: &Value, element: &Value) -> Run<bool> {
        match self.apply_lazily(test, element.clone())? {
            Value::Data(truth, ty) if self.types.unify(&ty, &Ty::Bool) => Ok(self.branch(truth)),
            _ => Err(Unlowered::TooLarge.into()),
        }
    }

    /// No list is long enough for its index to overflow.
    fn counting(
        &mut self,
        iter: &Iter,
        name: &str,
        sink: &mut dyn FnMut(&mut Lowering, Term, Value) -> Run<()>,
    ) -> Run<()> {
        let zero = Value::Data(self.problem.program.int(0), Ty::USIZE);
        let counter = self.new_slot(zero, Role::Mutable);
        self.drive(iter, name, &mut |this, element| {
            let index = this.term_in(counter);
            let next = this.problem.program.sum(1, &[(index, 1)]);
            this.store(counter, next);
            sink(this, index, element)
        })
    }
}
