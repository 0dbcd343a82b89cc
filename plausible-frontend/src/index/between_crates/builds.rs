//! What cargo's files say of a dependency, and what they leave open.

use super::{Build, is, is_declined_for};
use crate::index::Definition;
use std::fs;

#[test]
fn a_crate_that_a_cfg_removes_supplies_nothing() {
    let build = Build::new("removed").with_library("off", 2024, "#![cfg(any())] pub fn f() {}");
    is(build.meaning("use off::*; use on::*; mod on { pub fn f() {} }", &["f"]), "user::on::f");
}

#[test]
fn a_build_script_may_set_what_cargo_does() {
    let source = "#[cfg(not(docsrs))] pub fn f() {}";
    let build = Build::new("scripted")
        .with_library("plain", 2024, source)
        .with_library("scripted", 2024, source)
        .with_file("build/scripted-1/output", "cargo:rustc-cfg=docsrs");
    is(build.meaning("", &["plain", "f"]), "plain::f");
    is_declined_for(build.meaning("", &["scripted", "f"]), "depends on a `cfg`");
}

#[test]
fn a_build_script_that_has_run_may_have_been_replaced_since() {
    let built = |build: Build, name: &str, run: &str| {
        let json = r#"{"deps":[[1,"build_script_build",false,2]]}"#;
        build
            .with_library(name, 2024, "#[cfg(not(docsrs))] pub fn f() {}")
            .with_file(&format!(".fingerprint/{name}-0/lib-{name}.json"), json)
            .with_file(&format!("build/{name}-1/output"), "")
            .with_file(&format!(".fingerprint/{name}-2/run-build-script-build.json"), run)
    };
    let build = built(Build::new("replaced"), "plain", "{}");
    let build =
        built(build, "linked", r#"{"Precalculated":"overridden build state with hash: 1"}"#);
    is(build.meaning("", &["plain", "f"]), "plain::f");
    is_declined_for(build.meaning("", &["linked", "f"]), "depends on a `cfg`");
}

#[test]
fn a_shared_library_need_not_be_procedural() {
    let mut build = Build::new("shared").with_library("shared", 2024, "pub fn f() {}");
    build.externs[0].1.set_extension("so");
    is(build.meaning("use shared::*;", &["f"]), "shared::f");
    // Cargo puts no hash in the name of one that it builds from a path.
    build.externs[0].1.set_file_name("libshared.so");
    is_declined_for(build.meaning("pub use shared::*;", &["f"]), "could not be found");
}

#[test]
fn the_macros_of_a_crate_that_is_not_found_may_write_any_impl() {
    let mut build = Build::new("lost").with_library("lost", 2024, "");
    build.externs[0].1.set_file_name("liblost.rlib");
    is(build.has_drop("struct S;"), "false");
    is_declined_for(build.has_drop("struct S; fn f() { lost::m!(S); }"), "could not be found");
}

#[test]
fn a_folder_of_the_users_may_be_named_like_cargos() {
    let outer = Build::new("named-registry");
    let source = "#[macro_export] macro_rules! vec { () => { 1 } }";
    let build = Build { folder: outer.folder.join("registry/src"), externs: Vec::new() }
        .with_library("own", 2024, source);
    is(build.expansion("#[macro_use] extern crate own;", "vec"), "1");
}

#[test]
fn flags_and_raw_names_may_set_a_feature() {
    let source = "#[cfg(not(feature = \"x\"))] pub fn f() {}";
    let built = |build: Build, name: &str, flags: &str| {
        let json = format!(r#"{{"features":"[]","rustflags":[{flags}],"config":0}}"#);
        let file = format!(".fingerprint/{name}-0/lib-{name}.json");
        build.with_library(name, 2024, source).with_file(&file, &json)
    };
    let build = built(Build::new("flags"), "plain", r#""--cfg","a=\"b\"","-Ctarget-feature=+avx""#);
    let build = built(build, "flagged", r#""--cfg","feature=\"x\"""#);
    let build =
        built(build, "raw", "").with_file("build/raw-1/output", "cargo:rustc-cfg=r#feature=\"x\"");
    is(build.meaning("", &["plain", "f"]), "plain::f");
    is_declined_for(build.meaning("", &["flagged", "f"]), "depends on a `cfg`");
    is_declined_for(build.meaning("", &["raw", "f"]), "depends on a `cfg`");
}

#[test]
fn a_record_that_is_missing_or_escaped_says_nothing() {
    let source = "#[cfg(not(any(docsrs, feature = \"x\")))] pub fn f() {}";
    let built = |build: Build, name: &str, json: &str| {
        let file = format!(".fingerprint/{name}-0/lib-{name}.json");
        build.with_library(name, 2024, source).with_file(&file, json)
    };
    let build = built(Build::new("records"), "plain", r#"{"features":"[]"}"#);
    let build = built(build, "escaped", r#"{"features":"[\"\\u{93f}\"]"}"#);
    let build = built(build, "linked", r#"{"features":"[]","deps":[[1,"build_script_build"]]}"#);
    is(build.meaning("", &["plain", "f"]), "plain::f");
    is_declined_for(build.meaning("", &["escaped", "f"]), "depends on a `cfg`");
    is_declined_for(build.meaning("", &["linked", "f"]), "depends on a `cfg`");
}

#[test]
fn a_dependency_that_is_not_found_may_be_any_import() {
    let source = "use leaf::*; pub use leaf::f; #[macro_use] extern crate other; vec!(); ";
    let lost = r#"{"deps":[[1,"leaf",false,7]]}"#;
    let build = Build::new("lost-extern")
        .with_library("whole", 2024, source)
        .with_library("partial", 2024, source)
        .with_file(".fingerprint/partial-0/lib-partial.json", lost);
    let doubt_of = |name: &str| match build.user("").dependency(name, true) {
        Ok(Some(Definition::Module(root))) => root.traits(true).doubt.clone(),
        _ => panic!("it is found"),
    };
    assert_eq!(doubt_of("whole"), None);
    assert!(doubt_of("partial").is_some_and(|why| why.to_string().contains("`leaf`")));
}

#[test]
fn a_record_is_waited_for() {
    let mut build = Build::new("pipelined")
        .with_library("slow", 2024, "#[cfg(feature = \"x\")] pub fn f() {}")
        .with_file(".fingerprint/slow-0/lib-slow.json", "");
    build.externs[0].1.set_extension("rmeta");
    let record = build.folder.join(".fingerprint/slow-0/lib-slow");
    let cargo = std::thread::spawn(move || {
        std::thread::sleep(std::time::Duration::from_millis(300));
        fs::write(record.with_extension("json"), r#"{"features":"[\"x\"]"}"#)?;
        fs::write(record, "0")
    });
    is(build.meaning("", &["slow", "f"]), "slow::f");
    assert!(matches!(cargo.join(), Ok(Ok(()))));
}

#[test]
fn another_crate_with_our_name_is_read() {
    let source = "mod own { pub fn nodes() {} } pub use own::nodes;";
    let build = Build::new("our-name").with_library("plausible", 2024, source);
    is(build.meaning("", &["plausible", "nodes"]), "plausible::own::nodes");
}

#[test]
fn a_dependency_may_replace_the_prelude() {
    let named = |name: &str| Build::new(&format!("named-{name}")).with_library(name, 2024, "");
    is_declined_for(named("std").meaning("fn f() {}", &["f"]), "a dependency named `std`");
    is_declined_for(named("core").meaning("#![no_std] fn f() {}", &["f"]), "named `core`");
    is(named("core").meaning("fn f() {}", &["f"]), "user::f");
}
