//! Three workloads of ETNA (Shi et al., ICFP 2023), rewritten. A task is a mutant and a property
//! that it breaks. Every tester gets the plain types and discards what is not valid.

mod bst;
mod peers;
mod rbt;
mod stlc;

use plausible::{Report, Verdict};
use std::cell::Cell;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mutant {
    Correct,
    Insert1,
    Insert2,
    Insert3,
    Delete4,
    Delete5,
    Union6,
    Union7,
    Union8,
    MiscolorInsert,
    MiscolorDelete,
    MiscolorBalLeft,
    MiscolorBalRight,
    MiscolorJoin1,
    MiscolorJoin2,
    NoBalanceInsert1,
    NoBalanceInsert2,
    SwapCd,
    SwapBc,
    ShiftVarNone,
    ShiftVarAll,
    ShiftVarLeq,
    ShiftAbsNoIncr,
    SubstVarAll,
    SubstVarNone,
    SubstAbsNoShift,
    SubstAbsNoIncr,
    SubstTopNoShift,
    SubstTopNoShiftBack,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Property {
    InsertValid,
    DeleteValid,
    UnionValid,
    InsertPost,
    DeletePost,
    UnionPost,
    InsertModel,
    DeleteModel,
    UnionModel,
    InsertInsert,
    InsertDelete,
    InsertUnion,
    DeleteInsert,
    DeleteDelete,
    DeleteUnion,
    UnionDeleteInsert,
    UnionUnionIdem,
    UnionUnionAssoc,
    SinglePreserve,
    MultiPreserve,
}
use Mutant::*;
use Property::*;

thread_local! {
    pub static MUTANT: Cell<Mutant> = const { Cell::new(Correct) };
}

fn on(mutant: Mutant) -> bool {
    MUTANT.get() == mutant
}

type Pairs = Vec<(i32, bool)>;

fn model_delete(k: i32, mut pairs: Pairs) -> Pairs {
    pairs.retain(|pair| pair.0 != k);
    pairs
}

fn model_insert(k: i32, v: bool, pairs: Pairs) -> Pairs {
    let mut pairs = model_delete(k, pairs);
    pairs.push((k, v));
    pairs.sort();
    pairs
}

#[derive(Debug, Clone, Copy)]
enum Workload {
    Bst,
    Rbt,
    Stlc,
}

const WORKLOADS: [Workload; 3] = [Workload::Bst, Workload::Rbt, Workload::Stlc];
const SEEDS: u64 = 5;
/// A task is solved if this many of the seeds find its bug.
const ENOUGH: usize = 4;

fn tasks(workload: Workload) -> Vec<(Mutant, Property)> {
    let maps: [(Mutant, &[Property]); 8] = [
        (
            Insert1,
            &[InsertPost, InsertModel, DeleteInsert, InsertInsert, InsertUnion, UnionDeleteInsert],
        ),
        (
            Insert2,
            &[
                InsertPost,
                InsertModel,
                InsertDelete,
                DeleteInsert,
                InsertInsert,
                InsertUnion,
                UnionDeleteInsert,
            ],
        ),
        (
            Insert3,
            &[InsertPost, InsertModel, InsertDelete, InsertInsert, InsertUnion, UnionDeleteInsert],
        ),
        (
            Delete4,
            &[
                DeleteModel,
                DeletePost,
                DeleteDelete,
                DeleteInsert,
                DeleteUnion,
                InsertDelete,
                UnionDeleteInsert,
            ],
        ),
        (
            Delete5,
            &[DeleteModel, DeletePost, DeleteDelete, DeleteInsert, DeleteUnion, UnionDeleteInsert],
        ),
        (
            Union6,
            &[
                UnionValid,
                UnionPost,
                UnionModel,
                DeleteUnion,
                InsertUnion,
                UnionDeleteInsert,
                UnionUnionAssoc,
                UnionUnionIdem,
            ],
        ),
        (
            Union7,
            &[
                UnionValid,
                UnionPost,
                UnionModel,
                DeleteUnion,
                InsertUnion,
                UnionDeleteInsert,
                UnionUnionAssoc,
            ],
        ),
        (
            Union8,
            &[UnionPost, UnionModel, DeleteUnion, InsertUnion, UnionDeleteInsert, UnionUnionAssoc],
        ),
    ];
    const NO_UNION: &[Property] = &[
        InsertValid,
        InsertModel,
        InsertPost,
        DeleteValid,
        DeletePost,
        DeleteModel,
        DeleteDelete,
        DeleteInsert,
        InsertDelete,
        InsertInsert,
    ];
    let colors: [(Mutant, &[Property]); 10] = [
        (MiscolorInsert, &[InsertValid, DeleteInsert]),
        (MiscolorDelete, &[DeleteValid]),
        (MiscolorBalLeft, &[DeleteValid, DeleteDelete]),
        (MiscolorBalRight, &[DeleteValid, DeleteDelete]),
        (MiscolorJoin1, &[DeleteValid]),
        (MiscolorJoin2, &[DeleteValid, DeleteDelete]),
        (NoBalanceInsert1, &[InsertValid, DeleteInsert, InsertDelete]),
        (NoBalanceInsert2, &[InsertValid, DeleteInsert, InsertDelete]),
        (SwapCd, NO_UNION),
        (SwapBc, NO_UNION),
    ];
    let terms = [
        ShiftVarNone,
        ShiftVarAll,
        ShiftVarLeq,
        ShiftAbsNoIncr,
        SubstVarAll,
        SubstVarNone,
        SubstAbsNoShift,
        SubstAbsNoIncr,
        SubstTopNoShift,
        SubstTopNoShiftBack,
    ];
    let spread = |rows: &[(Mutant, &[Property])]| -> Vec<_> {
        rows.iter().flat_map(|&(m, ps)| ps.iter().map(move |&p| (m, p))).collect()
    };
    match workload {
        Workload::Bst => spread(&maps),
        Workload::Rbt => [spread(&maps), spread(&colors)]
            .concat()
            .into_iter()
            .filter(|t| NO_UNION.contains(&t.1))
            .collect(),
        Workload::Stlc => {
            terms.iter().flat_map(|&m| [(m, SinglePreserve), (m, MultiPreserve)]).collect()
        }
    }
}

fn run(workload: Workload, p: Property, cases: u64, seed: u64) -> Report {
    match workload {
        Workload::Bst => bst::check_bst(p, cases, seed),
        Workload::Rbt => rbt::check_rbt(p, cases, seed),
        Workload::Stlc => stlc::check_stlc(p, cases, seed),
    }
}

fn records(witness: &str) -> usize {
    ["Node(", "Var(", "Lit(", "Abs(", "App("].iter().map(|name| witness.matches(name).count()).sum()
}

/// Prints how many tasks a tester solves. `finds` says whether one run fails.
fn row(tester: &str, cases: u64, mut finds: impl FnMut(Workload, Property, u64) -> bool) {
    let solved = WORKLOADS.map(|workload| {
        let is_solved = |&(mutant, p): &(Mutant, Property)| {
            MUTANT.set(mutant);
            let mut misses = (1..=SEEDS).filter(|&seed| !finds(workload, p, seed));
            misses.nth(SEEDS as usize - ENOUGH).is_none()
        };
        tasks(workload).into_iter().filter(is_solved).count()
    });
    let [bst, rbt, stlc] = solved;
    println!("| {tester} | {cases} | {bst} | {rbt} | {stlc} | {} |", bst + rbt + stlc);
}

pub fn table() {
    let [bst, rbt, stlc] = WORKLOADS.map(|workload| tasks(workload).len());
    println!(
        "| tester | cases | BST, of {bst} | RBT, of {rbt} | STLC, of {stlc} | all |\n|---|---|---|---|---|---|"
    );
    let (mut sizes, mut gave_up) = (Vec::new(), 0);
    for cases in [1_000, 20_000] {
        row("plausible", cases, |workload, p, seed| {
            let report = run(workload, p, cases, seed);
            gave_up += usize::from(report.verdict() == Verdict::GaveUp);
            let task = (workload as usize, MUTANT.get(), p);
            sizes.extend(report.witness().map(|witness| (task, records(witness))));
            report.witness().is_some()
        });
    }
    let smallest = sizes
        .iter()
        .filter(|(task, size)| sizes.iter().all(|(other, least)| other != task || size <= least));
    println!(
        "\n{} of plausible's {} witnesses are the smallest seen for their task; {gave_up} runs gave up",
        smallest.count(),
        sizes.len()
    );
}

/// Apart from plausible's, since it takes far longer.
pub fn peers_table() {
    row("proptest", 1_000, peers::finder(peers::in_proptest, 1_000));
    row("hegeltest", 1_000, peers::finder(peers::in_hegel, 1_000));
}
