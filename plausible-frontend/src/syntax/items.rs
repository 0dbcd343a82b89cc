//! The grammar of items: first their extents, and later their headers.

use super::ast::{
    ExprKind, Field, Header, Import, ItemKind, Path, Pattern, RawItem, Segment, Style, Type,
    Variant,
};
use super::letters::has_one_spelling;
use super::parser::is_reserved;
use super::{Delimiter, Parser, Token, TokenKind};
use crate::unread::Read;
use plausible_lean::CollectVec;
use std::rc::Rc;

/// Whether these tokens end in a macro's name and its `!`.
pub fn opens_call(before: &[Token]) -> bool {
    let [.., name, bang] = before else { return false };
    bang.is(b'!')
        && (name.delimited(Delimiter::Invisible).is_some()
            || (name.name().is_some() && !is_reserved(name.word())))
}

impl<'t> Parser<'t> {
    /// The rest, as items.
    pub fn items(&mut self) -> Read<Vec<RawItem>> {
        let mut items = Vec::new();
        while !self.rest.is_empty() {
            if !self.eat(";") {
                items.push(self.item(true)?.map_or_else(|| self.unexpected(), Ok)?);
            }
        }
        Ok(items)
    }

    /// The next item. Where there is none, nothing is consumed.
    pub fn item(&mut self, macro_calls_too: bool) -> Read<Option<RawItem>> {
        let before = self.rest;
        let attributes = self.attributes();
        let visibility = self.visibility()?;
        if macro_calls_too && let Some(call) = self.sealed_call() {
            let tokens = [call, &self.rest[1..2]].concat();
            self.skip(2);
            let call = Parser::new(&tokens).item(true)?;
            return Ok(call.map(|call| RawItem { attributes, ..call }));
        }
        let Some((kind, name_at)) =
            self.classify().filter(|(kind, _)| macro_calls_too || *kind != ItemKind::MacroCall)
        else {
            self.rest = before;
            return Ok(None);
        };
        let name: Rc<str> = self
            .rest
            .get(name_at)
            .and_then(Token::name)
            .map_or("".into(), |name| name.text.clone());
        let length = self.length_of_item(kind);
        let mut renamed = self.rest[..length].iter().filter(|_| kind == ItemKind::ExternCrate);
        if !has_one_spelling(&name) || renamed.any(Token::is_ambiguous) {
            return self.unexpected();
        }
        let tokens = self.rest[..length].into();
        self.skip(length);
        Ok(Some(RawItem { attributes, visibility, kind, name, tokens }))
    }

    /// The call in `$expression;`, if that is a macro's. rustc expands it to statements.
    pub(super) fn sealed_call(&self) -> Option<&'t [Token]> {
        let [first, end, ..] = self.rest else { return None };
        let mut call = first.delimited(Delimiter::Invisible).filter(|_| end.is(b';'))?.tokens();
        while let [only] = call {
            call = only.delimited(Delimiter::Invisible)?.tokens();
        }
        let is_call = matches!(Parser::whole(call, Parser::expr).ok()?.kind, ExprKind::Macro(..));
        is_call.then_some(call)
    }

    /// An item ends at a semicolon, or at the first braces that are no part of a type.
    fn length_of_item(&self, kind: ItemKind) -> usize {
        let ends_in_braces =
            !matches!(kind, ItemKind::Const | ItemKind::Static | ItemKind::Alias | ItemKind::Use);
        let has_types = kind != ItemKind::MacroCall;
        let mut open_angles = 0usize;
        for (at, token) in self.rest.iter().enumerate().skip(1) {
            match &token.kind {
                TokenKind::Punct(b';', _) => return at + 1,
                TokenKind::Punct(b'<', _) => open_angles += 1,
                TokenKind::Punct(b'>', _) if !self.rest[at - 1].is(b'-') => {
                    open_angles = open_angles.saturating_sub(1)
                }
                TokenKind::Group(group) if ends_in_braces => {
                    let is_block = group.delimiter == Delimiter::Brace
                        || group.fragment.as_deref() == Some("block");
                    let is_in_type = open_angles > 0 || opens_call(&self.rest[..at]);
                    if is_block && !(has_types && is_in_type) {
                        return at + 1;
                    }
                }
                _ => {}
            }
        }
        self.rest.len()
    }

    /// The kind of the item here, and how far ahead its name is.
    fn classify(&self) -> Option<(ItemKind, usize)> {
        let mut at = 0;
        loop {
            match (self.word_at(at), self.word_at(at + 1)) {
                ("extern", "crate") => return Some((ItemKind::ExternCrate, at + 2)),
                ("extern", _) => {
                    let next = self.rest.get(at + 1)?;
                    let has_abi =
                        next.name().is_none() && next.delimited(Delimiter::Brace).is_none();
                    at += 1 + usize::from(has_abi);
                    if self.rest.get(at)?.as_group().is_some() {
                        return Some((ItemKind::ExternBlock, at));
                    }
                }
                ("const", "fn" | "unsafe" | "async" | "extern" | "impl" | "trait")
                | (
                    "unsafe" | "async" | "default" | "auto" | "safe",
                    "fn" | "unsafe" | "impl" | "trait" | "extern" | "static",
                ) => at += 1,
                _ => break,
            }
        }
        let is_named = self.rest.get(at + 1).is_some_and(|token| token.name().is_some());
        let has_type = self.rest.get(at + 2).is_some_and(|own| own.is(b':') || own.is(b'<'));
        let kind = match self.word_at(at) {
            "impl" => ItemKind::Impl,
            "use" => ItemKind::Use,
            "macro_rules"
                if self.rest.get(at + 1)?.is(b'!') && self.rest.get(at + 2)?.name().is_some() =>
            {
                return Some((ItemKind::MacroRules, at + 2));
            }
            "static" if self.word_at(at + 1) == "mut" => return Some((ItemKind::Static, at + 2)),
            "fn" if is_named => ItemKind::Function,
            "const" if is_named && has_type => ItemKind::Const,
            "static" if is_named && has_type => ItemKind::Static,
            "struct" => ItemKind::Struct,
            "enum" => ItemKind::Enum,
            "union" if is_named && !is_reserved(self.word_at(at + 1)) => ItemKind::Union,
            "type" => ItemKind::Alias,
            "trait" => ItemKind::Trait,
            "mod" => ItemKind::Module,
            _ => {
                let mut ahead = Parser::new(self.rest);
                let length = ahead.path(false).ok().map(|_| self.rest.len() - ahead.rest.len())?;
                let is_call = ahead.eat("!") && ahead.macro_input().is_ok();
                return is_call.then_some((ItemKind::MacroCall, length - 1));
            }
        };
        Some((kind, at + 1))
    }

    /// All of an item but its members and its body.
    pub fn header(&mut self, kind: ItemKind) -> Read<Header> {
        let mut header = Header::default();
        while !matches!(
            self.word_at(0),
            "fn" | "struct" | "enum" | "union" | "type" | "trait" | "impl" | "static"
        ) && kind != ItemKind::Const
        {
            match self.word_at(0) {
                "async" => header.qualifier = Some("an `async` function"),
                "unsafe" if kind == ItemKind::Function => {
                    header.qualifier = Some("an `unsafe` function")
                }
                "default" => header.qualifier = Some("specialisation"),
                _ if self.rest.is_empty() => return self.unexpected(),
                _ => {}
            }
            self.skip(1);
        }
        self.skip(1);
        if self.eat_word("mut") {
            header.qualifier = Some("a `static mut`");
        }
        let name =
            (kind != ItemKind::Impl && !self.eat_word("_")).then(|| self.name()).transpose()?;
        header.generics = self.generics()?;
        match kind {
            ItemKind::Function => self.signature(&mut header)?,
            ItemKind::Const | ItemKind::Static => {
                self.expect(":")?;
                header.ty = Some(self.ty()?);
                header.body =
                    self.eat("=").then(|| self.rest[..self.rest.len().saturating_sub(1)].to_vec());
            }
            ItemKind::Struct | ItemKind::Union => {
                self.where_clause(&mut header.generics)?;
                let (style, fields) = self.fields()?;
                self.where_clause(&mut header.generics)?;
                let name = name.map_or("".into(), |name| name.text);
                header.variants.push(Variant {
                    attributes: Vec::new(),
                    name,
                    style,
                    fields,
                    discriminant: None,
                });
            }
            ItemKind::Enum => {
                self.where_clause(&mut header.generics)?;
                let Some(variants) = self.eat_group(Delimiter::Brace) else {
                    return self.unexpected();
                };
                header.variants = self.list_in(variants, Parser::variant)?;
            }
            ItemKind::Alias | ItemKind::Trait => {
                header.traits = if self.eat(":") { self.bounds()? } else { Vec::new() };
                self.where_clause(&mut header.generics)?;
                header.ty = self.eat("=").then(|| self.ty()).transpose()?;
            }
            _ => {
                header.ty = Some(self.ty()?);
                if self.eat_word("for") {
                    let Some(Type::Path(implemented)) = header.ty.replace(self.ty()?) else {
                        return self.unexpected();
                    };
                    header.traits.push(implemented);
                }
                self.where_clause(&mut header.generics)?;
            }
        }
        Ok(header)
    }

    fn signature(&mut self, header: &mut Header) -> Read<()> {
        let Some(inputs) = self.eat_group(Delimiter::Parenthesis) else { return self.unexpected() };
        header.parameters = self.list_in(inputs, |inner| {
            let attributes = inner.attributes();
            let (pattern, ty) = match inner.receiver()? {
                Some(receiver) => {
                    header.has_receiver = true;
                    receiver
                }
                None => inner.parameter()?,
            };
            Ok((attributes, pattern, ty))
        })?;
        let among_parameters = self.impl_traits.len();
        header.ty = Some(self.result_type()?);
        let all = std::mem::take(&mut self.impl_traits).into_iter().enumerate();
        header.impl_traits =
            all.map(|(index, bounds)| (index >= among_parameters, bounds)).collect_vec();
        self.where_clause(&mut header.generics)?;
        header.body = (!self.at(";")).then(|| self.rest.to_vec());
        Ok(())
    }

    fn receiver(&mut self) -> Read<Option<(Pattern, Type)>> {
        let before = self.rest;
        let by_reference = self.eat("&");
        self.eat_lifetime();
        let is_mut = self.eat_word("mut");
        if self.word_at(0) != "self" {
            self.rest = before;
            return Ok(None);
        }
        let pattern = Pattern::Name { name: self.name()?, by_ref: false, is_mut: true, also: None };
        let own = if self.eat(":") { self.ty()? } else { Type::Path(Path::of(&["Self"])) };
        Ok(Some((
            pattern,
            if by_reference { Type::Reference { is_mut, to: Box::new(own) } } else { own },
        )))
    }

    /// In edition 2015, a trait's method may leave a parameter unnamed.
    fn parameter(&mut self) -> Read<(Pattern, Type)> {
        let mut named = self.clone();
        if let Ok(pattern) = named.single_pattern()
            && named.eat(":")
        {
            *self = named;
            return Ok((pattern, self.ty()?));
        }
        Ok((Pattern::Wild, self.ty()?))
    }

    fn variant(&mut self) -> Read<Variant> {
        let attributes = self.attributes();
        let name = self.name()?.text;
        let (style, fields) = self.fields()?;
        let discriminant = self.eat("=").then(|| self.expr().map(Rc::new)).transpose()?;
        Ok(Variant { attributes, name, style, fields, discriminant })
    }

    fn fields(&mut self) -> Read<(Style, Vec<Field>)> {
        let (style, group) =
            match (self.peek_group(Delimiter::Brace), self.peek_group(Delimiter::Parenthesis)) {
                (Some(group), _) => (Style::Braced, group),
                (_, Some(group)) => (Style::Tuple, group),
                _ => return Ok((Style::Unit, Vec::new())),
            };
        self.skip(1);
        let fields = self.list_in(group, |inner| {
            let attributes = inner.attributes();
            let visibility = inner.visibility()?;
            let name =
                (style == Style::Braced).then(|| inner.name()).transpose()?.map(|name| name.text);
            name.iter().try_for_each(|_| inner.expect(":"))?;
            Ok(Field { attributes, visibility, name, ty: inner.ty()? })
        })?;
        Ok((style, fields))
    }

    /// The imports of the tree here, each after `path`.
    pub fn imports(&mut self, mut path: Path) -> Read<Vec<Import>> {
        path.is_global |= self.eat("::");
        loop {
            if self.eat("*") {
                return Ok(vec![Import { path, name: None, is_self: false }]);
            }
            if let Some(group) = self.eat_group(Delimiter::Brace) {
                return Ok(self.list_in(group, |inner| inner.imports(path.clone()))?.concat());
            }
            if let Some(sealed) = self.eat_group(Delimiter::Invisible) {
                let rest = self.within(sealed.tokens(), |inner| inner.path(false))?;
                path.is_global |= rest.is_global;
                path.segments.extend(rest.segments);
            } else {
                path.segments.push(Segment::plain(self.name()?));
            }
            if !self.eat("::") {
                break;
            }
        }
        let is_self = path.segments.len() > 1
            && path.segments.pop_if(|last| &*last.name.text == "self").is_some();
        let name = match self.eat_word("as") {
            true if self.eat_word("_") => Some("_".into()),
            true => Some(self.name()?.text),
            false => path.segments.last().map(|last| last.name.text.clone()),
        };
        Ok(vec![Import { path, name, is_self }])
    }
}
