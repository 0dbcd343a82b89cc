//! A certificate's obligations in SMT-LIB, for a second opinion from another solver.

use crate::kernel::{
    Branch, Certificate, Instance, Lemma, Op, Premises, Program, Proof, Sort, Term,
};
use std::collections::BTreeSet;

/// One query for each lemma, each of which should be `unsat`.
///
/// A query denies its lemma and supplies the instances that the proof used, on the branches where
/// it used them. The solver redoes all rewriting and arithmetic. That the instances are well
/// founded is not part of the query.
///
/// A function's definition is asserted at the calls that the proof met. Given `define-funs-rec`
/// instead, z3 can unfold without end.
pub fn to_smt_lib(program: &mut Program, certificate: &Certificate) -> String {
    let lemmas: Vec<Lemma> = certificate.lemmas.iter().map(|(lemma, _)| lemma.clone()).collect();
    let mut lines =
        vec!["; plausible obligations, format 1".to_owned(), "(declare-sort Opaque 0)".to_owned()];
    lines.extend(declarations(program));
    for (lemma, proof) in &certificate.lemmas {
        let first_free = lemma
            .variables
            .iter()
            .map(|&variable| program.node(variable).variables)
            .max()
            .unwrap_or(0);
        let (denial, support) =
            (program.not(lemma.statement), support(program, &lemmas, proof, first_free));
        let calls = calls_met(program, Premises { lemmas: &lemmas, proving: lemma }, proof);
        lines.push("(push)".to_owned());
        let variables = program
            .subterms(&[&[denial, support], &calls[..]].concat())
            .into_iter()
            .filter(|&term| matches!(program.node(term).op, Op::Var(_)));
        lines.extend(variables.map(|variable| {
            format!("(declare-const {} {})", atom(program, variable), sort(program.sort(variable)))
        }));
        lines.extend(
            [denial, support].map(|formula| format!("(assert {})", term(program, formula))),
        );
        lines
            .extend(calls.iter().map(|&call| format!("(assert {})", definition_at(program, call))));
        lines.push("(check-sat)\n(pop)".to_owned());
    }
    lines.join("\n") + "\n"
}

fn calls_met(program: &mut Program, premises: Premises<'_>, proof: &Proof) -> Vec<Term> {
    let mut branch = Branch::new(program);
    premises.deny(&mut branch);
    // A faulty proof only leaves the solver with fewer definitions.
    let _ = premises.verify(&mut branch, proof);
    branch.terms_met().filter(|&term| matches!(branch.program.node(term).op, Op::Call(_))).collect()
}

fn definition_at(program: &Program, call: Term) -> String {
    let applied = application(program, call);
    let unfolded = applied.replacen('f', "body_of_f", 1);
    with_subterms(program, &program.node(call).args, &format!("(= {applied} {unfolded})"))
}

/// The instances of a proof, each under the cases that lead to it.
fn support(program: &mut Program, lemmas: &[Lemma], proof: &Proof, first_free: u32) -> Term {
    match proof {
        Proof::Absurd | Proof::Farkas(_) => Term::TRUE,
        Proof::Use(instances, rest) => {
            let mut facts = vec![support(program, lemmas, rest, first_free)];
            for instance in instances {
                facts.push(match instance {
                    Instance::Axiom(term, cap) if matches!(program.node(*term).op, Op::Ask(_)) => {
                        program.axiom(*term, *cap)
                    }
                    Instance::Axiom(..) => Term::TRUE,
                    Instance::Lemma(index, values) => {
                        let pairs: Vec<_> = lemmas[*index]
                            .variables
                            .iter()
                            .copied()
                            .zip(values.iter().copied())
                            .collect();
                        program.substitute(lemmas[*index].statement, &pairs)
                    }
                });
            }
            balanced(program, &facts)
        }
        Proof::Split(formula, proofs) => {
            let [yes, no] = [0, 1].map(|side| support(program, lemmas, &proofs[side], first_free));
            program.choose(*formula, yes, no)
        }
        Proof::Cases(tree, proofs) => {
            proofs.iter().enumerate().fold(Term::FALSE, |others, (variant, proof)| {
                let sorts: Vec<Sort> = program.variants(program.sort(*tree))[variant]
                    .fields
                    .iter()
                    .map(|field| field.sort)
                    .collect();
                let fields: Vec<Term> = sorts
                    .into_iter()
                    .zip(first_free..)
                    .map(|(sort, number)| program.var(number, sort))
                    .collect();
                let built = program.make(&Op::Build(variant), &fields, program.sort(*tree));
                let (equation, rest) = (
                    program.equal(*tree, built),
                    support(program, lemmas, proof, first_free + fields.len() as u32),
                );
                program.choose(equation, rest, others)
            })
        }
    }
}

/// A conjunction that stays shallow however long it is.
fn balanced(program: &mut Program, facts: &[Term]) -> Term {
    if facts.len() <= 2 {
        return program.all(facts);
    }
    let (left, right) = facts.split_at(facts.len() / 2);
    let halves = [balanced(program, left), balanced(program, right)];
    program.all(&halves)
}

fn declarations(program: &Program) -> Vec<String> {
    let spaced = |parts: Vec<String>| parts.join(" ");
    let mut lines = vec![
        "(define-fun quotient ((a Int) (b Int)) Int (ite (= b 0) 0 (ite (>= a 0) (div a b) (- (div (- a) b)))))".to_owned(),
        "(declare-fun Bytes (String) Int) (declare-fun Chars (String) Int) (declare-fun IsAscii (String) Bool)".to_owned(),
        spaced(["Contains", "StartsWith", "EndsWith"].map(|name| format!("(declare-fun {name} (String String) Bool)")).to_vec()),
        spaced(["Trimmed", "Uppercase", "Lowercase"].map(|name| format!("(declare-fun {name} (String) String)")).to_vec()),
    ];
    if !program.data.is_empty() {
        let constructors = |(index, data): (usize, &crate::kernel::Data)| {
            let each = data.variants.iter().enumerate().map(|(variant, own)| {
                let fields =
                    own.fields.iter().enumerate().map(|(field, own)| {
                        format!("(d{index}_{variant}_{field} {})", sort(own.sort))
                    });
                format!("(d{index}_{variant} {})", spaced(fields.collect()))
            });
            format!("({})", spaced(each.collect()))
        };
        let names = (0..program.data.len()).map(|index| format!("(D{index} 0)")).collect();
        lines.push(format!(
            "(declare-datatypes ({}) ({}))",
            spaced(names),
            spaced(program.data.iter().enumerate().map(constructors).collect())
        ));
    }
    let sorts: BTreeSet<Sort> = program
        .nodes
        .iter()
        .filter(|node| node.op == Op::Unspecified)
        .map(|node| node.sort)
        .collect();
    let declared = |own: &Sort| !matches!(own, Sort::Data(index) if *index >= program.data.len());
    lines.extend(
        sorts
            .into_iter()
            .filter(declared)
            .map(|own| format!("(declare-const unspecified_{0} {0})", sort(own))),
    );
    for (index, function) in program.functions.iter().enumerate() {
        let sorts = function.parameters.iter().map(|&own| sort(own)).collect();
        lines.push(format!("(declare-fun f{index} ({}) {})", spaced(sorts), sort(function.result)));
    }
    for (index, function) in program.functions.iter().enumerate() {
        let parameters = function.parameters.iter().enumerate();
        let parameters = parameters.map(|(number, &own)| format!("(v{number}_{0} {0})", sort(own)));
        lines.push(format!(
            "(define-fun body_of_f{index} ({}) {} {})",
            spaced(parameters.collect()),
            sort(function.result),
            term(program, function.body)
        ));
    }
    lines
}

fn sort(sort: Sort) -> String {
    match sort {
        Sort::Data(index) => format!("D{index}"),
        Sort::Text => "String".to_owned(),
        other => format!("{other:?}"),
    }
}

fn number(value: i128) -> String {
    if value < 0 { format!("(- {})", value.unsigned_abs()) } else { value.to_string() }
}

fn term(program: &Program, root: Term) -> String {
    with_subterms(program, &[root], &atom(program, root))
}

/// Names each compound subterm by a `let` around `inner`, so that sharing does not blow up.
fn with_subterms(program: &Program, roots: &[Term], inner: &str) -> String {
    let mut compound = program.subterms(roots);
    compound.retain(|&term| !program.node(term).args.is_empty());
    let bindings: String = compound
        .iter()
        .map(|&term| format!("(let ((t{} {})) ", term.0, application(program, term)))
        .collect();
    format!("{bindings}{inner}{}", ")".repeat(compound.len()))
}

fn atom(program: &Program, term: Term) -> String {
    if program.node(term).args.is_empty() {
        application(program, term)
    } else {
        format!("t{}", term.0)
    }
}

fn application(program: &Program, term: Term) -> String {
    let node = program.node(term);
    let args: Vec<String> = node.args.iter().map(|&arg| atom(program, arg)).collect();
    let apply = |name: &str| {
        if args.is_empty() { name.to_owned() } else { format!("({name} {})", args.join(" ")) }
    };
    let data = |sort: Sort| {
        if let Sort::Data(index) = sort { index } else { unreachable!("the term is well sorted") }
    };
    match &node.op {
        Op::Var(index) => format!("v{index}_{}", sort(node.sort)),
        Op::Unspecified => format!("unspecified_{}", sort(node.sort)),
        Op::Bool(truth) => truth.to_string(),
        // Only the identity of a literal matters, so its text stays out of the file.
        Op::Text(_) => format!("\"t{}\"", term.0),
        Op::Sum(constant, _) if args.is_empty() => number(*constant),
        Op::Sum(constant, coefficients) => {
            let products: String = args
                .iter()
                .zip(coefficients.iter())
                .map(|(arg, &coefficient)| format!(" (* {} {arg})", number(coefficient)))
                .collect();
            format!("(+ {}{products})", number(*constant))
        }
        Op::Product => apply("*"),
        Op::Quotient => apply("quotient"),
        Op::Remainder => format!("(- {} (* {} {}))", args[0], args[1], apply("quotient")),
        Op::Wrap(low, high) => format!(
            "(+ {0} (mod (- {1} {0}) (+ 1 (- {2} {0}))))",
            number(*low),
            args[0],
            number(*high)
        ),
        Op::NonNegative => format!("(>= {} 0)", args[0]),
        Op::Zero => format!("(= {} 0)", args[0]),
        Op::Equal => apply("="),
        Op::Not => apply("not"),
        Op::If => apply("ite"),
        Op::Build(variant) => apply(&format!("d{}_{variant}", data(node.sort))),
        Op::Is(variant) => {
            apply(&format!("(_ is d{}_{variant})", data(program.sort(node.args[0]))))
        }
        Op::Field(variant, field) => {
            apply(&format!("d{}_{variant}_{field}", data(program.sort(node.args[0]))))
        }
        Op::Call(function) => apply(&format!("f{function}")),
        Op::Ask(question) => apply(&format!("{question:?}")),
        Op::Obligation(_) => args[0].clone(),
    }
}
