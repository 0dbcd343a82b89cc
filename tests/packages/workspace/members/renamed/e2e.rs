#[test]
fn small() {
    plausible::claim!(for x in L[u32], x < 5 || cfg!(feature = "lenient"));
}
