//! The subjects `json` and `schema("..")`.

/// What `L[json, ..]` and `L[schema(path), ..]` expand to.
#[cfg(feature = "json")]
#[doc(hidden)]
#[macro_export]
macro_rules! __json_language {
    ($bounds:expr) => {
        $crate::schema::internal::json_language($bounds)
    };
    ($bounds:expr, $path:expr) => {
        $crate::schema::internal::schema_language(
            $bounds,
            &$path,
            (::core::option_env!("CARGO_PKG_NAME"), ::core::option_env!("CARGO_MANIFEST_DIR")),
        )
    };
}

/// Says what is missing.
#[cfg(not(feature = "json"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __json_language {
    ($bounds:expr $(, $path:expr)?) => {
        ::core::compile_error!("JSON subjects need plausible's feature `json`")
    };
}

/// The manual's pages, so that their examples run as tests.
#[cfg(all(doctest, feature = "json"))]
mod manual {
    #[doc = include_str!("../docs/json.md")]
    struct Json;

    #[doc = include_str!("../docs/schema-algebra.md")]
    struct Algebra;
}
