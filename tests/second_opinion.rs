//! z3 confirms the obligations of every proof in our corpus, and of the proofs of TIP's problems.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

/// Compiles a file of claims, has z3 confirm each proof, and returns the names of the proofs.
fn confirmed(source: &Path, effort: u32) -> Vec<String> {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("second-opinion");
    let name = source.file_stem().unwrap().to_str().unwrap();
    // Tests run side by side, and two have a `main.rs`.
    let package = scratch.join(source.parent().unwrap().file_name().unwrap()).join(name);
    let exported = package.join("smt");
    drop(fs::remove_dir_all(&package));
    fs::create_dir_all(&exported).unwrap();
    let manifest = format!(
        "[package]\nname = \"of_{name}\"\nedition = \"2024\"\n[workspace]\n[lib]\npath = \"lib.rs\"\n\
         [dependencies]\nplausible.path = {CHECKOUT:?}\n"
    );
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    fs::copy(Path::new(CHECKOUT).join("Cargo.lock"), package.join("Cargo.lock")).unwrap();
    fs::copy(source, package.join("lib.rs")).unwrap();
    for module in files(source.parent().unwrap()).iter().filter(|_| name == "main") {
        fs::copy(module, package.join(module.file_name().unwrap())).unwrap();
    }
    let built = Command::new(env!("CARGO"))
        .args(["check", "--quiet", "--lib", "--profile", "test", "--target-dir", "../../target"])
        .env("PLAUSIBLE_SMT", &exported)
        .env("PLAUSIBLE_EFFORT", effort.to_string())
        .current_dir(&package)
        .status();
    assert!(built.unwrap().success());

    let confirm = |file: PathBuf| {
        let queries = fs::read_to_string(&file).unwrap().matches("(check-sat)").count();
        let run = Command::new("z3").arg("-T:300").arg(&file).output().expect("z3 is installed");
        assert!(queries > 0);
        let answers = String::from_utf8(run.stdout).unwrap();
        assert_eq!(answers, "unsat\n".repeat(queries), "{}", file.display());
        file.file_stem().unwrap().to_string_lossy().into_owned()
    };
    files(&exported).into_iter().map(confirm).collect()
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// How many of a TIP file's problems are proven at effort 10. Its lemmas are not counted.
fn score(file: &str) -> usize {
    let data =
        env::var_os("PLAUSIBLE_DATA").expect("PLAUSIBLE_DATA names the folder of outside data");
    let proofs = confirmed(&Path::new(&data).join("tip").join(file), 10);
    proofs.iter().filter(|name| name.contains("_prop_")).count()
}

#[test]
#[ignore = "needs z3, and compiles the corpus again"]
fn z3_agrees_with_every_certificate_of_the_corpus() {
    let corpus = Path::new(CHECKOUT).join("tests/proofs");
    let claims: String =
        files(&corpus).iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    let proofs = confirmed(&corpus.join("main.rs"), 1);
    assert!(proofs.len() >= claims.matches("expect(Want::Proven").count());
}

#[test]
#[ignore = "needs z3, and compiles the claims again"]
fn z3_agrees_with_the_proofs_about_everyday_programs() {
    assert!(confirmed(&Path::new(CHECKOUT).join("tests/idiomatic/main.rs"), 1).len() >= 34);
}

#[test]
#[ignore = "needs z3 and outside data"]
fn the_isaplanner_problems_are_proven() {
    assert!(score("isaplanner.rs") >= 75);
}

#[test]
#[ignore = "needs z3 and outside data"]
fn the_clam_problems_are_proven() {
    assert!(score("prod.rs") >= 45);
}
