//! Attributes and derives that another crate may supply.

use super::{Build, is, is_declined_for};
use crate::index::{Definition, Namespace};

#[test]
fn an_attribute_macro_may_pass_for_an_inert_one() {
    let build = Build::new("disguised").with_procedural("p");
    is(build.meaning("#[derive(p::D)] #[helper] #[rustfmt::skip] struct S;", &["S"]), "user::S");
    for source in [
        "#[derive(Clone)] #[rewrite] struct S;",
        "use p::rewrite; #[derive(p::D)] #[rewrite] struct S;",
        "use p::*; #[derive(p::D)] #[rewrite] struct S;",
        "mod clippy { pub use p::rewrite; } #[clippy::rewrite] struct S;",
        "mod inline { pub use p::rewrite; } #[inline::rewrite] struct S;",
        "mod cfg_attr { pub use p::rewrite; } #[cfg_attr::rewrite(any())] struct S;",
        "#[macro_use] extern crate p; #[derive(p::D)] #[rewrite] struct S;",
    ] {
        is_declined_for(build.meaning(source, &["S"]), "might rewrite `S`");
    }
    let around = "mod clippy { pub use p::rewrite; } macro_rules! m { () => { struct S; } }";
    is(build.meaning(&format!("{around} #[rustfmt::skip] m! {{}}"), &["S"]), "user::S");
    let rewritten = format!("{around} #[clippy::rewrite] m! {{}}");
    is_declined_for(build.meaning(&rewritten, &["S"]), "might rewrite `m`");
    is_declined_for(build.meaning("#[p::test] fn f() {}", &["f"]), "depends on a `cfg`");
}

#[test]
fn a_derive_is_serdes_only_if_no_other_crate_may_supply_it() {
    let build = Build::new("derives").with_procedural("p");
    let is_unknown = |import: &str| {
        let root = build.user(&format!("{import} #[derive(Serialize)] struct S;")).root();
        matches!(root.resolve_name("S", Namespace::Type), Ok(Definition::Item(own)) if own.derives().unknown.is_some())
    };
    assert!(!is_unknown(""));
    assert!(is_unknown("use p::*;") && is_unknown("#[macro_use] extern crate p;"));
}

#[test]
fn only_listed_derives_are_taken_to_add_no_drop() {
    let build = Build::new("no-drop").with_procedural("p").with_procedural("derive_new");
    let doubt = |derive: &str| {
        let root = build.user(&format!("#[derive({derive})] struct S;")).root();
        let Ok(Definition::Item(own)) = root.resolve_name("S", Namespace::Type) else { panic!() };
        assert!(own.derives().unknown.is_some(), "it may add methods");
        own.derives().unknown_drop.as_ref().map(|why| why.to_string())
    };
    assert_eq!(doubt("derive_new::new"), None);
    assert_eq!(doubt("p::new, Clone, Copy"), None);
    assert!(doubt("p::new, derive_new::new").is_some_and(|why| why.contains("add a `Drop`")));
}

#[test]
fn an_attribute_that_is_not_known_may_pass_a_modules_macros_on() {
    let build = Build::new("escape");
    let source = |attribute| {
        let [one, two] = [1, 2].map(|n| format!("macro_rules! m {{ () => {{ fn f{n}() {{}} }} }}"));
        format!("{one} #[{attribute}] mod inner {{ {two} }} m!();")
    };
    is(build.meaning(&source("allow(unused)"), &["f1"]), "user::f1");
    is(build.meaning(&source("macro_use"), &["f2"]), "user::f2");
    is_declined_for(build.meaning(&source("macro_escape"), &["f1"]), "`f1`");
}

#[test]
fn only_its_own_attributes_follow_a_derive_that_is_known() {
    let build = Build::new("helpers");
    is(build.meaning("#[derive(Serialize)] #[serde(untagged)] struct S;", &["S"]), "user::S");
    for attribute in ["#[derive(Serialize)] #[rewrite]", "#[r#unsafe]"] {
        is_declined_for(build.meaning(&format!("{attribute} struct S;"), &["S"]), "might rewrite");
    }
}

#[test]
fn a_later_module_may_take_the_name_of_a_tool() {
    let build = Build::new("late-tool").with_procedural("p");
    let source = "#[rustfmt::skip] macro_rules! m { () => { fn f() {} } } m!();";
    is(build.meaning(source, &["f"]), "user::f");
    let source = format!("{source} mod rustfmt {{ pub use p::rewrite as skip; }}");
    is_declined_for(build.meaning(&source, &["f"]), "might rewrite `m`");
}

#[test]
fn a_derive_by_a_path_is_standard_only_in_std() {
    let build = Build::new("derive-path").with_procedural("p");
    let is_unknown = |path: &str| {
        let source = format!("mod m {{ pub use p::*; }} #[derive({path}::PartialEq)] struct S;");
        let found = build.user(&source).root().resolve_name("S", Namespace::Type);
        matches!(found, Ok(Definition::Item(own)) if own.derives().unknown.is_some())
    };
    assert!(is_unknown("m") && !is_unknown("std::cmp"));
}

#[test]
fn a_derive_may_declare_a_type_that_hides_a_globs() {
    let build = Build::new("derived-names");
    let source = |attributes: &str| {
        format!(
            "mod base {{ pub struct ConfigBuilder; pub struct ConfigError; pub struct Kind; }}
            use base::*; {attributes} struct Config;"
        )
    };
    let built = source("#[derive(Clone, maker::TypedBuilder)]");
    is_declined_for(build.meaning(&built, &["ConfigBuilder"]), "an attribute of `Config`");
    is(build.meaning(&built, &["Kind"]), "user::base::Kind");
    let named = source("#[derive(Discriminants)] #[discriminants(name(Kind))]");
    is_declined_for(build.meaning(&named, &["Kind"]), "an attribute of `Config`");
    is(build.meaning(&source("#[derive(Error)]"), &["ConfigError"]), "user::base::ConfigError");
}

#[test]
fn an_attribute_macro_may_keep_what_a_cfg_removes() {
    let build = Build::new("kept");
    let source = |attribute: &str| {
        format!("struct S; {attribute} mod m {{ #[cfg(any())] impl Drop for super::S {{}} }}")
    };
    is(build.has_drop(&source("")), "false");
    assert_ne!(build.has_drop(&source("#[other::rewrite]")).as_deref(), Ok("false"));
}

#[test]
fn an_attribute_may_replace_the_words_of_whatever_holds_an_impl() {
    let build = Build::new("replaced-words");
    let give = "macro_rules! give { ($ty:ty) => { impl Drop for $ty {} } }";
    for holder in [
        "fn outer() { impl Drop for Name {} }",
        "const _: () = { impl Drop for Name {} };",
        "give!(Name);",
        "macro_rules! fixed { () => { impl Drop for Name {} } } fixed!();",
    ] {
        let source = |ty: &str| {
            format!("struct S; struct Name; {give} #[duplicate_item(Name; [{ty}])] {holder}")
        };
        assert_ne!(build.has_drop(&source("S")).as_deref(), Ok("false"), "{holder}");
    }
    let traced = "struct S; #[instrument(skip(own))] fn outer(own: impl Drop) { drop(S) }";
    is(build.has_drop(traced), "false");
}

#[test]
fn a_call_is_not_taken_for_an_attribute_of_its_name() {
    let build = Build::new("macro-kinds").with_library("plausible", 2024, "use plausible_core;");
    is(build.expansion("use plausible::*;", "language"), "language");
    is_declined_for(build.expansion("use plausible::*;", "machine"), "the macro `machine!`");
    let hidden = "macro_rules! own { () => {} } use own as derive; #[derive(Clone)] fn f() {}";
    is_declined_for(build.meaning(hidden, &["f"]), "might rewrite");
}

#[test]
fn an_import_may_take_the_name_of_the_test_attribute() {
    let build = Build::new("renamed-test");
    let source = |import: &str| format!("struct S; #[test] fn own() {{}} {import}");
    is(build.has_drop(&source("")), "false");
    is_declined_for(build.has_drop(&source("use std::prelude::v1::derive as test;")), "`#[test]`");
}

#[test]
fn an_attribute_may_hold_an_impl() {
    let build = Build::new("in-attribute");
    let source =
        |block: &str| format!("#[derive(Error)] #[error(\"{{}}\", {{ {block} 1 }})] struct S;");
    is_declined_for(build.has_drop(&source("impl Drop for S {}")), "stands in an attribute");
    is(build.has_drop(&source("")), "false");
    let give = "macro_rules! give { () => { impl Drop for S {} } }";
    for holder in
        [&source("give!();"), "struct S; impl S { #[step(when = { give!(); })] fn f() {} }"]
    {
        assert_ne!(build.has_drop(&format!("{give} {holder}")).as_deref(), Ok("false"), "{holder}");
    }
}

#[test]
fn a_property_is_there_only_among_tests() {
    let source = "struct S; #[property] fn own() { impl Drop for S {} }";
    is_declined_for(Build::new("property").meaning(source, &["own"]), "depends on a `cfg`");
}
