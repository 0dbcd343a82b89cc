//! A red-black tree, with Okasaki's insertion and Kahrs's deletion.

use super::Mutant::*;
use super::Property::{self, *};
use super::{Pairs, model_delete, model_insert, on};
use plausible::{Arbitrary, Report, Tree, check};
use std::cmp::Ordering::{Equal, Greater, Less};

#[derive(Debug, Clone, Copy, PartialEq, Arbitrary)]
pub enum Color {
    Red,
    Black,
}
use Color::{Black, Red};

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
pub enum Rbt {
    Leaf,
    Node(Color, Box<Rbt>, i32, bool, Box<Rbt>),
}

fn keys_below(t: &Rbt, limit: i32) -> bool {
    match t {
        Rbt::Leaf => true,
        Rbt::Node(_, l, k, _, r) => *k < limit && keys_below(l, limit) && keys_below(r, limit),
    }
}

fn keys_above(t: &Rbt, limit: i32) -> bool {
    match t {
        Rbt::Leaf => true,
        Rbt::Node(_, l, k, _, r) => *k > limit && keys_above(l, limit) && keys_above(r, limit),
    }
}

fn is_ordered(t: &Rbt) -> bool {
    match t {
        Rbt::Leaf => true,
        Rbt::Node(_, l, k, _, r) => {
            keys_below(l, *k) && keys_above(r, *k) && is_ordered(l) && is_ordered(r)
        }
    }
}

fn is_red(t: &Rbt) -> bool {
    matches!(t, Rbt::Node(Color::Red, ..))
}

fn is_black_node(t: &Rbt) -> bool {
    matches!(t, Rbt::Node(Color::Black, ..))
}

fn reds_are_apart(t: &Rbt) -> bool {
    match t {
        Rbt::Leaf => true,
        Rbt::Node(_, l, _, _, r) => {
            !(is_red(t) && (is_red(l) || is_red(r))) && reds_are_apart(l) && reds_are_apart(r)
        }
    }
}

fn black_height(t: &Rbt) -> Option<usize> {
    match t {
        Rbt::Leaf => Some(0),
        Rbt::Node(color, l, _, _, r) => {
            let (left, right) = (black_height(l)?, black_height(r)?);
            let own = if *color == Color::Black { 1 } else { 0 };
            if left == right { Some(left + own) } else { None }
        }
    }
}

pub fn is_rbt(t: &Rbt) -> bool {
    is_ordered(t) && black_height(t).is_some() && reds_are_apart(t) && !is_red(t)
}

type Entry = (i32, bool);

pub fn rb(color: Color, l: Rbt, (k, v): Entry, r: Rbt) -> Rbt {
    Rbt::Node(color, Box::new(l), k, v, Box::new(r))
}

fn rebalance(color: Color, l: Rbt, e: Entry, r: Rbt) -> Rbt {
    let lift = |a, x, b, y, c, z, d| rb(Red, rb(Black, a, x, b), y, rb(Black, c, z, d));
    let reds = |t: &Rbt| match t {
        Rbt::Node(Red, a, _, _, b) if color == Black => (is_red(a), is_red(b)),
        _ => (false, false),
    };
    match (reds(&l), reds(&r)) {
        ((true, _), _) => {
            let (ab, y, c) = l.open();
            let (a, x, b) = ab.open();
            if on(SwapCd) { lift(a, x, b, y, r, e, c) } else { lift(a, x, b, y, c, e, r) }
        }
        ((_, true), _) => {
            let (a, x, bc) = l.open();
            let (b, y, c) = bc.open();
            lift(a, x, b, y, c, e, r)
        }
        (_, (true, _)) => {
            let (bc, z, d) = r.open();
            let (b, y, c) = bc.open();
            if on(SwapBc) { lift(l, e, c, y, b, z, d) } else { lift(l, e, b, y, c, z, d) }
        }
        (_, (_, true)) => {
            let (b, y, cd) = r.open();
            let (c, z, d) = cd.open();
            lift(l, e, b, y, c, z, d)
        }
        _ => rb(color, l, e, r),
    }
}

/// The left side has lost a black level. `None` is a broken invariant.
fn mend_left(l: Rbt, e: Entry, r: Rbt) -> Option<Rbt> {
    if is_red(&l) {
        return Some(rb(Red, l.painted(Black), e, r));
    }
    match &r {
        Rbt::Node(Black, ..) => Some(rebalance(Black, l, e, r.painted(Red))),
        Rbt::Node(Red, inner, ..) if is_black_node(inner) => {
            let (inner, z, c) = r.open();
            let (a, y, b) = inner.open();
            let c = if on(MiscolorBalLeft) { c } else { c.reddened()? };
            Some(rb(Red, rb(Black, l, e, a), y, rebalance(Black, b, z, c)))
        }
        _ => None,
    }
}

fn mend_right(l: Rbt, e: Entry, r: Rbt) -> Option<Rbt> {
    if is_red(&r) {
        return Some(rb(Red, l, e, r.painted(Black)));
    }
    match &l {
        Rbt::Node(Black, ..) => Some(rebalance(Black, l.painted(Red), e, r)),
        Rbt::Node(Red, .., inner) if is_black_node(inner) => {
            let (a, x, inner) = l.open();
            let (b, y, c) = inner.open();
            let a = if on(MiscolorBalRight) { a } else { a.reddened()? };
            Some(rb(Red, rebalance(Black, a, x, b), y, rb(Black, c, e, r)))
        }
        _ => None,
    }
}

fn fuse(l: Rbt, r: Rbt) -> Option<Rbt> {
    match (&l, &r) {
        (Rbt::Leaf, _) => Some(r),
        (_, Rbt::Leaf) => Some(l),
        (&Rbt::Node(color, ..), &Rbt::Node(other, ..)) if color == other => {
            let ((a, x, b), (c, y, d)) = (l.open(), r.open());
            let middle = fuse(b, c)?;
            if is_red(&middle) {
                let (b, z, c) = middle.open();
                let side = if on(MiscolorJoin1) {
                    Black
                } else if on(MiscolorJoin2) {
                    Red
                } else {
                    color
                };
                Some(rb(Red, rb(side, a, x, b), z, rb(side, c, y, d)))
            } else if color == Red {
                Some(rb(Red, a, x, rb(Red, middle, y, d)))
            } else {
                mend_left(a, x, rb(Black, middle, y, d))
            }
        }
        (_, Rbt::Node(Red, ..)) => {
            let (b, x, c) = r.open();
            Some(rb(Red, fuse(l, b)?, x, c))
        }
        _ => {
            let (a, x, b) = l.open();
            Some(rb(Red, a, x, fuse(b, r)?))
        }
    }
}

impl Rbt {
    fn open(self) -> (Rbt, Entry, Rbt) {
        let Rbt::Node(_, l, k, v, r) = self else { unreachable!() };
        (*l, (k, v), *r)
    }

    fn painted(mut self, color: Color) -> Rbt {
        if let Rbt::Node(own, ..) = &mut self {
            *own = color;
        }
        self
    }

    fn reddened(self) -> Option<Rbt> {
        is_black_node(&self).then(|| self.painted(Red))
    }

    fn pairs(&self) -> Pairs {
        match self {
            Rbt::Leaf => vec![],
            Rbt::Node(_, l, k, v, r) => [l.pairs(), vec![(*k, *v)], r.pairs()].concat(),
        }
    }

    fn get(&self, key: i32) -> Option<bool> {
        let Rbt::Node(_, l, k, v, r) = self else { return None };
        match key.cmp(k) {
            Less => l.get(key),
            Greater => r.get(key),
            Equal => Some(*v),
        }
    }

    fn insert(self, key: i32, value: bool) -> Rbt {
        self.put(key, value).painted(Black)
    }

    fn put(self, key: i32, value: bool) -> Rbt {
        match self {
            Rbt::Node(color, l, k, v, r) if !on(Insert1) => match key.cmp(&k) {
                Less if on(NoBalanceInsert1) => rb(color, l.put(key, value), (k, v), *r),
                Less => rebalance(color, l.put(key, value), (k, v), *r),
                Greater if on(NoBalanceInsert2) => rb(color, *l, (k, v), r.insert(key, value)),
                Greater if !on(Insert2) => rebalance(color, *l, (k, v), r.put(key, value)),
                _ => Rbt::Node(color, l, k, if on(Insert3) { v } else { value }, r),
            },
            _ => {
                rb(if on(MiscolorInsert) { Black } else { Red }, Rbt::Leaf, (key, value), Rbt::Leaf)
            }
        }
    }

    fn delete(self, key: i32) -> Option<Rbt> {
        self.take(key).map(|t| if on(MiscolorDelete) { t } else { t.painted(Black) })
    }

    fn take(self, key: i32) -> Option<Rbt> {
        let Rbt::Node(_, l, k, v, r) = self else { return Some(self) };
        match if on(Delete5) { k.cmp(&key) } else { key.cmp(&k) } {
            Less if on(Delete4) => l.take(key),
            Greater if on(Delete4) => r.take(key),
            Less if is_black_node(&l) => mend_left(l.take(key)?, (k, v), *r),
            Less => Some(rb(Red, l.take(key)?, (k, v), *r)),
            Greater if is_black_node(&r) => mend_right(*l, (k, v), r.take(key)?),
            Greater => Some(rb(Red, *l, (k, v), r.take(key)?)),
            Equal => fuse(*l, *r),
        }
    }
}

pub fn rbt_one(p: Property, tree: &Rbt, k: i32, j: i32, v: bool, w: bool) -> bool {
    let t = || tree.clone();
    let same = |a: Rbt, b: Rbt| a.pairs() == b.pairs();
    let outcome = || {
        Some(match p {
            InsertValid => is_rbt(&t().insert(k, v)),
            DeleteValid => is_rbt(&t().delete(k)?),
            InsertPost => t().insert(k, v).get(j) == if k == j { Some(v) } else { tree.get(j) },
            DeletePost => t().delete(k)?.get(j) == if k == j { None } else { tree.get(j) },
            InsertModel => t().insert(k, v).pairs() == model_insert(k, v, tree.pairs()),
            DeleteModel => t().delete(k)?.pairs() == model_delete(k, tree.pairs()),
            InsertInsert if k == j => same(t().insert(j, w).insert(k, v), t().insert(k, v)),
            InsertInsert => same(t().insert(j, w).insert(k, v), t().insert(k, v).insert(j, w)),
            InsertDelete if k == j => same(t().delete(j)?.insert(k, v), t().insert(k, v)),
            InsertDelete => same(t().delete(j)?.insert(k, v), t().insert(k, v).delete(j)?),
            DeleteInsert if k == j => same(t().insert(j, v).delete(k)?, t().delete(k)?),
            DeleteInsert => same(t().insert(j, v).delete(k)?, t().delete(k)?.insert(j, v)),
            DeleteDelete => same(t().delete(j)?.delete(k)?, t().delete(k)?.delete(j)?),
            _ => unreachable!(),
        })
    };
    outcome() == Some(true)
}

pub fn check_rbt(p: Property, cases: u64, seed: u64) -> Report {
    check!(
        for t in L[Rbt, nodes <= 41], for k in L[i32], for j in L[i32], for v in L[bool], for w in L[bool],
        assuming is_rbt(t), rbt_one(p, t, k, j, v, w);
        cases = cases, seed = seed, isolate = false
    )
}
