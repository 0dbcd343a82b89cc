//! Which file a URI stands for.

use super::read_json_file;
use crate::error::Cause;
use crate::hash::Table;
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
}

impl Files {
    pub fn new(
        root: Option<&Path>,
        root_id: Option<&str>,
        resources: &[(String, PathBuf)],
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
        Ok(Files(Arc::new(Places { root_uri, homes, resources, failures: Mutex::default() })))
    }

    pub fn root_uri(&self) -> &Uri<String> {
        &self.0.root_uri
    }

    /// Why the document at this URI could not be had, if it was wanted and could not.
    pub fn failure(&self, uri: &str) -> Option<String> {
        let document = uri.split('#').next().unwrap_or(uri);
        self.0.failures.lock().expect("no holder panics").get(document).cloned()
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

/// The registry retrieves every reference before we know which are used, and where. So a failure
/// is noted and a stand-in returned, and the reference that needs the document reports it.
impl Retrieve for Files {
    fn retrieve(
        &self,
        uri: &Uri<String>,
    ) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
        let failure = match self.path_of(uri).map(|path| (read_json_file(&path), path)) {
            Some((Ok(document), _)) => return Ok(document),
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
        Ok(Value::Bool(true))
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
