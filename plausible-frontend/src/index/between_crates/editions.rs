//! Editions, preludes and features, and how a file is split into tokens.

use super::{Build, is, is_declined_for};
use crate::index::{Definition, Namespace};

#[test]
fn a_macro_brings_its_edition() {
    let source = "#[macro_export] macro_rules! import { () => { pub use a::f; } }
        #[macro_export] macro_rules! define { () => {
            macro_rules! m { ($e:expr) => { fn one() {} }; (_) => { fn two() {} } } m!(_);
        } }";
    let build = Build::new("editions").with_library("old", 2015, source);
    let a = "mod a { pub fn f() {} }";
    is(build.meaning(&format!("{a} old::import!();"), &["f"]), "user::a::f");
    let both = format!("{a} mod m {{ {a} old::import!(); }}");
    is_declined_for(build.meaning(&both, &["m", "f"]), "depends on an edition");
    assert!(build.meaning("old::define!();", &["one"]).is_err());
}

#[test]
fn what_an_older_edition_splits_is_not_matched() {
    let source = "macro_rules! m { ($a:tt) => { pub fn one() {} }; ($($a:tt)*) => {} }";
    for (name, token) in [("string", "c\"x\""), ("lifetime", "'r#a")] {
        let source = format!("{source} m!({token});");
        let build =
            Build::new(name).with_library("old", 2018, &source).with_library("new", 2021, &source);
        is(build.meaning("", &["new", "one"]), "new::one");
        assert!(build.meaning("", &["old", "one"]).is_err());
    }
}

#[test]
fn without_std_the_prelude_has_fewer_traits() {
    let build = Build::new("no-std");
    let is_sure = |source: &str| {
        let traits = build.user(source).root().traits(false);
        traits.known.iter().find(|(of, _)| of.is("ToOwned")).map(|(_, doubt)| doubt.is_none())
    };
    assert_eq!(is_sure(""), Some(true));
    assert_eq!(is_sure("#![no_std]"), None);
    assert_eq!(is_sure("#![cfg_attr(clippy, no_std)]"), Some(false));
    assert_eq!(is_sure("#![no_std] use alloc::borrow::ToOwned;"), Some(true));
    assert_eq!(is_sure("#![no_std] #[cfg(clippy)] use alloc::borrow::ToOwned;"), Some(false));
}

#[test]
fn an_older_edition_ends_a_raw_c_string_elsewhere() {
    let source = "pub fn f() { stringify!(cr\"a\"); }";
    let build = Build::new("raw-c")
        .with_library("old", 2018, source)
        .with_library("plain", 2018, "pub fn f() { (\"cr\", \"descr\"); }")
        .with_library("new", 2021, source);
    is(build.meaning("", &["new", "f"]), "new::f");
    is(build.meaning("", &["plain", "f"]), "plain::f");
    is_declined_for(build.meaning("", &["old", "f"]), "a raw C string");
}

#[test]
fn a_type_may_stand_behind_the_name_dyn() {
    let build = Build::new("dyn");
    let source = |name| format!("struct S; use self as {name}; impl Drop for {name}::S {{}}");
    is(build.has_drop(&source("own")), "true");
    is_declined_for(build.has_drop(&source("dyn")), "`dyn`");
}

#[test]
fn line_endings_make_no_other_literal() {
    let source = "macro_rules! m { (\"a\r\nb\") => { fn f() {} }; ($t:tt) => {} } m!(\"a\nb\");";
    is(Build::new("endings").meaning(source, &["f"]), "user::f");
}

#[test]
fn a_visibility_of_2015_starts_at_the_root() {
    let source = "#[macro_export] macro_rules! define { () => { pub(in a) fn f() {} } }";
    let build = Build::new("restricted").with_library("old", 2015, source);
    let source = "mod a { pub mod b { mod a {} old::define!(); } pub use self::b::*; }";
    let root = build.user(source).root();
    let Ok(Definition::Module(a)) = root.resolve_name("a", Namespace::Type) else { panic!() };
    assert!(a.resolve_name("f", Namespace::Value).is_ok());
    assert!(build.meaning(source, &["a", "f"]).is_err());
}

#[test]
fn a_shebang_may_follow_a_byte_order_mark() {
    let source = "\u{feff}#!/bin/run /*\nstruct S; impl Drop for S {} // */";
    is(Build::new("marked").has_drop(source), "true");
}

#[test]
fn a_crate_may_be_renamed_with_a_letter_that_has_two_spellings() {
    let build = Build::new("kelvin").with_library("a", 2024, "pub fn f() {}");
    is(build.meaning("extern crate a as K;", &["K", "f"]), "a::f");
    is_declined_for(build.meaning("extern crate a as \u{212a};", &["K", "f"]), "the syntax");
}

#[test]
fn edition_2015_prefers_what_is_at_the_root() {
    let shim = "mod shim { pub mod std { pub mod cmp { pub fn max() {} } } } use shim::*;";
    let build = Build::new("old-root")
        .with_library("a", 2015, &format!("{shim} pub use std::cmp::max;"))
        .with_library("b", 2018, &format!("{shim} pub use self::std::cmp::max;"));
    is_declined_for(build.meaning("", &["a", "max"]), "might not supply `std`");
    is(build.meaning("", &["b", "max"]), "b::shim::std::cmp::max");

    let inner = "pub mod inner {
        macro_rules! make { ($f:ident) => { pub fn $f() {} } } use make as chosen; chosen!(f); }";
    let rival = format!("#[macro_export] macro_rules! make {{ () => {{}} }} {inner}");
    let build =
        Build::new("old-macro").with_library("c", 2015, &rival).with_library("d", 2018, &rival);
    is_declined_for(build.meaning("", &["c", "inner", "f"]), "`chosen!` might supply");
    is(build.meaning("", &["d", "inner", "f"]), "d::inner::f");
}

#[test]
fn a_nightly_feature_may_change_what_code_means() {
    let build = Build::new("features");
    let source = |feature: &str| format!("#![feature(test, {feature})] fn own() {{}}");
    is_declined_for(build.meaning(&source("min_specialization"), &["own"]), "the feature");
    is(build.meaning(&source("iter_intersperse"), &["own"]), "user::own");
}

#[test]
fn a_digit_is_no_suffix_of_a_string() {
    let rules = "macro_rules! m { ($a:tt) => {}; ($a:tt $b:tt) => { fn two() {} } }";
    for input in ["\"a\"1", "'a'1", "r#\"a\"#1"] {
        is(Build::new("suffixes").meaning(&format!("{rules} m!({input});"), &["two"]), "user::two");
    }
}

#[test]
fn an_older_assertion_calls_whichever_panic_is_in_scope() {
    let source = "struct S; macro_rules! panic { ($any:tt) => { impl Drop for S {} } }";
    let source = format!("{source} fn other() {{ assert!(true, \"\") }}");
    is_declined_for(Build::new("own-panic").has_drop(&source), "named `panic!`");
}

#[test]
fn a_constant_trait_is_no_constant() {
    let source = "struct S; const trait Fast {} impl Drop for S {} const LAST: u8 = 0;";
    is(Build::new("const-trait").has_drop(source), "true");
}
