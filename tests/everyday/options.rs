//! The options after the semicolon.

use crate::support::*;
use plausible::{Verdict, check, depth};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

#[test]
fn cases_and_max_size_are_obeyed() {
    assert_eq!(check!(for v in L[Vec<u8>], v.len() <= v.capacity(); seed = 1).cases(), 1_000);
    assert_eq!(
        check!(for v in L[Vec<u8>], v.len() <= v.capacity(); seed = 1, cases = 77).cases(),
        77
    );
    passes(
        check!(for n in plausible::space::from_fn(|g| g.size()), n <= 5; seed = 1, max_size = 5),
    );
}

#[test]
fn a_seed_fixes_the_cases_and_none_is_fresh() {
    let cases = |seed| {
        let mut seen = Vec::new();
        passes(check!(for n in L[u64], seen.push(n); seed = seed, cases = 50));
        seen
    };
    assert_eq!(cases(1), cases(1));
    assert_ne!(cases(1), cases(2));
    assert_ne!(
        check!(for _ in L[u64], true; cases = 1).seed(),
        check!(for _ in L[u64], true; cases = 1).seed()
    );
}

#[test]
fn examples_run_first_and_fail_as_written() {
    let report = check!(for s in L[String], s.to_uppercase().chars().count() == s.chars().count(); examples = ["Maß".to_string()]);
    has_witness(&report, r#"s = "Maß""#);
    assert_eq!((report.cases(), report.shrink_runs()), (1, 0));
    let report =
        check!(for a in L[u32], for b in 0..=a, a - b != 40; examples = [(5, 1), (50, 10)]);
    has_witness(&report, "a = 50, b = 10");
}

#[test]
fn an_example_outside_the_claim_is_an_error() {
    gives_up(
        check!(for c in L[Comment, depth <= 2], depth(c) <= 2; examples = [chain(1), chain(3)]),
        "example 2 is outside the space of `c`: depth <= 2 is broken",
    );
    gives_up(
        check!(for n in L[u8], assuming n > 0, n != 0; examples = [0]),
        "example 1 is discarded by `assuming n > 0`",
    );
}

#[test]
fn labels_are_counted() {
    let report = check!(for n in 0..100u32, n.to_string().len() < 3; label = if n % 4 == 0 { "fourth" } else { "other" });
    says(&report, "other: 75 (75%)");
    says(&report, "fourth: 25 (25%)");
}

pub fn block_on<F: Future>(future: F) -> F::Output {
    let mut future = pin!(future);
    loop {
        if let Poll::Ready(output) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return output;
        }
    }
}

async fn store(c: &Comment) -> Result<usize, &'static str> {
    if c.replies.len() < 2 { Ok(thread_size(c)) } else { Err("too many replies") }
}

#[test]
fn await_runs_on_the_users_executor() {
    let report = check!(for c in L[Comment, depth <= 4], store(c).await.is_ok(); block_on = |f| block_on(Box::pin(f)), seed = 1);
    has_witness(&report, &format!("c = {:?}", comment(vec![chain(1); 2])));
    passes(
        check!(for c in L[Comment, depth <= 4], let stored = store(c).await, assuming store(c).await.is_ok(), stored == Ok(thread_size(c)); block_on = block_on, seed = 1),
    );
    let report = check!(for c in L[Comment, depth <= 4], { store(c).await?; Ok(()) }; block_on = block_on, seed = 1);
    says(&report, "too many replies");
}

#[test]
fn a_fuzzers_bytes_make_the_only_case() {
    let report = check!(for a in L[u8], for b in L[u8], a <= b; bytes = &[3, 200]);
    assert_eq!((report.verdict(), report.cases()), (Verdict::Holds, 1));
    has_witness(&check!(for a in L[u8], for b in L[u8], a <= b; bytes = &[200, 3]), "a = 1, b = 0");
}

#[test]
fn any_bytes_give_a_member_or_no_case() {
    let mut deepest = 0;
    for data in plausible::language![Vec<u8>, len >= 30].samples(1).take(300) {
        passes(check!(for r in L[Rose, depth <= 4, width <= 3], {
            deepest = deepest.max(depth(r));
            depth(r) <= 4 && plausible::width(r) <= 3
        }; bytes = &data));
    }
    assert_eq!(deepest, 4);
}

#[test]
fn a_fuzzers_input_is_cut_to_fit_an_upper_bound() {
    let inputs = plausible::language![Vec<u8>, len >= 100].samples(1).take(200);
    let cases =
        inputs.map(|data| check!(for _ in L[Binary, depth <= 3], true; bytes = &data).cases());
    assert_eq!(cases.sum::<u64>(), 200);
}

#[test]
fn a_proven_claim_samples_as_many_cases_as_any_other() {
    let report = check!(for c in L[Comment, depth <= 20], thread_size(c) >= 1; seed = 1);
    assert_eq!((report.verdict(), report.cases()), (Verdict::Proven, 1_000));
}

#[test]
#[deny(dead_code)]
fn functions_named_for_the_prover_count_as_used() {
    fn is_whole(n: u32) -> bool {
        n / 2 <= n
    }
    fn is_draft(_: &Comment) -> bool {
        true
    }
    passes(
        check!(for n in L[u32], n / 4 <= n; using = [is_whole], trusting = [is_draft], effort = 2),
    );
}
