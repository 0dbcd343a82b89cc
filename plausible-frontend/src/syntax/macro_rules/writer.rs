//! Writing out a rule's template.

use super::{Bindings, Matched, Repetition, Rules, repetition, variables};
use crate::syntax::parser::is_reserved;
use crate::syntax::{Name, Parser, Symbol, Token, TokenKind};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;

const MAX_TOKENS: usize = 200_000;

/// Marks with their lowest bit set are those of macros defined in a function, whose text may name
/// that function's variables.
pub fn may_name_variables(mark: u32) -> bool {
    mark & 1 == 1
}

thread_local! {
    static MARKS: Cell<u32> = const { Cell::new(0) };
    static HOMES: RefCell<HashMap<u32, Symbol>> = RefCell::default();
}

/// The crate at whose root a macro's name with this mark is looked up, under `local_inner_macros`.
pub fn home_of_macros(mark: u32) -> Option<Symbol> {
    HOMES.with_borrow(|homes| homes.get(&mark).cloned())
}

pub(super) fn write(
    rules: &Rules<'_>,
    template: &[Token],
    bindings: &Bindings,
) -> Read<Vec<Token>> {
    let mut writer = Writer { rules, marks: Vec::new(), written: 0 };
    let bindings = bindings.iter().map(|(name, matched)| (name, matched)).collect_vec();
    let tokens = writer.write(template, &bindings)?;
    writer.written = 0;
    writer.finished(&tokens, false)
}

/// Whether the group that follows these tokens is a macro's input or definition.
pub fn opens_input(before: &[Token]) -> bool {
    match before {
        [.., word, bang, _] if word.word() == "macro_rules" && bang.is(b'!') => true,
        [.., name, bang] => {
            bang.is(b'!') && !matches!(name.kind, TokenKind::Punct(..)) && !is_reserved(name.word())
        }
        _ => false,
    }
}

/// Keeps a mark apart from whatever comes to follow it.
fn part(token: &mut Token) {
    if let TokenKind::Punct(_, is_joint) = &mut token.kind {
        token.was_joint |= std::mem::take(is_joint);
    }
}

struct Writer<'a> {
    rules: &'a Rules<'a>,
    /// The new mark for each that the template has.
    marks: Vec<(u32, u32)>,
    written: usize,
}

impl Writer<'_> {
    fn count(&mut self, tokens: usize) -> Read<()> {
        self.written += tokens;
        if self.written > MAX_TOKENS { Err(Unread::TOO_LARGE) } else { Ok(()) }
    }

    /// Gives each group an identity of its own, since a group's scope and expansion are remembered.
    /// Items, attributes and visibilities stay sealed only on their way to another macro.
    fn finished(&mut self, tokens: &[Token], is_input: bool) -> Read<Vec<Token>> {
        self.count(tokens.len())?;
        let mut all = Vec::new();
        for token in tokens {
            let Some(group) = token.as_group() else {
                all.push(token.clone());
                continue;
            };
            let group = match group.documented() {
                Some(copy) => copy,
                None if !is_input
                    && matches!(group.fragment.as_deref(), Some("item" | "meta" | "vis")) =>
                {
                    all.extend(self.finished(group.tokens(), false)?);
                    continue;
                }
                None => {
                    let inside = self.finished(group.tokens(), is_input || opens_input(&all))?;
                    group.refilled(inside, group.mark)
                }
            };
            all.push(Token { kind: TokenKind::Group(group), ..token.clone() });
        }
        Ok(all)
    }

    fn mark_for(&mut self, old: u32) -> u32 {
        if let Some((_, new)) = self.marks.iter().find(|(own, _)| *own == old) {
            return *new;
        }
        MARKS.set(MARKS.get() + 2);
        let new = MARKS.get() + u32::from(self.rules.is_local);
        self.marks.push((old, new));
        if self.rules.has_local_inner_macros {
            HOMES.with_borrow_mut(|homes| homes.insert(new, self.rules.own_crate.clone()));
        }
        new
    }

    fn marked(&mut self, name: &Name) -> Name {
        Name { text: name.text.clone(), mark: self.mark_for(name.mark) }
    }

    fn write(
        &mut self,
        mut template: &[Token],
        bindings: &[(&Name, &Matched)],
    ) -> Read<Vec<Token>> {
        let mut tokens = Vec::new();
        while let Some(first) = template.first() {
            let variable = template.get(1).filter(|_| first.is(b'$')).and_then(Token::name);
            let bound = variable.and_then(|name| bindings.iter().find(|(own, _)| *own == name));
            let before = tokens.len();
            let length = if let Some(repeated) = repetition(template) {
                self.repeat(&repeated, bindings, &mut tokens)?;
                repeated.length
            } else if let Some((_, matched)) = bound {
                let Matched::Tokens(matched) = matched else {
                    return Parser::new(template).unexpected();
                };
                tokens.extend_from_slice(matched);
                // Marks that were apart in the input and the template stay apart.
                tokens.last_mut().into_iter().for_each(part);
                2
            } else if let Some(written) = variable.filter(|name| &*name.text == "crate") {
                // It would mean the crate of the macro that wrote the word.
                if written.mark != 0 {
                    return Err(Unread::construct("a `$crate` that another macro put together"));
                }
                let name = Name { text: self.rules.own_crate.clone(), mark: 0 };
                tokens.push(Token::new(TokenKind::Word { name, is_raw: true }, &first.place));
                2
            } else {
                let kind = match &first.kind {
                    TokenKind::Word { name, is_raw } => {
                        TokenKind::Word { name: self.marked(name), is_raw: *is_raw }
                    }
                    TokenKind::Lifetime(name) => TokenKind::Lifetime(self.marked(name)),
                    TokenKind::Group(group) => {
                        let inside = self.write(group.tokens(), bindings)?;
                        TokenKind::Group(group.refilled(inside, self.mark_for(group.mark)))
                    }
                    other @ (TokenKind::Punct(..) | TokenKind::Literal(_)) => other.clone(),
                };
                let mut token = Token { kind, offset: 0, ..first.clone() };
                if template.get(1).is_none_or(|next| next.is(b'$')) {
                    part(&mut token);
                }
                tokens.push(token);
                1
            };
            self.count(tokens.len() - before)?;
            template = &template[length..];
        }
        Ok(tokens)
    }

    fn repeat(
        &mut self,
        repeated: &Repetition<'_>,
        bindings: &[(&Name, &Matched)],
        tokens: &mut Vec<Token>,
    ) -> Read<()> {
        // Unlike the rest of a template, a separator gets no mark.
        let is_name = |own: &Token| match &own.kind {
            TokenKind::Word { .. } => !is_reserved(own.word()),
            other => matches!(other, TokenKind::Lifetime(_)),
        };
        if repeated.separator.iter().any(is_name) {
            return Err(Unread::construct("a name between the rounds of a repetition"));
        }
        let used = variables(repeated.body);
        let rounds = |(name, matched): &(&Name, &Matched)| match matched {
            Matched::Repeated(rounds) if used.contains(name) => Some(rounds.len()),
            _ => None,
        };
        for round in 0..bindings.iter().find_map(rounds).unwrap_or(0) {
            let own = bindings
                .iter()
                .filter_map(|&(name, matched)| match matched {
                    Matched::Repeated(rounds) => Some((name, rounds.get(round)?)),
                    single => Some((name, single)),
                })
                .collect_vec();
            if round > 0 {
                tokens.extend(self.write(repeated.separator, &[])?);
            }
            tokens.extend(self.write(repeated.body, &own)?);
        }
        Ok(())
    }
}
