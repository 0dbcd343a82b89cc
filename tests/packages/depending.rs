//! Proofs in each way of depending on the library.

use crate::scratch::Scratch;

#[test]
#[ignore = "builds packages"]
fn claims_in_tests_are_proven_about_functions_in_the_library() {
    Scratch::new().run("cargo test -p threads --test claims").passes().says("5 passed");
}

#[test]
#[ignore = "builds packages"]
fn a_dev_dependency_proves_unit_tests_and_stays_out_of_the_build() {
    let scratch = Scratch::new();
    scratch.run("cargo test -p ledger --lib -- --nocapture").passes().says("proven: for a in");
    scratch
        .run("cargo build -p ledger && cargo tree -p ledger -e normal")
        .passes()
        .omits("plausible v");
}

#[test]
#[ignore = "builds packages"]
fn a_proof_reaches_across_workspace_crates_and_is_redone_when_a_function_changes() {
    let scratch = Scratch::new();
    let test = "cargo test -p moderation --test claims -- --nocapture";
    scratch.run(test).passes().says("proven: for c in");
    scratch.edit(
        "members/threads/src/lib.rs",
        "1 + c.replies.iter().map(thread_size)",
        "2 + c.replies.iter().map(thread_size)",
    );
    scratch.run(test).fails().says("falsified: for c in").says("declined: the base case");
}

#[test]
#[ignore = "builds packages"]
fn a_no_std_crate_derives_through_a_re_export() {
    Scratch::new().run("cargo test -p embedded --lib").passes().says("1 passed");
}
