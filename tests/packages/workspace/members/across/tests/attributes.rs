use impostor::{rstest, serial, unheard_of};
use plausible::{Verdict, check};

fn half(x: u32) -> u32 {
    x / 2
}

#[serial]
fn wrapped(x: u32) -> u32 {
    x / 2
}

#[rstest]
#[serial]
fn a_known_attribute_leaves_a_test_as_it_is() {
    assert_eq!(check!(for x in L[u32], half(x) <= x).verdict(), Verdict::Proven);
    let report = check!(for x in L[u32], wrapped(x) <= x);
    assert!(report.declined().is_some_and(|why| why.contains("might rewrite `wrapped`")));
}

#[unheard_of]
#[test]
fn any_other_may_not() {
    let report = check!(for x in L[u32], half(x) <= x);
    assert!(report.declined().is_some_and(|why| why.contains("`#[unheard_of]` might rewrite")));
}
