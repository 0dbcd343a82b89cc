//! Terms as a user would write them.

use crate::kernel::{Function, Op, Sort, Term, TextOp};
use crate::problem::Problem;
use crate::sorts::is_list;
use plausible_lean::CollectVec;
use std::fmt;

/// The functions and the formulas, for those who work on the search.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let writer = Writer { is_exact: true, ..Writer::new(self) };
        for (index, function) in self.program.functions.iter().enumerate() {
            let Function { name, parameters, body, .. } = function;
            writeln!(f, "{name}#{index}{parameters:?} = {}", writer.term(*body))?;
        }
        let domains = self.variables.iter().map(|variable| &variable.domain);
        for &premise in domains.chain(&self.bounds) {
            writeln!(f, "given {}", writer.term(premise))?;
        }
        let mut goals = self.truth.iter().chain(&self.safety);
        goals.try_for_each(|&goal| writeln!(f, "show {}", writer.term(goal)))
    }
}

pub(crate) struct Writer<'p> {
    problem: &'p Problem,
    /// Variables that stand for a field, each with the field's name.
    names: Vec<(Term, String)>,
    /// Whether to number variables and functions, and leave nothing out.
    is_exact: bool,
}

impl<'p> Writer<'p> {
    pub(crate) fn new(problem: &'p Problem) -> Self {
        Writer { problem, names: Vec::new(), is_exact: false }
    }

    /// `shapes` are the claim's variables, each with what it was taken apart into.
    pub(crate) fn with_fields(problem: &'p Problem, shapes: &[(Term, Term)]) -> Self {
        let mut writer = Writer::new(problem);
        for &(variable, shape) in shapes.iter().filter(|(variable, shape)| variable != shape) {
            writer.name(shape, writer.term(variable));
        }
        writer
    }

    fn name(&mut self, term: Term, name: String) {
        let program = &self.problem.program;
        let node = program.node(term);
        if let Op::Build(variant) = node.op {
            for (position, &field) in node.args.iter().enumerate() {
                self.name(field, self.field(&name, node.sort, variant, position));
            }
        }
        if node.variables as usize > self.problem.variables.len() {
            self.names.push((term, name));
        }
    }

    fn field(&self, of: &str, sort: Sort, variant: usize, position: usize) -> String {
        match (is_list(&self.problem.program, sort), position) {
            (true, 0) => format!("{of}[0]"),
            (true, _) => format!("{of}[1..]"),
            _ => format!(
                "{of}.{}",
                self.problem.program.variants(sort)[variant].fields[position].name
            ),
        }
    }

    fn built(&self, sort: Sort, variant: usize, args: &[Term]) -> String {
        let own = &self.problem.program.variants(sort)[variant];
        let parts: Vec<String> = args.iter().map(|&arg| self.term(arg)).collect_vec();
        match (is_list(&self.problem.program, sort), &parts[..]) {
            (true, [first, rest]) if rest == "[]" => format!("[{first}]"),
            (true, [first, rest]) => format!("[{first}, ..{rest}]"),
            (true, _) => "[]".to_owned(),
            (_, []) => own.name.clone(),
            _ if own.fields[0].name == "0" => format!("{}({})", own.name, parts.join(", ")),
            _ => {
                let named = own
                    .fields
                    .iter()
                    .zip(parts)
                    .map(|(field, part)| format!("{}: {part}", field.name));
                format!("{} {{ {} }}", own.name, named.collect_vec().join(", "))
            }
        }
    }

    pub(crate) fn term(&self, term: Term) -> String {
        if let Some((_, name)) = self.names.iter().find(|(own, _)| *own == term) {
            return name.clone();
        }
        let program = &self.problem.program;
        let node = program.node(term);
        if node.height > 12 && !self.is_exact {
            return "...".to_owned();
        }
        let arg = |index: usize| self.term(node.args[index]);
        let list = || node.args.iter().map(|&arg| self.term(arg)).collect_vec().join(", ");
        match (&node.op, &*node.args) {
            (Op::Var(number), _) if self.is_exact => format!("v{number}"),
            (Op::Call(function), _) if self.is_exact => {
                format!("{}#{function}({})", program.functions[*function].name, list())
            }
            (Op::If, _) if self.is_exact => format!("({} ? {} : {})", arg(0), arg(1), arg(2)),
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
            (Op::Not, &[inner]) if matches!(program.node(inner).op, Op::Call(_)) => {
                format!("!{}", arg(0))
            }
            (Op::Not, _) => format!("!({})", arg(0)),
            (Op::Equal, _) => format!("{} == {}", arg(1), arg(0)),
            (Op::If, &[_, _, Term::FALSE]) => format!("{} && {}", arg(0), arg(1)),
            (Op::If, &[_, _, Term::TRUE]) => format!("{} if {}", arg(1), arg(0)),
            (Op::If, &[_, Term::TRUE, _]) => format!("{} unless {}", arg(2), arg(0)),
            (Op::If, &[_, Term::FALSE, _]) => format!("!({}) && {}", arg(0), arg(2)),
            (Op::If, _) => format!("if {} {{ {} }} else {{ {} }}", arg(0), arg(1), arg(2)),
            (Op::Call(function), _) => format!("{}({})", program.functions[*function].name, list()),
            (Op::Build(variant), args) => self.built(node.sort, *variant, args),
            (Op::Is(variant), &[of]) => {
                format!("{} is {}", arg(0), program.variants(program.sort(of))[*variant].name)
            }
            (Op::Field(variant, field), &[of]) => {
                self.field(&arg(0), program.sort(of), *variant, *field)
            }
            (Op::Product, _) => format!("({}) * ({})", arg(0), arg(1)),
            (Op::Quotient, _) => format!("(({}) / {})", arg(0), arg(1)),
            (Op::PowerOfTwo, _) => format!("2.pow({})", arg(0)),
            (Op::Ask(TextOp::Bytes), _) => format!("{}.len()", arg(0)),
            (Op::Ask(TextOp::Concat), _) => format!("{} + {}", arg(0), arg(1)),
            (Op::Ask(question), _) => {
                format!("{}({})", format!("{question:?}").to_lowercase(), list())
            }
            (other, _) => format!("{}({})", format!("{other:?}").to_lowercase(), list()),
        }
    }

    fn variable(&self, number: usize, sort: Sort) -> String {
        let variables = &self.problem.variables;
        match number.checked_sub(variables.len()) {
            None => variables[number].name.clone(),
            Some(0) if is_list(&self.problem.program, sort) => "xs".to_owned(),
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
        parts.collect_vec().join(" + ").replace("+ -", "- ")
    }
}
