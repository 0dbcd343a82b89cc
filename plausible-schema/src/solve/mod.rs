//! Finding a member of a term, or showing that it has no finite one.
//!
//! The search builds a value from a case's facts alone, and splits only on a clause that this
//! value breaks, so most disjunctions are never expanded. Recursion is a least fixed point: a
//! term that is met inside itself counts as empty until a round shows otherwise.

mod arrays;
mod demands;
mod numbers;
mod objects;
mod outsize;
mod regions;
mod strings;

pub use numbers::NumberFacts;
pub use outsize::Outsize;
pub use strings::StringFacts;

use crate::error::Doubt;
use crate::hash::{Set, Table};
use crate::limits;
use crate::term::{Case, FALSE, Id, Store};
use crate::value::{Kind, extent};
use serde_json::Value;
use std::rc::Rc;

#[derive(Debug, Clone)]
pub enum Answer {
    Empty,
    Unknown(Doubt),
    /// There is certainly a member.
    Outsize(Outsize),
    Member(Rc<Witness>),
}

#[derive(Debug)]
pub struct Witness {
    pub value: Value,
    size: Size,
    depth: usize,
}

/// Values, then characters.
type Size = (u64, u64);

fn size_of(value: &Value) -> Size {
    let add = |a: Size, b: Size| (a.0 + b.0, a.1 + b.1);
    match value {
        Value::String(text) => (1, text.len() as u64),
        Value::Array(items) => items.iter().map(size_of).fold((1, 0), add),
        Value::Object(entries) => entries
            .iter()
            .map(|(key, value)| add(size_of(value), (0, key.len() as u64)))
            .fold((1, 0), add),
        _ => (1, 0),
    }
}

impl Answer {
    fn member(value: Value) -> Answer {
        Answer::Member(Rc::new(Witness {
            size: size_of(&value),
            depth: extent(&value).depth,
            value,
        }))
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Answer::Empty)
    }

    pub fn value(&self) -> Option<&Value> {
        if let Answer::Member(witness) = self { Some(&witness.value) } else { None }
    }

    fn beats(&self, other: &Answer) -> bool {
        match (self, other) {
            (Answer::Member(new), Answer::Member(old)) => new.size < old.size,
            (Answer::Member(_), _)
            | (Answer::Outsize(_), Answer::Unknown(_))
            | (Answer::Outsize(_) | Answer::Unknown(_), Answer::Empty) => true,
            _ => false,
        }
    }

    /// For a caller that needs the member itself.
    pub fn built(self) -> Result<Option<Rc<Witness>>, Doubt> {
        match self {
            Answer::Empty => Ok(None),
            Answer::Unknown(doubt) => Err(doubt),
            Answer::Outsize(_) => Err(Doubt::TooLarge),
            Answer::Member(witness) => Ok(Some(witness)),
        }
    }

    /// The answer for a union.
    pub fn or(self, other: Answer) -> Answer {
        if other.beats(&self) { other } else { self }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    AnyMember,
    SmallestMember,
}

/// Splits inside one another, in all the terms that are open.
const DEEPEST_SEARCH: usize = 20_000;

pub struct Solver {
    pub store: Store,
    goal: Goal,
    known: Table<Id, Answer>,
    round: Round,
    /// The best so far for terms whose answers lean on a cycle.
    tentative: Table<Id, Answer>,
    automata: strings::Automata,
    steps_each: u64,
    steps_left: u64,
    steps_in_all: u64,
    depth: usize,
}

#[derive(Default)]
struct Round {
    visited: Set<Id>,
    /// Whether the term at hand has used a tentative answer.
    leaned: bool,
    improved: bool,
}

impl Solver {
    /// For many small questions.
    pub fn for_asides(store: Store) -> Solver {
        Solver::new(store, Goal::AnyMember, limits::ASIDE_STEPS, limits::ALL_ASIDE_STEPS)
    }

    /// For one hard question.
    pub fn for_decision(store: Store, goal: Goal) -> Solver {
        Solver::new(store, goal, limits::DECISION_STEPS, limits::DECISION_STEPS)
    }

    /// For many questions, any of which may be hard.
    pub fn for_comparison(store: Store, goal: Goal) -> Solver {
        Solver::new(store, goal, limits::DECISION_STEPS, limits::COMPARISON_STEPS)
    }

    fn new(store: Store, goal: Goal, steps_each: u64, steps_in_all: u64) -> Solver {
        Solver {
            store,
            goal,
            known: Table::default(),
            round: Round::default(),
            tentative: Table::default(),
            automata: Table::default(),
            steps_each,
            steps_left: 0,
            steps_in_all,
            depth: 0,
        }
    }

    pub fn solve(&mut self, term: Id) -> Answer {
        self.settle(|solver| solver.term(term))
    }

    pub fn solve_case(&mut self, case: &Case) -> Answer {
        self.settle(|solver| solver.search(case, &Answer::Empty))
    }

    /// Whether no value of this kind meets the projected term, for certain.
    pub fn refutes(&mut self, kind: Kind, term: Id) -> bool {
        Case::of(&self.store, kind, term).is_none_or(|case| self.solve_case(&case).is_empty())
    }

    /// Whether the questions so far have used up the budget, so that only easy ones get an answer.
    pub fn is_weary(&self) -> bool {
        self.steps_in_all == 0
    }

    fn refuel(&mut self) -> u64 {
        self.steps_left = self.steps_each.min(self.steps_in_all.max(self.steps_each / 40));
        self.steps_left
    }

    /// Asks again and again until the tentative answers stop improving.
    fn settle(&mut self, ask: impl Fn(&mut Solver) -> Answer) -> Answer {
        let (allowed, mut answer) = (self.refuel(), Answer::Empty);
        loop {
            self.round = Round::default();
            answer = answer.or(ask(self));
            if self.is_enough(&answer) {
                break;
            }
            if self.steps_left == 0 && self.round.leaned {
                answer = answer.or(Answer::Unknown(Doubt::Budget));
                break;
            }
            if !(self.round.leaned && self.round.improved) {
                if !self.round.improved && self.steps_left > 0 {
                    let visited = &self.round.visited;
                    self.known
                        .extend(self.tentative.drain().filter(|(id, _)| visited.contains(id)));
                }
                break;
            }
        }
        self.tentative.clear();
        self.steps_in_all = self.steps_in_all.saturating_sub(allowed - self.steps_left);
        answer
    }

    fn is_enough(&self, answer: &Answer) -> bool {
        self.goal == Goal::AnyMember && answer.value().is_some()
    }

    /// Whether there was any budget left to spend.
    fn spend(&mut self, steps: u64) -> bool {
        let had_some = self.steps_left > 0;
        self.steps_left = self.steps_left.saturating_sub(steps);
        had_some
    }

    fn term(&mut self, id: Id) -> Answer {
        if let Some(known) = self.known.get(&id) {
            return known.clone();
        }
        let so_far = self.tentative.get(&id).cloned().unwrap_or(Answer::Empty);
        if !self.round.visited.insert(id) {
            self.round.leaned = true;
            return so_far;
        }
        let outer_leaned = std::mem::take(&mut self.round.leaned);
        let mut answer = Answer::Empty;
        for kind in Kind::ALL {
            let projected = self.store.project(id, kind);
            if projected != FALSE
                && let Some(case) = Case::of(&self.store, kind, projected)
            {
                let found = self.search(&case, &answer);
                answer = answer.or(found);
            }
            if self.is_enough(&answer) {
                break;
            }
        }
        if self.is_enough(&answer) || (!self.round.leaned && self.steps_left > 0) {
            // Terms inside may have taken this one for empty.
            self.round.improved |= self.round.leaned;
            self.round.leaned |= outer_leaned;
            self.tentative.remove(&id);
            self.known.insert(id, answer.clone());
            return answer;
        }
        self.round.leaned = true;
        self.round.improved |= answer.beats(&so_far);
        answer = so_far.or(answer);
        self.tentative.insert(id, answer.clone());
        answer
    }

    /// A member of the case. It may answer `Empty` if no member can beat `rival`.
    fn search(&mut self, case: &Case, rival: &Answer) -> Answer {
        if let Some(values) = case.candidates(&self.store) {
            return self.best_listed(case, &values);
        }
        if !self.spend(1 + case.terms().count() as u64 / 4) || self.depth > DEEPEST_SEARCH {
            return Answer::Unknown(Doubt::Budget);
        }
        self.depth += 1;
        let built = match case.kind {
            Kind::Number => NumberFacts::of(&self.store, case).simplest(),
            Kind::String => self.string(&StringFacts::of(&self.store, case)),
            Kind::Array => self.array(case),
            _ => self.object(case),
        };
        let built = match built {
            Answer::Empty => built,
            _ if self.store.doubts_rounding && case.has_unsure_fact(&self.store) => {
                Answer::Unknown(Doubt::Precision)
            }
            _ => built,
        };
        let broken: Vec<Id> = match &built {
            Answer::Empty => Vec::new(),
            Answer::Unknown(_) | Answer::Outsize(_) => case.open().take(1).collect(),
            Answer::Member(_) if !built.beats(rival) => {
                self.depth -= 1;
                return Answer::Empty;
            }
            Answer::Member(witness) => {
                self.spend(witness.size.0 * (1 + case.open().count() as u64) / 16);
                case.open().filter(|&open| !self.store.holds(open, &witness.value)).collect()
            }
        };
        let answer = if broken.is_empty() { built } else { self.split(case, &broken, rival) };
        self.depth -= 1;
        answer
    }

    /// Tries each way to meet whichever of these clauses has the fewest, or else a demand.
    fn split(&mut self, case: &Case, broken: &[Id], rival: &Answer) -> Answer {
        let clauses = broken.iter().filter(|open| case.clauses.contains(open));
        let clauses =
            clauses.take(16).map(|&clause| (clause, self.store.alternatives(clause, case.kind)));
        let (open, ways, mut answer) = match clauses.min_by_key(|(_, ways)| ways.len()) {
            Some((clause, ways)) => (clause, ways, Answer::Empty),
            None => {
                let (ways, doubt) = self.ways_to_meet(case, broken[0]);
                (broken[0], ways.into(), doubt.map_or(Answer::Empty, Answer::Unknown))
            }
        };
        let mut rest = case.without(open);
        for &way in ways.iter() {
            if !self.spend(1) {
                return answer.or(Answer::Unknown(Doubt::Budget));
            }
            let Some(narrowed) = rest.and(&self.store, way) else { continue };
            rest.explored.push(way);
            let found = self.search(&narrowed, if answer.beats(rival) { &answer } else { rival });
            answer = answer.or(found);
            if self.is_enough(&answer) {
                break;
            }
        }
        answer
    }

    fn best_listed(&mut self, case: &Case, values: &[Value]) -> Answer {
        let mut answer = Answer::Empty;
        for value in values {
            self.spend(1);
            let found = match case.verdict(&self.store, value) {
                Some(true) => Answer::member(value.clone()),
                Some(false) => continue,
                None => Answer::Unknown(Doubt::Format),
            };
            answer = answer.or(found);
            // Scalars are listed simplest first.
            if answer.value().is_some() && case.kind < Kind::Array {
                break;
            }
        }
        answer
    }

    /// A member of each term, or else the answer for the `whole` that needs them all. `step` names
    /// the part at an index.
    fn each(
        &mut self,
        terms: impl IntoIterator<Item = Id>,
        whole: Outsize,
        step: impl Fn(usize) -> String,
    ) -> Result<Vec<Rc<Witness>>, Answer> {
        let (mut members, mut doubt, mut outsize) = (Vec::new(), None, None);
        for (index, term) in terms.into_iter().enumerate() {
            match self.term(term) {
                Answer::Empty => return Err(Answer::Empty),
                Answer::Unknown(why) => doubt = doubt.or(Some(why)),
                Answer::Outsize(part) => {
                    outsize = outsize.or_else(|| Some(part.beneath(&step(index))))
                }
                Answer::Member(witness) => members.push(witness),
            }
        }
        let size =
            members.iter().fold((0, 0), |sum, part| (sum.0 + part.size.0, sum.1 + part.size.1));
        let too_large = size.0 > limits::MEMBER_SIZE || size.1 > limits::MEMBER_TEXT;
        let too_deep = members.iter().any(|part| part.depth >= limits::MEMBER_DEPTH);
        match (
            doubt.or(too_deep.then_some(Doubt::TooLarge)),
            outsize.or(too_large.then_some(whole)),
        ) {
            (Some(doubt), _) => Err(Answer::Unknown(doubt)),
            (None, Some(outsize)) => Err(Answer::Outsize(outsize)),
            (None, None) => Ok(members),
        }
    }

    /// Up to `count` members that differ, and the doubt if the search stopped at one.
    fn several(&mut self, term: Id, count: u64) -> (Vec<Value>, Option<Doubt>) {
        let (mut members, mut others) = (Vec::new(), term);
        while (members.len() as u64) < count {
            match self.term(others).built() {
                Ok(None) => break,
                Err(doubt) => return (members, Some(doubt)),
                Ok(Some(witness)) => members.push(witness.value.clone()),
            }
            if members.len() == 8
                && let Some(scalars) = self.many_scalars(term, count)
            {
                return (scalars, None);
            }
            if !self.spend(members.len() as u64 / 4) {
                return (members, Some(Doubt::Budget));
            }
            let taken = self.store.among(&members);
            let fresh = self.store.not(taken);
            others = self.store.all([term, fresh]);
        }
        (members, None)
    }

    /// A shortcut for long lists: `count` scalar members, if one pass over each kind finds them.
    fn many_scalars(&mut self, term: Id, count: u64) -> Option<Vec<Value>> {
        let (count, mut members) = (count as usize, Vec::new());
        for kind in [Kind::Null, Kind::Boolean, Kind::Number, Kind::String] {
            let projected = self.store.project(term, kind);
            let Some(case) = Case::of(&self.store, kind, projected) else { continue };
            let wanted = count - members.len();
            let found = match case.candidates(&self.store) {
                Some(values) => values.to_vec(),
                None if kind == Kind::Number => {
                    NumberFacts::of(&self.store, &case).members(wanted).0
                }
                None => self.strings(&StringFacts::of(&self.store, &case), wanted).0,
            };
            let sure =
                found.into_iter().filter(|value| case.verdict(&self.store, value) == Some(true));
            members.extend(sure.take(wanted));
        }
        (members.len() == count).then_some(members)
    }

    /// Up to `count` members that differ. The term must not be recursive.
    pub fn distinct_members(&mut self, term: Id, count: u64) -> Vec<Value> {
        self.refuel();
        self.round = Round::default();
        self.several(term, count).0
    }
}

/// The first of some members, or else the answer for a search that found none.
fn first_of((members, doubt): (Vec<Value>, Option<Doubt>)) -> Answer {
    let none = doubt.map_or(Answer::Empty, Answer::Unknown);
    members.into_iter().next().map_or(none, Answer::member)
}
