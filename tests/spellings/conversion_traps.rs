//! False claims in which a conversion that `std` derives from another decides a number's type.

use crate::traps::*;
use plausible::check;

#[test]
fn a_from_is_a_try_from_too() {
    struct Level(u8);
    impl From<i32> for Level {
        fn from(_: i32) -> Level {
            Level(0)
        }
    }
    impl TryFrom<u8> for Level {
        type Error = ();
        fn try_from(level: u8) -> Result<Level, ()> {
            Ok(Level(level))
        }
    }
    fn is_five(level: impl TryInto<Level>) -> bool {
        level.try_into().is_ok_and(|level| level.0 == 5)
    }
    is_false(|| Level::try_from(5).is_ok_and(|level| level.0 == 5));
    is_declined_for(
        &check!(for x in L[u32], !hit(x) || Level::try_from(5).is_ok_and(|level| level.0 == 5)),
        "the type `Level::Error`",
    );
    is_false(|| is_five(5));
    is_declined_for(&check!(for x in L[u32], !hit(x) || is_five(5)), "`TryFrom<i32>` for `Level`");
    is_proven(&check!(for x in L[u32], !hit(x) || is_five(5u8)));
}

#[test]
fn the_only_try_from_gives_a_number_its_type() {
    struct Level(u8);
    impl TryFrom<u8> for Level {
        type Error = ();
        fn try_from(level: u8) -> Result<Level, ()> {
            Ok(Level(level))
        }
    }
    is_proven(&check!(for x in L[u32], !hit(x) || Level::try_from(5).is_ok_and(|own| own.0 == 5)));
}

mod several_in_std {
    use crate::traps::*;
    use plausible::check;
    use std::borrow::Cow;
    use std::collections::BTreeSet;
    use std::rc::Rc;

    trait Kind {
        const IS_FLAT: bool;
    }
    macro_rules! kinds {
    ($($flat:ty, $other:ty;)*) => {$(
        impl Kind for $flat { const IS_FLAT: bool = true; }
        impl Kind for $other { const IS_FLAT: bool = false; }
    )*};
}
    kinds! { Rc<[u8]>, Rc<&[u8]>; BTreeSet<u8>, BTreeSet<&u8>; str, String; }
    fn is_flat<T: Kind + ?Sized>(_: &T) -> bool {
        T::IS_FLAT
    }
    fn shared(bytes: &[u8]) -> bool {
        let own = Rc::from(bytes);
        let _: &[u8] = &own;
        is_flat(&own)
    }
    fn extended() -> bool {
        let mut set = BTreeSet::new();
        set.extend(&[1u8]);
        let _: &u8 = set.first().unwrap();
        is_flat(&set)
    }
    fn extended_by_value() -> bool {
        let mut set = BTreeSet::new();
        set.extend([1u8]);
        is_flat(&set)
    }

    #[test]
    fn the_only_impl_in_the_model_fixes_no_type() {
        is_false(|| !shared(&[1]) || !extended());
        is_declined_for(&check!(for x in L[u32], !hit(x) || !shared(&[1])), "`From<&[u8]>`");
        is_declined_for(&check!(for x in L[u32], !hit(x) || !extended()), "`Extend<&u8>`");
        is_proven(&check!(for x in L[u32], !hit(x) || extended_by_value()));
    }

    fn borrowed() -> bool {
        let text = String::new();
        let own = Cow::Borrowed(&text);
        is_flat(&*own)
    }
    fn borrowed_as_str() -> bool {
        let text = String::new();
        let own: Cow<str> = Cow::Borrowed(&text);
        is_flat(&*own)
    }

    #[test]
    fn a_cow_may_borrow_a_string_as_it_is() {
        is_false(|| borrowed());
        is_declined_for(&check!(for x in L[u32], !hit(x) || borrowed()), "a `Cow` of a `String`");
        is_proven(&check!(for x in L[u32], !hit(x) || borrowed_as_str()));
    }
}

#[test]
fn a_from_is_a_try_into_too() {
    struct Level;
    impl TryInto<u8> for Level {
        type Error = ();
        fn try_into(self) -> Result<u8, ()> {
            Ok(1)
        }
    }
    impl From<Level> for i32 {
        fn from(_: Level) -> i32 {
            2
        }
    }
    fn is_level<T: PartialEq>(number: T) -> bool
    where
        Level: TryInto<T>,
    {
        Level.try_into().is_ok_and(|own| own == number)
    }
    is_false(|| is_level(1));
    is_declined_for(&check!(for x in L[u32], !hit(x) || is_level(1)), "`TryFrom<Level>` for `i32`");
    is_proven(&check!(for x in L[u32], !hit(x) || is_level(1u8)));
}
