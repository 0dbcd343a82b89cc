//! Another crate's tree, drawn through its `Deserialize`. serde_json writes documents of any depth,
//! and reads at most 128 levels.

use plausible::check;
use serde_json::Value;

fn reads_back(document: &Value) -> bool {
    serde_json::from_str::<Value>(&document.to_string()).is_ok()
}

fn main() {
    let shallow = check!(for v in L[serde(Value), depth <= 100], reads_back(v));
    let deep = check!(for v in L[serde(Value), depth <= 200], reads_back(v));
    println!("{shallow}\n\n{deep}");
}
