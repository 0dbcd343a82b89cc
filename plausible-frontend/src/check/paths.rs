//! Paths as values: variables, functions, constants and constructors.

use super::Checker;
use super::tree::{Callee, Expr, Kind};
use crate::index::{Applied, Definition, Item, Namespace};
use crate::syntax::Name;
use crate::syntax::ast::{Arguments, ItemKind, Path, Segment, Style, Variant};
use crate::syntax::macro_rules::may_name_variables;
use crate::types::{Head, Int, Omitted, Ty, Written, fields_of, generics_of, signature_of};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;
use std::rc::Rc;

pub(super) enum Named {
    Value(Expr),
    Item(Callee),
    Variant(Ty, usize),
}

impl Checker {
    /// An item in a block is in scope all through it, and hides a variable from outside.
    fn variable(&mut self, name: &Name) -> Read<Option<Expr>> {
        let Some((_, local, ty, site)) =
            self.names.variables.iter().rfind(|(own, ..)| own == name).cloned()
        else {
            let is_near = self.names.variables.iter().any(|(own, ..)| own.text == name.text)
                && may_name_variables(name.mark);
            // `let` can hide a function, but not a constant or a constructor.
            let cannot_be_hidden = || match self.site.scope.lookup(&name.text, Namespace::Value) {
                Ok(Some(Definition::Item(item))) => item.kind() != ItemKind::Function,
                _ => true,
            };
            if is_near
                || self.names.enclosing.contains(&name.text)
                    && !(name.text.starts_with(char::is_uppercase) && cannot_be_hidden())
            {
                return Err(Unread::uncertain(format!(
                    "`{}` may be a variable of the enclosing function",
                    name.text
                )));
            }
            return Ok(None);
        };
        for scope in self.site.scope.ancestors().take_while(|scope| !Rc::ptr_eq(scope, &site.scope))
        {
            if scope.lookup_own(&name.text, Namespace::Value)?.is_some() {
                return Ok(None);
            }
        }
        self.note_used(local, false);
        Ok(Some(Expr { kind: Kind::Local(local), ty }))
    }

    /// Gives `item` its own arguments after those of its owner, and requires its bounds.
    pub(super) fn callee(
        &mut self,
        item: &Item,
        outer: Vec<Ty>,
        written: &Arguments,
    ) -> Read<Callee> {
        item.certain()?;
        // Even if it is never run: an `async` one does not give the type that is written.
        if let Some(what) = item.header()?.qualifier {
            return Err(Unread::construct(what).at(item.raw.place()));
        }
        // To any other function its name means the test.
        if item.attributes.iter().any(Applied::is_property)
            && self.item.as_ref().is_some_and(|caller| caller != item)
        {
            return Err(Unread::construct(format!("a call of the property `{}`", item.name())));
        }
        if item.header()?.generics.parameters.iter().any(|(_, default)| default.is_some()) {
            return Err(Unread::construct("a default for a function's type parameter"));
        }
        let generics = generics_of(item)?;
        let own = self.written().arguments(item, Vec::new(), written, Omitted::Inferred)?;
        let mut args = outer;
        args.extend(own.iter().map(|arg| self.solver.normalized(arg)));
        args.resize_with(generics.count, || self.solver.fresh());
        self.solver.require(&generics, &args);
        let callee = Callee { item: item.clone(), args: args.into() };
        self.found.callees.push(callee.clone());
        Ok(callee)
    }

    pub(super) fn signature(&mut self, callee: &Callee) -> Read<(Vec<Ty>, Ty)> {
        let signature = signature_of(&callee.item)?;
        let parameters = signature
            .parameters
            .iter()
            .map(|ty| self.solver.instantiate(ty, &callee.args))
            .collect_vec();
        Ok((parameters, self.solver.instantiate(&signature.ty, &callee.args)))
    }

    /// The type of a struct or an enum that is being built, with its bounds required.
    fn built(&mut self, item: &Item, written: &Arguments) -> Read<Ty> {
        let ty =
            self.written().defined(&Definition::Item(item.clone()), written, Omitted::Inferred)?;
        let ty = self.solver.normalized(&ty);
        self.solver.require(&*generics_of(item)?, &ty.args);
        Ok(ty)
    }

    pub(super) fn named(&mut self, path: &Path, namespace: Namespace) -> Read<Named> {
        if let Some(name) = path.as_name().filter(|_| namespace == Namespace::Value) {
            if let Some(variable) = self.variable(name)? {
                return Ok(Named::Value(variable));
            }
            let constant = self.written().declarer_of_constant(&name.text);
            if let Some((declarer, ty)) =
                constant.filter(|_| self.written().parameter(path).is_some())
            {
                let value = self.written().path(path, Omitted::Defaults)?;
                let ty = Written { site: &declarer.site(), item: None }.ty(&ty)?;
                return Ok(Named::Item(self.callee(
                    &crate::index::Crate::std_item("PARAMETER"),
                    vec![value, ty],
                    &Arguments::default(),
                )?));
            }
        }
        let Some((last, before)) = path.segments.split_last() else {
            return Err(Unread::construct("this path"));
        };
        let owner = Path { segments: before.to_vec(), ..path.clone() };
        if let Some((ty, Some(of))) = path.qualified.as_deref().filter(|_| before.is_empty()) {
            let own = self.written().ty(ty)?;
            return self.trait_member(of, own, last, Omitted::Defaults);
        }
        let is_typed = path.qualified.is_some()
            || (self.written().parameter(path).is_some()
                && (!before.is_empty() || &*last.name.text == "Self"));
        if is_typed {
            let ty = self.written().path(
                if before.is_empty() && path.qualified.is_none() { path } else { &owner },
                Omitted::Inferred,
            )?;
            let ty = self.solver.normalized(&ty);
            let ty = self.known(&ty)?;
            return if before.is_empty() && path.qualified.is_none() {
                Ok(Named::Variant(ty, 0))
            } else {
                self.associated(&ty, last, namespace)
            };
        }
        match self.site.scope.resolve_prefix(path, namespace)? {
            (Definition::Item(of), length)
                if of.kind() == ItemKind::Trait && length == before.len() =>
            {
                self.trait_member(&owner, Head::Omitted.into(), last, Omitted::Inferred)
            }
            (Definition::Variant(item, index), _) => {
                let written = before
                    .last()
                    .map(|owner| &owner.arguments)
                    .filter(|written| !written.is_empty());
                Ok(Named::Variant(self.built(&item, written.unwrap_or(&last.arguments))?, index))
            }
            (Definition::Item(item), length) if length == path.segments.len() => {
                match item.kind() {
                    ItemKind::Struct => Ok(Named::Variant(self.built(&item, &last.arguments)?, 0)),
                    ItemKind::Alias => {
                        let ty = self.written().path(path, Omitted::Inferred)?;
                        let ty = self.solver.normalized(&ty);
                        if let Some(item) = ty.item() {
                            self.solver.require(&*generics_of(item)?, &ty.args);
                        }
                        Ok(Named::Variant(ty, 0))
                    }
                    ItemKind::Function | ItemKind::Const | ItemKind::Static => {
                        self.found.functions.push((path.clone(), item.clone()));
                        self.callee(&item, Vec::new(), &last.arguments).map(Named::Item)
                    }
                    _ => Err(Unread::construct(format!("`{}`", path.text()))),
                }
            }
            (Definition::Foreign(meant), _) => match meant.split_once("::") {
                // The modules such as `std::u8` repeat their types' constants.
                Some((module, name @ ("MAX" | "MIN"))) => {
                    let unread = || Unread::construct(format!("`{}`", path.text()));
                    let ty = Head::Int(Int::named(module).ok_or_else(unread)?).into();
                    self.associated(&ty, &Path::of(&[name]).segments[0], namespace)
                }
                _ => Err(Unread::construct(format!("`{}`", path.text()))),
            },
            _ if before.is_empty() => Err(Unread::construct(format!("`{}`", path.text()))),
            _ => {
                let ty = self.written().path(&owner, Omitted::Inferred)?;
                let ty = self.solver.normalized(&ty);
                let ty = self.known(&ty)?;
                self.associated(&ty, last, namespace)
            }
        }
    }

    fn trait_member(
        &mut self,
        of: &Path,
        own: Ty,
        last: &Segment,
        omitted: Omitted,
    ) -> Read<Named> {
        let unread = || Unread::construct(format!("`{}::{}`", of.text(), last.name.text));
        let (of, args) = self.written().trait_ref(of, own, omitted)?.ok_or_else(unread)?;
        let member = of.member(&last.name.text, false)?.ok_or_else(unread)?;
        let args = args.iter().map(|arg| self.solver.normalized(arg)).collect_vec();
        self.callee(&member, args, &last.arguments).map(Named::Item)
    }

    fn associated(&mut self, ty: &Ty, last: &Segment, namespace: Namespace) -> Read<Named> {
        let is_meant = |variant: &Variant| {
            variant.name == last.name.text
                && (namespace == Namespace::Type || variant.style != Style::Braced)
        };
        if let Some(item) = ty.item().filter(|item| item.kind() == ItemKind::Enum)
            && let Some(index) = item.header()?.variants.iter().position(is_meant)
        {
            let own = self.built(item, &last.arguments)?;
            self.equate(ty, &own)?;
            return Ok(Named::Variant(own, index));
        }
        self.associated_item(ty, last).map(Named::Item)
    }

    /// The type and the variant that a struct expression or pattern names.
    pub(super) fn variant_named(&mut self, path: &Path) -> Read<(Ty, usize)> {
        match self.named(path, Namespace::Type)? {
            Named::Variant(ty, index) if self.solver.shallow(&ty).item().is_some() => {
                Ok((self.solver.shallow(&ty), index))
            }
            _ => Err(Unread::construct(format!("`{}`", path.text()))),
        }
    }

    pub(super) fn field_types(&mut self, ty: &Ty, variant: usize) -> Read<Vec<Ty>> {
        let unread = || Unread::construct(format!("making a `{ty}`"));
        let item = ty.item().ok_or_else(unread)?;
        self.found.opened.push(item.clone());
        let variants = fields_of(item)?;
        Ok(variants
            .get(variant)
            .ok_or_else(unread)?
            .iter()
            .map(|field| self.solver.instantiate(field, &ty.args))
            .collect_vec())
    }

    pub(super) fn path_value(&mut self, path: &Path) -> Read<Expr> {
        let named = self.named(path, Namespace::Value)?;
        self.named_value(named)
    }

    pub(super) fn named_value(&mut self, named: Named) -> Read<Expr> {
        let callable = |parameters: Vec<Ty>, result: Ty| {
            Ty::new(Head::Callable, [Ty::new(Head::Tuple, parameters), result])
        };
        Ok(match named {
            Named::Value(value) => value,
            Named::Item(callee) => {
                let (parameters, ty) = self.signature(&callee)?;
                match callee.item.kind() {
                    ItemKind::Function if !callee.item.is("PARAMETER") => {
                        Expr { kind: Kind::Function(callee), ty: callable(parameters, ty) }
                    }
                    _ => Expr { kind: Kind::Call(callee, Vec::new(), self.origin(None)), ty },
                }
            }
            Named::Variant(ty, index) => {
                let fields = self.field_types(&ty, index)?;
                match ty
                    .item()
                    .and_then(|item| item.header().ok())
                    .map(|header| header.variants[index].style)
                {
                    Some(Style::Tuple) => {
                        Expr { kind: Kind::Constructor(index), ty: callable(fields, ty) }
                    }
                    _ => Expr { kind: Kind::Build(index, Vec::new(), None), ty },
                }
            }
        })
    }
}
