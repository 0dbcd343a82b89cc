//! Crashes are findings, and other tests carry on, however the claim is run.

use crate::scratch::{Ran, Scratch};

#[track_caller]
fn reports_each_death(ran: Ran) -> Ran {
    ran.fails()
        .says("stack overflow at depth")
        .says("aborting = 10\n")
        .says("hanging = 1\n")
        .says("hoarding = 1\n")
        .says("used more than 200 MiB")
}

#[test]
#[ignore = "builds packages"]
fn under_cargo_test() {
    let line = "PLAUSIBLE_MEMORY_MB=200 cargo test -p threads --test dying -- --include-ignored --test-threads 1";
    reports_each_death(Scratch::new().run(line)).says("1 passed; 4 failed");
}

#[test]
#[ignore = "builds packages, and needs cargo-nextest"]
fn under_nextest() {
    let line = "PLAUSIBLE_MEMORY_MB=200 cargo nextest run -p threads --test dying --run-ignored all --no-fail-fast";
    reports_each_death(Scratch::new().run(line)).says("1 passed").says("4 failed");
}

#[test]
#[ignore = "builds packages"]
fn in_doc_tests_of_both_editions() {
    let scratch = Scratch::new();
    scratch.run("cargo test -p threads --doc").passes().says("3 passed");
    scratch.run("cargo test -p moderation --doc").passes().says("2 passed");
}

#[test]
#[ignore = "builds packages"]
fn a_doc_test_is_not_taken_for_another() {
    const CLAIM: &str = "for n in L[u32], n as u64 * 3 != 22_020_099 || K";
    let block = |start: &str, k: bool, last: &str| {
        format!("```\n{start}const K: bool = {k};\n{last}\n```\n")
    };
    let commented =
        |text: &str| text.lines().map(|line| format!("/// {line}\n")).collect::<String>();
    let declined = |call: &str| {
        format!("assert!({call}!({CLAIM}).declined().unwrap().contains(\"could not be read\"));")
    };
    let stated = format!("plausible::check!({CLAIM});");
    let proven = format!("assert!(plausible::check!({CLAIM}).declined().is_none());");
    let renamed = format!(
        "{stated}\nuse plausible::check as other;\n{{ const K: bool = false; {} }}",
        declined("other")
    );
    let drifting =
        "#![allow(unused)]\n#![allow(dead_code)]\n#![allow(warnings)]\nuse moderation::*;\n";
    let docs = [
        block("", true, &stated),
        block("", true, &renamed),
        block(drifting, false, &declined("plausible::check")),
        block("", true, &stated),
        "\n".repeat(20),
        block("", true, &proven),
    ];
    let scratch = Scratch::new();
    let readme = format!("# Title\n\n{}", block("", false, &declined("plausible::check")));
    scratch.write("members/moderation/README.md", &readme);
    let source = format!(
        "#![doc = include_str!(\"../README.md\")]\n\n{}pub fn f() {{}}",
        commented(&docs.concat())
    );
    scratch.write("members/moderation/src/lib.rs", &source);
    scratch.run("cargo test -p moderation --doc").passes().says("6 passed");
    let fence = "```edition2024,standalone_crate\n";
    scratch.write("members/moderation/README.md", &readme.replacen("```\n", fence, 1));
    scratch.run("cargo test -p moderation --doc").passes().says("6 passed");
}

#[test]
#[ignore = "builds packages"]
fn a_doc_test_with_claims_in_several_scopes_is_declined() {
    let scratch = Scratch::new();
    let claim = "plausible::check!(for n in L[u32], n as u64 * 3 != 22_020_099 || K)";
    let added = format!(
        "/// ```\n\
         /// let all = [{{ const K: bool = true; {claim} }}, {{ const K: bool = false; {claim} }}];\n\
         /// assert!(all[1].declined().unwrap().contains(\"several scopes\"));\n\
         /// ```\n\
         /// ```\n\
         /// const K: bool = true;\n\
         /// assert_eq!({claim}.verdict(), plausible::Verdict::Proven);\n\
         /// ```\n\
         /// ```\n/// use moderation"
    );
    scratch.edit("members/moderation/src/lib.rs", "/// ```\n/// use moderation", &added);
    scratch.run("cargo test -p moderation --doc").passes().says("4 passed");
}

#[test]
#[ignore = "builds packages"]
fn in_an_example_whose_replay_line_runs_it_again() {
    let scratch = Scratch::new();
    let ran = scratch
        .run("PLAUSIBLE_FAILURES=off cargo run -p threads --example aborting")
        .fails()
        .says("n = 10\n");
    scratch.run(ran.after("replay")[0]).fails().says("n = 10\n").says("1 case, then 0 runs");
}

#[test]
#[ignore = "builds packages"]
fn set_up_is_not_repeated() {
    let scratch = Scratch::new();
    scratch.failing("", "after_set_up").fails().says("n = 10\n");
    assert_eq!(
        std::fs::read_to_string(scratch.root.join("members/threads/set-up.log")).unwrap(),
        "ran\n"
    );
}

#[test]
#[ignore = "builds packages, and needs cargo-nextest"]
fn partitions_of_a_nextest_archive_run_each_claim_once() {
    let scratch = Scratch::new();
    scratch
        .run("cargo nextest archive -p threads --test claims --archive-file claims.tar.zst")
        .passes();
    for part in ["1/2", "2/2"] {
        let nextest = format!(
            "cargo nextest run --archive-file claims.tar.zst --workspace-remap . --partition count:{part}"
        );
        scratch.run(&format!("PLAUSIBLE_JSON=\"$PWD/claims.jsonl\" {nextest}")).passes();
    }
    let records = std::fs::read_to_string(scratch.root.join("claims.jsonl")).unwrap();
    let names = records.lines().map(|line| line.split(',').nth(1).unwrap());
    assert_eq!(
        (records.lines().count(), names.collect::<std::collections::BTreeSet<_>>().len()),
        (5, 5)
    );
}
