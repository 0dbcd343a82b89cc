//! Conditions that random draws seldom meet: `assuming`, `filter`, `invariant` and `computed`.

use crate::support::*;
use plausible::space::{filter, from_fn, map};
use plausible::{Arbitrary, Gen, Route, Tree, Verdict, check, language, nodes};
use std::collections::BTreeSet;

type Link = Option<Box<Avl>>;

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
#[plausible(invariant = Avl::is_balanced, invariant = Avl::is_ordered)]
struct Avl {
    left: Link,
    key: i32,
    right: Link,
    #[plausible(computed = 1 + height(left).max(height(right)))]
    height: usize,
}

fn height(link: &Link) -> usize {
    link.as_ref().map_or(0, |node| node.height)
}

impl Avl {
    fn leaf(key: i32) -> Avl {
        Avl { left: None, key, right: None, height: 1 }
    }

    fn keys(&self) -> Vec<i32> {
        let of = |link: &Link| link.as_ref().map_or(vec![], |node| node.keys());
        [of(&self.left), vec![self.key], of(&self.right)].concat()
    }

    fn is_balanced(&self) -> bool {
        height(&self.left).abs_diff(height(&self.right)) <= 1
    }

    fn is_ordered(&self) -> bool {
        self.keys().is_sorted_by(|a, b| a < b)
    }
}

/// The same tree with nothing declared.
#[derive(Debug, Arbitrary, Tree)]
enum Bare {
    Leaf,
    Node(Box<Bare>, i32, u8, Box<Bare>),
}

fn checked_height(t: &Bare, low: i64, high: i64) -> Option<u8> {
    let Bare::Node(left, key, height, right) = t else { return Some(0) };
    let key = i64::from(*key);
    let (left, right) = (checked_height(left, low, key)?, checked_height(right, key, high)?);
    (low < key && key < high && left.abs_diff(right) <= 1 && *height == 1 + left.max(right))
        .then_some(*height)
}

fn is_avl(t: &Bare) -> bool {
    checked_height(t, i64::MIN, i64::MAX).is_some()
}

fn keys(t: &Bare) -> usize {
    nodes(t) / 2
}

#[test]
fn a_guard_is_met_at_every_size_and_the_witness_is_the_smallest() {
    for seed in 0..3 {
        let report = check!(for t in L[Bare], assuming is_avl(t), keys(t) < 12; seed = seed);
        assert_eq!(report.witness().unwrap().matches("Node").count(), 12, "{report}");
    }
}

#[test]
fn a_filter_is_met_like_a_guard() {
    let report =
        check!(for n in map(filter(language![Bare], is_avl), |t| keys(&t)), n < 9; seed = 1);
    has_witness(&report, "n = 9");
}

#[test]
fn lower_bounds_are_met_too() {
    let mut sizes = BTreeSet::new();
    let report = check!(for t in L[Bare, nodes in [31, 61]], assuming is_avl(t), { sizes.insert(keys(t)); }; seed = 1, cases = 300);
    assert_eq!((report.verdict(), report.cases()), (Verdict::Holds, 300), "{report}");
    assert_eq!(sizes, (15..=30).collect());
}

#[test]
fn a_conjunct_that_only_large_values_meet_is_reached_through_small_ones() {
    let report = check!(for t in L[Bare], assuming is_avl(t) && keys(t) >= 20, keys(t) >= 20; seed = 1, cases = 200);
    assert_eq!(report.cases(), 200, "{report}");
}

#[test]
fn a_guard_never_fails_on_a_value_below_the_bounds() {
    passes(
        check!(for v in L[Vec<Bare>, nodes >= 9], assuming { assert!(nodes(v) >= 9); v.iter().all(is_avl) }, true; seed = 1, cases = 100),
    );
}

#[test]
fn several_variables_are_grown_together() {
    let report = check!(for a in L[Bare], for b in L[Bare], assuming is_avl(a) && is_avl(b) && keys(a) == keys(b), keys(a) < 6; seed = 1);
    assert_eq!(report.witness().unwrap().matches("Node").count(), 12, "{report}");
}

#[test]
fn a_refused_hazard_is_repaired() {
    let report = check!(for v in L[Vec<u32>], assuming v.is_sorted_by(|a, b| a < b), v.len() < 256; seed = 1, cases = 200);
    has_witness(&report, &format!("v = {:?}", (0..256).collect::<Vec<_>>()));
}

#[test]
fn a_seed_fixes_a_run_that_grows() {
    let run = |seed| {
        let mut seen = Vec::new();
        passes(
            check!(for t in L[Bare], assuming is_avl(t), seen.push(format!("{t:?}")); seed = seed, cases = 100),
        );
        seen
    };
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}

#[test]
fn a_crash_on_a_grown_case_has_a_witness() {
    let report = check!(for v in L[Vec<u8>], assuming v.is_sorted_by(|a, b| a < b), if v.len() >= 9 { std::process::abort() }; seed = 1);
    has_witness(&report, "v = [0, 1, 2, 3, 4, 5, 6, 7, 8]");
}

#[test]
fn samples_keep_their_invariants_and_are_large() {
    let trees = language![Avl, nodes <= 40];
    let samples: Vec<Avl> = trees.samples(1).take(300).collect();
    assert!(samples.iter().all(|t| trees.contains(t).is_ok() && t.height == plausible::depth(t)));
    assert!(samples.iter().filter(|t| nodes(t) >= 8).count() > 100);
}

#[test]
fn a_witness_keeps_its_invariants() {
    let report = check!(for t in L[Avl], t.height < 3; seed = 1);
    assert_eq!(report.witness().unwrap().matches("Avl").count(), 4, "{report}");
}

#[test]
fn contains_names_what_is_broken_and_where() {
    let fault = |t: Avl| language![Avl].contains(&t).unwrap_err().to_string();
    let over =
        |left: Avl| Avl { height: left.height + 1, left: Some(Box::new(left)), ..Avl::leaf(9) };
    assert_eq!(fault(over(Avl::leaf(10))), "the invariant `Avl::is_ordered` is broken at root");
    assert_eq!(
        fault(over(Avl { height: 7, ..Avl::leaf(1) })),
        "computed = 1 + height(left).max(height(right)) is broken at root.left.height"
    );
}

#[derive(Debug, Arbitrary)]
#[plausible(invariant = |span: &Self| span.0 <= span.1)]
struct Span(
    #[plausible(range = 0..20)] u8,
    #[plausible(range = 0..20)] u8,
    #[plausible(computed = format!("{_3} long"))] String,
    #[plausible(computed = _1.abs_diff(*_0))] u8,
);

#[test]
fn an_invariant_holds_however_its_type_is_drawn() {
    passes(
        check!(for v in L[Vec<Span>, len >= 40], v.iter().all(|span| span.0 <= span.1); seed = 1, cases = 50),
    );
    passes(check!(for span in from_fn(Gen::draw::<Span>), span.0 <= span.1; seed = 1));
}

#[test]
fn a_small_type_with_an_invariant_is_run_in_full() {
    let report = check!(for span in L[Span], span.2 == format!("{} long", span.1 - span.0));
    assert_eq!((report.route(), report.cases()), (Route::Exhaustion, 210), "{report}");
}

#[test]
fn an_invariant_may_measure_its_own_value() {
    #[derive(Debug, Arbitrary, Tree)]
    #[plausible(invariant = |bush: &Self| plausible::depth(bush) <= 1 + bush.0.len())]
    struct Bush(Vec<Bush>);
    passes(check!(for b in L[Bush], plausible::depth(b) <= 1 + b.0.len(); seed = 1, cases = 100));
}

#[test]
fn a_report_shows_the_sizes_and_the_share_discarded() {
    let report = check!(for t in L[Bare, nodes <= 41], assuming is_avl(t), keys(t) <= 20; seed = 1, cases = 300);
    says(&report, "sizes      t by nodes: 1: ");
    says(&report, "32-63: ");
    says(&report, "% of all draws; ");
    assert_eq!(report.detail("weak"), None, "{report}");
}

#[test]
fn a_weak_run_says_so_first() {
    let begins = |report: plausible::Report, words: &str| {
        let text = report.to_string();
        assert!(
            text.lines()
                .nth(1)
                .is_some_and(|line| line.starts_with("  weak") && line.contains(words)),
            "{text}"
        );
    };
    let small = check!(for c in L[Comment, depth <= 9], assuming format!("{c:?}").matches("replies").count() < 3, format!("{c:?}").len() > 9; seed = 1, cases = 200);
    begins(small, "the valid cases stayed small: nearly every `c` had nodes <= 3");
    let few = check!(for n in L[u64], assuming n.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(n as u32) % 9 == 4, !n.to_string().is_empty(); seed = 1, retries = 2);
    begins(few, "of the 1000 cases asked for were run");
}

/// The share of a run's cases for which `is_hard` holds.
fn share_of<T: Arbitrary + std::fmt::Debug>(
    is_valid: fn(&T) -> bool,
    is_hard: fn(&T) -> bool,
) -> f64 {
    let (mut hard, mut all) = (0, 0);
    passes(check!(for t in L[T, nodes <= 63], assuming is_valid(t), {
        (hard, all) = (hard + u32::from(is_hard(t)), all + 1);
    }; seed = 1, cases = 500, isolate = false));
    f64::from(hard) / f64::from(all)
}

#[test]
fn colours_are_mixed_on_every_level() {
    #[derive(Debug, Arbitrary, Tree)]
    struct Node(bool, Option<Box<Node>>, Option<Box<Node>>);
    type Link = Option<Box<Node>>;
    fn is_red(link: &Link) -> bool {
        link.as_ref().is_some_and(|node| node.0)
    }
    fn black_height(link: &Link) -> Option<usize> {
        let Some(Node(red, left, right)) = link.as_deref() else { return Some(0) };
        let height = black_height(left).filter(|&own| Some(own) == black_height(right))?;
        (!(is_red(right) || (*red && is_red(left)))).then_some(height + usize::from(!red))
    }
    fn has_a_high_red(link: &Link) -> bool {
        let Some(Node(red, left, right)) = link.as_deref() else { return false };
        (*red && black_height(link) >= Some(2)) || has_a_high_red(left) || has_a_high_red(right)
    }
    let share = share_of(|t| black_height(t).is_some(), has_a_high_red);
    assert!(share > 0.1, "{share}");
}

#[test]
fn an_order_that_alternates_by_level_is_learned() {
    #[derive(Debug, Arbitrary, Tree)]
    struct Split([i16; 2], Option<Box<Split>>, Option<Box<Split>>);
    fn points(link: &Option<Box<Split>>) -> Vec<[i16; 2]> {
        link.as_ref().map_or(vec![], |n| [points(&n.1), vec![n.0], points(&n.2)].concat())
    }
    fn is_valid(link: &Option<Box<Split>>, axis: usize) -> bool {
        let Some(Split(own, low, high)) = link.as_deref() else { return true };
        points(low).iter().all(|point| point[axis] < own[axis])
            && points(high).iter().all(|point| point[axis] > own[axis])
            && is_valid(low, 1 - axis)
            && is_valid(high, 1 - axis)
    }
    let is_scattered = |t: &Option<Box<Split>>| {
        nodes(t) >= 10 && (0..2).all(|axis| !points(t).is_sorted_by_key(|point| point[axis]))
    };
    let share = share_of(|t| is_valid(t, 0), is_scattered);
    assert!(share > 0.2, "{share}");
}

#[test]
fn keys_are_parted_by_their_bits() {
    #[derive(Debug, Arbitrary, Tree)]
    enum CritBit {
        Key(u32),
        Fork(u8, Box<CritBit>, Box<CritBit>),
    }
    fn ends(t: &CritBit) -> Option<(u32, u32)> {
        match t {
            CritBit::Key(key) => Some((*key, *key)),
            CritBit::Fork(bit, zero, one) => {
                let (zero, one) = (ends(zero)?, ends(one)?);
                let parts = |a: u32, b: u32| a < b && (a ^ b).ilog2() == u32::from(*bit);
                (parts(zero.0, one.1) && parts(zero.1, one.0)).then_some((zero.0, one.1))
            }
        }
    }
    let share = share_of(|t| ends(t).is_some(), |t| nodes(t) >= 15);
    assert!(share > 0.2, "{share}");
}

#[test]
fn a_parity_is_computed() {
    #[derive(Debug, Arbitrary, Tree)]
    enum Parity {
        Word(u32),
        Pair(u32, Box<Parity>, Box<Parity>),
    }
    fn checked(t: &Parity) -> Option<u32> {
        match t {
            Parity::Word(word) => Some(*word),
            Parity::Pair(own, a, b) => (checked(a)? ^ checked(b)? == *own).then_some(*own),
        }
    }
    let share = share_of(|t| checked(t).is_some(), |t| nodes(t) >= 15 && checked(t) > Some(9));
    assert!(share > 0.2, "{share}");
}

#[test]
fn bound_names_are_used() {
    #[derive(Debug, Arbitrary, Tree)]
    enum Term {
        Unit,
        Name(String),
        Bind(String, Box<Term>),
        Pair(Box<Term>, Box<Term>),
    }
    fn uses(t: &Term, scope: &[&str]) -> Option<usize> {
        match t {
            Term::Unit => Some(0),
            Term::Name(name) => scope.contains(&name.as_str()).then_some(1),
            Term::Bind(name, body) => uses(body, &[scope, &[name]].concat()),
            Term::Pair(a, b) => Some(uses(a, scope)? + uses(b, scope)?),
        }
    }
    let share = share_of(|t| uses(t, &[]).is_some(), |t| uses(t, &[]) >= Some(3));
    assert!(share > 0.2, "{share}");
}
