//! Modules and their files.

use super::Collector;
use crate::index::attributes::has;
use crate::index::folders::Folders;
use crate::index::{Applied, Crate, Item, Scope, Site, Truth};
use crate::syntax::{Group, Parser};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// A file may declare itself as a module, under a `cfg` that removes that.
const MAX_COPIES_IN_DOUBT: usize = 8;

impl Crate {
    fn times_opened(&self, file: &Path) -> usize {
        let is_it = |own: &Path| {
            own.file_name() == file.file_name()
                && own.canonicalize().ok() == file.canonicalize().ok()
        };
        self.files.borrow().iter().filter(|(own, ..)| is_it(own)).count()
    }
}

impl Site {
    /// The tokens of the file that `item` names. One that cannot be read may hold any `impl` or macro.
    pub(super) fn open(&self, file: &Path, item: &Item) -> Read<Rc<Group>> {
        let krate = &self.scope.krate;
        if self.doubt.is_some() && krate.times_opened(file) > MAX_COPIES_IN_DOUBT {
            krate.note_any_code(Unread::TOO_LARGE.at(item.raw.place()));
            return Err(Unread::TOO_LARGE);
        }
        let text = krate.source(file).inspect_err(|unread| {
            // What a `cfg` leaves out need have no file.
            if file.exists() || (self.doubt.is_none() && item.doubt.is_none()) {
                krate.note_any_code(unread.clone().at(item.raw.place()));
            }
        })?;
        Ok(krate.add_file(file, &text, self))
    }

    /// Whether a `#![cfg]` may keep the crate or module with these contents.
    pub(super) fn is_compiled(&mut self, contents: &Group, name: &str) -> bool {
        let krate = &self.scope.krate;
        let attributes = krate.applied(&Parser::new(contents.tokens()).inner_attributes());
        let presence = krate.presence(&attributes);
        if presence == Truth::Unknown {
            let why = format!("whether `{name}` is compiled depends on a `cfg`");
            self.doubt = Some(Unread::uncertain(why));
        }
        presence != Truth::False
    }

    /// Moves into the file of a module.
    fn enter_file(&mut self, module: &Item, stated: Option<PathBuf>) -> Read<Rc<Group>> {
        let folder = self.folders.children.join(module.name());
        let plain = folder.with_extension("rs");
        let is_plain = stated.is_none() && plain.is_file();
        let file = if is_plain { plain } else { stated.unwrap_or(folder.join("mod.rs")) };
        self.folders =
            if is_plain { Folders::of_file(&file, folder) } else { Folders::beside(&file) };
        self.open(&file, module)
    }
}

impl Collector {
    /// None if a `#![cfg]` in its file removes it.
    pub(super) fn add_module(&mut self, item: &Item, site: &mut Site) -> Read<Option<Rc<Scope>>> {
        let paths =
            item.attributes.iter().filter(|attribute| attribute.name() == "path").collect_vec();
        if paths.first().is_none_or(|path| path.applies != Truth::Unknown) {
            return self.add_module_at(paths.first().copied(), item, item.doubt.clone(), site);
        }
        // Any of its files may hold an `impl` or a macro.
        let doubt = Unread::uncertain(format!("the file of `{}` depends on a `cfg`", item.name()));
        // Its forms would share their tokens, and so the expansions of those.
        if item.raw.contents().is_some() {
            site.scope.krate.note_any_code(doubt.clone().at(item.raw.place()));
        }
        for path in paths.into_iter().map(Some).chain([None]) {
            let _ = self.add_module_at(path, &item.twin(), Some(doubt.clone()), site);
        }
        Err(doubt)
    }

    fn add_module_at(
        &mut self,
        path: Option<&Applied>,
        item: &Item,
        doubt: Option<Unread>,
        outer: &mut Site,
    ) -> Read<Option<Rc<Scope>>> {
        let mut site =
            Site { doubt, within: Some(item.clone()), ..outer.clone() }.inner(Some(item.name()));
        let krate = site.scope.krate.clone();
        let stated = path.and_then(Applied::text).map(|path| outer.folders.paths.join(path));
        let tokens = match item.raw.contents() {
            Some(braces) => {
                let folder = stated.unwrap_or(outer.folders.children.join(item.name()));
                site.folders = outer.folders.in_braces(folder);
                braces.clone()
            }
            None => site.enter_file(item, stated)?,
        };
        let attributes = krate.applied(&Parser::new(tokens.tokens()).inner_attributes());
        let is_file = item.raw.contents().is_none();
        if is_file && has(&attributes, "path") != Truth::False {
            let why = Unread::construct("`#![path]` in a module's file").at(item.raw.place());
            krate.note_any_code(why.clone());
            return Err(why);
        }
        if !site.is_compiled(&tokens, item.name()) {
            return Ok(None);
        }
        self.add_tokens(&tokens, &mut site);
        let are_used = passes_macros_on(&item.attributes).max(passes_macros_on(&attributes));
        for definition in site.macros.since(&outer.macros).iter().rev() {
            if let Some(used) = definition.as_macro_if(are_used) {
                outer.macros = outer.macros.with(&used);
            }
        }
        site.doubt.filter(|_| is_file && item.doubt.is_none()).map_or(Ok(Some(site.scope)), Err)
    }
}

/// Whether a module's macros outlive it. An attribute that is not known may be another `macro_use`.
fn passes_macros_on(attributes: &[Applied]) -> Truth {
    let are_known = attributes.iter().all(Applied::is_inert);
    has(attributes, "macro_use").max(if are_known { Truth::False } else { Truth::Unknown })
}

impl Item {
    /// This macro, as an attribute that may or may not apply passes it on.
    pub(super) fn as_macro_if(&self, applies: Truth) -> Option<Item> {
        if applies != Truth::Unknown {
            return (applies == Truth::True).then(|| self.clone());
        }
        let why = format!("which `{}!` is meant depends on a `cfg` or an attribute", self.name());
        let doubt = Some(Unread::uncertain(why).at(self.raw.place()));
        Site { doubt, ..self.site() }.declare(self.raw.clone(), None, false)
    }
}
