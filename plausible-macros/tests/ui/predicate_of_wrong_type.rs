fn main() {
    plausible::claim!(for n in L[u8], n.count_ones());
}
