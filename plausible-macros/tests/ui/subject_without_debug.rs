#[derive(plausible::Arbitrary)]
struct Port(u16);

fn main() {
    plausible::claim!(for p in L[Port], p.0 > 0);
}
