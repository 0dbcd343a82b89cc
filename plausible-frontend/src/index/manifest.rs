//! A library's edition and kind, from its manifest. What is not stated plainly, and once, is unknown.

use plausible_lean::CollectVec;
use std::fs;
use std::path::{self, Path};

struct Manifest {
    text: String,
    /// Each key with its table before it, and its value, without quotes or spaces.
    entries: Vec<(String, String)>,
}

/// The edition of the library with this name and root.
pub(super) fn edition_of(name: &str, root: &Path) -> Option<u32> {
    // Past a symbolic link there may be another workspace.
    let as_named = edition_in(name, &manifests_along(&path::absolute(root).ok()?));
    edition_in(name, &manifests_above(root)).filter(|edition| as_named == Some(*edition))
}

/// The edition of the package that holds this file.
pub(super) fn edition_around(file: &Path) -> Option<u32> {
    let manifests = manifests_above(file);
    let own = manifests.first()?;
    edition_in(
        &own.only(&["lib.name"]).or(own.only(&["package.name"]))?.replace('-', "_"),
        &manifests,
    )
}

/// Whether the library with this root is one of procedural macros.
pub(super) fn is_procedural(root: &Path) -> bool {
    manifests_above(root).first().is_some_and(|own| {
        own.only(&["lib.proc-macro", "lib.proc_macro"]) == Some("true")
            || own.only(&["lib.crate-type", "lib.crate_type"]) == Some("[proc-macro]")
    })
}

/// The nearest comes first.
fn manifests_above(root: &Path) -> Vec<Manifest> {
    root.canonicalize().map_or(Vec::new(), |root| manifests_along(&root))
}

fn manifests_along(root: &Path) -> Vec<Manifest> {
    let texts =
        root.ancestors().filter_map(|folder| fs::read_to_string(folder.join("Cargo.toml")).ok());
    texts.map(Manifest::new).collect_vec()
}

fn edition_in(name: &str, manifests: &[Manifest]) -> Option<u32> {
    let own = manifests.first()?;
    let is_named =
        own.only(&["lib.name"]).or(own.only(&["package.name"]))?.replace('-', "_") == name;
    let is_unread = |key: &str| {
        matches!(key, "lib" | "package.workspace")
            || ["\\u", "\\U", "\\x"].iter().any(|escape| key.contains(escape))
    };
    if !is_named || own.entries.iter().any(|(key, _)| is_unread(key)) {
        return None;
    }
    if !own.text.contains("edition") {
        return Some(2015);
    }
    let year = match own.only(&["package.edition", "package.edition.workspace", "lib.edition"])? {
        "true" | "{workspace=true}" => {
            // A package on the way may point to a workspace elsewhere.
            let mut between = manifests.iter().take_while(|manifest| !manifest.is_workspace());
            if between.any(|manifest| manifest.only(&["package.workspace"]).is_some()) {
                return None;
            }
            let mut workspaces = manifests.iter().filter(|manifest| manifest.is_workspace());
            let nearest = workspaces.next()?;
            // One that excludes the package leaves it to the next.
            if nearest.only(&["workspace.exclude"]).is_some() && workspaces.next().is_some() {
                return None;
            }
            nearest.only(&["workspace.package.edition"])?
        }
        year => year,
    };
    year.parse().ok()
}

/// Without its comment, quotes and spaces. What a string has of TOML's own signs becomes a `?`.
fn bare(line: &str) -> String {
    let (mut bare, mut quote, mut letters) = (String::new(), None, line.chars());
    while let Some(letter) = letters.next() {
        match (quote, letter) {
            (None, '#') => break,
            (None, '"' | '\'') => quote = Some(letter),
            (None, ' ' | '\t') => {}
            (Some(open), _) if letter == open => quote = None,
            (Some('"'), '\\') => bare.extend(
                [letter].into_iter().chain(letters.next().filter(char::is_ascii_alphabetic)),
            ),
            (Some(_), '[' | ']' | '{' | '}' | '=' | '.' | ',' | ' ') => bare.push('?'),
            _ => bare.push(letter),
        }
    }
    bare
}

impl Manifest {
    fn new(text: String) -> Manifest {
        let (mut table, mut entries) = (String::new(), Vec::new());
        let (mut is_in_string, mut depth) = (false, 0);
        for line in text.lines() {
            let quotes = line.matches("\"\"\"").count() + line.matches("'''").count();
            // A comment or an escape may hide such quotes, and then nothing is known.
            if quotes > 0 && line.contains(['#', '\\']) {
                return Manifest { text, entries: Vec::new() };
            }
            let is_quoted = is_in_string;
            is_in_string ^= quotes % 2 == 1;
            if is_quoted {
                continue;
            }
            let (line, is_inside_value) = (bare(line), depth > 0);
            depth += line.matches(['[', '{']).count() as isize
                - line.matches([']', '}']).count() as isize;
            if is_inside_value {
                continue;
            }
            if let Some((key, value)) = line.split_once('=').filter(|_| !line.starts_with('[')) {
                entries.push((format!("{table}{key}"), value.to_owned()));
            } else if let Some(name) = line.strip_prefix('[').and_then(|own| own.strip_suffix(']'))
            {
                table = format!("{name}.");
            }
        }
        Manifest { text, entries }
    }

    /// The value that all of these keys agree on.
    fn only(&self, keys: &[&str]) -> Option<&str> {
        let mut wanted = self.entries.iter().filter(|(key, _)| keys.contains(&key.as_str()));
        let (_, first) = wanted.next()?;
        wanted.all(|(_, value)| value == first).then_some(first)
    }

    fn is_workspace(&self) -> bool {
        self.entries.iter().any(|(key, _)| key.starts_with("workspace"))
    }
}

#[cfg(test)]
mod tests {
    use super::{Manifest, edition_in};

    fn edition(package: &str) -> Option<u32> {
        let workspace = "[package]\nedition = '2018'\n[workspace.package]\nedition = '2024'";
        edition_in("a_b", &[package, workspace].map(|text| Manifest::new(text.to_owned())))
    }

    fn edition_after_name(rest: &str) -> Option<u32> {
        edition(&format!("[package]\nname = \"a-b\"\n{rest}"))
    }

    #[test]
    fn an_edition_is_read_by_its_table_and_key() {
        assert_eq!(edition_after_name(""), Some(2015));
        assert_eq!(edition_after_name("\"edition\" = \"2021\""), Some(2021));
        assert_eq!(edition("package.name = 'a_b'\npackage.edition = '2021'"), Some(2021));
        assert_eq!(edition_after_name("edition.workspace = true # was \"2015\""), Some(2024));
        assert_eq!(edition_after_name("edition = { workspace = true }"), Some(2024));
    }

    #[test]
    fn a_package_above_may_name_another_workspace() {
        let edition_under = |above: &str| {
            let own = "[package]\nname = 'a'\nedition.workspace = true";
            let workspace = "[workspace.package]\nedition = '2024'";
            edition_in("a", &[own, above, workspace].map(|text| Manifest::new(text.to_owned())))
        };
        assert_eq!(edition_under("[package]\nname = 'b'"), Some(2024));
        assert_eq!(edition_under("[package]\nworkspace = '../elsewhere'"), None);
    }

    #[test]
    fn one_that_is_not_plain_is_unknown() {
        assert_eq!(edition_after_name("edition = '2015'\n[lib]\nedition = '2021'"), None);
        assert_eq!(edition_after_name("[package.metadata]\nedition = '2021'"), None);
        assert_eq!(edition_after_name("description = '''\nedition = '2021'\n'''"), None);
        assert_eq!(edition_after_name("\"edit\\u0069on\" = '2021'"), None);
        assert_eq!(
            edition_after_name("# '''\nedition = '2015'\nx = '''\nedition = '2021'\n'''"),
            None
        );
        let listed = "[package.metadata]\nall = [\n['package']\n]\nedition = '2021'";
        assert_eq!(edition_after_name(listed), None);
        assert_eq!(edition_after_name("['pack age']\nedition = '2021'"), None);
        assert_eq!(edition("[package]\nname = 'another'\nedition = '2021'"), None);
    }
}
