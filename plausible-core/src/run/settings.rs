//! A claim's options, and the environment variables that override them.

use super::replay::Replay;
use crate::generator::DEFAULT_MAX_SIZE;
use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

pub(crate) const DEFAULT_CASES: u64 = 1_000;

/// The options after a claim's semicolon.
#[derive(Debug, Clone, Copy, Default)]
#[allow(missing_docs)]
pub struct Options<'a> {
    pub cases: Option<u64>,
    pub seed: Option<u64>,
    pub max_size: Option<u64>,
    pub retries: Option<u64>,
    pub budget: Option<u64>,
    pub timeout: Option<Duration>,
    pub isolate: Option<bool>,
    pub bytes: Option<&'a [u8]>,
}

/// Part `index` (from 1) of `count`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shard {
    pub(crate) index: u64,
    pub(crate) count: u64,
}

impl Shard {
    /// Whether the case with this number, from 0, falls to this shard.
    pub(crate) fn holds(self, case: u64) -> bool {
        case % self.count + 1 == self.index
    }
}

#[derive(Debug, Clone)]
pub(crate) enum Saving {
    UnderPackage,
    In(PathBuf),
    Off,
}

#[derive(Debug, Clone)]
pub(crate) struct Settings {
    pub(crate) cases: Option<u64>,
    pub(crate) seed: u64,
    pub(crate) max_size: u64,
    pub(crate) retries: u64,
    pub(crate) budget: Option<u64>,
    pub(crate) timeout: Duration,
    pub(crate) isolate: Option<bool>,
    pub(crate) memory_mb: u64,
    pub(crate) shrink_runs: u64,
    pub(crate) shard: Option<Shard>,
    pub(crate) replay: Option<Replay>,
    pub(crate) saving: Saving,
    pub(crate) json: Option<PathBuf>,
    pub(crate) bytes: Option<Vec<u8>>,
}

#[derive(Debug)]
pub(crate) enum SettingError {
    Invalid { variable: &'static str, value: String, problem: String },
    ShardWithoutSeed,
}

impl fmt::Display for SettingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SettingError::Invalid { variable, value, problem } => {
                write!(f, "{variable}={value:.80} is not valid: {problem}")
            }
            SettingError::ShardWithoutSeed => f.write_str(
                "PLAUSIBLE_SHARD needs every shard to use one seed; set PLAUSIBLE_SEED too",
            ),
        }
    }
}

impl Settings {
    pub(crate) fn new(options: Options<'_>) -> Result<Settings, SettingError> {
        let whole = |text: &str| {
            text.replace('_', "").parse::<u64>().map_err(|_| "expected a whole number")
        };
        let positive = |text: &str| {
            whole(text).ok().filter(|&n| n > 0).ok_or("expected a whole number above 0")
        };
        let replay = variable("PLAUSIBLE_REPLAY", str::parse::<Replay>)?;
        let seed = variable("PLAUSIBLE_SEED", whole)?
            .or(replay.as_ref().map(|replay| replay.seed))
            .or(options.seed);
        let shard = variable("PLAUSIBLE_SHARD", parse_shard)?;
        if shard.is_some() && seed.is_none() {
            return Err(SettingError::ShardWithoutSeed);
        }
        let path =
            |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        Ok(Settings {
            cases: variable("PLAUSIBLE_CASES", positive)?.or(options.cases),
            seed: seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 16),
            max_size: variable("PLAUSIBLE_MAX_SIZE", whole)?
                .or(options.max_size)
                .unwrap_or(DEFAULT_MAX_SIZE)
                .min(1 << 24),
            retries: variable("PLAUSIBLE_RETRIES", whole)?.or(options.retries).unwrap_or(20),
            budget: variable("PLAUSIBLE_BUDGET", whole)?.or(options.budget),
            timeout: variable("PLAUSIBLE_TIMEOUT", parse_seconds)?
                .or(options.timeout)
                .unwrap_or(Duration::from_secs(30)),
            isolate: variable("PLAUSIBLE_ISOLATE", parse_switch)?.or(options.isolate),
            memory_mb: variable("PLAUSIBLE_MEMORY_MB", positive)?.unwrap_or(2_048),
            shrink_runs: variable("PLAUSIBLE_SHRINK_RUNS", whole)?.unwrap_or(10_000),
            shard,
            replay,
            saving: match path("PLAUSIBLE_FAILURES") {
                Some(folder) if folder.as_os_str() == "off" => Saving::Off,
                Some(folder) => Saving::In(folder),
                None => Saving::UnderPackage,
            },
            json: path("PLAUSIBLE_JSON"),
            bytes: options.bytes.map(<[u8]>::to_vec),
        })
    }
}

/// An empty variable counts as unset, as CI templates often leave them.
fn variable<T, E: ToString>(
    name: &'static str,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Option<T>, SettingError> {
    let value = std::env::var_os(name).unwrap_or_default().to_string_lossy().into_owned();
    if value.trim().is_empty() {
        return Ok(None);
    }
    let parsed = parse(value.trim()).map_err(|problem| problem.to_string());
    parsed.map(Some).map_err(|problem| SettingError::Invalid { variable: name, value, problem })
}

fn parse_shard(text: &str) -> Result<Shard, &'static str> {
    let parts = text.split_once('/').and_then(|(index, count)| {
        Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? })
    });
    parts
        .filter(|shard| (1..=shard.count).contains(&shard.index))
        .ok_or("expected k/n, with k from 1 to n")
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .filter(|seconds| !seconds.is_zero())
        .ok_or("expected a number of seconds above 0, such as 2.5")
}

fn parse_switch(text: &str) -> Result<bool, &'static str> {
    match text {
        "1" | "true" => Ok(true),
        "0" | "false" => Ok(false),
        _ => Err("expected 0, 1, true or false"),
    }
}
