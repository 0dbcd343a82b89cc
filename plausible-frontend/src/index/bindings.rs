//! The words before a claim that may be variables of the function around it.

use super::collect::MAX_EXPANSION_DEPTH;
use super::macros::{called_before, is_our_claim, is_standard};
use super::{Definition, Expansion, Site};
use crate::syntax::ast::{ExprKind, ItemKind, Path, RawItem, Statement};
use crate::syntax::{Delimiter, Group, Parser, Symbol, Token, TokenKind};
use std::rc::Rc;

/// It stands for a name that a macro puts together from pieces.
pub(super) const JOINED_NAME: &str = "[<..>]";

pub(super) struct Bindings<'a> {
    pub site: &'a Site,
    pub names: &'a mut Vec<Symbol>,
}

impl Bindings<'_> {
    /// Adds those that may be in scope at this position among the tokens of a group.
    pub fn add_before(&mut self, tokens: &[Token], position: usize) {
        let has_arms = tokens.windows(2).any(|pair| Parser::new(pair).at("=>"));
        match has_arms {
            true => self.add_words(&tokens[..position]),
            false => self.add_statements(&tokens[..position], 0),
        }
    }

    /// Adds those that the value of a constant or a static may bind before this group of its own.
    pub fn add_initialiser(&mut self, item: &RawItem, group: &Rc<Group>) {
        let is_it = |token: &Token| token.as_group().is_some_and(|own| Rc::ptr_eq(own, group));
        if let Some(end) = item.tokens.iter().position(is_it) {
            self.add_value(item.kind, &item.tokens[..end]);
        }
    }

    /// For the start of an item. A value may be a closure or a branch, with no braces around it.
    fn add_value(&mut self, kind: ItemKind, start: &[Token]) {
        if let (ItemKind::Const | ItemKind::Static, Some(equals)) =
            (kind, start.iter().position(|token| token.is(b'=')))
        {
            self.add_unread(&start[equals + 1..]);
        }
    }

    /// A statement that has ended binds only by its `let`, or as a macro. Outside an expansion the
    /// last may still be going on, as the start of a closure or of a loop.
    fn add_statements(&mut self, tokens: &[Token], depth: usize) {
        let mut parser = Parser::new(tokens);
        while !parser.rest.is_empty() {
            if let Ok(Some(item)) = parser.item(false) {
                // In `thread_local!` the item may be the very one that holds the claim.
                if !item.tokens.last().is_some_and(|last| last.is(b';')) {
                    self.add_value(item.kind, &item.tokens);
                }
                continue;
            }
            if parser.eat(";") {
                continue;
            }
            parser.attributes();
            let start = parser.rest;
            if let Some(sealed) = start.first().and_then(Token::sealed_statement) {
                self.add_statements(sealed, depth + 1);
                parser.skip(1);
                continue;
            }
            let statement = parser.statement();
            let has_ended = depth > 0
                || !parser.rest.is_empty()
                || start.last().is_some_and(|last| last.is(b';'));
            match statement {
                Ok(Statement::Let { .. }) if has_ended => self.add_pattern(&start[1..]),
                Ok(Statement::Expr(expr, _)) if has_ended => match &expr.kind {
                    ExprKind::Macro(path, input) => self.add_expansion(path, input, depth),
                    _ if start[0].delimited(Delimiter::Invisible).is_some() => {
                        self.add_words(&start[..1])
                    }
                    _ => {}
                },
                _ => {
                    let end = start.iter().position(|token| token.is(b';'));
                    let (unread, rest) = start.split_at(end.map_or(start.len(), |at| at + 1));
                    self.add_unread(unread);
                    parser = Parser::new(rest);
                }
            }
        }
    }

    /// A statement that does not parse, or is cut short. With a comma it may be a macro's input.
    fn add_unread(&mut self, tokens: &[Token]) {
        let has = |test: fn(&Token) -> bool| tokens.iter().any(test);
        let may_bind = |own: &Token| {
            own.is(b'|')
                || own.is(b';')
                || matches!(own.word(), "for" | "let")
                || own.sealed_statement().is_some()
        };
        match tokens.first().map_or("", Token::word) {
            _ if has(|own| own.is(b',')) => self.add_words(tokens),
            "let" if has(|own| own.is(b';')) => self.add_pattern(&tokens[1..]),
            "if" | "match" | "while" if !has(may_bind) => self.add_later_calls(tokens),
            _ => self.add_words(tokens),
        }
    }

    /// The statement may have ended at its braces, and a macro after those may bind.
    fn add_later_calls(&mut self, tokens: &[Token]) {
        let is_braced = |at: &usize| tokens[*at].delimited(Delimiter::Brace).is_some();
        for at in (0..tokens.len()).skip_while(|at| !is_braced(at)) {
            if let (Some(path), Some(input)) = (called_before(tokens, at), tokens[at].as_group()) {
                self.add_input(&path, input);
            }
        }
    }

    fn add_pattern(&mut self, tokens: &[Token]) {
        let mut parser = Parser::new(tokens);
        let length = parser.pattern().map_or(tokens.len(), |_| tokens.len() - parser.rest.len());
        self.add_words(&tokens[..length]);
    }

    fn add_expansion(&mut self, path: &Path, input: &Rc<Group>, depth: usize) {
        match self.site.expand(path, input, true) {
            Ok(Expansion::Standard(_)) => {}
            Ok(Expansion::Tokens(written)) if depth < MAX_EXPANSION_DEPTH => {
                self.add_statements(written.tokens(), depth + 1)
            }
            _ => self.add_input(path, input),
        }
    }

    /// A claim binds nothing, but a macro of the user's may bind any word that it is given.
    fn add_input(&mut self, path: &Path, input: &Group) {
        match self.site.macro_named(path, true) {
            Ok(Definition::Foreign(name)) if name.starts_with("plausible::") => {}
            Err(unread) if is_our_claim(path, &unread) => {}
            Ok(Definition::Foreign(name)) if is_standard(&name) => self.add_words(input.tokens()),
            _ if input.may_join_words() => self.names.push(JOINED_NAME.into()),
            _ => input.tokens().iter().for_each(|token| {
                token.each_leaf(&mut |leaf| {
                    self.names.extend(leaf.name().map(|name| name.text.clone()))
                })
            }),
        }
    }

    /// Each word, but for one that is called or follows a dot.
    pub fn add_words(&mut self, tokens: &[Token]) {
        for (index, token) in tokens.iter().enumerate() {
            let is_called = tokens
                .get(index + 1)
                .is_some_and(|next| next.delimited(Delimiter::Parenthesis).is_some());
            let is_member = index > 0
                && tokens[index - 1].is(b'.')
                && (index == 1 || !tokens[index - 2].is(b'.'));
            match &token.kind {
                TokenKind::Group(group) => match called_before(tokens, index) {
                    Some(path) => self.add_input(&path, group),
                    None => self.add_words(group.tokens()),
                },
                TokenKind::Word { name, .. } if !is_called && !is_member => {
                    self.names.push(name.text.clone())
                }
                _ => {}
            }
        }
    }
}
