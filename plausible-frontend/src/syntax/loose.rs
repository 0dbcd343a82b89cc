//! Fragments that have been through a procedural macro. rustc may or may not still see the brackets
//! around one, so no rules are matched against it.

use super::macro_rules::token_length;
use super::{Delimiter, Group, Token, TokenKind};

/// The kind of one that `paste!` has passed on. It is read only as a type, where brackets make no
/// difference. Our own macros put real ones around an expression.
pub(super) const LOOSE: &str = "loose";

impl Group {
    pub(super) fn is_loose(&self) -> bool {
        self.fragment.as_deref() == Some(LOOSE)
    }

    /// Whether it is or holds one. Those in a claim have no kind.
    pub(super) fn has_loose_fragment(&self) -> bool {
        let is_one = self.delimiter == Delimiter::Invisible
            && (self.is_loose() || self.is_passed_on.get() || self.fragment.is_none());
        let inside = if self.is_written_by_macro() { self.tokens() } else { &[] };
        is_one || inside.iter().filter_map(Token::as_group).any(|own| own.has_loose_fragment())
    }
}

/// Notes that one of our macros is given these tokens.
pub fn note_passed_on(tokens: &[Token]) {
    for group in tokens.iter().filter_map(Token::as_group).filter(|own| own.is_written_by_macro()) {
        group.is_passed_on.set(true);
        note_passed_on(group.tokens());
    }
}

/// With no brackets around it, such a call may be a statement, and write items.
pub fn calls_with_braces(fragment: &[Token]) -> bool {
    let has_braces =
        |own: &[Token]| own[0].is(b'!') && own[1].delimited(Delimiter::Brace).is_some();
    fragment.windows(2).any(has_braces)
}

/// Whether rustc may join two marks among these tokens, when they come back from a procedural macro.
pub fn may_be_joined(tokens: &[Token]) -> bool {
    let mut start = 0;
    while start < tokens.len() {
        let end = start + token_length(&tokens[start..]);
        if let Token { kind: TokenKind::Punct(mark, _), was_joint: true, .. } = &tokens[end - 1] {
            let mut joined = tokens[start..tokens.len().min(end + 2)].to_vec();
            joined[end - 1 - start].kind = TokenKind::Punct(*mark, true);
            if token_length(&joined) > end - start {
                return true;
            }
        }
        start = end;
    }
    false
}
