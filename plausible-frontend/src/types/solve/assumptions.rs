//! The bounds of the function being read, as rustc has them: with a value for each projection that
//! has one.

use super::{Answer, Solver};
use crate::index::Item;
use crate::types::{Goal, Head, Ty, generics_of, has_stand_in, may_be_alias, maybe_unsized};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;

fn is_generic(ty: &Ty) -> bool {
    ty.any(&|part| matches!(part.head, Head::Parameter(_)))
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
            // This one says no more than an `impl`, which rustc prefers.
            let is_trivial = matches!(&goal, Goal::Implements(_, args)
                if matches!(&args[..], [only] if only.item().is_some() && only.args.is_empty()));
            goals.extend((!is_trivial && !goals.contains(&goal)).then_some(goal));
        }
        Ok(goals)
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
        let is_global = |goal: &Goal| matches!(goal, Goal::Implements(of, args) if !of.is("Sized") && !args.iter().any(is_generic));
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
