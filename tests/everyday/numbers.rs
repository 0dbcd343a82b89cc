//! Ranges and edge values.

use crate::support::*;
use plausible::check;

#[test]
fn ranges_whose_span_overflows_their_type_hold() {
    passes(check!(for n in -100..=100i8, (-100..=100).contains(&n); seed = 1));
    passes(check!(for n in 7..=u128::MAX, (7..).contains(&n); seed = 1));
    passes(check!(for n in i128::MIN..i128::MAX, n.checked_add(1).is_some(); seed = 1));
    passes(check!(for x in f64::MIN..f64::MAX, x.is_finite(); seed = 1));
}

#[test]
fn no_range_of_bytes_leaks() {
    use plausible::space::from_fn;
    let draws = from_fn(|g| {
        let ranges = (0..=255u8).flat_map(|low| (low..=255).map(move |high| (low, high)));
        ranges.into_iter().find(|&(low, high)| {
            let signed = (low ^ 0x80).cast_signed()..=(high ^ 0x80).cast_signed();
            !(low..=high).contains(&g.int(low..=high)) || !signed.contains(&g.int(signed.clone()))
        })
    });
    passes(check!(for leak in &draws, leak.is_none(); seed = 1, cases = 20));
}

#[test]
fn the_extremes_are_drawn_on_every_seed() {
    for seed in 0..10 {
        has_witness(
            &check!(for n in L[u64], n.wrapping_add(1) > n; seed = seed),
            "n = 18446744073709551615",
        );
        has_witness(&check!(for x in L[f64], x.clamp(0.0, 1.0) <= 1.0; seed = seed), "x = NaN");
    }
}

#[test]
fn shrinking_ends_at_the_smallest_integer() {
    let report = check!(for n in L[i16], n.checked_abs().is_some(); seed = 1);
    has_witness(&report, "n = -32768");
    assert!(report.shrink_runs() < 200, "{report}");
    let report = check!(for x in L[f32], x != i32::MIN as f32; examples = [i32::MIN as f32]);
    has_witness(&report, "x = -2147483600.0");
}

#[test]
fn a_range_from_an_infinity_to_itself_is_empty() {
    passes(check!(for a in L[f64], for b in L[f64], for x in a..b, a <= x && x < b; seed = 1));
}
