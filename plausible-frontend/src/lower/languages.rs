//! What a variable's language says about it, as hypotheses.

use super::measures::{Measure, is_record};
use super::sorts::erased;
use super::{Lowering, Run};
use crate::claim::Axis;
use crate::types::{Head, Ty};
use plausible_lean::CollectVec;
use plausible_prover::kernel::{Op, Sort, Term};
use std::cell::RefCell;

/// No value takes more memory than this.
const MEMORY: i128 = i64::MAX as i128;

/// The constant bounds of one language: the least and the greatest on each axis.
#[derive(Clone, Copy)]
pub(super) struct Limits([(i128, i128); 4]);

impl Limits {
    pub(super) const NONE: Limits = Limits([(0, i128::MAX); 4]);

    pub(super) fn add(&mut self, axis: Axis, (low, high): (i128, i128)) {
        let own = &mut self.0[axis as usize];
        *own = (own.0.max(low), own.1.min(high));
    }

    pub(super) fn most(&self, axis: Axis) -> Option<i128> {
        Some(self.0[axis as usize].1).filter(|&most| most <= MEMORY)
    }
}

impl Lowering {
    /// Notes which numbers are read. Only they need their ranges as hypotheses.
    pub(super) fn note_numbers_read(&mut self) {
        let program = &self.problem.program;
        let roots: Vec<Term> = program
            .functions
            .iter()
            .map(|function| function.body)
            .chain(self.problem.truth)
            .chain(self.problem.safety)
            .collect_vec();
        for node in program.subterms(&roots).into_iter().map(|term| program.node(term)) {
            match (&node.op, node.sort) {
                (&Op::Field(variant, position), Sort::Int) => {
                    self.usage.numbers.push((program.sort(node.args[0]), variant, position))
                }
                (Op::Ask(_), Sort::Int) => self.usage.reads_payloads = true,
                _ => {}
            }
        }
        let is_payload_list =
            |sort: &Sort| matches!(sort, Sort::Data(index) if program.data[*index].is_list);
        let lists: Vec<Sort> = program
            .functions
            .iter()
            .filter_map(|function| function.parameters.first().copied())
            .filter(is_payload_list)
            .collect_vec();
        for sort in lists {
            if let Sort::Data(index) = sort {
                self.usage.reads_payloads |=
                    !self.holds_records(&self.sorts.types[index].clone()).unwrap_or(true);
            }
        }
    }

    /// Adds the bounds on a variable to the problem, and returns its domain.
    pub(super) fn describe(&mut self, variable: Term, ty: &Ty, limits: Limits) -> Run<Term> {
        let shared = self.shared_parts(ty)?;
        let mut shares_records = false;
        for part in &shared {
            shares_records |= self.holds_records(part)?;
        }
        let hides_records = self.hides_records(ty)?;
        let nodes = self.most_nodes(ty, limits, shares_records)?;
        let axes = [
            (Axis::Depth, Measure::Depth),
            (Axis::Nodes, Measure::Nodes),
            (Axis::Width, Measure::Width),
        ];
        for (axis, measure) in axes {
            // Records that we cannot see may be what meets a lower bound.
            let least =
                Some(limits.0[axis as usize].0).filter(|&least| least > 0 && !hides_records);
            let most = if axis == Axis::Nodes { nodes } else { limits.most(axis) };
            if least.is_some() || most.is_some() {
                let measured = self.measure(measure, variable, ty)?;
                self.problem.bounds.push(self.problem.program.within(measured, least, most));
            }
        }
        self.advise_size(Measure::Nodes, ty, nodes)?;
        if limits.0[Axis::Len as usize] != Limits::NONE.0[0] {
            let length = self.within_range(
                variable,
                ty,
                Some((
                    limits.0[Axis::Len as usize].0,
                    limits.most(Axis::Len).unwrap_or(2 * MEMORY + 1),
                )),
            )?;
            self.problem.bounds.push(length);
            if let Some(most) = limits.most(Axis::Len).filter(|_| erased(ty).head == Head::Slice)
                && let length = self.length_call(variable)?
                && let Op::Call(function) = self.problem.program.node(length).op
            {
                self.add_size(self.problem.program.sort(variable), function, most);
            }
        }
        if self.usage.reads_payloads && shared.is_empty() {
            let bulk = self.measure(Measure::Bulk, variable, ty)?;
            self.problem.bounds.push(self.problem.program.within(bulk, None, Some(MEMORY)));
            self.advise_size(Measure::Bulk, ty, Some(MEMORY))?;
        }
        if ty.is_map() && self.calls.has_run("lookup") {
            let are_distinct = self.has_distinct_keys(variable, ty)?;
            self.problem.bounds.push(are_distinct);
        }
        self.measure(Measure::Domain, variable, ty)
    }

    /// The types of the parts of a value that may be reached twice.
    fn shared_parts(&mut self, ty: &Ty) -> Run<Vec<Ty>> {
        let shared = RefCell::new(Vec::new());
        self.mentions(ty, &|part| {
            if part.is_reference() || matches!(part.std_name(), "Rc" | "Arc" | "Cow") {
                shared.borrow_mut().push(part.args[0].clone());
            }
            false
        })?;
        Ok(shared.into_inner())
    }

    /// A recursive type inside this one whose levels no bound counts.
    pub(super) fn uncounted_recursion(&mut self, ty: &Ty) -> Run<Option<Ty>> {
        for start in
            self.reachable(ty)?.into_iter().filter(|part| part.item().is_some() && !is_record(part))
        {
            let (mut seen, mut pending) = (Vec::new(), vec![start.clone()]);
            while let Some(part) = pending.pop() {
                for inner in self
                    .variants(&part)?
                    .iter()
                    .flat_map(|variant| &variant.fields)
                    .map(|field| erased(&field.ty))
                {
                    if inner == start {
                        return Ok(Some(start));
                    }
                    if !is_record(&inner) && !seen.contains(&inner) {
                        seen.push(inner.clone());
                        pending.push(inner);
                    }
                }
            }
        }
        Ok(None)
    }

    fn advise_size(&mut self, measure: Measure, ty: &Ty, most: Option<i128>) -> Run<()> {
        for part in self.reachable(ty)? {
            if let (Some(most), Some(function)) = (most, self.measuring_function(measure, &part)?) {
                let sort = self.sort(&part)?;
                self.add_size(sort, function, most);
            }
        }
        Ok(())
    }

    fn add_size(&mut self, sort: Sort, function: usize, most: i128) {
        match self.problem.advice.sizes.iter_mut().find(|size| size.1 == function) {
            Some(size) => size.2 = size.2.max(most),
            None => self.problem.advice.sizes.push((sort, function, most)),
        }
    }

    /// The least of three limits: the stated one, the fullest tree that the depth and the width
    /// allow, and what memory can hold.
    fn most_nodes(&mut self, ty: &Ty, limits: Limits, are_shared: bool) -> Run<Option<i128>> {
        let mut records = self.reachable(ty)?;
        records.retain(is_record);
        if records.is_empty() {
            return Ok(None);
        }
        // Two records of one type never overlap in memory, unless they are shared or take no room.
        let (mut by_memory, mut branching) = (Some(0i128).filter(|_| !are_shared), Some(0));
        for record in &records {
            let (size, held) = (self.least_bytes(record, 0)?, self.most_held(record, 0)?);
            by_memory = by_memory.and_then(|so_far| Some(so_far + MEMORY.checked_div(size)?));
            branching = branching.zip(held).map(|(most, own)| most.max(own));
        }
        let branching = [branching, limits.most(Axis::Width)].into_iter().flatten().min();
        let roots = if is_record(ty) { Some(1) } else { self.most_held(ty, 0)? };
        let by_shape = || {
            let (mut total, mut level) = (0i128, roots?);
            for _ in 0..limits.most(Axis::Depth).filter(|&depth| depth <= 100_000)? {
                total = Some(total + level).filter(|&total| total <= MEMORY)?;
                level = level.checked_mul(branching?)?;
            }
            Some(total)
        };
        Ok([limits.most(Axis::Nodes), by_shape(), by_memory].into_iter().flatten().min())
    }

    /// The most records that a value's fields hold directly, if there is a most.
    fn most_held(&mut self, ty: &Ty, nesting: usize) -> Run<Option<i128>> {
        if !self.holds_records(ty)? {
            return Ok(Some(0));
        }
        if erased(ty).head == Head::Slice || nesting > 6 {
            return Ok(None);
        }
        let mut most = 0;
        for variant in self.variants(ty)?.iter() {
            let mut total = 0i128;
            for field in &variant.fields {
                let own = erased(&field.ty);
                let element = own.args.first().filter(|_| own.head == Head::Slice);
                let (inner, times) = element
                    .zip(field.stated)
                    .map_or((&field.ty, 1), |(element, (_, longest))| (element, longest));
                let Some(held) =
                    (if is_record(inner) { Some(1) } else { self.most_held(inner, nesting + 1)? })
                else {
                    return Ok(None);
                };
                total = total.saturating_add(times.saturating_mul(held));
            }
            most = most.max(total);
        }
        Ok(Some(most))
    }

    /// Whether the language certainly has too many members to run them all.
    pub(super) fn is_too_large_to_run(&mut self, ty: &Ty, limits: Limits) -> Run<bool> {
        let is_sized = [Axis::Nodes, Axis::Width, Axis::Len]
            .into_iter()
            .any(|axis| limits.most(axis).is_some())
            || limits.most(Axis::Depth) == Some(1);
        let is_wide = |ty: &Ty, range: Option<(i128, i128)>| match erased(ty).head {
            Head::Int(int) => range.map_or(int.bits >= 32, |(low, high)| high - low > 1 << 24),
            Head::Str => range.is_none_or(|(_, longest)| longest > 0),
            Head::Slice => range.is_none() && !is_sized,
            _ => false,
        };
        let mut fields = Vec::new();
        for part in self.reachable(ty)? {
            fields.extend(
                self.variants(&part)?
                    .iter()
                    .filter(|_| part.head != Head::Slice)
                    .flat_map(|variant| variant.fields.clone()),
            );
        }
        Ok(is_wide(ty, limits.most(Axis::Len).map(|most| (0, most)))
            || fields.iter().any(|field| is_wide(&field.ty, field.stated)))
    }
}
