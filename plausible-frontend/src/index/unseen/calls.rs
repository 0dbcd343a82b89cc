//! Noting what a macro's call may write, if it is not expanded.

use super::Additions;
use super::shapes::{
    is_pasted, levels, macros_called_in, may_open_file, passes_keyword, refilled, without_insides,
};
use crate::index::attributes::string;
use crate::index::{Crate, Item, Scope};
use crate::syntax::{Delimiter, Group, Symbol, Token, TokenKind, leaves_of, lex, text_of};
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
        let variables = self.variables_among(&[&given[..], &rules].concat());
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
            let (names, rules) = match definition {
                [_, dollar, _, rules, ..] if dollar.is(b'$') && is_spelled_out => {
                    (&words[..], rules)
                }
                [_, name, rules, ..] if name.name().is_some() && rules.as_group().is_some() => {
                    (from_ref(name), rules)
                }
                _ => {
                    let why = format!("the macro `{}!` might define any macro", self.name());
                    krate.unnamed_macro.get_or_init(|| Unread::uncertain(why).at(place));
                    continue;
                }
            };
            // Its rules may use the fragments of the macro that defines it.
            let meaning = [rules.clone(), Token::group(Delimiter::Brace, words.clone(), place)];
            let mut unseen = krate.unseen_macros.borrow_mut();
            for (name, own) in names
                .iter()
                .filter_map(Token::name)
                .flat_map(|name| meaning.iter().map(move |own| (name, own)))
            {
                if !unseen.iter().any(|known| {
                    known.0 == name.text && text_of(from_ref(&known.1)) == text_of(from_ref(own))
                }) {
                    unseen.push((name.text.clone(), own.clone()));
                }
            }
        }
        if tokens.iter().any(|own| own.may_mention("macro_rules")) {
            krate.forget_meanings();
        }
    }

    /// The words that a macro such as `seq!` or `duplicate!` may replace before another pastes them.
    fn variables_among(&self, tokens: &[Token]) -> Vec<Symbol> {
        let outside = without_insides(tokens, "fn");
        let is_paste =
            matches!(self.name(), "paste" | "item") && macros_called_in(&outside).is_empty();
        if is_paste || !levels(&outside).into_iter().flatten().any(is_pasted) {
            return Vec::new();
        }
        let words = leaves_of(&without_pieces(&outside));
        let unsealed = words.windows(2).filter(|pair| !pair[0].is(b'$')).map(|pair| &pair[1]);
        words
            .first()
            .into_iter()
            .chain(unsealed)
            .filter_map(Token::name)
            .map(|name| name.text.clone())
            .collect_vec()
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

/// A name that is pasted from fragments alone holds one of the given words. Here is a paste for each.
fn pastes_of_fragments(tokens: &[Token], given: &[Token]) -> Vec<Token> {
    let outside = without_insides(tokens, "fn");
    let mut groups = levels(&outside).into_iter().flatten().filter_map(Token::as_group);
    if !groups.any(|group| group.may_paste_anything()) {
        return Vec::new();
    }
    let words =
        leaves_of(given).into_iter().filter(|word| !matches!(word.kind, TokenKind::Punct(..)));
    let paste =
        |word: Token| lex(&format!("[<$any {}>]", text_of(from_ref(&word))), &word.place.file);
    words.flat_map(paste).collect_vec()
}

fn without_pieces(tokens: &[Token]) -> Vec<Token> {
    let others = tokens.iter().filter(|token| !is_pasted(token));
    others.map(|token| refilled(token, |group| without_pieces(group.tokens()))).collect_vec()
}

/// With a `$` before each of these variables that is a piece of a pasted name.
fn with_fragments(tokens: &[Token], variables: &[Symbol], is_pieces: bool) -> Vec<Token> {
    let mut written: Vec<Token> = Vec::new();
    for token in tokens {
        let is_piece =
            is_pieces && written.last().is_none_or(|last| !last.is(b'$') && !last.is(b':'));
        if is_piece && token.name().is_some_and(|name| variables.contains(&name.text)) {
            written.push(Token::punct('$', false, &token.place));
        }
        written
            .push(refilled(token, |own| with_fragments(own.tokens(), variables, is_pasted(token))));
    }
    written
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
