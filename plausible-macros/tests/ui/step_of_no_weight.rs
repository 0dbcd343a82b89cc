struct Counter(u32);

#[plausible::machine]
impl Counter {
    #[step(weight = 0)]
    fn bump(&mut self) {
        self.0 += 1;
    }

    #[start]
    fn new() -> Self {
        Counter(0)
    }
}

fn main() {
    Counter::new().bump();
}
