//! True claims about published crates, each run in a copy of its crate that has the derives.
//!
//! `claims/BATCH/name@version.rs` is the body of a test module. Its first lines say how the crate
//! is changed, each as `//! FILE | PLACE | TEXT`: the text, by default our derives, goes before the
//! first such place. The module goes at the end of the first file named.

use crate::{Outcome, checkout, fetch, home, scratch};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const DERIVES: &str = "#[derive(::plausible::Arbitrary, ::plausible::Tree)]";
const MODULE_START: &str = r#"
#[cfg(test)]
#[allow(warnings, unused, rust_2018_idioms)]
mod claims {
use super::*;
use plausible::{check, depth, leaves, nodes};
use std::{format, prelude::v1::*, println, vec};
fn tell(report: ::plausible::Report) {
    println!("\nverdict\t{:?}\t{:?}", report.verdict(), report.to_string());
}
"#;
/// The crate's own tests are not run, so what only they need is not fetched.
const DROPPED_TABLES: [&str; 6] =
    ["dev-dependencies", "[test]", "[bench]", "[example]", "lints", "profile"];

struct Subject {
    batch: String,
    package: String,
    claims: String,
}

#[derive(Default)]
struct Tally {
    claims: usize,
    read: usize,
    proven: usize,
}

fn entries(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let mut paths: Vec<_> =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Outcome<_>>()?;
    paths.sort();
    Ok(paths)
}

fn subjects() -> Outcome<Vec<Subject>> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut subjects = Vec::new();
    for batch in entries(&home().join("claims"))? {
        for file in entries(&batch)? {
            let claims = fs::read_to_string(&file)?;
            subjects.push(Subject { batch: stem(&batch), package: stem(&file), claims });
        }
    }
    Ok(subjects)
}

fn copy_without_tests(from: &Path, to: &Path) -> Outcome<()> {
    fs::create_dir_all(to)?;
    for path in entries(from)? {
        let target = to.join(path.strip_prefix(from)?);
        if path.is_dir() {
            copy_without_tests(&path, &target)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let source = fs::read_to_string(&path)?.replace("#[test]", "#[cfg(test)]");
            let without = ["cfg(", "cfg_attr(", "all("].iter().fold(source, |source, open| {
                source.replace(&format!("{open}test"), &format!("{open}any()"))
            });
            fs::write(target, without)?;
        } else {
            fs::copy(&path, target)?;
        }
    }
    Ok(())
}

fn append(file: &Path, text: &str) -> Outcome<()> {
    Ok(fs::write(file, fs::read_to_string(file)? + text)?)
}

/// Makes a copy of the crate with its derives and claims.
fn adopt(subject: &Subject, sources: &Path) -> Outcome<PathBuf> {
    let name = subject.package.replace('@', "-");
    let root = scratch(&name);
    copy_without_tests(&sources.join(name), &root)?;
    let manifest = fs::read_to_string(root.join("Cargo.toml"))?;
    let is_kept = |table: &&str| {
        let header = table.lines().next().unwrap_or_default();
        !DROPPED_TABLES.iter().any(|dropped| header.contains(dropped))
    };
    let kept: Vec<&str> = manifest.split("\n[").filter(is_kept).collect();
    let ours = format!("\n[workspace]\n[dependencies.plausible]\npath = {:?}\n", checkout());
    fs::write(root.join("Cargo.toml"), kept.join("\n[") + &ours)?;
    fs::copy(checkout().join("Cargo.lock"), root.join("Cargo.lock"))?;

    let (edits, code): (Vec<&str>, Vec<&str>) =
        subject.claims.lines().partition(|line| line.starts_with("//! "));
    for (index, edit) in edits.iter().enumerate() {
        let parts: Vec<&str> = edit["//! ".len()..].splitn(3, " | ").collect();
        let file = root.join(parts[0]);
        let mut source = fs::read_to_string(&file)?;
        let place = parts.get(1).and_then(|place| source.find(place));
        let place = place.ok_or(format!("{}: `{edit}` names no place", subject.package))?;
        source.insert_str(place, parts.get(2).unwrap_or(&DERIVES));
        if index == 0 {
            source += &format!("{MODULE_START}{}\n}}\n", code.join("\n"));
        }
        fs::write(file, source)?;
    }
    let library = fs::read_to_string(root.join("src/lib.rs"))?;
    let needs_std = library.contains("\n#![no_std]") && !library.contains("extern crate std;");
    let std = if needs_std { "extern crate std;\n" } else { "" };
    append(
        &root.join("src/lib.rs"),
        &format!("\n#[allow(unused_extern_crates)]\nextern crate plausible;\n{std}"),
    )?;
    Ok(root)
}

/// Prints each claim's line from the macro's log, and adds its time in microseconds to `times`.
fn measure(subject: &Subject, root: &Path, tally: &mut Tally, times: &mut Vec<u64>) -> Outcome<()> {
    let (log, target) = (root.join("macro.log"), scratch("target"));
    fs::write(&log, "")?;
    // A cached answer would make the macro look quicker than it is.
    drop(fs::remove_dir_all(target.join("debug/deps/plausible-proofs")));
    let run = Command::new("cargo")
        .args(["test", "--quiet", "--lib", "claims::", "--", "--nocapture"])
        .envs([("PLAUSIBLE_MACRO_LOG", &log), ("CARGO_TARGET_DIR", &target)])
        .envs([("CARGO_INCREMENTAL", "0"), ("PLAUSIBLE_CASES", "100")])
        .current_dir(root)
        .output()?;
    let printed = String::from_utf8_lossy(&run.stdout);
    if !run.status.success() {
        let errors = String::from_utf8_lossy(&run.stderr);
        return Err(format!("{}: {printed}{errors}", subject.package).into());
    }
    let reports = printed.lines().filter_map(|line| line.strip_prefix("verdict\t"));
    for (line, report) in fs::read_to_string(log)?.lines().zip(reports) {
        let [time, statement, outcome] = line.split('\t').collect::<Vec<_>>()[..] else { continue };
        let (verdict, _) = report.split_once('\t').unwrap_or_default();
        if !matches!(verdict, "Proven" | "Holds") {
            return Err(format!("{}: not a true claim: {report}", subject.package).into());
        }
        tally.claims += 1;
        tally.read += usize::from(!outcome.starts_with("unread"));
        tally.proven += usize::from(verdict == "Proven");
        times.push(time.parse()?);
        println!("{}\t{verdict}\t{time}\t{statement}\t{outcome}", subject.package);
    }
    Ok(())
}

/// With `only`, just the batches and packages whose names start so.
pub fn run(only: &[String]) -> Outcome<()> {
    let mut subjects = subjects()?;
    let sources = fetch::packages("claims", subjects.iter().map(|own| own.package.as_str()))?;
    subjects.retain(|own| {
        only.is_empty()
            || only.iter().any(|name| own.batch == *name || own.package.starts_with(name))
    });
    let (mut tallies, mut times) = (BTreeMap::<&str, Tally>::new(), Vec::new());
    for subject in &subjects {
        let tally = tallies.entry(&subject.batch).or_default();
        measure(subject, &adopt(subject, &sources)?, tally, &mut times)?;
    }
    for (batch, Tally { claims, read, proven }) in tallies {
        println!("batch {batch}: {claims} claims, {read} read, {proven} proven");
    }
    times.sort_unstable();
    let (median, worst) = times.get(times.len() / 2).zip(times.last()).ok_or("no such claims")?;
    println!("the macro took {} ms at the median and {} ms at worst", median / 1000, worst / 1000);
    Ok(())
}
