//! Choosing among alternatives, and entering structs and enums.

use super::{Gen, Source};
use crate::Arbitrary;
use crate::graph::{Graph, Kind, Place};
use crate::stack;
use crate::tape::{Digest, Token};
use std::any::type_name;

/// A struct or enum in the making.
#[derive(Clone, Copy)]
pub struct Scope<'g> {
    /// The variant to build.
    pub variant: usize,
    fields: Place<'g>,
    /// Absent where there is nothing to undo.
    entry: Option<Entry>,
}

/// What entering a scope changed.
#[derive(Clone, Copy)]
struct Entry {
    outer_allowance: u64,
    deepens: bool,
    record: bool,
    /// The records that the enclosing record holds, this one included.
    siblings: usize,
}

impl<'g> Scope<'g> {
    /// The place of the field with this index.
    #[inline(always)]
    pub fn field(&self, index: usize) -> Place<'g> {
        self.fields.part(index)
    }
}

/// How deep a value may nest when neither a plan nor a size holds it back.
const DICTATED_DEPTH: usize = 200;

impl Gen {
    /// `true` or `false`; it shrinks to `false`.
    pub fn bool(&mut self) -> bool {
        self.choose(2) == 1
    }

    /// An index in `0..count`, which shrinks toward 0. Once the draw's budget is spent it is always
    /// 0, so put an alternative that does not recurse first.
    ///
    /// # Panics
    /// If `count` is 0.
    #[track_caller]
    pub fn choose(&mut self, count: usize) -> usize {
        assert!(count > 0, "cannot choose among no alternatives");
        self.own_choices += 1;
        // A function that calls itself shows us no nesting, only more and more choices.
        let spent = self.own_choices > 64 + 20 * self.size
            || (self.nested_draws > 1 && (self.allowance == 0 || self.fuel == 0));
        self.alternative(count, 0, spent.then_some(0), 0)
    }

    /// A choice that leads to no recursion, and so is free whatever the budget.
    #[inline]
    pub(crate) fn payload_choice(&mut self, count: usize) -> usize {
        self.alternative(count, 0, None, 0)
    }

    /// Like [`Gen::choose`], but a free draw takes `preferred`.
    #[doc(hidden)]
    pub fn choose_preferring(&mut self, count: usize, preferred: usize) -> usize {
        self.alternative(count, 0, Some(preferred), 0)
    }

    /// `simplest` is the way out of any recursion, and `key` tells one enum from another.
    #[inline]
    fn alternative(
        &mut self,
        count: usize,
        simplest: usize,
        preferred: Option<usize>,
        key: usize,
    ) -> usize {
        let may_grow = self.is_free() || self.is_within_limits();
        let index = match (preferred.filter(|_| self.is_free()), self.source.chooser()) {
            (Some(preferred), _) => preferred,
            (None, Some(chooser)) => chooser.alternative(count, simplest, may_grow),
            (None, None) => {
                let mut index = self.dice.index(count);
                for tries in 0..4 {
                    if !self.style.avoids(key + index, tries) {
                        break;
                    }
                    index = self.dice.index(count);
                }
                index
            }
        };
        self.record(Token::Variant(index as u32, count as u32));
        index
    }

    /// Whether a dictated draw may still grow. One that may not is no member, or is cut short.
    pub(super) fn is_within_limits(&mut self) -> bool {
        if self.used.nesting > DICTATED_DEPTH || self.nested_draws as usize > DICTATED_DEPTH {
            self.spoil_enumeration();
            return false;
        }
        self.used.depth <= self.limits.depth.max
            && self.used.nodes <= self.limits.nodes.max
            && self.used.width <= self.limits.width.max
    }

    /// Whether one more record would take a fuzzer's value out of the language, and so waste it.
    #[inline]
    pub(super) fn is_fuzzed_to_a_bound(&self) -> bool {
        matches!(self.source, Source::Bytes(_))
            && (self.used.depth >= self.limits.depth.max
                || self.used.nodes >= self.limits.nodes.max
                || (self.used.depth > 0 && self.used.held >= self.limits.width.max))
    }

    /// Runs code that the type graph cannot see into. No plan covers what it draws.
    #[doc(hidden)]
    pub fn opaque<T>(&mut self, draw: impl FnOnce(&mut Gen) -> T) -> T {
        let (scripted, allowance) = (std::mem::take(&mut self.scripted), self.allowance);
        if self.nested_draws > 0 {
            self.allowance = allowance.saturating_sub(1) * 2 / 3;
            self.fuel = self.fuel.saturating_sub(1);
        } else {
            self.own_choices = 0;
        }
        self.nested_draws += 1;
        let value = self.in_part(Digest::of_text(type_name::<T>()) as u32 >> 12, draw);
        self.nested_draws -= 1;
        (self.scripted, self.allowance) = (scripted, allowance);
        value
    }

    /// A value of any type that has an instance, within what is left of this draw's budget.
    pub fn draw<T: Arbitrary>(&mut self) -> T {
        let graph = Graph::of::<T>();
        let root = graph.root();
        assert!(root.node.inhabited, "`{}` has no finite value", type_name::<T>());
        let (scripted, allowance) = (std::mem::take(&mut self.scripted), self.allowance);
        // Unplanned records are likelier to fit the bounds when they are few.
        let mut last = None;
        let mut draw = |g: &mut Gen| {
            if root.node.holds_records {
                g.allowance = g.dice.leaning_low(0, allowance.min(g.limits.nodes.max as u64));
            }
            last = Some(T::build(g, root));
            g.sifting.broken.is_none().then_some(())
        };
        if graph.has_invariants && self.sifting.broken.is_none() {
            self.sift(8, draw)
        } else {
            draw(self)
        };
        let value = last.expect("there was a try");
        (self.scripted, self.allowance) = (scripted, allowance);
        value
    }

    /// Begins a struct or enum, and picks its variant.
    #[doc(hidden)]
    #[inline]
    pub fn enter<'g>(&mut self, at: Place<'g>) -> Scope<'g> {
        if self.only_follows_script(at) {
            let planned = if at.node.parts.len() == 1 { Some(0) } else { self.script.next() };
            if let Some(variant) = planned
                && variant < at.node.parts.len()
            {
                let fields = at.part(variant);
                if fields.node.inhabited {
                    return Scope { variant, fields, entry: None };
                }
            }
        }
        self.enter_in_full(at)
    }

    /// Whether the choice at this place is made already, and nobody is taking it down.
    #[inline(always)]
    pub(super) fn only_follows_script(&self, at: Place<'_>) -> bool {
        self.scripted
            && at.node.holds_records
            && !self.recording
            && matches!(self.source, Source::Random | Source::Fill(_))
    }

    fn enter_in_full<'g>(&mut self, at: Place<'g>) -> Scope<'g> {
        let node = at.node;
        let Kind::Sum { record, simplest } = node.kind else {
            unreachable!("a struct or enum describes itself as a sum")
        };
        self.open(node.group(), node.label);
        if self.recording {
            let (here, lowest) = (stack::position(), &mut self.findings.lowest_frame);
            *lowest = Some(lowest.map_or(here, |lowest| lowest.min(here)));
        }
        let planned = self.scripted && node.holds_records;
        let outer_allowance = self.allowance;
        let deepens = !planned && (record || node.recursive);
        let siblings = self.used.held + 1;
        if deepens {
            self.used.nesting += 1;
        }
        if deepens && record {
            if self.used.depth > 0 {
                self.used.width = self.used.width.max(siblings);
            }
            self.used.depth += 1;
            self.used.nodes += 1;
            self.used.held = 0;
        }
        let variant = if node.parts.len() == 1 {
            0
        } else {
            let may_recurse = node.recursive || self.nested_draws > 1;
            let spent = may_recurse && (self.allowance == 0 || self.fuel == 0);
            let preferred = match planned {
                true => self.script.next(),
                false if spent => Some(simplest),
                false => {
                    let is_weighted =
                        !node.weights.is_empty() && matches!(self.source, Source::Random);
                    is_weighted.then(|| node.any_variant(&mut self.dice))
                }
            };
            let variant = match preferred {
                Some(variant) if planned && self.dictated_script => variant,
                _ => self.alternative(node.parts.len(), simplest, preferred, node.parts[0]),
            };
            let fields = at.part(variant).node;
            if fields.inhabited && !(fields.needs_records && self.is_fuzzed_to_a_bound()) {
                variant
            } else {
                if let [.., Token::Variant(recorded, _)] = &mut self.tape[..] {
                    *recorded = simplest as u32;
                }
                simplest
            }
        };
        let fields = at.part(variant);
        if node.recursive && !planned {
            self.allowance = self.allowance.saturating_sub(1) / fields.node.branches.max(1);
            self.fuel = self.fuel.saturating_sub(1);
        }
        Scope { variant, fields, entry: Some(Entry { outer_allowance, deepens, record, siblings }) }
    }

    /// Ends what [`Gen::enter`] began.
    #[doc(hidden)]
    #[inline(always)]
    pub fn leave(&mut self, scope: Scope<'_>) {
        if let Some(entry) = scope.entry {
            self.leave_in_full(entry);
        }
    }

    fn leave_in_full(&mut self, entry: Entry) {
        if entry.deepens {
            self.used.nesting -= 1;
        }
        if entry.deepens && entry.record {
            self.used.depth -= 1;
            self.used.held = entry.siblings;
        }
        self.allowance = entry.outer_allowance;
        self.close();
    }
}
