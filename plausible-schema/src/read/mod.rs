//! From a file or a value to a [`Schema`].

mod components;
mod files;
mod keywords;
mod lint;
mod numerals;
mod openapi;
pub mod schemars;
mod source;
mod walk;
mod yaml;

pub(crate) use source::split_fragment;

use crate::document::{Document, NodeId};
use crate::error::{Cause, Error, Limit};
use crate::warning::Concern;
use crate::{Schema, Warning, limits, value};
use files::Files;
use numerals::Numerals;
use plausible_core::internal::on_large_stack;
use referencing::Registry;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use walk::{Dialect, Walk};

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
    asserts_formats: bool,
}

/// What a file holds.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Contents {
    /// One schema.
    Schema(Schema),
    /// Several, and none at its root.
    Components(Components),
}

/// The schemas of an OpenAPI document, or of a file of definitions.
#[derive(Debug, Clone)]
pub struct Components {
    pub(crate) document: Arc<Document>,
    pub(crate) roots: BTreeMap<String, NodeId>,
}

impl Components {
    /// Each schema with its name. One that is written in place is named by where it stands.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Schema)> {
        let schema = |node| Schema::written(self.document.clone(), node);
        self.roots.iter().map(move |(name, &node)| (name.as_str(), schema(node)))
    }

    /// What the schemas say to no effect.
    pub fn warnings(&self) -> &[Warning] {
        &self.document.warnings
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Fragment,
    Components,
}

/// A document that is parsed, and where it came from.
#[derive(Default)]
struct Source<'a> {
    root: Value,
    numerals: Numerals,
    path: Option<&'a Path>,
    name: Option<String>,
    /// The part of it that is wanted.
    fragment: &'a str,
}

impl<'a> Source<'a> {
    fn of_file(path: &'a Path) -> Result<Source<'a>, Error> {
        let (path, fragment) = source::split_fragment(path);
        let (name, mut numerals) = (Some(path.display().to_string()), Numerals::default());
        let root = source::read_file(path, &mut numerals);
        let root = root.map_err(|cause| Error::from(cause).in_file(name.as_deref()))?;
        Ok(Source { root, numerals, path: Some(path), name, fragment })
    }

    fn of_stream(name: &'a str, stream: impl Read) -> Result<Source<'a>, Error> {
        let (name, fragment) = name.find("#/").map_or((name, "#"), |at| name.split_at(at));
        let mut numerals = Numerals::default();
        let root = source::read(stream, Path::new(name), &mut numerals);
        let root = root.map_err(|cause| Error::from(cause).in_file(Some(name)))?;
        let (path, name) = (Some(Path::new("-")), Some(name.to_owned()));
        Ok(Source { root, numerals, path, name, fragment: &fragment[1..] })
    }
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

    /// Whether a known `format` decides membership. By default it is an annotation.
    #[must_use]
    pub fn assert_formats(mut self, asserts: bool) -> Reader {
        self.asserts_formats = asserts;
        self
    }

    /// Reads a JSON or YAML file. The path may end in `#/a/pointer`.
    ///
    /// # Errors
    /// Names the file, the cause and the place.
    pub fn read_file(&self, path: impl AsRef<Path>) -> Result<Schema, Error> {
        self.schema(Source::of_file(path.as_ref())?)
    }

    /// Reads a stream to its end. Errors call it `name`, which may end in `#/a/pointer`, and
    /// references resolve in the current folder.
    ///
    /// # Errors
    /// Names the cause and the place.
    pub fn read_stream(&self, name: &str, stream: impl Read) -> Result<Schema, Error> {
        self.schema(Source::of_stream(name, stream)?)
    }

    /// Reads a value. Its references reach only itself and the named resources.
    ///
    /// One with no schema at its root, such as definitions alone, allows anything. That is said on
    /// standard error as well as in [`Schema::warnings`].
    ///
    /// # Errors
    /// Names the cause and the place.
    pub fn read_value(&self, schema: &Value) -> Result<Schema, Error> {
        if value::extent(schema).depth > limits::PARSER_DEPTH {
            return Err(Cause::PastLimit(Limit::Nesting).into());
        }
        let read = self.schema(Source { root: schema.clone(), ..Source::default() })?;
        if lint::is_no_schema(schema) {
            warn_once(components::first_named(schema));
        }
        Ok(read)
    }

    /// As [`Reader::read_file`], but a document with no schema at its root gives its components.
    ///
    /// # Errors
    /// Names the file, the cause and the place.
    pub fn file_contents(&self, path: impl AsRef<Path>) -> Result<Contents, Error> {
        self.contents(Source::of_file(path.as_ref())?)
    }

    /// As [`Reader::read_stream`], but a document with no schema at its root gives its components.
    ///
    /// # Errors
    /// Names the cause and the place.
    pub fn stream_contents(&self, name: &str, stream: impl Read) -> Result<Contents, Error> {
        self.contents(Source::of_stream(name, stream)?)
    }

    fn contents(&self, source: Source<'_>) -> Result<Contents, Error> {
        let Source { root, fragment, .. } = &source;
        let is_document =
            openapi::dialect(root).is_some() || components::first_named(root).is_some();
        if !(fragment.is_empty() && is_document && lint::is_no_schema(root)) {
            return self.schema(source).map(Contents::Schema);
        }
        self.components(source, Wanted::Components).map(Contents::Components)
    }

    fn schema(&self, source: Source<'_>) -> Result<Schema, Error> {
        let fragment = source.fragment;
        // A program may well build a value that has definitions and happens to use none.
        let is_refused = |part: &&Value| match source.path {
            Some(_) => lint::is_no_schema(part),
            None => openapi::dialect(part).is_some(),
        };
        if let Some(part) = source.root.pointer(fragment).filter(is_refused) {
            let example = components::first_named(part).map(|inner| format!("#{fragment}{inner}"));
            let error = Error::at(Cause::NoSchema { example }, format!("#{fragment}"));
            return Err(error.in_file(source.name.as_deref()));
        }
        let Components { document, roots } = self.components(source, Wanted::Fragment)?;
        Ok(Schema::written(document, roots[fragment]))
    }

    fn components(&self, source: Source<'_>, wanted: Wanted) -> Result<Components, Error> {
        let name = source.name.clone();
        on_large_stack(|| self.resolve(source, wanted))
            .map_err(|error| error.in_file(name.as_deref()))
    }

    fn resolve(
        &self,
        Source { mut root, numerals, path, name, fragment }: Source<'_>,
        wanted: Wanted,
    ) -> Result<Components, Error> {
        openapi::expose_identifiers(&mut root);
        let stated = |document: &Value| {
            let uri = document.get("$schema").or(document.get("jsonSchemaDialect"));
            (uri.and_then(Value::as_str).and_then(Draft::named_by))
                .or(openapi::dialect(document).map(|dialect| dialect.draft))
        };
        let draft = stated(&root).or(self.draft).unwrap_or(Draft::Draft2020);
        let resource = draft.for_references().create_resource_ref(&root);
        let files = Files::new(path, resource.id(), &self.resources, numerals)?;
        let is_plain = wanted == Wanted::Fragment && fragment.is_empty();
        let others = if is_plain { Vec::new() } else { files.referred_to(&root) };
        let bad_uri = |error: referencing::Error| {
            let reason = error.to_string();
            match place_of_uri(&root, &reason) {
                Some(pointer) => Error::at(Cause::BadUri(reason), format!("#{pointer}")),
                None => Cause::BadUri(reason).into(),
            }
        };
        let builder = Registry::new().draft(draft.for_references()).retriever(files.clone());
        let mut builder = builder.add(files.root_uri().as_str(), resource).map_err(bad_uri)?;
        for (uri, other) in &others {
            let resource =
                stated(other).unwrap_or(draft).for_references().create_resource_ref(other);
            builder = builder.add(uri.as_str(), resource).map_err(bad_uri)?;
        }
        let registry = builder.prepare().map_err(bad_uri)?;
        let resolver = registry.resolver(files.root_uri().clone());
        let mut walk = Walk::new(self, &files, Dialect::whole(draft));
        let references = match wanted {
            Wanted::Fragment => [(fragment.to_owned(), format!("#{fragment}"))].into(),
            Wanted::Components => components::references(&root, &resolver)?,
        };
        let roots = walk.roots(&root, &resolver, references)?;
        if is_plain && lint::is_no_schema(&root) {
            walk.warn(Concern::NoSchemaAtRoot, "#".to_owned());
        }
        let document = walk.into_document(name);
        match document.find_circle() {
            Some(node) => Err(Error::at(Cause::CircularReference, &document.nodes[node].pointer)),
            None => Ok(Components { document: Arc::new(document), roots }),
        }
    }
}

/// Says that a value has no schema at its root, once for each first definition.
fn warn_once(definition: Option<String>) {
    static WARNED: Mutex<BTreeSet<Option<String>>> = Mutex::new(BTreeSet::new());
    if WARNED.lock().expect("no holder panics").insert(definition.clone()) {
        let advice = definition.map(|at| format!("; add a keyword such as \"$ref\": \"#{at}\""));
        eprintln!("warning: at #: {}{}", Concern::NoSchemaAtRoot, advice.unwrap_or_default());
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
