//! Its tests make claims amid the macros and traits of published crates.
