//! The parameters and bounds of the function that a claim stands in.

use super::Checker;
use crate::index::{Definition, Item, Namespace};
use crate::syntax::ast::Type;
use crate::types::{Head, Ty, Written};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;

/// How many supertraits are searched for bindings.
const MAX_TRAITS: usize = 64;

/// Whether all of its bounds are on its parameters, so that they bear only on what has one.
fn bounds_only_parameters(item: &Item) -> bool {
    let Ok(header) = item.header() else {
        return item.owner.is_none() && !item.raw.head().iter().any(|own| own.is(b'<'));
    };
    let written = Written { site: &item.site(), item: Some(item) };
    let is_parameter = |ty: Read<Ty>| ty.is_ok_and(|ty| matches!(ty.head, Head::Parameter(_)));
    header.generics.bounds.iter().all(|(ty, _)| match ty {
        Type::Path(path) if path.segments.len() == 1 => {
            written.parameter(path).is_some_and(is_parameter)
        }
        _ => false,
    })
}

/// `Item = u8` and `Item: Bound` together bound a type that has no parameter. Either may be a
/// supertrait's, and the value may be among the arguments of the bound.
fn may_bound_fixed_type(mut items: Vec<Item>) -> bool {
    let (mut has_value, mut has_bound, mut next) = (false, false, 0);
    while let Some(item) = items.get(next).cloned().filter(|_| next < MAX_TRAITS) {
        next += 1;
        let Ok(header) = item.header() else { continue };
        let clauses = header.generics.bounds.iter().map(|(_, bound)| bound);
        let anonymous = header.impl_traits.iter().flat_map(|(_, bounds)| bounds);
        for bound in clauses.chain(anonymous).chain(&header.traits) {
            for (_, value) in bound.segments.iter().flat_map(|own| &own.arguments.bindings) {
                has_bound |= matches!(value, Type::Bounded { .. });
                has_value |= !matches!(value, Type::Bounded { has_arguments: false });
            }
            if let Ok(Some(Definition::Item(of))) =
                item.scope.resolve_nearby(bound, Namespace::Type)
                && !of.is_std()
                && !items.contains(&of)
            {
                items.push(of);
            }
        }
    }
    (has_value && has_bound) || next < items.len()
}

impl Checker {
    /// Most bounds cannot bear on a claim, and then they need not be readable.
    pub(super) fn assume_clauses_around(&mut self) -> Read<()> {
        let Some(item) = &self.item else { return Ok(()) };
        let around = item.owner.iter().chain([item]).cloned().collect_vec();
        match around.iter().all(bounds_only_parameters) && !may_bound_fixed_type(around) {
            true => Ok(()),
            false => self.solver.assume_bounds_of(item),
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
