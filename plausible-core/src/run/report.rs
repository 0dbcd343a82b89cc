//! What a claim came to.

use std::fmt;

/// The answer to a claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// True of every member: by a checked induction, or because a finite space was run in full.
    Proven,
    /// No case failed. Nothing is promised about the members that were not run.
    Holds,
    /// A member was run, and failed.
    Falsified,
    /// Too few cases could be run: conditions left under a tenth of them, or the space is empty.
    GaveUp,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["proven", "holds", "falsified", "gave up"][*self as usize])
    }
}

/// How a verdict was reached.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Route {
    /// A proof by structural induction.
    Induction,
    /// Running every member of a finite space.
    Exhaustion,
    /// Running hazards and random draws.
    Sampling,
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["induction", "exhaustion", "sampling"][*self as usize])
    }
}

/// The outcome of one claim. Its `Display` is the text that a failed test shows.
#[derive(Debug, Clone)]
#[must_use = "`check!` only reports; use `claim!` to fail the test"]
pub struct Report {
    pub(super) statement: String,
    pub(super) verdict: Verdict,
    pub(super) route: Route,
    pub(super) seed: u64,
    pub(super) cases: u64,
    pub(super) shrink_runs: u64,
    pub(super) witness: Option<String>,
    pub(super) replay: Option<String>,
    pub(super) sketch: Option<String>,
    pub(super) declined: Option<String>,
    /// The lines under the heading, each with its caption. A variable's line has none.
    pub(super) details: Vec<(String, String)>,
    /// Things to act on whatever the verdict, such as a stale saved failure.
    pub(super) warnings: Vec<String>,
}

impl Report {
    /// The answer.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// How the answer was reached.
    pub fn route(&self) -> Route {
        self.route
    }

    /// The smallest failing case, as `name = value` for each variable, joined by `, `.
    ///
    /// A value of more than 1,000 nodes or 100 levels is summarised by its type and depth.
    pub fn witness(&self) -> Option<&str> {
        self.witness.as_deref()
    }

    /// How many cases the predicate was run on, up to and including the first that failed.
    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// How many more times it was run while shrinking.
    pub fn shrink_runs(&self) -> u64 {
        self.shrink_runs
    }

    /// The seed of the random draws, which the `seed` option and `PLAUSIBLE_SEED` accept.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// After a failure, a shell command that runs the witness first.
    pub fn replay(&self) -> Option<&str> {
        self.replay.as_deref()
    }

    /// The outline of the induction, if one went through. It may be present without the verdict
    /// being proven, when the mathematics is settled but the stack or an overflow is not.
    pub fn sketch(&self) -> Option<&str> {
        self.sketch.as_deref()
    }

    /// Why induction did not prove the claim.
    pub fn declined(&self) -> Option<&str> {
        self.declined.as_deref()
    }

    /// The text beside a caption, such as `labels`.
    #[doc(hidden)]
    pub fn detail(&self, caption: &str) -> Option<&str> {
        self.details.iter().find(|(other, _)| other == caption).map(|(_, text)| text.as_str())
    }

    /// One line of JSON, in format 1 of `docs/ci.md`.
    pub(super) fn to_json(&self, name: &str) -> String {
        let optional =
            |text: &Option<String>| text.as_deref().map_or("null".to_owned(), json_string);
        let fields = [
            ("format", "1".to_owned()),
            ("name", json_string(name)),
            ("statement", json_string(&self.statement)),
            ("verdict", json_string(&self.verdict.to_string())),
            ("route", json_string(&self.route.to_string())),
            ("seed", self.seed.to_string()),
            ("cases", self.cases.to_string()),
            ("witness", optional(&self.witness)),
            ("sketch", optional(&self.sketch)),
            ("declined", optional(&self.declined)),
            ("replay", optional(&self.replay)),
        ];
        format!("{{{}}}\n", fields.map(|(key, value)| format!("\"{key}\":{value}")).join(","))
    }
}

fn json_string(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() || c == '\u{2028}' || c == '\u{2029}' => format!("\\u{:04x}", c as u32),
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.verdict, self.statement)?;
        let warnings = self.warnings.iter().map(|warning| ("warning", warning));
        let replay = self.replay.iter().map(|line| ("replay", line));
        for (caption, text) in self
            .details
            .iter()
            .map(|(caption, text)| (caption.as_str(), text))
            .chain(warnings)
            .chain(replay)
        {
            match caption {
                "" => write!(f, "\n  {text}")?,
                _ => write!(f, "\n  {caption:<10} {}", text.replace('\n', "\n             "))?,
            }
        }
        Ok(())
    }
}
