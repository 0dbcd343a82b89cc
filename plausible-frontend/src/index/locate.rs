//! Where a claim stands: its scope, and whether a worker may run the code before it again.

use super::bindings::{Bindings, JOINED_NAME};
use super::build::Invocation;
use super::collect::MAX_EXPANSION_DEPTH;
use super::macros::{called_before, is_claim, is_our_claim};
use super::written_claims::{ensure_is_read_as_written, ensure_property_is_read_as_written};
use super::{Applied, Crate, Definition, Expansion, Item, Site, doc_test};
use crate::syntax::ast::{self, ItemKind};
use crate::syntax::{
    Delimiter, Group, Parser, Symbol, Token, TokenKind, has_one_spelling, leaves_of, lex,
    opens_attribute,
};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;
use std::fs;
use std::path::Path;
use std::rc::Rc;

/// The surroundings of a claim.
pub struct Location {
    pub(crate) site: Site,
    /// The function that it is in.
    pub(crate) function: Option<Item>,
    /// The words before it in that function that may be variables.
    pub(crate) variables: Vec<Symbol>,
    /// The words that both a macro and its caller write in it.
    pub(crate) twins: Vec<Symbol>,
    /// Where it starts in its file.
    pub offset: usize,
    /// Whether it is in a test or `main`, with nothing before it but other claims.
    pub harmless_to_rerun: bool,
}

impl Location {
    /// The path of the module that the claim is in.
    pub fn module_path(&self) -> String {
        self.site.scope.module().path.clone()
    }

    /// Whether the claim is in a free function with no generic parameters.
    pub fn is_concrete(&self) -> bool {
        self.function.as_ref().is_some_and(|function| {
            function.owner.is_none()
                && function.header().is_ok_and(|header| {
                    header.generics.parameters.is_empty() && header.impl_traits.is_empty()
                })
        })
    }

    /// The root of a library that is read apart from any build.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn in_library(
        name: &str,
        root: &Path,
        edition: u32,
        features: Vec<String>,
    ) -> Result<Location, Unread> {
        Crate::standalone(name, root, edition, features).map(|krate| Location::at_root(&krate))
    }

    pub(crate) fn of_std() -> Location {
        Location::at_root(&Crate::std())
    }

    fn at_root(krate: &Crate) -> Location {
        Location::new(krate.files.borrow()[0].2.clone(), 0)
    }

    fn new(site: Site, offset: usize) -> Location {
        Location {
            site,
            function: None,
            variables: Vec::new(),
            twins: Vec::new(),
            offset,
            harmless_to_rerun: false,
        }
    }
}

/// Finds the claim that starts at this line and column, each from 1, of this file.
///
/// # Errors
/// If the build cannot be followed, or the claim is in a macro's definition.
pub fn locate(file: Option<&Path>, line: usize, column: usize) -> Result<Location, Unread> {
    let lost = || Unread::no_source("the claim was not found in the crate's modules");
    if doc_test::is_running() && Crate::own().is_err() {
        if file.is_some_and(|file| may_be_from_a_macro(file, line)) {
            return Err(lost());
        }
        let line = doc_test::line_in_file(line).ok_or_else(lost)?;
        let (_, tokens, site) = Crate::doc_test(line).ok_or_else(lost)?.files.borrow()[0].clone();
        return in_doc_test(&site, &tokens, line)?.ok_or_else(lost);
    }
    let krate = Crate::own()?;
    let wanted = file.and_then(|file| file.canonicalize().ok()).ok_or_else(lost)?;
    let is_wanted = |path: &Path| {
        (path.file_name() == wanted.file_name() || path.is_symlink())
            && path.canonicalize().is_ok_and(|path| path == wanted)
    };
    // A module inside a function may be made of the same file, so those are opened first.
    krate.impls_from(0);
    if krate.included_expressions.borrow().iter().any(|own| is_wanted(own)) {
        return Err(Unread::no_source("the claim is in a file that a function includes"));
    }
    let found =
        krate.files.borrow().iter().filter(|(path, ..)| is_wanted(path)).cloned().collect_vec();
    let [(_, tokens, site)] = &found[..] else { return Err(lost()) };
    let text = fs::read_to_string(&wanted).map_err(|_| lost())?;
    // rustc counts columns from after a byte order mark.
    let code = text.strip_prefix('\u{feff}').unwrap_or(&text);
    let before: usize = code.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let line_start = text.len() - code.len() + before;
    let (column, _) =
        text[line_start..].char_indices().nth(column.saturating_sub(1)).ok_or_else(lost)?;
    descend(site.clone(), tokens, line_start + column)
}

/// Whether a claim that a doc test compiles may be written in the code of this file.
fn may_be_from_a_macro(file: &Path, line: usize) -> bool {
    let mut starts = Vec::new();
    if file.extension().is_some_and(|own| own == "rs") {
        let text = doc_test::existing(file).and_then(|file| fs::read_to_string(file).ok());
        claim_starts(&lex(&text.unwrap_or_default(), &"".into()), &mut starts);
    }
    starts.iter().any(|(own, _)| *own == line)
}

/// Its line is known only roughly, so it may be any claim there.
fn in_doc_test(site: &Site, code: &Rc<Group>, line: usize) -> Read<Option<Location>> {
    let mut starts = Vec::new();
    claim_starts(code.tokens(), &mut starts);
    if leaves_of(code.tokens()).iter().any(|leaf| leaf.word() == "include") {
        return Err(Unread::no_source("the doc test may include its claim from a file"));
    }
    starts.sort_by_key(|(own, _)| own.abs_diff(line));
    let mut all = starts.into_iter().map(|(_, offset)| descend(site.clone(), code, offset));
    let Some(mut nearest) = all.next().transpose()? else { return Ok(None) };
    for other in all {
        let other = other?;
        if !Rc::ptr_eq(&other.site.scope, &nearest.site.scope) || other.function != nearest.function
        {
            return Err(Unread::no_source("the doc test has claims in several scopes"));
        }
        nearest.variables.extend(other.variables);
        nearest.twins.extend(other.twins);
    }
    Ok(Some(nearest))
}

fn states_claim(pair: &[Token]) -> bool {
    is_claim(pair[0].word()) && pair[1].is(b'!')
}

/// The line and the offset at which each claim may start. Its macro may have any name.
fn claim_starts(tokens: &[Token], starts: &mut Vec<(usize, usize)>) {
    for (index, token) in tokens.iter().enumerate() {
        let is_stated = index >= 2 && states_claim(&tokens[index - 2..]);
        let may_be_stated = token.inside().iter().any(|own| own.word() == "for")
            && called_before(tokens, index).is_some();
        if let Some(first) = token.inside().first().filter(|_| is_stated || may_be_stated) {
            starts.push((first.place.line as usize, first.offset));
        }
        claim_starts(token.inside(), starts);
    }
}

/// The positions of the groups that hold this offset as code.
fn holders(tokens: &[Token], offset: usize) -> Vec<usize> {
    let holds = |&position: &usize| {
        let is_quoted = matches!(&tokens[..position], [.., name, bang] if bang.is(b'!') && name.word() == "stringify");
        !is_quoted
            && tokens[position].as_group().is_some_and(|group| {
                group.holds(offset).unwrap_or_else(|| copies(group.tokens(), offset) > 0)
            })
    };
    (0..tokens.len()).filter(holds).collect_vec()
}

/// How often an expansion has the code at this offset.
fn copies(tokens: &[Token], offset: usize) -> usize {
    let groups =
        holders(tokens, offset).into_iter().filter_map(|position| tokens[position].as_group());
    let inside = groups
        .map(|group| if group.is_written_by_macro() { copies(group.tokens(), offset) } else { 1 });
    tokens.iter().filter(|token| token.offset == offset).count() + inside.sum::<usize>()
}

fn descend(site: Site, file: &Rc<Group>, offset: usize) -> Read<Location> {
    let mut location = Location::new(site, offset);
    let (mut group, mut expansions) = (file.clone(), 0);
    while let Some(position) = holders(group.tokens(), offset).into_iter().next() {
        let tokens = group.tokens();
        let Some(inner) = tokens[position].as_group().cloned() else { break };
        if opens_attribute(&tokens[..position]) {
            return Err(Unread::no_source("the claim is inside an attribute"));
        }
        let is_own = |item: &&Item| {
            item.raw
                .tokens
                .iter()
                .any(|token| token.as_group().is_some_and(|own| Rc::ptr_eq(own, &inner)))
        };
        let members = location
            .function
            .as_ref()
            .filter(|owner| owner.kind() != ItemKind::Function)
            .map(Item::members)
            .transpose()?
            .unwrap_or_default();
        let items = location.site.scope.krate.items.borrow().iter().rfind(is_own).cloned();
        let entered = members
            .iter()
            .find(is_own)
            .cloned()
            .or(items)
            .filter(|item| item.kind() != ItemKind::MacroCall || item.scope.is_module);
        match &entered {
            Some(item) => location.enter(item)?,
            None => location.pass(tokens, position),
        }
        if let Some(item) = &entered {
            location.bindings().add_initialiser(&item.raw, &inner);
        }
        let is_claim = inner.tokens().first().is_some_and(|first| first.offset == offset);
        if let Some(path) = called_before(tokens, position)
            && let Some(written) = location.expansion(&path, &inner)?
        {
            expansions += 1;
            if copies(written.tokens(), offset) != 1 || expansions > MAX_EXPANSION_DEPTH {
                return Err(Unread::no_source(format!(
                    "`{}!` does not write the claim just once, so its names may mean several things",
                    path.text()
                )));
            }
            group = written;
            continue;
        }
        let is_stated = position >= 2 && states_claim(&tokens[position - 2..]);
        if (is_claim || is_stated) && inner.is_written_by_macro() {
            location
                .twins
                .extend(ensure_is_read_as_written(inner.tokens(), &location.site.scope.krate)?);
        }
        let is_items = entered.is_some_and(|item| {
            matches!(item.kind(), ItemKind::Module | ItemKind::Impl | ItemKind::Trait)
                && item.raw.contents().is_some_and(|own| Rc::ptr_eq(own, &inner))
        });
        if inner.delimiter == Delimiter::Brace && !is_items && !is_claim {
            location.site = location.site.block(&inner);
        }
        group = inner;
    }
    if let Some(property) = location.property() {
        if !Invocation::current().is_test {
            return Err(Unread::no_source("a property is a test, and this build has none"));
        }
        location.twins.extend(ensure_property_is_read_as_written(&property)?);
        location.site.macros = property.macros.clone();
    }
    let is_quoted = |own: &Rc<Group>| own.holds(offset).unwrap_or(copies(own.tokens(), offset) > 0);
    let standard = Ok(Definition::Foreign("stringify".to_owned()));
    if group.tokens().iter().filter_map(Token::as_group).any(is_quoted)
        || (expansions > 0
            && location.site.macro_named(&ast::Path::of(&["stringify"]), true) != standard)
    {
        return Err(Unread::no_source("a macro named `stringify!` may write the claim"));
    }
    if location.variables.iter().any(|name| &**name == JOINED_NAME) {
        return Err(Unread::no_source("a macro before the claim may paste the name of a variable"));
    }
    match location.variables.iter().find(|name| !has_one_spelling(name)) {
        Some(name) => Err(Unread::no_source(format!(
            "`{name}` may be a variable that the claim spells otherwise"
        ))),
        None => Ok(location),
    }
}

impl Location {
    /// The `#[property]` whose name is here.
    fn property(&self) -> Option<Item> {
        let is_here = |item: &&Item| {
            Rc::ptr_eq(&item.scope, &self.site.scope)
                && item.attributes.iter().any(Applied::is_property)
                && item.raw.tokens.iter().any(|token| token.offset == self.offset)
        };
        self.site.scope.krate.items.borrow().iter().find(is_here).cloned()
    }

    /// What a macro of the user's writes.
    fn expansion(&self, path: &ast::Path, input: &Rc<Group>) -> Read<Option<Rc<Group>>> {
        match self.site.expand(path, input, true) {
            Ok(Expansion::Tokens(written)) => Ok(Some(written)),
            Ok(Expansion::Standard(_)) => Ok(None),
            Err(unread) if is_our_claim(path, &unread) => Ok(None),
            Err(unread) => Err(Unread::no_source(unread.to_string())),
        }
    }

    fn enter(&mut self, item: &Item) -> Read<()> {
        self.site = item.site();
        // The claim is being compiled, and so is its function.
        match item.0.is_doubted_only_by_cfg && item.kind() == ItemKind::Function {
            true => item.ensure_attributes_are_as_spelled().map(|()| self.site.doubt = None)?,
            false => item.certain()?,
        }
        self.variables.clear();
        self.function =
            matches!(item.kind(), ItemKind::Function | ItemKind::Impl | ItemKind::Trait)
                .then(|| item.clone());
        let is_test = |attribute: &Applied| {
            attribute
                .tokens
                .iter()
                .take_while(|token| token.as_group().is_none())
                .last()
                .is_some_and(|last| last.word() == "test")
        };
        self.harmless_to_rerun = item.kind() == ItemKind::Function
            && (item.name() == "main" || item.attributes.iter().any(is_test));
        match (item.kind(), item.module.get()) {
            (ItemKind::MacroRules, _) => {
                return Err(Unread::no_source(
                    "the claim is inside a `macro_rules!`, so its names are resolved somewhere else",
                ));
            }
            (ItemKind::Const | ItemKind::Alias, _) if item.owner.is_some() => {
                return Err(Unread::no_source(
                    "the claim is inside an associated constant or type",
                ));
            }
            (_, Some(module)) => self.site.scope = module.clone()?,
            (ItemKind::Function, _) => {
                self.bindings().add_words(&item.raw.tokens[2..item.raw.tokens.len() - 1])
            }
            _ => {}
        }
        Ok(())
    }

    /// Moves past the code before the group at `position`.
    fn pass(&mut self, tokens: &[Token], position: usize) {
        let ends = |index: usize| {
            tokens[index].is(b';')
                || (tokens[index].delimited(Delimiter::Brace).is_some()
                    && tokens[index + 1].word() != "else")
        };
        let start = (0..position).rfind(|&index| ends(index)).map_or(0, |index| index + 1);
        let lead = &tokens[start..position];
        // A closure may be called after any set-up; in a loop, what follows the claim precedes it too.
        let in_closure = lead.iter().any(|token| token.is(b'|'));
        let in_loop = lead.iter().any(|token| matches!(token.word(), "for" | "while" | "loop"));
        let body =
            tokens[position].as_group().filter(|_| in_loop).map_or(&[][..], |group| group.tokens());
        let has_statements = tokens[..start]
            .iter()
            .any(|token| token.is(b';') || token.delimited(Delimiter::Brace).is_some());
        self.harmless_to_rerun &= !in_closure
            && (!has_statements || are_only_claims(&tokens[..start]))
            && are_only_claims(body);
        self.bindings().add_before(tokens, position);
    }

    fn bindings(&mut self) -> Bindings<'_> {
        Bindings { site: &self.site, names: &mut self.variables }
    }
}

/// Whether each statement is an item, states a claim, or only looks at the report of one.
fn are_only_claims(tokens: &[Token]) -> bool {
    let mut reports: Vec<String> = Vec::new();
    let mut parser = Parser::new(tokens);
    while !parser.rest.is_empty() {
        if matches!(parser.item(false), Ok(Some(_))) || parser.eat(";") {
            continue;
        }
        let length =
            parser.rest.iter().position(|token| token.is(b';')).unwrap_or(parser.rest.len());
        let leaves = leaves_of(&parser.rest[..length]);
        let first = parser.word_at(0);
        let only_looks = first == "let" || first.starts_with("assert") || first.contains("print");
        let reads = |leaf: &Token, report: &String| {
            leaf.word() == report
                || matches!(&leaf.kind, TokenKind::Literal(text) if text.contains(&format!("{{{report}")))
        };
        let reads_report =
            leaves.iter().any(|leaf| reports.iter().any(|report| reads(leaf, report)));
        if !(leaves.windows(2).any(states_claim) || (only_looks && reads_report)) {
            return false;
        }
        reports
            .extend((first == "let").then(|| {
                parser.word_at(if parser.word_at(1) == "mut" { 2 } else { 1 }).to_owned()
            }));
        parser.skip(length);
    }
    true
}
