//! Measuring operations against their declared costs.
//!
//! The allowances are loose enough for a debug build: they catch a wrong class, not a slow constant.

use super::Check;
use super::trial::{Miss, Outcome, Trial, ensure};
use crate::{Cost, Count, Decline, Family, Fiber, Random};
use num_bigint::BigUint;
use std::time::{Duration, Instant};

/// What any operation may take, and all that a closed one may.
const BASE_TIME: Duration = Duration::from_millis(500);
const BASE_BYTES: u64 = 32 << 20;
/// What each declared unit of work adds.
const UNIT_TIME: Duration = Duration::from_micros(20);
const UNIT_BYTES: u64 = 512;

pub(super) fn trial<F: Family>(family: &F) -> Trial<'_> {
    Trial::fibers(Check::CostHonesty, family, |fiber, seed| is_honest(fiber, seed))
}

fn is_honest<F: Family>(fiber: &Fiber<&F>, seed: u64) -> Outcome {
    let (declared, q, mut random) = (fiber.declaration()?, &fiber.query, Random::new(seed));
    if let Some(cost) = declared.sample.filter(|_| fiber.can_sample(&declared)) {
        drop(measured("sample", cost, q.budget, || fiber.family.sample(q, &mut random))?);
    }
    let count = measured("count", declared.count, q.budget, || fiber.count())??;
    declared.unrank.fits(q.budget)?;
    let ranks = match (count, declared.known) {
        (Count::Finite(count), _) => count,
        (_, Some(known)) => known.into(),
        // Past what the budget can reach, so that a scan has to stop itself.
        _ => BigUint::ONE << random.below(25),
    };
    if ranks == BigUint::ZERO {
        return Ok(());
    }
    let rank = random.below_big(&ranks);
    let element = measured("unrank", declared.unrank, q.budget, || fiber.family.unrank(q, &rank))??;
    measured("valid", declared.valid, q.budget, || fiber.contains(&element))??;
    measured("rank", declared.rank, q.budget, || fiber.rank(&element))??;
    Ok(())
}

fn measured<T>(
    operation: &str,
    cost: Cost,
    budget: u64,
    work: impl FnOnce() -> Result<T, Decline>,
) -> Result<Result<T, Decline>, Miss> {
    let units = if cost == Cost::Scan { budget } else { cost.work().unwrap_or(0).min(budget) };
    let (peak, start) = (peak_bytes(), Instant::now());
    let answer = work();
    let (time, bytes) = (start.elapsed(), peak_bytes().saturating_sub(peak));
    let allowed = BASE_TIME + UNIT_TIME * u32::try_from(units).unwrap_or(u32::MAX);
    ensure!(time <= allowed, "`{operation}` took {time:.1?}, but {cost:?} allows {allowed:.1?}");
    let allowed = BASE_BYTES.saturating_add(UNIT_BYTES.saturating_mul(units));
    let [taken, limit] = [bytes >> 20, allowed >> 20];
    ensure!(bytes <= allowed, "`{operation}` took {taken} MiB, but {cost:?} allows {limit} MiB");
    Ok(answer)
}

/// The most memory that this process has held. Where there is no `/proc`, only time is measured.
fn peak_bytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes =
        status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next());
    kilobytes.and_then(|text| text.parse::<u64>().ok()).unwrap_or(0) << 10
}
