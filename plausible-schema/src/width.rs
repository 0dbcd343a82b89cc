//! Formats of numbers, such as `int32` and `uint8`.

use crate::number::{End, Num};

/// The numbers that a machine type holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Width {
    pub low: End,
    pub high: End,
    pub is_whole: bool,
}

impl Width {
    pub fn of(format: &str) -> Option<Width> {
        let end = |value, exclusive| End { value, exclusive };
        let floats = |most: f64| Width {
            low: end(Num::Float(-most), false),
            high: end(Num::Float(most), false),
            is_whole: false,
        };
        let (is_signed, bits) = match format {
            "float" | "float32" => return Some(floats(f32::MAX.into())),
            "double" | "float64" => return Some(floats(f64::MAX)),
            _ => (!format.starts_with('u'), format.strip_prefix('u').unwrap_or(format)),
        };
        let bits: i32 = match bits.strip_prefix("int")? {
            "" => 64,
            bits @ ("8" | "16" | "32" | "64" | "128") => bits.parse().ok()?,
            _ => return None,
        };
        let magnitude = bits - i32::from(is_signed);
        let past = 2f64.powi(magnitude);
        let high = match magnitude {
            ..=64 => end(Num::Int((1 << magnitude) - 1), false),
            _ => end(Num::Float(past), true),
        };
        let low = end(if is_signed { Num::from_float(-past) } else { Num::ZERO }, false);
        Some(Width { low, high, is_whole: true })
    }

    pub fn holds(self, number: Num) -> bool {
        self.low.is_below(number)
            && self.high.is_above(number)
            && (!self.is_whole || number.is_whole())
    }
}
