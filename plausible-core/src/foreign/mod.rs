//! Languages of types that have no derive of ours.

#[cfg(feature = "serde")]
mod datum;
#[cfg(feature = "serde")]
mod formats;
#[cfg(feature = "serde")]
mod serde_language;
#[cfg(feature = "serde")]
mod tracer;
mod written;

#[cfg(feature = "serde")]
pub use serde_language::serde_language;
pub use written::written;
