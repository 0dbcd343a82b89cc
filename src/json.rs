//! The subjects `json` and `schema("..")`.

/// What `L[json, ..]` and `L[schema(path), ..]` expand to.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_language {
    ($bounds:expr $(, $path:expr)?) => {
        ::core::compile_error!("JSON subjects need plausible's feature `json`")
    };
}
