//! False claims in which the type that rustc expects of an expression changes what it means.

use crate::traps::*;
use plausible::check;
use std::ops::{Deref, Not};

struct Tagged<T> {
    value: T,
    tag: bool,
}

trait Width {
    const IS_WIDE: bool;
}
impl Width for u8 {
    const IS_WIDE: bool = false;
}
impl Width for i32 {
    const IS_WIDE: bool = true;
}
impl<T: Width> Not for Tagged<T> {
    type Output = Tagged<u8>;
    fn not(self) -> Tagged<u8> {
        Tagged { value: 0, tag: T::IS_WIDE }
    }
}
fn is_wide() -> bool {
    let result: Tagged<u8> = !Tagged { value: 1, tag: false };
    result.tag
}

#[test]
fn an_operand_is_expected_to_have_the_type_of_the_result() {
    is_false(|| is_wide());
    is_declined_for(&check!(for x in L[u32], !hit(x) || is_wide()), "the operand of an operator");
    is_proven(&check!(for x in L[u32], !hit(x) || (!Tagged { value: 1, tag: false }).tag));
}

impl<'a> Deref for Tagged<&'a String> {
    type Target = Tagged<&'a str>;
    fn deref(&self) -> &Tagged<&'a str> {
        &Tagged { value: "", tag: true }
    }
}
fn is_dereferenced() -> bool {
    let text = String::new();
    let tagged: &Tagged<&str> = &Tagged { value: &text, tag: false };
    tagged.tag && tagged.value.is_empty()
}

#[test]
fn what_is_borrowed_is_built_at_the_expected_type() {
    fn is_dereferenced_by_hand() -> bool {
        let text = String::new();
        let built = Tagged { value: &text, tag: false };
        let tagged: &Tagged<&str> = built.deref();
        tagged.tag && tagged.value.is_empty()
    }
    is_false(|| is_dereferenced());
    is_declined_for(&check!(for x in L[u32], !hit(x) || is_dereferenced()), "another of its kind");
    is_proven(&check!(for x in L[u32], !hit(x) || is_dereferenced_by_hand()));
}

fn bare<F: FnOnce() -> u8 + Copy>(f: F) -> F {
    f
}
fn from_array<F: FnOnce() -> u8 + Copy>(all: [F; 1]) -> F {
    all[0]
}
fn from_option<F: FnOnce() -> u8 + Copy>(some: Option<F>) -> F {
    some.unwrap()
}
macro_rules! second_count {
    ($name:ident, $count:ident => $made:expr) => {
        #[allow(unused_mut)]
        fn $name() -> u8 {
            let mut $count = 0;
            let mut next = $made;
            next();
            next()
        }
    };
}
second_count!(when_bare, n => bare(move || { n += 1; n }));
second_count!(in_array, n => from_array([move || { n += 1; n }; 1]));
second_count!(in_option, n => from_option(Some(move || { n += 1; n })));

#[test]
fn a_bound_reaches_a_closure_by_some_ways_only() {
    is_false(|| in_array() == 2 || in_option() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || in_array() == 2), "only `FnOnce`");
    is_declined_for(&check!(for x in L[u32], !hit(x) || in_option() == 1), "only `FnOnce`");
    is_proven(&check!(for x in L[u32], !hit(x) || when_bare() == 1));
}

mod through_a_borrow {
    use crate::traps::*;
    use plausible::check;
    use std::mem::take;
    use std::ops::{Deref, DerefMut};

    #[derive(Default)]
    struct Counted(u8, u8);
    impl Deref for Counted {
        type Target = u8;
        fn deref(&self) -> &u8 {
            &self.0
        }
    }
    impl DerefMut for Counted {
        fn deref_mut(&mut self) -> &mut u8 {
            &mut self.0
        }
    }
    fn look(_: &u8) {}
    fn after_call() -> u8 {
        let mut own = Counted(1, 2);
        look(&take(&mut own));
        own.1
    }
    fn after_branch(x: u32) -> u8 {
        let mut own = Counted(1, 2);
        look(&if x > 0 { take(&mut own) } else { return 0 });
        own.1
    }
    fn after_let() -> u8 {
        let mut own = Counted(1, 2);
        let taken = take(&mut own);
        look(&taken);
        own.1
    }

    #[test]
    fn a_call_is_made_at_the_expected_type() {
        is_false(|| after_call() == 0);
        is_false(|| after_branch(NEEDLE) == 0);
        is_declined_for(&check!(for x in L[u32], !hit(x) || after_call() == 0), "are coerced");
        is_declined_for(
            &check!(for x in L[u32], !hit(x) || after_branch(x) == 0),
            "branches become",
        );
        is_proven(&check!(for x in L[u32], !hit(x) || after_let() == 0));
    }

    struct Day;
    struct Night;
    impl Deref for Day {
        type Target = Night;
        fn deref(&self) -> &Night {
            &Night
        }
    }
    impl Deref for Night {
        type Target = Day;
        fn deref(&self) -> &Day {
            &Day
        }
    }
    trait Lit {
        const IS_LIT: bool;
    }
    impl Lit for &Day {
        const IS_LIT: bool = true;
    }
    impl Lit for &Night {
        const IS_LIT: bool = false;
    }
    fn is_lit<T: Lit>(_: impl Fn() -> T, _: T) -> bool {
        T::IS_LIT
    }
    macro_rules! day {
        () => {
            || &Day
        };
    }
    fn when_mixed() -> bool {
        is_lit(day!(), &Night)
    }
    fn second<T: Copy + 'static>(_: impl Fn() -> &'static T, value: &T) -> T {
        *value
    }
    #[allow(unused_parens)]
    fn in_parentheses() -> u8 {
        second((|| &Counted(1, 2)), &3u8)
    }

    #[test]
    fn a_closure_is_checked_after_the_other_arguments() {
        is_false(|| when_mixed());
        is_declined_for(&check!(for x in L[u32], !hit(x) || when_mixed()), "leads back");
        is_proven(&check!(for x in L[u32], !hit(x) || in_parentheses() == 3));
    }
}

mod by_a_marker {
    use crate::traps::*;
    use plausible::check;

    trait Text {
        const IS_OWNED: bool;
    }
    impl Text for str {
        const IS_OWNED: bool = false;
    }
    impl Text for String {
        const IS_OWNED: bool = true;
    }
    fn is_owned<T: Text + ?Sized>(_: &T) -> bool {
        T::IS_OWNED
    }

    #[test]
    fn the_only_impl_coerces_an_argument() {
        #[derive(Clone)]
        struct Holder<T>(T);
        impl Copy for Holder<&str> {}
        fn held<T>(value: T) -> T
        where
            Holder<T>: Copy,
        {
            value
        }
        fn bounded() -> bool {
            is_owned(held(&String::new()))
        }
        fn unbounded() -> bool {
            is_owned(std::convert::identity(&String::new()))
        }
        is_false(|| bounded());
        is_declined_for(&check!(for x in L[u32], !hit(x) || bounded()), "`Copy` for `Holder<_>`");
        is_proven(&check!(for x in L[u32], !hit(x) || unbounded()));
    }

    #[test]
    fn a_where_clause_coerces_an_argument() {
        fn first<A, B>(a: A, _: B) -> A
        where
            (A, B): Copy,
        {
            a
        }
        fn with_clause<'a, T>(text: &'a String, other: T) -> bool
        where
            (&'a str, T): Copy,
        {
            is_owned(first(text, other))
        }
        fn with_bound<T: Copy>(text: &String, other: T) -> bool {
            is_owned(first(text, other))
        }
        is_false(|| with_clause(&String::new(), NEEDLE));
        is_declined_for(
            &check!(for x in L[u32], !hit(x) || with_clause(&String::new(), x)),
            "`Copy` for `(_, _)`",
        );
        is_proven(&check!(for x in L[u32], with_bound(&String::new(), x)));
    }
}
