//! A renderer with a hole that only one tag opens.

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
        // The bug: the text of a code block is escaped and then unescaped.
        Markup::Element { tag, children } if tag == "code" => {
            children.iter().map(escaped_text).collect::<String>().replace("&lt;", "<")
        }
        Markup::Element { children, .. } => children.iter().map(escaped_text).collect(),
    }
}
