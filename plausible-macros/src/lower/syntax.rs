//! Parsing the items that a claim reaches, and pointing back into their text.

use super::values::Context;
use super::{Lowering, Stop, Unlowered};
use crate::source::{Certainty, Doubt, ItemRef, TokenKind, all_tokens, attributes_in};
use proc_macro2::TokenStream;
use quote::ToTokens;
use std::any::Any;
use std::collections::btree_map::{BTreeMap, Entry};
use syn::parse::{Parse, Parser};

const MAX_TOKENS: usize = 5_000;
const MAX_NESTING: usize = 48;
const QUOTED_CHARS: usize = 60;

/// Syntax is leaked, so that symbolic values can refer to it freely. It is a few kilobytes for each
/// claim, and must not be dropped after the invocation anyway.
#[derive(Default)]
pub(super) struct Parsed {
    items: Vec<(ItemRef, &'static dyn Any)>,
    macro_arguments: BTreeMap<usize, &'static dyn Any>,
    paths: BTreeMap<usize, &'static syn::Path>,
}

pub(super) fn leak<T>(syntax: T) -> &'static T {
    Box::leak(Box::new(syntax))
}

/// Identifies a piece of syntax across runs.
pub(super) fn address<T>(syntax: &T) -> usize {
    std::ptr::from_ref(syntax).addr()
}

pub(super) fn name_of(ident: &syn::Ident) -> String {
    let name = ident.to_string();
    name.strip_prefix("r#").map_or(name.clone(), str::to_owned)
}

pub(super) fn segments(path: &syn::Path) -> Vec<String> {
    path.leading_colon
        .map(|_| String::new())
        .into_iter()
        .chain(path.segments.iter().map(|segment| name_of(&segment.ident)))
        .collect()
}

impl Parsed {
    pub(super) fn item<T: Parse + 'static>(
        &mut self,
        item: &ItemRef,
    ) -> Result<&'static T, Unlowered> {
        if let Some(known) = self
            .items
            .iter()
            .find(|(known, _)| known == item)
            .and_then(|(_, syntax)| syntax.downcast_ref())
        {
            return Ok(known);
        }
        item.ensure_plain().map_err(Unlowered::Source)?;
        ensure_tame(item)?;
        let unreadable =
            |error: syn::Error| Doubt::Unreadable(format!("`{}`: {error}", item.item.name));
        let syntax =
            leak(syn::parse_str::<T>(item.text()).map_err(unreadable).map_err(Unlowered::Source)?);
        self.items.push((item.clone(), syntax));
        Ok(syntax)
    }

    /// An `impl` block without its members.
    pub(super) fn header(&mut self, block: &ItemRef) -> Option<&'static syn::ItemImpl> {
        if !self.items.iter().any(|(known, _)| known == block) {
            let text = &block.text()[..block.item.body.as_ref()?.start - block.item.range.start];
            self.items.push((
                block.clone(),
                leak(syn::parse_str::<syn::ItemImpl>(&format!("{text}}}")).ok()?),
            ));
        }
        self.items.iter().find(|(known, _)| known == block)?.1.downcast_ref()
    }

    /// A name as a path, the same one each time.
    pub(super) fn path_of(&mut self, ident: &'static syn::Ident) -> &'static syn::Path {
        self.paths.entry(address(ident)).or_insert_with(|| leak(ident.clone().into()))
    }

    pub(super) fn arguments<T: 'static>(
        &mut self,
        call: &'static syn::Macro,
        parser: impl Parser<Output = T>,
    ) -> Option<&'static T> {
        if let Entry::Vacant(entry) = self.macro_arguments.entry(address(call)) {
            entry.insert(leak(parser.parse2(call.tokens.clone()).ok()?));
        }
        self.macro_arguments[&address(call)].downcast_ref()
    }
}

/// Refuses text that could exhaust the compiler's stack, and attributes within an item that
/// could remove a part of it.
fn ensure_tame(item: &ItemRef) -> Result<(), Unlowered> {
    let text = item.text();
    let tokens = if text.len() > 40 * MAX_TOKENS {
        return Err(Unlowered::TooLarge);
    } else {
        all_tokens(text, 0..text.len())
    };
    let (mut open, mut marks) = (Vec::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        marks = if matches!(token.kind, TokenKind::Punct(b'!' | b'-' | b'*' | b'&' | b'|' | b'<')) {
            marks + 1
        } else {
            0
        };
        match token.kind {
            TokenKind::Punct(b'(' | b'[' | b'{') => open.push(index),
            TokenKind::Punct(b')' | b']' | b'}') => {
                let start = open.pop().ok_or(Unlowered::TooLarge)?;
                if start > 1
                    && (tokens[start - 1].is(b'#')
                        || (tokens[start - 2].is(b'#') && tokens[start - 1].is(b'!')))
                {
                    let attributes =
                        attributes_in(&text[tokens[start].end..token.start], &item.scope.krate);
                    if attributes
                        .iter()
                        .any(|attribute| attribute.enables(&item.scope.krate) != Certainty::Yes)
                    {
                        return Err(Unlowered::Source(Doubt::Conditional(item.item.name.clone())));
                    }
                }
            }
            _ => {}
        }
        if open.len() > MAX_NESTING || marks > MAX_NESTING || index > MAX_TOKENS {
            return Err(Unlowered::TooLarge);
        }
    }
    if open.is_empty() { Ok(()) } else { Err(Unlowered::TooLarge) }
}

impl Lowering {
    /// The source of a piece of syntax in backticks, and the words for where it is.
    pub(super) fn quote(&self, syntax: &dyn ToTokens, context: &Context) -> (String, String) {
        let tokens: TokenStream = syntax.to_token_stream();
        let (text, place) = match &context.item {
            None => (crate::tokens::as_written(&tokens), "in the claim".to_owned()),
            Some(item) => {
                let printed = tokens.to_string();
                let found = find_ignoring_spaces(item.text(), &printed);
                let place = item
                    .scope
                    .file
                    .place(item.item.range.start + found.as_ref().map_or(0, |range| range.start));
                let text = found.map_or(printed, |range| {
                    item.text()[range]
                        .split_whitespace()
                        .collect::<Vec<_>>()
                        .join(" ")
                        .replace(" .", ".")
                });
                (text, format!("in `{}` at {place}", item.item.name))
            }
        };
        let shortened: String = text.chars().take(QUOTED_CHARS).collect();
        (format!("`{shortened}{}`", if shortened.len() < text.len() { "..." } else { "" }), place)
    }

    /// `what` says what is wrong with it, or is empty if the text speaks for itself.
    pub(super) fn unsupported(&self, what: &str, syntax: &dyn ToTokens, context: &Context) -> Stop {
        let (text, place) = self.quote(syntax, context);
        let construct = if what.is_empty() { text } else { format!("{what} ({text})") };
        Stop::Unlowered(Unlowered::Unsupported { construct, place })
    }
}

fn find_ignoring_spaces(text: &str, wanted: &str) -> Option<std::ops::Range<usize>> {
    let (offsets, squeezed): (Vec<usize>, Vec<u8>) =
        text.bytes().enumerate().filter(|(_, byte)| !byte.is_ascii_whitespace()).unzip();
    let wanted: String = wanted.split_ascii_whitespace().collect();
    let start = String::from_utf8(squeezed).ok()?.find(&wanted)?;
    Some(*offsets.get(start)?..offsets.get((start + wanted.len()).checked_sub(1)?)? + 1)
}
