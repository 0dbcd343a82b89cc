//! A second lowering, which proves nothing. In place of its obligations it keeps each test that the
//! source makes, even one whose outcome seems not to matter, so that the compiled code can be run
//! on both sides of it.

use super::claim::lower_for;
use super::compact::compact;
use super::sorts::concrete;
use super::values::Value;
use super::{Frame, Lowering, Run, Stop, unread};
use crate::check::tree::{Callee, Expr};
use crate::claim::Claim;
use crate::hints::functions_nearby;
use crate::index::{Item, Location};
use crate::syntax::Token;
use crate::types::{Head, Ty, generics_of, signature_of};
use plausible_lean::CollectVec;
use plausible_prover::Problem;
use plausible_prover::kernel::{Sort, Term};
use std::rc::Rc;

const MAX_NEARBY: usize = 4;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Purpose {
    #[default]
    Proving,
    Watching,
}

/// The claim as a problem for [`plausible_prover::aim`]. None if that is too large.
pub fn watched(claim: &Claim, location: &Location) -> Option<Problem> {
    lower_for(Purpose::Watching, claim, location).ok().map(|lowered| lowered.problem)
}

/// The same for some functions near the claim, each by itself. The claim may run them unseen.
pub fn watched_nearby(tokens: &[Token], location: &Location) -> Vec<Problem> {
    let alone = |function: &Item| {
        let mut lowering = Lowering { purpose: Purpose::Watching, ..Lowering::default() };
        lowering.function_alone(function).ok()?;
        compact(&mut lowering.problem, &mut []);
        Some(lowering.problem)
    };
    functions_nearby(tokens, location).iter().take(MAX_NEARBY).filter_map(alone).collect_vec()
}

impl Lowering {
    fn function_alone(&mut self, function: &Item) -> Run<()> {
        if generics_of(function)?.count > 0 {
            return unread("a generic function");
        }
        let callee = Callee { item: function.clone(), args: [].into() };
        let parameters = &signature_of(function)?.parameters;
        let is_pointer = |ty: &Ty| ty.head == Head::RefMut;
        let held = |ty: &Ty| concrete(if is_pointer(ty) { &ty.args[0] } else { ty });
        let types = parameters.iter().map(held).try_collect_vec()?;
        let (_, tests) = self.predicate(&types, |this, mut arguments| {
            for (argument, _) in
                arguments.iter_mut().zip(parameters).filter(|own| is_pointer(own.1))
            {
                this.store.push(std::mem::replace(argument, Value::slot(this.store.len())));
            }
            this.call(&callee, arguments).map(|_| Value::Term(Term::TRUE))
        })?;
        self.problem.safety = Some(tests);
        for (ty, number) in types.iter().zip(0..) {
            let variable = self.variable(String::new(), number, ty, None, None)?;
            self.problem.variables.push(variable);
        }
        Ok(())
    }

    /// A misreading may be what makes a side of the user's `if` look dead, so its tests count too.
    pub(super) fn watch_untaken(
        &mut self,
        condition: Term,
        [yes, no]: [&Expr; 2],
        frame: &Rc<Frame>,
    ) -> Run<()> {
        let is_users = !frame.instance.item.as_ref().is_some_and(Item::is_std);
        let untaken = match condition {
            _ if self.purpose != Purpose::Watching || !is_users => return Ok(()),
            Term::TRUE => no,
            Term::FALSE => yes,
            _ => return Ok(()),
        };
        let store = self.store.clone();
        let walked = self.region(|this| this.eval(untaken, frame));
        self.store = store;
        match walked {
            Ok((_, flow)) => self.require(flow.is_safe),
            Err(Stop::Replanned) => return Err(Stop::Replanned),
            Err(Stop::Unread(_) | Stop::Diverged) => {}
        }
        Ok(())
    }

    pub(super) fn watch(&mut self, test: Term) {
        let node = self.problem.program.node(test);
        if self.purpose == Purpose::Watching && node.sort == Sort::Bool && node.variables > 0 {
            let mark = self.problem.program.make(&Problem::WATCH, &[test], Sort::Bool);
            self.require(mark);
        }
    }
}
