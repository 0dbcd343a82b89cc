//! Proofs and failures in words.

use crate::kernel::Value;
use crate::kernel::{Certificate, Lemma, Op, Program, Sort, Term};
use crate::notation::Writer;
use crate::problem::{Decline, Problem};
use crate::search::safety::operations_in;
use crate::search::{Stuck, lemmas_used};
use crate::sorts::leads_to_recursion;
use plausible_lean::{Arrange, CollectVec};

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
        .find(|variable| leads_to_recursion(program, program.sort(variable.term)));
    let is_inductive = certificate.lemmas.iter().any(|(lemma, proof)| {
        let mut used = Vec::new();
        lemmas_used(proof, &mut used);
        used.iter().any(|&index| certificate.lemmas[index].0.group == lemma.group)
    });
    let mut lines = vec![match tree.filter(|_| is_inductive || lemmas().next().is_some()) {
        Some(tree) => {
            let (bases, steps) = cases(program, program.sort(tree.term));
            let (bases, steps) = (bases.join(", "), steps.join(", "));
            format!(
                "by induction on {}: the base case ({bases}) and the step ({steps}, assuming it of each part) close",
                tree.name
            )
        }
        None if is_inductive => "by induction along the recursion of its functions".to_owned(),
        None => "by cases and linear arithmetic, with no induction needed".to_owned(),
    }];
    let known = readable(problem, lemmas());
    if !known.is_empty() {
        lines.push(format!("using {}", known.join("; ")));
    }
    if let (Some(safety), [_, _]) = (problem.safety, goals) {
        let bodies: Vec<Term> =
            program.functions.iter().map(|function| function.body).collect_vec();
        let in_claim = operations_in(program, &[safety]);
        let operations: Vec<usize> = in_claim
            .iter()
            .copied()
            .chain(
                operations_in(program, &bodies).into_iter().filter(|site| !in_claim.contains(site)),
            )
            .collect_vec();
        let named: Vec<String> =
            operations.iter().take(2).map(|&site| problem.operations[site].0.clone()).collect_vec();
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

pub(crate) fn open_case(
    problem: &mut Problem,
    stuck: Option<&Stuck>,
    unproven: &[String],
) -> Decline {
    let case =
        stuck.and_then(|stuck| stuck.case).map_or("the claim".to_owned(), |(root, variant)| {
            name_case(&problem.program, problem.program.sort(root), variant, false)
        });
    let goal = stuck.and_then(|stuck| open_goal(problem, stuck));
    Decline::OpenCase { case, goal, unproven: unproven.to_vec() }
}

/// The facts of the branch contradict each other if the claim is true. The first that denies
/// something is shown as what remains to be proved, and the others as what is given.
fn open_goal(problem: &mut Problem, stuck: &Stuck) -> Option<String> {
    let program = &mut problem.program;
    let mut facts: Vec<Term> =
        stuck.facts.iter().map(|&(term, value)| program.equal(term, value)).collect_vec();
    let is_theirs =
        |&(function, _): &(usize, Term)| problem.advice.domains.iter().all(|own| own.1 != function);
    let is_plain =
        |fact: Term| program.subterms(&[fact]).iter().all(|&own| program.node(own).op != Op::Size);
    facts.retain(|&fact| program.calls_in(fact).iter().all(is_theirs) && is_plain(fact));
    let is_denial = |fact: Term| program.node(fact).op == Op::Not;
    let weight = |&fact: &Term| {
        (!program.calls_in(fact).is_empty(), is_denial(fact), program.subterms(&[fact]).len())
    };
    let denied = facts.iter().copied().max_by_key(weight)?;
    facts.retain(|&fact| fact != denied && !program.calls_in(fact).is_empty());
    let goal = program.not(denied);
    let writer = Writer::with_fields(problem, &stuck.shapes);
    let given: Vec<String> =
        facts.iter().take(LISTED).map(|&fact| format!("`{}`", writer.term(fact))).collect_vec();
    let given =
        if given.is_empty() { String::new() } else { format!(", given {}", given.join(" and ")) };
    Some(format!("`{}`{given}", writer.term(goal)))
}

pub(crate) fn false_case(problem: &Problem, values: &[(Term, Value)]) -> Decline {
    let program = &problem.program;
    let case = values.iter().find_map(|(variable, value)| match (program.sort(*variable), value) {
        (sort, Value::Tree(tree)) if leads_to_recursion(program, sort) => {
            let mut fields = program.variants(sort)[tree.variant].fields.iter().zip(&tree.fields);

            let is_bare = fields.all(|(field, value)| {
                !leads_to_recursion(program, field.sort)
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
        values: shown.collect_vec().join(", "),
    }
}

fn can_be_absent(program: &Program, sort: Sort) -> bool {
    matches!(sort, Sort::Data(index) if program.data[index].is_list || program.data[index].name.starts_with("Option"))
}

/// The base cases and the steps of an induction over a sort.
fn cases(program: &Program, sort: Sort) -> (Vec<String>, Vec<String>) {
    let each = (0..program.variants(sort).len()).map(|variant| describe(program, sort, variant));
    let (bases, steps): (Vec<_>, Vec<_>) = each.unzip();
    (bases.into_iter().flatten().collect_vec(), steps.into_iter().flatten().collect_vec())
}

/// A constructor as a base case and as a step, as far as it is either.
fn describe(program: &Program, sort: Sort, variant: usize) -> (Option<String>, Option<String>) {
    let (variants, own) = (program.variants(sort), &program.variants(sort)[variant]);
    let parts =
        own.fields.iter().filter(|field| leads_to_recursion(program, field.sort)).collect_vec();
    let is_named = parts.iter().all(|field| field.name.parse::<usize>().is_err());
    let names = if is_named {
        parts.iter().map(|field| field.name.as_str()).collect_vec().join(" or ")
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
        .collect_vec();
    lemmas.arrange_by_key(|lemma| {
        problem
            .variables
            .iter()
            .all(|variable| program.sort(variable.term) != program.sort(lemma.variables[0]))
    });
    lemmas.iter().take(LISTED).map(|lemma| Writer::new(problem).term(lemma.statement)).collect_vec()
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
        .collect_vec();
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
            format!("{} {{ {} }}", variant.name, named.collect_vec().join(", "))
        }
    }
}
