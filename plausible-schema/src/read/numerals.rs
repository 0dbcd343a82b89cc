//! Numbers as they were written, to tell which were rounded in reading.

use crate::document::Rounded;
use crate::hash::Table;
use crate::number::{Decimal, Num};
use serde_json::Number;
use std::collections::BTreeSet;

/// Significant digits, and the power of ten that the last stands for.
type Digits = (String, i64);

/// The values that were written, by the number that each was read as.
#[derive(Default)]
pub struct Numerals(Table<Num, BTreeSet<Digits>>);

fn digits(numeral: &str) -> Option<Digits> {
    let unsigned = numeral.trim_start_matches(['+', '-']);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = [whole, fraction].concat();
    let significant = all.trim_end_matches('0');
    let shift = (all.len() - significant.len()) as i64 - fraction.len() as i64;
    let sign = if numeral.starts_with('-') { "-" } else { "" };
    all.bytes().all(|byte| byte.is_ascii_digit()).then(|| {
        match significant.trim_start_matches('0') {
            "" => (String::new(), 0),
            digits => {
                let exponent = exponent.parse().unwrap_or(i64::MIN);
                ([sign, digits].concat(), exponent.saturating_add(shift))
            }
        }
    })
}

fn exact_digits(number: Num) -> Option<Digits> {
    let decimal = Decimal::from(number);
    digits(&format!("{}e{}", decimal.digits, decimal.exponent))
}

impl Numerals {
    pub fn note(&mut self, numeral: &str, read_as: &Number) {
        let number = Num::of(read_as);
        self.0.entry(number).or_default().extend(digits(numeral).or_else(|| exact_digits(number)));
    }

    /// Notes each number of a text that is valid JSON.
    pub fn note_json(&mut self, mut text: &str) {
        while let Some(start) = text.find(|next| matches!(next, '"' | '-' | '0'..='9')) {
            text = &text[start..];
            let length = if let Some(inside) = text.strip_prefix('"') {
                let mut is_escaped = false;
                let closing = inside.bytes().position(|byte| {
                    let closes = byte == b'"' && !is_escaped;
                    is_escaped = byte == b'\\' && !is_escaped;
                    closes
                });
                closing.map_or(text.len(), |at| at + 2)
            } else {
                let is_numeric = |next| matches!(next, '0'..='9' | '+' | '-' | '.' | 'e' | 'E');
                let numeral = text.split(|next| !is_numeric(next)).next().unwrap_or(text);
                if let Ok(number) = numeral.parse() {
                    self.note(numeral, &number);
                }
                numeral.len()
            };
            text = &text[length..];
        }
    }

    pub fn rounded(&self) -> Rounded {
        let rounded = self.0.iter().filter_map(|(&number, written)| {
            let only = written.first().filter(|_| written.len() == 1);
            let spelling = only.map(|(digits, exponent)| format!("{digits}e{exponent}"));
            (only != exact_digits(number).as_ref()).then_some((number, spelling))
        });
        rounded.collect()
    }
}
