//! The line that a failure prints, pasted into a shell.

use crate::scratch::Scratch;

#[test]
#[ignore = "builds packages"]
fn it_runs_the_witness_first_and_in_process() {
    let scratch = Scratch::new();
    let first = scratch.failing("PLAUSIBLE_FAILURES=off", "nested::shallow").fails();
    // What a worker prints is captured by the report, so these lines come from the test's process.
    let again = scratch.run(first.after("replay")[0]).fails().says("1 case, then 0 runs");
    assert_eq!(again.after("ran depth"), ["7"]);
    assert_eq!(again.after("c ="), first.after("c ="));
}

#[test]
#[ignore = "builds packages"]
fn a_fatal_witness_of_an_ignored_test_is_replayed_in_a_worker() {
    let scratch = Scratch::new();
    let first = scratch
        .run("PLAUSIBLE_FAILURES=off cargo test -p threads --test dying -- --ignored")
        .fails();
    let again = scratch
        .run(first.after("replay")[0])
        .fails()
        .says("stack overflow")
        .says("1 case, then 0 runs");
    assert_eq!(again.after("c ="), first.after("c ="));
}

#[test]
#[ignore = "builds packages"]
fn a_failing_property_names_its_parameters_and_replays() {
    let scratch = Scratch::new();
    let first =
        scratch.failing("PLAUSIBLE_FAILURES=off", "short_texts").fails().says("text = \"aaa\"");
    scratch
        .run(first.after("replay")[0])
        .fails()
        .says("text = \"aaa\"")
        .says("1 case, then 0 runs");
}
