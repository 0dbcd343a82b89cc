//! Tests that make claims, through the `plausible` facade.
//!
//! They live here so that the facade's examples do not have to build the independent validator.

mod algebra;
mod languages;
mod schemas;
