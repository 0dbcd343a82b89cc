//! A certificate's obligations in SMT-LIB, for a second opinion from another solver.

use crate::kernel::{
    Branch, Certificate, Instance, Lemma, Node, Op, Premises, Program, Proof, Rules, Sort, Term,
    TextOp, Unfolding,
};
use plausible_lean::{Arrange, CollectVec};

/// One query for each lemma, each of which should be `unsat`.
///
/// A query denies its lemma and supplies the instances that the proof used, on the branches where
/// it used them. The solver redoes all rewriting and arithmetic. That the instances are well
/// founded is not part of the query.
///
/// A function's definition is asserted at the calls that the proof met. Given `define-funs-rec`
/// instead, z3 can unfold without end.
pub fn to_smt_lib(program: &mut Program, certificate: &Certificate) -> String {
    let lemmas: Vec<Lemma> =
        certificate.lemmas.iter().map(|(lemma, _)| lemma.clone()).collect_vec();
    let mut lines = Vec::new();
    // A certificate from the cache has not told the program how its functions unfold.
    program.unfolding = vec![Unfolding::Eager; program.functions.len()];
    certificate
        .measures
        .iter()
        .flatten()
        .for_each(|(function, _)| program.unfolding[*function] = Unfolding::OnRequest);
    program
        .functions
        .iter_mut()
        .zip(&certificate.decreasing)
        .for_each(|(function, &own)| function.decreasing = own);
    program.rules = Rules::default();
    for (index, (lemma, proof)) in certificate.lemmas.iter().enumerate() {
        let first_free = lemma
            .variables
            .iter()
            .map(|&variable| program.node(variable).variables)
            .max()
            .unwrap_or(0);
        let premises = Premises { lemmas: &lemmas, proving: lemma };
        let (denial, support) =
            (program.not(lemma.statement), support(program, premises, proof, first_free));
        let (calls, rewrites) = terms_met(program, premises, proof);
        let support = [support].into_iter().chain(rewrites).collect_vec();
        let support = balanced(program, &support);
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
        if lemmas.get(index + 1).is_none_or(|next| next.group != lemma.group) {
            let group = lemmas.iter().filter(|own| own.group == lemma.group);
            group.filter_map(|own| own.rule).for_each(|rule| program.add_rule(rule));
        }
    }
    [declarations(program), lines].concat().join("\n") + "\n"
}

/// The terms whose definitions a proof may have used, and the instances of rules that it may have.
fn terms_met(
    program: &mut Program,
    premises: Premises<'_>,
    proof: &Proof,
) -> (Vec<Term>, Vec<Term>) {
    let mut branch = Branch::new(program);
    premises.deny(&mut branch);
    // A faulty proof only leaves the solver with fewer definitions.
    let _ = premises.verify(&mut branch, proof);
    let is_defined = |term: &Term| {
        matches!(
            branch.program.node(*term).op,
            Op::Call(_) | Op::Ask(TextOp::Concat | TextOp::OfChar) | Op::Text(_) | Op::Build(_)
        )
    };
    let met: Vec<Term> = branch.terms_met().collect_vec();
    let defined = met.iter().copied().filter(is_defined).collect_vec();
    let rewrite = |term: Term| program.rewritten(term).map(|result| program.equal(term, result));
    (defined, met.into_iter().filter_map(rewrite).collect_vec())
}

fn definition_at(program: &Program, call: Term) -> String {
    let applied = application(program, call);
    let node = program.node(call);
    let length = |question: &str, of: &[Term]| {
        of.iter().map(|&part| format!(" ({question} {})", atom(program, part))).collect::<String>()
    };
    let lengths = |bytes: String, chars: String| {
        format!("(and (= (Bytes {applied}) {bytes}) (= (Chars {applied}) {chars}))")
    };
    let definition = match (&node.op, node.sort) {
        (Op::Text(text), _) => lengths(text.len().to_string(), text.chars().count().to_string()),
        (Op::Ask(TextOp::Concat), _) => lengths(
            format!("(+{})", length("Bytes", &node.args)),
            format!("(+{})", length("Chars", &node.args)),
        ),
        (Op::Ask(_), _) => format!("(= (Chars {applied}) 1)"),
        (&Op::Build(variant), Sort::Data(index)) => {
            let trees =
                node.args.iter().filter(|&&field| matches!(program.sort(field), Sort::Data(_)));
            let sizes: String = trees
                .map(|&field| length(&format!("Size{}", sort(program.sort(field))), &[field]))
                .collect();
            format!(
                "(= (SizeD{index} {applied}) (+ 0 {}{sizes}))",
                program.data[index].weight(variant)
            )
        }
        _ => format!("(= {applied} {})", applied.replacen('f', "body_of_f", 1)),
    };
    with_subterms(program, &node.args, &definition)
}

/// The instances of a proof, each under the cases that lead to it.
fn support(program: &mut Program, premises: Premises<'_>, proof: &Proof, first_free: u32) -> Term {
    match proof {
        Proof::Absurd | Proof::Farkas(_) => Term::TRUE,
        Proof::Use(instances, rest) => {
            let mut facts = vec![support(program, premises, rest, first_free)];
            for instance in instances {
                facts.push(match instance {
                    Instance::Axiom(term, cap)
                        if matches!(
                            program.node(*term).op,
                            Op::Ask(_) | Op::PowerOfTwo | Op::Size
                        ) =>
                    {
                        program.axiom(*term, *cap)
                    }
                    Instance::Axiom(..) => Term::TRUE,
                    Instance::Powers([a, b]) => program.powers_in_order(*a, *b),
                    // Its definition is asserted at the calls that the proof met.
                    Instance::Definition(_) => Term::TRUE,
                    Instance::Lemma(index, values) => {
                        let (lemma, own) = (&premises.lemmas[*index], premises.proving);
                        let pairs = lemma
                            .variables
                            .iter()
                            .copied()
                            .zip(values.iter().copied())
                            .collect_vec();
                        let there: Vec<Term> = lemma
                            .measure
                            .iter()
                            .map(|&part| program.substitute(part, &pairs))
                            .collect_vec();
                        let is_guarded = lemma.group == own.group && !there.is_empty();
                        let guard = if is_guarded {
                            program.falls(&own.measure, &there)
                        } else {
                            Term::TRUE
                        };
                        let statement = program.substitute(lemma.statement, &pairs);
                        program.implies(guard, statement)
                    }
                });
            }
            balanced(program, &facts)
        }
        Proof::Split(formula, proofs) => {
            let [yes, no] =
                [0, 1].map(|side| support(program, premises, &proofs[side], first_free));
            program.choose(*formula, yes, no)
        }
        Proof::Cases(tree, proofs) => {
            proofs.iter().enumerate().fold(Term::FALSE, |others, (variant, proof)| {
                let sorts: Vec<Sort> = program.variants(program.sort(*tree))[variant]
                    .fields
                    .iter()
                    .map(|field| field.sort)
                    .collect_vec();
                let fields: Vec<Term> = sorts
                    .into_iter()
                    .zip(first_free..)
                    .map(|(sort, number)| program.var(number, sort))
                    .collect_vec();
                let built = program.make(&Op::Build(variant), &fields, program.sort(*tree));
                let (equation, rest) = (
                    program.equal(*tree, built),
                    support(program, premises, proof, first_free + fields.len() as u32),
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
"; plausible obligations, format 1".to_owned(),
"(declare-sort Opaque 0) (declare-fun PowerOfTwo (Int) Int) (declare-fun OfChar (Int) String)".to_owned(),
        "(define-fun quotient ((a Int) (b Int)) Int (ite (= b 0) 0 (ite (>= a 0) (div a b) (- (div (- a) b)))))".to_owned(),
        "(declare-fun Bytes (String) Int) (declare-fun Chars (String) Int) (declare-fun IsAscii (String) Bool)".to_owned(),
        spaced(["Contains", "StartsWith", "EndsWith"].map(|name| format!("(declare-fun {name} (String String) Bool)")).to_vec()),
        spaced(["Trimmed", "Uppercase", "Lowercase"].map(|name| format!("(declare-fun {name} (String) String)")).to_vec()),
    ];
    if program.nodes().iter().any(|node| node.op == Op::PowerOfTwo) {
        // The kernel works these out wherever an exponent becomes a constant.
        let power = |exponent| format!("(= (PowerOfTwo {exponent}) {})", 1_i128 << exponent);
        lines.push(format!("(assert (and {}))", spaced((0..=126).map(power).collect_vec())));
    }
    if !program.data.is_empty() {
        let constructors = |(index, data): (usize, &crate::kernel::Data)| {
            let each = data.variants.iter().enumerate().map(|(variant, own)| {
                let fields =
                    own.fields.iter().enumerate().map(|(field, own)| {
                        format!("(d{index}_{variant}_{field} {})", sort(own.sort))
                    });
                format!("(d{index}_{variant} {})", spaced(fields.collect_vec()))
            });
            format!("({})", spaced(each.collect_vec()))
        };
        let names = (0..program.data.len()).map(|index| format!("(D{index} 0)")).collect_vec();
        lines.push(format!(
            "(declare-datatypes ({}) ({}))",
            spaced(names),
            spaced(program.data.iter().enumerate().map(constructors).collect_vec())
        ));
    }
    let unspecified = program.nodes().iter().filter(|node| node.op == Op::Unspecified);
    let mut sorts = unspecified.map(|node| node.sort).collect_vec();
    sorts.arrange();
    sorts.dedup();
    lines.extend(
        (0..program.data.len()).map(|index| format!("(declare-fun SizeD{index} (D{index}) Int)")),
    );
    let unknowns = program.nodes().iter().filter_map(|node| {
        let Op::Unknown(number) = node.op else { return None };
        let sorts = spaced(node.args.iter().map(|&arg| sort(program.sort(arg))).collect_vec());
        Some(format!(
            "(declare-fun {} ({sorts}) {})",
            unknown(program, number, node),
            sort(node.sort)
        ))
    });
    let mut unknowns = unknowns.collect_vec();
    unknowns.arrange_by(&String::cmp);
    unknowns.dedup();
    lines.append(&mut unknowns);
    let declared = |own: &Sort| !matches!(own, Sort::Data(index) if *index >= program.data.len());
    lines.extend(
        sorts
            .into_iter()
            .filter(declared)
            .map(|own| format!("(declare-const unspecified_{0} {0})", sort(own))),
    );
    for (index, function) in program.functions.iter().enumerate() {
        let sorts = function.parameters.iter().map(|&own| sort(own)).collect_vec();
        lines.push(format!("(declare-fun f{index} ({}) {})", spaced(sorts), sort(function.result)));
    }
    for (index, function) in program.functions.iter().enumerate() {
        let parameters = function.parameters.iter().enumerate();
        let parameters = parameters.map(|(number, &own)| format!("(v{number}_{0} {0})", sort(own)));
        lines.push(format!(
            "(define-fun body_of_f{index} ({}) {} {})",
            spaced(parameters.collect_vec()),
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

fn unknown(program: &Program, number: u32, node: &Node) -> String {
    let sorts: Vec<String> =
        node.args.iter().map(|&arg| program.sort(arg)).chain([node.sort]).map(sort).collect_vec();
    format!("unknown{number}_{}", sorts.join("_"))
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
    let args: Vec<String> = node.args.iter().map(|&arg| atom(program, arg)).collect_vec();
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
        // Every character is escaped, and one past the solver's alphabet is written as two.
        Op::Text(text) => format!(
            "\"{}\"",
            text.encode_utf16().map(|unit| format!("\\u{{{unit:x}}}")).collect::<String>()
        ),
        Op::Ask(TextOp::Concat) => apply("str.++"),
        Op::Size => apply(&format!("Size{}", sort(program.sort(node.args[0])))),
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
        Op::Unknown(number) => apply(&unknown(program, *number, node)),
        Op::PowerOfTwo => apply("PowerOfTwo"),
        Op::Obligation(_) => args[0].clone(),
    }
}
