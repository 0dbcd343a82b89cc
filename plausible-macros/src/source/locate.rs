//! Where a claim stands: its scope, and whether a worker may run the code before it again.

use super::attributes::Certainty;
use super::crates::Invocation;
use super::items::{Item, Kind, items};
use super::lexer::{TokenKind, all_tokens, tokens};
use super::scope::{ItemRef, Scope};
use super::{Doubt, doc_test};
use std::path::Path;
use std::rc::Rc;

pub struct Location {
    pub scope: Rc<Scope>,
    pub offset: usize,
    /// Whether it is in a test or `main`, with nothing before it but other claims.
    pub harmless_to_rerun: bool,
    /// Whether it is inside the definition of a macro, and so is expanded somewhere else.
    pub in_macro_rules: bool,
}

impl Location {
    /// Every word before the claim in its function that is not called, and so may be a variable.
    pub fn names_bound_before(&self) -> Vec<String> {
        let Some(outermost) = self.scope.ancestors().take_while(|scope| !scope.is_module).last()
        else {
            return Vec::new();
        };
        let source = &self.scope.file.text;
        let function = outermost.parent.as_ref().and_then(|module| {
            module.items().iter().find(|item| item.range.contains(&self.offset)).cloned()
        });
        let all = all_tokens(
            source,
            function.map_or(outermost.range.start, |item| item.range.start)..self.offset,
        );
        let may_bind = all.windows(3).filter(|three| {
            three[1].kind == TokenKind::Word && !three[2].is(b'(') && !three[0].is(b'.')
        });
        let imports = self
            .scope
            .ancestors()
            .flat_map(|scope| {
                scope
                    .items()
                    .iter()
                    .filter(|item| item.kind == Kind::Use)
                    .map(|item| item.range.clone())
                    .collect::<Vec<_>>()
            })
            .collect::<Vec<_>>();
        let is_compared =
            |three: &[super::lexer::Token]| matches!(three[2].kind, TokenKind::Punct(b'<' | b'>'));
        may_bind
            .filter(|three| {
                !is_compared(three) && !imports.iter().any(|range| range.contains(&three[1].start))
            })
            .map(|three| three[1].text(source).to_owned())
            .collect()
    }
}

/// `statement` is the claim's text, by which it is found in a doc test.
pub fn locate(span: proc_macro::Span, statement: &str) -> Result<Location, Doubt> {
    let invocation = Invocation::current();
    let lost = || Doubt::Unreadable("the claim was not found in the crate's modules".to_owned());
    if doc_test::is_running() && invocation.own_root().is_err() {
        let line = doc_test::line_in_file(span.line()).ok_or_else(lost)?;
        let root = invocation.doc_test_root(line).ok_or_else(lost)?;
        let first_word = statement.split(',').next().unwrap_or(statement);
        let line_of = |offset: usize| root.file.text[..offset].matches('\n').count() + 1;
        let offset = root
            .file
            .text
            .match_indices(first_word)
            .map(|(offset, _)| offset)
            .min_by_key(|&offset| line_of(offset).abs_diff(line));
        return descend(root.clone(), offset.ok_or_else(lost)?);
    }
    let root = invocation.own_root()?;
    let path = span.local_file().and_then(|path| path.canonicalize().ok()).ok_or_else(lost)?;
    let module = module_of(&root, &path).ok_or_else(lost)?;
    let line_start: usize = module
        .file
        .text
        .split_inclusive('\n')
        .take(span.line().saturating_sub(1))
        .map(str::len)
        .sum();
    let column = module.file.text[line_start..]
        .char_indices()
        .nth(span.column().saturating_sub(1))
        .ok_or_else(lost)?
        .0;
    descend(module, line_start + column)
}

/// The module whose file this is, looking only into folders on the way to it.
fn module_of(scope: &Rc<Scope>, wanted: &Path) -> Option<Rc<Scope>> {
    let real = |path: &Path| {
        if path.as_os_str().is_empty() { Path::new(".") } else { path }.canonicalize().ok()
    };
    if scope.range.len() == scope.file.text.len()
        && real(&scope.file.path).as_deref() == Some(wanted)
    {
        return Some(scope.clone());
    }
    let named: Vec<_> = wanted.iter().chain(wanted.file_stem()).collect();
    let may_lead_there = |item: &&Item| {
        item.body.is_some()
            || !item.attributes.is_empty()
            || named.iter().any(|name| **name == *item.name)
    };
    let mut children = scope
        .items()
        .iter()
        .filter(|item| item.kind == Kind::Module)
        .filter(may_lead_there)
        .filter(|item| scope.has(item) != Certainty::No);
    children.find_map(|item| module_of(&scope.submodule(item).ok()?, wanted))
}

fn descend(scope: Rc<Scope>, offset: usize) -> Result<Location, Doubt> {
    let mut location = Location { scope, offset, harmless_to_rerun: false, in_macro_rules: false };
    let mut repeats = false;
    loop {
        let scope = location.scope.clone();
        let source = &scope.file.text;
        let holds = |item: &Item| item.range.contains(&offset);
        let Some(position) = scope.items().iter().position(holds) else { return Ok(location) };
        let mut item = scope.items()[position].clone();
        if matches!(item.kind, Kind::Impl | Kind::Trait) {
            item = item
                .body
                .clone()
                .and_then(|body| items(source, body).into_iter().find(holds))
                .unwrap_or(item);
        }
        location.scope = match (item.kind, item.body.clone().filter(|body| body.contains(&offset)))
        {
            (Kind::Module, Some(_)) => {
                ItemRef { scope: scope.clone(), item: item.clone() }.ensure_unrewritten()?;
                scope.submodule(&item)?
            }
            (Kind::Fn, Some(body)) => {
                let is_test = scope
                    .attributes(&item)
                    .iter()
                    .any(|attribute| attribute.name.rsplit("::").next() == Some("test"));
                (location.harmless_to_rerun, repeats) = (is_test || item.name == "main", false);
                scope.block(body, Some(&item.name))?
            }
            (Kind::MacroRules, _) => {
                return Ok(Location { harmless_to_rerun: false, in_macro_rules: true, ..location });
            }
            _ => {
                // In a loop or a closure, what comes after the claim also comes before it.
                let others = if repeats { scope.items() } else { &scope.items()[..position] };
                location.harmless_to_rerun &= are_only_claims(source, others);
                let before = all_tokens(source, item.range.start..offset);
                let Some(block) = enclosing_block(source, item.range, offset) else {
                    return Ok(location);
                };
                repeats |= before.iter().filter(|token| token.start < block.start).any(|token| {
                    token.is(b'|') || ["for", "while", "loop"].contains(&token.text(source))
                });
                scope.block(block, None)?
            }
        };
    }
}

/// The outermost braces around `offset` in `range`, other than the claim's own.
fn enclosing_block(
    source: &str,
    mut range: std::ops::Range<usize>,
    offset: usize,
) -> Option<std::ops::Range<usize>> {
    loop {
        let group = tokens(source, range).into_iter().find(|token| {
            matches!(token.kind, TokenKind::Group(_)) && token.inside().contains(&offset)
        })?;
        range = group.inside();
        if group.kind == TokenKind::Group(b'{')
            && !all_tokens(source, range.start..offset).is_empty()
        {
            return Some(range);
        }
    }
}

/// Whether each statement states a claim, or only looks at the report of one.
fn are_only_claims(source: &str, items: &[Item]) -> bool {
    let mut reports: Vec<&str> = Vec::new();
    items.iter().filter(|item| matches!(item.kind, Kind::Statement | Kind::MacroCall)).all(|item| {
        let all = all_tokens(source, item.range.clone());
        let words: Vec<&str> = all.iter().map(|token| token.text(source)).collect();
        let states_claim =
            words.windows(2).any(|pair| matches!(pair, ["claim" | "check" | "prove", "!"]));
        let only_looks = words.first().is_some_and(|first| {
            *first == "let" || first.starts_with("assert") || first.contains("print")
        });
        let reads_report = words.iter().any(|word| {
            reports.iter().any(|report| word == report || word.contains(&format!("{{{report}")))
        });
        if let ["let", "mut", name, ..] | ["let", name, ..] = words[..] {
            reports.push(name);
        }
        states_claim || (only_looks && reads_report)
    })
}
