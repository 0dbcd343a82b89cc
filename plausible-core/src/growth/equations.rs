//! Laws that compute a field from the records around it, as a cached height or total is computed.

use super::anatomy::{Anatomy, Cell, Node, number, set_number};
use super::bits::{Cached, End};
use super::layout::{Kind, Layout};
use crate::generator::Dice;
use crate::tape::Token;
use plausible_lean::{Arrange, CollectVec};

/// How many numeric fields an equation may read.
const MOST_OPERANDS: usize = 12;
/// How far a field may stand from its formula, since a height may count from -1, 0 or 1.
const LARGEST_OFFSET: i128 = 2;

/// A number for each subtree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Measure {
    /// Counting only records that have fields.
    Depth,
    FullRecords,
    Records,
    Leaves,
    Elements,
    Characters,
    Bytes,
    /// How many records lie above it.
    Level,
    /// The same, less whole turns of this many levels.
    Turn(usize),
    /// The field's value in the subtree's own root.
    Top(usize),
    Count(usize),
    Sum(usize),
    Max(usize),
    Min(usize),
    Xor(usize),
    /// Of the bit at which the field's values first differ.
    Parting(usize, End, Cached),
}

/// Which subtrees' measures make a record's value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Over {
    Own,
    First,
    Last,
    Max,
    Min,
    Sum,
    FirstLessLast,
    LastLessFirst,
    /// For the nth element of a list, the nth child or the one after it.
    Nth,
    Next,
    /// The same as `Sum`, `Max` and `Min`, but a leaf's value is free.
    InnerSum,
    InnerMax,
    InnerMin,
}

const OVER: [Over; 13] = {
    use Over::*;
    [
        Own,
        First,
        Last,
        Max,
        Min,
        Sum,
        FirstLessLast,
        LastLessFirst,
        Nth,
        Next,
        InnerSum,
        InnerMax,
        InnerMin,
    ]
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Equation {
    measure: Measure,
    over: Over,
    offset: i128,
}

/// The measures of one value, each worked out when it is first asked for.
pub(super) struct Measures<'a> {
    anatomy: &'a Anatomy,
    tape: &'a [Token],
    /// Those of the field that the equations are for.
    cells: Vec<&'a Cell>,
    known: Vec<(Measure, Vec<i128>)>,
}

impl<'a> Measures<'a> {
    pub(super) fn new(field: usize, anatomy: &'a Anatomy, tape: &'a [Token]) -> Self {
        let cells = anatomy.cells.iter().filter(|cell| cell.field == field).collect_vec();
        Measures { anatomy, tape, cells, known: Vec::new() }
    }

    /// The one number by which each of the field's cells exceeds the formula, if there is one. It is
    /// 0 if the formula applies to none.
    fn offset(&mut self, measure: Measure, over: Over) -> Option<i128> {
        if self.known.last().is_none_or(|(last, _)| *last != measure) {
            self.known.push((measure, measure.of_each(self.anatomy, self.tape)));
        }
        let values = &self.known.last()?.1;
        let mut offsets = self.cells.iter().filter_map(|cell| {
            Some(number(self.tape[cell.at]).saturating_sub(over.apply(
                values,
                self.anatomy,
                cell,
            )?))
        });
        let first = offsets.next().unwrap_or(0);
        offsets.all(|offset| offset == first).then_some(first)
    }
}

impl Measure {
    fn all(layout: &Layout) -> Vec<Measure> {
        use Measure::*;
        let mut all = vec![Depth, FullRecords, Records, Leaves, Elements, Characters, Bytes, Level];
        let mut rare = vec![Turn(2), Turn(3)];
        let operands = layout.fields.iter().enumerate().filter(|(_, own)| own.kind != Kind::Text);
        for (field, own) in operands.take(MOST_OPERANDS) {
            all.extend([Top(field), Count(field), Sum(field), Max(field), Min(field)]);
            if let Kind::Int(_) = own.kind {
                rare.push(Xor(field));
                for cached in [Cached::Mask, Cached::Index, Cached::Prefix] {
                    rare.extend([
                        Parting(field, End::High, cached),
                        Parting(field, End::Low, cached),
                    ]);
                }
            }
        }
        all.extend(rare);
        all
    }

    /// Whether a formula over it is worth a guess. None may define the field by itself.
    fn suits(self, field: usize, over: Over) -> bool {
        match (self, over) {
            (_, Over::InnerSum | Over::InnerMax | Over::InnerMin) => self == Measure::Top(field),
            (Measure::Top(read), _) => read != field || over != Over::Own,
            (Measure::Sum(read) | Measure::Max(read) | Measure::Min(read), _) => read != field,
            (Measure::Xor(read) | Measure::Parting(read, ..), _) => {
                read != field && over == Over::Own
            }
            (Measure::Turn(_), _) => over == Over::Own,
            _ => true,
        }
    }

    fn of_each(self, anatomy: &Anatomy, tape: &[Token]) -> Vec<i128> {
        let nodes = &anatomy.nodes;
        match self {
            Measure::Parting(field, end, cached) => {
                return end.cached(cached, field, anatomy, tape);
            }
            Measure::Level => return nodes.iter().map(|node| node.level as i128 - 1).collect_vec(),
            Measure::Turn(levels) => {
                return nodes
                    .iter()
                    .map(|node| ((node.level + levels - 1) % levels) as i128)
                    .collect_vec();
            }
            _ => {}
        }
        let join = |one: Option<i128>, other: Option<i128>| match (one, other, self) {
            (Some(one), Some(other), Measure::Max(_) | Measure::Depth) => Some(one.max(other)),
            (Some(one), Some(other), Measure::Min(_)) => Some(one.min(other)),
            (Some(one), Some(other), Measure::Xor(_)) => Some(one ^ other),
            (Some(one), Some(other), _) => Some(one.saturating_add(other)),
            _ => one.or(other),
        };
        let mut values: Vec<Option<i128>> =
            (0..nodes.len()).map(|index| self.own(anatomy, index)).collect_vec();
        for cell in &anatomy.cells {
            let value = match self {
                Measure::Count(field) if field == cell.field => 1,
                Measure::Top(field)
                | Measure::Sum(field)
                | Measure::Max(field)
                | Measure::Min(field)
                | Measure::Xor(field)
                    if field == cell.field =>
                {
                    number(tape[cell.at])
                }
                _ => continue,
            };
            values[cell.node] = join(values[cell.node], Some(value));
        }
        match self {
            Measure::Top(_) => {}
            _ => (1..nodes.len()).rev().for_each(|index| {
                if self == Measure::Depth {
                    values[index] =
                        Some(values[index].unwrap_or(0) + i128::from(nodes[index].is_full));
                }
                values[nodes[index].parent] = join(values[nodes[index].parent], values[index]);
            }),
        }
        values.into_iter().map(Option::unwrap_or_default).collect_vec()
    }

    /// What a node adds by itself, apart from its cells.
    fn own(self, anatomy: &Anatomy, index: usize) -> Option<i128> {
        let Node { is_record, is_full, elements, characters, bytes, .. } = anatomy.nodes[index];
        let is_leaf = || anatomy.children(index).all(|child| !anatomy.nodes[child].is_full);
        match self {
            Measure::FullRecords => Some(is_full.into()),
            Measure::Records => Some(is_record.into()),
            Measure::Leaves => Some((is_full && is_leaf()).into()),
            Measure::Elements => Some(elements),
            Measure::Characters => Some(characters),
            Measure::Bytes => Some(bytes),
            _ => None,
        }
    }
}

impl Over {
    fn apply(self, values: &[i128], anatomy: &Anatomy, cell: &Cell) -> Option<i128> {
        let node = cell.node;
        let children = || anatomy.children(node).map(|child| values[child]);
        let (first, last) = (|| children().next().unwrap_or(0), || children().last().unwrap_or(0));
        Some(match self {
            Over::InnerSum | Over::InnerMax | Over::InnerMin if anatomy.nodes[node].height == 0 => {
                return None;
            }
            Over::Own => values[node],
            Over::Nth => children().nth(cell.nth)?,
            Over::Next => children().nth(cell.nth + 1)?,
            Over::First => first(),
            Over::Last => last(),
            Over::Max | Over::InnerMax => children().max().unwrap_or(0),
            Over::Min | Over::InnerMin => children().min().unwrap_or(0),
            Over::Sum | Over::InnerSum => children().fold(0, i128::saturating_add),
            Over::FirstLessLast => first().saturating_sub(last()),
            Over::LastLessFirst => last().saturating_sub(first()),
        })
    }
}

impl Equation {
    /// Every equation that the field obeys in this value, grouped by measure.
    pub(super) fn fitting(
        field: usize,
        layout: &Layout,
        measures: &mut Measures<'_>,
    ) -> Vec<Equation> {
        let (mut fitting, anatomy) = (Vec::new(), measures.anatomy);
        let cell = anatomy.cells.iter().find(|cell| cell.field == field);
        let is_listed = cell.is_some_and(|cell| {
            cell.list > anatomy.nodes[cell.node].at && anatomy.nodes[cell.node].height > 0
        });
        let overs = OVER.into_iter().filter(|over| match over {
            Over::Nth | Over::Next => is_listed,

            _ => true,
        });
        for measure in Measure::all(layout) {
            for over in overs.clone().filter(|&over| measure.suits(field, over)) {
                let offset = measures.offset(measure, over);
                let near = offset.filter(|offset| offset.unsigned_abs() <= LARGEST_OFFSET as u128);
                fitting.extend(near.map(|offset| Equation { measure, over, offset }));
            }
        }
        fitting
    }

    /// A guess, for a field that no valid value has had yet.
    pub(super) fn any(field: usize, layout: &Layout, dice: &mut Dice) -> Equation {
        let read = dice.index(layout.fields.len());
        if read != field && layout.fields[read].kind == layout.fields[field].kind {
            use Measure::{Max, Min, Sum};
            let usual = [
                (Min(read), Over::Next),
                (Max(read), Over::Nth),
                (Sum(read), Over::Own),
                (Min(read), Over::Own),
                (Max(read), Over::Own),
            ];
            let (measure, over) = usual[dice.index(usual.len())];
            return Equation { measure, over, offset: 0 };
        }
        let measures = Measure::all(layout);
        let measure = measures[dice.leaning_low(0, measures.len() as u64 - 1) as usize];
        let over = if dice.one_in(2) { Over::Own } else { OVER[dice.index(OVER.len())] };
        Equation { measure, over, offset: [0, 0, 0, 1, -1][dice.index(5)] }
    }

    /// Whether it is a plain total, extreme or prefix of a field, which is tried first.
    pub(super) fn is_usual(self) -> bool {
        matches!(
            self.measure,
            Measure::Sum(_) | Measure::Min(_) | Measure::Max(_) | Measure::Parting(..)
        ) && (self.over, self.offset) == (Over::Own, 0)
    }

    /// Whether it says nothing of leaves.
    pub(super) fn is_for_inner_records(self) -> bool {
        matches!(self.over, Over::InnerSum | Over::InnerMax | Over::InnerMin)
    }

    pub(super) fn holds(self, measures: &mut Measures<'_>) -> bool {
        measures.offset(self.measure, self.over) == Some(self.offset)
    }

    pub(super) fn impose(self, field: usize, anatomy: &Anatomy, tape: &mut [Token]) {
        let mut values = self.measure.of_each(anatomy, tape);
        let mut cells = anatomy.cells.iter().filter(|cell| cell.field == field).collect_vec();
        // Children first, since a record's value may be made of theirs.
        cells.arrange_by_key(|cell| std::cmp::Reverse(cell.node));
        for cell in cells {
            let Some(value) = self.over.apply(&values, anatomy, cell) else { continue };
            let value = value.saturating_add(self.offset);
            set_number(&mut tape[cell.at], value);
            if self.measure == Measure::Top(field) {
                values[cell.node] = value;
            }
        }
    }
}
