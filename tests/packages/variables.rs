//! The `PLAUSIBLE_` variables.

use crate::scratch::Scratch;

#[test]
#[ignore = "builds packages"]
fn they_override_options() {
    let ran = Scratch::new().failing("PLAUSIBLE_SEED=42 PLAUSIBLE_CASES=33", "prints_sampled");
    ran.passes().says("33 cases; seed 42");
}

#[test]
#[ignore = "builds packages"]
fn a_bad_value_is_an_error_that_names_its_variable() {
    let scratch = Scratch::new();
    let bad = "SEED=soon CASES=0 CASES=-1 MAX_SIZE=1.5 RETRIES=x BUDGET=1e3 TIMEOUT=0 ISOLATE=maybe \
               MEMORY_MB=2G SHRINK_RUNS=many SHARD=3/2 SHARD=0/2 REPLAY=v1.zz REPLAY=v2";
    for setting in bad.split_whitespace().map(|setting| format!("PLAUSIBLE_{setting}")) {
        scratch
            .failing(&setting, "prints_sampled")
            .fails()
            .says(&format!("{setting} is not valid"));
    }
    scratch.failing("PLAUSIBLE_SHARD=1/2", "few_replies").fails().says("set PLAUSIBLE_SEED too");
}

#[test]
#[ignore = "builds packages"]
fn a_limit_that_stops_shrinking_is_named() {
    let ran = Scratch::new().failing("PLAUSIBLE_SHRINK_RUNS=2", "few_replies");
    ran.fails().says("c = Comment").says("then 2 runs").says("raise PLAUSIBLE_SHRINK_RUNS");
}

#[test]
#[ignore = "builds packages"]
fn filtering_tests_changes_no_claims_cases() {
    let scratch = Scratch::new();
    let alone = scratch.failing("", "prints_sampled").passes();
    let together =
        scratch.run("cargo test -p threads --test failing -- prints_ --show-output").passes();
    assert_eq!(alone.after("sampled case").len(), 200);
    assert_eq!(alone.after("sampled case"), together.after("sampled case"));
}

#[test]
#[ignore = "builds packages"]
fn shards_split_the_cases_with_no_overlap_or_gap() {
    let scratch = Scratch::new();
    for (test, caption) in [("prints_sampled", "sampled case"), ("prints_finite", "finite case")] {
        let cases = |variables: &str| -> Vec<String> {
            let ran = scratch.failing(variables, test).passes();
            assert!(variables.is_empty() || !ran.output.contains("proven"), "{}", ran.output);
            ran.after(caption).into_iter().map(str::to_owned).collect()
        };
        let mut whole = cases("");
        let shards = [1, 2, 3].map(|index| cases(&format!("PLAUSIBLE_SHARD={index}/3")));
        assert!(shards.iter().all(|shard| shard.len() > whole.len() / 4));
        let mut joined = shards.concat();
        joined.sort();
        whole.sort();
        assert_eq!(joined, whole);
    }
}

#[test]
#[ignore = "builds packages"]
fn json_lines_hold_one_record_a_claim() {
    let scratch = Scratch::new();
    scratch
        .run("PLAUSIBLE_JSON=\"$PWD/claims.jsonl\" cargo test -p threads --test claims")
        .passes();
    let text = std::fs::read_to_string(scratch.root.join("claims.jsonl")).unwrap();
    let records: Vec<serde_json::Value> =
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let named = |name: &str| records.iter().find(|record| record["name"] == name).unwrap();
    assert_eq!(records.len(), 5);
    let (proven, falsified) = (named("claims::never_empty"), named("claims::two_comments"));
    assert_eq!(proven["statement"], "for c in L[Comment, depth <= 20], thread_size(c) >= 1");
    assert!(
        proven["verdict"] == "proven"
            && proven["route"] == "induction"
            && proven["sketch"].is_string()
    );
    assert_eq!(falsified["witness"], r#"c = Comment { author: "", body: "", replies: [] }"#);
    assert!(falsified["cases"] == 1 && falsified["seed"].is_u64() && falsified["format"] == 1);
}
