//! What the checks came to.

use super::Check;
use super::trial::{CHECKED, NEEDS_BIG_INTEGERS};
use plausible_core::{Report, Verdict};
use std::collections::BTreeSet;
use std::fmt;

/// What one check of one family came to, from least to most in need of attention.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Status {
    /// Nothing that was drawn gave the check anything to test.
    Inapplicable,
    /// No case failed.
    Passed,
    /// It failed, as its exemption says it does.
    Exempt,
    /// No case failed, but some went past the kernel's machine integers.
    NeedsBigIntegers,
    /// No case failed, but most draws were discarded: the parameters are too wide for the cost.
    MostlyDiscarded,
    /// Almost nothing could be drawn. This is a failure.
    GaveUp,
    /// It is exempt, but it passed or there is no such check. This is a failure.
    StaleExemption,
    /// A case failed, panicked, or met the cap on time or memory.
    Failed,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Status::Inapplicable => "-",
            Status::Passed => "ok",
            Status::Exempt => "exempt",
            Status::NeedsBigIntegers => NEEDS_BIG_INTEGERS,
            Status::MostlyDiscarded => "mostly discarded",
            Status::GaveUp => "GAVE UP",
            Status::StaleExemption => "STALE",
            Status::Failed => "FAILED",
        })
    }
}

/// One check of one family.
#[derive(Debug, Clone)]
pub struct Finding {
    family: String,
    check: Check,
    status: Status,
    report: Option<Report>,
    exemption: Option<String>,
}

/// The report gives the share on the last line of its discards.
fn percent_discarded(report: &Report) -> Option<u32> {
    report.detail("discarded")?.lines().last()?.split_once('%')?.0.trim().parse().ok()
}

impl Finding {
    pub(super) fn new(family: &str, check: Check, report: Report) -> Finding {
        let labelled = |label| report.detail("labels").is_some_and(|labels| labels.contains(label));
        let status = match report.verdict() {
            Verdict::Falsified => Status::Failed,
            Verdict::GaveUp => Status::GaveUp,
            _ if labelled(NEEDS_BIG_INTEGERS) => Status::NeedsBigIntegers,
            _ if !labelled(CHECKED) => Status::Inapplicable,
            _ if percent_discarded(&report).is_some_and(|percent| percent >= 50) => {
                Status::MostlyDiscarded
            }
            _ => Status::Passed,
        };
        Finding { family: family.to_owned(), check, status, report: Some(report), exemption: None }
    }

    pub(super) fn stale(family: &str, check: Check, reason: &str) -> Finding {
        let (status, exemption) = (Status::StaleExemption, Some(reason.to_owned()));
        Finding { family: family.to_owned(), check, status, report: None, exemption }
    }

    pub(super) fn is_about(&self, family: &str, check: &Check) -> bool {
        self.family == family && self.check == *check
    }

    pub(super) fn exempt(&mut self, reason: &str) {
        let is_needed = matches!(self.status, Status::Failed | Status::GaveUp);
        self.status = if is_needed { Status::Exempt } else { Status::StaleExemption };
        self.exemption = Some(reason.to_owned());
    }

    /// The family's name.
    pub fn family(&self) -> &str {
        &self.family
    }

    /// What was checked.
    pub fn check(&self) -> &Check {
        &self.check
    }

    /// What it came to.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The claim's report, with its witness and replay line. An exemption that names no check has
    /// none.
    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Finding { family, check, status, .. } = self;
        match (&self.exemption, &self.report) {
            (Some(reason), _) if *status == Status::Exempt => {
                write!(f, "exempt: {family}: {check}\n  because {reason}")
            }
            (Some(reason), report) => {
                let why =
                    if report.is_some() { "the check passes" } else { "no such check was run" };
                write!(f, "stale exemption: {family}: {check}\n  {why}, so remove \"{reason}\"")
            }
            (None, report) => report.iter().try_for_each(|report| write!(f, "{report}")),
        }
    }
}

/// What a run of [`Checks`](crate::Checks) came to. It prints as a table, and then whatever needs
/// attention.
#[derive(Debug, Clone)]
#[must_use = "checks only report; call `assert_passed` to fail the test"]
pub struct Findings(Vec<Finding>);

impl Findings {
    pub(super) fn new(findings: Vec<Finding>) -> Findings {
        Findings(findings)
    }

    /// Every finding, family by family.
    pub fn iter(&self) -> impl Iterator<Item = &Finding> {
        self.0.iter()
    }

    /// The findings that fail the run.
    pub fn failures(&self) -> impl Iterator<Item = &Finding> {
        self.iter().filter(|finding| finding.status >= Status::GaveUp)
    }

    /// Whether something was checked, and nothing failed.
    pub fn passed(&self) -> bool {
        !self.0.is_empty() && self.failures().next().is_none()
    }

    /// Fails the test unless [`Findings::passed`].
    ///
    /// # Panics
    /// With the table and each failure.
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.passed(), "{self}");
    }

    /// Headings, then a row for each family with the worst status under each heading.
    fn table(&self) -> Vec<Vec<String>> {
        let mut families = Vec::new();
        for finding in self.iter() {
            if !families.contains(&finding.family()) {
                families.push(finding.family());
            }
        }
        let checks: BTreeSet<&Check> = self.iter().map(Finding::check).collect();
        let mut columns: Vec<&str> = checks.into_iter().map(Check::column).collect();
        columns.dedup();
        let cell = |family: &str, column: &str| {
            let here = self
                .iter()
                .filter(|found| found.family == family && found.check.column() == column);
            here.map(Finding::status).max().unwrap_or(Status::Inapplicable).to_string()
        };
        let row = |family: &&str| {
            let cells = columns.iter().map(|column| cell(family, column));
            [family.to_string()].into_iter().chain(cells).collect()
        };
        let headings = ["family"].iter().chain(&columns).map(ToString::to_string).collect();
        [headings].into_iter().chain(families.iter().map(row)).collect()
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = self.table();
        let width = |column: usize| table.iter().map(|row| row[column].len()).max().unwrap_or(0);
        for row in &table {
            let padded = row.iter().enumerate().map(|(at, cell)| format!("{cell:0$}  ", width(at)));
            writeln!(f, "{}", padded.collect::<String>().trim_end())?;
        }
        let mut previous = None;
        for finding in self.iter().filter(|finding| finding.status > Status::Passed) {
            // Every check of a family draws alike, so one report on its draws is enough.
            let subject = Some((finding.family(), finding.status));
            let is_about_draws =
                (Status::NeedsBigIntegers..=Status::GaveUp).contains(&finding.status);
            if !(is_about_draws && previous == subject) {
                writeln!(f, "\n{finding}")?;
            }
            previous = subject;
        }
        let applied = self.iter().filter(|finding| finding.status != Status::Inapplicable).count();
        write!(f, "\n{applied} checks applied, and {} failed", self.failures().count())
    }
}
