//! How many claims the macro proves, and what each costs it.

use crate::package::{Expansion, Package, checkout};
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

fn read(file: &Path) -> String {
    fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()))
}

fn median_and_worst(expansions: &[Expansion]) -> String {
    let mut times: Vec<Duration> = expansions.iter().map(|expansion| expansion.time).collect();
    times.sort();
    format!("{} | {}", times[times.len() / 2].as_millis(), times[times.len() - 1].as_millis())
}

fn row(package: &Package, name: &str, source: &str, effort: u32) {
    package.forget_proofs();
    let (first, cached) = (package.expansions(source, effort), package.expansions(source, effort));
    let proofs = first.iter().filter(|expansion| expansion.has_proof).count();
    let (claims, times) = (first.len(), median_and_worst(&first));
    println!(
        "| {name} | {effort} | {claims} | {proofs} | {times} | {} |",
        median_and_worst(&cached)
    );
}

/// Writes modules of 100,000 lines in all, and returns their declarations.
fn filler(package: &Package) -> String {
    let function = |n: usize| {
        format!(
            "/// Filler.\npub fn f{n}(a: usize) -> usize {{\n    let b = a / {};\n    b + \"text\".len()\n}}\n",
            n + 1
        )
    };
    let module = |n: usize| {
        package.write(&format!("src/filler{n}.rs"), &(0..100).map(function).collect::<String>());
        format!("pub mod filler{n};\n")
    };
    (0..200).map(module).collect()
}

/// Copies the modules of one of our tests, and returns its root.
fn copy_of_test(package: &Package, name: &str) -> String {
    let folder = checkout().join("tests").join(name);
    for entry in fs::read_dir(&folder).expect("the tests are in the checkout").flatten() {
        if entry.file_name() != "main.rs" {
            package.write(&format!("src/{}", entry.file_name().display()), &read(&entry.path()));
        }
    }
    read(&folder.join("main.rs"))
}

pub fn table() {
    let package = Package::of_ours();
    println!(
        "| Claims | Effort | Count | Proofs | Median ms | Worst ms | Cached median | Cached worst |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    row(&package, "small folds", &copy_of_test(&package, "proofs"), 1);
    let everyday = copy_of_test(&package, "idiomatic");
    row(&package, "everyday programs", &everyday, 1);
    row(&package, "the same, in 100,000 lines", &(everyday + &filler(&package)), 1);

    let mut problems = vec![checkout().join("bench/claims-bench/problems/textbook.rs")];
    if let Some(data) = env::var_os("PLAUSIBLE_DATA") {
        problems.extend(
            ["isaplanner.rs", "prod.rs"].map(|file| Path::new(&data).join("tip").join(file)),
        );
    }
    for file in problems {
        for effort in [1, 10] {
            row(
                &package,
                &file.file_stem().unwrap_or_default().to_string_lossy(),
                &read(&file),
                effort,
            );
        }
    }
}
