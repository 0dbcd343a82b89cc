//! The checks that follow from what a family declares, each run as a claim.

mod any;
mod capabilities;
mod findings;
mod guard;
mod honesty;
mod laws;
mod trial;

pub use any::AnyFamily;
pub use findings::{Finding, Findings, Status};
use trial::Trial;

use crate::{Carrier, Check, Family, Law};
use plausible_core::internal::{Claim, Hints, Induction, Mode, Options, Site, run};
use std::any::Any;
use std::time::Duration;

/// Runs every check and law that applies to one family. See [`Checks`] for options.
///
/// ```
/// # use plausible_families::*;
/// check_family(Compositions).assert_passed();
/// ```
pub fn check_family(family: impl Family + 'static) -> Findings {
    Checks::new().family(family).run()
}

/// Families to check, and how.
///
/// Each check is a claim, run in a worker: a second process that runs the test or `main` again from
/// the top. So a kernel that hangs, or eats memory, becomes a finding, and the run goes on. Where
/// the code before the checks must not run twice, use [`Checks::isolate`].
///
/// ```
/// # use plausible_families::*;
/// let lucas = Recurrence::new("Lucas", [2, 1], [1, 1]);
/// let findings = Checks::new()
///     .family(lucas)
///     .exempt("Lucas", Check::Ascending, "it starts 2, 1")
///     .run();
/// findings.assert_passed();
/// ```
#[must_use = "nothing is checked until `run`, `guard` or `cost_honesty`"]
pub struct Checks {
    families: Vec<AnyFamily>,
    /// Each is a `Law<A>` for some carrier.
    laws: Vec<Box<dyn Any>>,
    exemptions: Vec<Exemption>,
    options: Options<'static>,
    cargo_arguments: &'static [&'static str],
}

struct Exemption {
    family: String,
    check: Check,
    reason: String,
}

/// Which checks a run makes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Scope {
    Guard,
    Consistency,
    Honesty,
}

impl Check {
    fn belongs_to(&self, scope: Scope) -> bool {
        match self {
            Check::CostHonesty => scope == Scope::Honesty,
            Check::Sampleable | Check::Smallest | Check::WorkCoversCount | Check::CountClass => {
                scope != Scope::Honesty
            }
            _ => scope == Scope::Consistency,
        }
    }
}

/// What a family needs in order to list its trials.
pub(crate) struct Plan<'a> {
    scope: Scope,
    laws: &'a [Box<dyn Any>],
}

impl<'a> Plan<'a> {
    pub(crate) fn trials<F: Family>(&self, family: &'a F) -> Vec<Trial<'a>> {
        if self.scope == Scope::Honesty {
            return vec![honesty::trial(family)];
        }
        let mut trials = guard::trials(family);
        if self.scope == Scope::Consistency {
            trials.extend(capabilities::trials(family));
            let added = self.laws.iter().filter_map(|law| law.downcast_ref().cloned());
            let all = F::Element::laws().into_iter().chain(added);
            trials.extend(all.filter_map(|law| laws::trial(family, law)));
        }
        trials
    }
}

impl Default for Checks {
    fn default() -> Checks {
        Checks::new()
    }
}

impl Checks {
    /// No family yet; 100 cases a check, and 10 seconds a case.
    pub fn new() -> Checks {
        let options = Options { cases: Some(100), ..Options::default() };
        let (families, laws, exemptions) = Default::default();
        Checks { families, laws, exemptions, options, cargo_arguments: &["test"] }
    }

    /// Adds a family, with the exemptions that it declares.
    pub fn family(self, family: impl Family + 'static) -> Checks {
        self.with(AnyFamily::new(family))
    }

    pub(crate) fn with(mut self, family: AnyFamily) -> Checks {
        for (check, reason) in family.exemptions() {
            self = self.exempt(family.name(), check.clone(), reason);
        }
        self.families.push(family);
        self
    }

    /// Adds laws to those that a carrier declares. They run on every family over it.
    pub fn laws<A: Carrier>(mut self, laws: impl IntoIterator<Item = Law<A>>) -> Checks {
        self.laws.extend(laws.into_iter().map(|law| Box::new(law) as Box<dyn Any>));
        self
    }

    /// Lets a family fail one check. The exemption itself fails once it is no longer needed.
    ///
    /// # Panics
    /// If the reason is blank.
    #[track_caller]
    pub fn exempt(mut self, family: &str, check: Check, reason: &str) -> Checks {
        assert!(!reason.trim().is_empty(), "exempting {family} from \"{check}\" needs a reason");
        self.exemptions.push(Exemption { family: family.into(), check, reason: reason.into() });
        self
    }

    /// The claim option `cases`, for each check.
    pub fn cases(mut self, cases: u64) -> Checks {
        self.options.cases = Some(cases);
        self
    }

    /// The claim option `seed`. Each check has its own stream, whichever others run.
    pub fn seed(mut self, seed: u64) -> Checks {
        self.options.seed = Some(seed);
        self
    }

    /// The claim option `max_size`.
    pub fn max_size(mut self, max_size: u64) -> Checks {
        self.options.max_size = Some(max_size);
        self
    }

    /// The claim option `budget`.
    pub fn budget(mut self, budget: u64) -> Checks {
        self.options.budget = Some(budget);
        self
    }

    /// The claim option `timeout`, for each case.
    pub fn timeout(mut self, timeout: Duration) -> Checks {
        self.options.timeout = Some(timeout);
        self
    }

    /// With `false`, runs in this process, and so with no cap on time or memory.
    pub fn isolate(mut self, isolate: bool) -> Checks {
        self.options.isolate = Some(isolate);
        self
    }

    /// The words after `cargo` in replay lines: `["test"]` by default.
    pub fn replay_with(mut self, cargo_arguments: &'static [&'static str]) -> Checks {
        self.cargo_arguments = cargo_arguments;
        self
    }

    /// Runs the guard, the checks that follow from capabilities, and the laws.
    pub fn run(&self) -> Findings {
        self.findings(Scope::Consistency, self.options)
    }

    /// Runs only the guard: the quick checks, at small parameters, that declarations make sense.
    pub fn guard(&self) -> Findings {
        self.findings(Scope::Guard, self.options)
    }

    /// Measures time and memory against the declared costs, with a budget of 1,000,000, sizes up to
    /// 2,000 and two minutes a case, unless they are set.
    /// It is slow, and a busy machine can fail it.
    pub fn cost_honesty(&self) -> Findings {
        let budget = self.options.budget.or(Some(crate::fiber::USUAL_BUDGET));
        let max_size = self.options.max_size.or(Some(2_000));
        let timeout = self.options.timeout.or(Some(Duration::from_secs(120)));
        self.findings(Scope::Honesty, Options { budget, max_size, timeout, ..self.options })
    }

    fn findings(&self, scope: Scope, options: Options<'_>) -> Findings {
        let options =
            Options { timeout: options.timeout.or(Some(Duration::from_secs(10))), ..options };
        let mut findings = Vec::new();
        for family in &self.families {
            for trial in family.trials(&Plan { scope, laws: &self.laws }) {
                let claim = Claim {
                    statement: &format!("{}: {}", family.name(), trial.check),
                    mode: Mode::Check,
                    site: Site {
                        module: "plausible_families",
                        package: None,
                        cargo_arguments: self.cargo_arguments,
                        has_default_feature: true,
                    },
                    harmless_to_rerun: true,
                    is_ambiguous: false,
                    induction: Induction::Declined("a family has no induction".to_owned()),
                    hints: Hints::default(),
                    suggested: &[],
                    increment: |byte| byte + 1,
                    examples: 0,
                    options,
                };
                let report = run(&claim, &mut |case| (trial.body)(case));
                findings.push(Finding::new(family.name(), trial.check, report));
            }
        }
        for Exemption { family, check, reason } in &self.exemptions {
            let mut named =
                findings.iter_mut().filter(|found| found.is_about(family, check)).peekable();
            let was_run = named.peek().is_some();
            named.for_each(|finding| finding.exempt(reason));
            if !was_run && check.belongs_to(scope) {
                findings.push(Finding::stale(family, check.clone(), reason));
            }
        }
        Findings::new(findings)
    }
}
