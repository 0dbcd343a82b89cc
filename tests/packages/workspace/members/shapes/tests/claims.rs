use plausible::{Verdict, check};

#[test]
fn the_impl_is_the_one_that_the_features_pick() {
    let report = check!(for size in L[u32], shapes::sides(size) == 4);
    let expected = if cfg!(feature = "wide") { Verdict::Falsified } else { Verdict::Proven };
    assert_eq!(report.verdict(), expected, "{report}");
}
