//! The names that the real `std` has. Its model has fewer, and a name that the model lacks must not
//! be taken for the next thing that happens to bear it.

use super::Namespace;
use crate::words::is_among;
use plausible_lean::CollectVec;
use std::collections::HashMap;

/// `.ci/std-names` writes it. A line is a key and its names. The keys are `type:`, `value:` or
/// `macro:` with a module's path, and `impl:` or `trait:` with a name.
const LISTING: &str = include_str!("../../prelude/names.txt");

thread_local! {
    static LINES: HashMap<&'static str, &'static str> = LISTING.lines().filter_map(|line| line.split_once(' ')).collect();
}

fn names(kind: &str, key: &str) -> impl Iterator<Item = &'static str> + use<> {
    LINES
        .with(|lines| lines.get(format!("{kind}:{key}").as_str()).copied())
        .unwrap_or_default()
        .split(' ')
}

fn kind_of(namespace: Namespace) -> &'static str {
    match namespace {
        Namespace::Type => "type",
        Namespace::Value => "value",
        Namespace::Macro => "macro",
    }
}

pub(super) fn module_has(path: &str, name: &str, namespace: Namespace) -> bool {
    names(kind_of(namespace), path).any(|known| known == name)
}

pub(super) fn any_module_has(name: &str, namespace: Namespace) -> bool {
    let mut lines = LISTING.lines().filter(|line| line.starts_with(kind_of(namespace)));
    lines.any(|line| is_among(line, name))
}

/// Whether the listing has the contents of this module.
pub(super) fn is_listed(module: &str) -> bool {
    ["type", "value"].iter().any(|kind| names(kind, module).any(|name| !name.is_empty()))
}

pub(super) fn types_in(module: &str) -> Vec<String> {
    names("type", module).map(str::to_owned).collect_vec()
}

/// Whether a type with this name has this method or constant of its own.
pub fn type_has(ty: &str, method: &str) -> bool {
    names("impl", ty).any(|known| known == method)
}

pub fn trait_has(name: &str, method: &str) -> bool {
    names("trait", name).any(|known| known == method)
}

/// For the path of a trait that the model lacks. The listing has no supertraits, and none of `std::os`.
pub fn bound_may_give(path: &str, method: &str) -> bool {
    let name = path.rsplit(':').next().unwrap_or_default();
    let parent = match name {
        "BufRead" => "Read",
        "FusedIterator" | "TrustedLen" => "Iterator",
        _ => name,
    };
    trait_has(name, method) || trait_has(parent, method) || path.starts_with("os::")
}
