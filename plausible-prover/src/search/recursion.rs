//! Finding which argument each function recurses on, and which others change on the way.

use crate::kernel::{CallGraph, Op, Program, Sort, Unfolding, descent};
use plausible_lean::CollectVec;

/// Sets `decreasing` for the functions of a cycle, if they recurse on the parts of a tree.
pub(super) fn choose_decreasing(program: &mut Program, graph: &CallGraph, cycle: &[usize]) -> bool {
    let mut chosen = vec![None; program.functions.len()];
    if !extend(program, graph, &mut chosen, cycle[0], &mut 2_000) {
        return false;
    }
    let only_this = (0..chosen.len())
        .map(|own| if cycle.contains(&own) { Unfolding::Eager } else { Unfolding::Never });
    let unfolding = std::mem::replace(&mut program.unfolding, only_this.collect_vec());
    cycle.iter().for_each(|&own| program.functions[own].decreasing = chosen[own]);
    let is_structural = graph.check_structural(program).is_ok();
    program.unfolding = unfolding;
    is_structural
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
        .collect_vec();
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
    let mut varying: Vec<Vec<bool>> = program
        .functions
        .iter()
        .map(|function| vec![false; function.parameters.len()])
        .collect_vec();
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
