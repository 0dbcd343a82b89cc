//! Finding the `impl`s that stand inside other items. They count everywhere, as any other does.

use super::block_items::items_among;
use super::collect::MAX_EXPANSION_DEPTH;
use super::folders::Folders;
use super::macros::{called_before, is_standard};
use super::unseen::{Words, may_open_file, others_called_in};
use super::{Crate, Expansion, Item, Namespace, Site};
use crate::syntax::ast::{ItemKind, RawItem, Visibility};
use crate::syntax::{
    Delimiter, Group, Parser, Token, is_reserved, leaves_of, lex, note_passed_on, opens_attribute,
};
use crate::unread::{Cause, Unread};
use plausible_lean::CollectVec;
use std::cell::Cell;
use std::rc::Rc;

/// The listing lacks `std::os`, where `FileExt` is the one trait open to a user's type that has
/// provided methods. Here is a method that it requires, and those that it provides.
const OF_FILES: (&str, [&str; 2]) = ("read_at", ["read_exact_at", "write_all_at"]);

thread_local! {
    static LATE_BLOCKS: Cell<usize> = const { Cell::new(0) };
}

/// How many blocks may have added an `impl` after the search. When it grows, whatever was worked
/// out from the `impl`s is out of date.
pub fn late_blocks() -> usize {
    LATE_BLOCKS.get()
}

impl Crate {
    /// The `impl`s from this position on, those in function bodies and of derives included.
    pub fn impls_from(&self, first: usize) -> Vec<Item> {
        let was_searching = self.is_searching.replace(true);
        while let Some(item) = { self.items.borrow().get(self.searched.get()).cloned() } {
            self.searched.set(self.searched.get() + 1);
            let derived = item.derived_impls();
            self.impls.borrow_mut().extend(derived);
            if item.kind() == ItemKind::Impl && !self.is_std {
                self.note_if_unread(&item);
            }
            self.note_what_attributes_add(&item);
            if !self.is_std {
                Search { item: &item, depth: 0 }.attributes();
            }
            if item.has_code() && !self.is_std {
                Search { item: &item, depth: 0 }.code(&item.raw.tokens, item.site());
            }
        }
        self.is_searching.set(was_searching);
        self.follow_unindexed();
        self.impls.borrow()[first..].to_vec()
    }

    /// For a block that may have added an `impl`. The search passes over a published macro's call.
    pub(super) fn note_if_late(&self) {
        if self.searched.get() > 0 && !self.is_searching.get() {
            LATE_BLOCKS.set(LATE_BLOCKS.get() + 1);
        }
    }

    /// An `impl` whose trait is not found may be of whatever its header's names stand for, and
    /// gives its methods to any of those.
    fn note_if_unread(&self, item: &Item) {
        let of = match item.header() {
            Ok(header) => header.traits.first(),
            Err(unread) => return self.note_unindexed(&item.raw.tokens, unread),
        };
        let unread = of.and_then(|of| match item.scope.resolve_nearby(of, Namespace::Type) {
            Ok(found) => found.is_none().then(|| Unread::not_found(of.text())),
            Err(unread) => Some(unread),
        });
        let Some(why) = unread else { return };
        // A trait that is only in doubt is still seen wherever it is in scope.
        let name = of.and_then(|of| of.segments.last()).map_or("", |last| &last.name.text);
        let is_it = |own: &Item| {
            own.kind() == ItemKind::Trait && own.name() == name && own.may_be_rewritten()
        };
        let is_seen =
            !matches!(why.cause, Cause::NotFound(_)) && self.items.borrow().iter().any(is_it);
        let methods = if is_seen { Vec::new() } else { methods_given_by(item) };
        self.note_unindexed(&[item.raw.head(), &methods].concat(), why);
    }

    /// An attribute may make a method of a free function, make a trait's `pub` methods the type's
    /// own, add those that it names, or open a file.
    fn note_what_attributes_add(&self, item: &Item) {
        let Some(why) = item.doubt.clone().filter(|_| item.may_be_rewritten()) else { return };
        let head = item.raw.head();
        if item.kind() == ItemKind::Function && item.header().is_ok_and(|own| own.has_receiver) {
            self.extension_functions.borrow_mut().push(item.clone());
        }
        let is_public = |own: &Item| !matches!(own.raw.visibility, Visibility::Private);
        if item.kind() == ItemKind::Impl
            && item.header().is_ok_and(|own| !own.traits.is_empty())
            && item.members().map_or(true, |all| all.iter().any(is_public))
        {
            let ty = head.iter().skip_while(|own| own.word() != "for").cloned().collect_vec();
            self.note_unindexed(&[ty, methods_given_by(item)].concat(), why.clone());
        }
        let given = leaves_of(item.attributes.iter().flat_map(|own| own.arguments()));
        let words = self.words_that_bring_impls();
        let names_macro = given.iter().any(|own| words.iter().any(|word| own.may_mention(word)));
        if names_macro || (item.kind() == ItemKind::Impl && !given.is_empty()) {
            self.note_unindexed(&[head, &given].concat(), why.clone());
        }
        let may_hold_impl = matches!(item.kind(), ItemKind::Module | ItemKind::MacroCall)
            || (item.kind() != ItemKind::Impl
                && item.raw.contents().is_some_and(|own| has_impl_item(own)));
        if may_hold_impl && !given.is_empty() {
            self.note_unindexed(&[&item.raw.tokens, &given[..]].concat(), why);
        }
    }
}

fn has_impl_item(code: &Group) -> bool {
    let is_impl = |item: &RawItem| item.kind == ItemKind::Impl;
    code.may_mention("impl")
        && (items_among(code.tokens()).iter().any(is_impl)
            || code.tokens().iter().filter_map(Token::as_group).any(|own| has_impl_item(own)))
}

/// The names of the methods that an `impl` of a trait which is not found gives to its type.
fn methods_given_by(item: &Item) -> Vec<Token> {
    let Ok(members) = item.members() else { return item.raw.tokens.to_vec() };
    let methods = members.iter().filter(|member| member.kind() == ItemKind::Function);
    let mut names = methods.map(Item::name).collect_vec();
    let (required, provided) = OF_FILES;
    if names.contains(&required) {
        names.extend(provided);
    }
    lex(&names.join(" "), &"".into()).to_vec()
}

/// Any other `!` before brackets is a negation.
fn may_name_macro(token: &Token) -> bool {
    token.name().is_some() && !is_reserved(token.word())
}

fn spells_any(code: &[Token], words: &[String]) -> bool {
    let spelled = Words::of(code);
    words.iter().any(|word| spelled.may_spell(word))
}

/// A search through one item, which opens only what mentions one of the words.
#[derive(Clone, Copy)]
struct Search<'a> {
    item: &'a Item,
    depth: usize,
}

impl Search<'_> {
    /// The words lack the macros of published crates, which often keep their `impl`s in a constant.
    fn opens_all(self) -> bool {
        matches!(self.item.kind(), ItemKind::Const | ItemKind::Static)
            && (self.item.name() == "_" || self.item.within.is_some())
    }

    /// A macro may put an attribute's arguments anywhere, so what they hold is in doubt.
    fn attributes(self) {
        let macros = self.item.attributes.iter().filter(|own| !own.is_inert());
        let arguments = macros.flat_map(|own| &own.tokens).cloned().collect_vec();
        let why = Unread::uncertain("an `impl` stands in an attribute").at(self.item.raw.place());
        if arguments.iter().filter_map(Token::as_group).any(|own| has_impl_item(own)) {
            self.item.scope.krate.note_unindexed(&arguments, why.clone());
        }
        if self.has_impl_under_table() {
            self.item.scope.krate.note_unindexed(&self.item.as_call_with(&arguments), why.clone());
        }
        self.among(&arguments, &Site { doubt: Some(why), ..self.item.site() });
    }

    /// Such an `impl` may be for any type in the table, whichever it names.
    fn has_impl_under_table(self) -> bool {
        let mut groups = self.item.raw.tokens.iter().filter_map(Token::as_group);
        let may_write_one = |code: &Rc<Group>| {
            has_impl_item(code)
                || !others_called_in(code.tokens()).is_empty()
                || self.item.calls_rules_in(code)
        };
        self.item.may_be_rewritten()
            && self.item.attributes.iter().any(|own| !own.cells().is_empty())
            && groups.any(may_write_one)
    }

    fn among(self, tokens: &[Token], site: &Site) {
        let words = site.scope.krate.words_that_bring_impls();
        for (position, token) in tokens.iter().enumerate() {
            let Some(group) = token.as_group() else { continue };
            let is_called = position >= 2 && tokens[position - 1].is(b'!');
            let is_of_interest = |word: &String| {
                group.may_mention(word) || (is_called && tokens[position - 2].may_mention(word))
            };
            let is_sought = self.opens_all()
                || group.may_join_words()
                || (is_called && tokens[position - 2].may_join_words());
            if !is_sought && !words.iter().any(is_of_interest) {
                continue;
            }
            let doubt = || {
                Unread::uncertain("a macro that is not read might write an `impl`").at(&token.place)
            };
            match called_before(tokens, position).map(|path| site.expand(&path, group, true)) {
                Some(Ok(Expansion::Standard(name))) if name == "stringify" => {}
                Some(Ok(Expansion::Tokens(written))) if self.depth < MAX_EXPANSION_DEPTH => {
                    Search { depth: self.depth + 1, ..self }.statements(&written, site.clone());
                }
                Some(Ok(Expansion::Standard(name))) if name == "include" => {
                    self.included(group, site)
                }
                Some(Ok(Expansion::Standard(name))) => {
                    if !is_standard(&name) {
                        note_passed_on(group.tokens());
                    }
                    self.code(group.tokens(), site.clone())
                }
                Some(_) if may_open_file(group) => site.scope.krate.note_any_code(doubt()),
                // Much text has one of the words only as a part of another.
                Some(_) if !is_sought && !spells_any(&tokens[position - 2..=position], &words) => {}
                Some(_) => {
                    site.scope.krate.note_unindexed(&tokens[position - 2..=position], doubt())
                }
                None if is_called && may_name_macro(&tokens[position - 2]) => {
                    site.scope.krate.note_anything(doubt())
                }
                None if token.is_sealed_item() => match may_open_file(group) {
                    true => site.scope.krate.note_any_code(doubt()),
                    false => site.scope.krate.note_unindexed(group.tokens(), doubt()),
                },
                None if opens_attribute(&tokens[..position]) => {
                    let doubt = Unread::uncertain("an `impl` stands in an attribute");
                    self.group(group, &Site { doubt: Some(doubt.at(&token.place)), ..site.clone() })
                }
                None => self.group(group, site),
            }
        }
    }

    fn included(self, input: &Group, site: &Site) {
        let opened = match self.depth < MAX_EXPANSION_DEPTH {
            true => {
                site.included(input).and_then(|file| Ok((site.scope.krate.source(&file)?, file)))
            }
            false => Err(Unread::TOO_LARGE),
        };
        match opened {
            Ok((text, file)) => {
                let site = Site { folders: Folders::beside(&file), ..site.clone() };
                site.scope.krate.included_expressions.borrow_mut().push(file.clone());
                site.scope.krate.forget_meanings();
                if text.contains("macro_export") {
                    site.scope.krate.note_late_export(self.item.raw.place());
                }
                let tokens = lex(&text, &file.to_string_lossy().into());
                Search { depth: self.depth + 1, ..self }.code(&tokens, site);
            }
            // What a `cfg` leaves out need have no file.
            Err(Unread { cause: Cause::NoSource(_), .. }) if site.doubt.is_some() => {}
            Err(unread) => site.scope.krate.note_any_code(unread.at(self.item.raw.place())),
        }
    }

    fn group(self, group: &Rc<Group>, site: &Site) {
        let has_members = matches!(self.item.kind(), ItemKind::Impl | ItemKind::Trait);
        if has_members && self.item.raw.contents().is_some_and(|members| Rc::ptr_eq(members, group))
        {
            let members = self.item.members().inspect_err(|unread| {
                site.scope.krate.note_unindexed(group.tokens(), unread.clone())
            });
            for item in members.unwrap_or_default() {
                Search { item, ..self }.attributes();
                Search { item, ..self }.code(&item.raw.tokens, item.site());
            }
        } else if group.delimiter == Delimiter::Brace {
            self.statements(group, site.block(group));
        } else {
            self.code(group.tokens(), site.clone());
        }
    }

    /// The items among them are in the index by now, and have searches of their own.
    fn statements(self, group: &Group, site: Site) {
        let items = items_among(group.tokens());
        let own = items.iter().filter(|item| item.kind != ItemKind::MacroCall);
        let own = own.flat_map(|item| item.tokens.iter().filter_map(Token::as_group)).collect_vec();
        // Something must stand for each, or the next group might pass for the input of a call.
        let outside_items = |token: &Token| match token.as_group() {
            Some(group) if own.iter().any(|own| Rc::ptr_eq(own, group)) => {
                Token::punct(';', false, &token.place)
            }
            _ => token.clone(),
        };
        let rest = group.tokens().iter().map(outside_items).collect_vec();
        self.code(&rest, site);
    }

    fn code(self, tokens: &[Token], mut site: Site) {
        // A statement under `cfg` may be compiled out, along with any `impl` inside it.
        let is_conditional = |token: &Token| match token.as_group() {
            Some(group) if group.may_mention("cfg") => match group.delimiter {
                Delimiter::Bracket => true,
                // One at the start of a loop's body removes its head too.
                Delimiter::Brace => (Parser::new(group.tokens()).inner_attributes().iter())
                    .any(|attribute| attribute.may_mention("cfg")),
                _ => false,
            },
            _ => false,
        };
        if tokens.iter().any(is_conditional) {
            site.doubt = Some(
                Unread::uncertain("an `impl` stands in a block with a `cfg`")
                    .at(self.item.raw.place()),
            );
        }
        self.among(tokens, &site);
    }
}
