//! A search tree.

use super::Mutant::*;
use super::Property::{self, *};
use super::{Pairs, model_delete, model_insert, on};
use plausible::{Arbitrary, Report, Tree, check};
use std::cmp::Ordering::{Equal, Greater, Less};

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
pub enum Bst {
    Leaf,
    Node(Box<Bst>, i32, bool, Box<Bst>),
}

fn all_below(t: &Bst, limit: i32) -> bool {
    match t {
        Bst::Leaf => true,
        Bst::Node(l, k, _, r) => *k < limit && all_below(l, limit) && all_below(r, limit),
    }
}

fn all_above(t: &Bst, limit: i32) -> bool {
    match t {
        Bst::Leaf => true,
        Bst::Node(l, k, _, r) => *k > limit && all_above(l, limit) && all_above(r, limit),
    }
}

pub fn is_bst(t: &Bst) -> bool {
    match t {
        Bst::Leaf => true,
        Bst::Node(l, k, _, r) => is_bst(l) && is_bst(r) && all_below(l, *k) && all_above(r, *k),
    }
}

impl Bst {
    pub fn node(l: Bst, k: i32, v: bool, r: Bst) -> Bst {
        Bst::Node(Box::new(l), k, v, Box::new(r))
    }

    fn pairs(&self) -> Pairs {
        match self {
            Bst::Leaf => vec![],
            Bst::Node(l, k, v, r) => [l.pairs(), vec![(*k, *v)], r.pairs()].concat(),
        }
    }

    fn get(&self, key: i32) -> Option<bool> {
        let Bst::Node(l, k, v, r) = self else { return None };
        match key.cmp(k) {
            Less => l.get(key),
            Greater => r.get(key),
            Equal => Some(*v),
        }
    }

    fn insert(self, key: i32, value: bool) -> Bst {
        match self {
            Bst::Node(l, k, v, r) if !on(Insert1) => match key.cmp(&k) {
                Less => Bst::node(l.insert(key, value), k, v, *r),
                Greater if !on(Insert2) => Bst::node(*l, k, v, r.insert(key, value)),
                _ => Bst::Node(l, k, if on(Insert3) { v } else { value }, r),
            },
            _ => Bst::node(Bst::Leaf, key, value, Bst::Leaf),
        }
    }

    fn delete(self, key: i32) -> Bst {
        let Bst::Node(l, k, v, r) = self else { return self };
        match if on(Delete5) { k.cmp(&key) } else { key.cmp(&k) } {
            Less if on(Delete4) => l.delete(key),
            Greater if on(Delete4) => r.delete(key),
            Less => Bst::node(l.delete(key), k, v, *r),
            Greater => Bst::node(*l, k, v, r.delete(key)),
            Equal => l.glue(*r),
        }
    }

    fn glue(self, right: Bst) -> Bst {
        match (self, right) {
            (Bst::Leaf, t) | (t, Bst::Leaf) => t,
            (Bst::Node(a, k, v, b), Bst::Node(c, j, w, d)) => {
                Bst::node(*a, k, v, Bst::node(b.glue(*c), j, w, *d))
            }
        }
    }

    fn under(&self, key: i32) -> Bst {
        match self {
            Bst::Leaf => Bst::Leaf,
            Bst::Node(l, k, _, _) if key <= *k => l.under(key),
            Bst::Node(l, k, v, r) => Bst::Node(l.clone(), *k, *v, Box::new(r.under(key))),
        }
    }

    fn over(&self, key: i32) -> Bst {
        match self {
            Bst::Leaf => Bst::Leaf,
            Bst::Node(_, k, _, r) if key >= *k => r.over(key),
            Bst::Node(l, k, v, r) => Bst::Node(Box::new(l.over(key)), *k, *v, r.clone()),
        }
    }

    fn union(self, other: Bst) -> Bst {
        let mutated = on(Union6) || on(Union7) || on(Union8);
        match (self, other) {
            (Bst::Leaf, t) | (t, Bst::Leaf) => t,
            (Bst::Node(a, k, v, b), t) if !mutated => {
                Bst::node(a.union(t.under(k)), k, v, b.union(t.over(k)))
            }
            (Bst::Node(a, k, v, b), Bst::Node(c, j, w, d)) => {
                if on(Union6) || (on(Union7) && k < j) {
                    Bst::node(*a, k, v, Bst::node(b.union(*c), j, w, *d))
                } else if k == j {
                    Bst::node(a.union(*c), k, v, b.union(*d))
                } else if k < j {
                    Bst::node(a.union(c.under(k)), k, v, b.union(Bst::node(c.over(k), j, w, *d)))
                } else {
                    Bst::Node(c, j, w, d).union(Bst::Node(a, k, v, b))
                }
            }
        }
    }
}

/// The properties of one tree.
pub fn bst_one(p: Property, tree: &Bst, k: i32, j: i32, v: bool, w: bool) -> bool {
    let t = || tree.clone();
    let same = |a: Bst, b: Bst| a.pairs() == b.pairs();
    match p {
        InsertValid => is_bst(&t().insert(k, v)),
        DeleteValid => is_bst(&t().delete(k)),
        InsertPost => t().insert(k, v).get(j) == if k == j { Some(v) } else { tree.get(j) },
        DeletePost => t().delete(k).get(j) == if k == j { None } else { tree.get(j) },
        InsertModel => t().insert(k, v).pairs() == model_insert(k, v, tree.pairs()),
        DeleteModel => t().delete(k).pairs() == model_delete(k, tree.pairs()),
        InsertInsert if k == j => same(t().insert(j, w).insert(k, v), t().insert(k, v)),
        InsertInsert => same(t().insert(j, w).insert(k, v), t().insert(k, v).insert(j, w)),
        InsertDelete if k == j => same(t().delete(j).insert(k, v), t().insert(k, v)),
        InsertDelete => same(t().delete(j).insert(k, v), t().insert(k, v).delete(j)),
        DeleteInsert if k == j => same(t().insert(j, v).delete(k), t().delete(k)),
        DeleteInsert => same(t().insert(j, v).delete(k), t().delete(k).insert(j, v)),
        DeleteDelete => same(t().delete(j).delete(k), t().delete(k).delete(j)),
        UnionUnionIdem => same(t().union(t()), t()),
        _ => unreachable!(),
    }
}

/// The properties of two trees.
pub fn bst_two(p: Property, first: &Bst, second: &Bst, k: i32, v: bool) -> bool {
    let (a, b) = (|| first.clone(), || second.clone());
    let same = |a: Bst, b: Bst| a.pairs() == b.pairs();
    match p {
        UnionValid => is_bst(&a().union(b())),
        UnionPost => a().union(b()).get(k) == first.get(k).or(second.get(k)),
        UnionModel => {
            let add = |pairs, (k, v)| model_insert(k, v, pairs);
            a().union(b()).pairs() == first.pairs().into_iter().fold(second.pairs(), add)
        }
        InsertUnion => same(a().union(b()).insert(k, v), a().insert(k, v).union(b())),
        DeleteUnion => same(a().union(b()).delete(k), a().delete(k).union(b().delete(k))),
        UnionDeleteInsert => {
            same(a().delete(k).union(b().insert(k, v)), a().union(b()).insert(k, v))
        }
        _ => unreachable!(),
    }
}

pub fn bst_three(a: &Bst, b: &Bst, c: &Bst) -> bool {
    let left = a.clone().union(b.clone()).union(c.clone());
    left == a.clone().union(b.clone().union(c.clone()))
}

pub fn trees_of(p: Property) -> usize {
    match p {
        UnionUnionAssoc => 3,
        UnionValid | UnionPost | UnionModel | InsertUnion | DeleteUnion | UnionDeleteInsert => 2,
        _ => 1,
    }
}

pub fn check_bst(p: Property, cases: u64, seed: u64) -> Report {
    match trees_of(p) {
        1 => check!(
            for t in L[Bst, nodes <= 41], for k in L[i32], for j in L[i32], for v in L[bool], for w in L[bool],
            assuming is_bst(t), bst_one(p, t, k, j, v, w);
            cases = cases, seed = seed, isolate = false
        ),
        // ETNA asks nothing of the second tree here.
        2 if p == UnionPost => check!(
            for a in L[Bst, nodes <= 41], for b in L[Bst, nodes <= 41], for k in L[i32],
            assuming is_bst(a), bst_two(p, a, b, k, false);
            cases = cases, seed = seed, isolate = false
        ),
        2 => check!(
            for a in L[Bst, nodes <= 41], for b in L[Bst, nodes <= 41], for k in L[i32], for v in L[bool],
            assuming is_bst(a) && is_bst(b), bst_two(p, a, b, k, v);
            cases = cases, seed = seed, isolate = false
        ),
        _ => check!(
            for a in L[Bst, nodes <= 41], for b in L[Bst, nodes <= 41], for c in L[Bst, nodes <= 41],
            assuming is_bst(a) && is_bst(b) && is_bst(c), bst_three(a, b, c);
            cases = cases, seed = seed, isolate = false
        ),
    }
}
