//! The sizes of types, and how much room a collection may ask for before its capacity overflows.

use super::sorts::{Field, LONGEST_CARRIED, erased};
use super::values::Value;
use super::{Lowering, MAX_STEPS, Run, unread};
use crate::index::{Applied, Item};
use crate::syntax::{Token, text_of};
use crate::types::{Head, Ty, is_stand_in};
use crate::unread::Unread;
use crate::words::is_among;
use plausible_lean::CollectVec;
use plausible_prover::kernel::{Op, Term};
use std::collections::HashMap;

/// So many more elements overflow the capacity of no collection that is in memory, unless each
/// takes gigabytes.
const MODEST: i128 = 1 << 32;
const LARGEST_MULTIPLE: i128 = 64;
/// The modules of `std` whose types have a size if their arguments have, but for the errors.
const MODULES_OF_SIZED_TYPES: &str = "borrow cell collections ffi net num path rc time";

impl Lowering {
    /// A collection that grows may double, and a hash table keeps room to spare.
    fn modest_count(&mut self, element: &Ty) -> Run<i128> {
        Ok(MODEST.min(i128::from(i64::MAX) / 4 / self.most_bytes(element)?))
    }

    /// Room for as many elements as some list of them has is no overflow. Nor is a modest number.
    pub(super) fn reserve(&mut self, count: &Value, element: &Ty) -> Run<()> {
        let count = self.number(count)?;
        if !self.lists.facts.lengths.contains(&(count, element.clone())) {
            let most = if element.is_scalar() {
                i128::from(i64::MAX) / element.int().map_or(4, |int| i128::from(int.bits / 8))
            } else {
                self.modest_count(element)?
            };
            let is_modest = self.problem.program.within(count, None, Some(most));
            self.oblige(is_modest);
        }
        Ok(())
    }

    /// Room for more elements than a collection has already: a modest number, or as many as are in memory.
    pub(super) fn make_room(&mut self, count: &Value, element: &Ty) -> Run<()> {
        let (count, most) = (self.number(count)?, self.modest_count(element)?);
        if most == MODEST && self.is_length_in_memory(count)? {
            return Ok(());
        }
        let is_modest = self.problem.program.within(count, None, Some(most));
        self.oblige(is_modest);
        Ok(())
    }

    /// An iterator need not show that a small multiple of a modest number is modest, and flattening
    /// arrays multiplies that again. So many elements must not overflow.
    pub(super) fn ensure_modest_size(&mut self, iterator: &Ty, element: &Ty) -> Run<()> {
        let has_arrays = iterator.any(&|part| part.head == Head::Array);
        let multiples = 1 + if has_arrays { flattenings_in(iterator) } else { 0 };
        let count = MODEST.saturating_mul(LARGEST_MULTIPLE.saturating_pow(multiples));
        match count.saturating_mul(self.most_bytes(element)?) <= i128::from(i64::MAX) / 4 {
            true => Ok(()),
            false => unread(format!("collecting values as large as `{element}`")),
        }
    }

    /// A list of elements with no size takes no memory, however long it is.
    fn is_length_in_memory(&mut self, count: Term) -> Run<bool> {
        let list = self.measured_list(count);
        match list.and_then(|list| self.type_of(self.problem.program.sort(list))) {
            Some(list) => self.has_size(&list.args[0]),
            None => Ok(false),
        }
    }

    /// Whether it is made of the lengths of lists, and at most a small multiple of them.
    pub(super) fn is_in_memory(&mut self, count: Term) -> Run<bool> {
        // How many lists, or modest numbers, each part may come to.
        let mut multiples = HashMap::<Term, i128>::new();
        for part in self.problem.program.subterms(&[count]) {
            let node = self.problem.program.node(part).clone();
            let of = |at: usize| multiples.get(&node.args[at]).copied();
            let multiple = match &node.op {
                Op::Sum(constant, factors) if constant.abs() <= MODEST => {
                    let mut each = factors.iter().enumerate();
                    each.try_fold(1i128, |all, (at, factor)| {
                        all.checked_add(of(at)?.checked_mul(factor.abs())?)
                    })
                }
                Op::Quotient => of(0),
                Op::If => of(1).zip(of(2)).map(|(yes, no)| yes.max(no)),
                _ => self.is_length_in_memory(part)?.then_some(1),
            };
            let small = multiple.filter(|&own| own <= LARGEST_MULTIPLE);
            multiples.extend(small.map(|own| (part, own)));
        }
        Ok(multiples.contains_key(&count))
    }

    /// Whether one of these fields may be of a type that has no value.
    fn may_be_empty(&mut self, fields: &[Field], nesting: u32) -> Run<bool> {
        for Field { ty, .. } in fields {
            let is_empty = match &ty.head {
                _ if erased(ty) != *ty || ty.is_float() => false,
                Head::Opaque(_) | Head::Never => true,
                Head::Adt(_) | Head::Tuple | Head::Array if nesting < 8 => {
                    let variants = self.variants(ty)?;
                    variants.iter().try_fold(true, |all, own| {
                        Run::Ok(all && self.may_be_empty(&own.fields, nesting + 1)?)
                    })?
                }
                head => matches!(head, Head::Adt(_) | Head::Tuple | Head::Array),
            };
            if is_empty {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// An upper bound on `size_of`, if no type that is not read holds a vast array of its own.
    fn most_bytes(&mut self, ty: &Ty) -> Run<i128> {
        /// Enough for any scalar, pointer, collection or tag, with its padding.
        const SLOT: i128 = 64;
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return Err(Unread::TOO_LARGE.into());
        }
        let parts = match ty.head {
            _ if erased(ty) != *ty => ty.own_hasher().into_iter().cloned().collect_vec(),
            Head::Array => match ty.args[1].head {
                Head::Constant(length) => {
                    return Ok(self.most_bytes(&ty.args[0])?.saturating_mul(length.max(1)));
                }
                _ => return unread(format!("the size of `{ty}`")),
            },
            Head::Adt(ref item) if may_be_aligned_past(item, SLOT) => {
                return unread(format!("the size of `{ty}`"));
            }
            Head::Adt(_) | Head::Tuple => {
                let variants = self.variants(ty)?;
                variants.iter().flat_map(|own| &own.fields).map(|own| own.ty.clone()).collect_vec()
            }
            Head::Opaque(_) => ty.args.to_vec(),
            _ => Vec::new(),
        };
        let own = if matches!(ty.head, Head::Opaque(_)) { 16 * LONGEST_CARRIED } else { SLOT };
        parts.iter().try_fold(own, |sum, part| Ok(sum.saturating_add(self.most_bytes(part)?)))
    }

    /// Whether it surely takes a byte.
    pub(super) fn has_size(&mut self, ty: &Ty) -> Run<bool> {
        let Head::Opaque(path) = &ty.head else { return Ok(self.least_bytes(ty, 0)? > 0) };
        let module = path.split(':').next().unwrap_or_default();
        let is_known =
            ty.is_float() || (is_among(MODULES_OF_SIZED_TYPES, module) && !path.ends_with("Error"));
        ty.args.iter().try_fold(is_known, |all, part| Ok(all && self.has_size(part)?))
    }

    /// A lower bound on `size_of`.
    pub(super) fn least_bytes(&mut self, ty: &Ty, nesting: u32) -> Run<i128> {
        const POINTER: i128 = 8;
        if erased(ty) != *ty || matches!(ty.head, Head::RefMut | Head::Slice | Head::Str) {
            return Ok(POINTER);
        }
        if ty.is_scalar() || is_stand_in(ty) || nesting > 3 {
            return Ok(ty.int().map_or(ty.is_scalar().into(), |int| i128::from(int.bits / 8)));
        }
        let variants = self.variants(ty)?;
        // A variant that has no values may take no room.
        let mut possible = Vec::new();
        for variant in variants.iter() {
            if variants.len() == 1 || !self.may_be_empty(&variant.fields, 0)? {
                possible.push(variant);
            }
        }
        let mut largest = i128::from(possible.len() > 1);
        for variant in possible {
            largest = largest.max(
                variant
                    .fields
                    .iter()
                    .take(8)
                    .map(|field| self.least_bytes(&field.ty, nesting + 1))
                    .sum::<Run<i128>>()?,
            );
        }
        Ok(largest)
    }
}

fn flattenings_in(iterator: &Ty) -> u32 {
    u32::from(iterator.std_name() == "Flatten")
        + iterator.args.iter().map(flattenings_in).max().unwrap_or(0)
}

fn may_be_aligned_past(item: &Item, bytes: i128) -> bool {
    let hints =
        item.attributes.iter().filter(|own| own.name() == "repr").flat_map(Applied::arguments);
    let mut alignments =
        hints.filter_map(Token::as_group).map(|own| text_of(own.tokens()).parse::<i128>());
    alignments.any(|own| !own.is_ok_and(|own| own <= bytes))
}
