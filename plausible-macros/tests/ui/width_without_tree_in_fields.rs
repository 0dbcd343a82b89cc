#[derive(Debug, plausible::Arbitrary)]
struct Point(u8, u8);

#[derive(Debug, plausible::Arbitrary)]
struct Path(Vec<Point>, Option<Box<Path>>);

fn main() {
    plausible::claim!(for p in L[Path, width <= 3], p.0.len() < 9);
}
