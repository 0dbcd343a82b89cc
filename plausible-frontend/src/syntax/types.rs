//! The grammar of paths, types, bounds and generics.

use super::ast::{Arguments, Generics, Path, Segment, Type};
use super::{Delimiter, Parser, Token, TokenKind};
use crate::unread::Read;
use std::rc::Rc;

impl Parser<'_> {
    /// In a type, arguments need no `::` before them.
    pub fn path(&mut self, in_type: bool) -> Read<Path> {
        let mut path = Path::default();
        if let Some(group) = self.peek_group(Delimiter::Invisible) {
            let may_be_path = group.is_loose()
                || matches!(group.fragment.as_deref(), None | Some("meta" | "path" | "ty"));
            if !may_be_path {
                return self.unexpected();
            }
            self.skip(1);
            match self.within(group.tokens(), Parser::ty)? {
                Type::Path(inner) if !self.at("::") => return Ok(inner),
                ty => path.qualified = Some(Box::new((ty, None))),
            }
            self.expect("::")?;
        } else if self.eat("<") {
            let ty = self.ty()?;
            let of_trait = self.eat_word("as").then(|| self.path(true)).transpose()?;
            path.qualified = Some(Box::new((ty, of_trait)));
            self.expect(">")?;
            self.expect("::")?;
        } else {
            path.is_global = self.eat("::");
        }
        loop {
            path.segments.push(self.segment(in_type)?);
            if !self.eat("::") {
                return Ok(path);
            }
        }
    }

    pub(super) fn segment(&mut self, in_type: bool) -> Read<Segment> {
        let mut segment = Segment::plain(self.name()?);
        if self.at("::") && self.rest.get(2).is_some_and(|token| token.is(b'<')) {
            self.skip(3);
            segment.arguments = self.arguments()?;
        } else if in_type && !self.at("<=") && self.eat("<") {
            segment.arguments = self.arguments()?;
        } else if in_type && let Some(inputs) = self.eat_group(Delimiter::Parenthesis) {
            segment.arguments.types.push(Type::Tuple(self.list_in(inputs, Parser::ty)?));
            segment.arguments.bindings.push(("Output".into(), self.result_type()?));
        }
        Ok(segment)
    }

    pub(super) fn result_type(&mut self) -> Read<Type> {
        if self.eat("->") { self.ty() } else { Ok(Type::Tuple(Vec::new())) }
    }

    /// From after the `<` to after the `>`.
    fn arguments(&mut self) -> Read<Arguments> {
        let mut arguments = Arguments::default();
        while !self.eat(">") {
            if self.at_name() && self.rest.get(1).is_some_and(|token| token.is(b'=')) {
                let name = self.name()?.text;
                self.skip(1);
                arguments.bindings.push((name, self.ty()?));
            } else if self.at_name() && self.is_before_colon() {
                let name = self.name()?.text;
                self.skip(1);
                let takes_arguments =
                    |bound: &Path| bound.segments.iter().any(|own| !own.arguments.is_empty());
                let has_arguments = self.bounds()?.iter().any(takes_arguments);
                arguments.bindings.push((name, Type::Bounded { has_arguments }));
            } else if self.eat_lifetime().is_none() {
                arguments.types.push(self.argument()?);
            }
            if !self.at(">") {
                self.expect(",")?;
            }
        }
        Ok(arguments)
    }

    fn argument(&mut self) -> Read<Type> {
        let is_literal =
            matches!(self.rest.first(), Some(Token { kind: TokenKind::Literal(_), .. }));
        let is_truth = matches!(self.word_at(0), "true" | "false");
        if is_literal || is_truth || self.peek_group(Delimiter::Brace).is_some() {
            return Ok(Type::Constant(Rc::new(self.primary(false)?)));
        }
        if let [minus, _, rest @ ..] = self.rest
            && minus.is(b'-')
        {
            let negative = Parser::whole(&self.rest[..2], Parser::expr)?;
            self.rest = rest;
            return Ok(Type::Constant(Rc::new(negative)));
        }
        self.ty()
    }

    pub fn ty(&mut self) -> Read<Type> {
        self.nested(Parser::unnested_type)
    }

    fn unnested_type(&mut self) -> Read<Type> {
        let goes_on = self
            .rest
            .get(1)
            .is_some_and(|token| matches!(token.kind, TokenKind::Punct(b':', true)));
        if !goes_on && let Some(group) = self.eat_group(Delimiter::Invisible) {
            // A sealed path may name a macro.
            if self.at("!") && !self.at("!=") {
                return self.unexpected();
            }
            return self.within(group.tokens(), Parser::ty);
        }
        if let Some(group) = self.eat_group(Delimiter::Parenthesis) {
            let mut parts = self.list_in(group, Parser::ty)?;
            let is_tuple =
                parts.len() != 1 || group.tokens().last().is_some_and(|last| last.is(b','));
            return Ok(if is_tuple { Type::Tuple(parts) } else { parts.remove(0) });
        }
        if let Some(group) = self.eat_group(Delimiter::Bracket) {
            return self.within(group.tokens(), |inner| {
                let element = Box::new(inner.ty()?);
                Ok(match inner.eat(";") {
                    true => Type::Array(element, Box::new(Type::Constant(Rc::new(inner.expr()?)))),
                    false => Type::Slice(element),
                })
            });
        }
        if self.eat("&") {
            self.eat_lifetime();
            return Ok(Type::Reference { is_mut: self.eat_word("mut"), to: Box::new(self.ty()?) });
        }
        if self.eat("*") {
            self.skip(1);
            return self.ty().map(|_| Type::Other("a raw pointer"));
        }
        self.binder()?;
        Ok(if self.eat("!") {
            Type::Never
        } else if self.eat_word("_") {
            Type::Inferred
        } else if self.eat_word("impl") {
            let bounds = self.bounds()?;
            self.impl_traits.push(bounds);
            Type::Impl(self.impl_traits.len() - 1)
        } else if self.eat_word("dyn") {
            Type::Dyn(self.bounds()?)
        } else if self.eat_word("fn") {
            let Some(inputs) = self.eat_group(Delimiter::Parenthesis) else {
                return self.unexpected();
            };
            Type::Function(self.list_in(inputs, Parser::input_type)?, Box::new(self.result_type()?))
        } else {
            let path = self.path(true)?;
            if !self.at("!=") && self.eat("!") {
                return Ok(Type::Macro(path, self.macro_input()?));
            }
            Type::Path(path)
        })
    }

    /// That of a function pointer's parameter, which may have a name.
    fn input_type(&mut self) -> Read<Type> {
        if self.is_before_colon() {
            self.skip(2);
        }
        self.ty()
    }

    fn is_before_colon(&self) -> bool {
        let after = Parser::new(self.rest.get(1..).unwrap_or_default());
        after.at(":") && !after.at("::")
    }

    /// Passes over `for<'a>`.
    pub(super) fn binder(&mut self) -> Read<()> {
        if self.word_at(0) == "for" && self.rest.get(1).is_some_and(|token| token.is(b'<')) {
            self.skip(1);
            self.generics()?;
        }
        Ok(())
    }

    /// The traits among some bounds. Lifetimes, `?Sized` and `use<..>` are passed over.
    pub(super) fn bounds(&mut self) -> Read<Vec<Path>> {
        let mut traits = Vec::new();
        loop {
            self.binder()?;
            if self.eat("?") {
                self.path(true)?;
            } else if self.eat_word("use") {
                self.expect("<")?;
                self.arguments()?;
            } else if let Some(group) = self.eat_group(Delimiter::Parenthesis) {
                traits.extend(self.within(group.tokens(), Parser::bounds)?);
            } else if let Some(sealed) = self.peek_group(Delimiter::Invisible) {
                if sealed.fragment.as_deref().is_some_and(|kind| kind != "path") {
                    return self.unexpected();
                }
                traits.push(self.path(true)?);
            } else if self.at_name() || self.at("::") {
                traits.push(self.path(true)?);
            } else if self.eat_lifetime().is_none() && !self.at_end_of_bounds() {
                return self.unexpected();
            }
            if !self.eat("+") {
                return Ok(traits);
            }
        }
    }

    fn at_end_of_bounds(&self) -> bool {
        self.rest.first().is_none_or(|next| {
            b",;=>".iter().any(|mark| next.is(*mark))
                || next.word() == "where"
                || next.delimited(Delimiter::Brace).is_some()
        })
    }

    fn bounds_on(&mut self, ty: Option<Type>, generics: &mut Generics) -> Read<()> {
        let start = self.rest;
        let bounds = self.bounds()?;
        let relaxes = |token: &Token| {
            token.as_group().and_then(|group| group.tokens().first()).unwrap_or(token).is(b'?')
        };
        if let Some(Type::Path(path)) = &ty
            && self.since(start).iter().any(relaxes)
        {
            generics.maybe_unsized.extend(path.as_name().map(|name| name.text.clone()));
        }
        generics.bounds.extend(bounds.into_iter().filter_map(|bound| Some((ty.clone()?, bound))));
        Ok(())
    }

    pub(super) fn generics(&mut self) -> Read<Generics> {
        let mut generics = Generics::default();
        let mut is_open = self.eat("<");
        while is_open && !self.eat(">") {
            if self.eat_lifetime().is_some() {
                self.eat(":").then(|| self.bounds()).transpose()?;
            } else {
                let is_const = self.eat_word("const");
                let name = self.name()?.text;
                if is_const {
                    self.expect(":")?;
                    generics.constants.push((name.clone(), self.ty()?));
                } else if self.eat(":") {
                    self.bounds_on(Some(Type::Path(Path::of(&[&name]))), &mut generics)?;
                }
                let default = self.eat("=").then(|| self.argument()).transpose()?;
                generics.parameters.push((name, default));
            }
            is_open = self.eat(",") || self.expect(">").map(|()| false)?;
        }
        Ok(generics)
    }

    pub(super) fn where_clause(&mut self, generics: &mut Generics) -> Read<()> {
        let mut goes_on = self.eat_word("where");
        while goes_on
            && !(self.rest.is_empty()
                || self.at(";")
                || self.at("=")
                || self.peek_group(Delimiter::Brace).is_some())
        {
            self.binder()?;
            let ty = self.eat_lifetime().is_none().then(|| self.ty()).transpose()?;
            self.expect(":")?;
            self.bounds_on(ty, generics)?;
            goes_on = self.eat(",");
        }
        Ok(())
    }
}
