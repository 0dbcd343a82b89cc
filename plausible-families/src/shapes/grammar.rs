//! A type's graph and a language's bounds, as a grammar whose rules have at most two parts.
//!
//! Upper bounds on depth are handed down in a [`Level`]. Width and lower bounds depend on what a
//! subtree turns out to be, so they are handed up in a [`Mark`].

use super::shape::Token;
use plausible_core::internal::{Bounds, Graph, Kind, Node};

/// A bound that does not bind, or the least size of what has no finite value.
pub(super) const ENDLESS: usize = usize::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Item {
    Node(usize),
    /// The fields of a product, from this index on.
    Fields(usize, usize),
    /// The rest of a list, of between so many elements.
    Elements(usize, usize, usize),
}

/// Where an item stands in the tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Level {
    /// How many more records may nest.
    room: usize,
    /// How many more must nest to meet the lower bound on depth; 0 once that is past.
    need: usize,
    /// Whether a record is open. Above the first, width is not measured.
    inside: bool,
}

/// What the bounds need to know about a finished part.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark {
    /// The records that it gives to the record around it, as far as that matters.
    direct: usize,
    deep: bool,
    wide: bool,
}

/// One way for an item to begin.
pub(super) struct Rule {
    pub(super) token: Option<Token>,
    pub(super) parts: [Option<Item>; 2],
}

impl Rule {
    pub(super) fn is_record(&self) -> bool {
        matches!(self.token, Some(Token::Record(_)))
    }

    /// Whether [`Token::Close`] follows its parts.
    pub(super) fn closes(&self) -> bool {
        matches!(self.token, Some(Token::Record(_) | Token::Data(_) | Token::List))
    }
}

pub(super) struct Grammar {
    pub(super) graph: Graph,
    pub(super) bounds: Bounds,
    /// The fewest records in a value of each node.
    least: Vec<usize>,
}

impl Grammar {
    pub(super) fn new(graph: Graph, bounds: Bounds) -> Grammar {
        let mut least = vec![ENDLESS; graph.nodes.len()];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (id, node) in graph.nodes.iter().enumerate().rev() {
                let parts = node.parts.iter().map(|&part| least[part]);
                let fewest = match node.kind {
                    _ if node.lengths.0 > node.lengths.1 => ENDLESS,
                    Kind::Leaf | Kind::Product => parts.fold(0, usize::saturating_add),
                    Kind::List => least[node.parts[0]].saturating_mul(node.lengths.0),
                    Kind::Sum { record, .. } => {
                        parts.min().unwrap_or(ENDLESS).saturating_add(record.into())
                    }
                };
                changed |= std::mem::replace(&mut least[id], fewest) != fewest;
            }
        }
        Grammar { graph, bounds, least }
    }

    fn node(&self, id: usize) -> &Node {
        &self.graph.nodes[id]
    }

    pub(super) fn root(&self) -> (Item, Level) {
        let level =
            Level { room: self.bounds.depth.max, need: self.bounds.depth.min, inside: false };
        (Item::Node(self.graph.root), level)
    }

    pub(super) fn name(&self, item: Item) -> &'static str {
        let (Item::Node(id) | Item::Fields(id, _) | Item::Elements(id, ..)) = item;
        self.node(id).name
    }

    pub(super) fn least(&self, item: Option<Item>) -> usize {
        match item {
            None => 0,
            Some(Item::Node(id)) => self.least[id],
            Some(Item::Fields(id, from)) => self.node(id).parts[from..]
                .iter()
                .map(|&part| self.least[part])
                .fold(0, usize::saturating_add),
            Some(Item::Elements(id, min, _)) => {
                self.least[self.node(id).parts[0]].saturating_mul(min)
            }
        }
    }

    /// The fields from this index on that hold records. One such field needs no rule of its own.
    fn fields(&self, id: usize, from: usize) -> Option<Item> {
        let parts = &self.node(id).parts;
        let mut holders =
            (from..parts.len()).filter(|&index| self.node(parts[index]).holds_records);
        let first = holders.next()?;
        Some(if holders.next().is_some() {
            Item::Fields(id, first)
        } else {
            Item::Node(parts[first])
        })
    }

    /// A rule with no token comes last, so that reading a shape takes the first rule that fits.
    pub(super) fn rules(&self, item: Item) -> Vec<Rule> {
        let rule = |token, first, second| Rule { token, parts: [first, second] };
        match item {
            Item::Node(id) if self.least[id] == ENDLESS => Vec::new(),
            Item::Node(id) => match self.node(id) {
                Node { holds_records: false, .. } => vec![rule(None, None, None)],
                Node { kind: Kind::Sum { record, .. }, parts, .. } => {
                    let possible =
                        parts.iter().enumerate().filter(|&(_, &part)| self.least[part] < ENDLESS);
                    let token = |index| Some(Token::of_sum(*record, index, parts.len()));
                    possible
                        .map(|(index, &part)| rule(token(index), self.fields(part, 0), None))
                        .collect()
                }
                Node { kind: Kind::List, lengths: (min, max), .. } => {
                    vec![rule(Some(Token::List), Some(Item::Elements(id, *min, *max)), None)]
                }
                _ => vec![rule(None, self.fields(id, 0), None)],
            },
            Item::Fields(id, from) => {
                vec![rule(
                    None,
                    Some(Item::Node(self.node(id).parts[from])),
                    self.fields(id, from + 1),
                )]
            }
            Item::Elements(id, min, max) => {
                let element = self.node(id).parts[0];
                let fewer = if max == ENDLESS { max } else { max.saturating_sub(1) };
                let rest = Item::Elements(id, min.saturating_sub(1), fewer);
                let more = rule(Some(Token::Element), self.fields(element, 0), Some(rest));
                let goes_on = max > 0 && self.least[element] < ENDLESS;
                goes_on
                    .then_some(more)
                    .into_iter()
                    .chain((min == 0).then(|| rule(None, None, None)))
                    .collect()
            }
        }
    }

    /// Forgets limits that so few records cannot reach, so that more counts are shared.
    pub(super) fn loosened(&self, item: Item, level: Level, nodes: usize) -> (Item, Level) {
        let item = match item {
            Item::Elements(id, min, max)
                if max >= nodes && self.least[self.node(id).parts[0]] > 0 =>
            {
                Item::Elements(id, min, ENDLESS)
            }
            other => other,
        };
        let room = if level.room >= nodes { ENDLESS } else { level.room };
        (item, Level { room, need: if level.need > nodes { 0 } else { level.need }, ..level })
    }

    /// The level of a rule's parts, if there is room for the rule.
    pub(super) fn below(&self, rule: &Rule, level: Level) -> Option<Level> {
        if !rule.is_record() {
            return Some(level);
        }
        Some(Level {
            room: level.room.checked_sub(1)?,
            need: level.need.saturating_sub(1),
            inside: true,
        })
    }

    /// The mark of a rule whose parts have these marks, unless it is too wide.
    pub(super) fn join(&self, rule: &Rule, level: Level, [a, b]: [Mark; 2]) -> Option<Mark> {
        let (width, direct) = (self.bounds.width, a.direct + b.direct);
        let (deep, wide) = (a.deep || b.deep, a.wide || b.wide);
        // With no upper bound, all widths past the lower one are alike.
        let measured = |direct: usize| match level.inside {
            true if width.is_bounded() => direct,
            true => direct.min(width.min),
            false => 0,
        };
        (direct <= width.max).then(|| match rule.is_record() {
            true => Mark {
                direct: measured(1),
                deep: deep || level.need == 1,
                wide: wide || (width.min > 0 && direct >= width.min),
            },
            false => Mark { direct: measured(direct), deep, wide },
        })
    }

    /// Whether a whole tree with this mark meets the lower bounds.
    pub(super) fn admits(&self, mark: Mark) -> bool {
        (mark.deep || self.bounds.depth.min == 0) && (mark.wide || self.bounds.width.min == 0)
    }

    /// About how many operations it takes to count the shapes of one size.
    pub(super) fn products(&self, nodes: usize) -> f64 {
        let Bounds { depth, width, .. } = self.bounds;
        let holders =
            |node: &Node| node.parts.iter().filter(|&&part| self.node(part).holds_records).count();
        let pairs = |node: &Node| match node.kind {
            Kind::Product => holders(node).saturating_sub(1),
            Kind::List if node.lengths.1 < nodes => holders(node) * node.lengths.1,
            Kind::List => holders(node) * (1 + node.lengths.0.min(nodes)),
            _ => 0,
        };
        let pairs: usize = self.graph.nodes.iter().map(pairs).sum();
        let levels = if depth.max < nodes { depth.max } else { depth.min.min(nodes) } + 1;
        let widths = if width.is_bounded() { width.max } else { width.min }.min(nodes).max(1);
        let flags = [depth.min, width.min].map(|min| if min > 0 { 3.0 } else { 1.0 });
        let each = (pairs as f64 * nodes as f64 * 4.0 + 16.0) * (nodes + 1) as f64;
        each * levels as f64 * widths as f64 * flags[0] * flags[1]
    }
}
