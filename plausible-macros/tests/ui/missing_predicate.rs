fn main() {
    plausible::claim!(for n in L[u8]);
}
