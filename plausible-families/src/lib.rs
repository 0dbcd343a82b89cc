//! Ranked combinatorial families.
