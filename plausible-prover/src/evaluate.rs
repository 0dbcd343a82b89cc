//! Running terms on concrete values: to guess lemmas, and to compare a model with the real code.

use crate::kernel::{Node, Op, Term, TextOp};
use std::cell::RefCell;
use std::rc::Rc;

/// A concrete value.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// An integer.
    Int(i128),
    /// A boolean.
    Bool(bool),
    /// A string.
    Text(Rc<str>),
    /// A constructor with its fields.
    Tree(Rc<Built>),
    /// Something that cannot be looked into.
    Opaque,
}

/// A constructor with its fields.
#[derive(Debug)]
pub struct Built {
    pub(crate) variant: usize,
    pub(crate) fields: Vec<Value>,
    /// The results of functions of this tree alone.
    results: RefCell<Vec<(usize, Value)>>,
}

impl PartialEq for Built {
    fn eq(&self, other: &Built) -> bool {
        std::ptr::eq(self, other) || (self.variant == other.variant && self.fields == other.fields)
    }
}

impl Value {
    /// The constructor with this index, applied to these fields.
    pub fn tree(variant: usize, fields: Vec<Value>) -> Value {
        Value::Tree(Rc::new(Built { variant, fields, results: RefCell::default() }))
    }

    /// Whether two values agree wherever both can be looked into.
    pub fn may_equal(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Opaque, _) | (_, Value::Opaque) => true,
            (Value::Tree(a), Value::Tree(b)) => {
                a.variant == b.variant
                    && a.fields.iter().zip(&b.fields).all(|(a, b)| a.may_equal(b))
            }
            _ => self == other,
        }
    }

    /// Whether it is a constructor with no fields.
    pub(crate) fn is_bare(&self) -> bool {
        matches!(self, Value::Tree(tree) if tree.fields.is_empty())
    }

    /// Every integer within it.
    pub(crate) fn numbers(&self) -> Vec<i128> {
        match self {
            Value::Int(number) => vec![*number],
            Value::Tree(tree) => tree.fields.iter().flat_map(Value::numbers).collect(),
            _ => Vec::new(),
        }
    }

    /// A list.
    pub fn list(elements: Vec<Value>) -> Value {
        elements
            .into_iter()
            .rfold(Value::tree(0, Vec::new()), |rest, first| Value::tree(1, vec![first, rest]))
    }
}

pub(crate) struct Evaluator<'p> {
    pub(crate) nodes: &'p [Rc<Node>],
    pub(crate) bodies: &'p [Term],
    pub(crate) fuel: u64,
}

/// The variables of one call by their numbers, and the costly subterms that it has evaluated.
struct Frame<'v> {
    variables: &'v [Value],
    done: Vec<(Term, Value)>,
}

impl Evaluator<'_> {
    /// None where the value is unspecified, too large, or too costly.
    pub(crate) fn evaluate(&mut self, term: Term, variables: &[Value]) -> Option<Value> {
        self.value(term, &mut Frame { variables, done: Vec::new() })
    }

    fn int(&mut self, term: Term, frame: &mut Frame<'_>) -> Option<i128> {
        if let Some(Value::Int(value)) = self.value(term, frame) { Some(value) } else { None }
    }

    fn value(&mut self, term: Term, frame: &mut Frame<'_>) -> Option<Value> {
        if self.fuel == 0 {
            return None;
        }
        self.fuel -= 1;
        let node: &Node = &self.nodes[term.0 as usize];
        let args: &[Term] = &node.args;
        match &node.op {
            Op::Var(number) => frame.variables.get(*number as usize).cloned(),
            Op::Bool(truth) => Some(Value::Bool(*truth)),
            Op::Text(text) => Some(Value::Text(text.clone())),
            Op::Unspecified => None,
            Op::Obligation(_) => self.value(args[0], frame),
            Op::Sum(constant, coefficients) => {
                let (mut total, mut at) = (*constant, 0);
                while at < args.len() {
                    total = total
                        .checked_add(self.int(args[at], frame)?.checked_mul(coefficients[at])?)?;
                    at += 1;
                }
                Some(Value::Int(total))
            }
            Op::Is(_) | Op::Field(..) => match (&node.op, self.value(args[0], frame)?) {
                (Op::Is(variant), Value::Tree(tree)) => Some(Value::Bool(tree.variant == *variant)),
                (Op::Field(variant, field), Value::Tree(tree)) if tree.variant == *variant => {
                    tree.fields.get(*field).cloned()
                }
                _ => None,
            },
            Op::If | Op::Call(_) => self.shared(term, node, frame),
            op => {
                let values =
                    args.iter().map(|&arg| self.value(arg, frame)).collect::<Option<_>>()?;
                apply(op, values)
            }
        }
    }

    /// A term such as `max(f(a), f(b))` mentions each call twice, and must not make it twice.
    fn shared(&mut self, term: Term, node: &Node, frame: &mut Frame<'_>) -> Option<Value> {
        for (done, value) in &frame.done {
            if done.0 == term.0 {
                return Some(value.clone());
            }
        }
        let value = match (&node.op, &*node.args) {
            (Op::Call(function), args) => self.call_on(*function, args, frame)?,
            (_, args) => match self.value(args[0], frame)? {
                Value::Bool(truth) => self.value(args[if truth { 1 } else { 2 }], frame)?,
                _ => return None,
            },
        };
        frame.done.push((term, value.clone()));
        Some(value)
    }

    fn call_on(&mut self, function: usize, args: &[Term], frame: &mut Frame<'_>) -> Option<Value> {
        let &[only] = args else {
            let values: Vec<Value> =
                args.iter().map(|&arg| self.value(arg, frame)).collect::<Option<_>>()?;
            return self.evaluate(self.bodies[function], &values);
        };
        let values = [self.value(only, frame)?];
        let [Value::Tree(tree)] = &values else {
            return self.evaluate(self.bodies[function], &values);
        };
        for (done, result) in tree.results.borrow().iter() {
            if *done == function {
                return Some(result.clone());
            }
        }
        let result = self.evaluate(self.bodies[function], &values)?;
        // A tree that remembered itself would never be freed.
        if !matches!(result, Value::Tree(_)) {
            tree.results.borrow_mut().push((function, result.clone()));
        }
        Some(result)
    }
}

fn apply(op: &Op, values: Vec<Value>) -> Option<Value> {
    use Value::{Bool, Int, Text};
    Some(match (op, values.as_slice()) {
        (Op::Build(variant), _) => Value::tree(*variant, values),
        (Op::Not, [Bool(truth)]) => Bool(!truth),
        (Op::NonNegative, [Int(a)]) => Bool(*a >= 0),
        (Op::Zero, [Int(a)]) => Bool(*a == 0),
        (Op::Equal, [a, b]) => Bool(a == b),
        (Op::Product, [Int(a), Int(b)]) => Int(a.checked_mul(*b)?),
        (Op::Quotient, [Int(a), Int(b)]) => Int(a.checked_div(*b)?),
        (Op::Remainder, [Int(a), Int(b)]) => Int(a.checked_rem(*b)?),
        (Op::Wrap(low, high), [Int(a)]) => {
            Int(low + a.checked_sub(*low)?.rem_euclid(high.checked_sub(*low)?.checked_add(1)?))
        }
        (Op::Ask(TextOp::Bytes), [Text(text)]) => Int(text.len() as i128),
        (Op::Ask(TextOp::Chars), [Text(text)]) => Int(text.chars().count() as i128),
        (Op::Ask(TextOp::Trimmed), [Text(text)]) => Text(text.trim().into()),
        (Op::Ask(TextOp::Uppercase), [Text(text)]) => Text(text.to_uppercase().into()),
        (Op::Ask(TextOp::Lowercase), [Text(text)]) => Text(text.to_lowercase().into()),
        (Op::Ask(TextOp::IsAscii), [Text(text)]) => Bool(text.is_ascii()),
        (Op::Ask(TextOp::Contains), [Text(text), Text(part)]) => Bool(text.contains(&**part)),
        (Op::Ask(TextOp::StartsWith), [Text(text), Text(part)]) => Bool(text.starts_with(&**part)),
        (Op::Ask(TextOp::EndsWith), [Text(text), Text(part)]) => Bool(text.ends_with(&**part)),
        _ => return None,
    })
}
