//! Goals that rustc poses and we do not, since they hold whenever the program compiles: the supertraits
//! and clauses of a trait that is used, and the bounds of a type that is met. A bound in scope that fits
//! one of them gives it its types.

use super::Solver;
use crate::index::Item;
use crate::types::{Generics, Goal, Head, Ty, generics_of};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;

/// What a use of this trait or type requires, in terms of its own parameters.
fn implied_by(item: &Item) -> Read<Vec<Goal>> {
    let mut goals = Goal::elaborated(generics_of(item)?.goals.clone())?;
    goals.retain(|goal| matches!(goal, Goal::Implements(of, _) if of != item && !of.is("Sized")));
    Ok(goals)
}

impl Solver {
    /// For the traits that are used, each with its arguments, and the types that are met.
    pub fn ensure_implied_goals_agree(
        &mut self,
        mut uses: Vec<(Item, Vec<Ty>)>,
        types: &[Ty],
    ) -> Read<()> {
        let mut pending = types.iter().map(|ty| self.resolved(ty)).collect_vec();
        let is_rigid = |part: &Ty| matches!(part.head, Head::Parameter(_) | Head::Hidden(..));
        while let Some(ty) = pending.pop() {
            let item = match &ty.head {
                Head::Adt(item) if !item.is_std() => Some(item),
                Head::Projection(member) => member.owner.as_ref(),
                _ => None,
            };
            let own = item.map(|item| (item.clone(), ty.args.to_vec()));
            uses.extend(own.filter(|own| ty.any(&is_rigid) && !uses.contains(own)));
            pending.extend_from_slice(&ty.args);
        }
        uses.retain(|(_, args)| args.iter().any(|arg| self.resolved(arg).any(&is_rigid)));
        for (item, args) in uses {
            for goal in implied_by(&item)? {
                self.probe(|solver| solver.ensure_agrees(goal, &args))?;
            }
        }
        Ok(())
    }

    /// Fails if a bound of its trait is on a type like its own, and none is the goal itself.
    fn ensure_agrees(&mut self, goal: Goal, args: &[Ty]) -> Read<()> {
        self.require(&Generics { count: 0, goals: vec![goal] }, args);
        let Some(Goal::Implements(of, args)) = self.pending.pop() else { return Ok(()) };
        // Only the projections in it are left to solve.
        self.evaluate(0)?;
        let args = args.iter().map(|arg| self.resolved(arg)).collect_vec();
        let is_alike = |subject: &Ty| match subject.head {
            Head::Projection(_) | Head::Hidden(..) => *subject == args[0],
            _ => subject.head == args[0].head,
        };
        let mut bounds = Vec::new();
        for known in self.known_of(&args[0])? {
            match known {
                Goal::Implements(own, written) if own == of && is_alike(&written[0]) => {
                    bounds.push(written)
                }
                _ => {}
            }
        }
        match bounds.is_empty() || bounds.iter().any(|written| self.may_match(written, &args, 0)) {
            true => Ok(()),
            false => Err(Unread::untyped(format!("what a bound `{}` fixes", of.name()))),
        }
    }
}
