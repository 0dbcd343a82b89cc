//! The measures of a value, and the bounds that a language states on them.

use std::fmt;

/// All four measures of a value.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Extent {
    /// See [`depth`](crate::depth).
    pub depth: usize,
    /// See [`nodes`](crate::nodes).
    pub nodes: usize,
    /// See [`width`](crate::width).
    pub width: usize,
    /// See [`leaves`](crate::leaves).
    pub leaves: usize,
}

impl Extent {
    pub(crate) fn join(self, other: Extent) -> Extent {
        Extent {
            depth: self.depth.max(other.depth),
            nodes: self.nodes.max(other.nodes),
            width: self.width.max(other.width),
            leaves: self.leaves.max(other.leaves),
        }
    }
}

/// An integer that a bound can be stated with.
pub trait Limit: Copy {
    /// The value, or `i128::MAX` if it is larger.
    #[doc(hidden)]
    fn widen(self) -> i128;
}

macro_rules! limits {
    ($($int:ident)*) => {$(
        impl Limit for $int {
            fn widen(self) -> i128 {
                i128::try_from(self).unwrap_or(i128::MAX)
            }
        }
    )*};
}

limits!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// Something that a language can bound.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    /// Records on the longest path.
    Depth,
    /// All records.
    Nodes,
    /// The most records that one record holds directly.
    Width,
    /// Elements or characters of the subject itself.
    Len,
}

impl Axis {
    /// Every axis.
    pub const ALL: [Axis; 4] = [Axis::Depth, Axis::Nodes, Axis::Width, Axis::Len];
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["depth", "nodes", "width", "len"][*self as usize])
    }
}

/// The values that an axis may take. It is empty if `min > max`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Interval {
    /// The least value.
    pub min: usize,
    /// The greatest value, or `usize::MAX` for none.
    pub max: usize,
}

impl Interval {
    /// Every value.
    pub const ANY: Interval = Interval { min: 0, max: usize::MAX };

    /// Whether there is an upper bound.
    pub fn is_bounded(self) -> bool {
        self.max < usize::MAX
    }

    /// Whether `value` lies inside.
    pub fn contains(self, value: usize) -> bool {
        self.min <= value && value <= self.max
    }
}

/// An interval for each axis.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bounds {
    /// See [`Axis::Depth`].
    pub depth: Interval,
    /// See [`Axis::Nodes`].
    pub nodes: Interval,
    /// See [`Axis::Width`].
    pub width: Interval,
    /// See [`Axis::Len`].
    pub len: Interval,
}

impl Bounds {
    /// No bound at all.
    pub const NONE: Bounds = Bounds {
        depth: Interval::ANY,
        nodes: Interval::ANY,
        width: Interval::ANY,
        len: Interval::ANY,
    };

    /// The interval on one axis.
    pub fn on(&self, axis: Axis) -> Interval {
        [self.depth, self.nodes, self.width, self.len][axis as usize]
    }

    /// These bounds with one axis replaced.
    #[must_use]
    pub fn with(mut self, axis: Axis, interval: Interval) -> Bounds {
        *[&mut self.depth, &mut self.nodes, &mut self.width, &mut self.len][axis as usize] =
            interval;
        self
    }

    /// Adds `axis >= limit + offset`.
    #[must_use]
    pub fn at_least(self, axis: Axis, limit: impl Limit, offset: i8) -> Bounds {
        let old = self.on(axis);
        let min = usize::try_from(limit.widen().saturating_add(offset.into()).max(0))
            .unwrap_or(usize::MAX);
        self.with(axis, Interval { min: old.min.max(min), ..old })
    }

    /// Adds `axis <= limit + offset`.
    #[must_use]
    pub fn at_most(self, axis: Axis, limit: impl Limit, offset: i8) -> Bounds {
        let old = self.on(axis);
        let interval = match limit.widen().saturating_add(offset.into()) {
            ..0 => Interval { min: old.min.max(1), max: 0 },
            max => Interval { max: old.max.min(usize::try_from(max).unwrap_or(usize::MAX)), ..old },
        };
        self.with(axis, interval)
    }

    /// Adds `axis == limit`.
    #[must_use]
    pub fn exactly(self, axis: Axis, limit: impl Limit) -> Bounds {
        self.at_least(axis, limit, 0).at_most(axis, limit, 0)
    }

    /// The same without the lower bounds.
    pub(crate) fn upper(self) -> Bounds {
        Axis::ALL
            .into_iter()
            .fold(self, |bounds, axis| bounds.with(axis, Interval { min: 0, ..self.on(axis) }))
    }

    /// Whether a value of this extent meets the bounds on depth, nodes and width.
    pub fn admit(&self, extent: Extent) -> bool {
        self.depth.contains(extent.depth)
            && self.nodes.contains(extent.nodes)
            && self.width.contains(extent.width)
    }

    /// The bound on this axis that `value` breaks, as the user would write it.
    pub fn broken_by(&self, axis: Axis, value: usize) -> Option<String> {
        let Interval { min, max } = self.on(axis);
        match value {
            _ if value > max => Some(format!("{axis} <= {max} is broken by {axis} {value}")),
            _ if value < min => Some(format!("{axis} >= {min} is broken by {axis} {value}")),
            _ => None,
        }
    }

    /// For each stated bound, the bounds of the values `distance` past it: first with the other
    /// axes kept, then with them let go. Each bound keeps its index whatever the distance.
    pub fn past(&self, distance: usize) -> Vec<Option<[Bounds; 2]>> {
        let mut all = Vec::new();
        for axis in Axis::ALL {
            let Interval { min, max } = self.on(axis);
            for value in [max.checked_add(distance), min.checked_sub(distance)] {
                let only = value.map(|value| Interval { min: value, max: value });
                all.push(only.map(|only| [self.with(axis, only), Bounds::NONE.with(axis, only)]));
            }
        }
        all
    }
}

/// As in the brackets, with a comma before each bound.
impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Axis::ALL.into_iter().try_for_each(|axis| match self.on(axis) {
            Interval::ANY => Ok(()),
            Interval { min, max } if min == max => write!(f, ", {axis} == {min}"),
            Interval { min: 0, max } => write!(f, ", {axis} <= {max}"),
            Interval { min, max: usize::MAX } => write!(f, ", {axis} >= {min}"),
            Interval { min, max } => write!(f, ", {axis} in [{min}, {max}]"),
        })
    }
}
