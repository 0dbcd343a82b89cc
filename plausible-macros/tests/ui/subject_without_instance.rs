#[derive(Debug)]
struct Socket;

fn main() {
    plausible::claim!(for s in L[Socket, depth <= 3], format!("{s:?}").len() > 1);
}
