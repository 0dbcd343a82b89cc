//! True claims about sorting, heaps, trees and logic, model-written in the manner of TIP.
#![allow(dead_code, unused_must_use)]

use List::{Cons, Nil};
use Nat::{S, Z};
use plausible::{Arbitrary, Tree, check};

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Nat { Z, S(Box<Nat>) }

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum List<T> { Nil, Cons(T, Box<List<T>>) }

fn s(n: Nat) -> Nat { S(Box::new(n)) }
fn cons<T>(x: T, xs: List<T>) -> List<T> { Cons(x, Box::new(xs)) }
fn plus(a: &Nat, b: &Nat) -> Nat { match a { Z => b.clone(), S(a) => s(plus(a, b)) } }
fn times(a: &Nat, b: &Nat) -> Nat { match a { Z => Z, S(a) => plus(b, &times(a, b)) } }
fn le(a: &Nat, b: &Nat) -> bool { match a { Z => true, S(a) => match b { Z => false, S(b) => le(a, b) } } }
fn half(n: &Nat) -> Nat { match n { Z => Z, S(m) => match &**m { Z => Z, S(k) => s(half(k)) } } }
fn len<T>(xs: &List<T>) -> Nat { match xs { Nil => Z, Cons(_, xs) => s(len(xs)) } }
fn append<T: Clone>(xs: &List<T>, ys: &List<T>) -> List<T> { match xs { Nil => ys.clone(), Cons(x, xs) => cons(x.clone(), append(xs, ys)) } }
fn take<T: Clone>(n: &Nat, xs: &List<T>) -> List<T> { match n { Z => Nil, S(n) => match xs { Nil => Nil, Cons(x, xs) => cons(x.clone(), take(n, xs)) } } }
fn skip<T: Clone>(n: &Nat, xs: &List<T>) -> List<T> { match n { Z => xs.clone(), S(n) => match xs { Nil => Nil, Cons(_, xs) => skip(n, xs) } } }
fn count(x: u8, xs: &List<u8>) -> Nat { match xs { Nil => Z, Cons(y, ys) => if x == *y { s(count(x, ys)) } else { count(x, ys) } } }
fn elem(x: u8, xs: &List<u8>) -> bool { match xs { Nil => false, Cons(y, ys) => x == *y || elem(x, ys) } }
fn delete(x: u8, xs: &List<u8>) -> List<u8> { match xs { Nil => Nil, Cons(y, ys) => if x == *y { (**ys).clone() } else { cons(*y, delete(x, ys)) } } }
fn is_permutation(xs: &List<u8>, ys: &List<u8>) -> bool { match xs { Nil => matches!(ys, Nil), Cons(x, xs) => elem(*x, ys) && is_permutation(xs, &delete(*x, ys)) } }
fn ordered(xs: &List<u8>) -> bool { match xs { Nil => true, Cons(x, rest) => match &**rest { Nil => true, Cons(y, _) => x <= y && ordered(rest) } } }
fn insert(x: u8, xs: &List<u8>) -> List<u8> { match xs { Nil => cons(x, Nil), Cons(y, ys) => if x <= *y { cons(x, xs.clone()) } else { cons(*y, insert(x, ys)) } } }
fn insertion_sort(xs: &List<u8>) -> List<u8> { match xs { Nil => Nil, Cons(x, xs) => insert(*x, &insertion_sort(xs)) } }

fn merge(xs: &List<u8>, ys: &List<u8>) -> List<u8> {
    match (xs, ys) {
        (Nil, _) => ys.clone(),
        (_, Nil) => xs.clone(),
        (Cons(x, a), Cons(y, b)) => if x <= y { cons(*x, merge(a, ys)) } else { cons(*y, merge(xs, b)) },
    }
}

fn merge_sort(xs: &List<u8>) -> List<u8> {
    match xs {
        Cons(_, rest) if !matches!(**rest, Nil) => { let k = half(&len(xs)); merge(&merge_sort(&take(&k, xs)), &merge_sort(&skip(&k, xs))) }
        _ => xs.clone(),
    }
}

fn singletons(xs: &List<u8>) -> List<List<u8>> { match xs { Nil => Nil, Cons(x, xs) => cons(cons(*x, Nil), singletons(xs)) } }
fn pairwise(runs: &List<List<u8>>) -> List<List<u8>> { match runs { Nil => Nil, Cons(a, rest) => match &**rest { Nil => runs.clone(), Cons(b, rest) => cons(merge(a, b), pairwise(rest)) } } }
fn merge_all(runs: &List<List<u8>>) -> List<u8> { match runs { Nil => Nil, Cons(a, rest) => match &**rest { Nil => a.clone(), Cons(..) => merge_all(&pairwise(runs)) } } }
fn bottom_up_sort(xs: &List<u8>) -> List<u8> { merge_all(&singletons(xs)) }

fn at_most(p: u8, xs: &List<u8>) -> List<u8> { match xs { Nil => Nil, Cons(x, xs) => if *x <= p { cons(*x, at_most(p, xs)) } else { at_most(p, xs) } } }
fn above(p: u8, xs: &List<u8>) -> List<u8> { match xs { Nil => Nil, Cons(x, xs) => if *x > p { cons(*x, above(p, xs)) } else { above(p, xs) } } }
fn quick_sort(xs: &List<u8>) -> List<u8> { match xs { Nil => Nil, Cons(p, xs) => append(&quick_sort(&at_most(*p, xs)), &cons(*p, quick_sort(&above(*p, xs)))) } }

fn minimum(x: u8, xs: &List<u8>) -> u8 { match xs { Nil => x, Cons(y, ys) => if *y <= x { minimum(*y, ys) } else { minimum(x, ys) } } }
fn selection_sort(xs: &List<u8>) -> List<u8> { match xs { Nil => Nil, Cons(x, rest) => { let m = minimum(*x, rest); cons(m, selection_sort(&delete(m, xs))) } } }

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Bin { Tip, Node(Box<Bin>, u8, Box<Bin>) }
use Bin::{Node, Tip};

fn node(l: Bin, x: u8, r: Bin) -> Bin { Node(Box::new(l), x, Box::new(r)) }
fn add(x: u8, t: &Bin) -> Bin { match t { Tip => node(Tip, x, Tip), Node(l, y, r) => if x <= *y { node(add(x, l), *y, (**r).clone()) } else { node((**l).clone(), *y, add(x, r)) } } }
fn to_tree(xs: &List<u8>) -> Bin { match xs { Nil => Tip, Cons(x, xs) => add(*x, &to_tree(xs)) } }
fn flatten_onto(t: &Bin, end: &List<u8>) -> List<u8> { match t { Tip => end.clone(), Node(l, x, r) => flatten_onto(l, &cons(*x, flatten_onto(r, end))) } }
fn tree_sort(xs: &List<u8>) -> List<u8> { flatten_onto(&to_tree(xs), &Nil) }
fn flatten(t: &Bin) -> List<u8> { match t { Tip => Nil, Node(l, x, r) => append(&flatten(l), &cons(*x, flatten(r))) } }
fn size(t: &Bin) -> Nat { match t { Tip => Z, Node(l, _, r) => s(plus(&size(l), &size(r))) } }
fn mirror(t: &Bin) -> Bin { match t { Tip => Tip, Node(l, x, r) => node(mirror(r), *x, mirror(l)) } }
fn reverse(xs: &List<u8>) -> List<u8> { match xs { Nil => Nil, Cons(x, xs) => append(&reverse(xs), &cons(*x, Nil)) } }
fn search(x: u8, t: &Bin) -> bool { match t { Tip => false, Node(l, y, r) => x == *y || if x < *y { search(x, l) } else { search(x, r) } } }

fn flatten_by_rotation(t: &Bin) -> List<u8> {
    match t {
        Tip => Nil,
        Node(l, x, r) => match &**l {
            Tip => cons(*x, flatten_by_rotation(r)),
            Node(a, y, b) => flatten_by_rotation(&node((**a).clone(), *y, node((**b).clone(), *x, (**r).clone()))),
        },
    }
}

fn flatten_stack(ts: &List<Bin>) -> List<u8> {
    match ts {
        Nil => Nil,
        Cons(Tip, ts) => flatten_stack(ts),
        Cons(Node(l, x, r), ts) => match &**l {
            Tip => cons(*x, flatten_stack(&cons((**r).clone(), (**ts).clone()))),
            Node(..) => flatten_stack(&cons((**l).clone(), cons(node(Tip, *x, (**r).clone()), (**ts).clone()))),
        },
    }
}

fn meld(p: &Bin, q: &Bin) -> Bin {
    match (p, q) {
        (Tip, _) => q.clone(),
        (_, Tip) => p.clone(),
        (Node(a, x, b), Node(c, y, d)) => if x <= y { node(meld(b, q), *x, (**a).clone()) } else { node(meld(p, d), *y, (**c).clone()) },
    }
}
fn to_heap(xs: &List<u8>) -> Bin { match xs { Nil => Tip, Cons(x, xs) => meld(&node(Tip, *x, Tip), &to_heap(xs)) } }
fn drain(h: &Bin) -> List<u8> { match h { Tip => Nil, Node(l, x, r) => cons(*x, drain(&meld(l, r))) } }
fn heap_sort(xs: &List<u8>) -> List<u8> { drain(&to_heap(xs)) }
fn is_below(x: u8, h: &Bin) -> bool { match h { Tip => true, Node(_, y, _) => x <= *y } }
fn is_heap(h: &Bin) -> bool { match h { Tip => true, Node(l, x, r) => is_below(*x, l) && is_below(*x, r) && is_heap(l) && is_heap(r) } }

fn remove_all(x: u8, xs: &List<u8>) -> List<u8> { match xs { Nil => Nil, Cons(y, ys) => if x == *y { remove_all(x, ys) } else { cons(*y, remove_all(x, ys)) } } }
fn nub(xs: &List<u8>) -> List<u8> { match xs { Nil => Nil, Cons(x, xs) => cons(*x, remove_all(*x, &nub(xs))) } }
fn distinct(xs: &List<u8>) -> bool { match xs { Nil => true, Cons(x, xs) => !elem(*x, xs) && distinct(xs) } }
fn evens(xs: &List<u8>) -> List<u8> { match xs { Nil => Nil, Cons(x, xs) => cons(*x, odds(xs)) } }
fn odds(xs: &List<u8>) -> List<u8> { match xs { Nil => Nil, Cons(_, xs) => evens(xs) } }
fn interleave(xs: &List<u8>, ys: &List<u8>) -> List<u8> { match xs { Nil => ys.clone(), Cons(x, xs) => cons(*x, interleave(ys, xs)) } }
fn rotate(n: &Nat, xs: &List<u8>) -> List<u8> { match n { Z => xs.clone(), S(n) => match xs { Nil => Nil, Cons(x, xs) => rotate(n, &append(xs, &cons(*x, Nil))) } } }

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Binary { One, Twice(Box<Binary>), TwiceAndOne(Box<Binary>) }
use Binary::{One, Twice, TwiceAndOne};

fn next(b: &Binary) -> Binary { match b { One => Twice(Box::new(One)), Twice(b) => TwiceAndOne(b.clone()), TwiceAndOne(b) => Twice(Box::new(next(b))) } }
fn to_nat(b: &Binary) -> Nat { match b { One => s(Z), Twice(b) => plus(&to_nat(b), &to_nat(b)), TwiceAndOne(b) => s(plus(&to_nat(b), &to_nat(b))) } }
fn add_binary(a: &Binary, b: &Binary) -> Binary {
    match (a, b) {
        (One, _) => next(b),
        (_, One) => next(a),
        (Twice(a), Twice(b)) => Twice(Box::new(add_binary(a, b))),
        (Twice(a), TwiceAndOne(b)) | (TwiceAndOne(a), Twice(b)) => TwiceAndOne(Box::new(add_binary(a, b))),
        (TwiceAndOne(a), TwiceAndOne(b)) => Twice(Box::new(next(&add_binary(a, b)))),
    }
}

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Form { Atom(u8), Not(Box<Form>), And(Box<Form>, Box<Form>), Or(Box<Form>, Box<Form>) }
use Form::{And, Atom, Not, Or};

fn and(a: Form, b: Form) -> Form { And(Box::new(a), Box::new(b)) }
fn or(a: Form, b: Form) -> Form { Or(Box::new(a), Box::new(b)) }
fn not(a: &Form) -> Form { Not(Box::new(a.clone())) }
fn eval(m: &List<u8>, f: &Form) -> bool { match f { Atom(x) => elem(*x, m), Not(a) => !eval(m, a), And(a, b) => eval(m, a) && eval(m, b), Or(a, b) => eval(m, a) || eval(m, b) } }
fn nnf(f: &Form) -> Form {
    match f {
        Atom(_) => f.clone(),
        And(a, b) => and(nnf(a), nnf(b)),
        Or(a, b) => or(nnf(a), nnf(b)),
        Not(g) => match &**g { Atom(_) => f.clone(), Not(a) => nnf(a), And(a, b) => or(nnf(&not(a)), nnf(&not(b))), Or(a, b) => and(nnf(&not(a)), nnf(&not(b))) },
    }
}
fn is_nnf(f: &Form) -> bool { match f { Atom(_) => true, Not(a) => matches!(**a, Atom(_)), And(a, b) | Or(a, b) => is_nnf(a) && is_nnf(b) } }
fn distribute(f: &Form, g: &Form) -> Form {
    match (f, g) {
        (And(a, b), _) => and(distribute(a, g), distribute(b, g)),
        (_, And(a, b)) => and(distribute(f, a), distribute(f, b)),
        _ => or(f.clone(), g.clone()),
    }
}
fn cnf(f: &Form) -> Form { match f { And(a, b) => and(cnf(a), cnf(b)), Or(a, b) => distribute(&cnf(a), &cnf(b)), _ => f.clone() } }
fn is_clause(f: &Form) -> bool { match f { And(..) => false, Or(a, b) => is_clause(a) && is_clause(b), _ => true } }
fn is_cnf(f: &Form) -> bool { match f { And(a, b) => is_cnf(a) && is_cnf(b), _ => is_clause(f) } }
fn atoms(f: &Form) -> List<u8> { match f { Atom(x) => cons(*x, Nil), Not(a) => atoms(a), And(a, b) | Or(a, b) => append(&atoms(a), &atoms(b)) } }

type Model = List<(u8, bool)>;
fn has(m: &Model, x: u8, v: bool) -> bool { match m { Nil => false, Cons((y, w), m) => (x == *y && v == *w) || has(m, x, v) } }
fn without(m: &Model, x: u8) -> Model { match m { Nil => Nil, Cons((y, w), m) => if x == *y { without(m, x) } else { cons((*y, *w), without(m, x)) } } }
fn is_consistent(m: &Model) -> bool { match m { Nil => true, Cons((x, v), m) => !has(m, *x, !*v) && is_consistent(m) } }
fn all_consistent(ms: &List<Model>) -> bool { match ms { Nil => true, Cons(m, ms) => is_consistent(m) && all_consistent(ms) } }
fn assign(x: u8, v: bool, ms: &List<Model>) -> List<Model> { match ms { Nil => Nil, Cons(m, ms) => if has(m, x, !v) { assign(x, v, ms) } else { cons(cons((x, v), without(m, x)), assign(x, v, ms)) } } }
fn models(f: &Form, v: bool, ms: &List<Model>) -> List<Model> {
    match f {
        Atom(x) => assign(*x, v, ms),
        Not(a) => models(a, !v, ms),
        And(a, b) => if v { models(b, v, &models(a, v, ms)) } else { append(&models(a, v, ms), &models(b, v, ms)) },
        Or(a, b) => if v { append(&models(a, v, ms), &models(b, v, ms)) } else { models(b, v, &models(a, v, ms)) },
    }
}

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Re { Never, Empty, Byte(u8), Either(Box<Re>, Box<Re>), Then(Box<Re>, Box<Re>), Star(Box<Re>) }
use Re::{Byte, Either, Empty, Never, Star, Then};

fn either(p: &Re, q: &Re) -> Re { Either(Box::new(p.clone()), Box::new(q.clone())) }
fn then(p: &Re, q: &Re) -> Re { Then(Box::new(p.clone()), Box::new(q.clone())) }
fn nullable(r: &Re) -> bool { match r { Never | Byte(_) => false, Empty | Star(_) => true, Either(p, q) => nullable(p) || nullable(q), Then(p, q) => nullable(p) && nullable(q) } }
fn step(r: &Re, c: u8) -> Re {
    match r {
        Never | Empty => Never,
        Byte(b) => if *b == c { Empty } else { Never },
        Either(p, q) => either(&step(p, c), &step(q, c)),
        Then(p, q) => if nullable(p) { either(&then(&step(p, c), q), &step(q, c)) } else { then(&step(p, c), q) },
        Star(p) => then(&step(p, c), r),
    }
}
fn accepts(r: &Re, w: &List<u8>) -> bool { match w { Nil => nullable(r), Cons(c, w) => accepts(&step(r, *c), w) } }

#[test] fn insertion_sort_orders() { check!(for xs in L[List<u8>, nodes <= 12], ordered(&insertion_sort(xs)); budget = 0); }
#[test] fn insertion_sort_keeps_counts() { check!(for x in L[u8], for xs in L[List<u8>, nodes <= 12], count(x, &insertion_sort(xs)) == count(x, xs); budget = 0); }
#[test] fn insertion_sort_permutes() { check!(for xs in L[List<u8>, nodes <= 12], is_permutation(&insertion_sort(xs), xs); budget = 0); }
#[test] fn merge_sort_orders() { check!(for xs in L[List<u8>, nodes <= 12], ordered(&merge_sort(xs)); budget = 0); }
#[test] fn merge_sort_keeps_counts() { check!(for x in L[u8], for xs in L[List<u8>, nodes <= 12], count(x, &merge_sort(xs)) == count(x, xs); budget = 0); }
#[test] fn merge_sort_permutes() { check!(for xs in L[List<u8>, nodes <= 12], is_permutation(&merge_sort(xs), xs); budget = 0); }
#[test] fn merge_sort_is_insertion_sort() { check!(for xs in L[List<u8>, nodes <= 12], merge_sort(xs) == insertion_sort(xs); budget = 0); }
#[test] fn bottom_up_sort_orders() { check!(for xs in L[List<u8>, nodes <= 12], ordered(&bottom_up_sort(xs)); budget = 0); }
#[test] fn bottom_up_sort_keeps_counts() { check!(for x in L[u8], for xs in L[List<u8>, nodes <= 12], count(x, &bottom_up_sort(xs)) == count(x, xs); budget = 0); }
#[test] fn bottom_up_sort_permutes() { check!(for xs in L[List<u8>, nodes <= 12], is_permutation(&bottom_up_sort(xs), xs); budget = 0); }
#[test] fn bottom_up_sort_is_insertion_sort() { check!(for xs in L[List<u8>, nodes <= 12], bottom_up_sort(xs) == insertion_sort(xs); budget = 0); }
#[test] fn quick_sort_orders() { check!(for xs in L[List<u8>, nodes <= 12], ordered(&quick_sort(xs)); budget = 0); }
#[test] fn quick_sort_keeps_counts() { check!(for x in L[u8], for xs in L[List<u8>, nodes <= 12], count(x, &quick_sort(xs)) == count(x, xs); budget = 0); }
#[test] fn quick_sort_permutes() { check!(for xs in L[List<u8>, nodes <= 12], is_permutation(&quick_sort(xs), xs); budget = 0); }
#[test] fn quick_sort_is_insertion_sort() { check!(for xs in L[List<u8>, nodes <= 12], quick_sort(xs) == insertion_sort(xs); budget = 0); }
#[test] fn selection_sort_orders() { check!(for xs in L[List<u8>, nodes <= 12], ordered(&selection_sort(xs)); budget = 0); }
#[test] fn selection_sort_keeps_counts() { check!(for x in L[u8], for xs in L[List<u8>, nodes <= 12], count(x, &selection_sort(xs)) == count(x, xs); budget = 0); }
#[test] fn selection_sort_permutes() { check!(for xs in L[List<u8>, nodes <= 12], is_permutation(&selection_sort(xs), xs); budget = 0); }
#[test] fn selection_sort_is_insertion_sort() { check!(for xs in L[List<u8>, nodes <= 12], selection_sort(xs) == insertion_sort(xs); budget = 0); }
#[test] fn tree_sort_orders() { check!(for xs in L[List<u8>, nodes <= 12], ordered(&tree_sort(xs)); budget = 0); }
#[test] fn tree_sort_keeps_counts() { check!(for x in L[u8], for xs in L[List<u8>, nodes <= 12], count(x, &tree_sort(xs)) == count(x, xs); budget = 0); }
#[test] fn tree_sort_permutes() { check!(for xs in L[List<u8>, nodes <= 12], is_permutation(&tree_sort(xs), xs); budget = 0); }
#[test] fn tree_sort_is_insertion_sort() { check!(for xs in L[List<u8>, nodes <= 12], tree_sort(xs) == insertion_sort(xs); budget = 0); }
#[test] fn heap_sort_orders() { check!(for xs in L[List<u8>, nodes <= 12], ordered(&heap_sort(xs)); budget = 0); }
#[test] fn heap_sort_keeps_counts() { check!(for x in L[u8], for xs in L[List<u8>, nodes <= 12], count(x, &heap_sort(xs)) == count(x, xs); budget = 0); }
#[test] fn heap_sort_permutes() { check!(for xs in L[List<u8>, nodes <= 12], is_permutation(&heap_sort(xs), xs); budget = 0); }
#[test] fn heap_sort_is_insertion_sort() { check!(for xs in L[List<u8>, nodes <= 12], heap_sort(xs) == insertion_sort(xs); budget = 0); }
#[test] fn merging_orders() { check!(for xs in L[List<u8>, nodes <= 12], for ys in L[List<u8>, nodes <= 12], !ordered(xs) || !ordered(ys) || ordered(&merge(xs, ys)); budget = 0); }
#[test] fn sorting_twice() { check!(for xs in L[List<u8>, nodes <= 12], insertion_sort(&insertion_sort(xs)) == insertion_sort(xs); budget = 0); }
#[test] fn permutation_is_reflexive() { check!(for xs in L[List<u8>, nodes <= 12], is_permutation(xs, xs); budget = 0); }
#[test] fn permutations_share_elements() { check!(for x in L[u8], for xs in L[List<u8>, nodes <= 12], for ys in L[List<u8>, nodes <= 12], !is_permutation(xs, ys) || elem(x, xs) == elem(x, ys); budget = 0); }
#[test] fn flatten_onto_nothing() { check!(for t in L[Bin, nodes <= 12], flatten_onto(t, &Nil) == flatten(t); budget = 0); }
#[test] fn rotation_flattens() { check!(for t in L[Bin, nodes <= 12], flatten_by_rotation(t) == flatten(t); budget = 0); }
#[test] fn a_stack_flattens() { check!(for t in L[Bin, nodes <= 12], flatten_stack(&cons(t.clone(), Nil)) == flatten(t); budget = 0); }
#[test] fn mirror_reverses() { check!(for t in L[Bin, nodes <= 12], flatten(&mirror(t)) == reverse(&flatten(t)); budget = 0); }
#[test] fn flatten_keeps_size() { check!(for t in L[Bin, nodes <= 12], len(&flatten(t)) == size(t); budget = 0); }
#[test] fn search_finds_elements() { check!(for x in L[u8], for xs in L[List<u8>, nodes <= 12], search(x, &to_tree(xs)) == elem(x, xs); budget = 0); }
#[test] fn ordered_search_is_complete() { check!(for x in L[u8], for t in L[Bin, nodes <= 12], !ordered(&flatten(t)) || search(x, t) == elem(x, &flatten(t)); budget = 0); }
#[test] fn meld_keeps_heaps() { check!(for t in L[Bin, nodes <= 12], for u in L[Bin, nodes <= 12], !is_heap(t) || !is_heap(u) || is_heap(&meld(t, u)); budget = 0); }
#[test] fn meld_adds_sizes() { check!(for t in L[Bin, nodes <= 12], for u in L[Bin, nodes <= 12], size(&meld(t, u)) == plus(&size(t), &size(u)); budget = 0); }
#[test] fn a_heap_drains_in_order() { check!(for t in L[Bin, nodes <= 12], !is_heap(t) || ordered(&drain(t)); budget = 0); }
#[test] fn nub_keeps_elements() { check!(for x in L[u8], for xs in L[List<u8>, nodes <= 12], elem(x, &nub(xs)) == elem(x, xs); budget = 0); }
#[test] fn nub_is_distinct() { check!(for xs in L[List<u8>, nodes <= 12], distinct(&nub(xs)); budget = 0); }
#[test] fn nub_twice() { check!(for xs in L[List<u8>, nodes <= 12], nub(&nub(xs)) == nub(xs); budget = 0); }
#[test] fn nub_counts_once() { check!(for x in L[u8], for xs in L[List<u8>, nodes <= 12], !elem(x, xs) || count(x, &nub(xs)) == s(Z); budget = 0); }
#[test] fn interleaving_undoes_dealing() { check!(for xs in L[List<u8>, nodes <= 12], interleave(&evens(xs), &odds(xs)) == *xs; budget = 0); }
#[test] fn rotating_all_the_way() { check!(for xs in L[List<u8>, nodes <= 12], rotate(&len(xs), xs) == *xs; budget = 0); }
#[test] fn rotating_a_doubled_list() { check!(for i in L[Nat, nodes <= 12], for xs in L[List<u8>, nodes <= 12], rotate(i, &append(xs, xs)) == append(&rotate(i, xs), &rotate(i, xs)); budget = 0); }
#[test] fn times_commutes() { check!(for i in L[Nat, nodes <= 12], for j in L[Nat, nodes <= 12], times(i, j) == times(j, i); budget = 0); }
#[test] fn times_associates() { check!(for i in L[Nat, nodes <= 12], for j in L[Nat, nodes <= 12], for k in L[Nat, nodes <= 12], times(&times(i, j), k) == times(i, &times(j, k)); budget = 0); }
#[test] fn le_is_monotone() { check!(for i in L[Nat, nodes <= 12], for j in L[Nat, nodes <= 12], for k in L[Nat, nodes <= 12], !le(i, j) || le(&times(i, k), &times(j, k)); budget = 0); }
#[test] fn next_adds_one() { check!(for a in L[Binary, nodes <= 12], to_nat(&next(a)) == s(to_nat(a)); budget = 0); }
#[test] fn binary_addition_adds() { check!(for a in L[Binary, nodes <= 12], for b in L[Binary, nodes <= 12], to_nat(&add_binary(a, b)) == plus(&to_nat(a), &to_nat(b)); budget = 0); }
#[test] fn binary_addition_commutes() { check!(for a in L[Binary, nodes <= 12], for b in L[Binary, nodes <= 12], add_binary(a, b) == add_binary(b, a); budget = 0); }
#[test] fn nnf_keeps_meaning() { check!(for m in L[List<u8>, nodes <= 12], for f in L[Form, nodes <= 12], eval(m, &nnf(f)) == eval(m, f); budget = 0); }
#[test] fn nnf_is_normal() { check!(for f in L[Form, nodes <= 12], is_nnf(&nnf(f)); budget = 0); }
#[test] fn nnf_twice() { check!(for f in L[Form, nodes <= 12], nnf(&nnf(f)) == nnf(f); budget = 0); }
#[test] fn cnf_keeps_meaning() { check!(for m in L[List<u8>, nodes <= 12], for f in L[Form, nodes <= 12], eval(m, &cnf(f)) == eval(m, f); budget = 0); }
#[test] fn cnf_is_normal() { check!(for f in L[Form, nodes <= 12], is_cnf(&cnf(f)); budget = 0); }
#[test] fn other_atoms_do_not_matter() { check!(for x in L[u8], for m in L[List<u8>, nodes <= 12], for f in L[Form, nodes <= 12], elem(x, &atoms(f)) || eval(&cons(x, m.clone()), f) == eval(m, f); budget = 0); }
#[test] fn models_are_consistent() { check!(for f in L[Form, nodes <= 12], all_consistent(&models(f, true, &cons(Nil, Nil))); budget = 0); }
#[test] fn either_accepts_both() { check!(for p in L[Re, nodes <= 12], for q in L[Re, nodes <= 12], for w in L[List<u8>, nodes <= 12], accepts(&either(p, q), w) == (accepts(p, w) || accepts(q, w)); budget = 0); }
#[test] fn either_commutes() { check!(for p in L[Re, nodes <= 12], for q in L[Re, nodes <= 12], for w in L[List<u8>, nodes <= 12], accepts(&either(p, q), w) == accepts(&either(q, p), w); budget = 0); }
#[test] fn empty_then() { check!(for p in L[Re, nodes <= 12], for w in L[List<u8>, nodes <= 12], accepts(&then(&Empty, p), w) == accepts(p, w); budget = 0); }
#[test] fn then_distributes() { check!(for p in L[Re, nodes <= 12], for q in L[Re, nodes <= 12], for r in L[Re, nodes <= 12], for w in L[List<u8>, nodes <= 12], accepts(&then(&either(p, q), r), w) == accepts(&either(&then(p, r), &then(q, r)), w); budget = 0); }
#[test] fn then_associates() { check!(for p in L[Re, nodes <= 12], for q in L[Re, nodes <= 12], for r in L[Re, nodes <= 12], for w in L[List<u8>, nodes <= 12], accepts(&then(&then(p, q), r), w) == accepts(&then(p, &then(q, r)), w); budget = 0); }
