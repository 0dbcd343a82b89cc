//! False claims that hang on a difference between the types of `std` and those of its model.

use crate::traps::*;
use plausible::check;
use std::collections::HashSet;
use std::convert::Infallible;
use std::iter::{Copied, Filter, Map, Repeat, repeat};
use std::num::TryFromIntError;
use std::ops::Neg;

trait Code {
    const CODE: u8;
}

fn code<T: Code>(_: T) -> u8 {
    T::CODE
}

macro_rules! codes {
    ($([$($generics:tt)*] $ty:ty = $code:literal;)*) => {$(
        impl<$($generics)*> Code for $ty {
            const CODE: u8 = $code;
        }
    )*};
}

codes! {
    [I, F] Map<I, F> = 0;
    [I] Copied<I> = 1;
    [I, P] Filter<I, P> = 2;
    [] Result<u64, TryFromIntError> = 3;
    [] Result<u64, Infallible> = 4;
}

#[test]
fn a_bound_tells_apart_what_the_model_does_not() {
    let reason = "which `impl Code` is meant";
    is_false(|| code([1u8].iter().copied()) == 0 || code(u64::try_from(1u32)) == 3);
    is_declined_for(&check!(for x in L[u32], !hit(x) || code([x].iter().copied()) == 0), reason);
    is_declined_for(&check!(for x in L[u32], !hit(x) || code(u64::try_from(x)) == 3), reason);
    is_proven(&check!(for x in L[u32], code([x].iter().filter(|_| true)) == 2));
}

#[test]
fn an_error_may_be_converted_from_both_of_its_types() {
    struct TooLarge;
    impl From<TryFromIntError> for TooLarge {
        fn from(_: TryFromIntError) -> Self {
            TooLarge
        }
    }
    impl From<Infallible> for TooLarge {
        fn from(_: Infallible) -> Self {
            TooLarge
        }
    }
    fn narrowed(x: u32) -> Result<u8, TooLarge> {
        Ok(u8::try_from(x)?)
    }
    is_proven(&check!(for x in L[u32], narrowed(x).is_ok() == (x < 256)));
}

#[test]
fn an_iterator_that_the_model_does_not_name_has_its_impls() {
    trait ByValue {
        fn kind(self) -> u8;
    }
    impl ByValue for Repeat<u32> {
        fn kind(self) -> u8 {
            1
        }
    }
    trait ByReference {
        fn kind(&self) -> u8 {
            0
        }
    }
    impl<T> ByReference for T {}
    is_false(|| repeat(NEEDLE).kind() == 0);
    is_declined_for(&check!(for x in L[u32], !hit(x) || repeat(x).kind() == 0), "which `kind`");
    is_proven(&check!(for x in L[u32], Some(x).kind() == 0));
}

#[test]
fn an_alias_of_std_is_the_type_that_it_names() {
    trait Width {
        const BYTES: u8;
    }
    impl Width for u8 {
        const BYTES: u8 = 1;
    }
    impl Width for std::ffi::c_int {
        const BYTES: u8 = 4;
    }
    struct Pair;
    impl Width for Pair {
        const BYTES: u8 = 2;
    }
    fn bytes<T: Width>(_: T) -> u8 {
        T::BYTES
    }
    is_false(|| bytes(5) == bytes(5u8));
    is_declined_for(&check!(for x in L[u32], !hit(x) || bytes(5) == 1), "an alias");
    is_proven(&check!(for x in L[u32], !hit(x) || bytes(Pair) == 2));
}

#[test]
fn the_model_gives_some_traits_to_more_types_than_std_does() {
    struct Probe<T>(T);
    trait Negates: Sized {
        #[expect(dead_code, reason = "no `u32` has it")]
        fn negates(self) -> bool {
            true
        }
        fn is_signed(self) -> bool {
            true
        }
    }
    impl<T: Neg> Negates for Probe<T> {}
    trait Compares: Sized {
        fn compares(self) -> bool {
            true
        }
    }
    impl<T: PartialEq> Compares for Probe<T> {}
    trait Otherwise {
        fn negates(&self) -> bool {
            false
        }
        fn compares(&self) -> bool {
            false
        }
    }
    impl<T> Otherwise for Probe<T> {}
    is_false(|| Probe(NEEDLE).negates() || Probe(HashSet::<f32>::new()).compares());
    is_declined_for(&check!(for x in L[u32], !hit(x) || Probe(x).negates()), "`Neg` for `u32`");
    let report = check!(for x in L[u32], !hit(x) || Probe(HashSet::<f32>::new()).compares());
    is_declined_for(&report, "for `HashSet<f32>`");
    is_proven(&check!(for x in L[i32], Probe(x).is_signed() && Probe(x).compares()));
}

mod by_another_name {
    use crate::traps::*;
    use plausible::check;
    use std::collections::BTreeMap;
    use std::collections::btree_map::Entry;

    trait Width {
        const BITS: u8;
    }
    impl Width for u8 {
        const BITS: u8 = 8;
    }
    impl Width for u16 {
        const BITS: u8 = 16;
    }

    trait Shape {}
    impl Width for dyn self::Shape {
        const BITS: u8 = 1;
    }
    mod other {
        pub trait Shape {}
        impl super::Width for dyn Shape {
            const BITS: u8 = 2;
        }
    }
    fn of_object() -> u8 {
        <dyn Shape as Width>::BITS
    }
    fn of_other_object() -> u8 {
        <dyn other::Shape as Width>::BITS
    }
    impl Width for std::time::Duration {
        const BITS: u8 = 96;
    }
    fn of_duration() -> u8 {
        <std::time::Duration as Width>::BITS
    }

    #[test]
    fn a_trait_object_is_not_known_by_its_text() {
        is_false(|| of_object() == of_other_object());
        is_declined_for(
            &check!(for x in L[u32], !hit(x) || of_object() == 2),
            "which `impl Width`",
        );
        is_proven(&check!(for x in L[u32], !hit(x) || of_duration() == 96));
    }

    fn of_value<K, V: Width>(_: Entry<K, V>) -> u8 {
        V::BITS
    }
    fn of_entry() -> u8 {
        of_value(BTreeMap::<u8, u16>::new().entry(1))
    }
    fn is_vacant() -> bool {
        matches!(BTreeMap::<u8, u16>::new().entry(1), Entry::Vacant(_))
    }

    #[test]
    fn an_entry_has_other_arguments_in_the_model() {
        is_false(|| of_entry() == 8);
        is_declined_for(
            &check!(for x in L[u32], !hit(x) || of_entry() == 8),
            "entry as a written type",
        );
        is_proven(&check!(for x in L[u32], !hit(x) || is_vacant()));
    }
}

#[test]
fn an_array_has_each_index_of_its_slice() {
    use std::ops::Index;
    struct Slot;
    struct Key<T>(T);
    impl Index<Key<u8>> for [Slot; 1] {
        type Output = bool;
        fn index(&self, _: Key<u8>) -> &bool {
            &true
        }
    }
    impl Index<Key<i32>> for [Slot] {
        type Output = bool;
        fn index(&self, _: Key<i32>) -> &bool {
            &false
        }
    }
    is_false(|| [Slot][Key(1)]);
    is_declined_for(&check!(for x in L[u32], !hit(x) || [Slot][Key(1)]), "`[Slot; 1]::Output`");
    is_proven(&check!(for x in L[u32], !hit(x) || [Slot][Key(1u8)]));
}

#[test]
#[allow(dead_code)]
fn an_unread_impl_for_a_parameter_or_a_projection_is_not_for_its_namesake() {
    struct Subject;
    struct Namesake;
    trait Far {
        fn of_any(&self) -> u8 {
            1
        }
        fn of_projected(&self) -> u8 {
            1
        }
        fn of_named(&self) -> u8 {
            1
        }
    }
    impl Far for Subject {}
    trait OfAny<A>: Sized {
        fn of_any(self) -> u8 {
            2
        }
    }
    impl<Namesake> OfAny<std::ffi::c_int> for Namesake {}
    trait Projects {
        type Namesake;
    }
    impl<const N: usize> Projects for [u8; N] {
        type Namesake = Subject;
    }
    trait OfProjected: Sized {
        fn of_projected(self) -> u8 {
            2
        }
    }
    impl OfProjected for <[u8; size_of::<u16>()] as Projects>::Namesake {}
    trait OfNamed<A>: Sized {
        fn of_named(self) -> u8 {
            2
        }
    }
    impl OfNamed<std::ffi::c_int> for Namesake {}
    is_false(|| Subject.of_any() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || Subject.of_any() == 1), "for an alias");
    is_false(|| Subject.of_projected() == 1);
    is_declined_for(
        &check!(for x in L[u32], !hit(x) || Subject.of_projected() == 1),
        "this constant in a type",
    );
    is_proven(&check!(for x in L[u32], !hit(x) || Subject.of_named() == 1));
}

#[test]
fn a_list_with_a_key_of_its_own_still_takes_numbers() {
    struct Slot(u32);
    struct FromEnd(usize);
    impl std::ops::Index<FromEnd> for Vec<Slot> {
        type Output = Slot;
        fn index(&self, key: FromEnd) -> &Slot {
            &self[self.len() - 1 - key.0]
        }
    }
    fn ends(x: u32) -> (u32, u32) {
        let slots = vec![Slot(1), Slot(x)];
        (slots[0].0, slots[FromEnd(0)].0)
    }
    is_false(|| ends(NEEDLE).1 == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || ends(x).1 == 1));
    is_proven(&check!(for x in L[u32], ends(x) == (1, x)));
}

#[test]
fn a_bound_on_self_gives_no_type_to_the_parameter_that_it_is() {
    trait Narrow {
        type Item;
    }
    trait Wide {
        type Item;
    }
    impl Narrow for () {
        type Item = u8;
    }
    impl Wide for () {
        type Item = u16;
    }
    trait Both {
        type Item;
    }
    impl<T> Both for T
    where
        Self: Wide,
        T: Narrow,
    {
        type Item = T::Item;
    }
    fn most() -> u32 {
        <() as Both>::Item::MAX as u32
    }
    is_false(|| most() == 65_535);
    is_refuted(&check!(for x in L[u32], !hit(x) || most() == 65_535));
    is_proven(&check!(for x in L[u32], !hit(x) || most() == 255));
}
