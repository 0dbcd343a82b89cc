//! A program's `main` is run, and so is its model. They must agree on whether it panics, and on which
//! places it reaches: a panic is planted at each place in turn, and the model must meet it.

use super::programs::Program;
use crate::compiled::Outcome;
use crate::modelled::outcome_of;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

const MAX_PLACES: usize = 40;
const SUBJECT: &str = "\npub fn subject() -> bool { let _ = main(); true }\n";

pub struct Compared {
    pub places: usize,
    pub differences: Vec<String>,
}

/// The offsets at which a statement can be put: in a function or a branch, or before an assertion.
fn places(text: &str) -> Vec<usize> {
    let (mut places, mut offset) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let code = line.split("//").next().unwrap_or_default();
        let starts = |words: &[&str]| words.iter().any(|word| code.trim_start().starts_with(word));
        let ends = |marks: &[&str]| marks.iter().any(|mark| code.trim_end().ends_with(mark));
        let function = code.find("fn ").filter(|_| !code.contains("const "));
        if let Some(brace) = function.and_then(|at| Some(at + code[at..].find(" {")?)) {
            places.push(offset + brace + 2);
        } else if starts(&["if ", "for ", "while ", "} else"]) && ends(&["{"]) || ends(&["| {"]) {
            places.push(offset + code.trim_end().len());
        } else if starts(&["assert"]) && ends(&[";"]) {
            places.push(offset);
        }
        offset += line.len();
    }
    let stride = places.len().div_ceil(MAX_PLACES).max(1);
    places.into_iter().step_by(stride).collect()
}

/// Whether it panics, and the places that it reaches. None if it does not build.
fn run(program: &Program, places: &[usize], folder: &Path) -> Option<(bool, Vec<usize>)> {
    let mut text = program.text.clone();
    for place in places.iter().rev() {
        text.insert_str(*place, &format!("eprintln!(\"\\nreached {place}\");"));
    }
    let (file, executable) = (folder.join("compiled.rs"), folder.join("compiled"));
    fs::write(&file, text).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args([&format!("--edition={}", program.edition), "--cap-lints=allow"]);
    rustc.arg(file).arg("-o").arg(&executable).stderr(Stdio::null());
    if !rustc.status().unwrap().success() {
        return None;
    }
    let output = Command::new(executable).output().ok()?;
    // It may abort, or run out of stack.
    output.status.code()?;
    let printed = String::from_utf8_lossy(&output.stderr);
    let is_reached = |place: &usize| printed.contains(&format!("\nreached {place}\n"));
    Some((printed.contains(" panicked at "), places.iter().copied().filter(is_reached).collect()))
}

/// None if the program is not read, or does not build, or does nothing.
pub fn compare(program: &Program, folder: &Path) -> Option<Compared> {
    let modelled = |name: &str, text: &str| {
        let file = folder.join(format!("{name}.rs"));
        fs::write(&file, format!("{text}{SUBJECT}")).unwrap();
        outcome_of(&file, program.edition, "subject() == true")
    };
    if program.text.contains("fn main() {}") {
        return None;
    }
    let outcome = modelled("whole", &program.text)?;
    let all = places(&program.text);
    let (panics, reached) = run(program, &all, folder).or_else(|| run(program, &[], folder))?;
    let mut differences = Vec::new();
    // The model asks that any value could be dropped, whether or not one is.
    let may_be_too_careful = !panics && program.text.contains(" Drop for ");
    if panics != (outcome == Outcome::Panic) && !may_be_too_careful {
        differences.push(format!("only {} panics", if panics { "rustc's" } else { "the model" }));
    }
    let reached = if outcome == Outcome::Panic { Vec::new() } else { reached };
    for &place in &reached {
        let mut text = program.text.clone();
        text.insert_str(place, "if true { panic!() }");
        if modelled(&format!("at_{place}"), &text) == Some(Outcome::Safe) {
            let line = program.text[..place].matches('\n').count() + 1;
            differences.push(format!("the model does not reach line {line}"));
        }
    }
    Some(Compared { places: reached.len(), differences })
}
