//! Rank and unrank against sympy's, on the same ranks in the same run. It needs `python3` with sympy.

use plausible_families::{BigUint, Family, Permutations, Random, SetPartitions};
use std::error::Error;
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const ROUNDS: usize = 5;
const LEAST_TIME: Duration = Duration::from_millis(50);
const RANKS: usize = 8;

fn main() -> Result<(), Box<dyn Error>> {
    println!("| Family | Operation | plausible | sympy | Ratio |\n|---|---|--:|--:|--:|");
    [10, 25, 100, 1_000].into_iter().try_for_each(|n| compare(Permutations, n))?;
    [10, 25, 100].into_iter().try_for_each(|n| compare(SetPartitions, n))
}

/// The seconds for one item, in the best of several rounds.
fn fastest<T, R>(items: &[T], work: impl Fn(&T) -> R) -> f64 {
    let round = |_| {
        let (start, mut done) = (Instant::now(), 0);
        while start.elapsed() < LEAST_TIME {
            items.iter().for_each(|item| drop(black_box(work(black_box(item)))));
            done += items.len();
        }
        start.elapsed().as_secs_f64() / done as f64
    };
    (0..ROUNDS).map(round).fold(f64::INFINITY, f64::min)
}

fn compare(family: impl Family, n: u64) -> Result<(), Box<dyn Error>> {
    let (fiber, mut random) = ((&family).of([n]), Random::new(n));
    let count = fiber.count()?.finite().ok_or("the family is not finite")?;
    let ranks: Vec<BigUint> = (0..RANKS).map(|_| random.below_big(&count)).collect();
    let members = ranks.iter().map(|rank| fiber.at(rank.clone())).collect::<Result<Vec<_>, _>>()?;

    let output = Command::new("python3")
        .args(["-c", include_str!("time_sympy.py"), family.name(), &n.to_string()])
        .args(ranks.iter().map(BigUint::to_string))
        .stderr(Stdio::inherit())
        .output()?;
    let output = String::from_utf8(output.stdout)?;
    let [unranking, ranking, ref theirs @ ..] = output.lines().collect::<Vec<_>>()[..] else {
        return Err("sympy gave no times".into());
    };
    if !members.iter().map(|member| format!("{member:?}")).eq(theirs.iter().copied()) {
        return Err(format!("sympy has other members in {fiber}").into());
    }

    for (operation, ours, theirs) in [
        ("unrank", fastest(&ranks, |rank| fiber.at(rank.clone())), unranking.parse::<f64>()?),
        ("rank", fastest(&members, |member| fiber.rank(member)), ranking.parse()?),
    ] {
        let [our_time, their_time] = [ours, theirs].map(Duration::from_secs_f64);
        println!(
            "| {fiber} | {operation} | {our_time:.1?} | {their_time:.1?} | {:.0} |",
            theirs / ours
        );
    }
    Ok(())
}
