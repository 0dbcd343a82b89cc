//! Generated code is silent.

use crate::scratch::Scratch;

#[test]
#[ignore = "builds packages, and needs clippy"]
fn under_pedantic_clippy_in_both_editions() {
    let line = "cargo clippy -p strict-2021 -p strict-2024 --all-targets -- -D warnings";
    Scratch::new().run(line).passes();
}
