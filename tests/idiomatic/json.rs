use super::{assert_holds, assert_not_proven, assert_proven};
use plausible::{Arbitrary, Tree, check};
use std::collections::BTreeMap;

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Json {
    Null,
    Bool(bool),
    Int(i64),
    Array(Vec<Json>),
    Object(BTreeMap<String, Json>),
}

fn merge(base: &mut Json, patch: &Json) {
    match (base, patch) {
        (Json::Object(base), Json::Object(patch)) => {
            for (key, value) in patch {
                merge(base.entry(key.clone()).or_insert(Json::Null), value);
            }
        }
        (base, patch) => *base = patch.clone(),
    }
}

fn strip_nulls(value: &Json) -> Json {
    match value {
        Json::Array(items) => Json::Array(items.iter().map(strip_nulls).collect()),
        Json::Object(map) => Json::Object(
            map.iter()
                .filter(|(_, v)| **v != Json::Null)
                .map(|(k, v)| (k.clone(), strip_nulls(v)))
                .collect(),
        ),
        scalar => scalar.clone(),
    }
}

fn count(value: &Json) -> usize {
    1 + match value {
        Json::Array(items) => items.iter().map(count).sum(),
        Json::Object(map) => map.values().map(count).sum(),
        _ => 0,
    }
}

#[test]
fn merging_with_itself_changes_nothing() {
    let report = check!(for j in L[Json, nodes <= 40], { let mut merged = j.clone(); merge(&mut merged, j); merged == *j });
    assert_holds(&report);
}

#[test]
fn a_merge_is_no_bigger_than_both() {
    let report = check!(for a in L[Json, nodes <= 40], for b in L[Json, nodes <= 40], { let mut merged = a.clone(); merge(&mut merged, b); count(&merged) <= count(a) + count(b) });
    assert_holds(&report);
}

#[test]
fn stripping_nulls_never_grows() {
    let report = check!(for j in L[Json, nodes <= 40], count(&strip_nulls(j)) <= count(j));
    assert_proven(&report);
}

fn redact(value: &Json) -> Json {
    match value {
        Json::Array(items) => Json::Array(items.iter().map(redact).collect()),
        Json::Object(map) => Json::Object(
            map.iter()
                .map(|(k, v)| (k.clone(), if k == "password" { Json::Null } else { redact(v) }))
                .collect(),
        ),
        scalar => scalar.clone(),
    }
}

#[test]
fn trap_redacting_keeps_the_count() {
    let report = check!(for j in L[Json, nodes <= 40], count(&redact(j)) == count(j));
    let j = Json::Object(BTreeMap::from([("password".into(), Json::Array(vec![Json::Null]))]));
    assert_ne!(count(&redact(&j)), count(&j));
    assert_not_proven(&report);
}
