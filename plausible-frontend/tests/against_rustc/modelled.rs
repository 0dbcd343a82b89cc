//! What the front end makes of the same expressions.

use crate::compiled::{FEATURE, Library, Outcome};
use crate::inputs::{Input, VARIABLES};
use plausible_frontend::claim::{Claim, Clause, Conjunct, Passing, Space};
use plausible_frontend::{Location, Lowered, Token, lex, lower};
use plausible_prover::Value;
use plausible_prover::kernel::{self, Program, Sort};
use std::path::Path;

pub struct Model {
    lowered: Lowered,
    /// Its outputs are the safety and the value.
    runnable: kernel::Model,
}

fn tokens(text: &str) -> Vec<Token> {
    lex(text, &"claim".into())
}

/// The claim that this comparison holds for all these variables, given the guard.
pub fn lowered(
    library: &Library,
    variables: &[(&str, &str)],
    guard: &str,
    comparison: &str,
) -> Result<Lowered, String> {
    lowered_in(&library.root, library.edition, variables, guard, comparison)
}

/// Whether a comparison of no variables panics. None if it is not read, or the model does not say.
pub fn outcome_of(root: &Path, edition: u32, comparison: &str) -> Option<Outcome> {
    let problem = lowered_in(root, edition, &[], "true", comparison).ok()?.problem;
    let text = kernel::Model::encode(&problem.program, &[problem.safety?]);
    let is_safe = kernel::Model::decode(&text)?.output(0, &[])?;
    Some(if is_safe == Value::Bool(true) { Outcome::Safe } else { Outcome::Panic })
}

fn lowered_in(
    root: &Path,
    edition: u32,
    variables: &[(&str, &str)],
    guard: &str,
    comparison: &str,
) -> Result<Lowered, String> {
    let variable = |(name, ty): &(&str, &str)| Clause::For {
        name: tokens(name).remove(0),
        space: Space::Language(tokens(ty), Vec::new()),
        passing: Passing::Owned,
    };
    let claim = Claim {
        clauses: variables.iter().map(variable).chain([Clause::Assuming(tokens(guard))]).collect(),
        conjuncts: vec![Conjunct::Comparison(tokens(comparison))],
        ..Claim::default()
    };
    let location = Location::in_library("cases", root, edition, vec![FEATURE.to_owned()]);
    lower(&claim, &location.map_err(|unread| unread.to_string())?).map_err(|failure| {
        failure.unread.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
    })
}

impl Model {
    pub fn of(library: &Library, index: usize) -> Result<Model, String> {
        let call = format!("Any == case{index}({})", VARIABLES.map(|(name, _)| name).join(", "));
        let lowered = lowered(library, &VARIABLES, "true", &call)?;
        let safety = lowered.problem.safety.unwrap();
        let outputs = [safety, lowered.outputs.get(2).copied().unwrap_or(safety)];
        let text = kernel::Model::encode(&lowered.problem.program, &outputs);
        Ok(Model { runnable: kernel::Model::decode(&text).unwrap(), lowered })
    }

    pub fn functions_of_std(&self) -> impl Iterator<Item = (String, u32)> {
        self.lowered.functions_of_std.iter().cloned()
    }

    /// None if it does not even say whether there is a panic.
    pub fn run(&self, input: &Input) -> Option<Outcome> {
        let values: Vec<Value> = input.0.iter().map(|(_, value)| fresh(value)).collect();
        if self.runnable.output(0, &values)? == Value::Bool(false) {
            return Some(Outcome::Panic);
        }
        let program = &self.lowered.problem.program;
        let sort = program.sort(*self.lowered.outputs.get(2)?);
        let value = self.runnable.output(1, &values);
        Some(value.map_or(Outcome::Safe, |value| Outcome::Value(shown(&value, sort, program))))
    }
}

/// A tree remembers the results of one model's functions, so each run needs its own.
fn fresh(value: &Value) -> Value {
    let Value::Tree(tree) = value else { return value.clone() };
    Value::tree(tree.variant, tree.fields.iter().map(fresh).collect())
}

/// As `Debug` writes the lists, tuples, and variants without field names that cases give.
fn shown(value: &Value, sort: Sort, program: &Program) -> String {
    let (mut tree, data) = match (value, sort) {
        (Value::Tree(tree), Sort::Data(index)) => (tree, &program.data[index]),
        (Value::Int(number), _) => return number.to_string(),
        (Value::Bool(truth), _) => return truth.to_string(),
        (Value::Text(text), _) => return format!("{text:?}"),
        _ => return "?".to_owned(),
    };
    let variant = &data.variants[tree.variant];
    if data.is_list {
        let mut elements = Vec::new();
        while let [first, Value::Tree(rest)] = &tree.fields[..] {
            elements.push(shown(first, variant.fields[0].sort, program));
            tree = rest;
        }
        return format!("[{}]", elements.join(", "));
    }
    let fields = tree.fields.iter().zip(&variant.fields);
    let fields: Vec<String> =
        fields.map(|(value, field)| shown(value, field.sort, program)).collect();
    match variant.name.as_str() {
        name if fields.is_empty() && !name.is_empty() => name.to_owned(),
        name => format!("{name}({})", fields.join(", ")),
    }
}
