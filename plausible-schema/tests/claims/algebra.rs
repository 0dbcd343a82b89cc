//! The set operations on random schemas, held to the independent validator.
//!
//! `PLAUSIBLE_CASES` and `PLAUSIBLE_SEED` give a longer or another run.

use crate::schemas::{Written, probes, schemas};
use jsonschema::Validator;
use plausible::claim;
use plausible::schema::{Emptiness, Schema, Subset, Witness};
use serde_json::{Value, json};

fn read(written: &Value) -> (Schema, Validator) {
    (Schema::from_value(written).unwrap(), jsonschema::validator_for(written).unwrap())
}

/// The fixed probes, and values from both sides of these schemas' borders.
fn values_around(schemas: &[&Schema]) -> Vec<Value> {
    let members =
        schemas.iter().flat_map(|schema| schema.samples(1).into_iter().flatten().take(12));
    let misses =
        schemas.iter().flat_map(|schema| schema.near_misses(1).into_iter().flatten().take(4));
    members.chain(misses).chain(probes()).filter(|value| !has_huge_float(value)).collect()
}

/// The validator divides such a float's binary value, and we divide the decimal that is written.
fn has_huge_float(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_huge_float),
        Value::Object(entries) => entries.values().any(has_huge_float),
        _ => value.is_f64() && value.as_f64().unwrap().abs() > 1e15,
    }
}

fn assert_means(schema: &Schema, values: &[Value], expected: impl Fn(&Value) -> bool) {
    let canonical = schema.canonical().unwrap();
    let validator = jsonschema::validator_for(canonical).unwrap();
    for value in values {
        assert_eq!(schema.contains(value).is_ok(), expected(value), "`contains` on {value}");
        assert_eq!(validator.is_valid(value), expected(value), "{canonical} on {value}");
    }
}

fn assert_combines(
    a: &Written,
    b: &Written,
    combine: fn(&Schema, &Schema) -> Schema,
    rule: fn(bool, bool) -> bool,
) {
    let ((a, in_a), (b, in_b)) = (read(&a.0), read(&b.0));
    let combined = combine(&a, &b);
    let values = values_around(&[&a, &b, &combined]);
    assert_means(&combined, &values, |value| rule(in_a.is_valid(value), in_b.is_valid(value)));
}

#[test]
fn canon_keeps_the_members() {
    claim!(for written in schemas(), {
        let (schema, validator) = read(&written.0);
        assert_means(&schema, &values_around(&[&schema]), |value| validator.is_valid(value));
    }; cases = 300, seed = 1);
}

#[test]
fn canon_is_idempotent() {
    claim!(for written in schemas(), {
        let schema = Schema::from_value(&written.0).unwrap();
        for once in [schema.complement(), schema] {
            let once = once.canonical().unwrap();
            let twice = Schema::from_value(once).unwrap();
            assert_eq!(once.to_string(), twice.canonical().unwrap().to_string());
        }
    }; cases = 600, seed = 2);
}

#[test]
fn the_complement_has_the_other_values() {
    claim!(for written in schemas(), {
        let (schema, validator) = read(&written.0);
        let complement = schema.complement();
        assert_means(&complement, &values_around(&[&schema, &complement]), |value| !validator.is_valid(value));
    }; cases = 300, seed = 3);
}

#[test]
fn an_intersection_has_the_values_in_both() {
    claim!(for a in schemas(), for b in schemas(), {
        assert_combines(a, b, Schema::intersect, |in_a, in_b| in_a && in_b);
    }; cases = 150, seed = 4);
}

#[test]
fn a_union_has_the_values_in_either() {
    claim!(for a in schemas(), for b in schemas(), {
        assert_combines(a, b, Schema::union, |in_a, in_b| in_a || in_b);
    }; cases = 150, seed = 5);
}

#[test]
fn a_difference_has_the_values_in_the_first_alone() {
    claim!(for a in schemas(), for b in schemas(), {
        assert_combines(a, b, Schema::subtract, |in_a, in_b| in_a && !in_b);
    }; cases = 150, seed = 6);
}

#[test]
fn the_order_of_operands_does_not_show() {
    claim!(for a in schemas(), for b in schemas(), {
        let (a, b) = (Schema::from_value(&a.0).unwrap(), Schema::from_value(&b.0).unwrap());
        let text = |schema: Schema| schema.canonical().unwrap().to_string();
        assert_eq!(text(a.intersect(&b)), text(b.intersect(&a)));
        assert_eq!(text(a.union(&b)), text(b.union(&a)));
    }; cases = 200, seed = 7);
}

#[test]
fn subset_is_right_and_its_witness_is_smallest() {
    claim!(for a in schemas(), for b in schemas(), {
        let ((a, in_a), (b, in_b)) = (read(&a.0), read(&b.0));
        let separates = |value: &Value| in_a.is_valid(value) && !in_b.is_valid(value);
        let smallest = values_around(&[&a, &b]).into_iter().filter(separates).min_by_key(plausible::nodes);
        match a.subset_of(&b).unwrap() {
            Subset::Yes => assert_eq!(smallest, None),
            Subset::No(witness) => {
                assert!(separates(&witness), "{witness}");
                let is_smaller = |other: &Value| plausible::nodes(other) < plausible::nodes(&witness);
                assert_eq!(smallest.filter(is_smaller), None, "{witness}");
            }
            unknown => panic!("{unknown:?}"),
        }
    }; cases = 250, seed = 8);
}

#[test]
fn samples_are_members_and_near_misses_are_not() {
    claim!(for written in schemas(), for kind in ["array", "object", "string", "number"], {
        let mut typed = written.0.clone();
        typed["type"] = json!(kind);
        let (schema, validator) = read(&typed);
        let Ok(samples) = schema.samples(1) else {
            assert_eq!(schema.emptiness().unwrap(), Emptiness::Empty);
            return assert_eq!(probes().iter().find(|probe| validator.is_valid(probe)), None);
        };
        assert_eq!(samples.take(60).find(|sample| !validator.is_valid(sample)), None);
        assert_eq!(schema.near_misses(1).unwrap().take(20).find(|miss| validator.is_valid(miss)), None);
    }; cases = 300, seed = 9);
}

/// Shrinking edits the choices freely, so it draws from corners that random draws do not.
#[test]
fn every_step_of_shrinking_is_a_member() {
    claim!(for written in schemas(), let (schema, validator) = read(&written.0), assuming schema.samples(0).is_ok(), {
        let strays = std::sync::Mutex::new(Vec::new());
        let language = schema.language();
        let _ = plausible::check!(for doc in &language, {
            if !validator.is_valid(doc) {
                strays.lock().unwrap().push(doc.to_string());
            }
            plausible::nodes(doc) < 6
        }; cases = 20, seed = 1, isolate = false);
        assert_eq!(strays.into_inner().unwrap().first(), None);
    }; cases = 100, seed = 10, isolate = false);
}

#[test]
fn diff_has_a_true_break_just_when_subset_says_no() {
    claim!(for a in schemas(), for b in schemas(), {
        let ((a, in_a), (b, in_b)) = (read(&a.0), read(&b.0));
        let diff = a.diff(&b).unwrap();
        assert_eq!(diff.breaks.is_empty(), a.subset_of(&b).unwrap() == Subset::Yes);
        for found in &diff.breaks {
            let Witness::Value(witness) = &found.witness else { panic!("{found} has no value") };
            assert!(in_a.is_valid(witness) && !in_b.is_valid(witness), "{found}: {witness}");
            assert!(witness.pointer(found.violation.as_ref().unwrap().instance_path()).is_some());
        }
    }; cases = 250, seed = 11);
}
