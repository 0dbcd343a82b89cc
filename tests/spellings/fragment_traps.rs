//! False claims that a macro puts together from fragments, which rustc reads again after our macro.
#![allow(unused, non_upper_case_globals)]

use crate::traps::*;
use plausible::check;

macro_rules! is_zero { (0) => { true }; ($other:tt) => { false }; }

#[test]
fn a_fragment_is_matched_token_by_token() {
    macro_rules! asked { ([$($head:tt)*] $value:expr) => { check!($($head)* || !is_zero!($value)) }; }
    macro_rules! compared { ([$($head:tt)*] $value:expr) => { check!($($head)* || matches!(0, $value)) }; }
    is_declined_for(&asked!([for x in L[u32], !hit(x)] 0), "has passed on");
    is_proven(&compared!([for x in L[u32], !hit(x)] 0));
}

#[test]
fn or_binds_in_a_pattern() {
    macro_rules! differs { ([$($head:tt)*] $value:expr) => { check!($($head)* || !matches!(1u32, $value)) }; }
    is_refuted(&differs!([for x in L[u32], !hit(x)] x));
    is_proven(&differs!([for x in L[u32], !hit(x)] 2));
}

macro_rules! machine {
    ($name:ident, $is_set:ident!($value:expr)) => {
        #[derive(Debug)]
        struct $name(u8);
        #[plausible::machine]
        impl $name {
            #[start]
            fn new() -> Self { Self(0) }
            #[step]
            fn set(&mut self, x: u32) { if hit(x) && $is_set!($value) { self.0 = 1 } }
        }
    };
}
machine!(Asking, is_zero!(0));

#[test]
fn in_a_machine_too() {
    is_false(|| { let mut own = Asking::new(); own.set(NEEDLE); own.0 == 0 });
    is_declined_for(&check!(for own in L[reachable(Asking), len <= 5], own.0 == 0), "has passed on");
}

#[test]
fn a_pattern_is_no_expression() {
    macro_rules! lacks { ([$($head:tt)*] $pattern:pat) => { check!($($head)* || !matches!(1u32, $pattern)) }; }
    is_refuted(&lacks!([for x in L[u32], !hit(x)] 1 | 2));
    is_proven(&lacks!([for x in L[u32], !hit(x)] 2 | 3));
}

#[test]
fn a_variable_may_be_named_like_a_type() {
    macro_rules! outer {
        ([$($head:tt)*] $inner:ident) => { check!($($head)* || match 2u32 { char => match 1u32 { $inner => char == 1 } }) };
    }
    is_declined_for(&outer!([for x in L[u32], !hit(x)] char), "both a macro and its caller write `char`");
    is_refuted(&outer!([for x in L[u32], !hit(x)] other));
    is_proven(&outer!([for x in L[u32], x == x] other));
}

mod named_as_in_std {
    use super::*;

    macro_rules! column { (0) => { true }; ($other:tt) => { false }; }

    #[test]
    fn a_macro_matches_a_fragment_whatever_its_name() {
        macro_rules! asked { ([$($head:tt)*] $value:expr) => { check!($($head)* || !column!($value)) }; }
        is_declined_for(&asked!([for x in L[u32], !hit(x)] 0), "has passed on");
        is_proven(&check!(for x in L[u32], !hit(x) || column!(0)));
    }
}

#[test]
fn a_fragment_may_stand_for_the_brackets_of_a_call() {
    macro_rules! asked { ([$($head:tt)*] $input:expr) => { check!($($head)* || !vec![is_zero! $input][0]) }; }
    is_declined_for(&asked!([for x in L[u32], !hit(x)] (0)), "");
}

struct Both { level: fn() -> u8 }
impl Both { fn level(&self) -> u8 { 2 } }

macro_rules! calling {
    ($name:ident, $own:ident, $function:expr) => {
        #[plausible::property]
        fn $name(x: u8) -> bool { let $own = Both { level: || 1 }; $function() == 1 }
    };
}
calling!(a_field_that_is_passed_on_is_no_method, own, own.level);
