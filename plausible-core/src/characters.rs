//! The order of characters by simplicity, in which a tape holds them.

/// The printable ASCII characters, simplest first. All others follow in code point order.
pub(crate) const PRINTABLE: &[u8; 95] =
    b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 \
    !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
const SURROGATES: u32 = 0x800;
pub(crate) const LAST_ORDINAL: u32 = char::MAX as u32 - SURROGATES;

pub(crate) fn char_at(ordinal: u32) -> char {
    let code = match ordinal {
        0..95 => PRINTABLE[ordinal as usize].into(),
        95..127 => ordinal - 95,
        127..0xD800 => ordinal,
        _ => ordinal.min(LAST_ORDINAL) + SURROGATES,
    };
    char::from_u32(code).expect("surrogates are stepped over")
}

pub(crate) fn ordinal_of(character: char) -> u32 {
    match character as u32 {
        code @ 0..32 => code + 95,
        code @ 32..127 => {
            PRINTABLE.iter().take_while(|&&byte| u32::from(byte) != code).count() as u32
        }
        code @ 127..0xD800 => code,
        code => code - SURROGATES,
    }
}
