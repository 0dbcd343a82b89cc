//! Imports and globs.

use super::{Build, is, is_declined_for};
use crate::index::{Definition, Namespace};

#[test]
fn a_global_glob_may_shadow_its_own_crate() {
    let source = "pub fn f() {} pub mod a { pub fn f() {} }";
    let build = Build::new("own-name").with_library("a", 2024, source);
    is(build.meaning("use ::a::*;", &["a", "f"]), "a::a::f");
}

#[test]
fn a_non_exhaustive_constructor_is_not_imported() {
    let source = "#[non_exhaustive] pub struct S; pub struct T; pub enum E { #[non_exhaustive] V }";
    let build = Build::new("withheld").with_library("a", 2024, source);
    is(build.meaning("use a::*;", &["T"]), "a::T");
    is_declined_for(build.meaning("use a::*;", &["S"]), "non_exhaustive");
    is_declined_for(build.meaning("use a::E::*;", &["V"]), "non_exhaustive");
}

#[test]
fn a_new_name_for_the_crate_is_no_value() {
    let source = "mod base { pub fn own() {} } use base::*; use crate as own;";
    is(Build::new("renamed-root").meaning(source, &["own"]), "user::base::own");
}

#[test]
fn a_visibility_may_go_through_an_import() {
    let build = Build::new("restricted-by-import");
    let source = |path: &str| {
        format!("extern crate self as me; mod a {{ pub(in {path}) fn own() {{}} }} use a::*;")
    };
    is(build.meaning(&source("crate"), &["own"]), "user::a::own");
    is_declined_for(build.meaning(&source("crate::me"), &["own"]), "through an import");
}

#[test]
fn globs_must_agree() {
    let source =
        "mod a { pub fn f() {} pub fn g() {} } mod b { pub fn f() {} pub use super::a::g; }
        pub use a::*; pub use b::*;";
    let build = Build::new("globs").with_library("both", 2024, source);
    is(build.meaning("", &["both", "g"]), "both::a::g");
    is_declined_for(build.meaning("", &["both", "f"]), "two globs");
}

#[test]
fn a_trait_of_std_is_found_behind_another_crates_name() {
    let build = Build::published("behind")
        .with_procedural("p")
        .with_library("passes", 2024, "pub use core::ops::Drop; pub trait Other {}")
        .with_file("passes/.cargo-ok", "");
    let has_drop = |import: &str| {
        let root = build.user(&format!("use {import}; struct S; impl Drop for S {{}}")).root();
        matches!(root.resolve_name("S", Namespace::Type), Ok(Definition::Item(own)) if crate::types::has_drop(&own) == Ok(true))
    };
    assert!(has_drop("p::Drop") && has_drop("passes::Drop"));
    assert!(!has_drop("passes::Other as Drop"));
}

#[test]
fn a_type_in_doubt_is_not_the_constant_of_its_name() {
    let source =
        |cfg| format!("struct S; {cfg} type N = S; const N: usize = 1; impl Drop for N {{}}");
    let build = Build::new("constant");
    is(build.has_drop(&source("")), "true");
    assert_ne!(build.has_drop(&source("#[cfg(debug_assertions)]")).as_deref(), Ok("false"));
}

#[test]
fn a_glob_in_doubt_may_win_over_a_sure_one() {
    let source = |name| {
        format!(
            "mod a {{ #[cfg(clippy)] pub fn {name}() {{}} }} mod b {{ pub fn f() {{}} }} use a::*; use b::*;"
        )
    };
    let build = Build::new("doubtful-glob");
    is(build.meaning(&source("other"), &["f"]), "user::b::f");
    is_declined_for(build.meaning(&source("f"), &["f"]), "depends on a `cfg`");
}

#[test]
fn many_globs_of_dependencies_stay_within_the_budget() {
    let names = (0..12).map(|number| format!("d{number}"));
    let build = names.clone().fold(Build::new("many-globs"), |build, name| {
        build.with_library(&name, 2024, &format!("pub mod prelude {{ pub fn of_{name}() {{}} }}"))
    });
    let source: String = names.map(|name| format!("use {name}::prelude::*;")).collect();
    is(build.meaning(&source, &["of_d7"]), "d7::prelude::of_d7");
}

#[test]
fn a_glob_that_a_cfg_may_remove_may_win_too() {
    let source = "mod base { pub fn own() {} } mod a { #[cfg(clippy)] pub use crate::base::*; }
        mod b { pub fn own() {} pub fn other() {} } pub use a::*; pub use b::*;";
    let build = Build::new("doubtful-import");
    is_declined_for(build.meaning(source, &["own"]), "depends on a `cfg`");
    is(build.meaning(source, &["other"]), "user::b::other");
}

#[test]
fn modules_may_import_from_the_root_that_gathers_them() {
    let source = "mod a { pub fn own() {} } mod b { use crate::own; } mod c { pub use crate::own; }
        pub use b::*; pub use c::*; pub use a::*;";
    is(Build::new("gathered").meaning(source, &["own"]), "user::a::own");
}

#[test]
fn a_hidden_module_of_ours_may_bring_any_trait() {
    let build = Build::new("hidden-traits").with_library("plausible", 2024, "use plausible_core;");
    let is_doubted = |import: &str| build.user(import).root().traits(false).doubt.is_some();
    assert!(is_doubted("use plausible::__private::*;") && !is_doubted("use plausible::*;"));
}

#[test]
fn a_procedural_crate_may_have_the_name_of_a_librarys_macro() {
    let build = Build::published("used-twice")
        .with_library("a", 2024, "#[macro_export] macro_rules! own { () => { 1 } } #[macro_export] macro_rules! other { () => { 2 } }")
        .with_file("a/.cargo-ok", "")
        .with_procedural("p")
        .with_file("p/.cargo-ok", "")
        .with_file("p/lib.rs", "pub fn own() {}");
    let source = "#[macro_use] extern crate a; #[macro_use] extern crate p;";
    is_declined_for(build.expansion(source, "own"), "might supply `own!`");
    is(build.expansion(source, "other"), "2");
}

#[test]
fn a_doubt_reaches_past_a_crate_that_is_never_named() {
    let calls = "#[macro_export] macro_rules! call { ($ty:ty) => { hides::give!($ty); } }";
    let build = |name: &str, hidden: &str| {
        Build::new(name)
            .with_library("calls", 2024, calls)
            .with_library("hides", 2024, "unknown! { mod hidden; }")
            .with_source("hides", "hidden.rs", hidden)
    };
    let user = "struct S; fn f() { calls::call!(S); }";
    let exporting = build("unnamed-exports", "#[macro_export] macro_rules! give {}");
    is_declined_for(exporting.has_drop(user), "might write an `impl`");
    is(build("unnamed-plain", "").has_drop(user), "false");
}

#[test]
fn a_library_may_pass_on_an_attribute_under_a_standard_name() {
    let has_drop = |name: &str| {
        let library = format!("pub use std::prelude::v1::global_allocator as {name};");
        Build::new(&format!("passed-on-{name}"))
            .with_library("a", 2024, &library)
            .has_drop("#[macro_use] extern crate a; struct S; #[test] fn f() {}")
    };
    is_declined_for(has_drop("test"), "what `#[test]` means");
    is(has_drop("other"), "false");
}
