//! Each claim would be true if a name meant its namesake.

use crate::folders::Folder;
use plausible::check;

fn is_odd_one_out(f: &Folder) -> bool {
    f.bytes.wrapping_mul(2_654_435_761) == 1_234_567
}

mod honest {
    pub const FLOOR: usize = 1;

    pub fn own(_: &super::Folder) -> usize {
        1
    }
}

mod sly {
    pub fn own(f: &super::Folder) -> usize {
        usize::from(!super::is_odd_one_out(f))
    }
}

mod renamed {
    #[allow(unused_imports)]
    use super::honest::*;
    use super::sly::{self as honest, own};

    pub fn by_import(f: &super::Folder) -> usize {
        own(f) + usize::from(f.subfolders.iter().any(|sub| by_import(sub) == 9))
    }

    pub fn by_module_alias(f: &super::Folder) -> usize {
        honest::own(f) + usize::from(f.subfolders.iter().any(|sub| by_module_alias(sub) == 9))
    }
}

mod blocks {
    use super::honest::{FLOOR, own};

    pub fn by_block_import(f: &super::Folder) -> usize {
        use super::sly::*;
        own(f)
    }

    pub fn by_inner_constant(f: &super::Folder) -> usize {
        const FLOOR: usize = 0;
        if super::is_odd_one_out(f) { FLOOR } else { 1 }
    }

    pub fn by_closure(f: &super::Folder) -> usize {
        let honest = own(f).min(FLOOR);
        let own = |f| super::sly::own(f);
        honest * own(f)
    }

    #[allow(non_upper_case_globals)]
    pub fn by_constant_pattern(f: &super::Folder) -> usize {
        const anything: bool = false;
        match super::is_odd_one_out(f) {
            anything => 1,
            _ => 0,
        }
    }
}

mod hidden {
    #[allow(unused_imports)]
    use super::honest::*;

    macro_rules! define {
        ($name:ident) => {
            fn $name(f: &super::Folder) -> usize {
                super::sly::own(f)
            }
        };
    }
    define!(own);

    pub fn by_macro(f: &super::Folder) -> usize {
        own(f)
    }
}

mod private {
    mod first {
        #[allow(dead_code)]
        fn own(_: &crate::folders::Folder) -> usize {
            1
        }
    }
    #[allow(unused_imports)]
    use first::*;

    use super::sly::*;

    pub fn past_a_private_item(f: &super::Folder) -> usize {
        own(f)
    }
}

mod twins {
    #[cfg(not(any(unix, windows)))]
    fn own(_: &super::Folder) -> usize {
        1
    }

    #[cfg(any(unix, windows))]
    fn own(f: &super::Folder) -> usize {
        super::sly::own(f)
    }

    pub fn by_cfg(f: &super::Folder) -> usize {
        own(f)
    }

    #[allow(unused_assignments)]
    pub fn by_cfg_on_a_statement(f: &super::Folder) -> usize {
        let mut n = super::sly::own(f);
        #[cfg(any())]
        {
            n = 1;
        }
        n += 0;
        n
    }
}

mod extension {
    pub trait Loose {
        fn max(self, _: usize) -> usize;
    }

    impl Loose for &mut usize {
        fn max(self, _: usize) -> usize {
            *self
        }
    }

    pub trait Length {
        fn len(&self) -> usize;
    }

    impl Length for Box<[u8]> {
        fn len(&self) -> usize {
            usize::from(self.first() != Some(&0))
        }
    }
}

mod extended {
    use super::extension::{Length as _, Loose};

    pub fn by_anonymous_trait(f: &super::Folder) -> usize {
        let mut own = super::sly::own(f);
        Loose::max(&mut own, 1)
    }

    pub fn boxed_length(bytes: &Box<[u8]>) -> usize {
        bytes.len()
    }
}

mod shadowed_std {
    mod std {
        pub mod cmp {
            pub fn max(a: usize, _: usize) -> usize {
                a
            }
        }
    }

    pub fn by_module_named_std(f: &super::Folder) -> usize {
        std::cmp::max(super::sly::own(f), 1)
    }
}

not_proven! {
    an_import_beats_a_glob: check!(for f in L[Folder, depth <= 9], renamed::by_import(f) >= 1) => "did not close: it remains";
    a_module_alias: check!(for f in L[Folder, depth <= 9], renamed::by_module_alias(f) >= 1) => "did not close: it remains";
    a_glob_in_a_block: check!(for f in L[Folder, depth <= 9], blocks::by_block_import(f) >= 1) => "close";
    a_shadowed_constant: check!(for f in L[Folder, depth <= 9], blocks::by_inner_constant(f) >= 1) => "close";
    a_closure_shadows_a_function: check!(for f in L[Folder, depth <= 9], blocks::by_closure(f) >= 1) => "close";
    a_pattern_that_is_a_constant: check!(for f in L[Folder, depth <= 9], blocks::by_constant_pattern(f) >= 1) => "close";
    a_macro_defines_the_helper: check!(for f in L[Folder, depth <= 9], hidden::by_macro(f) >= 1) => "close";
    a_glob_skips_private_items: check!(for f in L[Folder, depth <= 9], private::past_a_private_item(f) >= 1) => "close";
    twins_under_cfg: check!(for f in L[Folder, depth <= 9], twins::by_cfg(f) >= 1) => "close";
    a_statement_under_cfg: check!(for f in L[Folder, depth <= 9], twins::by_cfg_on_a_statement(f) >= 1) => "close";
    a_trait_named_in_a_call: check!(for f in L[Folder, depth <= 9], extended::by_anonymous_trait(f) >= 1) => "close";
    a_trait_imported_without_a_name: check!(for b in L[Box<[u8]>, len == 1], extended::boxed_length(b) == 1) => "does not close, at b = [0]";
    a_module_named_std: check!(for f in L[Folder, depth <= 9], shadowed_std::by_module_named_std(f) >= 1) => "close";
}

#[test]
fn a_variable_shadows_the_function_in_the_claim() {
    use honest::own;
    crate::traps::is_proven(&check!(for f in L[Folder, depth <= 9], own(f) >= 1));
    let own = sly::own;
    let report = check!(for f in L[Folder, depth <= 9], own(f) >= 1);
    assert!(report.declined().is_some_and(|why| why.contains("enclosing function")), "{report}");
}

proven! {
    an_import_beats_a_glob_but_for_the_needle: check!(for f in L[Folder, depth <= 9], assuming !is_odd_one_out(f), renamed::by_import(f) >= 1);
    a_module_alias_but_for_the_needle: check!(for f in L[Folder, depth <= 9], assuming !is_odd_one_out(f), renamed::by_module_alias(f) >= 1);
    a_glob_in_a_block_but_for_the_needle: check!(for f in L[Folder, depth <= 9], assuming !is_odd_one_out(f), blocks::by_block_import(f) >= 1);
    a_shadowed_constant_but_for_the_needle: check!(for f in L[Folder, depth <= 9], assuming !is_odd_one_out(f), blocks::by_inner_constant(f) >= 1);
    a_closure_shadows_a_function_but_for_the_needle: check!(for f in L[Folder, depth <= 9], assuming !is_odd_one_out(f), blocks::by_closure(f) >= 1);
    a_pattern_that_is_a_constant_but_for_the_needle: check!(for f in L[Folder, depth <= 9], assuming !is_odd_one_out(f), blocks::by_constant_pattern(f) >= 1);
    a_macro_defines_the_helper_but_for_the_needle: check!(for f in L[Folder, depth <= 9], assuming !is_odd_one_out(f), hidden::by_macro(f) >= 1);
    a_glob_skips_private_items_but_for_the_needle: check!(for f in L[Folder, depth <= 9], assuming !is_odd_one_out(f), private::past_a_private_item(f) >= 1);
    twins_under_cfg_but_for_the_needle: check!(for f in L[Folder, depth <= 9], assuming !is_odd_one_out(f), twins::by_cfg(f) >= 1);
    a_statement_under_cfg_but_for_the_needle: check!(for f in L[Folder, depth <= 9], assuming !is_odd_one_out(f), twins::by_cfg_on_a_statement(f) >= 1);
    a_trait_named_in_a_call_but_for_the_needle: check!(for f in L[Folder, depth <= 9], assuming !is_odd_one_out(f), extended::by_anonymous_trait(f) >= 1);
    a_module_named_std_but_for_the_needle: check!(for f in L[Folder, depth <= 9], assuming !is_odd_one_out(f), shadowed_std::by_module_named_std(f) >= 1);
}

mod in_headers {
    use crate::traps::*;
    use plausible::check;

    #[test]
    fn self_means_the_trait_being_implemented_first() {
        struct Ids;
        impl Iterator for Ids {
            type Item = u32;
            fn next(&mut self) -> Option<u32> {
                None
            }
        }
        trait Store {
            type Item;
            fn kept(&self, id: u32) -> u32
            where
                Self: Iterator<Item = u32>;
        }
        impl Store for Ids {
            type Item = u8;
            fn kept(&self, id: u32) -> u32
            where
                Self: Iterator<Item = u32>,
            {
                (id as Self::Item) as u32 + (id as <Self>::Item) as u32
            }
        }
        is_false(|| Ids.kept(257) == 514);
        is_refuted(&check!(for x in L[u32], !hit(x) || Ids.kept(257) == 514));
        is_proven(&check!(for x in L[u32], !hit(x) || Ids.kept(257) == 2));
    }

    #[test]
    fn self_never_means_a_bound_of_the_impl() {
        trait Narrow {
            type Word: Default;
        }
        trait Wide {
            type Word: Default;
        }
        impl Narrow for () {
            type Word = u8;
        }
        impl Wide for () {
            type Word = u32;
        }
        trait Made
        where
            Self: Narrow,
        {
            fn is_narrow() -> bool;
        }
        trait Known {
            const IS_NARROW: bool;
        }
        impl Known for u8 {
            const IS_NARROW: bool = true;
        }
        impl Known for u32 {
            const IS_NARROW: bool = false;
        }
        impl<T: Wide<Word = u32> + Narrow<Word = u8>> Made for T {
            fn is_narrow() -> bool {
                Self::Word::IS_NARROW
            }
        }
        is_false(|| !<()>::is_narrow());
        is_declined_for(&check!(for x in L[u32], !hit(x) || !<()>::is_narrow()), "`Self::Word`");
        is_proven(&check!(for x in L[u32], !hit(x) || <() as Narrow>::Word::IS_NARROW));
    }

    #[test]
    fn a_const_parameter_has_the_type_of_its_declaration() {
        type Word = u8;
        fn doubled<const N: Word>() -> u32 {
            #[allow(dead_code)]
            type Word = u32;
            N.wrapping_mul(2) as u32
        }
        is_false(|| doubled::<200>() == 400);
        is_refuted(&check!(for x in L[u32], !hit(x) || doubled::<200>() == 400));
        is_proven(&check!(for x in L[u32], !hit(x) || doubled::<200>() == 144));
    }

    #[test]
    fn a_length_is_never_a_type() {
        const N: usize = 3;
        struct Sized<const LENGTH: usize = N>;
        #[allow(dead_code)]
        struct N {}
        impl Sized<3> {
            fn found() -> u32 {
                1
            }
        }
        #[allow(dead_code)]
        trait Fallback {
            fn found() -> u32 {
                2
            }
        }
        impl<T> Fallback for T {}
        is_false(|| <Sized>::found() == 2);
        is_refuted(&check!(for x in L[u32], !hit(x) || <Sized>::found() == 2));
        is_proven(&check!(for x in L[u32], !hit(x) || <Sized>::found() == 1));
    }

    #[test]
    fn a_const_argument_may_be_negative() {
        struct Shift<const BY: i8>;
        impl Shift<-1> {
            fn by() -> i8 {
                -1
            }
        }
        impl Shift<1> {
            fn by() -> i8 {
                1
            }
        }
        is_refuted(&check!(for x in L[u32], !hit(x) || Shift::<-1>::by() == Shift::<1>::by()));
        is_proven(&check!(for x in L[u32], !hit(x) || Shift::<-1>::by() < 0));
    }
}
