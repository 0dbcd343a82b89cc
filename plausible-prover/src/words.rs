//! Proofs and failures in words.

use crate::evaluate::Value;
use crate::kernel::{Certificate, Lemma, Op, Program, Sort, Term};
use crate::problem::{Decline, Problem};
use crate::search::safety::operations_in;

/// How many lemmas or operations a message lists.
const LISTED: usize = 4;

pub(crate) fn sketch(problem: &Problem, certificate: &Certificate, goals: &[Term]) -> String {
    let program = &problem.program;
    let lemmas = || {
        certificate
            .lemmas
            .iter()
            .map(|(lemma, _)| lemma)
            .filter(|lemma| !goals.contains(&lemma.statement))
    };
    let tree = problem
        .variables
        .iter()
        .find(|variable| program.leads_to_recursion(program.sort(variable.term)));
    let mut lines = vec![match tree.filter(|_| lemmas().next().is_some()) {
        Some(tree) => {
            let (bases, steps) = cases(program, program.sort(tree.term));
            let (bases, steps) = (bases.join(", "), steps.join(", "));
            format!(
                "by induction on {}: the base case ({bases}) and the step ({steps}, assuming it of each part) close",
                tree.name
            )
        }
        None => "by cases and linear arithmetic, with no induction needed".to_owned(),
    }];
    let known = readable(problem, lemmas());
    if !known.is_empty() {
        lines.push(format!("using {}", known.join("; ")));
    }
    if let (Some(safety), [_, _]) = (problem.safety, goals) {
        let bodies: Vec<Term> = program.functions.iter().map(|function| function.body).collect();
        let in_claim = operations_in(program, &[safety]);
        let operations: Vec<usize> = in_claim
            .iter()
            .copied()
            .chain(
                operations_in(program, &bodies).into_iter().filter(|site| !in_claim.contains(site)),
            )
            .collect();
        let named: Vec<String> =
            operations.iter().take(2).map(|&site| problem.operations[site].0.clone()).collect();
        match operations.len() - named.len() {
            _ if named.is_empty() => {}
            0 => lines.push(format!("shown safe from overflow and panic: {}", named.join(", "))),
            more => lines.push(format!(
                "shown safe from overflow and panic: {}, and {more} more",
                named.join(", ")
            )),
        }
    }
    lines.join("\n")
}

pub(crate) fn open_case<'l>(
    problem: &Problem,
    case: Option<(Sort, usize)>,
    known: impl Iterator<Item = &'l Lemma>,
) -> Decline {
    let case = case.map_or("the claim".to_owned(), |(sort, variant)| {
        name_case(&problem.program, sort, variant, false)
    });
    Decline::OpenCase { case, known: readable(problem, known) }
}

pub(crate) fn false_case(problem: &Problem, values: &[(Term, Value)]) -> Decline {
    let program = &problem.program;
    let case = values.iter().find_map(|(variable, value)| match (program.sort(*variable), value) {
        (sort, Value::Tree(tree)) if program.leads_to_recursion(sort) => {
            let mut fields = program.variants(sort)[tree.variant].fields.iter().zip(&tree.fields);

            let is_bare = fields.all(|(field, value)| {
                !program.leads_to_recursion(field.sort)
                    || (can_be_absent(program, field.sort) && value.is_bare())
            });
            Some(name_case(program, sort, tree.variant, is_bare))
        }
        _ => None,
    });
    let shown = problem.variables.iter().zip(values).map(|(variable, (term, value))| {
        format!("{} = {}", variable.name, show(program, program.sort(*term), value))
    });
    Decline::FalseCase {
        case: case.unwrap_or("the claim".to_owned()),
        values: shown.collect::<Vec<_>>().join(", "),
    }
}

fn can_be_absent(program: &Program, sort: Sort) -> bool {
    matches!(sort, Sort::Data(index) if program.data[index].is_list || program.data[index].name.starts_with("Option"))
}

/// The base cases and the steps of an induction over a sort.
fn cases(program: &Program, sort: Sort) -> (Vec<String>, Vec<String>) {
    let each = (0..program.variants(sort).len()).map(|variant| describe(program, sort, variant));
    let (bases, steps): (Vec<_>, Vec<_>) = each.unzip();
    (bases.into_iter().flatten().collect(), steps.into_iter().flatten().collect())
}

/// A constructor as a base case and as a step, as far as it is either.
fn describe(program: &Program, sort: Sort, variant: usize) -> (Option<String>, Option<String>) {
    let (variants, own) = (program.variants(sort), &program.variants(sort)[variant]);
    let parts: Vec<_> =
        own.fields.iter().filter(|field| program.leads_to_recursion(field.sort)).collect();
    let is_named = parts.iter().all(|field| field.name.parse::<usize>().is_err());
    let names = if is_named {
        parts.iter().map(|field| field.name.as_str()).collect::<Vec<_>>().join(" or ")
    } else {
        "children".to_owned()
    };
    let prefix = if variants.len() > 1 { format!("{} with ", own.name) } else { String::new() };
    match parts.as_slice() {
        [] => (Some(own.name.clone()), None),
        _ if parts.iter().all(|field| can_be_absent(program, field.sort)) => {
            (Some(format!("{prefix}no {names}")), Some(format!("{prefix}some {names}")))
        }
        _ => (None, Some(own.name.clone())),
    }
}

fn name_case(program: &Program, sort: Sort, variant: usize, is_bare: bool) -> String {
    match describe(program, sort, variant) {
        (Some(base), step) if is_bare || step.is_none() => format!("the base case ({base})"),
        (_, step) => format!("the step ({})", step.unwrap_or_default()),
    }
}

/// A few lemmas, preferring those about the claim's own sorts. Those about safety are left out.
fn readable<'l>(problem: &Problem, lemmas: impl Iterator<Item = &'l Lemma>) -> Vec<String> {
    let (program, advice) = (&problem.program, &problem.advice);
    let calls = |lemma: &Lemma, wanted: &dyn Fn(usize) -> bool| {
        program.calls_in(lemma.statement).into_iter().any(|(function, _)| wanted(function))
    };
    let is_safety = |function: usize| advice.is_safety(function);
    let is_ours = |function: usize| advice.built_in.contains(&function);
    let mut lemmas: Vec<&Lemma> = lemmas
        .filter(|lemma| !calls(lemma, &is_safety) && calls(lemma, &|function| !is_ours(function)))
        .collect();
    lemmas.sort_by_key(|lemma| {
        problem
            .variables
            .iter()
            .all(|variable| program.sort(variable.term) != program.sort(lemma.variables[0]))
    });
    lemmas.iter().take(LISTED).map(|lemma| Writer { problem }.term(lemma.statement)).collect()
}

fn show(program: &Program, sort: Sort, value: &Value) -> String {
    let (Sort::Data(index), Value::Tree(tree)) = (sort, value) else {
        return match value {
            Value::Int(number) => number.to_string(),
            Value::Bool(truth) => truth.to_string(),
            Value::Text(text) => format!("{text:?}"),
            _ => "_".to_owned(),
        };
    };
    let variant = &program.data[index].variants[tree.variant];
    let parts: Vec<String> = variant
        .fields
        .iter()
        .zip(&tree.fields)
        .map(|(field, value)| show(program, field.sort, value))
        .collect();
    match parts.as_slice() {
        [] if program.data[index].is_list => "[]".to_owned(),
        [first, rest] if program.data[index].is_list => {
            format!("[{first}{}{}", if rest == "[]" { "" } else { ", " }, &rest[1..])
        }
        [] => variant.name.clone(),
        _ if variant.fields[0].name == "0" => format!("{}({})", variant.name, parts.join(", ")),
        _ => {
            let named = variant
                .fields
                .iter()
                .zip(parts)
                .map(|(field, part)| format!("{}: {part}", field.name));
            format!("{} {{ {} }}", variant.name, named.collect::<Vec<_>>().join(", "))
        }
    }
}

struct Writer<'p> {
    problem: &'p Problem,
}

impl Writer<'_> {
    fn term(&self, term: Term) -> String {
        let program = &self.problem.program;
        let node = program.node(term);
        if node.height > 12 {
            return "...".to_owned();
        }
        let arg = |index: usize| self.term(node.args[index]);
        let list = || node.args.iter().map(|&arg| self.term(arg)).collect::<Vec<_>>().join(", ");
        match (&node.op, &*node.args) {
            (Op::Var(number), _) => self.variable(*number as usize, node.sort),
            (Op::Bool(truth), _) => truth.to_string(),
            (Op::Text(text), _) => format!("{text:?}"),
            (Op::Sum(..), _) => {
                let (constant, atoms) = program.linear(term);
                self.side(constant, &atoms)
            }
            (Op::NonNegative, &[sum]) => self.comparison(sum, ">=", 0),
            (Op::Zero, &[sum]) => self.comparison(sum, "==", 0),
            (Op::Not, &[inner]) if program.node(inner).op == Op::NonNegative => {
                self.comparison(program.node(inner).args[0], "<=", 1)
            }
            (Op::Not, _) => format!("!({})", arg(0)),
            (Op::Equal, _) => format!("{} == {}", arg(1), arg(0)),
            (Op::If, &[_, _, Term::FALSE]) => format!("{} && {}", arg(0), arg(1)),
            (Op::If, &[_, _, Term::TRUE]) => format!("{} if {}", arg(1), arg(0)),
            (Op::If, &[_, Term::TRUE, _]) => format!("{} unless {}", arg(2), arg(0)),
            (Op::If, &[_, Term::FALSE, _]) => format!("!({}) && {}", arg(0), arg(2)),
            (Op::If, _) => format!("if {} {{ {} }} else {{ {} }}", arg(0), arg(1), arg(2)),
            (Op::Call(function), _) => format!("{}({})", program.functions[*function].name, list()),
            (Op::Build(variant), _) => {
                format!("{}({})", program.variants(node.sort)[*variant].name, list())
            }
            (Op::Is(variant), &[of]) => {
                format!("{} is {}", arg(0), program.variants(program.sort(of))[*variant].name)
            }
            (Op::Field(variant, field), &[of]) => format!(
                "{}.{}",
                arg(0),
                program.variants(program.sort(of))[*variant].fields[*field].name
            ),
            (other, _) => format!("{}({})", format!("{other:?}").to_lowercase(), list()),
        }
    }

    fn variable(&self, number: usize, sort: Sort) -> String {
        let variables = &self.problem.variables;
        let is_list = matches!(sort, Sort::Data(index) if self.problem.program.data[index].is_list);
        match number.checked_sub(variables.len()) {
            None => variables[number].name.clone(),
            Some(0) if is_list => "xs".to_owned(),
            Some(0) => {
                (if variables.iter().any(|own| own.name == "x") { "x0" } else { "x" }).to_owned()
            }
            Some(other) => format!("y{other}"),
        }
    }

    /// `sum + offset`, compared with 0, with each atom on the side where it is positive.
    fn comparison(&self, sum: Term, relation: &str, offset: i128) -> String {
        let (constant, atoms) = self.problem.program.linear(sum);
        let (left, mut right): (Vec<_>, Vec<_>) =
            atoms.into_iter().partition(|(_, coefficient)| *coefficient > 0);
        right.iter_mut().for_each(|(_, coefficient)| *coefficient = coefficient.saturating_neg());
        format!(
            "{} {relation} {}",
            self.side(0, &left),
            self.side(constant.saturating_add(offset).saturating_neg(), &right)
        )
    }

    fn side(&self, constant: i128, atoms: &[(Term, i128)]) -> String {
        let scaled = |&(atom, coefficient): &(Term, i128)| {
            if coefficient == 1 {
                self.term(atom)
            } else {
                format!("{coefficient} * {}", self.term(atom))
            }
        };
        let parts = atoms
            .iter()
            .map(scaled)
            .chain((constant != 0 || atoms.is_empty()).then(|| constant.to_string()));
        parts.collect::<Vec<_>>().join(" + ").replace("+ -", "- ")
    }
}
