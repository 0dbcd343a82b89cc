//! The cache saves the search, and changes no verdict.

use crate::support::involution;
use plausible_prover::{Problem, answer};
use std::fs;
use std::path::{Path, PathBuf};

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("proof-cache").join(name);
    drop(fs::remove_dir_all(&folder));
    folder
}

/// Whether it is proven, and whether that took a search.
fn run(mut problem: Problem, folder: &Path) -> (bool, bool) {
    let answer = answer(&mut problem, Some(folder));
    (answer.outcome.is_ok(), answer.steps > 0)
}

fn only_file(folder: &Path) -> PathBuf {
    let mut files: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 1);
    files.remove(0)
}

fn falsehood() -> Problem {
    let mut problem = involution(0);
    problem.truth = problem.truth.map(|truth| problem.program.not(truth));
    problem
}

#[test]
fn proofs_and_declines_are_found_once() {
    let folder = folder("once");
    for is_first in [true, false] {
        assert_eq!(run(involution(0), &folder), (true, is_first));
        assert_eq!(run(falsehood(), &folder), (false, is_first));
    }
    assert_eq!(run(involution(9), &folder), (true, false));
    assert_eq!(run(Problem { effort: 2, ..involution(0) }, &folder), (true, true));
}

#[test]
fn a_damaged_file_is_searched_again() {
    let folder = folder("damaged");
    run(involution(0), &folder);
    let file = only_file(&folder);
    let whole = fs::read(&file).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for damaged in [&[][..], &whole[..whole.len() - 1], &flipped] {
        fs::write(&file, damaged).unwrap();
        assert_eq!(run(involution(0), &folder), (true, true));
    }
}

#[test]
fn the_file_of_another_claim_is_not_believed() {
    let (true_folder, false_folder) = (folder("true"), folder("false"));
    run(involution(0), &true_folder);
    run(falsehood(), &false_folder);
    fs::copy(only_file(&true_folder), only_file(&false_folder)).unwrap();
    assert_eq!(run(falsehood(), &false_folder), (false, true));
}

#[test]
fn a_folder_that_cannot_be_made_is_done_without() {
    let folder = folder("unwritable");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("file"), "").unwrap();
    assert_eq!(run(involution(0), &folder.join("file/below")), (true, true));
}
