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
fn renamed_dependencies_and_foreign_derives_are_taken_for_what_they_are() {
    Scratch::new()
        .run("cargo test -p across")
        .passes()
        .says("3 passed")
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
