struct Counter(u32);

#[plausible::machine]
impl Counter {
    #[step]
    fn one() -> Self {
        Counter(1)
    }

    #[start]
    fn new() -> Self {
        Counter(0)
    }
}

fn main() {
    assert!(Counter::new().0 < Counter::one().0);
}
