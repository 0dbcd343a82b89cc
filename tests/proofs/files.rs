//! An enum whose children are in a map.

use crate::Want;
use plausible::{Arbitrary, Tree, check, nodes};
use std::collections::BTreeMap;

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
pub enum Entry {
    File { bytes: u32 },
    Link(String),
    Dir { entries: BTreeMap<String, Entry> },
}

fn file_count(e: &Entry) -> usize {
    match e {
        Entry::File { .. } => 1,
        Entry::Link(_) => 0,
        Entry::Dir { entries } => entries.values().map(file_count).sum(),
    }
}

fn dir_count(e: &Entry) -> usize {
    match e {
        Entry::Dir { entries } => 1 + entries.values().map(dir_count).sum::<usize>(),
        _ => 0,
    }
}

fn has_file(e: &Entry) -> bool {
    match e {
        Entry::File { .. } => true,
        Entry::Link(_) => false,
        Entry::Dir { entries } => entries.values().any(has_file),
    }
}

fn disk_usage(e: &Entry) -> u64 {
    match e {
        Entry::File { bytes } => *bytes as u64,
        Entry::Link(_) => 0,
        Entry::Dir { entries } => entries.values().map(disk_usage).sum(),
    }
}

fn largest_file(e: &Entry) -> u32 {
    match e {
        Entry::File { bytes } => *bytes,
        Entry::Link(_) => 0,
        Entry::Dir { entries } => entries.values().map(largest_file).max().unwrap_or(0),
    }
}

#[rustfmt::skip]
#[test]
fn beyond_files_and_dirs_within_nodes() {
    crate::expect(Want::Proven, check!(for e in L[Entry, depth <= 12], file_count(e) + dir_count(e) <= nodes(e)));
}

#[rustfmt::skip]
#[test]
fn beyond_any_agrees_with_count() {
    crate::expect(Want::Proven, check!(for e in L[Entry, depth <= 12], has_file(e) == (file_count(e) > 0)));
}

#[rustfmt::skip]
#[test]
fn beyond_largest_file_within_usage() {
    crate::expect(Want::Proven, check!(for e in L[Entry, depth <= 12, nodes <= 1000], u64::from(largest_file(e)) <= disk_usage(e)));
}
