//! Which branch of a new union each sort of old value is meant for.
//!
//! A value that a union rejects breaks every branch, but only one is worth reporting. A poor
//! choice here makes a poor explanation, and never a false break or a missed one.

use crate::document::Name;
use crate::hash::{Set, digest};
use crate::solve::Solver;
use crate::term::{ArrayFacts, Case, FALSE, Id, ObjectFacts, Store, TRUE, Term};
use crate::value::{Kind, is_among};

const MOST_SORTS: usize = 512;
/// How many of a branch's own branches and parts count towards its likeness, and how deep.
const MOST_MARKED: usize = 8;
const DEEPEST_MARK: u32 = 2;

/// A branch of the new union.
pub struct Branch {
    pub term: Id,
    /// The old branch that it plainly is: one that is unchanged, or refers to the same name.
    pub formerly: Option<Id>,
}

/// Terms that between them cover what `old` has outside `union`, each with the index of its branch.
pub fn assign(
    solver: &mut Solver,
    old: Id,
    union: Id,
    branches: &[Branch],
) -> Vec<(Id, Option<usize>)> {
    let (mut assigned, mut stray_scalars) = (Vec::new(), Vec::new());
    let outside = solver.store.not(union);
    for kind in Kind::ALL {
        for sort in sorts(&mut solver.store, old, kind) {
            let lost = solver.store.all([sort, outside]);
            if solver.solve(lost).is_empty() {
                continue;
            }
            match closest(solver, sort, kind, branches) {
                None if kind != Kind::Object => stray_scalars.push(sort),
                branch => assigned.push((sort, branch)),
            }
        }
    }
    assigned.push((solver.store.any(stray_scalars), None));
    assigned
}

/// The members of `old` that are of this kind, split at its unions.
fn sorts(store: &mut Store, old: Id, kind: Kind) -> Vec<Id> {
    let (mut sorts, mut waiting) = (Vec::new(), vec![store.project(old, kind)]);
    while let Some(term) = waiting.pop() {
        let mut parts = store.conjuncts(&term).to_vec();
        let is_union = |&part: &Id| matches!(store.term(part), Term::Any(_) | Term::One(_));
        match parts.iter().position(is_union) {
            Some(at) if term == FALSE || sorts.len() + waiting.len() < MOST_SORTS => {
                for option in store.term(parts.swap_remove(at)).children().into_iter().rev() {
                    waiting.push(store.all(parts.iter().copied().chain([option])));
                }
            }
            _ => sorts.push(store.of_kind(kind, term)),
        }
    }
    sorts
}

fn closest(solver: &mut Solver, sort: Id, kind: Kind, branches: &[Branch]) -> Option<usize> {
    let successor = branches.iter().position(|branch| {
        branch.formerly.is_some_and(|former| {
            let others = solver.store.not(former);
            let beyond = solver.store.all([sort, others]);
            solver.solve(beyond).is_empty()
        })
    });
    if successor.is_some() {
        return successor;
    }
    let store = &mut solver.store;
    let old = Outline::of(store, sort, kind)?;
    // A branch that continues some other old branch is not this one's.
    let outlines = branches.iter().enumerate().filter(|(_, branch)| branch.formerly.is_none());
    let outlines: Vec<(usize, Outline)> = outlines
        .filter_map(|(at, branch)| Some((at, Outline::of(store, branch.term, kind)?)))
        .collect();
    if let [(only, _)] = outlines[..] {
        return Some(only);
    }
    let mut best = None;
    for (at, outline) in outlines {
        if outline.is_list || old.clashes_with(&solver.store, &outline) {
            continue;
        }
        let both = solver.store.all([sort, branches[at].term]);
        let overlaps = !solver.solve(both).is_empty();
        let shared = old.marks.intersection(&outline.marks).count();
        let likeness = 1000 * shared / old.marks.union(&outline.marks).count().max(1);
        if (overlaps || shared > 0) && best.is_none_or(|(merit, _)| (likeness, overlaps) > merit) {
            best = Some(((likeness, overlaps), at));
        }
    }
    best.map(|(_, at)| at)
}

/// Adds hashes of what two versions of one branch are likely to have in common.
fn collect_marks(store: &mut Store, term: Id, kind: Kind, depth: u32, marks: &mut Set<u64>) {
    for sort in sorts(store, term, kind).into_iter().take(MOST_MARKED) {
        let projected = store.project(sort, kind);
        let Some(case) = Case::of(store, kind, projected) else { continue };
        marks.extend((depth > 0).then(|| digest((depth, kind))));
        marks.extend(case.terms().map(|fact| digest((depth, fact))));
        let object = ObjectFacts::of(store, &case);
        for name in object.known_names(store) {
            let value = object.value_at(store, &name);
            let kinds = Kind::ALL.map(|kind| store.project(value, kind) != FALSE);
            marks.extend([
                digest((depth, &name)),
                digest((depth, &name, kinds)),
                digest((depth, &name, value)),
            ]);
        }
        let array = ArrayFacts::of(store, &case);
        let values = object.rules.iter().map(|rule| rule.1);
        for part in array.prefix.iter().copied().chain([array.rest]).chain(values).take(MOST_MARKED)
        {
            for kind in Kind::ALL.into_iter().filter(|_| part != TRUE && depth < DEEPEST_MARK) {
                collect_marks(store, part, kind, depth + 1, marks);
            }
        }
    }
}

struct Outline {
    marks: Set<u64>,
    /// The properties that have a list of values.
    tags: Vec<(Name, Id)>,
    /// Whether it is no more than some constants.
    is_list: bool,
}

impl Outline {
    /// `None` if the term plainly has no member of this kind.
    fn of(store: &mut Store, term: Id, kind: Kind) -> Option<Outline> {
        let projected = Some(store.project(term, kind)).filter(|&projected| projected != FALSE)?;
        let case = Case::of(store, kind, projected)?;
        let (mut marks, mut tags) = (Set::default(), Vec::new());
        collect_marks(store, term, kind, 0, &mut marks);
        let object = ObjectFacts::of(store, &case);
        for name in object.known_names(store) {
            let value = object.value_at(store, &name);
            let list = store.conjuncts(&value).iter().find(|&&part| store.values(part).is_some());
            tags.extend(list.map(|&list| (name.clone(), list)));
        }
        Some(Outline { marks, tags, is_list: case.candidates(store).is_some() })
    }

    /// Whether a tag keeps them apart, and none holds them together.
    fn clashes_with(&self, store: &Store, other: &Outline) -> bool {
        let (mut differ, mut agree) = (false, false);
        for (name, ours) in &self.tags {
            let Some((_, theirs)) = other.tags.iter().find(|tag| tag.0 == *name) else { continue };
            let [ours, theirs] = [ours, theirs].map(|&list| store.values(list).unwrap_or_default());
            let is_constant = ours.len() == 1 && theirs.len() == 1;
            match ours.iter().any(|value| is_among(value, theirs)) {
                true => agree |= is_constant,
                false if is_constant => return true,
                false => differ = true,
            }
        }
        differ && !agree
    }
}
