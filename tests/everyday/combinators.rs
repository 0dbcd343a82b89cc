//! Spaces that compose, and shrink with no further code.

use crate::support::*;
use plausible::space::{filter, from_fn, just, map, one_of, vec_of};
use plausible::{check, language};

#[test]
fn map_and_filter_shrink_within_their_space() {
    has_witness(&check!(for n in map(0..1_000_000u32, |n| n * 3), n < 100; seed = 1), "n = 102");
    has_witness(
        &check!(for n in filter(language![u32], |n| n % 5 == 2), n < 100; seed = 1),
        "n = 102",
    );
}

#[test]
fn one_of_shrinks_toward_its_first_alternative() {
    has_witness(
        &check!(for n in one_of((just(7), 100..1_000_000, [-1, -2])), n == 7; seed = 1),
        "n = 100",
    );
    has_witness(&check!(for day in ["mon", "tue", "sun"], day.ends_with('n')), r#"day = "tue""#);
}

#[test]
fn vectors_and_closures_shrink() {
    has_witness(&check!(for v in vec_of(5..1_000u32, 2..), v.len() < 3; seed = 1), "v = [5, 5, 5]");
    let interval = from_fn(|g| {
        let start = g.int(0..=1_000u32);
        (start, g.int(start..=1_000))
    });
    has_witness(&check!(for i in &interval, i.1 - i.0 < 10; seed = 1), "i = (0, 10)");
}

#[test]
fn a_function_that_calls_itself_comes_to_an_end() {
    fn grow(g: &mut plausible::Gen) -> Binary {
        if g.bool() { Binary::Fork(Box::new(grow(g)), Box::new(grow(g))) } else { Binary::Leaf }
    }
    passes(
        check!(for b in from_fn(grow), plausible::nodes(b) < 5_000; seed = 1, cases = 200, isolate = true),
    );
    has_witness(
        &check!(for b in from_fn(grow), *b == Binary::Leaf; seed = 1),
        "b = Fork(Leaf, Leaf)",
    );
}

#[test]
fn a_deep_tree_inside_a_combinator_is_not_printed_whole() {
    let report = check!(for c in map(language![Comment], Box::new), thread_size(c) >= 1; seed = 1);
    says(&report, "stack overflow at depth ");
    assert!(report.witness().unwrap().len() < 1_000);
}

#[test]
fn a_space_that_yields_nothing_gives_up() {
    gives_up(check!(for n in filter(language![u64], |_| false), n > 0; seed = 1), "`filter`");
    gives_up(check!(for n in from_fn(|g| g.choose(0)), n > 0; seed = 1), "drawing `n` panicked");
}

#[cfg(feature = "regex")]
#[test]
fn a_regex_gives_matching_strings_that_shrink() {
    use plausible::space::regex;
    passes(check!(for s in regex(r"^[a-f]{2,4}-(x|yz)$"), {
        let (name, tail) = s.split_once('-').unwrap();
        assert!((2..=4).contains(&name.len()) && name.chars().all(|c| ('a'..='f').contains(&c)));
        assert!(tail == "x" || tail == "yz");
    }; seed = 1));
    has_witness(
        &check!(for s in regex("[0-9]+@[a-z]+"), s.len() < 4 || s.as_bytes()[1] == b'@'; seed = 1),
        r#"s = "00@a""#,
    );
    gives_up(check!(for s in regex("(a"), s.is_empty()), "unclosed group");
    gives_up(check!(for s in regex(r"a\bb"), s.is_empty()), "assertion");
}
