#[derive(plausible::Arbitrary)]
struct Job {
    #[plausible(len = 1..=5)]
    tries: u8,
}

fn main() {}
