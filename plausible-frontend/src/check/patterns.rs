//! Patterns, with their default binding modes written out.

use super::Checker;
use super::expressions::Expect;
use super::paths::Named;
use super::tree::{Binding, Kind, Pattern};
use crate::index::{Definition, Expansion, Namespace};
use crate::syntax::ast::{self, ItemKind, Path, Segment};
use crate::syntax::{Name, Parser};
use crate::types::{Head, Ty};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;

/// How a pattern is being read.
#[derive(Clone, Copy)]
struct Mode {
    binding: Binding,
    /// Where the whole pattern's variables start, which its alternatives share.
    first: usize,
}

fn is_named_rest(pattern: &ast::Pattern) -> bool {
    matches!(pattern, ast::Pattern::Name { also: Some(also), .. } if matches!(**also, ast::Pattern::Rest))
}

impl Checker {
    pub(super) fn whole_pattern(&mut self, pattern: &ast::Pattern, ty: &Ty) -> Pattern {
        self.pattern(
            pattern,
            ty,
            Mode { binding: Binding::Value, first: self.names.variables.len() },
        )
    }

    fn pattern(&mut self, pattern: &ast::Pattern, ty: &Ty, mode: Mode) -> Pattern {
        self.fallible_pattern(pattern, ty, mode).unwrap_or_else(|unread| {
            self.note(unread);
            self.bind_in_error(pattern, mode);
            Pattern::Wild
        })
    }

    fn bind_in_error(&mut self, pattern: &ast::Pattern, mode: Mode) {
        match pattern {
            ast::Pattern::Name { name, .. } => drop(self.bind(name, Head::Error.into(), mode)),
            ast::Pattern::Reference { to, .. } => self.bind_in_error(to, mode),
            ast::Pattern::Tuple(_, parts)
            | ast::Pattern::Slice(parts)
            | ast::Pattern::Or(parts) => {
                parts.iter().for_each(|part| self.bind_in_error(part, mode))
            }
            ast::Pattern::Struct(_, fields) => {
                fields.iter().for_each(|(_, field)| self.bind_in_error(field, mode))
            }
            _ => {}
        }
    }

    fn bind(&mut self, name: &Name, ty: Ty, mode: Mode) -> Read<usize> {
        if let Some((_, local, known, _)) =
            self.names.variables[mode.first..].iter().find(|(own, ..)| own == name).cloned()
        {
            return self.equate(&known, &ty).map(|()| local);
        }
        let local = self.new_local();
        self.found.named.push((name.text.clone(), ty.clone()));
        self.names.variables.push((name.clone(), local, ty, self.site.clone()));
        Ok(local)
    }

    /// For the names that a macro of `std` binds. An item of the user's turns one into a pattern.
    pub(super) fn ensure_are_variables(&self, names: [&str; 2]) -> Read<()> {
        for name in names {
            if self.is_constant(&Name { text: name.into(), mark: 0 })? {
                return Err(Unread::construct(format!("a macro that binds the item `{name}`")));
            }
        }
        Ok(())
    }

    fn is_constant(&self, name: &Name) -> Read<bool> {
        let path = Path::of(&[&name.text]);
        if self.written().parameter(&path).is_some() && &*name.text != "Self" {
            return Err(Unread::construct("a pattern named like a generic parameter"));
        }
        Ok(match self.site.scope.lookup_for_pattern(&name.text) {
            Ok(Some(Definition::Item(item))) => item.kind() != ItemKind::Function,
            // An import may have renamed it.
            Ok(Some(Definition::Foreign(own))) => {
                own.rsplit(':')
                    .take(1)
                    .chain([&*name.text])
                    .any(|name| name.starts_with(char::is_uppercase))
                    || matches!(self.site.scope.resolve(&path, Namespace::Value), Ok(Definition::Item(item)) if item.kind() != ItemKind::Function)
            }
            // A glob may bring the variants of an enum that is not read.
            Ok(found) => found.is_some() || name.text.starts_with(char::is_uppercase),
            Err(unread) => return Err(unread),
        })
    }

    fn fallible_pattern(&mut self, pattern: &ast::Pattern, ty: &Ty, mode: Mode) -> Read<Pattern> {
        match pattern {
            ast::Pattern::Wild | ast::Pattern::Rest => return Ok(Pattern::Wild),
            ast::Pattern::Name { name, by_ref: false, is_mut: false, also: None }
                if self.is_constant(name)? =>
            {
                let path = Path { segments: vec![Segment::plain(name.clone())], ..Path::default() };
                let variables = std::mem::take(&mut self.names.variables);
                let value = ast::Pattern::Value(Box::new(ast::Expr {
                    kind: ast::ExprKind::Path(path),
                    place: self.place.clone(),
                }));
                let checked = self.fallible_pattern(&value, ty, mode);
                self.names.variables = variables;
                return checked;
            }
            ast::Pattern::Name { name, by_ref, is_mut, also } => {
                let binding = match (by_ref, is_mut) {
                    (true, true) => Binding::Mutable,
                    (true, false) => Binding::Shared,
                    (false, true) => Binding::Value,
                    (false, false) => mode.binding,
                };
                let own = if binding == Binding::Value {
                    ty.clone()
                } else {
                    ty.borrowed(binding == Binding::Mutable)
                };
                let local = self.bind(name, own.clone(), mode)?;
                let also = also.as_ref().map_or(Pattern::Wild, |also| self.pattern(also, ty, mode));
                return Ok(Pattern::Bind(local, binding, own, Box::new(also)));
            }
            ast::Pattern::Or(cases) => {
                return Ok(Pattern::Or(
                    cases.iter().map(|case| self.pattern(case, ty, mode)).collect_vec(),
                ));
            }
            ast::Pattern::Macro(path, input) => {
                let Expansion::Tokens(tokens) = self.site.expand(path, input, true)? else {
                    return Err(Unread::construct("this macro in a pattern"));
                };
                let written = Parser::whole(tokens.tokens(), Parser::pattern)?;
                if matches!(written, ast::Pattern::Rest) || is_named_rest(&written) {
                    return Err(Unread::construct("a macro that stands for `..`"));
                }
                return self.fallible_pattern(&written, ty, mode);
            }
            _ => {}
        }
        let mut ty = self.current(ty)?;
        if let ast::Pattern::Reference { is_mut, to: inner } = pattern {
            if !ty.is_reference() {
                let reference = self.fresh().borrowed(*is_mut);
                self.equate(&ty, &reference)?;
                ty = reference;
            }
            return Ok(Pattern::Deref(
                ty.head == Head::RefMut,
                Box::new(self.pattern(
                    inner,
                    &ty.args[0],
                    Mode { binding: Binding::Value, ..mode },
                )),
            ));
        }
        if ty.is_reference() {
            let is_mut = ty.head == Head::RefMut;
            let binding = if is_mut && mode.binding != Binding::Shared {
                Binding::Mutable
            } else {
                Binding::Shared
            };
            return Ok(Pattern::Deref(
                is_mut,
                Box::new(self.fallible_pattern(pattern, &ty.args[0], Mode { binding, ..mode })?),
            ));
        }
        self.structural(pattern, &ty, mode)
    }

    fn structural(&mut self, pattern: &ast::Pattern, ty: &Ty, mode: Mode) -> Read<Pattern> {
        match pattern {
            ast::Pattern::Value(value) => {
                let value = self.expr(value, Expect::Like(ty));
                // A fragment that is a bare name binds, once a macro of ours has passed it on.
                if matches!(value.kind, Kind::Local(_)) {
                    return Err(Unread::construct("a variable that a macro puts in a pattern"));
                }
                let own = self.current(&value.ty)?;
                if own.head == Head::Ref
                    && self.solver.is_unknown(ty)
                    && mode.binding != Binding::Value
                {
                    return Err(Unread::untyped("what a string is matched against"));
                }
                // A string is matched behind the reference that has been passed.
                self.equate(
                    if own.head == Head::Ref && !self.solver.is_unknown(ty) {
                        &own.args[0]
                    } else {
                        &own
                    },
                    ty,
                )?;
                Ok(match value.kind {
                    Kind::Build(variant, ref fields, None) if fields.is_empty() => {
                        Pattern::Variant(variant, Vec::new())
                    }
                    _ => Pattern::Equals(value),
                })
            }
            ast::Pattern::Range { start, end, is_inclusive } => {
                let [start, end] =
                    [start, end].map(|end| end.as_ref().map(|end| self.coerced(end, ty)));
                if self.solver.class(ty) == crate::types::Class::Float {
                    return Err(Unread::construct("a range of floating point as a pattern"));
                }
                Ok(Pattern::Range(start, end, *is_inclusive))
            }
            ast::Pattern::Tuple(None, parts) => {
                if ty.head != Head::Tuple {
                    let own =
                        Ty::new(Head::Tuple, parts.iter().map(|_| self.fresh()).collect_vec());
                    self.equate(ty, &own)?;
                    return self.positional(0, &own.args, parts, mode);
                }
                self.positional(0, &ty.args, parts, mode)
            }
            ast::Pattern::Tuple(Some(path), parts) => {
                let Named::Variant(own, variant) = self.named(path, Namespace::Value)? else {
                    return Err(Unread::not_found(path.text()));
                };
                self.equate(ty, &own)?;
                let fields = self.field_types(&own, variant)?;
                self.positional(variant, &fields, parts, mode)
            }
            ast::Pattern::Struct(path, fields) => {
                let (own, variant) = self.variant_named(path)?;
                self.equate(ty, &own)?;
                let mut checked = Vec::new();
                for (name, field) in fields {
                    let (index, ty) = self
                        .field_of(&own, variant, name)?
                        .ok_or_else(|| Unread::not_found(&**name))?;
                    checked.push((index, self.pattern(field, &ty, mode)));
                }
                Ok(Pattern::Variant(variant, checked))
            }
            ast::Pattern::Slice(parts) => self.slice(parts, ty, mode),
            _ => Err(Unread::construct("this pattern")),
        }
    }

    fn positional(
        &mut self,
        variant: usize,
        fields: &[Ty],
        parts: &[ast::Pattern],
        mode: Mode,
    ) -> Read<Pattern> {
        let rest = parts.iter().position(|part| matches!(part, ast::Pattern::Rest));
        if parts.len() - usize::from(rest.is_some()) > fields.len() {
            return Err(Unread::untyped("a pattern's fields"));
        }
        let position = |index: usize| {
            if rest.is_some_and(|rest| index > rest) {
                fields.len() + index - parts.len()
            } else {
                index
            }
        };
        let each = parts.iter().enumerate().filter(|(index, _)| Some(*index) != rest);
        let checked = each
            .map(|(index, part)| {
                (position(index), self.pattern(part, &fields[position(index)], mode))
            })
            .collect_vec();
        Ok(Pattern::Variant(variant, checked))
    }

    fn slice(&mut self, parts: &[ast::Pattern], ty: &Ty, mode: Mode) -> Read<Pattern> {
        match (&ty.head, ty.args.last().map(|length| self.solver.shallow(length).head)) {
            (Head::Array, Some(Head::Constant(length @ 0..=64)))
                if !parts.iter().any(is_named_rest) =>
            {
                self.positional(0, &vec![ty.args[0].clone(); length as usize], parts, mode)
            }
            (Head::Slice, _) => {
                let rest = parts
                    .iter()
                    .position(|part| is_named_rest(part) || matches!(part, ast::Pattern::Rest));
                let (first, last) =
                    rest.map_or((parts, &[][..]), |rest| (&parts[..rest], &parts[rest + 1..]));
                let [first, last] = [first, last].map(|parts| {
                    parts.iter().map(|part| self.pattern(part, &ty.args[0], mode)).collect_vec()
                });
                Ok(Pattern::Slice(
                    first,
                    rest.map(|rest| Box::new(self.pattern(&parts[rest], ty, mode))),
                    last,
                ))
            }
            _ => Err(Unread::construct(format!(
                "this slice pattern on `{}`",
                self.solver.resolved(ty)
            ))),
        }
    }
}
