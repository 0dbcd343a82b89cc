//! What a written type or bound means.

use super::signatures::parameter_names;
use super::{Goal, Head, Int, Ty, associated_type, constants, signature_of};
use crate::index::{Definition, Expansion, Item, Namespace, Site};
use crate::syntax::Parser;
use crate::syntax::ast::{Arguments, ExprKind, ItemKind, Path, Segment, Type};
use crate::unread::{Cause, Read, Unread};
use plausible_lean::CollectVec;
use std::cell::Cell;
use std::rc::Rc;

/// What a path with no arguments at all gets.
#[derive(Clone, Copy, PartialEq)]
pub enum Omitted {
    Defaults,
    /// In an expression or a pattern.
    Inferred,
}

/// The place in which types are written.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub site: &'a Site,
    /// The item whose parameters are in scope.
    pub item: Option<&'a Item>,
}

thread_local! {
    static NESTING: Cell<u32> = const { Cell::new(0) };
}

impl Written<'_> {
    pub fn ty(self, ty: &Type) -> Read<Ty> {
        if NESTING.get() > 48 {
            return Err(Unread::TOO_LARGE);
        }
        NESTING.set(NESTING.get() + 1);
        let meant = self.unnested(ty);
        NESTING.set(NESTING.get() - 1);
        meant
    }

    pub fn all(self, types: &[Type]) -> Read<Vec<Ty>> {
        types.iter().map(|ty| self.ty(ty)).try_collect_vec()
    }

    fn unnested(self, ty: &Type) -> Read<Ty> {
        Ok(match ty {
            Type::Path(path) => self.path(path, Omitted::Defaults)?,
            Type::Reference { is_mut, to } => self.ty(to)?.borrowed(*is_mut),
            Type::Tuple(parts) => Ty::new(Head::Tuple, self.all(parts)?),
            Type::Slice(element) => Ty::new(Head::Slice, [self.ty(element)?]),
            Type::Array(element, length) => {
                Ty::new(Head::Array, [self.ty(element)?, self.ty(length)?])
            }
            Type::Constant(expr) => match &expr.kind {
                ExprKind::Parenthesised(inner) => {
                    self.ty(&Type::Constant(Rc::new((**inner).clone())))?
                }
                ExprKind::Path(path) if self.parameter(path).is_some() => {
                    self.const_parameter(path)?
                }
                _ if self.names_parameter(expr) => {
                    return Err(Unread::construct("this constant in a type"));
                }
                _ => Head::Constant(
                    constants::value(expr, self.site, Int::USIZE)
                        .ok_or(Unread::construct("this constant in a type"))?,
                )
                .into(),
            },
            Type::Impl(index) => self.impl_trait(*index)?,
            Type::Dyn(bounds) => self.object(bounds)?,
            Type::Function(inputs, result) => {
                Ty::new(Head::Callable, [Ty::new(Head::Tuple, self.all(inputs)?), self.ty(result)?])
            }
            Type::Macro(path, input) => match self.site.expand(path, input, true)? {
                Expansion::Tokens(tokens) if !tokens.may_mention("impl") => {
                    self.ty(&Parser::whole(tokens.tokens(), Parser::ty)?)?
                }
                _ => {
                    return Err(Unread::construct(format!(
                        "the macro `{}!` as a type",
                        path.text()
                    )));
                }
            },
            Type::Never => Head::Never.into(),
            Type::Inferred => Head::Omitted.into(),
            Type::Bounded { .. } => return Err(Unread::construct("a bound such as `Item: Copy`")),
            Type::Other(what) => Head::Opaque((*what).into()).into(),
        })
    }

    fn names_parameter(self, expr: &crate::syntax::ast::Expr) -> bool {
        let names = self.item.and_then(|item| parameter_names(item).ok()).unwrap_or_default();
        matches!(&expr.kind, ExprKind::Block(_, braces) if names.iter().any(|name| braces.may_mention(name)))
    }

    fn impl_trait(self, index: usize) -> Read<Ty> {
        let item = self
            .item
            .filter(|item| item.kind() == ItemKind::Function)
            .ok_or(Unread::construct("`impl Trait` here"))?;
        let count = parameter_names(item)?.len();
        let all = &item.header()?.impl_traits;
        Ok(match all.get(index) {
            Some((false, _)) => Head::Parameter(
                count - all.iter().filter(|(in_result, _)| !in_result).count() + index,
            )
            .into(),
            _ if item.owner.as_ref().is_some_and(|owner| owner.kind() == ItemKind::Trait) => {
                return Err(Unread::construct("`impl Trait` in the result of a trait's method"));
            }
            _ => Ty::new(
                Head::Hidden(item.clone(), index),
                (0..count).map(|index| Head::Parameter(index).into()).collect_vec(),
            ),
        })
    }

    fn object(self, bounds: &[Path]) -> Read<Ty> {
        let first = bounds.first().ok_or(Unread::construct("`dyn`"))?;
        // A call moves a `dyn FnOnce`, which the type of a callable does not say.
        let is_callable = matches!(self.site.scope.resolve_nearby(first, Namespace::Type)?, Some(Definition::Item(of)) if of.is("Fn") || of.is("FnMut"));
        Ok(
            match first
                .segments
                .last()
                .map(|last| (&last.arguments.types[..], &last.arguments.bindings[..]))
            {
                Some(([inputs], [(_, result)])) if is_callable => {
                    Ty::new(Head::Callable, [self.ty(inputs)?, self.ty(result)?])
                }
                _ => Head::Opaque(format!("dyn {}", first.text()).into()).into(),
            },
        )
    }

    /// Where only a constant can stand, a type parameter with its name means nothing.
    fn const_parameter(self, path: &Path) -> Read<Ty> {
        match path.as_name().and_then(|name| self.declarer_of_constant(&name.text)) {
            Some(_) => self.path(path, Omitted::Defaults),
            None => Err(Unread::construct("this constant in a type")),
        }
    }

    /// The item that has a const parameter with this name, and the type that it writes for that.
    pub fn declarer_of_constant(self, name: &str) -> Option<(Item, Type)> {
        let item = self.item?;
        [item].into_iter().chain(&item.owner).find_map(|own| {
            let constants = &own.header().ok()?.generics.constants;
            let (_, ty) = constants.iter().find(|(declared, _)| &**declared == name)?;
            Some((own.clone(), ty.clone()))
        })
    }

    /// The parameter, or the `Self`, that a path starts with.
    pub fn parameter(self, path: &Path) -> Option<Read<Ty>> {
        let first =
            path.segments.first().filter(|_| !path.is_global && path.qualified.is_none())?;
        let item = self.item?;
        if let Some(index) =
            parameter_names(item).ok()?.iter().rposition(|name| *name == first.name.text)
        {
            let is_constant = self.declarer_of_constant(&first.name.text).is_some();
            let namespace = if is_constant { Namespace::Value } else { Namespace::Type };
            let blocks =
                self.site.scope.ancestors().take_while(|own| !Rc::ptr_eq(own, &item.scope));
            let mut shadows = blocks.map(|scope| scope.lookup_own(&first.name.text, namespace));
            let is_shadowed = match shadows.find(|found| *found != Ok(None)) {
                Some(Err(unread)) => return Some(Err(unread)),
                found => found.is_some(),
            };
            if is_constant
                && !matches!(self.site.scope.lookup(&first.name.text, Namespace::Type), Ok(None))
            {
                return Some(Err(Unread::construct("a const parameter named like a type")));
            }
            return (!is_shadowed).then(|| Ok(Head::Parameter(index).into()));
        }
        (&*first.name.text == "Self").then(|| {
            signature_of(item.owner.as_ref().unwrap_or(item)).map(|signature| signature.ty.clone())
        })
    }

    pub fn path(self, path: &Path, omitted: Omitted) -> Read<Ty> {
        let (mut ty, rest) = match (path.qualified.as_deref(), self.parameter(path)) {
            (Some((ty, Some(of))), _) => {
                let (of, args) = self
                    .trait_ref(of, self.ty(ty)?, Omitted::Defaults)?
                    .ok_or_else(|| Unread::construct(format!("the trait `{}`", of.text())))?;
                let first = path.segments.first().ok_or(Unread::construct("this path"))?;
                (
                    projection(&of, &args, first)?.ok_or_else(|| Unread::not_found(path.text()))?,
                    &path.segments[1..],
                )
            }
            // It may write `Self`, whose names are looked up in another way.
            (Some((Type::Macro(..), None)), _) if !path.segments.is_empty() => {
                return Err(Unread::construct("an associated type of a macro's call"));
            }
            (Some((ty, None)), _) => (self.ty(ty)?, &path.segments[..]),
            (None, Some(parameter)) => (parameter?, &path.segments[1..]),
            (None, None) => {
                let (definition, length) =
                    match self.site.scope.resolve_prefix(path, Namespace::Type) {
                        Ok(found) => found,
                        // A constant as an argument parses as a type.
                        Err(unread @ Unread { cause: Cause::NotFound(_), .. }) => {
                            let expr = crate::syntax::ast::Expr {
                                kind: ExprKind::Path(path.clone()),
                                place: Default::default(),
                            };
                            return constants::value(&expr, self.site, Int::USIZE)
                                .map(|value| Head::Constant(value).into())
                                .ok_or(unread);
                        }
                        Err(unread) => return Err(unread),
                    };
                (
                    self.defined(&definition, &path.segments[length - 1].arguments, omitted)?,
                    &path.segments[length..],
                )
            }
        };
        let is_self = starts_with_self(path);
        for segment in rest {
            ty = self
                .associated(&ty, segment, is_self)?
                .ok_or_else(|| Unread::not_found(path.text()))?;
        }
        Ok(ty)
    }

    pub fn defined(
        self,
        definition: &Definition,
        arguments: &Arguments,
        omitted: Omitted,
    ) -> Read<Ty> {
        let is_users = !self.site.scope.krate.is_std;
        Ok(match definition {
            Definition::Primitive(name) => match &**name {
                "bool" => Head::Bool,
                "char" => Head::Char,
                "str" => Head::Str,
                _ => Int::named(name).map_or(Head::Opaque(name.clone()), Head::Int),
            }
            .into(),
            Definition::Foreign(path) => {
                Ty::new(Head::Opaque(path.as_str().into()), self.all(&arguments.types)?)
            }
            // Only of a string is it known that owning it runs no code.
            Definition::Item(item)
                if item.is("Cow")
                    && is_users
                    && self.all(&arguments.types)?.iter().any(|of| of.head != Head::Str) =>
            {
                let args = self.all(&arguments.types)?;
                if matches!(args[0].head, Head::Parameter(_) | Head::Projection(_)) {
                    return Err(Unread::construct("a `Cow` of a type that may be `str`"));
                }
                Ty::new(Head::Opaque("borrow::Cow".into()), args)
            }
            // The model's entries take other arguments than the real ones.
            Definition::Item(item)
                if item.is_std()
                    && item.name().ends_with("Entry")
                    && is_users
                    && !arguments.types.is_empty() =>
            {
                return Err(Unread::construct("a map's entry as a written type"));
            }
            Definition::Item(item) => match item.kind() {
                ItemKind::Struct | ItemKind::Enum => Ty::new(
                    Head::Adt(item.clone()),
                    self.arguments(item, Vec::new(), arguments, omitted)?,
                ),
                ItemKind::Alias => {
                    let args = self.arguments(item, Vec::new(), arguments, omitted)?;
                    substituted(&signature_of(item)?.ty, &args, 1)?
                }
                // A name with a space marks a type that may hold anything.
                ItemKind::Union => Head::Opaque(format!("union {}", item.path()).into()).into(),
                _ => Head::Opaque(format!("dyn {}", item.path()).into()).into(),
            },
            Definition::Module(_) | Definition::Variant(..) => {
                return Err(Unread::untyped("what a path means"));
            }
        })
    }

    /// The arguments of `item`, after those already `known`.
    pub fn arguments(
        self,
        item: &Item,
        mut known: Vec<Ty>,
        written: &Arguments,
        omitted: Omitted,
    ) -> Read<Vec<Ty>> {
        let parameters = &item.header()?.generics.parameters;
        if written.types.len() > parameters.len() {
            return Err(Unread::construct(format!("`{}` with an allocator", item.name())));
        }
        let site = item.site();
        let takes_defaults = omitted == Omitted::Defaults || !written.types.is_empty();
        for (index, (name, default)) in parameters.iter().enumerate() {
            let declared = item.header()?.generics.constants.iter().find(|(own, _)| own == name);
            let given = written.types.get(index).map(|given| (given, self.site));
            if let Some((_, ty)) = declared
                && let Some((Type::Constant(expr), site_of_value)) =
                    given.or(default.as_ref().map(|default| (default, &site)))
                && let Some(int) = (Written { site: &site, item: None }).ty(ty)?.int()
                && constants::value(expr, site_of_value, int)
                    != constants::value(expr, site_of_value, Int::USIZE)
            {
                return Err(Unread::construct("this constant in a type"));
            }
            known.push(match (written.types.get(index), default) {
                (Some(ty), _) => self.ty(ty)?,
                // Here a name can only be a constant's.
                (None, Some(Type::Path(name))) if declared.is_some() && takes_defaults => {
                    let value = crate::syntax::ast::Expr {
                        kind: ExprKind::Path(name.clone()),
                        place: Default::default(),
                    };
                    let written = Written { site: &site, item: Some(item) };
                    substituted(&written.ty(&Type::Constant(Rc::new(value)))?, &known, 0)?
                }
                (None, Some(default)) if takes_defaults => {
                    substituted(&Written { site: &site, item: Some(item) }.ty(default)?, &known, 0)?
                }
                (None, _) => Head::Omitted.into(),
            });
        }
        Ok(known)
    }

    /// None for a trait of `std` that its model lacks.
    pub fn trait_ref(
        self,
        path: &Path,
        own: Ty,
        omitted: Omitted,
    ) -> Read<Option<(Item, Vec<Ty>)>> {
        let arguments = path.segments.last().map(|last| last.arguments.clone()).unwrap_or_default();
        match self.site.scope.resolve(path, Namespace::Type)? {
            Definition::Item(of) if of.kind() == ItemKind::Trait => {
                self.arguments(&of, vec![own], &arguments, omitted).map(|args| Some((of, args)))
            }
            Definition::Foreign(_) if arguments.is_empty() => Ok(None),
            _ => Err(Unread::construct(format!("the trait `{}`", path.text()))),
        }
    }

    fn foreign_path(self, path: &Path) -> Read<String> {
        match self.site.scope.resolve(path, Namespace::Type)? {
            Definition::Foreign(meant) => Ok(meant),
            _ => Err(Unread::not_found(path.text())),
        }
    }

    pub fn goals(self, ty: &Ty, bound: &Path) -> Read<Vec<Goal>> {
        let Some((of, args)) = self.trait_ref(bound, ty.clone(), Omitted::Defaults)? else {
            // An import may have renamed it.
            return Ok(vec![Goal::Foreign(ty.clone(), self.foreign_path(bound)?.into())]);
        };
        let mut goals = vec![Goal::Implements(of.clone(), args.clone().into())];
        for (name, value) in bound.segments.iter().flat_map(|segment| &segment.arguments.bindings) {
            let projected =
                associated_type(&of, &args, name, 0)?.ok_or_else(|| Unread::not_found(&**name))?;
            goals.push(Goal::Equals(projected, self.ty(value)?));
        }
        Ok(goals)
    }

    /// `Self::Name` through the trait being implemented, or else `T::Name` through the bounds on `T`.
    fn associated(self, ty: &Ty, segment: &Segment, is_self: bool) -> Read<Option<Ty>> {
        let around = self.item.into_iter().flat_map(|item| [Some(item), item.owner.as_ref()]);
        let around = around.flatten().collect_vec();
        let is_owner = |item: &&&Item| matches!(item.kind(), ItemKind::Trait | ItemKind::Impl);
        if let Some(owner) = around.iter().find(is_owner).filter(|_| is_self) {
            let own = signature_of(owner)?;
            let implemented = own.implemented.as_ref().filter(|_| own.ty == *ty);
            let found = implemented.map(|(of, args)| projection(of, args, segment)).transpose()?;
            // In an `impl`, rustc looks nowhere else.
            if owner.kind() == ItemKind::Impl || matches!(found, Some(Some(_))) {
                return Ok(found.flatten());
            }
        }
        for item in around {
            let (header, site) = (item.header()?, item.site());
            let written = Written { site: &site, item: Some(item) };
            // The `Self` of an `impl` may be a parameter, but what bounds it does not bound that.
            let is_about = |bounded: &Type| match bounded {
                Type::Path(path) if path.segments.len() == 1 => {
                    starts_with_self(path) == is_self
                        && written.parameter(path).is_some_and(|own| own.as_ref() == Ok(ty))
                }
                _ => false,
            };
            for (_, bound) in header.generics.bounds.iter().filter(|(bounded, _)| is_about(bounded))
            {
                // The bound's own arguments may mention the type that is being looked for.
                if let Definition::Item(of) = site.scope.resolve(bound, Namespace::Type)?
                    && associated_type(&of, &[], &segment.name.text, 0)?.is_some()
                    && let Some((of, args)) =
                        written.trait_ref(bound, ty.clone(), Omitted::Defaults)?
                {
                    return projection(&of, &args, segment);
                }
            }
        }
        Ok(None)
    }
}

fn starts_with_self(path: &Path) -> bool {
    match path.qualified.as_deref() {
        Some((Type::Path(base), None)) => starts_with_self(base),
        Some(_) => false,
        None => path.segments.first().is_some_and(|first| &*first.name.text == "Self"),
    }
}

/// Each `_` becomes a variable of its own, so an argument with one may be used only so often.
fn substituted(ty: &Ty, args: &[Ty], most_uses: usize) -> Read<Ty> {
    let mut uses = vec![0; args.len()];
    ty.map(&mut |part| {
        if let Head::Parameter(index) = part.head
            && let Some(count) = uses.get_mut(index)
        {
            *count += 1;
        }
        None
    });
    let is_open = |arg: &Ty| arg.any(&|part| part.head == Head::Omitted);
    match args.iter().zip(uses).any(|(arg, uses)| uses > most_uses && is_open(arg)) {
        true => Err(Unread::untyped("an argument that is left out and used twice")),
        false => Ok(ty.instantiate(args)),
    }
}

fn projection(of: &Item, args: &[Ty], segment: &Segment) -> Read<Option<Ty>> {
    if !segment.arguments.is_empty() {
        return Err(Unread::construct("a generic associated type"));
    }
    associated_type(of, args, &segment.name.text, 0)
}
