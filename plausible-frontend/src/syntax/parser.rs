//! The cursor over tokens, and the grammar of paths and types.

use super::ast::{Arguments, Attribute, Generics, Path, Segment, Type, Visibility};
use super::{Delimiter, Group, Name, Token, TokenKind, text_of};
use crate::unread::{Place, Read, Unread};
use std::ops::RangeInclusive;
use std::rc::Rc;

const MAX_NESTING: u32 = 100;

#[derive(Clone)]
pub struct Parser<'t> {
    pub rest: &'t [Token],
    /// The bounds of each `impl Trait` met so far.
    pub(super) impl_traits: Vec<Vec<Path>>,
    nesting: u32,
}

pub fn is_reserved(word: &str) -> bool {
    matches!(
        word,
        "as" | "break"
            | "const"
            | "continue"
            | "else"
            | "enum"
            | "extern"
            | "false"
            | "fn"
            | "for"
            | "if"
            | "impl"
            | "in"
            | "let"
            | "loop"
            | "match"
            | "mod"
            | "move"
            | "mut"
            | "pub"
            | "ref"
            | "return"
            | "static"
            | "struct"
            | "trait"
            | "true"
            | "type"
            | "unsafe"
            | "use"
            | "where"
            | "while"
            | "_"
    )
}

/// Unicode normalisation leaves any word that is made of these as it is.
const STABLE_LETTERS: [RangeInclusive<char>; 16] = [
    '\0'..='\u{24f}',        // Latin
    '\u{1e00}'..='\u{1eff}', // Latin, with more accents
    '\u{386}'..='\u{386}',   // Greek
    '\u{388}'..='\u{3ce}',   // Greek
    '\u{400}'..='\u{47f}',   // Cyrillic
    '\u{531}'..='\u{587}',   // Armenian
    '\u{5d0}'..='\u{5ea}',   // Hebrew
    '\u{621}'..='\u{64a}',   // Arabic
    '\u{671}'..='\u{6d3}',   // Arabic
    '\u{900}'..='\u{93b}',   // Devanagari, up to the nukta
    '\u{93d}'..='\u{950}',   // Devanagari
    '\u{10d0}'..='\u{10fa}', // Georgian
    '\u{3041}'..='\u{3096}', // Hiragana
    '\u{30a1}'..='\u{30fc}', // Katakana
    '\u{4e00}'..='\u{9fff}', // Han
    '\u{ac00}'..='\u{d7a3}', // Hangul
];

/// rustc takes names for the same if Unicode normalisation does.
pub fn has_one_spelling(name: &str) -> bool {
    name.is_ascii()
        || name.chars().all(|letter| STABLE_LETTERS.iter().any(|own| own.contains(&letter)))
}

impl<'t> Parser<'t> {
    pub fn new(tokens: &'t [Token]) -> Parser<'t> {
        Parser { rest: tokens, impl_traits: Vec::new(), nesting: 0 }
    }

    /// Parses all of the tokens.
    pub fn whole<T>(tokens: &'t [Token], parse: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        Parser::new(&[]).within(tokens, parse)
    }

    pub(super) fn within<T>(
        &mut self,
        tokens: &'t [Token],
        parse: impl FnOnce(&mut Self) -> Read<T>,
    ) -> Read<T> {
        let outer = std::mem::replace(&mut self.rest, tokens);
        let parsed = parse(self)?;
        if !self.rest.is_empty() {
            return self.unexpected();
        }
        self.rest = outer;
        Ok(parsed)
    }

    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        if self.nesting > MAX_NESTING {
            return Err(Unread::TOO_LARGE);
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    pub fn unexpected<T>(&self) -> Read<T> {
        let shown: String =
            text_of(&self.rest[..self.rest.len().min(4)]).chars().take(40).collect();
        Err(Unread::construct(format!("the syntax `{shown}`")).at(&self.place()))
    }

    pub fn place(&self) -> Place {
        self.rest.first().map(|token| token.place.clone()).unwrap_or_default()
    }

    pub fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count.min(self.rest.len())..];
    }

    /// The tokens passed since `earlier` was the rest.
    pub fn since(&self, earlier: &'t [Token]) -> &'t [Token] {
        &earlier[..earlier.len() - self.rest.len()]
    }

    pub fn word_at(&self, ahead: usize) -> &'t str {
        if ahead < self.rest.len() { self.rest[ahead].word() } else { "" }
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        let is_here = self.word_at(0) == word;
        self.skip(usize::from(is_here));
        is_here
    }

    /// Whether these marks come next, with no space between them.
    pub fn at(&self, marks: &str) -> bool {
        let marks = marks.as_bytes();
        let mut at = 0;
        while at < marks.len() && at < self.rest.len() {
            match self.rest[at].kind {
                TokenKind::Punct(mark, is_joint)
                    if mark == marks[at] && (is_joint || at + 1 == marks.len()) =>
                {
                    at += 1
                }
                _ => return false,
            }
        }
        at == marks.len()
    }

    pub fn eat(&mut self, marks: &str) -> bool {
        let is_here = self.at(marks);
        self.skip(if is_here { marks.len() } else { 0 });
        is_here
    }

    pub fn expect(&mut self, marks: &str) -> Read<()> {
        if self.eat(marks) { Ok(()) } else { self.unexpected() }
    }

    pub fn peek_group(&self, delimiter: Delimiter) -> Option<&'t Rc<Group>> {
        self.rest.first()?.delimited(delimiter)
    }

    pub fn eat_group(&mut self, delimiter: Delimiter) -> Option<&'t Rc<Group>> {
        self.peek_group(delimiter).inspect(|_| self.skip(1))
    }

    pub fn eat_lifetime(&mut self) -> Option<Name> {
        let TokenKind::Lifetime(name) = &self.rest.first()?.kind else { return None };
        self.skip(1);
        Some(Name { text: name.text.trim_start_matches("r#").into(), mark: name.mark })
    }

    pub(super) fn at_name(&self) -> bool {
        self.rest.first().is_some_and(|token| token.name().is_some() && !is_reserved(token.word()))
    }

    pub fn name(&mut self) -> Read<Name> {
        match self.rest.first().and_then(Token::name) {
            // Edition 2015 allows the name `dyn`, which in a type would be read as the keyword.
            Some(name)
                if self.at_name() && has_one_spelling(&name.text) && &*name.text != "dyn" =>
            {
                self.skip(1);
                Ok(name.clone())
            }
            _ => self.unexpected(),
        }
    }

    /// The rest, as a list with commas.
    pub fn list<T>(&mut self, mut element: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let mut elements = Vec::new();
        while !self.rest.is_empty() {
            elements.push(element(self)?);
            if !self.rest.is_empty() {
                self.expect(",")?;
            }
        }
        Ok(elements)
    }

    pub(super) fn list_in<T>(
        &mut self,
        group: &'t Group,
        element: impl FnMut(&mut Self) -> Read<T>,
    ) -> Read<Vec<T>> {
        self.within(group.tokens(), |inner| inner.list(element))
    }

    pub fn attributes(&mut self) -> Vec<Attribute> {
        let mut attributes = Vec::new();
        while let [hash, brackets, ..] = self.rest
            && hash.is(b'#')
            && let Some(group) = brackets.delimited(Delimiter::Bracket)
        {
            attributes.push(group.clone());
            self.skip(2);
        }
        attributes
    }

    pub fn inner_attributes(&mut self) -> Vec<Attribute> {
        let mut attributes = Vec::new();
        while let [hash, bang, brackets, ..] = self.rest
            && hash.is(b'#')
            && bang.is(b'!')
        {
            attributes.extend(brackets.as_group().cloned());
            self.skip(3);
        }
        attributes
    }

    pub fn visibility(&mut self) -> Read<Visibility> {
        if let Some(sealed) = self.peek_group(Delimiter::Invisible)
            && sealed.fragment.as_deref() == Some("vis")
        {
            self.skip(1);
            return self.within(sealed.tokens(), Parser::visibility);
        }
        if !self.eat_word("pub") {
            return Ok(Visibility::Private);
        }
        let within = match self.peek_group(Delimiter::Parenthesis).map(|group| group.tokens()) {
            Some(all @ [only]) if matches!(only.word(), "crate" | "super" | "self") => all,
            Some([first, path @ ..]) if first.word() == "in" => path,
            _ => return Ok(Visibility::Public),
        };
        self.skip(1);
        let mut path = self.within(within, |inner| inner.path(false))?;
        // Only edition 2015 allows any other start, and it begins at the root.
        let first = &*path.segments[0].name.text;
        if !matches!(first, "crate" | "self" | "super") && !first.starts_with('$') {
            path.segments.splice(..0, Path::of(&["crate"]).segments);
            path.is_global = false;
        }
        Ok(Visibility::Within(path))
    }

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
                self.bounds()?;
                arguments.bindings.push((name, Type::Bounded));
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
