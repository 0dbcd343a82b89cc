#[derive(plausible::Arbitrary)]
struct Job {
    #[plausible(range = 1..=5)]
    name: String,
}

fn main() {}
