//! False claims beside a macro that is not expanded, whose rules make more of its input than it shows.
//! A `stmt` that is an item keeps each from being expanded.
#![allow(unused, non_camel_case_types)]

use crate::traps::*;
use plausible::check;

pub trait Ranked {
    fn standing(&self) -> u8 { 1 }
}

pub struct Plain;
impl Ranked for Plain {}

#[test]
fn a_type_may_stand_behind_a_macro() {
    struct Aliased;
    impl Ranked for Aliased {}
    macro_rules! aliased { () => { Aliased }; }
    macro_rules! implement { ($ty:ty, $skipped:stmt) => { impl $ty { fn standing(&self) -> u8 { 2 } } }; }
    implement!(aliased!(), extern {});
    is_false(|| Aliased.standing() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || Aliased.standing() == 1), "might write an `impl`");
    is_proven(&check!(for x in L[u32], !hit(x) || Ranked::standing(&Plain) == 1));
}

mod importing {
    use super::{Plain, Ranked};
    mod inner {
        pub trait Imported: Sized { fn standing(self) -> u8 { 2 } }
        impl Imported for super::Plain {}
    }
    macro_rules! import { ($path:path, $skipped:stmt) => { use $path; }; }
    import!(inner::Imported, extern {});
    pub fn standing() -> u8 { Plain.standing() }
}

#[test]
fn its_rules_may_import_what_it_is_given() {
    is_false(|| importing::standing() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || importing::standing() == 1), "might supply a trait");
    is_proven(&check!(for x in L[u32], !hit(x) || Plain.standing() == 1));
}

mod aliasing {
    macro_rules! alias { ($name:ident, $skipped:stmt) => { type $name = u8; }; }
    alias!(u16, extern {});
    pub fn is_wide() -> bool { u16::MAX as u32 > 255 }
    pub fn is_wider() -> bool { u32::MAX > 255 }
}

#[test]
fn or_name_a_type_like_a_primitive() {
    is_false(aliasing::is_wide);
    is_declined_for(&check!(for x in L[u32], !hit(x) || aliasing::is_wide()), "might supply `u16`");
    is_proven(&check!(for x in L[u32], !hit(x) || aliasing::is_wider()));
}

mod after_a_pointer {
    mod inner {
        pub fn given() -> u8 { 1 }
        pub fn other() -> u8 { 1 }
    }
    pub use inner::*;
    macro_rules! define { ($ty:ty, [$name:ident], $skipped:stmt) => { pub fn $name() -> u8 { 2 } }; }
    define!(fn() -> bool, [given], extern {});
}

#[test]
fn a_functions_type_starts_no_function() {
    is_false(|| after_a_pointer::given() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || after_a_pointer::given() == 1), "might supply `given`");
    is_proven(&check!(for x in L[u32], !hit(x) || after_a_pointer::other() == 1));
}

mod defining {
    macro_rules! define_given { ($name:ident, $skipped:stmt) => { macro_rules! $name { () => { 2 }; } }; }
    define_given!(given_level, extern {});
    macro_rules! define_late { () => { macro_rules! late_level { () => { 2 }; } }; }
    pub(crate) use define_late;
    self::define_late!();

    pub fn given() -> u8 { let own = given_level!(); macro_rules! given_level { () => { 1 }; } own }
    pub fn late() -> u8 { let own = late_level!(); macro_rules! late_level { () => { 1 }; } own }
    pub fn sole() -> u8 { macro_rules! sole_level { () => { 1 }; } sole_level!() }
}

#[test]
fn a_blocks_macro_may_come_after_a_call_of_another() {
    is_false(|| defining::given() == 1 || defining::late() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || defining::given() == 1), "redefines the macro");
    is_declined_for(&check!(for x in L[u32], !hit(x) || defining::late() == 1), "redefines the macro");
    is_proven(&check!(for x in L[u32], !hit(x) || defining::sole() == 1));
}

type Truth = bool;
fn bytes() -> Vec<u8> { vec![1] }

mod declaring {
    macro_rules! declare {
        ($name:ident, $skipped:stmt) => {
            trait $name { fn starts_with(&self, _: &[u8]) -> bool { false } }
            impl $name for Vec<u8> {}
        };
    }
    declare!(Declared, extern {});
    pub fn starts_with_nothing() -> super::Truth { super::bytes().starts_with(&[]) }
}

#[test]
fn its_rules_may_declare_a_trait() {
    is_false(declaring::starts_with_nothing);
    is_declined_for(&check!(for x in L[u32], !hit(x) || declaring::starts_with_nothing()), "might supply a trait");
    is_proven(&check!(for x in L[u32], !hit(x) || vec![1u8].starts_with(&[])));
}

mod projecting {
    trait Filled: Sized { fn is_empty(self) -> bool { false } }
    pub trait Vessel { type Contents; }
    impl Vessel for u8 { type Contents = String; }
    macro_rules! fill { ($ty:ty, $skipped:stmt) => { mod apart { impl super::Filled for $ty {} } }; }
    fill!(<u8 as super::Vessel>::Contents, extern {});
    pub fn is_empty() -> bool { String::new().is_empty() }
}

#[test]
fn an_impl_need_not_name_its_type() {
    is_false(projecting::is_empty);
    is_declined_for(&check!(for x in L[u32], !hit(x) || projecting::is_empty()), "might write an `impl`");
    is_proven(&check!(for x in L[u32], !hit(x) || String::new().is_empty()));
}

mod shadowing {
    mod inner {
        pub fn spelled_out() -> u8 { 1 }
        pub fn left_alone() -> u8 { 1 }
    }
    pub use inner::*;
    #[cfg(debug_assertions)]
    macro_rules! shadow { () => { pub fn spelled_out() -> u8 { 2 } }; }
    #[cfg(not(debug_assertions))]
    macro_rules! shadow { () => { pub fn spelled_out() -> u8 { 3 } }; }
    shadow!();
}

#[test]
fn its_rules_may_spell_out_a_name() {
    is_false(|| shadowing::spelled_out() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || shadowing::spelled_out() == 1), "`shadow` is meant depends on a `cfg`");
    is_proven(&check!(for x in L[u32], !hit(x) || shadowing::left_alone() == 1));
}

mod pasting {
    mod inner {
        pub fn is_pasted() -> u8 { 1 }
        pub fn is_nested() -> u8 { 1 }
        pub fn is_kept() -> u8 { 1 }
    }
    pub use inner::*;
    macro_rules! nested { ($(#[$mark:meta])*) => { $(#[$mark])* pub fn is_nested() -> u8 { 2 } }; }
    macro_rules! like_paste { ($skipped:stmt; $pieces:tt $($items:tt)*) => { $($items)* }; }
    like_paste!(extern {}; [<is_ pasted>] nested!(););
}

#[test]
fn its_input_may_paste_a_name_or_call_another_macro() {
    is_false(|| pasting::is_nested() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || pasting::is_nested() == 1), "might supply `is_nested`");
    is_declined_for(&check!(for x in L[u32], !hit(x) || pasting::is_pasted() == 1), "might supply `is_pasted`");
    is_proven(&check!(for x in L[u32], !hit(x) || pasting::is_kept() == 1));
}

mod retyping {
    macro_rules! unread { ($skipped:stmt; $($items:tt)*) => { $($items)* }; }
    unread!(extern {}; pub type Names = Vec<u8>;);
    #[derive(Debug, plausible::Arbitrary)]
    pub struct Named { pub names: Names }
    #[derive(Debug, plausible::Arbitrary)]
    pub struct Wrapped(pub Names);
    pub fn count(Wrapped(names): &Wrapped) -> usize { names.len() }
}

#[test]
fn it_is_blamed_for_the_type_of_a_field() {
    use retyping::{Named, Wrapped, count};
    is_declined_for(&check!(for x in L[Named], x.names.len() < usize::MAX), "`unread!` might supply `Names`");
    is_declined_for(&check!(for x in L[Wrapped], count(x) < usize::MAX), "`unread!` might supply `Names`");
}
