//! What a type's `Deserialize` asks for, as far as it has been seen, and the graph made of that.

use crate::graph::{Blueprint, Graph, Kind};
use std::collections::{BTreeMap, BTreeSet};

/// The variants of a self-describing value, in the order that they shrink toward.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Described {
    Unit,
    Bool,
    Signed,
    Unsigned,
    Float,
    Text,
    Sequence,
    Map,
}

pub(super) const DESCRIBED: [Described; 8] = {
    use Described::*;
    [Unit, Bool, Signed, Unsigned, Float, Text, Sequence, Map]
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    /// With the name of the primitive.
    Scalar(&'static str),
    Text,
    Tuple,
    /// Its variants are the empty list, and the parts of one element.
    List,
    Optional,
    /// A struct, an enum or a self-describing value: what may be a record.
    Named,
}

#[derive(Default, Clone)]
pub(super) struct Variant {
    pub(super) fields: Vec<usize>,
    pub(super) tries: u32,
    /// The least nesting of any value of it that the type has accepted.
    pub(super) height: Option<usize>,
}

pub(super) struct Format {
    pub(super) name: &'static str,
    pub(super) form: Form,
    pub(super) variants: Vec<Variant>,
    /// For text: the samples that were accepted, and whether any was refused.
    pub(super) accepted: BTreeSet<&'static str>,
    pub(super) is_picky: bool,
    /// Whether it stands in a self-describing value, where a text may have to be a field's name.
    pub(super) is_described: bool,
}

#[derive(Default)]
pub(super) struct Formats {
    pub(super) all: Vec<Format>,
    ids: BTreeMap<(&'static str, Form, usize), usize>,
    /// The names of fields and variants that errors have asked for.
    pub(super) words: BTreeSet<&'static str>,
}

impl Formats {
    pub(super) fn find(&mut self, name: &'static str, form: Form, variants: usize) -> usize {
        *self.ids.entry((name, form, variants)).or_insert_with(|| {
            let variants = vec![Variant::default(); variants];
            self.all.push(Format {
                name,
                form,
                variants,
                accepted: BTreeSet::new(),
                is_picky: false,
                is_described: false,
            });
            self.all.len() - 1
        })
    }

    /// How many of these formats take a self-describing value.
    pub(super) fn openness(&self, ids: &[usize]) -> usize {
        let is_open = |format: &Format| {
            format.form == Form::Named && format.variants.len() == DESCRIBED.len()
        };
        ids.iter().filter(|&&id| is_open(&self.all[id])).count()
    }

    fn holds_itself(&self, id: usize) -> bool {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![id]);
        while let Some(next) = pending.pop() {
            let accepted =
                self.all[next].variants.iter().filter(|variant| variant.height.is_some());
            pending.extend(
                accepted.flat_map(|variant| &variant.fields).filter(|&&field| seen.insert(field)),
            );
        }
        seen.contains(&id)
    }

    /// A node's index is its format's. A variant that was never accepted gets a field with no value.
    pub(super) fn graph(&self, root: usize) -> Graph {
        let mut blueprint = Blueprint::default();
        for format in &self.all {
            blueprint.reserve(if let Form::Scalar(primitive) = format.form {
                primitive
            } else {
                format.name
            });
        }
        let nothing = [blueprint.add("!", Kind::Sum { record: false, simplest: 0 }, &[])];
        for (id, format) in self.all.iter().enumerate() {
            let fields = |index: usize| match &format.variants[index] {
                Variant { fields, height: Some(_), .. } => &fields[..],
                _ => &nothing[..],
            };
            let mut product =
                |index: usize| blueprint.add(format.name, Kind::Product, fields(index));
            let (kind, parts) = match format.form {
                Form::Scalar(_) => continue,
                Form::Text => {
                    self.define_text(&mut blueprint, id);
                    continue;
                }
                Form::Tuple => (Kind::Product, fields(0).to_vec()),
                Form::List => (Kind::List, vec![product(1)]),
                Form::Optional | Form::Named => {
                    let record =
                        format.form == Form::Named && (id == root || self.holds_itself(id));
                    (
                        Kind::Sum { record, simplest: 0 },
                        (0..format.variants.len()).map(product).collect(),
                    )
                }
            };
            blueprint.define(id, kind, &parts);
        }
        blueprint.finish(root)
    }

    /// A text that few strings will do for is one of those that did, or else any.
    fn define_text(&self, blueprint: &mut Blueprint, id: usize) {
        let format = &self.all[id];
        let mut samples: Vec<&'static str> =
            format.accepted.iter().copied().filter(|_| format.is_picky).collect();
        if format.is_described {
            samples.extend(&self.words);
        }
        if samples.is_empty() {
            return blueprint.define_text(id);
        }
        let any = blueprint.reserve(format.name);
        blueprint.define_text(any);
        let mut leaves: Vec<usize> =
            samples.into_iter().map(|sample| blueprint.constant(sample)).collect();
        leaves.push(any);
        let variants: Vec<usize> =
            leaves.iter().map(|&leaf| blueprint.add(format.name, Kind::Product, &[leaf])).collect();
        blueprint.define(id, Kind::Sum { record: false, simplest: 0 }, &variants);
        blueprint
            .weigh(id, variants.iter().map(|_| 8).take(variants.len() - 1).chain([1]).collect());
    }
}
