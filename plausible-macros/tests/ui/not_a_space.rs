fn main() {
    plausible::claim!(for n in "abc", n);
}
