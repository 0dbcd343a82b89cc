//! The file that an `include!` names.

use super::attributes::string;
use super::{Expansion, Site};
use crate::syntax::ast::{Expr, ExprKind};
use crate::syntax::literals::Literal;
use crate::syntax::{Group, Parser, Token, TokenKind};
use crate::unread::{Read, Unread};
use std::path::PathBuf;

impl Site {
    /// The file that `include!` reads, given this input.
    pub(super) fn included(&self, input: &Group) -> Read<PathBuf> {
        let name =
            self.concatenated(input).ok_or(Unread::construct("`include!` of a computed path"));
        Ok(self.folders.includes.join(name?))
    }

    fn concatenated(&self, input: &Group) -> Option<String> {
        let parts = Parser::whole(input.tokens(), |parser| parser.list(Parser::expr)).ok()?;
        parts.iter().try_fold(String::new(), |text, part| Some(text + &self.text_of(part)?))
    }

    /// Only strings, `concat!`, `env!` and the `stringify!` of a name are read.
    fn text_of(&self, expr: &Expr) -> Option<String> {
        match &expr.kind {
            ExprKind::Literal(Literal::Text(text)) => Some(text.clone()),
            ExprKind::Parenthesised(inner) => self.text_of(inner),
            ExprKind::Macro(path, input) => match self.expand(path, input, true).ok()? {
                Expansion::Standard(name) if name == "concat" => self.concatenated(input),
                Expansion::Standard(name) if name == "env" => {
                    self.scope.krate.variable(&string(input.tokens().first()?)?)
                }
                Expansion::Standard(name) if name == "stringify" => {
                    match input.documented().as_deref().unwrap_or(input).tokens() {
                        [Token { kind: TokenKind::Word { name, is_raw: false }, .. }] => {
                            name.text.is_ascii().then(|| name.text.to_string())
                        }
                        _ => None,
                    }
                }
                _ => None,
            },
            _ => None,
        }
    }
}
