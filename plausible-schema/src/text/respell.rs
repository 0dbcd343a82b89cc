//! Syntax that real schemas borrow from Python, Go, Java and Rust, as ECMA-262 spells it.

/// The pattern with `(?i)`, `(?P<name>`, `\A`, `\z`, `\Z`, `\pL`, `\x{..}` and `[[:digit:]]` respelled.
///
/// None of these is valid under the `u` flag, so a pattern that is valid comes back unchanged.
pub fn respelled(source: &str) -> String {
    let (mut rest, mut spelled, mut in_class) = (source, String::new(), false);
    // The flags that are on in the innermost open group, and those of the groups around it.
    let (mut flags, mut outer) = (Vec::new(), Vec::new());
    let open = |flags: &[&str]| flags.iter().map(|set| format!("(?{set}:")).collect::<String>();
    while let Some(next) = rest.chars().next() {
        rest = &rest[next.len_utf8()..];
        match next {
            '\\' => spelled += &escape(&mut rest, in_class),
            '[' if in_class => spelled += posix_class(&mut rest).unwrap_or("["),
            '(' if !in_class => {
                if let Some((set, after)) = inline_flags(rest) {
                    spelled += &open(&[set]);
                    flags.push(set);
                    rest = after;
                    continue;
                }
                outer.push(std::mem::take(&mut flags));
                let named = rest.strip_prefix("?P<");
                spelled += if named.is_some() { "(?<" } else { "(" };
                rest = named.unwrap_or(rest);
            }
            // Flags last to the end of their group, through its later alternatives.
            '|' if !in_class => spelled += &[")".repeat(flags.len()), open(&flags)].join("|"),
            ')' if !in_class => {
                spelled += &")".repeat(flags.len() + 1);
                flags = outer.pop().unwrap_or_default();
            }
            _ => {
                in_class = next == '[' || (in_class && next != ']');
                spelled.push(next);
            }
        }
    }
    spelled + &")".repeat(flags.len())
}

/// Takes the `:digit:]` of `[[:digit:]]`, and gives its ranges.
fn posix_class(rest: &mut &str) -> Option<&'static str> {
    let (name, after) = rest.strip_prefix(':')?.split_once(":]")?;
    let ranges = match name {
        "alnum" => "0-9A-Za-z",
        "alpha" => "A-Za-z",
        "ascii" => r"\x00-\x7f",
        "blank" => r"\t\x20",
        "cntrl" => r"\x00-\x1f\x7f",
        "digit" => "0-9",
        "graph" => "!-~",
        "lower" => "a-z",
        "print" => " -~",
        "punct" => r"!-/:-@\[-`{-~",
        "space" => r"\x20\t-\r",
        "upper" => "A-Z",
        "word" => "_0-9A-Za-z",
        "xdigit" => "0-9A-Fa-f",
        _ => return None,
    };
    // With no bracket to close the class, the text is a class of its own in ECMA-262.
    *rest = Some(after).filter(|after| after.contains(']'))?;
    Some(ranges)
}

/// The `i` of `(?i)`, given what follows the opening parenthesis, and the rest.
fn inline_flags(rest: &str) -> Option<(&str, &str)> {
    let rest = rest.strip_prefix('?')?;
    let after = rest.trim_start_matches(['i', 'm', 's', '-']);
    let set = &rest[..rest.len() - after.len()];
    after.strip_prefix(')').filter(|_| !set.is_empty()).map(|after| (set, after))
}

/// Takes what follows a backslash.
fn escape(rest: &mut &str, in_class: bool) -> String {
    let mut ahead = rest.chars();
    let Some(letter) = ahead.next() else { return "\\".to_owned() };
    *rest = ahead.as_str();
    match (letter, ahead.next()) {
        ('A', _) if !in_class => "^".to_owned(),
        ('z' | 'Z', _) if !in_class => "$".to_owned(),
        ('x', Some('{')) => r"\u".to_owned(),
        ('p' | 'P', Some(category @ 'A'..='Z')) => {
            *rest = ahead.as_str();
            format!(r"\{letter}{{{category}}}")
        }
        _ => format!(r"\{letter}"),
    }
}
