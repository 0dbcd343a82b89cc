use plausible::{Verdict, check};

#[test]
fn its_functions_are_read() {
    let report = check!(for size in L[u32], plugin::half(size) <= size);
    assert_eq!(report.verdict(), Verdict::Proven, "{report}");
}

#[test]
fn its_features_and_dependencies_are_known_after_one_build() {
    let report = check!(for size in L[u32], plugin::has_sides(size) && plugin::is_narrow(size));
    assert_eq!(report.verdict() == Verdict::Proven, !cfg!(feature = "wide"), "{report}");
}
