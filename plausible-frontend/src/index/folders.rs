//! Where the files that some code names are looked for.

use std::path::{Path, PathBuf};
use std::rc::Rc;

/// They go by where a macro is called, not by where it is defined.
pub(super) struct Folders {
    /// What `mod name;` is relative to.
    pub children: PathBuf,
    /// What a `#[path]` is relative to.
    pub paths: PathBuf,
    /// What an `include!` is relative to.
    pub includes: PathBuf,
}

impl Folders {
    /// In a crate's root, a `mod.rs`, or a file that is included or named by a `#[path]`.
    pub fn beside(file: &Path) -> Rc<Folders> {
        Folders::of_file(file, file.parent().unwrap_or(file).to_owned())
    }

    pub fn of_file(file: &Path, children: PathBuf) -> Rc<Folders> {
        let beside = file.parent().unwrap_or(file);
        Rc::new(Folders { children, paths: beside.to_owned(), includes: beside.to_owned() })
    }

    /// In the braces of a block or a module.
    pub fn in_braces(&self, folder: PathBuf) -> Rc<Folders> {
        let includes = self.includes.clone();
        Rc::new(Folders { children: folder.clone(), paths: folder, includes })
    }
}
