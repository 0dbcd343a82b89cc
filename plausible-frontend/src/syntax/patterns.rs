//! The grammar of patterns.

use super::ast::{Expr, ExprKind, Pattern};
use super::expressions::OPERAND_FRAGMENTS;
use super::{Delimiter, Parser, Symbol, Token, TokenKind};
use crate::unread::Read;
use crate::words::is_among;
use plausible_lean::CollectVec;

/// Whether it has a form that a pattern may compare with. A fragment may have any other.
fn is_constant(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Parenthesised(inner) | ExprKind::Unary(b'-', inner, _) => is_constant(inner),
        kind => matches!(kind, ExprKind::Literal(_) | ExprKind::Path(_)),
    }
}

impl Parser<'_> {
    pub fn pattern(&mut self) -> Read<Pattern> {
        self.eat("|");
        let mut cases = vec![self.single_pattern()?];
        while self.eat("|") {
            cases.push(self.single_pattern()?);
        }
        Ok(if cases.len() == 1 { cases.remove(0) } else { Pattern::Or(cases) })
    }

    pub fn single_pattern(&mut self) -> Read<Pattern> {
        self.nested(Parser::unnested_pattern)
    }

    fn unnested_pattern(&mut self) -> Read<Pattern> {
        if let Some(group) = self.peek_group(Delimiter::Invisible)
            && matches!(group.fragment.as_deref(), Some("pat" | "pat_param") | None)
            && !Parser::new(&self.rest[1..]).at("..")
        {
            self.skip(1);
            return self.within(group.tokens(), Parser::pattern);
        }
        if let Some(group) = self.eat_group(Delimiter::Parenthesis) {
            let parts = self.list_in(group, Parser::pattern)?;
            let has_comma = group.tokens().last().is_some_and(|last| last.is(b','));
            return Ok(match &parts[..] {
                [only] if !has_comma && !matches!(only, Pattern::Rest) => only.clone(),
                _ => Pattern::Tuple(None, parts),
            });
        }
        if let Some(group) = self.eat_group(Delimiter::Bracket) {
            return self.list_in(group, Parser::pattern).map(Pattern::Slice);
        }
        if self.eat("&") {
            let is_mut = self.eat_word("mut");
            return Ok(Pattern::Reference { is_mut, to: Box::new(self.single_pattern()?) });
        }
        if self.eat_word("_") {
            return Ok(Pattern::Wild);
        }
        if self.at("..") {
            return self.range_pattern(None);
        }
        let goes_on = self.rest.get(1).is_some_and(|next| {
            next.as_group().is_some()
                || matches!(next.kind, TokenKind::Punct(b'!' | b'.', _))
                || Parser::new(&self.rest[1..]).at("::")
        });
        if matches!(self.word_at(0), "ref" | "mut")
            || (self.at_name() && !goes_on && self.word_at(0) != "Self")
        {
            return self.binding();
        }
        let value = self.pattern_value()?;
        if self.at("..") {
            return self.range_pattern(Some(value));
        }
        let ExprKind::Path(path) = &value.kind else { return Ok(Pattern::Value(value)) };
        if let Some(group) = self.eat_group(Delimiter::Parenthesis) {
            return Ok(Pattern::Tuple(Some(path.clone()), self.list_in(group, Parser::pattern)?));
        }
        if let Some(group) = self.eat_group(Delimiter::Brace) {
            let fields = self.list_in(group, Parser::field_pattern)?;
            return Ok(Pattern::Struct(path.clone(), fields.into_iter().flatten().collect_vec()));
        }
        if self.eat("!") {
            return Ok(Pattern::Macro(path.clone(), self.macro_input()?));
        }
        Ok(Pattern::Value(value))
    }

    fn binding(&mut self) -> Read<Pattern> {
        let by_ref = self.eat_word("ref");
        let is_mut = self.eat_word("mut");
        let name = self.name()?;
        let also = self.eat("@").then(|| self.single_pattern().map(Box::new)).transpose()?;
        Ok(Pattern::Name { name, by_ref, is_mut, also })
    }

    /// None for `..`.
    fn field_pattern(&mut self) -> Read<Option<(Symbol, Pattern)>> {
        if self.eat("..") {
            return Ok(None);
        }
        if self.rest.get(1).is_some_and(|token| token.is(b':')) {
            let field = self.member()?;
            self.skip(1);
            return Ok(Some((field, self.pattern()?)));
        }
        let pattern = self.binding()?;
        let Pattern::Name { name, .. } = &pattern else { return self.unexpected() };
        Ok(Some((name.text.clone(), pattern.clone())))
    }

    fn pattern_value(&mut self) -> Read<Box<Expr>> {
        let (place, start) = (self.place(), self.rest);
        let is_path = self.at_name()
            || self.at("::")
            || self.at("<")
            || self
                .peek_group(Delimiter::Invisible)
                .is_some_and(|group| matches!(group.fragment.as_deref(), Some("path" | "ty")));
        let kind = if is_path {
            ExprKind::Path(self.path(false)?)
        } else if self.eat("-") {
            ExprKind::Unary(b'-', Box::new(self.primary(false)?), self.since(start).into())
        } else {
            self.primary(false)?.kind
        };
        let value = Expr { kind, place };
        if is_constant(&value) { Ok(Box::new(value)) } else { Parser::new(start).unexpected() }
    }

    fn range_pattern(&mut self, start: Option<Box<Expr>>) -> Read<Pattern> {
        let is_inclusive = self.eat("..=") || self.eat("...") || !self.eat("..");
        let has_end = self.rest.first().is_some_and(|token| match token.kind {
            TokenKind::Punct(mark, _) => mark == b'-' || mark == b'<' || self.at("::"),
            _ => !matches!(token.word(), "if" | "in"),
        });
        let is_end = |token: &Token| match &token.kind {
            TokenKind::Group(group) => {
                group.delimiter == Delimiter::Invisible
                    && group
                        .fragment
                        .as_deref()
                        .is_none_or(|kind| kind != "block" && is_among(OPERAND_FRAGMENTS, kind))
            }
            TokenKind::Word { .. } => self.at_name(),
            TokenKind::Lifetime(_) => false,
            TokenKind::Literal(_) | TokenKind::Punct(..) => true,
        };
        if has_end && !is_end(&self.rest[0]) {
            return self.unexpected();
        }
        let end = has_end.then(|| self.pattern_value()).transpose()?;
        Ok(if start.is_none() && end.is_none() {
            Pattern::Rest
        } else {
            Pattern::Range { start, end, is_inclusive }
        })
    }
}
