//! Scratch packages, built with Cargo's default debug profile and timed in CPU time.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The CPU time of the child processes that have ended. Linux counts it in hundredths of a second.
fn time_of_children() -> Duration {
    let status = fs::read_to_string("/proc/self/stat").expect("this is Linux");
    let fields = status.rsplit(") ").next().unwrap_or_default().split(' ');
    let ticks = fields.skip(13).take(2).map(|field| field.parse::<u64>().expect("it is a count"));
    Duration::from_millis(10 * ticks.sum::<u64>())
}

fn cpu_time(command: &mut Command) -> Duration {
    let before = time_of_children();
    let output = command.output().expect("cargo runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    time_of_children() - before
}

pub struct Expansion {
    pub time: Duration,
    pub has_proof: bool,
}

pub struct Package(PathBuf);

impl Package {
    pub fn new(name: &str, dependencies: &str) -> Package {
        let package = Package(checkout().join("bench/target/scratch").join(name));
        // Cargo builds a path dependency incrementally, which it never does for a published one.
        let as_published = "[profile.dev.package.'*']\nincremental = false";
        package.write("Cargo.toml", &format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n[workspace]\n{as_published}\n[dev-dependencies]\n{dependencies}\n"));
        package
    }

    pub fn of_ours() -> Package {
        Package::new("ours", &format!("plausible.path = {:?}", checkout()))
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().expect("it is in a folder"))
            .and_then(|()| fs::write(path, text))
            .expect("the scratch folder is writable");
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        command
            .args(arguments)
            .arg("--quiet")
            .current_dir(&self.0)
            .env("CARGO_TARGET_DIR", "target")
            .env("PLAUSIBLE_MACRO_LOG", self.0.join("macro.log"));
        command
    }

    pub fn build(&self, source: &str) -> Duration {
        self.write("src/lib.rs", &format!("#![cfg(test)]\n{source}"));
        cpu_time(&mut self.command(&["test", "--lib", "--no-run"]))
    }

    pub fn clean_build(&self, source: &str) -> Duration {
        self.write("src/lib.rs", "");
        cpu_time(&mut self.command(&["fetch"]));
        cpu_time(&mut self.command(&["clean"]));
        self.build(source)
    }

    /// What the macro logs of each claim in `source`, at this effort.
    pub fn expansions(&self, source: &str, effort: u32) -> Vec<Expansion> {
        self.write("macro.log", "");
        self.write("src/lib.rs", &format!("#![cfg(test)]\n{source}"));
        let mut check = self.command(&["check", "--lib", "--profile", "test"]);
        cpu_time(check.env("PLAUSIBLE_EFFORT", effort.to_string()));
        let log = fs::read_to_string(self.0.join("macro.log")).expect("the macro keeps a log");
        let expansion = |line: &str| {
            let time = Duration::from_micros(line.split('\t').next()?.parse().ok()?);
            Some(Expansion { time, has_proof: line.ends_with("\tproof") })
        };
        log.lines().filter_map(expansion).collect()
    }

    pub fn forget_proofs(&self) {
        drop(fs::remove_dir_all(self.0.join("target/debug/deps/plausible-proofs")));
    }
}
