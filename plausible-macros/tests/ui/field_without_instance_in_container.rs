struct Socket;

#[derive(plausible::Arbitrary)]
enum Pool {
    Closed,
    Open(Vec<Option<Socket>>),
}

fn main() {}
