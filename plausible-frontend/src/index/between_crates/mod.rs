//! Tests of what a name means when other crates have a say. Each lays out cargo's files by hand.

mod applied;
mod attributes;
mod builds;
mod editions;
mod forms;
mod imports;
mod macros;
mod pastes;
mod unseen;

use super::configuration::Configuration;
use super::{Crate, Definition, Expansion, Namespace};
use crate::syntax::ast::Path;
use crate::syntax::{Delimiter, Group, lex, text_of};
use crate::unread::Read;
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;

struct Build {
    folder: PathBuf,
    externs: Vec<(String, PathBuf)>,
}

impl Build {
    fn new(test: &str) -> Build {
        let folder = std::env::temp_dir().join(format!("plausible-{test}-{}", std::process::id()));
        Build { folder, externs: Vec::new() }
    }

    /// One whose libraries lie where cargo unpacks the published ones.
    fn published(test: &str) -> Build {
        Build { folder: Build::new(test).folder.join("registry/src"), externs: Vec::new() }
    }

    fn with_file(self, path: &str, text: &str) -> Build {
        let file = self.folder.join(path);
        fs::create_dir_all(file.parent().expect("it is in a folder")).expect("that is made");
        fs::write(file, text).expect("it is written");
        self
    }

    fn with_library(mut self, name: &str, edition: u32, source: &str) -> Build {
        self.externs.push((name.to_owned(), self.folder.join(format!("deps/lib{name}-0.rlib"))));
        let root = self.folder.join(name).join("lib.rs").to_string_lossy().replace(' ', "\\ ");
        let manifest = format!("[package]\nname = '{name}'\nedition = '{edition}'");
        let out = self.folder.join("out");
        let inputs = format!("{name}: {root}\n# env-dep:OUT_DIR={}", out.display());
        self.with_file(&format!("deps/{name}-0.d"), &inputs)
            .with_file(&format!(".fingerprint/{name}-0/lib-{name}"), "")
            .with_file(&format!(".fingerprint/{name}-0/lib-{name}.json"), "{}")
            .with_file(&format!("{name}/Cargo.toml"), &manifest)
            .with_file(&format!("{name}/lib.rs"), source)
    }

    /// Another file that rustc read for this library.
    fn with_source(self, library: &str, name: &str, text: &str) -> Build {
        let (listing, file) = (format!("deps/{library}-0.d"), format!("{library}/{name}"));
        let listed = self.folder.join(&file).to_string_lossy().replace(' ', "\\ ");
        let inputs = fs::read_to_string(self.folder.join(&listing)).expect("it is there");
        self.with_file(&listing, &inputs.replacen('\n', &format!(" {listed}\n"), 1))
            .with_file(&file, text)
    }

    fn with_procedural(self, name: &str) -> Build {
        let mut build = self.with_library(name, 2024, "");
        build.externs.last_mut().expect("it was added").1.set_extension("so");
        build.with_file(&format!("{name}/Cargo.toml"), "[lib]\nproc-macro = true")
    }

    fn user(&self, source: &str) -> Rc<Crate> {
        let krate = Crate {
            name: "user".to_owned(),
            edition: 2024,
            configuration: Configuration::Dependency(None),
            externs: self.externs.clone(),
            ..Crate::default()
        };
        let key = self.folder.join(source.replace(['/', '.'], " "));
        Crate::load(&key, || Ok((krate, self.folder.join("user.rs"), source.to_owned())))
            .expect("it is given")
    }

    /// The path of the item that this one means, at the root of a crate with this source.
    fn meaning(&self, source: &str, path: &[&str]) -> Read<String> {
        match self.user(source).root().resolve(&Path::of(path), Namespace::Value)? {
            Definition::Item(item) => Ok(item.path()),
            _ => Ok(String::new()),
        }
    }

    /// Whether the `struct S` of a crate with this source has a `Drop`.
    fn has_drop(&self, source: &str) -> Read<String> {
        match self.user(source).root().resolve_name("S", Namespace::Type)? {
            Definition::Item(own) => Ok(crate::types::has_drop(&own)?.to_string()),
            _ => Ok(String::new()),
        }
    }

    /// What the macro writes at the root, or the name of the standard one that it is.
    fn expansion(&self, source: &str, name: &str) -> Read<String> {
        let site = self.user(source).files.borrow()[0].2.clone();
        let input = Group::new(Delimiter::Parenthesis, None, lex("", &"".into()));
        Ok(match site.expand(&Path::of(&[name]), &input, true)? {
            Expansion::Tokens(written) => text_of(written.tokens()),
            Expansion::Standard(name) => name,
        })
    }
}

impl Drop for Build {
    fn drop(&mut self) {
        let is_own = |own: &&std::path::Path| own.parent() == Some(&std::env::temp_dir());
        let _ = self.folder.ancestors().find(is_own).map(fs::remove_dir_all);
    }
}

#[track_caller]
fn is(found: Read<String>, wanted: &str) {
    assert_eq!(found.as_deref(), Ok(wanted));
}

#[track_caller]
fn is_declined_for(found: Read<String>, reason: &str) {
    let why = found.expect_err("it is declined").to_string();
    assert!(why.contains(reason), "{why}");
}
