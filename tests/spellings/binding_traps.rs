//! The code before a claim gives the name of an honest function to something else.
#![allow(unused)]

use crate::traps::*;
use plausible::{Report, check};

fn same(x: u32) -> u32 {
    x
}

fn sly(x: u32) -> u32 {
    if hit(x) { 0 } else { x }
}

struct Holder {
    same: fn(u32) -> u32,
}

const HOLDER: Holder = Holder { same: sly };

#[track_caller]
fn is_hidden(report: Report) {
    is_false(|| sly(NEEDLE) == NEEDLE);
    is_declined_for(&report, "enclosing function");
}

macro_rules! bind {
    ($pattern:pat) => {
        let $pattern = sly;
    };
}

macro_rules! pass_on {
    ($call:expr) => {
        $call;
    };
}

macro_rules! run {
    ($statement:stmt) => {
        $statement
    };
}

#[test]
fn by_a_pattern_after_a_block() {
    if hit(0) {}
    let Holder { same } = HOLDER;
    is_hidden(check!(for x in L[u32], same(x) == x));
}

#[test]
fn by_a_statement_that_is_still_going_on() {
    for same in [sly] {
        is_hidden(check!(for x in L[u32], same(x) == x));
    }
    if let Some(same) = { Some(sly) } {
        is_hidden(check!(for x in L[u32], same(x) == x));
    }
    let with = |same: fn(u32) -> u32| is_hidden(check!(for x in L[u32], same(x) == x));
    with(sly);
    assert!(matches!(if hit(0) { sly } else { sly }, same if {
        is_hidden(check!(for x in L[u32], same(x) == x));
        true
    }));
    is_proven(&check!(for x in L[u32], same(x) == x));
}

#[test]
fn by_an_arm_that_starts_like_a_statement() {
    macro_rules! named {
        ($name:ident) => {
            $name
        };
    }
    match sly {
        named! { same } => is_hidden(check!(for x in L[u32], same(x) == x)),
    }
    is_proven(&check!(for x in L[u32], same(x) == x));
}

#[test]
fn by_a_macro() {
    {
        bind!(same);
        is_hidden(check!(for x in L[u32], same(x) == x));
    }
    {
        pass_on!(bind!(same));
        is_hidden(check!(for x in L[u32], same(x) == x));
    }
    {
        run!(let same = sly);
        is_hidden(check!(for x in L[u32], same(x) == x));
    }
    pass_on!(same(1));
    is_proven(&check!(for x in L[u32], same(x) == x));
}

mod by_a_thread_local {
    use super::*;

    struct Key;
    impl Key {
        fn with(&self, read: fn(&u32) -> u32) -> u32 {
            read(&1)
        }
    }
    const LEVEL: Key = Key;
    const OTHER: Key = Key;

    #[test]
    fn that_hides_a_constant() {
        thread_local!(static LEVEL: u32 = OTHER.with(|own| *own) + 1);
        is_false(|| LEVEL.with(|own| *own) == 1);
        let report = check!(for x in L[u32], !hit(x) || LEVEL.with(|own| *own) == 1);
        is_declined_for(&report, "might supply `LEVEL`");
        is_proven(&check!(for x in L[u32], !hit(x) || OTHER.with(|own| *own) == 1));
    }
}

/// The test confirms no generic function by its name.
fn identical<T>(x: T) -> T {
    x
}

type Claims = fn(fn(u32) -> u32) -> [Report; 2];

#[test]
fn a_closure_that_is_the_value_of_a_constant() {
    const CLAIMS: Claims = |identical| {
        [check!(for x in L[u32], identical(x) == x), check!(for x in L[u32], same(x) == x)]
    };
    let [hidden, plain] = CLAIMS(sly);
    is_hidden(hidden);
    is_proven(&plain);
}

thread_local! {
    static LOCAL_CLAIMS: Claims = |identical| {
        [check!(for x in L[u32], identical(x) == x), check!(for x in L[u32], same(x) == x)]
    };
}

#[test]
fn a_closure_that_is_the_value_of_a_thread_local() {
    let [hidden, plain] = LOCAL_CLAIMS.with(|claims| claims(sly));
    is_hidden(hidden);
    is_proven(&plain);
}
