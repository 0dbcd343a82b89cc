//! The library as a user meets it, one module a feature. What needs a package of its own, or a
//! variable in the environment, is in `tests/packages/`.
//!
//! `claim!` saves its failures under the package, so a claim that should fail is a `check!` here.

mod adoption;
mod combinators;
mod conditions;
mod crashes;
mod deep;
mod derives;
mod finite;
mod grammar;
mod hazards;
mod instances;
mod languages;
mod machines;
mod numbers;
mod options;
mod property;
mod reports;
mod shrinking;
mod suggestions;
mod support;
mod tight_bounds;
mod trust;
