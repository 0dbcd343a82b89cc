//! From a file or a value to a [`Schema`].

mod files;
mod keywords;
mod walk;

use crate::document::Document;
use crate::error::{Cause, Error, Limit};
use crate::{Schema, limits, value};
use files::Files;
use plausible_core::internal::on_large_stack;
use referencing::Registry;
use serde_json::Value;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A version of JSON Schema.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Draft {
    /// Draft 4.
    Draft4,
    /// Draft 6.
    Draft6,
    /// Draft 7.
    Draft7,
    /// Draft 2019-09.
    Draft2019,
    /// Draft 2020-12.
    Draft2020,
}

impl Draft {
    fn for_references(self) -> referencing::Draft {
        match self {
            Draft::Draft4 => referencing::Draft::Draft4,
            Draft::Draft6 => referencing::Draft::Draft6,
            Draft::Draft7 => referencing::Draft::Draft7,
            Draft::Draft2019 => referencing::Draft::Draft201909,
            Draft::Draft2020 => referencing::Draft::Draft202012,
        }
    }

    fn named_by(uri: &str) -> Option<Draft> {
        let named = referencing::Draft::from_schema_uri(uri);
        [Draft::Draft4, Draft::Draft6, Draft::Draft7, Draft::Draft2019, Draft::Draft2020]
            .into_iter()
            .find(|draft| draft.for_references() == named)
    }
}

/// Reads schemas. References resolve to files beside the schema or to resources named here:
/// nothing is ever fetched.
#[derive(Debug, Clone, Default)]
pub struct Reader {
    draft: Option<Draft>,
    resources: Vec<(String, PathBuf)>,
}

impl Reader {
    /// A reader that takes 2020-12 where `$schema` is absent.
    pub fn new() -> Reader {
        Reader::default()
    }

    /// The draft to take where `$schema` is absent.
    #[must_use]
    pub fn draft(mut self, draft: Draft) -> Reader {
        self.draft = Some(draft);
        self
    }

    /// Resolves `uri` to a file or, if `path` is a folder, each URI beneath it to a file there.
    #[must_use]
    pub fn resource(mut self, uri: impl Into<String>, path: impl Into<PathBuf>) -> Reader {
        self.resources.push((uri.into(), path.into()));
        self
    }

    /// Reads a file.
    ///
    /// # Errors
    /// Names the file, the cause and the place.
    pub fn read_file(&self, path: impl AsRef<Path>) -> Result<Schema, Error> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let read = || self.read(&read_json_file(path)?, Some(path), Some(&name));
        read().map_err(|error| error.in_file(Some(&name)))
    }

    /// Reads a stream to its end. Errors call it `name`, and references resolve in the current folder.
    ///
    /// # Errors
    /// Names the cause and the place.
    pub fn read_stream(&self, name: &str, stream: impl Read) -> Result<Schema, Error> {
        let read = || self.read(&read_json(stream)?, Some(Path::new("-")), Some(name));
        read().map_err(|error| error.in_file(Some(name)))
    }

    /// Reads a value. Its references reach only itself and the named resources.
    ///
    /// # Errors
    /// Names the cause and the place.
    pub fn read_value(&self, schema: &Value) -> Result<Schema, Error> {
        if value::extent(schema).depth > limits::PARSER_DEPTH {
            return Err(Cause::PastLimit(Limit::Nesting).into());
        }
        self.read(schema, None, None)
    }

    fn read(&self, root: &Value, path: Option<&Path>, name: Option<&str>) -> Result<Schema, Error> {
        let stated = root.get("$schema").and_then(Value::as_str).and_then(Draft::named_by);
        let draft = stated.or(self.draft).unwrap_or(Draft::Draft2020);
        let resource = draft.for_references().create_resource_ref(root);
        let files = Files::new(path, resource.id(), &self.resources)?;
        let bad_uri = |error: referencing::Error| {
            let reason = error.to_string();
            match place_of_uri(root, &reason) {
                Some(pointer) => Error::at(Cause::BadUri(reason), format!("#{pointer}")),
                None => Cause::BadUri(reason).into(),
            }
        };
        on_large_stack(|| {
            let registry = Registry::new()
                .draft(draft.for_references())
                .retriever(files.clone())
                .add(files.root_uri().as_str(), resource)
                .and_then(|builder| builder.prepare())
                .map_err(bad_uri)?;
            let resolver = registry.resolver(files.root_uri().clone());
            let nodes = walk::read_nodes(root, &resolver, draft, self.draft, &files)?;
            let document = Document { nodes, file: name.map(str::to_owned) };
            match document.find_circle() {
                Some(node) => {
                    Err(Error::at(Cause::CircularReference, &document.nodes[node].pointer))
                }
                None => Ok(Schema::written(Arc::new(document), 0)),
            }
        })
    }
}

/// The registry quotes a URI that it cannot parse, but does not say where it found it.
fn place_of_uri(value: &Value, complaint: &str) -> Option<String> {
    let items = value
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
        .map(|(index, item)| (index.to_string(), item));
    let entries = value
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, item)| (value::pointer_step(key).into_owned(), item));
    items.chain(entries).find_map(|(step, item)| {
        let uri = item.as_str().filter(|_| matches!(&*step, "$ref" | "$id" | "id"));
        let is_quoted = uri.is_some_and(|uri| complaint.contains(&format!("'{uri}'")));
        let rest = if is_quoted { String::new() } else { place_of_uri(item, complaint)? };
        Some(format!("/{step}{rest}"))
    })
}

fn read_json_file(path: &Path) -> Result<Value, Cause> {
    read_json(File::open(path).map_err(Cause::Unreadable)?)
}

fn read_json(stream: impl Read) -> Result<Value, Cause> {
    let mut limited = stream.take(limits::FILE_BYTES + 1);
    let text = std::io::read_to_string(&mut limited);
    if limited.limit() == 0 {
        return Err(Cause::PastLimit(Limit::FileSize));
    }
    let text = text.map_err(Cause::Unreadable)?;
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
        // serde_json has no category for this error.
        match error.to_string().starts_with("recursion limit") {
            true => Cause::PastLimit(Limit::Nesting),
            false => Cause::NotJson(error),
        }
    })
}
