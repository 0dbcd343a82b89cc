//! Broken families and maps, each caught by the check that is meant for it.

use plausible_families::*;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    NeverDrawable,
    RanksFromOne,
    UnderstatesWork,
    OpenWithoutTable,
    EnumeratesTheInfinite,
    OddMember,
    WrongRank,
    Collision,
    CountTooLow,
    RanksNonMembers,
    Descends,
    GuessesPastTable,
    DriftingCount,
    BiasedSampler,
    TooWideForItsCost,
    Panics,
    Hangs,
    HangsCounting,
    EatsMemory,
    Slow,
}

/// The even numbers below 2n, but for one fault.
struct Evens(Fault);

impl Evens {
    fn is_endless(&self) -> bool {
        use Fault::*;
        matches!(self.0, OpenWithoutTable | EnumeratesTheInfinite | Descends | GuessesPastTable)
    }
}

fn hang() -> ! {
    loop {
        std::thread::park();
    }
}

impl Family for Evens {
    type Element = u64;

    fn name(&self) -> &str {
        "Evens"
    }

    fn params(&self) -> &[Param] {
        const { &[Param::axis("n", 0, 1_000)] }
    }

    fn declare(&self, q: &Query) -> Declaration {
        let ([n], closed) = (q.params(), Declaration::all(Cost::Closed));
        let enumerating = |work| Declaration { unrank: Cost::Enumerative { work }, ..closed };
        match self.0 {
            Fault::NeverDrawable => enumerating(u64::MAX),
            Fault::UnderstatesWork | Fault::EnumeratesTheInfinite => enumerating(n / 2),
            Fault::TooWideForItsCost => enumerating(5_000 * n),
            Fault::GuessesPastTable => Declaration { known: Some(5), ..closed },
            Fault::None | Fault::BiasedSampler => {
                Declaration { sample: Some(Cost::Closed), ..closed }
            }
            _ => closed,
        }
    }

    fn count(&self, q: &Query) -> Result<Count, Decline> {
        thread_local!(static CALLS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });
        let [n] = q.params();
        Ok(match self.0 {
            Fault::OpenWithoutTable | Fault::GuessesPastTable => Count::Open,
            Fault::EnumeratesTheInfinite | Fault::Descends => Count::Infinite,
            Fault::CountTooLow => Count::Finite(n.min(5).into()),
            Fault::DriftingCount => Count::Finite((n + CALLS.replace(CALLS.get() + 1) % 2).into()),
            Fault::HangsCounting if n > 0 => hang(),
            _ => Count::Finite(n.into()),
        })
    }

    fn unrank(&self, _: &Query, rank: &BigUint) -> Result<u64, Decline> {
        Ok(match (self.0, u64::try_from(rank).unwrap()) {
            (Fault::OddMember, 3) => 7,
            (Fault::Collision, 4) => 6,
            (Fault::Descends, rank) => 2 * (rank ^ 1),
            (Fault::Panics, 5..) => panic!("off the end of a table"),
            (Fault::Hangs, 1..) => hang(),
            (Fault::EatsMemory, 1..) => {
                let _hoard = std::hint::black_box(vec![1u8; 200 << 20]);
                hang()
            }
            (Fault::Slow, _) => {
                std::thread::sleep(Duration::from_millis(550));
                0
            }
            (_, rank) => 2 * rank,
        })
    }

    fn rank(&self, q: &Query, x: &u64) -> Result<Option<BigUint>, Decline> {
        let rank = match (self.0, x / 2) {
            (Fault::RanksFromOne, rank) => rank + 1,
            (Fault::WrongRank, 6) => 5,
            (Fault::Descends, rank) => rank ^ 1,
            (_, rank) => rank,
        };
        Ok((self.valid(q, x)? || self.0 == Fault::RanksNonMembers).then(|| rank.into()))
    }

    fn valid(&self, q: &Query, x: &u64) -> Result<bool, Decline> {
        let [n] = q.params();
        Ok(x.is_multiple_of(2) && (x / 2 < n || self.is_endless()))
    }

    fn sample(&self, q: &Query, random: &mut Random) -> Result<u64, Decline> {
        let [n] = q.params();
        let spare = if self.0 == Fault::BiasedSampler { n / 2 } else { 0 };
        let ticket = (n > 0).then(|| random.below((n + spare) as usize)).ok_or(Decline::Empty)?;
        Ok(2 * (ticket as u64 % n))
    }
}

fn planted(fault: Fault) -> Checks {
    Checks::new().family(Evens(fault)).seed(1).isolate(false)
}

fn finding<'a>(findings: &'a Findings, check: &Check) -> &'a Finding {
    findings.iter().find(|finding| finding.check() == check).expect("the check was run")
}

#[track_caller]
fn failure(findings: &Findings, check: Check) -> String {
    let finding = finding(findings, &check);
    assert_eq!(finding.status(), Status::Failed, "{check}\n{findings}");
    assert!(!findings.passed());
    finding.to_string()
}

#[test]
fn the_family_without_a_fault_passes() {
    let findings = check_family(Evens(Fault::None));
    findings.assert_passed();
    assert_eq!(finding(&findings, &Check::Uniform).status(), Status::Passed);
}

#[test]
fn each_check_catches_its_own_fault() {
    for (fault, check, expected) in [
        (Fault::NeverDrawable, Check::Sampleable, "no small fiber can be drawn from"),
        (Fault::RanksFromOne, Check::Smallest, "0, the first of Evens(1), ranks"),
        (Fault::UnderstatesWork, Check::WorkCoversCount, "Evens(1) has 1 members, but declares"),
        (Fault::OpenWithoutTable, Check::CountClass, "no table and no scan"),
        (Fault::EnumeratesTheInfinite, Check::CountClass, "infinite, but declares an enumeration"),
        (Fault::OddMember, Check::Member, "address = 4.3\n"),
        (Fault::WrongRank, Check::RoundTrip, "address = 7.6\n"),
        (Fault::Collision, Check::Injective, "ranks 3 and 4 both hold 6"),
        (Fault::Collision, Check::CountMatches, "the count is 5, but there are 4 distinct"),
        (Fault::CountTooLow, Check::CountMatches, "the count of 5 leaves out"),
        (Fault::RanksNonMembers, Check::NonMembers, "is not valid, but has rank"),
        (Fault::Descends, Check::Ascending, "2 is followed by 0"),
        (Fault::GuessesPastTable, Check::Table, "5 are known, but rank 5 gives 10"),
        (Fault::DriftingCount, Check::Fiber, "Evens"),
        (Fault::BiasedSampler, Check::Uniform, "chi-squared"),
        (Fault::Panics, Check::Member, "address = 6.5\n"),
    ] {
        let text = failure(&planted(fault).cases(400).run(), check);
        assert!(text.contains(expected), "expected {expected:?} in\n{text}");
    }
}

#[test]
fn a_mostly_discarded_family_is_reported() {
    let findings = planted(Fault::TooWideForItsCost).run();
    assert_eq!(finding(&findings, &Check::Member).status(), Status::MostlyDiscarded);
    assert!(findings.to_string().contains("over the budget of 10000"), "{findings}");
}

#[test]
fn a_kernel_that_hangs_is_a_finding_and_the_run_goes_on() {
    let checks = planted(Fault::Hangs).family(Subsets).cases(10).isolate(true);
    let findings = checks.timeout(Duration::from_millis(100)).run();
    let text = failure(&findings, Check::Member);
    assert!(text.contains("a hang") && text.contains("address = 2.1\n"), "{text}");
    let later = findings.iter().find(|found| found.family() == "Subsets").unwrap();
    assert_eq!(later.status(), Status::Passed);
}

#[test]
fn a_count_that_hangs_is_caught_by_the_guard() {
    let checks = planted(Fault::HangsCounting).isolate(true).timeout(Duration::from_millis(100));
    assert!(failure(&checks.guard(), Check::CountClass).contains("a hang"));
}

/// The cap is set in the environment, so the test starts a copy of itself that has it.
#[test]
#[cfg(target_os = "linux")]
fn a_kernel_that_eats_memory_meets_the_cap() {
    if std::env::var("PLAUSIBLE_MEMORY_MB").as_deref() != Ok("64") {
        let output = std::process::Command::new(std::env::current_exe().unwrap())
            .args(["--exact", "a_kernel_that_eats_memory_meets_the_cap"])
            .env("PLAUSIBLE_MEMORY_MB", "64")
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        return assert!(printed.contains("1 passed"), "{printed}");
    }
    let findings = planted(Fault::EatsMemory).isolate(true).cost_honesty();
    assert!(failure(&findings, Check::CostHonesty).contains("more than 64 MiB"), "{findings}");
}

#[test]
#[ignore = "long, and it measures time"]
fn a_slow_kernel_that_claims_to_be_closed_is_dishonest() {
    let text = failure(&planted(Fault::Slow).cost_honesty(), Check::CostHonesty);
    assert!(text.contains("`unrank` took"), "{text}");
}

#[test]
fn an_exemption_holds_only_while_it_is_needed() {
    let exempt =
        |fault, family| planted(fault).exempt(family, Check::WorkCoversCount, "why").guard();
    exempt(Fault::UnderstatesWork, "Evens").assert_passed();
    for stale in [exempt(Fault::None, "Evens"), exempt(Fault::None, "Misspelt")] {
        let failures: Vec<Status> = stale.failures().map(Finding::status).collect();
        assert_eq!(failures, [Status::StaleExemption]);
    }
}

#[test]
#[should_panic(expected = "needs a reason")]
fn an_exemption_needs_a_reason() {
    drop(Checks::new().exempt("Evens", Check::Member, " "));
}

#[test]
fn checking_nothing_is_no_pass() {
    assert!(!Checks::new().run().passed());
}

#[test]
fn an_enumeration_is_stopped_at_its_declared_work() {
    let endless = Enumerated::new("Endless", &[], |_| 10, |_| 0u64.., |_, _| true);
    assert_eq!((&endless).of([]).count(), Err(Decline::WorkUnderstated { work: 10 }));
    failure(&Checks::new().family(endless).isolate(false).guard(), Check::WorkCoversCount);
}

#[test]
fn a_family_of_strings_is_checked_like_any_other() {
    let numerals = Enumerated::new(
        "Numerals",
        &[Param::axis("below", 0, 1_000)],
        |q| q.params::<1>()[0],
        |q| (0..q.params::<1>()[0]).map(|n| n.to_string()),
        // Takes "+1" and "01" too, which are no candidates.
        |q, text: &String| text.parse().is_ok_and(|n: u64| n < q.params::<1>()[0]),
    );
    let findings = Checks::new().family(numerals).seed(1).isolate(false).run();
    assert!(failure(&findings, Check::NonMembers).contains("is valid, but has no rank"));
}

#[test]
fn a_scan_with_no_next_match_declines() {
    let barren = Scanned::new("Barren", &[], |_| Count::Open, |_, n| n < 3).of([]).budget(1_000);
    assert_eq!(barren.at(3u8), Err(Decline::OverBudget { work: None, budget: 1_000 }));
}

#[test]
fn a_kernel_in_machine_integers_is_reported_and_not_failed() {
    let numerals = Machine {
        name: "Numerals",
        params: const { &[Param::axis("bits", 0, 1_000)] },
        declare: |_| Declaration::all(Cost::Closed),
        count: |q| 2u64.checked_pow(q.params::<1>()[0] as u32),
        unrank: |_, rank| Some(rank),
        rank: |_, &x| Some(x),
        valid: |q, x| u64::from(64 - x.leading_zeros()) <= q.params::<1>()[0],
    };
    let findings = Checks::new().family(numerals).seed(1).isolate(false).run();
    findings.assert_passed();
    assert_eq!(finding(&findings, &Check::RoundTrip).status(), Status::NeedsBigIntegers);
}

#[test]
fn each_law_catches_its_own_map_on_every_family_over_the_carrier() {
    let edit = |name, change: fn(&mut Vec<usize>)| {
        Map::new(name, move |p: &Permutation| {
            let mut images = p.to_vec();
            change(&mut images);
            Permutation::from(images)
        })
    };
    let rotate = || {
        edit("rotate", |images| {
            if !images.is_empty() {
                images.rotate_left(1)
            }
        })
    };
    let first = Statistic::new("first", |p: &Permutation| p.first().copied().unwrap_or(0));
    let laws = [
        edit("behead", |images| images.retain(|&image| image != 1)).laws(),
        rotate().involution().idempotent().inverse(&maps::reverse()).laws(),
        vec![first.equidistributed_with(Statistic::new("length", |p: &Permutation| p.len()))],
    ];
    let checks = Checks::new().family(Permutations).family(BaxterPermutations).family(Subsets);
    let findings = checks.laws(laws.concat()).seed(1).cases(20).isolate(false).run();
    let expected = [
        ("behead is typed", "params = [2], address = 2.0"),
        ("rotate is an involution", "params = [3], address = 3.0"),
        ("rotate is idempotent", "params = [2], address = 2.0"),
        ("rotate is undone by reverse", "params = [3], address = 3.0"),
        ("first and length are equidistributed", "params = [2]"),
    ];
    let found = findings.failures().map(|finding| {
        (
            finding.family(),
            finding.check().to_string(),
            finding.report().unwrap().witness().unwrap(),
        )
    });
    let on = |family| expected.map(|(law, witness)| (family, law.to_owned(), witness));
    assert_eq!(found.collect::<Vec<_>>(), [on("Permutations"), on("BaxterPermutations")].concat());
}
