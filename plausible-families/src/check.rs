//! The names of the checks.

use std::fmt;

/// One thing that is checked of a family. The first four make up the guard.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Check {
    /// Some small parameters have a member that can be drawn.
    Sampleable,
    /// The first such member is valid, and ranks 0.
    Smallest,
    /// An enumeration's declared work is at least the count, wherever counting is cheap.
    WorkCoversCount,
    /// An open count has a table or a scan, and an infinite one is not enumerated.
    CountClass,
    /// What is drawn is a valid, well-formed member.
    Member,
    /// `rank` undoes `unrank`. With repeats, it finds the first occurrence.
    RoundTrip,
    /// Neighbouring ranks of a finite fiber hold different members.
    Injective,
    /// A small fiber has as many distinct members as its count, and none beside them.
    CountMatches,
    /// `valid` and `rank` agree on values near a member.
    NonMembers,
    /// An endless sequence of numbers ascends.
    Ascending,
    /// A table answers inside what is known, and declines past it.
    Table,
    /// `count`, `at`, `contains` and `random_choice` agree with the kernel.
    Fiber,
    /// A direct sampler passes a chi-squared test on small fibers.
    Uniform,
    /// The law of this name.
    Law(String),
    /// Time and memory fit the declared cost.
    CostHonesty,
}

impl Check {
    /// The heading of its column in the table.
    pub(crate) fn column(&self) -> &'static str {
        match self {
            Check::Sampleable | Check::Smallest | Check::WorkCoversCount | Check::CountClass => {
                "guard"
            }
            Check::Member => "member",
            Check::RoundTrip => "rank",
            Check::Injective => "distinct",
            Check::CountMatches => "count",
            Check::NonMembers => "outside",
            Check::Ascending => "ascends",
            Check::Table => "table",
            Check::Fiber => "fiber",
            Check::Uniform => "uniform",
            Check::Law(_) => "laws",
            Check::CostHonesty => "cost",
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Check::Sampleable => "some member can be drawn",
            Check::Smallest => "the smallest member is valid and ranks 0",
            Check::WorkCoversCount => "the declared work covers the count",
            Check::CountClass => "the cost suits the kind of count",
            Check::Member => "a drawn element is a member",
            Check::RoundTrip => "rank undoes unrank",
            Check::Injective => "different ranks hold different members",
            Check::CountMatches => "the count is the number of distinct members",
            Check::NonMembers => "valid and rank agree near a member",
            Check::Ascending => "the terms ascend",
            Check::Table => "the table answers inside and declines outside",
            Check::Fiber => "the fiber agrees with the kernel",
            Check::Uniform => "the direct sampler is uniform",
            Check::Law(name) => name,
            Check::CostHonesty => "time and memory fit the declared cost",
        })
    }
}
