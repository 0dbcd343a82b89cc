//! rustc is the judge of what a function calls, and of the types of its variables and its arithmetic.

mod variables;

use plausible_frontend::Location;
use plausible_frontend::outline::{Call, Facts, Outline, outlines};
use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

const CHECKED: [(&str, &str); 3] =
    [("+", "AddWithOverflow("), ("-", "SubWithOverflow("), ("*", "MulWithOverflow(")];

/// Parts of what rustc calls for syntax that we keep as it is written: places, `for`, `?`, ranges
/// and the standard macros.
const IMPLIED: &str = "::deref ::index ::into_iter ::next ::branch ::from_residual ::drop ::format \
    Arguments:: Vec::new ::new_uninit RangeInclusive::new";

#[derive(Debug, Default)]
pub struct Tally {
    functions: usize,
    read: usize,
    pub compared: usize,
    pub variables: usize,
    pub differences: Vec<String>,
    /// These are differences too, unless some code cannot be reached.
    unmatched: Vec<String>,
}

/// None if the library does not build alone.
fn mir_of(root: &Path, edition: u32) -> Option<String> {
    let mut rustc = Command::new("rustc");
    rustc.args([
        "--crate-type=lib",
        "--crate-name=subject",
        "--emit=mir=-",
        "--cap-lints=allow",
        "--cfg=feature=\"std\"",
    ]);
    // An error may leave a file behind.
    rustc.args(["--out-dir", env!("CARGO_TARGET_TMPDIR")]);
    let output = rustc.arg(format!("--edition={edition}")).arg(root).output().unwrap();
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The text of a function and of its closures, if just one function can be meant.
fn text_of(function: &Outline, mir: &str) -> Option<String> {
    let owner =
        function.owner.as_ref().map(|owner| format!("<impl at {}:{}:", owner.file, owner.line));
    let (mut text, mut count) = (String::new(), 0);
    for item in mir.split("\nfn ").skip(1) {
        let path = item.split_once("(").map_or("", |(path, _)| path);
        let own = path.split("::{closure").next().unwrap_or_default();
        let has_owner = owner.as_ref().map_or(!own.contains('<'), |owner| own.contains(owner));
        if has_owner && own.rsplit("::").next() == Some(&function.name) {
            count += usize::from(own == path);
            text.push_str(item.split("\n}\n").next().unwrap_or_default());
            text.push_str("\nEND\n");
        }
    }
    (count == 1).then_some(text)
}

/// The types at which this operation is checked for overflow.
fn checked_types(text: &str, operation: &str) -> BTreeSet<String> {
    let mut types = BTreeSet::new();
    for body in text.split("\nEND\n") {
        for line in body.lines().filter(|line| line.contains(operation)) {
            let declaration = format!(" {}: (", line.trim().split(' ').next().unwrap());
            types.extend(
                body.split_once(&declaration)
                    .and_then(|(_, ty)| ty.split(',').next())
                    .map(str::to_owned),
            );
        }
    }
    types
}

/// A function as MIR names it, without the arguments in `::<..>`.
fn without_turbofish(path: &str) -> String {
    let (mut plain, mut rest) = (String::new(), path.replace("->", ""));
    while let Some(start) =
        rest.match_indices("::<").map(|(at, _)| at).find(|&at| !rest[at..].starts_with("::<impl "))
    {
        let mut depth = 0;
        let closes = |&(_, mark): &(usize, char)| {
            depth += i32::from(mark == '<') - i32::from(mark == '>');
            mark == '>' && depth == 0
        };
        let Some((end, _)) = rest[start..].char_indices().find(closes) else { break };
        plain += &rest[..start];
        rest = rest[start + end + 1..].to_owned();
    }
    plain + &rest
}

/// The owner and the name of each function that is called.
fn calls_in(text: &str) -> Vec<(String, String)> {
    let call = |line: &str| {
        let called = without_turbofish(line.split_once(" = ")?.1.split_once(") -> [return")?.0);
        let mut depth = 0;
        let opens = |mark: char| {
            depth += i32::from(mark == '<') - i32::from(mark == '>');
            mark == '(' && depth == 0
        };
        let path = &called[..called.find(opens)?];
        let (owner, name) = path.rsplit_once("::").unwrap_or(("", path));
        Some((owner.to_owned(), name.to_owned()))
    };
    text.lines().filter_map(call).collect()
}

/// Whether rustc's owner of a function is ours: the same trait or none, and the same type.
fn is_same(call: &Call, (owner, name): &(String, String)) -> bool {
    let mentions = |text: &str, word: &str| {
        text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|own| own == word)
    };
    let is_outermost = |&(at, _): &(usize, &str)| {
        owner[..at].matches('<').count() == owner[..at].matches('>').count() + 1
    };
    let cut = owner.match_indices(" as ").find(is_outermost).map(|(at, _)| owner.split_at(at));
    let (ty, of) = cut.map_or((owner.as_str(), None), |(ty, of)| (ty, Some(of)));
    *name == call.name
        && call.of_type.as_ref().is_none_or(|own| mentions(ty, own))
        && match (&call.of_trait, of) {
            (Some(own), Some(of)) => mentions(of, own),
            (own, of) => own.is_none() && (of.is_none() || !owner.starts_with('<')),
        }
}

fn our_types(facts: &Facts, operator: &str) -> BTreeSet<String> {
    facts.operators.iter().filter(|own| own.0 == operator).map(|own| own.1.clone()).collect()
}

/// What we have and MIR lacks. It lacks what cannot be reached, too.
fn only_ours(facts: &Facts, text: &str) -> Vec<String> {
    let (mut found, calls) = (Vec::new(), calls_in(text));
    for (operator, operation) in CHECKED {
        let mut types = &our_types(facts, operator) - &checked_types(text, operation);
        // With a reference on its right, an operator is a call.
        types.retain(|ty| !text.contains(&format!("<{ty} as ")));
        found.extend(
            types.iter().map(|ty| format!("we have `{operator}` at {ty}, and rustc does not")),
        );
    }
    // The model of `std` has functions of its own, and MIR has no call for an operator on integers.
    for call in facts.calls.iter().filter(|call| !call.is_std) {
        let is_passed = text.matches(&call.name).count()
            > calls.iter().filter(|own| own.1 == call.name).count();
        if !calls.iter().any(|own| is_same(call, own)) && !is_passed {
            found.push(format!(
                "we call `{}` of {:?} for {:?}, and rustc does not",
                call.name, call.of_trait, call.of_type
            ));
        }
    }
    found
}

fn only_theirs(facts: &Facts, text: &str, defined: &BTreeSet<&str>) -> Vec<String> {
    let (mut found, calls) = (Vec::new(), calls_in(text));
    // The cast of an enum adds to a constant.
    let is_cast =
        |line: &&str| line.contains("AddWithOverflow(const ") && line.contains("{constant#");
    let written = text.lines().filter(|line| !is_cast(line)).collect::<Vec<_>>().join("\n");
    for (operator, operation) in CHECKED {
        let types = &checked_types(&written, operation) - &our_types(facts, operator);
        found.extend(
            types.iter().map(|ty| format!("rustc has `{operator}` at {ty}, and we do not")),
        );
    }
    let has_try = facts.calls.iter().any(|own| own.name == "from_residual");
    let is_implied = |(owner, name): &&(String, String)| {
        IMPLIED.split(' ').any(|part| format!("{owner}::{name}").contains(part))
            || owner == "<str as PartialEq>"
            || (owner.contains(" as Fn") && name.starts_with("call"))
            || (has_try && name == "from")
    };
    for call in calls.iter().filter(|call| !is_implied(call)) {
        let is_in_question =
            defined.contains(call.1.as_str()) || facts.calls.iter().any(|own| own.name == call.1);
        if is_in_question && !facts.calls.iter().any(|own| is_same(own, call)) {
            found.push(format!("rustc calls `{}::{}`, and we do not", call.0, call.1));
        }
    }
    found
}

/// None if there is nothing to compare.
pub fn compare(root: &Path, edition: u32) -> Option<Tally> {
    let location = Location::in_library("subject", root, edition, vec!["std".to_owned()]).ok()?;
    let mut tally = Tally::default();
    let functions = outlines(&location);
    let is_worth_building = |own: &Outline| {
        own.read.as_ref().is_ok_and(|facts| !facts.calls.is_empty() || !facts.variables.is_empty())
    };
    let mir = functions.iter().any(is_worth_building).then(|| mir_of(root, edition))??;
    let defined = functions.iter().map(|function| function.name.as_str()).collect();
    for function in &functions {
        tally.functions += 1;
        let Ok(facts) = &function.read else { continue };
        tally.read += 1;
        let Some(text) = text_of(function, &mir) else { continue };
        tally.compared += 1;
        let bodies: Vec<&str> = text.split("\nEND\n").collect();
        let (variables, mistyped) = variables::compare(&facts.variables, &bodies);
        tally.variables += variables;
        let placed = |what: &String| format!("`{}` {}: {what}", function.name, function.place);
        tally
            .differences
            .extend(only_theirs(facts, &text, &defined).iter().chain(&mistyped).map(placed));
        tally.unmatched.extend(only_ours(facts, &text).iter().map(placed));
    }
    Some(tally)
}

#[test]
fn our_own_cases_are_read_as_rustc_reads_them() {
    let tally =
        compare(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/library.rs"), 2024)
            .unwrap();
    assert!(
        tally.differences.is_empty()
            && tally.unmatched.is_empty()
            && tally.read == tally.functions
            && tally.compared >= 10
            && tally.variables >= 5,
        "{tally:#?}"
    );
}

/// `PLAUSIBLE_CRATES` names a folder of packages, such as `cargo vendor` makes.
#[test]
#[ignore = "needs published crates"]
fn published_crates_are_read_as_rustc_reads_them() {
    let mut differences = Vec::new();
    for package in
        fs::read_dir(env::var_os("PLAUSIBLE_CRATES").expect("a folder of packages")).unwrap()
    {
        let package = package.unwrap().path();
        let manifest = fs::read_to_string(package.join("Cargo.toml")).unwrap_or_default();
        let edition = manifest
            .split_once("\nedition = \"")
            .map_or(2015, |(_, rest)| rest[..4].parse().unwrap());
        let Some(tally) = compare(&package.join("src/lib.rs"), edition) else { continue };
        println!(
            "{}: {} functions, {} read, {} compared, with {} variables",
            package.display(),
            tally.functions,
            tally.read,
            tally.compared,
            tally.variables
        );
        differences.extend([tally.differences, tally.unmatched].concat());
    }
    assert!(differences.is_empty(), "{differences:#?}");
}
