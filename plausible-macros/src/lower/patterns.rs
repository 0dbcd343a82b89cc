//! Patterns. A real run branches on each test in turn; inference only follows the types.

use super::expressions::member_name;
use super::syntax::name_of;
use super::types::{Former, Listing, Ty};
use super::values::{Context, Role, Value};
use super::{Lowering, Run};
use crate::source::{Definition, Kind, Namespace};
use plausible_prover::kernel::Term;
use syn::{Pat, RangeLimits};

impl Lowering {
    /// Binds a pattern that cannot fail.
    pub(super) fn bind(
        &mut self,
        pattern: &'static Pat,
        value: Value,
        context: &mut Context,
    ) -> Run<()> {
        if self.test(pattern, value, context)? { Ok(()) } else { Err(self.panic(pattern, context)) }
    }

    pub(super) fn matches(
        &mut self,
        pattern: &'static Pat,
        value: Value,
        context: &mut Context,
    ) -> Run<bool> {
        let matched = self.test(pattern, value, context)?;
        Ok(if self.types.inferring { self.branch(Term::TRUE) } else { matched })
    }

    /// The context of an arm's body, if its pattern and guard accept the value.
    pub(super) fn enter_arm(
        &mut self,
        pattern: &'static Pat,
        value: &Value,
        context: &Context,
    ) -> Run<Option<Context>> {
        let (pattern, guard) = if let Pat::Guard(guarded) = pattern {
            (&*guarded.pat, Some(&*guarded.guard))
        } else {
            (pattern, None)
        };
        // When a guard fails, Rust tries it again with the next alternative's bindings.
        let alternatives: Vec<&'static Pat> = if let (Pat::Or(either), Some(_)) = (pattern, guard) {
            either.cases.iter().collect()
        } else {
            vec![pattern]
        };
        for alternative in alternatives {
            let (mut inner, slots, before) =
                (context.clone(), self.state.slots.len(), self.alternatives);
            let matched = self.test(alternative, value.clone(), &mut inner)?;
            if guard.is_some() && self.alternatives != before && self.state.slots.len() > slots {
                return Err(self.unsupported("a guard on a nested `|`", pattern, context));
            }
            let accepted = match (guard, self.types.inferring) {
                (Some(guard), true) if !crate::tokens::mentions(guard, "let") => {
                    self.eval_as(guard, &Ty::Bool, &inner).map(|term| self.branch(term))?
                }
                (Some(guard), _) => matched && self.condition(guard, &mut inner)?,
                (None, true) => self.branch(Term::TRUE),
                (None, false) => matched,
            };
            if accepted {
                return Ok(Some(inner));
            }
        }
        Ok(None)
    }

    fn holds(&mut self, condition: Term) -> bool {
        self.types.inferring || self.branch(condition)
    }

    fn test(&mut self, pattern: &'static Pat, value: Value, context: &mut Context) -> Run<bool> {
        match pattern {
            Pat::Wild(_) => Ok(true),
            Pat::Paren(inner) => self.test(&inner.pat, value, context),
            Pat::Reference(inner) if inner.mutability.is_none() => {
                self.test(&inner.pat, value, context)
            }
            Pat::Type(typed) => {
                let ty = self.ty(&typed.ty, context)?;
                let term = self.expect(value, &ty, pattern, context)?;
                self.test(&typed.pat, Value::Data(term, ty), context)
            }
            Pat::Ident(binding) => self.identifier(binding, value, context),
            Pat::Or(either) => {
                self.alternatives += 1;
                let mut matched = false;
                for case in &either.cases {
                    if !matched || self.types.inferring {
                        matched = self.test(case, value.clone(), context)?;
                    }
                }
                Ok(matched)
            }
            Pat::Lit(literal) => {
                let constant = self.literal(&literal.lit, context)?;
                self.equals(value, constant, pattern, context)
            }
            Pat::Range(range) => {
                let (term, ty) = self.data(value, pattern, context)?;
                let [start, end] = [&range.start, &range.end].map(|end| {
                    end.as_deref().map(|end| self.eval_as(end, &ty, context)).transpose()
                });
                let (start, end, program) = (start?, end?, &mut self.problem.program);
                let end = end.map(|end| {
                    program.sum(
                        -i128::from(matches!(range.limits, RangeLimits::HalfOpen(_))),
                        &[(end, 1)],
                    )
                });
                let within = [
                    start.map(|start| program.at_most(start, term)),
                    end.map(|end| program.at_most(term, end)),
                ];
                Ok(within.into_iter().flatten().all(|condition| self.holds(condition)))
            }
            Pat::Path(path) => self.named(&path.path, path.qself.is_some(), value, context),
            Pat::Tuple(tuple) => {
                let (term, ty) = self.data(value, pattern, context)?;
                if !tuple.elems.iter().any(|part| matches!(part, Pat::Rest(_))) {
                    let parts = (0..tuple.elems.len())
                        .map(|index| self.types.unknown_at(context.key(tuple).with(index), false))
                        .collect();
                    self.expect(
                        Value::Data(term, ty.clone()),
                        &Ty::Of(Former::Tuple, parts),
                        pattern,
                        context,
                    )?;
                }
                self.positional(tuple.elems.iter().collect(), term, &ty, 0, context)
            }
            Pat::TupleStruct(call) => {
                let (term, ty, variant) =
                    self.subject_of(&call.path, call.qself.is_some(), false, value, context)?;
                self.positional(call.elems.iter().collect(), term, &ty, variant, context)
            }
            Pat::Struct(literal) => {
                let (term, ty, variant) =
                    self.subject_of(&literal.path, literal.qself.is_some(), true, value, context)?;
                let variants = self.variants(&ty)?;
                let position = |given: &syn::FieldPat| {
                    variants[variant]
                        .fields
                        .iter()
                        .position(|field| field.name == member_name(&given.member))
                };
                let parts = literal
                    .fields
                    .iter()
                    .map(|given| Some((position(given)?, &*given.pat)))
                    .collect::<Option<_>>();
                self.fields(
                    parts.ok_or_else(|| self.unsupported("", pattern, context))?,
                    term,
                    &ty,
                    variant,
                    context,
                )
            }
            Pat::Slice(slice) => self.slice(slice, value, context),
            _ => Err(self.unsupported("this pattern", pattern, context)),
        }
    }

    fn identifier(
        &mut self,
        binding: &'static syn::PatIdent,
        value: Value,
        context: &mut Context,
    ) -> Run<bool> {
        let name = name_of(&binding.ident);
        let is_constant = match context.scope.lookup(&name, Namespace::Pattern)? {
            Some(Definition::Item(item)) => item.item.kind != Kind::Fn,
            Some(Definition::Std(path)) => {
                path.rsplit("::").next().is_some_and(|last| last.starts_with(char::is_uppercase))
            }
            other => matches!(other, Some(Definition::Variant(..))),
        };
        if is_constant {
            let path = self.parsed.path_of(&binding.ident);
            return self.named(path, false, value, context);
        }
        // A mutable iterator could be advanced in one place and read in another.
        if binding.mutability.is_some()
            && (binding.by_ref.is_some() || !matches!(value, Value::Data(..)))
        {
            return Err(self.unsupported(
                "`ref mut`, or a mutable iterator or closure",
                binding,
                context,
            ));
        }
        let slot = self.new_slot(
            value.clone(),
            if binding.mutability.is_some() { Role::Mutable } else { Role::Fixed },
        );
        context.name(name, slot);
        match &binding.subpat {
            Some((_, inner)) if !matches!(**inner, Pat::Rest(_)) => {
                self.test(inner, value, context)
            }
            _ => Ok(true),
        }
    }

    fn named(
        &mut self,
        path: &'static syn::Path,
        is_qualified: bool,
        value: Value,
        context: &mut Context,
    ) -> Run<bool> {
        if self.constructor(path, is_qualified, false, context)?.is_none() {
            let constant = self
                .constant_at(path, is_qualified, context)?
                .ok_or_else(|| self.unsupported("this pattern", path, context))?;
            return self.equals(value, constant, path, context);
        }
        let (term, ty, variant) = self.subject_of(path, is_qualified, false, value, context)?;
        self.fields(Vec::new(), term, &ty, variant, context)
    }

    /// A pattern compares structurally, whatever `PartialEq` says.
    fn equals(
        &mut self,
        value: Value,
        constant: Value,
        syntax: &dyn quote::ToTokens,
        context: &Context,
    ) -> Run<bool> {
        let (term, ty) = self.data(value, syntax, context)?;
        let constant = self.expect(constant, &ty, syntax, context)?;
        let equal = self.same(term, constant);
        Ok(self.holds(equal))
    }

    fn subject_of(
        &mut self,
        path: &'static syn::Path,
        is_qualified: bool,
        has_braces: bool,
        value: Value,
        context: &Context,
    ) -> Run<(Term, Ty, usize)> {
        let (ty, variant) = self
            .constructor(path, is_qualified, has_braces, context)?
            .ok_or_else(|| self.unsupported("this pattern", path, context))?;
        Ok((self.expect(value, &ty, path, context)?, ty, variant))
    }

    fn positional(
        &mut self,
        parts: Vec<&'static Pat>,
        term: Term,
        ty: &Ty,
        variant: usize,
        context: &mut Context,
    ) -> Run<bool> {
        let count = self.variants(ty)?.get(variant).map_or(0, |variant| variant.fields.len());
        let rest =
            parts.iter().position(|part| matches!(part, Pat::Rest(_))).unwrap_or(parts.len());
        if parts.len() > count + usize::from(rest < parts.len()) {
            return Err(self.not_yet_known(&parts[0], context));
        }
        let placed =
            parts.iter().enumerate().filter(|(index, _)| *index != rest).map(|(index, &part)| {
                (if index < rest { index } else { index + count - parts.len() }, part)
            });
        self.fields(placed.collect(), term, ty, variant, context)
    }

    fn fields(
        &mut self,
        parts: Vec<(usize, &'static Pat)>,
        term: Term,
        ty: &Ty,
        variant: usize,
        context: &mut Context,
    ) -> Run<bool> {
        let (variants, is_variant) = (self.variants(ty)?, self.problem.program.is(variant, term));
        let mut matched = self.holds(is_variant);
        for (index, part) in parts {
            if matched {
                let field = Value::Data(
                    self.problem.program.field(variant, index, term),
                    variants[variant].fields[index].ty.clone(),
                );
                matched = self.test(part, field, context)?;
            }
        }
        Ok(matched)
    }

    /// `[]`, `[a, b]` and `[first, rest @ ..]`.
    fn slice(
        &mut self,
        slice: &'static syn::PatSlice,
        value: Value,
        context: &mut Context,
    ) -> Run<bool> {
        let (mut list, ty) = self.data(value, slice, context)?;
        let is_rest = |part: &Pat| {
            matches!(part, Pat::Rest(_))
                || matches!(part, Pat::Ident(syn::PatIdent { subpat: Some((_, inner)), .. }) if matches!(**inner, Pat::Rest(_)))
        };
        let rest = slice.elems.iter().position(is_rest);
        match ty.former() {
            Some(Former::Array(_)) if rest.is_none() => {
                return self.positional(slice.elems.iter().collect(), list, &ty, 0, context);
            }
            Some(Former::List(Listing::Sequence))
                if rest.is_none_or(|rest| rest + 1 == slice.elems.len()) => {}
            _ => return Err(self.unsupported("this pattern", slice, context)),
        }
        for part in &slice.elems {
            if is_rest(part) {
                return Ok(matches!(part, Pat::Rest(_))
                    || self.test(part, Value::Data(list, ty), context)?);
            }
            if !self.fields(vec![(0, part)], list, &ty, 1, context)? {
                return Ok(false);
            }
            list = self.problem.program.field(1, 1, list);
        }
        self.fields(Vec::new(), list, &ty, 0, context)
    }
}
