//! What a bound on width adds to the sharing of records.

use super::spread::{Duties, Share};
use super::{Skeleton, Want};
use crate::graph::Node;
use crate::hazards::Spine;
use crate::language::tables::{NEVER, Row, times};

impl Want {
    /// The share of a sibling that starts with all that is left, and whose later siblings are `rest`.
    /// Its limits on width are narrowed to leave room for them.
    pub(super) fn share_within_width(&mut self, row: &Row, rest: &Row, sharers: u64) -> Share {
        let left = *self;
        let needed = self.cost(row);
        self.direct_max = left.direct_max.saturating_sub(rest.direct_min);
        self.direct_min = left.direct_min.saturating_sub(rest.direct_max).min(row.direct_max);
        let spare = left.nodes.saturating_sub(rest.least);
        let affordable = spare.min(row.most_with(self.direct_max)).max(needed);
        let seats_taken = row.direct_min.max(u64::from(needed > 0));
        let rest_holds = rest.most_with(left.direct_max.saturating_sub(seats_taken));
        let mut required = needed
            .max(left.nodes.saturating_sub(rest_holds))
            .max(times(row.child_min, self.direct_min));
        if self.reach && self.wide {
            required = required.max(row.reach + row.wide - row.least);
        }
        let seats_to_fill = left.direct_min.saturating_sub(row.direct_max.min(1));
        let saved_for_width = times(rest.child_min, seats_to_fill.min(rest.direct_max));
        let generous = affordable.min(left.nodes.saturating_sub(saved_for_width));
        let fair = needed + spare.saturating_sub(needed) / sharers;
        Share { required, affordable, generous, fair }
    }

    /// Now that its records are decided, leaves the later siblings places for theirs.
    pub(super) fn leave_seats(&mut self, row: &Row, rest: &Row, left: &Want) {
        if rest.child_max == 0 || row.direct_max <= 1 {
            return;
        }
        let for_rest = left.nodes.saturating_sub(self.nodes);
        let seats = for_rest.div_ceil(rest.child_max).min(rest.direct_max);
        self.direct_max = self
            .direct_max
            .min(left.direct_max.saturating_sub(seats))
            .max(row.direct_min)
            .max(u64::from(self.cost(row) > 0));
        let rest_fills = (for_rest / rest.child_min.max(1)).min(rest.direct_max);
        self.direct_min = left.direct_min.saturating_sub(rest_fills).min(row.direct_max);
    }
}

impl Skeleton<'_> {
    /// A wide record is placed as early as it can be, unless there are records to spare.
    pub(super) fn is_wide_here(&mut self, node: &Node, body: &Want) -> bool {
        let rows = || node.parts.iter().map(|&part| self.tables.row(part, body.depth));
        let here = rows()
            .any(|row| self.tables.wide_here(&row) < NEVER && row.direct_max >= self.aim.wide);
        let below = rows().map(|row| row.wide + body.cost(&row)).min().unwrap_or(NEVER);
        let roomy = below + self.aim.wide < body.nodes && self.aim.wide == self.tables.wanted_width;
        here && !(roomy && self.aim.spine == Spine::Anywhere && self.dice.one_in(2))
    }

    /// The later parts taken together; `least` includes their duties.
    pub(super) fn rest(
        &self,
        ids: &[usize],
        later: std::ops::Range<usize>,
        duties: Duties,
        want: &Want,
    ) -> Row {
        let mut rest = Row {
            least: 0,
            most: 0,
            reach: 0,
            wide: 0,
            direct_min: 0,
            direct_max: 0,
            child_min: NEVER,
            child_max: 0,
        };
        let copies = if ids.len() == 1 { later.len() as u64 } else { 1 };
        let mut index = later.start;
        while index < later.end {
            let row = self.tables.row(ids[if ids.len() == 1 { 0 } else { index }], want.depth);
            let covered = index..index + copies as usize;
            let own = Want {
                reach: covered.contains(&duties.reach),
                wide: covered.contains(&duties.wide),
                ..*want
            };
            rest.least += times(row.least, copies)
                + (own.cost(&row) - row.least.min(own.cost(&row))).min(want.nodes);
            rest.most += times(row.most, copies);
            rest.direct_min += times(row.direct_min, copies).max(u64::from(own.reach || own.wide));
            rest.direct_max += times(row.direct_max, copies);
            rest.child_min = rest.child_min.min(row.child_min);
            rest.child_max = rest.child_max.max(row.child_max);
            index = covered.end;
        }
        rest
    }
}
