//! The valid cases that new ones are grown from, kept so that every size and rare shape has a place.

use super::arm::Arm;
use super::novelty::{Features, Novelty};
use super::stock::Pool;
use crate::generator::Dice;
use crate::tape::Token;
use std::rc::Rc;

/// Values with longer tapes than this cost more to run than they are likely to show, and are grown less.
const AFFORDABLE_LENGTH: f64 = 250.0;

/// A tape for each variable.
pub(super) type Case = Rc<[Vec<Token>]>;

#[derive(Clone)]
pub(super) struct Entry {
    pub(super) case: Case,
    pub(super) size: usize,
    pub(super) depth: usize,
    /// Of its tape.
    pub(super) length: usize,
    pub(super) features: Features,
    /// Whether it meets the lower bounds.
    pub(super) is_member: bool,
}

/// The entries of about one size.
struct Class {
    size: usize,
    /// Of its recent tapes.
    length: f64,
    by_depth: Vec<(usize, Pool<Entry>)>,
    has_members: bool,
    /// What growing from it has earned.
    arm: Arm,
}

/// The cases, filed by the value of one variable.
#[derive(Default)]
pub(super) struct Archive {
    classes: Vec<Class>,
}

/// Small sizes each have a class, and larger ones four to a doubling.
fn class_of(size: usize) -> usize {
    let dropped = size.max(1).ilog2().saturating_sub(2);
    size >> dropped << dropped
}

impl Archive {
    pub(super) fn add(&mut self, entry: Entry, dice: &mut Dice) {
        let size = class_of(entry.size);
        let at = self.classes.partition_point(|class| class.size < size);
        if self.classes.get(at).is_none_or(|class| class.size != size) {
            self.classes.insert(
                at,
                Class {
                    size,
                    length: entry.length as f64,
                    by_depth: Vec::new(),
                    has_members: false,
                    arm: Arm::NEW,
                },
            );
        }
        let class = &mut self.classes[at];
        class.length += (entry.length as f64 - class.length) / 8.0;
        class.has_members |= entry.is_member;
        let at = class.by_depth.iter().position(|(depth, _)| *depth == entry.depth).unwrap_or_else(
            || {
                class.by_depth.push((entry.depth, Pool::default()));
                class.by_depth.len() - 1
            },
        );
        class.by_depth[at].1.add(entry, dice);
    }

    /// Picks a size, a smaller one if `is_frugal`, and then the entry with the rarest feature of a few.
    pub(super) fn any(
        &self,
        novelty: &Novelty,
        is_frugal: bool,
        dice: &mut Dice,
    ) -> Option<&Entry> {
        let has_members = self.classes.iter().any(|class| class.has_members);
        let weight = |index: usize| match &self.classes[index] {
            // Nothing is large enough yet.
            class if !has_members => class.size as f64,
            class => {
                let cost = (class.length / AFFORDABLE_LENGTH).max(1.0);
                (class.arm.rate() + 0.03) / (cost * cost)
                    * if class.has_members { 1.0 } else { 0.02 }
            }
        };
        let mut class = dice.weighted(self.classes.len(), weight);
        if is_frugal && has_members {
            class = dice.index(class + 1).max(dice.index(class + 1));
        }
        let by_depth = &self.classes.get(class)?.by_depth;
        let few = (0..5).filter_map(|_| by_depth[dice.index(by_depth.len())].1.any(dice));
        few.map(|entry| (novelty.rarity(&entry.features), entry))
            .max_by(|one, other| one.0.total_cmp(&other.0))
            .map(|(_, entry)| entry)
    }

    pub(super) fn pay(&mut self, size: usize, reward: f64) {
        let class = self.classes.iter_mut().find(|class| class.size == class_of(size));
        class.into_iter().for_each(|class| class.arm.pay(reward));
    }

    pub(super) fn forget_larger_than(&mut self, size: usize) {
        self.classes.retain(|class| class.size <= size);
    }
}
