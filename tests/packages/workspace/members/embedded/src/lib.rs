//! No `std`, no dependency called `plausible`, and the prelude's names taken.

#![no_std]
#![allow(dead_code, non_camel_case_types, non_upper_case_globals)]

extern crate alloc;

struct Option;
struct Result;
struct Box;
struct Vec;
struct Some;
struct None;
struct Ok;
struct Err;
struct Default;
struct usize;
struct bool;
const g: u8 = 0;
const value: u8 = 0;
mod std {}
mod core {}

#[derive(Debug, sdk::plausible::Arbitrary, sdk::plausible::Tree)]
#[plausible(crate = sdk::plausible)]
struct Tag {
    r#type: u8,
    #[plausible(range = 1..3)]
    rng: u8,
    #[plausible(default)]
    size: u8,
    #[plausible(len = 0..3)]
    kids: alloc::vec::Vec<Tag>,
}

#[test]
fn tags_are_drawn() {
    let report = sdk::plausible::check!(for t in L[Tag, depth <= 3], assuming t.rng > 0, t.r#type < 3; label = t.rng);
    assert_eq!(report.witness().unwrap(), "t = Tag { type: 3, rng: 1, size: 0, kids: [] }");
}
