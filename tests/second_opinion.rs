//! z3 confirms the obligations of every proof in the corpus.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

#[test]
#[ignore = "needs z3, and compiles the corpus again"]
fn z3_agrees_with_every_certificate_of_the_corpus() {
    let (root, scratch) = (
        Path::new(env!("CARGO_MANIFEST_DIR")),
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("second-opinion"),
    );
    let exported = scratch.join("smt");
    drop(fs::remove_dir_all(&exported));
    fs::create_dir_all(scratch.join("src")).unwrap();
    fs::write(scratch.join("Cargo.toml"), format!("[package]\nname = \"corpus\"\nedition = \"2024\"\n[workspace]\n[dependencies]\nplausible.path = {root:?}\n")).unwrap();
    fs::copy(root.join("Cargo.lock"), scratch.join("Cargo.lock")).unwrap();
    let corpus = include_str!("proofs.rs");
    fs::write(scratch.join("src/main.rs"), corpus).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    let built = cargo
        .args(["check", "--quiet", "--tests", "--target-dir", "target"])
        .env("PLAUSIBLE_SMT", &exported)
        .current_dir(&scratch)
        .status();
    assert!(built.unwrap().success());

    let files: Vec<_> =
        fs::read_dir(&exported).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() >= corpus.matches("expect(Want::Proven").count());
    for file in files {
        let queries = fs::read_to_string(&file).unwrap().matches("(check-sat)").count();
        let answers = String::from_utf8(
            Command::new("z3").arg("-T:60").arg(&file).output().expect("z3 is installed").stdout,
        )
        .unwrap();
        assert!(queries > 0);
        assert_eq!(answers, "unsat\n".repeat(queries), "{}", file.display());
    }
}
