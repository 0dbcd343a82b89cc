//! `language!`, the measures, `contains` and `outside`.

use crate::support::*;
use plausible::{Arbitrary, Tree, check, depth, language, leaves, nodes, width};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

#[test]
fn the_measures_count_records() {
    let thread = comment(vec![chain(3), chain(1), chain(1)]);
    assert_eq!((depth(&thread), nodes(&thread), width(&thread), leaves(&thread)), (4, 6, 3, 3));
    assert_eq!((depth(&Binary::Leaf), width(&Binary::Leaf), leaves(&Binary::Leaf)), (1, 0, 1));
    assert_eq!((depth(&thread.replies), nodes(&thread.replies[..])), (3, 5));
}

#[test]
fn each_comparison_means_what_it_says() {
    let depths = |members: plausible::Language<Comment>| {
        Vec::from_iter(members.samples(1).take(300).map(|c| depth(&c)).collect::<BTreeSet<_>>())
    };
    assert_eq!(depths(language![Comment, depth < 3]), [1, 2]);
    assert_eq!(depths(language![Comment, depth == 4]), [4]);
    assert_eq!(depths(language![Comment, depth > 2, depth <= 4]), [3, 4]);
    assert_eq!(depths(language![Comment, depth in [2, 9], depth >= 3, depth < 6]), [3, 4, 5]);
}

#[test]
fn unbounded_axes_are_sampled_within_the_stated_caps() {
    let members: Vec<Comment> = language![Comment].samples(1).take(1_000).collect();
    let most = |measure: fn(&Comment) -> usize| members.iter().map(measure).max().unwrap();
    assert_eq!((most(depth), most(nodes), most(width)), (8, 256, 16));
}

#[test]
fn a_seed_fixes_the_samples() {
    let first = |seed| language![Comment].samples(seed).take(30).collect::<Vec<_>>();
    assert_eq!(first(1), first(1));
    assert_ne!(first(1), first(2));
}

#[test]
fn len_counts_characters_and_elements() {
    assert!(language![String, len == 3].samples(1).take(200).all(|s| s.chars().count() == 3));
    assert!(language![String, len <= 1].contains(&"語".to_owned()).is_ok());
    let forests = language![Vec<Comment>, len in [2, 3], nodes == 9];
    assert!(forests.samples(1).take(200).all(|f| (2..=3).contains(&f.len()) && nodes(&f) == 9));
}

#[test]
fn contains_names_the_bound_and_the_place() {
    let thread = comment(vec![chain(1), comment(vec![chain(1); 3])]);
    let fault =
        |members: plausible::Language<Comment>| members.contains(&thread).unwrap_err().to_string();
    assert_eq!(
        fault(language![Comment, depth <= 2]),
        "depth <= 2 is broken by depth 3 at root.replies[1].replies[0]"
    );
    assert_eq!(
        fault(language![Comment, width <= 2]),
        "width <= 2 is broken by width 3 at root.replies[1]"
    );
    assert_eq!(fault(language![Comment, nodes >= 7]), "nodes >= 7 is broken by nodes 6 at root");
    assert_eq!(language![Comment, depth == 3, nodes == 6, width == 3].contains(&thread), Ok(()));
}

#[derive(Debug, Arbitrary)]
struct Retry {
    #[plausible(range = 1..=5)]
    tries: u8,
    #[plausible(len = 0..=2)]
    delays: Vec<u8>,
}

#[test]
fn contains_checks_the_bounds_of_fields() {
    let fault = language![Retry].contains(&Retry { tries: 6, delays: vec![] }).unwrap_err();
    assert_eq!(fault.to_string(), "range = 1..=5 is broken by 6 at root.tries");
}

#[test]
fn contains_names_where_a_cycle_closes_and_accepts_sharing() {
    #[derive(Arbitrary, Tree)]
    struct Node {
        next: Vec<Rc<RefCell<Node>>>,
    }
    let shared = Rc::new(RefCell::new(Node { next: vec![] }));
    let root = Node { next: vec![shared.clone(), shared.clone()] };
    assert_eq!(language![Node].contains(&root), Ok(()));
    shared.borrow_mut().next.push(shared.clone());
    assert_eq!(
        language![Node].contains(&root).unwrap_err().to_string(),
        "the value contains itself: a cycle back to root.next[0] closes at root.next[0].next[0]"
    );
}

#[test]
fn a_cycle_through_a_shared_slice_is_found() {
    #[derive(Arbitrary, Tree)]
    struct Node(RefCell<Option<Rc<[Node]>>>);
    let slice: Rc<[Node]> = Rc::new([Node(RefCell::new(None))]);
    slice[0].0.replace(Some(slice.clone()));
    assert!(language![Node].contains(&slice[0]).unwrap_err().to_string().contains("cycle"));
}

#[test]
fn an_empty_language_is_an_error() {
    let none = 0;
    gives_up(check!(for c in L[Comment, depth <= none], nodes(c) > 0), "is empty");
    gives_up(check!(for c in L[Comment, depth >= 5, nodes <= 4], nodes(c) > 0), "is empty");
    gives_up(check!(for b in L[Binary, nodes == 4], nodes(b) > 0), "is empty");
    gives_up(check!(for n in 3..none, n > 0), "the range 3..0 is empty");
    gives_up(
        check!(for b in L[Binary, nodes >= 1_000_000_000], nodes(b) > 0),
        "small enough to build",
    );
}

#[test]
fn a_bound_on_records_needs_a_tree_however_many_types_hide_its_absence() {
    #[derive(Debug, Arbitrary)]
    struct Menu(Vec<Item>);
    #[derive(Debug, Arbitrary)]
    struct Item(Option<Menu>);
    gives_up(check!(for m in L[Menu, depth <= 3], m.0.is_empty()), "holds no `Tree`");
}

#[test]
fn outside_yields_values_one_past_a_bound() {
    passes(check!(for c in outside L[Comment, depth <= 3], depth(c) == 4; seed = 1, cases = 100));
    passes(
        check!(for s in outside L[String, len in [2, 4]], matches!(s.chars().count(), 1 | 5); seed = 1),
    );
    passes(check!(for b in outside L[Binary, nodes <= 5], nodes(b) == 7; seed = 1, cases = 100));
    passes(
        check!(for r in outside L[Retry], matches!(r.tries, 0 | 6) || r.delays.len() == 3; seed = 1),
    );
    gives_up(check!(for c in outside L[Comment], nodes(c) > 0), "no bound");
}

#[test]
fn outside_finds_a_validator_that_forgets_one_bound() {
    let report =
        check!(for c in outside L[Comment, depth <= 3, width <= 2], depth(c) > 3; seed = 1);
    has_witness(&report, &format!("c = {:?}", comment(vec![chain(1); 3])));
    let report = check!(for r in outside L[Retry], r.tries == 0 || r.delays.len() > 2; seed = 1);
    has_witness(&report, "r = Retry { tries: 6, delays: [] }");
}
