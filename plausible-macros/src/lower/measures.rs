//! The functions that every type has: depth, nodes, width and leaves, its size, and its domain.

use super::declarations::Field;
use super::types::{Former, Ty};
use super::values::{Context, Value};
use super::{Lowering, Run};
use crate::source::Certainty;
use plausible_prover::kernel::{Op, Sort, Term, TextOp};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    Depth,
    Nodes,
    Width,
    Leaves,
    /// The records that are held with no record in between.
    Direct,
    Length,
    /// The bytes of its strings, and the elements of its lists that hold no records.
    Bulk,
    /// That each number that some function reads, and each stated length, is within its range.
    Domain,
}

impl Measure {
    pub(super) fn named(name: &str) -> Option<Measure> {
        [
            ("depth", Measure::Depth),
            ("nodes", Measure::Nodes),
            ("width", Measure::Width),
            ("leaves", Measure::Leaves),
        ]
        .into_iter()
        .find(|(own, _)| *own == name)
        .map(|(_, measure)| measure)
    }

    fn name(self) -> &'static str {
        ["depth", "nodes", "width", "leaves", "children", "len", "bulk", "in_range"][self as usize]
    }
}

impl Lowering {
    pub(super) fn is_record(&self, ty: &Ty) -> bool {
        self.declaration(ty).is_some_and(|declaration| declaration.derives("Tree") != Certainty::No)
    }

    pub(super) fn holds_records(&mut self, ty: &Ty) -> Run<bool> {
        Ok(self.reachable(ty)?.iter().any(|part| self.is_record(part)))
    }

    /// Whether there may be records that our measures do not count.
    pub(super) fn hides_records(&mut self, ty: &Ty) -> Run<bool> {
        Ok(self.reachable(ty)?.contains(&Ty::Opaque { plain: false }))
    }

    /// `plausible::depth` and the like.
    pub(super) fn built_in_measure(
        &mut self,
        measure: Measure,
        term: Term,
        ty: &Ty,
        syntax: &dyn quote::ToTokens,
        context: &Context,
    ) -> Run<Value> {
        if self.types.inferring {
            return Ok(Value::Data(self.problem.program.int(0), Ty::USIZE));
        }
        if self.hides_records(ty)? {
            return Err(self.unsupported("measuring a type with a foreign field", syntax, context));
        }
        self.measured.push(ty.clone());
        Ok(Value::Data(self.measure(measure, term, ty)?, Ty::USIZE))
    }

    pub(super) fn measure(&mut self, measure: Measure, term: Term, ty: &Ty) -> Run<Term> {
        match self.measuring_function(measure, ty)? {
            _ if measure == Measure::Direct && self.is_record(ty) => {
                Ok(self.problem.program.int(1))
            }
            _ if measure == Measure::Bulk && *ty == Ty::Text => {
                Ok(self.problem.program.make(&Op::Ask(TextOp::Bytes), &[term], Sort::Int))
            }
            Some(function) => Ok(self.problem.program.call(function, &[term])),
            // An option or a tuple is opened where it stands, as the user's own functions do.
            None if self.concerns(measure, ty)? => self.by_cases(measure, term, ty),
            None => Ok(self.combine(measure, &[])),
        }
    }

    /// Whether the measure can be other than 0, or than true.
    fn concerns(&mut self, measure: Measure, ty: &Ty) -> Run<bool> {
        for part in self.reachable(ty)? {
            let concerned = match measure {
                Measure::Length => true,
                Measure::Bulk => part == Ty::Text || self.is_bulky(&part)?,
                Measure::Domain => {
                    let (sort, variants) = (self.sort(&part)?, self.variants(&part)?);
                    variants.iter().enumerate().any(|(index, variant)| {
                        variant.fields.iter().enumerate().any(|(position, field)| {
                            self.is_constrained(sort, index, position, field)
                        })
                    })
                }
                _ => self.is_record(&part),
            };
            if concerned {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_bulky(&mut self, ty: &Ty) -> Run<bool> {
        let Some(element) = ty.element() else { return Ok(false) };
        Ok(!self.holds_records(element)? && self.least_bytes(element, &mut Vec::new())? > 0)
    }

    fn is_constrained(&self, sort: Sort, variant: usize, position: usize, field: &Field) -> bool {
        let is_number = matches!(field.ty, Ty::Int(_) | Ty::Char);
        field.range().is_some()
            && (!is_number || self.numbers_read.contains(&(sort, variant, position)))
    }

    pub(super) fn measuring_function(&mut self, measure: Measure, ty: &Ty) -> Run<Option<usize>> {
        // An option gets a function of its own only where some function recurses on it.
        let is_folded = |this: &Lowering| {
            this.problem.advice.safeties.iter().any(|safety| {
                this.problem.program.functions[safety.function]
                    .parameters
                    .iter()
                    .any(|sort| matches!(sort, Sort::Data(index) if this.sorts[*index] == *ty))
            })
        };
        let is_own = matches!(ty.former(), Some(Former::Declared(_) | Former::List(_)))
            || (ty.former() == Some(Former::Option) && is_folded(self));
        if !is_own || (measure == Measure::Direct && self.is_record(ty)) {
            return Ok(None);
        }
        let sort = self.sort(ty)?;
        let key = format!("{measure:?} {sort:?}");
        if !self.helpers.contains_key(&key) && self.concerns(measure, ty)? {
            let function = self.add_function(
                measure.name(),
                vec![sort],
                if measure == Measure::Domain { Sort::Bool } else { Sort::Int },
            );
            self.helpers.insert(key.clone(), function);
            self.problem.advice.built_in.push(function);
            let parameter = self.parameters_of(function)[0];
            self.problem.program.functions[function].body =
                self.by_cases(measure, parameter, ty)?;
            if measure == Measure::Domain {
                self.problem.advice.domains.push((sort, function));
            }
        }
        Ok(self.helpers.get(&key).copied())
    }

    fn by_cases(&mut self, measure: Measure, term: Term, ty: &Ty) -> Run<Term> {
        let mut result = None;
        for (index, variant) in self.variants(ty)?.iter().enumerate().rev() {
            let (case, is_variant) = (
                self.of_variant(measure, term, ty, index, &variant.fields)?,
                self.problem.program.is(index, term),
            );
            result = Some(
                result.map_or(case, |later| self.problem.program.choose(is_variant, case, later)),
            );
        }
        Ok(result.unwrap_or_else(|| self.combine(measure, &[])))
    }

    fn of_variant(
        &mut self,
        measure: Measure,
        term: Term,
        ty: &Ty,
        variant: usize,
        fields: &[Field],
    ) -> Run<Term> {
        let values: Vec<Term> = (0..fields.len())
            .map(|position| self.problem.program.field(variant, position, term))
            .collect();
        let over_fields = |this: &mut Lowering, measure: Measure| -> Run<Term> {
            let counted = values.iter().zip(fields).skip(usize::from(measure == Measure::Length));
            let parts: Vec<Term> = counted
                .map(|(&value, field)| this.measure(measure, value, &field.ty))
                .collect::<Run<_>>()?;
            Ok(this.combine(measure, &parts))
        };
        let below = over_fields(self, measure)?;
        let is_record = self.is_record(ty);
        let counts_itself = match measure {
            Measure::Depth | Measure::Nodes => is_record,
            Measure::Length => variant == 1,
            Measure::Bulk => variant == 1 && self.is_bulky(ty)?,
            Measure::Width if is_record => {
                return over_fields(self, Measure::Direct)
                    .map(|direct| self.combine(measure, &[direct, below]));
            }
            Measure::Leaves if is_record => {
                let (direct, program) =
                    (over_fields(self, Measure::Direct)?, &mut self.problem.program);
                let (holds_none, one) = (program.within(direct, None, Some(0)), program.int(1));
                return Ok(program.choose(holds_none, one, below));
            }
            Measure::Domain => {
                let mut facts = vec![below];
                for (position, field) in fields.iter().enumerate() {
                    if self.is_constrained(
                        self.problem.program.sort(term),
                        variant,
                        position,
                        field,
                    ) {
                        facts.insert(
                            0,
                            self.within_range(values[position], &field.ty, field.range())?,
                        );
                    }
                }
                return Ok(self.problem.program.all(&facts));
            }
            _ => false,
        };
        Ok(self.problem.program.sum(counts_itself.into(), &[(below, 1)]))
    }

    /// That a number, or the length of a string or a collection, is in a range.
    pub(super) fn within_range(
        &mut self,
        term: Term,
        ty: &Ty,
        range: Option<(i128, i128)>,
    ) -> Run<Term> {
        let quantity = match ty {
            Ty::Int(_) | Ty::Char => term,
            Ty::Text => self.problem.program.make(&Op::Ask(TextOp::Chars), &[term], Sort::Int),
            Ty::Of(Former::List(_), _) => self.measure(Measure::Length, term, ty)?,
            _ => return Ok(Term::TRUE),
        };
        Ok(self.problem.program.within(
            quantity,
            range.map(|range| range.0),
            range.map(|range| range.1),
        ))
    }

    /// The parts of a measure are never negative, so a maximum can leave zeros out.
    fn combine(&mut self, measure: Measure, parts: &[Term]) -> Term {
        let zero = self.problem.program.int(0);
        match measure {
            Measure::Domain => self.problem.program.all(parts),
            Measure::Depth | Measure::Width => parts
                .iter()
                .copied()
                .filter(|&part| part != zero)
                .reduce(|a, b| self.extreme(true, a, b))
                .unwrap_or(zero),
            _ => self
                .problem
                .program
                .sum(0, &parts.iter().map(|&part| (part, 1)).collect::<Vec<_>>()),
        }
    }

    /// A lower bound on `size_of`. Pointers are erased, so a part counts for no more than one.
    pub(super) fn least_bytes(&mut self, ty: &Ty, enclosing: &mut Vec<Ty>) -> Run<i128> {
        const POINTER: i128 = 8;
        Ok(match ty {
            Ty::Int(int) => i128::from(int.bits / 8).min(POINTER),
            Ty::Bool | Ty::Char | Ty::Ordering => 1,
            Ty::Text | Ty::Of(Former::List(_), _) => POINTER,
            Ty::Opaque { .. } | Ty::Unknown(_) => 0,
            // A type can hold itself only through a pointer.
            _ if enclosing.contains(ty) => POINTER,
            _ if enclosing.len() > 6 => 0,
            Ty::Of(..) => {
                enclosing.push(ty.clone());
                let variants = self.variants(ty)?;
                // A variant with a foreign field might have no values, and take no room.
                let possible: Vec<_> = variants
                    .iter()
                    .filter(|variant| {
                        variant.fields.iter().all(|field| field.ty != Ty::Opaque { plain: false })
                    })
                    .collect();
                let mut largest = i128::from(possible.len() > 1);
                for variant in
                    if variants.len() == 1 { variants.iter().collect() } else { possible }
                {
                    let sizes = variant.fields.iter().map(|field| {
                        self.nested(|this| this.least_bytes(&field.ty, enclosing))
                            .map(|size| size.min(POINTER))
                    });
                    largest = largest.max(sizes.sum::<Run<i128>>()?);
                }
                enclosing.pop();
                largest
            }
        })
    }
}
