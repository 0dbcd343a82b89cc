//! The canonical form: a union over kinds of cases that are merged, tightened and inhabited.
//!
//! Conjunctions are multiplied out while that stays small. Past that, a case keeps its clauses,
//! each in canonical form itself, so that no schema grows exponentially.

mod containers;
mod emit;
mod layout;
mod scalars;
mod union;

use crate::error::{Cause, Error, Limit};
use crate::hash::Table;
use crate::limits;
use crate::solve::Solver;
use crate::term::{Case, Colours, FALSE, Id, Store, TRUE, Term};
use crate::value::{Kind, Kinds};
use serde_json::Value;

/// Multiplying out may make this many cases, with this many properties repeated among them.
const MOST_CASES: u64 = 16;
const MOST_REPEATED: u64 = 128;
/// One rewriting can make another possible. Three rounds nearly always settle it.
const MOST_ROUNDS: usize = 12;

pub fn canonical_json(store: Store, mut root: Id) -> Result<Value, Error> {
    let mut rewriter = Rewriter {
        most_terms: limits::TERMS + limits::TERMS_PER_TERM * store.term_count(),
        solver: Solver::for_asides(store),
        schemas: Table::default(),
        bodies: Table::default(),
        widths: Table::default(),
    };
    let mut last_fingerprint = None;
    for _ in 0..MOST_ROUNDS {
        let rewritten = rewriter.schema(root);
        if rewriter.is_overworked() {
            return Err(Cause::PastLimit(Limit::Rewriting).into());
        }
        let store = rewriter.store();
        if store.has_ref(rewritten) {
            let colours = Colours::of(store, rewritten);
            let fingerprint = Some(colours.fingerprint(rewritten));
            if std::mem::replace(&mut last_fingerprint, fingerprint) == fingerprint {
                break;
            }
            root = store.minimised(rewritten, &colours);
        } else if std::mem::replace(&mut root, rewritten) == rewritten {
            break;
        }
    }
    Ok(emit::document(&rewriter.solver.store, root))
}

#[derive(Clone, Copy)]
enum Progress {
    /// With the reference that stands for it, once something inside has needed one.
    Open(Option<Id>),
    Done(Id),
}

struct Rewriter {
    solver: Solver,
    most_terms: usize,
    schemas: Table<Id, Progress>,
    bodies: Table<(Id, Kind), Id>,
    widths: Table<(Id, Kind), u64>,
}

impl Rewriter {
    fn store(&mut self) -> &mut Store {
        &mut self.solver.store
    }

    fn is_overworked(&self) -> bool {
        self.solver.store.term_count() > self.most_terms
    }

    /// The canonical form of a whole schema: the root, an item or a property.
    fn schema(&mut self, id: Id) -> Id {
        let id = self.store().resolve(id);
        match self.schemas.get(&id).copied() {
            _ if id == TRUE || id == FALSE || self.is_overworked() => return id,
            Some(Progress::Done(done) | Progress::Open(Some(done))) => return done,
            Some(Progress::Open(None)) => {
                // Questions are asked through it before the rewriting is done.
                let reference = self.store().declare();
                self.store().define(reference, id);
                self.schemas.insert(id, Progress::Open(Some(reference)));
                return reference;
            }
            None => self.schemas.insert(id, Progress::Open(None)),
        };
        let mut done = if self.is_vacuous(id) { TRUE } else { self.split_by_kind(id) };
        let declared =
            if let Progress::Open(declared) = self.schemas[&id] { declared } else { None };
        // One id for a recursive schema wherever it is used, so that ids can be compared.
        if declared.is_some() || self.store().has_ref(done) {
            let reference = declared.unwrap_or_else(|| self.store().declare());
            self.store().define(reference, done);
            done = if self.store().has_ref(done) { reference } else { done };
        }
        self.schemas.insert(id, Progress::Done(done));
        done
    }

    /// Whether a recursive schema asks only that its parts be like itself, and so asks nothing.
    fn is_vacuous(&mut self, id: Id) -> bool {
        let store = self.store();
        if !store.has_ref(id) || Kind::ALL[..4].iter().any(|&kind| store.project(id, kind) != TRUE)
        {
            return false;
        }
        let others = store.not(id);
        self.solver.solve(others).is_empty()
    }

    fn split_by_kind(&mut self, id: Id) -> Id {
        let (mut whole_kinds, mut parts) = (Kinds::NONE, Vec::new());
        for kind in Kind::ALL {
            let projected = self.store().project(id, kind);
            let body = self.body(projected, kind);
            let store = self.store();
            for case in store.disjuncts(&body).to_vec() {
                match case {
                    TRUE => whole_kinds = whole_kinds.with(kind),
                    _ if store.values(case).is_some() => parts.push(case),
                    _ => parts.push(store.of_kind(kind, case)),
                }
            }
        }
        parts.push(self.store().make(Term::Kinds(whole_kinds)));
        self.store().any(parts)
    }

    /// The canonical form of a projected term.
    fn body(&mut self, id: Id, kind: Kind) -> Id {
        if id == TRUE || id == FALSE || self.is_overworked() {
            return id;
        }
        if let Some(&known) = self.bodies.get(&(id, kind)) {
            return known;
        }
        let mut cases = Vec::new();
        if let Term::Any(branches) = &*self.store().get(id) {
            for &branch in branches {
                let body = self.body(branch, kind);
                cases.extend(self.store().disjuncts(&body));
            }
        } else if let Some(case) = Case::of(self.store(), kind, id) {
            let width = self.width(id, kind);
            let multiply = width <= MOST_CASES && (width - 1) * self.weight(&case) <= MOST_REPEATED;
            self.collect_cases(&case, multiply, &mut cases);
        }
        let body = self.union(cases, kind);
        self.bodies.insert((id, kind), body);
        body
    }

    fn collect_cases(&mut self, case: &Case, multiply: bool, cases: &mut Vec<Id>) {
        if let Some(values) = case.candidates(self.store()) {
            return cases.push(self.listed(case, &values));
        }
        match case.clauses.first() {
            Some(&clause) if multiply => {
                let rest = case.without(clause);
                for &way in self.store().alternatives(clause, case.kind).iter() {
                    if let Some(narrowed) = rest.and(self.store(), way) {
                        self.collect_cases(&narrowed, true, cases);
                    }
                }
            }
            _ if self.solver.solve_case(case).is_empty() => {}
            _ => cases.push(self.conjunction(case)),
        }
    }

    /// The candidates that may be members, and the terms that a format leaves in doubt.
    fn listed(&mut self, case: &Case, candidates: &[Value]) -> Id {
        let store = self.store();
        if let ([only], None) = (&case.facts[..], case.open().next())
            && store.values(*only).is_some()
            && case.kind > Kind::Boolean
        {
            return *only;
        }
        let possible = candidates.iter().filter(|value| case.verdict(store, value) != Some(false));
        let members: Vec<Value> = possible.cloned().collect();
        if case.kind <= Kind::Boolean && members.len() == 1 + case.kind as usize {
            return TRUE;
        }
        let is_doubtful =
            |term: &Id| members.iter().any(|value| store.verdict(*term, value).is_none());
        let doubtful: Vec<Id> = case.terms().filter(is_doubtful).collect();
        let mut parts: Vec<Id> =
            doubtful.into_iter().map(|term| self.residue(term, case.kind)).collect();
        parts.push(self.store().make(Term::Values(members.into())));
        self.store().all(parts)
    }

    fn conjunction(&mut self, case: &Case) -> Id {
        let mut parts = match case.kind {
            Kind::Number => self.number_facts(case),
            Kind::String => self.string_facts(case),
            Kind::Array => self.array_facts(case),
            _ => self.object_facts(case),
        };
        parts.extend(case.open().map(|open| self.residue(open, case.kind)));
        self.store().all(parts)
    }

    /// A term that stays beside a case's facts, with its own parts made canonical.
    fn residue(&mut self, id: Id, kind: Kind) -> Id {
        let term = self.store().get(id);
        match &*term {
            Term::Any(_) => self.body(id, kind),
            Term::One(branches) => {
                let are_disjoint = *self.store().alternatives(id, kind) == branches[..];
                let bodies: Vec<Id> =
                    branches.iter().map(|&branch| self.body(branch, kind)).collect();
                self.store().make(if are_disjoint { Term::Any(bodies) } else { Term::One(bodies) })
            }
            Term::Not(inner) => {
                let is_compound = self.store().term(*inner).is_connective();
                let inner =
                    if is_compound { self.body(*inner, kind) } else { self.residue(*inner, kind) };
                self.store().opposite(inner)
            }
            &Term::Entries { keys, value } => {
                let value = self.schema(value);
                self.store().make(Term::Entries { keys, value })
            }
            Term::Names(allowed) => self.names(*allowed),
            _ => {
                let children =
                    term.children().into_iter().map(|child| self.schema(child)).collect();
                self.store().make(term.with_children(children))
            }
        }
    }

    /// At most how many cases multiplying out would make.
    fn width(&mut self, id: Id, kind: Kind) -> u64 {
        let term = self.store().get(id);
        if !term.is_connective() {
            return 1;
        }
        if let Some(&known) = self.widths.get(&(id, kind)) {
            return known;
        }
        let too_wide = MOST_CASES + 1;
        let width = match &*term {
            Term::All(parts) => parts
                .iter()
                .fold(1, |product, &part| (product * self.width(part, kind)).min(too_wide)),
            _ if !self.store().is_clause(id) => 1,
            Term::Not(inner) => match &*self.store().get(*inner) {
                Term::Required(names) => names.len() as u64,
                Term::Properties(named) => named.len() as u64,
                Term::All(parts) => {
                    let ways: Vec<Id> =
                        parts.iter().map(|&part| self.store().opposite(part)).collect();
                    ways.into_iter().map(|way| self.width(way, kind)).sum()
                }
                _ => too_wide,
            },
            Term::One(branches) if branches.len() as u64 > MOST_CASES => too_wide,
            _ => self.store().alternatives(id, kind).iter().map(|&way| self.width(way, kind)).sum(),
        };
        let width = width.clamp(1, too_wide);
        self.widths.insert((id, kind), width);
        width
    }

    /// How many properties each case would repeat.
    fn weight(&self, case: &Case) -> u64 {
        let weight = |&fact: &Id| match self.solver.store.term(fact) {
            Term::Properties(named) => named.len() as u64,
            _ => 0,
        };
        case.facts.iter().map(weight).sum()
    }
}
