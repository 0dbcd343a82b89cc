#[derive(plausible::Arbitrary, plausible::Tree)]
struct Endless {
    next: Box<Endless>,
}

fn main() {}
