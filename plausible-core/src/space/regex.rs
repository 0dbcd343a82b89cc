//! Strings that match a regular expression.

use super::{Discard, Sampleable};
use crate::Gen;
use regex_syntax::hir::{Class, ClassUnicode, Hir, HirKind, Look};

/// The strings that match all of `pattern`, in the syntax of the `regex` crate.
///
/// `^` and `$` may stand at the ends of the pattern. A pattern that does not parse, or that has
/// any other assertion, makes the claim give up and say why.
pub fn regex(pattern: &str) -> impl Sampleable<Value = String> + use<> {
    let parsed = regex_syntax::parse(pattern).map_err(|error| error.to_string());
    let checked = parsed.and_then(|hir| match has_inner_assertion(&hir, true, true) {
        true => Err(format!(
            "the pattern `{pattern}` has an assertion other than a leading `^` or a trailing `$`"
        )),
        false => Ok(hir),
    });
    Matches(checked.map_err(Discard::empty))
}

struct Matches(Result<Hir, Discard>);

impl Sampleable for Matches {
    type Value = String;

    fn draw(&self, g: &mut Gen) -> Result<String, Discard> {
        let mut text = String::new();
        write_match(self.0.as_ref().map_err(Discard::clone)?, g, &mut text)?;
        Ok(text)
    }
}

fn has_inner_assertion(hir: &Hir, at_start: bool, at_end: bool) -> bool {
    match hir.kind() {
        HirKind::Look(Look::Start | Look::StartLF | Look::StartCRLF) => !at_start,
        HirKind::Look(Look::End | Look::EndLF | Look::EndCRLF) => !at_end,
        HirKind::Look(_) => true,
        HirKind::Concat(parts) => (parts.iter().enumerate()).any(|(index, part)| {
            has_inner_assertion(part, at_start && index == 0, at_end && index + 1 == parts.len())
        }),
        HirKind::Repetition(repetition) => has_inner_assertion(&repetition.sub, false, false),
        kind => kind.subs().iter().any(|part| has_inner_assertion(part, at_start, at_end)),
    }
}

fn write_match(hir: &Hir, g: &mut Gen, text: &mut String) -> Result<(), Discard> {
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => {}
        HirKind::Literal(literal) => text.push_str(&String::from_utf8_lossy(&literal.0)),
        HirKind::Class(Class::Unicode(class)) => text.push(member(class, g)?),
        HirKind::Class(Class::Bytes(class)) => {
            text.push(member(&class.to_unicode_class().unwrap_or_else(ClassUnicode::empty), g)?)
        }
        HirKind::Capture(capture) => write_match(&capture.sub, g, text)?,
        HirKind::Concat(parts) => parts.iter().try_for_each(|part| write_match(part, g, text))?,
        HirKind::Alternation(parts) => {
            g.in_part(0, |g| write_match(&parts[g.payload_choice(parts.len())], g, text))?
        }
        HirKind::Repetition(repetition) => {
            let lengths =
                repetition.min as usize..=repetition.max.map_or(usize::MAX, |max| max as usize);
            return g
                .list(lengths, |g| write_match(&repetition.sub, g, text))
                .into_iter()
                .collect();
        }
    }
    Ok(())
}

fn member(class: &ClassUnicode, g: &mut Gen) -> Result<char, Discard> {
    let ranges = class.ranges();
    let first = ranges.first().ok_or(Discard::new("a character class is empty"))?.start();
    let inside = |c: char| ranges.iter().any(|range| (range.start()..=range.end()).contains(&c));
    // Most of a class such as `\w` is exotic, so its first few ranges get half of the draws.
    let among = if g.dice.one_in(2) { ranges.len().min(4) } else { ranges.len() };
    let range = ranges[g.dice.index(among)];
    let code = g.dice.leaning_low(0, u64::from(range.end()) - u64::from(range.start()));
    let preferred = char::from_u32(u32::from(range.start()) + code as u32);
    Ok(g.char_within(preferred, |c| if inside(c) { c } else { first }))
}
