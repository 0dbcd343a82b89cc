//! `use` and `extern crate` items, flattened.

use super::attributes::Certainty;
use super::items::{Kind, Visibility, comma_separated};
use super::lexer::{Token, TokenKind, tokens};
use super::scope::Scope;

pub(super) struct Import {
    /// An empty first segment stands for a leading `::`.
    pub(super) path: Vec<String>,
    /// None for a glob.
    pub(super) name: Option<String>,
    pub(super) visibility: Visibility,
    pub(super) exists: Certainty,
    /// `a::b::{self}` and `extern crate` bring in no value.
    pub(super) types_only: bool,
}

impl Scope {
    pub(super) fn imports(&self) -> &[Import] {
        self.imports.get_or_init(|| {
            let (mut imports, source) = (Vec::new(), &self.file.text);
            for item in self
                .items()
                .iter()
                .filter(|item| matches!(item.kind, Kind::Use | Kind::ExternCrate))
            {
                let (all, exists, is_crate) = (
                    tokens(source, item.range.clone()),
                    self.has(item),
                    item.kind == Kind::ExternCrate,
                );
                let prefix = if is_crate { vec![String::new()] } else { Vec::new() };
                flatten(source, &all[1 + prefix.len()..], prefix, 0, &mut |path, name, is_self| {
                    imports.push(Import {
                        path,
                        name,
                        visibility: item.visibility,
                        exists,
                        types_only: is_self || is_crate,
                    });
                });
            }
            imports.retain(|import| import.exists != Certainty::No);
            imports
        })
    }
}

fn flatten(
    source: &str,
    tokens: &[Token],
    mut path: Vec<String>,
    depth: usize,
    found: &mut dyn FnMut(Vec<String>, Option<String>, bool),
) {
    if path.is_empty() && tokens.first().is_some_and(|first| first.is(b':')) {
        path.push(String::new());
    }
    let mut renamed = None;
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            TokenKind::Word if token.is_word(source, "as") => {
                renamed = tokens.get(index + 1).map(|name| name.text(source).to_owned());
                break;
            }
            TokenKind::Word => path.push(token.text(source).to_owned()),
            TokenKind::Punct(b'*') => return found(path, None, false),
            TokenKind::Group(_) if depth < 32 => {
                return comma_separated(source, token.inside())
                    .iter()
                    .for_each(|piece| flatten(source, piece, path.clone(), depth + 1, found));
            }
            _ => {}
        }
    }
    let is_self =
        path.len() > 1 && !path[0].is_empty() && path.last().is_some_and(|last| last == "self");
    path.truncate(path.len() - usize::from(is_self));
    let name = renamed.or(path.last().cloned());
    if name.is_some() {
        found(path, name, is_self);
    }
}
