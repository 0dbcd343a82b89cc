// Integers, `bool` and `char`. The solver knows which types have these six traits.

pub trait Scalar: Copy {}
/// A scalar, or a value of `std` that is never looked into and holds nothing of the user's, such as a path.
pub trait Whole {}
pub trait Bits: Scalar {}
/// An integer or a float.
pub trait Number: Copy {}
pub trait Integer: Bits + Number {}
pub trait Widens<T> {}

fn at_most<T>(a: T, b: T) -> bool;
fn widen<A, B>(value: A) -> B;
fn least<T>() -> T;
fn greatest<T>() -> T;
fn bits<T>() -> u32;
fn is_integer<T>() -> bool;
fn is_signed<T>() -> bool;
fn is_bool<T>() -> bool;
// These take and give numbers that need not fit their type.
fn fits<T>(exact: T) -> bool;
fn wrap<T>(exact: T) -> T;
fn exact_add<T>(a: T, b: T) -> T;
fn exact_sub<T>(a: T, b: T) -> T;
fn exact_mul<T>(a: T, b: T) -> T;
fn number<T>(value: i32) -> T { widen(value) }
fn checked<T>(exact: T) -> Option<T> { if fits(copy(&exact)) { Some(exact) } else { None } }
fn saturated<T: Integer>(exact: T) -> T {
    if is_signed::<T>() && exact < least() { least() } else if exact > greatest() { greatest() } else { exact }
}

impl<T: Whole> Clone for T { fn clone(&self) -> T { copy(self) } }
impl<T: Scalar> Default for T { fn default() -> T { if is_bool::<T>() { same(false) } else { number(0) } } }
impl<T: Scalar> PartialEq for T { fn eq(&self, other: &T) -> bool { equal(self, other) } }
impl<T: Scalar> PartialOrd for T {
    fn partial_cmp(&self, other: &T) -> Option<Ordering> { Some(T::cmp(self, other)) }
    fn lt(&self, other: &T) -> bool { !at_most(*other, *self) }
    fn le(&self, other: &T) -> bool { at_most(*self, *other) }
    fn gt(&self, other: &T) -> bool { !at_most(*self, *other) }
    fn ge(&self, other: &T) -> bool { at_most(*other, *self) }
}
impl<T: Scalar> Ord for T {
    fn cmp(&self, other: &T) -> Ordering {
        if *self < *other { Ordering::Less } else if *self > *other { Ordering::Greater } else { Ordering::Equal }
    }
    fn max(self, other: T) -> T { if at_most(self, other) { other } else { self } }
    fn min(self, other: T) -> T { if at_most(self, other) { self } else { other } }
}
impl<A, B: Widens<A>> From<A> for B { fn from(value: A) -> B { widen(value) } }

#[derive(Clone, Copy, PartialEq)]
pub struct TryFromIntError(());
impl<A: Integer, B: Integer> TryFrom<A> for B {
    type Error = TryFromIntError;
    fn try_from(value: A) -> Result<B, TryFromIntError> { checked(widen(value)).ok_or(TryFromIntError(())) }
}

macro_rules! operator {
    ($name:ident $method:ident $assign:ident $update:ident $machine:ident, [$($generics:tt)*] $right:ident, $apply:expr) => {
        pub trait $name<R = Self> { type Output; fn $method(self, other: R) -> Self::Output; }
        pub trait $assign<R = Self> { fn $update(&mut self, other: R); }
        fn $machine<T, R>(a: T, b: R) -> T;
        impl<$($generics)*> $name<$right> for T { type Output = T; fn $method(self, other: $right) -> T { $apply(self, other) } }
        impl<$($generics)*> $name<&$right> for T { type Output = T; fn $method(self, other: &$right) -> T { $apply(self, *other) } }
        impl<$($generics)*> $name<$right> for &T { type Output = T; fn $method(self, other: $right) -> T { $apply(*self, other) } }
        impl<$($generics)*> $name<&$right> for &T { type Output = T; fn $method(self, other: &$right) -> T { $apply(*self, *other) } }
        impl<$($generics)*> $assign<$right> for T { fn $update(&mut self, other: $right) { *self = $apply(*self, other) } }
        impl<$($generics)*> $assign<&$right> for T { fn $update(&mut self, other: &$right) { *self = $apply(*self, *other) } }
    };
}
operator!(Add add AddAssign add_assign machine_add, [T: Number] T, machine_add);
operator!(Sub sub SubAssign sub_assign machine_sub, [T: Number] T, machine_sub);
operator!(Mul mul MulAssign mul_assign machine_mul, [T: Number] T, machine_mul);
operator!(Div div DivAssign div_assign machine_div, [T: Number] T, machine_div);
operator!(Rem rem RemAssign rem_assign machine_rem, [T: Number] T, machine_rem);
operator!(Shl shl ShlAssign shl_assign machine_shl, [T: Integer, R: Integer] R, machine_shl);
operator!(Shr shr ShrAssign shr_assign machine_shr, [T: Integer, R: Integer] R, machine_shr);
operator!(BitAnd bitand BitAndAssign bitand_assign machine_bitand, [T: Bits] T, both);
operator!(BitOr bitor BitOrAssign bitor_assign machine_bitor, [T: Bits] T, either);
operator!(BitXor bitxor BitXorAssign bitxor_assign machine_bitxor, [T: Bits] T, just_one);
fn both<T>(a: T, b: T) -> T { if is_bool::<T>() { if same(copy(&a)) { b } else { same(false) } } else { machine_bitand(a, b) } }
fn either<T>(a: T, b: T) -> T { if is_bool::<T>() { if same(copy(&a)) { same(true) } else { b } } else { machine_bitor(a, b) } }
fn just_one<T>(a: T, b: T) -> T { if is_bool::<T>() { same(unequal(&a, &b)) } else { machine_bitxor(a, b) } }

pub trait Neg { type Output; fn neg(self) -> Self::Output; }
pub trait Not { type Output; fn not(self) -> Self::Output; }
impl<T: Number> Neg for T { type Output = T; fn neg(self) -> T { if is_float::<T>() { unknown("neg", self) } else { machine_sub(number::<T>(0), self) } } }
impl<T: Number> Neg for &T { type Output = T; fn neg(self) -> T { -*self } }
impl<T: Bits> Not for &T { type Output = T; fn not(self) -> T { !*self } }
impl<T: Bits> Not for T {
    type Output = T;
    fn not(self) -> T {
        if is_bool::<T>() { same(if same(self) { false } else { true }) } else { exact_sub(if is_signed::<T>() { number(-1) } else { greatest() }, self) }
    }
}

pub trait Signed: Integer {}
pub trait Unsigned: Integer {}
pub trait Magnitude { type Unsigned: Integer; }
macro_rules! magnitudes {
    ($($signed:ident $unsigned:ident)*) => {$(
        impl Signed for $signed {}
        impl Unsigned for $unsigned {}
        impl Magnitude for $signed { type Unsigned = $unsigned; }
        impl Magnitude for $unsigned { type Unsigned = $unsigned; }
    )*};
}
magnitudes!(i8 u8 i16 u16 i32 u32 i64 u64 i128 u128 isize usize);

fn power<T: Integer>(base: T, exponent: u32) -> T {
    if exponent == 0 { number(1) } else { exact_mul(base, power(base, exact_sub(exponent, 1))) }
}

impl<T: Integer> T {
    pub const MIN: T = least();
    pub const MAX: T = greatest();
    pub const BITS: u32 = bits::<T>();
    pub fn min_value() -> T { least() }
    pub fn max_value() -> T { greatest() }
    pub fn wrapping_add(self, other: T) -> T { wrap(exact_add(self, other)) }
    pub fn wrapping_sub(self, other: T) -> T { wrap(exact_sub(self, other)) }
    pub fn wrapping_mul(self, other: T) -> T { wrap(exact_mul(self, other)) }
    pub fn wrapping_neg(self) -> T { wrap(exact_sub(number(0), self)) }
    pub fn overflowing_add(self, other: T) -> (T, bool) { (wrap(exact_add(self, other)), !fits(exact_add(self, other))) }
    pub fn overflowing_sub(self, other: T) -> (T, bool) { (wrap(exact_sub(self, other)), !fits(exact_sub(self, other))) }
    pub fn wrapping_div(self, other: T) -> T { if is_signed::<T>() && other == number(-1) { wrap(exact_sub(number(0), self)) } else { self / other } }
    pub fn wrapping_rem(self, other: T) -> T { if is_signed::<T>() && other == number(-1) { number(0) } else { self % other } }
    pub fn saturating_add(self, other: T) -> T { saturated(exact_add(self, other)) }
    pub fn saturating_mul(self, other: T) -> T { saturated(exact_mul(self, other)) }
    pub fn saturating_sub(self, other: T) -> T {
        if is_signed::<T>() { saturated(exact_sub(self, other)) } else if self < other { number(0) } else { exact_sub(self, other) }
    }
    pub fn checked_add(self, other: T) -> Option<T> { checked(exact_add(self, other)) }
    pub fn checked_sub(self, other: T) -> Option<T> { checked(exact_sub(self, other)) }
    pub fn checked_mul(self, other: T) -> Option<T> { checked(exact_mul(self, other)) }
    pub fn checked_neg(self) -> Option<T> { checked(exact_sub(number(0), self)) }
    pub fn checked_div(self, other: T) -> Option<T> { if divides(self, other) { Some(machine_div(self, other)) } else { None } }
    pub fn checked_rem(self, other: T) -> Option<T> { if divides(self, other) { Some(machine_rem(self, other)) } else { None } }
    pub fn abs_diff(self, other: T) -> T::Unsigned where T: Magnitude {
        widen(if self < other { exact_sub(other, self) } else { exact_sub(self, other) })
    }
    pub fn div_euclid(self, other: T) -> T {
        let quotient = machine_div(self, other);
        if is_signed::<T>() && machine_rem(self, other) < number(0) { exact_sub(quotient, number(if other > number(0) { 1 } else { -1 })) } else { quotient }
    }
    pub fn rem_euclid(self, other: T) -> T {
        let left = machine_rem(self, other);
        if !is_signed::<T>() || left >= number(0) { left } else if other > number(0) { exact_add(left, other) } else { exact_sub(left, other) }
    }
    pub fn pow(self, exponent: u32) -> T {
        if is_known_zero(exact_sub(self, number(2))) && !is_signed::<T>() { return machine_shl(number::<T>(1), exponent); }
        let exact = if is_known_zero(exponent) { number(1) } else if is_known_zero(exact_sub(exponent, 1)) { self }
            else if is_known_zero(exact_sub(exponent, 2)) { exact_mul(self, self) }
            else if is_known_zero(exact_sub(exponent, 3)) { exact_mul(self, exact_mul(self, self)) }
            else { power(self, exponent) };
        machine_mul(exact, number::<T>(1))
    }
    pub fn count_ones(self) -> u32 { unknown::<T, u32>("count_ones", self).min(bits::<T>()) }
    pub fn leading_zeros(self) -> u32 { unknown::<T, u32>("leading_zeros", self).min(bits::<T>()) }
    pub fn trailing_zeros(self) -> u32 { unknown::<T, u32>("trailing_zeros", self).min(bits::<T>()) }
    pub fn rotate_left(self, by: u32) -> T { unknown("rotate_left", (self, by)) }
    pub fn rotate_right(self, by: u32) -> T { unknown("rotate_right", (self, by)) }
}
impl<T: Signed> T {
    pub fn abs(self) -> T { if self < number(0) { -self } else { self } }
    pub fn wrapping_abs(self) -> T { if self < number(0) { wrap(exact_sub(number(0), self)) } else { self } }
    pub fn checked_abs(self) -> Option<T> { if self < number(0) { checked(exact_sub(number(0), self)) } else { Some(self) } }
    pub fn signum(self) -> T { number(if self < number(0) { -1 } else if self > number(0) { 1 } else { 0 }) }
    pub fn is_negative(self) -> bool { self < number(0) }
    pub fn is_positive(self) -> bool { self > number(0) }
    pub fn unsigned_abs(self) -> T::Unsigned where T: Magnitude { widen(if self < number(0) { exact_sub(number(0), self) } else { self }) }
}
impl<T: Unsigned> T {
    pub fn div_ceil(self, other: T) -> T { exact_add(machine_div(self, other), number(if machine_rem(self, other) > number(0) { 1 } else { 0 })) }
    pub fn is_multiple_of(self, other: T) -> bool { if other == number(0) { self == number(0) } else { machine_rem(self, other) == number(0) } }
    pub fn is_power_of_two(self) -> bool { self != number(0) && unknown("is_power_of_two", self) }
}

macro_rules! in_bytes {
    ($($ty:ident $count:literal, [$($little:literal)*] [$($big:literal)*];)*) => {$(
        impl $ty {
            pub fn to_le_bytes(self) -> [u8; $count] { [$(byte_at(self, $little)),*] }
            pub fn to_be_bytes(self) -> [u8; $count] { [$(byte_at(self, $big)),*] }
            pub fn from_le_bytes(bytes: [u8; $count]) -> $ty { let mut all = 0; $(all = exact_add(all, byte_in::<$ty>(bytes[$little], $little));)* wrap(all) }
            pub fn from_be_bytes(bytes: [u8; $count]) -> $ty { let mut all = 0; $(all = exact_add(all, byte_in::<$ty>(bytes[$little], $big));)* wrap(all) }
        }
    )*};
}
fn byte_at<T>(whole: T, position: u32) -> u8 { wrap(widen(machine_shr::<T, u32>(whole, 8 * position))) }
fn byte_in<T>(byte: u8, position: u32) -> T { widen(exact_mul(widen::<u8, u128>(byte), 1 << (8 * position))) }
in_bytes! {
    u16 2, [0 1] [1 0]; u32 4, [0 1 2 3] [3 2 1 0]; u64 8, [0 1 2 3 4 5 6 7] [7 6 5 4 3 2 1 0];
    i16 2, [0 1] [1 0]; i32 4, [0 1 2 3] [3 2 1 0]; i64 8, [0 1 2 3 4 5 6 7] [7 6 5 4 3 2 1 0];
}
fn divides<T: Integer>(a: T, b: T) -> bool { b != number(0) && !(is_signed::<T>() && b == number(-1) && a == least()) }
fn is_known_zero<T>(value: T) -> bool;

impl bool {
    pub fn then<T, F: FnOnce() -> T>(self, make: F) -> Option<T> { if self { Some(make()) } else { None } }
    pub fn then_some<T>(self, value: T) -> Option<T> { if self { Some(value) } else { None } }
}

macro_rules! ascii {
    ($($ty:ident),*) => {$(
        impl $ty {
            pub fn is_ascii(&self) -> bool { (*self as u32) < 128 }
            pub fn is_ascii_digit(&self) -> bool { matches!(*self as u32, 48..=57) }
            pub fn is_ascii_uppercase(&self) -> bool { matches!(*self as u32, 65..=90) }
            pub fn is_ascii_lowercase(&self) -> bool { matches!(*self as u32, 97..=122) }
            pub fn is_ascii_alphabetic(&self) -> bool { self.is_ascii_uppercase() || self.is_ascii_lowercase() }
            pub fn is_ascii_alphanumeric(&self) -> bool { self.is_ascii_alphabetic() || self.is_ascii_digit() }
            pub fn is_ascii_hexdigit(&self) -> bool { matches!(*self as u32, 48..=57 | 65..=70 | 97..=102) }
            pub fn is_ascii_control(&self) -> bool { matches!(*self as u32, 0..=31 | 127) }
            pub fn is_ascii_graphic(&self) -> bool { matches!(*self as u32, 33..=126) }
            pub fn is_ascii_punctuation(&self) -> bool { self.is_ascii_graphic() && !self.is_ascii_alphanumeric() }
            pub fn is_ascii_whitespace(&self) -> bool { matches!(*self as u32, 9 | 10 | 12 | 13 | 32) }
            pub fn to_ascii_uppercase(&self) -> $ty { if self.is_ascii_lowercase() { widen(*self as u32 - 32) } else { *self } }
            pub fn to_ascii_lowercase(&self) -> $ty { if self.is_ascii_uppercase() { widen(*self as u32 + 32) } else { *self } }
        }
    )*};
}
ascii!(u8, char);
impl char {
    pub fn len_utf8(self) -> usize { match self as u32 { ..0x80 => 1, ..0x800 => 2, ..0x10000 => 3, _ => 4 } }
    pub fn from_u32(code: u32) -> Option<char> { if matches!(code, ..0xD800 | 0xE000..=0x10FFFF) { Some(widen(code)) } else { None } }
    pub fn to_digit(self, radix: u32) -> Option<u32> {
        assert!(2 <= radix && radix <= 36);
        let digit = match self as u32 { code @ 48..=57 => code - 48, code @ 65..=90 => code - 55, code @ 97..=122 => code - 87, _ => 36 };
        if digit < radix { Some(digit) } else { None }
    }
    pub fn is_digit(self, radix: u32) -> bool { self.to_digit(radix).is_some() }
    pub fn from_digit(digit: u32, radix: u32) -> Option<char> {
        assert!(radix <= 36);
        if digit < radix { Some(widen(digit + if digit < 10 { 48 } else { 87 })) } else { None }
    }
    pub fn is_numeric(self) -> bool { unknown("is_numeric", self) }
    pub fn is_uppercase(self) -> bool { unknown("is_uppercase", self) }
    pub fn is_lowercase(self) -> bool { unknown("is_lowercase", self) }
    pub fn is_control(self) -> bool { matches!(self as u32, 0..=31 | 127..=159) }
    pub fn is_whitespace(self) -> bool { unknown("is_whitespace", self) }
    pub fn is_alphabetic(self) -> bool { unknown("is_alphabetic", self) }
    pub fn is_alphanumeric(self) -> bool { unknown("is_alphanumeric", self) }
}
