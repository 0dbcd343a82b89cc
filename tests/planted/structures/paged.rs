//! Trees whose leaves all lie on one level.

use super::{Structure, ascends, has};
use plausible::{Arbitrary, Tree, check};

/// A B+ tree of two to four entries a page. Each separator is the least key to its right.
#[derive(Debug, Clone, Arbitrary, Tree)]
enum Plus {
    Leaf(Vec<(u32, bool)>),
    Inner { separators: Vec<u32>, pages: Vec<Plus> },
}

impl Plus {
    fn keys(&self) -> Vec<u32> {
        match self {
            Plus::Leaf(entries) => entries.iter().map(|entry| entry.0).collect(),
            Plus::Inner { pages, .. } => pages.iter().flat_map(Plus::keys).collect(),
        }
    }

    fn width(&self) -> usize {
        match self {
            Plus::Leaf(entries) => entries.len(),
            Plus::Inner { pages, .. } => pages.len(),
        }
    }

    /// With `is_tight` off, a separator need only lie between its two pages.
    fn height(&self, is_tight: bool) -> Option<usize> {
        let Plus::Inner { separators, pages } = self else { return Some(0) };
        let height = pages.first()?.height(is_tight)?;
        let fits =
            |page: &Plus| (2..=4).contains(&page.width()) && page.height(is_tight) == Some(height);
        let parts = |(pair, key): (&[Plus], &u32)| {
            let (below, least) = (pair[0].keys(), pair[1].keys()[0]);
            below.last() < Some(key) && if is_tight { *key == least } else { *key <= least }
        };
        (pages.len() == separators.len() + 1 && pages.len() >= 2 && pages.iter().all(fits))
            .then_some(height + 1)
            .filter(|_| pages.windows(2).zip(separators).all(parts))
    }

    fn is_valid(&self, is_tight: bool) -> bool {
        self.width() <= 4 && self.height(is_tight).is_some() && ascends(&self.keys())
    }

    /// How many pages an insertion splits, and whether this is one.
    fn splits(&self, key: u32, is_faulty: bool) -> (usize, bool) {
        let (below, grows) = match self {
            Plus::Leaf(_) => (0, !self.keys().contains(&key)),
            Plus::Inner { separators, pages } => {
                let is_strict = is_faulty
                    && has("b+: a high separator sends its own key left")
                    && matches!(pages[0], Plus::Inner { .. });
                let at = separators.partition_point(|&own| own < key || (own == key && !is_strict));
                pages[at].splits(key, is_faulty)
            }
        };
        let is_tired = is_faulty && has("b+: a split stops at the leaf") && below > 0;
        let splits = grows && self.width() == 4 && !is_tired;
        (below + usize::from(splits), splits)
    }

    /// Whether the removal of a key makes a page borrow from the sibling on its right.
    fn borrows(&self, key: u32, is_faulty: bool) -> bool {
        let Plus::Inner { separators, pages } = self else { return false };
        let at = separators.partition_point(|&own| own <= key);
        let is_blind = is_faulty && has("b+: a third page never borrows") && at == 2;
        let is_short = pages[at].width() == 2 && pages[at].keys().contains(&key);
        (is_short && !is_blind && pages.get(at + 1).is_some_and(|next| next.width() > 2))
            || pages[at].borrows(key, is_faulty)
    }

    fn agrees(&self, key: u32) -> bool {
        self.splits(key, true) == self.splits(key, false)
            && self.borrows(key, true) == self.borrows(key, false)
    }
}

#[derive(Debug, Clone, Arbitrary, Tree)]
enum Wide {
    Nil,
    Two([Box<Wide>; 2], char),
    Three([Box<Wide>; 3], char, char),
    Four([Box<Wide>; 4], char, char, char),
}

impl Wide {
    fn parts(&self) -> (&[Box<Wide>], Vec<char>) {
        match self {
            Wide::Nil => (&[], vec![]),
            Wide::Two(sides, a) => (sides, vec![*a]),
            Wide::Three(sides, a, b) => (sides, vec![*a, *b]),
            Wide::Four(sides, a, b, c) => (sides, vec![*a, *b, *c]),
        }
    }

    fn keys(&self) -> Vec<char> {
        let (sides, keys) = self.parts();
        let with_next = |at: usize| sides[at].keys().into_iter().chain(keys.get(at).copied());
        (0..sides.len()).flat_map(with_next).collect()
    }

    fn height(&self) -> Option<usize> {
        let Some((first, rest)) = self.parts().0.split_first() else { return Some(0) };
        first.height().filter(|&h| rest.iter().all(|side| side.height() == Some(h))).map(|h| h + 1)
    }

    /// The number of keys in each node on the way to this key.
    fn path(&self, key: char) -> Vec<usize> {
        let (sides, keys) = self.parts();
        match keys.binary_search(&key) {
            _ if sides.is_empty() => vec![],
            Ok(_) => vec![keys.len()],
            Err(at) => [vec![keys.len()], sides[at].path(key)].concat(),
        }
    }

    fn splits_on_the_way(&self, key: char) -> bool {
        match self.path(key)[..] {
            [.., 3, 3] => !has("2-3-4: two splits in a row"),
            [1, 2, 3] => !has("2-3-4: a split under a 3-node under a 2-node"),
            _ => true,
        }
    }
}

/// A rope of short chunks, balanced by height, that caches its length.
#[derive(Debug, Clone, Arbitrary, Tree)]
enum Cord {
    Chunk(Vec<u8>),
    Concat { len: usize, height: u8, left: Box<Cord>, right: Box<Cord> },
}

impl Cord {
    fn measured(&self) -> Option<(usize, u8)> {
        match self {
            Cord::Chunk(bytes) => (1..=4).contains(&bytes.len()).then_some((bytes.len(), 0)),
            Cord::Concat { len, height, left, right } => {
                let (left, right) = (left.measured()?, right.measured()?);
                Some((left.0 + right.0, 1 + left.1.max(right.1)))
                    .filter(|&own| own == (*len, *height) && left.1.abs_diff(right.1) <= 1)
            }
        }
    }

    fn bytes(&self) -> Vec<u8> {
        match self {
            Cord::Chunk(bytes) => bytes.clone(),
            Cord::Concat { left, right, .. } => [left.bytes(), right.bytes()].concat(),
        }
    }

    fn tail(&self, at: usize, level: usize) -> Vec<u8> {
        match self {
            Cord::Chunk(bytes)
                if has("cord: loses a deep full chunk") && level > 3 && bytes.len() == 4 =>
            {
                vec![]
            }
            Cord::Chunk(bytes) => bytes[at.min(bytes.len())..].to_vec(),
            Cord::Concat { left, right, height, .. } => match at.checked_sub(left.bytes().len()) {
                Some(0) if has("cord: a cut on a high seam") && *height > 3 => {
                    right.tail(1, level + 1)
                }
                Some(rest) => right.tail(rest, level + 1),
                None => [left.tail(at, level + 1), right.bytes()].concat(),
            },
        }
    }
}

/// A skew binary list is complete trees of rising sizes, of which only the first two may be equal.
#[derive(Debug, Clone, Arbitrary, Tree)]
enum Complete {
    One(i8),
    Fork(i8, Box<Complete>, Box<Complete>),
}

impl Complete {
    fn size(&self) -> Option<usize> {
        let Complete::Fork(_, left, right) = self else { return Some(1) };
        left.size().filter(|&size| Some(size) == right.size()).map(|size| 2 * size + 1)
    }
}

fn is_skew(list: &[(usize, Complete)]) -> bool {
    let sizes: Vec<usize> = list.iter().map(|digit| digit.0).collect();
    list.iter().all(|(size, tree)| tree.size() == Some(*size))
        && sizes.is_sorted()
        && ascends(sizes.get(1..).unwrap_or_default())
}

fn sizes_after_push(list: &[(usize, Complete)]) -> Vec<usize> {
    let sizes: Vec<usize> = list.iter().map(|digit| digit.0).collect();
    match sizes[..] {
        [7, 7, ..] if has("skew: links two sevens short") => [&[14], &sizes[2..]].concat(),
        [a, b, _, _, ..] if a == b && has("skew: drops a fourth digit") => {
            vec![a + b + 1, sizes[2]]
        }
        [a, b, ..] if a == b => [&[a + b + 1], &sizes[2..]].concat(),
        _ => [&[1], &sizes[..]].concat(),
    }
}

pub fn all() -> Vec<Structure> {
    vec![
        Structure {
            name: "B+ tree",
            bugs: &["b+: a split stops at the leaf", "b+: a third page never borrows"],
            claim: |seed| check!(for t in L[Plus], for k in L[u32], assuming t.is_valid(false), t.agrees(k); seed = seed),
        },
        Structure {
            name: "B+ tree with tight keys",
            bugs: &["b+: a high separator sends its own key left", "b+: a split stops at the leaf"],
            claim: |seed| check!(for t in L[Plus], for k in L[u32], assuming t.is_valid(true), t.agrees(k); seed = seed),
        },
        Structure {
            name: "2-3-4 tree",
            bugs: &["2-3-4: two splits in a row", "2-3-4: a split under a 3-node under a 2-node"],
            claim: |seed| {
                check!(for t in L[Wide], for k in L[char], assuming t.height().is_some() && ascends(&t.keys()),
                    t.splits_on_the_way(k); seed = seed)
            },
        },
        Structure {
            name: "balanced rope",
            bugs: &["cord: loses a deep full chunk", "cord: a cut on a high seam"],
            claim: |seed| {
                check!(for c in L[Cord], assuming c.measured().is_some(), for at in 0..c.bytes().len(),
                    c.tail(at, 0) == c.bytes()[at..]; seed = seed)
            },
        },
        Structure {
            name: "skew binary list",
            bugs: &["skew: links two sevens short", "skew: drops a fourth digit"],
            claim: |seed| {
                check!(for list in L[Vec<(usize, Complete)>], assuming is_skew(list),
                    sizes_after_push(list).iter().sum::<usize>() == 1 + list.iter().map(|digit| digit.0).sum::<usize>(); seed = seed)
            },
        },
    ]
}
