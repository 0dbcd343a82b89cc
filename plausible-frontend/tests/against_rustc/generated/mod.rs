//! Programs that follow no template, and so can show a misreading that nobody thought of.
//!
//! Each is random text from a grammar in this folder, less the lines that do not compile. Its `probe`s
//! are run as compiled and as lowered. A grammar has few names, so that they often clash. `SELF` is the
//! program's own module. `SOUNDNESS_BATCHES` sets how many batches each gives, and `SOUNDNESS_SEED` which.

mod grammar;
mod pruning;

use crate::compiled::{Library, folder_for};
use crate::inputs::{self, Random};
use crate::modelled::Model;
use crate::random::{on_fresh_thread, setting};
use grammar::Grammar;
use rand::SeedableRng;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

const PROGRAMS_IN_A_BATCH: usize = 24;
const INPUTS_FOR_A_PROBE: usize = 4;
const EDITIONS: [u32; 4] = [2024, 2021, 2018, 2015];
const PROGRAM_START: &str = "pub mod program";

#[derive(Default)]
struct Tally {
    probes: usize,
    /// Those whose models gave the compiled value for some input.
    confirmed: usize,
    declines: BTreeMap<String, usize>,
    faults: Vec<String>,
}

fn batch(grammar: &Grammar, seed: u64) -> String {
    let mut random = Random::seed_from_u64(seed);
    let program = |index: usize| {
        let text = grammar.text("program", &mut random).replace("SELF", &format!("program{index}"));
        format!("{PROGRAM_START}{index} {{\npub struct Probe;\n{text}\n}}\n")
    };
    (0..PROGRAMS_IN_A_BATCH).map(program).collect()
}

/// A call of each probe, with the program that it is in.
fn probes(source: &str) -> Vec<(String, String)> {
    let number = |text: &str| text.chars().take_while(char::is_ascii_digit).collect::<String>();
    let mut probes = Vec::new();
    for program in source.split(PROGRAM_START).skip(1) {
        let lines: Vec<&str> = program.lines().filter(|line| !line.trim().is_empty()).collect();
        for probe in program.split("fn probe").skip(1) {
            let path = format!("program{}::Probe::probe{}", number(program), number(probe));
            let call = format!("{path}(a as i64 % 7, i as i64 % 5)");
            probes.push((call, format!("{PROGRAM_START}{}", lines.join("\n"))));
        }
    }
    probes
}

fn judge(name: &str, grammar: &Grammar, seed: u64, tally: &mut Tally) {
    let edition = EDITIONS[seed as usize % EDITIONS.len()];
    let file = folder_for(name).join("pruned.rs");
    let Some(source) = pruning::pruned(&batch(grammar, seed), edition, &file) else { return };
    let probes = probes(&source);
    let calls: Vec<&str> = probes.iter().map(|(call, _)| call.as_str()).collect();
    let mut library = Library::write(name, &source, "i64", &calls);
    library.edition = edition;
    let inputs = inputs::draw(seed, INPUTS_FOR_A_PROBE);
    for (case, ((call, program), outcomes)) in probes.iter().zip(library.run(&inputs)).enumerate() {
        tally.probes += 1;
        let model = match Model::of(&library, case) {
            Ok(model) => model,
            Err(why) => {
                let reason = why.split(", at ").next().unwrap_or_default();
                *tally.declines.entry(reason.to_owned()).or_default() += 1;
                continue;
            }
        };
        let runs = inputs.iter().zip(&outcomes);
        let runs: Vec<_> =
            runs.filter_map(|(input, real)| Some((input, model.run(input)?, real))).collect();
        tally.confirmed += usize::from(runs.iter().any(|(_, modelled, real)| modelled == *real));
        let wrong = runs.iter().find(|(_, modelled, real)| modelled.contradicts(real));
        tally.faults.extend(wrong.map(|(input, modelled, real)| {
            let arguments = format!("a = {}, i = {}", input.written("a"), input.written("i"));
            format!("WRONG: {call} is {real:?}, not {modelled:?}, at {arguments} (seed {seed}, edition {edition})\n{program}")
        }));
    }
}

fn check(subject: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/against_rustc/generated");
    let text = fs::read_to_string(folder.join(subject).with_extension("grammar")).unwrap();
    let (grammar, mut tally) = (Grammar::new(&text), Tally::default());
    let first = setting("SOUNDNESS_SEED", 0);
    let name = format!("generated-{subject}-{first}");
    for seed in first..first + setting("SOUNDNESS_BATCHES", 1) {
        on_fresh_thread(|| judge(&name, &grammar, seed as u64, &mut tally));
    }
    let Tally { probes, confirmed, declines, faults } = tally;
    let mut declines = Vec::from_iter(declines);
    declines.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    declines.truncate(8);
    println!("{subject}: {probes} probes, {confirmed} confirmed, {} wrong", faults.len());
    declines.iter().for_each(|(reason, count)| println!("    {count} declined: {reason}"));
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert!(confirmed * 5 > probes, "too few were read for this to test much");
}

#[test]
fn random_modules_and_imports_are_resolved_as_by_rustc() {
    check("names");
}

#[test]
fn random_traits_and_impls_give_the_methods_that_rustc_picks() {
    check("methods");
}

#[test]
fn random_bounds_decide_between_impls_as_in_rustc() {
    check("bounds");
}

#[test]
fn random_macros_match_and_bind_as_in_rustc() {
    check("macros");
}

#[test]
fn random_uses_give_a_number_the_type_that_rustc_infers() {
    check("inference");
}

#[test]
fn random_statements_do_what_the_compiled_ones_do() {
    check("execution");
}

#[test]
fn random_chains_of_iterators_take_what_the_real_ones_take() {
    check("iterators");
}

#[test]
fn random_operations_on_integers_give_what_the_real_ones_give() {
    check("integers");
}
