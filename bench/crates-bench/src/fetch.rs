//! Fetching packages by their exact versions.

use crate::{Outcome, scratch};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

/// A folder with the source of each `name@version`, as `name-version`, and of what they depend on.
pub fn packages<'a>(purpose: &str, wanted: impl Iterator<Item = &'a str>) -> Outcome<PathBuf> {
    let root = scratch(&format!("{purpose}-sources"));
    let mut manifest = "[package]\nname = \"sources\"\nedition = \"2024\"\n[workspace]\n\
                        [lib]\npath = \"lib.rs\"\n[dependencies]\n"
        .to_owned();
    for package in wanted {
        let (name, version) = package.split_once('@').ok_or(format!("{package} has no version"))?;
        manifest += &format!("{name} = \"={version}\"\n");
    }
    fs::create_dir_all(&root)?;
    fs::write(root.join("lib.rs"), "")?;
    fs::write(root.join("Cargo.toml"), manifest)?;
    let vendor = ["vendor", "--quiet", "--versioned-dirs", "--respect-source-config"];
    let fetched = Command::new("cargo").args(vendor).current_dir(&root).status()?;
    if fetched.success() { Ok(root.join("vendor")) } else { Err("cargo could not fetch".into()) }
}
