//! Trees whose records cover intervals or positions.

use super::{Structure, has};
use plausible::{Arbitrary, Tree, check};

/// A set of integers as a search tree of intervals, no two of which touch.
#[derive(Debug, Clone, Arbitrary, Tree)]
enum Diet {
    Empty,
    Node(Box<Diet>, i32, i32, Box<Diet>),
}

impl Diet {
    fn intervals(&self) -> Vec<(i64, i64)> {
        let Diet::Node(left, low, high, right) = self else { return vec![] };
        [left.intervals(), vec![(i64::from(*low), i64::from(*high))], right.intervals()].concat()
    }

    fn is_valid(&self) -> bool {
        let all = self.intervals();
        all.iter().all(|(low, high)| low <= high)
            && all.windows(2).all(|pair| pair[0].1 + 1 < pair[1].0)
    }

    /// Removes the interval at this end if it touches `key`, and gives its far end.
    fn take_touching(&mut self, key: i32, is_last: bool, level: usize) -> Option<i32> {
        let Diet::Node(left, low, high, right) = self else { return None };
        let (onward, back, near, far) =
            if is_last { (right, left, *high, *low) } else { (left, right, *low, *high) };
        if matches!(**onward, Diet::Node(..))
            && !(level == 0 && has("diet: looks only at the child"))
        {
            return onward.take_touching(key, is_last, level + 1);
        }
        (near.abs_diff(key) == 1).then_some(())?;
        *self = std::mem::replace(back, Diet::Empty);
        Some(far)
    }

    fn insert(&mut self, key: i32) {
        let Diet::Node(left, low, high, right) = self else {
            *self = Diet::Node(Box::new(Diet::Empty), key, key, Box::new(Diet::Empty));
            return;
        };
        if key < *low && low.abs_diff(key) == 1 {
            *low = left.take_touching(key, true, 0).unwrap_or(key);
        } else if key > *high && high.abs_diff(key) == 1 && has("diet: never joins rightward") {
            *high = key;
        } else if key > *high && high.abs_diff(key) == 1 {
            *high = right.take_touching(key, false, 0).unwrap_or(key);
        } else if key < *low {
            left.insert(key);
        } else if key > *high {
            right.insert(key);
        }
    }
}

/// A syntax tree. Children lie inside their parent's span, in order, and none is empty.
#[derive(Debug, Clone, Arbitrary, Tree)]
struct Syntax {
    start: u32,
    end: u32,
    children: Vec<Syntax>,
}

impl Syntax {
    fn is_valid(&self) -> bool {
        let is_inside = |child: &Syntax| self.start <= child.start && child.end <= self.end;
        self.start < self.end
            && self.children.iter().all(|child| is_inside(child) && child.is_valid())
            && self.children.windows(2).all(|pair| pair[0].end <= pair[1].start)
    }

    fn covering(&self, offset: u32) -> usize {
        let below: usize = self.children.iter().map(|child| child.covering(offset)).sum();
        below + usize::from((self.start..self.end).contains(&offset))
    }

    /// The same, by a binary search down one path.
    fn path_length(&self, offset: u32, level: usize) -> usize {
        if !(self.start..self.end).contains(&offset) {
            return 0;
        }
        let is_past = |child: &Syntax| {
            child.end < offset || (child.end == offset && !has("spans: an end is inside"))
        };
        let at = self.children.partition_point(is_past);
        let at =
            if level > 0 && has("spans: searches three of a child's") { at.min(2) } else { at };
        1 + self.children.get(at).map_or(0, |child| child.path_length(offset, level + 1))
    }
}

/// A segment tree that caches its length and its least value.
#[derive(Debug, Clone, Arbitrary, Tree)]
enum Segment {
    One(i32),
    Two { length: usize, least: i32, left: Box<Segment>, right: Box<Segment> },
}

impl Segment {
    fn summary(&self) -> (usize, i32) {
        match *self {
            Segment::One(value) => (1, value),
            Segment::Two { length, least, .. } => (length, least),
        }
    }

    fn values(&self) -> Vec<i32> {
        match self {
            Segment::One(value) => vec![*value],
            Segment::Two { left, right, .. } => [left.values(), right.values()].concat(),
        }
    }

    fn is_valid(&self) -> bool {
        let Segment::Two { length, least, left, right } = self else { return true };
        let (first, second) = (left.summary(), right.summary());
        left.is_valid()
            && right.is_valid()
            && (*length, *least) == (first.0 + second.0, first.1.min(second.1))
            && first.0 == length / 2
    }

    fn least_from(&self, start: usize) -> i32 {
        match self {
            Segment::Two { length, left, right, .. } if start > 0 => {
                let half = length / 2;
                match start.checked_sub(half) {
                    Some(rest) if has("segments: rounds up") && *length > 4 => {
                        right.least_from(rest.saturating_sub(length % 2))
                    }
                    Some(rest) => right.least_from(rest),
                    None if start > 2 && has("segments: forgets the right") => {
                        left.least_from(start)
                    }
                    None => left.least_from(start).min(right.summary().1),
                }
            }
            _ => self.summary().1,
        }
    }
}

/// A skew binary random-access list: perfect trees of rising size, of which the first two may tie.
#[derive(Debug, Clone, Arbitrary, Tree)]
struct Skew {
    trees: Vec<(usize, Perfect)>,
}

#[derive(Debug, Clone, Arbitrary, Tree)]
enum Perfect {
    Leaf(u8),
    Node(u8, Box<Perfect>, Box<Perfect>),
}

impl Perfect {
    fn size(&self) -> Option<usize> {
        let Perfect::Node(_, left, right) = self else { return Some(1) };
        left.size().filter(|&size| Some(size) == right.size()).map(|size| 2 * size + 1)
    }

    fn items(&self) -> Vec<u8> {
        match self {
            Perfect::Leaf(item) => vec![*item],
            Perfect::Node(item, left, right) => [vec![*item], left.items(), right.items()].concat(),
        }
    }
}

impl Skew {
    fn is_valid(&self) -> bool {
        let rises = |(at, pair): (usize, &[(usize, Perfect)])| {
            pair[0].0 < pair[1].0 || (at == 0 && pair[0].0 == pair[1].0)
        };
        self.trees.iter().all(|(size, tree)| tree.size() == Some(*size))
            && self.trees.windows(2).enumerate().all(rises)
    }

    fn items(&self) -> Vec<u8> {
        self.trees.iter().flat_map(|(_, tree)| tree.items()).collect()
    }

    fn pushes(&self, item: u8) -> bool {
        let mut trees = self.trees.clone();
        match &self.trees[..] {
            [(size, first), (other, second), rest @ ..] if size == other => {
                let is_swapped = *size > 1 && has("skew list: swaps two larger trees");
                let (first, second) = if is_swapped { (second, first) } else { (first, second) };
                let joined = Perfect::Node(item, Box::new(first.clone()), Box::new(second.clone()));
                let replaced = if rest.len() > 1 && has("skew list: drops a tree") { 3 } else { 2 };
                trees.splice(..replaced, [(2 * size + 1, joined)]);
            }
            _ => trees.insert(0, (1, Perfect::Leaf(item))),
        }
        let pushed = Skew { trees };
        pushed.is_valid() && pushed.items() == [vec![item], self.items()].concat()
    }
}

pub fn all() -> Vec<Structure> {
    vec![
        Structure {
            name: "discrete interval tree",
            bugs: &["diet: never joins rightward", "diet: looks only at the child"],
            claim: |seed| {
                check!(for t in L[Diet], for k in L[i32], assuming t.is_valid(),
                    { let mut t = t.clone(); t.insert(k); t.is_valid() }; seed = seed)
            },
        },
        Structure {
            name: "syntax with spans",
            bugs: &["spans: an end is inside", "spans: searches three of a child's"],
            claim: |seed| check!(for t in L[Syntax], for at in L[u32], assuming t.is_valid(), t.path_length(at, 0) == t.covering(at); seed = seed),
        },
        Structure {
            name: "segment tree",
            bugs: &["segments: rounds up", "segments: forgets the right"],
            claim: |seed| {
                check!(for t in L[Segment], assuming t.is_valid(), let values = t.values(),
                    (0..values.len()).all(|at| Some(&t.least_from(at)) == values[at..].iter().min()); seed = seed)
            },
        },
        Structure {
            name: "skew binary list",
            bugs: &["skew list: swaps two larger trees", "skew list: drops a tree"],
            claim: |seed| check!(for list in L[Skew], for item in L[u8], assuming list.is_valid(), list.pushes(item); seed = seed),
        },
    ]
}
