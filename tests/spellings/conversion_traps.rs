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
