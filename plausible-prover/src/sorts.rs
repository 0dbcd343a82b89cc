//! Which sorts hold which.

use crate::kernel::{Op, Program, Sort, Term};

/// The shape of a sort that is empty, or else a cell with the rest in one field.
#[derive(Clone, Copy)]
pub(crate) struct Sequence {
    /// The constructor of a cell.
    pub(crate) cell: usize,
    pub(crate) tail: usize,
}

pub(crate) fn sequence(program: &Program, sort: Sort) -> Option<Sequence> {
    let variants @ [_, _] = program.variants(sort) else { return None };
    let cell = 1 - variants.iter().position(|variant| variant.fields.is_empty())?;
    let fields = &variants[cell].fields;
    let mut tails = (0..fields.len()).filter(|&at| fields[at].sort == sort);
    tails.next().filter(|_| tails.next().is_none()).map(|tail| Sequence { cell, tail })
}

/// Zero, the empty string, or a tree with as little in it as can be.
pub(crate) fn smallest(program: &mut Program, sort: Sort) -> Term {
    fn within(program: &mut Program, sort: Sort, depth: u32) -> Option<Term> {
        match sort {
            Sort::Bool => Some(Term::FALSE),
            Sort::Int => Some(program.int(0)),
            Sort::Text => Some(program.make(&Op::Text("".into()), &[], sort)),
            Sort::Opaque => Some(program.make(&Op::Unspecified, &[], sort)),
            Sort::Data(_) => {
                let (depth, variants) = (depth.checked_sub(1)?, program.variants(sort).to_vec());
                variants.iter().enumerate().find_map(|(index, variant)| {
                    let fields = variant.fields.iter().map(|own| within(program, own.sort, depth));
                    let fields: Vec<Term> = fields.collect::<Option<_>>()?;
                    Some(program.make(&Op::Build(index), &fields, sort))
                })
            }
        }
    }
    let found = (1..5).find_map(|depth| within(program, sort, depth));
    found.unwrap_or_else(|| program.make(&Op::Unspecified, &[], sort))
}

pub(crate) fn is_list(program: &Program, sort: Sort) -> bool {
    matches!(sort, Sort::Data(index) if program.data[index].is_list)
}

/// Whether a sort holds some sort, perhaps itself, that holds itself other than as a plain list.
pub(crate) fn leads_to_recursion(program: &Program, sort: Sort) -> bool {
    let mut within = sorts_within(program, sort).into_iter();
    within.any(|inner| !is_list(program, inner) && sorts_within(program, inner).contains(&inner))
}

pub(crate) fn holds_itself(program: &Program, sort: Sort) -> bool {
    let mut fields = program.variants(sort).iter().flat_map(|variant| &variant.fields);
    fields.any(|field| field.sort == sort) || sorts_within(program, sort).contains(&sort)
}

/// The sorts that a value of this sort may hold, at any depth.
pub(crate) fn sorts_within(program: &Program, sort: Sort) -> Vec<Sort> {
    let (mut found, mut pending) = (Vec::new(), vec![sort]);
    while let Some(next) = pending.pop() {
        for field in program.variants(next).iter().flat_map(|variant| &variant.fields) {
            if !found.contains(&field.sort) {
                found.push(field.sort);
                pending.push(field.sort);
            }
        }
    }
    found
}
