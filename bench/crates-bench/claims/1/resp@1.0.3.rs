//! src/value.rs | pub enum Value
use serialize::Decoder;
use std::io::BufReader;

fn decoded(bytes: &[u8]) -> Option<Value> { Decoder::with_buf_bulk(BufReader::new(bytes)).decode().ok() }

#[test]
fn claims() {
    tell(check!(for v in L[Value, depth <= 5], v.encode().len() >= 3));
    tell(check!(for v in L[Value, depth <= 5], v.encode().len() >= 3 * nodes(v)));
    tell(check!(for v in L[Value, depth <= 5], v.encode().ends_with(b"\r\n")));
    tell(check!(for v in L[Value, depth <= 5], (v.encode()[0] == b'-') == v.is_error()));
    tell(check!(for v in L[Value, depth <= 5], !(v.is_null() && v.is_error())));
    tell(check!(for v in L[Value, depth <= 5], Value::Array(vec![v.clone()]).encode().len() > v.encode().len()));
    tell(check!(for v in L[Value, depth <= 4], v.to_beautify_string() == v.to_string_pretty()));
    tell(check!(for n in L[i64], decoded(&Value::Integer(n).encode()) == Some(Value::Integer(n))));
}
