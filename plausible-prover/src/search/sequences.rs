//! How each function on a list treats two lists that are joined.
//!
//! Pushing, extending and popping all come down to joining, so these laws are proved first and made
//! rewrite rules. A list is any sort of that shape, a user's own too, and joining is known by what it does.

use super::Search;
use super::candidate::Candidate;
use crate::kernel::{Branch, Op, Program, Sort, Term, Unfolding};
use crate::sorts::{Sequence, sequence};
use plausible_lean::CollectVec;

/// A cell of a list, made of new variables, and its tail.
fn cell(program: &mut Program, sort: Sort, shape: Sequence, first: u32) -> (Vec<Term>, Term) {
    let fields = program.variants(sort)[shape.cell].fields.clone();
    let fields: Vec<Term> = fields
        .iter()
        .zip(first..)
        .map(|(field, number)| program.var(number, field.sort))
        .collect_vec();
    let tail = fields[shape.tail];
    (fields, tail)
}

/// The values that joining has on an empty list and on a cell, each after the first list.
fn cases_of_append(program: &mut Program, function: usize, shape: Sequence) -> [[Term; 2]; 2] {
    let sort = program.functions[function].result;
    let (end, (mut fields, tail)) = (program.var(1, sort), cell(program, sort, shape, 2));
    let empty = program.make(&Op::Build(1 - shape.cell), &[], sort);
    let before = program.make(&Op::Build(shape.cell), &fields, sort);
    fields[shape.tail] = program.call(function, &[tail, end]);
    [[empty, end], [before, program.make(&Op::Build(shape.cell), &fields, sort)]]
}

fn is_append(program: &mut Program, function: usize) -> bool {
    let own = program.functions[function].clone();
    let Some(shape) = sequence(program, own.result) else { return false };
    own.parameters == [own.result; 2]
        && own.decreasing == Some(0)
        && program.unfolding(function) == Unfolding::Eager
        && cases_of_append(program, function, shape).into_iter().all(|[start, joined]| {
            let end = program.var(1, own.result);
            let call = program.call(function, &[start, end]);
            Branch::new(program).simplify(call) == joined
        })
}

impl Search<'_> {
    /// Finds the program's own functions that join lists.
    pub(super) fn find_appends(&mut self) {
        for function in 0..self.problem.program.functions.len() {
            if is_append(&mut self.problem.program, function) {
                self.learn_append(function);
            }
        }
    }

    fn known_append(&self, sort: Sort) -> Option<usize> {
        self.appends.iter().copied().find(|&own| self.problem.program.functions[own].result == sort)
    }

    /// The function that joins lists of this sort. It is defined if the program has none.
    pub(super) fn append_for(&mut self, sort: Sort) -> Option<usize> {
        let shape = sequence(&self.problem.program, sort)?;
        self.known_append(sort).or_else(|| {
            let function = self.declare("append", vec![sort; 2], sort);
            let program = &mut self.problem.program;
            let [[_, end], [cell, joined]] = cases_of_append(program, function, shape);
            let start = program.var(0, sort);
            let cell = program.node(cell).clone();
            let fields = cell.args.iter().copied().enumerate();
            let pairs = fields
                .map(|(at, field)| (field, program.field(shape.cell, at, start)))
                .collect_vec();
            let (goes_on, joined) =
                (program.is(shape.cell, start), program.substitute(joined, &pairs));
            let body = program.choose(goes_on, joined, end);
            self.define(&[(function, body)]).then(|| self.learn_append(function))?;
            Some(function)
        })
    }

    fn learn_append(&mut self, append: usize) {
        let program = &mut self.problem.program;
        let sort = program.functions[append].result;
        let shape = sequence(program, sort).expect("it joins lists");
        let [a, b, c] = [0, 1, 2].map(|number| program.var(number, sort));
        let empty = program.make(&Op::Build(1 - shape.cell), &[], sort);
        let mut join = |start, end| program.call(append, &[start, end]);
        let (both, later, alone) = (join(a, b), join(b, c), join(a, empty));
        let mut rules = vec![[alone, a], [join(both, c), join(a, later)]];
        let [has_a, has_b, has_any] = [a, b, both].map(|list| program.is(1, list));
        let either = if shape.cell == 1 {
            program.choose(has_b, Term::TRUE, has_a)
        } else {
            program.all(&[has_b, has_a])
        };
        rules.push([has_any, either]);
        if program.unfolding.contains(&Unfolding::Never) {
            let [of_a, of_b, of_empty, of_both] =
                [a, b, empty, both].map(|list| program.make(&Op::Size, &[list], Sort::Int));
            rules.push([of_both, program.sum(0, &[(of_a, 1), (of_b, 1), (of_empty, -1)])]);
        }
        self.appends.push(append);
        for rule in rules {
            self.adopt(&[(rule, both)]);
        }
        let program = &self.problem.program;
        let walks_it = |own: &mut usize| program.functions[*own].parameters.contains(&sort);
        for function in self.studied.extract_if(.., walks_it).collect_vec() {
            if !self.distributing.contains(&function) {
                self.learn_laws(function);
            }
        }
    }

    /// Whether two terms have the same value on every sample.
    pub(super) fn seem_equal(&mut self, a: Term, b: Term) -> bool {
        let program = &mut self.problem.program;
        let equation = program.equal(a, b);
        self.quick_tester.is_likely(program, equation) && self.tester.is_likely(program, equation)
    }

    pub(super) fn learn_laws(&mut self, function: usize) {
        self.studied.push(function);
        if self.distribute(function).is_some() {
            self.distributing.push(function);
            for other in self.distributing.clone() {
                self.see_through(function, other);
                (other != function).then(|| self.see_through(other, function));
            }
        }
        self.learn_to_pop(function);
    }

    /// Learns that `outer` is blind to what `inner` does to a list, or undoes it, as with reversing.
    fn see_through(&mut self, outer: usize, inner: usize) -> Option<()> {
        let program = &mut self.problem.program;
        let parameters = program.parameters(outer);
        let list = parameters[program.functions[outer].decreasing?];
        let own = &program.functions[inner];
        (own.parameters == [program.sort(list)] && own.result == program.sort(list))
            .then_some(())?;
        let (plain, changed) = (program.call(outer, &parameters), program.call(inner, &[list]));
        let nest = program.substitute(plain, &[(list, changed)]);
        let guesses = [plain, list].into_iter().take(if outer == inner { 2 } else { 1 });
        let guess = guesses.into_iter().find(|&guess| self.seem_equal(nest, guess))?;
        self.adopt(&[([nest, guess], changed)]).then_some(())
    }

    /// Learns what this function makes of two lists joined, if it walks one.
    fn distribute(&mut self, function: usize) -> Option<()> {
        let program = &self.problem.program;
        let own = program.functions[function].clone();
        let position =
            own.decreasing.filter(|_| program.unfolding(function) == Unfolding::Eager)?;
        let sort = own.parameters[position];
        let append = self.known_append(sort).filter(|_| !self.appends.contains(&function))?;
        let program = &mut self.problem.program;
        let parameters = program.parameters(function);
        let (a, b) = (parameters[position], program.var(parameters.len() as u32, sort));
        let (of_a, both) = (program.call(function, &parameters), program.call(append, &[a, b]));
        let of_both = program.substitute(of_a, &[(a, both)]);
        let mut guesses = self.in_turn(of_a, [a, b]);
        guesses.extend(self.side_by_side(of_a, [a, b]));
        let mut tries = 0..2;
        // Small samples never overflow, so they would bear out any guess about an accumulator's safety.
        if self.problem.advice.is_safety(function) {
            let varying = (0..parameters.len()).filter(|&at| self.measures.varies(function, at));
            (varying.count() == 1).then(|| tries.next())?;
        }
        let mut is_law = |&guess: &Term| {
            self.seem_equal(of_both, guess)
                && tries.next().is_some()
                && self.adopt(&[([of_both, guess], of_a)])
        };
        guesses.iter().find(|guess| is_law(guess)).map(drop)
    }

    /// Ways to combine the results for two lists, where neither depends on the other.
    fn side_by_side(&mut self, of_a: Term, [a, b]: [Term; 2]) -> Vec<Term> {
        let program = &mut self.problem.program;
        let (of_b, result) = (program.substitute(of_a, &[(a, b)]), program.sort(of_a));
        let mut guesses = Vec::new();
        match result {
            Sort::Bool => {
                guesses.extend([program.all(&[of_a, of_b]), program.choose(of_a, Term::TRUE, of_b)])
            }
            Sort::Int => {
                let rises = program.at_most(of_a, of_b);
                guesses
                    .extend([[of_b, of_a], [of_a, of_b]].map(|[x, y]| program.choose(rises, x, y)));
            }
            _ if program.variants(result).len() == 2 => {
                let is_second = program.is(1, of_a);
                guesses.extend(
                    [[of_b, of_a], [of_a, of_b]].map(|[x, y]| program.choose(is_second, x, y)),
                );
            }
            _ => {}
        }
        let mut from_the_end = vec![of_b];
        if result == program.sort(a) {
            from_the_end.extend(self.joined(a, of_b));
        }
        let program = &mut self.problem.program;
        let shape = sequence(program, program.sort(a)).expect("it can be joined");
        let has_b = program.is(shape.cell, b);
        guesses.extend(from_the_end.into_iter().map(|end| program.choose(has_b, end, of_a)));
        let sums = [self.joined(of_a, of_b), self.joined(of_b, of_a)];
        sums.into_iter().flatten().chain(guesses).collect_vec()
    }

    /// Ways for a loop to go through the second list from the state in which it left the first,
    /// unless it stopped there.
    fn in_turn(&mut self, of_a: Term, [a, b]: [Term; 2]) -> Vec<Term> {
        let program = &mut self.problem.program;
        let node = program.node(of_a).clone();
        let Op::Call(function) = node.op else { return Vec::new() };
        let siblings: Vec<usize> = (0..self.bodies.len())
            .filter(|&other| {
                program.functions[other].parameters == program.functions[function].parameters
                    && self.graph.reaches[other][other]
                    && program.unfolding(other) == Unfolding::Eager
            })
            .collect_vec();
        let siblings: Vec<Term> =
            siblings.iter().map(|&own| program.call(own, &node.args)).collect_vec();
        let mut later = vec![vec![(a, b)]];
        for (position, &state) in node.args.iter().enumerate() {
            if state != a && self.measures.varies(function, position) {
                let sort = program.sort(state);
                let mut finals = siblings.clone();
                finals.retain(|&own| program.sort(own) == sort);
                let with = |pairs: &Vec<(Term, Term)>| {
                    finals.iter().map(|&own| [&pairs[..], &[(state, own)]].concat()).collect_vec()
                };
                later = later.iter().flat_map(with).take(4).collect_vec();
            }
        }
        later.retain(|pairs| pairs.len() > 1);
        let mut guesses = Vec::new();
        for pairs in later {
            let going_on = program.substitute(of_a, &pairs);
            guesses.push(going_on);
            for &own in &siblings {
                let test = match program.variants(program.sort(own)).len() {
                    _ if program.sort(own) == Sort::Bool => own,
                    2 if sequence(program, program.sort(own)).is_none() => program.is(1, own),
                    _ => continue,
                };
                let stopped = |truth| if test == of_a { Term::truth(truth) } else { of_a };
                guesses.push(program.choose(test, stopped(true), going_on));
                guesses.push(program.choose(test, going_on, stopped(false)));
            }
        }
        guesses
    }

    /// Learns that a list is all but its last element joined to that element, if this function and
    /// some other give those.
    fn learn_to_pop(&mut self, start: usize) -> Option<()> {
        let own = self.problem.program.functions[start].clone();
        let append = self.known_append(own.result).filter(|_| own.parameters == [own.result])?;
        let (program, sort) = (&mut self.problem.program, own.result);
        let element = crate::sorts::is_list(program, sort)
            .then(|| program.variants(sort)[1].fields[0].sort)?;
        let list = program.var(self.measures.fixed, sort);
        let (before, empty) =
            (program.call(start, &[list]), program.make(&Op::Build(0), &[], sort));
        for last in 0..program.functions.len() {
            let program = &mut self.problem.program;
            if program.functions[last].parameters != [sort]
                || program.functions[last].result != element
            {
                continue;
            }
            let last = program.call(last, &[list]);
            let end = program.make(&Op::Build(1), &[last, empty], sort);
            let (whole, has_any) = (program.call(append, &[before, end]), program.is(1, list));
            let is_whole = program.equal(whole, list);
            let statement = program.implies(has_any, is_whole);
            if self.quick_tester.is_likely(program, statement) {
                let guess =
                    Candidate::new(program, list, statement, &[before], self.measures.fixed);
                self.admit(vec![guess.of_any_shape()]);
            }
        }
        Some(())
    }
}
