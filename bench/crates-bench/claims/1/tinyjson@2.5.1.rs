//! src/json_value.rs | pub enum JsonValue
use std::convert::TryInto;

#[test]
fn claims() {
    tell(check!(for v in L[JsonValue, depth <= 4], v.is_array() == v.get::<Vec<JsonValue>>().is_some()));
    tell(check!(for v in L[JsonValue, depth <= 4], v.is_null() == v.get::<()>().is_some()));
    tell(check!(for v in L[JsonValue, depth <= 4], { let text: Result<String, _> = v.clone().try_into(); text.is_ok() == v.is_string() }));
    tell(check!(for v in L[JsonValue, depth <= 4], nodes(&JsonValue::from(vec![v.clone()])[0]) == nodes(v)));
    tell(check!(for v in L[JsonValue, depth <= 4], for key in L[String], { let mut map = HashMap::new(); map.insert(key.clone(), v.clone()); JsonValue::from(map)[key.as_str()].is_null() == v.is_null() }));
    tell(check!(for n in L[f64], JsonValue::from(n).is_number()));
    tell(check!(for v in L[JsonValue, depth <= 4], v.stringify().map_or(true, |text| text.len() >= nodes(v))));
    tell(check!(for v in L[JsonValue, depth <= 4], v.stringify().is_ok() == v.format().is_ok()));
    tell(check!(for text in L[String], JsonValue::from(text.clone()).stringify().unwrap().parse::<JsonValue>().unwrap() == JsonValue::String(text.clone())));
}
