//! A renderer with a hole that only some tags open.

use plausible::{Arbitrary, Tree};

#[derive(Debug, Arbitrary, Tree)]
pub enum Markup {
    Text(String),
    Element { tag: String, children: Vec<Markup> },
}

/// The text of a document, made safe to put in a page.
pub fn escaped_text(markup: &Markup) -> String {
    match markup {
        Markup::Text(text) => text.replace('&', "&amp;").replace('<', "&lt;"),
        // The bug: the text of an extension, such as `x-chart`, is escaped and then unescaped.
        Markup::Element { tag, children } if tag.starts_with('x') => {
            children.iter().map(escaped_text).collect::<String>().replace("&lt;", "<")
        }
        Markup::Element { children, .. } => children.iter().map(escaped_text).collect(),
    }
}
