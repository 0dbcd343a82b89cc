//! The values that a type's `Deserialize` accepts.

use super::datum::Datum;
use super::tracer::trace;
use crate::Gen;
use crate::bounds::Bounds;
use crate::graph::{Blueprint, Graph, Kind, short_name};
use crate::language::Language;
use crate::space::{Discard, Sampleable, Samples, explores_like};
use serde_core::de::DeserializeOwned;
use std::any::type_name;
use std::marker::PhantomData;
use std::sync::Arc;

/// What `L[serde(T), ..]` draws from.
pub struct Deserialized<T> {
    data: Language<Datum>,
    value: PhantomData<fn() -> T>,
}

/// What `L[serde(T), ..]` expands to.
pub fn serde_language<T: DeserializeOwned + 'static>(bounds: Bounds) -> Deserialized<T> {
    let data = Language::of_graph(graph::<T>, bounds, Arc::new(Datum::build), Datum::walk);
    Deserialized { data: data.with_length(Datum::length), value: PhantomData }
}

fn graph<T: DeserializeOwned>() -> Arc<Graph> {
    let (formats, root) = trace::<T>();
    Arc::new(root.map_or_else(
        || {
            let mut blueprint = Blueprint::default();
            let unit = blueprint.add(type_name::<T>(), Kind::Product, &[]);
            blueprint.finish(unit)
        },
        |root| formats.graph(root),
    ))
}

impl<T: DeserializeOwned> Deserialized<T> {
    /// An endless run of members, which is the same for the same seed.
    pub fn samples(self, seed: u64) -> impl Iterator<Item = T> {
        Samples::new(self, seed)
    }
}

impl<T: DeserializeOwned> Sampleable for Deserialized<T> {
    type Value = T;

    fn draw(&self, g: &mut Gen) -> Result<T, Discard> {
        let refused = |refusal| {
            Discard::new(format!("`{}` refusing it: {refusal:.60}", short_name(type_name::<T>())))
        };
        T::deserialize(self.data.draw(g)?).map_err(|refusal| refused(refusal.to_string()))
    }

    explores_like!(|this| this.data);
}
