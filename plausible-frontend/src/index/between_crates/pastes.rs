//! The published `paste!`, which is expanded.

use super::{Build, is, is_declined_for};

fn with_paste(test: &str) -> Build {
    Build::published(test).with_procedural("paste").with_file("paste/.cargo-ok", "")
}

#[test]
fn it_declares_just_what_it_pastes() {
    let build = with_paste("pasted-names");
    for start in
        ["use paste::paste;", "use paste::item as paste;", "#[macro_use] extern crate paste;"]
    {
        let source = format!(
            "{start} mod base {{ pub fn get_x() {{}} pub fn used() {{}} }} use base::*;
            macro_rules! getter {{ ($name:ty) => {{ paste! {{ fn [<get_ $name:lower>]() {{ used() }} }} }} }}
            getter!(X);"
        );
        is(build.meaning(&source, &["get_x"]), "user::get_x");
        is(build.meaning(&source, &["used"]), "user::base::used");
    }
}

#[test]
fn one_of_the_users_may_do_otherwise() {
    let build = Build::new("own-paste").with_procedural("paste");
    let source = "paste::paste! { fn [<get_ x>]() {} }";
    is_declined_for(build.meaning(source, &["get_x"]), "might supply `get_x`");
}

#[test]
fn a_function_may_paste_an_impl() {
    let build = with_paste("pasted-impl");
    let rules =
        "macro_rules! join { ($($all:tt)*) => { paste::paste! { [$($all)*] Drop for S {} } } }";
    for call in ["paste::paste! { [<im pl>] Drop for S {} }", "join!(<im pl>);"] {
        is(build.has_drop(&format!("struct S; {rules} fn other() {{ {call} }}")), "true");
    }
}

#[test]
fn a_fragment_that_it_passes_on_is_not_matched() {
    let build = with_paste("loose-fragment");
    let source = |value: &str| {
        format!(
            "macro_rules! pick {{ ($one:tt) => {{ fn one() {{}} }}; ($($all:tt)*) => {{}} }}
            macro_rules! pass {{ ($value:expr) => {{ paste::paste! {{ pick!($value); }} }} }}
            pass!({value});"
        )
    };
    is(build.meaning(&source("1"), &["one"]), "user::one");
    is_declined_for(build.meaning(&source("1 + 1"), &["one"]), "might supply `one`");
}

#[test]
fn a_function_may_export_a_macro_whose_name_is_pasted() {
    let source = "struct S; fn f() { paste::paste! { #[macro_export] macro_rules! [<gi ve>] { () => {} } } }";
    is_declined_for(with_paste("pasted-export").has_drop(source), "may export a macro");
}

#[test]
fn it_may_join_two_marks() {
    let build = with_paste("joined-marks");
    let source = |input: &str| {
        let rule = "($mark:tt,) => { paste::paste! { fn own() { a $mark &b } } }";
        format!("macro_rules! m {{ {rule} }} m!({input});")
    };
    is(build.meaning(&source("& ,"), &["own"]), "user::own");
    is_declined_for(build.meaning(&source("&,"), &["own"]), "might supply `own`");
    for (mark, next) in [(">,", ">"), ("..,", "=")] {
        let source = source(mark).replace("&b", next);
        is_declined_for(build.meaning(&source, &["own"]), "might supply `own`");
    }
}

#[test]
fn it_may_quote_a_doc_comment_otherwise() {
    let build = with_paste("quoted-docs");
    let source = |text: &str| {
        let rules = "(#[doc = \"x\"]) => {}; (#[doc = $other:tt]) => { fn own() {} }";
        format!("macro_rules! m {{ {rules} }} paste::paste! {{ m!(/**{text}*/); }}")
    };
    is(build.meaning(&source("y"), &["own"]), "user::own");
    is_declined_for(build.meaning(&source("x"), &["own"]), "might supply `own`");
}
