//! Programs that the Rust project wrote to probe the corners of the language and of `std`.
//!
//! `PLAUSIBLE_RUST_SOURCE` names a copy of its source, and `PLAUSIBLE_ONLY` a part of the names to try.

mod execution;
mod programs;

use crate::mir;
use programs::Program;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::{env, fs, thread};

const STACK: usize = 256 << 20;

/// What `check` makes of each program, in a folder of its own.
fn for_each<T: Send>(
    name: &str,
    check: impl Fn(&Program, &Path) -> Option<T> + Sync,
) -> Vec<(String, T)> {
    let source = env::var_os("PLAUSIBLE_RUST_SOURCE").expect("a copy of Rust's source");
    let only = env::var("PLAUSIBLE_ONLY").unwrap_or_default();
    let mut all = programs::programs(Path::new(&source));
    all.retain(|program| only.split(',').any(|part| program.name.contains(part)));
    println!("{} programs", all.len());
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let check_one = |index: usize| {
        let (program, folder) = (&all[index], scratch.join(index.to_string()));
        fs::create_dir_all(&folder).unwrap();
        // The macro takes a panic for a decline.
        let checked = panic::catch_unwind(AssertUnwindSafe(|| check(program, &folder)));
        fs::remove_dir_all(&folder).unwrap();
        let name = format!("{} ({})", program.name, program.edition);
        Some((name.clone(), checked.inspect_err(|_| println!("{name} was not read")).ok()??))
    };
    let count = thread::available_parallelism().unwrap().get();
    thread::scope(|scope| {
        let start = |first: usize| {
            let share = (first..all.len()).step_by(count);
            let work = || share.filter_map(check_one).collect::<Vec<_>>();
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work).unwrap()
        };
        let workers: Vec<_> = (0..count).map(start).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    })
}

fn assert_none<'a>(differences: impl Iterator<Item = (&'a String, &'a Vec<String>)>) {
    let mut lines: Vec<String> = differences
        .flat_map(|(name, own)| own.iter().map(move |difference| format!("{name}: {difference}")))
        .collect();
    lines.sort();
    assert!(lines.is_empty(), "{} differ:\n{}", lines.len(), lines.join("\n"));
}

#[test]
#[ignore = "needs Rust's source"]
fn they_run_as_their_models_do() {
    let compared = for_each("execution", execution::compare);
    let places: usize = compared.iter().map(|(_, own)| own.places).sum();
    println!("{} were read and run, and {places} panics planted in them", compared.len());
    assert!(places > 0);
    assert_none(compared.iter().map(|(name, own)| (name, &own.differences)));
}

#[test]
#[ignore = "needs Rust's source"]
fn they_are_typed_as_by_rustc() {
    let tallies = for_each("typing", |program, folder| {
        let file = folder.join("typed.rs");
        fs::write(&file, &program.text).unwrap();
        mir::compare(&file, program.edition)
    });
    let compared: usize = tallies.iter().map(|(_, tally)| tally.compared).sum();
    let variables: usize = tallies.iter().map(|(_, tally)| tally.variables).sum();
    println!("{compared} functions of {} programs, with {variables} variables", tallies.len());
    assert!(compared > 0);
    assert_none(tallies.iter().map(|(name, tally)| (name, &tally.differences)));
}
