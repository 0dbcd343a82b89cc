//! Macros and modules that have several forms, between which an unknown `cfg` chooses.

use super::{Build, is, is_declined_for};

#[test]
fn each_macro_that_a_cfg_may_keep_is_expanded() {
    let build = Build::new("doubtful-rules");
    let source = "mod base { pub fn one() {} pub fn two() {} pub fn used() {} } use base::*;
        #[cfg(clippy)] macro_rules! own { () => { fn one() { used() } } }
        #[cfg(not(clippy))] macro_rules! own { () => { fn two() {} } } own!();";
    is_declined_for(build.meaning(source, &["one"]), "depends on a `cfg`");
    is_declined_for(build.meaning(source, &["two"]), "depends on a `cfg`");
    is(build.meaning(source, &["used"]), "user::base::used");
    let imported = format!("{source} use other::own;");
    is_declined_for(build.meaning(&imported, &["used"]), "might supply `used`");
}

#[test]
fn macros_in_doubt_that_call_each_other_stay_within_the_budget() {
    let rules = |cfg: &str| format!("#[cfg({cfg})] macro_rules! own {{ () => {{ own!(); }} }}");
    let source = format!("struct S; {} {} own!();", rules("clippy"), rules("not(clippy)"));
    is(Build::new("doubtful-recursion").has_drop(&source), "false");
}

#[test]
fn the_forms_of_a_doubtful_macro_or_module_are_apart() {
    let build = Build::new("forms-apart")
        .with_file("hides.rs", "macro_rules! give { () => {} }")
        .with_file("calls.rs", "use super::*; give!();");
    let macros = "struct S; mod m { #[cfg(clippy)] macro_rules! own { () => { struct S; } }
        #[cfg(not(clippy))] macro_rules! own { () => { use super::S; impl Drop for S {} } } own!(); }";
    is(build.has_drop(macros), "true");
    let files = r#"struct S; macro_rules! give { () => { impl Drop for S {} } } #[macro_use]
        #[cfg_attr(clippy, path = "hides.rs")] #[cfg_attr(not(clippy), path = "calls.rs")] mod m;"#;
    is(build.has_drop(files), "true");
    let inline = r#"struct S; #[cfg_attr(clippy, path = "other")] mod m {}"#;
    is_declined_for(build.has_drop(inline), "the file of `m` depends on a `cfg`");
}

#[test]
fn a_later_import_may_take_the_name_of_a_doubtful_macro() {
    let build = Build::new("late-rival");
    let source = |last: &str| {
        format!(
            "struct S; mod m {{ macro_rules! give {{ () => {{ impl Drop for S {{}} }} }} pub(crate) use give; }}
            #[cfg(clippy)] macro_rules! give {{ () => {{}} }} give!(); {last}"
        )
    };
    let imported = source("cfg_select! { _ => { use m::give; } }");
    is_declined_for(build.has_drop(&imported), "`give!` might write an `impl`");
    is(build.has_drop(&source("")), "false");
}
