//! Choosing how many elements a collection has.

use super::source::Lengths;
use super::{Gen, Integer};
use crate::graph::{Kind, Place};
use crate::order::smaller;
use crate::tape::{Group, Token};
use std::ops::RangeBounds;

/// A collection in the making. The tape holds no length, only the elements, so that deleting one
/// is a local edit.
#[derive(Debug)]
pub struct Elements {
    begun: usize,
    /// Equal once the length is decided.
    min: usize,
    max: usize,
    outer_allowance: u64,
    /// Where the current element starts on the tape.
    mark: usize,
    /// Whether the current element is to be left off the tape.
    dropped: bool,
    label: u32,
    /// Whether each element holds a record.
    of_records: bool,
}

impl Elements {
    /// Makes the current element the last.
    pub(crate) fn stop(&mut self) {
        (self.min, self.max) = (0, 0);
    }

    /// A length that the collection is sure to reach.
    pub fn capacity(&self) -> usize {
        self.min
    }
}

/// The ends of a range of lengths.
#[track_caller]
pub(crate) fn length_limits(range: &impl RangeBounds<usize>) -> (usize, usize) {
    usize::ends(range).expect("the range of lengths is empty")
}

impl Gen {
    /// A vector with a length in `lengths`, which shrinks by dropping and simplifying elements.
    ///
    /// # Panics
    /// If the range is empty.
    #[track_caller]
    pub fn list<T>(
        &mut self,
        lengths: impl RangeBounds<usize>,
        mut element: impl FnMut(&mut Gen) -> T,
    ) -> Vec<T> {
        let (min, max) = length_limits(&lengths);
        let mut elements = self.begin_elements(0, min, max, None);
        let mut list = Vec::with_capacity(elements.capacity());
        while self.next_element(&mut elements) {
            list.push(element(self));
        }
        list
    }

    /// Begins a collection of `min..=max` elements. A free draw has `preferred` of them.
    /// Call [`Gen::next_element`] until it says no.
    #[doc(hidden)]
    #[inline]
    pub fn begin_elements(
        &mut self,
        label: u32,
        min: usize,
        max: usize,
        preferred: Option<usize>,
    ) -> Elements {
        self.open(Group::List, label);
        let outer_allowance = self.allowance;
        let lengths = self.lengths(min, max);
        let length = match (preferred.filter(|_| self.is_free()), self.source.chooser()) {
            (Some(length), _) => Some(length.clamp(min, max)),
            (None, Some(chooser)) => chooser.length(lengths),
            (None, None) => Some(self.random_length(min, max)),
        };
        if let (Some(length), None) = (length, preferred) {
            self.fuel = self.fuel.saturating_sub(length as u64);
            self.allowance = outer_allowance.saturating_mul(2) / (length as u64 + 1);
            self.allowance = self.allowance.max(outer_allowance.min(2));
        }
        let (min, max) = match length {
            Some(length) => (length, length),
            None => (min, max),
        };
        Elements {
            begun: 0,
            min,
            max,
            outer_allowance,
            mark: 0,
            dropped: false,
            label,
            of_records: false,
        }
    }

    /// Ends the current element, and says whether another begins.
    #[doc(hidden)]
    #[inline]
    pub fn next_element(&mut self, elements: &mut Elements) -> bool {
        if elements.begun > 0 {
            self.close();
            if elements.dropped {
                self.tape.truncate(elements.mark);
                elements.dropped = false;
            }
        }
        let (required, allowed) = (elements.begun < elements.min, elements.begun < elements.max);
        let may_grow = self.is_free()
            || (self.is_within_limits() && !(elements.of_records && self.is_fuzzed_to_a_bound()));
        let another = match self.source.chooser() {
            Some(chooser) if required => {
                chooser.open(Group::Element);
                true
            }
            Some(chooser) => allowed && chooser.has_another(elements.begun, may_grow),
            None => required,
        };
        if another {
            elements.begun += 1;
            if self.recording {
                elements.mark = self.tape.len();
                self.tape.push(Token::Open(Group::Element, elements.label));
            }
        } else {
            self.allowance = elements.outer_allowance;
            self.findings.last_length = elements.begun;
            self.close();
        }
        another
    }

    /// Leaves the current element out, as when its key is taken.
    #[doc(hidden)]
    pub fn drop_element(&mut self, elements: &mut Elements) {
        elements.dropped = true;
        self.irregular = true;
    }

    /// The length of this list, if it is planned and its elements need no bracketing.
    #[inline(always)]
    pub(crate) fn scripted_length(&mut self, at: Place<'_>) -> Option<usize> {
        if self.only_follows_script(at) { self.script.next() } else { None }
    }

    #[inline]
    pub(crate) fn begin_list(&mut self, at: Place<'_>) -> Elements {
        let node = at.node;
        let Kind::List = node.kind else { unreachable!("a collection describes itself as a list") };
        let (min, max) = if at.part(0).node.inhabited { self.lengths_at(at) } else { (0, 0) };
        let planned = if self.scripted && node.holds_records { self.script.next() } else { None };
        let (min, max) = planned.map_or((min, max), |length| (length, length));
        let mut elements = self.begin_elements(node.label, min, max, planned);
        elements.of_records = at.part(0).node.needs_records;
        if node.recursive && planned.is_none() {
            self.allowance = elements.outer_allowance / elements.min.max(1) as u64;
        }
        elements
    }

    /// The lengths allowed here, which for `outside` go one past a field's own bound.
    #[inline(always)]
    pub(crate) fn lengths_at(&mut self, at: Place<'_>) -> (usize, usize) {
        if self.oversteps && at.node.stated.is_some() {
            self.overstepped_lengths(at)
        } else {
            at.node.lengths
        }
    }

    fn overstepped_lengths(&mut self, at: Place<'_>) -> (usize, usize) {
        let (min, max) = at.node.lengths;
        let wider = (min.saturating_sub(1), max.saturating_add(1));
        match self.is_free() && !at.node.holds_records && self.dice.one_in(2) {
            true if max < usize::MAX && (min == 0 || self.dice.one_in(2)) => (wider.1, wider.1),
            true => (wider.0, wider.0),
            false => wider,
        }
    }

    fn random_length(&mut self, min: usize, max: usize) -> usize {
        let room = self.allowance.min(self.fuel);
        let stated = (max - min) as u64;
        let extra = match self.dice.below(16) {
            // A stated bound is worth reaching even where it is past the size.
            0 if room > 8 && stated <= 64 * room => stated,
            0..=3 => self.dice.between(0, room.min(stated)),
            4..=6 => self.dice.between(0, room.min(stated).min(8)),
            _ => self.dice.leaning_low(0, room.min(stated)),
        };
        min + extra as usize
    }

    #[inline]
    pub(super) fn lengths(&self, min: usize, max: usize) -> Lengths {
        Lengths { min, max, room: smaller(self.allowance, self.fuel) as usize }
    }
}
