//! Exact numbers. A float stands for the shortest decimal that reads back as it, so `0.1` is a tenth.

use num_bigint::BigInt;
use num_integer::Integer;
use serde_json::{Number, Value};
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

/// A JSON number by value: `1.0` and `1` are one `Num`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Num {
    /// In `i64::MIN..=u64::MAX`.
    Int(i128),
    /// Finite, and not an `Int`.
    Float(f64),
}

impl Num {
    pub const ZERO: Num = Num::Int(0);
    pub const ONE: Num = Num::Int(1);

    pub fn of(number: &Number) -> Num {
        match number.as_i64().map(i128::from).or(number.as_u64().map(i128::from)) {
            Some(int) => Num::Int(int),
            None => Num::from_float(number.as_f64().unwrap_or(f64::MAX)),
        }
    }

    pub fn from_float(float: f64) -> Num {
        let fits = float.fract() == 0.0 && (i64::MIN as f64..u64::MAX as f64).contains(&float);
        if fits { Num::Int(float as i128) } else { Num::Float(float) }
    }

    pub fn to_float(self) -> f64 {
        match self {
            Num::Int(int) => int as f64,
            Num::Float(float) => float,
        }
    }

    pub fn to_json(self) -> Value {
        match self {
            Num::Int(int) if int < 0 => Value::from(int as i64),
            Num::Int(int) => Value::from(int as u64),
            Num::Float(float) => Value::from(float),
        }
    }

    pub fn is_whole(self) -> bool {
        self.to_float().fract() == 0.0
    }

    pub fn is_multiple_of(self, step: Num) -> bool {
        match (self, step) {
            (Num::Int(int), Num::Int(step)) => int % step == 0,
            (_, Num::ONE) => self.is_whole(),
            _ => Decimal::from(self).is_multiple_of(&step.into()),
        }
    }
}

impl Eq for Num {}

impl Hash for Num {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match *self {
            Num::Int(int) => (0u8, int < 0, int as u64).hash(state),
            Num::Float(float) => (1u8, float.to_bits()).hash(state),
        }
    }
}

impl Ord for Num {
    fn cmp(&self, other: &Num) -> Ordering {
        match (*self, *other) {
            (Num::Int(a), Num::Int(b)) => a.cmp(&b),
            (Num::Float(a), Num::Float(b)) => a.total_cmp(&b),
            // The two are never equal, so the floor settles it.
            (Num::Int(int), Num::Float(float)) if int <= float.floor() as i128 => Ordering::Less,
            (Num::Int(_), Num::Float(_)) => Ordering::Greater,
            (Num::Float(_), Num::Int(_)) => other.cmp(self).reverse(),
        }
    }
}

impl PartialOrd for Num {
    fn partial_cmp(&self, other: &Num) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// One end of a range of numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct End {
    pub value: Num,
    pub exclusive: bool,
}

impl End {
    pub fn is_below(self, number: Num) -> bool {
        self.value < number || (!self.exclusive && self.value == number)
    }

    pub fn is_above(self, number: Num) -> bool {
        self.value > number || (!self.exclusive && self.value == number)
    }

    /// The end of the range on the other side of this one.
    pub fn flipped(self) -> End {
        End { exclusive: !self.exclusive, ..self }
    }
}

/// `digits * 10^exponent`.
#[derive(Debug, Clone)]
pub struct Decimal {
    pub digits: BigInt,
    pub exponent: i32,
}

impl From<Num> for Decimal {
    fn from(number: Num) -> Decimal {
        match number {
            Num::Int(int) => Decimal::new(int, 0),
            Num::Float(float) => {
                let text = format!("{float:e}");
                let (mantissa, exponent) = text.split_once('e').expect("`e` has an exponent");
                let places = mantissa.split_once('.').map_or(0, |(_, places)| places.len());
                let digits = mantissa.replace('.', "").parse().expect("17 digits at most");
                Decimal::new(digits, exponent.parse::<i32>().expect("an exponent") - places as i32)
            }
        }
    }
}

impl Decimal {
    pub fn new(digits: i128, exponent: i32) -> Decimal {
        Decimal { digits: digits.into(), exponent }
    }

    fn digits_at(&self, exponent: i32) -> BigInt {
        &self.digits * BigInt::from(10).pow(self.exponent.abs_diff(exponent))
    }

    fn aligned(&self, other: &Decimal) -> (BigInt, BigInt) {
        let exponent = self.exponent.min(other.exponent);
        (self.digits_at(exponent), other.digits_at(exponent))
    }

    pub fn is_multiple_of(&self, step: &Decimal) -> bool {
        let (digits, step) = self.aligned(step);
        digits.is_multiple_of(&step)
    }

    pub fn lcm(&self, other: &Decimal) -> Decimal {
        let (a, b) = self.aligned(other);
        Decimal { digits: a.lcm(&b), exponent: self.exponent.min(other.exponent) }
    }

    pub fn times(&self, count: &BigInt) -> Decimal {
        Decimal { digits: &self.digits * count, exponent: self.exponent }
    }

    /// How many of this step make the first multiple that is not below a lower end.
    pub fn steps_from(&self, low: End) -> BigInt {
        let (end, step) = Decimal::from(low.value).aligned(self);
        if low.exclusive { end.div_floor(&step) + 1 } else { Integer::div_ceil(&end, &step) }
    }

    /// How many of this step make the last multiple that is not above an upper end.
    pub fn steps_to(&self, high: End) -> BigInt {
        self.steps_from(high.flipped()) - 1
    }

    /// The JSON number with exactly this value, if `serde_json` has one.
    pub fn to_num(&self) -> Option<Num> {
        let (digits, one) = self.aligned(&Decimal::new(1, 0));
        if let Ok(int) = i128::try_from(&digits / &one)
            && (i128::from(i64::MIN)..=u64::MAX.into()).contains(&int)
            && digits.is_multiple_of(&one)
        {
            return Some(Num::Int(int));
        }
        let float: f64 = format!("{}e{}", self.digits, self.exponent).parse().ok()?;
        let number = Num::from_float(Some(float).filter(|float| float.is_finite())?);
        let (read_back, exact) = Decimal::from(number).aligned(self);
        (read_back == exact).then_some(number)
    }
}
