//! The checker accepts a real certificate, and refuses every corruption of it.

use plausible_prover::kernel::{
    Certificate, Data, Field, Function, Instance, Lemma, Op, Program, Proof, Refusal, Sort, Term,
    Theory, Variant,
};
use plausible_prover::{Problem, Variable, prove};

const BIN: Sort = Sort::Data(0);
const SIZE: usize = 0;
const HEIGHT: usize = 1;

/// Whether the certificate proves every goal.
fn check(program: &Program, certificate: &Certificate, goals: &[Term]) -> Result<bool, Refusal> {
    let decreasing = program.functions.iter().map(|function| function.decreasing).collect();
    let certificate = Certificate { decreasing, ..certificate.clone() };
    Ok(Theory::new(program, goals)?.check(program, &certificate)?.len() == goals.len())
}

fn declare(program: &mut Program, name: &str) {
    let body = program.int(0);
    program.functions.push(Function {
        name: name.to_owned(),
        parameters: vec![BIN],
        result: Sort::Int,
        body,
        decreasing: Some(0),
    });
}

/// `size` and `height` on `Leaf | Node(left, right)`.
fn program() -> Program {
    let mut program = Program::default();
    let child = |name: &str| Field { name: name.to_owned(), sort: BIN, range: None };
    let variants = vec![
        Variant { name: "Leaf".to_owned(), fields: vec![] },
        Variant { name: "Node".to_owned(), fields: vec![child("left"), child("right")] },
    ];
    program.data.push(Data { name: "Bin".to_owned(), variants, is_list: false });
    for (function, name) in [(SIZE, "size"), (HEIGHT, "height")] {
        declare(&mut program, name);
        let tree = program.var(0, BIN);
        let [left, right] = [0, 1]
            .map(|field| program.field(1, field, tree))
            .map(|child| program.call(function, &[child]));
        let (ordered, zero, is_node) =
            (program.at_most(left, right), program.int(0), program.is(1, tree));
        let greater = program.choose(ordered, right, left);
        let below = if function == SIZE { vec![(left, 1), (right, 1)] } else { vec![(greater, 1)] };
        let step = program.sum(1, &below);
        program.functions[function].body = program.choose(is_node, step, zero);
    }
    program
}

fn measures(program: &mut Program) -> [Term; 3] {
    let tree = program.var(0, BIN);
    [tree, program.call(SIZE, &[tree]), program.call(HEIGHT, &[tree])]
}

/// A proof that `height <= size`, and that goal.
fn proved() -> (Program, Certificate, Term) {
    let mut problem = Problem { program: program(), ..Problem::default() };
    let [term, size, height] = measures(&mut problem.program);
    problem.variables.push(Variable {
        name: "t".to_owned(),
        term,
        domain: Term::TRUE,
        range: None,
    });
    (problem.truth, problem.safety) =
        (Some(problem.program.at_most(height, size)), Some(Term::TRUE));
    let settled = prove(&mut problem).unwrap();
    (settled.program, settled.certificate, settled.goals[0])
}

/// Each way of replacing one node of a proof by what `corrupt` makes of it.
fn corruptions(proof: &Proof, corrupt: &mut dyn FnMut(&Proof) -> Vec<Proof>) -> Vec<Proof> {
    let mut all = corrupt(proof);
    let mut each_child = |children: &[Proof], rebuild: &dyn Fn(Vec<Proof>) -> Proof| {
        for (index, child) in children.iter().enumerate() {
            all.extend(corruptions(child, corrupt).into_iter().map(|changed| {
                rebuild([&children[..index], &[changed], &children[index + 1..]].concat())
            }));
        }
    };
    match proof {
        Proof::Absurd | Proof::Farkas(_) => {}
        Proof::Use(instances, rest) => each_child(&[(**rest).clone()], &|mut rest| {
            Proof::Use(instances.clone(), Box::new(rest.remove(0)))
        }),
        Proof::Split(atom, sides) => {
            each_child(&**sides, &|sides| Proof::Split(*atom, Box::new(sides.try_into().unwrap())))
        }
        Proof::Cases(tree, cases) => each_child(cases, &|cases| Proof::Cases(*tree, cases)),
    }
    all
}

#[track_caller]
fn assert_all_refused(
    expected: &[Refusal],
    mut corrupt: impl FnMut(&mut Program, &Proof) -> Vec<Proof>,
) {
    let (mut program, certificate, goal) = proved();
    let mut tried = 0;
    for index in 0..certificate.lemmas.len() {
        for proof in
            corruptions(&certificate.lemmas[index].1, &mut |node| corrupt(&mut program, node))
        {
            let mut corrupted = certificate.clone();
            corrupted.lemmas[index].1 = proof;
            let refusal = check(&program, &corrupted, &[goal])
                .expect_err("a corrupted certificate was accepted");
            assert!(expected.contains(&refusal), "{refusal:?} for {:?}", corrupted.lemmas[index].1);
            tried += 1;
        }
    }
    assert!(tried > 0, "the certificate has no such step to corrupt");
}

#[test]
fn the_real_certificate_is_accepted() {
    let (program, certificate, goal) = proved();
    assert_eq!(check(&program, &certificate, &[goal]), Ok(true));
}

#[test]
fn a_sum_is_refused_with_any_term_dropped_scaled_or_negated() {
    assert_all_refused(&[Refusal::BadSum], |_, node| {
        let Proof::Farkas(terms) = node else { return vec![] };
        let changed = |index: usize, factor: i128| {
            let mut terms = terms.clone();
            terms[index].1 *= factor;
            Proof::Farkas(terms)
        };
        (0..terms.len())
            .flat_map(|index| [0, 2, -1].map(|factor| changed(index, factor)))
            .chain([Proof::Farkas(vec![])])
            .collect()
    });
}

#[test]
fn a_sum_may_not_use_what_was_never_assumed() {
    assert_all_refused(&[Refusal::BadSum], |program, node| {
        let [_, size, _] = measures(program);
        let [large, small] =
            [program.within(size, Some(900), None), program.within(size, Some(901), None)];
        if let Proof::Farkas(_) = node {
            vec![Proof::Farkas(vec![(large, 1), (small, 1)])]
        } else {
            vec![]
        }
    });
}

#[test]
fn a_branch_cannot_just_be_called_absurd() {
    assert_all_refused(&[Refusal::NotAbsurd], |_, node| {
        if let Proof::Absurd = node { vec![] } else { vec![Proof::Absurd] }
    });
}

#[test]
fn every_constructor_needs_its_case() {
    assert_all_refused(&[Refusal::MissingCase], |program, node| {
        let Proof::Cases(tree, cases) = node else { return vec![] };
        vec![
            Proof::Cases(*tree, cases[..1].to_vec()),
            Proof::Cases(*tree, cases[1..].to_vec()),
            Proof::Cases(program.int(0), vec![]),
        ]
    });
}

#[test]
fn both_sides_of_a_split_need_their_own_proofs() {
    assert_all_refused(&[Refusal::BadSum, Refusal::NotAbsurd], |_, node| {
        let Proof::Split(atom, sides) = node else { return vec![] };
        vec![sides[0].clone(), Proof::Split(*atom, Box::new([sides[1].clone(), sides[0].clone()]))]
    });
}

#[test]
fn an_instance_must_fit_its_lemma() {
    assert_all_refused(&[Refusal::IllFormed, Refusal::Circular], |program, node| {
        let Proof::Use(_, rest) = node else { return vec![] };
        let (tree, unborn) = (program.var(0, BIN), program.var(500, BIN));
        let wrong = [
            Instance::Lemma(99, vec![tree]),
            Instance::Lemma(0, vec![]),
            Instance::Lemma(0, vec![unborn]),
            Instance::Axiom(unborn, 1),
        ];
        wrong.into_iter().map(|instance| Proof::Use(vec![instance], rest.clone())).collect()
    });
}

/// Lemmas that `size <= 5`, each proved by citing another at the very same tree.
fn citing(program: &mut Program, groups_and_cited: &[(usize, usize)]) -> (Certificate, Term) {
    let [tree, size, _] = measures(program);
    let statement = program.within(size, None, Some(5));
    let lemma = |&(group, cited): &(usize, usize)| {
        (
            Lemma { variables: vec![tree], statement, measure: vec![], group, rule: None },
            Proof::Use(vec![Instance::Lemma(cited, vec![tree])], Box::new(Proof::Absurd)),
        )
    };
    (
        Certificate {
            lemmas: groups_and_cited.iter().map(lemma).collect(),
            ..Certificate::default()
        },
        statement,
    )
}

#[test]
fn no_lemma_may_rest_on_itself_or_on_a_later_one() {
    for citations in [&[(0, 0)][..], &[(0, 1), (0, 0)], &[(0, 1), (1, 0)]] {
        let mut program = program();
        let (certificate, goal) = citing(&mut program, citations);
        assert_eq!(check(&program, &certificate, &[goal]), Err(Refusal::Circular));
    }
}

#[test]
fn a_proof_does_not_carry_over_to_a_false_statement() {
    let (mut program, certificate, goal) = proved();
    let [_, size, height] = measures(&mut program);
    let falsehood = program.at_most(size, height);
    assert_eq!(check(&program, &certificate, &[falsehood]), Ok(false));
    for index in 0..certificate.lemmas.len() {
        let mut corrupted = certificate.clone();
        corrupted.lemmas[index].0.statement = falsehood;
        assert!(check(&program, &corrupted, &[]).is_err());
        corrupted.lemmas[index].0 =
            Lemma { variables: vec![], statement: goal, measure: vec![], group: 0, rule: None };
        assert_eq!(check(&program, &corrupted, &[]), Err(Refusal::IllFormed));
    }
}

#[test]
fn a_proof_does_not_carry_over_to_another_function() {
    let (mut program, certificate, goal) = proved();
    program.functions[HEIGHT].body = program.sum(1, &[(program.functions[HEIGHT].body, 1)]);
    assert!(check(&program, &certificate, &[goal]).is_err());
}

#[test]
fn recursion_must_be_on_a_field_that_is_known_to_exist() {
    type Argument = fn(&mut Program, Term) -> Term;
    let arguments: [Argument; 3] = [
        |_, tree| tree,
        |program, tree| program.field(1, 0, tree),
        |program, tree| program.make(&Op::Build(1), &[tree, tree], BIN),
    ];
    for argument in arguments {
        let mut program = program();
        let tree = program.var(0, BIN);
        let argument = argument(&mut program, tree);
        let call = program.call(SIZE, &[argument]);
        program.functions[SIZE].body = program.sum(1, &[(call, 1)]);
        assert_eq!(
            check(&program, &Certificate::default(), &[]),
            Err(Refusal::MayNotTerminate { function: SIZE })
        );
    }
}

#[test]
fn two_functions_may_not_pass_one_tree_back_and_forth() {
    let mut program = program();
    let [_, size, height] = measures(&mut program);
    (program.functions[SIZE].body, program.functions[HEIGHT].body) =
        (program.sum(1, &[(height, 1)]), size);
    assert_eq!(
        check(&program, &Certificate::default(), &[]),
        Err(Refusal::MayNotTerminate { function: SIZE })
    );
}
