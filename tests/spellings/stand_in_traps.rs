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

struct Asked<T>(T);

trait Otherwise {
    fn fits(&self) -> bool {
        false
    }
}

impl<T> Otherwise for Asked<T> {}

mod by_two_names {
    use super::*;
    use std::ffi::c_int;

    impl<F: Fn(c_int)> Asked<F> {
        fn fits(&self) -> bool {
            true
        }
    }

    #[test]
    fn a_bound_may_name_a_type_otherwise() {
        is_false(|| !Asked(|_: i32| ()).fits());
        is_declined_for(
            &check!(for x in L[u32], !hit(x) || !Asked(|_: i32| ()).fits()),
            "whether `",
        );
        is_proven(&check!(for x in L[u32], !hit(x) || !Asked(1u8).fits()));
    }
}

#[allow(dead_code)]
mod by_a_bound_in_scope {
    use super::*;

    struct Held<T>(T);
    trait Takes<T> {}
    impl<T> Takes<T> for u8 {}

    impl<T: Takes<Box<dyn Send>>> Held<T> {
        fn takes(&self) -> bool {
            true
        }
    }

    impl<F: Fn(&u8)> Held<F> {
        fn calls(&self) -> bool {
            true
        }
    }

    trait Otherwise {
        fn takes(&self) -> bool {
            false
        }
        fn calls(&self) -> bool {
            false
        }
    }

    impl<T> Otherwise for Held<T> {}

    #[test]
    fn it_may_be_for_another_object_or_for_one_lifetime() {
        fn takes<T: Takes<Box<dyn Send + Sync>>>(own: T) -> bool {
            Held(own).takes()
        }
        fn calls<'a, F: Fn(&'a u8)>(own: F) -> bool {
            Held(own).calls()
        }
        fn unbounded<T>(own: T) -> bool {
            Held(own).takes()
        }
        is_false(|| takes(1) || calls(|_| ()));
        is_declined_for(&check!(for x in L[u32], !hit(x) || takes(1u8)), "`Takes<");
        is_declined_for(&check!(for x in L[u32], !hit(x) || calls(|_| ())), "`Fn<");
        is_proven(&check!(for x in L[u32], !hit(x) || !unbounded(1u8)));
    }
}

#[test]
fn an_iterator_that_unread_code_makes_may_be_none_that_the_model_would() {
    struct Ones;
    impl Iterator for Ones {
        type Item = u8;
        fn next(&mut self) -> Option<u8> {
            Some(1)
        }
    }
    fn changed() -> std::iter::Peekable<Ones> {
        let mut ones = Ones.peekable();
        ones.peek_mut().into_iter().for_each(|first| *first = 9);
        ones
    }
    fn plain() -> Ones {
        Ones
    }
    is_false(|| changed().next() == Some(1));
    let report =
        check!(for x in L[u32], !hit(x) || changed().next() == Some(1); trusting = [changed]);
    is_declined_for(&report, "that unread code makes");
    is_proven(&check!(for x in L[u32], !hit(x) || plain().next() == Some(1); trusting = [plain]));
}

#[test]
fn a_trusted_function_may_take_an_associated_type() {
    trait Store {
        type Key;
    }
    impl Store for u8 {
        type Key = u32;
    }
    fn slot<S: Store>(_key: S::Key) -> u8 {
        3
    }
    is_proven(&check!(for x in L[u32], slot::<u8>(x) == slot::<u8>(x); trusting = [slot::<u8>]));
}

#[test]
#[allow(non_snake_case)]
fn a_struct_of_std_has_no_constructor() {
    fn Rev(range: std::ops::Range<u32>) -> std::ops::Range<u32> {
        range
    }
    fn first() -> Option<u32> {
        use std::iter::*;
        Rev(1..3).chain(empty()).next()
    }
    fn length() -> usize {
        let Vec = vec![1u8, 2];
        let list: Vec<u8> = Vec;
        list.len()
    }
    is_false(|| first() == Some(2) || length() == 0);
    is_refuted(&check!(for x in L[u32], !hit(x) || first() == Some(2)));
    is_refuted(&check!(for x in L[u32], !hit(x) || length() == 0));
    is_proven(&check!(for x in L[u32], !hit(x) || first() == Some(1)));
}
