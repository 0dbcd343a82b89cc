#[derive(plausible::Arbitrary)]
struct Pair {
    #[plausible(computed = b + 1)]
    a: u8,
    #[plausible(computed = a - 1)]
    b: u8,
}

fn main() {}
