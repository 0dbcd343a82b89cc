#[derive(plausible::Arbitrary, plausible::Tree)]
enum Step {
    #[plausible(range = 1..=5)]
    Retry(u8),
    Done,
}

fn main() {}
