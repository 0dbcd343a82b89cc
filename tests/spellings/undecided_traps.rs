//! False claims in which a choice hangs on a bound that the model of `std` cannot decide.

use crate::traps::*;
use plausible::check;
use std::marker::PhantomData;
use std::num::{NonZero, NonZeroU8};
use std::ops::{Neg, Range};
use std::rc::Rc;

struct Probe<T: ?Sized>(PhantomData<T>);
fn probe<T>(_: &T) -> Probe<T> {
    Probe(PhantomData)
}
macro_rules! asks {
($($name:ident $method:ident: $bound:path;)*) => {$(
    #[allow(dead_code)]
    impl<T: $bound> Probe<T> { fn $method(&self) -> bool { true } }
    #[allow(dead_code)]
    trait $name { fn $method(&self) -> bool { false } }
    impl<T: ?Sized> $name for Probe<T> {}
)*};
}
asks! {
    Unmarked is_marked: Mark;
    Uncloned is_clone: Clone;
    Uncalled is_called: FnOnce();
    Unconverted is_converted: TryFrom<u8>;
    Unsized is_sized: Sized;
}

trait Mark {}
impl Mark for NonZeroU8 {}
impl Mark for u8 {}
fn alias_is_marked() -> bool {
    Probe::<NonZero<u8>>(PhantomData).is_marked()
}

#[test]
fn a_type_that_is_not_read_may_have_two_names() {
    is_false(|| !alias_is_marked());
    is_declined_for(&check!(for x in L[u32], !hit(x) || !alias_is_marked()), "which");
    is_proven(
        &check!(for x in L[u32], !hit(x) || probe(&1u8).is_marked() && !probe(&1u16).is_marked()),
    );
}

struct Token;
impl From<u8> for Token {
    fn from(_: u8) -> Token {
        Token
    }
}
#[derive(Clone)]
struct Tokens;
impl Iterator for Tokens {
    type Item = Token;
    fn next(&mut self) -> Option<Token> {
        None
    }
}
fn peekable_is_clone() -> bool {
    probe(&Tokens.peekable()).is_clone()
}
fn shared_is_called() -> bool {
    probe(&Rc::new(|| ())).is_called()
}

#[test]
fn the_model_has_no_impl_that_std_lacks() {
    is_false(|| peekable_is_clone() || shared_is_called());
    is_declined_for(
        &check!(for x in L[u32], !hit(x) || peekable_is_clone()),
        "`Clone` for `Peekable",
    );
    is_declined_for(&check!(for x in L[u32], !hit(x) || shared_is_called()), "`FnOnce<()>` for");
    is_proven(
        &check!(for x in L[u32], !hit(x) || probe(&Box::new(Tokens)).is_clone() && !probe(&Token).is_clone()),
    );
}

#[test]
fn std_has_a_try_from_for_each_from() {
    is_false(|| !probe(&Token).is_converted());
    is_declined_for(
        &check!(for x in L[u32], !hit(x) || !probe(&Token).is_converted()),
        "`TryFrom<u8>` for `Token`",
    );
    is_proven(&check!(for x in L[u32], !hit(x) || u8::try_from(x).is_err()));
}

fn cell_is_sized() -> bool {
    Probe::<std::cell::Cell<[u8]>>(PhantomData).is_sized()
}

#[test]
fn a_type_that_is_not_read_may_have_no_size() {
    is_false(|| cell_is_sized());
    is_declined_for(&check!(for x in L[u32], !hit(x) || cell_is_sized()), "`Sized` for");
    is_proven(
        &check!(for x in L[u32], !hit(x) || probe(&Token).is_sized() && !Probe::<str>(PhantomData).is_sized()),
    );
}

struct Steps<T>(T);
impl<T: Neg> IntoIterator for Steps<T> {
    type Item = u8;
    type IntoIter = Range<u8>;
    fn into_iter(self) -> Range<u8> {
        0..1
    }
}
impl<T> IntoIterator for &Steps<T> {
    type Item = u8;
    type IntoIter = Range<u8>;
    fn into_iter(self) -> Range<u8> {
        0..2
    }
}
fn by_value() -> usize {
    Steps(1u8).into_iter().len()
}
fn by_reference(steps: &Steps<u8>) -> usize {
    steps.into_iter().len()
}

#[test]
fn a_trait_of_std_may_fall_to_the_reference() {
    is_false(|| by_value() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || by_value() == 1), "which `into_iter`");
    is_proven(&check!(for x in L[u32], !hit(x) || by_reference(&Steps(1)) == 2));
}

impl<T: Neg + Copy> Clone for Steps<T> {
    fn clone(&self) -> Self {
        Steps(self.0)
    }
}
#[allow(noop_method_call)]
fn cloned(steps: &Steps<u8>) -> usize {
    count(steps.clone())
}
fn count(source: impl IntoIterator) -> usize {
    source.into_iter().count()
}

#[test]
fn a_clone_may_fall_to_the_reference() {
    is_false(|| cloned(&Steps(1)) == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || cloned(&Steps(1)) == 1), "which `clone`");
    is_proven(&check!(for x in L[u32], !hit(x) || count(&Steps(1u8)) == 2));
}

trait Held {
    const IS_OWNED: bool;
}
impl<T: ?Sized> Held for Box<T> {
    const IS_OWNED: bool = true;
}
impl<T: ?Sized> Held for &Box<T> {
    const IS_OWNED: bool = false;
}
fn is_owned<T: Held>(_: T) -> bool {
    T::IS_OWNED
}
#[allow(noop_method_call)]
fn of_function() -> bool {
    let boxed: Box<dyn Fn()> = Box::new(|| ());
    is_owned((&boxed).clone())
}
fn of_number() -> bool {
    let boxed = Box::new(1u8);
    is_owned((&boxed).clone())
}

#[test]
fn a_boxed_function_has_no_clone() {
    is_false(|| of_function());
    is_declined_for(&check!(for x in L[u32], !hit(x) || of_function()), "which `clone`");
    is_proven(&check!(for x in L[u32], !hit(x) || of_number()));
}
