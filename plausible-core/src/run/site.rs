//! Where a claim stands, and how to run it again.

use std::path::PathBuf;
use std::{env, thread};

/// What the macro knows about where it was expanded.
#[derive(Debug, Clone, Copy)]
pub struct Site {
    /// `module_path!()`.
    pub module: &'static str,
    /// The package's name and folder, when Cargo built it.
    pub package: Option<(&'static str, &'static str)>,
    /// The words after `cargo` that run this target, such as `test -p shop --lib`.
    pub cargo_arguments: &'static [&'static str],
}

/// The test harness names each test's thread after the test.
fn test_name() -> Option<String> {
    thread::current().name().filter(|&name| name != "main").map(str::to_owned)
}

impl Site {
    pub(super) fn name(&self) -> String {
        let own_crate = self.module.split("::").next().unwrap_or_default();
        test_name().map_or(self.module.to_owned(), |test| format!("{own_crate}::{test}"))
    }

    /// The folder at run time comes first, since an archived test may run on another machine.
    pub(super) fn package_folder(&self) -> Option<PathBuf> {
        let (package, built_in) = self.package?;
        let running_in = env::var_os("CARGO_MANIFEST_DIR")
            .filter(|_| env::var("CARGO_PKG_NAME").as_deref() == Ok(package));
        Some(running_in.map_or(built_in.into(), PathBuf::from))
    }

    pub(super) fn command(&self) -> String {
        let mut words: Vec<String> =
            ["cargo"].iter().chain(self.cargo_arguments).map(|word| quoted(word)).collect();
        if !cfg!(debug_assertions) {
            words.push("--release".to_owned());
        }
        if let Some(test) = test_name() {
            words.push(format!("-- --exact {}", quoted(&test)));
            if env::args_os()
                .any(|argument| argument == "--ignored" || argument == "--include-ignored")
            {
                words.push("--include-ignored".to_owned());
            }
        }
        words.join(" ")
    }
}

fn quoted(word: &str) -> String {
    match word.chars().all(|c| c.is_ascii_alphanumeric() || "_-:,./".contains(c)) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
