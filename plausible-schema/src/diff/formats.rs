//! Formats that differ between two versions, found by walking them side by side.

use super::FormatChange;
use super::compare::Pair;
use super::route::{Step, describing};
use crate::document::{Document, Keyword, NodeId};
use crate::hash::Set;
use crate::limits::COMPARED_PLACES;
use crate::term::TRUE;
use std::collections::{BTreeSet, VecDeque};

pub fn changes(before: &Document, after: &Document, roots: &[Pair<'_>]) -> Vec<FormatChange> {
    if !before.nodes.iter().chain(&after.nodes).any(|node| node.format().is_some()) {
        return Vec::new();
    }
    let start = |root: &Pair<'_>| (describing(before, [root.old]), describing(after, [root.new]));
    let mut waiting: VecDeque<_> = roots.iter().map(start).collect();
    let (mut seen, mut changes) = (Set::default(), Vec::new());
    while let Some((old, new)) = waiting.pop_front().filter(|_| seen.len() < COMPARED_PLACES) {
        if old.is_empty() || new.is_empty() || !seen.insert((old.clone(), new.clone())) {
            continue;
        }
        let (old_formats, new_formats) = (annotations(before, &old), annotations(after, &new));
        if old_formats != new_formats {
            let is_novel = |node: &&NodeId| {
                after.nodes[**node]
                    .format()
                    .is_some_and(|name| !old_formats.contains(&name.to_string()))
            };
            let pointer =
                after.nodes[*new.iter().find(is_novel).unwrap_or(&new[0])].pointer.clone();
            let change = FormatChange { pointer, old: old_formats, new: new_formats };
            if !changes.contains(&change) {
                changes.push(change);
            }
        }
        for step in steps(after, &new) {
            waiting.push_back((step.follow(before, &old), step.follow(after, &new)));
        }
    }
    changes
}

/// The formats that do not decide membership.
fn annotations(document: &Document, nodes: &[NodeId]) -> Vec<String> {
    let asserts =
        |keyword: &Keyword| matches!(keyword, Keyword::Pattern("format", _) | Keyword::Width(_));
    let nodes = nodes.iter().map(|&node| &document.nodes[node]);
    let formats =
        nodes.filter(|node| !node.keywords.iter().any(asserts)).filter_map(|n| n.format());
    formats.map(|name| name.to_string()).collect::<BTreeSet<_>>().into_iter().collect()
}

fn steps(document: &Document, nodes: &[NodeId]) -> Vec<Step> {
    let mut steps = Vec::new();
    for keyword in nodes.iter().flat_map(|&node| &document.nodes[node].keywords) {
        match keyword {
            Keyword::Properties(table) => {
                steps.extend(table.named.iter().map(|(name, _)| Step::Property(name.clone())));
                steps.push(Step::Keys(TRUE));
            }
            Keyword::Items { prefix, .. } => {
                steps.extend((0..prefix.len()).map(Step::Item).chain([Step::Items(prefix.len())]));
            }
            _ => {}
        }
    }
    steps
}
