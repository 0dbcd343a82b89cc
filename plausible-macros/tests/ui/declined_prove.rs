use plausible::{Arbitrary, Tree};

#[derive(Debug, Arbitrary, Tree)]
struct Rose(Vec<Rose>);

fn size(rose: &Rose) -> usize {
    1 + rose.0.iter().map(size).sum::<usize>()
}

fn main() {
    plausible::prove!(for r in L[Rose, depth <= 20], size(r) >= 2);
}
