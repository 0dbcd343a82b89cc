//! `Ord` is not in scope here.

#![no_implicit_prelude]

trait Rival {
    fn max(&self, _: u32) -> u32 {
        0
    }
}

impl Rival for u32 {}

pub fn larger(x: u32) -> u32 {
    x.max(0)
}
