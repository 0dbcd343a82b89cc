//! The same tasks in the peers, with the recursive generators that their documentation suggests.

use super::bst::{self, Bst};
use super::rbt::{self, Color, Rbt};
use super::stlc::{self, Term, Type};
use super::{Property, Workload};
use crate::peers::{hegel_finds, proptest_finds};
use hegel::generators::{self as hegel_gen, Generator};
use proptest::prelude::{Just, Strategy, any, prop_oneof};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;

/// Two keys and two values.
type Arguments = (i32, i32, bool, bool);

pub enum Input {
    Bst(Vec<Bst>, Arguments),
    Rbt(Rbt, Arguments),
    Term(Term),
}

impl Input {
    fn is_valid(&self, p: Property) -> bool {
        match self {
            Input::Bst(trees, _) if p == Property::UnionPost => bst::is_bst(&trees[0]),
            Input::Bst(trees, _) => trees.iter().all(bst::is_bst),
            Input::Rbt(t, _) => rbt::is_rbt(t),
            Input::Term(e) => stlc::is_well_typed(e),
        }
    }

    fn passes(&self, p: Property) -> bool {
        match *self {
            Input::Bst(ref trees, (k, j, v, w)) => match &trees[..] {
                [t] => bst::bst_one(p, t, k, j, v, w),
                [a, b] => bst::bst_two(p, a, b, k, v),
                _ => bst::bst_three(&trees[0], &trees[1], &trees[2]),
            },
            Input::Rbt(ref t, (k, j, v, w)) => rbt::rbt_one(p, t, k, j, v, w),
            Input::Term(ref e) => stlc::preserves(p, e),
        }
    }
}

/// Is shown each input, and gives nothing for a discard.
type Judge<'a> = &'a dyn Fn(Input) -> Option<bool>;
type Tester = fn(Workload, Property, u64, u64, Judge<'_>) -> bool;

/// Says whether a run of this tester finds the current mutant. What a peer draws before it fails
/// does not depend on the mutant, and drawing is most of the time, so each run is drawn once.
pub fn finder(tester: Tester, cases: u64) -> impl FnMut(Workload, Property, u64) -> bool {
    let mut runs = HashMap::new();
    move |workload, p, seed| {
        let key = (workload as usize, bst::trees_of(p), p == Property::UnionPost, seed);
        let inputs = runs.entry(key).or_insert_with(|| {
            let valid = RefCell::new(Vec::new());
            let keep = |input: Input| input.is_valid(p).then(|| valid.borrow_mut().push(input));
            tester(workload, p, cases, seed, &|input| keep(input).map(|()| true));
            valid.into_inner()
        });
        !inputs.iter().all(|input| input.passes(p))
    }
}

fn colored((is_red, l, k, v, r): (bool, Rbt, i32, bool, Rbt)) -> Rbt {
    rbt::rb(if is_red { Color::Red } else { Color::Black }, l, (k, v), r)
}

fn function((from, to): (Type, Type)) -> Type {
    Type::Fun(Box::new(from), Box::new(to))
}

/// Its integers are uniform, so that no two keys would ever meet and no variable be bound. It gets
/// small ranges, which the others do without.
pub fn in_proptest(
    workload: Workload,
    p: Property,
    cases: u64,
    seed: u64,
    judge: Judge<'_>,
) -> bool {
    let key = || -10..=10;
    let arguments = (key(), key(), any::<bool>(), any::<bool>());
    match workload {
        Workload::Bst => {
            let tree = Just(Bst::Leaf).prop_recursive(8, 41, 2, move |inner| {
                (inner.clone(), key(), any::<bool>(), inner)
                    .prop_map(|(l, k, v, r)| Bst::node(l, k, v, r))
            });
            let input = (proptest::collection::vec(tree, bst::trees_of(p)), arguments);
            proptest_finds(input, cases, seed, |(trees, arguments)| {
                judge(Input::Bst(trees, arguments))
            })
        }
        Workload::Rbt => {
            let tree = Just(Rbt::Leaf).prop_recursive(8, 41, 2, move |inner| {
                (any::<bool>(), inner.clone(), key(), any::<bool>(), inner).prop_map(colored)
            });
            proptest_finds((tree, arguments), cases, seed, |(t, arguments)| {
                judge(Input::Rbt(t, arguments))
            })
        }
        Workload::Stlc => {
            let leaf = prop_oneof![(0..4).prop_map(Term::Var), any::<bool>().prop_map(Term::Lit)];
            let term = leaf.prop_recursive(8, 41, 2, |inner| {
                let ty = Just(Type::Bool)
                    .prop_recursive(3, 4, 2, |inner| (inner.clone(), inner).prop_map(function));
                prop_oneof![
                    (ty, inner.clone()).prop_map(|(ty, body)| Term::Abs(ty, Box::new(body))),
                    (inner.clone(), inner).prop_map(|(f, x)| Term::app(f, x)),
                ]
            });
            proptest_finds(term, cases, seed, |e| judge(Input::Term(e)))
        }
    }
}

/// By default it discards up to 100 draws for each case, of trees of up to 100 leaves. It is held to
/// the others' limits: 20 discards for each case, and trees of 21 leaves, which is 41 records.
pub fn in_hegel(workload: Workload, p: Property, cases: u64, seed: u64, judge: Judge<'_>) -> bool {
    const LEAVES: usize = 21;
    let (key, truth) = (hegel_gen::integers::<i32>, hegel_gen::booleans);
    let draws = Cell::new(0);
    hegel_finds(cases, seed, |case| {
        // It has no setting for this, so the rest of its cases are empty.
        if draws.replace(draws.get() + 1) >= 21 * cases {
            return Some(true);
        }
        let arguments = || case.draw_silent(hegel::tuples!(key(), key(), truth(), truth()));
        match workload {
            Workload::Bst => {
                let branch = move |inner: hegel_gen::SubtreeGenerator<Bst>| {
                    hegel::tuples!(inner.clone(), key(), truth(), inner)
                        .map(|(l, k, v, r)| Bst::node(l, k, v, r))
                };
                let tree = |_| {
                    case.draw_silent(
                        hegel_gen::recursive(hegel_gen::just(Bst::Leaf), branch).max_leaves(LEAVES),
                    )
                };
                judge(Input::Bst((0..bst::trees_of(p)).map(tree).collect(), arguments()))
            }
            Workload::Rbt => {
                let branch = move |inner: hegel_gen::SubtreeGenerator<Rbt>| {
                    hegel::tuples!(truth(), inner.clone(), key(), truth(), inner).map(colored)
                };
                judge(Input::Rbt(
                    case.draw_silent(
                        hegel_gen::recursive(hegel_gen::just(Rbt::Leaf), branch).max_leaves(LEAVES),
                    ),
                    arguments(),
                ))
            }
            Workload::Stlc => {
                let leaf = hegel::one_of!(key().map(Term::Var), truth().map(Term::Lit));
                let branch = |inner: hegel_gen::SubtreeGenerator<Term>| {
                    let pair = |inner: hegel_gen::SubtreeGenerator<Type>| {
                        hegel::tuples!(inner.clone(), inner).map(function)
                    };
                    let ty = hegel_gen::recursive(hegel_gen::just(Type::Bool), pair).max_leaves(4);
                    hegel::one_of!(
                        hegel::tuples!(ty, inner.clone())
                            .map(|(ty, body)| Term::Abs(ty, Box::new(body))),
                        hegel::tuples!(inner.clone(), inner).map(|(f, x)| Term::app(f, x)),
                    )
                };
                judge(Input::Term(
                    case.draw_silent(hegel_gen::recursive(leaf, branch).max_leaves(LEAVES)),
                ))
            }
        }
    })
}
