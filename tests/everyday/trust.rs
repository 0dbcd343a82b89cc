//! The runner fails no true claim by its own doing, and its witnesses fail by themselves.

use crate::support::*;
use plausible::space::{from_fn, map};
use plausible::{Arbitrary, Tree, Verdict, check, claim};
use std::fmt;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

#[test]
fn an_enum_with_many_recursive_variants_does_not_overflow_our_stack() {
    macro_rules! wide_enum {
        ($($variant:ident)*) => {
            #[derive(Debug, Arbitrary, Tree)]
            enum Wide { End, $($variant(Box<Wide>, [u64; 24], String, Option<Box<Wide>>),)* }
        };
    }
    wide_enum!(A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Aa Ab Ac Ad Ae Af Ag Ah Ai Aj Ak Al Am An);
    let report = check!(for w in L[Wide], std::hint::black_box(size_of_val(w)) > 0; seed = 1, cases = 30, isolate = true);
    has_verdict(&report, Verdict::Holds);
}

#[test]
fn a_record_with_much_in_it_does_not_use_up_our_memory() {
    #[derive(Debug, Arbitrary, Tree)]
    struct Heavy([[String; 30]; 30], Vec<Heavy>);
    let report = check!(for h in L[Heavy], std::hint::black_box(h.0.len()) == 30; seed = 1, cases = 2, isolate = true);
    passes(report);
}

#[test]
#[cfg(unix)]
fn standard_input_is_the_predicates_own() {
    claim!(for _ in 0..3u8, std::io::stdin().read_line(&mut String::new()).is_ok(); timeout = Duration::from_secs(9));
    claim!(for _ in 0..3u8, std::process::Command::new("cat").status().unwrap().success(); timeout = Duration::from_secs(9));
}

#[test]
fn a_poisoned_lock_does_not_change_the_witness() {
    static LOCK: Mutex<()> = Mutex::new(());
    let report = check!(for x in L[u32], { let _held = LOCK.lock().unwrap(); assert!(x < 100, "too big") }; seed = 1, isolate = true);
    has_witness(&report, "x = 100");
    says(&report, "too big");
    assert_eq!(report.detail("also"), None, "{report}");
}

#[test]
fn state_that_fails_later_cases_alike_does_not_change_the_witness() {
    static WORST: AtomicU32 = AtomicU32::new(0);
    let report =
        check!(for x in L[u32], WORST.fetch_max(x, Relaxed).max(x) < 100; seed = 1, isolate = true);
    has_witness(&report, "x = 100");
}

#[test]
fn dependence_on_earlier_cases_is_reported_as_that() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    let report =
        check!(for _ in L[u64], CALLS.fetch_add(1, Relaxed) < 50; seed = 1, isolate = true);
    assert_eq!((report.verdict(), report.witness()), (Verdict::Falsified, None), "{report}");
    says(&report, "it depends on what earlier cases left behind");
    assert!(report.replay().unwrap().starts_with("PLAUSIBLE_SEED=1 "));
}

#[test]
fn shrinking_keeps_to_the_first_failure_and_mentions_the_other() {
    let report = check!(for x in 1..=u32::MAX, { assert!(x < 1_000_000, "first"); assert!(x != 2, "second") }; seed = 1);
    has_witness(&report, "x = 1000000");
    assert!(
        report
            .detail("also")
            .is_some_and(|also| also.starts_with("x = 2\n") && also.ends_with("second")),
        "{report}"
    );
}

#[test]
fn a_panic_or_a_crash_in_a_generator_has_a_cause_and_a_replay_line() {
    let report =
        check!(for _n in map(0..100_000u32, |n| assert!(n % 97 != 13, "rejected")), true; seed = 3);
    assert!(report.replay().unwrap().starts_with("PLAUSIBLE_SEED=3 "));
    gives_up(report, "drawing `_n` panicked at");
    let report = check!(for _n in from_fn(|g| if g.int(0..9) == 5 { std::process::exit(7) }), true; seed = 3, isolate = true);
    assert!(report.replay().is_some());
    gives_up(report, "drawing `_n` failed: the process died");
}

#[test]
fn a_debug_that_fails_hides_only_the_value() {
    #[derive(Arbitrary)]
    struct Touchy(u32);
    impl fmt::Debug for Touchy {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            assert!(self.0 != 10, "no ten");
            if self.0 == 20 {
                std::process::exit(3);
            }
            write!(f, "{}", self.0)
        }
    }
    for (limit, cause) in
        [(10, "<its `Debug` panicked at"), (20, "<its `Debug` failed: the process died")]
    {
        let report = check!(for t in L[Touchy], t.0 < limit; seed = 1, isolate = true);
        says(&report, cause);
        assert_eq!(
            (report.verdict(), report.detail("flaky")),
            (Verdict::Falsified, None),
            "{report}"
        );
        assert!(report.replay().unwrap().starts_with("PLAUSIBLE_REPLAY="));
    }
}

#[test]
fn a_named_thread_is_not_taken_for_a_test() {
    let replay = || check!(for x in L[u32], x < 5; isolate = false).replay().unwrap().to_owned();
    let line =
        std::thread::Builder::new().name("roomy".into()).spawn(replay).unwrap().join().unwrap();
    assert!(!line.contains("--exact"), "{line}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_stack_overflow_names_the_function_that_recursed() {
    let report = check!(for c in L[Comment], thread_depth(c) >= 1; seed = 1);
    says(&report, ", in `everyday::support::thread_depth`");
}

#[test]
#[cfg(target_os = "linux")]
fn a_hung_cases_children_end_with_it() {
    let file = format!("{}/hung-child", env!("CARGO_TARGET_TMPDIR"));
    let script = format!("echo $$ > '{file}'; exec sleep 600");
    let report = check!(for _ in 0..1, { std::process::Command::new("sh").args(["-c", &script]).status().unwrap(); }; timeout = Duration::from_millis(400), isolate = true);
    says(&report, "a hang");
    let status = std::fs::read_to_string(format!(
        "/proc/{}/status",
        std::fs::read_to_string(&file).unwrap().trim()
    ));
    assert!(status.ok().is_none_or(|status| status.contains("zombie")));
}
