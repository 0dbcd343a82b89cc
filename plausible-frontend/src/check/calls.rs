//! Calls, functions and closures.

use super::control::Target;
use super::expressions::Expect;
use super::paths::Named;
use super::tree::{Closure, Expr, Function, Kind, Usage};
use super::{Checker, MAX_NESTING};
use crate::index::{Crate, Expansion, Namespace};
use crate::syntax::ast::{self, ExprKind, ItemKind, Pattern, Type};
use crate::syntax::{Parser, Token};
use crate::types::{Goal, Head, Ty, associated_type, is_call_trait};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;
use std::rc::Rc;

impl Checker {
    pub(super) fn call(
        &mut self,
        callee: &ast::Expr,
        arguments: &[ast::Expr],
        text: &Rc<[Token]>,
        expect: Expect<'_>,
    ) -> Read<Expr> {
        let named = match &callee.kind {
            ExprKind::Path(path) => {
                self.named(path, Namespace::Value).inspect_err(|_| self.look_through(arguments))?
            }
            _ => Named::Value(self.inferred(callee)),
        };
        match named {
            Named::Item(callee) if callee.item.kind() == ItemKind::Function => {
                let (parameters, ty) = self.signature(&callee)?;
                if callee.item.is_std() {
                    self.adopt(&ty, expect);
                }
                Ok(Expr {
                    kind: Kind::Call(
                        callee,
                        self.arguments_for(&ty, expect, arguments, &parameters)?,
                        self.origin(Some(text)),
                    ),
                    ty,
                })
            }
            Named::Variant(ty, index) => {
                self.adopt(&ty, expect);
                let fields = self.field_types(&ty, index)?;
                Ok(Expr {
                    kind: Kind::Build(
                        index,
                        self.arguments_for(&ty, expect, arguments, &fields)?
                            .into_iter()
                            .enumerate()
                            .collect_vec(),
                        None,
                    ),
                    ty,
                })
            }
            other => {
                let value = self.named_value(other)?;
                self.apply(value, arguments, expect)
            }
        }
    }

    fn apply(&mut self, value: Expr, arguments: &[ast::Expr], expect: Expect<'_>) -> Read<Expr> {
        let steps = self.derefs(&value.ty)?;
        let own = self.known(&steps[steps.len() - 1])?;
        // rustc calls the first type that it can.
        let pointers = steps[..steps.len() - 1].iter().map(|step| self.solver.resolved(step));
        let pointers = pointers.collect_vec();
        let calls_pointer = |goal: &Goal| matches!(goal, Goal::Implements(of, args) if of.is("FnOnce") && pointers.contains(&args[0]));
        if self.solver.assumed.iter().any(calls_pointer) {
            return Err(Unread::construct("a call of a pointer that has its own `Fn` bound"));
        }
        let inputs = Ty::new(Head::Tuple, arguments.iter().map(|_| self.fresh()).collect_vec());
        let output = associated_type(
            &Crate::std_item("FnOnce"),
            &[own.clone(), inputs.clone()],
            "Output",
            0,
        )?;
        let ty = self.solver.normalized(&output.unwrap_or(Head::Error.into()));
        self.solver.settle()?;
        let mut place = self.follow(value, &steps)?;
        // A call that consumes its function takes a copy, if that is `Copy`.
        if own.head != Head::Callable && !self.implements("FnMut", &[own, inputs.clone()])? {
            place = super::sequence(vec![place]);
        }
        let place = self.as_place(place);
        self.note_changed(&place);
        Ok(Expr {
            kind: Kind::Apply(
                Box::new(place),
                self.arguments_for(&ty, expect, arguments, &inputs.args)?,
            ),
            ty,
        })
    }

    /// The arguments of a call with this result. rustc coerces them to what the expected result
    /// implies, so a call is not read if they rule that result out as they stand.
    pub(super) fn arguments_for(
        &mut self,
        result: &Ty,
        expect: Expect<'_>,
        arguments: &[ast::Expr],
        parameters: &[Ty],
    ) -> Read<Vec<Expr>> {
        self.solver.settle()?;
        self.note_if_open(result);
        let is_unsized = |ty: &&Ty| matches!(self.solver.shallow(ty).head, Head::Slice | Head::Str);
        let Some(expected) = expect.ty().filter(|ty| !is_unsized(ty)) else {
            return self.arguments(arguments, parameters);
        };
        let (could_be, guides_arguments) = self.solver.probe(|solver| {
            let before = parameters.iter().map(|ty| solver.resolved(ty)).collect_vec();
            let could_be = solver.unify(result, expected);
            (could_be, before.iter().any(|ty| solver.resolved(ty) != *ty))
        });
        let checked = self.arguments(arguments, parameters)?;
        self.solver.settle()?;
        let is_changed = could_be
            && self.solver.shallow(result).head != Head::Never
            && !self.solver.probe(|solver| solver.unify(result, expected));
        let is_pointer =
            |ty: &Ty| ty.is_reference() || matches!(ty.std_name(), "Box" | "Rc" | "Arc");
        if is_changed && (guides_arguments || self.solver.resolved(result).any(&is_pointer)) {
            return Err(Unread::untyped(format!(
                "how the arguments of a call that gives `{}` are coerced",
                self.solver.resolved(expected)
            )));
        }
        Ok(checked)
    }

    /// rustc asks this of what the macros have written.
    fn is_closure(&self, expr: &ast::Expr, depth: u32) -> bool {
        match &expr.kind {
            ExprKind::Parenthesised(inner) => self.is_closure(inner, depth),
            ExprKind::Macro(path, input) if depth < MAX_NESTING => {
                match self.site.expand(path, input, true) {
                    Ok(Expansion::Tokens(written)) => Parser::new(written.tokens())
                        .expr()
                        .is_ok_and(|own| self.is_closure(&own, depth + 1)),
                    _ => false,
                }
            }
            kind => matches!(kind, ExprKind::Closure { .. }),
        }
    }

    /// Closures come last, when the other arguments have said what they can.
    fn arguments(&mut self, arguments: &[ast::Expr], parameters: &[Ty]) -> Read<Vec<Expr>> {
        if arguments.len() != parameters.len() {
            return Err(Unread::untyped("a call's arguments"));
        }
        let mut checked: Vec<Option<Expr>> = arguments.iter().map(|_| None).collect_vec();
        let are_closures = arguments.iter().map(|own| self.is_closure(own, 0)).collect_vec();
        for closures in [false, true] {
            for (index, argument) in
                arguments.iter().enumerate().filter(|(index, _)| are_closures[*index] == closures)
            {
                self.solver.settle()?;
                checked[index] = Some(self.coerced(argument, &parameters[index]));
            }
        }
        Ok(checked.into_iter().flatten().collect_vec())
    }

    /// Checks the arguments of a call that is not read, only to list what else is not.
    pub(super) fn look_through(&mut self, arguments: &[ast::Expr]) {
        self.found.unread.push(Unread::TOO_LARGE);
        let marker = self.found.unread.len() - 1;
        arguments.iter().for_each(|argument| drop(self.inferred(argument)));
        self.found.unread.remove(marker);
    }

    pub(super) fn function(
        &mut self,
        parameters: &[(&Pattern, Ty)],
        result: &Ty,
        body: &ast::Expr,
    ) -> Read<Function> {
        let (scope, returns) = (self.names.variables.len(), self.new_label());
        let mut checked = Vec::new();
        for (pattern, ty) in parameters {
            checked.push((self.new_local(), self.whole_pattern(pattern, ty)));
        }
        let outer = std::mem::replace(&mut self.targets, vec![Target::function(returns, result)]);
        let value = self.coerced(body, result);
        self.targets = outer;
        self.names.variables.truncate(scope);
        Ok(Function { parameters: checked, returns, value })
    }

    /// The inputs and the result that the bounds on an expected type give a closure.
    fn expected_signature(&mut self, expected: &Ty) -> (Option<Ty>, Option<Ty>) {
        let expected = self.solver.shallow(expected);
        if expected.head == Head::Callable {
            return (Some(expected.args[0].clone()), Some(expected.args[1].clone()));
        }
        let (mut inputs, mut result) = (None, None);
        for goal in &self.solver.pending {
            match goal {
                Goal::Implements(of, args)
                    if is_call_trait(of) && self.solver.shallow(&args[0]) == expected =>
                {
                    inputs = Some(args[1].clone())
                }
                Goal::Equals(Ty { head: Head::Projection(member), args }, value)
                    if member.owner.as_ref().is_some_and(is_call_trait)
                        && self.solver.shallow(&args[0]) == expected =>
                {
                    result = Some(value.clone())
                }
                _ => {}
            }
        }
        (inputs, result)
    }

    /// Whether the bounds on an expected type make a closure one that a call consumes.
    fn is_expected_once(&self, expected: &Ty) -> Read<bool> {
        let expected = self.solver.shallow(expected);
        let is_about_it = |goal: &&Goal| matches!(goal, Goal::Implements(_, args) if self.solver.shallow(&args[0]) == expected);
        let goals = Goal::elaborated(
            self.solver.pending.iter().filter(is_about_it).cloned().collect_vec(),
        )?;
        let has = |name: &str| {
            goals.iter().any(|goal| matches!(goal, Goal::Implements(of, _) if of.is(name)))
        };
        Ok(has("FnOnce") && !has("FnMut"))
    }

    /// Whether a bound that makes a closure one that a call consumes may reach this one by a way
    /// that we do not follow, such as through an array.
    fn may_be_expected_once(&self, expect: Expect<'_>) -> Read<bool> {
        for goal in self.solver.pending.iter().filter(|_| !matches!(expect, Expect::Free)) {
            if let Goal::Implements(_, args) = goal
                && self.solver.is_unknown(&args[0])
                && self.is_expected_once(&args[0])?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a bound is written on this very type. rustc may not see one on a type that it equals.
    fn is_bounded_directly(&self, expected: &Ty) -> bool {
        self.solver.pending.iter().any(|goal| matches!(goal, Goal::Implements(of, args) if of.is("FnOnce") && args[0] == *expected))
    }

    pub(super) fn closure(
        &mut self,
        is_move: bool,
        parameters: &[(Pattern, Type)],
        result: &Type,
        body: &ast::Expr,
        expect: Expect<'_>,
    ) -> Read<Expr> {
        let parameters =
            parameters.iter().map(|(pattern, ty)| Ok((pattern, self.ty(ty)?))).try_collect_vec()?;
        let inputs =
            Ty::new(Head::Tuple, parameters.iter().map(|(_, ty)| ty.clone()).collect_vec());
        let result = self.ty(result)?;
        let (expected_inputs, expected_result) =
            expect.ty().map(|ty| self.expected_signature(ty)).unwrap_or_default();
        expected_inputs.iter().try_for_each(|expected| self.equate(expected, &inputs))?;
        expected_result.iter().try_for_each(|expected| self.equate(expected, &result))?;
        let is_once = expect.ty().map_or(Ok(false), |ty| self.is_expected_once(ty))?;
        let is_kind_unknown = match is_once {
            true => is_move && !expect.ty().is_some_and(|ty| self.is_bounded_directly(ty)),
            false => expected_inputs.is_none() && self.may_be_expected_once(expect)?,
        };
        let first = self.locals;
        self.capturing.push((first, Vec::new()));
        let function = self.function(&parameters, &result, body);
        let (_, mut captures) = self.capturing.pop().unwrap_or_default();
        let has_state = captures.iter().any(|(_, is_changed)| *is_changed);
        if has_state && is_kind_unknown {
            return Err(Unread::untyped("whether a closure is only `FnOnce`"));
        }
        captures.iter_mut().for_each(|(_, by_pointer)| *by_pointer &= !is_move);
        self.closures.push(Closure {
            function: function?,
            locals: first..self.locals,
            captures,
            has_state,
            is_once,
            is_move,
            usage: Usage::default(),
        });
        Ok(Expr {
            kind: Kind::Closure(self.closures.len() - 1),
            ty: Ty::new(Head::Callable, [inputs, result]),
        })
    }
}
