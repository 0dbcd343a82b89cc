//! The subject `serde(T)`.

/// What `L[serde(T), ..]` expands to.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __serde_language {
    ($bounds:expr, $type:ty) => {
        $crate::__private::serde_language::<$type>($bounds)
    };
}

/// Says what is missing.
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __serde_language {
    ($bounds:expr, $type:ty) => {
        ::core::compile_error!("`serde(..)` needs plausible's feature `serde`")
    };
}
