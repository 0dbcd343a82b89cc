//! Tests of what a name means when other crates have a say. Each lays out cargo's files by hand.

use super::configuration::Configuration;
use super::{Crate, Definition, Expansion, Namespace};
use crate::syntax::ast::Path;
use crate::syntax::{Delimiter, Group, lex, text_of};
use crate::unread::Read;
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;

struct Build {
    folder: PathBuf,
    externs: Vec<(String, PathBuf)>,
}

impl Build {
    fn new(test: &str) -> Build {
        let folder = std::env::temp_dir().join(format!("plausible-{test}-{}", std::process::id()));
        Build { folder, externs: Vec::new() }
    }

    fn with_file(self, path: &str, text: &str) -> Build {
        let file = self.folder.join(path);
        fs::create_dir_all(file.parent().expect("it is in a folder")).expect("that is made");
        fs::write(file, text).expect("it is written");
        self
    }

    fn with_library(mut self, name: &str, edition: u32, source: &str) -> Build {
        self.externs.push((name.to_owned(), self.folder.join(format!("deps/lib{name}-0.rlib"))));
        let root = self.folder.join(name).join("lib.rs").to_string_lossy().replace(' ', "\\ ");
        let manifest = format!("[package]\nname = '{name}'\nedition = '{edition}'");
        let out = self.folder.join("out");
        let inputs = format!("{name}: {root}\n# env-dep:OUT_DIR={}", out.display());
        self.with_file(&format!("deps/{name}-0.d"), &inputs)
            .with_file(&format!(".fingerprint/{name}-0/lib-{name}"), "")
            .with_file(&format!(".fingerprint/{name}-0/lib-{name}.json"), "{}")
            .with_file(&format!("{name}/Cargo.toml"), &manifest)
            .with_file(&format!("{name}/lib.rs"), source)
    }

    fn with_procedural(self, name: &str) -> Build {
        let mut build = self.with_library(name, 2024, "");
        build.externs.last_mut().expect("it was added").1.set_extension("so");
        build.with_file(&format!("{name}/Cargo.toml"), "[lib]\nproc-macro = true")
    }

    fn user(&self, source: &str) -> Rc<Crate> {
        let krate = Crate {
            name: "user".to_owned(),
            edition: 2024,
            configuration: Configuration::Dependency(None),
            externs: self.externs.clone(),
            ..Crate::default()
        };
        let key = self.folder.join(source.replace(['/', '.'], " "));
        Crate::load(&key, || Ok((krate, self.folder.join("user.rs"), source.to_owned())))
            .expect("it is given")
    }

    /// The path of the item that this one means, at the root of a crate with this source.
    fn meaning(&self, source: &str, path: &[&str]) -> Read<String> {
        match self.user(source).root().resolve(&Path::of(path), Namespace::Value)? {
            Definition::Item(item) => Ok(item.path()),
            _ => Ok(String::new()),
        }
    }

    /// Whether the `struct S` of a crate with this source has a `Drop`.
    fn has_drop(&self, source: &str) -> Read<String> {
        match self.user(source).root().resolve_name("S", Namespace::Type)? {
            Definition::Item(own) => Ok(crate::types::has_drop(&own)?.to_string()),
            _ => Ok(String::new()),
        }
    }

    /// What the macro writes at the root, or the name of the standard one that it is.
    fn expansion(&self, source: &str, name: &str) -> Read<String> {
        let site = self.user(source).files.borrow()[0].2.clone();
        let input = Group::new(Delimiter::Parenthesis, None, lex("", &"".into()));
        Ok(match site.expand(&Path::of(&[name]), &input, true)? {
            Expansion::Tokens(written) => text_of(written.tokens()),
            Expansion::Standard(name) => name,
        })
    }
}

impl Drop for Build {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

#[track_caller]
fn is(found: Read<String>, wanted: &str) {
    assert_eq!(found.as_deref(), Ok(wanted));
}

#[track_caller]
fn is_declined_for(found: Read<String>, reason: &str) {
    let why = found.expect_err("it is declined").to_string();
    assert!(why.contains(reason), "{why}");
}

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
fn a_crate_that_a_cfg_removes_supplies_nothing() {
    let build = Build::new("removed").with_library("off", 2024, "#![cfg(any())] pub fn f() {}");
    is(build.meaning("use off::*; use on::*; mod on { pub fn f() {} }", &["f"]), "user::on::f");
}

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
    let outer = Build::new("behind");
    let build = Build { folder: outer.folder.join("registry/src"), externs: Vec::new() }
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
fn a_macro_in_an_extern_block_may_declare_any_name() {
    let build = Build::new("extern");
    let source =
        |inside: &str| format!("mod m {{ pub fn f() {{}} }} use m::*; extern {{ {inside} }}");
    is(build.meaning(&source("fn g();"), &["f"]), "user::m::f");
    is_declined_for(build.meaning(&source("declare!();"), &["f"]), "an `extern` block");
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
fn a_function_may_export_a_macro_by_calling_another() {
    let define =
        "macro_rules! define { () => { #[macro_export] macro_rules! hidden { () => {} } } }";
    let build = Build::new("exports");
    is(build.has_drop(&format!("struct S; {define} define!();")), "false");
    let source = format!("struct S; {define} fn f() {{ define!(); }}");
    is_declined_for(build.has_drop(&source), "a block may export");
    let build = Build::new("exports-elsewhere").with_library("a", 2024, &source);
    is_declined_for(build.has_drop("struct S;"), "a block may export");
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
fn a_macro_named_like_ours_is_not_passed_over() {
    let source =
        "#[macro_export] macro_rules! define { () => { macro_rules! prove { () => {} } } }";
    let build = Build::new("like-ours").with_library("a", 2024, source);
    is(build.has_drop("struct S; prove!(Drop S);"), "false");
    is_declined_for(build.has_drop("struct S; a::define!(); prove!(Drop S);"), "might write");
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
fn a_crate_may_be_renamed_with_a_letter_that_has_two_spellings() {
    let build = Build::new("kelvin").with_library("a", 2024, "pub fn f() {}");
    is(build.meaning("extern crate a as K;", &["K", "f"]), "a::f");
    is_declined_for(build.meaning("extern crate a as \u{212a};", &["K", "f"]), "the syntax");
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
fn a_type_in_doubt_is_not_the_constant_of_its_name() {
    let source =
        |cfg| format!("struct S; {cfg} type N = S; const N: usize = 1; impl Drop for N {{}}");
    let build = Build::new("constant");
    is(build.has_drop(&source("")), "true");
    assert_ne!(build.has_drop(&source("#[cfg(debug_assertions)]")).as_deref(), Ok("false"));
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
fn an_import_may_mean_a_macro_that_was_written_late() {
    let source =
        "#[macro_export] macro_rules! define { ($m:ident) => { macro_rules! $m { () => { 1 } } } }
        #[macro_export] macro_rules! m { () => { 2 } }";
    let build = Build::new("late-import").with_library("a", 2024, source);
    is(build.expansion("a::define!(other); use a::m; use m as n;", "n"), "2");
    is_declined_for(build.expansion("a::define!(m); use a::m; use m as n;", "n"), "may write `m!`");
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
fn many_globs_of_dependencies_stay_within_the_budget() {
    let names = (0..12).map(|number| format!("d{number}"));
    let build = names.clone().fold(Build::new("many-globs"), |build, name| {
        build.with_library(&name, 2024, &format!("pub mod prelude {{ pub fn of_{name}() {{}} }}"))
    });
    let source: String = names.map(|name| format!("use {name}::prelude::*;")).collect();
    is(build.meaning(&source, &["of_d7"]), "d7::prelude::of_d7");
}
