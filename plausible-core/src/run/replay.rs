//! A witness as one word: the value of `PLAUSIBLE_REPLAY`, and the body of a saved failure.
//!
//! Format 1 is `v1.CLAIM.SEED.WHERE.CHECK.TAPE`; `docs/replay.md` describes each field.

use crate::tape::{Digest, Token};
use crate::tape_text::{self, TapeError};
use std::fmt;
use std::str::FromStr;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Replay {
    pub(crate) claim: u32,
    pub(crate) seed: u64,
    /// Whether running it would kill or stall the process.
    pub(crate) fatal: bool,
    /// See [`witness_check`].
    pub(crate) check: u32,
    pub(crate) tape: Vec<Token>,
}

/// A digest of a printed witness, to notice when its tape has come to mean another value.
/// It ignores the order of words, since hash maps print in any order.
pub(crate) fn witness_check(witness: &str) -> u32 {
    let words = witness.split(|c: char| c.is_whitespace() || ",{}".contains(c));
    words.map(Digest::of_text).fold(0, u64::wrapping_add) as u32
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum ReplayError {
    Version(String),
    Field(&'static str),
    Tape(TapeError),
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ReplayError::Version(found) => {
                write!(f, "its format is `{found:.12}`, and this release reads `v1`")
            }
            ReplayError::Field(name) => write!(f, "its {name} is missing or damaged"),
            ReplayError::Tape(error) => error.fmt(f),
        }
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Replay { claim, seed, fatal, check, tape } = self;
        let place = if *fatal { 'w' } else { 'p' };
        write!(f, "v1.{claim:08x}.{seed}.{place}.{check:08x}.{}", tape_text::encode(tape))
    }
}

impl FromStr for Replay {
    type Err = ReplayError;

    fn from_str(text: &str) -> Result<Replay, ReplayError> {
        let mut fields = text.splitn(6, '.');
        let mut next = || fields.next();
        match next() {
            Some("v1") => {}
            other => return Err(ReplayError::Version(other.unwrap_or_default().to_owned())),
        }
        let hex = |field: &str| u32::from_str_radix(field, 16).ok();
        Ok(Replay {
            claim: next().and_then(hex).ok_or(ReplayError::Field("claim number"))?,
            seed: next().and_then(|field| field.parse().ok()).ok_or(ReplayError::Field("seed"))?,
            fatal: next()
                .filter(|field| ["p", "w"].contains(field))
                .ok_or(ReplayError::Field("place"))?
                == "w",
            check: next().and_then(hex).ok_or(ReplayError::Field("checksum"))?,
            tape: tape_text::decode(next().ok_or(ReplayError::Field("tape"))?)
                .map_err(ReplayError::Tape)?,
        })
    }
}
