//! Clauses, predicates and their ordinary spellings.

use crate::support::*;
use plausible::{Verdict, check, claim, depth, nodes, prove, width};

#[test]
fn several_variables_are_named_in_the_witness() {
    let report = check!(for a in L[u32], for s in L[String], a < 5 || s.is_empty(); seed = 1);
    has_witness(&report, r#"a = 5, s = "a""#);
}

#[test]
fn a_later_space_may_use_earlier_names() {
    claim!(for v in L[Vec<u8>], for i in 0..v.len(), v.get(i).is_some(); seed = 1);
    claim!(for d in 1..6usize, let n = d + 2, for c in L[Comment, depth == d, nodes <= n], depth(c) == d && nodes(c) <= n; seed = 1);
    let report = check!(for v in L[Vec<u8>], for i in 0..v.len(), v[i] < 7; seed = 1);
    has_witness(&report, "v = [7], i = 0");
}

#[test]
fn let_takes_patterns_and_types() {
    claim!(for p in L[(u8, u8)], let &(a, b) = p, let sum: u16 = u16::from(a) + u16::from(b), sum <= 510; seed = 1);
    claim!(for v in L[Vec<u8>], let mut sorted = v.clone(), { sorted.sort(); sorted.is_sorted() }; seed = 1);
}

#[test]
fn a_guard_holds_of_the_witness() {
    let report = check!(for n in L[u32], assuming n % 2 == 1, n < 10; seed = 1);
    has_witness(&report, "n = 11");
}

#[test]
fn a_panic_in_a_let_falsifies() {
    let report = check!(for v in L[Vec<u8>], let first = v[0], first == v[0]; seed = 1);
    has_witness(&report, "v = []");
    says(&report, "index out of bounds");
}

#[test]
fn untyped_literals_and_shadowed_names_compile() {
    #[allow(non_camel_case_types, dead_code)]
    struct usize;
    fn takes_byte(n: u8) -> bool {
        n < 10
    }
    claim!(for n in 0..10, n < 10);
    claim!(for n in 0..10, takes_byte(n));
    claim!(for x in 0.0..1.0, x < 1.0; seed = 1);
    claim!(for c in 'a'..='z', c.is_lowercase(),);
    claim!(for _ in 0..3, for r#type in L[bool], u8::from(r#type) < 2;);
    claim!(for n in 0..3u8, for n in 0..=n, n < 3);
    claim!(for c in L[Comment, depth <= 3,], c == &c.clone(); seed = 1, cases = 20,);
}

#[test]
fn bounds_take_any_integer_expression() {
    const DEEPEST: u8 = 3;
    let widest = 2i64;
    claim!(for c in L[Comment, depth <= DEEPEST, width < widest + 1, nodes in [2, 1 << 2]], {
        assert!(depth(c) <= 3 && width(c) <= 2 && (2..=4).contains(&nodes(c)));
    }; seed = 1);
}

#[test]
fn a_predicate_may_be_a_result_or_a_block() {
    has_witness(&check!(for n in L[u32], u8::try_from(n); seed = 1), "n = 256");
    has_witness(&check!(for n in L[u32], { assert!(n < 3); }; seed = 1), "n = 3");
    has_witness(&check!(for n in L[u32], { panic!("{n}") }; seed = 1), "n = 0");
    has_witness(&check!(for n in L[u32], if n > 4 { unreachable!() }; seed = 1), "n = 5");
    has_witness(&check!(for n in L[u32], { u8::try_from(n)?; Ok(()) }; seed = 1), "n = 256");
    has_witness(&check!(for n in L[u32], Ok::<_, ()>(n < 2); seed = 1), "n = 2");
    has_witness(
        &check!(for n in L[u32], { if n < 9 { return true; } n % 2 == 1 }; seed = 1),
        "n = 10",
    );
    has_witness(&check!(for v in L[Vec<u8>], for x in v { assert!(*x < 2) }; seed = 1), "v = [2]");
}

#[test]
fn a_claim_may_use_and_change_its_surroundings() {
    let (limit, mut runs) = (String::from("abc"), 0);
    let report = check!(for n in 0..limit.len(), { runs += 1; n < 3 });
    assert_eq!((report.cases(), runs), (3, 3));
}

#[test]
fn a_claim_works_in_a_generic_function() {
    fn round_trips<T: plausible::Arbitrary + std::fmt::Debug + Clone + PartialEq>() -> Verdict {
        check!(for x in L[T], x.clone() == *x; seed = 1).verdict()
    }
    assert_eq!(round_trips::<Vec<u8>>(), Verdict::Holds);
    assert_eq!(round_trips::<f64>(), Verdict::Falsified);
}

#[test]
fn a_claim_may_stand_inside_another() {
    let report =
        check!(for a in 0..3u8, check!(for b in 0..3u8, a + b < 4).verdict() == Verdict::Proven);
    has_witness(&report, "a = 2");
}

#[test]
fn prove_accepts_induction_and_finite_spaces() {
    prove!(for c in L[Comment, depth <= 20], thread_size(c) >= 1);
    prove!(for n in L[u16], n.swap_bytes().swap_bytes() == n);
}

#[test]
#[should_panic(expected = "gave up")]
fn a_claim_that_gives_up_fails_its_test() {
    claim!(for n in L[u8], assuming u32::from(n) > 300, n == 0);
}

#[test]
#[should_panic(expected = "not proven")]
fn prove_fails_a_claim_that_only_holds() {
    let space = plausible::space::from_fn(|g| g.int(0..10u8));
    prove!(for n in &space, n < 10; seed = 1);
}

#[test]
fn an_expression_that_a_macro_passes_in_keeps_its_precedence() {
    macro_rules! doubled {
        ($sum:expr, $least:literal) => {
            check!(for x in 0..$sum * 2, matches!(x, $least..=2) && $least.max(x) == x)
        };
    }
    has_witness(&doubled!(1 + 1i8, -1i8), "x = 3");

    macro_rules! ranged {
        ($sum:expr) => {
            #[derive(Debug, plausible::Arbitrary)]
            struct Ranged(#[plausible(range = 0..$sum * 2)] u8);
        };
    }
    ranged!(1 + 1);
    has_witness(&check!(for own in L[Ranged], own.0 <= 2), "own = Ranged(3)");
}
