//! Loops whose state is a sum, an extreme, a flag or a growing list.
//!
//! Such a loop is its first value combined with a function of the list alone, which needs far
//! simpler lemmas than a function with an accumulator.

use super::Lowering;
use super::loops::{Carried, Step};
use super::types::Ty;
use super::values::Role;
use plausible_prover::kernel::{Op, Sort, Term};

impl Lowering {
    /// The final value of a variable, over `step.whole` and the first values of the state.
    pub(super) fn closed_form(&mut self, step: &Step<'_>, state: &Carried) -> Option<Term> {
        if step.stops != Term::FALSE {
            return self.set_on_leaving(step, state);
        }
        match self.problem.program.sort(state.variable) {
            Sort::Bool => self.flag(step, state),
            Sort::Int => self.sum_of(step, state).or_else(|| {
                [true, false].into_iter().find_map(|is_max| self.extreme_of(step, state, is_max))
            }),
            _ => self.appended(step, state),
        }
    }

    /// A variable that is set only as the loop stops, and always to the same thing.
    fn set_on_leaving(&mut self, step: &Step<'_>, state: &Carried) -> Option<Term> {
        let first = self.current(state);
        let program = &mut self.problem.program;
        let candidates =
            program.subterms(&[state.next]).into_iter().chain([Term::TRUE, Term::FALSE]);
        let outer: Vec<Term> = candidates
            .filter(|&term| {
                program.node(term).variables <= step.base
                    && program.sort(term) == program.sort(first)
            })
            .collect();
        let value =
            outer.into_iter().find(|&value| self.select(step.stops, value, first) == state.next)?;
        let stopped = self.leaves(step, step.stops);
        Some(self.problem.program.choose(stopped, value, first))
    }

    /// `if condition { yes } else { no }`, with the branches pushed down to the condition's leaves,
    /// which is how folded runs come out.
    fn select(&mut self, condition: Term, yes: Term, no: Term) -> Term {
        let node = self.problem.program.node(condition).clone();
        if node.op != Op::If {
            return self.problem.program.choose(condition, yes, no);
        }
        let [when, otherwise] = [1, 2].map(|side| self.select(node.args[side], yes, no));
        self.problem.program.choose(node.args[0], when, otherwise)
    }

    /// Whether some element meets a condition.
    fn any(&mut self, step: &Step<'_>, condition: Term) -> Term {
        match condition {
            Term::TRUE => self.problem.program.is(1, step.whole),
            Term::FALSE => condition,
            _ => self.recurse(
                step,
                &format!("any_{}", step.name),
                &[condition],
                |this, terms, rest| {
                    [Term::FALSE, this.problem.program.choose(terms[0], Term::TRUE, rest)]
                },
            ),
        }
    }

    /// A boolean that, once it has one value, keeps it.
    fn flag(&mut self, step: &Step<'_>, state: &Carried) -> Option<Term> {
        let program = &mut self.problem.program;
        let [from_true, from_false] = [Term::TRUE, Term::FALSE]
            .map(|value| program.substitute(state.next, &[(state.variable, value)]));
        let (sticky, flips) = if from_true == Term::TRUE {
            (true, from_false)
        } else {
            (false, program.not(from_true))
        };
        if !step.is_stateless(program, flips) || (!sticky && from_false != Term::FALSE) {
            return None;
        }
        let flipped = self.any(step, flips);
        Some(self.problem.program.choose(flipped, Term::truth(sticky), state.variable))
    }

    /// Applies `leaf` under each `if` whose condition does not depend on the state.
    fn under_choices<const N: usize>(
        &mut self,
        step: &Step<'_>,
        term: Term,
        leaf: &dyn Fn(&mut Lowering, Term) -> Option<[Term; N]>,
    ) -> Option<[Term; N]> {
        let node = self.problem.program.node(term).clone();
        if node.op != Op::If || !step.is_stateless(&self.problem.program, node.args[0]) {
            return leaf(self, term).filter(|parts| {
                parts.iter().all(|&part| step.is_stateless(&self.problem.program, part))
            });
        }
        let (yes, no) = (
            self.under_choices(step, node.args[1], leaf)?,
            self.under_choices(step, node.args[2], leaf)?,
        );
        Some(std::array::from_fn(|index| {
            self.problem.program.choose(node.args[0], yes[index], no[index])
        }))
    }

    fn sum_of(&mut self, step: &Step<'_>, state: &Carried) -> Option<Term> {
        let [added] = self.under_choices(step, state.next, &|this, next| {
            Some([this.problem.program.minus(next, state.variable)])
        })?;
        let total = self.recurse(step, step.name, &[added], |this, terms, rest| {
            [this.problem.program.int(0), this.problem.program.sum(0, &[(terms[0], 1), (rest, 1)])]
        });
        Some(self.problem.program.sum(0, &[(state.variable, 1), (total, 1)]))
    }

    fn extreme_of(&mut self, step: &Step<'_>, state: &Carried, is_max: bool) -> Option<Term> {
        let (own, zero) = (state.variable, self.problem.program.int(0));
        let seen = match self.state.slots[state.slot].role {
            Role::Extreme { seen } => {
                step.carried.iter().find(|other| other.slot == seen)?.variable
            }
            _ => Term::TRUE,
        };
        let next = self.problem.program.substitute(state.next, &[(seen, Term::TRUE)]);
        let first = self.problem.program.substitute(state.next, &[(seen, Term::FALSE)]);
        let [counts, element] = self.under_choices(step, next, &|this, next| {
            let branches =
                this.problem.program.node(next).args.get(1..).unwrap_or_default().to_vec();
            let is_better = |&element: &Term| {
                next == this.extreme(is_max, own, element)
                    || next == this.extreme(is_max, element, own)
            };
            if next == own {
                Some([Term::FALSE, zero])
            } else {
                branches
                    .into_iter()
                    .filter(|&branch| branch != own)
                    .find(is_better)
                    .map(|element| [Term::TRUE, element])
            }
        })?;
        // The first element must be taken as the later ones are compared.
        if seen != Term::TRUE
            && self.under_choices(step, first, &|_, first| {
                Some(if first == own { [Term::FALSE, zero] } else { [Term::TRUE, first] })
            })? != [counts, element]
        {
            return None;
        }
        let any = self.any(step, counts);
        // No unsigned number is below 0, so 0 can stand for "none yet".
        let is_natural = is_max && matches!(state.ty, Ty::Int(int) if !int.signed);
        let best = if is_natural {
            self.recurse(step, step.name, &[element], |this, terms, rest| {
                [this.problem.program.int(0), this.extreme(true, terms[0], rest)]
            })
        } else {
            let any_later = self.problem.program.substitute(any, &[(step.whole, step.tail)]);
            self.recurse(
                step,
                step.name,
                &[element, counts, any_later, Term::truth(is_max)],
                |this, terms, rest| {
                    let better = this.extreme(terms[3] == Term::TRUE, terms[0], rest);
                    let counted = this.problem.program.choose(terms[2], better, terms[0]);
                    [
                        this.problem.program.int(0),
                        this.problem.program.choose(terms[1], counted, rest),
                    ]
                },
            )
        };
        let starts_at_zero = is_natural && seen == Term::TRUE && self.current(state) == zero;
        let with_first = if starts_at_zero { best } else { self.extreme(is_max, own, best) };
        let result = self.problem.program.choose(seen, with_first, best);
        Some(if is_natural { result } else { self.problem.program.choose(any, result, own) })
    }

    fn appended(&mut self, step: &Step<'_>, state: &Carried) -> Option<Term> {
        state.ty.element()?;
        let suffix = self.suffix(step, state.variable, state.next)?;
        let all = self.recurse(
            step,
            step.name,
            &[suffix, Term::truth(step.reversed)],
            |this, terms, rest| {
                let empty =
                    this.problem.program.make(&Op::Build(0), &[], this.problem.program.sort(rest));
                [
                    empty,
                    if terms[1] == Term::TRUE {
                        this.append(rest, terms[0])
                    } else {
                        this.append(terms[0], rest)
                    },
                ]
            },
        );
        Some(self.append(state.variable, all))
    }

    /// What `next` adds to the end of `list`.
    fn suffix(&mut self, step: &Step<'_>, list: Term, next: Term) -> Option<Term> {
        let sort = self.problem.program.sort(list);
        let append = self.helpers.get(&format!("append {sort:?}")).copied()?;
        let [suffix] = self.under_choices(step, next, &|this, next| {
            let node = this.problem.program.node(next).clone();
            match node.op {
                _ if next == list => Some([this.problem.program.make(&Op::Build(0), &[], sort)]),
                Op::Call(function) if function == append => this
                    .suffix(step, list, node.args[0])
                    .map(|start| [this.append(start, node.args[1])]),
                _ => None,
            }
        })?;
        Some(suffix)
    }

    /// One list after another.
    pub(super) fn append(&mut self, first: Term, second: Term) -> Term {
        let node = self.problem.program.node(first).clone();
        match (&node.op, &self.problem.program.node(second).op) {
            (Op::Build(0), _) => return second,
            _ if self.types.inferring => return first,
            (_, Op::Build(0)) => return first,
            (Op::Build(_), _) => {
                let rest = self.append(node.args[1], second);
                return self.problem.program.make(&node.op, &[node.args[0], rest], node.sort);
            }
            (Op::If, _) => {
                let [yes, no] = [1, 2].map(|side| self.append(node.args[side], second));
                return self.problem.program.choose(node.args[0], yes, no);
            }
            _ => {}
        }
        let key = format!("append {:?}", node.sort);
        let function = self.helpers.get(&key).copied().unwrap_or_else(|| {
            let function = self.add_function("append", vec![node.sort; 2], node.sort);
            let (lists, program) = (self.parameters_of(function), &mut self.problem.program);
            let [head, tail] = [0, 1].map(|field| program.field(1, field, lists[0]));
            let (has_head, rest) =
                (program.is(1, lists[0]), program.call(function, &[tail, lists[1]]));
            let joined = program.make(&Op::Build(1), &[head, rest], node.sort);
            program.functions[function].body = program.choose(has_head, joined, lists[1]);
            self.helpers.insert(key, function);
            function
        });
        self.problem.program.call(function, &[first, second])
    }
}
