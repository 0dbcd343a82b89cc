//! Matching a call against a rule. As in rustc, every way through the repetitions is followed at
//! once, a token at a time, and a fragment is parsed only where no other way is left.

use super::{
    Bindings, Matched, Rules, ensure_one_spelling, ensure_one_token, fragments, repetition,
    token_length, variables,
};
use crate::syntax::literals::{self, Literal};
use crate::syntax::{Delimiter, Name, Parser, Symbol, Token, TokenKind};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;

const MAX_MOVES: usize = 1_000_000;

/// A rule's left side, with its groups and repetitions laid flat.
enum Step<'t> {
    Token(&'t [Token]),
    Open(Delimiter),
    Close,
    Fragment {
        name: &'t Name,
        kind: &'t Symbol,
    },
    /// Goes on at each of these steps.
    Fork(Vec<usize>),
    Enter,
    Round,
    /// Ends the repetition with this body.
    Leave(&'t [Token]),
}

/// One way through the rule: its next step, and the last entry of its history.
#[derive(Clone, Copy)]
struct Thread {
    step: usize,
    last: Option<usize>,
}

struct Matcher<'t> {
    steps: Vec<Step<'t>>,
    /// Each step that a thread took towards its bindings, with the tokens that it took.
    history: Vec<(Thread, Vec<Token>)>,
    editions: &'t [u32],
    has_old_tokens: bool,
    moves: usize,
}

/// None if the rule does not match.
pub(super) fn bindings(
    rule: &[Token],
    input: &[Token],
    rules: &Rules<'_>,
) -> Read<Option<Bindings>> {
    let Rules { editions, has_old_tokens, .. } = *rules;
    let mut steps = Vec::new();
    flatten(rule, &mut steps);
    steps.push(Step::Close);
    let mut matcher = Matcher { steps, history: Vec::new(), editions, has_old_tokens, moves: 0 };
    match matcher.run(vec![Thread { step: 0, last: None }], input)?[..] {
        [] => Ok(None),
        [only] => Ok(Some(matcher.replayed(only))),
        _ => Err(ambiguous()),
    }
}

fn ambiguous() -> Unread {
    Unread::construct("a macro call that matches in more than one way")
}

fn flatten<'t>(mut rule: &'t [Token], steps: &mut Vec<Step<'t>>) {
    while let Some(first) = rule.first() {
        let mut length = token_length(rule);
        if let Some(repeated) = repetition(rule) {
            let round = steps.len() + 2;
            steps.extend([Step::Enter, Step::Fork(vec![round]), Step::Round]);
            flatten(repeated.body, steps);
            if repeated.operator != b'?' {
                let separator =
                    (!repeated.separator.is_empty()).then_some(Step::Token(repeated.separator));
                let again = steps.len() + 1;
                steps.push(Step::Fork(vec![again, again + 1 + usize::from(separator.is_some())]));
                steps.extend(separator);
                steps.push(Step::Fork(vec![round]));
            }
            if repeated.operator != b'+' {
                steps[round - 1] = Step::Fork(vec![round, steps.len()]);
            }
            steps.push(Step::Leave(repeated.body));
            length = repeated.length;
        } else if let [dollar, name, _, kind, ..] = rule
            && dollar.is(b'$')
            && let (Some(name), Some(kind)) = (name.name(), kind.name())
        {
            steps.push(Step::Fragment { name, kind: &kind.text });
            length = 4;
        } else if let Some(group) = first.as_group() {
            steps.push(Step::Open(group.delimiter));
            flatten(group.tokens(), steps);
            steps.push(Step::Close);
        } else {
            steps.push(Step::Token(&rule[..length]));
        }
        rule = &rule[length..];
    }
}

/// The string of a doc comment is raw or not, as a procedural macro has passed it on or not.
fn ensure_quotes_do_not_decide(wanted: &Token, given: &Token) -> Read<()> {
    let text = |token: &Token| match &token.kind {
        TokenKind::Literal(written) => literals::value(written).and_then(|value| match value {
            Literal::Text(text) => Some((text, written.starts_with('r'))),
            _ => None,
        }),
        _ => None,
    };
    match text(wanted).zip(text(given)) {
        Some(((wanted, _), (given, true))) if wanted == given => {
            Err(Unread::construct("a macro rule that matches the text of a raw string"))
        }
        _ => Ok(()),
    }
}

fn is_same(a: &Token, b: &Token) -> bool {
    match (&a.kind, &b.kind) {
        (TokenKind::Word { name: a, is_raw: one }, TokenKind::Word { name: b, is_raw: other }) => {
            a.text == b.text && one == other
        }
        (TokenKind::Lifetime(a), TokenKind::Lifetime(b)) => a.text == b.text,
        (TokenKind::Literal(a), TokenKind::Literal(b)) => {
            a.replace("\r\n", "\n") == b.replace("\r\n", "\n")
        }
        (TokenKind::Punct(a, _), TokenKind::Punct(b, _)) => a == b,
        _ => false,
    }
}

impl Thread {
    fn next(self) -> Thread {
        Thread { step: self.step + 1, ..self }
    }
}

impl Matcher<'_> {
    /// The threads that take all of a group's tokens, each past the closing bracket.
    fn run(&mut self, mut threads: Vec<Thread>, tokens: &[Token]) -> Read<Vec<Thread>> {
        let mut input = Parser::new(tokens);
        loop {
            threads = self.waiting(threads)?;
            let Some(first) = input.rest.first().filter(|_| !threads.is_empty()) else {
                threads.retain(|thread| matches!(self.steps[thread.step], Step::Close));
                return Ok(threads.into_iter().map(Thread::next).collect_vec());
            };
            ensure_one_token(first, self.has_old_tokens)?;
            let next = &input.rest[..token_length(input.rest)];
            let (mut literal, mut parsing) = (Vec::new(), Vec::new());
            for thread in threads {
                if let Step::Token(wanted) = self.steps[thread.step] {
                    ensure_one_token(&wanted[0], self.has_old_tokens)?;
                    ensure_one_spelling(&wanted[0]).and(ensure_one_spelling(first))?;
                    ensure_quotes_do_not_decide(&wanted[0], first)?;
                    // rustc takes any `$crate` for any other.
                    if wanted[0].name().is_some_and(|name| name.text.starts_with('$')) {
                        return Err(Unread::construct("a macro rule that matches `$crate`"));
                    }
                }
                match self.steps[thread.step] {
                    Step::Token(wanted)
                        if wanted.len() == next.len()
                            && wanted.iter().zip(next).all(|(a, b)| is_same(a, b)) =>
                    {
                        literal.push(thread.next())
                    }
                    Step::Open(Delimiter::Invisible) => {
                        return Err(Unread::construct(
                            "a macro rule that holds another macro's fragment",
                        ));
                    }
                    Step::Open(delimiter) if first.delimited(delimiter).is_some() => {
                        literal.push(thread.next())
                    }
                    Step::Fragment { kind, .. }
                        if fragments::may_begin(kind, next, self.editions)? =>
                    {
                        parsing.push((thread, kind))
                    }
                    _ => {}
                }
            }
            threads = match parsing[..] {
                [] => {
                    input.skip(next.len());
                    match first.as_group() {
                        Some(group) if !literal.is_empty() => self.run(literal, group.tokens())?,
                        _ => literal,
                    }
                }
                [(thread, kind)] if literal.is_empty() => {
                    let taken = fragments::take(kind, &mut input, self.editions)?;
                    vec![self.recorded(thread, taken)]
                }
                _ => return Err(ambiguous()),
            };
        }
    }

    /// Moves each thread on until it needs a token.
    fn waiting(&mut self, mut threads: Vec<Thread>) -> Read<Vec<Thread>> {
        let mut waiting = Vec::new();
        while let Some(thread) = threads.pop() {
            self.moves += 1;
            match &self.steps[thread.step] {
                _ if self.moves > MAX_MOVES => return Err(Unread::TOO_LARGE),
                Step::Fork(steps) => {
                    threads.extend(steps.iter().map(|&step| Thread { step, ..thread }))
                }
                Step::Enter | Step::Round | Step::Leave(_) => {
                    threads.push(self.recorded(thread, Vec::new()))
                }
                _ => waiting.push(thread),
            }
        }
        Ok(waiting)
    }

    fn recorded(&mut self, thread: Thread, taken: Vec<Token>) -> Thread {
        self.history.push((thread, taken));
        Thread { step: thread.step + 1, last: Some(self.history.len() - 1) }
    }

    fn replayed(mut self, thread: Thread) -> Bindings {
        let entries: Vec<usize> =
            std::iter::successors(thread.last, |&entry| self.history[entry].0.last).collect_vec();
        // The rounds so far of every open repetition, and where those of each begin.
        let (mut rounds, mut starts) = (vec![Bindings::new()], Vec::new());
        for entry in entries.into_iter().rev() {
            let (thread, taken) = &mut self.history[entry];
            let bound = match self.steps[thread.step] {
                Step::Fragment { name, .. } => {
                    vec![(name.clone(), Matched::Tokens(std::mem::take(taken)))]
                }
                Step::Leave(body) => {
                    gathered(body, rounds.split_off(starts.pop().unwrap_or(rounds.len())))
                }
                Step::Enter => {
                    starts.push(rounds.len());
                    continue;
                }
                _ => {
                    rounds.push(Bindings::new());
                    continue;
                }
            };
            let last = rounds.len() - 1;
            rounds[last].extend(bound);
        }
        rounds.swap_remove(0)
    }
}

/// What each variable of a repetition matched, round by round.
fn gathered(body: &[Token], rounds: Vec<Bindings>) -> Bindings {
    let mut each = variables(body).into_iter().map(|name| (name, Vec::new())).collect_vec();
    for (name, matched) in rounds.into_iter().flatten() {
        if let Some((_, all)) = each.iter_mut().find(|(own, _)| *own == name) {
            all.push(matched);
        }
    }
    each.into_iter().map(|(name, all)| (name, Matched::Repeated(all))).collect_vec()
}
