//! Control flow. A region of code either goes on or leaves by one of its exits, each under its own
//! condition; those conditions exclude each other.

use super::values::Value;
use super::watching::Purpose;
use super::{Lowering, Run, Stop};
use crate::syntax::text_of;
use plausible_prover::kernel::{Op, Sort, Term};

/// The label of a panic, which nothing catches.
pub(super) const PANIC: usize = usize::MAX;

/// What has happened since the start of the current region.
pub(super) struct Flow {
    /// That no exit has been taken.
    pub(super) goes_on: Term,
    /// That nothing has overflowed or panicked.
    pub(super) is_safe: Term,
    pub(super) exits: Vec<Exit>,
}

#[derive(Clone)]
pub(super) struct Exit {
    pub(super) label: usize,
    pub(super) condition: Term,
    pub(super) store: Vec<Value>,
    pub(super) value: Value,
}

impl Default for Flow {
    fn default() -> Flow {
        Flow { goes_on: Term::TRUE, is_safe: Term::TRUE, exits: Vec::new() }
    }
}

impl Lowering {
    /// Runs some code as a region of its own. There is no value if it never goes on.
    pub(super) fn region(
        &mut self,
        code: impl FnOnce(&mut Lowering) -> Run<Value>,
    ) -> Run<(Option<Value>, Flow)> {
        let outer = std::mem::take(&mut self.flow);
        let value = code(self);
        let flow = std::mem::replace(&mut self.flow, outer);
        match value {
            Ok(value) => Ok((Some(value), flow)),
            Err(Stop::Diverged) => Ok((None, Flow { goes_on: Term::FALSE, ..flow })),
            Err(stop) => Err(stop),
        }
    }

    /// Adds a region to the current one.
    pub(super) fn absorb(&mut self, value: Option<Value>, inner: Flow) -> Run<Value> {
        self.require(inner.is_safe);
        for exit in inner.exits {
            let condition = self.and(self.flow.goes_on, exit.condition);
            let earlier = self
                .flow
                .exits
                .iter()
                .position(|earlier| earlier.label == exit.label)
                .map(|index| self.flow.exits.remove(index));
            let exit = match earlier {
                Some(earlier) => Exit {
                    condition: self.or(earlier.condition, condition),
                    ..self.merge_exits(earlier.condition, &earlier, &exit)
                },
                None => Exit { condition, ..exit },
            };
            self.flow.exits.push(exit);
        }
        self.flow.goes_on = self.and(self.flow.goes_on, inner.goes_on);
        value.ok_or(Stop::Diverged)
    }

    fn merge_stores(&mut self, condition: Term, yes: &[Value], no: &[Value]) -> Vec<Value> {
        let mut merged = Vec::with_capacity(yes.len());
        let mut at = 0;
        while at < yes.len() && at < no.len() {
            merged.push(if let (Value::Unset, only) = (&yes[at], &no[at]) {
                only.clone()
            } else {
                self.merge(condition, &yes[at], &no[at])
            });
            at += 1;
        }
        merged
    }

    fn merge_exits(&mut self, condition: Term, yes: &Exit, no: &Exit) -> Exit {
        Exit {
            label: yes.label,
            condition,
            store: self.merge_stores(condition, &yes.store, &no.store),
            value: self.merge(condition, &yes.value, &no.value),
        }
    }

    pub(super) fn branch(
        &mut self,
        condition: Term,
        yes: impl FnOnce(&mut Lowering) -> Run<Value>,
        no: impl FnOnce(&mut Lowering) -> Run<Value>,
    ) -> Run<Value> {
        match condition {
            Term::TRUE => return yes(self),
            Term::FALSE => return no(self),
            _ => self.watch(condition),
        }
        let before = self.store.clone();
        let yes = self.region(yes)?;
        let after_yes = std::mem::replace(&mut self.store, before);
        let no = self.region(no)?;
        self.join(condition, yes, after_yes, no)
    }

    fn join(
        &mut self,
        condition: Term,
        (yes, first): (Option<Value>, Flow),
        after_yes: Vec<Value>,
        (no, mut second): (Option<Value>, Flow),
    ) -> Run<Value> {
        let value = match (yes, no) {
            (Some(yes), Some(no)) => {
                let after_no = std::mem::take(&mut self.store);
                self.store = self.merge_stores(condition, &after_yes, &after_no);
                Some(self.merge(condition, &yes, &no))
            }
            (Some(yes), None) => {
                self.store = after_yes;
                Some(yes)
            }
            (None, no) => no,
        };
        let mut exits = Vec::new();
        for exit in first.exits {
            let other = second
                .exits
                .iter()
                .position(|other| other.label == exit.label)
                .map(|index| second.exits.remove(index));
            let taken = self.choose(
                condition,
                exit.condition,
                other.as_ref().map_or(Term::FALSE, |other| other.condition),
            );
            exits.push(Exit {
                condition: taken,
                ..if let Some(other) = other {
                    self.merge_exits(condition, &exit, &other)
                } else {
                    exit
                }
            });
        }
        exits.extend(second.exits.into_iter().map(|exit| Exit {
            condition: self.choose(condition, Term::FALSE, exit.condition),
            ..exit
        }));
        let flow = Flow {
            goes_on: self.choose(condition, first.goes_on, second.goes_on),
            is_safe: self.choose(condition, first.is_safe, second.is_safe),
            exits,
        };
        self.absorb(value, flow)
    }

    /// Runs some code, and goes on after it also where it jumps to this label.
    pub(super) fn labelled(
        &mut self,
        label: usize,
        code: impl FnOnce(&mut Lowering) -> Run<Value>,
    ) -> Run<Value> {
        let slots = self.store.len();
        let (mut value, mut flow) = self.region(code)?;
        if let Some(index) = flow.exits.iter().position(|exit| exit.label == label) {
            let exit = flow.exits.remove(index);
            value = Some(self.land(exit, value, &mut flow));
            self.store.truncate(slots);
        }
        self.absorb(value, flow)
    }

    /// Joins an exit, taken out of `flow`, to the way that goes on.
    pub(super) fn land(&mut self, exit: Exit, value: Option<Value>, flow: &mut Flow) -> Value {
        flow.goes_on =
            if flow.exits.is_empty() { Term::TRUE } else { self.or(exit.condition, flow.goes_on) };
        let Some(value) = value else {
            self.store = exit.store;
            return exit.value;
        };
        let own = std::mem::take(&mut self.store);
        self.store = self.merge_stores(exit.condition, &exit.store, &own);
        self.merge(exit.condition, &exit.value, &value)
    }

    pub(super) fn jump(&mut self, label: usize, value: Value) -> Run<Value> {
        let store = if label == PANIC { Vec::new() } else { self.store.clone() };
        let exits = vec![Exit { label, condition: Term::TRUE, store, value }];
        self.absorb(None, Flow { goes_on: Term::FALSE, is_safe: Term::TRUE, exits })
    }

    pub(super) fn panic(&mut self) -> Run<Value> {
        self.oblige(Term::FALSE);
        self.jump(PANIC, Value::Unset)
    }

    pub(super) fn require(&mut self, condition: Term) {
        if condition != Term::TRUE {
            let needed = self.problem.program.implies(self.flow.goes_on, condition);
            self.flow.is_safe = self.and(self.flow.is_safe, needed);
        }
    }

    /// Requires a condition, in the name of the operation that is being run.
    pub(super) fn oblige(&mut self, condition: Term) {
        if condition == Term::TRUE || self.purpose == Purpose::Watching {
            return;
        }
        let text: String = self
            .origin
            .text
            .as_deref()
            .map_or("an operation".to_owned(), |text| format!("`{}`", text_of(text)));
        let operation = (text, self.origin.place.to_string());
        let operations = &mut self.problem.operations;
        let site = operations.iter().position(|known| *known == operation).unwrap_or_else(|| {
            operations.push(operation);
            operations.len() - 1
        });
        let obligation = self.problem.program.make(&Op::Obligation(site), &[condition], Sort::Bool);
        self.require(obligation);
    }

    pub(super) fn new_labels(&mut self) -> usize {
        self.next_label += 1 << 16;
        self.next_label
    }
}
