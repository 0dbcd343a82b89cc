//! Trees whose records repeat what lies below them, or are ordered in two ways at once.

use super::{Structure, ascends, has};
use plausible::{Arbitrary, Tree, check};

#[derive(Debug, Clone, Arbitrary, Tree)]
pub enum Leftist {
    Empty,
    Node { rank: usize, key: i64, left: Box<Self>, right: Box<Self> },
}

impl Leftist {
    fn rank(&self) -> usize {
        if let Leftist::Node { rank, .. } = self { *rank } else { 0 }
    }

    fn least(&self) -> i64 {
        if let Leftist::Node { key, .. } = self { *key } else { i64::MAX }
    }

    pub fn is_valid(&self) -> bool {
        let Leftist::Node { rank, key, left, right } = self else { return true };
        let is_ranked = left.rank() >= right.rank() && rank.checked_sub(1) == Some(right.rank());
        is_ranked && *key <= left.least().min(right.least()) && left.is_valid() && right.is_valid()
    }

    fn merge(self, other: Leftist) -> Leftist {
        match (self, other) {
            (Leftist::Empty, heap) | (heap, Leftist::Empty) => heap,
            (one, other)
                if other.least() < one.least()
                    && !(has("leftist: high ranks stay on top") && one.rank() > 2) =>
            {
                other.merge(one)
            }
            (Leftist::Node { key, mut left, right, .. }, other) => {
                let mut right = Box::new(right.merge(other));
                if left.rank() < right.rank()
                    && !(has("leftist: no swap past rank 2") && left.rank() >= 2)
                {
                    std::mem::swap(&mut left, &mut right);
                }
                Leftist::Node { rank: right.rank() + 1, key, left, right }
            }
        }
    }
}

#[derive(Debug, Clone, Arbitrary, Tree)]
struct Treap {
    name: String,
    priority: u16,
    sides: (Option<Box<Treap>>, Option<Box<Treap>>),
}

impl Treap {
    fn names(&self) -> Vec<&str> {
        let [left, right] =
            [&self.sides.0, &self.sides.1].map(|side| side.as_deref().map_or(vec![], Treap::names));
        [left, vec![&self.name], right].concat()
    }

    fn is_heap(&self) -> bool {
        [&self.sides.0, &self.sides.1]
            .into_iter()
            .flatten()
            .all(|side| side.priority <= self.priority && side.is_heap())
    }

    fn is_valid(&self) -> bool {
        self.is_heap() && ascends(&self.names())
    }

    fn join(
        left: Option<Box<Treap>>,
        right: Option<Box<Treap>>,
        steps: usize,
    ) -> Option<Box<Treap>> {
        let (mut left, mut right) = match (left, right) {
            (Some(left), Some(right)) => (left, right),
            (left, right) => return left.or(right),
        };
        if left.priority >= right.priority
            || (has("treap: the third step ignores priority") && steps == 2)
        {
            left.sides.1 = Treap::join(left.sides.1.take(), Some(right), steps + 1);
            Some(left)
        } else {
            let inner = right.sides.0.take();
            right.sides.0 = match has("treap: joins the wrong way round") && steps > 0 {
                true => Treap::join(inner, Some(left), steps + 1),
                false => Treap::join(Some(left), inner, steps + 1),
            };
            Some(right)
        }
    }
}

#[derive(Debug, Clone, Arbitrary, Tree)]
enum Intervals {
    Empty,
    Node { low: i32, high: i32, highest: i32, left: Box<Self>, right: Box<Self> },
}

impl Intervals {
    fn all(&self) -> Vec<(i32, i32)> {
        let Intervals::Node { low, high, left, right, .. } = self else { return vec![] };
        [left.all(), vec![(*low, *high)], right.all()].concat()
    }

    fn is_valid(&self) -> bool {
        let Intervals::Node { low, high, highest, left, right } = self else { return true };
        let all = self.all();
        let is_cached = all.iter().map(|interval| interval.1).max() == Some(*highest);
        low <= high
            && is_cached
            && all.is_sorted_by_key(|interval| interval.0)
            && left.is_valid()
            && right.is_valid()
    }

    fn covering(&self, point: i32, level: usize) -> usize {
        let Intervals::Node { low, high, highest, left, right } = self else { return 0 };
        let reach =
            if has("intervals: prunes by its own end") && level >= 3 { high } else { highest };
        if point > *reach {
            return 0;
        }
        let goes_right =
            point > *low || (point == *low && !(has("intervals: skips equal starts") && level > 0));
        usize::from((*low..=*high).contains(&point))
            + left.covering(point, level + 1)
            + if goes_right { right.covering(point, level + 1) } else { 0 }
    }
}

#[derive(Debug, Clone, Arbitrary, Tree)]
enum Rope {
    Piece(String),
    Join { left_bytes: usize, left: Box<Rope>, right: Box<Rope> },
}

impl Rope {
    fn text(&self) -> String {
        match self {
            Rope::Piece(text) => text.clone(),
            Rope::Join { left, right, .. } => left.text() + &right.text(),
        }
    }

    fn is_valid(&self) -> bool {
        match self {
            Rope::Piece(text) => !text.is_empty(),
            Rope::Join { left_bytes, left, right } => {
                left.is_valid() && right.is_valid() && *left_bytes == left.text().len()
            }
        }
    }

    /// Makes every left side a piece.
    fn combed(self, turns: usize) -> Rope {
        let Rope::Join { left_bytes, left, right } = self else { return self };
        let Rope::Join { left_bytes: inner_bytes, left: a, right: b } = *left else {
            return Rope::Join { left_bytes, left, right: Box::new(right.combed(0)) };
        };
        let middle = match turns {
            3 if has("rope: the fourth turn keeps the old weight") => left_bytes,
            1.. if has("rope: counts characters") => b.text().chars().count(),
            _ => left_bytes - inner_bytes,
        };
        let right = Box::new(Rope::Join { left_bytes: middle, left: b, right });
        Rope::Join { left_bytes: inner_bytes, left: a, right }.combed(turns + 1)
    }
}

#[derive(Debug, Clone, Arbitrary, Tree)]
enum Entry {
    File { name: String, bytes: u32 },
    Folder { name: String, total: u64, entries: Vec<Entry> },
}

impl Entry {
    fn name(&self) -> &str {
        let (Entry::File { name, .. } | Entry::Folder { name, .. }) = self;
        name
    }

    fn size(&self) -> u64 {
        match self {
            Entry::File { bytes, .. } => (*bytes).into(),
            Entry::Folder { total, .. } => *total,
        }
    }

    fn is_valid(&self) -> bool {
        let Entry::Folder { total, entries, .. } = self else { return true };
        entries.iter().all(Entry::is_valid)
            && ascends(&entries.iter().map(Entry::name).collect::<Vec<_>>())
            && *total == entries.iter().map(Entry::size).sum::<u64>()
    }

    /// Removes the files of this name, and gives the bytes freed.
    fn purge(&mut self, unwanted: &str, level: usize) -> u64 {
        let Entry::Folder { total, entries, .. } = self else { return 0 };
        let is_unwanted =
            |entry: &mut Entry| matches!(entry, Entry::File { name, .. } if name == unwanted);
        let own: u64 = entries.extract_if(.., is_unwanted).map(|file| file.size()).sum();
        let below = entries.iter_mut().map(|entry| entry.purge(unwanted, level + 1));
        let freed = own
            + if has("folders: counts one subfolder") {
                below.max().unwrap_or(0)
            } else {
                below.sum()
            };
        *total -= freed;
        if has("folders: deep totals stay put") && level >= 3 { 0 } else { freed }
    }
}

pub fn all() -> Vec<Structure> {
    vec![
        Structure {
            name: "leftist heap",
            bugs: &["leftist: high ranks stay on top", "leftist: no swap past rank 2"],
            claim: |seed| {
                check!(for a in L[Leftist], for b in L[Leftist], assuming a.is_valid() && b.is_valid(),
                    a.clone().merge(b.clone()).is_valid(); seed = seed)
            },
        },
        Structure {
            name: "treap",
            bugs: &["treap: the third step ignores priority", "treap: joins the wrong way round"],
            claim: |seed| {
                check!(for t in L[Treap], assuming t.is_valid(),
                    Treap::join(t.sides.0.clone(), t.sides.1.clone(), 0).is_none_or(|rest| rest.is_valid()); seed = seed)
            },
        },
        Structure {
            name: "interval tree",
            bugs: &["intervals: prunes by its own end", "intervals: skips equal starts"],
            claim: |seed| {
                check!(for t in L[Intervals], for x in L[i32], assuming t.is_valid(),
                    t.covering(x, 0) == t.all().iter().filter(|(low, high)| (*low..=*high).contains(&x)).count(); seed = seed)
            },
        },
        Structure {
            name: "rope",
            bugs: &["rope: the fourth turn keeps the old weight", "rope: counts characters"],
            claim: |seed| check!(for r in L[Rope], assuming r.is_valid(), r.clone().combed(0).is_valid(); seed = seed),
        },
        Structure {
            name: "folders with totals",
            bugs: &["folders: counts one subfolder", "folders: deep totals stay put"],
            claim: |seed| {
                check!(for e in L[Entry], for name in L[String], assuming e.is_valid(), {
                    let mut e = e.clone();
                    e.purge(name, 0);
                    e.is_valid()
                }; seed = seed)
            },
        },
    ]
}
