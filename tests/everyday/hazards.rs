//! The extreme members are run before any random draw, so they are found on every seed.

use crate::support::*;
use plausible::{Arbitrary, Tree, check, depth, nodes, width};

#[test]
fn the_smallest_member_is_the_first_case() {
    let report = check!(for c in L[Comment, depth in [3, 9]], nodes(c) > 3; seed = 1);
    assert_eq!((report.cases(), report.witness()), (1, Some(&*format!("c = {:?}", chain(3)))));
}

#[test]
fn the_deepest_widest_and_largest_members_are_run() {
    has_witness(
        &check!(for c in L[Comment, depth <= 90], depth(c) < 90; cases = 1, seed = 1),
        &format!("c = {:?}", chain(90)),
    );
    has_witness(
        &check!(for c in L[Comment, width <= 70, depth <= 4], width(c) < 70; cases = 1, seed = 1),
        &format!("c = {:?}", comment(vec![chain(1); 70])),
    );
    says(
        &check!(for r in L[Rose, nodes <= 1_200], nodes(r) < 1_200; cases = 1, seed = 1),
        "1200 nodes>",
    );
    says(
        &check!(for r in L[Rose, depth <= 4, width <= 3], nodes(r) < 40; cases = 1, seed = 1),
        "40 vs 40",
    );
}

#[test]
fn edge_payloads_are_run_inside_trees() {
    #[derive(Debug, Arbitrary, Tree)]
    struct Account(i64, Vec<Account>);
    let report = check!(for a in L[Account, depth <= 5], a.1.iter().all(|child| child.0 != i64::MIN); cases = 1, seed = 1);
    has_witness(&report, "a = Account(0, [Account(-9223372036854775808, [])])");
}

#[test]
fn the_extremes_of_several_variables_meet() {
    let report = check!(for a in L[i64], for b in L[i64], (a, b) != (i64::MIN, i64::MAX); cases = 1, seed = 1);
    has_witness(&report, &format!("a = {}, b = {}", i64::MIN, i64::MAX));
}

#[test]
fn the_longest_collection_is_run() {
    says(
        &check!(for v in L[Vec<u8>, len <= 700], v.len() < 700; cases = 1, seed = 1),
        "700 vs 700",
    );
}
