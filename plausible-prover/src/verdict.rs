//! From a problem to its answer. The search gets a copy, and only theorems decide the verdict.

use crate::cache::Entry;
use crate::kernel::{Certificate, Program, Refusal, Term, Theory};
use crate::problem::{Answer, Decline, Finding, Input, Open, Problem, Settled};
use crate::{search, words};
use std::path::Path;

/// Looks for a proof, and has it checked.
///
/// # Errors
/// Says why there is none.
pub fn prove(problem: &mut Problem) -> Result<Settled, Decline> {
    answer(problem, None).outcome
}

/// Looks for a proof, and for cases that are worth running. With a folder, what is found is kept
/// there for the next time.
pub fn answer(problem: &mut Problem, cache: Option<&Path>) -> Answer {
    let (theory, goals) = match freeze(problem) {
        Ok(frozen) => frozen,
        Err(decline) => return Answer { outcome: Err(decline), cases: Vec::new(), steps: 0 },
    };
    let entry = cache.map(|folder| Entry::new(folder, problem));
    let conclude = |copy: &Problem, finding: Finding, steps: u64| Answer {
        outcome: finding
            .proof
            .and_then(|(certificate, suspect)| judge(&theory, goals, copy, certificate, suspect)),
        cases: finding.cases,
        steps,
    };
    let mut copy = problem.clone();
    if let Some(finding) = entry.as_ref().and_then(|entry| entry.read(&mut copy)) {
        let answer = conclude(&copy, finding, 0);
        if !matches!(answer.outcome, Err(Decline::Refused(_))) {
            return answer;
        }
    }
    let mut copy = problem.clone();
    let finding = search::find(&mut copy, goals);
    // A cache that cannot be written costs only time.
    drop(entry.map(|entry| entry.write(&copy, &finding)));
    conclude(&copy, finding, copy.program.work)
}

/// Cases that take each rare side of the tests marked in the problem's safety. Nothing is proved of it.
pub fn aim(problem: &mut Problem, cache: Option<&Path>) -> Vec<Vec<Input>> {
    let entry = cache.map(|folder| Entry::of_cases(folder, problem));
    entry.as_ref().and_then(|entry| entry.read_cases(problem)).unwrap_or_else(|| {
        let cases = search::aim(problem);
        drop(entry.map(|entry| entry.write_cases(problem, &cases)));
        cases
    })
}

fn freeze(problem: &mut Problem) -> Result<(Theory, [Term; 2]), Decline> {
    let (truth, safety) = problem.truth.zip(problem.safety).ok_or(Decline::TooLarge)?;
    let goals = [truth, safety].map(|conclusion| problem.goal(conclusion));
    let program: &Program = &problem.program;
    match Theory::new(program, &goals) {
        Ok(theory) => Ok((theory, goals)),
        Err(Refusal::NoFiniteValue { data }) => {
            Err(Decline::NoFiniteValue(program.data[data].name.clone()))
        }
        Err(_) if program.faulty => Err(Decline::TooLarge),
        Err(refusal) => Err(Decline::Refused(refusal)),
    }
}

/// `suspect` only words the report: whether anything is open is for the theorems to say.
fn judge(
    theory: &Theory,
    goals: [Term; 2],
    searched: &Problem,
    certificate: Certificate,
    suspect: Option<usize>,
) -> Result<Settled, Decline> {
    let theorems = theory.check(&searched.program, &certificate).map_err(Decline::Refused)?;
    let holds = |goal: usize| theorems.iter().any(|theorem| theorem.states(theory, goal));
    let (goals, open) = match (holds(0), holds(1)) {
        (true, true) => (goals.to_vec(), None),
        (true, false) => (goals[..1].to_vec(), Some(suspect.map_or(Open::Call, Open::Operation))),
        (false, _) => return Err(Decline::Refused(Refusal::IllFormed)),
    };
    let sketch = words::sketch(searched, &certificate, &goals);
    Ok(Settled { program: searched.program.clone(), certificate, goals, open, sketch })
}
