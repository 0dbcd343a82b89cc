//! False claims about the traits of `std` that its model lacks.

#![allow(dead_code, unused_imports)]

use crate::traps::*;
use plausible::check;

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
