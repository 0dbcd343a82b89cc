//! Schemas from SchemaStore, in `PLAUSIBLE_DATA`. Run with `--nocapture` for the figures.

mod common;

use common::reach::Reach;
use common::{data, json_files, oracle, read_json, strict_oracle};
use plausible_schema::{Schema, Subset};
use serde_json::Value;

fn each_schema() -> impl Iterator<Item = (String, Value, Schema)> {
    json_files(&data("real-schemas")).into_iter().map(|path| {
        let name = path.file_name().unwrap().display().to_string();
        (name, read_json(&path), Schema::from_file(&path).unwrap())
    })
}

fn median(mut shares: Vec<f64>) -> f64 {
    shares.sort_by(f64::total_cmp);
    (shares[(shares.len() - 1) / 2] + shares[shares.len() / 2]) / 2.0
}

#[test]
#[ignore = "needs PLAUSIBLE_DATA"]
fn samples_are_valid_and_reach_nearly_everything() {
    let (mut early, mut late, mut failures) = (Vec::new(), Vec::new(), Vec::new());
    for (name, raw, schema) in each_schema() {
        let (validators, mut reach) = ([oracle(&raw), strict_oracle(&raw)], Reach::new(&raw));
        for (index, sample) in schema.samples(1).unwrap().take(1_000).enumerate() {
            let errors = validators.iter().filter(|validator| !validator.is_valid(&sample));
            failures.extend(
                errors.map(|validator| {
                    format!("{name}: {}", validator.validate(&sample).unwrap_err())
                }),
            );
            reach.add(&sample);
            early.extend((index == 49).then(|| reach.share()));
        }
        late.push(reach.share());
        let (first, example) = (early[early.len() - 1], reach.unreached.first());
        println!(
            "{name:45} {:5} targets: {first:.3} {:.3} {example:?}",
            reach.targets.len(),
            reach.share()
        );
    }
    let (early, late) = (median(early), median(late));
    println!(
        "median reach: {early:.3} in 50 samples, {late:.3} in 1,000; {} invalid",
        failures.len()
    );
    assert!(failures.is_empty(), "{}", failures[..failures.len().min(20)].join("\n"));
    assert!(early >= 0.90 && late >= 0.98);
}

#[test]
#[ignore = "needs PLAUSIBLE_DATA"]
fn canon_and_not_keep_their_meaning_and_canon_is_a_fixed_point() {
    let mut failures = Vec::new();
    for (name, raw, schema) in each_schema() {
        let (canonical, complement) = (schema.canonical().unwrap(), schema.complement());
        if common::canonical(canonical) != *canonical {
            failures.push(format!("{name}: not a fixed point"));
        }
        let (before, after) = (oracle(&raw), oracle(canonical));
        let flipped = oracle(complement.canonical().unwrap());
        let members = schema.samples(2).unwrap().take(50).map(|value| (value, true));
        let misses = schema.near_misses(2).unwrap().take(50).map(|value| (value, false));
        for (value, label) in members.chain(misses) {
            let verdicts =
                [before.is_valid(&value), after.is_valid(&value), !flipped.is_valid(&value)];
            if verdicts != [label; 3] {
                failures.push(format!("{name}: {verdicts:?} for {label}: {value}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "needs PLAUSIBLE_DATA"]
fn each_schema_equals_its_canonical_form() {
    let mut undecided = Vec::new();
    for (name, _, schema) in each_schema() {
        let canonical = common::schema(schema.canonical().unwrap());
        for (a, b) in [(&schema, &canonical), (&canonical, &schema)] {
            match a.subset_of(b).unwrap() {
                Subset::Yes => {}
                Subset::No(witness) => panic!("{name} and its canonical form differ on {witness}"),
                unknown => undecided.push(format!("{name}: {unknown:?}")),
            }
        }
    }
    assert!(undecided.is_empty(), "{undecided:?}");
}
