#![no_main]

use markup::{Markup, escaped_text};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    plausible::claim!(for m in L[Markup, depth <= 8], !escaped_text(m).contains('<'); bytes = data);
});
