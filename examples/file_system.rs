//! A file-system tree, and a total that wraps past 4 GiB:
//! `cargo run --example file_system`.

use plausible::{Arbitrary, Tree, Verdict, check};

#[derive(Debug, Arbitrary, Tree)]
enum Entry {
    File { bytes: u32 },
    Folder(Vec<Entry>),
}

/// The bug: two files can hold more than a `u32` counts.
fn disk_usage_narrow(entry: &Entry) -> u32 {
    match entry {
        Entry::File { bytes } => *bytes,
        Entry::Folder(entries) => entries.iter().map(disk_usage_narrow).fold(0, u32::wrapping_add),
    }
}

fn disk_usage(entry: &Entry) -> u64 {
    match entry {
        Entry::File { bytes } => u64::from(*bytes),
        Entry::Folder(entries) => entries.iter().map(disk_usage).sum(),
    }
}

fn largest_file(entry: &Entry) -> u64 {
    match entry {
        Entry::File { bytes } => u64::from(*bytes),
        Entry::Folder(entries) => entries.iter().map(largest_file).max().unwrap_or(0),
    }
}

fn main() {
    let bug = check!(for e in L[Entry, nodes <= 1_000], u64::from(disk_usage_narrow(e)) >= largest_file(e));
    let fix = check!(for e in L[Entry, nodes <= 1_000], disk_usage(e) >= largest_file(e));
    println!("{bug}\n\n{fix}");
    assert_eq!((bug.verdict(), fix.verdict()), (Verdict::Falsified, Verdict::Proven));
}
