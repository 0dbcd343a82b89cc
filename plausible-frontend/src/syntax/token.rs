//! Token trees.

use super::letters::has_one_spelling;
use super::lexer::Unlexed;
use super::literals::{self, Literal};
use super::parser::is_reserved;
use crate::unread::Place;
use crate::words::is_among;
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

pub type Symbol = Rc<str>;

/// An identifier, without any `r#`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Name {
    pub text: Symbol,
    /// The macro expansion that wrote it, or 0. Variables and labels match only on equal marks.
    pub mark: u32,
}

/// The brackets of a group.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Delimiter {
    /// `( )`
    Parenthesis,
    /// `[ ]`
    Bracket,
    /// `{ }`
    Brace,
    /// Around an expression or a type that a macro passed on.
    Invisible,
}

/// A token, or a group of them.
#[derive(Debug, Clone)]
pub struct Token {
    pub(crate) kind: TokenKind,
    pub(crate) place: Place,
    /// Where it starts in its file.
    pub(crate) offset: usize,
    /// Whether it is a mark that touched its neighbour, before a macro put another token there.
    pub(super) was_joint: bool,
}

#[derive(Debug, Clone)]
pub enum TokenKind {
    Word {
        name: Name,
        /// Also set where rustc spells the word otherwise, so that its text is taken only as a name.
        is_raw: bool,
    },
    /// With its `r#`, if it has one.
    Lifetime(Name),
    Literal(Symbol),
    /// With whether another mark follows at once.
    Punct(u8, bool),
    Group(Rc<Group>),
}

#[derive(Debug)]
pub struct Group {
    pub delimiter: Delimiter,
    /// The kind of fragment, if a macro passed it on.
    pub fragment: Option<Symbol>,
    pub(super) tokens: OnceCell<Vec<Token>>,
    pub(super) unlexed: Option<Unlexed>,
    /// The macro expansion that wrote its brackets, or 0.
    pub(super) mark: u32,
    /// Whether it is a fragment that one of our macros is given, and so passes on.
    pub(super) is_passed_on: Cell<bool>,
}

impl Group {
    pub fn new(delimiter: Delimiter, fragment: Option<Symbol>, tokens: Vec<Token>) -> Rc<Group> {
        Rc::new(Group {
            delimiter,
            fragment,
            tokens: tokens.into(),
            unlexed: None,
            mark: 0,
            is_passed_on: Cell::new(false),
        })
    }

    /// One from a file, which is split into tokens when they are first asked for.
    pub(super) fn of_text(delimiter: Delimiter, text: Unlexed) -> Rc<Group> {
        Rc::new(Group {
            delimiter,
            fragment: None,
            tokens: OnceCell::new(),
            unlexed: Some(text),
            mark: 0,
            is_passed_on: Cell::new(false),
        })
    }

    /// The same brackets around other tokens.
    pub(super) fn refilled(&self, tokens: Vec<Token>, mark: u32) -> Rc<Group> {
        let (delimiter, fragment) = (self.delimiter, self.fragment.clone());
        Rc::new(Group {
            delimiter,
            fragment,
            tokens: tokens.into(),
            unlexed: None,
            mark,
            is_passed_on: self.is_passed_on.clone(),
        })
    }

    pub fn tokens(&self) -> &[Token] {
        self.tokens.get_or_init(|| self.unlexed.as_ref().map(Unlexed::tokens).unwrap_or_default())
    }

    /// Whether this word may occur inside. It is cheap, and errs towards yes.
    pub fn may_mention(&self, word: &str) -> bool {
        match &self.unlexed {
            Some(unlexed) if unlexed.text().contains(word) => true,
            Some(unlexed) if !has_other_spellings(word) || has_one_spelling(unlexed.text()) => {
                false
            }
            _ => self.tokens().iter().any(|token| token.may_mention(word)),
        }
    }

    /// Whether it may be, or rules may fill it to be, a `[<..>]`.
    pub fn may_be_pasted(&self) -> bool {
        self.delimiter == Delimiter::Bracket
            && self.tokens().first().is_some_and(|first| first.is(b'<') || first.is(b'$'))
    }

    /// Whether a macro may join words in it to others, by `[<..>]` or `~`.
    pub fn may_join_words(&self) -> bool {
        let may_open = |rest: &str| {
            rest.trim_start().starts_with(|c| matches!(c, '<' | '$' | '/' | '\u{80}'..))
        };
        let may_have_sign =
            |text: &str| text.contains('~') || text.split('[').skip(1).any(may_open);
        self.may_be_pasted()
            || (self.unlexed.as_ref().is_none_or(|unlexed| may_have_sign(unlexed.text()))
                && self.tokens().iter().any(Token::may_join_words))
    }

    /// Whether an inner attribute may come first. It errs towards yes.
    pub fn may_start_with_attribute(&self) -> bool {
        self.unlexed.as_ref().is_none_or(|unlexed| {
            matches!(unlexed.text().trim_start().bytes().next(), Some(b'#' | b'/' | 0x80..))
        })
    }

    /// It errs towards yes.
    pub fn may_have_doc_comment(&self) -> bool {
        let has_one =
            |text: &str| ["///", "//!", "/**", "/*!"].iter().any(|start| text.contains(start));
        self.unlexed.as_ref().is_some_and(|unlexed| has_one(unlexed.text()))
    }

    pub fn is_written_by_macro(&self) -> bool {
        self.unlexed.is_none()
    }

    /// Whether this offset in the group's file lies inside it. None if a macro wrote it.
    pub fn holds(&self, offset: usize) -> Option<bool> {
        self.unlexed.as_ref().map(|unlexed| unlexed.range.contains(&offset))
    }

    /// A copy in which doc comments are attributes, as macros see them. None if a macro wrote it.
    pub fn documented(&self) -> Option<Rc<Group>> {
        let text = Unlexed { keeps_docs: true, ..self.unlexed.clone()? };
        Some(Group::of_text(self.delimiter, text))
    }
}

impl Token {
    /// An identifier, a keyword or a literal, as it is written.
    pub fn atom(text: &str, place: &Place) -> Token {
        let kind = super::lex(text, &place.file).pop().map(|token| token.kind);
        let is_negative = text.starts_with('-');
        let kind = kind.filter(|_| !is_negative).unwrap_or_else(|| TokenKind::Literal(text.into()));
        Token::new(kind, place)
    }

    /// A lifetime or a label, without its quote.
    pub fn lifetime(text: &str, place: &Place) -> Token {
        Token::new(TokenKind::Lifetime(Name { text: text.into(), mark: 0 }), place)
    }

    /// A mark, and whether another follows it at once.
    pub fn punct(mark: char, is_joint: bool, place: &Place) -> Token {
        Token::new(TokenKind::Punct(mark as u8, is_joint), place)
    }

    /// Tokens in brackets.
    pub fn group(delimiter: Delimiter, tokens: Vec<Token>, place: &Place) -> Token {
        Token::new(TokenKind::Group(Group::new(delimiter, None, tokens)), place)
    }

    pub(crate) fn new(kind: TokenKind, place: &Place) -> Token {
        Token { kind, place: place.clone(), offset: 0, was_joint: false }
    }

    /// The text of a word, unless it is raw and would be taken for a keyword or another word.
    pub(crate) fn word(&self) -> &str {
        match &self.kind {
            TokenKind::Word { name, is_raw } if !is_raw || means_the_same_raw(&name.text) => {
                &name.text
            }
            _ => "",
        }
    }

    /// The last token inside a fragment, or else itself.
    pub(crate) fn last_unsealed(&self) -> &Token {
        let last = self.delimited(Delimiter::Invisible).and_then(|own| own.tokens().last());
        last.map_or(self, Token::last_unsealed)
    }

    pub(crate) fn name(&self) -> Option<&Name> {
        if let TokenKind::Word { name, .. } = &self.kind { Some(name) } else { None }
    }

    /// Whether it is a name that rustc may take for one spelled otherwise.
    pub(crate) fn is_ambiguous(&self) -> bool {
        self.name().is_some_and(|name| !has_one_spelling(&name.text))
    }

    /// Whether it may be an `$item` that was kept whole for another macro.
    pub(crate) fn is_sealed_item(&self) -> bool {
        self.as_group()
            .is_some_and(|group| group.fragment.as_deref() == Some("item") || group.is_loose())
    }

    /// If it is a string, each word that it may capture as a format string.
    pub(crate) fn captures(&self) -> Vec<String> {
        let TokenKind::Literal(literal) = &self.kind else { return Vec::new() };
        let Some(Literal::Text(text)) = literals::value(literal) else { return Vec::new() };
        let holes = text.split('{').skip(1).filter_map(|rest| rest.split('}').next());
        let is_mark = |letter: char| letter != '_' && letter.is_ascii_punctuation();
        holes.flat_map(|hole| hole.split(is_mark)).map(|word| word.trim().to_owned()).collect()
    }

    /// The inside of a `$stmt`.
    pub(crate) fn sealed_statement(&self) -> Option<&[Token]> {
        let group = self.as_group().filter(|group| group.fragment.as_deref() == Some("stmt"))?;
        Some(group.tokens())
    }

    pub(crate) fn is(&self, mark: u8) -> bool {
        matches!(self.kind, TokenKind::Punct(own, _) if own == mark)
    }

    pub(crate) fn as_group(&self) -> Option<&Rc<Group>> {
        if let TokenKind::Group(group) = &self.kind { Some(group) } else { None }
    }

    /// The tokens of a group, or else none.
    pub(crate) fn inside(&self) -> &[Token] {
        self.as_group().map_or(&[], |group| group.tokens())
    }

    pub(crate) fn may_join_words(&self) -> bool {
        self.is(b'~') || self.as_group().is_some_and(|group| group.may_join_words())
    }

    pub(crate) fn delimited(&self, delimiter: Delimiter) -> Option<&Rc<Group>> {
        self.as_group().filter(|group| group.delimiter == delimiter)
    }

    pub(crate) fn may_mention(&self, word: &str) -> bool {
        match &self.kind {
            TokenKind::Word { name, .. } => {
                &*name.text == word || (self.is_ambiguous() && may_normalise_to(&name.text, word))
            }
            TokenKind::Group(group) => group.may_mention(word),
            _ => false,
        }
    }

    /// Calls `visit` on each token that is not a group, in order.
    pub(crate) fn each_leaf(&self, visit: &mut impl FnMut(&Token)) {
        match self.as_group() {
            Some(group) => group.tokens().iter().for_each(|token| token.each_leaf(visit)),
            None => visit(self),
        }
    }
}

fn means_the_same_raw(word: &str) -> bool {
    const KEYWORDS_IN_PLACES: &str = "abstract async auto await become box builtin default do dyn final gen \
        macro macro_rules override priv raw reuse safe try typeof union unsized virtual yield";
    word.bytes().all(|own| own.is_ascii_alphanumeric() || own == b'_')
        && !is_reserved(word)
        && !is_among(KEYWORDS_IN_PLACES, word)
}

/// The tokens that are not groups, in order.
pub fn leaves_of<'t>(tokens: impl IntoIterator<Item = &'t Token>) -> Vec<Token> {
    let mut leaves = Vec::new();
    tokens.into_iter().for_each(|token| token.each_leaf(&mut |leaf| leaves.push(leaf.clone())));
    leaves
}

/// Of the letters of ASCII, Unicode normalisation makes only `K` out of another.
pub fn has_other_spellings(word: &str) -> bool {
    !word.is_ascii() || word.contains('K')
}

fn may_normalise_to(name: &str, word: &str) -> bool {
    !word.is_ascii() || name.replace('\u{212a}', "K") == word
}

/// The tokens on one line, for a message.
pub fn text_of(tokens: &[Token]) -> String {
    let mut text = String::new();
    let mut after_operand = false;
    let mut glued = true;
    // The angle brackets and the closure's bar that are open.
    let mut open: Vec<u8> = Vec::new();
    for token in tokens {
        let mut ends_arguments = false;
        let (piece, hugs_left, hugs_right) = match &token.kind {
            TokenKind::Word { name, .. } => (name.text.to_string(), false, false),
            TokenKind::Lifetime(name) => (format!("'{}", name.text), false, false),
            TokenKind::Literal(literal) => (literal.to_string(), false, false),
            TokenKind::Punct(mark, is_joint) => {
                let opens = (*mark == b'<' && (text.ends_with("::") || open.contains(&b'<')))
                    || (*mark == b'|' && !after_operand && !open.contains(&b'|'));
                let closes = !opens
                    && open
                        .pop_if(|last| matches!((*last, *mark), (b'<', b'>') | (b'|', b'|')))
                        .is_some();
                open.extend(opens.then_some(*mark));
                let binds = matches!(mark, b'.' | b':') || (opens && *mark == b'<');
                let is_prefix =
                    opens || (!after_operand && matches!(mark, b'&' | b'*' | b'-' | b'!'));
                let hugs_left = binds || closes || matches!(mark, b',' | b';' | b'?');
                ends_arguments = closes && *mark == b'>';
                (char::from(*mark).to_string(), hugs_left, *is_joint || binds || is_prefix)
            }
            TokenKind::Group(group) => {
                let inner = text_of(group.tokens());
                match group.delimiter {
                    Delimiter::Parenthesis => (format!("({inner})"), after_operand, false),
                    Delimiter::Bracket => (format!("[{inner}]"), after_operand, false),
                    Delimiter::Brace => (format!("{{ {inner} }}"), false, false),
                    Delimiter::Invisible => (inner, false, false),
                }
            }
        };
        text.extend((!glued && !hugs_left).then_some(' '));
        text.push_str(&piece);
        glued = hugs_right;
        after_operand = ends_arguments || !matches!(token.kind, TokenKind::Punct(..));
    }
    text
}
