//! What a macro call among a scope's items might add to it.

use super::Doubt;
use super::attributes::Certainty;
use super::items::Kind;
use super::lexer::{TokenKind, all_tokens, tokens};
use super::resolve::Namespace;
use super::scope::{Scope, positions};
use std::collections::BTreeSet;
use std::rc::Rc;

/// Macros that define nothing beyond what their arguments spell out.
const TRANSPARENT: &str = "assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne print println eprint eprintln \
    dbg format write writeln panic unreachable unimplemented todo vec matches stringify concat thread_local compile_error \
    line file column module_path env option_env cfg include_str include_bytes claim check prove language proptest quickcheck";

impl Scope {
    /// The text of every `macro_rules!` of this name in the crate.
    fn macro_definitions(self: &Rc<Self>, name: &str) -> Vec<String> {
        let mut definitions = Vec::new();
        for file in self.files_with("macro_rules!") {
            for start in positions(&file.text, "macro_rules!") {
                let after = file.text[start + "macro_rules!".len()..].trim_start();
                if after.strip_prefix(name).is_some_and(|rest| {
                    !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_')
                }) {
                    let end =
                        tokens(after, 0..after.len()).get(1).map_or(after.len(), |body| body.end);
                    definitions.push(after[..end].to_owned());
                }
            }
        }
        definitions
    }

    fn imports_by_name(self: &Rc<Self>, name: &str) -> bool {
        let is_foreign = |path: &[String]| {
            !path
                .iter()
                .take(2)
                .any(|first| ["std", "core", "alloc", "plausible"].contains(&first.as_str()))
        };
        self.ancestors().any(|scope| {
            scope
                .imports()
                .iter()
                .any(|import| import.name.as_deref() == Some(name) && is_foreign(&import.path))
        })
    }

    /// Whether a macro or a derive of this name is certainly the standard one.
    pub fn is_standard_macro(self: &Rc<Self>, name: &str) -> bool {
        !self.imports_by_name(name) && self.macro_definitions(name).is_empty()
    }

    /// For each macro call here, its name, and every word that its expansion could contain; or
    /// none, if the macro is not ours to read.
    fn macro_calls(self: &Rc<Self>) -> &[(String, Option<BTreeSet<String>>)] {
        self.macro_calls.get_or_init(|| {
            let calls = self.items().iter().filter(|item| {
                matches!(item.kind, Kind::MacroCall | Kind::ExternBlock)
                    && self.has(item) != Certainty::No
            });
            calls
                .map(|call| {
                    (call.name.clone(), self.vocabulary(&self.file.text[call.range.clone()]))
                })
                .collect()
        })
    }

    fn vocabulary(self: &Rc<Self>, call: &str) -> Option<BTreeSet<String>> {
        let (mut words, mut expanded) = (BTreeSet::new(), BTreeSet::new());
        let mut pending = vec![call.to_owned()];
        while let Some(text) = pending.pop() {
            let all = all_tokens(&text, 0..text.len());
            for (index, token) in all
                .iter()
                .enumerate()
                .filter(|(_, token)| token.kind == TokenKind::Word || token.is(b'*'))
            {
                let word = token.text(&text);
                words.insert(word.to_owned());
                let is_call = matches!(all[index + 1..], [bang, open, ..] if bang.is(b'!') && matches!(open.kind, TokenKind::Punct(b'(' | b'[' | b'{')));
                if is_call
                    && !["if", "while", "return", "match", "*"].contains(&word)
                    && expanded.insert(word.to_owned())
                {
                    let definitions = self.macro_definitions(word);
                    if definitions.is_empty()
                        && !TRANSPARENT.split_whitespace().any(|known| known == word)
                    {
                        return None;
                    }
                    pending.extend(definitions);
                }
            }
        }
        Some(words)
    }

    fn ensure_no_macro(
        self: &Rc<Self>,
        name: &str,
        might: impl Fn(&BTreeSet<String>) -> bool,
    ) -> Result<(), Doubt> {
        match self.macro_calls().iter().find(|(_, words)| words.as_ref().is_none_or(&might)) {
            Some((by, _)) => Err(Doubt::Hidden {
                name: name.to_owned(),
                by: format!("the macro `{by}!` in `{}`", self.path),
            }),
            None => Ok(()),
        }
    }

    /// To define a name, an expansion needs both that name and a keyword that defines things.
    pub(super) fn ensure_no_macro_supplies(
        self: &Rc<Self>,
        name: &str,
        namespace: Namespace,
    ) -> Result<(), Doubt> {
        let keywords: &[&str] = match namespace {
            Namespace::Confirmed => return Ok(()),
            Namespace::Type => {
                &["type", "struct", "enum", "union", "mod", "trait", "use", "extern"]
            }
            // Macros that define tests mention `Some` all the time, and never name a function so.
            Namespace::Value if name.starts_with(char::is_uppercase) => {
                &["const", "static", "struct", "use"]
            }
            Namespace::Value => &["fn", "const", "static", "struct", "use"],
            Namespace::Pattern => &["const", "struct", "use"],
        };
        self.ensure_no_macro(&format!("`{name}`"), |words| {
            (words.contains("use") && words.contains("*"))
                || (words.contains(name) && keywords.iter().any(|&keyword| words.contains(keyword)))
        })
    }

    pub(super) fn ensure_no_macro_brings_a_trait(self: &Rc<Self>) -> Result<(), Doubt> {
        self.ensure_no_macro("a trait that replaces a method", |words| {
            words.contains("trait") || words.contains("use")
        })
    }
}
