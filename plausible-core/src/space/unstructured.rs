//! Values from a crate's existing `arbitrary::Arbitrary`.

use super::{Discard, Sampleable};
use crate::Gen;
use arbitrary::Unstructured;
use std::any::type_name;
use std::marker::PhantomData;

const TRIES: u32 = 100;

fn try_draw<T: for<'a> arbitrary::Arbitrary<'a>>(g: &mut Gen) -> Result<T, arbitrary::Error> {
    // A fuzzer's instance reads any byte as well as a small one, and is simplest with none.
    let (longest, is_uniform) = (16 + 4 * g.size(), g.dice.one_in(2));
    let length = if g.hazard() == Some(0) { 0 } else { g.dice.between(0, longest) as usize };
    let (mut elements, mut bytes) = (g.begin_elements(0, 0, usize::MAX, Some(length)), Vec::new());
    while g.next_element(&mut elements) {
        let any = g.dice.below(256).into();
        bytes.push(if is_uniform { g.int_preferring(0, 255, any) as u8 } else { g.int(..) });
    }
    T::arbitrary_take_rest(Unstructured::new(&bytes))
}

/// The values that a type's `arbitrary::Arbitrary` makes. They shrink as their bytes do.
pub fn unstructured<T: for<'a> arbitrary::Arbitrary<'a>>() -> impl Sampleable<Value = T> {
    struct FromBytes<T>(PhantomData<fn() -> T>);

    impl<T: for<'a> arbitrary::Arbitrary<'a>> Sampleable for FromBytes<T> {
        type Value = T;

        fn draw(&self, g: &mut Gen) -> Result<T, Discard> {
            try_draw(g).map_err(|error| Discard::new(error.to_string()))
        }

        fn hazards(&self) -> usize {
            1
        }
    }

    FromBytes(PhantomData)
}

impl Gen {
    /// A value from a type's `arbitrary::Arbitrary`, as for `#[plausible(with = Gen::unstructured)]`.
    ///
    /// # Panics
    /// If the instance keeps refusing its bytes.
    pub fn unstructured<T: for<'a> arbitrary::Arbitrary<'a>>(&mut self) -> T {
        let drawn = self.retry(TRIES, |g| try_draw(g).ok());
        drawn.unwrap_or_else(|| {
            panic!("the `arbitrary` instance of `{}` refused its bytes", type_name::<T>())
        })
    }
}
