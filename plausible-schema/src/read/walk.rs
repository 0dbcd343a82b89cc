//! Visiting each reachable subschema once, through identifiers, anchors and dynamic scopes.

use super::files::Files;
use super::{Draft, Reader, lint, openapi, schemars};
use crate::document::{Discriminator, Document, Keyword, Node, NodeId};
use crate::error::{Cause, Error, Limit};
use crate::hash::{Set, Table};
use crate::limits;
use crate::text::Pattern;
use crate::warning::{Concern, Warning};
use referencing::Resolver;
use serde_json::Value;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

/// For each dynamic anchor in scope, the outermost resource that declares it. `$recursiveAnchor`
/// goes by the empty name.
type Scope = Rc<BTreeMap<String, String>>;

/// What a subschema inherits from the way it was reached.
#[derive(Clone)]
pub struct Context<'r> {
    resolver: Resolver<'r>,
    scope: Scope,
    pub dialect: Dialect,
}

#[derive(Clone, Copy)]
pub struct Dialect {
    pub draft: Draft,
    pub validates: bool,
    pub applies: bool,
    /// Whether it is OpenAPI 3.0's.
    pub has_nullable: bool,
}

impl Dialect {
    pub fn whole(draft: Draft) -> Dialect {
        Dialect { draft, validates: true, applies: true, has_nullable: false }
    }
}

impl Context<'_> {
    pub fn can_resolve(&self, reference: &str) -> bool {
        self.resolver.lookup(reference).is_ok_and(|found| found.contents().is_object())
    }
}

pub struct Walk<'f> {
    nodes: Vec<Node>,
    /// A subschema's address stands for its root and pointer.
    seen: Table<(*const Value, Scope), NodeId>,
    anchors: Table<String, Rc<[String]>>,
    patterns: Table<String, Arc<Pattern>>,
    files: &'f Files,
    root_base: String,
    root_dialect: Dialect,
    pub reader: &'f Reader,
    discriminators: Table<NodeId, Discriminator>,
    closed: Set<NodeId>,
    warnings: Vec<Warning>,
    /// The index of the warning for each concern.
    warned: Table<Concern, usize>,
    depth: usize,
}

impl<'f> Walk<'f> {
    pub fn new(reader: &'f Reader, files: &'f Files, root_dialect: Dialect) -> Self {
        Walk {
            nodes: Vec::new(),
            seen: Table::default(),
            anchors: Table::default(),
            patterns: Table::default(),
            files,
            root_base: String::new(),
            root_dialect,
            reader,
            discriminators: Table::default(),
            closed: Set::default(),
            warnings: Vec::new(),
            warned: Table::default(),
            depth: 0,
        }
    }

    /// Reads the subschemas at these references, and all that they use.
    pub fn roots<'r>(
        &mut self,
        root: &'r Value,
        resolver: &Resolver<'r>,
        references: BTreeMap<String, String>,
    ) -> Result<BTreeMap<String, NodeId>, Error> {
        let (resolver, dialect) = (resolver.clone(), self.root_dialect);
        let context =
            self.enter(root, &Context { resolver, scope: Scope::default(), dialect }, "#")?;
        self.root_base = context.resolver.base_uri().as_str().to_owned();
        self.root_dialect.has_nullable = context.dialect.has_nullable;
        let read = |(name, reference): (String, String)| match reference.as_str() {
            "#" => Ok((name, self.node(root, &context, reference)?)),
            _ => Ok((name, self.follow("$ref", &reference, &context, "#")?)),
        };
        references.into_iter().map(read).collect()
    }

    pub fn into_document(mut self, file: Option<String>) -> Document {
        let mut document = Document {
            nodes: std::mem::take(&mut self.nodes),
            file,
            discriminators: std::mem::take(&mut self.discriminators),
            closed: std::mem::take(&mut self.closed),
            rounded: self.files.rounded(),
            warnings: Vec::new(),
        };
        for node in &document.nodes {
            if node.keywords.iter().any(|keyword| document.is_rounded(keyword)) {
                self.warn(Concern::Rounded, node.pointer.clone());
            }
        }
        self.warnings.iter_mut().for_each(|warning| warning.file.clone_from(&document.file));
        document.warnings = self.warnings;
        document
    }

    pub fn warn(&mut self, concern: Concern, pointer: String) {
        let index = *self.warned.entry(concern.clone()).or_insert(self.warnings.len());
        match self.warnings.get_mut(index) {
            Some(first) => first.repeats += usize::from(first.pointer != pointer),
            None => self.warnings.push(Warning { concern, file: None, pointer, repeats: 0 }),
        }
    }

    /// A subschema that is written in place.
    pub fn child<'r>(
        &mut self,
        schema: &'r Value,
        context: &Context<'r>,
        pointer: String,
    ) -> Result<NodeId, Error> {
        match context.dialect.draft.for_references().create_resource_ref(schema).id() {
            Some(_) => {
                let inner = self.enter(schema, context, &pointer)?;
                self.node(schema, &inner, pointer)
            }
            None => self.node(schema, context, pointer),
        }
    }

    fn node<'r>(
        &mut self,
        schema: &'r Value,
        context: &Context<'r>,
        pointer: String,
    ) -> Result<NodeId, Error> {
        let fresh = self.nodes.len();
        let node = *self.seen.entry((schema, context.scope.clone())).or_insert(fresh);
        if node != fresh {
            return Ok(node);
        }
        if node == limits::SUBSCHEMAS {
            return Err(Cause::PastLimit(Limit::Subschemas).into());
        }
        if self.depth == limits::REFERENCE_DEPTH {
            return Err(Error::at(Cause::PastLimit(Limit::ReferenceDepth), pointer));
        }
        self.nodes.push(Node::default());
        self.depth += 1;
        let keywords = match schema {
            Value::Bool(true) => Vec::new(),
            Value::Bool(false) => vec![Keyword::Never],
            Value::Object(entries) => {
                let (keywords, discriminator) =
                    super::keywords::read(self, entries, context, &pointer)?;
                self.discriminators.extend(discriminator.map(|found| (node, found)));
                if schemars::is_closed_type(entries, &pointer) {
                    let variants =
                        keywords.iter().filter(|keyword| matches!(keyword, Keyword::OneOf(_)));
                    self.closed.extend(variants.flat_map(Keyword::in_place).chain([node]));
                }
                keywords
            }
            _ => return Err(malformed("a schema: an object or a boolean", schema, pointer)),
        };
        self.depth -= 1;
        self.nodes[node] = Node { pointer, keywords };
        Ok(node)
    }

    /// The context inside a resource that is written in place.
    fn enter<'r>(
        &mut self,
        resource: &'r Value,
        outer: &Context<'r>,
        pointer: &str,
    ) -> Result<Context<'r>, Error> {
        let dialect = self.dialect_of(resource, &outer.resolver, outer.dialect, pointer)?;
        let resolver = (outer.resolver)
            .in_subresource(dialect.draft.for_references().create_resource_ref(resource))
            .map_err(|error| Error::at(Cause::BadUri(error.to_string()), pointer))?;
        let scope = self.widened(&outer.scope, resource, &resolver, dialect.draft);
        Ok(Context { resolver, scope, dialect })
    }

    fn dialect_of(
        &self,
        resource: &Value,
        resolver: &Resolver<'_>,
        inherited: Dialect,
        pointer: &str,
    ) -> Result<Dialect, Error> {
        let (whole, of_openapi) = (Dialect::whole, openapi::dialect(resource));
        let key = if of_openapi.is_some() { "jsonSchemaDialect" } else { "$schema" };
        let place = || format!("{pointer}/{key}");
        let uri = match resource.get(key) {
            None => return Ok(of_openapi.unwrap_or(inherited)),
            Some(Value::String(uri)) => uri,
            Some(other) => return Err(malformed("a URI", other, place())),
        };
        if let Some(draft) =
            Draft::named_by(uri).or(openapi::is_base_dialect(uri).then_some(Draft::Draft2020))
        {
            return Ok(whole(draft));
        }
        let metaschema = resolver.lookup(uri).map(|found| found.contents()).unwrap_or(&Value::Null);
        let draft = metaschema["$schema"].as_str().and_then(Draft::named_by).or(self.reader.draft);
        let draft = draft.ok_or_else(|| Error::at(Cause::UnknownDialect(uri.clone()), place()))?;
        let Some(vocabularies) = metaschema["$vocabulary"].as_object() else {
            return Ok(whole(draft));
        };
        let has = |name| vocabularies.keys().any(|uri| uri.ends_with(name));
        Ok(Dialect {
            validates: has("/vocab/validation"),
            applies: has("/vocab/applicator"),
            ..whole(draft)
        })
    }

    /// The scope, with the dynamic anchors that this resource is the first to declare.
    fn widened(
        &mut self,
        scope: &Scope,
        resource: &Value,
        at: &Resolver<'_>,
        draft: Draft,
    ) -> Scope {
        let base = at.base_uri();
        let names = self.anchors.entry(base.as_str().to_owned()).or_insert_with(|| {
            let mut names = Vec::new();
            match draft {
                Draft::Draft2019 if resource["$recursiveAnchor"] == true => {
                    names.push(String::new())
                }
                Draft::Draft2020 => collect_dynamic_anchors(resource, &mut names),
                _ => {}
            }
            names.into()
        });
        let mut scope = scope.clone();
        for name in names.iter() {
            if !scope.contains_key(name) {
                Rc::make_mut(&mut scope).insert(name.clone(), base.as_str().to_owned());
            }
        }
        scope
    }

    /// The target of `$ref`, `$dynamicRef` or `$recursiveRef`, which stands at `pointer`.
    pub fn follow(
        &mut self,
        keyword: &str,
        reference: &str,
        context: &Context<'_>,
        pointer: &str,
    ) -> Result<NodeId, Error> {
        let dangling = |reason| {
            Error::at(Cause::DanglingReference { reference: reference.to_owned(), reason }, pointer)
        };
        let base = context.resolver.base_uri();
        let (document, fragment) = reference.split_once('#').unwrap_or((reference, ""));
        let document = match document {
            "" => base.clone(),
            _ => (context.resolver.resolve_uri(&base.borrow(), document))
                .map_err(|error| dangling(error.to_string()))?,
        };
        let lookup = |reference| {
            let found = context.resolver.lookup(reference);
            // The stand-in for a document that could not be had is `true`.
            let is_real = found.as_ref().is_ok_and(|found| found.contents().is_object());
            match if is_real { None } else { self.files.failure(document.as_str()) } {
                Some(failure) => Err(dangling(failure)),
                None => found.map_err(|error| dangling(describe(&error))),
            }
        };
        let mut target = lookup(reference)?;
        let is_dynamic = match keyword {
            "$dynamicRef" => target.contents()["$dynamicAnchor"] == fragment,
            "$recursiveRef" => target.contents()["$recursiveAnchor"] == true,
            _ => false,
        };
        let home = context.scope.get(fragment).filter(|_| is_dynamic);
        let outermost = home.map(|home| format!("{home}#{fragment}"));
        if let Some(outermost) = &outermost {
            target = lookup(outermost)?;
        }
        let (schema, resolver, _) = target.into_inner();
        let home = home.map_or(document.as_str(), String::as_str);
        let prefix = if home == self.root_base { "" } else { home };
        let mut inner = Context { resolver, ..context.clone() };
        if inner.resolver.base_uri() != base {
            let resource = inner.resolver.lookup("#").map_or(schema, |found| found.contents());
            let place = format!("{prefix}#");
            inner.dialect =
                self.dialect_of(resource, &inner.resolver, self.root_dialect, &place)?;
            inner.scope =
                self.widened(&context.scope, resource, &inner.resolver, inner.dialect.draft);
        }
        if openapi::dialect(schema).is_some() {
            return Err(dangling("it is a whole OpenAPI document; name a schema in it".to_owned()));
        }
        if fragment.is_empty() && lint::is_no_schema(schema) {
            self.warn(Concern::NoSchemaAtTarget, pointer.to_owned());
        }
        let place = format!("{prefix}#{fragment}");
        // The resolver enters only the resources that lie beneath keywords.
        if ["/components/", "/paths/", "/webhooks/"].iter().any(|home| fragment.starts_with(home))
            && !inner.dialect.has_nullable
            && (schema["$id"].is_string() || schema["$schema"].is_string())
        {
            inner = self.enter(schema, &inner, &place)?;
        }
        self.node(schema, &inner, place)
    }

    pub fn pattern(&mut self, source: &str, pointer: &str) -> Result<Arc<Pattern>, Error> {
        if let Some(pattern) = self.patterns.get(source) {
            return Ok(pattern.clone());
        }
        let pattern = Arc::new(Pattern::new(source).map_err(|cause| Error::at(cause, pointer))?);
        self.patterns.insert(source.to_owned(), pattern.clone());
        Ok(pattern)
    }
}

fn collect_dynamic_anchors(schema: &Value, names: &mut Vec<String>) {
    names.extend(schema["$dynamicAnchor"].as_str().map(str::to_owned));
    for inner in referencing::Draft::Draft202012.subresources_of(schema) {
        if !inner["$id"].is_string() {
            collect_dynamic_anchors(inner, names);
        }
    }
}

fn describe(error: &referencing::Error) -> String {
    match error {
        referencing::Error::PointerToNowhere { .. }
        | referencing::Error::InvalidArrayIndex { .. } => "nothing is at that pointer".to_owned(),
        referencing::Error::NoSuchAnchor { .. } => "no subschema has that anchor".to_owned(),
        referencing::Error::Unretrievable { uri, .. } => format!("no file is known for {uri}"),
        other => other.to_string(),
    }
}

pub fn malformed(expected: &'static str, found: &Value, pointer: String) -> Error {
    let mut found = found.to_string();
    if let Some((cut, _)) = found.char_indices().nth(40) {
        found.replace_range(cut.., " ...");
    }
    Error::at(Cause::Malformed { expected, found }, pointer)
}
