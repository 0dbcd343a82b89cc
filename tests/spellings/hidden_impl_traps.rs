//! False claims about types whose `Drop`, which panics on the needle, stands far from them.

#![allow(dead_code, non_local_definitions)]

use crate::traps::*;
use plausible::{Report, Verdict, check};

#[track_caller]
fn may_panic(report: &Report) {
    assert_ne!(report.verdict(), Verdict::Proven, "{report}");
    is_declined_for(report, "may overflow or panic");
}

#[test]
fn a_macro_may_be_called_by_another_name() {
    struct Renamed(u32);
    macro_rules! panics_when_dropped {
        ($ty:ty) => {
            impl Drop for $ty {
                fn drop(&mut self) {
                    assert!(!hit(self.0));
                }
            }
        };
    }
    use panics_when_dropped as harmless;
    fn elsewhere() {
        harmless!(Renamed);
    }
    is_false(|| Renamed(NEEDLE).0 == NEEDLE);
    may_panic(&check!(for x in L[u32], Renamed(x).0 == x));
    struct Calm(u32);
    macro_rules! calm_when_dropped {
        ($ty:ty) => {
            impl Drop for $ty {
                fn drop(&mut self) {}
            }
        };
    }
    use calm_when_dropped as calm;
    fn calls_that() {
        calm!(Calm);
    }
    is_proven(&check!(for x in L[u32], Calm(x).0 == x));
}

#[test]
fn a_union_may_hold_code() {
    struct InUnion(u32);
    union Holder {
        bytes: [u8; {
            impl Drop for InUnion {
                fn drop(&mut self) {
                    assert!(!hit(self.0));
                }
            }
            1
        }],
    }
    is_false(|| InUnion(NEEDLE).0 == NEEDLE);
    may_panic(&check!(for x in L[u32], InUnion(x).0 == x));
    struct CalmInUnion(u32);
    union CalmHolder {
        bytes: [u8; {
            impl Drop for CalmInUnion {
                fn drop(&mut self) {}
            }
            1
        }],
    }
    is_proven(&check!(for x in L[u32], CalmInUnion(x).0 == x));
}

pub struct InFile(pub u32);

fn declares_a_file() {
    #[path = "hidden/in_a_function.rs"]
    mod inner;
}

#[test]
fn a_function_may_declare_a_file() {
    is_false(|| InFile(NEEDLE).0 == NEEDLE);
    may_panic(&check!(for x in L[u32], InFile(x).0 == x));
    struct NotInFile(u32);
    is_proven(&check!(for x in L[u32], NotInFile(x).0 == x));
}

pub struct UnderCfg(pub u32);

#[cfg_attr(debug_assertions, path = "hidden/under_a_cfg.rs")]
#[cfg_attr(not(debug_assertions), path = "hidden/under_a_cfg.rs")]
mod either;

#[test]
fn a_file_that_a_cfg_picks_is_searched() {
    is_false(|| UnderCfg(NEEDLE).0 == NEEDLE);
    is_declined_for(&check!(for x in L[u32], UnderCfg(x).0 == x), "depends on a `cfg`");
    struct NotInThatFile(u32);
    impl Drop for NotInThatFile {
        fn drop(&mut self) {}
    }
    is_proven(&check!(for x in L[u32], NotInThatFile(x).0 == x));
}

#[test]
fn a_header_that_is_not_read_may_name_an_alias() {
    struct BehindAlias(u32);
    type Disguise = BehindAlias;
    impl<#[allow(unused)] 'a> Drop for Disguise {
        fn drop(&mut self) {
            assert!(!hit(self.0));
        }
    }
    is_false(|| BehindAlias(NEEDLE).0 == NEEDLE);
    is_declined_for(&check!(for x in L[u32], BehindAlias(x).0 == x), "the syntax");
    struct PlainlyAliased(u32);
    type Nickname = PlainlyAliased;
    impl Drop for Nickname {
        fn drop(&mut self) {}
    }
    is_proven(&check!(for x in L[u32], PlainlyAliased(x).0 == x));
}

#[test]
fn an_impl_in_an_attribute_may_not_be_compiled() {
    struct Quoted;
    trait Weighed {
        fn weight(&self) -> u8 {
            2
        }
    }
    impl Weighed for Quoted {}
    fn elsewhere() {
        #[rustfmt::skip { impl Quoted { fn weight(&self) -> u8 { 1 } } }]
        let _quoting = 0;
    }
    is_false(|| Quoted.weight() == 1);
    is_declined_for(&check!(for x in L[u32], !hit(x) || Quoted.weight() == 1), "in an attribute");
    struct Unquoted;
    impl Weighed for Unquoted {}
    is_proven(&check!(for x in L[u32], !hit(x) || Unquoted.weight() == 2));
}

struct UnderLaterName(u32);
struct UnderInnerModule(u32);

macro_rules! drop_under_later_name {
    () => {
        impl Drop for UnderLaterName {
            fn drop(&mut self) {
                assert!(!hit(self.0));
            }
        }
    };
}

fn renames_a_macro_after_its_use() {
    fn calls_it() {
        renamed_later!();
    }
    use drop_under_later_name as renamed_later;
}

fn calls_the_macro_of_a_module() {
    mod inner {
        macro_rules! from_inner_module {
            () => {
                impl Drop for UnderInnerModule {
                    fn drop(&mut self) {
                        assert!(!hit(self.0));
                    }
                }
            };
        }
        pub(crate) use from_inner_module;
    }
    {
        inner::from_inner_module!();
    }
}

#[test]
fn a_macro_may_get_its_name_inside_a_function() {
    is_false(|| UnderLaterName(NEEDLE).0 == NEEDLE);
    may_panic(&check!(for x in L[u32], UnderLaterName(x).0 == x));
    is_false(|| UnderInnerModule(NEEDLE).0 == NEEDLE);
    may_panic(&check!(for x in L[u32], UnderInnerModule(x).0 == x));
    struct Untouched(u32);
    is_proven(&check!(for x in L[u32], Untouched(x).0 == x));
}

#[test]
fn a_macro_that_is_not_read_may_write_an_impl_for_every_type() {
    struct Plain;
    struct Wrap<T>(T);
    trait Blanketed {}
    trait Unclaimed {}
    macro_rules! blanket {
        ($statement:stmt) => {
            #[allow(non_local_definitions)]
            impl<T> Blanketed for T {}
        };
    }
    blanket! { const _: () = (); }
    trait Near {
        fn rank(&self) -> u8 {
            1
        }
    }
    impl<T: Blanketed> Near for Wrap<T> {}
    trait Aside {
        fn place(&self) -> u8 {
            1
        }
    }
    impl<T: Unclaimed> Aside for Wrap<T> {}
    trait Far {
        fn rank(&self) -> u8 {
            2
        }
        fn place(&self) -> u8 {
            2
        }
    }
    impl<T> Far for &Wrap<T> {}
    is_false(|| (&Wrap(Plain)).rank() == 2);
    is_declined_for(
        &check!(for x in L[u32], !hit(x) || (&Wrap(Plain)).rank() == 2),
        "might write an `impl`",
    );
    is_proven(&check!(for x in L[u32], !hit(x) || (&Wrap(Plain)).place() == 2));
}

#[test]
fn a_union_from_a_trusted_function_may_have_a_drop() {
    union Bits {
        all: u32,
    }
    impl Drop for Bits {
        fn drop(&mut self) {
            // SAFETY: it is the only field.
            assert!(!hit(unsafe { self.all }));
        }
    }
    fn bits(all: u32) -> Bits {
        Bits { all }
    }
    fn number(all: u32) -> u32 {
        all
    }
    is_declined_for(
        &check!(for x in L[u32], { let _own = bits(x); true }; trusting = [bits]),
        "owning a `union",
    );
    is_proven(&check!(for x in L[u32], { let _own = number(x); true }; trusting = [number]));
}
