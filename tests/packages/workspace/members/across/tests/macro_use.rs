#[macro_use]
extern crate impostor;

#[derive(PartialEq)]
struct Id(u32);

#[test]
fn a_derive_that_macro_use_brings_is_not_the_standard_one() {
    let report = plausible::check!(for n in L[u32], (|| Id(n) == Id(n))());
    assert!(report.declined().is_some_and(|why| why.contains("the derive `PartialEq`")), "{report}");
}
