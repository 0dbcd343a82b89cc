//! Making the references in a borrowed tree.
//!
//! The claim may keep a `&'static`, so what one points to can never be freed. Equal texts are
//! shared, and the total is capped.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

const MOST_MIB: usize = 512;
/// About what the allocator and the set of texts add to each.
const OVERHEAD: usize = 32;

fn charge(bytes: usize) {
    static LEAKED: AtomicUsize = AtomicUsize::new(0);
    assert!(
        LEAKED.fetch_add(bytes + OVERHEAD, Relaxed) < MOST_MIB << 20,
        "borrowed values have taken {MOST_MIB} MiB, which cannot be freed; run fewer `cases` in one process, or use shards"
    );
}

/// A `&T` field.
pub fn leak<T>(value: T) -> &'static T {
    charge(size_of::<T>());
    Box::leak(Box::new(value))
}

/// A `&[T]` field.
pub fn leak_slice<T>(values: Vec<T>) -> &'static [T] {
    if !values.is_empty() {
        charge(size_of_val(&values[..]));
    }
    Box::leak(values.into_boxed_slice())
}

/// A `&str` field.
pub fn leak_text(text: String) -> &'static str {
    static TEXTS: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut texts = TEXTS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = texts.get(text.as_str()) {
        return known;
    }
    charge(text.len());
    let leaked = &*Box::leak(text.into_boxed_str());
    texts.insert(leaked);
    leaked
}
