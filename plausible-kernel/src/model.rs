//! The lowered program as text, so that a test can run it beside the compiled code.

use crate::evaluate::{Evaluator, Value};
use crate::{Node, Op, Program, Sort, Term, TextOp};
use std::collections::BTreeMap;
use std::rc::Rc;

const TEXT_OPS: [TextOp; 11] = [
    TextOp::Bytes,
    TextOp::Chars,
    TextOp::IsAscii,
    TextOp::Contains,
    TextOp::StartsWith,
    TextOp::EndsWith,
    TextOp::Trimmed,
    TextOp::Uppercase,
    TextOp::Lowercase,
    TextOp::Concat,
    TextOp::OfChar,
];
const PLAIN_OPS: [Op; 11] = [
    Op::Unspecified,
    Op::Product,
    Op::Quotient,
    Op::Remainder,
    Op::NonNegative,
    Op::Zero,
    Op::Equal,
    Op::Not,
    Op::If,
    Op::PowerOfTwo,
    Op::Size,
];
/// The most steps spent on one case.
const FUEL: u64 = 200_000;

/// Some terms over a claim's variables, with the functions that they call.
pub struct Model {
    nodes: Vec<Rc<Node>>,
    bodies: Vec<Term>,
    outputs: Vec<Term>,
}

impl Model {
    /// Two lines of terms by number, the outputs and the bodies, and then a line for each term.
    pub fn encode(program: &Program, outputs: &[Term]) -> String {
        let mut bodies = vec![Term::FALSE; program.functions.len()];
        let terms = loop {
            let terms = program.subterms(&[&[Term::FALSE], outputs, &bodies].concat());
            let before = bodies.clone();
            for &term in &terms {
                if let Op::Call(function) = program.node(term).op {
                    bodies[function] = program.functions[function].body;
                }
            }
            if bodies == before {
                break terms;
            }
        };
        let numbers: BTreeMap<Term, usize> = terms.iter().copied().zip(0..).collect();
        let list = |terms: &[Term]| join(terms.iter().map(|term| numbers[term] as i128));
        let lines = terms.iter().map(|&term| {
            format!("{}:{}", program.node(term).op.encode(), list(&program.node(term).args))
        });
        [list(outputs), list(&bodies)].into_iter().chain(lines).collect::<Vec<_>>().join(";")
    }

    /// Reads what [`Model::encode`] wrote.
    pub fn decode(text: &str) -> Option<Model> {
        let terms = |list: &str| {
            Some(split(list)?.into_iter().map(|number| Term(number as u32)).collect::<Vec<_>>())
        };
        let mut lines = text.split(';');
        let (outputs, bodies) = (terms(lines.next()?)?, terms(lines.next()?)?);
        let node = |line: &str| {
            let (op, args) = line.split_once(':')?;
            Some(Rc::new(Node {
                op: Op::decode(op)?,
                args: terms(args)?.into(),
                sort: Sort::Opaque,
                variables: 0,
                height: 0,
                fingerprint: 0,
            }))
        };
        Some(Model { nodes: lines.map(node).collect::<Option<_>>()?, bodies, outputs })
    }

    /// The value of one output, unless it is unspecified or takes too long.
    pub fn output(&self, index: usize, variables: &[Value]) -> Option<Value> {
        Evaluator::new(&self.nodes, &self.bodies, FUEL)
            .evaluate(*self.outputs.get(index)?, variables)
    }
}

fn join(numbers: impl IntoIterator<Item = i128>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}

fn split(text: &str) -> Option<Vec<i128>> {
    text.split_terminator(',').map(|number| number.parse().ok()).collect()
}

impl Op {
    /// A letter, and numbers between commas.
    pub fn encode(&self) -> String {
        let position = |found: Option<usize>| vec![found.expect("the table is complete") as i128];
        let (letter, numbers) = match self {
            Op::Var(number) => ('v', vec![(*number).into()]),
            Op::Bool(truth) => ('b', vec![(*truth).into()]),
            Op::Text(text) => ('t', text.chars().map(|c| u32::from(c).into()).collect()),
            Op::Sum(constant, coefficients) => ('s', [&[*constant], &**coefficients].concat()),
            Op::Wrap(low, high) => ('w', vec![*low, *high]),
            Op::Build(variant) => ('n', vec![*variant as i128]),
            Op::Is(variant) => ('i', vec![*variant as i128]),
            Op::Field(variant, field) => ('f', vec![*variant as i128, *field as i128]),
            Op::Call(function) => ('c', vec![*function as i128]),
            Op::Unknown(number) => ('u', vec![(*number).into()]),
            Op::Obligation(site) => ('o', vec![*site as i128]),
            Op::Ask(question) => {
                ('a', position(TEXT_OPS.iter().position(|known| known == question)))
            }
            plain => ('p', position(PLAIN_OPS.iter().position(|known| known == plain))),
        };
        format!("{letter}{}", join(numbers))
    }

    /// Reads what [`Op::encode`] wrote.
    pub fn decode(text: &str) -> Option<Op> {
        let (letter, numbers) = text.split_at_checked(1)?;
        Some(match (letter, split(numbers)?.as_slice()) {
            ("v", &[number]) => Op::Var(number as u32),
            ("b", &[truth]) => Op::Bool(truth == 1),
            ("t", codes) => Op::Text(
                codes
                    .iter()
                    .map(|&code| char::from_u32(code as u32))
                    .collect::<Option<String>>()?
                    .into(),
            ),
            ("s", [constant, coefficients @ ..]) => Op::Sum(*constant, coefficients.into()),
            ("w", &[low, high]) => Op::Wrap(low, high),
            ("n", &[variant]) => Op::Build(variant as usize),
            ("i", &[variant]) => Op::Is(variant as usize),
            ("f", &[variant, field]) => Op::Field(variant as usize, field as usize),
            ("c", &[function]) => Op::Call(function as usize),
            ("u", &[number]) => Op::Unknown(number as u32),
            ("o", &[site]) => Op::Obligation(site as usize),
            ("a", &[index]) => Op::Ask(*TEXT_OPS.get(index as usize)?),
            ("p", &[index]) => PLAIN_OPS.get(index as usize)?.clone(),
            _ => return None,
        })
    }
}
