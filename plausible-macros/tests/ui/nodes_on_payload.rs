fn main() {
    plausible::claim!(for v in L[Vec<u8>, nodes <= 3], v.len() < 9);
}
