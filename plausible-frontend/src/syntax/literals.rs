//! The values of literals.

use plausible_lean::CollectVec;

#[derive(Debug, Clone, PartialEq)]
pub enum Literal {
    Bool(bool),
    /// With its suffix, if any.
    Int(i128, String),
    Float(String),
    Char(char),
    Text(String),
    Bytes(Vec<u8>),
}

/// None for a C string, and for a number past `i128`.
pub fn value(text: &str) -> Option<Literal> {
    let first = |text: &str| unescaped(text)?.chars().next();
    Some(match text.as_bytes() {
        [b'0'..=b'9', ..] => return number(text),
        [b'\'', ..] => Literal::Char(first(text)?),
        [b'b', b'\'', ..] => Literal::Int(u32::from(first(&text[1..])?).into(), "u8".to_owned()),
        [b'b', ..] => Literal::Bytes(unescaped(&text[1..])?.chars().map(|c| c as u8).collect_vec()),
        [b'"' | b'r', ..] => Literal::Text(unescaped(text)?),
        _ => return None,
    })
}

fn number(text: &str) -> Option<Literal> {
    let text = text.replace('_', "");
    let (radix, rest) = match text.get(..2) {
        Some("0x") => (16, &text[2..]),
        Some("0o") => (8, &text[2..]),
        Some("0b") => (2, &text[2..]),
        _ => (10, &text[..]),
    };
    let (digits, suffix) =
        rest.split_at(rest.find(|c: char| !c.is_digit(radix)).unwrap_or(rest.len()));
    if suffix.is_empty() || suffix.starts_with(['i', 'u']) {
        return Some(Literal::Int(i128::from_str_radix(digits, radix).ok()?, suffix.to_owned()));
    }
    Some(Literal::Float(text))
}

/// What stands between the quotes.
fn unescaped(quoted: &str) -> Option<String> {
    let quoted = quoted.replace("\r\n", "\n");
    if let Some(raw) = quoted.strip_prefix('r') {
        return Some(raw.trim_matches('#').strip_prefix('"')?.strip_suffix('"')?.to_owned());
    }
    let mut rest = quoted.get(1..quoted.len() - 1)?;
    let mut text = String::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        text.push_str(plain);
        let (kind, after) = escape.split_at_checked(1)?;
        let code =
            |digits: &str| char::from_u32(u32::from_str_radix(&digits.replace('_', ""), 16).ok()?);
        let (character, after) = match kind {
            "n" => (Some('\n'), after),
            "r" => (Some('\r'), after),
            "t" => (Some('\t'), after),
            "0" => (Some('\0'), after),
            "\\" | "'" | "\"" => (kind.chars().next(), after),
            "x" => (Some(code(after.get(..2)?)?), &after[2..]),
            "u" => {
                let (digits, after) = after.strip_prefix('{')?.split_once('}')?;
                (Some(code(digits)?), after)
            }
            "\n" => (None, after.trim_start_matches([' ', '\t', '\n', '\r'])),
            _ => return None,
        };
        text.extend(character);
        rest = after;
    }
    Some(text + rest)
}

#[cfg(test)]
mod tests {
    use super::{Literal, value};

    #[test]
    fn each_spelling_has_the_value_that_rustc_gives_it() {
        assert_eq!(value("0o4_755u16"), Some(Literal::Int(0o4_755, "u16".to_owned())));
        assert_eq!(value("0x1f32"), Some(Literal::Int(0x1f32, String::new())));
        assert_eq!(value("1f32"), Some(Literal::Float("1f32".to_owned())));
        assert_eq!(value(r"b'\xff'"), Some(Literal::Int(255, "u8".to_owned())));
        assert_eq!(value("\"a\\\n   \\u{e9}\""), Some(Literal::Text("aé".to_owned())));
        assert_eq!(value(r##"r#"\n"#"##), Some(Literal::Text(r"\n".to_owned())));
    }
}
