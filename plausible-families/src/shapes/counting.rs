//! Counting the shapes of each item, size and mark.

use super::grammar::{Grammar, Item, Level, Mark, Rule};
use crate::Decline;
use num_bigint::BigUint;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

/// How many pairs of counts may be multiplied for each unit of the budget. The declared cost is an
/// estimate, and this stops a type on which it is far too low.
const WAYS_PER_UNIT: u64 = 16;

/// The marks that occur, in order, each with its number of shapes.
pub(super) type Row = Arc<[(Mark, BigUint)]>;
/// A row is `None` while it is being worked out.
pub(super) type Counts = BTreeMap<(usize, Item, Level), Option<Row>>;

/// One part of a [`Way`].
#[derive(Clone, Copy)]
pub(super) struct Part<'r> {
    pub(super) nodes: usize,
    pub(super) mark: Mark,
    pub(super) count: &'r BigUint,
}

/// The shapes that follow one rule with given sizes and marks for its parts.
pub(super) struct Way<'r> {
    pub(super) rule: usize,
    pub(super) mark: Mark,
    pub(super) parts: [Part<'r>; 2],
}

impl Way<'_> {
    pub(super) fn count(&self) -> BigUint {
        self.parts[0].count * self.parts[1].count
    }
}

pub(super) struct Counter<'a> {
    pub(super) grammar: &'a Grammar,
    counts: &'a mut Counts,
    budget: u64,
    ways_left: u64,
}

impl<'a> Counter<'a> {
    pub(super) fn new(grammar: &'a Grammar, counts: &'a mut Counts, budget: u64) -> Counter<'a> {
        Counter { grammar, counts, budget, ways_left: budget.saturating_mul(WAYS_PER_UNIT) }
    }

    /// The counts of whole trees, for each mark that the bounds admit.
    pub(super) fn admitted(&mut self, nodes: usize) -> Result<Vec<(Mark, BigUint)>, Decline> {
        if !self.grammar.bounds.nodes.contains(nodes) {
            return Ok(Vec::new());
        }
        let (item, level) = self.grammar.root();
        let row = self.row(Some(item), level, nodes)?;
        Ok(row.iter().filter(|(mark, _)| self.grammar.admits(*mark)).cloned().collect())
    }

    pub(super) fn total(&mut self, nodes: usize) -> Result<BigUint, Decline> {
        Ok(self.admitted(nodes)?.into_iter().map(|(_, count)| count).sum())
    }

    fn row(&mut self, item: Option<Item>, level: Level, nodes: usize) -> Result<Row, Decline> {
        static NOTHING: LazyLock<Row> =
            LazyLock::new(|| Arc::new([(Mark::default(), BigUint::ONE)]));
        let Some(item) = item else { return Ok(NOTHING.clone()) };
        let (item, level) = self.grammar.loosened(item, level, nodes);
        let key = (nodes, item, level);
        if let Some(row) = self.counts.get(&key) {
            // An item that is needed for its own count can repeat without adding a record.
            return row.clone().ok_or(Decline::EndlessShapes { part: self.grammar.name(item) });
        }
        self.counts.insert(key, None);
        let mut sums: BTreeMap<Mark, BigUint> = BTreeMap::new();
        let add = |way: Way<'_>| {
            *sums.entry(way.mark).or_default() += way.count();
            None::<()>
        };
        let counted = self.find_way(&self.grammar.rules(item), level, nodes, false, add);
        self.counts.remove(&key);
        counted?;
        let row: Row = sums.into_iter().collect();
        self.counts.insert(key, Some(row.clone()));
        Ok(row)
    }

    /// Shows `visit` each way to make so many records by these rules, in the order of rank or
    /// against it, until it answers.
    pub(super) fn find_way<T>(
        &mut self,
        rules: &[Rule],
        level: Level,
        nodes: usize,
        backward: bool,
        mut visit: impl FnMut(Way<'_>) -> Option<T>,
    ) -> Result<Option<T>, Decline> {
        let in_order =
            |count: usize| (0..count).map(move |at| if backward { count - 1 - at } else { at });
        for index in in_order(rules.len()) {
            let rule = &rules[index];
            let least = rule.parts.map(|part| self.grammar.least(part));
            let needed = least[0].saturating_add(least[1]).saturating_add(rule.is_record().into());
            let (Some(spare), Some(below)) =
                (nodes.checked_sub(needed), self.grammar.below(rule, level))
            else {
                continue;
            };
            let (fewest, splits) = match rule.parts {
                [None, _] if spare > 0 => continue,
                [_, None] => (spare, 1),
                _ => (0, spare + 1),
            };
            for extra in in_order(splits).map(|split| fewest + split) {
                let sizes = [least[0] + extra, least[1] + spare - extra];
                let [firsts, seconds] = self.rows(rule, below, sizes)?;
                let pairs = firsts.len() * seconds.len();
                let spent = Decline::OverBudget { work: None, budget: self.budget };
                self.ways_left = self.ways_left.checked_sub(pairs.max(1) as u64).ok_or(spent)?;
                for pair in in_order(pairs) {
                    let (first, second) =
                        (&firsts[pair / seconds.len()], &seconds[pair % seconds.len()]);
                    let Some(mark) = self.grammar.join(rule, level, [first.0, second.0]) else {
                        continue;
                    };
                    let parts = [
                        Part { nodes: sizes[0], mark: first.0, count: &first.1 },
                        Part { nodes: sizes[1], mark: second.0, count: &second.1 },
                    ];
                    if let Some(answer) = visit(Way { rule: index, mark, parts }) {
                        return Ok(Some(answer));
                    }
                }
            }
        }
        Ok(None)
    }

    /// The smaller part is counted first: if it has no shape, the larger need not be finite.
    fn rows(&mut self, rule: &Rule, level: Level, sizes: [usize; 2]) -> Result<[Row; 2], Decline> {
        let smaller = usize::from(sizes[1] < sizes[0]);
        let row = self.row(rule.parts[smaller], level, sizes[smaller])?;
        let other = match row.is_empty() {
            true => row.clone(),
            false => self.row(rule.parts[1 - smaller], level, sizes[1 - smaller])?,
        };
        Ok(if smaller == 0 { [row, other] } else { [other, row] })
    }
}
