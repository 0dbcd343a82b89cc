//! Random programs and claims go through the whole path, from Rust source. Whatever the macro
//! proves must survive every small tree and edge value, run as compiled code.
//!
//! `SOUNDNESS_CLAIMS` sets how many claims there are, and `SOUNDNESS_SEED` which.

mod programs;

use plausible_core::internal::Dice;
use programs::Writer;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

const CLAIMS_IN_A_MODULE: usize = 25;
const MODULES_IN_A_BATCH: usize = 20;

fn setting(name: &str, default: usize) -> usize {
    env::var(name).map_or(default, |value| value.parse().expect("a whole number"))
}

fn program(writer: &mut Writer, modules: usize) -> String {
    let bodies: String =
        (0..modules).map(|index| writer.module(index, CLAIMS_IN_A_MODULE)).collect();
    let calls: String = (0..modules).map(|index| format!("m{index}::run(&mut judge);\n")).collect();
    format!(
        "#![allow(warnings, arithmetic_overflow)]\nmod trees;\n{bodies}fn main() {{\nstd::panic::set_hook(Box::new(|_| ()));\n\
         let mut judge = trees::Judge::default();\n{calls}println!(\"{{}} {{}} {{}}\", judge.claims, judge.proofs, judge.unsound);\n}}\n"
    )
}

#[test]
#[ignore = "builds a package"]
fn whatever_is_proven_survives_every_small_tree() {
    let (claims, seed) = (setting("SOUNDNESS_CLAIMS", 250), setting("SOUNDNESS_SEED", 0));
    let (root, package) = (
        Path::new(env!("CARGO_MANIFEST_DIR")),
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("soundness"),
    );
    // An optimised macro pays for its own build only in a long run.
    let level = if claims > 2_000 { 2 } else { 0 };
    let manifest = format!(
        "[package]\nname = \"soundness\"\nedition = \"2024\"\n[workspace]\n[dependencies]\nplausible.path = {root:?}\n\
         [profile.dev]\ndebug = false\nincremental = false\nbuild-override.opt-level = {level}\npackage.\"*\".opt-level = {level}\n"
    );
    fs::create_dir_all(package.join("src")).unwrap();
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    fs::copy(root.join("Cargo.lock"), package.join("Cargo.lock")).unwrap();
    fs::write(package.join("src/trees.rs"), include_str!("trees.rs")).unwrap();

    let (mut writer, mut totals) = (Writer(Dice::new(seed as u64)), [0; 3]);
    while totals[0] < claims {
        let modules = (claims - totals[0]).div_ceil(CLAIMS_IN_A_MODULE).min(MODULES_IN_A_BATCH);
        fs::write(package.join("src/main.rs"), program(&mut writer, modules)).unwrap();
        let run = Command::new(env!("CARGO"))
            .args(["run", "--quiet", "--target-dir", "target"])
            .env("PLAUSIBLE_SHRINK_RUNS", "0")
            .current_dir(&package)
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&run.stdout);
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
        let counts =
            printed.lines().last().unwrap().split(' ').map(|count| count.parse::<usize>().unwrap());
        totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
        assert_eq!(totals[2], 0, "in {}:\n{printed}", package.display());
        println!("{} claims, {} proven, none falsely", totals[0], totals[1]);
    }
    assert!(totals[1] * 10 > totals[0], "too few claims were proven for this to test anything");
}
