//! Noting what a macro's call may write, if it is not expanded.

use super::Additions;
use super::shapes::{macros_called_in, may_open_file, refilled, without_insides};
use crate::index::attributes::string;
use crate::index::{Crate, Item, Scope};
use crate::syntax::{Group, Token, leaves_of};
use crate::unread::Unread;
use plausible_lean::CollectVec;
use std::fs;
use std::path::PathBuf;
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
    pub(in crate::index) fn note_unexpanded(&self, input: &Group) {
        let given = with_variables_in_pastes(input.tokens());
        let rules = self.rules_behind(&given);
        let mut additions = Additions::of_input(self, &given);
        additions.add_rules(&rules, &given);
        self.scope.note_additions(additions);
        self.note_may_implement(input, &given);
        self.note_macros_defined(&[&given, &rules[..]].concat(), &given);
    }

    /// For `thread_local!`, which writes no `impl` of its own.
    pub(in crate::index) fn note_statics(&self, input: &Group) {
        self.scope.note_additions(Additions::of_statics(self, input.tokens()));
        if ["impl", "mod", "derive"].iter().any(|word| input.may_mention(word))
            || !macros_called_in(input.tokens()).is_empty()
        {
            self.note_may_implement(input, &[]);
        }
    }

    fn note_may_implement(&self, input: &Group, more: &[Token]) {
        let why = format!("the macro `{}!` might write an `impl`", self.name());
        let (krate, doubt) = (&self.scope.krate, Unread::uncertain(why).at(self.raw.place()));
        if may_open_file(input) || names_folder_of_code(input, krate) {
            krate.note_anything(doubt.clone());
        }
        if self.scope.is_module || input.may_mention("impl") {
            krate.note_unindexed(&[&self.raw.tokens, more].concat(), doubt);
        }
    }

    /// A macro that is named by a fragment may have any of the given words for its name.
    fn note_macros_defined(&self, tokens: &[Token], given: &[Token]) {
        let (leaves, words) = (leaves_of(tokens), leaves_of(given));
        for defined in leaves.windows(3).filter(|own| own[0].word() == "macro_rules") {
            let names = if defined[2].is(b'$') { &words[..] } else { &defined[2..] };
            let names = names.iter().filter_map(Token::name).map(|name| name.text.clone());
            self.scope.krate.unseen_macros.borrow_mut().extend(names);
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

/// `seq!` and `duplicate!` replace words before a `paste!` in their input joins them. So a piece that
/// is also a word of their own becomes a fragment.
fn with_variables_in_pastes(input: &[Token]) -> Vec<Token> {
    fn opened(tokens: &[Token], variables: &[&str], is_pieces: bool) -> Vec<Token> {
        let mut written = Vec::new();
        for token in tokens {
            if is_pieces && token.name().is_some() && variables.contains(&token.word()) {
                written.push(Token::punct('$', false, &token.place));
            }
            let open = |own: &Group| opened(own.tokens(), variables, own.pasted_pieces().is_some());
            written.push(refilled(token, open));
        }
        written
    }
    if macros_called_in(input).iter().all(|name| name.word() != "paste") {
        return input.to_vec();
    }
    let own = leaves_of(input.iter().take_while(|token| !token.may_mention("paste")));
    opened(input, &own.iter().map(Token::word).collect_vec(), false)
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
