//! What the files of a dependency that are not read may give to the crates that use it. rustc has
//! listed them, so their words are known though their places are not.

use super::Words;
use super::shapes::{imports_in, levels};
use crate::index::build::sources_of;
use crate::index::{Crate, doc_test};
use crate::syntax::{Token, leaves_of, lex};
use crate::unread::Read;
use std::fs;
use std::path::Path;
use std::rc::Rc;

/// Whether it may give a new name to a trait or a macro, or pass on another crate's macro.
fn may_pass_on(code: &[Token]) -> bool {
    let is_local = |import: &[Token]| {
        import.first().is_some_and(|first| first.word() == "self")
            && leaves_of(import).iter().all(|own| own.word() != "as")
    };
    levels(code).into_iter().any(|level| {
        let mut public = level.split(|own| own.is(b';')).filter(|statement| {
            statement
                .windows(2)
                .any(|pair| pair[0].word() == "pub" && matches!(pair[1].word(), "use" | "extern"))
        });
        public.any(|statement| !imports_in(statement).next().is_some_and(is_local))
    })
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
        // Such a file may call one of these, which may write anything.
        let may_call_others = |own: Rc<Crate>| {
            own.with_unpublished()[1..]
                .iter()
                .any(|other| !other.exported_macros.borrow().is_empty())
        };
        sources.is_some_and(|all| all.iter().all(|file| is_harmless(file) == Some(true)))
            && !Crate::by_id(self.id).is_none_or(may_call_others)
    }
}
