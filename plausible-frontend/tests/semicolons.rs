//! Where a value is wanted, rustc ignores a semicolon that ends a macro's expansion.

use plausible_frontend::claim::{Claim, Conjunct};
use plausible_frontend::{Location, lex, lower};
use std::path::Path;

fn why_unread(predicate: &str) -> Option<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/semicolons.rs");
    let location = Location::in_library("semicolons", &root, 2024, Vec::new()).expect("it is read");
    let conjunct = Conjunct::Other(lex(predicate, &"claim".into()));
    let claim = Claim { conjuncts: vec![conjunct], ..Claim::default() };
    lower(&claim, &location).err().map(|failure| failure.unread[0].to_string())
}

#[test]
fn a_value_before_it_is_not_taken_for_a_statement() {
    let why = why_unread("is_small!(20u8)").expect("it is declined");
    assert!(why.contains("the value before the semicolon"), "{why}");
}

#[test]
fn a_statement_before_it_is_read() {
    assert_eq!(why_unread("assert_small!(2u8)"), None);
}
