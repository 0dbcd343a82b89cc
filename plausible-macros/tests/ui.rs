//! Each mistake in `ui/` gives one message, on the offending tokens.

use std::fs;

#[test]
#[ignore = "builds a package"]
fn each_mistake_gives_its_message() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

#[test]
fn no_mistake_gives_a_second_message() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/ui");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for case in paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")) {
        let expected = fs::read_to_string(case.with_extension("stderr")).unwrap();
        let messages = expected.lines().filter(|line| line.starts_with("error"));
        assert_eq!(messages.count(), 1, "in {}", case.display());
    }
}
