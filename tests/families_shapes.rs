//! The shapes of tree languages, counted, ranked and drawn.

#![allow(dead_code)]

use plausible::families::*;
use plausible::{Arbitrary, Language, Tree, Verdict, check, claim, depth, language, nodes, width};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Arbitrary, Tree)]
struct Comment {
    author: String,
    replies: Vec<Comment>,
}

#[derive(Debug, Arbitrary, Tree)]
enum Expr {
    Number(i64),
    Negate(Box<Expr>),
    Add(Box<Expr>, Box<Expr>),
}

#[derive(Debug, Arbitrary, Tree)]
struct Binary {
    red: bool,
    children: [Option<Box<Binary>>; 2],
}

/// Mutual recursion, a bound on a field, a tuple, and an enum that is no record.
#[derive(Debug, Arbitrary, Tree)]
struct Folder {
    #[plausible(len = 0..=2)]
    entries: Vec<(u8, Entry)>,
    lock: Option<Lock>,
}

#[derive(Debug, Arbitrary)]
enum Entry {
    Link(String),
    Folder(Folder),
}

#[derive(Debug, Arbitrary, Tree)]
enum Lock {
    Plain,
    Shared(Vec<Folder>),
}

fn counts<T: Arbitrary>(language: Language<T>, most: u64) -> Vec<u64> {
    let shapes = Shapes::new(language);
    let count = |n| (&shapes).of([n]).count().unwrap().finite().unwrap().try_into().unwrap();
    (0..=most).map(count).collect()
}

#[test]
fn familiar_types_have_familiar_counts() {
    assert_eq!(counts(language![Comment], 8), [0, 1, 1, 2, 5, 14, 42, 132, 429]);
    assert_eq!(counts(language![Vec<Comment>], 5), [1, 1, 2, 5, 14, 42]);
    assert_eq!(counts(language![Binary], 5), [0, 1, 2, 5, 14, 42]);
    // Motzkin numbers, twice, and every other Fibonacci number.
    assert_eq!(counts(language![Expr], 8), [0, 1, 1, 2, 4, 9, 21, 51, 127]);
    assert_eq!(counts(language![Comment, width <= 2], 8), counts(language![Expr], 8));
    assert_eq!(counts(language![Comment, depth <= 4], 8), [0, 1, 1, 2, 5, 13, 34, 89, 233]);
    assert_eq!(counts(language![Comment, nodes in [3, 4]], 5), [0, 0, 0, 2, 5, 0]);
    assert_eq!(counts(language![Vec<Comment>, len == 2, width <= 1], 5), [0, 0, 1, 2, 3, 4]);
}

#[test]
fn a_large_count_is_a_catalan_number() {
    assert_eq!(Shapes::new(language![Comment]).of([201]).count(), DyckPaths.of([200]).count());
}

#[test]
fn bounds_count_what_measuring_every_shape_finds() {
    fn agree<T: Arbitrary + std::fmt::Debug>(most: usize, bounded: fn([usize; 4]) -> Language<T>) {
        let (all, seen) = (Shapes::new(bounded([0, 99, 0, 99])), RefCell::new(BTreeMap::new()));
        let note =
            |tree: &T| seen.borrow_mut().insert(all.shape_of(tree), (depth(tree), width(tree)));
        claim!(for tree in all.every(most), { note(tree); }; cases = 1, isolate = false);
        for bounds in [[0, 3, 0, 2], [3, 3, 0, 99], [2, 99, 2, 2], [0, 99, 3, 99], [3, 4, 2, 3]] {
            let fiber = Shapes::new(bounded(bounds)).of([most as u64]);
            let mut ranks = BTreeSet::new();
            for (shape, (depth, width)) in
                seen.borrow().iter().filter(|(shape, _)| shape.nodes() == most)
            {
                let fits = (bounds[0]..=bounds[1]).contains(depth)
                    && (bounds[2]..=bounds[3]).contains(width);
                let rank = fiber.rank(shape).unwrap();
                assert_eq!(rank.is_some(), fits, "{shape:?} in {fiber}");
                rank.iter().for_each(|rank| assert_eq!(fiber.at(rank.clone()).as_ref(), Ok(shape)));
                ranks.extend(rank);
            }
            assert_eq!(fiber.count(), Ok(Count::Finite(ranks.len().into())), "{fiber}");
        }
    }
    agree(7, |[a, b, c, d]| language![Comment, depth in [a, b], width in [c, d]]);
    agree(7, |[a, b, c, d]| language![Expr, depth in [a, b], width in [c, d]]);
    agree(3, |[a, b, c, d]| language![Folder, depth in [a, b], width in [c, d]]);
}

#[test]
fn shapes_pass_the_checks_of_any_family() {
    Checks::new()
        .family(Shapes::new(language![Comment, depth <= 5]))
        .family(Shapes::new(language![Folder, width in [2, 3]]))
        .seed(1)
        .cases(30)
        .max_size(20)
        .run()
        .assert_passed();
}

#[test]
fn every_member_of_a_language_has_a_rank() {
    let shapes = Shapes::new(language![Folder, nodes <= 12, depth <= 5]);
    for folder in language![Folder, nodes <= 12, depth <= 5].samples(1).take(100) {
        let (shape, fiber) = (shapes.shape_of(&folder), (&shapes).of([nodes(&folder) as u64]));
        assert_eq!(fiber.at(fiber.rank(&shape).unwrap().unwrap()), Ok(shape));
    }
}

#[test]
fn draws_at_an_exact_size_are_uniform() {
    let (shapes, tally) =
        (Shapes::new(language![Comment, depth <= 4]), RefCell::new(BTreeMap::new()));
    let note = |c: &Comment| *tally.borrow_mut().entry(shapes.shape_of(c)).or_insert(0.0) += 1.0;
    claim!(for c in shapes.uniform(6), note(c); cases = 3_400, max_size = 2, seed = 1, isolate = false);
    let tally: Vec<f64> = tally.take().into_values().collect();
    assert_eq!(tally.len(), 34);
    let expected = tally.iter().sum::<f64>() / 34.0;
    let chi_squared: f64 = tally.iter().map(|seen| (seen - expected).powi(2) / expected).sum();
    // Exceeded once in a thousand, with 33 degrees of freedom.
    assert!(chi_squared < 63.9, "{chi_squared}");
}

#[test]
fn large_draws_keep_their_size_and_bounds() {
    claim!(
        for c in Shapes::new(language![Comment, depth <= 8, width <= 4]).uniform(60),
        nodes(c) == 60 && depth(c) <= 8 && width(c) <= 4;
        cases = 50
    );
}

#[test]
fn every_shape_is_run_however_few_cases_are_asked_for() {
    let (shapes, seen) = (Shapes::new(language![Comment]), RefCell::new(BTreeSet::new()));
    let report = check!(for c in shapes.every(8), { seen.borrow_mut().insert(shapes.shape_of(c)); }; cases = 10);
    assert_eq!(report.verdict(), Verdict::Holds, "payloads are only sampled");
    assert_eq!(seen.borrow().len(), 1 + 1 + 2 + 5 + 14 + 42 + 132 + 429);
}

#[test]
fn few_payloads_make_a_proof() {
    let report = check!(for tree in Shapes::new(language![Binary]).every(4), depth(tree) <= 4);
    assert_eq!((report.verdict(), report.cases()), (Verdict::Proven, 2 + 2 * 4 + 5 * 8 + 14 * 16));
}

#[test]
fn a_witness_has_the_smallest_shape_and_payloads() {
    let report = check!(for e in Shapes::new(language![Expr]).every(9), width(e) < 2; seed = 1);
    assert_eq!(report.witness(), Some("e = Add(Number(0), Number(0))"));
    let report = check!(for e in Shapes::new(language![Expr]).uniform(3), width(e) < 2; seed = 1);
    assert_eq!(report.witness(), Some("e = Add(Number(0), Number(0))"));
}

#[test]
fn maps_of_records_keep_their_size() {
    #[derive(Debug, Arbitrary, Tree)]
    struct Trie(BTreeMap<u8, Trie>);

    claim!(for trie in Shapes::new(language![Trie]).uniform(12), nodes(trie) == 12; cases = 100);
}

#[test]
fn what_cannot_be_counted_is_declined_with_the_reason() {
    #[derive(Debug, Arbitrary, Tree)]
    struct Sparse(Vec<Option<Sparse>>);

    let decline = Shapes::new(language![Sparse]).of([2]).count().unwrap_err();
    assert!(matches!(decline, Decline::EndlessShapes { .. }), "{decline}");
    let comments = Shapes::new(language![Comment]);
    assert!(matches!((&comments).of([50_000]).count(), Err(Decline::OverBudget { .. })));
    for (report, reason) in [
        (check!(for c in comments.every(40), nodes(c) > 0), "the limit of 1000000 shapes"),
        (check!(for c in comments.uniform(0), nodes(c) > 0), "there is no member"),
    ] {
        assert_eq!(report.verdict(), Verdict::GaveUp);
        assert!(report.to_string().contains(reason), "{report}");
    }
}

#[test]
fn a_shape_prints_its_records_lists_and_variants() {
    let shapes = Shapes::new(language![Expr]);
    let sum = Expr::Add(Box::new(Expr::Number(1)), Box::new(Expr::Number(2)));
    assert_eq!(format!("{:?}", shapes.shape_of(&sum)), "(2(0)(0))");
    let star = Shapes::new(language![Comment]).of([3]).at(0u8).unwrap();
    assert_eq!(format!("{star:?}"), "([([]), ([])])");
}
