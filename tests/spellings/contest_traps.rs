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

mod undecided {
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
        is_declined_for(
            &check!(for x in L[u32], !hit(x) || shared_is_called()),
            "`FnOnce<()>` for",
        );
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
        is_declined_for(
            &check!(for x in L[u32], !hit(x) || cloned(&Steps(1)) == 1),
            "which `clone`",
        );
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
}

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

mod machines {
    use super::*;
    use std::iter::{Empty, Once};
    use std::marker::PhantomData;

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
}
