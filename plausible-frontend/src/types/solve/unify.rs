//! Type variables, and their unification.

use super::Solver;
use crate::types::stand_ins::may_be_one_type;
use crate::types::{Head, Int, Ty};
use crate::unread::Unread;
use plausible_lean::CollectVec;

/// What a variable may become.
#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Any,
    Integer,
    Float,
}

impl Solver {
    pub fn fresh(&mut self) -> Ty {
        self.fresh_of(Class::Any)
    }

    pub fn fresh_of(&mut self, class: Class) -> Ty {
        self.variables.push((None, class));
        Head::Variable(self.variables.len() - 1).into()
    }

    pub fn shallow(&self, ty: &Ty) -> Ty {
        match ty.head {
            Head::Variable(index) => self.variables[index]
                .0
                .as_ref()
                .map_or_else(|| ty.clone(), |value| self.shallow(value)),
            _ => ty.clone(),
        }
    }

    pub fn resolved(&self, ty: &Ty) -> Ty {
        ty.map(&mut |part| {
            if let Head::Variable(index) = part.head {
                self.variables[index].0.as_ref().map(|value| self.resolved(value))
            } else {
                None
            }
        })
    }

    pub fn class(&self, ty: &Ty) -> Class {
        let ty = self.shallow(ty);
        match ty.head {
            Head::Variable(index) => self.variables[index].1,
            Head::Int(_) => Class::Integer,
            _ if ty.is_float() => Class::Float,
            _ => Class::Any,
        }
    }

    pub fn is_integer(&self, ty: &Ty) -> bool {
        self.class(ty) == Class::Integer
    }

    /// Whether some number's type is this one only by inference, or is still open.
    pub fn may_be_inferred_number(&self, ty: &Ty) -> bool {
        let numbers = (0..self.variables.len()).filter(|&own| self.variables[own].1 != Class::Any);
        numbers
            .map(|own| self.shallow(&Head::Variable(own).into()))
            .any(|own| own == self.shallow(ty))
    }

    /// Whether not even its kind is known.
    pub fn is_unknown(&self, ty: &Ty) -> bool {
        matches!(self.shallow(ty).head, Head::Variable(index) if self.variables[index].1 == Class::Any)
    }

    /// Makes `i32` or `f64` of each number that nothing has fixed.
    pub fn fall_back(&mut self) {
        for (value, class) in self.variables.iter_mut().filter(|(value, _)| value.is_none()) {
            *value = match class {
                Class::Any => None,
                Class::Integer => Some(Head::Int(Int::I32).into()),
                Class::Float => Some(Head::Opaque("f64".into()).into()),
            };
        }
    }

    pub fn values(&self) -> Vec<Ty> {
        (0..self.variables.len())
            .map(|index| self.resolved(&Head::Variable(index).into()))
            .collect_vec()
    }

    /// Where it fails for two that may be one real type, it leaves a gap.
    pub fn unify(&mut self, a: &Ty, b: &Ty) -> bool {
        let (a, b) = (self.shallow(a), self.shallow(b));
        let (variable, value) = match (&a.head, &b.head) {
            (Head::Variable(one), Head::Variable(other)) if one == other => return true,
            (&Head::Variable(index), _) if self.variables[index].1 == Class::Any => (index, b),
            (_, &Head::Variable(index)) if self.variables[index].1 == Class::Any => (index, a),
            (Head::Error, _) | (_, Head::Error) => return true,
            (&Head::Variable(index), _) if self.class(&b) == self.variables[index].1 => (index, b),
            (_, &Head::Variable(index)) if self.class(&a) == self.variables[index].1 => (index, a),
            _ if a.head == b.head && a.args.len() == b.args.len() => {
                return self.unify_all(&a.args, &b.args);
            }
            _ => {
                if may_be_one_type(&a, &b) {
                    self.gap = Some(Unread::untyped(format!("whether `{a}` is `{b}`")));
                }
                return false;
            }
        };
        if !value.args.is_empty()
            && self.resolved(&value).any(&|part| part.head == Head::Variable(variable))
        {
            return false;
        }
        self.variables[variable].0 = Some(value);
        self.trail.push(variable);
        true
    }

    pub fn unify_all(&mut self, a: &[Ty], b: &[Ty]) -> bool {
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.unify(a, b))
    }
}
