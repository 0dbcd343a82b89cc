//! False claims about where a token ends, and about which tokens are the same.

use crate::traps::*;
use plausible::check;

#[test]
fn a_number_with_a_suffix_takes_no_fraction() {
    macro_rules! tokens {
        ($($token:tt)*) => { 0u8 $(+ { stringify!($token); 1 })* };
    }
    fn suffixed() -> u8 {
        tokens!(1u8.0)
    }
    fn bare() -> u8 {
        tokens!(1.0)
    }
    is_false(|| suffixed() == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || suffixed() == 1));
    is_proven(&check!(for x in L[u32], !hit(x) || (suffixed() == 3 && bare() == 1)));
}

#[test]
fn a_doc_comment_is_a_raw_string() {
    macro_rules! kind {
        (#[doc = " plain"]) => { 1u8 };
        (#[doc = $other:literal]) => { 2u8 };
    }
    fn plain() -> u8 {
        kind! {
            /// plain
        }
    }
    fn quoted() -> u8 {
        kind! {
            /// "#quoted
        }
    }
    is_false(|| plain() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || plain() == 1), "a raw string");
    is_proven(&check!(for x in L[u32], !hit(x) || quoted() == 2));
}

#[test]
fn a_raw_lifetime_is_another_token_and_the_same_label() {
    macro_rules! is_plain {
        ('a) => { true };
        ($other:tt) => { false };
    }
    fn matches_plain() -> bool {
        is_plain!('r#a)
    }
    fn leaves() -> bool {
        'r#a: {
            break 'a true;
        }
    }
    is_false(|| matches_plain());
    is_refuted(&check!(for x in L[u32], !hit(x) || matches_plain()));
    is_proven(&check!(for x in L[u32], !hit(x) || (!matches_plain() && leaves())));
}

#[test]
fn two_spellings_of_a_name_are_one_token_and_one_label() {
    macro_rules! is_accented {
        (é) => { true };
        ($other:tt) => { false };
    }
    // Here and where the label is declared, the accent is a character of its own.
    fn decomposed() -> bool {
        is_accented!(é)
    }
    fn leaves() -> bool {
        'é: {
            break 'é true;
        }
    }
    fn composed() -> bool {
        is_accented!(é)
    }
    is_false(|| !decomposed() || !leaves());
    is_declined_for(&check!(for x in L[u32], !hit(x) || !decomposed()), "compares the name");
    is_declined_for(&check!(for x in L[u32], !hit(x) || !leaves()), "the syntax");
    is_proven(&check!(for x in L[u32], !hit(x) || composed()));
}

#[test]
fn a_word_is_stringified_as_rustc_spells_it() {
    macro_rules! length_of_crate {
        () => {
            stringify!($crate).len()
        };
    }
    fn lengths() -> [usize; 3] {
        [length_of_crate!(), stringify!(K).len(), stringify!(K).len()]
    }
    is_false(|| lengths()[0] < 6);
    assert!(check!(for x in L[u32], !hit(x) || lengths()[0] < 6).declined().is_some());
    is_false(|| lengths()[1] == 3);
    assert!(check!(for x in L[u32], !hit(x) || lengths()[1] == 3).declined().is_some());
    is_proven(&check!(for x in L[u32], !hit(x) || lengths()[2] == 1));
}

#[test]
fn a_greek_dot_is_a_middle_dot() {
    fn a·b() -> u8 {
        1
    }
    #[rustfmt::skip]
    fn shadowed() -> u8 {
        fn a·b() -> u8 { 2 }
        a·b()
    }
    is_false(|| shadowed() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || shadowed() == 1), "the syntax");
    is_proven(&check!(for x in L[u32], !hit(x) || a·b() == 1));
}

#[test]
#[rustfmt::skip]
fn a_variable_may_be_spelled_otherwise_in_the_claim() {
    fn café() -> bool { true }
    is_proven(&check!(for x in L[u32], !hit(x) || café()));
    let café = || false;
    assert!(!café());
    is_declined_for(&check!(for x in L[u32], !hit(x) || café()), "spells otherwise");
}

#[test]
fn a_doc_comment_keeps_the_end_of_one_inside_it() {
    macro_rules! text {
        (#[doc = $text:literal]) => {
            $text
        };
    }
    #[rustfmt::skip]
    fn length() -> usize {
        text!(/** /* */*/).len()
    }
    is_false(|| length() == 4);
    is_refuted(&check!(for x in L[u32], !hit(x) || length() == 4));
    is_proven(&check!(for x in L[u32], !hit(x) || length() == 6));
}
