//! What a name means when it comes from another package.

use crate::scratch::Scratch;

#[test]
#[ignore = "builds packages"]
fn a_library_is_read_with_the_features_that_it_was_built_with() {
    let scratch = Scratch::new();
    for features in ["", "--features wide"] {
        scratch
            .run(&format!("cargo test -p shapes --test claims {features}"))
            .passes()
            .says("1 passed");
    }
}

#[test]
#[ignore = "builds packages"]
fn a_library_may_give_an_operator_to_a_type_of_std() {
    const LIBRARY: &str = "pub struct Segment(pub String);
    impl std::ops::Deref for Segment {
        type Target = str;
        fn deref(&self) -> &str { &self.0 }
    }
    impl std::ops::Add<&Segment> for String {
        type Output = String;
        fn add(mut self, segment: &Segment) -> String { self.push('/'); self.push_str(segment); self }
    }";
    const CLAIMS: &str = r#"fn joined(name: &str) -> usize {
        (String::new() + &shapes::Segment(name.to_owned())).len()
    }
    #[test]
    fn added() {
        let report = check!(for name in L[String, len <= 9], joined(name) == name.len());
        assert!(report.declined().is_some_and(|why| why.contains("not close")), "{report}");
        let report = check!(for name in L[String, len <= 9], joined(name) == name.len() + 1);
        assert_eq!(report.verdict(), Verdict::Proven, "{report}");
    }"#;
    let scratch = Scratch::new();
    scratch.edit("members/shapes/src/lib.rs", "pub struct", &format!("{LIBRARY}\npub struct"));
    scratch.edit("members/shapes/tests/claims.rs", "#[test]", &format!("{CLAIMS}\n#[test]"));
    scratch.run("cargo test -p shapes --test claims").passes().says("2 passed");
}

#[test]
#[ignore = "builds packages"]
fn a_crate_whose_types_are_never_named_may_have_the_impl() {
    const UNITS: &str = "pub trait Unit { const SIZE: u32; }
    pub trait Scale<U> { fn scale(self) -> U; }
    pub struct Cm;
    impl Unit for Cm { const SIZE: u32 = 1; }
    impl Scale<Cm> for u8 { fn scale(self) -> Cm { Cm } }
    pub fn size<U: Unit>(_: U) -> u32 { U::SIZE }";
    const INCHES: &str = "pub struct Inch;
    impl geometry::Unit for Inch { const SIZE: u32 = 2; }
    impl geometry::Scale<Inch> for i32 { fn scale(self) -> Inch { Inch } }";
    const CLAIMS: &str = r#"use shapes::{Scale, size};
    const _: geometry::Inch = geometry::Inch;
    #[test]
    fn scaled() {
        let report = plausible::check!(for x in L[u32], x != 7_340_033 || size(1.scale()) == 1);
        assert!(report.declined().is_some_and(|why| why.contains("work out")), "{report}");
        plausible::prove!(for x in L[u32], x != 7_340_033 || size::<geometry::Inch>(1.scale()) == 2);
    }"#;
    let scratch = Scratch::new();
    let dependency = "[dependencies]\ngeometry.path = \"../geometry\"\n[features]";
    scratch.edit("members/geometry/src/lib.rs", "pub fn", &format!("{UNITS}\npub fn"));
    scratch.edit("members/shapes/Cargo.toml", "[features]", dependency);
    scratch.edit("members/shapes/src/lib.rs", "pub struct", &format!("{INCHES}\npub struct"));
    scratch.write("members/across/tests/units.rs", CLAIMS);
    scratch.run("cargo test -p across --test units").passes().says("1 passed");
}

#[test]
#[ignore = "builds packages"]
fn renamed_dependencies_and_foreign_derives_are_taken_for_what_they_are() {
    Scratch::new()
        .run("cargo test -p across")
        .passes()
        .says("4 passed")
        .says("2 passed")
        .says("1 passed");
}

#[test]
#[ignore = "builds packages"]
fn a_library_that_is_also_a_cdylib_is_read() {
    let scratch = Scratch::new();
    for features in ["", "--features wide"] {
        scratch
            .run(&format!("cargo test -p plugin --test claims {features}"))
            .passes()
            .says("2 passed");
    }
}

#[test]
#[ignore = "builds packages"]
fn each_package_has_its_own_debug_assertions() {
    const CHECKS: &str = "pub fn checks() -> bool {
        let mut is_run = false;
        debug_assert!({ is_run = true; true });
        is_run
    }";
    const CLAIMS: &str = r#"#[test]
    fn compared() {
        let report = check!(for x in L[u32], x < 9 || checks() == shapes::checks());
        assert!(report.declined().is_some_and(|why| why.contains("did not close")), "{report}");
        let report = check!(for x in L[u32], x < 9 || shapes::checks() == shapes::checks());
        assert_eq!(report.verdict(), Verdict::Proven, "{report}");
    }"#;
    let scratch = Scratch::new();
    scratch.edit("members/shapes/src/lib.rs", "pub struct", &format!("{CHECKS}\npub struct"));
    let tests = format!("{CHECKS}\n{CLAIMS}\n#[test]");
    scratch.edit("members/shapes/tests/claims.rs", "#[test]", &tests);
    scratch.run("cargo test -p shapes --test claims").passes().says("2 passed");
}

#[test]
#[ignore = "builds packages"]
fn what_published_macros_and_traits_add_is_read_or_declined() {
    Scratch::new()
        .run("cargo test -p published --no-fail-fast")
        .passes()
        .says("19 passed")
        .says("1 passed");
}
