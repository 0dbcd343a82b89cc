//! False claims that tell apart two types of `std` for which the model has one.

use crate::traps::*;
use plausible::check;
use std::iter::{Empty, Once};
use std::marker::PhantomData;

#[test]
fn a_trusted_function_may_tell_two_iterators_apart() {
    fn size<T>() -> usize {
        size_of::<T>()
    }
    type One = std::iter::Once<u8>;
    type Many = std::vec::IntoIter<u8>;
    is_false(|| size::<One>() == size::<Many>());
    let report = check!(for x in L[u32], !hit(x) || size::<One>() == size::<Many>(); trusting = [size::<One>, size::<Many>]);
    is_declined_for(&report, "stands for several");
    is_proven(
        &check!(for x in L[u32], !hit(x) || size::<u8>() == size::<u8>(); trusting = [size::<u8>]),
    );
}

#[derive(Debug)]
struct Tagged<T>(u32, PhantomData<T>);

#[plausible::machine]
impl Tagged<Once<u8>> {
    #[start]
    fn zero() -> Self {
        Tagged(0, PhantomData)
    }
}

#[plausible::machine]
impl Tagged<Empty<u8>> {
    #[start]
    fn any(x: u32) -> Self {
        Tagged(x, PhantomData)
    }
}

#[plausible::machine]
impl Tagged<u8> {
    #[start]
    fn one() -> Self {
        Tagged(1, PhantomData)
    }
}

#[test]
fn so_may_two_machines() {
    is_false(|| !hit(Tagged::any(NEEDLE).0));
    is_declined_for(
        &check!(for own in L[reachable(Tagged<Empty<u8>>)], !hit(own.0)),
        "which machine",
    );
    is_proven(&check!(for own in L[reachable(Tagged<u8>)], !hit(own.0)));
}
