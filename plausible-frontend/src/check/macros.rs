//! Macro calls: the package's own are expanded, and the standard ones are known by name.

use super::expressions::Expect;
use super::tree::{Expr, Kind};
use super::{Checker, Names, choice, sequence, truth, unit};
use crate::index::{Expansion, Truth};
use crate::syntax::ast::{self, ExprKind, Path, Segment};
use crate::syntax::literals::Literal;
use crate::syntax::{Group, Name, Parser, Symbol, Token, TokenKind};
use crate::types::{Head, Ty};
use crate::unread::{Read, Unread};
use std::cell::Cell;
use std::rc::Rc;

thread_local! {
    /// How many calls of `stringify!` have been given a text of their own.
    static STRINGIFIED: Cell<usize> = const { Cell::new(0) };
}

/// A piece of a format string.
pub(super) enum Piece {
    Text(String),
    /// An argument's name or position, and what follows the colon.
    Argument(String, String),
}

pub(super) fn pieces(mut format: &str) -> Option<Vec<Piece>> {
    let (mut pieces, mut next) = (Vec::new(), 0..);
    while let Some(at) = format.find(['{', '}']) {
        let is_escape = format[at + 1..].starts_with(&format[at..=at]);
        pieces.push(Piece::Text(format[..at + usize::from(is_escape)].to_owned()));
        if is_escape {
            format = &format[at + 2..];
            continue;
        }
        // A lone `}` means that the one before it was a fill, and closed nothing.
        let (inside, rest) = format[at..].strip_prefix('{')?.split_once('}')?;
        let (name, style) = inside.split_once(':').unwrap_or((inside, ""));
        // A width that is an argument would fix that argument's type.
        if style.contains(['$', '*']) {
            return None;
        }
        let name =
            if name.trim().is_empty() { next.next()?.to_string() } else { name.trim().to_owned() };
        pieces.push(Piece::Argument(name, style.to_owned()));
        format = rest;
    }
    pieces.push(Piece::Text(format.to_owned()));
    Some(pieces)
}

pub(super) fn literal_text(expr: &ast::Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Literal(Literal::Text(text)) => Some(text),
        ExprKind::Parenthesised(inner) => literal_text(inner),
        _ => None,
    }
}

/// Of a format's argument. Any other assignment than to a bare name is a value like the rest.
pub(super) fn name_and_value(argument: &ast::Expr) -> (Option<&Name>, &ast::Expr) {
    if let ExprKind::Binary("=", left, value, _) = &argument.kind
        && let ExprKind::Path(path) = &left.kind
        && let Some(name) = path.as_name()
    {
        return (Some(name), value);
    }
    (None, argument)
}

fn ending_in_semicolon(tokens: &[Token]) -> Option<ast::Expr> {
    let (_, expr) = tokens.split_last().filter(|(last, _)| last.is(b';'))?;
    Parser::whole(expr, Parser::expr).ok()
}

impl Checker {
    /// Where a value is wanted, rustc ignores a semicolon that ends an expansion. Elsewhere it does not.
    fn without_value(&mut self, expr: &ast::Expr, path: &Path) -> Read<Expr> {
        let checked = self.inferred(expr);
        let ty = self.current(&checked.ty)?;
        match ty == Ty::unit() || matches!(ty.head, Head::Never | Head::Error) {
            true => Ok(checked),
            false => Err(Unread::construct(format!(
                "the value before the semicolon that ends `{}!`",
                path.text()
            ))),
        }
    }

    pub(super) fn macro_call(
        &mut self,
        path: &Path,
        input: &Rc<Group>,
        expect: Expect<'_>,
    ) -> Read<Expr> {
        let name = match self.site.expand(path, input, true)? {
            Expansion::Standard(name) => self.ensure_captures_are_plain(input).map(|()| name)?,
            Expansion::Tokens(tokens) => {
                let scope = self.names.variables.len();
                let checked = match Parser::whole(tokens.tokens(), Parser::expr) {
                    Ok(expr) => Ok(self.expr(&expr, expect)),
                    Err(_) => match ending_in_semicolon(tokens.tokens()) {
                        Some(expr) => self.without_value(&expr, path),
                        None => self.statements(&tokens, expect),
                    },
                };
                self.names.variables.truncate(scope);
                return checked;
            }
        };
        let tokens = input.tokens();
        let arguments = || Parser::whole(tokens, |parser| parser.list(Parser::expr));
        match name.as_str() {
            "vec" => self.vector(tokens, expect),
            "matches" => self.matches_macro(tokens),
            "cfg" => match self.site.scope.krate.condition(tokens) {
                Truth::Unknown => Err(Unread::uncertain("the value of a `cfg!` is not known")),
                known => Ok(truth(known == Truth::True)),
            },
            "stringify"
                if matches!(
                    tokens,
                    [Token { kind: TokenKind::Word { is_raw: false, .. }, .. }]
                ) && input.documented().is_none_or(|own| own.tokens().len() == 1) =>
            {
                Ok(self.text(tokens[0].word()))
            }
            // How it spaces the tokens is not specified.
            "stringify" => {
                let call = self.text(&STRINGIFIED.replace(STRINGIFIED.get() + 1).to_string());
                self.std_call("stringified", vec![call])
            }
            "panic" | "unreachable" | "todo" | "unimplemented" => {
                self.panic(&arguments()?, path, input)
            }
            "assert" | "assert_eq" | "assert_ne" => {
                self.assertion(&name, &arguments()?, path, input)
            }
            "debug_assert" | "debug_assert_eq" | "debug_assert_ne" => {
                let (checked, enabled) = (
                    self.assertion(&name["debug_".len()..], &arguments()?, path, input)?,
                    self.std_call(
                        "debug_assertions",
                        vec![self.text(&self.site.scope.krate.id.to_string())],
                    )?,
                );
                Ok(choice(enabled, checked, unit(), Ty::unit()))
            }
            "format_args" => self.formatted(&arguments()?, ""),
            "format" | "print" | "println" | "eprint" | "eprintln" => {
                let formatted = self.formatted(&arguments()?, "")?;
                let text = self.std_call("format", vec![formatted])?;
                Ok(if name == "format" { text } else { sequence(vec![text, unit()]) })
            }
            "write" | "writeln" => {
                let arguments = arguments()?;
                let (sink, rest) = arguments.split_first().ok_or(Unread::construct("`write!`"))?;
                let sink = self.inferred(sink);
                let (callee, sink) =
                    self.method(sink, &Segment::plain(Name { text: "write_fmt".into(), mark: 0 }))?;
                let (parameters, ty) = self.signature(&callee)?;
                let formatted = self.formatted(rest, if name == "writeln" { "\n" } else { "" })?;
                let formatted = self.coerce(formatted, parameters.last().unwrap_or(&ty))?;
                Ok(Expr { kind: Kind::Call(callee, vec![sink, formatted], self.origin(None)), ty })
            }
            "try" => {
                self.ensure_are_variables(["val", "err"])?;
                self.by_kind(&ExprKind::Try(Box::new(Parser::whole(tokens, Parser::expr)?)), expect)
            }
            _ => Err(Unread::construct(format!("the macro `{}!`", path.text()))),
        }
    }

    fn vector(&mut self, tokens: &[Token], expect: Expect<'_>) -> Read<Expr> {
        match Parser::whole(tokens, Parser::array)? {
            ExprKind::Array(elements) => {
                let (elements, ty) = self.elements(&elements, expect);
                Ok(Expr { kind: Kind::List(elements), ty: Ty::std("Vec", [ty]) })
            }
            ExprKind::Repeat(element, count) => {
                let arguments = vec![self.inferred(&element), self.inferred(&count)];
                self.std_call("repeated", arguments)
            }
            _ => Err(Unread::construct("this `vec!`")),
        }
    }

    fn matches_macro(&mut self, tokens: &[Token]) -> Read<Expr> {
        let (value, pattern, guard) = Parser::whole(tokens, |parser| {
            let value = parser.expr()?;
            parser.expect(",")?;
            let parts = (
                value,
                parser.pattern()?,
                parser.eat_word("if").then(|| parser.expr()).transpose()?,
            );
            parser.eat(",");
            Ok(parts)
        })?;
        let literal = |truth: bool| ast::Expr {
            kind: ExprKind::Literal(Literal::Bool(truth)),
            place: value.place.clone(),
        };
        let arm = |pattern, guard, truth| ast::Arm {
            attributes: Vec::new(),
            pattern,
            guard,
            body: literal(truth),
        };
        self.matches(
            &value,
            &[arm(pattern, guard, true), arm(ast::Pattern::Wild, None, false)],
            Expect::Nothing,
        )
    }

    /// An expression for the `Arguments` of a format string and its arguments.
    fn formatted(&mut self, arguments: &[ast::Expr], ending: &str) -> Read<Expr> {
        let format = arguments
            .first()
            .map_or(Some(""), literal_text)
            .map(|format| format.to_owned() + ending);
        let pieces =
            format.as_deref().and_then(pieces).ok_or(Unread::construct("this format string"))?;
        let mut steps = Vec::new();
        let mut known: Vec<(Option<Symbol>, usize, Ty)> = Vec::new();
        for argument in arguments.iter().skip(1) {
            let (name, value) = name_and_value(argument);
            let (value, local) = (self.inferred(value), self.new_local());
            let value = self.borrow(value, false);
            known.push((name.map(|name| name.text.clone()), local, value.ty.clone()));
            steps
                .push(Expr { ty: value.ty.clone(), kind: Kind::Temporary(local, Box::new(value)) });
        }
        let mut formatted = self.std_call("no_arguments", Vec::new())?;
        for piece in pieces {
            formatted = match piece {
                Piece::Text(text) if text.is_empty() => formatted,
                Piece::Text(text) => {
                    self.std_call("then_text", vec![formatted, self.text(&text)])?
                }
                Piece::Argument(name, style) => {
                    let given = name
                        .parse()
                        .ok()
                        .and_then(|index: usize| known.get(index))
                        .or(known.iter().find(|(own, ..)| own.as_deref() == Some(&name)));
                    let value = match given {
                        Some((_, local, ty)) => Expr { kind: Kind::Local(*local), ty: ty.clone() },
                        None => self.captured(&name)?,
                    };
                    match style.as_str() {
                        "" => self.std_call("then_shown", vec![formatted, value])?,
                        _ => {
                            self.std_call("then_styled", vec![formatted, value, self.text(&style)])?
                        }
                    }
                }
            };
        }
        steps.push(formatted);
        Ok(sequence(steps))
    }

    /// A string that a macro wrote names the variables of that macro's definition, not the latest ones.
    fn ensure_captures_are_plain(&self, input: &Group) -> Read<()> {
        let Names { variables, enclosing } = &self.names;
        let is_shadowed = |name: &String| {
            let is_outside = enclosing.iter().any(|own| **own == **name);
            variables.iter().filter(|(own, ..)| *own.text == **name).count()
                + usize::from(is_outside)
                > 1
        };
        let mut is_plain = true;
        for token in input.tokens().iter().filter(|_| input.is_written_by_macro()) {
            token.each_leaf(&mut |leaf| is_plain &= !leaf.captures().iter().any(is_shadowed));
        }
        if is_plain {
            Ok(())
        } else {
            Err(Unread::construct("a macro's format string that names a shadowed variable"))
        }
    }

    /// A string has no mark, so the name must be one that no macro also gave a variable.
    pub(super) fn captured(&mut self, name: &str) -> Read<Expr> {
        if self.names.variables.iter().any(|(own, ..)| &*own.text == name && own.mark != 0) {
            return Err(Unread::construct("a format string that names a macro's variable"));
        }
        let value = self.path_value(&Path::of(&[name]))?;
        Ok(self.borrow(value, false))
    }
}
