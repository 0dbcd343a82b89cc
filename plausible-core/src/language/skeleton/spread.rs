//! Sharing a budget of records among siblings.

use super::{Skeleton, Want};
use crate::hazards::Spine;
use crate::language::tables::{Row, TOO_MANY};
use crate::order::{larger, smaller};

/// Which sibling must reach the depth, and which must hold the wide record. Past the last is none.
#[derive(Clone, Copy)]
pub(super) struct Duties {
    pub(super) reach: usize,
    pub(super) wide: usize,
}

/// The records that one sibling may be given.
pub(super) struct Share {
    /// With fewer, it fails its duty, or the later ones cannot spend the rest.
    pub(super) required: u64,
    /// With more, the later ones would starve.
    pub(super) affordable: u64,
    /// With more, they could not make up the wanted width.
    pub(super) generous: u64,
    /// What an even split would give it.
    pub(super) fair: u64,
}

/// A sibling that has been laid out, and could be copied.
struct Twin {
    id: usize,
    script_start: usize,
    nodes: u64,
}

impl Skeleton<'_> {
    /// Shares the want among `count` parts, which are `ids`, or copies of its only member.
    pub(super) fn spread(&mut self, ids: &[usize], count: usize, want: &Want) {
        let tables = self.tables;
        let step = (ids.len() > 1) as usize;
        let copies = if step == 0 { count as u64 } else { 1 };
        // What the parts still to come need, can take, and can add to the width.
        let mut rest_least = 0;
        let mut rest_most = 0;
        let mut widest = 0;
        let mut index = 0;
        while index < ids.len() {
            let spare_row = &mut None;
            let row = tables.row_in(spare_row, ids[index], want.depth);
            rest_least += smaller(row.least, TOO_MANY) * copies;
            rest_most += smaller(row.most, want.nodes) * copies;
            widest += smaller(row.direct_max, want.nodes) * copies;
            index += 1;
        }
        let is_width_at_stake =
            want.wide || want.direct_min > 0 || smaller(widest, want.nodes) > want.direct_max;
        let mut duties = Duties { reach: count, wide: count };
        if want.reach || want.wide {
            duties = self.assign_duties(ids, count, rest_least, want);
        }
        let mut spine_extra = 0;
        if duties.reach < count {
            let spare_row = &mut None;
            let row = tables.row_in(spare_row, ids[duties.reach * step], want.depth);
            spine_extra = larger(row.reach, row.least) - row.least;
        }

        let mut left = *want;
        let mut twin = Twin { id: usize::MAX, script_start: 0, nodes: 0 };
        index = 0;
        while index < count {
            let id = ids[index * step];
            let spare_row = &mut None;
            let row = tables.row_in(spare_row, id, want.depth);
            let mut own = Want { reach: index == duties.reach, wide: index == duties.wide, ..left };
            rest_least -= smaller(row.least, TOO_MANY);
            rest_most -= smaller(row.most, want.nodes);
            let sharers = (count - index) as u64;
            let share;
            if is_width_at_stake {
                let rest = self.rest(ids, index + 1..count, duties, want);
                share = own.share_within_width(row, &rest, sharers);
                own.nodes = self.take_share(id, row, &share, own.reach);
                own.leave_seats(row, &rest, &left);
            } else {
                let reserved = rest_least + if index < duties.reach { spine_extra } else { 0 };
                let needed = own.cost(row);
                let spare = less(left.nodes, reserved);
                let affordable = larger(needed, smaller(spare, row.most));
                let required = larger(needed, less(left.nodes, rest_most));
                let fair = match required < affordable {
                    true => needed + less(spare, needed) / sharers,
                    false => affordable,
                };
                share = Share { required, affordable, generous: affordable, fair };
                own.nodes = self.take_share(id, row, &share, own.reach);
            }

            let nodes_before = self.extent.nodes;
            let direct_before = self.direct;
            let script_start = self.script.len();
            let is_copied = self.style.twins
                && twin.id == id
                && share.required <= twin.nodes
                && twin.nodes <= share.affordable
                && !(own.reach || own.wide)
                && row.direct_min == 1
                && row.direct_max == 1;
            if is_copied {
                self.script.repeat_from(twin.script_start);
                self.extent.nodes += twin.nodes as usize;
                self.direct += 1;
            } else {
                self.lay_out(id, &own);
            }
            twin = Twin { id, script_start, nodes: (self.extent.nodes - nodes_before) as u64 };
            left.nodes = less(left.nodes, twin.nodes);
            left.direct_max = less(left.direct_max, self.direct - direct_before);
            left.direct_min = less(left.direct_min, self.direct - direct_before);
            index += 1;
        }
    }

    /// A number of records within the share, which is fair on average and which the part can have.
    #[inline(always)]
    fn take_share(&mut self, id: usize, row: &Row, share: &Share, is_spine: bool) -> u64 {
        let low = smaller(share.required, share.affordable);
        let mut nodes = match self.aim.spine {
            _ if share.generous <= low => low,
            Spine::Anywhere => {
                let mirrored = 2 * share.fair - smaller(low, share.fair);
                self.dice.between(low, smaller(share.generous, mirrored))
            }
            _ if is_spine => share.generous,
            _ => low,
        };
        let stride = self.tables.strides[id];
        if stride > 1 && nodes > row.least {
            nodes -= (nodes - row.least) % stride;
            if nodes < share.required && nodes + stride <= share.affordable {
                nodes += stride;
            }
        }
        nodes
    }

    fn assign_duties(&mut self, ids: &[usize], count: usize, least: u64, want: &Want) -> Duties {
        let start = match self.aim.spine {
            Spine::Anywhere => self.dice.index(count),
            Spine::First => 0,
            Spine::Middle => count / 2,
            Spine::Last => count - 1,
        };
        // The first part that can do these duties, from `start` onward and then backward.
        let able = |reach: bool, wide: bool| {
            let mut tried = 0;
            while tried < ids.len() {
                let index = if start + tried < count { start + tried } else { count - 1 - tried };
                let spare_row = &mut None;
                let row = self.tables.row_in(
                    spare_row,
                    ids[if ids.len() == 1 { 0 } else { index }],
                    want.depth,
                );
                if (Want { reach, wide, ..*want }).cost(row) + least <= want.nodes + row.least {
                    return index;
                }
                tried += 1;
            }
            count
        };
        let reach = if want.reach { able(true, want.wide) } else { count };
        match want.wide {
            false => Duties { reach, wide: count },
            true if reach < count => Duties { reach, wide: reach },
            true if want.reach => Duties { reach: able(true, false), wide: able(false, true) },
            true => Duties { reach, wide: able(false, true) },
        }
    }
}

#[inline(always)]
fn less(amount: u64, taken: u64) -> u64 {
    larger(amount, taken) - taken
}
