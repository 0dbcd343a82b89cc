//! JSON Schema as a tree language.
