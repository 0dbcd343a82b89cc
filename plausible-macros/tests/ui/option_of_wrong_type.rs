fn main() {
    plausible::claim!(for n in L[u8], n < 9; timeout = 10);
}
