//! Trees in which a record's numbers bound those below it.

use super::{Structure, has};
use plausible::{Arbitrary, Tree, check};

/// Covers `low..high`, which a fork halves.
#[derive(Debug, Clone, Arbitrary, Tree)]
struct Segment {
    low: usize,
    high: usize,
    sum: i64,
    halves: Option<Box<(Segment, Segment)>>,
}

impl Segment {
    /// With `is_halved` off, a fork may cut anywhere.
    fn is_valid(&self, is_halved: bool) -> bool {
        let Some((left, right)) = self.halves.as_deref() else {
            return self.low.checked_add(1) == Some(self.high);
        };
        (left.low, left.high, right.high) == (self.low, right.low, self.high)
            && (!is_halved || left.high == self.low.midpoint(self.high))
            && left.sum.checked_add(right.sum) == Some(self.sum)
            && left.is_valid(is_halved)
            && right.is_valid(is_halved)
    }

    fn before(&self, end: usize, level: usize, is_faulty: bool) -> i128 {
        match self.halves.as_deref() {
            _ if end <= self.low => 0,
            Some((left, right)) if end < self.high => {
                let is_skipped = (has("segment: stops on level 3") && level == 3)
                    || (has("segment: an odd width") && self.high - self.low == 5);
                let rest = right.before(end, level + 1, is_faulty);
                left.before(end, level + 1, is_faulty)
                    + if is_faulty && is_skipped { 0 } else { rest }
                    - i128::from(is_faulty && is_skipped)
            }
            _ => self.sum.into(),
        }
    }

    fn agrees(&self) -> bool {
        (self.low..self.high).all(|end| self.before(end, 0, true) == self.before(end, 0, false))
    }
}

/// A point quadtree.
#[derive(Debug, Clone, Arbitrary, Tree)]
struct Quad {
    x: i32,
    y: i32,
    quarters: [Option<Box<Quad>>; 4],
}

impl Quad {
    fn below(&self) -> impl Iterator<Item = (usize, &Quad)> {
        self.quarters.iter().enumerate().filter_map(|(at, quad)| Some((at, quad.as_deref()?)))
    }

    fn points(&self) -> Vec<(i32, i32)> {
        self.below().flat_map(|(_, quad)| quad.points()).chain([(self.x, self.y)]).collect()
    }

    fn quarter(&self, (x, y): (i32, i32)) -> usize {
        usize::from(x >= self.x) + 2 * usize::from(y >= self.y)
    }

    fn is_valid(&self) -> bool {
        self.below().all(|(at, quad)| {
            quad.is_valid() && quad.points().iter().all(|&point| self.quarter(point) == at)
        })
    }

    fn left_of(&self, edge: i32, level: usize) -> usize {
        let is_crowded = has("quad: skips the last of a full node") && self.below().count() == 4;
        let is_skipped = |at: usize| match at {
            3 if is_crowded && level > 0 => true,
            2 if has("quad: prunes a deep quarter") && level >= 3 => edge <= self.x,
            _ => at % 2 == 1 && edge <= self.x,
        };
        let below = self.below().filter(|(at, _)| !is_skipped(*at));
        usize::from(self.x < edge)
            + below.map(|(_, quad)| quad.left_of(edge, level + 1)).sum::<usize>()
    }
}

/// Even levels hold the least of their subtrees, and odd ones the greatest.
#[derive(Debug, Clone, Arbitrary, Tree)]
enum MinMax {
    Empty,
    Node(i32, Box<MinMax>, Box<MinMax>),
}

impl MinMax {
    fn keys(&self) -> Vec<i32> {
        let MinMax::Node(key, left, right) = self else { return vec![] };
        [vec![*key], left.keys(), right.keys()].concat()
    }

    fn is_valid(&self, is_least: bool) -> bool {
        let MinMax::Node(key, left, right) = self else { return true };
        self.keys().iter().all(|other| if is_least { key <= other } else { key >= other })
            && left.is_valid(!is_least)
            && right.is_valid(!is_least)
    }

    fn count_below(&self, limit: i32, level: usize) -> usize {
        let MinMax::Node(key, left, right) = self else { return 0 };
        let is_least =
            level.is_multiple_of(2) || (has("min-max: level 3 is a least") && level == 3);
        if is_least && *key >= limit {
            return 0;
        }
        let is_whole = !is_least || (has("min-max: level 4 is a greatest") && level == 4);
        if is_whole && *key < limit {
            return self.keys().len();
        }
        usize::from(*key < limit)
            + left.count_below(limit, level + 1)
            + right.count_below(limit, level + 1)
    }
}

/// A syntax tree whose children's spans lie in order within their parent's.
#[derive(Debug, Clone, Arbitrary, Tree)]
struct Syntax {
    start: u32,
    end: u32,
    children: Vec<Syntax>,
}

impl Syntax {
    fn is_valid(&self) -> bool {
        let inner = self.children.iter().flat_map(|child| [child.start, child.end]);
        self.start < self.end
            && [self.start].into_iter().chain(inner).chain([self.end]).is_sorted()
            && self.children.iter().all(Syntax::is_valid)
    }

    fn covering(&self, at: u32) -> usize {
        usize::from((self.start..self.end).contains(&at))
            + self.children.iter().map(|child| child.covering(at)).sum::<usize>()
    }

    fn depth_at(&self, at: u32, level: usize) -> usize {
        let is_closed = has("spans: a deep end is inclusive") && level >= 3;
        let reach = if has("spans: looks at three children") && level > 0 { 3 } else { usize::MAX };
        let inner = self.children.iter().take(reach).map(|child| child.depth_at(at, level + 1));
        match (self.start..self.end).contains(&at) || (is_closed && at == self.end) {
            true => 1 + inner.max().unwrap_or(0),
            false => 0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Arbitrary)]
struct Rectangle {
    low: (i16, i16),
    high: (i16, i16),
}

/// A bounding volume hierarchy: each group keeps the least box around its members.
#[derive(Debug, Clone, Arbitrary, Tree)]
enum Volume {
    Item(Rectangle),
    Group(Rectangle, Box<Volume>, Box<Volume>),
}

impl Rectangle {
    fn holds(self, (x, y): (i16, i16)) -> bool {
        (self.low.0..=self.high.0).contains(&x) && (self.low.1..=self.high.1).contains(&y)
    }
}

impl Volume {
    fn bounds(&self) -> Option<Rectangle> {
        match self {
            Volume::Item(own) => own.holds(own.low).then_some(*own),
            Volume::Group(own, a, b) => {
                let (a, b) = (a.bounds()?, b.bounds()?);
                let low = (a.low.0.min(b.low.0), a.low.1.min(b.low.1));
                let high = (a.high.0.max(b.high.0), a.high.1.max(b.high.1));
                (*own == Rectangle { low, high }).then_some(*own)
            }
        }
    }

    fn hits(&self, point: (i16, i16), level: usize, is_faulty: bool) -> usize {
        match self {
            Volume::Item(own) => own.holds(point).into(),
            Volume::Group(own, a, b) => {
                let [a, b] = [a, b].map(|side| side.hits(point, level + 1, is_faulty));
                let is_missed = (has("volume: a deep overlap counts once") && level >= 3 && a > 0)
                    || (has("volume: misses an edge")
                        && level >= 2
                        && point.1 == own.high.1
                        && own.low.1 < own.high.1);
                a + if is_faulty && is_missed { 0 } else { b }
            }
        }
    }
}

pub fn all() -> Vec<Structure> {
    vec![
        Structure {
            name: "segment tree",
            bugs: &["segment: stops on level 3", "segment: an odd width"],
            claim: |seed| check!(for t in L[Segment], assuming t.is_valid(true), t.agrees(); seed = seed),
        },
        Structure {
            name: "uneven segment tree",
            bugs: &["segment: stops on level 3", "segment: an odd width"],
            claim: |seed| check!(for t in L[Segment], assuming t.is_valid(false), t.agrees(); seed = seed),
        },
        Structure {
            name: "quadtree",
            bugs: &["quad: skips the last of a full node", "quad: prunes a deep quarter"],
            claim: |seed| {
                check!(for t in L[Quad], for x in L[i32], assuming t.is_valid(),
                    t.left_of(x, 0) == t.points().iter().filter(|point| point.0 < x).count(); seed = seed)
            },
        },
        Structure {
            name: "min-max heap",
            bugs: &["min-max: level 3 is a least", "min-max: level 4 is a greatest"],
            claim: |seed| {
                check!(for t in L[MinMax], for k in L[i32], assuming t.is_valid(true),
                    t.count_below(k, 0) == t.keys().iter().filter(|&&key| key < k).count(); seed = seed)
            },
        },
        Structure {
            name: "nested spans",
            bugs: &["spans: a deep end is inclusive", "spans: looks at three children"],
            claim: |seed| check!(for t in L[Syntax], for at in L[u32], assuming t.is_valid(), t.depth_at(at, 0) == t.covering(at); seed = seed),
        },
        Structure {
            name: "bounding volumes",
            bugs: &["volume: a deep overlap counts once", "volume: misses an edge"],
            claim: |seed| {
                check!(for t in L[Volume], for p in L[(i16, i16)], assuming t.bounds().is_some(),
                    t.hits(*p, 0, true) == t.hits(*p, 0, false); seed = seed)
            },
        },
    ]
}
