//! Calling the user's functions and closures, and lowering the bodies of those that are called.

use super::expressions::bare;
use super::inference::Key;
use super::types::Ty;
use super::values::{Context, Role, Value};
use super::{Lowering, Run, Unlowered};
use crate::source::ItemRef;
use plausible_prover::Safety;
use plausible_prover::kernel::{Function, Op, Sort, Term};
use quote::ToTokens;
use syn::{Expr, FnArg, Pat, ReceiverKind, ReturnType, Type};

const MAX_INSTANCES: usize = 40;

/// A function of the user's, with `Self` and the type parameters of its `impl`.
#[derive(Clone)]
pub(super) struct Callee {
    pub(super) item: ItemRef,
    pub(super) generics: Vec<(String, Ty)>,
}

/// A function at known types, and the prover's functions that stand for it.
#[derive(Clone)]
pub(super) struct Instance {
    callee: Callee,
    /// Its result, and then the final value of each `&mut` parameter. None for a unit.
    outputs: Vec<Option<usize>>,
    safety: usize,
}

pub(super) enum Argument {
    Value(Value),
    /// A variable, or a field of one, that the callee may change.
    Borrowed(&'static Expr),
}

struct Signature {
    syntax: &'static syn::ItemFn,
    /// Each with whether it is `&mut`.
    parameters: Vec<(Ty, bool)>,
    /// None for `impl Trait`.
    result: Option<Ty>,
}

impl Lowering {
    pub(super) fn argument(&mut self, expr: &'static Expr, context: &Context) -> Run<Argument> {
        match bare(expr) {
            Expr::Reference(reference) if reference.mutability.is_some() => {
                Ok(Argument::Borrowed(&reference.expr))
            }
            _ if context
                .local(expr)
                .is_some_and(|slot| self.state.slots[slot].role == Role::Borrowed) =>
            {
                Ok(Argument::Borrowed(expr))
            }
            _ => self.eval(expr, context).map(Argument::Value),
        }
    }

    /// Whether a method takes `&mut self`.
    pub(super) fn changes_receiver(&mut self, callee: &Callee) -> Run<bool> {
        let syntax: &syn::ItemFn = self.parsed.item(&callee.item)?;
        Ok(syntax.sig.receiver().is_some_and(|receiver| {
            matches!(receiver.kind, ReceiverKind::Reference(_, _, Some(_)))
        }))
    }

    fn signature(&mut self, callee: &Callee, context: &Context) -> Run<Signature> {
        let syntax: &'static syn::ItemFn = self.parsed.item(&callee.item)?;
        if syntax.sig.asyncness.is_some() || !matches!(syntax.sig.safety, syn::Safety::Default) {
            return Err(self.unsupported(
                "an `async` or `unsafe` function",
                &syntax.sig.ident,
                context,
            ));
        }
        let own = callee.generics.iter().find(|(name, _)| name == "Self").map(|(_, ty)| ty.clone());
        let parameter = |input: &'static FnArg| match input {
            FnArg::Receiver(receiver) => match (&receiver.kind, own.clone()) {
                (ReceiverKind::Typed(..), _) | (_, None) => {
                    Err(self.unsupported("this receiver", input, context))
                }
                (kind, Some(own)) => {
                    Ok((own, matches!(kind, ReceiverKind::Reference(_, _, Some(_)))))
                }
            },
            FnArg::Typed(typed) => match &*typed.ty {
                Type::Reference(reference) if reference.mutability.is_some() => {
                    Ok((self.ty(&reference.elem, context)?, true))
                }
                ty => Ok((self.ty(ty, context)?, false)),
            },
        };
        let parameters = syntax.sig.inputs.iter().map(parameter).collect::<Run<_>>()?;
        let result = match &syntax.sig.output {
            ReturnType::Default => Some(Ty::UNIT),
            ReturnType::Type(_, ty) if matches!(**ty, Type::ImplTrait(_)) => None,
            ReturnType::Type(_, ty) => Some(self.ty(ty, context)?),
        };
        Ok(Signature { syntax, parameters, result })
    }

    pub(super) fn call_function(
        &mut self,
        mut callee: Callee,
        arguments: Vec<Argument>,
        key: Key,
        syntax: &dyn ToTokens,
        context: &Context,
    ) -> Run<Value> {
        let function: &'static syn::ItemFn = self.parsed.item(&callee.item)?;
        let copy = Key(self.types.instance_at(key), 0, 0);
        let names = self.type_parameters(
            &function.sig.generics,
            &Context::of_item(&callee.item, Vec::new(), copy),
        )?;
        for (index, name) in names.into_iter().enumerate() {
            callee.generics.insert(0, (name, self.types.unknown_at(Key(0, copy.0, index), false)));
        }
        let inner = Context::of_item(&callee.item, callee.generics.clone(), copy);
        let signature = self.signature(&callee, &inner)?;
        if arguments.len() != signature.parameters.len() {
            return Err(self.unsupported("this call", syntax, context));
        }
        let (mut terms, mut changed) = (Vec::new(), Vec::new());
        for (argument, (ty, is_borrowed)) in arguments.into_iter().zip(&signature.parameters) {
            let value = match argument {
                Argument::Borrowed(place) => {
                    changed.extend(is_borrowed.then_some((place, ty)));
                    self.eval_place(place, context)?
                }
                Argument::Value(_) if *is_borrowed => {
                    return Err(self.unsupported("this `&mut` argument", syntax, context));
                }
                Argument::Value(value) => value,
            };
            terms.push(self.expect(value, ty, syntax, context)?);
        }
        // An accessor is inlined, so that recursion on what it returns is seen to be structural.
        let is_accessor =
            matches!(signature.result.as_ref().map(|ty| self.types.resolve(ty)), Some(Ty::Of(..)))
                && !context.is_claim();
        let may_recurse = self.active.contains(&callee.item) || callee.item.mentions_itself();
        let (Some(result), false) =
            (&signature.result, is_accessor && !may_recurse && changed.is_empty())
        else {
            if may_recurse || !changed.is_empty() {
                return Err(self.unsupported(
                    "a recursive function that returns `impl Trait`",
                    syntax,
                    context,
                ));
            }
            return self.run_body(&callee.item, &signature, &terms, inner).map(|(value, _)| value);
        };
        let outputs: Vec<Ty> = [result]
            .into_iter()
            .chain(changed.iter().map(|(_, ty)| *ty))
            .map(|ty| self.types.resolve(ty))
            .collect();
        let functions = match self.types.inferring {
            true => vec![None; outputs.len()],
            false => {
                let instance = self.instance(callee, &signature, &outputs)?;
                let is_safe = self.problem.program.call(instance.safety, &terms);
                self.require(is_safe);
                instance.outputs
            }
        };
        let mut values = Vec::new();
        for (function, ty) in functions.into_iter().zip(outputs) {
            let term = match function {
                Some(function) => self.problem.program.call(function, &terms),
                None => self.placeholder(&ty)?,
            };
            values.push(Value::Data(term, ty));
        }
        for ((place, _), value) in changed.into_iter().zip(values.drain(1..)) {
            self.assign(place, value, context)?;
        }
        Ok(values.remove(0))
    }

    /// The result, and the slots of the `&mut` parameters.
    fn run_body(
        &mut self,
        item: &ItemRef,
        signature: &Signature,
        arguments: &[Term],
        mut context: Context,
    ) -> Run<(Value, Vec<usize>)> {
        let mut borrowed = Vec::new();
        for ((input, (ty, is_borrowed)), &term) in
            signature.syntax.sig.inputs.iter().zip(&signature.parameters).zip(arguments)
        {
            let value = Value::Data(term, ty.clone());
            let (name, role) = match input {
                FnArg::Receiver(receiver) => (
                    "self".to_owned(),
                    if receiver.mutability.is_some() { Role::Mutable } else { Role::Fixed },
                ),
                FnArg::Typed(typed) if !is_borrowed => {
                    self.bind(&typed.pat, value, &mut context)?;
                    continue;
                }
                FnArg::Typed(typed) => match &*typed.pat {
                    Pat::Ident(name) if name.mutability.is_none() => {
                        (super::syntax::name_of(&name.ident), Role::Borrowed)
                    }
                    _ => return Err(self.unsupported("this parameter", input, &context)),
                },
            };
            let slot = self.new_slot(value, if *is_borrowed { Role::Borrowed } else { role });
            borrowed.extend(is_borrowed.then_some(slot));
            context.name(name, slot);
        }
        context.scope = item.body()?;
        if let Some(name) = item.body()?.shadows(|name| {
            context.slot_of(name).is_some() || context.generics.iter().any(|(own, _)| own == name)
        }) {
            return Err(crate::source::Doubt::Hidden {
                name: format!("`{name}`"),
                by: format!("an item inside `{}`", item.item.name),
            }
            .into());
        }
        let result = signature
            .result
            .clone()
            .unwrap_or_else(|| self.types.unknown_at(context.key(signature.syntax), false));
        self.active.push(item.clone());
        let value =
            self.returning(&result, &signature.syntax.sig.ident, &context, |this, context| {
                this.block(&signature.syntax.block, true, context)
            });
        self.active.pop();
        Ok((value?, borrowed))
    }

    fn instance(
        &mut self,
        mut callee: Callee,
        signature: &Signature,
        outputs: &[Ty],
    ) -> Run<Instance> {
        callee.generics.iter_mut().for_each(|(_, ty)| *ty = self.types.resolve(ty));
        if let Some(known) = self.instances.iter().find(|known| {
            known.callee.item == callee.item && known.callee.generics == callee.generics
        }) {
            return Ok(known.clone());
        }
        if self.instances.len() == MAX_INSTANCES
            || !callee.generics.iter().all(|(_, ty)| self.types.is_known(ty))
        {
            return Err(Unlowered::TooLarge.into());
        }
        let types: Vec<Ty> =
            signature.parameters.iter().map(|(ty, _)| self.types.resolve(ty)).collect();
        let name = &callee.item.item.name;
        let mut functions = Vec::new();
        for ty in outputs {
            let sort = self.sort(ty)?;
            functions.push(if *ty == Ty::UNIT {
                None
            } else {
                Some(self.declare_function(name, &types, sort)?)
            });
        }
        let instance = Instance {
            outputs: functions,
            safety: self.declare_function(name, &types, Sort::Bool)?,
            callee,
        };
        let parameters = self.parameters_of(instance.safety);
        let mut fits = Vec::new();
        for (function, ty) in instance.outputs.iter().zip(outputs) {
            if let (Some(function), Ty::Int(int)) = (function, ty) {
                let (result, (low, high)) =
                    (self.problem.program.call(*function, &parameters), int.safe_range());
                fits.push(self.problem.program.within(
                    result,
                    int.signed.then_some(low),
                    Some(high),
                ));
            }
        }
        self.problem.advice.safeties.push(Safety {
            function: instance.safety,
            results_fit: self.problem.program.all(&fits),
        });
        self.instances.push(instance.clone());
        Ok(instance)
    }

    /// A function whose body is still to come.
    pub(super) fn declare_function(
        &mut self,
        name: &str,
        parameters: &[Ty],
        result: Sort,
    ) -> Run<usize> {
        let (index, sorts) = (
            self.problem.program.functions.len(),
            parameters.iter().map(|ty| self.sort(ty)).collect::<Run<_>>()?,
        );
        for (position, ty) in parameters.iter().enumerate() {
            self.problem.advice.parameters.extend(if let Ty::Int(int) = ty {
                Some((index, position, int.safe_range()))
            } else {
                None
            });
        }
        Ok(self.add_function(name, sorts, result))
    }

    pub(super) fn add_function(
        &mut self,
        name: &str,
        parameters: Vec<Sort>,
        result: Sort,
    ) -> usize {
        let program = &mut self.problem.program;
        let body = program.make(&Op::Unspecified, &[], result);
        program.functions.push(Function {
            name: name.to_owned(),
            parameters,
            result,
            body,
            decreasing: None,
        });
        program.functions.len() - 1
    }

    pub(super) fn parameters_of(&mut self, function: usize) -> Vec<Term> {
        let program = &mut self.problem.program;
        program.functions[function]
            .parameters
            .clone()
            .into_iter()
            .zip(0..)
            .map(|(sort, number)| program.var(number, sort))
            .collect()
    }

    /// Lowers the body of every function that has been called, and of those that they call.
    pub(super) fn lower_instances(&mut self) -> Run<()> {
        let mut next = 0;
        while let Some(Instance { callee, outputs, safety }) = self.instances.get(next).cloned() {
            next += 1;
            let copy = Key(self.types.instance_at(Key(0, 0, next)), 0, 0);
            let context = Context::of_item(&callee.item, callee.generics.clone(), copy);
            let (signature, parameters) =
                (self.signature(&callee, &context)?, self.parameters_of(safety));
            self.next_variable = parameters.len() as u32;
            let runs = self.infer_and_explore(|this| {
                let (value, borrowed) =
                    this.run_body(&callee.item, &signature, &parameters, context.clone())?;
                let (result, _) = this.data(value, &signature.syntax.sig.ident, &context)?;
                Ok([result]
                    .into_iter()
                    .chain(borrowed.into_iter().map(|slot| this.term_in(slot)))
                    .collect::<Vec<Term>>())
            })?;
            self.problem.program.functions[safety].body = self.safety_of(&runs);
            for (index, function) in outputs
                .into_iter()
                .enumerate()
                .filter_map(|(index, function)| Some((index, function?)))
            {
                let unspecified = self.problem.program.functions[function].body;
                self.problem.program.functions[function].body =
                    self.value_of(&runs, unspecified, &|outputs| outputs[index]);
            }
        }
        Ok(())
    }

    /// Calls a closure or a function given as a value.
    pub(super) fn apply(
        &mut self,
        function: &Value,
        arguments: Vec<Value>,
        syntax: &dyn ToTokens,
        context: &Context,
    ) -> Run<Value> {
        match function {
            Value::Callable(Expr::Closure(closure), home)
                if closure.inputs.len() == arguments.len() =>
            {
                let mut inner = home.clone();
                for (index, (pattern, mut argument)) in
                    closure.inputs.iter().zip(arguments).enumerate()
                {
                    if let Value::Data(..) = argument {
                        let ty = self.types.unknown_at(home.key(closure).with(index), false);
                        argument = Value::Data(self.expect(argument, &ty, pattern, home)?, ty);
                    }
                    self.bind(pattern, argument, &mut inner)?;
                }
                let result = match &closure.output {
                    ReturnType::Type(_, ty) => self.ty(ty, home)?,
                    ReturnType::Default => self.types.unknown_at(home.key(closure).with(98), false),
                };
                self.returning(&result, closure, &inner, |this, inner| {
                    this.eval(&closure.body, inner)
                })
            }
            Value::Callable(Expr::Path(path), home) => self.call_path(
                path,
                arguments.into_iter().map(Argument::Value).collect(),
                path,
                home,
            ),
            _ => Err(self.unsupported("a call of this", syntax, context)),
        }
    }

    /// The same, where Rust does not promise that the call is made, so it must have no effect.
    pub(super) fn apply_lazily(&mut self, function: &Value, argument: Value) -> Run<Value> {
        let Value::Callable(syntax, home) = function else {
            return Err(Unlowered::TooLarge.into());
        };
        let outer = std::mem::replace(&mut self.state.frozen, self.state.slots.len());
        let result = self.apply(function, vec![argument], syntax, home);
        self.state.frozen = outer;
        result
    }

    pub(super) fn call(&mut self, call: &'static syn::ExprCall, context: &Context) -> Run<Value> {
        if let (Expr::Path(path), None) = (bare(&call.func), context.local(&call.func)) {
            let arguments = call
                .args
                .iter()
                .map(|argument| self.argument(argument, context))
                .collect::<Run<_>>()?;
            return self.call_path(path, arguments, call, context);
        }
        let function = self.eval(&call.func, context)?;
        let arguments =
            call.args.iter().map(|argument| self.eval(argument, context)).collect::<Run<_>>()?;
        self.apply(&function, arguments, call, context)
    }
}
