//! One shape, and reading it off a value.

use crate::{Carrier, Random};
use plausible_core::Arbitrary;
use plausible_core::internal::{Frame, Graph, Kind, Leaf, Observer};
use std::fmt;

/// A tree without its payloads.
///
/// It prints a record as `(..)`, another enum as `<..>` and a collection as `[..]`. An enum's variant
/// comes first, by its index. A comment with two replies is `([([]), ([])])`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(pub(super) Vec<Token>);

/// A struct has no variant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Token {
    Close,
    Record(Option<u32>),
    Data(Option<u32>),
    List,
    Element,
}

impl Token {
    pub(super) fn of_sum(record: bool, variant: usize, variants: usize) -> Token {
        let variant = (variants > 1).then_some(variant as u32);
        if record { Token::Record(variant) } else { Token::Data(variant) }
    }
}

impl Shape {
    /// How many records it has.
    pub fn nodes(&self) -> usize {
        self.0.iter().filter(|token| matches!(token, Token::Record(_))).count()
    }

    /// The variants and lengths in preorder, as a language builds from them.
    pub(super) fn skeleton(&self) -> Vec<u32> {
        let (mut skeleton, mut open) = (Vec::new(), Vec::new());
        for token in &self.0 {
            match *token {
                Token::Close => drop(open.pop()),
                Token::Element => open.last().into_iter().for_each(|&length| skeleton[length] += 1),
                Token::List => {
                    open.push(skeleton.len());
                    skeleton.push(0);
                }
                Token::Record(variant) | Token::Data(variant) => {
                    open.push(skeleton.len());
                    skeleton.extend(variant);
                }
            }
        }
        skeleton
    }

    pub(super) fn read<T: Arbitrary>(graph: &Graph, value: &T) -> Shape {
        let root =
            Opened { expects: Expects::Fields(std::slice::from_ref(&graph.root)), closes: false };
        let mut reader = Reader { graph, open: vec![root], shared: Vec::new(), tokens: Vec::new() };
        value.walk(&mut reader);
        Shape(reader.tokens)
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut closers, mut previous) = (Vec::new(), Token::Close);
        for &token in &self.0 {
            let (opener, variant, closer) = match token {
                Token::Close => (closers.pop().unwrap_or("?"), None, None),
                Token::Element => (if previous == Token::List { "" } else { ", " }, None, None),
                Token::List => ("[", None, Some("]")),
                Token::Record(variant) => ("(", variant, Some(")")),
                Token::Data(variant) => ("<", variant, Some(">")),
            };
            f.write_str(opener)?;
            variant.into_iter().try_for_each(|variant| write!(f, "{variant}"))?;
            closers.extend(closer);
            previous = token;
        }
        Ok(())
    }
}

impl Carrier for Shape {
    fn mutate(&self, random: &mut Random) -> Shape {
        let mut tokens = self.0.clone();
        let mut ends = [(); 3].map(|()| random.below(tokens.len() + 1));
        ends.sort_unstable();
        let [start, middle, end] = ends;
        match random.below(4) {
            0 => drop(tokens.drain(start..middle)),
            1 => tokens.insert(start, Token::Element),
            _ => tokens[start..end].rotate_left(middle - start),
        }
        Shape(tokens)
    }
}

/// Follows a walk of a value through the graph of its type.
struct Reader<'g> {
    graph: &'g Graph,
    open: Vec<Opened<'g>>,
    /// The shared pointers that are open, so that a cycle is not followed.
    shared: Vec<usize>,
    tokens: Vec<Token>,
}

struct Opened<'g> {
    expects: Expects<'g>,
    closes: bool,
}

enum Expects<'g> {
    /// One of each of these nodes. A payload expects none, and so all its parts are passed over.
    Fields(&'g [usize]),
    /// Any number of this node.
    Elements(usize),
}

impl Reader<'_> {
    /// The node of the part that begins now, if it can hold records.
    fn next_node(&mut self) -> Option<usize> {
        let id = match &mut self.open.last_mut()?.expects {
            Expects::Fields(fields) => *fields.split_off_first()?,
            Expects::Elements(element) => {
                self.tokens.push(Token::Element);
                *element
            }
        };
        self.graph.nodes[id].holds_records.then_some(id)
    }
}

impl Observer for Reader<'_> {
    fn open(&mut self, frame: Frame) {
        let nodes = &self.graph.nodes;
        let (expects, token) =
            match self.next_node().map(|id| (nodes[id].kind, &nodes[id].parts, frame)) {
                Some((Kind::Sum { record, .. }, variants, Frame::Data { variant, .. })) => {
                    let token = Token::of_sum(record, variant, variants.len());
                    (Expects::Fields(&nodes[variants[variant]].parts), Some(token))
                }
                // A map's entry is walked as a tuple, and any other element as itself.
                Some((Kind::List, parts, _)) => match *nodes[parts[0]].parts {
                    [only] => (Expects::Elements(only), Some(Token::List)),
                    _ => (Expects::Elements(parts[0]), Some(Token::List)),
                },
                Some((Kind::Product, parts, _)) => (Expects::Fields(parts), None),
                _ => (Expects::Fields(&[]), None),
            };
        self.tokens.extend(token);
        self.open.push(Opened { expects, closes: token.is_some() });
    }

    fn close(&mut self) {
        if self.open.pop().is_some_and(|opened| opened.closes) {
            self.tokens.push(Token::Close);
        }
    }

    fn leaf(&mut self, _: Leaf<'_>) {
        self.next_node();
    }

    fn enter_shared(&mut self, address: usize) -> bool {
        let is_new = !self.shared.contains(&address);
        self.shared.extend(is_new.then_some(address));
        is_new
    }

    fn leave_shared(&mut self, _: usize) {
        self.shared.pop();
    }
}
