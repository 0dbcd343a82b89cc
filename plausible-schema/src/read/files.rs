//! Which file a URI stands for.

use super::numerals::Numerals;
use super::source;
use crate::document::Rounded;
use crate::error::Cause;
use crate::hash::{Set, Table};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use referencing::{Retrieve, Uri, uri};
use serde_json::Value;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_').remove(b'~');

#[derive(Clone)]
pub struct Files(Arc<Places>);

struct Places {
    root_uri: Uri<String>,
    /// The root's URIs, by its path and by its `$id`, and the folder that it lies in.
    homes: Vec<(Uri<String>, PathBuf)>,
    resources: Vec<(String, PathBuf)>,
    failures: Mutex<Table<String, String>>,
    numerals: Mutex<Numerals>,
}

impl Files {
    pub fn new(
        root: Option<&Path>,
        root_id: Option<&str>,
        resources: &[(String, PathBuf)],
        numerals: Numerals,
    ) -> Result<Files, Cause> {
        let bad_uri = |error: referencing::Error| Cause::BadUri(error.to_string());
        let root = root.map(std::path::absolute).transpose().map_err(Cause::Unreadable)?;
        let root_uri = root.as_deref().map_or("json-schema:///".to_owned(), file_uri);
        let root_uri = uri::from_str(&root_uri).map_err(bad_uri)?;
        let id =
            uri::resolve_against(&root_uri.borrow(), root_id.unwrap_or("")).map_err(bad_uri)?;
        let resources = resources.iter().map(|(name, path)| {
            let name = uri::resolve_against(&id.borrow(), name.trim_end_matches('#'));
            Ok((name.map_err(bad_uri)?.as_str().to_owned(), path.clone()))
        });
        let resources = resources.collect::<Result<_, Cause>>()?;
        let homes = match root.as_deref().and_then(Path::parent) {
            Some(folder) => vec![(root_uri.clone(), folder.into()), (id, folder.into())],
            None => Vec::new(),
        };
        let (failures, numerals) = (Mutex::default(), Mutex::new(numerals));
        Ok(Files(Arc::new(Places { root_uri, homes, resources, failures, numerals })))
    }

    pub fn root_uri(&self) -> &Uri<String> {
        &self.0.root_uri
    }

    /// Why the document at this URI could not be had, if it was wanted and could not.
    pub fn failure(&self, uri: &str) -> Option<String> {
        let document = uri.split('#').next().unwrap_or(uri);
        self.0.failures.lock().expect("no holder panics").get(document).cloned()
    }

    /// The numbers that were rounded, in all the files read so far.
    pub fn rounded(&self) -> Rounded {
        self.0.numerals.lock().expect("no holder panics").rounded()
    }

    /// The documents that any `$ref` leads to, in turn. The registry looks only beneath keywords,
    /// and so misses the references in an OpenAPI document.
    pub fn referred_to(&self, root: &Value) -> Vec<(Uri<String>, Value)> {
        let (mut waiting, mut found) = (Vec::new(), Vec::new());
        let mut seen = Set::from_iter([self.root_uri().as_str().to_owned()]);
        collect_references(root, self.root_uri(), &mut waiting);
        while let Some(uri) = waiting.pop() {
            if seen.insert(uri.as_str().to_owned())
                && let Some(document) = self.load(&uri)
            {
                collect_references(&document, &uri, &mut waiting);
                found.push((uri, document));
            }
        }
        found
    }

    /// A failure is noted, for the reference that needs the document to report.
    fn load(&self, uri: &Uri<String>) -> Option<Value> {
        let numerals = &mut self.0.numerals.lock().expect("no holder panics");
        let failure = match self.path_of(uri).map(|path| (source::read_file(&path, numerals), path))
        {
            Some((Ok(document), _)) => return Some(document),
            Some((Err(cause), path)) => format!("{}: {cause}", path.display()),
            None => format!("no file is known for {uri}"),
        };
        let failure = match uri.scheme().as_str() {
            "file" => failure,
            _ => {
                format!("{failure}; nothing is fetched, so supply it with `--resource {uri}=PATH`")
            }
        };
        self.0.failures.lock().expect("no holder panics").insert(uri.as_str().into(), failure);
        None
    }

    fn path_of(&self, uri: &Uri<String>) -> Option<PathBuf> {
        let named = self.0.resources.iter().find_map(|(name, path)| {
            match uri.as_str().strip_prefix(name.as_str())? {
                "" => Some(path.clone()),
                rest => path.is_dir().then(|| path.join(&*decoded(rest.trim_start_matches('/')))),
            }
        });
        named.or_else(|| self.0.homes.iter().find_map(|(home, folder)| beside(uri, home, folder)))
    }
}

/// The registry retrieves every reference before we know which are used, and where. So a document
/// that cannot be had gets a stand-in.
impl Retrieve for Files {
    fn retrieve(
        &self,
        uri: &Uri<String>,
    ) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
        Ok(self.load(uri).unwrap_or(Value::Bool(true)))
    }
}

fn collect_references(value: &Value, base: &Uri<String>, found: &mut Vec<Uri<String>>) {
    let document = value["$ref"].as_str().and_then(|reference| reference.split('#').next());
    let document = document.filter(|document| !document.is_empty());
    found.extend(document.and_then(|document| uri::resolve_against(&base.borrow(), document).ok()));
    let entries = value.as_object().into_iter().flat_map(|entries| entries.values());
    for inner in value.as_array().into_iter().flatten().chain(entries) {
        collect_references(inner, base, found);
    }
}

fn decoded(text: &str) -> std::borrow::Cow<'_, str> {
    percent_decode_str(text).decode_utf8_lossy()
}

fn file_uri(path: &Path) -> String {
    let steps = path.components().filter(|step| *step != Component::RootDir).map(|step| {
        format!("/{}", utf8_percent_encode(&step.as_os_str().to_string_lossy(), ESCAPED))
    });
    format!("file://{}", steps.collect::<String>())
}

/// The path that lies to `folder` as `uri` lies to the folder of `home`.
fn beside(uri: &Uri<String>, home: &Uri<String>, folder: &Path) -> Option<PathBuf> {
    let host = |uri: &Uri<String>| uri.authority().map(|host| host.as_str().to_owned());
    if uri.scheme() != home.scheme() || host(uri)? != host(home)? {
        return None;
    }
    let wanted: Vec<&str> = uri.path().as_str().split('/').skip(1).collect();
    let mut here: Vec<&str> = home.path().as_str().split('/').skip(1).collect();
    here.pop();
    let shared = here.iter().zip(&wanted).take_while(|(a, b)| a == b).count();
    let mut path = folder.to_owned();
    path.extend(here[shared..].iter().map(|_| ".."));
    path.extend(wanted[shared..].iter().map(|step| decoded(step).into_owned()));
    Some(path)
}
