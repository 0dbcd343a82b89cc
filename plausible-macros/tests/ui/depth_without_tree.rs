#[derive(Debug, plausible::Arbitrary)]
struct Rose(Vec<Rose>);

fn main() {
    plausible::claim!(for r in L[Rose, depth <= 3], r.0.len() < 9);
}
