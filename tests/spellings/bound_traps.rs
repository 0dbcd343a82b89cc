//! False claims in which a number gets its type from something that is easily passed over.

use crate::traps::*;
use plausible::check;
use std::fmt;

/// Whether the number's type is the one that it falls back to.
trait Fallback {
    fn is_default(self) -> bool;
}

impl Fallback for u8 {
    fn is_default(self) -> bool {
        false
    }
}

impl Fallback for i32 {
    fn is_default(self) -> bool {
        true
    }
}

#[test]
fn the_bounds_of_a_struct_hold_wherever_it_is_named() {
    trait Small {}
    impl Small for u8 {}
    struct Holder<T: Small>(T);
    fn alike<T>(_: &T, _: &T) {}
    fn falls_back() -> bool {
        let n = 1;
        let _compare = |holder: &Holder<_>| alike(&holder.0, &n);
        n.is_default()
    }
    is_false(|| falls_back());
    is_refuted(&check!(for x in L[u32], !hit(x) || falls_back()));
    is_proven(&check!(for x in L[u32], !hit(x) || !falls_back()));
}

#[test]
fn unwrap_and_messages_need_an_impl() {
    struct Byte<T>(T);
    impl fmt::Debug for Byte<u8> {
        fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
            Ok(())
        }
    }
    struct Any<T>(T);
    impl<T: Fallback> fmt::Debug for Any<T> {
        fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
            Ok(())
        }
    }
    fn unwrapped(x: u32) -> bool {
        let n = 1;
        let result = if n > 0 { Ok(x) } else { Err(Byte(n)) };
        !hit(result.unwrap()) || n.is_default()
    }
    fn in_a_message(x: u32) -> bool {
        let n = 1;
        assert!(n > 0, "{:?}", Byte(n));
        !hit(x) || n.is_default()
    }
    fn of_any_type(x: u32) -> bool {
        let n = 1;
        assert!(n > 0, "{:?}", Any(n));
        !hit(x) || n.is_default()
    }
    is_false(|| unwrapped(NEEDLE));
    is_false(|| in_a_message(NEEDLE));
    is_declined_for(&check!(for x in L[u32], unwrapped(x)), "the type of a number in `Byte<_>`");
    is_declined_for(&check!(for x in L[u32], in_a_message(x)), "the type of a number in `Byte<_>`");
    is_proven(&check!(for x in L[u32], of_any_type(x)));
}

#[test]
fn a_cast_gives_its_type_to_a_labelled_block() {
    fn cast(x: u32) -> bool {
        let n = 1;
        let _ = ('early: {
            if x == 0 {
                break 'early n;
            }
            0
        }) as u8;
        !hit(x) || n.is_default()
    }
    is_false(|| cast(NEEDLE));
    is_refuted(&check!(for x in L[u32], cast(x)));
    is_proven(&check!(for x in L[u32], cast(x) != hit(x)));
}

#[test]
fn the_length_of_a_range_does_not_make_its_ends_usize() {
    fn is_signed() -> bool {
        let n = 1;
        (0..n).len() == 1 && !n < n
    }
    is_false(|| !is_signed());
    is_refuted(&check!(for x in L[u32], !hit(x) || !is_signed()));
    is_proven(&check!(for x in L[u32], (0..x).len() == x as usize));
}

#[test]
fn the_bounds_of_an_impl_of_a_marker_count() {
    trait Small {}
    impl Small for u8 {}
    #[derive(Clone)]
    struct Holder<T>(T);
    impl<T: Small + Copy> Copy for Holder<T> {}
    fn needs_copy<T: Copy>(_: T) {}
    fn falls_back() -> bool {
        let n = 1;
        needs_copy(Holder(n));
        n.is_default()
    }
    fn is_written() -> bool {
        let n = 1u8;
        needs_copy(Holder(n));
        n.is_default()
    }
    is_false(|| falls_back());
    let report = check!(for x in L[u32], !hit(x) || falls_back());
    is_declined_for(&report, "the type of a number in `Holder<_>`");
    is_proven(&check!(for x in L[u32], !hit(x) || !is_written()));
}

mod unseen {
    use crate::traps::*;
    use plausible::check;

    struct Nothing<T>(T);
    impl<T> Iterator for Nothing<T> {
        type Item = u8;
        fn next(&mut self) -> Option<u8> {
            None
        }
    }
    impl DoubleEndedIterator for Nothing<u8> {
        fn next_back(&mut self) -> Option<u8> {
            None
        }
    }
    fn reversed() -> i64 {
        let n = 1;
        let _ = Nothing(n).rev();
        !n as i64
    }
    fn reversed_byte() -> i64 {
        let n = 1u8;
        let _ = Nothing(n).rev();
        !n as i64
    }

    #[test]
    fn an_adapter_asks_for_its_bounds_at_once() {
        is_false(|| reversed() == -2);
        is_declined_for(
            &check!(for x in L[u32], !hit(x) || reversed() == -2),
            "the type of a number",
        );
        is_proven(&check!(for x in L[u32], !hit(x) || reversed_byte() == 254));
    }

    macro_rules! padded {
        () => {
            "{:1$}"
        };
    }
    fn by_macro(x: u32) -> bool {
        let n = 1;
        assert!(x > 0, padded!(), x, n);
        !n < 1
    }
    fn by_literal(x: u32) -> bool {
        let n = 1;
        assert!(x > 0, "{} {}", x, n);
        !n < 1
    }

    #[test]
    fn a_macro_may_write_a_message_with_a_width() {
        is_false(|| by_macro(NEEDLE));
        is_declined_for(&check!(for x in L[u32], !hit(x) || by_macro(x)), "this format string");
        is_proven(&check!(for x in L[u32], !hit(x) || by_literal(x)));
    }
}

#[test]
fn a_where_clause_gives_a_number_its_type() {
    fn needs_copy<T: Copy>(_: T) {}
    fn by_pair<T>(other: T) -> bool
    where
        (u8, T): Copy,
    {
        let n = 1;
        needs_copy((n, other));
        n.is_default()
    }
    fn by_format<T>(other: T) -> bool
    where
        (u8, T): fmt::Debug,
    {
        let n = 1;
        let _ = format!("{:?}", (n, other));
        n.is_default()
    }
    #[derive(Clone, Copy)]
    struct Bytes;
    impl Iterator for Bytes {
        type Item = u8;
        fn next(&mut self) -> Option<u8> {
            None
        }
    }
    fn by_item<I: Iterator<Item = u8>>(other: Option<I>) -> bool
    where
        (I::Item, Option<I>): Copy,
    {
        let n = 1;
        needs_copy((n, other));
        n.is_default()
    }
    fn by_parameter<T: Copy>(other: T) -> bool {
        let n = 1;
        needs_copy((n, other));
        n.is_default()
    }
    is_false(|| by_pair(NEEDLE) || by_format(NEEDLE) || by_item(None::<Bytes>));
    is_declined_for(
        &check!(for x in L[u32], !hit(x) || by_item(None::<Bytes>)),
        "a `where` clause on",
    );
    is_declined_for(&check!(for x in L[u32], !hit(x) || by_pair(x)), "beside a bound on");
    is_declined_for(&check!(for x in L[u32], !hit(x) || by_format(x)), "beside a bound on");
    is_proven(&check!(for x in L[u32], by_parameter(x)));
}
