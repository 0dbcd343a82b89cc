use crate::common::{samples, schema, strict_oracle};
use plausible_schema::{Reader, Schema, Subset};
use serde_json::{Value, json};
use std::net::{IpAddr, Ipv4Addr};

fn asserted(kind: &str, format: &str) -> Schema {
    let schema = json!({ "type": kind, "format": format });
    Reader::new().assert_formats(true).read_value(&schema).unwrap()
}

fn texts(format: &str) -> Vec<String> {
    let samples = samples(&json!({ "type": "string", "format": format }), 100);
    samples.iter().map(|text| text.as_str().unwrap().to_owned()).collect()
}

#[test]
fn samples_keep_to_integer_widths() {
    for (format, low, high) in
        [("int8", -128, 127), ("uint16", 0, 65_535), ("int32", -(1 << 31), (1 << 31) - 1)]
    {
        let samples = samples(&json!({ "type": "integer", "format": format }), 300);
        assert!(samples.iter().all(|n| (low..=high).contains(&n.as_i64().unwrap())), "{format}");
    }
}

#[test]
fn a_width_is_not_relied_on_to_fail() {
    let written = json!({ "type": "integer", "not": { "format": "int8", "minimum": 0 } });
    assert!(samples(&written, 100).iter().all(|number| number.as_i64().unwrap() < 0));
}

#[test]
fn samples_have_the_formats_that_generators_write() {
    assert!(texts("ipvanyaddress").iter().all(|text| text.parse::<IpAddr>().is_ok()));
    assert!(texts("uuid1").iter().all(|text| text.len() == 36 && &text[14..15] == "1"));
    for network in texts("ipv4network") {
        let (address, prefix) = network.split_once('/').unwrap();
        let address = address.parse::<Ipv4Addr>().unwrap().to_bits();
        assert!(address.trailing_zeros() >= 32 - prefix.parse::<u32>().unwrap(), "{network}");
    }
}

#[test]
fn asserted_formats_agree_with_the_validator_on_both_sides() {
    for format in ["date", "date-time", "time", "duration", "uuid", "ipv4", "ipv6", "email", "uri"]
    {
        let schema = asserted("string", format);
        let oracle = strict_oracle(&json!({ "type": "string", "format": format }));
        let misses: Vec<Value> = schema.near_misses(1).unwrap().take(40).collect();
        assert!(misses.iter().any(Value::is_string), "{format}");
        assert_eq!(misses.iter().find(|miss| oracle.is_valid(miss)), None, "{format}");
        assert_eq!(
            schema.samples(1).unwrap().take(40).find(|s| !oracle.is_valid(s)),
            None,
            "{format}"
        );
    }
}

#[test]
fn asserted_formats_decide_subsets() {
    let subset = |kind, a, b| asserted(kind, a).subset_of(&asserted(kind, b)).unwrap();
    assert_eq!(subset("integer", "int32", "int64"), Subset::Yes);
    assert_eq!(subset("integer", "uint32", "int32"), Subset::No(json!(1u32 << 31)));
    assert_eq!(subset("string", "uuid4", "uuid"), Subset::Yes);
    assert_eq!(subset("string", "uri", "uri-reference"), Subset::Yes);
    assert!(matches!(subset("string", "date", "date-time"), Subset::No(_)));
}

#[test]
fn a_changed_format_is_mentioned_unless_it_is_asserted() {
    let list =
        |format| schema(&json!({ "items": { "properties": { "at": { "format": format } } } }));
    let changes = list("date").format_changes(&list("email"));
    assert_eq!(changes.len(), 1);
    assert_eq!(
        changes[0].to_string(),
        "at #/items/properties/at: the format changed from `date` to `email`"
    );
    assert_eq!(list("date").format_changes(&list("date")), []);
    assert_eq!(asserted("string", "date").format_changes(&asserted("string", "email")), []);
}
