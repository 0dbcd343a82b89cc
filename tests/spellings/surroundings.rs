//! Claims whose meaning depends on the code around them. Each trap is false only at a needle.

use plausible::check;

type Word = u32;
const LIMIT: usize = 2;

fn hit(x: u32) -> bool { x as u64 * 3 == 22_020_099 }
fn same<T>(value: T) -> T { value }
#[allow(non_snake_case)]
fn Same<T>(value: T) -> T { value }

macro_rules! with_limit { ($claim:expr) => {{ const LIMIT: usize = 5; $claim }} }
macro_rules! at_type { ($ty:ty, $claim:expr) => {{ type Word = $ty; $claim }} }
macro_rules! at_each_type { ($($ty:ty),*; $claim:expr) => { [$(at_type!($ty, $claim)),*] } }
macro_rules! bind { ($name:ident($value:expr)) => { let $name = $value; } }

proven! {
    the_outer_constant: check!(for x in L[u32], !hit(x) || LIMIT == 2);
    the_constant_of_the_macro_around: with_limit!(check!(for x in L[u32], !hit(x) || LIMIT == 5));
    the_outer_alias: check!(for x in L[u32], (if hit(x) { 200 } else { 0 }) as Word + 100 >= 100);
    functions_that_nothing_hides: check!(for x in L[u32], same(x) == Same(x));
    a_range_with_a_cast: check!(for y in 0..=(5u8 / 2 * 2) as u32, for x in L[u32], !hit(x) || y <= 4);
}

not_proven! {
    a_macro_around_hides_the_constant: with_limit!(check!(for x in L[u32], !hit(x) || LIMIT == 2)) => "close";
    a_macro_writes_the_claim_twice: at_each_type!(u16, u32; check!(for x in L[u32], x as Word == x as Word)).into_iter().next().unwrap() => "just once";
    a_macro_binds_the_name: { bind!(same(|x: u32| if hit(x) { 0 } else { x })); check!(for x in L[u32], same(x) == x) } => "enclosing function";
    a_capitalised_variable: { #[allow(non_snake_case)] let Same = |x: u32| if hit(x) { 0 } else { x }; check!(for x in L[u32], Same(x) == x) } => "enclosing function";
    a_range_that_goes_through_floats: check!(for y in 0..=(5 as f32 / 2 as f32 * 2 as f32) as u32, for x in L[u32], !hit(x) || y <= 4) => "it remains to show that `y >=";
}
