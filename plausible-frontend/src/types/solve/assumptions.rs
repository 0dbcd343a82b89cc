//! The bounds of the function being read.
//!
//! A bound hides the `impl`s that it overlaps, by rules that are rustc's own and change with its
//! versions. So one is read only where it has none to hide, or hides nothing that they define.

use super::{Answer, Solver};
use crate::index::Item;
use crate::syntax::ast::ItemKind;
use crate::types::{
    Goal, Head, Ty, generics_of, has_stand_in, is_call_trait, may_be_alias, maybe_unsized,
};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;

fn is_generic(ty: &Ty) -> bool {
    ty.any(&|part| matches!(part.head, Head::Parameter(_)))
}

/// Whether only bounds tell what it is.
fn is_abstract(ty: &Ty) -> bool {
    matches!(ty.head, Head::Parameter(_) | Head::Projection(_))
}

/// Whether the model may take it for another type, or another for it.
fn is_inexact(ty: &Ty) -> bool {
    has_stand_in(ty) || ty.any(&may_be_alias)
}

fn clause_on(ty: &Ty) -> Unread {
    Unread::construct(format!("a `where` clause on `{ty}`"))
}

fn has_associated_types(of: &Item) -> Read<bool> {
    Ok(of.members()?.iter().any(|member| member.kind() == ItemKind::Alias))
}

/// Else the bound may be confused with a user's `impl` for every type, or with one that gives an
/// associated type another value.
pub(super) fn ensure_arguments_are_exact(goal: &Goal) -> Read<()> {
    let Goal::Implements(of, args) = goal else { return Ok(()) };
    match args[1..].iter().find(|arg| is_inexact(arg)) {
        Some(arg) if !of.is_std() || (has_associated_types(of)? && !is_call_trait(of)) => {
            Err(Unread::construct(format!("the bound `{}<{arg}>`", of.name())))
        }
        _ => Ok(()),
    }
}

fn ensure_hides_nothing(goal: &Goal) -> Read<()> {
    let subject = goal.subject();
    let is_lent = subject.is_reference() && is_abstract(&subject.args[0]);
    let hides_nothing = match goal {
        _ if is_abstract(subject) => true,
        // Its supertraits are not known.
        Goal::Foreign(..) => false,
        Goal::Equals(..) => is_lent,
        Goal::Implements(_, args) if !args.iter().any(is_generic) => {
            return Err(Unread::construct("a `where` clause about no type parameter"));
        }
        // We never ask what a reference leads to.
        Goal::Implements(of, _) if is_lent => !of.is("Deref"),
        Goal::Implements(of, args) => {
            // As in `u8: TryFrom<T>`, where only a bound could tell more.
            let hangs_on_argument = subject.args.is_empty() && args[1..].iter().any(is_abstract);
            !args.iter().any(is_inexact) && (hangs_on_argument || !has_associated_types(of)?)
        }
    };
    if hides_nothing { ensure_arguments_are_exact(goal) } else { Err(clause_on(subject)) }
}

impl Solver {
    pub fn assume_bounds_of(&mut self, item: &Item) -> Read<()> {
        self.assumed = Goal::elaborated(generics_of(item)?.goals.clone())?;
        self.maybe_unsized = maybe_unsized(item)?;
        if item.is_std() {
            return Ok(());
        }
        let all = std::mem::take(&mut self.assumed);
        self.assumed = all.into_iter().filter(|goal| !self.is_trivial(goal)).collect_vec();
        let mut goals = Vec::new();
        for goal in self.assumed.clone() {
            let goal = self.with_normal_arguments(goal)?;
            if !goals.contains(&goal) {
                ensure_hides_nothing(&goal)?;
                goals.push(goal);
            }
        }
        self.assumed = goals;
        Ok(())
    }

    /// Fails if the bounded type is another name for some type.
    fn with_normal_arguments(&mut self, goal: Goal) -> Read<Goal> {
        if self.normal(goal.subject())? != *goal.subject() {
            return Err(clause_on(goal.subject()));
        }
        let mut all_normal = |args: &[Ty]| args.iter().map(|ty| self.normal(ty)).try_collect_vec();
        Ok(match goal {
            Goal::Implements(of, args) => Goal::Implements(of, all_normal(&args)?.into()),
            Goal::Equals(Ty { head, args }, value) => {
                Goal::Equals(Ty::new(head, all_normal(&args)?), value)
            }
            foreign @ Goal::Foreign(..) => foreign,
        })
    }

    /// With a value for each projection that has one.
    fn normal(&mut self, ty: &Ty) -> Read<Ty> {
        self.probe(|solver| {
            let normal = solver.normalized(ty);
            match solver.evaluate(0)? != Answer::No && !solver.resolved(&normal).is_open() {
                true => Ok(solver.resolved(&normal)),
                false => Err(clause_on(ty)),
            }
        })
    }

    /// Whether it says no more than an `impl`, which rustc then prefers. A lifetime would count.
    fn is_trivial(&self, goal: &Goal) -> bool {
        let (of, args) = match goal {
            Goal::Implements(of, args) => (of, args),
            Goal::Equals(Ty { head: Head::Projection(member), args }, value)
                if !is_generic(value) =>
            {
                (member.owner.as_ref().unwrap_or(member), args)
            }
            _ => return false,
        };
        let is_plain = |item: &Item| !item.is_std() && !item.names_lifetime();
        match &args[..] {
            [only] if of.is("Sized") => {
                !is_abstract(only) && (!is_generic(only) || self.is_surely_sized(only))
            }
            [only] => {
                only.args.is_empty() && only.item().is_some_and(is_plain) && !of.names_lifetime()
            }
            _ => false,
        }
    }
}
