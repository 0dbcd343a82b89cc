//! Assertions, and the macros that panic. A message never runs in a proof, and matters only to inference.

use super::claim::may_read;
use super::macros::{literal_text, name_and_value, pieces};
use super::tree::{Expr, Kind};
use super::{Checker, choice, sequence, truth, unit};
use crate::index::{Expansion, Item, called_before};
use crate::syntax::ast::{self, Path};
use crate::syntax::{Group, Token, TokenKind};
use crate::types::{Head, Int, Ty, signature_of};
use crate::unread::{Read, Unread};
use std::rc::Rc;

/// The variables that a format string with no arguments takes for widths and precisions.
fn counts_named_in(format: &str) -> Read<Vec<&str>> {
    let unread = || Unread::construct("a width that is an argument");
    let mut names = Vec::new();
    for (end, _) in format.match_indices('$') {
        let (_, inside) = format[..end].rsplit_once('{').ok_or_else(unread)?;
        let name = inside.rsplit([':', '.', '<', '^', '>']).next().unwrap_or_default();
        let is_name = name.starts_with(char::is_alphabetic)
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        if !is_name || inside.contains('}') || format.contains("{{") {
            return Err(unread());
        }
        names.push(name);
    }
    Ok(names)
}

impl Checker {
    fn message(&mut self, message: &[ast::Expr]) -> Read<Vec<Expr>> {
        let mut steps = Vec::new();
        for argument in
            message.iter().skip(usize::from(message.first().and_then(literal_text).is_some()))
        {
            steps.push(self.inferred(name_and_value(argument).1));
        }
        // Before edition 2021, a lone string is only text.
        let is_formatted = self.site.scope.krate.editions().iter().all(|&edition| edition >= 2021);
        let is_unread =
            |format: &str| pieces(format).is_none() && (message.len() > 1 || format.contains('$'));
        match message.first().and_then(literal_text) {
            Some(format) if is_unread(format) && message.len() == 1 && is_formatted => {
                for name in counts_named_in(format)? {
                    let count = self.captured(name)?;
                    self.coerce(count, &Ty::from(Head::Int(Int::USIZE)).borrowed(false))?;
                }
            }
            Some(format) if is_unread(format) => {
                return Err(Unread::construct("a width that is an argument"));
            }
            None if message.len() > 1 => return Err(Unread::construct("this format string")),
            _ => {}
        }
        Ok(steps)
    }

    /// Whether code with these tokens, which never runs, can tell inference nothing.
    fn is_idle(&self, tokens: &[Token]) -> bool {
        let is_open =
            |ty: &Ty| self.solver.resolved(ty).any(&|part| matches!(part.head, Head::Variable(_)));
        let may_hide_type = |item: &Item| {
            signature_of(item)
                .map_or(true, |own| own.ty.any(&|part| matches!(part.head, Head::Hidden(..))))
        };
        self.capturing.is_empty()
            && !self.item.as_ref().is_some_and(may_hide_type)
            && self.stays_inside(tokens)
            && !self.names.variables.iter().any(|(name, _, ty, _)| {
                is_open(ty) && tokens.iter().any(|token| may_read(token, &name.text))
            })
    }

    /// Whether they have no jump, nor any macro that may write one or name a variable.
    fn stays_inside(&self, tokens: &[Token]) -> bool {
        tokens.iter().enumerate().all(|(position, token)| match token.as_group() {
            Some(group) => {
                let is_standard = |path| {
                    matches!(self.site.expand(&path, group, true), Ok(Expansion::Standard(name)) if name != "include" && name != "try")
                };
                called_before(tokens, position).is_none_or(is_standard) && self.stays_inside(group.tokens())
            }
            None => !token.is(b'?') && !matches!(token.word(), "break" | "return"),
        })
    }

    pub(super) fn panic(
        &mut self,
        message: &[ast::Expr],
        path: &Path,
        input: &Rc<Group>,
    ) -> Read<Expr> {
        let (is_idle, faults) = (self.is_idle(input.tokens()), self.found.unread.len());
        let mut steps = match self.message(message) {
            // What cannot be read of it then does no harm.
            _ if is_idle => {
                self.found.unread.truncate(faults);
                Vec::new()
            }
            steps => steps?,
        };
        let name = format!("{}!", path.text());
        let text = [
            Token::new(TokenKind::Literal(name.into()), &self.place),
            Token::new(TokenKind::Group(input.clone()), &self.place),
        ];
        let panic =
            Expr { kind: Kind::Panic(self.origin(Some(&text.into()))), ty: Head::Never.into() };
        if steps.is_empty() || self.capturing.is_empty() {
            return Ok(panic);
        }
        // The arguments need not be run, but they decide what a closure captures.
        steps.push(unit());
        Ok(sequence(vec![choice(truth(false), sequence(steps), unit(), Ty::unit()), panic]))
    }

    pub(super) fn assertion(
        &mut self,
        name: &str,
        arguments: &[ast::Expr],
        path: &Path,
        input: &Rc<Group>,
    ) -> Read<Expr> {
        let (condition, message) = match (name, arguments) {
            ("assert", [condition, message @ ..]) => {
                let condition = self.inferred(condition);
                (self.std_call("asserted", vec![condition])?, message)
            }
            (_, [left, right, message @ ..]) => {
                self.ensure_are_variables(["left_val", "right_val"])?;
                let (left, right) = (self.inferred(left), self.inferred(right));
                let equal = self.operate(
                    "==",
                    left,
                    |this, ty| {
                        this.equate(&right.ty, ty)
                            .map_or_else(|unread| this.recover(Err(unread)), |()| right)
                    },
                    None,
                )?;
                (
                    if name == "assert_eq" {
                        equal
                    } else {
                        choice(equal, truth(false), truth(true), Head::Bool.into())
                    },
                    message,
                )
            }
            _ => return Err(Unread::construct("this assertion")),
        };
        Ok(choice(condition, unit(), self.panic(message, path, input)?, Ty::unit()))
    }
}
