struct Socket;

#[derive(plausible::Arbitrary, plausible::Tree)]
struct Server {
    socket: Socket,
    backups: Vec<Server>,
}

fn main() {}
