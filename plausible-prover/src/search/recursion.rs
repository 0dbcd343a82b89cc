//! Finding which argument each function recurses on, and which others change on the way.

use crate::kernel::{CallGraph, Op, Program, Sort, descent};

impl Program {
    /// Whether a sort holds some sort, perhaps itself, that holds itself other than as a plain list.
    pub(crate) fn leads_to_recursion(&self, sort: Sort) -> bool {
        let is_list = |sort: Sort| matches!(sort, Sort::Data(index) if self.data[index].is_list);
        self.sorts_within(sort)
            .into_iter()
            .any(|inner| !is_list(inner) && self.sorts_within(inner).contains(&inner))
    }

    /// The sorts that a value of this sort may hold, at any depth.
    pub(crate) fn sorts_within(&self, sort: Sort) -> Vec<Sort> {
        let (mut found, mut pending) = (Vec::new(), vec![sort]);
        while let Some(next) = pending.pop() {
            for field in self.variants(next).iter().flat_map(|variant| &variant.fields) {
                if !found.contains(&field.sort) {
                    found.push(field.sort);
                    pending.push(field.sort);
                }
            }
        }
        found
    }
}

/// Sets `decreasing` for every recursive function, or names one for which nothing fits.
pub(super) fn choose_decreasing(program: &mut Program, graph: &CallGraph) -> Result<(), usize> {
    let count = program.functions.len();
    let mut chosen = vec![None; count];
    for function in (0..count).filter(|&function| graph.reaches[function][function]) {
        if chosen[function].is_none() {
            let mut tries = 2_000;
            extend(program, graph, &mut chosen, function, &mut tries)
                .then_some(())
                .ok_or(function)?;
        }
    }
    program
        .functions
        .iter_mut()
        .zip(chosen)
        .for_each(|(function, position)| function.decreasing = position);
    Ok(())
}

/// Tries each tree parameter of the next function in the cycle of `first`.
fn extend(
    program: &Program,
    graph: &CallGraph,
    chosen: &mut [Option<usize>],
    first: usize,
    tries: &mut u32,
) -> bool {
    let cycle: Vec<usize> = (0..chosen.len())
        .filter(|&other| graph.reaches[first][other] && graph.reaches[other][first])
        .collect();
    let mut shrinks = false;
    for &caller in &cycle {
        for (callee, call) in graph.recursive_calls(caller) {
            let (Some(own), Some(position)) = (chosen[caller], chosen[callee]) else { continue };
            match descent(program, program.node(call).args[position]) {
                Some((parameter, steps))
                    if parameter == own && (callee != caller || !steps.is_empty()) =>
                {
                    shrinks |= !steps.is_empty()
                }
                _ => return false,
            }
        }
    }
    let Some(&next) = cycle.iter().find(|&&function| chosen[function].is_none()) else {
        return shrinks;
    };
    for (position, sort) in program.functions[next].parameters.iter().enumerate() {
        chosen[next] = Some(position);
        *tries = tries.saturating_sub(1);
        if matches!(sort, Sort::Data(_))
            && *tries > 0
            && extend(program, graph, chosen, first, tries)
        {
            return true;
        }
    }
    chosen[next] = None;
    false
}

/// For each parameter, whether recursive calls pass it anything but another fixed parameter.
pub(super) fn varying_parameters(program: &Program, graph: &CallGraph) -> Vec<Vec<bool>> {
    let mut varying: Vec<Vec<bool>> =
        program.functions.iter().map(|function| vec![false; function.parameters.len()]).collect();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for caller in 0..varying.len() {
            for (callee, call) in graph.recursive_calls(caller) {
                for (position, &arg) in program.node(call).args.iter().enumerate() {
                    let is_fixed = matches!(program.node(arg).op, Op::Var(number) if !varying[caller][number as usize]);
                    changed |=
                        !is_fixed && !std::mem::replace(&mut varying[callee][position], true);
                }
            }
        }
    }
    varying
}
