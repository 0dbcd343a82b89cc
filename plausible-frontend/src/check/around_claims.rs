//! The parameters and bounds of the function that a claim stands in.

use super::Checker;
use crate::index::Item;
use crate::syntax::{Token, TokenKind, ast, leaves_of};
use crate::types::{Head, Ty, Written};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;

/// A bound on a parameter bears only on what has that parameter. It may imply one on an associated
/// type too, but if that has neither a parameter nor a lifetime then rustc prefers the `impl`s.
fn may_bear_on_claim(item: &Item, has_lifetime: bool) -> bool {
    let Ok(header) = item.header() else {
        return item.owner.is_some() || item.raw.head().iter().any(|own| own.is(b'<'));
    };
    let written = Written { site: &item.site(), item: Some(item) };
    let is_parameter = |ty: Read<Ty>| ty.is_ok_and(|ty| matches!(ty.head, Head::Parameter(_)));
    let is_on_parameter = |(ty, _): &(ast::Type, _)| match ty {
        ast::Type::Path(path) if path.segments.len() == 1 => {
            written.parameter(path).is_some_and(is_parameter)
        }
        _ => false,
    };
    has_lifetime || !header.generics.bounds.iter().all(is_on_parameter)
}

fn names_lifetime(tokens: &[Token]) -> bool {
    let is_it =
        |own: &Token| matches!(&own.kind, TokenKind::Lifetime(name) if &*name.text != "static");
    leaves_of(tokens).iter().any(is_it)
}

impl Checker {
    pub(super) fn assume_clauses_around(&mut self) -> Read<()> {
        let Some(item) = &self.item else { return Ok(()) };
        let around = item.owner.iter().chain([item]).collect_vec();
        let has_lifetime = around.iter().any(|own| names_lifetime(own.raw.head()));
        match around.iter().any(|own| may_bear_on_claim(own, has_lifetime)) {
            true => self.solver.assume_bounds_of(item),
            false => Ok(()),
        }
    }

    pub(super) fn ensure_is_not_generic(&self) -> Read<()> {
        let is_generic = |ty: &Ty| ty.any(&|part| matches!(part.head, Head::Parameter(_)));
        match self.types_met().iter().any(is_generic) {
            true => Err(Unread::construct("a parameter of the function around the claim")),
            false => Ok(()),
        }
    }
}
