#![macro_use]

macro_rules! level {
    () => {
        2
    };
}
