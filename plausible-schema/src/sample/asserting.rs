//! Schemas that were written for a validator that asserts `format`.
//!
//! While formats are annotations, every string meets both branches of a `oneOf` over `ipv4` and
//! `ipv6`, and so none is a member. A schema that this leaves empty is read the other way.

use super::plan::Side;
use crate::Schema;
use crate::document::Keyword;
use crate::text::formats;
use std::sync::Arc;

impl Schema {
    /// This schema or, if only that gives it members, the one in which formats can fail.
    pub(super) fn as_sampled(&self) -> Schema {
        let asserting = self.plans().asserting.get_or_init(|| {
            let asserting = self.negates_a_format().then(|| self.with_outlines())??;
            let is_inhabited = |schema: &Schema| schema.inhabited_plan(Side::Inside).is_ok();
            (!is_inhabited(self) && is_inhabited(&asserting)).then_some(asserting)
        });
        asserting.as_ref().unwrap_or(self).clone()
    }

    /// Whether some subschema with a format may have to fail.
    fn negates_a_format(&self) -> bool {
        let Some((document, _)) = self.source() else { return false };
        let has = |wanted: fn(&Keyword) -> bool| document.keywords().any(wanted);
        has(|keyword| matches!(keyword, Keyword::Format(_)))
            && has(|keyword| {
                matches!(keyword, Keyword::Not(_) | Keyword::OneOf(_) | Keyword::If { .. })
            })
    }

    fn with_outlines(&self) -> Option<Schema> {
        let (document, root) = self.source()?;
        let mut document = (**document).clone();
        for node in &mut document.nodes {
            let outline = node.keywords.iter().find_map(|keyword| match keyword {
                Keyword::Format(name) => formats::outline(name),
                _ => None,
            });
            node.keywords.splice(..0, outline.map(|outline| Keyword::Pattern("format", outline)));
        }
        Some(Schema::written(Arc::new(document), root))
    }
}
