//! What the search found, kept in a file named for the problem.
//!
//! A file is the format's line, a checksum and the finding. One that is absent, damaged or of
//! another format is a miss, and one that cannot be written is done without.

use crate::problem::{Decline, Finding, Input, Problem};
use crate::wire::{Reader, Writer};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io, process};

const FORMAT: &[u8] = b"plausible proof cache, format 1\n";

fn digest(content: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    hasher.finish()
}

pub(crate) struct Entry {
    path: PathBuf,
    key: u64,
    /// How many functions the problem had before the search added its own.
    functions: usize,
}

impl Entry {
    pub(crate) fn new(folder: &Path, problem: &Problem) -> Entry {
        let key = digest((env!("CARGO_PKG_VERSION"), env!("SEARCH_DIGEST"), problem.to_bytes()));
        let functions = problem.program.functions.len();
        Entry { path: folder.join(format!("{key:016x}")), key, functions }
    }

    /// For a problem that is only aimed at.
    pub(crate) fn of_cases(folder: &Path, problem: &Problem) -> Entry {
        let entry = Entry::new(folder, problem);
        Entry { path: entry.path.with_file_name(format!("{:016x}-cases", entry.key)), ..entry }
    }

    fn load(&self) -> Option<Vec<u8>> {
        let file = fs::read(&self.path).ok()?;
        let (checksum, bytes) = file.strip_prefix(FORMAT)?.split_first_chunk()?;
        (u64::from_le_bytes(*checksum) == digest((self.key, bytes))).then(|| bytes.to_vec())
    }

    pub(crate) fn read_cases(&self, problem: &mut Problem) -> Option<Vec<Vec<Input>>> {
        Reader::new(&mut problem.program, &self.load()?).get()
    }

    pub(crate) fn write_cases(&self, problem: &Problem, cases: &[Vec<Input>]) -> io::Result<()> {
        self.store(&Writer::new(&problem.program).put(&cases.to_vec()).bytes)
    }

    pub(crate) fn read(&self, problem: &mut Problem) -> Option<Finding> {
        let bytes = self.load()?;
        let mut from = Reader::new(&mut problem.program, &bytes);
        from.get_functions()?;
        problem.advice = from.get()?;
        let cases = from.get()?;
        let proof = match from.get::<usize>()? {
            0 => Ok(from.get()?),
            1 => Err(Decline::MayNotTerminate(from.get()?)),
            2 => Err(Decline::FalseCase { case: from.get()?, values: from.get()? }),
            3 => Err(Decline::OpenCase {
                case: from.get()?,
                goal: from.get()?,
                unproven: from.get()?,
            }),
            _ => return None,
        };
        Some(Finding { proof, cases })
    }

    pub(crate) fn write(&self, problem: &Problem, finding: &Finding) -> io::Result<()> {
        let mut to = Writer::new(&problem.program);
        to.put_functions(self.functions).put(&problem.advice).put(&finding.cases);
        match &finding.proof {
            Ok(proof) => to.put(&0usize).put(proof),
            Err(Decline::MayNotTerminate(name)) => to.put(&1usize).put(name),
            Err(Decline::FalseCase { case, values }) => to.put(&2usize).put(case).put(values),
            Err(Decline::OpenCase { case, goal, unproven }) => {
                to.put(&3usize).put(case).put(goal).put(unproven)
            }
            // These take no search.
            Err(Decline::TooLarge | Decline::NoFiniteValue(_) | Decline::Refused(_)) => {
                return Ok(());
            }
        };
        self.store(&to.bytes)
    }

    fn store(&self, bytes: &[u8]) -> io::Result<()> {
        let checksum = digest((self.key, bytes)).to_le_bytes();
        // Several compilers may be at work on one claim.
        let draft = self.path.with_extension(process::id().to_string());
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&draft, [FORMAT, &checksum, bytes].concat())?;
        fs::rename(draft, &self.path)
    }
}
