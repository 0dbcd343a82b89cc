//! Where an empty schema goes wrong.

use crate::document::{Keyword, Node, NodeId};
use crate::{Emptiness, Schema};

/// Each question lowers the schema again, so only so many are asked.
const MOST_QUESTIONS: usize = 200;

impl Schema {
    /// The pointer of an innermost empty subschema that every member would have to meet.
    pub(crate) fn emptiest_part(&self) -> String {
        let Some((document, mut node)) = self.source() else { return "#".to_owned() };
        let mut asked = vec![node];
        let mut is_empty = |part: &NodeId| {
            !asked.contains(part) && asked.len() < MOST_QUESTIONS && {
                asked.push(*part);
                matches!(Schema::written(document.clone(), *part).emptiness(), Ok(Emptiness::Empty))
            }
        };
        while let Some(inner) =
            unavoidable_parts(&document.nodes[node]).into_iter().find(&mut is_empty)
        {
            node = inner;
        }
        document.nodes[node].pointer.clone()
    }
}

fn unavoidable_parts(node: &Node) -> Vec<NodeId> {
    let has = |wanted: &dyn Fn(&Keyword) -> bool| node.keywords.iter().any(wanted);
    let parts = |keyword: &Keyword| match keyword {
        Keyword::Reference(_) | Keyword::AllOf(_) => keyword.in_place(),
        Keyword::Contains { item, min: 1.., .. } => vec![*item],
        Keyword::Items { prefix, rest }
            if has(&|other| matches!(other, Keyword::AtLeast(_, 1..))) =>
        {
            prefix.first().or(rest.as_ref()).into_iter().copied().collect()
        }
        Keyword::Properties(properties) => {
            let is_required = |name| {
                has(&|other| matches!(other, Keyword::Required(names) if names.contains(name)))
            };
            properties
                .named
                .iter()
                .filter(|(name, _)| is_required(name))
                .map(|named| named.1)
                .collect()
        }
        _ => Vec::new(),
    };
    node.keywords.iter().flat_map(parts).collect()
}
