//! Proposing cases, and learning from what the condition says of them.

use super::archive::{Archive, Case, Entry};
use super::arm::Bandit;
use super::laws::{self, Laws, Treat, Treatment};
use super::moves::{Editor, Move};
use super::novelty::{Features, Novelty};
use super::stock::Stock;
use super::tactics::Tactics;
use super::{LONGEST_TAPE, Standing};
use crate::generator::{Dice, Guide};
use crate::outline::Outline;
use crate::tape::{self, GUARDED, Group, Token};
use plausible_lean::CollectVec;
use std::collections::HashSet;

/// A value of this size earns the whole reward.
const AMPLE_SIZE: usize = 12;
/// How many edits are tried for one proposal, before a repeated case will do.
const EDITS: usize = 24;

/// A proposal should be about this many times as novel as recent cases.
const CHOOSINESS: f64 = 1.3;
/// Experiments take time, so they are made only while the work for each valid case stays within this.
/// Work is counted in tokens edited or drawn, and an edit costs a little whatever its length.
const WORK_FOR_A_CASE: i64 = 1_400;
const WORK_OF_AN_EDIT: usize = 50;
/// There is most to learn at first.
const WORK_IN_ADVANCE: i64 = 400_000;

/// After this many refusals in a row, as many proposals play safe.
const DROUGHT: u64 = 14;
/// Safe proposals are dull, so there is no drought while refusals average less than this.
const REFUSALS_FOR_A_CASE: u64 = 10;
/// For this many edits, a proposal whose shape has been run often enough is turned down.
const EDITS_FOR_A_NEW_SHAPE: usize = 12;

/// Where a guarded variable comes from while another is edited.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Companion {
    /// The parent case, as values that are related need.
    Kept,
    /// Any valid case.
    Borrowed,
    Random,
    /// The edited variable.
    Mirrored,
}

const COMPANIONS: &[(Companion, f64)] = &[
    (Companion::Kept, 1.0),
    (Companion::Borrowed, 4.0),
    (Companion::Random, 2.0),
    (Companion::Mirrored, 0.3),
];

/// How much a tape holds.
#[derive(Debug, Clone, Copy, Default)]
struct Bulk {
    records: usize,
    elements: usize,
    depth: usize,
}

impl Bulk {
    fn of(tape: &[Token]) -> Bulk {
        let (records, elements) = tape::bulk(tape);
        Bulk { records, elements, depth: tape::depth(tape) }
    }

    fn fits(self, ceiling: Bulk) -> bool {
        self.records <= ceiling.records
            && self.elements <= ceiling.elements
            && self.depth <= ceiling.depth
    }

    fn join(self, other: Bulk) -> Bulk {
        Bulk {
            records: self.records.max(other.records),
            elements: self.elements.max(other.elements),
            depth: self.depth.max(other.depth),
        }
    }
}

/// What is known of one variable.
struct Subject {
    is_guarded: bool,
    laws: Laws,
    archive: Archive,
    novelty: Novelty,
    /// How novel its recent proposals have been.
    usual_novelty: f64,
    tactics: Tactics,
    companions: Bandit<Companion>,
    /// The most that random draws have held, which stands in for the space's bounds.
    ceiling: Bulk,
    /// The latest random draw, and whether it has been adopted.
    latest: Vec<Token>,
    is_adopted: bool,
}

impl Subject {
    fn new() -> Subject {
        Subject {
            is_guarded: false,
            laws: Laws::default(),
            archive: Archive::default(),
            novelty: Novelty::default(),
            usual_novelty: 0.0,
            tactics: Tactics::new(),
            companions: Bandit::new(COMPANIONS, 0.02),
            ceiling: Bulk::default(),
            latest: Vec::new(),
            is_adopted: true,
        }
    }

    /// Whether a value is new enough to spend a case on.
    fn is_promising(&self, features: &Features, dice: &mut Dice) -> bool {
        self.novelty.of(features) >= CHOOSINESS * self.usual_novelty * dice.fraction().powf(0.2)
    }

    fn pay(&mut self, recipe: &Recipe, reward: f64) {
        self.tactics.pay(recipe.edit, reward);
        recipe.parent.into_iter().for_each(|size| self.archive.pay(size, reward));
    }

    fn is_tree(&self) -> bool {
        self.ceiling.depth > 1
    }

    /// Records, or elements where a value has only a few records whatever its size.
    fn size(&self, bulk: Bulk) -> usize {
        if self.is_tree() { bulk.records } else { bulk.records + bulk.elements }
    }
}

/// What went into a proposal, to be rewarded by its outcome.
struct Recipe {
    focus: usize,
    /// The size of the value that was edited.
    parent: Option<usize>,
    edit: Move,
    features: Features,
    treatments: Vec<Treatment>,
    companions: Vec<(usize, Companion)>,
}

pub(crate) struct Grower {
    dice: Dice,
    subjects: Vec<Subject>,
    stock: Stock,
    /// The best that any case has done. Cases that do as well are the ones to grow from.
    standing: Standing,
    proposed: HashSet<u64>,
    /// What is left for experiments and for being choosy.
    spare_work: i64,
    /// What is left of the refusals that valid cases have paid for.
    spare_refusals: u64,
    refused_in_a_row: u64,
    /// Whether any case has been valid and within the bounds.
    has_members: bool,
    recipe: Option<Recipe>,
    /// Whether the ceilings are set from outside.
    is_confined: bool,
}

/// A case's tape is one group for each variable.
fn variables(tape: &[Token]) -> Vec<Vec<Token>> {
    let case = Outline::new(Group::Part.around(tape));
    case.items(0).into_iter().map(|span| case.tape[span].to_vec()).collect_vec()
}

impl Grower {
    pub(crate) fn new(seed: u64) -> Grower {
        Grower {
            dice: Dice::new(seed),
            subjects: Vec::new(),
            stock: Stock::default(),
            standing: Standing::Refused(0),
            proposed: HashSet::new(),
            spare_work: WORK_IN_ADVANCE,
            spare_refusals: 0,
            refused_in_a_row: 0,
            has_members: false,
            recipe: None,
            is_confined: false,
        }
    }

    /// Whether some variable has met a condition.
    pub(crate) fn is_guarded(&self) -> bool {
        self.subjects.iter().any(|subject| subject.is_guarded)
    }

    /// Whether so many cases in a row have been refused that a dull one is better than none.
    pub(super) fn is_in_drought(&self) -> bool {
        self.has_members
            && self.spare_refusals == 0
            && self.refused_in_a_row % (2 * DROUGHT) >= DROUGHT
    }

    /// The share that is left of the time for experiments. They never stop while no case can be run.
    fn leisure(&self) -> f64 {
        let share = self.spare_work as f64 / WORK_IN_ADVANCE as f64;
        if self.has_members { share } else { share.max(0.1) }
    }

    /// From now on, grows no variable larger than it is in this case.
    pub(crate) fn confine(&mut self, tape: &[Token]) {
        self.is_confined = true;
        for (subject, value) in self.subjects.iter_mut().zip(variables(tape)) {
            let bulk = Bulk::of(&value);
            subject.ceiling = Bulk { depth: bulk.records, elements: bulk.elements + 2, ..bulk };
            subject.archive.forget_larger_than(subject.size(subject.ceiling));
        }
    }

    /// The next case to try, or nothing if a random draw would serve better.
    pub(crate) fn propose(&mut self) -> Option<Guide> {
        let mut last = None;
        for tried in 0..EDITS {
            let weight = |index: usize| match &self.subjects[index] {
                subject if !subject.is_guarded => 0.0,
                subject if subject.size(subject.ceiling) > 0 => 4.0,
                _ => 1.0,
            };
            let focus = self.dice.weighted(self.subjects.len(), weight);
            let subject = self.subjects.get(focus).filter(|subject| subject.is_guarded)?;
            let is_cautious = self.is_in_drought();
            let leisure = self.leisure();
            let edit = match is_cautious {
                true => Move::Keep,
                false => subject.tactics.pick(subject.is_tree(), leisure, &mut self.dice),
            };
            if edit == Move::Adopt && subject.is_adopted {
                break;
            }
            let Some((guide, recipe)) = self.prepare(focus, edit) else {
                self.spare_work -= WORK_OF_AN_EDIT as i64;
                self.subjects[focus].tactics.pay(edit, 0.0);
                self.subjects[focus].tactics.judge(edit, false, false);
                continue;
            };
            self.spare_work -=
                (WORK_OF_AN_EDIT + laws::work(&recipe.treatments, guide[focus].len())) as i64;
            let subject = &self.subjects[focus];
            let patience = if leisure > 0.0 { EDITS_FOR_A_NEW_SHAPE } else { 1 };
            let is_worn = tried < patience && subject.novelty.is_worn(&recipe.features);
            // Being choosy is the first thing to give up when time is short.
            let is_worth_a_case = is_cautious
                || edit == Move::Probe
                || (!is_worn
                    && (leisure < 0.4 || subject.is_promising(&recipe.features, &mut self.dice)));
            if is_worth_a_case && self.is_new(&guide) {
                self.recipe = Some(recipe);
                return Some(guide);
            }
            self.subjects[focus].pay(&recipe, 0.0);
            last = Some(guide);
        }
        self.recipe = None;
        last.filter(|_| self.standing == Standing::Valid && self.dice.one_in(2))
    }

    /// With variables that are drawn afresh, an old value can make a new case.
    fn is_new(&mut self, guide: &Guide) -> bool {
        let digest =
            || guide.iter().fold(0u64, |all, value| all.rotate_left(7) ^ tape::digest(value));
        guide.iter().any(Vec::is_empty) || self.proposed.insert(digest())
    }

    fn prepare(&mut self, focus: usize, edit: Move) -> Option<(Guide, Recipe)> {
        let Grower { dice, subjects, stock, .. } = self;
        let subject = &mut subjects[focus];
        let is_frugal = subject.tactics.is_frugal(edit, dice);
        let parent = subject.archive.any(&subject.novelty, is_frugal, dice);
        let (size, parent) = parent.map(|entry| (entry.size, entry.case.clone())).unzip();
        let is_adopting = edit == Move::Adopt;
        subject.is_adopted |= is_adopting;
        let mut value = match &parent {
            Some(parent) if !is_adopting => parent[focus].clone(),
            _ => Some(subject.latest.clone()).filter(|latest| !latest.is_empty())?,
        };
        value = match edit {
            Move::Regrow(_) if parent.is_none() => return None,
            Move::Regrow(signature) => subject.laws.regrow(signature, &value, dice)?,
            _ => Editor { value: &Outline::new(value), stock, dice }.apply(edit)?,
        };
        // Some conditions are kept only by two edits at once.
        if !matches!(edit, Move::Regrow(_) | Move::Probe) && dice.one_in(5) {
            let second = subject.tactics.pick_second(dice);
            let edited = Editor { value: &Outline::new(value.clone()), stock, dice }.apply(second);
            value = edited.unwrap_or(value);
        }
        if value.len() > LONGEST_TAPE || !Bulk::of(&value).fits(subject.ceiling) {
            return None;
        }
        let treat = match edit {
            Move::Regrow(_) => Treat::Derived,
            Move::Probe if dice.one_in(2) => Treat::Nothing,
            Move::Probe => Treat::Equations,
            _ => Treat::Fully,
        };
        let (treatments, features) = subject.laws.treat(&mut value, treat, dice);
        let (mut guide, mut companions) = (vec![Vec::new(); subjects.len()], Vec::new());
        for (index, other) in subjects.iter().enumerate() {
            if !other.is_guarded || index == focus {
                continue;
            }
            let companion = other.companions.pick(dice);
            let from = |case: Option<&Case>| {
                case.and_then(|case| case.get(index).cloned()).unwrap_or_default()
            };
            guide[index] = match companion {
                Companion::Kept => from(parent.as_ref()),
                Companion::Borrowed => {
                    from(other.archive.any(&other.novelty, false, dice).map(|entry| &entry.case))
                }
                Companion::Mirrored if other.latest.get(1) == value.get(1) => value.clone(),
                Companion::Mirrored | Companion::Random => Vec::new(),
            };
            companions.push((index, companion));
        }
        guide[focus] = value;
        let parent = size.filter(|_| !is_adopting);
        Some((guide, Recipe { focus, parent, edit, features, treatments, companions }))
    }

    /// A refused case, with a law imposed on each field of its guarded variables.
    pub(crate) fn repair(&mut self, tape: &[Token]) -> Guide {
        let mut guide = variables(tape);
        for (subject, value) in
            self.subjects.iter_mut().zip(&mut guide).filter(|(subject, _)| subject.is_guarded)
        {
            subject.laws.treat(value, Treat::Laws, &mut self.dice);
        }
        guide
    }

    /// An edited case with its cached fields computed again, if it seems to have any.
    pub(crate) fn recompute(&mut self, tape: &[Token]) -> Option<Vec<Token>> {
        let (mut values, mut has_equations) = (variables(tape), false);
        for (subject, value) in
            self.subjects.iter_mut().zip(&mut values).filter(|(subject, _)| subject.is_guarded)
        {
            has_equations |= subject.laws.recompute(value, &mut self.dice);
        }
        has_equations.then(|| values.concat())
    }

    /// Takes in a case that was drawn: at random, or else from a tape such as the latest proposal.
    pub(crate) fn learn(&mut self, tape: &[Token], is_random: bool, standing: Standing) {
        let recipe = self.recipe.take();
        // Outside a drought, a random draw is most likely a scout, and so no case.
        let was_run = standing == Standing::Valid && (!is_random || self.is_in_drought());
        self.refused_in_a_row = if was_run { 0 } else { self.refused_in_a_row + 1 };
        self.spare_refusals = match was_run {
            true => (self.spare_refusals + REFUSALS_FOR_A_CASE).min(20 * REFUSALS_FOR_A_CASE),
            false => self.spare_refusals.saturating_sub(1),
        };
        self.has_members |= standing == Standing::Valid;
        let passes = if standing == Standing::Refused(0) { 1 } else { 3 };
        self.spare_work -= (passes * tape.len().min(LONGEST_TAPE) / 2) as i64;
        let mut rewards = Vec::new();
        if tape.len() <= 3 * LONGEST_TAPE {
            let case: Case = variables(tape).into();
            self.subjects.resize_with(self.subjects.len().max(case.len()), Subject::new);
            for (subject, value) in self.subjects.iter_mut().zip(case.iter()) {
                subject.is_guarded |= value[0] == GUARDED;
            }
            if is_random {
                self.take_stock(&case);
            }
            let derived = recipe.as_ref().filter(|recipe| matches!(recipe.edit, Move::Regrow(_)));
            rewards = self.keep(&case, standing, derived.is_some());
        }
        let Some(recipe) = recipe else { return };
        let reward = |index: usize| rewards.get(index).copied().unwrap_or(0.0);
        let subject = &mut self.subjects[recipe.focus];
        subject.pay(&recipe, reward(recipe.focus));
        let is_leaf = subject.is_tree() && recipe.features.is_leaf();
        subject.tactics.judge(recipe.edit, !rewards.is_empty(), is_leaf);
        // Any law will do for a lone leaf.
        if !(is_leaf && was_run) {
            subject.laws.pay(&recipe.treatments, reward(recipe.focus).sqrt());
        }
        if rewards.is_empty() {
            subject.novelty.count(&recipe.features, false);
        }
        for &(index, companion) in &recipe.companions {
            self.subjects[index].companions.pay(companion, reward(index));
        }
    }

    fn take_stock(&mut self, case: &Case) {
        for (subject, value) in
            self.subjects.iter_mut().zip(case.iter()).filter(|(subject, _)| subject.is_guarded)
        {
            subject.laws.layout.sample(value, &mut self.dice);
            self.stock.add_raw(&Outline::new(value.clone()), &mut self.dice);
            (subject.latest, subject.is_adopted) = (value.clone(), false);
            if !self.is_confined {
                subject.ceiling = subject.ceiling.join(Bulk::of(value));
            }
        }
    }

    /// Keeps a case that did as well as any, and gives what each of its variables has earned.
    fn keep(&mut self, case: &Case, standing: Standing, is_derived: bool) -> Vec<f64> {
        let is_member = standing == Standing::Valid;
        let standing = if standing == Standing::BelowBounds { Standing::Valid } else { standing };
        if standing < self.standing || standing == Standing::Refused(0) {
            return Vec::new();
        }
        if standing > std::mem::replace(&mut self.standing, standing) {
            for subject in &mut self.subjects {
                subject.archive = Archive::default();
                subject.novelty = Novelty::default();
                subject.laws.revive();
            }
        }
        self.spare_work =
            (self.spare_work + WORK_FOR_A_CASE).clamp(-20 * WORK_FOR_A_CASE, WORK_IN_ADVANCE);
        let Grower { dice, subjects, stock, is_confined, .. } = self;
        let keep = |(subject, value): (&mut Subject, &Vec<Token>)| {
            if !subject.is_guarded {
                return 0.0;
            }
            let (features, bulk) = (subject.laws.observe(value, is_derived, dice), Bulk::of(value));
            stock.add_valid(&Outline::new(value.clone()), dice);
            if !*is_confined {
                subject.ceiling = subject.ceiling.join(bulk);
            } else if !bulk.fits(subject.ceiling) {
                return 0.0;
            }
            let size = subject.size(bulk);
            let novelty = (subject.novelty.of(&features) / (2.0 * subject.usual_novelty)).min(1.0);
            subject.usual_novelty += (subject.novelty.of(&features) - subject.usual_novelty) / 20.0;
            subject.novelty.count(&features, true);
            let novelty = novelty * features.variety * features.variety;
            let entry = Entry {
                case: case.clone(),
                length: value.len(),
                size,
                depth: bulk.depth,
                features,
                is_member,
            };
            subject.archive.add(entry, dice);
            let ample = subject.size(subject.ceiling).min(AMPLE_SIZE);
            let share = (size.min(ample) + 1) as f64 / (ample + 1) as f64;
            share * if ample == 0 { 1.0 } else { novelty }
        };
        subjects.iter_mut().zip(case.iter()).map(keep).collect_vec()
    }
}
