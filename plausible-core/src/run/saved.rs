//! Failures saved under the package, to be run first next time.
//!
//! Each is its own file, named by its claim and content and renamed into place. No file is ever
//! rewritten, so parallel runs need no lock, and branches merge without conflict.

use super::replay::Replay;
use super::settings::Saving;
use super::{Job, claim_id};
use crate::tape::digest;
use plausible_lean::{Arrange, CollectVec};
use std::path::{Path, PathBuf};
use std::{fs, io};

const LONGEST_COMMENT: usize = 400;
/// How the name of a failure that was saved before shrinking ends.
const UNSHRUNK: &str = "-unshrunk.txt";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    Unshrunk,
    Shrunk,
}

pub(super) struct Saved {
    pub(super) path: PathBuf,
    /// Whether it was saved for a claim with just this text.
    pub(super) is_own: bool,
    pub(super) progress: Progress,
    /// Or the reason that it cannot be read.
    pub(super) content: Result<Content, String>,
}

pub(super) struct Content {
    statement: String,
    pub(super) witness: String,
    pub(super) replay: Replay,
}

pub(super) struct Store {
    folder: PathBuf,
    test: String,
    test_prefix: String,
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
        Some(Store {
            folder,
            test: job.name.clone(),
            test_prefix: format!("{readable}-"),
            prefix: format!("{readable}-{:08x}-", job.id),
        })
    }

    /// The files of this claim, and those of the other claims that its test has or once had.
    pub(super) fn load(&self) -> Vec<Saved> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut names: Vec<String> =
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect_vec();
        names.retain(|name| name.starts_with(&self.test_prefix) && name.ends_with(".txt"));
        names.arrange_by_key(|name| {
            (!name.starts_with(&self.prefix), name.ends_with(UNSHRUNK), name.clone())
        });
        let load = |name: String| {
            let (path, is_own) = (self.folder.join(&name), name.starts_with(&self.prefix));
            let progress =
                if name.ends_with(UNSHRUNK) { Progress::Unshrunk } else { Progress::Shrunk };
            let content = read(&path);
            // Another test's function may have the same name, and another run may have just withdrawn it.
            let is_this_tests = |content: &Content| {
                content.statement.chars().count() >= LONGEST_COMMENT
                    || claim_id(&self.test, &content.statement) == content.replay.claim
            };
            (path.exists() && (is_own || content.as_ref().is_ok_and(is_this_tests)))
                .then_some(Saved { path, is_own, progress, content })
        };
        names.into_iter().filter_map(load).collect_vec()
    }

    pub(super) fn save(
        &self,
        statement: &str,
        witness: &str,
        replay: &Replay,
        progress: Progress,
    ) -> io::Result<PathBuf> {
        let comment = |text: &str| {
            text.chars()
                .map(|c| if c.is_control() { ' ' } else { c })
                .take(LONGEST_COMMENT)
                .collect::<String>()
        };
        let text = format!(
            "# A failure saved by plausible. Commit it, and it is run first; delete it to forget it.\n\
             # claim: {}\n# witness: {}\n{replay}\n",
            comment(statement),
            comment(witness),
        );
        let ending = if progress == Progress::Unshrunk { UNSHRUNK } else { ".txt" };
        let name = |salt: u32| {
            format!(
                "{}{:08x}{ending}",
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

fn read(path: &Path) -> Result<Content, String> {
    let text = fs::read_to_string(path).map_err(|error| error.to_string())?;
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let comment = |caption: &str| {
        lines.clone().find_map(|line| line.strip_prefix(caption)).unwrap_or_default().to_owned()
    };
    let (statement, witness) = (comment("# claim: "), comment("# witness: "));
    let mut content = lines.zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    let (line, number) = content.next().ok_or("it holds no failure")?;
    let replay = line.parse().map_err(|error| format!("line {number}: {error}"))?;
    Ok(Content { statement, witness, replay })
}
