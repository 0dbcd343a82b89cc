//! Saved failures that no claim has been able to run.
//!
//! A later claim of the same test may be their owner, as when a generic helper states one claim for
//! several types. So they are reported only when the test ends.

use plausible_lean::CollectVec;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

/// A warning for each file, or none once a claim has run it.
struct Files(BTreeMap<PathBuf, Option<String>>);

thread_local! {
    static FILES: RefCell<Files> = const { RefCell::new(Files(BTreeMap::new())) };
}

impl Drop for Files {
    fn drop(&mut self) {
        self.0
            .values()
            .flatten()
            .for_each(|warning| drop(writeln!(std::io::stderr(), "warning: {warning}")));
    }
}

pub(super) fn add(path: &Path, warning: String) {
    FILES.with_borrow_mut(|files| _ = files.0.entry(path.to_owned()).or_insert(Some(warning)));
}

pub(super) fn claim(path: &Path) {
    FILES.with_borrow_mut(|files| files.0.insert(path.to_owned(), None));
}

/// For a test that is about to fail: the warnings about these files. Its later claims will not run, so
/// nothing can be said of the other files.
pub(super) fn settle(own: &[PathBuf]) -> Vec<String> {
    let all = FILES.with_borrow_mut(|files| std::mem::take(&mut files.0));
    all.into_iter()
        .filter(|(path, _)| own.contains(path))
        .filter_map(|(_, warning)| warning)
        .collect_vec()
}
