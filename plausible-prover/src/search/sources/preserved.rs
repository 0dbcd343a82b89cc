//! That a function keeps a property if it does so for the empty tree, as inserting keeps order.
//! Too few samples have such properties for testing to suggest this.

use super::Source;
use crate::kernel::{Op, Program, Sort, Term};
use crate::search::Search;
use crate::search::candidate::{Candidate, nested_calls, variables_of};
use plausible_lean::CollectVec;

const WORK_FOR_A_TRY: u64 = 24_000;
const MAX_TURNS: usize = 3;

#[derive(Default)]
pub(super) struct Preservations {
    turns: usize,
}

/// A constructor with no fields, or a record of such values.
fn empty(program: &mut Program, sort: Sort, depth: usize) -> Option<Term> {
    let variants = program.variants(sort).to_vec();
    let (index, variant) = variants
        .iter()
        .enumerate()
        .find(|(_, own)| own.fields.is_empty() || variants.len() == 1)?;
    let fields =
        variant.fields.iter().map(|field| empty(program, field.sort, depth.checked_sub(1)?));
    let fields: Vec<Term> = fields.collect::<Option<_>>()?;
    Some(program.make(&Op::Build(index), &fields, sort))
}

impl Source for Preservations {
    fn aim(&mut self, search: &mut Search<'_>, _: &[Term]) {
        self.turns = if search.is_true { MAX_TURNS } else { 0 };
    }

    fn advance(&mut self, search: &mut Search<'_>) -> bool {
        self.turns += 1;
        for after in search.measures.all.clone().into_iter().filter(|_| self.turns <= MAX_TURNS) {
            let program = &mut search.problem.program;
            let (calls, root) = nested_calls(program, after);
            let (&[_, changed], Sort::Bool) = (&calls[..], program.sort(after)) else { continue };
            let sort = program.sort(root);
            let Some(empty) = empty(program, sort, 2).filter(|_| program.sort(changed) == sort)
            else {
                continue;
            };
            let mut trees = variables_of(program, changed);
            trees.retain(|&own| program.sort(own) == sort);
            let mut premises: Vec<Term> = trees
                .iter()
                .map(|&tree| program.substitute(after, &[(changed, tree)]))
                .collect_vec();
            premises
                .extend((trees.len() == 1).then(|| program.substitute(after, &[(root, empty)])));
            let premises = program.all(&premises);
            let statement = program.implies(premises, after);
            if !search.library.has_proved(statement) && search.tester.is_likely(program, statement)
            {
                let guess =
                    Candidate::new(program, root, statement, &[after], search.measures.fixed);
                search.admit(vec![guess]);
                if !search.library.has_proved(statement) {
                    drop(search.establish(statement, WORK_FOR_A_TRY));
                }
                search.is_due = true;
            }
        }
        false
    }
}
