//! Runs the search on problems that `PLAUSIBLE_PROBLEMS` saved, without compiling their claims again.
//!
//! `cargo run --release -p plausible-prover --example replay -- EFFORT FILE...`
//!
//! An effort of 0 prints each problem instead.

use plausible_prover::{Open, Problem, answer};
use std::error::Error;
use std::time::Instant;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let effort = arguments.next().ok_or("usage: replay EFFORT FILE...")?.parse()?;
    for path in arguments {
        let problem = Problem::from_bytes(&fs::read(&path)?);
        let mut problem = problem.ok_or_else(|| format!("{path} is not a saved problem"))?;
        if effort == 0 {
            println!("{problem}");
            continue;
        }
        problem.effort = effort;
        let started = Instant::now();
        let answer = answer(&mut problem, None);
        let outcome = match answer.outcome {
            Ok(settled) => match settled.open {
                None => format!("proven\t{}", settled.sketch),
                Some(Open::Operation(site)) => format!("unsafe\t{:?}", problem.operations[site]),
                Some(Open::Call) => "unsafe\ta recursive call".to_owned(),
            },
            Err(decline) => format!("declined\t{decline}"),
        };
        let (milliseconds, outcome) = (started.elapsed().as_millis(), outcome.replace('\n', " "));
        println!("{path}\t{}\t{milliseconds}\t{outcome}", answer.steps);
    }
    Ok(())
}
