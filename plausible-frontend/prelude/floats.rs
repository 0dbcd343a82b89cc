// Floating point. Each operation is some unknown function, so only those are here that give one result every time.

fn is_float<T>() -> bool;
fn float_literal<T>(text: &str) -> T { unknown(text, ()) }

macro_rules! float {
    ($($ty:ident, from $($exact:ident)*;)*) => {$(
        impl Clone for $ty { fn clone(&self) -> $ty { *self } }
        impl Default for $ty { fn default() -> $ty { 0.0 } }
        impl PartialEq for $ty { fn eq(&self, other: &$ty) -> bool { unknown("eq", (*self, *other)) } }
        impl PartialOrd for $ty {
            fn partial_cmp(&self, other: &$ty) -> Option<Ordering> { unknown("partial_cmp", (*self, *other)) }
        }
        impl Display for $ty { fn fmt(&self, f: &mut Formatter) -> FormatResult { f.write_str(unknown::<$ty, &str>("decimal", *self)) } }
        impl FromStr for $ty { type Err = std::num::ParseFloatError; fn from_str(text: &str) -> Result<$ty, Self::Err> { unknown("parse", text) } }
        impl Sum for $ty { fn sum<I: Iterator<Item = $ty>>(source: I) -> $ty { source.fold(-0.0, |a: $ty, b| a + b) } }
        impl Sum<&$ty> for $ty { fn sum<I: Iterator<Item = &$ty>>(source: I) -> $ty { source.fold(-0.0, |a: $ty, b| a + *b) } }
        $(impl From<$exact> for $ty { fn from(value: $exact) -> $ty { value as $ty } })*
        impl $ty {
            pub const NAN: $ty = float_literal("NAN");
            pub const INFINITY: $ty = float_literal("INFINITY");
            pub const NEG_INFINITY: $ty = float_literal("NEG_INFINITY");
            pub const EPSILON: $ty = float_literal("EPSILON");
            pub const MIN: $ty = float_literal("MIN");
            pub const MAX: $ty = float_literal("MAX");
            pub fn is_nan(self) -> bool { self != self }
            pub fn is_finite(self) -> bool { unknown("is_finite", self) }
            pub fn is_infinite(self) -> bool { unknown("is_infinite", self) }
            pub fn abs(self) -> $ty { unknown("abs", self) }
            pub fn sqrt(self) -> $ty { unknown("sqrt", self) }
            pub fn floor(self) -> $ty { unknown("floor", self) }
            pub fn ceil(self) -> $ty { unknown("ceil", self) }
            pub fn round(self) -> $ty { unknown("round", self) }
            pub fn trunc(self) -> $ty { unknown("trunc", self) }
            pub fn fract(self) -> $ty { unknown("fract", self) }
        }
    )*};
}
float! { f32, from i8 u8 i16 u16; f64, from i8 u8 i16 u16 i32 u32 f32; }
