//! Lists of names, kept as text with a space between each two.

pub(crate) fn is_among(list: &str, name: &str) -> bool {
    list.split(' ').any(|own| own == name)
}
