//! The prover on published crates. Cargo fetches them into `target/`; none is kept here.
//!
//! `claims [NAME..]` runs the claims in `claims/`, and `mir` compares the front end with rustc.

mod claims;
mod fetch;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, error, fs};

type Outcome<T> = Result<T, Box<dyn error::Error>>;

fn home() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn checkout() -> PathBuf {
    home().join("../..")
}

fn scratch(name: &str) -> PathBuf {
    home().join("../target/published").join(name)
}

fn mir() -> Outcome<()> {
    let listed = fs::read_to_string(home().join("mir.txt"))?;
    let folder = fetch::packages("mir", listed.split_whitespace())?;
    let test = "test -p plausible-frontend --test against_rustc published -- --ignored --nocapture";
    let mut cargo = Command::new("cargo");
    cargo.args(test.split(' ')).env("PLAUSIBLE_CRATES", folder).current_dir(checkout());
    if cargo.status()?.success() { Ok(()) } else { Err("the comparison failed".into()) }
}

fn main() -> Outcome<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments.split_first() {
        Some((command, only)) if command == "claims" => claims::run(only),
        Some((command, [])) if command == "mir" => mir(),
        _ => Err("usage: crates-bench claims [NAME..] | mir".into()),
    }
}
