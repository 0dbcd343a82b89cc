//! Failures saved under the package, to be run first next time.
//!
//! Each is its own file, named by its claim and content and renamed into place. No file is ever
//! rewritten, so parallel runs need no lock, and branches merge without conflict.

use super::Job;
use super::replay::Replay;
use super::settings::Saving;
use crate::tape::digest;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub(super) struct Store {
    folder: PathBuf,
    prefix: String,
}

impl Store {
    pub(super) fn of(job: &Job<'_>) -> Option<Store> {
        let folder = match &job.settings.saving {
            Saving::Off => return None,
            Saving::In(folder) => folder.clone(),
            Saving::UnderPackage => job.claim.site.package_folder()?.join("plausible-failures"),
        };
        let test = job.name.rsplit("::").next().unwrap_or_default();
        let readable: String =
            test.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_').take(60).collect();
        Some(Store { folder, prefix: format!("{readable}-{:08x}-", job.id) })
    }

    /// Each file of this claim, with its failure or the reason that it cannot be read.
    pub(super) fn load(&self) -> Vec<(PathBuf, Result<Replay, String>)> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let is_ours = |name: &str| name.starts_with(&self.prefix) && name.ends_with(".txt");
        let mut paths: Vec<PathBuf> = entries
            .filter(|entry| entry.file_name().to_str().is_some_and(is_ours))
            .map(|entry| entry.path())
            .collect();
        paths.sort();
        paths.into_iter().map(|path| (path.clone(), read(&path))).collect()
    }

    pub(super) fn save(
        &self,
        statement: &str,
        witness: &str,
        replay: &Replay,
    ) -> io::Result<PathBuf> {
        let comment = |text: &str| {
            text.chars().map(|c| if c.is_control() { ' ' } else { c }).take(400).collect::<String>()
        };
        let text = format!(
            "# A failure saved by plausible. Commit it, and it is run first; delete it to forget it.\n\
             # claim: {}\n# witness: {}\n{replay}\n",
            comment(statement),
            comment(witness),
        );
        let name = |salt: u32| {
            format!(
                "{}{:08x}.txt",
                self.prefix,
                (digest(&replay.tape) as u32 ^ replay.check).wrapping_add(salt)
            )
        };
        // A damaged file of the same name is the user's to look at, so the new one goes beside it.
        let is_usable = |path: &PathBuf| !path.exists() || read(path).is_ok();
        let path = (0..)
            .map(|salt| self.folder.join(name(salt)))
            .find(is_usable)
            .expect("some name is free");
        if !path.exists() {
            fs::create_dir_all(&self.folder)?;
            let unfinished =
                path.with_extension(format!("{}-{}.tmp", std::process::id(), replay.seed));
            let written =
                fs::write(&unfinished, text).and_then(|()| fs::rename(&unfinished, &path));
            written.inspect_err(|_| drop(fs::remove_file(&unfinished)))?;
        }
        Ok(path)
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }
}

fn read(path: &Path) -> Result<Replay, String> {
    let text = fs::read_to_string(path).map_err(|error| error.to_string())?;
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
    let mut content = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    let (line, number) = content.next().ok_or("it holds no failure")?;
    line.parse().map_err(|error| format!("line {number}: {error}"))
}
