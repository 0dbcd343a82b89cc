macro_rules! pages {
    ($($(#[$condition:meta])* $name:ident: $path:literal,)*) => {$(
        $(#[$condition])*
        #[doc = include_str!($path)]
        struct $name;
    )*};
}

pages! {
    Readme: "../README.md",
    Claims: "../docs/claims.md",
    Conditions: "../docs/conditions.md",
    Foreign: "../docs/foreign.md",
    Fuzzing: "../docs/fuzzing.md",
    Instances: "../docs/instances.md",
    Machines: "../docs/machines.md",
    Migrating: "../docs/migrating.md",
    Proofs: "../docs/proofs.md",
    Search: "../docs/search.md",
    Spaces: "../docs/spaces.md",
    #[cfg(feature = "families")]
    Families: "../docs/families.md",
    #[cfg(feature = "families")]
    FamiliesChecks: "../docs/families-checks.md",
    #[cfg(feature = "families")]
    FamiliesShapes: "../docs/families-shapes.md",
    #[cfg(feature = "json")]
    Json: "../docs/json.md",
    #[cfg(feature = "json")]
    SchemaAlgebra: "../docs/schema-algebra.md",
}
