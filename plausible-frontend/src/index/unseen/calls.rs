//! Noting what a macro's call may write, if it is not expanded.

use super::Additions;
use super::pastes::{pastes_of_fragments, variables_among, with_fragments};
use super::shapes::{
    is_pasted, levels, macros_called_in, may_open_file, passes_keyword, without_insides,
};
use crate::index::attributes::string;
use crate::index::{Crate, Item, Scope};
use crate::syntax::{Delimiter, Group, Token, leaves_of, text_of};
use crate::unread::Unread;
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;
use std::slice::from_ref;

impl Scope {
    pub(in crate::index) fn note_additions(&self, additions: Additions) {
        if additions.may_be_any {
            self.note_gap(additions.doubt("any name"));
        }
        self.additions.borrow_mut().push(Rc::new(additions));
    }
}

impl Item {
    pub(in crate::index) fn note_unexpanded(&self, input: &Group) {
        let (given, rules) = self.note_names(input);
        let passes_file =
            !rules.is_empty() && ["include", "mod"].iter().any(|word| passes_keyword(&given, word));
        let pastes = pastes_of_fragments(&[&given[..], &rules].concat(), &given);
        self.note_may_implement(input, &[&given[..], &pastes].concat(), passes_file);
        self.note_macros_defined(&[&given[..], &rules].concat(), &given);
    }

    /// Notes the names that it may add, by the macros that are known so far. Gives its input and
    /// their rules, with each piece that may be replaced marked as a fragment.
    pub(in crate::index) fn note_names(&self, input: &Group) -> (Vec<Token>, Vec<Token>) {
        let (mut given, mut rules) = (input.tokens().to_vec(), self.rules_behind(input.tokens()));
        let variables = variables_among(self.name(), &[&given[..], &rules].concat());
        if !variables.is_empty() {
            [given, rules] = [given, rules].map(|own| with_fragments(&own, &variables, false));
        }
        let mut additions = Additions::of_input(self, &given);
        additions.add_rules(&rules, &given);
        self.scope.note_additions(additions);
        (given, rules)
    }

    /// For `thread_local!`, which writes no `impl` of its own.
    pub(in crate::index) fn note_statics(&self, input: &Group) {
        self.scope.note_additions(Additions::of_statics(self, input.tokens()));
        if ["impl", "mod", "derive"].iter().any(|word| input.may_mention(word))
            || !macros_called_in(input.tokens()).is_empty()
        {
            self.note_may_implement(input, &[], false);
        }
    }

    fn note_may_implement(&self, input: &Group, more: &[Token], passes_file: bool) {
        let why = format!("the macro `{}!` might write an `impl`", self.name());
        let (krate, doubt) = (&self.scope.krate, Unread::uncertain(why).at(self.raw.place()));
        if passes_file || may_open_file(input) || names_folder_of_code(input, krate) {
            krate.note_anything(doubt.clone());
        }
        if self.scope.is_module || input.may_mention("impl") {
            krate.note_unindexed(&[&self.raw.tokens, more].concat(), doubt);
        }
    }

    /// A macro that is named by a fragment may have any of the given words for its name. One whose
    /// name is put together might be called anywhere, unnoticed.
    fn note_macros_defined(&self, tokens: &[Token], given: &[Token]) {
        let (krate, place) = (&self.scope.krate, self.raw.place());
        let definitions = levels(tokens)
            .into_iter()
            .flat_map(|level| level.split(|own| own.word() == "macro_rules").skip(1));
        let mut words = leaves_of(given);
        words.retain(|word| word.name().is_some() && word.word() != "macro_rules");
        let is_spelled_out = !levels(given).into_iter().flatten().any(is_pasted);
        for definition in definitions {
            // Its rules may use the fragments of the macro that defines it.
            let note = |names: &[Token], rules: &Token| {
                krate.note_unseen_macros(names, rules);
                krate.note_unseen_macros(
                    names,
                    &Token::group(Delimiter::Brace, words.clone(), place),
                );
            };
            match definition {
                [_, dollar, _, rules, ..] if dollar.is(b'$') && is_spelled_out => {
                    note(&words, rules)
                }
                [_, name, rules, ..] if name.name().is_some() && rules.as_group().is_some() => {
                    note(from_ref(name), rules)
                }
                _ => {
                    let why = format!("the macro `{}!` might define any macro", self.name());
                    krate.unnamed_macro.get_or_init(|| Unread::uncertain(why).at(place));
                    krate.forget_meanings();
                }
            }
        }
    }

    /// The rules of each macro of the user's that the call may lead to, going by names alone.
    fn rules_behind(&self, input: &[Token]) -> Vec<Token> {
        let path = self.raw.tokens.iter().take_while(|token| !token.is(b'!'));
        let call = [leaves_of(path.last()), input.to_vec()].concat();
        let meanings = self.scope.krate.meanings_of_macros();
        let mut rules = meanings.behind(&call, |tokens| without_insides(tokens, "fn"));
        rules.retain(|own| own.as_group().is_some());
        rules
    }
}

impl Crate {
    /// Each is noted once, or macros that define each other would multiply.
    fn note_unseen_macros(&self, names: &[Token], meaning: &Token) {
        let (mut unseen, text) = (self.unseen_macros.borrow_mut(), text_of(from_ref(meaning)));
        for name in names.iter().filter_map(Token::name) {
            if !unseen
                .iter()
                .any(|(own, known)| *own == name.text && text_of(from_ref(known)) == text)
            {
                unseen.push((name.text.clone(), meaning.clone()));
                self.forget_meanings();
            }
        }
    }
}

/// Whether it is given the path of one in the package, from which it may declare modules.
fn names_folder_of_code(input: &Group, krate: &Crate) -> bool {
    let folder = input.tokens().last().and_then(string).zip(krate.variable("CARGO_MANIFEST_DIR"));
    let entries =
        folder.and_then(|(own, package)| fs::read_dir(PathBuf::from(package).join(own)).ok());
    entries
        .into_iter()
        .flatten()
        .flatten()
        .any(|file| file.path().extension().is_some_and(|own| own == "rs"))
}
