//! Type inference, which decides the width of every integer operation.
//!
//! Each body is first run with every branch taken, to solve the unknowns, and then for real. An
//! unknown is keyed by the syntax that it comes from, so both passes meet the same ones.

use super::types::{Int, Ty};
use std::collections::BTreeMap;

/// A piece of syntax, in one instance of its function, with room for several unknowns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(super) struct Key(pub(super) usize, pub(super) usize, pub(super) usize);

impl Key {
    pub(super) fn with(self, index: usize) -> Key {
        Key(self.0, self.1, index + 1)
    }
}

#[derive(Default)]
pub(super) struct Inference {
    /// Each unknown's solution, and whether it must be an integer.
    unknowns: Vec<(Option<Ty>, bool)>,
    by_key: BTreeMap<Key, usize>,
    instances: BTreeMap<Key, usize>,
    pub(super) solved: usize,
    /// Whether this is the pass that only looks for types.
    pub(super) inferring: bool,
}

impl Inference {
    pub(super) fn unknown_at(&mut self, key: Key, integral: bool) -> Ty {
        let index = *self.by_key.entry(key).or_insert(self.unknowns.len());
        if index == self.unknowns.len() {
            self.unknowns.push((None, integral));
        }
        self.resolve(&Ty::Unknown(index))
    }

    /// A number for the copy of some syntax that is entered from here.
    pub(super) fn instance_at(&mut self, key: Key) -> usize {
        let next = self.instances.len() + 1;
        *self.instances.entry(key).or_insert(next)
    }

    pub(super) fn resolve(&self, ty: &Ty) -> Ty {
        match ty {
            Ty::Unknown(index) => self.unknowns[*index]
                .0
                .as_ref()
                .map_or(ty.clone(), |solution| self.resolve(solution)),
            Ty::Of(former, parts) => {
                Ty::Of(*former, parts.iter().map(|part| self.resolve(part)).collect())
            }
            _ => ty.clone(),
        }
    }

    pub(super) fn is_integral(&self, ty: &Ty) -> bool {
        match self.resolve(ty) {
            Ty::Unknown(index) => self.unknowns[index].1,
            resolved => matches!(resolved, Ty::Int(_)),
        }
    }

    pub(super) fn is_known(&self, ty: &Ty) -> bool {
        let resolved = self.resolve(ty);
        !matches!(resolved, Ty::Unknown(_))
            && resolved.parts().iter().all(|part| self.is_known(part))
    }

    pub(super) fn unify(&mut self, a: &Ty, b: &Ty) -> bool {
        fn holds(ty: &Ty, unknown: &Ty) -> bool {
            ty == unknown || ty.parts().iter().any(|part| holds(part, unknown))
        }
        match (self.resolve(a), self.resolve(b)) {
            (a, b) if a == b => true,
            (Ty::Unknown(index), other) | (other, Ty::Unknown(index)) => {
                let fits = match other {
                    Ty::Unknown(other) => {
                        self.unknowns[other].1 |= self.unknowns[index].1;
                        true
                    }
                    _ => {
                        !holds(&other, &Ty::Unknown(index))
                            && (!self.unknowns[index].1 || matches!(other, Ty::Int(_)))
                    }
                };
                self.unknowns[index].0 = Some(other).filter(|_| fits);
                self.solved += usize::from(fits);
                fits
            }
            (Ty::Of(one, left), Ty::Of(other, right)) => {
                one == other
                    && left.len() == right.len()
                    && left.iter().zip(&right).all(|(a, b)| self.unify(a, b))
            }
            _ => false,
        }
    }

    /// As in Rust, an integer that nothing constrains is an `i32`.
    pub(super) fn apply_defaults(&mut self) {
        for (solution, _) in
            self.unknowns.iter_mut().filter(|(solution, integral)| solution.is_none() && *integral)
        {
            *solution = Int::named("i32").map(Ty::Int);
        }
    }
}
