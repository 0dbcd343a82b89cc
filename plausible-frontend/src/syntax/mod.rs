//! Text to tokens to syntax trees. The parser knows only the forms in [`ast`], so anything else is
//! refused rather than passed over. Groups are split into tokens only when something looks inside.

pub mod ast;
mod expressions;
mod items;
mod letters;
mod lexer;
pub mod literals;
mod loose;
pub mod macro_rules;
mod parser;
mod paste;
mod patterns;
mod token;
mod types;

pub use items::opens_call;
pub use letters::has_one_spelling;
pub use lexer::{lex, lex_with_docs, may_have_raw_c_string};
pub use loose::{calls_with_braces, may_be_joined, note_passed_on};
pub use parser::{Parser, is_reserved};
pub use paste::{opens_attribute, paste};
pub use token::{
    Delimiter, Group, Name, Symbol, Token, TokenKind, has_other_spellings, leaves_of, text_of,
};
