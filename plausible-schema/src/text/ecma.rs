//! ECMA-262's syntax, as `regex-syntax` expressions.
//!
//! The two dialects give one text different meanings (`\d`, `.`, `[^]`, `[[]`, `a{,2}`), so the
//! pattern is parsed here. `regress` has already accepted it.

use regex_syntax::hir::{
    Capture, Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Look, Repetition,
};

/// A string that matches the pattern has a match of `body`, and agrees with each lookahead.
#[derive(Debug)]
pub struct Translation {
    pub body: Hir,
    /// Those that directly follow the opening `^`, and whether each must match.
    pub lookaheads: Vec<(Hir, bool)>,
    /// Whether the converse holds too.
    pub is_exact: bool,
}

pub fn translate(source: &str) -> Translation {
    Parser::new(source, None).pattern().unwrap_or_else(|| Translation {
        body: anything(),
        lookaheads: Vec::new(),
        is_exact: false,
    })
}

/// A whole pattern, for the matcher. Each capture in `body` marks the construct at its index.
#[derive(Debug)]
pub struct Program {
    pub body: Hir,
    pub constructs: Vec<Construct>,
    /// The groups that have a backreference.
    pub referred: Vec<usize>,
}

/// What `regex-syntax` has no expression for. Groups count from 0.
#[derive(Debug, Clone, Copy)]
pub enum Construct {
    Group(usize),
    Backreference(usize),
    Lookaround { is_behind: bool, wanted: bool },
}

pub fn program(source: &str) -> Option<Program> {
    let mut parser = Parser::new(source, Some(Vec::new()));
    let body = parser.alternation()?;
    let constructs = parser.constructs?;
    let referred = constructs.iter().filter_map(|construct| match construct {
        Construct::Backreference(group) => Some(*group),
        _ => None,
    });
    let referred: Vec<usize> = referred.collect();
    (parser.is_exact && referred.iter().all(|&group| group < parser.groups.len()))
        .then_some(Program { body, constructs, referred })
}

/// `regex-automata` compiles by recursion, on whatever stack it is called.
const DEEPEST_GROUP: usize = 100;

const DIGITS: &[(char, char)] = &[('0', '9')];
pub const WORD: &[(char, char)] = &[('0', '9'), ('A', 'Z'), ('_', '_'), ('a', 'z')];
const LINE_ENDS: &[(char, char)] = &[('\n', '\n'), ('\r', '\r'), ('\u{2028}', '\u{2029}')];
const SPACES: &[(char, char)] = &[
    ('\t', '\r'),
    (' ', ' '),
    ('\u{a0}', '\u{a0}'),
    ('\u{1680}', '\u{1680}'),
    ('\u{2000}', '\u{200a}'),
    ('\u{2028}', '\u{2029}'),
    ('\u{202f}', '\u{202f}'),
    ('\u{205f}', '\u{205f}'),
    ('\u{3000}', '\u{3000}'),
    ('\u{feff}', '\u{feff}'),
];

pub fn class(ranges: &[(char, char)]) -> ClassUnicode {
    ClassUnicode::new(ranges.iter().map(|&(low, high)| ClassUnicodeRange::new(low, high)))
}

fn negated_if(negate: bool, mut class: ClassUnicode) -> ClassUnicode {
    if negate {
        class.negate();
    }
    class
}

/// The characters among these code points. No JSON string that we hold has a lone surrogate.
fn span(low: u32, high: u32) -> ClassUnicode {
    let low = char::from_u32(low).unwrap_or('\u{e000}');
    let high = char::from_u32(high).unwrap_or('\u{d7ff}');
    if low <= high { class(&[(low, high)]) } else { ClassUnicode::empty() }
}

fn one_of(class: ClassUnicode) -> Hir {
    Hir::class(Class::Unicode(class))
}

fn repeat(sub: Hir, min: u32, max: Option<u32>) -> Hir {
    Hir::repetition(Repetition { min, max, greedy: true, sub: Box::new(sub) })
}

pub fn anything() -> Hir {
    repeat(one_of(class(&[('\0', char::MAX)])), 0, None)
}

enum Member {
    Code(u32),
    Class(ClassUnicode),
}

impl Member {
    fn into_class(self) -> ClassUnicode {
        match self {
            Member::Code(code) => span(code, code),
            Member::Class(class) => class,
        }
    }
}

/// What `(?i:..)`, `(?m:..)` and `(?s:..)` turn on.
#[derive(Clone, Copy, Default)]
struct Modifiers {
    ignores_case: bool,
    dot_matches_all: bool,
    is_multiline: bool,
}

/// Its methods return `None` for syntax that no automaton is made of, such as `(?m:..)`.
struct Parser<'p> {
    rest: &'p str,
    is_exact: bool,
    /// The capture groups so far. An open one is `None`.
    groups: Vec<Option<Hir>>,
    nesting: usize,
    modifiers: Modifiers,
    /// The named groups so far.
    names: Vec<(&'p str, usize)>,
    /// Set if what no automaton can do is to be marked, and not approximated.
    constructs: Option<Vec<Construct>>,
}

impl<'p> Parser<'p> {
    fn new(rest: &'p str, constructs: Option<Vec<Construct>>) -> Self {
        let (groups, modifiers, names) = Default::default();
        Parser { rest, is_exact: true, groups, nesting: 0, modifiers, names, constructs }
    }

    fn mark(&mut self, construct: Construct, sub: Hir) -> Option<Hir> {
        let constructs = self.constructs.as_mut()?;
        let index = constructs.len() as u32;
        constructs.push(construct);
        Some(Hir::capture(Capture { index, name: None, sub: Box::new(sub) }))
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn until(&mut self, end: char) -> Option<&'p str> {
        let (inside, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(inside)
    }

    fn pattern(&mut self) -> Option<Translation> {
        let whole = self.rest;
        let mut lookaheads = Vec::new();
        let start = Hir::look(Look::Start);
        if self.eat("^") {
            while let Some(wanted) = [("(?=", true), ("(?!", false)]
                .into_iter()
                .find_map(|(opening, wanted)| self.eat(opening).then_some(wanted))
            {
                let was_exact = std::mem::replace(&mut self.is_exact, true);
                let inner = Hir::concat(vec![start.clone(), self.group_body()?]);
                // Forbidding more than the lookahead does would lose members.
                if wanted || self.is_exact {
                    lookaheads.push((inner, wanted));
                }
                self.is_exact &= was_exact;
            }
        }
        if !lookaheads.is_empty()
            && !self.rest.starts_with(['*', '+', '?', '{'])
            && let sequence = self.sequence()?
            && self.rest.is_empty()
        {
            let body = Hir::concat(vec![start, sequence]);
            return Some(Translation { body, lookaheads, is_exact: self.is_exact });
        }
        (self.rest, self.is_exact, self.groups) = (whole, true, Vec::new());
        let body = self.alternation()?;
        Some(Translation { body, lookaheads: Vec::new(), is_exact: self.is_exact })
    }

    fn alternation(&mut self) -> Option<Hir> {
        let mut options = vec![self.sequence()?];
        while self.eat("|") {
            options.push(self.sequence()?);
        }
        Some(Hir::alternation(options))
    }

    fn sequence(&mut self) -> Option<Hir> {
        let mut parts = Vec::new();
        while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
            let atom = self.atom()?;
            parts.push(match self.quantifier() {
                Some((min, max)) => {
                    // Laziness changes which match is found, not whether there is one.
                    self.eat("?");
                    repeat(atom, min, max)
                }
                None => atom,
            });
        }
        Some(Hir::concat(parts))
    }

    fn quantifier(&mut self) -> Option<(u32, Option<u32>)> {
        let signs = [("*", (0, None)), ("+", (1, None)), ("?", (0, Some(1)))];
        if let Some((_, counts)) = signs.into_iter().find(|(sign, _)| self.eat(sign)) {
            return Some(counts);
        }
        let count = |digits: &str| {
            let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            is_number.then(|| digits.parse().unwrap_or(u32::MAX))
        };
        let (inside, rest) = self.rest.strip_prefix('{')?.split_once('}')?;
        let counts = match inside.split_once(',').unwrap_or((inside, inside)) {
            (min, "") => (count(min)?, None),
            (min, max) => (count(min)?, Some(count(max)?)),
        };
        self.rest = rest;
        Some(counts)
    }

    fn atom(&mut self) -> Option<Hir> {
        Some(match self.next()? {
            anchor @ ('^' | '$') if self.modifiers.is_multiline => {
                let in_line = one_of(negated_if(true, class(LINE_ENDS)));
                self.mark(
                    Construct::Lookaround { is_behind: anchor == '^', wanted: false },
                    in_line,
                )?
            }
            '^' => Hir::look(Look::Start),
            '$' => Hir::look(Look::End),
            '.' if self.modifiers.dot_matches_all => one_of(class(&[('\0', char::MAX)])),
            '.' => one_of(negated_if(true, class(LINE_ENDS))),
            '(' => self.group()?,
            '[' => one_of(self.bracketed()?),
            '\\' if self.eat("b") => self.boundary(Look::WordAscii),
            '\\' if self.eat("B") => self.boundary(Look::WordAsciiNegate),
            '\\' if self.rest.starts_with(|next| matches!(next, '1'..='9' | 'k')) => {
                self.backreference()?
            }
            '\\' => {
                let class = self.escape()?.into_class();
                one_of(self.folded(class))
            }
            literal => one_of(self.folded(class(&[(literal, literal)]))),
        })
    }

    /// The characters that match a class under the modifiers in force.
    fn folded(&self, mut class: ClassUnicode) -> ClassUnicode {
        if self.modifiers.ignores_case {
            class.case_fold_simple();
        }
        class
    }

    /// Ignoring case makes word characters of two that are not ASCII.
    fn boundary(&mut self, look: Look) -> Hir {
        self.is_exact &= !self.modifiers.ignores_case;
        if self.modifiers.ignores_case { Hir::empty() } else { Hir::look(look) }
    }

    fn group(&mut self) -> Option<Hir> {
        if let Some(opening) = ["?=", "?!", "?<=", "?<!"].into_iter().find(|&text| self.eat(text)) {
            self.is_exact &= self.constructs.is_some();
            let (is_behind, wanted) = (opening.contains('<'), opening.ends_with('='));
            let body = self.group_body()?;
            return self
                .mark(Construct::Lookaround { is_behind, wanted }, body)
                .or(Some(Hir::empty()));
        }
        if self.eat("?<") {
            let name = self.until('>')?;
            self.names.push((name, self.groups.len()));
        } else if self.eat("?") {
            return self.modified_group();
        }
        let number = self.groups.len();
        self.groups.push(None);
        let body = self.group_body()?;
        self.groups[number] = Some(body.clone());
        if self.constructs.is_some() {
            self.mark(Construct::Group(number), body)
        } else {
            Some(body)
        }
    }

    /// A group that captures nothing, from its modifiers on.
    fn modified_group(&mut self) -> Option<Hir> {
        let (outer, mut is_on) = (self.modifiers, true);
        for letter in self.until(':')?.chars() {
            match letter {
                '-' => is_on = false,
                'i' => self.modifiers.ignores_case = is_on,
                's' => self.modifiers.dot_matches_all = is_on,
                'm' if self.constructs.is_some() => self.modifiers.is_multiline = is_on,
                _ => return None,
            }
        }
        let body = self.group_body();
        self.modifiers = outer;
        body
    }

    fn group_body(&mut self) -> Option<Hir> {
        self.nesting += 1;
        let body = if self.nesting > DEEPEST_GROUP { None } else { self.alternation() }?;
        self.nesting -= 1;
        self.eat(")").then_some(body)
    }

    /// It repeats something that its group can match, or nothing if the group took no part.
    fn backreference(&mut self) -> Option<Hir> {
        let is_marked = self.constructs.is_some();
        self.is_exact &= is_marked && !self.modifiers.ignores_case;
        if self.eat("k<") {
            let name = self.until('>')?;
            let mut named = self.names.iter().filter(|known| known.0 == name);
            return match (named.next().copied(), named.next()) {
                _ if !is_marked => Some(anything()),
                (Some((_, group)), None) => self.mark(Construct::Backreference(group), anything()),
                _ => None,
            };
        }
        let rest = self.rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let number: usize = self.rest[..self.rest.len() - rest.len()].parse().ok()?;
        self.rest = rest;
        if is_marked {
            return self.mark(Construct::Backreference(number - 1), anything());
        }
        let is_simple = |group: &&Hir| {
            group.properties().look_set().is_empty() && group.properties().minimum_len() < Some(64)
        };
        let group = self.groups.get(number - 1).and_then(Option::as_ref).filter(is_simple);
        let is_literal = self.groups.len() <= 9 && !self.modifiers.ignores_case;
        Some(
            group
                .filter(|_| is_literal)
                .map_or_else(anything, |group| repeat(group.clone(), 0, Some(1))),
        )
    }

    fn bracketed(&mut self) -> Option<ClassUnicode> {
        let negate = self.eat("^");
        let mut class = ClassUnicode::empty();
        while !self.eat("]") {
            let first = self.class_member()?;
            if self.rest.starts_with("-]") || !self.eat("-") {
                class.union(&first.into_class());
                continue;
            }
            match (first, self.class_member()?) {
                (Member::Code(low), Member::Code(high)) => class.union(&span(low, high)),
                (first, last) => [first, Member::Code('-'.into()), last]
                    .into_iter()
                    .for_each(|member| class.union(&member.into_class())),
            }
        }
        Some(negated_if(negate, self.folded(class)))
    }

    fn class_member(&mut self) -> Option<Member> {
        match self.next()? {
            '\\' if self.eat("b") => Some(Member::Code(8)),
            '\\' => self.escape(),
            literal => Some(Member::Code(literal.into())),
        }
    }

    fn escape(&mut self) -> Option<Member> {
        let letter = self.next()?;
        let shorthand = |class| Some(Member::Class(negated_if(letter.is_uppercase(), class)));
        Some(Member::Code(match letter {
            'd' | 'D' => return shorthand(class(DIGITS)),
            'w' | 'W' => return shorthand(self.folded(class(WORD))),
            's' | 'S' => return shorthand(class(SPACES)),
            'p' | 'P' if self.eat("{") => return shorthand(property(self.until('}')?)?),
            't' => 9,
            'n' => 10,
            'v' => 11,
            'f' => 12,
            'r' => 13,
            '0' if !self.rest.starts_with(|next: char| next.is_ascii_digit()) => 0,
            '0'..='9' => return None,
            'c' => u32::from(self.next().filter(char::is_ascii_alphabetic)?) % 32,
            'x' => self.hexadecimal(2).unwrap_or('x'.into()),
            'u' if self.eat("{") => u32::from_str_radix(self.until('}')?, 16).ok()?,
            'u' => self.utf16().unwrap_or('u'.into()),
            itself => itself.into(),
        }))
    }

    fn hexadecimal(&mut self, length: usize) -> Option<u32> {
        let (digits, rest) = self.rest.split_at_checked(length)?;
        let code =
            digits.chars().try_fold(0, |code, digit| Some(code * 16 + digit.to_digit(16)?))?;
        self.rest = rest;
        Some(code)
    }

    fn utf16(&mut self) -> Option<u32> {
        let first = self.hexadecimal(4)?;
        let before = self.rest;
        if (0xD800..0xDC00).contains(&first)
            && self.eat("\\u")
            && let Some(second @ 0xDC00..0xE000) = self.hexadecimal(4)
        {
            return Some(0x1_0000 + ((first - 0xD800) << 10) + (second - 0xDC00));
        }
        self.rest = before;
        Some(first)
    }
}

fn property(name: &str) -> Option<ClassUnicode> {
    match regex_syntax::parse(&format!(r"\p{{{name}}}")).ok()?.into_kind() {
        HirKind::Class(Class::Unicode(class)) => Some(class),
        _ => None,
    }
}
