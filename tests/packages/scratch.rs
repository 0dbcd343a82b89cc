//! A scratch copy of `workspace/`, and commands run in it.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

/// One test has it at a time. What was built is kept for the next.
pub struct Scratch {
    pub root: PathBuf,
    _lock: File,
}

/// What a command printed, on either stream.
pub struct Ran {
    succeeded: bool,
    pub output: String,
}

impl Scratch {
    pub fn new() -> Scratch {
        let mut checkout = DefaultHasher::new();
        CHECKOUT.hash(&mut checkout);
        let home = std::env::temp_dir().join(format!("plausible-packages-{:x}", checkout.finish()));
        fs::create_dir_all(&home).unwrap();
        let lock = File::create(home.join("lock")).unwrap();
        #[expect(clippy::incompatible_msrv, reason = "only the library supports the oldest Rust")]
        lock.lock().unwrap();
        let scratch = Scratch { root: home.join("workspace"), _lock: lock };
        let revision = commit_library(&home.join("library"));
        mirror(
            &Path::new(CHECKOUT).join("tests/packages/workspace"),
            &scratch.root,
            &["target", "Cargo.lock", "Cargo.toml"],
        );
        let manifest = format!(
            "[workspace]\nmembers = [\"members/*\"]\nresolver = \"3\"\n\n\
             [workspace.dependencies]\nplausible = {{ git = 'file://{}', rev = \"{revision}\" }}\n\n\
             [profile.dev]\ndebug = false\n",
            home.join("library").display(),
        );
        if write_if_changed(&scratch.root.join("Cargo.toml"), manifest.as_bytes()) {
            fs::copy(Path::new(CHECKOUT).join("Cargo.lock"), scratch.root.join("Cargo.lock"))
                .unwrap();
        }
        scratch
    }

    /// Runs a line in a shell, as a user would paste it.
    pub fn run(&self, line: &str) -> Ran {
        shell(&self.root, line)
    }

    /// Runs one test of `threads/tests/failing.rs`, with these variables set.
    pub fn failing(&self, variables: &str, test: &str) -> Ran {
        self.run(&format!(
            "{variables} cargo test -p threads --test failing -- --exact {test} --nocapture"
        ))
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::write(self.root.join(file), text).unwrap();
    }

    #[track_caller]
    pub fn edit(&self, file: &str, from: &str, to: &str) {
        let path = self.root.join(file);
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.contains(from), "`{from}` is not in {file}");
        fs::write(path, text.replace(from, to)).unwrap();
    }
}

impl Ran {
    #[track_caller]
    pub fn passes(self) -> Ran {
        assert!(self.succeeded, "it failed:\n{}", self.output);
        self
    }

    #[track_caller]
    pub fn fails(self) -> Ran {
        assert!(!self.succeeded, "it passed:\n{}", self.output);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Ran {
        assert!(self.output.contains(words), "`{words}` is not in:\n{}", self.output);
        self
    }

    #[track_caller]
    pub fn omits(self, words: &str) -> Ran {
        assert!(!self.output.contains(words), "`{words}` is in:\n{}", self.output);
        self
    }

    /// The rest of each line that starts with this caption.
    pub fn after(&self, caption: &str) -> Vec<&str> {
        self.output
            .lines()
            .filter_map(|line| Some(line.trim().strip_prefix(caption)?.trim()))
            .collect()
    }
}

fn shell(folder: &Path, line: &str) -> Ran {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("exec 2>&1; {line}")]).current_dir(folder);
    // These describe the run of this test, not of the scratch packages.
    let ours =
        ["PLAUSIBLE_", "NEXTEST", "GIT_", "CARGO_TARGET_", "CARGO_BIN_", "CARGO_TERM_", "RUST_"];
    for (name, _) in std::env::vars_os() {
        if ours.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            command.env_remove(name);
        }
    }
    let ended = command.output().unwrap();
    Ran {
        succeeded: ended.status.success(),
        output: String::from_utf8_lossy(&ended.stdout).into_owned(),
    }
}

/// Commits the library as it stands in the checkout, edits included, and gives the revision.
fn commit_library(repository: &Path) -> String {
    let entries = fs::read_dir(CHECKOUT).unwrap().map(|entry| entry.unwrap().file_name());
    for name in
        entries.filter(|name| name == "src" || name.to_string_lossy().starts_with("plausible-"))
    {
        mirror(&Path::new(CHECKOUT).join(&name), &repository.join(&name), &[]);
    }
    // The root package's examples and tests are left behind, so that editing one rebuilds nothing.
    let manifest = fs::read_to_string(Path::new(CHECKOUT).join("Cargo.toml")).unwrap();
    let tables: Vec<&str> =
        manifest.split("\n\n").filter(|table| !table.starts_with("[[")).collect();
    write_if_changed(&repository.join("Cargo.toml"), tables.join("\n\n").as_bytes());
    if let Ok(readme) = fs::read(Path::new(CHECKOUT).join("README.md")) {
        write_if_changed(&repository.join("README.md"), &readme);
    }
    let commit = "git -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit -qm snapshot";
    shell(
        repository,
        &format!("git init -q && git add -A && (git diff --cached --quiet || {commit})"),
    )
    .passes();
    shell(repository, "git rev-parse HEAD").passes().output.trim().to_owned()
}

/// Makes `to` equal to `from` but for the `kept` names, leaving unchanged files untouched.
fn mirror(from: &Path, to: &Path, kept: &[&str]) {
    if from.is_file() {
        write_if_changed(to, &fs::read(from).unwrap());
        return;
    }
    fs::create_dir_all(to).unwrap();
    let names = |folder: &Path| -> BTreeSet<_> {
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name()).collect()
    };
    for extra in
        names(to).difference(&names(from)).filter(|name| !kept.iter().any(|kept| name == kept))
    {
        let path = to.join(extra);
        if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }.unwrap();
    }
    names(from).iter().for_each(|name| mirror(&from.join(name), &to.join(name), &[]));
}

fn write_if_changed(path: &Path, contents: &[u8]) -> bool {
    let changed = fs::read(path).ok().as_deref() != Some(contents);
    if changed {
        fs::write(path, contents).unwrap();
    }
    changed
}
