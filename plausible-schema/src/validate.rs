//! Membership, judged on the schema as written, so that a failure can name its keyword.

use crate::document::{Document, Keyword, Name, NodeId, Properties};
use crate::hash::Table;
use crate::number::Num;
use crate::value::{Kind, are_distinct, is_among, length, pointer_step};
use serde_json::{Map, Value};
use std::fmt;

/// Why a value is not a member of a schema.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Violation {
    pub(crate) keyword: &'static str,
    pub(crate) detail: Option<String>,
    pub(crate) expected: Option<String>,
    pub(crate) instance_path: String,
    pub(crate) schema_pointer: String,
}

impl Violation {
    /// The keyword that the value breaks.
    pub fn keyword(&self) -> &str {
        self.keyword
    }

    /// A JSON pointer to the part of the value that breaks it. The root's is empty.
    pub fn instance_path(&self) -> &str {
        &self.instance_path
    }

    /// The subschema that has the keyword, or that is `false`.
    pub fn schema_pointer(&self) -> &str {
        &self.schema_pointer
    }

    /// What the keyword asks for, in words, if this came from an explanation or a comparison.
    pub fn expected(&self) -> Option<&str> {
        self.expected.as_deref()
    }

    pub(crate) fn at_root(keyword: &'static str) -> Violation {
        let (instance_path, schema_pointer) = (String::new(), "#".to_owned());
        Violation { keyword, detail: None, expected: None, instance_path, schema_pointer }
    }

    pub(crate) fn reason(&self) -> String {
        let detail = self.detail.as_ref().map_or(String::new(), |detail| format!(" ({detail})"));
        format!("`{}` of {} is broken{detail}", self.keyword, self.schema_pointer)
    }

    pub(crate) fn place(&self) -> &str {
        if self.instance_path.is_empty() { "root" } else { &self.instance_path }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.reason(), self.place())?;
        self.expected.iter().try_for_each(|expected| write!(f, ": expected {expected}"))
    }
}

impl std::error::Error for Violation {}

/// A failure comes with the subschema that has the keyword.
pub fn validate(
    document: &Document,
    node: NodeId,
    value: &Value,
) -> Result<(), (NodeId, Violation)> {
    let outcome = Validator::new(document).node(node, value, false);
    outcome.map(drop).map_err(|fault| {
        (
            fault.node,
            Violation {
                expected: None,
                keyword: fault.keyword,
                detail: fault.name.map(|name| format!("{}", Value::from(&*name))),
                instance_path: fault.path.iter().rev().map(|step| format!("/{step}")).collect(),
                schema_pointer: document.nodes[fault.node].pointer.clone(),
            },
        )
    })
}

#[derive(Clone)]
struct Fault {
    keyword: &'static str,
    node: NodeId,
    /// The property that is missing or misnamed.
    name: Option<Name>,
    /// Innermost first.
    path: Vec<String>,
}

/// Which items or properties were evaluated, by position. Empty where nobody asks.
type Evaluated = Vec<bool>;
type Outcome<T = ()> = Result<T, Fault>;

struct Validator<'d> {
    document: &'d Document,
    /// Shared references would otherwise be checked exponentially often.
    referenced: Table<(NodeId, *const Value, bool), Outcome<Evaluated>>,
}

fn require(holds: bool, keyword: &'static str, node: NodeId) -> Outcome {
    if holds { Ok(()) } else { Err(Fault { keyword, node, name: None, path: Vec::new() }) }
}

fn require_names(value: &Value, names: &[Name], keyword: &'static str, node: NodeId) -> Outcome {
    let missing = names.iter().find(|name| value.is_object() && value.get(&***name).is_none());
    require(missing.is_none(), keyword, node)
        .map_err(|fault| Fault { name: missing.cloned(), ..fault })
}

fn mark(seen: &mut Evaluated, position: usize) {
    if let Some(seen) = seen.get_mut(position) {
        *seen = true;
    }
}

impl<'d> Validator<'d> {
    fn new(document: &'d Document) -> Self {
        Validator { document, referenced: Table::default() }
    }

    fn node(&mut self, node: NodeId, value: &Value, tracking: bool) -> Outcome<Evaluated> {
        let keywords = &self.document.nodes[node].keywords;
        let asks = matches!(
            keywords.last(),
            Some(Keyword::UnevaluatedItems(_) | Keyword::UnevaluatedProperties(_))
        );
        let tracked = (tracking || asks) && Kind::of(value) >= Kind::Array;
        let mut seen = vec![false; if tracked { length(value).unwrap_or(0) as usize } else { 0 }];
        for keyword in keywords {
            assertion(keyword, node, value)?;
            self.in_place(keyword, node, value, &mut seen)?;
            match value {
                Value::Array(items) => self.on_items(keyword, node, items, &mut seen)?,
                Value::Object(entries) => self.on_entries(keyword, node, entries, &mut seen)?,
                _ => {}
            }
        }
        Ok(seen)
    }

    /// Applies a subschema to the same value, and keeps what it evaluated if it passes.
    fn also(&mut self, node: NodeId, value: &Value, seen: &mut Evaluated) -> Outcome {
        let key = (node, std::ptr::from_ref(value), !seen.is_empty());
        let outcome = match self.referenced.get(&key) {
            Some(outcome) => outcome.clone(),
            None => {
                let outcome = self.node(node, value, key.2);
                self.referenced.insert(key, outcome.clone());
                outcome
            }
        };
        seen.iter_mut().zip(outcome?).for_each(|(seen, also)| *seen |= also);
        Ok(())
    }

    fn in_place(
        &mut self,
        keyword: &Keyword,
        at: NodeId,
        value: &Value,
        seen: &mut Evaluated,
    ) -> Outcome {
        let mut passing = |nodes: &[NodeId]| {
            nodes.iter().filter(|&&node| self.also(node, value, seen).is_ok()).count()
        };
        match keyword {
            Keyword::AnyOf(nodes) => require(passing(nodes) > 0, "anyOf", at),
            Keyword::OneOf(nodes) => require(passing(nodes) == 1, "oneOf", at),
            Keyword::Reference(node) => self.also(*node, value, seen),
            Keyword::AllOf(nodes) => {
                nodes.iter().try_for_each(|&node| self.also(node, value, seen))
            }
            Keyword::Not(node) => {
                require(self.also(*node, value, &mut Vec::new()).is_err(), "not", at)
            }
            Keyword::If { condition, then, otherwise } => {
                let branch =
                    if self.also(*condition, value, seen).is_ok() { then } else { otherwise };
                branch.map_or(Ok(()), |branch| self.also(branch, value, seen))
            }
            Keyword::DependentSchema(name, node) if value.get(&**name).is_some() => {
                self.also(*node, value, seen)
            }
            _ => Ok(()),
        }
    }

    /// `false` has no keyword of its own, so it takes the one that leads to it.
    fn part(
        &mut self,
        node: NodeId,
        part: &Value,
        via: &'static str,
        step: &dyn fmt::Display,
    ) -> Outcome {
        self.node(node, part, false).map(drop).map_err(|mut fault| {
            if fault.keyword == "false" {
                fault.keyword = via;
            }
            fault.path.push(pointer_step(&step.to_string()).into_owned());
            fault
        })
    }

    fn on_items(
        &mut self,
        keyword: &Keyword,
        at: NodeId,
        items: &[Value],
        seen: &mut Evaluated,
    ) -> Outcome {
        match keyword {
            Keyword::Items { prefix, rest } => {
                for (index, item) in items.iter().enumerate() {
                    let Some(node) = prefix.get(index).or(rest.as_ref()) else { break };
                    self.part(*node, item, "items", &index)?;
                    mark(seen, index);
                }
            }
            Keyword::Contains { item: node, min, max, evaluates } => {
                let mut count = 0;
                for (index, item) in items.iter().enumerate() {
                    if self.node(*node, item, false).is_ok() {
                        count += 1;
                        if *evaluates {
                            mark(seen, index);
                        }
                    }
                }
                require(count >= *min, if *min == 1 { "contains" } else { "minContains" }, at)?;
                require(max.is_none_or(|max| count <= max), "maxContains", at)?;
            }
            Keyword::UniqueItems => require(are_distinct(items), "uniqueItems", at)?,
            Keyword::UnevaluatedItems(node) => {
                for (index, item) in items.iter().enumerate().filter(|(index, _)| !seen[*index]) {
                    self.part(*node, item, "unevaluatedItems", &index)?;
                }
                seen.fill(true);
            }
            _ => {}
        }
        Ok(())
    }

    fn on_entries(
        &mut self,
        keyword: &Keyword,
        at: NodeId,
        entries: &Map<String, Value>,
        seen: &mut Evaluated,
    ) -> Outcome {
        match keyword {
            Keyword::Properties(properties @ Properties { additional, .. }) => {
                for (index, (key, value)) in entries.iter().enumerate() {
                    for node in properties.governing(key) {
                        let via = if Some(node) == *additional {
                            "additionalProperties"
                        } else {
                            "properties"
                        };
                        self.part(node, value, via, key)?;
                        mark(seen, index);
                    }
                }
            }
            Keyword::PropertyNames(node) => {
                for key in entries.keys() {
                    // The name is a temporary, whose address must not be remembered.
                    let outcome =
                        Validator::new(self.document).node(*node, &key.as_str().into(), false);
                    require(outcome.is_ok(), "propertyNames", at)
                        .map_err(|fault| Fault { name: Some(key.as_str().into()), ..fault })?;
                }
            }
            Keyword::UnevaluatedProperties(node) => {
                for (_, (key, value)) in
                    entries.iter().enumerate().filter(|(index, _)| !seen[*index])
                {
                    self.part(*node, value, "unevaluatedProperties", key)?;
                }
                seen.fill(true);
            }
            _ => {}
        }
        Ok(())
    }
}

/// The keywords that have no subschema.
fn assertion(keyword: &Keyword, at: NodeId, value: &Value) -> Outcome {
    let number = || value.as_number().map(Num::of);
    let length_as = |kind| if Kind::of(value) == kind { length(value) } else { None };
    let (holds, name) = match keyword {
        Keyword::Never => (false, "false"),
        Keyword::Type { kinds, whole } => {
            (kinds.has(Kind::of(value)) && (!whole || number().is_none_or(Num::is_whole)), "type")
        }
        Keyword::Values(name, values) => (is_among(value, values), *name),
        Keyword::Minimum(end) => (
            number().is_none_or(|number| end.is_below(number)),
            if end.exclusive { "exclusiveMinimum" } else { "minimum" },
        ),
        Keyword::Maximum(end) => (
            number().is_none_or(|number| end.is_above(number)),
            if end.exclusive { "exclusiveMaximum" } else { "maximum" },
        ),
        Keyword::MultipleOf(step) => {
            (number().is_none_or(|number| number.is_multiple_of(*step)), "multipleOf")
        }
        Keyword::AtLeast(kind, min) => {
            (length_as(*kind).is_none_or(|length| length >= *min), kind.length_keywords().0)
        }
        Keyword::AtMost(kind, max) => {
            (length_as(*kind).is_none_or(|length| length <= *max), kind.length_keywords().1)
        }
        Keyword::Pattern(name, pattern) => {
            (value.as_str().is_none_or(|text| pattern.matches(text)), *name)
        }
        Keyword::Width(width) => (number().is_none_or(|number| width.holds(number)), "format"),
        Keyword::Required(names) => return require_names(value, names, "required", at),
        Keyword::DependentRequired(keyword, name, names) if value.get(&**name).is_some() => {
            return require_names(value, names, keyword, at);
        }
        _ => return Ok(()),
    };
    require(holds, name, at)
}
