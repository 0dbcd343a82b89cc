//! The tables of docs/benchmarks.md. Name the ones wanted, or none for all.

mod bugs;
mod bugs_in_peers;
mod builds;
mod costs;
mod etna;
mod machines;
mod package;
mod peers;
#[path = "../../../tests/planted/mod.rs"]
mod planted;
mod proofs;
mod sampling;
mod structures;
mod subjects;

use std::process::ExitCode;
use std::time::{Duration, Instant};

const TABLES: [(&str, fn()); 10] = [
    ("bugs", bugs::table),
    ("bugs-peers", bugs_in_peers::table),
    ("etna", etna::table),
    ("etna-peers", etna::peers_table),
    ("machines", machines::table),
    ("structures", structures::table),
    ("sampling", sampling::table),
    ("costs", costs::table),
    ("macro", proofs::table),
    ("builds", builds::table),
];

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    if let Some(unknown) = wanted.iter().find(|name| TABLES.iter().all(|(known, _)| known != name))
    {
        eprintln!(
            "unknown table `{unknown}`; the tables are {}",
            TABLES.map(|(name, _)| name).join(", ")
        );
        return ExitCode::from(2);
    }
    for (name, table) in TABLES
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        println!("\n## {name} ({})\n", if cfg!(debug_assertions) { "debug" } else { "release" });
        table();
    }
    ExitCode::SUCCESS
}

/// The shortest of several runs, which is the one least disturbed by other work.
fn best_of<T>(runs: usize, mut work: impl FnMut() -> T) -> (Duration, T) {
    let timed = |_| {
        let start = Instant::now();
        let result = work();
        (start.elapsed(), result)
    };
    (0..runs).map(timed).min_by_key(|(time, _)| *time).expect("there is a run")
}
