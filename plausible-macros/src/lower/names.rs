//! Paths in expressions: the user's functions, constants and constructors, and those of `std`.

use super::calls::{Argument, Callee};
use super::claim::Confirmation;
use super::inference::Key;
use super::iterators::Iter;
use super::measures::Measure;
use super::syntax::{leak, name_of, segments};
use super::types::{Former, Listing, Ty};
use super::values::{Context, Value};
use super::{Lowering, Run};
use crate::source::{Definition, ItemRef, Kind, Namespace};
use plausible_prover::kernel::{Op, Sort, Term};
use quote::ToTokens;
use std::rc::Rc;
use syn::Path;

/// What a path in an expression or a pattern names.
enum Named {
    Constructor(Ty, usize),
    Item(Callee),
    /// A function of `std` that belongs to no type we know.
    Std(String),
    Ours(String),
    /// A function or constant of a standard type.
    OfType(Ty, String),
}

impl Lowering {
    fn named_by(
        &mut self,
        path: &'static Path,
        is_qualified: bool,
        namespace: Namespace,
        context: &Context,
    ) -> Run<Named> {
        let (names, length) = (segments(path), path.segments.len());
        let last = name_of(&path.segments[length - 1].ident);
        if is_qualified {
            return Err(self.unsupported("a qualified path", path, context));
        }
        let (definition, rest) = match context
            .generics
            .iter()
            .find(|(name, _)| *name == names[0] && (length > 1 || name == "Self"))
        {
            Some((_, ty)) if length == 1 => return Ok(Named::Constructor(ty.clone(), 0)),
            Some((name, ty)) if name == "Self" && length == 2 => {
                return self.associated(ty.clone(), &last, path, context);
            }
            Some(_) => return Err(self.unsupported("", path, context)),
            None => context.scope.resolve(&names, namespace)?,
        };
        let unknowns = |this: &mut Lowering, former: Former, count: usize| {
            Ty::Of(
                former,
                (0..count)
                    .map(|index| this.types.unknown_at(context.key(path).with(index), false))
                    .collect(),
            )
        };
        let is_of_a_type = |name: &str| {
            name.rsplit("::").nth(1).is_some_and(|owner| {
                owner.starts_with(char::is_uppercase)
                    || super::types::Int::named(owner).is_some()
                    || owner == "str"
            })
        };
        Ok(match (definition, rest) {
            (Definition::Variant(..), [])
                if length > 1
                    && let Ok(ty) = self.named_ty(path, length - 1, context) =>
            {
                self.associated(ty, &last, path, context)?
            }
            (Definition::Variant(item, name), []) => {
                let index = self.declare(&item)?;
                let ty = unknowns(
                    self,
                    Former::Declared(index),
                    self.declarations[index].parameters.len(),
                );
                self.associated(ty, &name, path, context)?
            }
            (Definition::Item(item), []) if matches!(item.item.kind, Kind::Fn | Kind::Const) => {
                Named::Item(Callee { item, generics: Vec::new() })
            }
            (Definition::Item(item), [])
                if matches!(item.item.kind, Kind::Struct | Kind::Alias) =>
            {
                Named::Constructor(self.named_ty(path, length, context)?, 0)
            }
            (Definition::Item(_), [_]) => {
                let ty = self.named_ty(path, length - 1, context)?;
                self.associated(ty, &last, path, context)?
            }
            (Definition::Std(name), []) => match name.rsplit_once("::") {
                Some(("option::Option", variant @ ("None" | "Some"))) => Named::Constructor(
                    unknowns(self, Former::Option, 1),
                    usize::from(variant == "Some"),
                ),
                Some(("result::Result", variant @ ("Ok" | "Err"))) => Named::Constructor(
                    unknowns(self, Former::Result, 2),
                    usize::from(variant == "Err"),
                ),
                Some(("cmp::Ordering", variant)) => {
                    self.associated(Ty::Ordering, variant, path, context)?
                }
                Some(("cmp::Ord" | "clone::Clone" | "boxed::Box" | "rc::Rc" | "sync::Arc", _)) => {
                    Named::Std(name)
                }
                _ if length > 1 && is_of_a_type(&name) => {
                    let ty = self.named_ty(path, length - 1, context)?;
                    self.associated(ty, &last, path, context)?
                }
                _ => Named::Std(name),
            },
            (Definition::Ours(name), []) => Named::Ours(name),
            _ => return Err(self.unsupported("", path, context)),
        })
    }

    fn associated(&mut self, ty: Ty, name: &str, path: &Path, context: &Context) -> Run<Named> {
        let is_enum = matches!(ty, Ty::Ordering | Ty::Of(Former::Option | Former::Result, _))
            || self.declaration(&ty).is_some_and(|own| own.item.item.kind == Kind::Enum);
        if let Some(variant) =
            self.variants(&ty)?.iter().position(|variant| is_enum && variant.name == name)
        {
            return Ok(Named::Constructor(ty, variant));
        }
        context.scope.ensure_no_trait_has(name)?;
        if context.is_claim()
            && let Some(declaration) = self.declaration(&ty)
            && declaration.parameters.is_empty()
        {
            let mut owner = path.clone();
            owner.segments = path.segments.iter().take(path.segments.len() - 1).cloned().collect();
            self.confirm(Confirmation::Owner(leak(owner), declaration.item.path()));
        }
        Ok(self
            .inherent(&ty, name, context.key(path))?
            .map_or(Named::OfType(ty, name.to_owned()), Named::Item))
    }

    /// A method or constant in one of the type's own `impl` blocks. Rust allows only one.
    pub(super) fn inherent(&mut self, ty: &Ty, name: &str, key: Key) -> Run<Option<Callee>> {
        let Some(declaration) = self.declaration(ty) else { return Ok(None) };
        let copy = Key(self.types.instance_at(key.with(97)), 0, 0);
        for (block, member) in declaration.item.implementations_with(name) {
            let Some(header) = self.parsed.header(&block).filter(|header| header.trait_.is_none())
            else {
                continue;
            };
            let mut context = Context::of_item(&block, Vec::new(), copy);
            let names = self.type_parameters(&header.generics, &context)?;
            let mut generics: Vec<_> = names
                .into_iter()
                .enumerate()
                .map(|(index, name)| {
                    (name, self.types.unknown_at(context.key(header).with(index), false))
                })
                .collect();
            context.generics = generics.clone().into();
            // With pointers erased, `Tree<Box<u8>>` and `Tree<u8>` would look alike.
            let is_general = crate::tokens::idents(&header.self_ty)
                .iter()
                .rev()
                .take(declaration.parameters.len())
                .all(|word| generics.iter().any(|(name, _)| word == name));
            if is_general
                && self
                    .ty(&header.self_ty, &context)
                    .is_ok_and(|own| own.former() == ty.former() && self.types.unify(&own, ty))
            {
                block.ensure_plain()?;
                generics.push(("Self".to_owned(), ty.clone()));
                return Ok(Some(Callee { item: member, generics }));
            }
        }
        Ok(None)
    }

    pub(super) fn constructor(
        &mut self,
        path: &'static Path,
        is_qualified: bool,
        has_braces: bool,
        context: &Context,
    ) -> Run<Option<(Ty, usize)>> {
        match self.named_by(
            path,
            is_qualified,
            if has_braces { Namespace::Type } else { Namespace::Value },
            context,
        )? {
            Named::Constructor(ty, variant) => Ok(Some((ty, variant))),
            _ => Ok(None),
        }
    }

    pub(super) fn constant_at(
        &mut self,
        path: &'static Path,
        is_qualified: bool,
        context: &Context,
    ) -> Run<Option<Value>> {
        let value = match self.named_by(path, is_qualified, Namespace::Value, context)? {
            Named::Item(Callee { item, generics }) if item.item.kind == Kind::Const => {
                self.constant_item(&item, generics)?
            }
            Named::OfType(Ty::Int(int), name) => match (name.as_str(), int.range()) {
                ("MIN", Some((end, _))) | ("MAX", Some((_, end))) => {
                    Value::Data(self.problem.program.int(end), Ty::Int(int))
                }
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        if let (Value::Data(term, ty), true) = (&value, context.is_claim())
            && let (Some(number), Ty::Int(_)) =
                (self.problem.program.as_int(*term), self.types.resolve(ty))
            && !self.types.inferring
        {
            self.confirm(Confirmation::Constant(path, number));
        }
        Ok(Some(value))
    }

    fn constant_item(&mut self, item: &ItemRef, generics: Vec<(String, Ty)>) -> Run<Value> {
        let syntax: &'static syn::ItemConst = self.parsed.item(item)?;
        let context = Context::of_item(item, generics, Key::default());
        let ty = self.ty(&syntax.ty, &context)?;
        Ok(Value::Data(self.eval_as(&syntax.expr, &ty, &context)?, ty))
    }

    pub(super) fn path_value(
        &mut self,
        expr: &'static syn::Expr,
        path: &'static syn::ExprPath,
        context: &Context,
    ) -> Run<Value> {
        let namespace = if context.is_claim() { Namespace::Confirmed } else { Namespace::Value };
        match self.named_by(&path.path, path.qself.is_some(), namespace, context)? {
            Named::Constructor(ty, variant)
                if self.variants(&ty)?.get(variant).is_some_and(|own| own.fields.is_empty()) =>
            {
                self.construct(variant, &[], ty, path, context)
            }
            Named::Item(callee) if callee.item.item.kind == Kind::Fn => {
                Ok(Value::Callable(expr, context.clone()))
            }
            _ => Ok(self
                .constant_at(&path.path, path.qself.is_some(), context)?
                .unwrap_or(Value::Callable(expr, context.clone()))),
        }
    }

    pub(super) fn call_path<T: ToTokens>(
        &mut self,
        path: &'static syn::ExprPath,
        arguments: Vec<Argument>,
        syntax: &T,
        context: &Context,
    ) -> Run<Value> {
        let namespace = if context.is_claim() { Namespace::Confirmed } else { Namespace::Value };
        let (named, key) = (
            self.named_by(&path.path, path.qself.is_some(), namespace, context)?,
            context.key(path),
        );
        if path.path.segments.last().is_some_and(|last| !last.arguments.is_none()) {
            return Err(self.unsupported("explicit type arguments", path, context));
        }
        if let Named::Item(callee) = named {
            if context.is_claim() && callee.generics.is_empty() {
                self.confirm_function(&path.path, &callee.item, context)?;
            }
            return self.call_function(callee, arguments, key, syntax, context);
        }
        if context.is_claim() {
            self.ensure_not_shadowed(&path.path, context)?;
        }
        let value = |argument: Argument| match argument {
            Argument::Value(value) => Ok(value),
            Argument::Borrowed(_) => Err(self.unsupported("this `&mut` argument", syntax, context)),
        };
        let mut values: Vec<Value> = arguments.into_iter().map(value).collect::<Run<_>>()?;
        match (named, values.len()) {
            (Named::Constructor(ty, variant), count) => {
                let variants = self.variants(&ty)?;
                let fields = variants
                    .get(variant)
                    .map(|own| &own.fields)
                    .filter(|fields| fields.len() == count)
                    .ok_or_else(|| self.unsupported("", syntax, context))?;
                let terms: Vec<Term> = values
                    .into_iter()
                    .zip(fields)
                    .map(|(value, field)| self.expect(value, &field.ty, syntax, context))
                    .collect::<Run<_>>()?;
                self.construct(variant, &terms, ty, syntax, context)
            }
            (Named::Ours(name), 1) if let Some(measure) = Measure::named(&name) => {
                let (term, ty) = self.data(values.remove(0), syntax, context)?;
                self.built_in_measure(measure, term, &ty, syntax, context)
            }
            (Named::Std(name), count) => match (name.as_str(), count) {
                (
                    "boxed::Box::new" | "rc::Rc::new" | "sync::Arc::new" | "rc::Rc::clone"
                    | "sync::Arc::clone" | "convert::identity",
                    1,
                ) => Ok(values.remove(0)),
                ("boxed::Box::as_ref" | "rc::Rc::as_ref", 1) => Ok(values.remove(0)),
                ("iter::once", 1) => Ok(Value::Iter(Rc::new(Iter::Items(values)))),
                ("iter::empty", 0) => Ok(Value::Iter(Rc::new(Iter::Items(values)))),
                ("cmp::max" | "cmp::min" | "cmp::Ord::max" | "cmp::Ord::min", 2)
                | ("clone::Clone::clone", 1) => self.standard_method(
                    name.rsplit("::").next().unwrap_or(&name),
                    values.remove(0),
                    values,
                    key,
                    syntax,
                    context,
                ),
                _ => Err(self.unsupported("this function", path, context)),
            },
            (Named::OfType(ty, name), _) => {
                self.function_of_type(ty, &name, values, key, syntax, context)
            }
            _ => Err(self.unsupported("this function", path, context)),
        }
    }

    fn function_of_type<T: ToTokens>(
        &mut self,
        ty: Ty,
        name: &str,
        mut values: Vec<Value>,
        key: Key,
        syntax: &T,
        context: &Context,
    ) -> Run<Value> {
        match (name, &ty, values.len()) {
            ("new", Ty::Text, 0) => Ok(Value::Data(
                self.problem.program.make(&Op::Text("".into()), &[], Sort::Text),
                ty,
            )),
            ("new", Ty::Of(Former::List(Listing::Sequence), _), 0) => self.built(0, &[], ty),
            ("with_capacity", Ty::Of(Former::List(Listing::Sequence), _), 1) => {
                // A capacity past `isize::MAX` bytes panics; one that a list already has does not.
                let capacity = self.expect(values.remove(0), &Ty::USIZE, syntax, context)?;
                let is_length = matches!(self.problem.program.node(capacity).op, Op::Call(function) if self.helpers.values().any(|&own| own == function) && self.problem.program.functions[function].name == "len");
                let modest = if is_length {
                    Term::TRUE
                } else {
                    self.problem.program.within(capacity, None, Some(1 << 24))
                };
                self.obligation(modest, syntax, context);
                self.built(0, &[], ty)
            }
            ("from", Ty::Text, 1) => {
                Ok(Value::Data(self.expect(values.remove(0), &ty, syntax, context)?, ty))
            }
            ("from" | "try_from", &Ty::Int(int), 1) => {
                let source = self.data(values.remove(0), syntax, context)?;
                // Rust could infer the source from there being only one conversion to choose.
                if !self.types.is_known(&source.1) {
                    return Err(self.not_yet_known(syntax, context));
                }
                if name == "from" {
                    return self.convert(source, &ty, syntax, context);
                }
                let range = self.int_type(&source.1, syntax, context).map(|_| int.range())?;
                let (low, high) =
                    range.ok_or_else(|| self.unsupported("this conversion", syntax, context))?;
                let (fits, error) = (
                    self.problem.program.within(source.0, Some(low), Some(high)),
                    Ty::Opaque { plain: true },
                );
                let (variant, inner) =
                    if self.branch(fits) { (0, source.0) } else { (1, self.placeholder(&error)?) };
                self.built(variant, &[inner], Ty::Of(Former::Result, vec![ty, error]))
            }
            (_, _, 1..) => {
                let receiver =
                    Value::Data(self.expect(values.remove(0), &ty, syntax, context)?, ty);
                self.standard_method(name, receiver, values, key, syntax, context)
            }
            _ => Err(self.unsupported("this function", syntax, context)),
        }
    }
}
