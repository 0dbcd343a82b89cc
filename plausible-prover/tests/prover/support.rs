//! Small programs over numbers and lists of numbers.

use plausible_prover::kernel::{Data, Field, Function, Op, Program, Sort, Term, Variant};
use plausible_prover::{Problem, Variable};

pub const LIST: Sort = Sort::Data(0);

pub fn with_lists() -> Program {
    let field = |name: &str, sort| Field { name: name.to_owned(), sort, range: None };
    let variants = vec![
        Variant { name: "Nil".to_owned(), fields: vec![] },
        Variant { name: "Cons".to_owned(), fields: vec![field("0", Sort::Int), field("1", LIST)] },
    ];
    let mut program = Program::default();
    program.data.push(Data { name: "Vec".to_owned(), variants, is_list: true });
    program
}

/// `body` is given the function's own index, and its parameters.
pub fn define(
    program: &mut Program,
    name: &str,
    (parameters, result): (&[Sort], Sort),
    body: impl FnOnce(&mut Program, usize, &[Term]) -> Term,
) -> usize {
    let index = program.functions.len();
    let own: Vec<Term> =
        parameters.iter().zip(0..).map(|(&sort, n)| program.var(n, sort)).collect();
    let (name, parameters) = (name.to_owned(), parameters.to_vec());
    program.functions.push(Function {
        name,
        parameters,
        result,
        body: Term::FALSE,
        decreasing: None,
    });
    program.functions[index].body = body(program, index, &own);
    index
}

/// `empty` for the empty list, and otherwise what `step` makes of its first element and the rest.
pub fn on_list(
    program: &mut Program,
    list: Term,
    empty: Term,
    step: impl FnOnce(&mut Program, Term, Term) -> Term,
) -> Term {
    let [first, rest] = [0, 1].map(|field| program.field(1, field, list));
    let (has_first, step) = (program.is(1, list), step(program, first, rest));
    program.choose(has_first, step, empty)
}

pub fn cons(program: &mut Program, first: Term, rest: Term) -> Term {
    program.make(&Op::Build(1), &[first, rest], LIST)
}

/// A function that adds `step` for each element.
pub fn counter(program: &mut Program, name: &str, step: i128) -> usize {
    define(program, name, (&[LIST], Sort::Int), |program, own, args| {
        let zero = program.int(0);
        on_list(program, args[0], zero, |program, _, rest| {
            let below = program.call(own, &[rest]);
            program.sum(step, &[(below, 1)])
        })
    })
}

pub fn reverse(program: &mut Program) -> usize {
    let append = define(program, "append", (&[LIST, LIST], LIST), |program, own, args| {
        on_list(program, args[0], args[1], |program, first, rest| {
            let rest = program.call(own, &[rest, args[1]]);
            cons(program, first, rest)
        })
    });
    define(program, "reverse", (&[LIST], LIST), |program, own, args| {
        let nil = program.make(&Op::Build(0), &[], LIST);
        on_list(program, args[0], nil, |program, first, rest| {
            let parts = [program.call(own, &[rest]), cons(program, first, nil)];
            program.call(append, &parts)
        })
    })
}

pub fn variables(program: &mut Program, sorts: &[Sort]) -> Vec<Variable> {
    let variable = |(&sort, number): (&Sort, u32)| Variable {
        name: ["a", "b", "c"][number as usize].to_owned(),
        term: program.var(number, sort),
        domain: Term::TRUE,
        range: None,
    };
    sorts.iter().zip(0..).map(variable).collect()
}

pub fn claim(
    mut program: Program,
    sorts: &[Sort],
    truth: impl FnOnce(&mut Program, &[Term]) -> Term,
) -> Problem {
    let variables = variables(&mut program, sorts);
    let terms: Vec<Term> = variables.iter().map(|variable| variable.term).collect();
    let truth = Some(truth(&mut program, &terms));
    Problem { program, variables, truth, safety: Some(Term::TRUE), ..Problem::default() }
}

/// Reversing twice changes nothing, which needs a lemma. `unused` terms are made first.
pub fn involution(unused: u32) -> Problem {
    let mut program = with_lists();
    (0..unused)
        .rev()
        .for_each(|number| _ = [LIST, Sort::Int].map(|sort| program.var(number, sort)));
    let reverse = reverse(&mut program);
    claim(program, &[LIST], |program, args| {
        let once = program.call(reverse, args);
        let twice = program.call(reverse, &[once]);
        program.equal(twice, args[0])
    })
}
