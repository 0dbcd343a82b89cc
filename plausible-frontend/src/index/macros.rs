//! Which macro a call means, and what it expands to.

use super::{Applied, Crate, Definition, Item, Namespace, Site, Truth, std_names};
use crate::syntax::ast::{ItemKind, Path};
use crate::syntax::macro_rules::{Rules, home_of_macros};
use crate::syntax::{Delimiter, Group, Parser, Token, has_other_spellings, paste, text_of};
use crate::unread::{Cause, Read, Unread};
use crate::words::is_among;
use plausible_lean::CollectVec;
use std::rc::Rc;

const STANDARD: &str = "assert assert_eq assert_ne cfg cfg_select column compile_error concat dbg debug_assert debug_assert_eq \
    debug_assert_ne env eprint eprintln file format format_args include include_bytes include_str line matches \
    module_path option_env panic print println stringify thread_local todo try unimplemented unreachable vec write writeln";

const OPENING_FILES: &str = "concat env include stringify";

const NOT_IN_CORE: &str = "dbg eprint eprintln format print println thread_local vec";

/// Code that a `cfg` may remove need not come to an end when it is expanded.
const MAX_EXPANSIONS_IN_DOUBT: usize = 10_000;

/// The `macro_rules!` in textual scope, latest first.
#[derive(Clone, Default)]
pub struct Macros(Option<Rc<(Item, Macros)>>);

pub enum Expansion {
    Tokens(Rc<Group>),
    /// A macro of `std` or of ours, by its own name.
    Standard(String),
}

impl Macros {
    pub(super) fn with(&self, definition: &Item) -> Macros {
        Macros(Some(Rc::new((definition.clone(), self.clone()))))
    }

    /// Those that were added to `earlier`, latest first.
    pub(super) fn since(&self, earlier: &Macros) -> Vec<Item> {
        let is_later = |link: &&(Item, Macros)| {
            earlier.0.as_deref().is_none_or(|own| !std::ptr::eq(own, *link))
        };
        let links = std::iter::successors(self.0.as_deref(), |(_, before)| before.0.as_deref());
        links.take_while(is_later).map(|(item, _)| item.clone()).collect_vec()
    }

    /// The latest definition, and those before it.
    pub(super) fn find(&self, name: &str) -> Option<&(Item, Macros)> {
        std::iter::successors(self.0.as_deref(), |(_, earlier)| earlier.0.as_deref())
            .find(|(item, _)| item.name() == name)
    }
}

pub(super) fn is_standard(name: &str) -> bool {
    is_among(STANDARD, name)
}

pub(super) fn is_in_every_prelude(name: &str) -> bool {
    is_standard(name) && !is_among(NOT_IN_CORE, name)
}

/// rustc passes over an attribute or a derive, where it looks for what a `!` calls.
fn is_ours(path: &str) -> bool {
    path.strip_prefix("plausible::")
        .is_some_and(|name| !is_among("Arbitrary Tree machine property", name))
}

pub(super) fn is_claim(name: &str) -> bool {
    matches!(name, "claim" | "check" | "prove")
}

/// Whether this failure is only that ours are not found by every way of importing them.
pub(super) fn is_our_claim(path: &Path, failure: &Unread) -> bool {
    matches!(failure.cause, Cause::NotFound(_))
        && path.segments.last().is_some_and(|last| is_claim(&last.name.text))
}

/// The macro whose input is the group at `position`, if it is one's.
pub fn called_before(tokens: &[Token], position: usize) -> Option<Path> {
    let (bang, before) = tokens[..position].split_last()?;
    let is_in_path = |token: &&Token| {
        token.name().is_some() || token.is(b':') || token.delimited(Delimiter::Invisible).is_some()
    };
    let longest =
        before.iter().rev().take_while(|token| bang.is(b'!') && is_in_path(token)).count();
    (before.len() - longest..before.len())
        .find_map(|start| Parser::whole(&before[start..], |parser| parser.path(false)).ok())
}

fn has_local_inner_macros(definition: &Item) -> Read<bool> {
    let exports = definition.attributes.iter().filter(|own| own.name() == "macro_export");
    let is_local = |export: &&Applied| !export.arguments().is_empty();
    let is_sure = |export: &Applied| {
        export.applies == Truth::True && text_of(export.arguments()) == "local_inner_macros"
    };
    match (exports.clone().find(is_local).map(is_sure), exports.count()) {
        (None, _) => Ok(false),
        (Some(true), 1) => Ok(true),
        _ => Err(Unread::uncertain("whether `local_inner_macros` applies is not known")),
    }
}

impl Item {
    /// Whether it is compiled whenever that call is.
    pub(super) fn is_there_for(&self, call: &Item) -> bool {
        self.doubt.is_none()
            || (self.scope.krate.presence(&self.attributes) == Truth::True
                && self
                    .within
                    .as_ref()
                    .is_some_and(|own| call.and_around().any(|outer| outer == own)))
    }
}

impl Crate {
    /// rustc lets neither a glob nor a macro that another wrote hide such a one.
    pub(super) fn surely_has_in_prelude(&self, name: &str) -> bool {
        is_in_every_prelude(name)
            || (is_standard(name) && self.is_without_std.get() == Some(&Truth::False))
    }

    /// Whether a macro with this name may be in a textual scope that was not seen to have it.
    fn may_have_stray_macro(&self, name: &str) -> bool {
        self.late_macros.borrow().iter().any(|late| late.name() == name && !late.is_in_block())
            || self.may_have_unseen_macro(name)
    }

    pub(super) fn may_have_unseen_macro(&self, name: &str) -> bool {
        self.unseen.macros.borrow().may_spell(name)
    }

    /// Fails if code that is not read may define a macro with any name.
    pub(super) fn ensure_macros_are_named(&self) -> Read<()> {
        self.unseen.any_macro.get().cloned().map_or(Ok(()), Err)
    }

    pub(super) fn ensure_no_stray_macro(&self, name: &str) -> Read<()> {
        match self.may_have_stray_macro(name) && !self.surely_has_in_prelude(name) {
            true => Err(Unread::uncertain(format!("a macro may write `{name}!`"))),
            false => Ok(()),
        }
    }
}

impl Site {
    /// Each call is expanded once, so the items that it writes are the same for every reader.
    /// Paths are followed only if `may_resolve`.
    pub fn expand(&self, path: &Path, input: &Rc<Group>, may_resolve: bool) -> Read<Expansion> {
        let expansions = &self.scope.krate.expansions;
        let key = Rc::as_ptr(input).addr();
        if let Some([_, tokens]) = expansions.borrow().get(&key) {
            return Ok(Expansion::Tokens(tokens.clone()));
        }
        let tokens = match self.macro_named(path, may_resolve)? {
            Definition::Item(definition) => {
                definition.certain()?;
                self.written_by(&definition, input)?
            }
            Definition::Foreign(name) if name == "cfg_select" => {
                self.scope.krate.selected(input.tokens())?
            }
            Definition::Foreign(name) if Crate::is_paste(&name) => paste(input)?,
            Definition::Foreign(name) if is_standard(&name) || is_ours(&name) => {
                return Ok(Expansion::Standard(name.trim_start_matches("plausible::").to_owned()));
            }
            _ => return Err(Unread::construct(format!("the macro `{}!`", path.text()))),
        };
        let tokens = Group::new(Delimiter::Brace, None, tokens);
        expansions.borrow_mut().insert(key, [input.clone(), tokens.clone()]);
        Ok(Expansion::Tokens(tokens))
    }

    /// What each of the [`Site::possible_rules`] would write.
    pub(super) fn possible_expansions(
        &self,
        call: &Item,
        name: &str,
        input: &Group,
    ) -> Option<Vec<Vec<Token>>> {
        self.possible_rules(call, name)?
            .iter()
            .map(|own| self.written_by(own, input).ok())
            .collect()
    }

    /// Each `macro_rules!` in textual scope that a `cfg` may keep. None unless the call must mean one
    /// of those.
    pub(super) fn possible_rules(&self, call: &Item, name: &str) -> Option<Vec<Item>> {
        let krate = &self.scope.krate;
        let is_plain = !has_other_spellings(name)
            && krate.ensure_macros_are_named().is_ok()
            && !krate.may_have_stray_macro(name);
        let (mut all, mut macros) = (Vec::new(), &self.macros);
        while let Some((definition, earlier)) = macros.find(name) {
            let is_as_written = !definition.and_around().any(Item::may_be_rewritten)
                && definition.ensure_attributes_are_as_spelled().is_ok();
            if !is_plain || !is_as_written || definition.is_in_block() {
                return None;
            }
            all.push(definition.clone());
            if definition.is_there_for(call) {
                return Some(all);
            }
            macros = earlier;
        }
        let is_missing = |own: Unread| matches!(own.cause, Cause::NotFound(_));
        let others = Site { macros: Macros::default(), ..self.clone() };
        let has_no_other = !all.is_empty()
            && !krate.may_bring_procedural(name)
            && others.macro_named(&Path::of(&[name]), true).is_err_and(is_missing);
        has_no_other.then_some(all)
    }

    fn written_by(&self, definition: &Item, input: &Group) -> Read<Vec<Token>> {
        let spent = &self.scope.krate.expansions_in_doubt;
        spent.set(spent.get() + usize::from(self.doubt.is_some()));
        if self.doubt.is_some() && spent.get() > MAX_EXPANSIONS_IN_DOUBT {
            return Err(Unread::TOO_LARGE);
        }
        let krate = &definition.scope.krate;
        // Rules that a macro wrote or passed on may have the edition of that macro.
        let is_from_macro = definition.and_around().any(|own| own.kind() == ItemKind::MacroCall)
            || definition.is_in_block();
        let editions = if is_from_macro { krate.editions() } else { vec![krate.edition] };
        let rules = Rules {
            body: definition.raw.contents().ok_or_else(|| Unread::not_found(definition.name()))?,
            own_crate: krate.symbol(),
            editions: &editions,
            has_old_tokens: [krate, &self.scope.krate]
                .iter()
                .any(|own| own.editions().iter().any(|&edition| edition < 2021)),
            is_local: definition.is_in_block(),
            has_local_inner_macros: has_local_inner_macros(definition)?,
        };
        if rules.has_local_inner_macros && rules.body.is_written_by_macro() {
            return Err(Unread::construct("`local_inner_macros` on a macro that another wrote"));
        }
        let tokens = rules.expand(input)?;
        for edition in krate.editions() {
            if !self.scope.krate.editions().contains(&edition) {
                self.scope.krate.other_editions.borrow_mut().push(edition);
            }
        }
        Ok(tokens)
    }

    /// Drops the expansion of the call with this input.
    pub(super) fn forget(&self, input: &Rc<Group>) {
        self.scope.krate.expansions.borrow_mut().remove(&Rc::as_ptr(input).addr());
    }

    fn imports_by_name(&self, name: &str) -> bool {
        self.scope.ancestors().any(|scope| scope.imports_name(name))
            || self.scope.krate.exported_macros.borrow().iter().any(|own| own.name() == name)
    }

    pub(super) fn macro_named(&self, path: &Path, may_resolve: bool) -> Read<Definition> {
        if path.qualified.is_some() {
            return Err(Unread::construct(format!("the macro `{}!`", path.text())));
        }
        let Some(name) = path.as_name().map(|name| &*name.text) else {
            return self.scope.resolve(path, Namespace::Macro);
        };
        if let Some(home) = home_of_macros(path.segments[0].name.mark) {
            return self.scope.resolve(&Path::of(&[&home, name]), Namespace::Macro);
        }
        let by_path = || match may_resolve.then(|| self.scope.lookup(name, Namespace::Macro)) {
            // A doubt about these would leave a whole file unread, and only an import by name hides one.
            Some(Err(_)) if is_among(OPENING_FILES, name) && !self.imports_by_name(name) => {
                Ok(None)
            }
            found => found.unwrap_or(Ok(None)),
        };
        let krate = &self.scope.krate;
        krate.ensure_macros_are_named()?;
        if has_other_spellings(name) {
            let blocks = self.scope.ancestors().filter(|scope| !scope.is_module);
            blocks.filter_map(|scope| scope.gap.get().cloned()).next().map_or(Ok(()), Err)?;
        }
        match self.macros.find(name) {
            // A block's macros are taken to be in scope all through it, which needs their names to be theirs alone.
            Some((item, earlier))
                if item.is_in_block()
                    && (earlier.find(name).is_some()
                        || is_standard(name)
                        || std_names::module_has("", name, Namespace::Macro)
                        || krate.may_have_stray_macro(name)
                        || krate.may_bring_procedural(name)
                        || by_path()?.is_some()
                        || krate.macro_from_extern_crate(name, may_resolve)?.is_some()) =>
            {
                Err(Unread::uncertain(format!("a block redefines the macro `{name}!`")))
            }
            Some((item, _)) => Ok(Definition::Item(item.clone())),
            None => match by_path()? {
                Some(meant)
                    if krate.late_macros.borrow().iter().any(|late| {
                        late.name() == name && Definition::Item(late.clone()) != meant
                    }) =>
                {
                    Err(Unread::uncertain(format!("a macro writes another `{name}!`")))
                }
                Some(definition) => Ok(definition),
                None => {
                    krate.ensure_no_block_exports(name)?;
                    krate.ensure_no_stray_macro(name)?;
                    match krate.macro_from_extern_crate(name, may_resolve)? {
                        Some(definition) => Ok(definition),
                        None if is_standard(name) => Ok(Definition::Foreign(name.to_owned())),
                        None => Err(Unread::not_found(format!("{name}!"))),
                    }
                }
            },
        }
    }
}
