//! The command line: schemas in, and a schema, a witness or samples out.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use plausible_schema::{Draft, Reader, Schema, Subset};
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
/// A file may be `-` for standard input. Schemas are written in 2020-12. Any error exits with 2.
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
            Failure::Output(error) => write!(f, "cannot write the output: {error}"),
        }
    }
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let reader = arguments.draft.into_iter().fold(Reader::new(), Reader::draft);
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
        Command::Subset(pair) => return subset(reader, pair),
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

/// Standard output has only the witness, so that it can be piped.
fn subset(reader: &Reader, pair: &Pair) -> Result<ExitCode, Failure> {
    let (a, b) = read_pair(reader, pair)?;
    let (a_name, b_name) = (pair.a.display(), pair.b.display());
    match a.subset_of(&b)? {
        Subset::Yes => {
            eprintln!("yes: {b_name} accepts everything that {a_name} does");
            Ok(ExitCode::SUCCESS)
        }
        Subset::No(witness) => {
            let why = b.contains(&witness).err().map(|violation| format!(": {violation}"));
            eprintln!("no: {a_name} accepts this and {b_name} does not{}", why.unwrap_or_default());
            print(|out| writeln!(out, "{witness}"))?;
            Ok(ExitCode::from(NO))
        }
        undecided => {
            if let Subset::Unknown(doubt) = undecided {
                eprintln!("unknown: {doubt}");
            }
            Ok(ExitCode::from(UNKNOWN))
        }
    }
}

fn read(reader: &Reader, file: &Path) -> Result<Schema, Failure> {
    Ok(match file.as_os_str() == "-" {
        true => reader.read_stream("standard input", io::stdin().lock())?,
        false => reader.read_file(file)?,
    })
}

fn read_pair(reader: &Reader, Pair { a, b }: &Pair) -> Result<(Schema, Schema), Failure> {
    if a == b && a.as_os_str() == "-" {
        return Err(Failure::InputTwice);
    }
    Ok((read(reader, a)?, read(reader, b)?))
}
