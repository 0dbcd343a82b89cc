struct Counter(u32);

#[plausible::machine]
impl Counter {
    #[step]
    fn bump(&mut self) {
        self.0 += 1;
    }
}

fn main() {
    Counter(0).bump();
}
