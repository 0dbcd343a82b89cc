async fn store(n: u8) -> bool {
    n < 9
}

fn main() {
    plausible::claim!(for n in L[u8], store(n).await);
}
