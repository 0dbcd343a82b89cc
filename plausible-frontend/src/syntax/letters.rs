//! Which names can be compared as they are written.

use std::ops::RangeInclusive;

/// Unicode normalisation leaves any word that is made of these as it is.
const STABLE_LETTERS: [RangeInclusive<char>; 16] = [
    '\0'..='\u{24f}',        // Latin
    '\u{1e00}'..='\u{1eff}', // Latin, with more accents
    '\u{386}'..='\u{386}',   // Greek
    '\u{388}'..='\u{3ce}',   // Greek
    '\u{400}'..='\u{47f}',   // Cyrillic
    '\u{531}'..='\u{587}',   // Armenian
    '\u{5d0}'..='\u{5ea}',   // Hebrew
    '\u{621}'..='\u{64a}',   // Arabic
    '\u{671}'..='\u{6d3}',   // Arabic
    '\u{900}'..='\u{93b}',   // Devanagari, up to the nukta
    '\u{93d}'..='\u{950}',   // Devanagari
    '\u{10d0}'..='\u{10fa}', // Georgian
    '\u{3041}'..='\u{3096}', // Hiragana
    '\u{30a1}'..='\u{30fc}', // Katakana
    '\u{4e00}'..='\u{9fff}', // Han
    '\u{ac00}'..='\u{d7a3}', // Hangul
];

/// rustc takes names for the same if Unicode normalisation does.
pub fn has_one_spelling(name: &str) -> bool {
    name.is_ascii()
        || name.chars().all(|letter| STABLE_LETTERS.iter().any(|own| own.contains(&letter)))
}
