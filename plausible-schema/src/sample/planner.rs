//! From a term to a grammar.

use super::cover::{Allowance, Cover, Settled};
use super::measures::Measures;
use super::plan::{Container, Fit, Form, Grammar, Key, Place, Shape, Slot, Standing};
use super::scalars::{Formats, format_test, in_widths, number_forms, text_form};
use crate::document::Name;
use crate::error::{Doubt, Error};
use crate::hash::{Set, Table, digest};
use crate::solve::{Goal, NumberFacts, Solver, StringFacts};
use crate::term::{ArrayFacts, Case, FALSE, Id, ObjectFacts, Purpose, Store, TRUE, Term};
use crate::value::{Kind, Kinds, extent};
use crate::{Emptiness, Schema};
use plausible_core::internal::Interval;
use serde_json::Value;

/// Sizes of a grammar, in shapes. Past the first there are no more variations, past the second only
/// one shape for a kind, and past the third a place has one constant.
const VARIED_SIZE: usize = 10_000;
const BRANCHING_SIZE: usize = 50_000;
const LARGEST_SIZE: usize = 70_000;
const SLOTS_PER_SHAPE: usize = 16;

pub fn grammar(schema: &Schema, fit: Fit, length: Interval) -> Result<Grammar, Error> {
    if fit == Fit::Typed
        && let Some(hinted) = schema.with_hints()
    {
        let grammar = planned(&hinted, fit, length, Formats::Honoured, Solver::for_asides)?.0;
        if !grammar.places[0].is_empty() {
            return Ok(Grammar { is_exhaustive: false, ..grammar });
        }
    }
    let grammar = with_formats_if_possible(schema, fit, length, Solver::for_asides)?;
    if !grammar.places[0].is_empty() || grammar.doubt.is_none() || length != Interval::ANY {
        return Ok(grammar);
    }
    // A member that a decision can find is worth the same effort here, and is a sample at worst.
    let Emptiness::Inhabited(member) = schema.emptiness()? else { return Ok(grammar) };
    let patient = |store| Solver::for_comparison(store, Goal::AnyMember);
    let grammar = with_formats_if_possible(schema, fit, length, patient)?;
    if !grammar.places[0].is_empty() {
        return Ok(grammar);
    }
    let shapes =
        listed([member]).into_iter().map(|form| Shape { form, standing: Standing::Branch });
    let places = std::iter::once(0..1).collect();
    Ok(Grammar { places, shapes: shapes.collect(), is_exhaustive: false, ..grammar })
}

/// Formats are annotations, so ones that cannot be met do not empty the language.
fn with_formats_if_possible(
    schema: &Schema,
    fit: Fit,
    length: Interval,
    solver: fn(Store) -> Solver,
) -> Result<Grammar, Error> {
    match planned(schema, fit, length, Formats::Honoured, solver)? {
        (grammar, true) if grammar.places[0].is_empty() => {
            Ok(planned(schema, fit, length, Formats::Waived, solver)?.0)
        }
        (grammar, _) => Ok(grammar),
    }
}

/// A grammar, and whether it left out something that could not be in its format.
fn planned(
    schema: &Schema,
    fit: Fit,
    length: Interval,
    formats: Formats,
    solver: fn(Store) -> Solver,
) -> Result<(Grammar, bool), Error> {
    let mut store = Store::new(Purpose::Sampling);
    store.knows_only_standard_formats = fit == Fit::Loose;
    let (mut store, mut root) = schema.lower_in(store)?;
    if length != Interval::ANY {
        root = with_length(&mut store, root, length);
    }
    let mut planner = Planner {
        solver: solver(store),
        terms: Vec::new(),
        places: Table::default(),
        grammar: Grammar { is_exhaustive: true, ..Grammar::default() },
        size: 0,
        formats,
        dropped_a_format: false,
    };
    planner.place(root);
    while let Some(&term) = planner.terms.get(planner.grammar.places.len()) {
        let shapes = planner.shapes(term);
        let start = planner.grammar.shapes.len();
        planner.grammar.places.push(start..start + shapes.len());
        planner.grammar.shapes.extend(shapes);
    }
    Ok((tidied(planner.grammar), planner.dropped_a_format))
}

fn with_length(store: &mut Store, root: Id, length: Interval) -> Id {
    let mut terms =
        vec![Term::Kinds(Kinds::only(Kind::String).with(Kind::Array).with(Kind::Object))];
    for kind in [Kind::String, Kind::Array, Kind::Object] {
        terms.push(Term::AtLeast(kind, length.min as u64));
        terms.extend(length.is_bounded().then_some(Term::AtMost(kind, length.max as u64)));
    }
    let parts: Vec<Id> = terms.into_iter().map(|term| store.make(term)).chain([root]).collect();
    store.all(parts)
}

struct Planner {
    solver: Solver,
    /// The term of each place. Those past the grammar's last are yet to be planned.
    terms: Vec<Id>,
    places: Table<Id, Place>,
    grammar: Grammar,
    size: usize,
    formats: Formats,
    dropped_a_format: bool,
}

fn listed(values: impl IntoIterator<Item = Value>) -> Vec<Form> {
    let (scalars, containers): (Vec<Value>, Vec<Value>) =
        values.into_iter().partition(|value| Kind::of(value) < Kind::Array);
    let constants = containers.into_iter().map(|value| (extent(&value), value));
    let scalars = (!scalars.is_empty()).then_some(Form::Scalars(scalars));
    scalars
        .into_iter()
        .chain(constants.map(|(extent, value)| Form::Constant(value, extent)))
        .collect()
}

impl Planner {
    fn place(&mut self, term: Id) -> Place {
        *self.places.entry(term).or_insert_with(|| {
            self.terms.push(term);
            self.terms.len() - 1
        })
    }

    fn note(&mut self, doubt: Option<Doubt>) {
        self.grammar.doubt = self.grammar.doubt.or(doubt);
        self.grammar.is_exhaustive &= doubt.is_none();
    }

    fn allowance(&self, term: Id) -> Allowance {
        let is_lean = self.size > BRANCHING_SIZE || self.solver.is_weary();
        // A place that only an intersection made multiplies whatever it is allowed.
        let is_written =
            matches!(self.solver.store.term(term), Term::Ref(_)) || term == self.terms[0];
        let variations = if is_written { 16 } else { 3 };
        Allowance {
            branches: if is_lean { 1 } else { 2_000 },
            variations: if is_lean || self.size > VARIED_SIZE { 0 } else { variations },
        }
    }

    fn shapes(&mut self, term: Id) -> Vec<Shape> {
        let branch = |form| Shape { form, standing: Standing::Branch };
        if self.size > LARGEST_SIZE {
            self.note(Some(Doubt::Budget));
            return listed(self.solver.solve(term).value().cloned())
                .into_iter()
                .map(branch)
                .collect();
        }
        let projections = Kind::ALL.map(|kind| self.solver.store.project(term, kind));
        let named_kinds = match projections.contains(&FALSE) {
            true => Kinds::ALL,
            false => named_kinds(&self.solver.store, term),
        };
        let (mut shapes, mut already_listed) = (Vec::new(), Set::default());
        for (kind, projected) in
            Kind::ALL.into_iter().zip(projections).filter(|(_, id)| *id != FALSE)
        {
            let Some(case) = Case::of(&self.solver.store, kind, projected) else { continue };
            let allowance = self.allowance(term);
            let cover = Cover::of(&mut self.solver, case, allowance);
            self.note(cover.doubt);
            self.grammar.is_exhaustive &= !cover.used_symmetry;
            let stranded = cover.stranded.iter().map(|witness| witness.value.clone());
            shapes.extend(listed(stranded).into_iter().map(branch));
            for settled in cover.settled {
                let standing = if projected == TRUE && !named_kinds.has(kind) {
                    Standing::Incidental
                } else {
                    settled.standing
                };
                let forms = self.forms(&settled, &mut already_listed);
                shapes.extend(forms.into_iter().map(|form| Shape { form, standing }));
            }
        }
        self.size += shapes.len();
        shapes
    }

    fn forms(&mut self, settled: &Settled, already_listed: &mut Set<Value>) -> Vec<Form> {
        let (case, store) = (&settled.case, &self.solver.store);
        if let Some(values) = case.candidates(store) {
            let members = values.iter().filter(|value| case.verdict(store, value) == Some(true));
            let is_well_formed = format_test(store, case, self.formats);
            let (kept, dropped): (Vec<_>, Vec<_>) =
                members.partition(|value| is_well_formed(value));
            self.dropped_a_format |= !dropped.is_empty();
            self.grammar.is_exhaustive &= dropped.is_empty();
            let new = kept.into_iter().filter(|&value| already_listed.insert(value.clone()));
            return listed(new.cloned());
        }
        let container = match case.kind {
            Kind::Number => {
                let (facts, is_narrowed) = in_widths(store, case, NumberFacts::of(store, case));
                let (forms, is_exhaustive) = number_forms(facts);
                self.grammar.is_exhaustive &= is_exhaustive && !is_narrowed;
                return forms;
            }
            Kind::String => {
                let facts = StringFacts::of(store, case);
                let form = text_form(&mut self.solver, facts, &settled.witness.value, self.formats);
                self.grammar.is_exhaustive = false;
                self.dropped_a_format |= form.is_none();
                return form.into_iter().collect();
            }
            Kind::Array => self.array(case),
            _ => self.object(case),
        };
        self.size += container.slots.len() / SLOTS_PER_SHAPE;
        vec![Form::Container(Box::new(container))]
    }

    fn array(&mut self, case: &Case) -> Container {
        let facts = ArrayFacts::of(&mut self.solver.store, case);
        let positions =
            facts.prefix.iter().map(|&item| (item, 1)).chain([(facts.rest, usize::MAX)]);
        let slots = positions
            .take(as_count(facts.max))
            .map(|(item, copies)| Slot { key: Key::Position, place: self.place(item), copies })
            .collect();
        let distinct = facts.unique.then(|| {
            let member = self.solver.solve_case(case);
            member.value().and_then(Value::as_array).cloned().unwrap_or_default()
        });
        let (min, max) = (as_count(facts.min), as_count(facts.max));
        Container { is_array: true, slots, required: 0, min, max, distinct, twins: facts.twins }
    }

    fn object(&mut self, case: &Case) -> Container {
        let facts = ObjectFacts::of(&mut self.solver.store, case);
        let known = facts.known_names(&self.solver.store);
        let optional = known.iter().filter(|name| facts.required.binary_search(name).is_err());
        let mut slots = Vec::new();
        for name in facts.required.iter().chain(optional) {
            self.add_named(&facts, name.clone(), &mut slots);
        }
        let store = &mut self.solver.store;
        let unnamed = store.other_keys(&known, &[]);
        let allowed = store.all([unnamed, facts.names]);
        let (keys, patterns) = (store.of_kind(Kind::String, allowed), facts.patterns(store));
        let is_described = known.is_empty() && patterns.is_empty();
        for region in self.regions(keys, &patterns) {
            self.add_region(&facts, region, is_described, &mut slots);
        }
        let required = facts.required.len();
        let (min, max) = (as_count(facts.min).max(required), as_count(facts.max));
        Container { is_array: false, slots, required, min, max, distinct: None, twins: None }
    }

    fn add_named(&mut self, facts: &ObjectFacts, name: Name, slots: &mut Vec<Slot>) {
        let value = facts.value_at(&mut self.solver.store, &name);
        if value != FALSE || facts.required.contains(&name) {
            let origin =
                digest(facts.declaring(&self.solver.store, &name).map(|(table, _)| table).max());
            slots.push(Slot {
                key: Key::Named { name, origin },
                place: self.place(value),
                copies: 1,
            });
        }
    }

    /// Sets of keys that the patterns do not tell apart: those that match none, and for each
    /// pattern those that match as few others as they can, and as many.
    fn regions(&mut self, keys: Id, patterns: &[Id]) -> Vec<Id> {
        let mut regions = Vec::new();
        let mut leanings = vec![(None, false)];
        leanings.extend((0..patterns.len()).map(|own| (Some(own), false)));
        if (2..=8).contains(&patterns.len()) {
            leanings.extend((0..patterns.len()).map(|own| (Some(own), true)));
        }
        for (own, matches_others) in leanings {
            let store = &mut self.solver.store;
            let side = |(index, &pattern): (usize, &Id)| match matches_others || own == Some(index)
            {
                true => pattern,
                false => store.not(pattern),
            };
            let sides: Vec<Id> = patterns.iter().enumerate().map(side).collect();
            let mut region = store.all(sides.iter().copied().chain([keys]));
            if let (Some(own), None) = (own, self.solver.solve(region).value()) {
                region = self.solver.store.all([keys, patterns[own]]);
                region = sides
                    .iter()
                    .fold(region, |region, &side| self.narrowed_if_possible(region, side));
            }
            if !regions.contains(&region) {
                regions.push(region);
            }
        }
        self.note((patterns.len() > 2).then_some(Doubt::Budget));
        regions
    }

    fn narrowed_if_possible(&mut self, region: Id, side: Id) -> Id {
        let store = &mut self.solver.store;
        let other_side = store.not(side);
        let (wanted, otherwise) = (store.all([region, side]), store.all([region, other_side]));
        if self.solver.solve(wanted).value().is_some() { wanted } else { otherwise }
    }

    fn add_region(
        &mut self,
        facts: &ObjectFacts,
        keys: Id,
        is_described: bool,
        slots: &mut Vec<Slot>,
    ) {
        let example = match self.solver.solve(keys).built() {
            Ok(Some(witness)) => witness.value.as_str().unwrap_or_default().to_owned(),
            Err(doubt) => return self.note(Some(doubt)),
            Ok(None) => return,
        };
        let store = &mut self.solver.store;
        let value = facts.value_at(store, &example);
        let projected = store.project(keys, Kind::String);
        let list = Case::of(store, Kind::String, projected).and_then(|case| case.candidates(store));
        if let Some(list) = list {
            let names: Vec<&Value> = list.iter().filter(|name| store.holds(keys, name)).collect();
            for name in names.into_iter().filter_map(Value::as_str) {
                self.add_named(facts, name.into(), slots);
            }
        } else if value != FALSE {
            let needed = facts.min.saturating_sub(facts.required.len() as u64);
            let spares = self.solver.distinct_members(keys, needed);
            let spares: Vec<String> =
                spares.iter().filter_map(Value::as_str).map(str::to_owned).collect();
            let copies = if (spares.len() as u64) < needed { spares.len() } else { usize::MAX };
            let is_incidental = value == TRUE && !is_described;
            let key = Key::Fresh { names: self.place(keys), spares, is_incidental };
            slots.push(Slot { key, place: self.place(value), copies });
            self.grammar.is_exhaustive = false;
        }
    }
}

/// The kinds that some `type` names for this very value.
fn named_kinds(store: &Store, term: Id) -> Kinds {
    let (mut named, mut seen, mut waiting) = (Kinds::NONE, Set::default(), vec![term]);
    while let Some(id) = waiting.pop() {
        match store.term(store.resolve(id)) {
            _ if !seen.insert(id) => {}
            Term::Kinds(kinds) => named = kinds.iter().fold(named, Kinds::with),
            Term::Values(values) => named = values.iter().map(Kind::of).fold(named, Kinds::with),
            Term::All(ids) | Term::Any(ids) | Term::One(ids) => waiting.extend(ids),
            _ => {}
        }
    }
    named
}

fn as_count(count: u64) -> usize {
    usize::try_from(count).unwrap_or(usize::MAX)
}

/// Drops what has no member, and puts what has the smallest first.
fn tidied(mut grammar: Grammar) -> Grammar {
    let finite: Vec<Option<usize>> =
        (0..grammar.places.len()).map(|place| count(&grammar, place)).collect();
    for shape in &mut grammar.shapes {
        let Form::Container(container) = &mut shape.form else { continue };
        let is_distinct = container.distinct.is_some();
        for slot in &mut container.slots {
            let most = match slot.key {
                Key::Fresh { names, .. } => finite[names],
                _ => finite[slot.place].filter(|_| is_distinct),
            };
            slot.copies = slot.copies.min(most.unwrap_or(usize::MAX));
        }
    }
    let measures = Measures::new(&grammar, usize::MAX);
    if measures.is_cut_short() {
        grammar.doubt = Some(Doubt::TooLarge);
    }
    let least_at = |slot: &Slot| measures.place(slot.place, usize::MAX).least;
    let mut old = std::mem::take(&mut grammar.shapes).into_iter().enumerate();
    for place in &mut grammar.places {
        let measured = old
            .by_ref()
            .take(place.len())
            .map(|(at, shape)| (measures.shape(at, usize::MAX), shape));
        let mut live: Vec<_> = measured.filter(|(measure, _)| measure.is_live()).collect();
        live.sort_by_key(|(measure, _)| measure.least);
        *place = grammar.shapes.len()..grammar.shapes.len() + live.len();
        grammar.shapes.extend(live.into_iter().map(|(_, shape)| shape));
    }
    for shape in &mut grammar.shapes {
        let Form::Container(container) = &mut shape.form else { continue };
        if !container.is_array {
            container.slots[container.required..].sort_by_key(least_at);
        }
        let is_live = |slot: &&Slot| measures.place(slot.place, usize::MAX).is_live();
        container.slots.truncate(container.slots.iter().take_while(is_live).count());
        let capacity = container.slots.iter().fold(0, |sum, slot| slot.copies.saturating_add(sum));
        container.max = container.max.min(capacity);
    }
    grammar.is_exhaustive &= grammar.doubt.is_none();
    grammar
}

/// At most how many members a place has, if that is plain to see.
fn count(grammar: &Grammar, place: Place) -> Option<usize> {
    grammar.shapes_at(place).iter().try_fold(0usize, |sum, shape| {
        sum.checked_add(match &shape.form {
            Form::Scalars(values) => values.len(),
            Form::Constant(..) => 1,
            Form::Grid(grid) => grid.points()?,
            _ => return None,
        })
    })
}
