#[derive(plausible::Arbitrary, plausible::Tree)]
#[plausible(len = 0..=3)]
struct Name(String);

fn main() {}
