//! A proven claim is run on both sides of each rare test in its source, even where its model is the
//! same on both. Here `trusting` a function that panics stands in for a fault in the front end.

use crate::traps::{NEEDLE, hit, is_proven};
use plausible::{Arbitrary, Report, Tree, Verdict, check};

fn misread() -> bool {
    panic!("the model has no such panic")
}

fn harmless() -> bool {
    true
}

#[track_caller]
fn is_falsified_by(report: &Report, witness: &str) {
    assert_eq!(report.verdict(), Verdict::Falsified, "{report}");
    assert!(report.to_string().contains(witness), "{report}");
}

#[test]
fn a_branch_that_seems_to_do_nothing_is_run() {
    fn visits(x: u32, visit: fn() -> bool) -> bool {
        if hit(x) {
            visit();
        }
        true
    }
    let report = check!(for x in L[u32], visits(x, misread); trusting = [misread]);
    is_falsified_by(&report, &NEEDLE.to_string());
    is_proven(&check!(for x in L[u32], visits(x, harmless); trusting = [harmless]));
}

#[test]
fn a_test_that_is_only_counted_is_run() {
    fn ignores(count: u8) {
        assert_eq!(count, 0);
    }
    fn counts(x: u32) -> bool {
        ignores(hit(x) as u8);
        true
    }
    let report = check!(for x in L[u32], counts(x); trusting = [ignores]);
    is_falsified_by(&report, &NEEDLE.to_string());
}

#[test]
fn a_common_branch_behind_a_rare_one_is_run() {
    fn nests(x: u32, y: u8) -> bool {
        if hit(x) && y % 64 > 5 && y % 64 < 7 {
            misread();
        }
        true
    }
    let report = check!(for x in L[u32], for y in L[u8], nests(x, y); trusting = [misread]);
    is_falsified_by(&report, "y = 6");
}

#[test]
fn a_branch_in_a_loop_is_run() {
    fn walks(items: &[u32]) -> bool {
        for &item in items {
            if hit(item) {
                misread();
            }
        }
        true
    }
    let report = check!(for v in L[Vec<u32>], walks(v); trusting = [misread]);
    is_falsified_by(&report, &format!("[{NEEDLE}]"));
}

#[test]
fn a_branch_in_a_recursion_is_run() {
    #[derive(Debug, Arbitrary, Tree)]
    enum Path {
        End,
        Step(u32, Box<Path>),
    }
    fn follows(path: &Path) -> bool {
        let Path::Step(length, rest) = path else { return true };
        if hit(*length) {
            misread();
        }
        follows(rest)
    }
    let report = check!(for path in L[Path, depth <= 9], follows(path); trusting = [misread]);
    is_falsified_by(&report, &NEEDLE.to_string());
}

#[test]
fn a_rare_test_in_code_that_the_model_lacks_is_run() {
    struct Guard(u32);
    impl Drop for Guard {
        fn drop(&mut self) {
            assert!(self.0 as u64 * 5 != 36_700_165);
        }
    }
    fn guards(x: u32) -> bool {
        Guard(x).0 == x
    }
    let report = check!(for x in L[u32], guards(x) || true; trusting = [guards], seed = 1);
    is_falsified_by(&report, &NEEDLE.to_string());
}
