//! Compile times, measured on scratch packages built with Cargo's default debug profile.

use crate::best_of;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

const COMMENT: &str = "pub struct Comment { author: String, body: String, replies: Vec<Comment> }
pub fn thread_size(c: &Comment) -> usize { 1 + c.replies.iter().map(thread_size).sum::<usize>() }\n";

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

struct Package(PathBuf);

impl Package {
    fn new(name: &str, dependencies: &str) -> Package {
        let package = Package(checkout().join("bench/target/scratch").join(name));
        // Cargo builds a path dependency incrementally, which it never does for a published one.
        let as_published = "[profile.dev.package.'*']\nincremental = false";
        package.write("Cargo.toml", &format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n[workspace]\n{as_published}\n[dev-dependencies]\n{dependencies}\n"));
        package
    }

    fn of_ours() -> Package {
        Package::new("ours", &format!("plausible.path = {:?}", checkout()))
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().expect("it is in a folder"))
            .and_then(|()| fs::write(path, text))
            .expect("the scratch folder is writable");
    }

    fn cargo(&self, arguments: &[&str]) -> Duration {
        let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        command
            .args(arguments)
            .arg("--quiet")
            .current_dir(&self.0)
            .env("CARGO_TARGET_DIR", "target")
            .env("PLAUSIBLE_MACRO_LOG", self.0.join("macro.log"));
        let (time, output) = best_of(1, || command.output().expect("cargo runs"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        time
    }

    fn build(&self, source: &str) -> Duration {
        self.write("src/lib.rs", &format!("#![cfg(test)]\n{source}"));
        self.cargo(&["test", "--lib", "--no-run"])
    }

    fn clean_build(&self, source: &str) -> Duration {
        self.write("src/lib.rs", "");
        self.cargo(&["fetch"]);
        self.cargo(&["clean"]);
        self.build(source)
    }

    /// The time of each claim's expansion, ascending, and how many had a proof.
    fn expansions(&self, source: &str) -> (Vec<Duration>, usize) {
        self.write("macro.log", "");
        self.write("src/lib.rs", &format!("#![cfg(test)]\n{source}"));
        self.cargo(&["check", "--lib", "--profile", "test"]);
        let log = fs::read_to_string(self.0.join("macro.log")).expect("the macro keeps a log");
        let mut times: Vec<Duration> = log
            .lines()
            .filter_map(|line| line.split('\t').next()?.parse().ok())
            .map(Duration::from_micros)
            .collect();
        times.sort();
        (times, log.lines().filter(|line| line.ends_with("\tproof")).count())
    }
}

fn claims(count: usize) -> String {
    let test = |n: usize| {
        format!(
            "#[test] fn t{n}() {{ plausible::claim!(for c in L[Comment, depth <= {}], thread_size(c) >= 1); }}\n",
            n + 2
        )
    };
    format!(
        "#[derive(Debug, plausible::Arbitrary, plausible::Tree)] {COMMENT}{}",
        (0..count).map(test).collect::<String>()
    )
}

pub fn table() {
    let (ours, theirs) = (
        Package::of_ours(),
        Package::new("theirs", "proptest = \"1.12\"\nproptest-derive = \"0.9\""),
    );
    let property = "#[derive(Debug, proptest_derive::Arbitrary)] struct Flat { author: String }
        proptest::proptest! { #[test] fn t(flat: Flat) { assert!(flat.author.len() < usize::MAX); } }";
    let (own, peer) = (ours.clean_build(&claims(1)), theirs.clean_build(property));
    println!(
        "A clean build with one claim takes {own:.1?}, and with proptest and its derive {peer:.1?}: {:.2} times.",
        own.as_secs_f64() / peer.as_secs_f64()
    );
    let rebuild = |count: usize| {
        ours.build(&claims(count));
        ours.build(&format!("{}pub fn edited() {{}}", claims(count)))
    };
    let (one, many) = (rebuild(1), rebuild(101));
    println!(
        "100 more claims, each proved, add {:.1?} to a rebuild of {one:.1?}.",
        many.saturating_sub(one)
    );
}

pub fn macro_table() {
    let package = Package::of_ours();
    let corpus = fs::read_to_string(checkout().join("tests/proofs.rs"))
        .expect("the corpus is in the checkout")
        .replace("#![cfg_attr", "#[cfg_attr");
    let function = |n: usize| {
        format!(
            "/// Filler.\npub fn f{n}(a: usize) -> usize {{\n    let b = a / {};\n    b + \"text\".len()\n}}\n",
            n + 1
        )
    };
    for module in 0..200 {
        package
            .write(&format!("src/filler{module}.rs"), &(0..100).map(function).collect::<String>());
    }
    let filler: String = (0..200).map(|module| format!("pub mod filler{module};\n")).collect();
    println!("| crate | claims | with a proof | median | worst |\n|---|---|---|---|---|");
    for (name, source) in [
        ("tests/proofs.rs", corpus.clone()),
        ("the same, with 100,000 more lines", corpus + &filler),
    ] {
        let (times, proofs) = package.expansions(&source);
        println!(
            "| {name} | {} | {proofs} | {:.0?} | {:.0?} |",
            times.len(),
            times[times.len() / 2],
            times[times.len() - 1]
        );
    }
}
