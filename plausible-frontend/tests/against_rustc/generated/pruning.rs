//! Making random text compile, by taking out each line that rustc objects to.

use crate::compiled::rustc;
use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

/// The lines that are left, with the others blank. None if rustc crashes, or blames no line.
pub fn pruned(text: &str, edition: u32, file: &Path) -> Option<String> {
    let mut lines: Vec<&str> = text.lines().collect();
    let extents = extents(&lines);
    loop {
        let text = lines.join("\n");
        fs::write(file, &text).unwrap();
        let mut check = rustc(edition);
        check.args(["--crate-type=lib", "--emit=metadata", "-o"]).arg(file.with_extension("rmeta"));
        let output = check.arg(file).output().unwrap();
        if output.status.success() {
            return Some(text);
        }
        for line in blamed(&String::from_utf8_lossy(&output.stderr), file) {
            lines[extents[line].clone()].fill("");
        }
        if lines.join("\n") == text {
            return None;
        }
    }
}

fn blamed(errors: &str, file: &Path) -> Vec<usize> {
    let start = format!("{}:", file.display());
    let line = |error: &str| error.strip_prefix(&start)?.split(':').next()?.parse::<usize>().ok();
    errors.lines().filter(|own| own.contains(": error")).filter_map(line).map(|at| at - 1).collect()
}

/// For each line, those that go with it. One that opens or closes braces takes all that they hold.
fn extents(lines: &[&str]) -> Vec<RangeInclusive<usize>> {
    let mut extents: Vec<_> = (0..lines.len()).map(|at| at..=at).collect();
    let mut open: Vec<Vec<usize>> = Vec::new();
    for (at, line) in lines.iter().map(|line| line.trim()).enumerate() {
        match (line.starts_with('}'), line.ends_with('{')) {
            (false, false) => {}
            (false, true) => open.push(vec![at]),
            (true, true) => open.last_mut().expect("braces are open").push(at),
            (true, false) => {
                let edges = open.pop().expect("braces are open");
                edges.iter().chain([&at]).for_each(|&edge| extents[edge] = edges[0]..=at);
            }
        }
    }
    extents
}
