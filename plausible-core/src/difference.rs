//! Where the `Debug` texts of two values first differ.

/// Shorter texts can be compared by eye.
const LONG: usize = 60;
/// How many characters of each side are shown around the difference.
const EXCERPT: usize = 50;
/// A longer path loses its beginning.
const SHOWN_STEPS: usize = 24;

/// An open bracket, and the part of it that the text has come to.
struct Level<'t> {
    bracket: char,
    index: usize,
    /// A field's name, or a map's key.
    key: Option<&'t str>,
    start: usize,
}

/// Lines that give the path to the first part that differs, and that part on each side.
pub(crate) fn first_difference(left: &str, right: &str) -> Option<String> {
    if left.len().max(right.len()) <= LONG || left == right {
        return None;
    }
    let same = left.char_indices().zip(right.chars()).take_while(|((_, one), other)| one == other);
    let (mut levels, mut quote, mut is_escaped) = (Vec::<Level<'_>>::new(), None, false);
    let (mut part, mut end) = (0, 0);
    for ((at, character), _) in same {
        end = at + character.len_utf8();
        match (quote, character, levels.last_mut()) {
            (Some(_), _, _) if is_escaped => is_escaped = false,
            (Some(_), '\\', _) => is_escaped = true,
            (Some(open), _, _) => quote = (character != open).then_some(open),
            (None, '"' | '\'', _) => quote = Some(character),
            (None, '(' | '[' | '{', _) => {
                levels.push(Level { bracket: character, index: 0, key: None, start: end });
                part = end;
            }
            (None, ')' | ']' | '}', _) => {
                levels.pop();
                part = end;
            }
            (None, ',', Some(level)) => {
                *level = Level { index: level.index + 1, key: None, start: end, ..*level };
                part = end;
            }
            (None, ':', Some(level)) if level.bracket == '{' && level.key.is_none() => {
                (level.key, part) = (Some(left[level.start..at].trim()), end);
            }
            _ => {}
        }
    }
    let steps = levels.iter().skip(levels.len().saturating_sub(SHOWN_STEPS)).map(|level| {
        match (level.key, level.bracket) {
            (Some(name), _) if name.starts_with(char::is_alphabetic) => format!(".{name}"),
            (Some(key), _) => format!("[{key}]"),
            (None, '(') => format!(".{}", level.index),
            (None, _) => format!("[{}]", level.index),
        }
    });
    let root = if levels.len() > SHOWN_STEPS { ".." } else { "root" };
    // In a long string, the excerpt starts a little before the difference.
    let from =
        left[..end].char_indices().rev().nth(EXCERPT / 3).map_or(part, |(at, _)| at.max(part));
    let excerpt = |side: &str| side[from..].trim_start().chars().take(EXCERPT).collect::<String>();
    Some(format!(
        "\nthey first differ at {root}{}:\n  left:  {}\n  right: {}",
        steps.collect::<String>(),
        excerpt(left),
        excerpt(right)
    ))
}
