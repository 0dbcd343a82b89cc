//! The runner under the stresses of a real suite.

use crate::scratch::{Ran, Scratch};

const RECALLED: &str = "1 case, then 0 runs";
const TEST: &str = "cargo test -p threads --test at_work";

/// Copies the test binary, so that it can be killed or deleted.
const COPY: &str = "cp \"$(cargo test -p threads --test at_work --no-run 2>&1 | sed -n 's/.*Executable.*(\\(.*\\))/\\1/p')\" copy";

fn run(scratch: &Scratch, variables: &str, arguments: &str) -> Ran {
    scratch.run(&format!("{variables} {TEST} -- {arguments}"))
}

#[test]
#[ignore = "builds packages"]
fn a_backtrace_shows_the_failing_code_and_no_capture_shows_the_cases() {
    let scratch = Scratch::new();
    let off = "PLAUSIBLE_FAILURES=off";
    run(&scratch, off, "panics").fails().omits("at_work::culprit").omits("saw 0");
    run(&scratch, off, "panics --no-capture").fails().says("saw 0");
    let first = run(&scratch, &format!("{off} RUST_BACKTRACE=1"), "panics")
        .fails()
        .says("0: at_work::culprit");
    scratch
        .run(&format!("RUST_BACKTRACE=1 {}", first.after("replay")[0]))
        .fails()
        .says("0: at_work::culprit");
}

#[test]
#[ignore = "builds packages"]
fn a_kill_while_shrinking_loses_nothing_and_the_next_run_finishes() {
    let scratch = Scratch::new();
    let killed = format!(
        "{COPY}; SLOW=1 timeout 5 ./copy shrinks_slowly; ls members/threads/plausible-failures"
    );
    scratch.run(&killed).says("falsified, and still shrinking").says("-unshrunk.txt");
    run(&scratch, "", "shrinks_slowly").fails().says("1 case, then").says("x = 1000003");
    scratch
        .run("ls members/threads/plausible-failures")
        .passes()
        .says("shrinks_slowly")
        .omits("unshrunk");
}

#[test]
#[ignore = "builds packages"]
fn a_generic_helper_and_a_clock_make_nothing_stale() {
    let scratch = Scratch::new();
    run(&scratch, "", "generic clock").fails();
    let again = run(&scratch, "", "generic clock").fails().omits("warning");
    assert_eq!(again.output.matches(RECALLED).count(), 2, "{}", again.output);
    run(&scratch, "FIXED=1", "clock").passes().omits("warning");
}

#[test]
#[ignore = "builds packages"]
fn an_edited_claim_keeps_its_saved_failure_or_says_that_it_cannot() {
    let (scratch, file) = (Scratch::new(), "members/threads/tests/at_work.rs");
    run(&scratch, "", "panics").fails();
    scratch.edit(file, "L[u32], culprit(x))", "L[u32], culprit(x / 2 * 2))");
    run(&scratch, "", "panics").fails().says("1 case, then").says("x = 100");
    scratch.edit(file, "L[u32], culprit(x / 2 * 2))", "L[bool], culprit(x.into()))");
    run(&scratch, "", "panics").passes().says("is for a claim that this test no longer makes");
}

#[test]
#[ignore = "builds packages"]
fn tests_that_share_a_static_lock_pass_side_by_side() {
    run(&Scratch::new(), "", "locked --test-threads=2").passes().says("2 passed");
}

#[test]
#[ignore = "builds packages"]
#[cfg(target_os = "linux")]
fn a_binary_that_was_replaced_still_has_its_worker() {
    Scratch::new()
        .run(&format!("{COPY}; PLAUSIBLE_FAILURES=off ./copy replaced"))
        .fails()
        .says("x = 10");
}

#[test]
#[ignore = "builds packages"]
fn a_workers_exit_status_counts() {
    run(&Scratch::new(), "", "faults_at_exit").fails().says("then the worker exited with an error");
}

#[test]
#[ignore = "builds packages"]
fn a_replay_line_keeps_features_and_a_targets_own_name() {
    let scratch = Scratch::new();
    let first =
        scratch.run("PLAUSIBLE_FAILURES=off cargo test -p renamed --no-default-features").fails();
    scratch.run(first.after("replay")[0]).fails().says(RECALLED);
}
