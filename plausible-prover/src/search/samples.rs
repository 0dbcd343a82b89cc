//! Small concrete values, from which lemmas are guessed.

use crate::kernel::Value;
use crate::kernel::{Op, Program, Sort};
use crate::sorts::{leads_to_recursion, sorts_within};
use plausible_lean::CollectVec;
use std::rc::Rc;

/// How the numbers of one sample are chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Distribution {
    Small,
    /// So few different numbers that two are often equal.
    Crowded,
    Mixed,
    Highest,
    Lowest,
    /// Past the ends of their ranges, to learn whether a lemma depends on those.
    TooHigh,
    TooLow,
    /// Small numbers, in a tree that is a chain, or one that is a single long list.
    Deep,
    Wide,
}

/// Sums and products of a few numbers no larger than this still fit an `i128`.
const LARGEST: i128 = 1 << 64;

#[derive(Clone)]
pub(super) struct Sampler {
    state: u64,
    /// The literals of the program, and the ends of its ranges.
    pub(super) numbers: Vec<i128>,
    texts: Vec<Rc<str>>,
    /// For each sort and constructor, the height of its lowest value.
    heights: Vec<Vec<u32>>,
    /// Whether each sort can hold itself or another that can.
    unbounded: Vec<bool>,
    /// The same, where a list of flat values does not count.
    recursive: Vec<bool>,
}

impl Sampler {
    pub(super) fn new(program: &Program, roots: &[crate::kernel::Term]) -> Sampler {
        let mut sampler = Sampler {
            state: 0x9E37_79B9,
            numbers: Vec::new(),
            texts: ["", "a", "bc"].map(Rc::from).to_vec(),
            heights: Vec::new(),
            unbounded: Vec::new(),
            recursive: (0..program.data.len())
                .map(|index| leads_to_recursion(program, Sort::Data(index)))
                .collect_vec(),
        };
        for term in program.subterms(roots) {
            match &program.node(term).op {
                Op::Sum(constant, _) if (2..1 << 62).contains(&constant.unsigned_abs()) => {
                    sampler.numbers.extend([*constant, -constant])
                }
                Op::Text(text) => sampler.texts.push(text.clone()),
                _ => {}
            }
        }
        sampler.heights =
            program.data.iter().map(|data| vec![u32::MAX; data.variants.len()]).collect_vec();
        let mut bounded = vec![false; program.data.len()];
        for _ in 0..=program.data.len() {
            for (index, data) in program.data.iter().enumerate() {
                let inner =
                    |sort: Sort| if let Sort::Data(inner) = sort { Some(inner) } else { None };
                for (position, variant) in data.variants.iter().enumerate() {
                    let lowest = variant
                        .fields
                        .iter()
                        .filter_map(|field| sampler.heights[inner(field.sort)?].iter().min());
                    sampler.heights[index][position] =
                        lowest.max().map_or(0, |height| height.saturating_add(1));
                }
                bounded[index] = data
                    .variants
                    .iter()
                    .flat_map(|variant| &variant.fields)
                    .all(|field| inner(field.sort).is_none_or(|inner| bounded[inner]));
            }
        }
        sampler.unbounded = bounded.into_iter().map(|bounded| !bounded).collect_vec();
        sampler
    }

    pub(super) fn reseed(&mut self, seed: u64) {
        self.state = seed;
    }

    /// The search is the same on every run, so this is a fixed sequence.
    pub(super) fn below(&mut self, count: usize) -> usize {
        self.state = self
            .state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 33) as usize % count.max(1)
    }

    pub(super) fn is_unbounded(&self, sort: Sort) -> bool {
        matches!(sort, Sort::Data(index) if self.unbounded[index])
    }

    pub(super) fn holds_itself(&self, program: &Program, sort: Sort) -> bool {
        self.is_unbounded(sort) && sorts_within(program, sort).contains(&sort)
    }

    /// A value with about `size` constructors beyond the fewest.
    pub(super) fn value(
        &mut self,
        program: &Program,
        sort: Sort,
        range: Option<(i128, i128)>,
        size: usize,
        distribution: Distribution,
    ) -> Value {
        match sort {
            Sort::Bool => Value::Bool(
                distribution == Distribution::Highest
                    || (distribution != Distribution::Lowest && self.below(2) == 1),
            ),
            Sort::Int => Value::Int(self.number(range.unwrap_or((-1_000, 1_000)), distribution)),
            Sort::Opaque => Value::Opaque,
            Sort::Text => {
                let pick = self.below(self.texts.len());
                let missing = range
                    .map_or(0, |(low, _)| low.clamp(0, 64) as usize)
                    .saturating_sub(self.texts[pick].len());
                Value::Text(if missing == 0 {
                    self.texts[pick].clone()
                } else {
                    format!("{}{}", self.texts[pick], "x".repeat(missing)).into()
                })
            }
            Sort::Data(index) if program.data[index].is_list => {
                let (low, high) = range
                    .filter(|_| {
                        !matches!(distribution, Distribution::TooHigh | Distribution::TooLow)
                    })
                    .unwrap_or((0, 12));
                let wanted = match distribution {
                    _ if size == 0 => 0,
                    Distribution::Deep => 1,
                    Distribution::Wide => size,
                    _ => 1 + self.below(size).min(self.below(size + 1)),
                };
                let length = (wanted as i128).min(high).max(low.min(12)) as usize;
                let element = &program.data[index].variants[1].fields[0];
                let sizes = self.split(size.saturating_sub(length), length, distribution);
                Value::list(
                    sizes
                        .into_iter()
                        .map(|size| {
                            self.value(program, element.sort, element.range, size, distribution)
                        })
                        .collect_vec(),
                )
            }
            Sort::Data(index) => self.tree(program, index, size, distribution),
        }
    }

    fn tree(
        &mut self,
        program: &Program,
        index: usize,
        size: usize,
        distribution: Distribution,
    ) -> Value {
        let (variants, heights) = (&program.data[index].variants, &self.heights[index]);
        let grows = |position: &usize| {
            variants[*position]
                .fields
                .iter()
                .any(|field| matches!(field.sort, Sort::Data(index) if self.recursive[index]))
        };
        let lowest = heights.iter().min().copied().unwrap_or(u32::MAX);
        let possible = (0..variants.len()).filter(|&position| heights[position] < u32::MAX);
        let mut choices: Vec<usize> = possible
            .clone()
            .filter(|position| {
                if size > 0 {
                    grows(position)
                } else {
                    !grows(position) || heights[*position] == lowest
                }
            })
            .collect_vec();
        if choices.is_empty() {
            choices = possible.collect_vec();
        }
        let Some(&variant) = choices.get(self.below(choices.len())) else { return Value::Opaque };
        let fields = &variants[variant].fields;
        let recurses = |sort: Sort| matches!(sort, Sort::Data(index) if self.recursive[index]);
        let growing: Vec<bool> = fields.iter().map(|field| recurses(field.sort)).collect_vec();
        let mut sizes = self.split(
            size.saturating_sub(usize::from(variants.len() > 1)),
            growing.iter().filter(|grows| **grows).count(),
            distribution,
        );
        let values = fields.iter().zip(growing).map(|(field, grows)| {
            let size = if grows {
                sizes.pop().unwrap_or(0)
            } else {
                self.below(if distribution == Distribution::Crowded { 2 } else { 3 }).min(size + 1)
            };
            self.value(program, field.sort, field.range, size, distribution)
        });
        Value::tree(variant, values.collect_vec())
    }

    fn split(&mut self, total: usize, parts: usize, distribution: Distribution) -> Vec<usize> {
        let mut sizes = vec![0; parts];
        let mut left = if parts == 0 { 0 } else { total };
        while left > 0 {
            let (share, part) = (
                if distribution == Distribution::Deep { left } else { 1 + self.below(left) },
                self.below(parts),
            );
            sizes[part] += share;
            left -= share;
        }
        sizes
    }

    fn number(&mut self, (low, high): (i128, i128), distribution: Distribution) -> i128 {
        let (low, high) = (low.clamp(-LARGEST, LARGEST), high.clamp(-LARGEST, LARGEST));
        let origin = 0.clamp(low, high.max(low));
        let value = match (distribution, self.below(8)) {
            (Distribution::TooLow, 0..=5) => {
                return low - 4 * (low.abs() + self.below(9) as i128) - 1;
            }
            (Distribution::TooHigh, 0..=5) => {
                return high + 4 * (high.abs() + self.below(9) as i128) + 1;
            }
            (Distribution::Highest, _) | (Distribution::Mixed, 0) => high,
            (Distribution::Lowest, _) | (Distribution::Mixed, 1) => low,
            (_, 2) if !self.numbers.is_empty() => {
                let pick = self.below(self.numbers.len());
                self.numbers[pick] + self.below(3) as i128 - 1
            }
            (Distribution::Crowded, 3) if low < 0 => origin - 1 - self.below(2) as i128,
            (Distribution::Crowded, _) => origin + self.below(4) as i128,
            (Distribution::Mixed, 3 | 4) => {
                origin + self.below(200) as i128 - if low < 0 { 100 } else { 0 }
            }
            (_, 5) => origin,
            _ => origin + self.below(5) as i128 - if low < 0 { 2 } else { 0 },
        };
        if (low..=high).contains(&value) { value } else { origin }
    }
}

/// The size and distribution of the nth sample. The first are the smallest.
pub(super) fn schedule(nth: usize) -> (usize, Distribution) {
    const SIZES: [usize; 16] = [0, 1, 2, 3, 1, 4, 0, 2, 5, 3, 1, 6, 2, 4, 7, 3];
    const DISTRIBUTIONS: [Distribution; 7] = [
        Distribution::Small,
        Distribution::Mixed,
        Distribution::Small,
        Distribution::Mixed,
        Distribution::Highest,
        Distribution::Small,
        Distribution::Lowest,
    ];
    match nth {
        0 => (0, Distribution::Small),
        1..=4 => ((nth - 1) / 2, [Distribution::Highest, Distribution::Lowest][nth % 2]),
        // A few large ones, so that no bound seems to hold merely because the rest are small.
        22 | 38 => (nth / 4, Distribution::Deep),
        30 => (9, Distribution::Wide),
        45 => (15, Distribution::Mixed),
        _ => (SIZES[nth % SIZES.len()], DISTRIBUTIONS[nth % DISTRIBUTIONS.len()]),
    }
}
