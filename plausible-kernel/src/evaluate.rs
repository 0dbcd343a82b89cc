//! Running terms on concrete values: to guess lemmas, and to compare a model with the real code.

use crate::text::character;
use crate::{Data, Node, Op, Sort, Term, TextOp};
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
    /// The index of the constructor.
    pub variant: usize,
    /// Its fields.
    pub fields: Vec<Value>,
    fingerprint: u64,
    /// The results of functions of this tree alone.
    results: RefCell<Vec<(usize, Value)>>,
}

impl PartialEq for Built {
    fn eq(&self, other: &Built) -> bool {
        std::ptr::eq(self, other)
            || (self.fingerprint == other.fingerprint
                && self.variant == other.variant
                && self.fields == other.fields)
    }
}

impl Value {
    /// The constructor with this index, applied to these fields.
    pub fn tree(variant: usize, fields: Vec<Value>) -> Value {
        let mut fingerprint = mix(5, variant as u64);
        for field in &fields {
            fingerprint = mix(fingerprint, field.fingerprint());
        }
        Value::Tree(Rc::new(Built { variant, fields, fingerprint, results: RefCell::default() }))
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
    pub fn is_bare(&self) -> bool {
        matches!(self, Value::Tree(tree) if tree.fields.is_empty())
    }

    /// Every integer within it.
    pub fn numbers(&self) -> Vec<i128> {
        match self {
            Value::Int(number) => vec![*number],
            Value::Tree(tree) => tree.fields.iter().flat_map(Value::numbers).collect(),
            _ => Vec::new(),
        }
    }

    /// A hash of its contents, the same on every run.
    pub fn fingerprint(&self) -> u64 {
        match self {
            Value::Int(number) => mix(mix(1, *number as u64), (*number >> 64) as u64),
            Value::Bool(truth) => mix(2, *truth as u64),
            Value::Text(text) => text.bytes().map(u64::from).fold(3, mix),
            Value::Tree(tree) => tree.fingerprint,
            Value::Opaque => 4,
        }
    }

    fn size(&self, data: &[Data], sort: Sort) -> Option<i128> {
        let (Value::Tree(tree), Sort::Data(index)) = (self, sort) else { return Some(0) };
        let own = data.get(index)?;
        let fields = tree.fields.iter().zip(&own.variants[tree.variant].fields);
        let parts: Option<i128> = fields.map(|(value, field)| value.size(data, field.sort)).sum();
        Some(own.weight(tree.variant) + parts?)
    }

    /// A list.
    pub fn list(elements: Vec<Value>) -> Value {
        elements
            .into_iter()
            .rfold(Value::tree(0, Vec::new()), |rest, first| Value::tree(1, vec![first, rest]))
    }
}

/// How deep calls and conditions may nest, so that a long loop does not overflow the stack.
const MAX_NESTING: u32 = 600;

#[inline(always)]
fn mix(hash: u64, word: u64) -> u64 {
    (hash ^ (hash >> 29) ^ word.rotate_left(17)).wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(7)
}

/// Runs terms.
pub struct Evaluator<'p> {
    nodes: &'p [Rc<Node>],
    bodies: &'p [Term],
    data: &'p [Data],
    invents: bool,
    /// The steps that are left.
    pub fuel: u64,
    nesting: u32,
}

/// The variables of one call by their numbers, and the costly subterms that it has evaluated.
struct Frame<'v> {
    variables: &'v [Value],
    done: Vec<(Term, Value)>,
    /// Whether every term that is asked for is among those.
    is_given: bool,
}

impl<'p> Evaluator<'p> {
    /// Runs terms with these bodies for the functions, for at most `fuel` steps.
    pub fn new(nodes: &'p [Rc<Node>], bodies: &'p [Term], fuel: u64) -> Self {
        Evaluator { nodes, bodies, data: &[], invents: false, fuel, nesting: 0 }
    }

    /// Also runs sizes, and gives each unknown function some fixed meaning.
    pub fn guessing(self, data: &'p [Data]) -> Self {
        Evaluator { data, invents: true, ..self }
    }

    /// None where the value is unspecified, too large, or too costly.
    pub fn evaluate(&mut self, term: Term, variables: &[Value]) -> Option<Value> {
        self.value(term, &mut Frame { variables, done: Vec::new(), is_given: false })
    }

    /// One operation on values that are already known.
    pub fn apply(&mut self, node: &Node, values: Vec<Value>) -> Option<Value> {
        if let Op::Build(variant) = node.op {
            return Some(Value::tree(variant, values));
        }
        let known = node.args.iter().copied().zip(values).collect();
        self.operate(node, &mut Frame { variables: &[], done: known, is_given: true })
    }

    fn int(&mut self, term: Term, frame: &mut Frame<'_>) -> Option<i128> {
        if let Some(Value::Int(value)) = self.value(term, frame) { Some(value) } else { None }
    }

    fn value(&mut self, term: Term, frame: &mut Frame<'_>) -> Option<Value> {
        if self.fuel == 0 {
            return None;
        }
        self.fuel -= 1;
        if frame.is_given {
            return frame.done.iter().find(|(own, _)| *own == term).map(|(_, value)| value.clone());
        }
        let node: &Node = &self.nodes[term.0 as usize];
        if !matches!(node.op, Op::If | Op::Call(_) | Op::Quotient) {
            return self.operate(node, frame);
        }
        if self.nesting == MAX_NESTING {
            return None;
        }
        self.nesting += 1;
        let value = self.shared(term, node, frame);
        self.nesting -= 1;
        value
    }

    #[inline(always)]
    fn operate(&mut self, node: &Node, frame: &mut Frame<'_>) -> Option<Value> {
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
            Op::Size => {
                let sort = self.nodes[args[0].0 as usize].sort;
                self.value(args[0], frame)?.size(self.data, sort).map(Value::Int)
            }
            Op::Unknown(number) if self.invents => {
                let hash = self
                    .values(args, frame)?
                    .iter()
                    .map(Value::fingerprint)
                    .fold((*number).into(), mix);
                self.invent(node.sort, hash >> 32, 4)
            }
            op => apply(op, self.values(args, frame)?),
        }
    }

    fn values(&mut self, terms: &[Term], frame: &mut Frame<'_>) -> Option<Vec<Value>> {
        let mut values = Vec::with_capacity(terms.len());
        while values.len() < terms.len() {
            values.push(self.value(terms[values.len()], frame)?);
        }
        Some(values)
    }

    fn invent(&self, sort: Sort, hash: u64, depth: u32) -> Option<Value> {
        Some(match sort {
            Sort::Bool => Value::Bool(hash % 2 == 1),
            Sort::Int => Value::Int(i128::from(hash % 9) - 2),
            Sort::Text => Value::Text("u".repeat(hash as usize % 4).into()),
            Sort::Opaque => Value::Opaque,
            Sort::Data(index) => {
                let (variants, depth) = (&self.data[index].variants, depth.checked_sub(1)?);
                (0..variants.len()).find_map(|turn| {
                    let variant = (hash as usize + turn) % variants.len();
                    let fields = variants[variant].fields.iter().zip(0..);
                    let fields = fields
                        .map(|(field, at)| self.invent(field.sort, mix(hash, at) >> 32, depth));
                    Some(Value::tree(variant, fields.collect::<Option<_>>()?))
                })?
            }
        })
    }

    /// A term such as `max(f(a), f(b))` mentions each call twice, and must not make it twice.
    /// A remainder mentions its dividend twice, once in a quotient.
    fn shared(&mut self, term: Term, node: &Node, frame: &mut Frame<'_>) -> Option<Value> {
        for (done, value) in &frame.done {
            if done.0 == term.0 {
                return Some(value.clone());
            }
        }
        let value = match (&node.op, &*node.args) {
            (Op::Call(function), args) => self.call_on(*function, args, frame),
            (Op::Quotient, args) => self.quotient(args, frame),
            (_, args) => match self.value(args[0], frame) {
                Some(Value::Bool(truth)) => self.value(args[if truth { 1 } else { 2 }], frame),
                _ => None,
            },
        }?;
        frame.done.push((term, value.clone()));
        Some(value)
    }

    /// It stands apart so that each level of a deep recursion takes less stack.
    fn quotient(&mut self, args: &[Term], frame: &mut Frame<'_>) -> Option<Value> {
        apply(&Op::Quotient, self.values(args, frame)?)
    }

    fn call_on(&mut self, function: usize, args: &[Term], frame: &mut Frame<'_>) -> Option<Value> {
        let &[only] = args else {
            let values = self.values(args, frame)?;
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
        (Op::PowerOfTwo, [Int(exponent @ ..=126)]) => Int(1 << exponent.max(&0)),
        (Op::Ask(TextOp::Concat), [Text(a), Text(b)]) if a.len() + b.len() < 1 << 20 => {
            Text(format!("{a}{b}").into())
        }
        (Op::Ask(TextOp::OfChar), [Int(code)]) => Text(character(*code).to_string().into()),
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
