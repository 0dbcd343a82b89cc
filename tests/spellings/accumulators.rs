//! Loops that carry several values at once, and loops that search.

use plausible::{Arbitrary, Tree, check, depth, nodes};

#[derive(Debug, Arbitrary, Tree)]
struct Employee {
    id: u8,
    #[plausible(range = 30_000..=200_000)]
    pay: u32,
    reports: Vec<Employee>,
}

struct Totals {
    heads: usize,
    levels: usize,
    pay: u64,
}

fn totals(boss: &Employee) -> Totals {
    let mut all = Totals { heads: 1, levels: 1, pay: u64::from(boss.pay) };
    for report in &boss.reports {
        let below = totals(report);
        all.heads += below.heads;
        all.levels = all.levels.max(below.levels + 1);
        all.pay += below.pay;
    }
    all
}

fn headcount(boss: &Employee) -> u64 {
    1 + boss.reports.iter().map(headcount).sum::<u64>()
}

fn payroll(boss: &Employee) -> u64 {
    u64::from(boss.pay) + boss.reports.iter().map(payroll).sum::<u64>()
}

fn pay_of(boss: &Employee, id: u8) -> Option<u32> {
    if boss.id == id {
        return Some(boss.pay);
    }
    boss.reports.iter().find_map(|report| pay_of(report, id))
}

fn employs(boss: &Employee, id: u8) -> bool {
    boss.id == id || boss.reports.iter().any(|report| employs(report, id))
}

/// The second total lags behind the first, so it is no sum of the elements.
fn lagging(boss: &Employee) -> (u64, u64) {
    let mut both = (0, 0);
    for report in &boss.reports {
        both.1 = both.0;
        both.0 += u64::from(report.pay == 123_457);
    }
    both
}

/// The whole is replaced, which resets a field that the loop otherwise adds to.
fn restarted(boss: &Employee) -> (usize, usize) {
    let mut both = (0, 0);
    for report in &boss.reports {
        both.0 += 1;
        if report.pay == 123_457 {
            both = (0, both.1 + 1);
        }
    }
    both
}

proven! {
    a_struct_counts: check!(for e in L[Employee, depth <= 6, nodes <= 1000], totals(e).heads == nodes(e));
    a_struct_takes_a_maximum: check!(for e in L[Employee, depth <= 6, nodes <= 1000], totals(e).levels == depth(e));
    a_least_share_for_each: check!(for e in L[Employee, depth <= 6, nodes <= 1000], payroll(e) >= 30_000 * headcount(e));
    finding_is_having: check!(for e in L[Employee, depth <= 6], for id in L[u8], pay_of(e, id).is_some() == employs(e, id));
}

not_proven! {
    a_field_that_reads_another: check!(for e in L[Employee, depth <= 6], lagging(e).0 == lagging(e).1) => "does not close, at";
    a_field_that_is_reset: check!(for e in L[Employee, depth <= 6], restarted(e).0 == e.reports.len()) => "does not close, at";
}
