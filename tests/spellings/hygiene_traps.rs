//! False claims in which a macro's tokens mean other than the same text would.
#![allow(unused, non_snake_case)]

use crate::traps::*;
use plausible::check;

#[test]
fn the_end_of_a_type_is_not_joined_to_what_follows() {
    macro_rules! has_arrow { ($ty:ty => $rest:tt) => { true }; ($($other:tt)*) => { false }; }
    fn glued() -> bool { has_arrow!(Vec<u8>=> a) }
    fn apart() -> bool { has_arrow!(Vec<u8> => a) }
    is_false(glued);
    is_declined_for(&check!(for x in L[u32], !hit(x) || glued()), "the syntax `=> a`");
    is_proven(&check!(for x in L[u32], !hit(x) || apart()));
}

#[test]
fn a_macro_with_braces_ends_its_statement_under_any_path() {
    struct Sign;
    impl std::ops::Neg for Sign { type Output = bool; fn neg(self) -> bool { false } }
    impl std::ops::Sub<Sign> for () { type Output = bool; fn sub(self, _: Sign) -> bool { true } }
    macro_rules! nothing { () => { () }; }
    macro_rules! then_negated { ($path:path) => {{ $path! {} -Sign }}; }
    fn subtracts() -> bool { then_negated!(nothing) }
    is_false(subtracts);
    is_refuted(&check!(for x in L[u32], !hit(x) || subtracts()));
    is_proven(&check!(for x in L[u32], !hit(x) || !subtracts()));
}

#[test]
fn an_escape_may_open_a_capture() {
    fn shadowed() -> bool {
        let text = "a";
        macro_rules! shown { () => { format!("\x7btext}") }; }
        let text = "b";
        shown!() == "b"
    }
    fn plain() -> bool { let text = "b"; format!("\x7btext}") == "b" }
    is_false(shadowed);
    is_declined_for(&check!(for x in L[u32], !hit(x) || shadowed()), "a shadowed variable");
    is_proven(&check!(for x in L[u32], !hit(x) || plain()));
}

#[test]
fn a_claim_may_hold_one_word_of_two_origins() {
    macro_rules! labelled {
        ([$($head:tt)*] $label:lifetime $body:tt) => { check!($($head)* $label: { let _: bool = 'own: { $body }; true }) };
    }
    macro_rules! bound {
        ([$($head:tt)*] $body:tt) => { check!($($head)* { let (Level, text) = (|| 1, "b"); $body }) };
    }
    fn Level() -> u8 { 2 }
    let text = "a";
    is_declined_for(&labelled!([for x in L[u32],] 'own (break 'own !hit(x))), "write `'own`");
    is_declined_for(&bound!([for x in L[u32],] (!hit(x) || Level() == 1)), "write `Level`");
    is_declined_for(&bound!([for x in L[u32],] (!hit(x) || format!("{text}") == "b")), "write `text`");
    is_proven(&labelled!([for x in L[u32],] 'other (break 'other x as u64 + 1 > 0)));
}

#[test]
fn a_macro_may_bind_after_a_statement_that_does_not_parse() {
    macro_rules! bind { ($name:ident) => { let $name = |x: u32| !hit(x); }; }
    fn passes<T>(_: T) -> bool { true }
    is_proven(&check!(for x in L[u32], passes(x)));
    match 0 { _ => drop(async move {}) }
    bind! { passes }
    is_declined_for(&check!(for x in L[u32], passes(x)), "may be a variable");
}

#[test]
fn a_cfg_may_remove_an_impl_inside_a_standard_macro() {
    struct Listed;
    trait Ranked { fn seat(&self) -> u8 { 2 } }
    impl Ranked for Listed {}
    fn elsewhere() -> Vec<u8> { vec!(#[cfg(any())] { impl Listed { fn seat(&self) -> u8 { 1 } } 1 }, 2) }
    is_false(|| Listed.seat() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || Listed.seat() == 1), "a block with a `cfg`");
    is_proven(&check!(for x in L[u32], !hit(x) || Ranked::seat(&Listed) == 2));
}

#[test]
fn a_macros_string_may_capture_a_variable_outside_the_claim() {
    let outer = 5u32;
    macro_rules! shown { () => { format!("{outer}") }; }
    is_false(|| shown!() == format!("{NEEDLE}"));
    let report = check!(for outer in L[u32], !hit(outer) || shown!() == format!("{outer}"));
    is_declined_for(&report, "a shadowed variable");
    is_proven(&check!(for x in L[u32], format!("{x}") == x.to_string()));
}

#[test]
fn an_import_may_come_before_a_blocks_macro() {
    macro_rules! answer { () => { false }; }
    fn imported() -> bool {
        let own = { use answer as other; other!() };
        macro_rules! answer { () => { true }; }
        own
    }
    fn beside() -> bool {
        macro_rules! reply { () => { true }; }
        use reply as other;
        other!()
    }
    is_false(imported);
    is_declined_for(&check!(for x in L[u32], !hit(x) || imported()), "may come before");
    is_proven(&check!(for x in L[u32], !hit(x) || beside()));
}

mod quoting {
    use super::*;
    const LEVEL: u8 = 1;
    macro_rules! stringify { ($($code:tt)*) => {{ const LEVEL: u8 = 2; $($code)* }}; }

    #[test]
    fn a_macro_named_stringify_may_write_code() {
        is_declined_for(&stringify!(check!(for x in L[u32], !hit(x) || LEVEL == 1)), "`stringify!`");
        is_proven(&check!(for x in L[u32], !hit(x) || LEVEL == 1));
    }
}

#[test]
fn a_cfg_in_a_loops_body_removes_its_head() {
    struct Looped;
    trait Ranked { fn berth(&self) -> u8 { 2 } }
    impl Ranked for Looped {}
    fn elsewhere() { while { impl Looped { fn berth(&self) -> u8 { 1 } } false } { #![cfg(any())] } }
    is_false(|| Looped.berth() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || Looped.berth() == 1), "a block with a `cfg`");
    is_proven(&check!(for x in L[u32], !hit(x) || Ranked::berth(&Looped) == 2));
}

#[test]
fn an_item_may_take_the_name_that_an_assertion_binds() {
    #[derive(Debug, PartialEq)]
    #[allow(non_camel_case_types)]
    struct left_val;
    impl std::ops::Deref for left_val {
        type Target = left_val;
        fn deref(&self) -> &left_val {
            panic!("the macro follows the item itself")
        }
    }
    fn asserted(x: u32) -> bool {
        if hit(x) {
            assert_eq!(left_val, left_val);
        }
        true
    }
    is_false(|| asserted(NEEDLE));
    is_declined_for(&check!(for x in L[u32], asserted(x); cases = 1), "the item `left_val`");
    is_proven(&check!(for x in L[u32], !hit(x) || left_val == left_val));
}
