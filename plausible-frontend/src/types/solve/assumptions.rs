//! The bounds of the function being read, as rustc has them: with a value for each projection that
//! has one.

use super::{Answer, Solver};
use crate::index::Item;
use crate::syntax::{Token, TokenKind};
use crate::types::{Goal, Head, Ty, generics_of, has_stand_in, may_be_alias, maybe_unsized};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;

fn is_generic(ty: &Ty) -> bool {
    ty.any(&|part| matches!(part.head, Head::Parameter(_)))
}

fn names_lifetime(item: &Item) -> bool {
    let is_it =
        |own: &Token| matches!(&own.kind, TokenKind::Lifetime(name) if &*name.text != "static");
    item.raw.head().iter().any(is_it)
}

/// Fails if the model may take an argument of a user's trait for another type, or another for it.
pub(super) fn ensure_arguments_are_exact(goal: &Goal) -> Read<()> {
    let Goal::Implements(of, args) = goal else { return Ok(()) };
    match args[1..].iter().find(|arg| has_stand_in(arg) || arg.any(&may_be_alias)) {
        Some(arg) if !of.is_std() => {
            Err(Unread::construct(format!("the bound `{}<{arg}>`", of.name())))
        }
        _ => Ok(()),
    }
}

/// Such a bound hides what a pointer or a list of `std` leads to, and we never ask for that.
fn ensure_nothing_built_in_is_hidden(goal: &Goal) -> Read<()> {
    let Goal::Implements(of, args) = goal else { return Ok(()) };
    let is_users = matches!(args[0].head, Head::Parameter(_) | Head::Projection(_))
        || args[0].item().is_some_and(|item| !item.is_std());
    match !is_users && (of.is("Deref") || of.is("Index")) {
        true => Err(Unread::construct(format!("a `where` clause on `{}`", args[0]))),
        false => Ok(()),
    }
}

impl Solver {
    pub fn assume_bounds_of(&mut self, item: &Item) -> Read<()> {
        self.assumed = Goal::elaborated(generics_of(item)?.goals.clone())?;
        self.maybe_unsized = maybe_unsized(item)?;
        if item.is_std() {
            return Ok(());
        }
        self.assumed = self.normal_assumptions()?;
        // rustc makes one pass, and we could not tell what it leaves undone.
        if self.normal_assumptions()? != self.assumed {
            return Err(Unread::construct("a `where` clause whose type hangs on another's"));
        }
        self.ensure_bounds_are_generic()?;
        self.assumed.iter().try_for_each(ensure_arguments_are_exact)?;
        self.assumed.iter().try_for_each(ensure_nothing_built_in_is_hidden)?;
        self.ensure_bounded_types_are_exact()
    }

    fn normal_assumptions(&mut self) -> Read<Vec<Goal>> {
        let mut goals = Vec::new();
        for goal in self.assumed.clone() {
            let goal = match goal {
                Goal::Implements(of, args) => Goal::Implements(of, self.all_normal(&args)?.into()),
                Goal::Equals(projection, value) => {
                    let args = self.all_normal(&projection.args)?;
                    Goal::Equals(Ty::new(projection.head, args), value)
                }
                Goal::Foreign(ty, name) => Goal::Foreign(self.normal(&ty)?, name),
            };
            goals.extend((!self.is_trivial(&goal) && !goals.contains(&goal)).then_some(goal));
        }
        Ok(goals)
    }

    /// Whether it says no more than an `impl`, which rustc then prefers. A lifetime would count.
    fn is_trivial(&self, goal: &Goal) -> bool {
        let Goal::Implements(of, args) = goal else { return false };
        let is_plain = |item: &Item| !names_lifetime(item);
        match &args[..] {
            [only] if of.is("Sized") => {
                !matches!(only.head, Head::Parameter(_) | Head::Projection(_))
                    && (!is_generic(only) || self.is_surely_sized(only))
            }
            [only] => only.args.is_empty() && only.item().is_some_and(is_plain) && is_plain(of),
            _ => false,
        }
    }

    fn all_normal(&mut self, types: &[Ty]) -> Read<Vec<Ty>> {
        types.iter().map(|ty| self.normal(ty)).try_collect_vec()
    }

    fn normal(&mut self, ty: &Ty) -> Read<Ty> {
        self.probe(|solver| {
            let normal = solver.normalized(ty);
            match solver.evaluate(0)? != Answer::No && !solver.resolved(&normal).is_open() {
                true => Ok(solver.resolved(&normal)),
                false => Err(Unread::construct(format!("a `where` clause on `{ty}`"))),
            }
        })
    }

    /// Fails on a bound about no type parameter, which rustc may or may not infer types from.
    fn ensure_bounds_are_generic(&self) -> Read<()> {
        let is_global =
            |goal: &Goal| matches!(goal, Goal::Implements(_, args) if !args.iter().any(is_generic));
        match self.assumed.iter().any(is_global) {
            true => Err(Unread::construct("a `where` clause about no type parameter")),
            false => Ok(()),
        }
    }

    /// Fails on a bound on a type that the model may take for another, or another for it.
    fn ensure_bounded_types_are_exact(&self) -> Read<()> {
        let is_loose = |ty: &&Ty| {
            !matches!(ty.head, Head::Projection(_))
                && (ty.any(&may_be_alias) || (has_stand_in(ty) && !ty.args.is_empty()))
        };
        let loose = self.assumed.iter().map(Goal::subject).find(is_loose);
        loose.map_or(Ok(()), |ty| Err(Unread::construct(format!("a `where` clause on `{ty}`"))))
    }
}
