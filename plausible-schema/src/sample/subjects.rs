//! What `L[json, ..]` and `L[schema(path), ..]` expand to.
//!
//! A space that depends on an earlier variable is made again for every case, so schemas, and with
//! them their plans, are kept for the life of the process.

use super::JsonLanguage;
use super::plan::Side;
use crate::Schema;
use crate::hash::Table;
use crate::read::split_fragment;
use plausible_core::internal::Bounds;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::SystemTime;

/// `L[json, ..]`.
pub fn json_language(bounds: Bounds) -> JsonLanguage {
    static EVERYTHING: LazyLock<Schema> = LazyLock::new(Schema::everything);
    JsonLanguage::new(Ok(EVERYTHING.clone()), "json".into(), Side::Inside, bounds)
}

/// `L[schema(path), ..]`, in the package with this name and folder, if Cargo built it.
pub fn schema_language(
    bounds: Bounds,
    path: impl AsRef<Path>,
    (package, built_in): (Option<&str>, Option<&str>),
) -> JsonLanguage {
    // The folder at run time comes first, since an archived test may run on another machine.
    let running_in = env::var_os("CARGO_MANIFEST_DIR")
        .filter(|_| package.is_some() && env::var("CARGO_PKG_NAME").ok().as_deref() == package);
    let folder = running_in.map_or_else(|| built_in.unwrap_or_default().into(), PathBuf::from);
    let subject = format!("schema({:?})", path.as_ref()).into();
    let schema = cached(folder.join(path)).map(|schema| schema.as_sampled());
    JsonLanguage::new(schema.map_err(Arc::new), subject, Side::Inside, bounds)
}

/// A file is read again if its length or its time has changed.
type Version = (PathBuf, Option<(u64, Option<SystemTime>)>);

fn cached(path: PathBuf) -> Result<Schema, crate::Error> {
    static READ: LazyLock<Mutex<Table<Version, Schema>>> = LazyLock::new(Mutex::default);
    let stamp =
        split_fragment(&path).0.metadata().ok().map(|file| (file.len(), file.modified().ok()));
    let version = (path, stamp);
    if let Some(schema) = READ.lock().expect("no holder panics").get(&version) {
        return Ok(schema.clone());
    }
    let schema = Schema::from_file(&version.0)?;
    if READ.lock().expect("no holder panics").insert(version, schema.clone()).is_none() {
        schema.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
    }
    Ok(schema)
}
