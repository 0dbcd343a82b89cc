use plausible::{Arbitrary, Tree};

#[derive(Debug, Arbitrary, Tree)]
struct Rose(Vec<Rose>);

fn main() {
    plausible::claim!(for r in L[Rose, len <= 3], r.0.len() < 9);
}
