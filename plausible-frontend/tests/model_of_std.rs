//! The model of `std` is never compiled, so nothing else would notice a slip in it.

#[test]
fn every_function_in_the_model_is_read() {
    let outlines = plausible_frontend::outline::outlines_of_std();
    let faults = outlines.iter().filter_map(|own| {
        Some(format!("{} (line {}): {}", own.name, own.place.line, own.read.as_ref().err()?[0]))
    });
    let faults: Vec<String> = faults.collect();
    assert!(outlines.len() > 500, "only {} functions were found", outlines.len());
    assert!(faults.is_empty(), "{} are not read:\n{}", faults.len(), faults.join("\n"));
}
