//! `Arbitrary` for the standard library's everyday types.

/// The `arbitrary` of every type that describes its own shape.
macro_rules! drawn_by_shape {
    () => {
        fn arbitrary(g: &mut Gen) -> Self {
            g.draw()
        }
    };
}

pub(crate) mod borrowed;
pub(crate) mod collections;
mod compounds;
#[macro_use]
mod container;
mod ecosystem;
mod pointers;
mod scalars;
