//! Other crates' containers and scalars as plain fields. Each has a feature named for its crate.

use indexmap::IndexMap;
use plausible::{Arbitrary, Tree, check, nodes};
use std::collections::HashSet;
use uuid::Uuid;

#[derive(Debug, Arbitrary, Tree)]
struct Folder {
    id: Uuid,
    children: IndexMap<String, Folder>,
}

fn ids(folder: &Folder) -> HashSet<Uuid> {
    folder.children.values().flat_map(ids).chain([folder.id]).collect()
}

fn main() {
    // Nothing keeps two folders from having one id.
    println!("{}", check!(for f in L[Folder, depth <= 4], ids(f).len() == nodes(f)));
}
