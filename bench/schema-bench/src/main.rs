//! Sampling beside noson, canonicalising beside `jsonschema::canonical`, and peak memory.
//!
//! `cargo run --release -p schema-bench -- FOLDER`. Each schema in the folder gets a process of its
//! own for our side and one for the peers, so that a peak of memory, or a crash, has one owner.

use plausible_schema::Schema;
use rand::SeedableRng;
use serde_json::{Value, json};
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

const SAMPLES: usize = 1_000;
const REPEATS: usize = 5;
const PATIENCE: Duration = Duration::from_secs(60);
/// On some recursive schemas noson's samples grow without end.
const PEER_PATIENCE: Duration = Duration::from_secs(3);

fn main() {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [side, file] => println!("{}", measure(side, &read(file.as_ref()))),
        [folder] => report(folder.as_ref()),
        _ => eprintln!("usage: schema-bench FOLDER"),
    }
}

fn read(file: &Path) -> Value {
    serde_json::from_str(&fs::read_to_string(file).expect("a readable file")).expect("JSON")
}

/// The least of several times, in seconds.
fn fastest<T>(mut work: impl FnMut() -> T) -> f64 {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..REPEATS).map(time).fold(f64::INFINITY, f64::min)
}

fn count_values(value: &Value) -> usize {
    let items = value.as_array().into_iter().flatten();
    let entries = value.as_object().into_iter().flat_map(|entries| entries.values());
    1 + items.chain(entries).map(count_values).sum::<usize>()
}

fn measure(side: &str, raw: &Value) -> Value {
    match side {
        "ours" => ours(raw),
        "noson" => noson(raw),
        _ => json!({
            "canon": fastest(|| jsonschema::canonicalize(raw).map(|form| form.to_json_schema()).ok()),
            "modelled": jsonschema::canonicalize(raw)
                .is_ok_and(|form| form.kind() != jsonschema::canonical::CanonicalKind::Raw),
        }),
    }
}

fn ours(raw: &Value) -> Value {
    let read = || Schema::from_value(raw).expect("a schema");
    let draw = |schema: &Schema| schema.samples(1).expect("members").take(SAMPLES);
    let planned = read();
    let values: usize = draw(&planned).map(|sample| count_values(&sample)).sum();
    json!({
        "rate": SAMPLES as f64 / fastest(|| draw(&planned).for_each(|sample| drop(black_box(sample)))),
        "cold rate": SAMPLES as f64 / fastest(|| draw(&read()).for_each(|sample| drop(black_box(sample)))),
        "values": values as f64 / SAMPLES as f64,
        "canon": fastest(|| read().canonical().map(|_| ()).expect("a canonical form")),
        "megabytes": peak_megabytes(),
    })
}

fn noson(raw: &Value) -> Value {
    let draw = || {
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        (0..SAMPLES).filter_map(move |_| noson::generate(raw, &mut rng).ok())
    };
    let start = Instant::now();
    let sizes: Vec<usize> = draw().map(|sample| count_values(&sample)).collect();
    let first = start.elapsed().as_secs_f64();
    if sizes.len() < SAMPLES {
        return Value::Null;
    }
    let is_quick = first * (2 * REPEATS) as f64 <= PEER_PATIENCE.as_secs_f64();
    let again = || fastest(|| draw().for_each(|sample| drop(black_box(sample))));
    json!({
        "rate": SAMPLES as f64 / if is_quick { again() } else { first },
        "values": sizes.iter().sum::<usize>() as f64 / SAMPLES as f64,
    })
}

/// Linux only.
fn peak_megabytes() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().trim_end_matches(" kB").parse::<f64>().ok()? / 1024.0)
}

fn in_own_process(side: &str, file: &Path) -> Value {
    let mut command = Command::new(env::current_exe().expect("our own path"));
    let mut child = command
        .arg(side)
        .arg(file)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .expect("a child");
    let deadline = Instant::now() + if side == "noson" { PEER_PATIENCE } else { PATIENCE };
    while child.try_wait().expect("a child").is_none() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(5));
    }
    child.kill().expect("a child");
    let output = child.wait_with_output().expect("a child");
    serde_json::from_slice(&output.stdout).unwrap_or_default()
}

fn report(folder: &Path) {
    let paths =
        fs::read_dir(folder).expect("a folder").map(|entry| entry.expect("an entry").path());
    let mut files: Vec<PathBuf> =
        paths.filter(|path| path.extension() == Some("json".as_ref())).collect();
    files.sort();
    println!(
        "{:40}{:>11}{:>11}{:>11}{:>11}{:>11}{:>7}",
        "", "samples/s", "with plan", "noson", "canon ms", "peer ms", "MB"
    );
    let mut rows = Vec::new();
    for file in &files {
        let [ours, noson, peer] =
            ["ours", "noson", "jsonschema"].map(|side| in_own_process(side, file));
        assert!(ours.is_object(), "{} failed", file.display());
        let number = |figure: &Value| figure.as_f64().unwrap_or(f64::NAN);
        println!(
            "{:40}{:11.0}{:11.0}{:11.0}{:11.2}{:11.2}{:7.0}{}",
            file.file_name().unwrap_or_default().display().to_string(),
            number(&ours["rate"]),
            number(&ours["cold rate"]),
            number(&noson["rate"]),
            number(&ours["canon"]) * 1e3,
            number(&peer["canon"]) * 1e3,
            number(&ours["megabytes"]),
            if peer["modelled"] == true { "" } else { "  (the peer passes it through)" },
        );
        rows.push(json!({ "ours": ours, "noson": noson, "peer": peer }));
    }
    let summarise = |name: &str, figure: &dyn Fn(&Value) -> Option<f64>| {
        let mut figures: Vec<f64> = rows.iter().filter_map(figure).collect();
        figures.sort_by(f64::total_cmp);
        if let [least, .., most] = figures[..] {
            let median = (figures[(figures.len() - 1) / 2] + figures[figures.len() / 2]) / 2.0;
            println!(
                "{name:48} median {median:10.2}, from {least:.2} to {most:.2}, of {}",
                figures.len()
            );
        }
    };
    let ratio = |row: &Value, peer: &str, figure: &str| {
        Some(row["ours"][figure].as_f64()? / row[peer][figure].as_f64()?)
    };
    println!();
    summarise("samples a second", &|row| row["ours"]["rate"].as_f64());
    summarise("the same, with reading and planning", &|row| row["ours"]["cold rate"].as_f64());
    summarise("noson's samples a second", &|row| row["noson"]["rate"].as_f64());
    summarise("values in a sample", &|row| row["ours"]["values"].as_f64());
    summarise("values in noson's", &|row| row["noson"]["values"].as_f64());
    summarise("canon, times jsonschema's time", &|row| ratio(row, "peer", "canon"));
    summarise("the same, where it rewrites the schema", &|row| {
        ratio(row, "peer", "canon").filter(|_| row["peer"]["modelled"] == true)
    });
    summarise("peak megabytes", &|row| row["ours"]["megabytes"].as_f64());
}
