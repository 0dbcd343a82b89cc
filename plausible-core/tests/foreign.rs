//! Other crates' types, tested from outside with no generator. They are here, and not among the
//! everyday tests, so that those do not wait for these crates to build.

use geo_types::Geometry;
use plausible::space::unstructured;
use plausible::{Arbitrary, Gen, Report, Tree, Verdict, check, depth, language, nodes};
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeSet;
use std::mem::discriminant;

#[track_caller]
fn has_witness(report: Report, witness: &str) {
    assert_eq!(report.witness(), Some(witness), "\n{report}");
}

#[track_caller]
fn holds(report: Report) {
    assert_eq!(report.verdict(), Verdict::Holds, "\n{report}");
}

#[test]
fn serde_json_cannot_read_back_what_it_writes_past_128_levels() {
    let reads_back = |v: &Value| serde_json::from_str::<Value>(&v.to_string()).is_ok();
    holds(check!(for v in L[serde(Value), depth <= 100], reads_back(v); seed = 1, cases = 200));
    let mut least = usize::MAX;
    let report = check!(for v in L[serde(Value), depth <= 200], reads_back(v) || { least = least.min(depth(v)); false }; seed = 1);
    assert_eq!((report.verdict(), least), (Verdict::Falsified, 128), "{report}");
}

#[test]
fn bounds_on_a_self_describing_type_are_met_exactly() {
    holds(
        check!(for v in L[serde(Value), nodes == 30, width <= 4], nodes(v) == 30 && plausible::width(v) <= 4; seed = 1, cases = 200),
    );
}

#[test]
fn toml_round_trips_all_but_nan() {
    let round_trips =
        |v: &toml::Value| v.to_string().parse::<toml::Value>().is_ok_and(|back| back == *v);
    has_witness(
        check!(for v in L[serde(toml::Value), depth <= 6], round_trips(v); seed = 1),
        "v = Float(NaN)",
    );
}

#[test]
fn a_published_recursive_enum_is_drawn_in_every_variant_and_shrinks() {
    let drawn = language![serde(Geometry<i16>), depth <= 4].samples(1).take(2_000);
    assert_eq!(
        drawn.map(|shape| format!("{:?}", discriminant(&shape))).collect::<BTreeSet<_>>().len(),
        10
    );
    fn points(shape: &Geometry<i16>) -> usize {
        match shape {
            Geometry::GeometryCollection(parts) => parts.iter().map(points).sum(),
            other => matches!(other, Geometry::Point(_)).into(),
        }
    }
    let report =
        check!(for shape in L[serde(Geometry<i16>), depth <= 6], points(shape) < 2; seed = 1);
    assert_eq!(report.witness().map(|witness| witness.matches("0 0").count()), Some(2), "{report}");
}

#[test]
fn what_a_type_refuses_is_a_discard() {
    #[derive(Debug, Deserialize)]
    struct Host {
        #[serde(alias = "ip")]
        address: std::net::Ipv4Addr,
        port: std::num::NonZeroU16,
        backup: Option<Box<Host>>,
    }
    let report = check!(for h in L[serde(Host), depth <= 5], h.backup.is_none() || h.port.get() < 7 || h.address.is_loopback(); seed = 1);
    has_witness(
        report,
        "h = Host { address: 192.0.2.1, port: 7, backup: Some(Host { address: 192.0.2.1, port: 1, backup: None }) }",
    );
}

#[test]
fn tagged_and_untagged_enums_are_reached() {
    #[derive(Debug, Deserialize)]
    #[serde(tag = "kind")]
    enum Event {
        Quit,
        Scroll { by: i64 },
    }
    #[derive(Debug, Deserialize)]
    #[serde(untagged)]
    enum Nested {
        One(bool),
        Many(Vec<Nested>),
    }
    has_witness(
        check!(for e in L[serde(Event)], !matches!(e, Event::Scroll { by: 3.. }); seed = 1),
        "e = Scroll { by: 3 }",
    );
    let is_flat = |n: &Nested| !matches!(n, Nested::Many(all) if all.iter().any(|n| matches!(n, Nested::One(true))));
    has_witness(check!(for n in L[serde(Nested)], is_flat(n); seed = 1), "n = Many([One(true)])");
}

#[test]
fn an_arbitrary_instance_is_a_space_and_a_fields_generator() {
    has_witness(check!(for n in unstructured::<u16>(), n < 256; seed = 1), "n = 256");
    #[derive(Debug, Arbitrary)]
    struct Packet(#[plausible(with = Gen::unstructured)] (bool, u8));
    has_witness(check!(for p in L[Packet], !p.0.0; seed = 1), "p = Packet((true, 0))");
}

#[test]
fn the_ecosystems_containers_meet_tight_bounds() {
    #[derive(Debug, Arbitrary, Tree)]
    struct Menu {
        named: indexmap::IndexMap<u8, Menu>,
        #[plausible(len = ..=2)]
        plain: smallvec::SmallVec<[Box<Menu>; 2]>,
    }
    let report = check!(for m in L[Menu, depth == 30, nodes == 45], (depth(m), nodes(m)) == (30, 45) && m.plain.len() <= 2; seed = 1, cases = 100);
    assert_eq!(report.detail("discarded"), None, "{report}");
    holds(report);
}

#[test]
fn the_ecosystems_scalars_shrink() {
    use chrono::Datelike;
    has_witness(check!(for b in L[bytes::Bytes, len >= 2], b[1] < 7; seed = 1), r#"b = b"\0\x07""#);
    has_witness(
        check!(for d in L[chrono::NaiveDate], d.year() <= 1970; seed = 1),
        "d = 1971-01-01",
    );
    has_witness(check!(for d in L[jiff::civil::Date], d.day() < 31; seed = 1), "d = 1970-01-31");
    has_witness(check!(for n in L[num_bigint::BigInt], *n > (-9).into(); seed = 1), "n = -9");
    has_witness(check!(for x in L[ordered_float::NotNan<f64>], **x < 3.0; seed = 1), "x = 3.0");
    has_witness(
        check!(for id in L[uuid::Uuid], id.is_nil(); seed = 1),
        "id = 00000000-0000-0000-0000-000000000001",
    );
    has_witness(
        check!(for v in L[Option<Value>], v.as_ref().is_none_or(|v| depth(v) < 2); seed = 1),
        "v = Some(Array [Array []])",
    );
}

#[test]
fn every_date_and_time_can_be_drawn_at_its_extremes() {
    use chrono::{DateTime, FixedOffset, Month, TimeDelta, Weekday};
    type Chrono = (DateTime<FixedOffset>, TimeDelta, Weekday, Month);
    type Jiff =
        (jiff::ZonedDateTime, jiff::civil::DateTime, jiff::SignedDuration, jiff::tz::Offset);
    holds(check!(for times in L[(Chrono, Jiff)], *times == times.clone(); seed = 1));
}

#[test]
fn toml_tables_are_as_common_as_its_arrays() {
    let drawn = language![serde(toml::Value), depth <= 3].samples(1).take(400);
    let tables = drawn.filter(|v| v.as_table().is_some_and(|table| !table.is_empty())).count();
    assert!((100..300).contains(&tables), "{tables}");
}
