//! What the files of a dependency that are not read may give to the crates that use it. rustc has
//! listed them, so their words are known though their places are not.

use super::Words;
use super::shapes::levels;
use crate::index::build::sources_of;
use crate::index::{Crate, Item, doc_test};
use crate::syntax::ast::ItemKind;
use crate::syntax::{Token, lex};
use crate::unread::Read;
use std::fs;
use std::path::Path;
use std::rc::Rc;

/// Whether it may give a new name to a trait or a macro, or pass on another crate's macro.
fn may_pass_on(code: &[Token]) -> bool {
    let is_public =
        |pair: &[Token]| pair[0].word() == "pub" && matches!(pair[1].word(), "use" | "extern");
    levels(code).into_iter().any(|level| level.windows(2).any(is_public))
        || (Words::of(code).may_spell("macro_rules")
            && Words::of(code).may_spell_any(&["use", "extern"]))
}

fn may_export_macros(krate: &Rc<Crate>) -> bool {
    !krate.exported_macros.borrow().is_empty()
        || !krate.exported_from_items.borrow().is_empty()
        || krate.ensure_macros_are_named().is_err()
        || krate.may_have_unseen_macro("macro_export")
}

impl Crate {
    /// Fails if code that is not read may export a macro with any name.
    pub(in crate::index) fn ensure_exports_are_named(&self) -> Read<()> {
        let has_none = || *self.unseen.exports_nothing.get_or_init(|| self.exports_nothing());
        self.ensure_macros_are_named().or_else(|why| if has_none() { Ok(()) } else { Err(why) })
    }

    fn exports_nothing(&self) -> bool {
        let is_harmless = |file: &Path| {
            let file = doc_test::existing(file)?;
            let text = String::from_utf8_lossy(&fs::read(&file).ok()?).into_owned();
            let code = lex(&text, &"".into());
            let is_read = self.files.borrow().iter().any(|(own, ..)| *own == file);
            Some(!Words::of(&code).may_spell("macro_export") && (is_read || !may_pass_on(&code)))
        };
        let sources = self.library.as_deref().and_then(sources_of);
        // Such a file may call any of these macros.
        let may_call_others =
            |own: Rc<Crate>| own.with_unpublished()[1..].iter().any(may_export_macros);
        let may_import = |item: &Item| {
            item.kind() == ItemKind::MacroRules
                && Words::of(&item.raw.tokens).may_spell_any(&["use", "extern"])
        };
        sources.is_some_and(|all| all.iter().all(|file| is_harmless(file) == Some(true)))
            && !self.items.borrow().iter().any(may_import)
            && !Crate::by_id(self.id).is_none_or(may_call_others)
    }
}
