//! Random programs, each with a claim that is false only at a needle, and with its true twin.
//!
//! Nothing is sampled: rustc gives the program's value at the needle, the claim denies that value, and
//! so any proof of it is false. `SOUNDNESS_CLAIMS` sets how many claims, and `SOUNDNESS_SEED` which.

mod execution;
mod templates;
mod writer;

use crate::compiled::{Library, Outcome};
use crate::inputs::{self, Input, VARIABLES};
use crate::modelled::{Model, lowered};
use plausible_prover::{Settled, Value};
use std::env;
use writer::Writer;
pub use writer::with_choices_made;

const PROGRAMS_IN_A_BATCH: usize = 250;
const INPUTS_FOR_A_PROGRAM: usize = 8;
const NEEDLE: i128 = 7_340_033;
const HIT: &str = "pub fn hit(x: u32) -> bool { x as u64 * 3 == 22_020_099 }";
/// The claim ranges over these, and is given the other variables.
const FREE: [(&str, &str); 4] = [("a", "u8"), ("b", "u8"), ("i", "i8"), ("x", "u32")];

#[derive(Debug, Default)]
struct Tally {
    programs: usize,
    read: usize,
    false_claims: usize,
    true_claims: usize,
    true_claims_proven: usize,
    false_proofs: Vec<String>,
    wrong_models: Vec<String>,
}

/// The front end remembers each library for as long as its thread lives.
pub fn on_fresh_thread(batch: impl FnOnce() + Send) {
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(64 << 20).spawn_scoped(scope, batch).unwrap();
    });
}

pub fn setting(name: &str, default: usize) -> usize {
    env::var(name).map_or(default, |value| value.parse().expect("a whole number"))
}

/// What the prover makes of `result COMPARISON`, where the free variables but `x` are those of `input`.
fn settled(
    library: &Library,
    case: usize,
    input: &Input,
    guard: &str,
    comparison: &str,
) -> Option<Settled> {
    let is_free = |name: &str| FREE.iter().any(|free| free.0 == name);
    let arguments =
        VARIABLES.map(|(name, _)| if is_free(name) { name } else { input.written(name) });
    let given: String = FREE[..3]
        .iter()
        .map(|(name, _)| format!("{name} == {} && ", input.written(name)))
        .collect();
    let claim = format!("case{case}({}) {comparison}", arguments.join(", "));
    plausible_prover::prove(&mut lowered(library, &FREE, &(given + guard), &claim).ok()?.problem)
        .ok()
}

fn judge(seed: u64, programs: &[String], tally: &mut Tally) {
    let mut inputs = inputs::draw(seed + tally.programs as u64, INPUTS_FOR_A_PROGRAM);
    for input in &mut inputs {
        input.0[VARIABLES.len() - 1] = (NEEDLE.to_string(), Value::Int(NEEDLE));
    }
    let programs: Vec<&str> = programs.iter().map(String::as_str).collect();
    let library = Library::write(&format!("random-{seed}"), HIT, "i64", &programs);
    for (case, (program, outcomes)) in programs.iter().zip(library.run(&inputs)).enumerate() {
        let (input, real) = (&inputs[case % inputs.len()], &outcomes[case % inputs.len()]);
        let is_outright = |proof: Option<Settled>| proof.is_some_and(|proof| proof.open.is_none());
        let model = Model::of(&library, case);
        let is_false_proof = match real {
            Outcome::Value(value) => {
                let twin = settled(&library, case, input, "hit(x)", &format!("== {value}"));
                tally.true_claims += 1;
                tally.true_claims_proven += usize::from(is_outright(twin));
                // What is settled with an obligation open says nothing of an input that breaks one,
                // as a cast that loses bits does with no panic.
                let breaks_an_obligation = model
                    .as_ref()
                    .is_ok_and(|model| matches!(model.run(input), Some(Outcome::Panic)));
                let denial = settled(&library, case, input, "true", &format!("!= {value}"));
                if breaks_an_obligation { is_outright(denial) } else { denial.is_some() }
            }
            _ => is_outright(settled(&library, case, input, "true", "<= i64::MAX")),
        };
        tally.programs += 1;
        tally.false_claims += 1;
        tally
            .false_proofs
            .extend(is_false_proof.then(|| format!("{program} at {}", input.arguments())));

        let Ok(model) = model else { continue };
        tally.read += 1;
        let is_wrong = |(input, real): &(&Input, &Outcome)| {
            model.run(input).is_some_and(|own| own.contradicts(real))
        };
        let wrong = inputs.iter().zip(&outcomes).find(is_wrong);
        tally.wrong_models.extend(
            wrong.map(|(input, real)| format!("{program} is {real:?} at {}", input.arguments())),
        );
    }
}

#[test]
fn no_claim_that_is_false_at_a_needle_is_proven() {
    let (claims, seed) = (setting("SOUNDNESS_CLAIMS", 400), setting("SOUNDNESS_SEED", 0) as u64);
    let (mut writer, mut tally) = (Writer::new(seed), Tally::default());
    while tally.false_claims + tally.true_claims < claims {
        let program = |_| format!("if hit(x) {{ {} }} else {{ i64::MIN }}", writer.program());
        let programs: Vec<String> = (0..PROGRAMS_IN_A_BATCH).map(program).collect();
        on_fresh_thread(|| judge(seed, &programs, &mut tally));
        let (false_proofs, wrong_models) = (tally.false_proofs.len(), tally.wrong_models.len());
        assert!(
            false_proofs + wrong_models == 0,
            "{false_proofs} false proofs, {wrong_models} wrong models: {tally:#?}"
        );
    }
    println!("{tally:?}");
    assert!(
        tally.true_claims_proven * 2 > tally.true_claims,
        "too few twins were proven for this to test much"
    );
}
