//! The solver of trait goals.
//!
//! The program is known to compile, so the one `impl` that can apply is the right one. That a goal
//! does *not* hold is harder to know, since the model of `std` is incomplete; where a choice hangs
//! on that, the answer is an error.

mod assumptions;
mod contests;
mod implied;
mod open_numbers;
mod select;
mod unify;
mod unposed;
mod unsolved;

pub use contests::is_conditional;
pub use unify::Class;

use super::std_facts::{is_class, is_marker};
use super::{Generics, Goal, Head, Ty, generics_of, has_stand_in, signature_of};
use crate::index::{Crate, Item};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;
use std::rc::Rc;

const MAX_STEPS: u32 = 40_000;
const MAX_DEPTH: u32 = 14;
/// A bound on a projection may lead back to itself.
const MAX_DEPTH_OF_BOUNDS: u32 = 6;

/// In order, so that a conjunction is a minimum.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    No,
    /// It depends on types that are not known yet.
    Maybe,
    Yes,
}

/// Why a goal holds.
pub enum Source {
    Impl(Item, Vec<Ty>),
    Assumed,
    BuiltIn,
}

#[derive(Default)]
pub struct Solver {
    variables: Vec<(Option<Ty>, Class)>,
    trail: Vec<usize>,
    pub pending: Vec<Goal>,
    /// The bounds of the function being read.
    pub assumed: Vec<Goal>,
    /// Those of its parameters that need not be `Sized`.
    pub maybe_unsized: Vec<usize>,
    /// The crate of the function being read, and then the others whose types it has.
    pub nearby: Vec<Rc<Crate>>,
    /// Whether `impl`s were sought while an argument could still be any crate's.
    pub has_asked_openly: bool,
    /// The last goal that failed for want of an `impl` that the real `std` may have.
    pub gap: Option<Unread>,
    /// A goal that held by an `impl` that the real `std` may lack.
    pub excess: Option<Unread>,
    /// Goals that were taken to hold, since they have no methods to run.
    idle: Vec<Goal>,
    /// Goals that had several answers when a type in them was guessed.
    contests: Vec<Goal>,
    steps: u32,
}

/// For the type that a projection is of. If that is one too, its trait may bound the outer one.
fn ensure_no_clause_from_afar(ty: &Ty) -> Read<()> {
    let Head::Projection(member) = &ty.head else { return Ok(()) };
    let is_nested = |goal: &Goal| {
        let subject = goal.subject();
        matches!(subject.head, Head::Projection(_))
            && matches!(subject.args[0].head, Head::Projection(_))
    };
    match &member.owner {
        Some(of) if generics_of(of)?.goals.iter().any(is_nested) => {
            Err(Unread::construct(format!("the `where` clause of `{}`", of.name())))
        }
        _ => ensure_no_clause_from_afar(&ty.args[0]),
    }
}

impl Solver {
    /// Runs `attempt`, and then forgets what it learnt.
    pub fn probe<T>(&mut self, attempt: impl FnOnce(&mut Solver) -> T) -> T {
        let (variables, trail) = (self.variables.len(), self.trail.len());
        let (pending, idle) = (std::mem::take(&mut self.pending), self.idle.len());
        let result = attempt(self);
        self.idle.truncate(idle);
        for variable in self.trail.drain(trail..) {
            self.variables[variable].0 = None;
        }
        self.variables.truncate(variables);
        self.pending = pending;
        result
    }

    /// With a variable for each `_` and for each projection.
    pub fn normalized(&mut self, ty: &Ty) -> Ty {
        ty.map(&mut |part| match part.head {
            Head::Omitted => Some(self.fresh()),
            Head::Projection(_) => {
                let (value, projection) = (self.fresh(), self.inside_normalized(part));
                self.pending.push(Goal::Equals(projection, value.clone()));
                Some(value)
            }
            _ => None,
        })
    }

    fn inside_normalized(&mut self, ty: &Ty) -> Ty {
        Ty::new(ty.head.clone(), ty.args.iter().map(|arg| self.normalized(arg)).collect_vec())
    }

    pub fn instantiate(&mut self, ty: &Ty, args: &[Ty]) -> Ty {
        // The arguments are normal already, and may be projections that go no further.
        ty.map(&mut |part| match part.head {
            Head::Parameter(_) => Some(part.instantiate(args)),
            Head::Projection(_) => {
                let inner: Vec<Ty> =
                    part.args.iter().map(|arg| self.instantiate(arg, args)).collect_vec();
                let value = self.fresh();
                self.pending.push(Goal::Equals(Ty::new(part.head.clone(), inner), value.clone()));
                Some(value)
            }
            _ => None,
        })
    }

    pub fn require(&mut self, generics: &Generics, args: &[Ty]) {
        for goal in &generics.goals {
            let goal = match goal {
                Goal::Equals(projection, value) => {
                    let inner: Vec<Ty> =
                        projection.args.iter().map(|arg| self.instantiate(arg, args)).collect_vec();
                    Goal::Equals(
                        Ty::new(projection.head.clone(), inner),
                        self.instantiate(value, args),
                    )
                }
                other => other.map(|ty| self.instantiate(ty, args)),
            };
            self.pending.push(goal);
        }
    }

    /// Solves what can be solved. A goal that fails is an error.
    pub fn settle(&mut self) -> Read<()> {
        loop {
            let (goals, before) = (std::mem::take(&mut self.pending), self.trail.len());
            let (mut progressed, mut failure) = (false, None);
            for goal in goals {
                let is_idle = matches!(&goal, Goal::Foreign(..))
                    || matches!(&goal, Goal::Implements(of, _) if is_marker(of));
                self.idle.extend(is_idle.then(|| goal.clone()));
                match if is_idle { Ok(Answer::Yes) } else { self.step(&goal, 0) } {
                    Ok(Answer::Yes) => progressed = true,
                    Ok(Answer::Maybe) => self.pending.push(goal),
                    Ok(Answer::No) => failure = Some(self.unmet(&goal)),
                    Err(unread) => failure = Some(unread),
                }
            }
            failure.map_or(Ok(()), Err)?;
            if !progressed && self.trail.len() == before {
                return Ok(());
            }
        }
    }

    pub fn unmet(&self, goal: &Goal) -> Unread {
        Unread::construct(match goal.map(|ty| self.resolved(ty)) {
            // These traits are the model's own, and would mean nothing to the user.
            Goal::Implements(of, args) if is_class(&of) => {
                format!("this operation on `{}`", args[0])
            }
            Goal::Implements(of, args) if args.len() > 1 => {
                format!("`{}<{}>` for `{}`", of.name(), args[1], args[0])
            }
            Goal::Implements(of, args) => format!("`{}` for `{}`", of.name(), args[0]),
            Goal::Equals(projection, _) => format!("the type `{projection}`"),
            Goal::Foreign(ty, name) => format!("`{name}` for `{ty}`"),
        })
    }

    /// Whether all that is pending holds. It is for use inside a probe.
    pub fn evaluate(&mut self, depth: u32) -> Read<Answer> {
        let mut doubt = None;
        loop {
            let (goals, before) = (std::mem::take(&mut self.pending), self.trail.len());
            let mut open = Vec::new();
            for goal in goals {
                match self.step(&goal, depth + 1).and_then(|answer| {
                    if answer == Answer::Yes {
                        Ok((answer, self.evaluate_nested(depth)?))
                    } else {
                        Ok((answer, answer))
                    }
                }) {
                    Ok((_, Answer::No)) => return Ok(Answer::No),
                    Ok((Answer::Maybe, _)) => open.push(goal),
                    Ok(_) => open.append(&mut self.pending),
                    Err(unread) => doubt = Some(unread),
                }
                self.pending.clear();
            }
            self.pending = open;
            if self.pending.is_empty() || self.trail.len() == before {
                return doubt.map_or(
                    Ok(if self.pending.is_empty() { Answer::Yes } else { Answer::Maybe }),
                    Err,
                );
            }
        }
    }

    fn evaluate_nested(&mut self, depth: u32) -> Read<Answer> {
        match depth {
            _ if self.pending.is_empty() => Ok(Answer::Yes),
            MAX_DEPTH.. => Err(Unread::untyped("a trait goal that nests too deeply")),
            _ => self.evaluate(depth + 1),
        }
    }

    /// On `Yes`, what the goal rests on has been added to what is pending.
    fn step(&mut self, goal: &Goal, depth: u32) -> Read<Answer> {
        self.steps += 1;
        if self.steps > MAX_STEPS || depth > 2 * MAX_DEPTH {
            return Err(Unread::TOO_LARGE);
        }
        match goal {
            Goal::Implements(of, args) => {
                Ok(self.select(of, args, depth)?.map_or_else(|answer| answer, |_| Answer::Yes))
            }
            Goal::Equals(projection, value) => Ok(match self.project(projection, depth)? {
                Ok(actual) => self.equate(&actual, value, goal),
                Err(answer) => answer,
            }),
            Goal::Foreign(..) => Err(self.unmet(goal)),
        }
    }

    /// Where a stand-in is compared, the real types may be the same or not.
    fn equate(&mut self, actual: &Ty, value: &Ty, goal: &Goal) -> Answer {
        let [is_actual_loose, is_value_loose] =
            [actual, value].map(|ty| has_stand_in(&self.resolved(ty)));
        if self.unify(actual, value) {
            self.excess = self.excess.take().or(is_value_loose.then(|| self.unmet(goal)));
            return Answer::Yes;
        }
        if is_actual_loose || is_value_loose {
            self.gap = Some(self.unmet(goal));
        }
        Answer::No
    }

    /// What is assumed of a type: the function's bounds, and those declared on an opaque type.
    pub fn known_of(&self, ty: &Ty) -> Read<Vec<Goal>> {
        let ty = self.resolved(ty);
        let own = Ty::new(
            ty.head.clone(),
            (0..ty.args.len()).map(|index| Head::Parameter(index).into()).collect_vec(),
        );
        let declared = match &ty.head {
            Head::Projection(member) => {
                ensure_no_clause_from_afar(&ty.args[0])?;
                let mut bounds = Goal::of_bounds(member, &own, &member.header()?.traits, &ty.args)?;
                // A trait's `where Self::Name: Bound` is one more.
                for of in member.owner.iter() {
                    let generics = generics_of(of)?;
                    let about = generics.goals.iter().filter(|goal| *goal.subject() == own);
                    bounds.extend(about.map(|goal| goal.map(|part| part.instantiate(&ty.args))));
                }
                bounds
            }
            Head::Hidden(function, index) => Goal::of_bounds(
                function,
                &own,
                &function.header()?.impl_traits[*index].1,
                &ty.args,
            )?,
            _ => return Ok(self.assumed.clone()),
        };
        let declared = Goal::elaborated(declared)?;
        declared.iter().try_for_each(assumptions::ensure_arguments_are_exact)?;
        Ok([self.assumed.clone(), declared].concat())
    }

    /// Whether written arguments can be these, taking a projection either as it stands or at its value.
    fn matches(&mut self, written: &[Ty], args: &[Ty]) -> bool {
        written.len() == args.len()
            && written.iter().zip(args).all(|(written, arg)| {
                let normal = self.normalized(written);
                self.unify(&normal, arg)
            })
    }

    pub fn may_match(&mut self, written: &[Ty], args: &[Ty], depth: u32) -> bool {
        let is_rigid =
            written.iter().zip(args).all(|(written, arg)| *written == self.resolved(arg));
        if !is_rigid && depth >= MAX_DEPTH_OF_BOUNDS {
            self.gap = Some(Unread::untyped("a trait goal that nests too deeply"));
        }
        is_rigid
            || (depth < MAX_DEPTH_OF_BOUNDS
                && self.probe(|solver| {
                    solver.matches(written, args) && solver.evaluate(depth + 2) != Ok(Answer::No)
                }))
    }

    fn project(&mut self, projection: &Ty, depth: u32) -> Read<Result<Ty, Answer>> {
        let (Head::Projection(member), args) = (&projection.head, &projection.args) else {
            return Ok(Ok(projection.clone()));
        };
        let own = self.shallow(&args[0]);
        if self.is_unknown(&own) {
            return Ok(Err(Answer::Maybe));
        }
        let of = member.owner.as_ref().ok_or(Unread::not_found(member.name()))?;
        let mut known = self.known_of(&own)?;
        known.retain(|goal| matches!(goal, Goal::Equals(other, _) if other.head == projection.head && other.args[0].head == own.head && self.may_match(&other.args, args, depth)));
        if let [Goal::Equals(other, value), ..] = &known[..] {
            // A bound that gives this type no value may be the one that is meant.
            let is_open = args.iter().any(|arg| self.resolved(arg).is_open());
            let is_undecided = |solver: &mut Solver| {
                matches!(solver.select(of, args, depth), Ok(Err(Answer::Maybe)))
            };
            if known.iter().any(|goal| matches!(goal, Goal::Equals(another, _) if another != other))
                || (is_open && self.probe(is_undecided))
            {
                return Ok(Err(Answer::Maybe));
            }
            // rustc prefers a `where` clause. Which of the others it takes, we cannot tell.
            let is_clause = self.assumed.contains(&known[0]);
            let mut rivals = known.iter().filter(|goal| self.assumed.contains(goal) == is_clause);
            if rivals.any(|goal| *goal != known[0]) {
                return Err(Unread::untyped(format!("the type `{}`", self.resolved(projection))));
            }
            self.matches(&other.args[1..], &args[1..]);
            return Ok(Ok(self.normalized(value)));
        }
        Ok(Ok(match self.select(of, args, depth)? {
            Ok(Source::Impl(item, own_args)) => {
                let value =
                    item.member(member.name(), true)?.ok_or(Unread::not_found(member.name()))?;
                self.instantiate(&signature_of(&value)?.ty, &own_args)
            }
            Ok(Source::BuiltIn) if own.head == Head::Callable => own.args[1].clone(),
            Ok(Source::BuiltIn) => Head::Error.into(),
            Ok(Source::Assumed) => self.resolved(projection),
            Err(answer) => return Ok(Err(answer)),
        }))
    }
}
