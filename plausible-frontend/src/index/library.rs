//! A compiled dependency, as cargo's record of its build describes it.

use super::build::{entries, listing_beside, name_and_hash, root_of};
use super::configuration::{Configuration, is_overridden_by_flags, is_overridden_by_script};
use super::manifest::edition_of;
use plausible_lean::CollectVec;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

const LONGEST_WAIT: Duration = Duration::from_secs(30);

pub(super) struct Library {
    pub name: String,
    pub root: PathBuf,
    pub edition: Option<u32>,
    pub configuration: Configuration,
    pub externs: Vec<(String, PathBuf)>,
    /// Whether it may have dependencies besides those.
    pub has_lost_externs: bool,
}

/// The file that holds the fingerprint of one library.
struct Record {
    hash: String,
    name: String,
    file: PathBuf,
    /// A path in the folder that has the library.
    beside: PathBuf,
}

impl Library {
    pub fn at(library: &Path) -> Option<Library> {
        let (name, hash) = name_and_hash(library)?;
        let root = root_of(library)?;
        wait_for_record(library, name, hash);
        let mut records = records_beside(library);
        let may_be_own = |own: &&Record| {
            own.name == name && (own.hash == hash || (hash.is_empty() && !own.is_hashed()))
        };
        // With no hash, builds with other features write the same file, and any may have been last.
        let own = match records.iter().filter(may_be_own).collect_vec()[..] {
            [only] => Some(only.file.clone()),
            _ => None,
        };
        let json = own.as_ref().and_then(|own| fs::read_to_string(own.with_extension("json")).ok());
        let between =
            |open: &str, close: &str| Some(json.as_ref()?.split_once(open)?.1.split_once(close)?.0);
        let features = between("\"features\":\"[", "]\"")
            .filter(|list| !list.contains("\\\\"))
            .map(|list| list.split("\\\"").skip(1).step_by(2).map(str::to_owned).collect_vec());

        records.extend(on_host(library).iter().flat_map(|own| records_beside(own)));
        let listed = between("\"deps\":[[", "]]").into_iter().flat_map(|list| list.split("],["));
        let (scripts, libraries): (Vec<&str>, Vec<&str>) =
            listed.partition(|entry| entry.contains("\"build_script_"));
        let externs = libraries.iter().filter_map(|own| dependency(own, &records)).collect_vec();

        let is_scripted = |folder: &Path| is_overridden_by_script(folder, !scripts.is_empty());
        let is_overridden = own.as_deref().and_then(Path::parent).is_none_or(is_scripted)
            || json.as_deref().is_some_and(is_overridden_by_flags);
        Some(Library {
            name: name.to_owned(),
            edition: edition_of(name, &root),
            root,
            configuration: match is_overridden {
                true => Configuration::Overridden,
                false => Configuration::Dependency(features),
            },
            has_lost_externs: json.is_none() || externs.len() < libraries.len(),
            externs,
        })
    }
}

impl Record {
    fn is_hashed(&self) -> bool {
        listing_beside(&self.beside, &self.name, &self.hash).exists()
    }

    fn library(&self) -> PathBuf {
        let Record { hash, name, beside, .. } = self;
        let file = beside.with_file_name(format!("lib{name}-{hash}.rmeta"));
        match (file.exists(), self.is_hashed()) {
            (true, _) => file,
            (false, true) => file.with_extension("so"),
            (false, false) => beside.with_file_name(format!("lib{name}.rlib")),
        }
    }
}

/// The name and the library for an entry `package, "name", public, fingerprint`.
fn dependency(entry: &str, records: &[Record]) -> Option<(String, PathBuf)> {
    let [_, name, _, fingerprint] = entry.split(',').collect_vec()[..] else { return None };
    let wanted = format!("{:016x}", fingerprint.parse::<u64>().ok()?.swap_bytes());
    let is_wanted = |own: &&Record| fs::read_to_string(&own.file).is_ok_and(|text| text == wanted);
    Some((name.trim_matches('"').to_owned(), records.iter().find(is_wanted)?.library()))
}

/// Under `--target`, procedural crates are built in the same folders one level up.
fn on_host(library: &Path) -> Option<PathBuf> {
    let target = library.ancestors().nth(3)?;
    Some(target.parent()?.join(library.strip_prefix(target).ok()?))
}

/// Cargo starts on a library as soon as its dependencies have their metadata, and writes the record of
/// each only when that has its code too. Not to wait would make a proof depend on the timing.
fn wait_for_record(library: &Path, name: &str, hash: &str) {
    let is_own = |folder: &PathBuf| folder.to_string_lossy().ends_with(&format!("-{hash}"));
    let is_early = library.extension().is_some_and(|extension| extension == "rmeta");
    let Some(folder) = folders_beside(library).into_iter().find(is_own).filter(|_| is_early) else {
        return;
    };
    let is_written = || {
        let mut records = entries(&folder).into_iter().filter_map(|file| record(file, library));
        records.any(|own| {
            let has_text = |file: &Path| fs::metadata(file).is_ok_and(|about| about.len() > 0);
            own.name == name && has_text(&own.file) && has_text(&own.file.with_extension("json"))
        })
    };
    let started = Instant::now();
    while !is_written() && started.elapsed() < LONGEST_WAIT {
        thread::sleep(Duration::from_millis(20));
    }
}

fn folders_beside(library: &Path) -> Vec<PathBuf> {
    library.parent().map(|deps| entries(&deps.with_file_name(".fingerprint"))).unwrap_or_default()
}

fn records_beside(library: &Path) -> Vec<Record> {
    let files = folders_beside(library).into_iter().flat_map(|folder| entries(&folder));
    files.filter_map(|file| record(file, library)).collect_vec()
}

fn record(file: PathBuf, beside: &Path) -> Option<Record> {
    let name = file.file_name()?.to_str()?.strip_prefix("lib-").filter(|own| !own.contains('.'))?;
    let (name, hash) = (name.replace('-', "_"), file.parent()?.to_str()?.rsplit('-').next()?);
    Some(Record { hash: hash.to_owned(), name, file, beside: beside.to_owned() })
}
