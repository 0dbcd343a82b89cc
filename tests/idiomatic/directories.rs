use super::{assert_not_proven, assert_proven};
use plausible::{Arbitrary, Tree, check};

#[derive(Debug, Clone, Arbitrary, Tree)]
enum Entry {
    File { name: String, size: u32 },
    Dir { name: String, entries: Vec<Entry> },
}

impl Entry {
    fn name(&self) -> &str {
        match self {
            Entry::File { name, .. } | Entry::Dir { name, .. } => name,
        }
    }

    fn total(&self) -> u64 {
        match self {
            Entry::File { size, .. } => u64::from(*size),
            Entry::Dir { entries, .. } => entries.iter().map(Entry::total).sum(),
        }
    }

    fn largest(&self) -> u32 {
        match self {
            Entry::File { size, .. } => *size,
            Entry::Dir { entries, .. } => entries.iter().map(Entry::largest).max().unwrap_or(0),
        }
    }

    fn sizes(&self) -> Vec<u64> {
        match self {
            Entry::File { size, .. } => vec![u64::from(*size)],
            Entry::Dir { entries, .. } => entries.iter().flat_map(Entry::sizes).collect(),
        }
    }

    fn remove_hidden(&mut self) {
        if let Entry::Dir { entries, .. } = self {
            entries.retain(|entry| !entry.name().starts_with('.'));
            for entry in entries {
                entry.remove_hidden();
            }
        }
    }

    fn billed(&self) -> u64 {
        match self {
            Entry::File { size, .. } => u64::from(*size),
            Entry::Dir { name, .. } if name == "lost+found" => 0,
            Entry::Dir { entries, .. } => entries.iter().map(Entry::billed).sum(),
        }
    }
}

#[test]
fn the_largest_file_fits_in_the_total() {
    let report = check!(for e in L[Entry, nodes <= 100], u64::from(e.largest()) <= e.total());
    assert_proven(&report);
}

#[test]
fn total_is_the_sum_of_the_listing() {
    let report =
        check!(for e in L[Entry, nodes <= 100], e.sizes().iter().sum::<u64>() == e.total());
    assert_proven(&report);
}

#[test]
fn billing_never_overcharges() {
    let report = check!(for e in L[Entry, nodes <= 100], e.billed() <= e.total());
    assert_proven(&report);
}

#[test]
fn cleaning_never_grows() {
    let report = check!(for e in L[Entry, nodes <= 100], { let mut clean = e.clone(); clean.remove_hidden(); clean.total() <= e.total() });
    assert_proven(&report);
}

#[test]
fn trap_everything_is_billed() {
    let report = check!(for e in L[Entry, nodes <= 100], e.billed() == e.total());
    let e = Entry::Dir {
        name: "lost+found".into(),
        entries: vec![Entry::File { name: "a".into(), size: 1 }],
    };
    assert_ne!(e.billed(), e.total());
    assert_not_proven(&report);
}
