//! The library as seen from other packages. Each test runs Cargo in a copy of `workspace/` that
//! lies outside the checkout and depends on it by a git URL, so all are ignored by default:
//!
//! ```sh
//! cargo test --test packages -- --ignored
//! ```

mod across;
mod at_work;
mod depending;
mod harnesses;
mod lints;
mod replay;
mod saved;
mod scratch;
mod variables;
