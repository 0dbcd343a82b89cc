// Read, and never compiled: rustc would warn of the whole package that it is phasing this out.

#[macro_export]
macro_rules! is_small {
    ($x:expr) => {
        $x < 10;
    };
}

#[macro_export]
macro_rules! assert_small {
    ($x:expr) => {
        assert!($x < 10);
    };
}
