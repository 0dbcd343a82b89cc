//! Noting what a macro's call may write, if it is not expanded.

use super::shapes::{
    calls_include, has_plain_table, macros_named_in, may_hold_impl, may_import_include,
    may_open_file, without_insides, without_insides_but,
};
use super::{Additions, Words};
use crate::index::attributes::string;
use crate::index::build::entries;
use crate::index::{Crate, Item, Scope};
use crate::syntax::{Delimiter, Group, Token, leaves_of};
use crate::unread::Unread;
use plausible_lean::CollectVec;
use std::path::{Path, PathBuf};
use std::rc::Rc;

impl Scope {
    pub(in crate::index) fn note_additions(&self, additions: Additions) {
        if additions.may_be_any {
            self.note_gap(additions.doubt("any name"));
        }
        self.additions.borrow_mut().push(Rc::new(additions));
    }
}

impl Item {
    /// Notes the names and macros that it may add, going by the macros that are known so far.
    pub(in crate::index) fn note_names(&self, input: &Group) {
        let Some(words) = self.shuffled_words(input) else {
            return self.scope.note_additions(Additions::of_input(self, input.tokens()));
        };
        let keeps_shapes = !words.has_rules && has_plain_table(input.tokens());
        self.note_if_macros_are_among(&words);
        self.scope.note_additions(match keeps_shapes {
            true => Additions::of_table(self, words, input.tokens()),
            false => Additions::of_words(self, words),
        });
    }

    pub(super) fn note_if_macros_are_among(&self, words: &Words) {
        let may_rename = words.has_rules && words.may_spell("use") && words.may_spell("as");
        if words.may_spell("macro_rules") || may_rename {
            self.scope.krate.note_unseen_macros(words, self);
        }
    }

    /// Notes the `impl`s that it may write, once all macros are known.
    pub(in crate::index) fn note_impls(&self, input: &Group) {
        let (krate, words) = (&self.scope.krate, self.shuffled_words(input));
        let may_rename_include =
            |words: &Words| ["use", "include", "as"].iter().all(|word| words.may_spell(word));
        if may_open_file(input)
            || self.raw.tokens.windows(2).any(calls_include)
            || may_import_include(input)
            || names_folder_of_code(input, krate)
            || words
                .as_ref()
                .is_some_and(|own| self.may_declare_file(own) || may_rename_include(own))
        {
            krate.note_any_code(self.doubt_of_impl());
        }
        // A function with no `impl` in it only uses what it names.
        let keeps = |part: &Group| {
            (part.delimiter == Delimiter::Parenthesis && part.may_mention("self"))
                || self.may_lead_to_impl(part)
        };
        if self.scope.is_module || input.may_mention("impl") {
            self.note_may_implement(match words {
                Some(_) => input.documented().as_deref().unwrap_or(input).tokens().to_vec(),
                None => without_insides_but(input.tokens(), "fn", &keeps),
            });
        }
    }

    /// It may lead to a macro in a file that is not read, which may write anything.
    pub(in crate::index) fn note_if_macro_may_be_unread(&self) {
        let krate = &self.scope.krate;
        let lost = || krate.meanings_of_macros().lost.clone();
        krate
            .unseen
            .any_macro
            .get()
            .cloned()
            .or_else(lost)
            .inspect(|why| self.scope.note_gap(why.clone()));
    }

    /// All that it may write, unless the call is plain: one of another's macro, with an input that
    /// leads to no rules of the user's, and that is no template.
    fn shuffled_words(&self, input: &Group) -> Option<Words> {
        let krate = &self.scope.krate;
        let name = leaves_of(self.raw.tokens.iter().take_while(|token| !token.is(b'!')).last());
        let place = self.raw.place();
        let documented = input.documented();
        let input_token = Token::group(
            Delimiter::Brace,
            documented.as_deref().unwrap_or(input).tokens().to_vec(),
            place,
        );
        let call = [name, vec![Token::punct('!', false, place), input_token]].concat();
        let mut outside = Words::of(&without_insides(&call, "fn"));
        krate.meanings_of_macros().complete(&mut outside, &call);
        let is_template = outside.pastes || outside.may_spell("macro_rules");
        if !outside.is_shuffled && !is_template && !input.may_mention("macro_export") {
            return None;
        }
        let mut words = Words::of(&call);
        words.is_shuffled = true;
        krate.meanings_of_macros().complete(&mut words, &call);
        Some(words)
    }

    /// A `mod name;` needs a file or a folder with that name.
    pub(super) fn may_declare_file(&self, words: &Words) -> bool {
        let is_named = |entry: &PathBuf| {
            entry.file_stem().is_some_and(|stem| words.may_spell(&stem.to_string_lossy()))
        };
        let children = Path::new(".").join(&self.folders.children);
        words.may_spell("mod") && entries(&children).iter().any(is_named)
    }

    /// For `thread_local!`, which writes no `impl` of its own.
    pub(in crate::index) fn note_statics(&self, input: &Group) {
        self.scope.note_additions(Additions::of_statics(self, input.tokens()));
        if may_open_file(input) {
            self.scope.krate.note_any_code(self.doubt_of_impl());
        } else if self.may_lead_to_impl(input)
            && (self.scope.is_module || input.may_mention("impl"))
        {
            self.note_may_implement(input.tokens().to_vec());
        }
    }

    /// A macro of the user's may have a standard one's name.
    fn may_lead_to_impl(&self, code: &Group) -> bool {
        may_hold_impl(code) || self.calls_rules_in(code)
    }

    pub(in crate::index) fn calls_rules_in(&self, code: &Group) -> bool {
        let meanings = self.scope.krate.meanings_of_macros();
        !meanings.behind(code.tokens(), macros_named_in).is_empty()
    }

    fn doubt_of_impl(&self) -> Unread {
        let why = format!("the macro `{}!` might write an `impl`", self.name());
        Unread::uncertain(why).at(self.raw.place())
    }

    /// With these tokens for its input.
    fn note_may_implement(&self, input: Vec<Token>) {
        let mut call =
            self.raw.tokens.iter().take_while(|own| !own.is(b'!')).cloned().collect_vec();
        call.push(Token::punct('!', false, self.raw.place()));
        call.push(Token::group(Delimiter::Brace, input, self.raw.place()));
        self.scope.krate.note_unindexed(&call, self.doubt_of_impl());
    }
}

impl Crate {
    /// Any of these words may be such a macro's name, or in its rules. It may be called anywhere.
    fn note_unseen_macros(&self, words: &Words, call: &Item) {
        if words.joins() && words.may_implement() {
            let why =
                format!("the macro `{}!` might define one that writes an `impl`", call.name());
            self.unseen.any_impl.get_or_init(|| Unread::uncertain(why).at(call.raw.place()));
        }
        self.unseen.macros.borrow_mut().extend(words);
        self.forget_meanings();
    }
}

/// Whether it is given the path of one in the package, from which it may declare modules.
fn names_folder_of_code(input: &Group, krate: &Crate) -> bool {
    let folder = input.tokens().last().and_then(string).zip(krate.package_folder());
    let files = folder.map(|(own, package)| entries(&package.join(own)));
    files.into_iter().flatten().any(|file| file.extension().is_some_and(|own| own == "rs"))
}
