//! The items that macros write.

use super::{Collector, MAX_EXPANSION_DEPTH};
use crate::index::attributes::string;
use crate::index::folders::Folders;
use crate::index::macros::is_our_claim;
use crate::index::{Expansion, Item, Namespace, Scope, Site};
use crate::syntax::ast::Path;
use crate::syntax::macro_rules::home_of_macros;
use crate::syntax::{Delimiter, Group, Parser};
use crate::unread::Unread;
use plausible_lean::CollectVec;
use std::rc::Rc;

pub(super) fn is_plain_include(call: &Item) -> bool {
    let first = call.raw.contents().and_then(|input| input.tokens().first());
    call.name() == "include" && first.and_then(string).is_some()
}

fn may_import_macro(scope: &Rc<Scope>, name: &str) -> bool {
    let may_add = |own: Rc<Scope>| {
        own.additions.borrow().iter().any(|own| own.may_define(name, Namespace::Macro))
    };
    match scope.resolve_nearby(&Path::of(&[name]), Namespace::Macro) {
        Ok(found) => found.is_some() || scope.krate.brings_reexport(name),
        Err(_) => scope.ancestors().any(may_add) || scope.imports_name(name),
    }
}

impl Collector {
    /// Expands a call after the code that follows it has been collected.
    pub(super) fn add_late(&mut self, call: &Item) {
        let mut site = Site { path: call.scope.path.clone(), ..call.site() };
        self.add_call(call, &mut site);
        call.scope.krate.late_macros.borrow_mut().extend(site.macros.since(&call.macros));
    }

    /// Goes over what was done while names were still being added.
    pub(super) fn finish(&mut self) {
        self.add_applied_calls();
        self.attributed.iter().for_each(Item::note_names_behind_attributes);
        self.expand_those_found_late();
        self.note_names_of_unexpanded();
        while self.fail_contested_forks()
            | self.fail_contested_claims()
            | self.fail_contested_lookups()
        {
            self.note_names_of_unexpanded();
        }
        self.confirm_includes();
        self.attributed.iter().for_each(Item::note_impls_behind_attributes);
        self.failed.iter().for_each(|(call, input)| call.note_impls(input));
        let unexpanded = self.failed.iter().map(|(call, _)| call).chain(&self.attributed);
        unexpanded.for_each(Item::note_if_macro_may_be_unread);
        for (scope, place) in self.without_tests.drain(..) {
            if ["test", "bench"].iter().any(|name| may_import_macro(&scope, name)) {
                let why = Unread::uncertain("an import may change what `#[test]` means");
                scope.krate.note_anything(why.at(&place));
            }
        }
    }

    /// A call that is not expanded may define a macro that an earlier one leads to.
    fn note_names_of_unexpanded(&self) {
        let mut known = None;
        while let Some(first) = self.failed.first().map(|own| &own.0).or(self.attributed.first()) {
            let count = Some(first.scope.krate.unseen.macros.borrow().size());
            if std::mem::replace(&mut known, count) == count {
                break;
            }
            self.failed.iter().for_each(|(call, input)| call.note_names(input));
            self.attributed.iter().for_each(Item::note_names_behind_attributes);
        }
    }

    /// Whether there was any whose name another macro has taken since.
    fn fail_contested_forks(&mut self) -> bool {
        let is_contested = |(call, _): &mut (Item, Rc<Group>)| {
            call.site().possible_rules(call, call.name()).is_none()
        };
        let count = self.failed.len();
        self.failed.extend(self.forked.extract_if(.., is_contested));
        self.failed.len() > count
    }

    /// The same, for a call that may no longer be one of our claims.
    fn fail_contested_claims(&mut self) -> bool {
        let is_contested = |(call, path, _): &mut (Item, Path, Rc<Group>)| {
            call.site().macro_named(path, true).is_err_and(|why| !is_our_claim(path, &why))
        };
        let count = self.failed.len();
        let contested = self.claims.extract_if(.., is_contested);
        self.failed.extend(contested.map(|(call, _, input)| (call, input)));
        self.failed.len() > count
    }

    /// Leaves in `attributed` the items whose attributes may do what is not known.
    fn add_applied_calls(&mut self) {
        let mut unknown = Vec::new();
        while let Some(item) = self.attributed.pop() {
            match item.any_names_macro(&item.attributes).then(|| item.applied_calls()).flatten() {
                Some(calls) => calls.iter().for_each(|call| self.add_late(call)),
                None => unknown.push(item),
            }
        }
        self.attributed = unknown;
    }

    pub(super) fn add_call(&mut self, call: &Item, site: &mut Site) {
        let (Some(input), Ok(path)) =
            (call.raw.contents(), Parser::new(&call.raw.tokens).path(false))
        else {
            return;
        };
        // Under `local_inner_macros`, a name is a path from its crate's root.
        let name = path.as_name().filter(|name| home_of_macros(name.mark).is_none());
        let textual = name.and_then(|name| site.macros.find(&name.text));
        let is_textual = (name.is_some() && is_plain_include(call) && !self.imports_include)
            || textual.is_some_and(|(own, _)| own.is_there_for(call));
        if !is_textual && !self.may_resolve {
            return self.waiting.push(call.clone());
        }
        // A block's macro is taken to be in scope before its definition too, where an import wins.
        if textual.is_none_or(|(own, _)| own.is_in_block()) {
            self.note_lookup(call, site, &path);
        }
        let krate = site.scope.krate.clone();
        let mut folders = site.folders.clone();
        let expanded = match site.expand(&path, input, self.may_resolve) {
            _ if self.depth > MAX_EXPANSION_DEPTH => Err(Unread::TOO_LARGE),
            Ok(Expansion::Tokens(tokens)) => Ok(tokens),
            // In a block it gives one expression, whatever follows that.
            Ok(Expansion::Standard(name)) if name == "include" && site.scope.is_module => {
                let file = site.included(input).map_err(|unread| unread.at(call.raw.place()));
                let file = file.inspect_err(|unread| {
                    krate.note_any_code(unread.clone());
                    site.scope.note_gap(unread.clone());
                });
                file.and_then(|file| {
                    self.included.push((call.clone(), input.clone(), file.clone()));
                    folders = Folders::beside(&file);
                    site.open(&file, call)
                })
            }
            Ok(Expansion::Standard(name)) if name == "thread_local" => {
                krate.note_macros_exported_inside(call);
                return call.note_statics(input);
            }
            Ok(Expansion::Standard(_)) => return,
            Err(unread) => Err(unread),
        };
        match expanded {
            Ok(tokens) => self.add_written(
                &[tokens],
                call,
                Site { doubt: call.doubt.clone(), folders, ..site.clone() },
                site,
            ),
            Err(unread) if is_our_claim(&path, &unread) && call.is_in_block() => {
                self.claims.push((call.clone(), path, input.clone()))
            }
            Err(unread) => {
                let name = name.filter(|_| self.depth <= MAX_EXPANSION_DEPTH);
                let Some(all) =
                    name.and_then(|name| site.possible_expansions(call, &name.text, input))
                else {
                    call.note_names(input);
                    return self.failed.push((call.clone(), input.clone()));
                };
                self.forked.push((call.clone(), input.clone()));
                let all = all.into_iter().map(|own| Group::new(Delimiter::Brace, None, own));
                let doubt = call.doubt.clone().or(Some(unread));
                self.add_written(&all.collect_vec(), call, Site { doubt, ..site.clone() }, site)
            }
        }
    }

    /// Adds each of the expansions that a call may have, and passes their macros on.
    fn add_written(&mut self, all: &[Rc<Group>], call: &Item, inside: Site, site: &mut Site) {
        self.depth += 1;
        for tokens in all {
            let within = if all.len() > 1 { call.twin() } else { call.clone() };
            let mut inner = Site { within: Some(within), ..inside.clone() };
            self.add_tokens(tokens, &mut inner);
            for definition in inner.macros.since(&inside.macros).iter().rev() {
                site.macros = site.macros.with(definition);
            }
        }
        self.depth -= 1;
    }
}
