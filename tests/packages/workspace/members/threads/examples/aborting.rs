fn main() {
    plausible::claim!(for n in L[u32], if n >= 10 { std::process::abort() });
}
