//! Trees that a written function builds, on a skeleton that is planned as a derived type's is.

use crate::Gen;
use crate::bounds::Bounds;
use crate::graph::{Blueprint, Graph, Kind, Place};
use crate::language::Language;
use crate::space::{Sampleable, map};
use crate::walk::{Frame, Observer};
use std::any::type_name;
use std::sync::Arc;

/// What a value was built on. The bounds are checked against this, since the value cannot be walked.
struct Skeleton(Vec<Skeleton>);

/// What `L[written(function), ..]` expands to.
pub fn written<T: 'static>(
    bounds: Bounds,
    record: fn(&mut Gen, Vec<T>) -> T,
) -> impl Sampleable<Value = T> {
    let build = move |g: &mut Gen, at: Place<'_>| build(g, at, record);
    let language =
        Language::of_graph(graph::<T>, bounds, Arc::new(build), |(_, skeleton), observer| {
            walk(skeleton, observer)
        });
    map(language, |(value, _)| value)
}

fn graph<T>() -> Arc<Graph> {
    let mut blueprint = Blueprint::default();
    let [record, fields, list, element] = [(); 4].map(|()| blueprint.reserve(type_name::<T>()));
    blueprint.define(record, Kind::Sum { record: true, simplest: 0 }, &[fields]);
    blueprint.define(fields, Kind::Product, &[list]);
    blueprint.define(list, Kind::List, &[element]);
    blueprint.define(element, Kind::Product, &[record]);
    Arc::new(blueprint.finish(record))
}

fn build<T>(g: &mut Gen, at: Place<'_>, record: fn(&mut Gen, Vec<T>) -> T) -> (T, Skeleton) {
    let scope = g.enter(at);
    let (mut elements, mut children) = (g.begin_list(scope.field(0)), (Vec::new(), Vec::new()));
    while g.next_element(&mut elements) {
        children.extend([build(g, at, record)]);
    }
    let value = g.opaque(|g| record(g, children.0));
    g.leave(scope);
    (value, Skeleton(children.1))
}

fn walk(skeleton: &Skeleton, observer: &mut dyn Observer) {
    observer.open(Frame::Data { record: true, variant: 0, fields: &[] });
    skeleton.0.iter().for_each(|child| walk(child, observer));
    observer.close();
}
