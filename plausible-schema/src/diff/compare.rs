//! Walking the new schema, to each keyword that some member of the old one breaks.

use super::route::{self, Step};
use super::{Break, BreakKind, Diff, Undecided, Witness, unions};
use crate::document::{Document, Keyword, Name, NodeId, Properties};
use crate::error::{Doubt, Error};
use crate::explain;
use crate::hash::{Set, digest};
use crate::limits::COMPARED_PLACES;
use crate::solve::{Answer, Goal, Solver};
use crate::term::{FALSE, Id, Lowered, Purpose, Store, TRUE, Term};
use crate::text::within_matching_limit;
use crate::validate::Violation;
use plausible_core::internal::on_large_stack;
use serde_json::Value;
use std::collections::{BTreeSet, VecDeque};

/// Two versions of one schema.
pub struct Pair<'a> {
    pub component: Option<&'a str>,
    pub old: NodeId,
    pub new: NodeId,
}

/// A subschema of the new version, and a place in a value where it applies.
#[derive(Clone)]
struct Visit<'a> {
    root: &'a Pair<'a>,
    steps: Vec<Step>,
    node: NodeId,
    /// The keyword that leads to it, which takes the blame if it is `false`.
    via: &'static str,
    /// It holds of whatever the old version allows there.
    old: Id,
    old_nodes: Vec<NodeId>,
    /// Tells apart changes that lead to one subschema, as when two properties switch to it.
    origin: u64,
    /// How many references it has passed, plus twice how many items and properties it has entered.
    distance: usize,
}

struct Side<'a> {
    document: &'a Document,
    terms: Lowered,
}

struct Comparison<'a> {
    before: &'a Side<'a>,
    after: &'a Side<'a>,
    solver: Solver,
    /// It borrows the other's store when it is asked.
    minimiser: Solver,
    /// By distance, so that a shared subschema is reported where it is nearest to a root.
    waiting: Vec<VecDeque<Visit<'a>>>,
    visited: Set<(NodeId, Id, u64)>,
    reported_whole: Set<NodeId>,
    diff: Diff,
}

pub fn compare(before: &Document, after: &Document, roots: &[Pair<'_>]) -> Result<Diff, Error> {
    let work = || {
        let mut store = Store::new(Purpose::Deciding);
        store.doubts_rounding = true;
        let mut terms = [store.lower_whole(before)?, store.lower_whole(after)?];
        store.minimise_each(terms.iter_mut().flat_map(Lowered::ids_mut).collect());
        let [old, new] = terms;
        let comparison = Comparison {
            before: &Side { document: before, terms: old },
            after: &Side { document: after, terms: new },
            solver: Solver::for_comparison(store, Goal::AnyMember),
            minimiser: Solver::for_comparison(Store::new(Purpose::Deciding), Goal::SmallestMember),
            waiting: Vec::new(),
            visited: Set::default(),
            reported_whole: Set::default(),
            diff: Diff::default(),
        };
        Ok(comparison.run(roots))
    };
    on_large_stack(|| within_matching_limit(work)?)
}

/// What another version of the document would also call this subschema.
fn name(document: &Document, node: NodeId) -> Option<(Option<&str>, &str)> {
    let (file, fragment) = document.nodes[node].pointer.split_once('#')?;
    Some((file.rsplit('/').next(), fragment))
}

impl<'a> Comparison<'a> {
    fn run(mut self, roots: &'a [Pair<'a>]) -> Diff {
        let starts: Vec<Visit<'a>> = roots.iter().map(|root| self.start(root)).collect();
        self.waiting.push(starts.iter().cloned().collect());
        while let Some(visit) = self.waiting.iter_mut().find_map(VecDeque::pop_front) {
            if self.visited.len() == COMPARED_PLACES {
                self.doubt(&visit, "", Doubt::Budget);
                break;
            }
            self.visit(&visit);
        }
        // The walk skips what it has seen, so that there is no break at all is asked outright.
        if self.diff.breaks.is_empty() && self.diff.undecided.is_empty() {
            starts.iter().for_each(|start| self.whole(start, BreakKind::Narrowed));
        }
        self.diff.breaks.sort_by_key(|found| found.kind);
        self.diff
    }

    fn start(&self, root: &'a Pair<'a>) -> Visit<'a> {
        Visit {
            root,
            steps: Vec::new(),
            node: root.new,
            via: "false",
            old: self.before.terms.nodes[root.old],
            old_nodes: route::describing(self.before.document, [root.old]),
            origin: 0,
            distance: 0,
        }
    }

    fn store(&mut self) -> &mut Store {
        &mut self.solver.store
    }

    /// The old members in which `term` is broken at this place, unless there are plainly none.
    fn breaking(&mut self, visit: &Visit<'_>, term: Id) -> Option<(Id, Answer)> {
        let broken = self.store().not(term);
        let locally = self.store().all([visit.old, broken]);
        if self.solver.solve(locally).is_empty() {
            return None;
        }
        let there = route::around(self.store(), &visit.steps, broken);
        let question = self.solver.store.all([self.before.terms.nodes[visit.root.old], there]);
        Some((question, self.solver.solve(question))).filter(|(_, answer)| !answer.is_empty())
    }

    fn visit(&mut self, visit: &Visit<'a>) {
        let Side { document, terms } = self.after;
        let key = (visit.node, visit.old, visit.origin);
        if self.visited.contains(&key) || self.breaking(visit, terms.nodes[visit.node]).is_none() {
            return;
        }
        self.visited.insert(key);
        // A value of the wrong type is not also blamed for what else it breaks.
        let mut visit = visit.clone();
        let keywords = document.nodes[visit.node].keywords.iter();
        for (keyword, &term) in keywords.zip(&terms.keywords[visit.node]) {
            self.keyword(&visit, keyword, term);
            if let Keyword::Type { .. } = keyword {
                visit = self.step(&visit, Step::Given(term), visit.node);
            }
        }
    }

    fn step(&mut self, visit: &Visit<'a>, step: Step, node: NodeId) -> Visit<'a> {
        Visit {
            node,
            old: step.inside(self.store(), visit.old),
            old_nodes: step.follow(self.before.document, &visit.old_nodes),
            distance: visit.distance + if let Step::Given(_) = step { 0 } else { 2 },
            steps: [&visit.steps[..], &[step]].concat(),
            ..*visit
        }
    }

    fn queue(&mut self, visit: Visit<'a>) {
        self.waiting.resize_with(self.waiting.len().max(visit.distance + 1), VecDeque::new);
        self.waiting[visit.distance].push_back(visit);
    }

    fn enter(&mut self, visit: &Visit<'a>, step: Step, node: NodeId, via: &'static str) {
        let next = self.step(visit, step, node);
        self.queue(Visit { via, ..next });
    }

    fn keyword(&mut self, visit: &Visit<'a>, keyword: &Keyword, term: Id) {
        if self.breaking(visit, term).is_none() {
            return;
        }
        let nodes = &self.after.terms.nodes;
        match keyword {
            &Keyword::Reference(node) => {
                let origin = if self.had_namesake(visit, node) { 0 } else { digest(visit.node) };
                self.queue(Visit { node, origin, distance: visit.distance + 1, ..visit.clone() });
            }
            Keyword::AllOf(all) => {
                for &node in all {
                    self.queue(Visit { node, distance: visit.distance + 1, ..visit.clone() });
                }
            }
            Keyword::AnyOf(branches) | Keyword::OneOf(branches) => {
                self.union(visit, keyword, term, branches);
            }
            Keyword::If { condition, then, otherwise } => {
                let denial = self.store().not(nodes[*condition]);
                for (given, node, via) in
                    [(nodes[*condition], then, "then"), (denial, otherwise, "else")]
                {
                    node.iter().for_each(|&node| self.enter(visit, Step::Given(given), node, via));
                }
            }
            Keyword::DependentSchema(name, node) => {
                let absent = self.store().property(name, FALSE);
                let present = self.store().not(absent);
                self.enter(visit, Step::Given(present), *node, "dependentSchemas");
            }
            Keyword::Items { prefix, rest } => {
                let steps =
                    prefix.iter().enumerate().map(|(index, node)| (Step::Item(index), node));
                for (step, &node) in
                    steps.chain(rest.iter().map(|n| (Step::Items(prefix.len()), n)))
                {
                    self.enter(visit, step, node, "items");
                }
            }
            Keyword::Properties(properties) => self.properties(visit, properties),
            Keyword::Required(names) => {
                for name in names.iter() {
                    let term = self.store().make(Term::Required([name.clone()].into()));
                    let expected = format!("the property {}", Value::from(&**name));
                    self.report(visit, term, "required", expected);
                }
            }
            Keyword::Never => self.report(visit, term, visit.via, "nothing here".to_owned()),
            _ => self.report_keyword(visit, keyword, term),
        }
    }

    /// Whether the old version used a definition of the same name here, so that it is what changed.
    fn had_namesake(&self, visit: &Visit<'_>, target: NodeId) -> bool {
        let wanted = name(self.after.document, target);
        visit.old_nodes.iter().any(|&node| name(self.before.document, node) == wanted)
    }

    /// The term of the old union's branch that this new branch continues, if that is plain.
    fn former_branch(&self, visit: &Visit<'_>, branch: NodeId) -> Option<Id> {
        let (before, after) = (self.before, self.after);
        let target = |document: &'a Document, node: NodeId| {
            document.nodes[node].keywords.iter().find_map(|keyword| match keyword {
                Keyword::Reference(target) => name(document, *target),
                _ => None,
            })
        };
        let keywords = visit.old_nodes.iter().flat_map(|&old| &before.document.nodes[old].keywords);
        let mut olds = keywords.filter_map(Keyword::branches).flatten().copied();
        let is_unchanged = |&old: &NodeId| before.terms.nodes[old] == after.terms.nodes[branch];
        let wanted = target(after.document, branch);
        let is_namesake =
            |&old: &NodeId| wanted.is_some() && target(before.document, old) == wanted;
        let former = olds.clone().find(is_namesake).or_else(|| olds.find(is_unchanged))?;
        Some(before.terms.nodes[former])
    }

    fn union(&mut self, visit: &Visit<'a>, keyword: &Keyword, term: Id, branches: &[NodeId]) {
        let described = |&node: &NodeId| unions::Branch {
            term: self.after.terms.nodes[node],
            formerly: self.former_branch(visit, node),
        };
        let described: Vec<unions::Branch> = branches.iter().map(described).collect();
        let some = self.store().any(described.iter().map(|branch| branch.term));
        let none = self.store().not(some);
        for (sort, branch) in unions::assign(&mut self.solver, visit.old, some, &described) {
            let mut meant = self.step(visit, Step::Given(sort), visit.node);
            match branch {
                Some(branch) => {
                    // What else the value fails stays out of `old`, which has to recur.
                    meant.steps.push(Step::Given(none));
                    self.queue(Visit { node: branches[branch], old: sort, ..meant });
                }
                None => self.report_keyword(&meant, keyword, some),
            }
        }
        if let Keyword::OneOf(_) = keyword {
            let matched = self.step(visit, Step::Given(some), visit.node);
            self.report(&matched, term, "oneOf", "a match of only one of its branches".to_owned());
        }
    }

    fn properties(&mut self, visit: &Visit<'a>, properties: &Properties) {
        let before = self.before.document;
        let tables = visit.old_nodes.iter().filter_map(|&node| before.nodes[node].properties());
        let old_names: BTreeSet<&Name> =
            tables.flat_map(|table| &table.named).map(|(name, _)| name).collect();
        for (name, node) in &properties.named {
            let next = self.step(visit, Step::Property(name.clone()), *node);
            let next = Visit { via: "properties", ..next };
            match next.old == TRUE && !self.was_declared(visit, name) {
                true => self.whole(&next, BreakKind::NewProperty),
                false => self.queue(next),
            }
        }
        let mut patterns = Vec::new();
        for (pattern, node) in &properties.patterns {
            let keys = self.store().make(Term::Pattern(pattern.clone()));
            self.enter(visit, Step::Keys(keys), *node, "patternProperties");
            patterns.push(keys);
        }
        let Some(additional) = properties.additional else { return };
        for name in old_names.iter().filter(|name| properties.governing(name).eq([additional])) {
            let visit = Visit { origin: digest((visit.origin, name)), ..visit.clone() };
            self.enter(&visit, Step::Property((*name).clone()), additional, "additionalProperties");
        }
        let names = properties.named.iter().map(|(name, _)| name).chain(old_names);
        let others = self.store().other_keys(names, &patterns);
        self.enter(visit, Step::Keys(others), additional, "additionalProperties");
    }

    /// Whether some part of the old version that can apply here mentions the property.
    fn was_declared(&mut self, visit: &Visit<'_>, name: &Name) -> bool {
        let Side { document, terms } = self.before;
        visit.old_nodes.iter().any(|&node| {
            let mentions = |keyword: &Keyword| match keyword {
                Keyword::Properties(table) => table.named.iter().any(|named| named.0 == *name),
                Keyword::Required(names) => names.contains(name),
                _ => false,
            };
            document.nodes[node].keywords.iter().any(mentions) && {
                let both = self.store().all([visit.old, terms.nodes[node]]);
                !self.solver.solve(both).is_empty()
            }
        })
    }

    fn report_keyword(&mut self, visit: &Visit<'_>, keyword: &Keyword, term: Id) {
        let expected = explain::expected(self.after.document, visit.node, keyword);
        self.report(visit, term, explain::name(keyword), expected);
    }

    fn report(&mut self, visit: &Visit<'_>, term: Id, keyword: &'static str, expected: String) {
        if let Some((witness, instance_path)) = self.witness(visit, term, keyword) {
            let schema_pointer = self.after.document.nodes[visit.node].pointer.clone();
            let expected = Some(expected);
            let violation =
                Violation { keyword, detail: None, expected, instance_path, schema_pointer };
            self.record(visit, BreakKind::Narrowed, Some(violation), witness);
        }
    }

    /// Reports a subschema as one break, whichever of its keywords that takes.
    fn whole(&mut self, visit: &Visit<'_>, kind: BreakKind) {
        let Side { document, terms } = self.after;
        if !self.reported_whole.contains(&visit.node)
            && let Some((witness, path)) = self.witness(visit, terms.nodes[visit.node], "")
        {
            self.reported_whole.insert(visit.node);
            let part =
                if let Witness::Value(value) = &witness { value.pointer(&path) } else { None };
            let violation = part.and_then(|part| explain::explain(document, visit.node, part));
            let violation = violation
                .map(|inner| Violation { instance_path: path + &inner.instance_path, ..inner });
            // Forbidding a name outright does not declare it.
            let kind = if terms.nodes[visit.node] == FALSE { BreakKind::Narrowed } else { kind };
            self.record(visit, kind, violation, witness);
        }
    }

    fn record(
        &mut self,
        visit: &Visit<'_>,
        kind: BreakKind,
        violation: Option<Violation>,
        witness: Witness,
    ) {
        let component = visit.root.component.map(str::to_owned);
        let is_same = |known: &Break| {
            let is_union =
                violation.as_ref().is_some_and(|why| matches!(why.keyword, "anyOf" | "oneOf"));
            (&known.component, &known.violation) == (&component, &violation)
                && (!is_union || known.witness == witness)
        };
        if !self.diff.breaks.iter().any(is_same) {
            self.diff.breaks.push(Break { kind, component, violation, witness });
        }
    }

    /// A smallest old member that breaks `term` here, and the pointer to where it does.
    fn witness(&mut self, visit: &Visit<'_>, term: Id, keyword: &str) -> Option<(Witness, String)> {
        let (question, mut answer) = self.breaking(visit, term)?;
        if answer.value().is_some() {
            std::mem::swap(&mut self.solver.store, &mut self.minimiser.store);
            answer = self.minimiser.solve(question).or(answer);
            std::mem::swap(&mut self.solver.store, &mut self.minimiser.store);
        }
        let broken = self.store().not(term);
        let path = route::pointer(self.store(), &visit.steps, broken, answer.value());
        let doubt = match answer {
            Answer::Member(found) if self.store().verdict(question, &found.value) == Some(true) => {
                return Some((Witness::Value(found.value.clone()), path));
            }
            Answer::Outsize(outsize) => return Some((Witness::Outsize(outsize), path)),
            // With formats settled, only a rounded number leaves a value without a verdict.
            Answer::Member(_) | Answer::Unknown(Doubt::Format) => Doubt::Precision,
            Answer::Unknown(doubt) => doubt,
            Answer::Empty => return None,
        };
        self.doubt(visit, keyword, doubt);
        None
    }

    /// Notes a doubt at the new keyword, or at the old pattern that is its cause.
    fn doubt(&mut self, visit: &Visit<'_>, keyword: &str, doubt: Doubt) {
        let (before, after) = (self.before.document, self.after.document);
        let is_irregular =
            |keyword: &Keyword| matches!(keyword, Keyword::Pattern(_, p) if !p.is_regular());
        let has_one = |document: &Document, node: NodeId| {
            document.nodes[node].keywords.iter().any(is_irregular)
        };
        let is_old =
            doubt == Doubt::Lookaround && !(keyword == "pattern" && has_one(after, visit.node));
        let (document, node, keyword) =
            match visit.old_nodes.iter().find(|&&node| is_old && has_one(before, node)) {
                Some(&node) => (before, node, "pattern"),
                None => (after, visit.node, keyword),
            };
        let pointer = format!("{}/{keyword}", document.nodes[node].pointer);
        let pointer = pointer.trim_end_matches('/').to_owned();
        let undecided = Undecided { file: document.file.clone(), pointer, doubt };
        if !self.diff.undecided.contains(&undecided) {
            self.diff.undecided.push(undecided);
        }
    }
}
