//! The functions that every type has: depth, nodes, width and leaves, its size, and its domain.

use super::sorts::{Field, erased};
use super::values::Value;
use super::{Lowering, Run, unread};
use crate::types::{Head, Ty};
use plausible_lean::CollectVec;
use plausible_prover::Problem;
use plausible_prover::kernel::{Op, Sort, Term, TextOp};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    Depth,
    Nodes,
    Width,
    Leaves,
    /// The records that are held with no record in between.
    Direct,
    /// The bytes of its strings, and the elements of its lists that hold no records.
    Bulk,
    /// That each number that some function reads, and each stated length, is within its range.
    Domain,
}

/// What the claim's functions look at, and so what is worth assuming.
#[derive(Default)]
pub(super) struct Usage {
    /// The number fields that some function reads: their sorts, variants and positions.
    pub(super) numbers: Vec<(Sort, usize, usize)>,
    /// Whether some function counts the bytes of a string or the elements of a list of payloads.
    pub(super) reads_payloads: bool,
    /// The types that built-in measures are applied to.
    pub(super) measured: Vec<Ty>,
}

impl Measure {
    pub(super) fn named(name: &str) -> Measure {
        [Measure::Depth, Measure::Nodes, Measure::Width]
            .into_iter()
            .find(|measure| measure.name() == name)
            .unwrap_or(Measure::Leaves)
    }

    fn name(self) -> &'static str {
        ["depth", "nodes", "width", "leaves", "children", "bulk", "in_range"][self as usize]
    }
}

pub(super) fn is_record(ty: &Ty) -> bool {
    erased(ty).item().is_some_and(|item| item.derives().tree)
}

impl Lowering {
    pub(super) fn holds_records(&mut self, ty: &Ty) -> Run<bool> {
        Ok(self.reachable(ty)?.iter().any(is_record))
    }

    /// Whether there may be records that our measures do not count.
    pub(super) fn hides_records(&mut self, ty: &Ty) -> Run<bool> {
        Ok(self.reachable(ty)?.iter().any(|part| match &part.head {
            Head::Opaque(name) => name.contains(' ') || !part.args.is_empty(),
            Head::Adt(item) => item.measures_itself(),
            _ => false,
        }))
    }

    /// `plausible::depth` and the like.
    pub(super) fn built_in_measure(
        &mut self,
        measure: Measure,
        value: &Value,
        ty: &Ty,
    ) -> Run<Term> {
        if self.hides_records(ty)? {
            return unread("measuring a type with a foreign field or its own `parts`");
        }
        self.usage.measured.push(ty.clone());
        self.term(value).and_then(|term| self.measure(measure, term, ty))
    }

    pub(super) fn measure(&mut self, measure: Measure, term: Term, ty: &Ty) -> Run<Term> {
        match self.measuring_function(measure, ty)? {
            _ if measure == Measure::Direct && is_record(ty) => Ok(self.problem.program.int(1)),
            _ if measure == Measure::Bulk && erased(ty).head == Head::Str => {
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
                Measure::Bulk => part.head == Head::Str || self.is_bulky(&part)?,
                Measure::Domain => {
                    let (sort, variants) = (self.sort(&part)?, self.variants(&part)?);
                    variants.iter().enumerate().any(|(index, variant)| {
                        variant.fields.iter().enumerate().any(|(position, field)| {
                            self.is_constrained(sort, index, position, field)
                                || self.is_searched_map(&part, &field.ty)
                        })
                    })
                }
                _ => is_record(&part),
            };
            if concerned {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_bulky(&mut self, ty: &Ty) -> Run<bool> {
        let ty = erased(ty);
        Ok(ty.head == Head::Slice
            && !self.holds_records(&ty)?
            && self.least_bytes(&ty.args[0], 0)? > 0)
    }

    fn is_constrained(&self, sort: Sort, variant: usize, position: usize, field: &Field) -> bool {
        field.range().is_some()
            && (!erased(&field.ty).is_scalar()
                || self.usage.numbers.contains(&(sort, variant, position)))
    }

    /// Whether a field is a map, in a claim that looks keys up. Only in the user's own types is it
    /// known to be one, since a map shares its sort with a list of pairs.
    fn is_searched_map(&self, owner: &Ty, field: &Ty) -> bool {
        owner.item().is_some_and(|item| !item.is_std())
            && field.is_map()
            && self.calls.has_run("lookup")
    }

    pub(super) fn has_distinct_keys(&mut self, entries: Term, map: &Ty) -> Run<Term> {
        let types = [map.contents(), std::slice::from_ref(map)].concat();
        let truth =
            self.on_collection("has_distinct_keys", &types.into(), vec![Value::Term(entries)])?;
        self.term(&truth)
    }

    pub(super) fn measuring_function(&mut self, measure: Measure, ty: &Ty) -> Run<Option<usize>> {
        let (ty, sort) = (&erased(ty), self.sort(ty)?);
        // An option gets a function of its own only where some function recurses on it.
        let Problem { program, advice, .. } = &self.problem;
        let is_folded = || {
            advice
                .safeties
                .iter()
                .any(|safety| program.functions[safety.function].parameters.contains(&sort))
        };
        let is_own = ty.head == Head::Slice
            || ty.item().is_some_and(|item| !item.is_std())
            || (ty.std_name() == "Option" && is_folded());
        if !is_own || (measure == Measure::Direct && is_record(ty)) {
            return Ok(None);
        }
        // Types that share a sort may differ in what is bulky.
        let key = format!("{measure:?} {sort:?} {:?}", (measure == Measure::Bulk).then_some(ty));
        if !self.helpers.contains_key(&key) && self.concerns(measure, ty)? {
            let function = self.add_function(
                measure.name(),
                vec![sort],
                if measure == Measure::Domain { Sort::Bool } else { Sort::Int },
            )?;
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
            .collect_vec();
        let over_fields = |this: &mut Lowering, measure: Measure| -> Run<Term> {
            let counted = values.iter().zip(fields);
            let parts: Vec<Term> = counted
                .map(|(&value, field)| this.measure(measure, value, &field.ty))
                .try_collect_vec()?;
            Ok(this.combine(measure, &parts))
        };
        let below = over_fields(self, measure)?;
        let is_record = is_record(ty);
        let counts_itself = match measure {
            Measure::Depth | Measure::Nodes => is_record,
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
                    if self.is_searched_map(ty, &field.ty) {
                        facts.push(self.has_distinct_keys(values[position], &field.ty)?);
                    }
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
        let quantity = match erased(ty).head {
            Head::Int(_) | Head::Char => term,
            Head::Str => self.problem.program.make(&Op::Ask(TextOp::Chars), &[term], Sort::Int),
            Head::Slice => self.length(term)?,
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
            _ => self.problem.program.sum(0, &parts.iter().map(|&part| (part, 1)).collect_vec()),
        }
    }
}
