//! The cursor over tokens.

use super::ast::{Attribute, Path, Visibility};
use super::{Delimiter, Group, Name, Token, TokenKind, has_one_spelling, text_of};
use crate::unread::{Place, Read, Unread};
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
}
