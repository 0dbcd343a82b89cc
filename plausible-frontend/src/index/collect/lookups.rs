//! The macros that were looked up while names were still being added. A name counts before its
//! import too, so each answer must still stand when all are in.

use super::Collector;
use super::calls::is_plain_include;
use crate::index::macros::is_standard;
use crate::index::{Definition, Item, Namespace, Site};
use crate::syntax::ast::{ItemKind, Path};
use crate::unread::Unread;

pub(super) struct Lookup {
    call: Item,
    path: Path,
    meant: Definition,
    /// Whether its first name was a prelude's, which rustc lets nothing that a macro wrote hide.
    is_from_prelude: bool,
}

impl Lookup {
    fn stands(&self) -> bool {
        let Lookup { call, path, .. } = self;
        match call.site().macro_named(path, true) {
            Ok(meant) => meant == self.meant,
            Err(_) => {
                self.is_from_prelude
                    && !call.is_in_block()
                    && !may_be_hidden_late(call)
                    && !may_be_imported_by_name(call, path)
            }
        }
    }
}

/// A plain `include!` is expanded before even the imports are known, and the prelude may lack a name.
fn may_be_hidden_late(call: &Item) -> bool {
    is_plain_include(call)
        || (is_standard(call.name()) && !call.scope.krate.surely_has_in_prelude(call.name()))
}

/// Such an import may find a macro or a module late, and then comes first.
fn may_be_imported_by_name(call: &Item, path: &Path) -> bool {
    let name = &path.segments[0].name.text;
    let names_it = |item: &Item| item.kind() == ItemKind::Use && item.scope.imports_name(name);
    call.scope.krate.items.borrow().iter().any(names_it)
}

/// Whether it is a prelude's macro, or a path into another crate that the prelude names.
fn starts_in_prelude(site: &Site, path: &Path) -> bool {
    let (scope, first) = (&site.scope, &path.segments[0].name.text);
    if path.segments.len() == 1 {
        return scope.lookup_own(first, Namespace::Macro) == Ok(None);
    }
    let is_another = |start: Definition| match start {
        Definition::Module(root) => root.krate.id != scope.krate.id,
        other => matches!(other, Definition::Foreign(_)),
    };
    scope.lookup_own(first, Namespace::Type) == Ok(None)
        && scope.resolve(&Path::of(&[first]), Namespace::Type).is_ok_and(is_another)
}

/// Doubts all that was taken for the call's expansion. A macro among it may have reached any scope.
fn note_misread(call: &Item, what: &str) {
    let why = Unread::uncertain(format!("a later item may change what {what} means"));
    let (krate, why) = (&call.scope.krate, why.at(call.raw.place()));
    call.raw.contents().into_iter().for_each(|input| call.site().forget(input));
    call.scope.misread.get_or_init(|| why.clone());
    let items = krate.items.borrow().clone();
    for item in items.iter().filter(|item| item.and_around().any(|own| own == call)) {
        match item.kind() {
            ItemKind::MacroRules | ItemKind::ExternCrate => krate.note_misread(why.clone()),
            _ => krate.note_unindexed(&item.raw.tokens, why.clone()),
        }
    }
}

impl Collector {
    pub(super) fn note_lookup(&mut self, call: &Item, site: &Site, path: &Path) {
        let (call, path) = (call.clone(), path.clone());
        let Ok(meant) = site.macro_named(&path, self.may_resolve) else {
            return self.unfound.push((call, path));
        };
        let is_from_prelude = !self.may_resolve || starts_in_prelude(site, &path);
        self.looked_up.push(Lookup { call, path, meant, is_from_prelude });
    }

    pub(super) fn expand_those_found_late(&mut self) {
        let mut still_unfound = Vec::new();
        while let Some((call, path)) = self.unfound.pop() {
            if call.site().macro_named(&path, true).is_ok() {
                // It may define the macro of a call that has been tried already.
                self.unfound.append(&mut still_unfound);
                self.add_late(&call);
            } else {
                still_unfound.push((call, path));
            }
        }
    }

    /// Takes each call whose lookup does not stand for one that is not expanded. It tells whether
    /// there was any.
    pub(super) fn fail_contested_lookups(&mut self) -> bool {
        let count = self.failed.len();
        for Lookup { call, path, .. } in self.looked_up.extract_if(.., |own| !own.stands()) {
            if self.failed.iter().all(|(known, _)| *known != call) {
                note_misread(&call, &format!("`{}!`", path.text()));
                self.failed.extend(call.raw.contents().map(|input| (call.clone(), input.clone())));
            }
        }
        self.failed.len() > count
    }

    pub(super) fn confirm_includes(&self) {
        for (call, input, file) in &self.included {
            if call.site().included(input).as_ref() != Ok(file) {
                let why = Unread::uncertain("a later item may change the path of an `include!`");
                call.scope.krate.note_misread(why.at(call.raw.place()));
            }
        }
    }
}
