#[derive(plausible::Tree)]
struct Rose(Vec<Rose>);

fn main() {}
