//! One of everything that the macros generate, under the strictest lints.

#![deny(warnings, missing_docs, clippy::pedantic, clippy::nursery)]
#![forbid(unsafe_code, non_local_definitions, unused_qualifications, unreachable_pub)]
#![forbid(unused_results, trivial_casts, trivial_numeric_casts, single_use_lifetimes)]

use plausible::{Arbitrary, Gen, Tree};

/// A variant that the derive may name, though no one else should.
#[derive(Debug, Arbitrary, Tree)]
pub enum Mode {
    /// The old way.
    #[deprecated]
    Old,
    /// The new way.
    New(Vec<Self>),
}

/// A unit struct.
#[derive(Debug, Arbitrary, Tree)]
pub struct Unit;

fn port(g: &mut Gen) -> Vec<u16> {
    vec![g.int(1024..)]
}

/// Every attribute, and a parameter.
#[derive(Debug, Arbitrary, Tree)]
pub struct Job<T, const N: usize> {
    #[plausible(range = 1..=5)]
    tries: u8,
    #[plausible(len = ..3)]
    below: Vec<Self>,
    #[plausible(default)]
    nothing: (),
    #[plausible(with = port)]
    ports: Vec<u16>,
    _payload: [T; N],
}

#[cfg(test)]
mod tests {
    use super::{Job, Mode};
    use plausible::{Arbitrary, Tree, check, claim, depth, language, property, prove};

    #[derive(Debug, Arbitrary, Tree)]
    struct Rose(Vec<Self>);

    fn size(rose: &Rose) -> usize {
        1 + rose.0.iter().map(size).sum::<usize>()
    }

    #[test]
    fn claims() {
        prove!(for r in L[Rose, depth <= 20], size(r) >= 1);
        claim!(for m in L[Mode, depth in [1, 4], nodes < 9], let d = depth(m), assuming d > 1, d < 5 && d != 0; cases = 10, label = d);
        claim!(for j in outside L[Job<u8, 2>, depth <= 2], assert!(j.tries < 9));
        claim!(for x in 0.0..1.0f64, for n in 0..10, x < 1.0 && n < 10; examples = [(0.5, 1)]);
        claim!(for n in L[u8], { let _ = n.to_string().parse::<u8>()?; Ok(()) });
        claim!(for v in L[Vec<u8>, len <= 3], v.len() < 4; bytes = &[1, 2]);
        assert!(check!(for _ in L[bool], { panic!("always") }).witness().is_some());
        assert!(language![Mode].samples(1).next().is_some());
    }

    #[property(cases = 10)]
    fn a_property(#[within(depth <= 3)] mode: &Mode, #[within(0..5)] n: usize) {
        assert!(depth(mode) + n < 8);
    }
}
