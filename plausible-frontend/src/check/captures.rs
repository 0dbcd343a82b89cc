//! What each closure does with the variables around it. rustc decides from that which parts of them
//! it captures, and how, whether or not the code is ever run.

use super::tree::{Binding, Body, Expr, Kind, Leg, Local, Pattern, Usage, Way};
use crate::types::{Head, Ty};
use plausible_lean::CollectVec;

enum Act {
    /// The variable, which has this type, is mentioned.
    Names(Ty),
    /// The place holds a reference.
    MayFollow,
    /// Its value, which has this type, is copied or moved.
    Takes(Ty),
    Changes,
    Calls,
}

struct Walk<'b> {
    body: &'b Body,
    acts: Vec<(Way, Act)>,
}

impl Way {
    fn then(&self, leg: Leg) -> Way {
        Way { local: self.local, legs: [&self.legs[..], &[leg]].concat() }
    }

    /// Whether the variable itself holds the place.
    fn is_owned(&self) -> bool {
        self.legs.iter().all(|leg| matches!(leg, Leg::Field(..)))
    }
}

/// The usage of each closure of a body, in order.
pub(super) fn usages(body: &Body) -> Vec<Usage> {
    let of_closure = |index: usize| {
        let mut walk = Walk { body, acts: Vec::new() };
        walk.value(&body.closures[index].function.value);
        usage(&walk.acts, body.closures[index].locals.start)
    };
    (0..body.closures.len()).map(of_closure).collect_vec()
}

fn usage(acts: &[(Way, Act)], first: Local) -> Usage {
    // What a closure changes it has borrowed uniquely, so nothing else replaces a part of that.
    let is_changed = |way: &Way| {
        acts.iter().any(|(own, act)| {
            matches!(act, Act::Changes) && own.local == way.local && way.legs.starts_with(&own.legs)
        })
    };
    let mut usage = Usage::default();
    for (way, act) in acts.iter().filter(|(way, _)| way.local < first) {
        match act {
            Act::Names(ty) if !usage.types.contains(ty) => usage.types.push(ty.clone()),
            Act::MayFollow if !usage.references.contains(way) && !is_changed(way) => {
                usage.references.push(way.clone())
            }
            Act::Takes(ty) if way.is_owned() => usage.taken.push((way.local, ty.clone())),
            Act::Calls if way.is_owned() => usage.called.push(way.clone()),
            _ => {}
        }
    }
    usage
}

impl Walk<'_> {
    fn note(&mut self, way: Option<&Way>, act: Act) {
        self.acts.extend(way.map(|way| (way.clone(), act)));
    }

    fn value(&mut self, expr: &Expr) {
        match &expr.kind {
            Kind::Local(_)
            | Kind::Temporary(..)
            | Kind::Field(..)
            | Kind::Deref(_)
            | Kind::Overloaded(..)
            | Kind::Unsize(_) => self.act(expr, Act::Takes(expr.ty.clone())),
            Kind::Int(_)
            | Kind::Bool(_)
            | Kind::Text(_)
            | Kind::Arbitrary
            | Kind::Constructor(_)
            | Kind::Function(_)
            | Kind::Panic(_) => {}
            Kind::Borrow(true, of) => self.act(of, Act::Changes),
            Kind::Borrow(false, of) => drop(self.place(of)),
            Kind::Assign(place, value) | Kind::Update(_, place, value, _) => {
                self.act(place, Act::Changes);
                self.value(value);
            }
            Kind::Apply(callee, arguments) => {
                self.act(callee, Act::Calls);
                arguments.iter().for_each(|argument| self.value(argument));
            }
            Kind::Closure(index) => self.inner_closure(*index),
            Kind::Let(pattern, scrutinee) => {
                let way = self.place(scrutinee);
                way.iter().for_each(|way| self.pattern(pattern, way));
            }
            Kind::Match(scrutinee, arms) => {
                let way = self.place(scrutinee);
                for arm in arms {
                    way.iter().for_each(|way| self.pattern(&arm.pattern, way));
                    arm.guard.iter().for_each(|guard| self.value(guard));
                    self.value(&arm.body);
                }
            }
            Kind::Build(_, fields, base) => {
                fields.iter().for_each(|(_, field)| self.value(field));
                base.iter().for_each(|base| self.value(base));
            }
            Kind::List(parts) | Kind::Call(_, parts, _) | Kind::Sequence(parts) => {
                parts.iter().for_each(|part| self.value(part))
            }
            Kind::If(condition, yes, no) => {
                [condition, yes, no].into_iter().for_each(|part| self.value(part))
            }
            Kind::For(own) => {
                self.value(&own.iterator);
                self.value(&own.body);
            }
            Kind::Repeat(part)
            | Kind::Cast(part, _)
            | Kind::Labelled(_, part)
            | Kind::Loop(_, part)
            | Kind::Jump(_, part)
            | Kind::Observe(_, part) => self.value(part),
        }
    }

    fn inner_closure(&mut self, index: usize) {
        let (closure, start) = (&self.body.closures[index], self.acts.len());
        self.value(&closure.function.value);
        for at in (start..self.acts.len()).filter(|_| closure.is_move) {
            if let (way, Act::Names(ty)) = &self.acts[at] {
                self.acts.push((way.clone(), Act::Takes(ty.clone())));
            }
        }
    }

    fn act(&mut self, place: &Expr, act: Act) {
        let way = self.place(place);
        self.note(way.as_ref(), act);
    }

    /// The way to a place, if nothing but fields and pointers lead there from a variable.
    fn place(&mut self, expr: &Expr) -> Option<Way> {
        let way = match &expr.kind {
            Kind::Local(local) => {
                let way = Way { local: *local, legs: Vec::new() };
                self.note(Some(&way), Act::Names(expr.ty.clone()));
                way
            }
            Kind::Field(base, index) => self.place(base)?.then(Leg::Field(0, *index)),
            Kind::Deref(base) => match (self.place(base)?, self.body.ty(&base.ty).head) {
                (way, Head::Ref) => way.then(Leg::Shared),
                (way, Head::RefMut) => way.then(Leg::Mutable),
                (way, _) => way,
            },
            Kind::Overloaded(_, base, index, ..) => {
                self.place(base);
                index.iter().for_each(|index| self.value(index));
                return None;
            }
            Kind::Unsize(base) => return self.place(base).and(None),
            Kind::Temporary(_, value) => {
                self.value(value);
                return None;
            }
            _ => {
                self.value(expr);
                return None;
            }
        };
        if self.body.ty(&expr.ty).is_reference() {
            self.note(Some(&way), Act::MayFollow);
        }
        Some(way)
    }

    fn pattern(&mut self, pattern: &Pattern, way: &Way) {
        match pattern {
            // A slice is captured whole.
            Pattern::Wild | Pattern::Equals(_) | Pattern::Range(..) | Pattern::Slice(..) => {}
            Pattern::Bind(_, binding, ty, also) => {
                match binding {
                    Binding::Value => self.note(Some(way), Act::Takes(ty.clone())),
                    Binding::Mutable => self.note(Some(way), Act::Changes),
                    Binding::Shared => {}
                }
                self.pattern(also, way);
            }
            Pattern::Deref(is_mut, inner) => {
                self.note(Some(way), Act::MayFollow);
                self.pattern(inner, &way.then(if *is_mut { Leg::Mutable } else { Leg::Shared }));
            }
            Pattern::Variant(variant, fields) => {
                for (index, field) in fields {
                    self.pattern(field, &way.then(Leg::Field(*variant, *index)));
                }
            }
            Pattern::Or(cases) => cases.iter().for_each(|case| self.pattern(case, way)),
        }
    }
}
