//! False claims in which a condition that the model may misjudge decides between two `impl`s.

use crate::traps::*;
use plausible::check;
use std::ops::{Add, Deref, Index};

struct Wrap<T>(T);

trait Pick<A> {
    fn pick(&self, _: A) -> u8;
}
impl<T: Copy> Pick<i32> for Wrap<T> {
    fn pick(&self, _: i32) -> u8 {
        32
    }
}
impl<T> Pick<u8> for Wrap<T> {
    fn pick(&self, _: u8) -> u8 {
        8
    }
}

#[test]
fn the_impl_that_is_left_gives_a_number_its_type() {
    fn falls_back() -> bool {
        Wrap(Some(String::new())).pick(1) == 32
    }
    is_false(|| falls_back());
    is_declined_for(&check!(for x in L[u32], !hit(x) || falls_back()), "which `impl Pick`");
    is_proven(&check!(for x in L[u32], Wrap(x).pick(1) == 32));
}

impl<T: Copy> Add<(&String,)> for Wrap<T> {
    type Output = bool;
    fn add(self, _: (&String,)) -> bool {
        true
    }
}
impl<T> Add<(&str,)> for Wrap<T> {
    type Output = bool;
    fn add(self, _: (&str,)) -> bool {
        false
    }
}
fn stays_owned() -> bool {
    Wrap(Some(String::new())) + (&String::new(),)
}

#[test]
fn the_impl_that_is_left_coerces_an_argument() {
    is_false(|| stays_owned());
    is_declined_for(&check!(for x in L[u32], !hit(x) || stays_owned()), "which `impl Add`");
    is_proven(&check!(for x in L[u32], Wrap(x) + (&String::new(),)));
}

trait Holder {
    type Held: Pick<i32>;
}
impl Holder for () {
    type Held = Wrap<u32>;
}
fn uses_declared<T: Holder>(held: T::Held) -> bool
where
    T::Held: Pick<u8>,
{
    held.pick(1) == 32
}
fn uses_global(x: u32) -> bool
where
    Wrap<u32>: Pick<u8>,
{
    Wrap(x).pick(1) == 8
}

#[test]
fn where_clauses_are_not_ranked_as_other_bounds_are() {
    fn with_no_clause<T: Holder>(held: T::Held) -> bool {
        held.pick(1) == 32
    }
    is_false(|| self::uses_declared::<()>(Wrap(NEEDLE)) || uses_global(NEEDLE));
    is_declined_for(
        &check!(for x in L[u32], !hit(x) || self::uses_declared::<()>(Wrap(x))),
        "which `impl Pick`",
    );
    is_declined_for(&check!(for x in L[u32], !hit(x) || uses_global(x)), "no type parameter");
    is_proven(&check!(for x in L[u32], with_no_clause::<()>(Wrap(x))));
    is_proven(&check!(for x in L[u32], Wrap(x).pick(1u8) == 8));
}

/// A type whose own `has` needs the bound, and that has a trait's otherwise.
macro_rules! detector {
    ($name:ident, $($bound:tt)*) => {
        struct $name<T>(T);
        #[allow(dead_code)]
        impl<T: $($bound)*> $name<T> {
            fn has(&self) -> bool {
                true
            }
        }
        impl<T> Lacks for $name<T> {}
    };
}
trait Lacks {
    fn has(&self) -> bool {
        false
    }
}
trait Pointer {}
impl Pointer for fn() {}
detector!(IsPointer, Pointer);
detector!(IsFn, Fn());
detector!(IsSigned, Into<i64>);
detector!(IsSize, Into<isize>);
detector!(IsCopy, Copy);

#[test]
fn a_closure_meets_fewer_bounds_than_its_signature_does() {
    fn once<F: FnOnce()>(f: F) -> F {
        f
    }
    is_false(|| IsPointer(|| ()).has() || IsFn(once(|| ())).has());
    is_declined_for(
        &check!(for x in L[u32], !hit(x) || IsPointer(|| ()).has()),
        "whether an `impl` applies",
    );
    is_declined_for(&check!(for x in L[u32], !hit(x) || IsFn(once(|| ())).has()), "`Fn<()>` for");
    is_proven(&check!(for x in L[u32], !IsPointer(x).has() && !Lacks::has(&IsFn(once(|| ())))));
}

#[test]
fn not_every_conversion_that_loses_nothing_exists() {
    is_false(|| IsSigned('a').has() || IsSize(1u16).has());
    is_declined_for(
        &check!(for x in L[u32], !hit(x) || IsSigned('a').has()),
        "`From<char>` for `i64`",
    );
    is_declined_for(
        &check!(for x in L[u32], !hit(x) || IsSize(1u16).has()),
        "`From<u16>` for `isize`",
    );
    is_proven(&check!(for x in L[u32], IsSigned(x).has() && IsSize(1i16).has()));
}

#[test]
fn a_bound_may_be_on_a_type_that_rustc_knows_already() {
    fn apply<T: Default>(f: fn(IsCopy<T>) -> bool) -> (bool, Option<T>) {
        (f(IsCopy(T::default())), None)
    }
    fn copies_text() -> bool {
        let applied: (bool, Option<String>) = apply(|own| own.has());
        applied.0
    }
    is_false(|| copies_text());
    is_declined_for(&check!(for x in L[u32], !hit(x) || copies_text()), "which `has`");
    is_proven(&check!(for x in L[u32], IsCopy(x).has()));
}

struct IsSized<'a, T: ?Sized>(#[allow(dead_code)] &'a T);
#[allow(dead_code)]
impl<T> IsSized<'_, T> {
    fn has(&self) -> bool {
        true
    }
}
impl<T: ?Sized> Lacks for IsSized<'_, T> {}
fn is_sized<T: Deref>(target: &T::Target) -> bool {
    IsSized(target).has()
}

#[test]
fn an_associated_type_may_have_no_size() {
    is_false(|| self::is_sized::<String>(""));
    is_declined_for(
        &check!(for x in L[u32], !hit(x) || self::is_sized::<String>("")),
        "`Sized` for",
    );
    is_proven(&check!(for x in L[u32], IsSized(&x).has() && !IsSized("").has()));
}

#[test]
fn one_trait_may_serve_a_value_and_a_reference_to_it() {
    trait Clones: Sized {
        fn clones(self) -> bool {
            true
        }
    }
    impl<T: Clone> Clones for Wrap<T> {}
    impl<T> Clones for &Wrap<T> {
        fn clones(self) -> bool {
            false
        }
    }
    fn clones_drain(x: u32) -> bool {
        Wrap(vec![x].drain(..)).clones()
    }
    is_false(|| clones_drain(NEEDLE));
    is_declined_for(&check!(for x in L[u32], !hit(x) || clones_drain(x)), "`Clone` for");
    is_proven(&check!(for x in L[u32], Wrap(x).clones()));
}

#[test]
fn a_reference_may_have_an_index_of_its_own() {
    struct Table;
    impl Index<u32> for Table {
        type Output = bool;
        fn index(&self, _: u32) -> &bool {
            &true
        }
    }
    impl Index<u32> for &Table {
        type Output = bool;
        fn index(&self, x: u32) -> &bool {
            if hit(x) { &false } else { &true }
        }
    }
    is_false(|| (&Table)[NEEDLE]);
    is_refuted(&check!(for x in L[u32], (&Table)[x]));
    is_proven(&check!(for x in L[u32], Table[x]));
}

#[test]
fn a_bound_decides_between_an_index_and_that_of_the_target() {
    struct Row<T>(T, Vec<bool>);
    impl<T> Deref for Row<T> {
        type Target = Vec<bool>;
        fn deref(&self) -> &Vec<bool> {
            &self.1
        }
    }
    impl<T: Default> Index<usize> for Row<T> {
        type Output = bool;
        fn index(&self, _: usize) -> &bool {
            &false
        }
    }
    fn reads_target(x: u32) -> bool {
        Row(0..x, vec![true])[0]
    }
    fn names_target(x: u32) -> bool {
        (*Row(0..x, vec![true]))[0]
    }
    is_false(|| reads_target(NEEDLE));
    is_declined_for(&check!(for x in L[u32], !hit(x) || reads_target(x)), "which `impl Index`");
    is_proven(&check!(for x in L[u32], names_target(x)));
}

#[test]
fn a_method_may_lie_behind_many_pointers() {
    struct Far;
    impl Far {
        fn is_near(&self) -> bool {
            false
        }
    }
    #[allow(dead_code)]
    trait Near {
        fn is_near(&self) -> bool {
            true
        }
    }
    impl Near for Far {}
    is_false(|| (&&&&&&&&&&&&Far).is_near());
    is_declined_for(
        &check!(for x in L[u32], !hit(x) || (&&&&&&&&&&&&Far).is_near()),
        "so many pointers",
    );
    is_proven(&check!(for x in L[u32], !hit(x) || !(&&&Far).is_near()));
}
