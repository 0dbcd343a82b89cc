//! Small questions about token streams.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::meta::ParseNestedMeta;
use syn::{GenericArgument, Lit, LitInt, PathArguments, Type};

/// Collects errors, so that each mistake gets its own message.
#[derive(Default)]
pub struct Errors(Option<syn::Error>);

impl Errors {
    pub fn add(&mut self, error: syn::Error) {
        match &mut self.0 {
            Some(earlier) => earlier.combine(error),
            None => self.0 = Some(error),
        }
    }

    pub fn at(&mut self, tokens: impl ToTokens, message: impl std::fmt::Display) {
        self.add(syn::Error::new_spanned(tokens, message));
    }

    pub fn finish<T>(self, value: T) -> syn::Result<T> {
        self.0.map_or(Ok(value), Err)
    }
}

/// A local of the expansion, which the user's code cannot name.
pub fn local(name: &str) -> Ident {
    Ident::new(&format!("__{name}"), Span::mixed_site())
}

/// Every token that is not a group, in order.
pub fn leaves(tokens: &impl ToTokens) -> Vec<TokenTree> {
    let flatten = |token| match token {
        TokenTree::Group(group) => leaves(&group.stream()),
        leaf => vec![leaf],
    };
    tokens.to_token_stream().into_iter().flat_map(flatten).collect()
}

pub fn idents(tokens: &impl ToTokens) -> Vec<Ident> {
    let ident = |token| if let TokenTree::Ident(ident) = token { Some(ident) } else { None };
    leaves(tokens).into_iter().filter_map(ident).collect()
}

pub fn mentions(tokens: &impl ToTokens, name: &str) -> bool {
    idents(tokens).iter().any(|ident| ident == name)
}

/// Whether the tokens may read this variable, however they spell it.
pub fn reads(tokens: &impl ToTokens, name: &str) -> bool {
    let bare = name.trim_start_matches("r#");
    idents(tokens).iter().any(|ident| ident.unraw() == bare) || formats(tokens, name)
}

/// Whether a format string among the tokens may name this variable.
pub fn formats(tokens: &impl ToTokens, name: &str) -> bool {
    let name = name.trim_start_matches("r#");
    let usages = [format!("{{{name}"), format!("{name}$")];
    leaves(tokens).into_iter().any(|token| {
        let TokenTree::Literal(literal) = token else { return false };
        let Lit::Str(text) = Lit::new(literal) else { return false };
        let text = text.value().replace(char::is_whitespace, "");
        usages.iter().any(|usage| text.contains(usage))
    })
}

/// The tokens on one line, spaced as the user spaced them.
pub fn as_written(tokens: &impl ToTokens) -> String {
    let mut writer = Writer::default();
    writer.stream(tokens.to_token_stream());
    writer.text
}

#[derive(Default)]
struct Writer {
    text: String,
    /// The line and column at which the last piece ended.
    end: (usize, usize),
}

impl Writer {
    fn stream(&mut self, tokens: TokenStream) {
        for token in tokens {
            let TokenTree::Group(group) = &token else {
                self.piece(&token.to_string(), token.span());
                continue;
            };
            let (open, close) = match group.delimiter() {
                Delimiter::Parenthesis => ("(", ")"),
                Delimiter::Bracket => ("[", "]"),
                Delimiter::Brace => ("{", "}"),
                Delimiter::None => {
                    self.stream(group.stream());
                    continue;
                }
            };
            self.piece(open, group.span_open());
            self.stream(group.stream());
            self.piece(close, group.span_close());
        }
    }

    fn piece(&mut self, piece: &str, span: Span) {
        let (start, end) = (span.unwrap().start(), span.unwrap().end());
        let (start, end) = ((start.line(), start.column()), (end.line(), end.column()));
        let hugs = matches!(piece, "," | ";" | ")" | "]")
            || self.text.ends_with(['(', '['])
            || (piece == "." && start.0 != self.end.0);
        // The halves of `<=` or of a lifetime may share one span.
        let shares_span = end == self.end && !self.text.ends_with(char::is_alphanumeric);
        if !(self.text.is_empty() || hugs || start == self.end || shares_span) {
            self.text.push(' ');
        }
        self.text.push_str(piece);
        self.end = end;
    }
}

/// The last name in a type's path, with the types among its arguments.
pub fn last_segment(ty: &Type) -> Option<(String, Vec<&Type>)> {
    let Type::Path(path) = ty else { return None };
    let (last, mut types) = (path.path.segments.last()?, Vec::new());
    if let PathArguments::AngleBracketed(arguments) = &last.arguments {
        for argument in &arguments.args {
            if let GenericArgument::Type(ty) = argument {
                types.push(ty);
            }
        }
    }
    Some((last.ident.to_string(), types))
}

/// The value of a `weight = N`.
pub fn weight(option: &ParseNestedMeta<'_>) -> syn::Result<u32> {
    let literal: LitInt = option.value()?.parse()?;
    match literal.base10_parse()? {
        0 => Err(syn::Error::new_spanned(literal, "a weight is a whole number above 0")),
        weight => Ok(weight),
    }
}
