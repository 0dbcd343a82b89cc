//! Which fields a computed field reads, and so the order in which fields are made.

use super::model::{Field, Fill, Variant};
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, Member};

impl Field<'_> {
    /// What a computed field calls it.
    fn name(&self) -> String {
        match &self.member {
            Member::Named(ident) => ident.to_string(),
            Member::Unnamed(index) => format!("_{}", index.index),
        }
    }
}

impl Variant<'_> {
    /// The other fields that the one with this index is computed from, each with the name to bind.
    pub fn inputs(&self, index: usize) -> Vec<(usize, Ident)> {
        let Fill::Computed(formula) = &self.fields[index].fill else { return Vec::new() };
        let others = self.fields.iter().enumerate().filter(|(other, _)| *other != index);
        others
            .filter_map(|(other, field)| {
                Some((other, as_variable(formula.to_token_stream(), &field.name())?))
            })
            .collect()
    }

    /// The drawn fields as declared, and then each computed one after those that it reads.
    ///
    /// # Errors
    /// Gives a formula that depends on itself.
    pub fn making_order(&self) -> Result<Vec<usize>, &Expr> {
        let formula = |index: usize| match &self.fields[index].fill {
            Fill::Computed(formula) => Some(formula),
            _ => None,
        };
        let (mut order, mut waiting): (Vec<_>, Vec<_>) =
            (0..self.fields.len()).partition(|&index| formula(index).is_none());
        while let Some(stuck) = waiting.first().and_then(|&index| formula(index)) {
            let is_ready =
                |&index: &usize| self.inputs(index).iter().all(|(input, _)| order.contains(input));
            order.push(waiting.remove(waiting.iter().position(is_ready).ok_or(stuck)?));
        }
        Ok(order)
    }
}

/// Where the tokens use this name as a variable. A field often shares its name with a function or
/// with a field of its children, and binding it then would hide the one or invent a cycle.
fn as_variable(tokens: TokenStream, name: &str) -> Option<Ident> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let is = |at: Option<usize>, mark: char| matches!(at.and_then(|at| tokens.get(at)), Some(TokenTree::Punct(punct)) if punct.as_char() == mark);
    tokens.iter().enumerate().find_map(|(at, token)| match token {
        TokenTree::Group(group) => as_variable(group.stream(), name),
        TokenTree::Literal(text) if text.to_string().contains(&format!("{{{name}")) => {
            Some(Ident::new(name, text.span()))
        }
        TokenTree::Ident(ident) if ident == name => {
            let (before, further) = (at.checked_sub(1), at.checked_sub(2));
            let is_member =
                (is(before, '.') && !is(further, '.')) || (is(before, ':') && is(further, ':'));
            let is_called = matches!(
                tokens.get(at + 1),
                Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis
            );
            (!is_member && !is_called).then(|| ident.clone())
        }
        _ => None,
    })
}
