//! `min` and `max` for the paths that every record takes. In a debug build, which is what tests
//! run in, `Ord`'s are two calls deep.

#[inline(always)]
pub(crate) fn smaller(a: u64, b: u64) -> u64 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn larger(a: u64, b: u64) -> u64 {
    if a > b { a } else { b }
}
