//! Choices between `impl`s that rustc may have made sooner than we did.
//!
//! It rules out an `impl` whose bounds fail, and the one that is left may then give a number its type
//! or coerce an argument. We cannot decide every bound, so the `impl` that we end with must be one
//! that rustc could not have ruled out.

use super::{Answer, Solver, Source};
use crate::index::Item;
use crate::syntax::Token;
use crate::types::{Goal, Head, Ty, generics_of, has_stand_in, signature_of};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;

impl Solver {
    /// Notes the goals with several answers, where `guessed` is about to be guessed.
    pub fn note_contests(&mut self, guessed: impl Fn(&Ty) -> bool) {
        let is_contest = |goal: &&Goal| {
            matches!(goal, Goal::Implements(_, args) if !self.is_unknown(&args[0])
                && args.iter().any(|arg| self.resolved(arg).any(&guessed)))
        };
        let contests = self.pending.iter().filter(is_contest).cloned().collect_vec();
        self.contests.extend(contests);
    }

    pub fn ensure_contests_are_won(&mut self) -> Read<()> {
        for goal in std::mem::take(&mut self.contests) {
            if let Goal::Implements(of, args) = goal
                && self.probe(|solver| solver.is_won(&of, &args)) != Ok(true)
            {
                return Err(Unread::untyped(format!("which `impl {}` is meant", of.name())));
            }
        }
        Ok(())
    }

    fn is_won(&mut self, of: &Item, args: &[Ty]) -> Read<bool> {
        self.excess = None;
        // rustc ranks and merges the bounds that are declared with a type, which we do not.
        let is_of_it = |goal: &Goal| matches!(goal, Goal::Implements(own, _) if own == of);
        if self.known_of(&args[0])?[self.assumed.len()..].iter().any(is_of_it) {
            return Ok(false);
        }
        Ok(match self.select(of, args, 0)? {
            Ok(Source::Impl(item, _)) if !item.is_std() => {
                self.evaluate(0)? == Answer::Yes && self.excess.is_none()
            }
            // rustc passes over a bound for one lifetime, where all are asked for.
            Ok(Source::Assumed) => {
                let may_borrow = |part: &Ty| part.is_reference() || part.item().is_some();
                self.excess.is_none()
                    && !args[1..].iter().any(|arg| self.resolved(arg).any(&may_borrow))
            }
            Ok(_) => true,
            Err(_) => false,
        })
    }

    /// Whether a user's `impl` may be for these arguments, on a condition that we may misjudge.
    pub fn may_hang_on_condition(&mut self, item: &Item, args: &[Ty]) -> Read<bool> {
        Ok(is_conditional(item)? && self.probe(|solver| solver.enter(item, args))?.is_some())
    }

    /// Notes if an `impl` with these arguments may fit only because we erase a difference: between
    /// lifetimes, or between the real types of a stand-in that it names or meets twice.
    pub fn note_loose_fit(&mut self, item: &Item, args: &[Ty]) -> Read<()> {
        let signature = signature_of(item)?;
        let is_repeated = |index: usize| {
            let (mut parts, mut count) = (signature.header().iter().collect_vec(), 0);
            while let Some(part) = parts.pop() {
                count += usize::from(part.head == Head::Parameter(index));
                parts.extend(part.args.iter());
            }
            count > 1
        };
        let is_loose = |at: usize| is_repeated(at) && has_stand_in(&self.resolved(&args[at]));
        let is_narrower = !item.is_std() && (has_binder(item.raw.head()) || names_stand_in(item)?);
        if is_narrower || (0..args.len()).any(is_loose) {
            self.excess = Some(Unread::untyped("whether an `impl` applies").at(item.raw.place()));
        }
        Ok(())
    }

    /// Those of these `impl`s whose bounds may hold. One that fails only for want of something in
    /// the model stays, unless another surely applies.
    pub(super) fn winnowed(&mut self, impls: Vec<Item>, args: &[Ty], depth: u32) -> Vec<Item> {
        let (earlier_gap, mut excess) = (self.gap.take(), self.excess.take());
        let (mut kept, mut undecided, mut is_settled) = (Vec::new(), Vec::new(), false);
        for item in impls {
            let answer = self.probe(|solver| solver.applies(&item, args, depth));
            is_settled |= answer == Ok(Answer::Yes) && self.excess.is_none();
            excess = self.excess.take().or(excess);
            match (answer, self.gap.take()) {
                (Ok(Answer::No), gap) => undecided.extend(gap.map(|gap| (item, gap))),
                _ => kept.push(item),
            }
        }
        let (is_open, is_contested) =
            (args.iter().any(Ty::is_open), !kept.is_empty() && !is_settled);
        let is_users = |item: &Item| !item.is_std();
        let has_users = kept.iter().any(is_users);
        let stays = |item: &&Item| match is_users(item) {
            true => is_open || is_contested,
            false => has_users && is_contested,
        };
        kept.extend(undecided.iter().map(|(item, _)| item).filter(stays).cloned());
        self.gap = undecided.pop().map(|(_, gap)| gap).filter(|_| kept.is_empty()).or(earlier_gap);
        self.excess = excess;
        kept
    }
}

/// Whether it is a user's `impl` that a matching header does not settle.
pub fn is_conditional(item: &Item) -> Read<bool> {
    let is_bound = |goal: &Goal| !matches!(goal, Goal::Implements(of, _) if of.is("Sized"));
    Ok(!item.is_std() && (generics_of(item)?.goals.iter().any(is_bound) || names_stand_in(item)?))
}

/// Whether it has a `for<'a>`, which an `impl` for one lifetime does not meet.
fn has_binder(tokens: &[Token]) -> bool {
    let binds = |pair: &[Token]| pair[0].word() == "for" && pair[1].is(b'<');
    tokens.windows(2).any(binds) || tokens.iter().any(|own| has_binder(own.inside()))
}

/// Whether its header names just one of the real types that a type of the model stands for.
fn names_stand_in(item: &Item) -> Read<bool> {
    Ok(signature_of(item)?.implemented.iter().any(|(_, header)| header.iter().any(has_stand_in)))
}
