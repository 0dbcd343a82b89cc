//! A `#[property]` is read with its signature. Each here is true only so.

use std::process::Command;

trait Kind: Sized {
    fn kind(self) -> &'static str;
}

macro_rules! kinds {
    ($($ty:ty: $kind:literal),*) => {$(
        impl Kind for $ty {
            fn kind(self) -> &'static str {
                $kind
            }
        }
    )*};
}

kinds!(&str: "borrowed", &String: "owned", &[u8]: "borrowed", &Vec<u8>: "owned");
kinds!(&u32: "borrowed", u32: "owned", u64: "long", i32: "default");

fn kind_of<T: Kind>(value: T) -> &'static str {
    value.kind()
}

#[allow(unused_macros)]
macro_rules! limit {
    () => {
        4_000_000_000u32
    };
}

mod stated {
    use super::{Kind, kind_of};

    macro_rules! limit {
        () => {
            1_000_000u32
        };
    }

    #[plausible::property(seed = 1)]
    fn a_range_sees_the_latest_macro(#[within(0..limit!())] x: u32) -> bool {
        x < 1_000_000
    }

    macro_rules! law {
        ($name:ident, $other:ident: $ty:ty) => {
            #[plausible::property(seed = 1)]
            fn $name(x: u32, #[within(0..1_000_000)] $other: $ty) -> bool {
                x as u64 + $other as u64 >= $other as u64
            }
        };
    }
    law!(a_macro_may_write_one, y: u32);
    law!(but_not_with_two_variables_of_one_name, x: u32);

    #[plausible::property(seed = 1)]
    fn one_that_is_called() -> bool {
        true
    }

    #[plausible::property(seed = 1)]
    fn a_call_of_another_is_one_of_its_test(x: u32) {
        if x as u64 > u32::MAX as u64 {
            let _ = one_that_is_called();
        }
    }

    #[plausible::property(seed = 1)]
    fn a_str_is_no_string(text: &str) -> bool {
        text.kind() == "borrowed"
    }

    #[plausible::property(seed = 1)]
    fn a_slice_is_no_vector(bytes: &[u8]) -> bool {
        bytes.kind() == "borrowed"
    }

    #[plausible::property(seed = 1)]
    fn a_pattern_binds(ref whole: u32, (part, _): (u32, u8)) -> bool {
        whole.kind() == "borrowed" && part.kind() == "owned"
    }

    #[plausible::property(seed = 1)]
    fn a_range_has_the_type_of_its_parameter(#[within(0..1_000_000_000)] x: u64) {
        assert!(kind_of(x) == "long");
    }

    #[plausible::property(seed = 1)]
    fn r#the_result_fixes_a_type(x: u32) -> Result<u64, ()> {
        let step = if x > 9 { 2_000_000_000 } else { 0 };
        Ok(step + step)
    }
}

#[test]
fn each_is_proven_or_declined_as_it_says() {
    let mut tests = Command::new(std::env::current_exe().unwrap());
    let output = tests.args(["properties::stated::", "--show-output"]).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert_eq!(printed.lines().filter(|line| line.starts_with("proven:")).count(), 8, "{printed}");
    assert!(printed.contains("both a macro and its caller write `x`"), "{printed}");
    assert!(printed.contains("a call of the property `one_that_is_called`"), "{printed}");
}
