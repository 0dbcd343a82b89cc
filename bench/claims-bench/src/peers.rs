//! The benchmark's types in each peer, generated as that peer's documentation suggests, with
//! strings and trees of about the size that plausible draws.

use crate::planted::bugs::{Comment, Expr};
use hegel::generators::{self as hegel_gen, Generator};
use proptest::prelude::{BoxedStrategy, Strategy, any, prop_oneof};
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
use quickcheck::{Arbitrary, Gen};
use std::panic::AssertUnwindSafe;

/// Strings are shorter than this.
const STRING_LIMIT: usize = 5;

pub trait Subject: plausible::Arbitrary + Arbitrary + std::fmt::Debug + Send + Sync {
    fn strategy() -> BoxedStrategy<Self>;

    fn draw_in_hegel(case: &hegel::TestCase) -> Self;

    /// Its nodes and its characters.
    fn bulk(&self) -> (u64, u64);
}

fn comment((author, body, likes): (String, String, u32), replies: Vec<Comment>) -> Comment {
    Comment { author, body, likes, replies }
}

impl Subject for Comment {
    fn strategy() -> BoxedStrategy<Self> {
        let own = || (".{0,4}", ".{0,4}", any::<u32>());
        let leaf = own().prop_map(|own| comment(own, Vec::new()));
        leaf.prop_recursive(8, 256, 8, move |inner| {
            (own(), proptest::collection::vec(inner, 0..8))
                .prop_map(|(own, replies)| comment(own, replies))
        })
        .boxed()
    }

    fn draw_in_hegel(case: &hegel::TestCase) -> Self {
        let text = || hegel_gen::text().max_size(STRING_LIMIT - 1);
        let own = move || hegel::tuples!(text(), text(), hegel_gen::integers::<u32>());
        let branch = move |inner| {
            hegel::tuples!(own(), hegel_gen::vecs(inner).max_size(8))
                .map(|(own, replies)| comment(own, replies))
        };
        case.draw_silent(hegel_gen::recursive(own().map(|own| comment(own, Vec::new())), branch))
    }

    fn bulk(&self) -> (u64, u64) {
        let own = (1, (self.author.chars().count() + self.body.chars().count()) as u64);
        self.replies
            .iter()
            .map(Self::bulk)
            .fold(own, |total, reply| (total.0 + reply.0, total.1 + reply.1))
    }
}

impl Subject for Expr {
    fn strategy() -> BoxedStrategy<Self> {
        let branch = |inner: BoxedStrategy<Expr>| {
            let pair = || (inner.clone().prop_map(Box::new), inner.clone().prop_map(Box::new));
            prop_oneof![
                pair().prop_map(|(a, b)| Expr::Add(a, b)),
                pair().prop_map(|(a, b)| Expr::Div(a, b))
            ]
        };
        any::<i32>().prop_map(Expr::Lit).prop_recursive(8, 256, 2, branch).boxed()
    }

    fn draw_in_hegel(case: &hegel::TestCase) -> Self {
        let join = |(adds, a, b)| {
            if adds {
                Expr::Add(Box::new(a), Box::new(b))
            } else {
                Expr::Div(Box::new(a), Box::new(b))
            }
        };
        let branch = move |inner: hegel_gen::SubtreeGenerator<Expr>| {
            hegel::tuples!(hegel_gen::booleans(), inner.clone(), inner).map(join)
        };
        case.draw_silent(hegel_gen::recursive(hegel_gen::integers::<i32>().map(Expr::Lit), branch))
    }

    fn bulk(&self) -> (u64, u64) {
        match self {
            Expr::Lit(_) => (1, 0),
            Expr::Add(a, b) | Expr::Div(a, b) => (1 + a.bulk().0 + b.bulk().0, 0),
        }
    }
}

/// quickcheck has no help for recursion, so its users pass a size down by hand.
fn sized_comment(g: &mut Gen, size: usize) -> Comment {
    let count = usize::arbitrary(g) % (size.min(8) + 1);
    comment(
        Arbitrary::arbitrary(g),
        (0..count).map(|_| sized_comment(g, (size - 1) / count)).collect(),
    )
}

fn sized_expr(g: &mut Gen, size: usize) -> Expr {
    let child = |g: &mut Gen| Box::new(sized_expr(g, size / 2));
    match if size == 0 { 0 } else { *g.choose(&[0, 1, 1, 2, 2]).expect("there are choices") } {
        0 => Expr::Lit(i32::arbitrary(g)),
        1 => Expr::Add(child(g), child(g)),
        _ => Expr::Div(child(g), child(g)),
    }
}

impl Arbitrary for Comment {
    fn arbitrary(g: &mut Gen) -> Self {
        sized_comment(g, 46)
    }
}

impl Arbitrary for Expr {
    fn arbitrary(g: &mut Gen) -> Self {
        sized_expr(g, 8)
    }
}

/// The size also caps quickcheck's strings.
pub fn quickcheck_generator() -> Gen {
    Gen::new(STRING_LIMIT)
}

/// A runner with a fixed seed, which may discard as many draws as plausible does by default.
pub fn proptest_runner(cases: u64, seed: u64, max_shrink_iters: u32) -> TestRunner {
    let cases = cases as u32;
    TestRunner::new(Config {
        cases,
        max_global_rejects: 20 * cases,
        max_shrink_iters,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(seed),
        ..Config::default()
    })
}

/// Whether any case fails. `judge` gives nothing for a discard.
pub fn proptest_finds<S: Strategy>(
    input: S,
    cases: u64,
    seed: u64,
    judge: impl Fn(S::Value) -> Option<bool>,
) -> bool {
    let result = proptest_runner(cases, seed, 0).run(&input, |value| match judge(value) {
        Some(true) => Ok(()),
        Some(false) => Err(TestCaseError::fail("false")),
        None => Err(TestCaseError::reject("invalid")),
    });
    matches!(result, Err(TestError::Fail(..)))
}

pub fn hegel_settings(cases: u64, seed: u64) -> hegel::Settings {
    hegel::Settings::new()
        .test_cases(cases)
        .seed(Some(seed))
        .database(None)
        .verbosity(hegel::Verbosity::Quiet)
        .suppress_health_check(hegel::HealthCheck::all())
}

/// The same.
pub fn hegel_finds(
    cases: u64,
    seed: u64,
    judge: impl Fn(&hegel::TestCase) -> Option<bool>,
) -> bool {
    let mut is_found = false;
    let test = |case: hegel::TestCase| {
        let holds = judge(&case);
        case.assume(holds.is_some());
        is_found |= holds == Some(false);
        assert_eq!(holds, Some(true));
    };
    let settings = hegel_settings(cases, seed).phases([hegel::Phase::Generate]);
    drop(std::panic::catch_unwind(AssertUnwindSafe(|| {
        hegel::Hegel::new(test).settings(settings).run()
    })));
    is_found
}
