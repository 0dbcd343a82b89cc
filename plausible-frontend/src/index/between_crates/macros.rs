//! Which macro a name means.

use super::{Build, is, is_declined_for};

#[test]
fn macro_use_needs_a_single_sure_candidate() {
    let build = Build::new("macro-use")
        .with_library("a", 2024, "#[macro_export] macro_rules! vec { () => { 1 } }")
        .with_library("b", 2024, "pub use std::assert as vec;")
        .with_procedural("p");
    let vec_after = |source| build.expansion(source, "vec");
    is(vec_after("#[macro_use] extern crate a;"), "1");
    is(vec_after("#[macro_use(vec)] extern crate a;"), "1");
    is(vec_after("#[macro_use(other)] extern crate a;"), "vec");
    is(vec_after("#[macro_use] extern crate b;"), "assert");
    for source in [
        "#[cfg(clippy)] #[macro_use] extern crate a;",
        "#[cfg_attr(clippy, macro_use)] extern crate a;",
        "#[macro_use] extern crate a; #[macro_use] extern crate b;",
        "#[macro_use] extern crate p;",
    ] {
        is_declined_for(vec_after(source), "might supply `vec!`");
    }
}

#[test]
fn a_function_may_export_a_macro_by_calling_another() {
    let define =
        "macro_rules! define { () => { #[macro_export] macro_rules! hidden { () => {} } } }";
    let build = Build::new("exports");
    is(build.has_drop(&format!("struct S; {define} define!();")), "false");
    let source = format!("struct S; {define} fn f() {{ define!(); }}");
    is_declined_for(build.has_drop(&source), "a block may export");
    let build = Build::new("exports-elsewhere").with_library("a", 2024, &source);
    is_declined_for(build.has_drop("struct S; use a::*;"), "a block may export");
    is(build.has_drop("struct S;"), "false");
}

#[test]
fn a_macro_named_like_ours_is_not_passed_over() {
    let source =
        "#[macro_export] macro_rules! define { () => { macro_rules! prove { () => {} } } }";
    let build = Build::new("like-ours").with_library("a", 2024, source);
    is(build.has_drop("struct S; fn test() { prove!(Drop S); }"), "false");
    is_declined_for(build.has_drop("struct S; a::define!(); prove!(Drop S);"), "might write");
}

#[test]
fn two_exports_leave_the_inner_macros_in_doubt() {
    let source = |attributes| format!("{attributes} macro_rules! m {{ () => {{ 1 }} }}");
    let expansion = |attributes| {
        let source = source(attributes);
        Build::new("twice").expansion(&format!("{source} use m as n;"), "n")
    };
    is(expansion("#[macro_export(local_inner_macros)]"), "1");
    is_declined_for(expansion("#[macro_export(local_inner_macros)] #[macro_export]"), "not known");
}

#[test]
fn an_import_may_mean_a_macro_that_was_written_late() {
    let source =
        "#[macro_export] macro_rules! define { ($m:ident) => { macro_rules! $m { () => { 1 } } } }
        #[macro_export] macro_rules! m { () => { 2 } }";
    let build = Build::new("late-import").with_library("a", 2024, source);
    is(build.expansion("a::define!(other); use a::m; use m as n;", "n"), "2");
    is_declined_for(build.expansion("a::define!(m); use a::m; use m as n;", "n"), "may write `m!`");
}

#[test]
fn a_module_that_is_not_read_may_replace_a_macro() {
    let build = Build::new("replaced-macro");
    let source = |module: &str| {
        format!("#[macro_export] macro_rules! own {{ () => {{ 1 }} }} #[macro_use] {module}")
    };
    is(build.expansion(&source("mod later {}"), "own"), "1");
    is_declined_for(build.expansion(&source("mod later;"), "own"), "later");
}

#[test]
fn a_macro_may_be_written_by_one_that_is_itself_written_later() {
    let writes = |name: &str, body: &str| {
        format!("macro_rules! {name} {{ () => {{ {body} }} }} pub(crate) use {name};")
    };
    let innermost = writes("c", &writes("b", &writes("a", "pub fn own() {}")));
    let source = format!("mod base {{ pub fn own() {{}} }} mod p {{ super::q::b!(); }}
        mod w {{ pub use super::base::*; super::p::a!(); }} mod q {{ super::r::c!(); }} mod r {{ {innermost} }}");
    is(Build::new("late-chain").meaning(&source, &["w", "own"]), "user::w::own");
}

#[test]
fn a_separator_is_no_part_of_its_rule() {
    let build = Build::new("separators");
    let joined = |separator: &str| {
        format!(
            "macro_rules! m {{ ($($own:tt)*) => {{ fn f() {{ $($own){separator}* }} }} }} m!(a b);"
        )
    };
    is(build.meaning(&joined("as"), &["f"]), "user::f");
    for separator in ["name", "'label"] {
        is_declined_for(build.meaning(&joined(separator), &["f"]), "might supply `f`");
    }
    let matched = |separator: &str| {
        format!("macro_rules! m {{ ($($own:ident){separator}*) => {{ fn f() {{}} }} }} m!(a b);")
    };
    is(build.meaning(&matched("/* plain */"), &["f"]), "user::f");
    is_declined_for(build.meaning(&matched("/** doc */"), &["f"]), "might supply `f`");
}

#[test]
fn a_fragment_is_not_cut_short_at_a_word_that_may_open_more() {
    let build = Build::new("openers");
    let source = |kind: &str, input: &str| {
        format!(
            "macro_rules! m {{ ($own:{kind}) => {{ fn own() {{}} }}; ($($rest:tt)*) => {{}} }} m!({input});"
        )
    };
    for (kind, input) in [
        ("meta", "a = &raw const b"),
        ("pat", "box -1"),
        ("ty", "impl A + [const] B"),
        ("expr", "match try {} {}"),
    ] {
        is_declined_for(build.meaning(&source(kind, input), &["own"]), "might supply `own`");
    }
    for input in ["&raw", "a.gen(1)", "gen.next()", "async {}"] {
        is(build.meaning(&source("expr", input), &["own"]), "user::own");
    }
}

#[test]
fn a_statement_is_no_name_of_a_macro() {
    let source = "struct S; macro_rules! a { ($($any:tt)*) => {} }
        macro_rules! m { ($s:stmt) => { $s !{ impl Drop for S {} true }; } } fn own() { m!(a); }";
    assert_ne!(Build::new("negated-block").has_drop(source).as_deref(), Ok("false"));
}

#[test]
fn a_function_may_open_a_file_that_exports_a_macro() {
    let rules = "#[macro_export] macro_rules! give { () => { pub fn own() {} } }";
    for (name, opener) in [
        ("module", "fn other() { #[path = \"part.rs\"] mod part; }"),
        ("included", "fn other() { include!(\"part.rs\"); }"),
        ("local", &format!("thread_local!(static ONE: () = {{ {rules} }});")),
    ] {
        let source = format!("mod base {{ pub fn own() {{}} }} pub use base::*; {opener} give!();");
        let build = Build::new(&format!("exporting-{name}"))
            .with_library("a", 2024, &source)
            .with_file("a/part.rs", rules);
        assert_ne!(build.meaning("", &["a", "own"]).as_deref(), Ok("a::base::own"), "{name}");
    }
}

#[test]
fn an_inner_macro_waits_for_the_whole_root() {
    let source =
        "mod base { macro_rules! old { () => {} } pub(crate) use old as inner; } use base::*;
        #[macro_export(local_inner_macros)] macro_rules! outer { () => { inner! {} } }
        mod m { macro_rules! inner { () => {} } outer! {} }
        #[macro_export] macro_rules! inner { () => { pub fn own() {} } }";
    is(Build::new("inner-macros").meaning(source, &["m", "own"]), "user::m::own");
}

#[test]
fn without_std_a_macro_may_write_a_vec_of_its_own() {
    let build = Build::new("own-vec");
    let source = |start: &str| {
        format!(
            "{start} mod m {{ macro_rules! d {{ () => {{ macro_rules! vec {{ () => {{}} }} }} }} pub(crate) use d; }} m::d!();"
        )
    };
    is(build.expansion(&source(""), "vec"), "vec");
    is_declined_for(build.expansion(&source("#![no_std]"), "vec"), "may write `vec!`");
}

#[test]
fn a_rule_may_be_given_its_crate_to_match() {
    let source = "macro_rules! outer { () => { macro_rules! inner { ($crate) => { fn own() {} } } } } outer!(); inner!(a);";
    is_declined_for(Build::new("matched-crate").meaning(source, &["own"]), "might supply `own`");
}

#[test]
fn code_that_a_cfg_may_remove_need_not_end() {
    let build =
        Build::new("endless").with_file("own.rs", "#[cfg(clippy)] #[path = \"own.rs\"] mod again;");
    let doubling = "macro_rules! m { () => { #[cfg(clippy)] m!(); #[cfg(clippy)] m!(); } } m!();";
    is(build.has_drop(&format!("struct S; {doubling}")), "false");
    let dead = "macro_rules! m { () => { ({ impl A {} m!() }, m!()) } } fn f() { #[cfg(any())] let _ = m!(); }";
    is(build.has_drop(&format!("struct S; {dead}")), "false");
    is_declined_for(build.has_drop("struct S; mod own;"), "too large");
}

#[test]
fn a_fragment_may_end_sooner_than_it_seems_to() {
    let picked = |kind: &str, given: &str, input: &str| {
        let source = format!(
            "macro_rules! pick {{ ($whole:{kind}) => {{ fn whole() {{}} }}; ($($any:tt)*) => {{}} }}
            macro_rules! pass {{ ($part:{given}) => {{ pick!({input}); }} }} pass!(own);"
        );
        Build::new("fragment-ends").meaning(&source, &["whole"])
    };
    for (kind, given, input) in [
        ("expr", "path", "$part {}"),
        ("expr", "path", "$part!()"),
        ("pat", "pat", "$part..5"),
        ("expr", "tt", "return final"),
        ("expr", "tt", "$part..override"),
        ("ty", "tt", "impl $part + final"),
    ] {
        is_declined_for(picked(kind, given, input), "might supply `whole`");
    }
    is(picked("expr", "path", "$part != 1"), "user::whole");
    is(picked("pat", "pat", "$part | 5"), "user::whole");
}

#[test]
fn a_late_module_may_hide_the_one_that_has_a_macro() {
    let source = |late: &str| {
        format!(
            "mod base {{ pub mod inner {{ macro_rules! own {{ () => {{ fn f() {{}} }} }} pub(crate) use own; }} }}
            outer::inner::own!(); mod outer {{ pub use crate::base::*; unknown! {{ pub mod {late} {{}} }} }}"
        )
    };
    let build = Build::new("late-module");
    is_declined_for(build.meaning(&source("inner"), &["f"]), "a later item may change");
    is(build.meaning(&source("other"), &["f"]), "user::f");
}

#[test]
fn a_macro_that_is_found_late_is_none_of_our_claims() {
    let source = |input: &str| {
        format!(
            "mod base {{ pub fn own() {{}} }} use base::*; util::check! {{ fn {input}() {{}} }}
            mod util {{ unknown! {{ macro_rules! check {{ ($any:item) => {{ $any }} }} pub(crate) use check; }} }}"
        )
    };
    let build = Build::new("late-check");
    is_declined_for(build.meaning(&source("own"), &["own"]), "might supply `own`");
    is(build.meaning(&source("other"), &["own"]), "user::base::own");
}

#[test]
fn an_import_may_find_its_macro_late() {
    let source = |name: &str, call: &str, late: &str| {
        format!(
            "mod base {{ pub fn f() {{}} macro_rules! empty {{ () => {{}} }} pub(crate) use empty as own; }}
            use base::*; use util::{name}; {call}
            mod util {{ pub fn {name}() {{}} unknown! {{ pub(crate) use other as {late}; }} }}"
        )
    };
    let build = Build::new("late-import").with_file("empty.rs", "");
    for (name, call) in [("own", "own!();"), ("concat", "include!(concat!(\"empty.rs\"));")] {
        is_declined_for(
            build.meaning(&source(name, call, name), &["f"]),
            "a later item may change",
        );
        is(build.meaning(&source(name, call, "apart"), &["f"]), "user::base::f");
    }
}

#[test]
fn a_lookup_must_stand_after_those_that_were_found_late() {
    let source = |late: &str| {
        format!(
            "mod caller {{ pub fn f() {{}} use crate::base::*; use crate::util::own; own!(); }}
            mod base {{ macro_rules! empty {{ () => {{}} }} pub(crate) use empty as own; }}
            mod util {{ pub fn own() {{}} crate::later::define!(); }}
            mod later {{ crate::last::same! {{
                macro_rules! define {{ () => {{ macro_rules! other {{ () => {{}} }} pub(crate) use other as {late}; }} }}
                pub(crate) use define;
            }} }}
            mod last {{ macro_rules! same {{ ($($any:tt)*) => {{ $($any)* }} }} pub(crate) use same; }}"
        )
    };
    let build = Build::new("later-still");
    is_declined_for(build.meaning(&source("own"), &["caller", "f"]), "a later item may change");
    is(build.meaning(&source("another"), &["caller", "f"]), "user::caller::f");
}

#[test]
fn a_path_may_lead_to_an_unseen_macro_that_is_named_like_a_standard_one() {
    let source = |call: &str| {
        format!(
            "struct S; fn f() {{ {call}!(S); }}
            mod util {{ unknown! {{ macro_rules! give {{ ($ty:ty) => {{ impl Drop for $ty {{}} }} }} pub(crate) use give as line; }} }}"
        )
    };
    let build = Build::new("unseen-standard");
    is_declined_for(build.has_drop(&source("util::line")), "an `impl`");
    is(build.has_drop(&source("std::column")), "false");
    is(build.has_drop(&source("std::line")), "false");
}

#[test]
fn a_dependency_may_rename_its_macro_unseen() {
    let library = "#[macro_export] macro_rules! give { ($ty:ty) => { impl Drop for $ty {} } }
        unknown! { pub use give as renamed; }";
    let build = Build::new("renamed-unseen").with_library("a", 2024, library);
    is_declined_for(build.has_drop("struct S; fn f() { a::renamed!(S); }"), "an `impl`");
    is(build.has_drop("struct S; struct T; fn f() { a::give!(T); }"), "false");
}

#[test]
fn a_macro_that_is_not_found_may_be_in_a_file_that_is_not_read() {
    let source = |first: &str| {
        format!(
            "mod opens {{ {first} }} mod base {{ pub fn own() {{}} }} use base::*; elsewhere!();"
        )
    };
    let build = Build::new("unread-macros");
    for first in [
        "unknown! { #[macro_use] mod rules; }",
        "unknown! { pub(crate) use std::include as elsewhere; }",
    ] {
        is_declined_for(build.meaning(&source(first), &["own"]), "the macro `unknown!`");
    }
    is(build.meaning(&source("unknown! { mod rules {} }"), &["own"]), "user::base::own");
}

#[test]
fn a_path_may_lead_back_into_its_crate() {
    let source = |late: &str| {
        format!(
            "extern crate self as me; mod caller {{ pub fn f() {{}} me::both::own!(); }}
            mod both {{ pub(crate) use crate::base::*; pub(crate) use crate::util::own; }}
            mod base {{ macro_rules! empty {{ () => {{}} }} pub(crate) use empty as own; }}
            mod util {{ pub fn own() {{}} unknown! {{ pub(crate) use other as {late}; }} }}"
        )
    };
    let build = Build::new("back-inside");
    is_declined_for(build.meaning(&source("own"), &["caller", "f"]), "a later item may change");
    is(build.meaning(&source("another"), &["caller", "f"]), "user::caller::f");
}
