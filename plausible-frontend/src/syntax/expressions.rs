//! The grammar of expressions and statements.

use super::ast::{Arm, Expr, ExprKind, Path, Statement, Statements, Type};
use super::letters::has_one_spelling;
use super::literals::{self, Literal};
use super::{Delimiter, Group, Name, Parser, Symbol, Token, TokenKind};
use crate::unread::{Read, Unread};
use crate::words::is_among;
use plausible_lean::CollectVec;
use std::rc::Rc;

const ASSIGNMENT: u8 = 1;
const RANGE: u8 = 2;
const COMPARISON: u8 = 5;
const CAST: u8 = 12;
const LONGEST_CHAIN: usize = 120;
/// The kinds of fragment that an expression may start with.
pub(super) const OPERAND_FRAGMENTS: &str = "block expr expr_2021 literal path";

/// Each operator with its precedence. One that begins another comes after it.
#[rustfmt::skip]
const OPERATORS: [(&str, u8); 31] = [
    ("<<=", 1), (">>=", 1), ("+=", 1), ("-=", 1), ("*=", 1), ("/=", 1), ("%=", 1), ("^=", 1),
    ("&=", 1), ("|=", 1), ("..=", 2), ("..", 2), ("||", 3), ("&&", 4), ("==", 5), ("!=", 5),
    ("<=", 5), (">=", 5), ("<<", 9), (">>", 9), ("<", 5), (">", 5), ("=", 1), ("|", 6), ("^", 7),
    ("&", 8), ("+", 10), ("-", 10), ("*", 11), ("/", 11), ("%", 11),
];

impl<'t> Parser<'t> {
    pub fn expr(&mut self) -> Read<Expr> {
        self.operation(0, true)
    }

    /// In a condition, `structs` is false: braces after a path open the block.
    fn operation(&mut self, lowest: u8, structs: bool) -> Read<Expr> {
        self.nested(|this| {
            let start = this.rest;
            let first =
                if this.at("..") { this.range(None, structs)? } else { this.prefixed(structs)? };
            this.continued(first, start, lowest, structs)
        })
    }

    fn continued(
        &mut self,
        mut left: Expr,
        start: &'t [Token],
        lowest: u8,
        structs: bool,
    ) -> Read<Expr> {
        for _ in 0..LONGEST_CHAIN {
            let place = left.place.clone();
            if lowest <= CAST && self.eat_word("as") {
                let ty = self.ty()?;
                left = Expr {
                    kind: ExprKind::Cast(Box::new(left), ty, self.since(start).into()),
                    place,
                };
                continue;
            }
            let is_mark = matches!(self.rest.first(), Some(Token { kind: TokenKind::Punct(mark, _), .. }) if !b",;".contains(mark));
            let found = (is_mark && !self.at("=>"))
                .then(|| OPERATORS.iter().find(|(marks, _)| self.at(marks)))
                .flatten();
            let Some(&(marks, precedence)) = found.filter(|found| found.1 >= lowest) else {
                return Ok(left);
            };
            if precedence == RANGE {
                left = self.range(Some(left), structs)?;
                continue;
            }
            self.skip(marks.len());
            let right = self.operation(precedence + u8::from(precedence != ASSIGNMENT), structs)?;
            left = Expr {
                kind: ExprKind::Binary(
                    marks,
                    Box::new(left),
                    Box::new(right),
                    self.since(start).into(),
                ),
                place,
            };
        }
        Err(Unread::TOO_LARGE)
    }

    fn range(&mut self, start: Option<Expr>, structs: bool) -> Read<Expr> {
        let place = self.place();
        let is_inclusive = self.eat("..=") || !self.eat("..");
        let end = self.optional(RANGE + 1, structs)?;
        // rustc ends the expression here, so in a macro's input an operator starts something else.
        let is_operator = |token: &Token| match token.kind {
            TokenKind::Punct(mark, _) => !b",;".contains(&mark) && !self.at("=>"),
            _ => token.word() == "as",
        };
        if self.rest.first().is_some_and(is_operator) {
            return self.unexpected();
        }
        Ok(Expr { kind: ExprKind::Range { start: start.map(Box::new), end, is_inclusive }, place })
    }

    fn optional(&mut self, lowest: u8, structs: bool) -> Read<Option<Box<Expr>>> {
        let starts = self.rest.first().is_some_and(|token| match &token.kind {
            TokenKind::Punct(mark, _) => b"-!*&|<:.#".contains(mark),
            TokenKind::Group(group) => structs || group.delimiter != Delimiter::Brace,
            _ => !matches!(token.word(), "else" | "as"),
        });
        // These parse as operands, but rustc does not look for one in them.
        let is_other = |group: &Rc<Group>| {
            group.fragment.as_deref().is_some_and(|kind| !is_among(OPERAND_FRAGMENTS, kind))
        };
        if self.word_at(0) == "_" || self.peek_group(Delimiter::Invisible).is_some_and(is_other) {
            return self.unexpected();
        }
        starts.then(|| self.operation(lowest, structs).map(Box::new)).transpose()
    }

    fn prefixed(&mut self, structs: bool) -> Read<Expr> {
        let (place, start) = (self.place(), self.rest);
        let kind = match start.first().map(|token| &token.kind) {
            Some(&TokenKind::Punct(mark @ (b'-' | b'!' | b'*'), _)) => {
                self.skip(1);
                let operand = self.nested(|this| this.prefixed(structs))?;
                ExprKind::Unary(mark, Box::new(operand), self.since(start).into())
            }
            Some(TokenKind::Punct(b'&', _)) => {
                self.skip(1);
                let is_mut = self.eat_word("mut");
                ExprKind::Borrow {
                    is_mut,
                    of: Box::new(self.nested(|this| this.prefixed(structs))?),
                }
            }
            _ => {
                let primary = self.primary(structs)?;
                return self.postfixed(primary, start);
            }
        };
        Ok(Expr { kind, place })
    }

    fn postfixed(&mut self, mut base: Expr, start: &'t [Token]) -> Read<Expr> {
        let mut is_past_dot = false;
        for _ in 0..LONGEST_CHAIN {
            let place = self.place();
            let kind = if self.eat("?") {
                ExprKind::Try(Box::new(base))
            } else if let Some(group) = self.eat_group(Delimiter::Parenthesis) {
                ExprKind::Call(
                    Box::new(base),
                    self.list_in(group, Parser::expr)?,
                    self.since(start).into(),
                )
            } else if let Some(group) = self.eat_group(Delimiter::Bracket) {
                let index = self.within(group.tokens(), Parser::expr)?;
                ExprKind::Index(Box::new(base), Box::new(index), self.since(start).into())
            } else if !std::mem::take(&mut is_past_dot) && (self.at("..") || !self.eat(".")) {
                return Ok(base);
            } else if self.eat_word("await") {
                ExprKind::Other("`.await`")
            } else if !self.at_name() {
                // `0.1` and `0.` were taken for numbers.
                let member = self.member()?;
                let (first, second) = member.split_once('.').unwrap_or((&member, ""));
                is_past_dot = member.ends_with('.');
                let kind = ExprKind::Field(Box::new(base), first.into());
                if second.is_empty() {
                    kind
                } else {
                    ExprKind::Field(Box::new(Expr { kind, place: place.clone() }), second.into())
                }
            } else {
                let segment = self.segment(false)?;
                match self.eat_group(Delimiter::Parenthesis) {
                    Some(group) => ExprKind::Method(
                        Box::new(base),
                        segment,
                        self.list_in(group, Parser::expr)?,
                        self.since(start).into(),
                    ),
                    None => ExprKind::Field(Box::new(base), segment.name.text),
                }
            };
            base = Expr { kind, place };
        }
        Err(Unread::TOO_LARGE)
    }

    /// A field's name or number.
    pub(super) fn member(&mut self) -> Read<Symbol> {
        let Some(Token { kind: TokenKind::Literal(number), .. }) = self.rest.first() else {
            return self.name().map(|name| name.text);
        };
        self.skip(1);
        Ok(number.clone())
    }

    pub(super) fn macro_input(&mut self) -> Read<Rc<Group>> {
        let input = self.rest.first().and_then(Token::as_group);
        let Some(group) = input.filter(|own| own.delimiter != Delimiter::Invisible) else {
            return self.unexpected();
        };
        self.skip(1);
        Ok(group.clone())
    }

    pub(super) fn primary(&mut self, structs: bool) -> Read<Expr> {
        let place = self.place();
        let Some(first) = self.rest.first() else { return self.unexpected() };
        let kind = match &first.kind {
            TokenKind::Literal(text) => {
                self.skip(1);
                literals::value(text).map_or(ExprKind::Other("this literal"), ExprKind::Literal)
            }
            TokenKind::Group(group) if group.is_loose() => {
                return Err(Unread::construct("a fragment that `paste!` has passed on").at(&place));
            }
            TokenKind::Group(group)
                if !matches!(group.fragment.as_deref(), Some("ty" | "path")) =>
            {
                self.skip(1);
                self.grouped(group)?
            }
            TokenKind::Lifetime(label) if has_one_spelling(&label.text) => {
                let label = self.eat_lifetime();
                self.expect(":")?;
                self.labelled(label)?
            }
            TokenKind::Punct(b'|', _) => self.closure(structs)?,
            _ => self.worded(structs)?,
        };
        Ok(Expr { kind, place })
    }

    fn grouped(&mut self, group: &'t Rc<Group>) -> Read<ExprKind> {
        let tokens = group.tokens();
        Ok(match group.delimiter {
            Delimiter::Brace => ExprKind::Block(None, group.clone()),
            Delimiter::Bracket => self.within(tokens, Parser::array)?,
            Delimiter::Parenthesis | Delimiter::Invisible => {
                let mut parts = self.list_in(group, Parser::expr)?;
                match parts.len() == 1 && !tokens[tokens.len() - 1].is(b',') {
                    true => ExprKind::Parenthesised(Box::new(parts.remove(0))),
                    false => ExprKind::Tuple(parts),
                }
            }
        })
    }

    /// What is inside the brackets of an array, or of `vec!`.
    pub fn array(&mut self) -> Read<ExprKind> {
        if !self.rest.iter().any(|token| token.is(b';')) {
            return self.list(Parser::expr).map(ExprKind::Array);
        }
        let element = self.expr()?;
        self.expect(";")?;
        Ok(ExprKind::Repeat(Box::new(element), Rc::new(self.expr()?)))
    }

    fn block(&mut self) -> Read<Box<Expr>> {
        if self.rest.first().and_then(Token::as_group).is_none() {
            return self.unexpected();
        }
        self.primary(true).map(Box::new)
    }

    fn condition(&mut self) -> Read<Box<Expr>> {
        self.operation(0, false).map(Box::new)
    }

    fn labelled(&mut self, label: Option<Name>) -> Read<ExprKind> {
        Ok(if self.eat_word("loop") {
            ExprKind::Loop(label, self.block()?)
        } else if self.eat_word("while") {
            ExprKind::While(label, self.condition()?, self.block()?)
        } else if self.eat_word("for") {
            let pattern = self.pattern()?;
            self.eat_word("in");
            ExprKind::For(label, pattern, self.condition()?, self.block()?)
        } else {
            ExprKind::Block(label, self.macro_input()?)
        })
    }

    fn worded(&mut self, structs: bool) -> Read<ExprKind> {
        let word = self.word_at(0);
        let before_block =
            self.rest.get(1).is_some_and(|next| next.delimited(Delimiter::Brace).is_some());
        match word {
            "loop" | "while" | "for" => return self.labelled(None),
            "move" => return self.closure(structs),
            "true" | "false" | "_" | "if" | "match" | "let" | "return" | "break" | "continue" => {
                self.skip(1)
            }
            "unsafe" | "const" | "async" if before_block => self.skip(2),
            "async" if self.rest.get(1).is_some_and(|next| next.is(b'|')) => {
                return Err(Unread::construct("an `async` closure"));
            }
            _ => {
                let path = self.path(false)?;
                return self.after_path(path, structs);
            }
        }
        Ok(match word {
            "true" | "false" => ExprKind::Literal(Literal::Bool(word == "true")),
            "_" => ExprKind::Underscore,
            "unsafe" => ExprKind::Other("an `unsafe` block"),
            "const" => ExprKind::Other("a `const` block"),
            "async" => ExprKind::Other("an `async` block"),
            "return" => ExprKind::Return(self.optional(0, true)?),
            "break" => ExprKind::Break(self.eat_lifetime(), self.optional(0, structs)?),
            "continue" => ExprKind::Continue(self.eat_lifetime()),
            "let" => {
                let pattern = self.pattern()?;
                self.expect("=")?;
                ExprKind::Let(pattern, Box::new(self.operation(COMPARISON, false)?))
            }
            "if" => {
                let (condition, then) = (self.condition()?, self.block()?);
                let otherwise = self
                    .eat_word("else")
                    .then(|| self.nested(|this| this.primary(true)))
                    .transpose()?;
                ExprKind::If(condition, then, otherwise.map(Box::new))
            }
            _ => {
                let scrutinee = self.condition()?;
                let Some(arms) = self.eat_group(Delimiter::Brace) else { return self.unexpected() };
                ExprKind::Match(scrutinee, self.within(arms.tokens(), Parser::arms)?)
            }
        })
    }

    fn after_path(&mut self, path: Path, structs: bool) -> Read<ExprKind> {
        if !self.at("!=") && self.eat("!") {
            return Ok(ExprKind::Macro(path, self.macro_input()?));
        }
        let Some(group) = self.peek_group(Delimiter::Brace).filter(|_| structs) else {
            return Ok(ExprKind::Path(path));
        };
        self.skip(1);
        let mut base = None;
        let fields = self.list_in(group, |inner| {
            if inner.eat("..") {
                base = Some(Box::new(inner.expr()?));
                return Ok(None);
            }
            inner.skip_lint_levels();
            let name = inner.clone().member()?;
            inner.skip(if inner.rest.get(1).is_some_and(|token| token.is(b':')) { 2 } else { 0 });
            Ok(Some((name, inner.expr()?)))
        })?;
        Ok(ExprKind::Struct(path, fields.into_iter().flatten().collect_vec(), base))
    }

    fn skip_lint_levels(&mut self) {
        while let [hash, attribute, ..] = self.rest
            && hash.is(b'#')
            && let Some([level, lints]) =
                attribute.delimited(Delimiter::Bracket).map(|own| own.tokens())
            && matches!(level.word(), "allow" | "deny" | "expect" | "warn")
            && lints.as_group().is_some()
        {
            self.skip(2);
        }
    }

    fn arms(&mut self) -> Read<Vec<Arm>> {
        let mut arms = Vec::new();
        while !self.rest.is_empty() {
            let attributes = self.attributes();
            let pattern = self.pattern()?;
            let guard = self.eat_word("if").then(|| self.expr()).transpose()?;
            self.expect("=>")?;
            arms.push(Arm { attributes, pattern, guard, body: self.leading_expr()? });
            self.eat(",");
        }
        Ok(arms)
    }

    fn closure(&mut self, structs: bool) -> Read<ExprKind> {
        let is_move = self.eat_word("move");
        self.expect("|")?;
        let mut parameters = Vec::new();
        while !self.eat("|") {
            self.skip_lint_levels();
            let pattern = self.single_pattern()?;
            parameters.push((pattern, if self.eat(":") { self.ty()? } else { Type::Inferred }));
            self.eat(",");
        }
        let (result, body) = match self.eat("->") {
            true => (self.ty()?, self.block()?),
            false => (Type::Inferred, Box::new(self.operation(0, structs)?)),
        };
        Ok(ExprKind::Closure { is_move, parameters, result, body })
    }

    /// An expression at the start of a statement or an arm, where closing braces end it.
    fn leading_expr(&mut self) -> Read<Expr> {
        let start = self.rest;
        if !starts_with_block(start) {
            return self.expr();
        }
        let block = self.primary(true)?;
        if self.at("..") || !(self.at(".") || self.at("?")) {
            return Ok(block);
        }
        let operand = self.postfixed(block, start)?;
        self.continued(operand, start, 0, true)
    }

    /// The rest, as the inside of a block.
    pub fn statements(&mut self) -> Statements {
        let mut statements = Vec::new();
        while !self.rest.is_empty() {
            if self.item(false)?.is_some() {
                statements.push((Vec::new(), Statement::Item));
            } else if !self.eat(";") {
                statements.push((self.attributes(), self.statement()?));
            }
        }
        Ok(statements)
    }

    pub fn statement(&mut self) -> Read<Statement> {
        if let Some(call) = self.sealed_call() {
            self.skip(2);
            return Ok(Statement::Expr(self.within(call, Parser::expr)?, true));
        }
        let sealed = self.rest.first().and_then(Token::sealed_statement);
        let ends_itself = sealed.is_some() || starts_with_block(self.rest);
        self.skip(usize::from(sealed.is_some()));
        let mut statement = match sealed {
            Some(tokens) => self.within(tokens, Parser::bare_statement)?,
            None => self.bare_statement()?,
        };
        let has_semicolon = if ends_itself { self.eat(";") } else { self.end_of_statement()? };
        if let Statement::Expr(_, ends) = &mut statement {
            *ends = has_semicolon;
        }
        Ok(statement)
    }

    /// A `let` or an expression, up to any semicolon.
    pub(super) fn bare_statement(&mut self) -> Read<Statement> {
        if !self.eat_word("let") {
            return Ok(Statement::Expr(self.leading_expr()?, false));
        }
        let pattern = self.pattern()?;
        let ty = if self.eat(":") { self.ty()? } else { Type::Inferred };
        let value = self.eat("=").then(|| self.expr()).transpose()?;
        let otherwise =
            self.eat_word("else").then(|| self.block().map(|block| *block)).transpose()?;
        Ok(Statement::Let { pattern, ty, value, otherwise })
    }

    /// Whether it is a semicolon. Other tokens would be the rest of a form that is not known.
    fn end_of_statement(&mut self) -> Read<bool> {
        if self.rest.is_empty() { Ok(false) } else { self.expect(";").map(|()| true) }
    }
}

fn starts_with_block(tokens: &[Token]) -> bool {
    let Some(first) = tokens.first() else { return false };
    match &first.kind {
        _ if starts_with_braced_macro(tokens) => true,
        TokenKind::Lifetime(_) => true,
        TokenKind::Group(group) if group.delimiter == Delimiter::Invisible => {
            let mut inner = Parser::new(group.tokens());
            let is_block = |own: Expr| !matches!(own.kind, ExprKind::Macro(..));
            starts_with_block(inner.rest)
                && inner.primary(true).is_ok_and(is_block)
                && inner.rest.is_empty()
        }
        TokenKind::Group(group) => group.delimiter == Delimiter::Brace,
        _ => matches!(first.word(), "if" | "match" | "loop" | "while" | "for" | "unsafe" | "const"),
    }
}

fn starts_with_braced_macro(tokens: &[Token]) -> bool {
    let is_in_path = |token: &&Token| {
        token.name().is_some() || token.is(b':') || token.delimited(Delimiter::Invisible).is_some()
    };
    let (path, rest) = tokens.split_at(tokens.iter().take_while(is_in_path).count());
    matches!(rest, [bang, group, ..] if bang.is(b'!') && group.delimited(Delimiter::Brace).is_some())
        && Parser::whole(path, |parser| parser.path(false)).is_ok()
}
