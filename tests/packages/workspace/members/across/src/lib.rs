#![cfg(test)]

use plausible::{Report, Verdict, check};

#[derive(PartialEq)]
struct Plain(u32);

#[derive(impostor::Tidy)]
struct Tidied(u32);

mod imported {
    use impostor::PartialEq;

    #[derive(PartialEq)]
    pub struct Id(pub u32);
}

fn assert_declined(report: &Report, reason: &str) {
    assert!(report.declined().is_some_and(|why| why.contains(reason)), "{report}");
}

#[test]
fn a_renamed_dependency_is_the_package_that_it_names() {
    let report = check!(for size in L[u32], shapes::sides(size) == 4);
    assert_eq!(report.verdict(), Verdict::Proven, "{report}");
    assert_declined(&check!(for size in L[u32], geometry::sides(size) == 4), "at size = 7340033");
}

#[test]
fn a_derive_with_a_standard_name_is_not_the_standard_one() {
    let report = check!(for n in L[u32], (|| Plain(n) == Plain(n))());
    assert_eq!(report.verdict(), Verdict::Proven, "{report}");
    let report = check!(for n in L[u32], (|| imported::Id(n) == imported::Id(n))());
    assert_declined(&report, "the derive `PartialEq`");
}

#[test]
fn a_derive_may_add_a_drop() {
    assert_declined(&check!(for n in L[u32], Tidied(n).0 == n), "the derive `impostor::Tidy`");
}

#[test]
fn rustc_is_asked_whether_the_type_of_a_variable_has_one() {
    #[derive(Debug, plausible::Arbitrary, impostor::Tidy)]
    struct Dropped(u32);
    #[derive(Debug, plausible::Arbitrary, impostor::PartialEq)]
    struct Compared(u32);
    let report = check!(for own in L[Dropped], Dropped(own.0).0 == own.0);
    assert_ne!(report.verdict(), Verdict::Proven, "{report}");
    assert_declined(&report, "Dropped");
    let report = check!(for own in L[Compared], Compared(own.0).0 == own.0);
    assert_eq!(report.verdict(), Verdict::Proven, "{report}");
}
