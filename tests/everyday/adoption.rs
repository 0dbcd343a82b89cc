//! What real crates' types need: borrowed trees, own containers, written trees, and weights.

use crate::support::*;
use plausible::space::{just, weighted};
use plausible::{Arbitrary, Gen, Tree, Verdict, assume, check, container, depth, language, nodes};
use std::borrow::Cow;
use std::marker::PhantomData;

#[test]
fn a_borrowed_tree_is_drawn_bounded_and_shrunk() {
    #[derive(Debug, Arbitrary, Tree)]
    enum Token<'a> {
        Word(&'a str, Cow<'a, [u8]>),
        Group(&'a [Token<'a>]),
        Tagged(Vec<(&'a str, Option<&'a Token<'a>>)>),
    }
    passes(
        check!(for t in L[Token<'static>, depth == 7, nodes <= 9], depth(t) == 7 && nodes(t) <= 9; seed = 1, cases = 200),
    );
    let report = check!(for t in L[Token<'static>, depth <= 5], !matches!(t, Token::Group([Token::Word(word, _), ..]) if !word.is_empty()); seed = 1);
    has_witness(&report, r#"t = Group([Word("a", [])])"#);
}

#[test]
fn the_derive_asks_only_for_what_it_draws() {
    trait Schema {
        type Key: std::fmt::Debug;
    }
    #[derive(Debug)]
    struct Users;
    impl Schema for Users {
        type Key = u8;
    }
    #[derive(Debug, Arbitrary, Tree)]
    struct Index<S: Schema, Unit> {
        key: S::Key,
        unit: PhantomData<Unit>,
        below: Vec<Index<S, Unit>>,
    }
    has_verdict(
        &check!(for i in L[Index<Users, Users>, depth <= 3], i.key < 9 || i.below.is_empty(); seed = 1),
        Verdict::Falsified,
    );
}

#[test]
fn a_container_of_ones_own_is_planned() {
    #[derive(Debug)]
    struct Pile<T>(Vec<T>);
    impl<T> Pile<T> {
        fn iter(&self) -> impl Iterator<Item = &T> {
            self.0.iter()
        }
    }
    impl<T> FromIterator<T> for Pile<T> {
        fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
            Pile(items.into_iter().collect())
        }
    }
    container!(impl[T: Arbitrary] Pile<T> as sequence of T);
    #[derive(Debug, Arbitrary, Tree)]
    struct Heap(Pile<Heap>);
    let report = check!(for h in L[Heap, depth == 40, nodes == 50], (depth(h), nodes(h)) == (40, 50); seed = 1, cases = 100);
    assert_eq!((report.cases(), report.detail("discarded")), (100, None), "{report}");
}

#[test]
fn a_written_tree_gets_bounds_hazards_and_shrinking() {
    fn markup(g: &mut Gen, children: Vec<String>) -> String {
        format!("{}({})", g.int(0..10), children.concat())
    }
    let levels = |text: &str| {
        text.chars()
            .scan(0, |open, c| {
                *open += i32::from(c == '(') - i32::from(c == ')');
                Some(*open)
            })
            .max()
    };
    passes(
        check!(for t in L[written(markup), depth in [3, 5]], (Some(3)..=Some(5)).contains(&levels(t)); seed = 1),
    );
    let report = check!(for t in L[written(markup), depth <= 200], levels(t) < Some(130); seed = 1, cases = 2);
    has_witness(&report, &format!("t = {:?}", "0(".repeat(130) + &")".repeat(130)));
}

#[test]
fn weights_make_a_variant_or_a_space_common() {
    #[derive(Debug, PartialEq, Arbitrary, Tree)]
    enum Sum {
        Zero,
        #[plausible(weight = 9)]
        One,
        Add(Box<Sum>, Box<Sum>),
    }
    #[derive(Debug, PartialEq, Arbitrary)]
    enum Coin {
        Tails,
        #[plausible(weight = 9)]
        Heads,
    }
    let sums = format!("{:?}", language![Sum].samples(1).take(300).collect::<Vec<_>>());
    assert!((6..13).contains(&(sums.matches("One").count() / sums.matches("Zero").count())));
    assert!((850..950).contains(
        &language![Coin].samples(1).take(1_000).filter(|coin| *coin == Coin::Heads).count()
    ));
    let mut zeros = 0;
    passes(
        check!(for n in weighted([9, 1], (just(0), 1..u64::MAX)), zeros += u32::from(n == 0); seed = 1),
    );
    assert!((850..950).contains(&zeros));
}

#[plausible::property(seed = 1)]
fn a_property_can_discard_a_case(v: &[u8]) {
    assume!(v.len() > 2 && v.is_sorted());
    assert!(v[0] <= v[2]);
}

#[test]
fn a_late_discard_is_no_case() {
    gives_up(
        check!(for n in L[u32], assume!(n.count_ones() > 40); seed = 1, cases = 20),
        "by `assume!(n.count_ones() > 40)`",
    );
}

#[test]
fn a_failed_equality_of_large_values_points_to_the_first_difference() {
    let edited = |c: &Comment| {
        let mut c = c.clone();
        c.replies.iter_mut().skip(2).for_each(|reply| reply.body.push('!'));
        c
    };
    let report = check!(for c in L[Comment, depth <= 3], edited(c) == *c; seed = 1);
    says(&report, "they first differ at root.replies[2].body:");
    says(&report, r#"left:  "!", replies"#);
}

#[test]
fn importing_everything_leaves_contains_alone() {
    use plausible::{space::*, *};
    let (vector, array) = (Vec::from([1, 2]), [3, 4]);
    assert!(vector.contains(&1) && array.contains(&3));
    assert!([&vector].iter().all(|list| !list.contains(&3)));
    let report = check!(for a in &vector, for b in map(array, |b| b), vector.contains(&(b - a)));
    has_witness(&report, "a = 1, b = 4");
}
