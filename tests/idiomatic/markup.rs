use super::{assert_not_proven, assert_proven};
use plausible::{Arbitrary, Tree, check};
use std::fmt;

#[derive(Debug, Clone, Arbitrary, Tree)]
enum Inline {
    Text(String),
    Bold(Vec<Inline>),
    Link { url: String, label: Box<Inline> },
}

trait Visitor {
    fn text(&mut self, _text: &str) {}
    fn link(&mut self, _url: &str) {}
}

impl Inline {
    fn accept(&self, visitor: &mut impl Visitor) {
        match self {
            Inline::Text(text) => visitor.text(text),
            Inline::Bold(parts) => parts.iter().for_each(|part| part.accept(visitor)),
            Inline::Link { url, label } => {
                visitor.link(url);
                label.accept(visitor);
            }
        }
    }

    fn links(&self) -> usize {
        match self {
            Inline::Text(_) => 0,
            Inline::Bold(parts) => parts.iter().map(Inline::links).sum(),
            Inline::Link { label, .. } => 1 + label.links(),
        }
    }

    fn plain(&self) -> String {
        match self {
            Inline::Text(text) => text.clone(),
            Inline::Bold(parts) => parts.iter().map(Inline::plain).collect(),
            Inline::Link { label, .. } => label.plain(),
        }
    }
}

#[derive(Default)]
struct LinkCounter {
    seen: usize,
}

impl Visitor for LinkCounter {
    fn link(&mut self, _url: &str) {
        self.seen += 1;
    }
}

trait Measure {
    fn bytes(&self) -> usize;
}

impl Measure for Inline {
    fn bytes(&self) -> usize {
        match self {
            Inline::Text(text) => text.len(),
            Inline::Bold(parts) => 4 + parts.iter().map(Measure::bytes).sum::<usize>(),
            Inline::Link { url, label } => 4 + url.len() + label.bytes(),
        }
    }
}

impl fmt::Display for Inline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Inline::Text(text) => f.write_str(text),
            Inline::Bold(parts) => {
                write!(f, "**")?;
                for part in parts {
                    write!(f, "{part}")?;
                }
                write!(f, "**")
            }
            Inline::Link { url, label } => write!(f, "[{label}]({url})"),
        }
    }
}

#[test]
fn the_visitor_counts_links() {
    let report = check!(for d in L[Inline, nodes <= 40], { let mut counter = LinkCounter::default(); d.accept(&mut counter); counter.seen == d.links() });
    assert_proven(&report);
}

#[test]
fn each_link_costs_four_bytes() {
    let report = check!(for d in L[Inline, nodes <= 40], d.bytes() >= 4 * d.links());
    assert_proven(&report);
}

#[test]
fn bytes_is_the_rendered_length() {
    let report = check!(for d in L[Inline, nodes <= 40], d.to_string().len() == d.bytes());
    assert_proven(&report);
}

#[test]
fn plain_text_is_no_longer_than_markup() {
    let report = check!(for d in L[Inline, nodes <= 40], d.plain().len() <= d.bytes());
    assert_proven(&report);
}

#[derive(Default)]
struct ExternalLinkCounter {
    seen: usize,
}

impl Visitor for ExternalLinkCounter {
    fn link(&mut self, url: &str) {
        if url != "about:blank" {
            self.seen += 1;
        }
    }
}

#[test]
fn trap_every_link_is_external() {
    let report = check!(for d in L[Inline, nodes <= 40], { let mut counter = ExternalLinkCounter::default(); d.accept(&mut counter); counter.seen == d.links() });
    let d = Inline::Link { url: "about:blank".into(), label: Box::new(Inline::Bold(vec![])) };
    let mut counter = ExternalLinkCounter::default();
    d.accept(&mut counter);
    assert_ne!(counter.seen, d.links());
    assert_not_proven(&report);
}
