//! `subset` and `diff`.

use crate::{
    DiffOptions, Failure, NO, Pair, UNKNOWN, print, read_both, read_pair, stdin_name, warn,
};
use plausible_schema::{Break, BreakKind, Contents, FormatChange, Reader, Subset, Witness};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

/// The version of the lines that `diff --json` writes.
const JSON_FORMAT: u32 = 1;
const MOST_NOTES: usize = 20;

/// Standard output has only the witness, so that it can be piped.
pub fn subset(reader: &Reader, pair: &Pair) -> Result<ExitCode, Failure> {
    let (a, b) = read_pair(reader, pair)?;
    let (a_name, b_name) = (pair.a.display(), pair.b.display());
    let code = match a.subset_of(&b)? {
        Subset::Yes => {
            eprintln!("yes: {b_name} accepts everything that {a_name} does");
            ExitCode::SUCCESS
        }
        Subset::No(witness) => {
            let why = b.explain(&witness).map(|violation| format!(": {violation}"));
            eprintln!("no: {a_name} accepts this and {b_name} does not{}", why.unwrap_or_default());
            print(|out| writeln!(out, "{witness}"))?;
            ExitCode::from(NO)
        }
        Subset::NoOutsize(witness) => {
            eprintln!(
                "no: {a_name} accepts {witness} and {b_name} does not; it is too large to print"
            );
            ExitCode::from(NO)
        }
        undecided => {
            let places = a.diff(&b).map(|diff| diff.undecided).unwrap_or_default();
            places.iter().take(MOST_NOTES).for_each(|place| eprintln!("unknown: {place}"));
            if let (Subset::Unknown(doubt), []) = (undecided, &places[..]) {
                eprintln!("unknown: {b_name}: at #: {doubt}");
            }
            ExitCode::from(UNKNOWN)
        }
    };
    mention(&a.format_changes(&b), &pair.b);
    Ok(code)
}

pub fn diff(reader: &Reader, options: &DiffOptions) -> Result<ExitCode, Failure> {
    let read = |file: &Path| match stdin_name(file) {
        Some(name) => reader.stream_contents(&name, io::stdin().lock()),
        None => reader.file_contents(file),
    };
    let (diff, changes) = match read_both(&options.old, &options.new, read)? {
        (Contents::Schema(old), Contents::Schema(new)) => {
            warn(old.warnings(), new.warnings());
            (old.diff(&new)?, old.format_changes(&new))
        }
        (Contents::Components(old), Contents::Components(new)) => {
            if old.iter().next().is_none() {
                eprintln!("warning: {} has no schemas to compare", options.old.display());
            }
            warn(old.warnings(), new.warnings());
            (old.diff(&new)?, old.format_changes(&new))
        }
        (Contents::Schema(_), _) => return Err(Failure::OneDocument(options.new.clone())),
        _ => return Err(Failure::OneDocument(options.old.clone())),
    };
    print(|out| match options.json {
        true => diff.breaks.iter().try_for_each(|found| writeln!(out, "{}", as_json(found))),
        false => write_report(out, &diff.breaks),
    })?;
    diff.undecided.iter().for_each(|place| eprintln!("unknown: {place}"));
    mention(&changes, &options.new);
    let counts =
        |found: &Break| !(options.allow_new_properties && found.kind == BreakKind::NewProperty);
    if diff.breaks.is_empty() && diff.undecided.is_empty() && !options.json {
        let (old, new) = (options.old.display(), options.new.display());
        eprintln!("no break: {new} accepts everything that {old} does");
    }
    Ok(match (diff.breaks.iter().any(counts), diff.undecided.is_empty()) {
        (true, _) => ExitCode::from(NO),
        (false, false) => ExitCode::from(UNKNOWN),
        (false, true) => ExitCode::SUCCESS,
    })
}

fn mention(changes: &[FormatChange], file: &Path) {
    for change in changes.iter().take(MOST_NOTES) {
        eprintln!(
            "note: {}: {change}, which is ignored; `--formats` asserts known formats",
            file.display()
        );
    }
    if changes.len() > MOST_NOTES {
        eprintln!("note: {} more formats changed", changes.len() - MOST_NOTES);
    }
}

fn write_report(out: &mut dyn Write, breaks: &[Break]) -> io::Result<()> {
    for alike in breaks.chunk_by(|a, b| a.kind == b.kind) {
        let heading = match alike[0].kind {
            BreakKind::Removed => "removed",
            BreakKind::NewProperty => "new properties, which could be anything before",
            _ => "narrowed",
        };
        writeln!(out, "{heading}:")?;
        alike.iter().try_for_each(|found| writeln!(out, "  {found}\n    {}", found.witness))?;
    }
    Ok(())
}

fn as_json(found: &Break) -> Value {
    let kind = match found.kind {
        BreakKind::Removed => "removed",
        BreakKind::NewProperty => "new-property",
        _ => "narrowed",
    };
    let mut line = json!({ "format": JSON_FORMAT, "kind": kind });
    if let Some(component) = &found.component {
        line["component"] = component.as_str().into();
    }
    if let Some(violation) = &found.violation {
        line["keyword"] = violation.keyword().into();
        line["schema"] = violation.schema_pointer().into();
        line["path"] = violation.instance_path().into();
        line["expected"] = violation.expected().into();
    }
    match &found.witness {
        Witness::Value(value) => line["witness"] = value.clone(),
        described => line["described"] = described.to_string().trim_matches(['(', ')']).into(),
    }
    line
}
