//! The variables that every case is a function of, and values for them.

use plausible_prover::Value;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub type Random = Xoshiro256PlusPlus;

pub const VARIABLES: [(&str, &str); 12] = [
    ("xs", "Vec<u8>"),
    ("ys", "Vec<u8>"),
    ("a", "u8"),
    ("b", "u8"),
    ("i", "i8"),
    ("j", "i8"),
    ("n", "usize"),
    ("o", "Option<u8>"),
    ("s", "String"),
    ("t", "String"),
    ("c", "char"),
    ("x", "u32"),
];

/// A value for each variable, as Rust and as the prover has it.
pub struct Input(pub Vec<(String, Value)>);

impl Input {
    pub fn written(&self, variable: &str) -> &str {
        &self.0[VARIABLES.iter().position(|(name, _)| *name == variable).unwrap()].0
    }
    pub fn arguments(&self) -> String {
        self.0.iter().map(|(written, _)| written.as_str()).collect::<Vec<_>>().join(", ")
    }
}

/// Small numbers are often equal, and the ends of a type are where models go wrong.
fn number(random: &mut Random, least: i128, most: i128) -> (String, Value) {
    let number = match random.random_range(0..10) {
        0..6 => random.random_range(least.max(-3)..=4),
        6 | 7 => *[least, least + 1, most - 1, most].choose(random).unwrap(),
        _ => random.random_range(least..=most),
    };
    (number.to_string(), Value::Int(number))
}

fn value(random: &mut Random, ty: &str) -> (String, Value) {
    match ty {
        "u8" => number(random, 0, 255),
        "i8" => number(random, -128, 127),
        "u32" => number(random, 0, u32::MAX.into()),
        "usize" => number(random, 0, 7),
        "Vec<u8>" => {
            let length = random.random_range(0..6);
            let (written, values): (Vec<_>, _) = (0..length).map(|_| value(random, "u8")).unzip();
            (format!("vec![{}]", written.join(", ")), Value::list(values))
        }
        "Option<u8>" if random.random_bool(0.3) => ("None".to_owned(), Value::tree(0, Vec::new())),
        "Option<u8>" => {
            let (written, inner) = value(random, "u8");
            (format!("Some({written})"), Value::tree(1, vec![inner]))
        }
        "char" => {
            let characters: Vec<char> = "/09:@AFGZ[`afgz{ \t\n\x0b\x7fé€𝄞".chars().collect();
            let character = *characters.choose(random).unwrap();
            (format!("{character:?}"), Value::Int(u32::from(character).into()))
        }
        _ => {
            let text = *["", "a", "ab", "b", "aba", " a ", "Zé", "ß", "12"].choose(random).unwrap();
            (format!("String::from({text:?})"), Value::Text(text.into()))
        }
    }
}

pub fn draw(seed: u64, count: usize) -> Vec<Input> {
    let mut random = Random::seed_from_u64(seed);
    (0..count).map(|_| Input(VARIABLES.map(|(_, ty)| value(&mut random, ty)).into())).collect()
}
