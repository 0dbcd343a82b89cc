//! The type that rustc gives each variable.

use std::collections::BTreeSet;

/// The words and the references in a type, without paths and lifetimes.
fn shape(ty: &str) -> Vec<String> {
    let spaced = ty.replace('&', " & ").replace("usize::MAX", &usize::MAX.to_string());
    let parts = spaced.split(|mark: char| !mark.is_alphanumeric() && !"_:&'-".contains(mark));
    let names =
        parts.filter(|part| !part.starts_with('\'')).filter_map(|part| part.rsplit(':').next());
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

/// Those of the variables with this name in one body. None for one that has become a constant.
fn types_of<'t>(name: &str, body: &'t str) -> Vec<Option<&'t str>> {
    let note = format!("debug {name} => ");
    let values = body.lines().filter_map(|line| line.trim().strip_prefix(&note)?.strip_suffix(';'));
    let declared = |value: &'t str| {
        if let Some(literal) = value.strip_prefix("const ") {
            let is_number = literal.starts_with(|first: char| first.is_ascii_digit());
            return literal.rsplit_once('_').filter(|_| is_number).map(|(_, suffix)| suffix);
        }
        let declaration = format!(" {value}: ");
        let mut locals = body.lines().filter(|line| line.trim().starts_with("let "));
        locals.find_map(|line| Some(line.split_once(&declaration)?.1)).or_else(|| {
            let rest = body.lines().next()?.split_once(&declaration[1..])?.1;
            rest.split(", _").next()?.split(") -> ").next()
        })
    };
    // The others are a closure's captures, which are declared outside it.
    values.filter(|value| !value.starts_with('(')).map(declared).collect()
}

/// How many of our variables rustc has too, and those to which it gives another type.
pub fn compare(ours: &[(String, String)], bodies: &[&str]) -> (usize, Vec<String>) {
    let (mut compared, mut differences) = (0, Vec::new());
    for (name, ty) in ours.iter().collect::<BTreeSet<_>>() {
        let theirs: Option<Vec<&str>> =
            bodies.iter().flat_map(|body| types_of(name, body)).collect();
        // Code that cannot be reached has no MIR.
        let count = ours.iter().filter(|(other, _)| other == name).count();
        let Some(theirs) = theirs.filter(|theirs| theirs.len() >= count) else { continue };
        compared += 1;
        if theirs.iter().all(|own| shape(own) != shape(ty)) {
            differences.push(format!("rustc has `{name}` as {theirs:?}, and we have it as `{ty}`"));
        }
    }
    (compared, differences)
}
