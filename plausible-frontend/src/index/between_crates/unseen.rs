//! Macros that are not expanded.

use super::{Build, is, is_declined_for};

#[test]
fn a_computed_include_is_read_or_may_be_anything() {
    let source = |folder: &str| {
        format!("pub use m::*; mod m {{ pub fn f() {{}} }} include!(concat!({folder}, \"/f.rs\"));")
    };
    let build = Build::new("computed")
        .with_library("known", 2024, &source("env!(\"OUT_DIR\")"))
        .with_library("unknown", 2024, &source("line!()"))
        .with_file("out/f.rs", "pub fn f() {}");
    is(build.meaning("", &["known", "f"]), "known::f");
    is_declined_for(build.meaning("", &["unknown", "f"]), "computed path");
}

#[test]
fn a_macro_in_an_extern_block_may_declare_any_name() {
    let build = Build::new("extern");
    let source =
        |inside: &str| format!("mod m {{ pub fn f() {{}} }} use m::*; extern {{ {inside} }}");
    is(build.meaning(&source("fn g();"), &["f"]), "user::m::f");
    is_declined_for(build.meaning(&source("declare!();"), &["f"]), "an `extern` block");
}

#[test]
fn the_rules_of_a_macro_that_is_not_expanded_may_open_a_file() {
    let source = |items| {
        format!("struct S; macro_rules! m {{ ($s:stmt) => {{ {items} }} }} m!(mod a {{}});")
    };
    let build = Build::new("opens");
    is(build.has_drop(&source("fn f() {}")), "false");
    is_declined_for(build.has_drop(&source("mod other;")), "might write an `impl`");
    is_declined_for(build.has_drop(&source("include!(\"other\");")), "might write an `impl`");
}

#[test]
fn a_procedural_macro_of_the_users_may_implement_what_it_is_given() {
    let build =
        Build::new("in-function").with_procedural("p").with_file("p/lib.rs", "pub fn write() {}");
    is(build.has_drop("struct S; fn f() { p::write!(S); }"), "false");
    is_declined_for(build.has_drop("struct S; fn f() { p::write!(Drop S); }"), "might write");
    is_declined_for(build.meaning("use p::write as test; #[test] fn f() {}", &["f"]), "a `cfg`");
}

#[test]
fn a_thread_local_implements_only_what_it_is_given() {
    let build = Build::new("thread-local");
    let beside = |value| format!("struct S; thread_local!(static ONE: S = {value});");
    is(build.has_drop(&beside("S")), "false");
    is_declined_for(build.has_drop(&beside("{ impl Drop for S {} S }")), "might write an `impl`");
}

#[test]
fn an_alias_in_a_call_that_is_not_expanded_is_followed() {
    let build = Build::new("unseen-alias");
    let renamed =
        "struct S; mod m { unknown! { use std::ops::Drop as D; } impl D for super::S {} }";
    is_declined_for(build.has_drop(renamed), "might supply `D`");
    let beside = |meaning| {
        format!(
            "struct S; mod m {{ one! {{ pub type A = {meaning}; }} }} two! {{ impl Drop for m::A {{}} }}"
        )
    };
    is_declined_for(build.has_drop(&beside("super::S")), "might write an `impl`");
    is(build.has_drop(&beside("Other")), "false");
}

#[test]
fn a_published_macro_may_keep_its_impls_out_of_sight() {
    let rules = "#[macro_export] macro_rules! outer { ($t:ty) => { const _: () = { $crate::inner!($t); }; } }
        #[macro_export] macro_rules! inner { ($t:ty) => { impl Drop for $t {} } }";
    let outer = Build::new("in-constant");
    let build = Build { folder: outer.folder.join("registry/src"), externs: Vec::new() }
        .with_library("flags", 2024, rules)
        .with_file("flags/.cargo-ok", "");
    is(build.has_drop("struct S; flags::outer!(S);"), "true");
    is(build.has_drop("struct S; struct T; flags::outer!(T);"), "false");
    let hidden = "struct S; use flags::outer; unknown! { outer!(S); }";
    is_declined_for(build.has_drop(hidden), "might write an `impl`");
}

#[test]
fn a_call_that_is_not_expanded_may_name_a_crate() {
    let build = Build::new("named-crate");
    let source = |name| {
        format!(
            "unknown! {{ extern crate self as {name}; }} pub mod m {{ pub use alloc::cmp::max; }}"
        )
    };
    is_declined_for(build.meaning(&source("alloc"), &["m", "max"]), "the name `alloc`");
    is(build.meaning(&source("other"), &["m", "max"]), "std::max");
}

#[test]
fn a_macro_may_replace_the_pieces_that_another_pastes() {
    let build = Build::new("replaced-pieces");
    let source = "mod base { pub fn lane0() {} pub fn plane0() {} } use base::*;
        seq!(N in 0..2 { paste! { fn [<lane N>]() {} } });";
    is_declined_for(build.meaning(source, &["lane0"]), "might supply `lane0`");
    is(build.meaning(source, &["plane0"]), "user::base::plane0");
}

#[test]
fn rules_that_are_not_expanded_are_followed_wherever_they_lead() {
    let build = Build::new("rules-followed");
    let source = |rule: &str, input: &str| {
        format!(
            "mod base {{ pub fn own() {{}} pub fn other() {{}} }} use base::*;
            #[cfg(clippy)] macro_rules! doubtful {{ {rule} }} doubtful!({input});
            #[macro_export] macro_rules! later {{ () => {{ fn own() {{}} }} }}"
        )
    };
    for (rule, input) in [
        ("() => { crate::later!(); }", ""),
        ("($body:block) => { fn first() $body enum Second {} later!(); }", "{}"),
        ("(fn $name:ident() { $($inside:tt)* }) => { $($inside)* }", "fn outer() { fn own() {} }"),
    ] {
        is_declined_for(build.meaning(&source(rule, input), &["own"]), "might supply `own`");
        is(build.meaning(&source(rule, input), &["other"]), "user::base::other");
    }
}

#[test]
fn a_name_may_reach_its_item_by_a_detour() {
    let build = Build::new("detours");
    let beside_glob = |rest: &str| {
        format!("mod base {{ pub fn own() {{}} pub fn other() {{}} }} use base::*; {rest}")
    };
    for rest in [
        "#[cfg(clippy)] macro_rules! outer { () => { inner!(own); } } outer!();",
        "#[cfg(clippy)] macro_rules! outer { ($keyword:tt) => { $keyword own() {} } } outer!(fn);",
        "paste! { macro_rules! make { () => { fn own() {} } } } make!();",
        "macro_rules! late { ($($all:tt)*) => { $($all)* } } use late as later;
            later! { macro_rules! make { () => { fn own() {} } } }
            #[cfg(clippy)] macro_rules! outer { () => { make!(); } } outer!();",
        "#[duplicate_item(name; [own])] use other::name;",
        "#[cfg(clippy)] macro_rules! outer { () => { seq!(N in 0..1 { item! { fn [<ow N>]() {} } }); } } outer!();",
        "#[duplicate_item(name; [own])] fn name() {}",
        "#[cfg(clippy)] macro_rules! outer { (fn $f:ident($name:ident)) => { fn $name() {} } } outer!(fn f(own));",
        "#[cfg(clippy)] macro_rules! outer { ($($none:tt)?) => { fn $($none)? own() {} } } outer!();",
    ] {
        is_declined_for(build.meaning(&beside_glob(rest), &["own"]), "might supply `own`");
        is(build.meaning(&beside_glob(rest), &["other"]), "user::base::other");
    }
    let alias = "duplicate! { [name; [u8]] type name = u16; }";
    is_declined_for(build.meaning(alias, &["u8", "MAX"]), "might supply `u8`");
}

#[test]
fn a_type_may_reach_its_impl_by_a_detour() {
    let build = Build::new("impl-detours");
    for rest in [
        "paste! { macro_rules! make { ($ty:ty) => { impl Drop for $ty {} } } } make!(S);",
        "paste! { type [<Ot her>] = S; } paste! { impl Drop for Other {} }",
        "use Drop::{self as Finish}; paste! { impl Finish for S {} }",
        "type A0 = S; seq!(N in 0..1 { impl Drop for A~N {} });",
        "seq!(N in 0..1 { mod part~N; });",
        "paste! { macro_rules! give { () => { impl Drop for S {} } } } fn other() { give!(); }",
        "paste! { impl [ <Dr op> ] for S {} }",
        "paste! { impl Drop for <u8 as Other>::Name {} }",
        "#[cfg(clippy)] macro_rules! open { ($keyword:tt) => { $keyword other; } } open!(mod);",
        "#[cfg(clippy)] macro_rules! join { ($a:tt $b:tt) => { paste! { impl [<$a $b>] for S {} } } } join!(Dr op);",
        "#[test] paste! { impl Drop for S {} }",
        "use std::include as brought; paste! { brought!(\"file.rs\"); }",
    ] {
        is_declined_for(
            build.has_drop(&format!("struct S; mod m {{ use super::S; {rest} }}")),
            "might write an `impl`",
        );
    }
    is(
        build.has_drop("struct S; paste! { type [<Ot her>] = S; } paste! { impl Other {} }"),
        "false",
    );
}

#[test]
fn a_block_after_a_function_is_no_input_of_its_result() {
    let source = "struct S; macro_rules! unit { ($($any:tt)*) => { () } }
        fn outer() { fn inner() -> unit!() {} { impl Drop for S {} } }";
    is(Build::new("joined").has_drop(source), "true");
}

#[test]
fn macros_that_may_define_each_other_are_summed_up_once() {
    let calls = "paste! { macro_rules! own { ($name:ident) => { macro_rules! $name { () => { own!(own); } } } } } own!(own);".repeat(60);
    is(Build::new("many-definitions").has_drop(&format!("struct S; {calls}")), "false");
}

#[test]
fn a_dependency_may_export_a_macro_that_is_not_seen() {
    let exports = |name: &str| {
        format!(
            "paste! {{ #[macro_export] macro_rules! {name} {{ ($ty:ty) => {{ impl Drop for $ty {{}} }} }} }}"
        )
    };
    let build = Build::new("unseen-export").with_library("other", 2024, &exports("prove"));
    is_declined_for(build.has_drop("struct S; other::prove!(S);"), "might write an `impl`");
    is(build.has_drop("struct S; struct T; other::prove!(T);"), "false");
    let build = Build::new("unseen-standard").with_library("other", 2024, &exports("matches"));
    is_declined_for(
        build.expansion("#[macro_use] extern crate other;", "matches"),
        "may write `matches!`",
    );
    let build = Build::new("unnamed-export").with_library("other", 2024, &exports("[<gi ve>]"));
    is_declined_for(build.has_drop("struct S; other::give!(S);"), "might define any macro");
}

#[test]
fn an_import_that_is_not_seen_may_bring_a_macro() {
    let source =
        "mod inner { pub mod own {} paste! { pub(crate) use other as own; } } use inner::own;";
    is_declined_for(Build::new("unseen-import").expansion(source, "own"), "might supply `own`");
}

#[test]
fn a_file_that_a_block_includes_is_one_expression() {
    let build = Build::new("one-expression").with_file("part.rs", "{} impl Drop for S {}");
    is(build.has_drop("struct S; fn other() { include!(\"part.rs\"); }"), "false");
}

#[test]
fn what_only_uses_a_type_implements_nothing_for_it() {
    let build = Build::new("only-uses");
    for rest in [
        "paste! { #[test] fn [<is_ dropped>]() { let _: &dyn Drop = &S; assert!(true) } }",
        "thread_local! { static ALL: Vec<Box<dyn Drop>> = vec![Box::new(S)]; }",
        "paste! { macro_rules! [<assert_ leaf>] { ($own:expr) => { assert!($own) } } }",
    ] {
        is(build.has_drop(&format!("#[derive(Debug)] struct S; {rest}")), "false");
    }
    let nested = "struct S; paste! { fn [<is_ dropped>]() { impl Drop for S {} } }";
    is_declined_for(build.has_drop(nested), "might write an `impl`");
    let pasted = "paste! { macro_rules! [<mat ches>] { () => { true } } }";
    is_declined_for(build.expansion(pasted, "matches"), "may write `matches!`");
}
