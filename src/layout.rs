//! Comparing what a proof assumed of a type with what its derives say.

use plausible_core::internal::{Graph, Kind, Node};

/// A field's layout, and the range that the proof assumed of it, if any.
type Field = (usize, &'static [(i128, i128)]);

/// What a proof assumed of a type. Parts are indices into the claim's table.
#[derive(Debug)]
pub enum Layout {
    /// Nothing.
    Unchecked,
    /// It holds no records.
    Plain,
    /// It has this path.
    Named(&'static str),
    /// A struct or enum.
    Sum {
        /// Empty for `Option` and `Result`.
        path: &'static str,
        /// Whether it derives `Tree`.
        is_record: bool,
        /// Whether it was assumed to have no `Drop`.
        lacks_drop: bool,
        /// The fields of each.
        variants: &'static [&'static [Field]],
    },
    /// A tuple.
    Product(&'static [usize]),
    /// A collection, with the parts of one element.
    List(&'static [usize]),
}

/// Fails with the name of the first type that differs.
pub(crate) fn compare(
    layouts: &[Layout],
    subject: usize,
    graph: &Graph,
) -> Result<(), &'static str> {
    let (mut pending, mut seen) = (vec![(subject, graph.root)], Vec::new());
    while let Some(pair) = pending.pop() {
        if !seen.contains(&pair) {
            seen.push(pair);
            let node = &graph.nodes[pair.1];
            pending.extend(parts_if_alike(&layouts[pair.0], node, graph).ok_or(node.name)?);
        }
    }
    Ok(())
}

fn parts_if_alike(layout: &Layout, node: &Node, graph: &Graph) -> Option<Vec<(usize, usize)>> {
    let paired = |assumed: &[usize], actual: &[usize]| {
        (assumed.len() == actual.len())
            .then(|| assumed.iter().copied().zip(actual.iter().copied()).collect())
    };
    let is_named = |path: &str| node.name.split('<').next() == Some(path);
    match (layout, node.kind) {
        (Layout::Unchecked, _) => Some(Vec::new()),
        (Layout::Plain, _) => (!node.holds_records).then(Vec::new),
        (Layout::Named(path), _) => (is_named(path) && !node.holds_records).then(Vec::new),
        (Layout::Product(parts), Kind::Product) => paired(parts, &node.parts),
        (Layout::List(parts), Kind::List) => paired(parts, &graph.nodes[node.parts[0]].parts),
        (Layout::Sum { lacks_drop: true, .. }, _) if node.has_drop => None,
        (Layout::Sum { path, is_record, variants, .. }, Kind::Sum { record, .. }) => {
            let is_same =
                if path.is_empty() { node.name.starts_with("core::") } else { is_named(path) };
            let mut all = (is_same && *is_record == record && variants.len() == node.parts.len())
                .then(Vec::new)?;
            for (fields, &variant) in variants.iter().zip(&node.parts) {
                let actual = &graph.nodes[variant].parts;
                all.extend(paired(
                    &fields.iter().map(|field| field.0).collect::<Vec<_>>(),
                    actual,
                )?);
                let mut ranges = fields
                    .iter()
                    .zip(actual)
                    .flat_map(|(field, &part)| field.1.iter().map(move |&range| (range, part)));
                ranges.all(|(range, part)| graph.nodes[part].stated == Some(range)).then_some(())?;
            }
            Some(all)
        }
        _ => None,
    }
}
