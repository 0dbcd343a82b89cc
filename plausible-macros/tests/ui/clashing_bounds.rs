use plausible::{Arbitrary, Tree};

#[derive(Debug, Arbitrary, Tree)]
struct Rose(Vec<Rose>);

fn main() {
    let report = plausible::check!(for r in L[Rose, depth >= 5, depth < 3], r.0.len() < 9);
    println!("{report}");
}
