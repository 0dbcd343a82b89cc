pub use plausible;
