//! Expressions are compiled by rustc and lowered by the front end, and both are run on the same inputs.
//!
//! A file in `cases/` has an expression to a line, over the variables of [`inputs`] and the items in
//! `cases/items.rs`. An indented line continues the one before. Each must be read, and must have the
//! compiled value and panic where that does, unless it ends in `=> declined: REASON` or `=> partial`.
//! A partial model may leave a value open or be too careful, but may not be wrong.

mod compiled;
mod generated;
mod impls;
mod inputs;
mod mir;
mod modelled;
mod random;
mod upstream;

use compiled::{Library, Outcome};
use inputs::Input;
use modelled::Model;
use plausible_frontend::outline::{Outline, outlines_of_std};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

const INPUTS_FOR_A_CASE: usize = 150;

#[derive(PartialEq)]
enum Expectation {
    Exact,
    Partial,
    Declined(String),
}

struct Case {
    expression: String,
    expectation: Expectation,
}

fn cases_in(text: &str) -> Vec<Case> {
    let joined = text.replace("\n ", " ");
    let lines = joined.lines().filter(|line| !line.is_empty() && !line.starts_with("//"));
    let case = |line: &str| {
        let (expression, expectation) = match line.split_once("=> declined: ") {
            Some((expression, reason)) => (expression, Expectation::Declined(reason.to_owned())),
            None => line
                .strip_suffix("=> partial")
                .map_or((line, Expectation::Exact), |start| (start, Expectation::Partial)),
        };
        Case { expression: expression.to_owned(), expectation }
    };
    lines.map(case).collect()
}

fn fault(case: &Case, model: &Model, runs: &[(&Input, &Outcome)]) -> Option<String> {
    let mut imprecision = None;
    for &(input, real) in runs {
        let modelled = model.run(input);
        let difference = format!("{modelled:?} for {real:?}, at {}", input.arguments());
        if modelled.as_ref().is_some_and(|modelled| modelled.contradicts(real)) {
            return Some(format!("WRONG: {difference}"));
        }
        if modelled.as_ref() != Some(real) {
            imprecision = Some(format!("partial: {difference}"));
        }
    }
    match &case.expectation {
        Expectation::Exact => imprecision,
        Expectation::Partial => imprecision.is_none().then(|| "it is exact".to_owned()),
        Expectation::Declined(_) => Some("it is read, and right".to_owned()),
    }
}

/// Checks the cases in these files. Returns the functions of the model of `std` that they ran.
fn check(edition: u32, files: &[&str]) -> BTreeSet<(String, u32)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/against_rustc/cases");
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    let cases: Vec<Case> =
        files.iter().flat_map(|file| cases_in(&read(&format!("{file}.cases")))).collect();
    let expressions: Vec<&str> = cases.iter().map(|case| case.expression.as_str()).collect();
    let mut library =
        Library::write(files[0], &read("items.rs"), "impl std::fmt::Debug", &expressions);
    library.edition = edition;
    let inputs = inputs::draw(0, INPUTS_FOR_A_CASE);
    let (mut faults, mut used) = (Vec::new(), BTreeSet::new());
    for (index, (case, outcomes)) in cases.iter().zip(library.run(&inputs)).enumerate() {
        let found = match (Model::of(&library, index), &case.expectation) {
            (Ok(model), _) => {
                used.extend(model.functions_of_std());
                fault(case, &model, &inputs.iter().zip(&outcomes).collect::<Vec<_>>())
            }
            (Err(why), Expectation::Declined(reason)) if why.contains(reason) => None,
            (Err(why), _) => Some(format!("declined: {why}")),
        };
        faults.extend(found.map(|found| format!("{}\n    {found}", case.expression)));
    }
    assert!(
        faults.is_empty(),
        "{} of {} differ:\n{}",
        faults.len(),
        cases.len(),
        faults.join("\n")
    );
    used
}

/// No expression runs one that only declines, that lowering replaces by a primitive, or that is part
/// of a claim's own grammar.
fn can_be_run(function: &Outline) -> bool {
    let calls = &function.read.as_ref().unwrap().calls;
    let calls_only = |names: &[&str]| calls.iter().all(|call| names.contains(&call.name.as_str()));
    match function.name.as_str() {
        "clone" | "eq" => !calls_only(&["copy", "plain", "equal"]),
        "holds" | "concluded" | "is_within" | "has_distinct_keys" | "are_distinct" => false,
        _ => calls.is_empty() || !calls_only(&["not_read"]),
    }
}

#[test]
fn each_function_in_the_model_of_std_does_what_the_real_one_does() {
    let used = check(2024, &["numbers", "options", "lists", "maps", "iterators", "text", "traits"]);
    let all =
        outlines_of_std().into_iter().filter(can_be_run).map(|own| (own.name, own.place.line));
    let untested: BTreeSet<_> = all.filter(|function| !used.contains(function)).collect();
    assert!(untested.is_empty(), "no case runs these, given with their lines: {untested:?}");
}

#[test]
fn borrows_are_followed() {
    check(2024, &["borrows"]);
}

#[test]
fn no_trap_is_read_wrongly() {
    check(2024, &["traps"]);
}

#[test]
fn macros_are_expanded_as_by_rustc() {
    check(2024, &["macros"]);
}

#[test]
fn names_and_impls_are_those_that_rustc_finds() {
    check(2024, &["names", "inference"]);
}

#[test]
fn an_older_edition_keeps_its_meanings() {
    check(2018, &["edition_2018"]);
}
