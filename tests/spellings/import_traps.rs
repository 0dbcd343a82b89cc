//! False claims about what an import or a glob brings.

#![allow(dead_code, non_upper_case_globals, unused_imports)]

use crate::traps::*;
use plausible::check;

const OUTER: u8 = 2;

#[test]
fn a_glob_takes_no_variant_of_a_private_enum() {
    mod closed {
        enum Private {
            OUTER,
        }
        pub use self::Private::*;
    }
    fn found() -> u8 {
        use closed::*;
        OUTER as u8
    }
    is_false(|| found() == 0);
    is_refuted(&check!(for x in L[u32], !hit(x) || found() == 0));
    is_proven(&check!(for x in L[u32], !hit(x) || found() == 2));
}

#[test]
fn an_import_is_as_private_as_the_one_that_it_renames() {
    mod closed {
        pub const PUBLIC: u8 = 1;
        use self::PUBLIC as Both;
        pub struct Both {}
        pub use self::Both as OUTER;
    }
    fn found() -> u8 {
        use closed::*;
        OUTER
    }
    is_false(|| found() == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || found() == 1));
    is_proven(&check!(for x in L[u32], !hit(x) || found() == 2));
}

#[test]
fn a_private_item_may_have_a_public_twin() {
    mod twins {
        #[cfg(panic = "abort")]
        const OUTER: u8 = 1;
        #[cfg(not(panic = "abort"))]
        pub const OUTER: u8 = 1;
    }
    fn found() -> u8 {
        use twins::*;
        OUTER
    }
    is_false(|| found() == 2);
    is_declined_for(&check!(for x in L[u32], !hit(x) || found() == 2), "depends on a `cfg`");
    mod settled {
        #[cfg(false)]
        const OUTER: u8 = 1;
        #[cfg(true)]
        pub const OUTER: u8 = 1;
    }
    fn found_for_sure() -> u8 {
        use settled::*;
        OUTER
    }
    is_proven(&check!(for x in L[u32], !hit(x) || found_for_sure() == 1));
}

#[test]
fn the_variants_of_an_enum_that_the_model_lacks_hide_other_names() {
    use std::num::FpCategory;
    const Zero: u8 = 9;
    fn by_glob() -> u8 {
        use FpCategory::*;
        Zero as u8
    }
    fn by_name() -> u8 {
        use FpCategory::Zero;
        Zero as u8
    }
    fn of_the_prelude() -> Option<u8> {
        use FpCategory::*;
        Some(9)
    }
    is_false(|| by_glob() == 9 || by_name() == 9);
    is_declined_for(&check!(for x in L[u32], !hit(x) || by_glob() == 9), "might supply `Zero`");
    is_declined_for(&check!(for x in L[u32], !hit(x) || by_name() == 9), "`FpCategory::Zero`");
    is_proven(&check!(for x in L[u32], !hit(x) || of_the_prelude() == Some(9)));
}

#[test]
fn core_has_less_than_std() {
    struct Arc;
    impl Arc {
        fn new(_: u8) -> Box<u8> {
            Box::new(2)
        }
    }
    fn of_core() -> u8 {
        use core::sync::*;
        *Arc::new(1)
    }
    fn of_std() -> u8 {
        use std::sync::*;
        *Arc::new(1)
    }
    is_false(|| of_core() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || of_core() == 1), "might supply `Arc`");
    is_proven(&check!(for x in L[u32], !hit(x) || of_std() == 1));
}

#[test]
fn the_first_prelude_has_less_than_the_latest() {
    struct FromIterator;
    impl FromIterator {
        fn from_iter(_: [u8; 0]) -> Vec<u8> {
            vec![2]
        }
    }
    fn of_first() -> Vec<u8> {
        use std::prelude::v1::*;
        FromIterator::from_iter([0u8; 0])
    }
    fn of_latest() -> Vec<u8> {
        use std::prelude::rust_2024::*;
        FromIterator::from_iter([1u8, 2])
    }
    is_false(|| of_first().is_empty());
    is_refuted(&check!(for x in L[u32], !hit(x) || of_first().is_empty()));
    is_proven(&check!(for x in L[u32], !hit(x) || of_latest().len() == 2));
}

struct Ranked;

impl Ranked {
    fn rank(&self) -> u8 {
        2
    }
}

trait RankedByValue: Sized {
    fn rank(self) -> u8 {
        1
    }
}

impl RankedByValue for Ranked {}

mod outside {
    pub use super::importer::*;
}

mod importer {
    use super::RankedByValue as _;

    pub mod without_the_glob {
        pub fn rank() -> u8 {
            super::super::Ranked.rank()
        }
    }

    pub mod inside {
        use super::super::{Ranked, outside::*};

        pub fn rank() -> u8 {
            Ranked.rank()
        }
    }
}

#[test]
fn a_glob_passes_on_no_trait_that_it_cannot_see() {
    is_false(|| importer::inside::rank() == 1);
    let report = check!(for x in L[u32], !hit(x) || importer::inside::rank() == 1);
    is_declined_for(&report, "may not pass a trait on");
    is_proven(&check!(for x in L[u32], !hit(x) || importer::without_the_glob::rank() == 2));
}

#[test]
fn a_claim_in_a_constant_sees_the_items_of_its_block() {
    const REPORTS: fn() -> [plausible::Report; 2] = || {
        const OUTER: u8 = 1;
        [
            check!(for x in L[u32], !hit(x) || OUTER == 2),
            check!(for x in L[u32], !hit(x) || OUTER == 1),
        ]
    };
    let [of_outer, of_inner] = REPORTS();
    is_refuted(&of_outer);
    is_proven(&of_inner);
}

#[allow(clippy::module_inception)]
mod named_twice {
    pub mod named_twice {
        pub const LEVEL: u8 = 1;
    }
}

mod holder {
    pub mod named_twice {
        pub const LEVEL: u8 = 2;
        pub fn named_twice() {}
    }
}

#[test]
fn an_import_may_start_at_another_of_the_same_name() {
    fn level() -> u8 {
        use named_twice::named_twice;

        use holder::named_twice;
        named_twice::LEVEL
    }
    is_false(|| level() == 1);
    is_refuted(&check!(for x in L[u32], !hit(x) || level() == 1));
    is_proven(&check!(for x in L[u32], !hit(x) || level() == 2));
}

#[allow(clippy::new_ret_no_self)]
mod own_pointers {
    pub struct Box;
    pub struct Arc;

    impl Box {
        fn new(_: u8) -> &'static u8 {
            &2
        }
    }

    impl Arc {
        fn new(_: u8) -> &'static u8 {
            &2
        }
    }

    pub fn past_the_prelude_of_core() -> u8 {
        use core::prelude::v1::*;
        *Box::new(1)
    }

    pub fn past_core_named_std() -> u8 {
        use core as std;
        use std::sync::*;
        *Arc::new(1)
    }

    pub fn of_std() -> u8 {
        use std::sync::*;
        *Arc::new(1)
    }
}

#[test]
fn a_glob_of_core_brings_no_pointer() {
    use own_pointers::{of_std, past_core_named_std, past_the_prelude_of_core};
    is_false(|| past_the_prelude_of_core() == 1);
    let report = check!(for x in L[u32], !hit(x) || past_the_prelude_of_core() == 1);
    is_declined_for(&report, "might supply `Box`");
    is_false(|| past_core_named_std() == 1);
    let report = check!(for x in L[u32], !hit(x) || past_core_named_std() == 1);
    is_declined_for(&report, "might supply `Arc`");
    is_proven(&check!(for x in L[u32], !hit(x) || of_std() == 1));
}

#[test]
fn a_claim_in_an_associated_constant_may_name_a_parameter() {
    trait Flagged {
        const FLAG: bool;
    }
    struct Namesake;
    impl Flagged for Namesake {
        const FLAG: bool = true;
    }
    impl Flagged for u8 {
        const FLAG: bool = false;
    }
    struct Holder<T>(T);
    impl<Namesake: Flagged> Holder<Namesake> {
        const REPORT: fn() -> plausible::Report =
            || check!(for x in L[u32], !hit(x) || Namesake::FLAG);
    }
    is_false(|| u8::FLAG);
    is_declined_for(&Holder::<u8>::REPORT(), "an associated constant");
    is_proven(&check!(for x in L[u32], !hit(x) || Namesake::FLAG));
}

/// Each method is reached by a longer way than its namesake in `std`.
mod rivals {
    pub trait Consume {
        fn consume(&mut self, _: usize) {}
    }
    impl<T> Consume for [T] {}

    pub trait Descriptor {
        #[allow(clippy::wrong_self_convention)]
        fn into_raw_fd(&self) -> i32 {
            0
        }
    }
    impl Descriptor for i32 {}
    impl Descriptor for bool {}
}

#[test]
#[allow(unused_mut)]
fn the_prelude_of_io_brings_the_traits_that_read() {
    use rivals::Consume;
    fn globbed(mut bytes: &[u8]) -> usize {
        use std::io::prelude::*;
        bytes.consume(1);
        bytes.len()
    }
    fn named(mut bytes: &[u8]) -> usize {
        use std::io::prelude::BufRead;
        bytes.consume(1);
        bytes.len()
    }
    is_false(|| globbed(&[1]) == 1 || named(&[1]) == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || globbed(&[1]) == 1), "method `consume`");
    is_declined_for(&check!(for x in L[u32], !hit(x) || named(&[1]) == 1), "method `consume`");
}

#[test]
fn the_prelude_of_io_leaves_alone_what_does_not_read() {
    use rivals::Consume;
    use std::io::prelude::*;
    struct Register(u32);
    impl Register {
        fn read(&self) -> u32 {
            self.0
        }
    }
    fn ordinary(bytes: &[u8], text: &str) -> usize {
        [1u32].consume(1);
        let _ = (text.bytes(), text.lines(), text.split(','), Some(1).take());
        bytes.iter().take(1).chain(bytes).count()
    }
    is_proven(&check!(for x in L[u32], Register(x).read() == x));
    is_proven(&check!(for x in L[u32], !hit(x) || ordinary(&[1], "") == 2));
}

#[test]
fn a_type_that_reads_has_the_provided_methods_of_the_prelude_of_io() {
    use std::io::prelude::*;
    struct Empty;
    impl std::io::Read for Empty {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Ok(0)
        }
    }
    trait Limited {
        fn take(&self, _: u64) -> Empty {
            Empty
        }
    }
    impl Limited for Empty {}
    impl Empty {
        fn limit(&self) -> u64 {
            0
        }
    }
    is_false(|| Empty.take(1).limit() == 0);
    let report = check!(for x in L[u32], !hit(x) || Empty.take(1).limit() == 0);
    is_declined_for(&report, "method `take`");
    is_proven(&check!(for x in L[u32], !hit(x) || Limited::take(&Empty, 1).limit() == 0));
}

#[test]
#[cfg(unix)]
fn a_number_is_a_file_descriptor() {
    use rivals::Descriptor;
    fn globbed() -> i32 {
        use std::os::unix::prelude::*;
        1i32.into_raw_fd()
    }
    fn named() -> i32 {
        use std::os::fd::IntoRawFd;
        1i32.into_raw_fd()
    }
    fn of_another_type() -> i32 {
        use std::os::unix::prelude::*;
        true.into_raw_fd()
    }
    is_false(|| globbed() == 0 || named() == 0);
    is_declined_for(&check!(for x in L[u32], !hit(x) || globbed() == 0), "method `into_raw_fd`");
    is_declined_for(&check!(for x in L[u32], !hit(x) || named() == 0), "method `into_raw_fd`");
    is_proven(&check!(for x in L[u32], !hit(x) || of_another_type() == 0));
}

#[test]
fn an_impl_brings_its_trait_though_the_model_lacks_it() {
    use rivals::Consume;
    struct Claims;
    impl std::io::Read for Claims {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Ok(0)
        }
    }
    impl std::io::BufRead for Claims {
        fn fill_buf(&mut self) -> std::io::Result<&[u8]> {
            Ok(&[])
        }
        fn consume(&mut self, _: usize) {
            let report = check!(for x in L[u32], let mut bytes: &[u8] = &[1], {
                bytes.consume(usize::from(hit(x)));
                bytes.len() == 1
            });
            is_declined_for(&report, "method `consume`");
            is_proven(&check!(for x in L[u32], !hit(x) || [x].len() == 1));
        }
    }
    std::io::BufRead::consume(&mut Claims, 0);
}

#[cfg(unix)]
#[allow(dead_code)]
mod of_the_system {
    use crate::traps::*;
    use plausible::check;
    use std::io::Result;
    use std::ops::Deref;
    use std::os::unix::fs::{DirEntryExt, FileExt};

    struct Disk;
    impl Disk {
        fn ino(&self) -> u64 {
            1
        }
        fn write_all_at(&self, _: &[u8], _: u64) -> Option<()> {
            Some(())
        }
        fn blocks(&self) -> u64 {
            1
        }
    }
    macro_rules! on_disk {
        ($($name:ident)*) => {$(
            struct $name;
            impl Deref for $name {
                type Target = Disk;
                fn deref(&self) -> &Disk {
                    &Disk
                }
            }
        )*};
    }
    on_disk!(Aliased Expanded Unwritable);

    type Listed = Aliased;
    impl DirEntryExt for Listed {
        fn ino(&self) -> u64 {
            2
        }
    }
    macro_rules! second_node {
        () => {
            fn ino(&self) -> u64 {
                2
            }
        };
    }
    impl DirEntryExt for Expanded {
        second_node!();
    }
    impl FileExt for Unwritable {
        fn read_at(&self, _: &mut [u8], _: u64) -> Result<usize> {
            Ok(0)
        }
        fn write_at(&self, _: &[u8], _: u64) -> Result<usize> {
            panic!("it takes no bytes")
        }
    }
    fn writes() -> bool {
        let _ = Unwritable.write_all_at(&[1], 0);
        true
    }

    #[test]
    fn an_impl_of_a_trait_that_is_not_found_gives_more_than_it_spells() {
        is_false(|| Aliased.ino() == 1);
        is_declined_for(&check!(for x in L[u32], !hit(x) || Aliased.ino() == 1), "DirEntryExt");
        is_false(|| Expanded.ino() == 1);
        is_declined_for(&check!(for x in L[u32], !hit(x) || Expanded.ino() == 1), "DirEntryExt");
        is_false(writes);
        is_declined_for(&check!(for x in L[u32], !hit(x) || writes()), "FileExt");
        is_proven(&check!(for x in L[u32], !hit(x) || Unwritable.ino() == Disk.ino()));
        is_proven(&check!(for x in L[u32], !hit(x) || Aliased.blocks() == Expanded.blocks()));
    }
}

#[test]
fn a_glob_of_std_may_bring_what_its_docs_hide() {
    fn from_elem(first: u32, _: usize) -> Vec<u32> {
        vec![first]
    }
    fn hidden() -> usize {
        use std::vec::*;
        from_elem(0u32, 2).len()
    }
    is_false(|| hidden() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || hidden() == 1), "might supply `from_elem`");
    is_proven(&check!(for x in L[u32], !hit(x) || from_elem(0, 2).len() == 1));
}

#[test]
fn our_own_trait_may_answer_first() {
    use plausible::*;
    trait Counted {
        fn hazards(&self) -> usize {
            7
        }
    }
    impl Counted for &[u32] {}
    struct Alone;
    impl Alone {
        fn contains(&self) -> bool {
            true
        }
    }
    fn boxed() -> Box<Alone> {
        Box::new(Alone)
    }
    fn counted(list: &[u32]) -> usize {
        list.hazards()
    }
    is_false(|| counted(&[1]) == 7);
    is_declined_for(
        &check!(for x in L[u32], !hit(x) || counted(&[1]) == 7),
        "the method `hazards`",
    );
    is_proven(&check!(for x in L[u32], !hit(x) || boxed().contains()));
    is_proven(
        &check!(for x in L[u32], vec![x].contains(&x) && Counted::hazards(&&[1u32][..]) == 7),
    );
}
