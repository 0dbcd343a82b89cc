#[derive(plausible::Arbitrary)]
struct Job {
    #[plausible(max = 5)]
    tries: u8,
}

fn main() {}
