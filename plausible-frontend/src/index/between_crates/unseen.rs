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
    let build = Build::published("in-constant")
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

/// A call of a macro with this rule, which is not expanded since a `cfg` may remove its import.
fn unexpanded(rule: &str, input: &str) -> String {
    format!("macro_rules! rules {{ {rule} }} #[cfg(clippy)] use rules as outer; outer!({input});")
}

#[test]
fn rules_that_are_not_expanded_may_declare_any_of_their_words() {
    let build = Build::new("rules-followed");
    let source = |rule: &str, input: &str| {
        format!(
            "mod base {{ pub fn own() {{}} pub fn other() {{}} }} use base::*; {}
            #[macro_export] macro_rules! later {{ () => {{ fn own() {{}} }} }}",
            unexpanded(rule, input)
        )
    };
    for (rule, input) in [
        ("() => { crate::later!(); }", ""),
        ("() => { inner!(own); }", ""),
        ("($keyword:tt) => { $keyword own() {} }", "fn"),
        ("($other:block) => { fn first() $other later!(); }", "{}"),
        ("(fn $name:ident() { $($inside:tt)* }) => { $($inside)* }", "fn first() { fn own() {} }"),
        ("($(own:)?) => { inner!($own); }", ""),
        ("($($pieces:tt)*) => { paste! { fn [$($pieces)*]() {} } }", "<o wn>"),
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
        "unknown! { macro_rules! make { () => { fn own() {} } } } make!();",
        "macro_rules! late { ($($all:tt)*) => { $($all)* } } use late as later;
            later! { macro_rules! make { () => { fn own() {} } } } unknown! { make!(); }",
        "macro_rules! give { () => { fn own() {} } } mod m { unknown! { pub use give as later; } } m::later!();",
        "macro_rules! m { ($name:ident) => { fn $name() {} } } #[duplicate_item(name; [own])] m!(name);",
        "seq!(N in 0..1 { paste! { fn [#(<)* o wn>]() {} } });",
        "seq!(N in 0..1 { fn first() #({} fn own())* {} });",
        &unexpanded("(#[doc = $text:tt]) => { paste! { fn [<$text>]() {} } }", "/**own*/"),
        "#[duplicate_item(name; [own])] use other::name;",
        "#[duplicate_item(name; [own])] fn name() {}",
    ] {
        is_declined_for(build.meaning(&beside_glob(rest), &["own"]), "might supply `own`");
        is(build.meaning(&beside_glob(rest), &["other"]), "user::base::other");
    }
    let renamed = format!("mod m {{ {} }}", unexpanded("() => { extern crate other as u8; }", ""));
    is_declined_for(build.meaning(&renamed, &["m", "u8", "MAX"]), "might supply `u8`");
    let alias = "duplicate! { [name; [u8]] type name = u16; }";
    is_declined_for(build.meaning(alias, &["u8", "MAX"]), "might supply `u8`");
}

#[test]
fn a_type_may_reach_its_impl_by_a_detour() {
    let build = Build::new("impl-detours").with_file("m/other.rs", "");
    for rest in [
        "unknown! { macro_rules! make { ($ty:ty) => { impl Drop for $ty {} } } } make!(S);",
        "unknown! { type [<Ot her>] = S; } unknown! { impl Drop for Other {} }",
        "use Drop::{self as Finish}; unknown! { impl Finish for S {} }",
        "type A0 = S; seq!(N in 0..1 { impl Drop for A~N {} });",
        "seq!(N in 0..1 { mod part~N; });",
        "type A0 = S; macro_rules! m { ($t:ty) => { seq!(N in 0..1 { impl Drop for $t~N {} }); } } m!(A);",
        "unknown! { macro_rules! give { () => { impl Drop for S {} } } } fn other() { give!(); }",
        "unknown! { impl [ <Dr op> ] for S {} }",
        "fn other() { unknown! { [<im pl>] Drop for S {} } }",
        "unknown! { impl Drop for <u8 as Other>::Name {} }",
        &unexpanded("($keyword:tt) => { $keyword other; }", "mod"),
        &unexpanded("($a:tt $b:tt) => { unknown! { impl [<$a $b>] for S {} } }", "Dr op"),
        "fn other() { duplicate! { [name; [include]] name!(\"file.rs\"); } }",
        "macro_rules! pass { ($s:stmt, $($all:tt)*) => { $($all)*; } } fn other() { pass!(struct T {}, #[path = \"file.rs\"] mod part); }",
        "macro_rules! give { ($ty:ty) => { impl Drop for $ty {} } } unknown! { use give as later; } fn other() { later!(S); }",
        "#[test] unknown! { impl Drop for S {} }",
        "unknown! { r#include!(\"file.rs\"); }",
        "macro_rules! pass { ($call:path) => { unknown! { $call!(\"file.rs\"); } } } pass!(include);",
        "macro_rules! give { () => { impl Drop for S {} } } macro_rules! pass { ($call:path) => { unknown! { fn f() { $call!(); } } } } pass!(give);",
        "fn other() { unknown::r#dyn!(impl Drop for S {}); }",
        "use std::include as brought; unknown! { brought!(\"file.rs\"); }",
    ] {
        let source = format!("struct S; mod m {{ use super::S; {rest} }}");
        is_declined_for(build.has_drop(&source), "might write an `impl`");
    }
    is(
        build.has_drop("struct S; unknown! { type [<Ot her>] = S; } unknown! { impl Other {} }"),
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
            "unknown! {{ #[macro_export] macro_rules! {name} {{ ($ty:ty) => {{ impl Drop for $ty {{}} }} }} }}"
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
    is_declined_for(build.has_drop("struct S; other::give!(S);"), "writes an `impl`");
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
        "seq!(N in 0..2 { #[test] fn drops~N() { let _: &dyn Drop = &S; assert!(true) } });",
        "thread_local! { static ALL: Vec<Box<dyn Drop>> = vec![Box::new(S)]; }",
        "paste! { macro_rules! [<assert_ leaf>] { ($own:expr) => { assert!($own) } } }",
    ] {
        is(build.has_drop(&format!("#[derive(Debug)] struct S; {rest}")), "false");
    }
    let nested = "struct S; paste! { fn [<is_ dropped>]() { impl Drop for S {} } }";
    is_declined_for(build.has_drop(nested), "might write an `impl`");
}

#[test]
fn the_header_of_an_impl_may_end_in_the_never_type() {
    let source =
        "struct S; fn other() { impl Drop for S where u8: Into<fn() -> !> + Fn() -> ! {} }";
    assert_ne!(Build::new("never").has_drop(source).as_deref(), Ok("false"));
}

#[test]
fn a_modules_file_may_move_its_children() {
    let build = Build::new("inner-path").with_file("moved.rs", "#![path = \"other/own.rs\"]");
    is_declined_for(build.has_drop("struct S; mod moved;"), "`#![path]`");
}

#[test]
fn a_table_may_name_a_module_but_leaves_its_glob_inside() {
    let build = Build::new("tabled-modules");
    let source = |table: &str| {
        format!(
            "mod base {{ pub mod each_a {{ pub fn own() {{}} }} pub fn other() {{}} }} use base::*;
            duplicate! {{ [{table}] mod each {{ use super::*; struct name; }} }}"
        )
    };
    is_declined_for(
        build.meaning(&source("name; [a]"), &["each_a", "own"]),
        "might supply `each_a`",
    );
    is(build.meaning(&source("name; [a]"), &["other"]), "user::base::other");
    is_declined_for(build.meaning(&source("name; [use]"), &["other"]), "might supply any name");
}

#[test]
fn a_macro_with_a_joined_name_replaces_none_of_the_prelude() {
    let build = Build::new("joined-standard");
    let source = "unknown! { macro_rules! [<mat ches>] { () => { true } } }";
    // Where there is such a one, rustc refuses the call as ambiguous.
    is(build.expansion(source, "matches"), "matches");
    is_declined_for(build.expansion(source, "chesmat"), "may write `chesmat!`");
}

#[test]
fn a_block_may_export_a_macro_by_a_detour() {
    let build = Build::new("export-detours");
    let source = |rest: &str| {
        format!(
            "struct S; macro_rules! define {{ () => {{ #[macro_export] macro_rules! own {{ () => {{}} }} }} }} {rest}"
        )
    };
    for rest in [
        "fn f() { use define as other; other!(); }",
        "macro_rules! call { ($name:ident,) => { $name!(); } } fn f() { call!(define,); }",
        "thread_local! { static ALL: () = { define!(); }; }",
    ] {
        is_declined_for(build.has_drop(&source(rest)), "a block may export a macro");
    }
    is(build.has_drop(&source("define!();")), "false");
}

#[test]
fn a_file_of_a_dependency_that_is_not_read_may_export_any_macro() {
    let user = "struct S; fn f() { a::give!(S); }";
    for (index, library) in [
        "unknown! { mod hidden; }",
        "thread_local! { static OWN: () = { #[path = \"hidden.rs\"] mod hidden; }; }",
        "unknown!(\"modules\");",
        "fn f() { let _ = unknown!({ #[path = \"hidden.rs\"] mod hidden; }); }",
    ]
    .into_iter()
    .enumerate()
    {
        let build = Build::new(&format!("hidden-exports-{index}"))
            .with_library("a", 2024, library)
            .with_source("a", "modules/hidden.rs", "#[macro_export] macro_rules! give {}");
        is_declined_for(build.has_drop(user), "might write an `impl`");
        is_declined_for(build.expansion("#[macro_use] extern crate a;", "matches"), "might");
        is(build.has_drop("struct S;"), "false");
    }
}

#[test]
fn a_dependency_may_rename_a_trait_unseen() {
    for (index, library) in [
        "unknown! { pub use std::ops::Drop as Finish; }",
        "duplicate! { [name; [Finish]] pub use std::ops::Drop as name; }",
    ]
    .into_iter()
    .enumerate()
    {
        let build = Build::new(&format!("renamed-trait-{index}")).with_library("a", 2024, library);
        is_declined_for(build.has_drop("struct S; impl a::Finish for S {}"), "`Finish`");
        is(build.has_drop("struct S; struct T; impl a::Finish for T {}"), "false");
    }
}

#[test]
fn such_a_file_does_no_harm_if_it_exports_nothing() {
    let has_drop = |name: &str, hidden: &str| {
        Build::new(name)
            .with_library("a", 2024, "unknown! { mod hidden; }")
            .with_source("a", "hidden.rs", hidden)
            .has_drop("use a::*; struct S;")
    };
    is(has_drop("hidden-plain", "use std::fmt; pub fn f() {}"), "false");
    is_declined_for(has_drop("hidden-alias", "pub use std::ops::Drop as Finish;"), "might write");
}

#[test]
fn the_path_of_an_include_may_be_made_of_a_name() {
    let source = r#"macro_rules! part { ($name:ident) => { include!(concat!(stringify!($name), ".rs")); } }
        part!(grammar);"#;
    let build = Build::new("stringified").with_file("grammar.rs", "fn f() {}");
    is(build.meaning(source, &["f"]), "user::f");
}

#[test]
fn an_include_is_read_or_doubted_whatever_else_its_module_imports() {
    let build = Build::new("doubted-include").with_file("drops.rs", "impl Drop for crate::S {}");
    let has_drop = |import: &str, path: &str| {
        build.has_drop(&format!(
            "struct S; mod m {{ {import} include!(concat!({path}, \".rs\")); }}"
        ))
    };
    let glob = "#[cfg(clippy)] mod any {} #[cfg(clippy)] use any::*;";
    assert_ne!(has_drop(glob, "\"drops\""), Ok("false".to_owned()));
    is(has_drop("", "stringify!(drops)"), "true");
    is_declined_for(has_drop("#[cfg(clippy)] use std::include;", "\"drops\""), "`include!`");
    is_declined_for(has_drop("", "stringify!(r#drops)"), "a computed path");
}
