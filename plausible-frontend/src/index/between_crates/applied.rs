//! Attributes that name a `macro_rules!` of the user's.

use super::{Build, is, is_declined_for};

const GIVES_DROP: &str = "struct S; macro_rules! give { ($($any:tt)*) => { impl Drop for S {} } }";

#[test]
fn such_a_macro_may_write_an_impl() {
    let build = Build::new("applied-impls").with_procedural("p");
    for rest in [
        "#[p::apply(give)] struct Other;",
        "#[p::apply(r#give)] struct Other;",
        "use p::derive; mod m { use super::*; #[derive(give!)] struct Other; }",
        "#[derive(p::D)] #[helper(give)] struct Other;",
        "#[p::apply(give)] #[test] fn other() {}",
        "struct Other; impl Other { #[p::apply(give)] fn f() {} }",
        "thread_local! { static OTHER: () = { #[p::apply(give)] struct Other; }; }",
        "unknown! { fn other() { #[p::apply(give)] struct Other; } }",
    ] {
        is_declined_for(build.has_drop(&format!("{GIVES_DROP} {rest}")), "might write a");
    }
    for rest in ["#[derive(p::D)] #[helper(give = 1)]", "#[derive(Serialize)] #[serde(give)]"] {
        is(build.has_drop(&format!("{GIVES_DROP} {rest} struct Other;")), "false");
    }
}

#[test]
fn such_a_macro_may_hide_what_a_glob_brings() {
    let build = Build::new("applied-names").with_procedural("p");
    let source = "mod base { pub fn own() {} pub fn other() {} } use base::*;
        #[p::apply(give)] struct Marked; macro_rules! give { ($any:item) => { fn own() {} } } use give;";
    is_declined_for(build.meaning(source, &["own"]), "`Marked` might supply `own`");
    is(build.meaning(source, &["other"]), "user::base::other");
}

#[test]
fn it_may_stand_on_what_is_never_indexed() {
    let build = Build::new("applied-inside").with_procedural("p");
    for rest in [
        "thread_local! { #[p::apply(give)] static OTHER: u8 = 0; }",
        "unsafe extern { #[p::apply(give)] fn other(); }",
    ] {
        let source = format!(
            "mod base {{ pub fn own() {{}} }} use base::*;
            macro_rules! give {{ ($any:item) => {{ fn own() {{}} }} }} {rest}"
        );
        is_declined_for(build.meaning(&source, &["own"]), "might supply `own`");
    }
}

#[test]
fn a_table_reaches_every_part_of_its_item() {
    let build = Build::new("applied-tables").with_procedural("p");
    let table = "#[p::duplicate_item(Other; [S])]";
    let types =
        "struct S; struct Other; macro_rules! give { ($ty:ty) => { impl Drop for $ty {} } }";
    for rest in [
        format!("impl Other {{ {table} fn f() {{ impl Drop for Other {{}} }} }}"),
        format!("{table} fn f() {{ give!(Other); }}"),
        "#[p::substitute_item(name [include])] fn f() { name!(\"file.rs\"); }".to_owned(),
        format!("{table} const _: u8 = {{ impl Drop for Other {{}} 1 }} + 1;"),
    ] {
        is_declined_for(build.has_drop(&format!("{types} {rest}")), "an `impl`");
    }
    is(build.has_drop(&format!("{types} {table} fn f(_: Other) {{}}")), "false");
    let base = "mod base { pub fn own() {} } use base::*;";
    for rest in [
        "#[p::substitute_item(name [u8; fn own() {} type Last = u8])] type First = name;",
        "#[p::substitute_item(name [own])] unsafe extern { safe fn name(); }",
    ] {
        is_declined_for(build.meaning(&format!("{base} {rest}"), &["own"]), "might supply `own`");
    }
}

#[test]
fn a_table_comes_before_the_macros_under_it() {
    let build = Build::new("tables-first").with_procedural("p");
    let source = |rest: &str| {
        format!(
            "mod base {{ pub fn own() {{}} pub mod each_a {{ pub fn own() {{}} }} pub fn other() {{}} }} use base::*;
            macro_rules! pick {{ (a) => {{}}; (b) => {{ fn own() {{}} }} }} {rest}"
        )
    };
    let call = source("#[p::substitute_item(a [b])] pick!(a);");
    is_declined_for(build.meaning(&call, &["own"]), "might supply `own`");
    is(build.meaning(&call, &["other"]), "user::base::other");
    let module = source("#[p::duplicate_item(name; [a])] mod each {}");
    is_declined_for(build.meaning(&module, &["each_a", "own"]), "might supply `each_a`");
    is(build.meaning(&module, &["own"]), "user::base::own");
    let alias =
        "struct S; #[p::duplicate_item(A X; [B] [S])] type A = X; unknown! { impl Drop for B {} }";
    is_declined_for(build.has_drop(alias), "might write an `impl`");
}
