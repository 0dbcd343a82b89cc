//! Method calls: the user's own, and those of options, lists and strings.

use super::calls::Argument;
use super::inference::Key;
use super::iterators::Iter;
use super::syntax::name_of;
use super::types::{Former, Listing, Ty};
use super::values::{Context, Value};
use super::{Lowering, Run};
use plausible_prover::kernel::{Op, Sort, Term, TextOp};
use quote::ToTokens;
use std::rc::Rc;

/// A standard trait may answer to these on a pointer to a type, before the type's own method does.
const OF_POINTERS: &str = "clone clone_from eq ne cmp partial_cmp lt le gt ge clamp to_owned to_string into try_into into_iter as_ref as_mut borrow borrow_mut deref hash fmt type_id";

impl Lowering {
    pub(super) fn method(
        &mut self,
        call: &'static syn::ExprMethodCall,
        context: &Context,
    ) -> Run<Value> {
        let (name, key) = (name_of(&call.method), context.key(call));
        if self.types.inferring || self.in_constant {
            context.scope.ensure_no_trait_has(&name)?;
        }
        if let (syn::Expr::Range(range), "contains", 1) =
            (super::expressions::bare(&call.receiver), name.as_str(), call.args.len())
        {
            let (term, ty) = self.eval_data(&call.args[0], context)?;
            return self.in_range(term, &ty, range, context).map(Lowering::boolean);
        }
        // On a `&mut` parameter, `into_iter` would hand out more mutable references.
        let receiver = if name == "into_iter" {
            self.eval(&call.receiver, context)?
        } else {
            self.eval_place(&call.receiver, context)?
        };
        if let Value::Data(_, ty) = &receiver
            && let Some(callee) = self.inherent(&self.types.resolve(ty), &name, key)?
        {
            if OF_POINTERS.split(' ').any(|known| known == name)
                || (matches!(name.as_str(), "max" | "min") && call.args.len() == 1)
                || call.turbofish.is_some()
            {
                return Err(self.unsupported(
                    "a method that a standard trait has too",
                    call,
                    context,
                ));
            }
            self.ensure_no_impl_of("Iterator", &receiver, call, context)?;
            self.ensure_no_impl_of("Deref", &receiver, call, context)?;
            let mut arguments = vec![if self.changes_receiver(&callee)? {
                Argument::Borrowed(&call.receiver)
            } else {
                Argument::Value(receiver)
            }];
            for argument in &call.args {
                arguments.push(self.argument(argument, context)?);
            }
            return self.call_function(callee, arguments, key, call, context);
        }
        if let ("append", [syn::Expr::Reference(other)]) =
            (name.as_str(), &call.args.iter().collect::<Vec<_>>()[..])
        {
            let (moved, ty) = self
                .eval_place(&other.expr, context)
                .and_then(|moved| self.data(moved, call, context))?;
            if !matches!(
                *other.expr,
                syn::Expr::Call(_) | syn::Expr::MethodCall(_) | syn::Expr::Macro(_)
            ) {
                let emptied = self.built(0, &[], ty.clone())?;
                self.assign(&other.expr, emptied, context)?;
            }
            return self.extend(call, false, Value::Data(moved, ty), context);
        }
        let arguments: Vec<Value> =
            call.args.iter().map(|argument| self.eval(argument, context)).collect::<Run<_>>()?;
        // The type that `sum` or `collect` is asked for is the first unknown at this call.
        match (call.turbofish.as_ref().map(|list| list.args.first()), name.as_str()) {
            (None, _) => {}
            (Some(Some(syn::GenericArgument::Type(ty))), "sum" | "product" | "collect") => {
                let (asked, result) = (self.ty(ty, context)?, self.types.unknown_at(key, false));
                self.expect(Value::Data(Term::TRUE, asked), &result, call, context)?;
            }
            _ => return Err(self.unsupported("explicit type arguments", call, context)),
        }
        match (name.as_str(), &receiver, arguments.as_slice()) {
            ("push" | "push_back" | "extend" | "extend_from_slice", Value::Data(..), [added]) => {
                self.extend(call, name.starts_with("push"), added.clone(), context)
            }
            ("reverse", Value::Data(list, ty), [])
                if self.types.resolve(ty).former() == Some(Former::List(Listing::Sequence)) =>
            {
                let ty = self.types.resolve(ty);
                let reversed = self.collect(
                    &Iter::List { list: *list, ty: ty.clone(), reversed: true },
                    &ty,
                    call,
                    context,
                )?;
                self.assign(&call.receiver, Value::Data(reversed, ty), context)
            }
            _ => self.standard_method(&name, receiver, arguments, key, call, context),
        }
    }

    /// Whether a number lies in a range.
    pub(super) fn in_range(
        &mut self,
        term: Term,
        ty: &Ty,
        range: &'static syn::ExprRange,
        context: &Context,
    ) -> Run<Term> {
        let [start, end] = [&range.start, &range.end]
            .map(|end| end.as_deref().map(|end| self.eval_as(end, ty, context)).transpose());
        let (start, end) = (start?, end?);
        if self.types.resolve(ty) != Ty::Char {
            self.int_type(ty, range, context)?;
        }
        let program = &mut self.problem.program;
        let end = end.map(|end| {
            program.sum(
                -i128::from(matches!(range.limits, syn::RangeLimits::HalfOpen(_))),
                &[(end, 1)],
            )
        });
        let within = [
            start.map_or(Term::TRUE, |start| program.at_most(start, term)),
            end.map_or(Term::TRUE, |end| program.at_most(term, end)),
        ];
        Ok(program.all(&within))
    }

    fn extend(
        &mut self,
        call: &'static syn::ExprMethodCall,
        is_one: bool,
        added: Value,
        context: &Context,
    ) -> Run<Value> {
        let list = self.eval_place(&call.receiver, context)?;
        let (list, ty) = self.data(list, call, context)?;
        if ty.former() != Some(Former::List(Listing::Sequence)) {
            return Err(self.unsupported("this method", call, context));
        }
        let iter = if is_one {
            Rc::new(Iter::Items(vec![added]))
        } else {
            self.iterate(added, call, context)?
        };
        let suffix = self.collect(&iter, &ty, call, context)?;
        let joined = Value::Data(self.append(list, suffix), ty);
        self.assign(&call.receiver, joined, context)
    }

    pub(super) fn standard_method<T: ToTokens>(
        &mut self,
        name: &str,
        receiver: Value,
        mut arguments: Vec<Value>,
        key: Key,
        syntax: &T,
        context: &Context,
    ) -> Run<Value> {
        let (term, ty) = match &receiver {
            Value::Iter(iter) => {
                return self.iterator_method(name, iter, arguments, key, syntax, context);
            }
            _ => self.data(receiver.clone(), syntax, context)?,
        };
        let is_text = ty == Ty::Text;
        match (name, arguments.len()) {
            ("clone" | "to_owned", 0) => {
                return self.ensure_derived("Clone", &ty).map(|()| receiver);
            }
            ("cloned" | "copied", 0) if ty.former() == Some(Former::Option) => {
                return self.ensure_derived("Clone", &ty).map(|()| receiver);
            }
            ("to_vec", 0) if ty.former() == Some(Former::List(Listing::Sequence)) => {
                return self.ensure_derived("Clone", &ty).map(|()| receiver);
            }
            ("as_ref" | "as_deref", 0)
                if !is_text && !matches!(ty, Ty::Opaque { .. } | Ty::Unknown(_)) =>
            {
                let is_inner = name == "as_deref" || ty.former() != Some(Former::Option);
                return if is_inner {
                    self.ensure_no_impl_of(
                        if name == "as_ref" { "AsRef" } else { "Deref" },
                        &receiver,
                        syntax,
                        context,
                    )
                    .map(|()| receiver)
                } else {
                    Ok(receiver)
                };
            }
            ("as_str" | "to_string", 0) if is_text => return Ok(receiver),
            ("as_slice", 0) if ty.element().is_some() => return Ok(receiver),
            ("eq" | "ne", 1) => {
                let other = self.data(arguments.remove(0), syntax, context)?;
                let equal = self.equality((term, ty), other, syntax, context)?;
                return Ok(Lowering::boolean(if name == "eq" {
                    equal
                } else {
                    self.problem.program.not(equal)
                }));
            }
            ("into", 0) => {
                let target = self.types.unknown_at(key, false);
                return match &target {
                    _ if matches!(ty, Ty::Unknown(_)) => Err(self.not_yet_known(syntax, context)),
                    Ty::Unknown(_) if self.types.inferring => Ok(Value::Data(term, target)),
                    Ty::Int(_) => self.convert((term, ty), &target, syntax, context),
                    // Into a box, which is the only conversion that leaves the erased type as it is.
                    _ if target == ty => self
                        .ensure_no_impl_of("From", &receiver, syntax, context)
                        .map(|()| receiver),
                    _ => Err(self.unsupported("this conversion", syntax, context)),
                };
            }
            _ => {}
        }
        match &ty {
            _ if self.types.is_integral(&ty) => {
                self.integer_method(name, (term, ty), arguments, syntax, context)
            }
            Ty::Unknown(_) => Err(self.not_yet_known(syntax, context)),
            Ty::Text => self.text_method(name, term, arguments, syntax, context),
            Ty::Bool if let ("then" | "then_some", [inner]) = (name, arguments.as_slice()) => {
                let ty = self.types.unknown_at(key, false);
                let inner = match self.branch(term) {
                    true if name == "then" => {
                        Some(self.apply(inner, Vec::new(), syntax, context)?)
                    }
                    taken => Some(inner.clone()).filter(|_| taken),
                };
                let inner =
                    inner.map(|inner| self.expect(inner, &ty, syntax, context)).transpose()?;
                self.option(inner, &ty)
            }
            Ty::Of(Former::Option | Former::Result, _) => {
                self.option_method(name, (term, ty), arguments, key, syntax, context)
            }
            Ty::Of(Former::List(_) | Former::Array(_), _) => {
                self.list_method(name, (term, ty), arguments, key, syntax, context)
            }
            _ => Err(self.unsupported("this method", syntax, context)),
        }
    }

    fn text_method(
        &mut self,
        name: &str,
        text: Term,
        arguments: Vec<Value>,
        syntax: &dyn ToTokens,
        context: &Context,
    ) -> Run<Value> {
        let mut terms = vec![text];
        for argument in arguments {
            let (term, ty) = self.data(argument, syntax, context)?;
            let character = self
                .problem
                .program
                .as_int(term)
                .and_then(|code| char::from_u32(code as u32))
                .filter(|_| ty == Ty::Char);
            terms.push(match character {
                Some(character) => self.problem.program.make(
                    &Op::Text(character.to_string().into()),
                    &[],
                    Sort::Text,
                ),
                None => self.expect(Value::Data(term, ty), &Ty::Text, syntax, context)?,
            });
        }
        let (question, ty) = match (name, terms.len()) {
            ("chars", 1) => return Ok(Value::Iter(Rc::new(Iter::Chars(text)))),
            ("len" | "is_empty", 1) => (TextOp::Bytes, Ty::USIZE),
            ("is_ascii", 1) => (TextOp::IsAscii, Ty::Bool),
            ("contains", 2) => (TextOp::Contains, Ty::Bool),
            ("starts_with", 2) => (TextOp::StartsWith, Ty::Bool),
            ("ends_with", 2) => (TextOp::EndsWith, Ty::Bool),
            ("trim", 1) => (TextOp::Trimmed, Ty::Text),
            ("to_uppercase", 1) => (TextOp::Uppercase, Ty::Text),
            ("to_lowercase", 1) => (TextOp::Lowercase, Ty::Text),
            _ => return Err(self.unsupported("this method", syntax, context)),
        };
        let (sort, program) = (self.sort(&ty)?, &mut self.problem.program);
        let answer = program.make(&Op::Ask(question), &terms, sort);
        Ok(if name == "is_empty" {
            Lowering::boolean(program.within(answer, None, Some(0)))
        } else {
            Value::Data(answer, ty)
        })
    }

    fn option_method<T: ToTokens>(
        &mut self,
        name: &str,
        (term, ty): (Term, Ty),
        arguments: Vec<Value>,
        key: Key,
        syntax: &T,
        context: &Context,
    ) -> Run<Value> {
        let (is_option, inner_ty) = (ty.former() == Some(Former::Option), ty.parts()[0].clone());
        let is_present = self.problem.program.is(usize::from(is_option), term);
        match name {
            "is_some" | "is_ok" => return Ok(Lowering::boolean(is_present)),
            "is_none" | "is_err" => {
                return Ok(Lowering::boolean(self.problem.program.not(is_present)));
            }
            "iter" | "into_iter" => {
                return self.iterate(Value::Data(term, ty), syntax, context).map(Value::Iter);
            }
            _ => {}
        }
        let inner = self.branch(is_present).then(|| {
            Value::Data(
                self.problem.program.field(usize::from(is_option), 0, term),
                inner_ty.clone(),
            )
        });
        let (itself, result) = (Value::Data(term, ty.clone()), self.types.unknown_at(key, false));
        let call = |this: &mut Lowering, function: &Value, argument: Option<Value>| {
            this.apply(function, argument.into_iter().collect(), syntax, context)
        };
        let value = match (name, arguments.as_slice(), inner) {
            (
                "unwrap" | "expect" | "unwrap_or" | "unwrap_or_else" | "unwrap_or_default",
                _,
                Some(inner),
            ) => inner,
            ("unwrap" | "expect", _, None) => return Err(self.panic(syntax, context)),
            ("unwrap_or" | "map_or", [default, ..], None) => default.clone(),
            ("unwrap_or_default", [], None)
                if self.types.inferring
                    || self.types.is_integral(&inner_ty)
                    || inner_ty == Ty::Bool =>
            {
                Value::Data(self.placeholder(&inner_ty)?, inner_ty)
            }
            ("map_or", [_, function], inner)
            | ("is_some_and" | "is_none_or", [function], inner @ Some(_)) => {
                call(self, function, inner)?
            }
            _ if !is_option => return Err(self.unsupported("this method", syntax, context)),
            ("unwrap_or_else" | "map_or_else" | "or_else", [default, ..], None) => {
                call(self, default, None)?
            }
            ("map_or_else", [_, function], inner) | ("and_then", [function], inner @ Some(_)) => {
                call(self, function, inner)?
            }
            ("is_some_and" | "is_none_or", [_], None) => {
                Lowering::boolean(Term::truth(name == "is_none_or"))
            }
            ("map", [function], inner @ Some(_)) => {
                let mapped = call(self, function, inner)?;
                let (mapped, ty) = self.data(mapped, syntax, context)?;
                self.option(Some(mapped), &ty)?
            }
            ("map" | "and_then", [_], None) => {
                let ty = self.types.unknown_at(key.with(0), false);
                self.option(None, &ty)?
            }
            ("filter", [function], inner @ Some(_)) => {
                let kept = call(self, function, inner)?;
                let kept = self.expect(kept, &Ty::Bool, syntax, context)?;
                if self.branch(kept) { itself } else { self.option(None, &inner_ty)? }
            }
            ("filter", [_], None) | ("or" | "or_else", [_], Some(_)) => itself,
            ("or", [other], None) => other.clone(),
            _ => return Err(self.unsupported("this method", syntax, context)),
        };
        Ok(Value::Data(self.expect(value, &result, syntax, context)?, result))
    }

    fn list_method<T: ToTokens>(
        &mut self,
        name: &str,
        (list, ty): (Term, Ty),
        arguments: Vec<Value>,
        key: Key,
        syntax: &T,
        context: &Context,
    ) -> Run<Value> {
        let listing =
            if let Some(Former::List(listing)) = ty.former() { Some(listing) } else { None };
        let (element, whole) =
            (ty.parts()[0].clone(), self.iterate(Value::Data(list, ty.clone()), syntax, context)?);
        let (is_map, is_sequence) = (
            matches!(listing, Some(Listing::Map { .. })),
            listing.is_none_or(|listing| listing == Listing::Sequence),
        );
        match (name, arguments.as_slice()) {
            ("iter" | "into_iter", []) => Ok(Value::Iter(whole)),
            ("keys" | "into_keys" | "values" | "into_values", []) if is_map => {
                Ok(Value::Iter(Rc::new(Iter::Part(whole, usize::from(name.ends_with("values"))))))
            }
            ("len", []) => self.iterator_method("count", &whole, arguments, key, syntax, context),
            ("is_empty", []) if listing.is_some() => {
                Ok(Lowering::boolean(self.problem.program.is(0, list)))
            }
            ("first" | "front", []) if is_sequence => {
                self.iterator_method("next", &whole, arguments, key, syntax, context)
            }
            ("last" | "back", []) if is_sequence => {
                self.iterator_method("last", &whole, arguments, key, syntax, context)
            }
            ("contains", [_]) if is_sequence => {
                self.iterator_method("contains", &whole, arguments, key, syntax, context)
            }
            ("concat", [])
                if is_sequence && element.former() == Some(Former::List(Listing::Sequence)) =>
            {
                self.ensure_derived("Clone", &element)?;
                let flat = Iter::Flatten(whole, Rc::new(super::Unlowered::TooLarge));
                Ok(Value::Data(self.collect(&flat, &element, syntax, context)?, element))
            }
            ("split_first", []) if listing == Some(Listing::Sequence) => {
                let has_first = self.problem.program.is(1, list);
                let parts = vec![
                    (self.problem.program.field(1, 0, list), element),
                    (self.problem.program.field(1, 1, list), ty),
                ];
                let pair = self.tuple(parts)?;
                let (pair, ty) = self.data(pair, syntax, context)?;
                let pair = self.branch(has_first).then_some(pair);
                self.option(pair, &ty)
            }
            _ => Err(self.unsupported("this method", syntax, context)),
        }
    }
}
