//! Noting what a macro's call may write, if it is not expanded.

use super::Additions;
use super::pastes::{pastes_of_fragments, variables_among, with_fragments};
use super::shapes::{
    is_item_keyword, is_pasted, levels, macros_called_in, matches_bodies, may_hold_impl,
    may_open_file, passes_keyword, without_insides, without_insides_but,
};
use crate::index::attributes::string;
use crate::index::{Crate, Item, Scope};
use crate::syntax::{Delimiter, Group, Token, leaves_of, text_of};
use crate::unread::Unread;
use plausible_lean::CollectVec;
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
        let both = [&given[..], &rules].concat();
        let passes_file = ["include", "mod"].iter().any(|word| passes_keyword(&given, word));
        if (passes_file && !rules.is_empty())
            || may_open_file(input)
            || names_folder_of_code(input, &self.scope.krate)
        {
            self.scope.krate.note_anything(self.doubt_of_impl());
        }
        if self.scope.is_module || input.may_mention("impl") {
            // A function with no `impl` in it only uses what it names.
            let keeps = |part: &Group| {
                !rules.is_empty()
                    || (part.delimiter == Delimiter::Parenthesis && part.may_mention("self"))
                    || self.may_lead_to_impl(part)
            };
            let code =
                [without_insides_but(&given, "fn", &keeps), pastes_of_fragments(&both, &given)];
            self.note_may_implement(code.concat());
        }
        self.note_macros_defined(&both, &given);
    }

    /// Notes what it may add by the user's macros that have become known since.
    pub(in crate::index) fn note_again(&self, input: &Group) {
        if !self.rules_behind(input.tokens()).is_empty() {
            let (given, rules) = self.note_names(input);
            self.note_macros_defined(&[&given[..], &rules].concat(), &given);
        }
    }

    /// Notes the names that it may add, by the macros that are known so far. Gives its input and
    /// their rules, with each piece that may be replaced marked as a fragment.
    fn note_names(&self, input: &Group) -> (Vec<Token>, Vec<Token>) {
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
        if may_open_file(input) {
            self.scope.krate.note_anything(self.doubt_of_impl());
        } else if self.may_lead_to_impl(input)
            && (self.scope.is_module || input.may_mention("impl"))
        {
            self.note_may_implement(input.tokens().to_vec());
        }
    }

    /// A macro of the user's may have a standard one's name.
    fn may_lead_to_impl(&self, code: &Group) -> bool {
        let meanings = self.scope.krate.meanings_of_macros();
        may_hold_impl(code) || !meanings.behind(code.tokens(), macros_called_in).is_empty()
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

    /// A macro that is named by a fragment may have any of the given words for its name. One whose
    /// name is put together might be called anywhere, unnoticed, so it must write no item.
    fn note_macros_defined(&self, tokens: &[Token], given: &[Token]) {
        let (krate, place) = (&self.scope.krate, self.raw.place());
        let definitions = levels(tokens)
            .into_iter()
            .flat_map(|level| level.split(|own| own.word() == "macro_rules").skip(1));
        let mut words = leaves_of(given);
        words.retain(|word| {
            word.name().is_some() && !is_item_keyword(word.word()) && word.word() != "macro_rules"
        });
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
                [_, rest @ ..] if writes_no_item(rest) => {
                    let name = rest.iter().take_while(|own| !is_rules(own)).cloned().collect_vec();
                    krate.assembled_macros.borrow_mut().push(Token::group(
                        Delimiter::Brace,
                        name,
                        place,
                    ))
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
        if matches_bodies(&rules) {
            rules.extend(meanings.behind(input, macros_called_in));
        }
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

fn is_rules(token: &Token) -> bool {
    token.as_group().is_some() && !is_pasted(token)
}

/// For the name and the rules of a macro, where some of that name is spelled out.
fn writes_no_item(definition: &[Token]) -> bool {
    let is_spelled = |name: &Token| {
        name.as_group()
            .map_or(name.name().is_some(), |own| is_pasted(name) && !own.may_paste_anything())
    };
    let is_plain = |rules: &Rc<Group>| {
        let declares = |word: &Token| {
            is_item_keyword(word.word())
                || matches!(word.word(), "item" | "macro_rules" | "tt" | "use")
        };
        !may_hold_impl(rules) && !leaves_of(rules.tokens()).iter().any(declares)
    };
    definition.first().is_some_and(is_spelled)
        && definition
            .iter()
            .find(|own| is_rules(own))
            .and_then(Token::as_group)
            .is_some_and(is_plain)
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
