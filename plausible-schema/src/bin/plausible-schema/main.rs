//! The command line: schemas in, and a schema, a witness or samples out.

mod compare;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use plausible_schema::{Draft, Reader, Schema, Warning};
use serde_json::Value;
use std::fmt;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const NO: u8 = 1;
const ERROR: u8 = 2;
const UNKNOWN: u8 = 3;

const DRAFTS: [(&str, Draft); 5] = [
    ("4", Draft::Draft4),
    ("6", Draft::Draft6),
    ("7", Draft::Draft7),
    ("2019-09", Draft::Draft2019),
    ("2020-12", Draft::Draft2020),
];

/// Set algebra and sampling for JSON Schema.
///
/// A file is JSON or YAML, may be `-` for standard input, and may end in `#/a/pointer`. Schemas
/// are written in 2020-12. Any error exits with 2.
#[derive(Parser)]
#[command(name = "plausible-schema", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    /// The draft of a schema that has no `$schema` [default: 2020-12]
    #[arg(long, global = true, value_parser = draft_parser())]
    draft: Option<Draft>,

    /// Resolve a URI to a file, or the URIs beneath it to a folder. Nothing is ever fetched
    #[arg(long, global = true, value_name = "URI=PATH", value_parser = parse_resource)]
    resource: Vec<(String, PathBuf)>,

    /// Assert known formats, which are otherwise annotations
    #[arg(long, global = true)]
    formats: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Write the canonical form
    Canon { file: PathBuf },
    /// Write a schema for the values that this one rejects
    Not { file: PathBuf },
    /// Write a schema for the values in both A and B
    Intersect(Pair),
    /// Write a schema for the values in A or B
    Union(Pair),
    /// Write a schema for the values in A and not in B
    Subtract(Pair),
    /// Does B accept everything that A does? Exits 0 for yes, 1 for no with a witness, 3 for unknown
    Subset(Pair),
    /// List every place where NEW rejects what OLD accepted. Exits 0 for none, 1 for some, 3 for unknown
    Diff(DiffOptions),
    /// Write members, one on each line
    Sample {
        file: PathBuf,
        /// How many
        #[arg(short = 'n', long, default_value_t = 10)]
        count: usize,
        /// The same seed gives the same samples
        #[arg(long, default_value_t = 0)]
        seed: u64,
        /// Write near misses instead
        #[arg(long)]
        outside: bool,
    },
}

#[derive(Args)]
struct Pair {
    a: PathBuf,
    b: PathBuf,
}

#[derive(Args)]
struct DiffOptions {
    /// A schema, an OpenAPI document or a file of definitions
    old: PathBuf,
    /// Its next version
    new: PathBuf,
    /// Write one line of JSON for each break, and nothing else
    #[arg(long)]
    json: bool,
    /// Do not fail for properties that only NEW declares
    #[arg(long)]
    allow_new_properties: bool,
}

fn draft_parser() -> impl TypedValueParser<Value = Draft> {
    PossibleValuesParser::new(DRAFTS.map(|(name, _)| name)).try_map(|name| {
        DRAFTS.iter().find(|known| known.0 == name).map(|known| known.1).ok_or("no such draft")
    })
}

fn parse_resource(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (uri, path) = text.rsplit_once('=').ok_or("expected URI=PATH")?;
    Ok((uri.to_owned(), path.into()))
}

enum Failure {
    Schema(plausible_schema::Error),
    InputTwice,
    /// This one of the two files is a document, and the other a schema.
    OneDocument(PathBuf),
    Output(io::Error),
}

impl From<plausible_schema::Error> for Failure {
    fn from(error: plausible_schema::Error) -> Failure {
        Failure::Schema(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Schema(error) => error.fmt(f),
            Failure::InputTwice => f.write_str("only one of the two schemas can be standard input"),
            Failure::OneDocument(file) => write!(
                f,
                "{} has no schema at its root and the other file has; name a subschema, as in \
                 `FILE#/a/pointer`",
                file.display()
            ),
            Failure::Output(error) => write!(f, "cannot write the output: {error}"),
        }
    }
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let reader = Reader::new().assert_formats(arguments.formats);
    let reader = arguments.draft.into_iter().fold(reader, Reader::draft);
    let reader = arguments
        .resource
        .into_iter()
        .fold(reader, |reader, (uri, path)| reader.resource(uri, path));
    run(&arguments.command, &reader).unwrap_or_else(|failure| {
        eprintln!("error: {failure}");
        ExitCode::from(ERROR)
    })
}

/// A reader that stops early, as `head` does, changes no answer.
fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Output(error)),
        _ => Ok(()),
    }
}

fn run(command: &Command, reader: &Reader) -> Result<ExitCode, Failure> {
    let combined = |pair, combine: fn(&Schema, &Schema) -> Schema| {
        read_pair(reader, pair).map(|(a, b)| combine(&a, &b))
    };
    let schema = match command {
        Command::Canon { file } => read(reader, file)?,
        Command::Not { file } => read(reader, file)?.complement(),
        Command::Intersect(pair) => combined(pair, Schema::intersect)?,
        Command::Union(pair) => combined(pair, Schema::union)?,
        Command::Subtract(pair) => combined(pair, Schema::subtract)?,
        Command::Subset(pair) => return compare::subset(reader, pair),
        Command::Diff(options) => return compare::diff(reader, options),
        Command::Sample { file, count, seed, outside } => {
            let schema = read(reader, file)?;
            let values: Box<dyn Iterator<Item = Value>> = match outside {
                true => Box::new(schema.near_misses(*seed)?),
                false => Box::new(schema.samples(*seed)?),
            };
            print(|out| values.take(*count).try_for_each(|value| writeln!(out, "{value}")))?;
            return Ok(ExitCode::SUCCESS);
        }
    };
    let canonical = schema.canonical()?;
    print(|out| writeln!(out, "{canonical:#}"))?;
    Ok(ExitCode::SUCCESS)
}

/// What errors call standard input, with the pointer that follows `-`, if the file is that.
fn stdin_name(file: &Path) -> Option<String> {
    let pointer = file.to_str()?.strip_prefix('-')?;
    (pointer.is_empty() || pointer.starts_with("#/")).then(|| format!("standard input{pointer}"))
}

fn read_quietly(reader: &Reader, file: &Path) -> Result<Schema, plausible_schema::Error> {
    match stdin_name(file) {
        Some(name) => reader.read_stream(&name, io::stdin().lock()),
        None => reader.read_file(file),
    }
}

/// Both lists may be of one file.
fn warn(first: &[Warning], second: &[Warning]) {
    for warning in first.iter().chain(second.iter().filter(|warning| !first.contains(warning))) {
        eprintln!("warning: {warning}");
    }
}

fn read(reader: &Reader, file: &Path) -> Result<Schema, Failure> {
    let schema = read_quietly(reader, file)?;
    warn(schema.warnings(), &[]);
    Ok(schema)
}

fn read_both<T>(
    a: &Path,
    b: &Path,
    read: impl Fn(&Path) -> Result<T, plausible_schema::Error>,
) -> Result<(T, T), Failure> {
    if stdin_name(a).is_some() && stdin_name(b).is_some() {
        return Err(Failure::InputTwice);
    }
    Ok((read(a)?, read(b)?))
}

fn read_pair(reader: &Reader, Pair { a, b }: &Pair) -> Result<(Schema, Schema), Failure> {
    let (a, b) = read_both(a, b, |file| read_quietly(reader, file))?;
    warn(a.warnings(), b.warnings());
    Ok((a, b))
}
