//! The functions on lists that the model of `std` is built on.

use super::loops::Summary;
use super::sorts::list_of;
use super::values::{Step, Value};
use super::{Lowering, Run, unread};
use crate::types::{Head, Int, Ty};
use plausible_lean::CollectVec;
use plausible_prover::kernel::{Op, Sort, Term, TextOp};

const UTF8: &str = "bytes";

#[derive(Default)]
pub(super) struct Lists {
    pub(super) facts: Facts,
    /// The functions that keep some entries of a list, in order and with their keys.
    keeping_keys: Vec<usize>,
    pub(super) builds_hash_table: bool,
    pub(super) walks_hash_table: bool,
    /// Whether it walks a B-tree whose keys have an `Ord` of their own, and asks for the extreme
    /// of such values. The real iterator of a B-tree answers that with no comparison.
    pub(super) walks_odd_tree: bool,
    pub(super) orders_oddly: bool,
}

/// What is known of the terms of one function.
#[derive(Default)]
pub(super) struct Facts {
    /// In a loop over a list's indices: the list, the index and the element there.
    pub(super) elements: Vec<(Term, Term, Value)>,
    /// The entries of maps, each with the type of its map.
    pub(super) maps: Vec<(Term, Ty)>,
    /// Lengths of lists that exist, each with the type of the elements.
    pub(super) lengths: Vec<(Term, Ty)>,
}

/// The parameters of a function on a list, the list's first element and rest, and the function.
struct Cases {
    parameters: Vec<Term>,
    first: Term,
    rest: Term,
    function: usize,
}

impl Lowering {
    /// A call of the function that `define` gives the values of, on an empty list and on any other.
    fn on_list(
        &mut self,
        name: &str,
        arguments: &[Term],
        result: Sort,
        define: impl FnOnce(&mut Lowering, &Cases) -> Run<[Term; 2]>,
    ) -> Run<Term> {
        let sorts: Vec<Sort> =
            arguments.iter().map(|&argument| self.problem.program.sort(argument)).collect_vec();
        let key = format!("{name} {:?}", sorts[0]);
        if !self.helpers.contains_key(&key) {
            let function = self.add_function(name, sorts, result)?;
            self.helpers.insert(key.clone(), function);
            let parameters = self.parameters_of(function);
            let [first, rest] =
                [0, 1].map(|field| self.problem.program.field(1, field, parameters[0]));
            let has_first = self.problem.program.is(1, parameters[0]);
            let [empty, other] = define(self, &Cases { parameters, first, rest, function })?;
            self.problem.program.functions[function].body =
                self.problem.program.choose(has_first, other, empty);
        }
        Ok(self.problem.program.call(self.helpers[&key], arguments))
    }

    fn arguments_of(&self, name: &str, term: Term) -> Option<&[Term]> {
        let program = &self.problem.program;
        let node = program.node(term);
        let Op::Call(function) = node.op else { return None };
        (program.functions[function].name == name
            && self.helpers.get(&format!("{name} {:?}", program.sort(*node.args.first()?)))
                == Some(&function))
        .then_some(&node.args)
    }

    /// None unless the sort is of lists or of strings.
    pub(super) fn empty(&mut self, sort: Sort) -> Option<Term> {
        let program = &mut self.problem.program;
        match sort {
            Sort::Text => Some(program.make(&Op::Text("".into()), &[], sort)),
            Sort::Data(index) if program.data[index].is_list => {
                Some(program.make(&Op::Build(0), &[], sort))
            }
            _ => None,
        }
    }

    fn cons(&mut self, first: Term, rest: Term) -> Term {
        self.problem.program.make(&Op::Build(1), &[first, rest], self.problem.program.sort(rest))
    }

    pub(super) fn length(&mut self, list: Term) -> Run<Term> {
        let node = self.problem.program.node(list).clone();
        match node.op {
            Op::Build(0) => Ok(self.problem.program.int(0)),
            Op::Build(_) => {
                self.length(node.args[1]).map(|rest| self.problem.program.sum(1, &[(rest, 1)]))
            }
            _ => match self.encoded_text(list) {
                Some(text) => {
                    Ok(self.problem.program.make(&Op::Ask(TextOp::Bytes), &[text], Sort::Int))
                }
                None => self.length_call(list),
            },
        }
    }

    pub(super) fn length_call(&mut self, list: Term) -> Run<Term> {
        self.on_list("len", &[list], Sort::Int, |this, cases| {
            this.problem.advice.built_in.push(cases.function);
            let program = &mut this.problem.program;
            let rest = program.call(cases.function, &[cases.rest]);
            Ok([program.int(0), program.sum(1, &[(rest, 1)])])
        })
    }

    /// The bytes of a string, or else its characters. Of a string that is not written out they are unknown.
    pub(super) fn pieces_of(&mut self, text: Term, as_bytes: bool) -> Run<Term> {
        let element = if as_bytes { Head::Int(Int::U8) } else { Head::Char };
        let (node, sort) =
            (self.problem.program.node(text).clone(), self.sort(&list_of(&element.into()))?);
        let codes: Vec<u32> = match &node.op {
            Op::Text(text) if text.len() <= 64 && as_bytes => {
                text.bytes().map(u32::from).collect_vec()
            }
            Op::Text(text) if text.len() <= 64 => text.chars().map(u32::from).collect_vec(),
            Op::Ask(TextOp::Concat) => {
                let (start, end) = (
                    self.pieces_of(node.args[0], as_bytes)?,
                    self.pieces_of(node.args[1], as_bytes)?,
                );
                return self.append(start, end);
            }
            _ => {
                return Ok(self.unknown(
                    if as_bytes { UTF8 } else { "chars" }.to_owned(),
                    &[text],
                    sort,
                ));
            }
        };
        let empty = self.problem.program.make(&Op::Build(0), &[], sort);
        Ok(codes.into_iter().rfold(empty, |rest, code| {
            let first = self.problem.program.int(code.into());
            self.cons(first, rest)
        }))
    }

    /// The string whose bytes these are.
    fn encoded_text(&self, list: Term) -> Option<Term> {
        let node = self.problem.program.node(list);
        matches!(node.op, Op::Unknown(number) if self.unknowns[number as usize] == UTF8)
            .then(|| node.args[0])
    }

    /// The list whose length this is.
    pub(super) fn measured_list(&self, length: Term) -> Option<Term> {
        self.arguments_of("len", length).map(|arguments| arguments[0])
    }

    /// One list, or one string, after another.
    pub(super) fn append(&mut self, start: Term, end: Term) -> Run<Term> {
        let node = self.problem.program.node(start).clone();
        let empty = self.empty(node.sort);
        match node.op {
            _ if Some(start) == empty => Ok(end),
            _ if Some(end) == empty => Ok(start),
            _ if node.sort == Sort::Text => {
                Ok(self.problem.program.make(&Op::Ask(TextOp::Concat), &[start, end], Sort::Text))
            }
            Op::Build(_) => {
                self.append(node.args[1], end).map(|rest| self.cons(node.args[0], rest))
            }
            _ => self.on_list("append", &[start, end], node.sort, |this, cases| {
                let rest =
                    this.problem.program.call(cases.function, &[cases.rest, cases.parameters[1]]);
                Ok([cases.parameters[1], this.cons(cases.first, rest)])
            }),
        }
    }

    pub(super) fn as_appended(&self, list: Term) -> Option<(Term, Term)> {
        let node = self.problem.program.node(list);
        let arguments = if node.op == Op::Ask(TextOp::Concat) {
            Some(&*node.args)
        } else {
            self.arguments_of("append", list)
        };
        arguments.map(|arguments| (arguments[0], arguments[1]))
    }

    pub(super) fn reversed(&mut self, list: Term) -> Run<Term> {
        let node = self.problem.program.node(list).clone();
        let Some(empty) = self.empty(node.sort).filter(|&empty| empty != list) else {
            return Ok(list);
        };
        let ending_with = |this: &mut Lowering, rest: Term, first: Term| {
            let last = this.cons(first, empty);
            this.append(rest, last)
        };
        if let Op::Build(_) = node.op {
            return self
                .reversed(node.args[1])
                .and_then(|rest| ending_with(self, rest, node.args[0]));
        }
        self.on_list("reverse", &[list], node.sort, |this, cases| {
            let rest = this.problem.program.call(cases.function, &[cases.rest]);
            Ok([empty, ending_with(this, rest, cases.first)?])
        })
    }

    pub(super) fn has_index(&mut self, list: &Value, index: Term) -> Run<Term> {
        if self.known_element(list, index).is_some() {
            return Ok(Term::TRUE);
        }
        let Some(position @ 0..=64) = self.problem.program.as_int(index) else {
            let length = self.term(list).and_then(|list| self.length(list))?;
            let last = self.problem.program.sum(-1, &[(length, 1)]);
            return Ok(self.problem.program.at_most(index, last));
        };
        let (mut rest, mut conditions) = (list.clone(), Vec::new());
        for _ in 0..=position {
            conditions.push(self.is(1, &rest)?);
            rest = self.part(&rest, &Step::Field(1, 1))?;
        }
        Ok(self.problem.program.all(&conditions))
    }

    fn known_element(&self, list: &Value, index: Term) -> Option<Value> {
        self.lists
            .facts
            .elements
            .iter()
            .find(|known| Value::Term(known.0) == *list && known.1 == index)
            .map(|known| known.2.clone())
    }

    pub(super) fn nth(&mut self, list: &Value, index: Term) -> Run<Value> {
        if let Some(element) = self.known_element(list, index) {
            return Ok(element);
        }
        if let Some(position @ 0..=64) = self.problem.program.as_int(index) {
            let rest = (0..position)
                .try_fold(list.clone(), |rest, _| self.part(&rest, &Step::Field(1, 1)))?;
            return self.part(&rest, &Step::Field(1, 0));
        }
        let list = self.term(list)?;
        let sort = self.element_sort(list);
        let element = self.on_list("nth", &[list, index], sort, |this, cases| {
            let (is_here, earlier) = this.counted_down(cases.parameters[1]);
            let later = this.problem.program.call(cases.function, &[cases.rest, earlier]);
            Ok([this.unspecified(sort), this.choose(is_here, cases.first, later)])
        });
        element.map(Value::Term)
    }

    fn element_sort(&self, list: Term) -> Sort {
        self.problem.program.variants(self.problem.program.sort(list))[1].fields[0].sort
    }

    fn counted_down(&mut self, index: Term) -> (Term, Term) {
        (
            self.problem.program.within(index, None, Some(0)),
            self.problem.program.sum(-1, &[(index, 1)]),
        )
    }

    pub(super) fn with_nth(&mut self, list: &Value, index: Term, element: &Value) -> Run<Value> {
        let list = self.term(list)?;
        let (sort, element) = (
            self.problem.program.sort(list),
            self.term_at(element, Some(self.element_sort(list)))?,
        );
        let changed = self.on_list("with_nth", &[list, index, element], sort, |this, cases| {
            let (is_here, earlier) = this.counted_down(cases.parameters[1]);
            let later = this
                .problem
                .program
                .call(cases.function, &[cases.rest, earlier, cases.parameters[2]]);
            let (here, later) =
                (this.cons(cases.parameters[2], cases.rest), this.cons(cases.first, later));
            Ok([cases.parameters[0], this.choose(is_here, here, later)])
        });
        changed.map(Value::Term)
    }

    /// All but the last element of a list that has one, and that element.
    pub(super) fn split_last(&mut self, list: &Value) -> Run<(Value, Value)> {
        if *list == Value::Unset {
            return Ok((Value::Unset, Value::Unset));
        }
        let list = self.term(list)?;
        let node = self.problem.program.node(list).clone();
        let Some(empty) = self.empty(node.sort) else { return unread("this use of a list") };
        let (start, end) = self.as_appended(list).unwrap_or((empty, list));
        let (mut elements, mut rest) = (Vec::new(), end);
        while let (Op::Build(1), &[first, later]) =
            (&self.problem.program.node(rest).op, &*self.problem.program.node(rest).args)
        {
            elements.push(first);
            rest = later;
        }
        if let Some(last) = elements.pop().filter(|_| rest == empty) {
            let before = elements.into_iter().rfold(empty, |rest, first| self.cons(first, rest));
            return Ok((Value::Term(self.append(start, before)?), Value::Term(last)));
        }
        let sort = self.element_sort(list);
        let last = self.on_list("last", &[list], sort, |this, cases| {
            let (goes_on, later) = (
                this.problem.program.is(1, cases.rest),
                this.problem.program.call(cases.function, &[cases.rest]),
            );
            Ok([this.unspecified(sort), this.choose(goes_on, later, cases.first)])
        })?;
        let before = self.on_list("without_last", &[list], node.sort, |this, cases| {
            let (goes_on, later) = (
                this.problem.program.is(1, cases.rest),
                this.problem.program.call(cases.function, &[cases.rest]),
            );
            let later = this.cons(cases.first, later);
            Ok([empty, this.choose(goes_on, later, empty)])
        })?;
        Ok((Value::Term(before), Value::Term(last)))
    }

    /// Notes the function that `all` calls, if each step adds at most one entry, with the key that it took.
    pub(super) fn note_keys(&mut self, summary: &Summary, suffix: Term, all: Term) {
        let Some(list) = summary.list.filter(|_| !summary.is_backward) else { return };
        let program = &mut self.problem.program;
        let entry = program.field(1, 0, list);
        let is_pair =
            |sort: Sort| matches!(program.variants(sort), [only] if only.fields.len() == 2);
        let Op::Call(function) = program.node(all).op else { return };
        if !is_pair(program.sort(entry))
            || !is_pair(
                program
                    .variants(program.sort(all))
                    .get(1)
                    .map_or(Sort::Bool, |cons| cons.fields[0].sort),
            )
        {
            return;
        }
        let key = program.field(0, 0, entry);
        let mut pending = vec![suffix];
        while let Some(node) = pending.pop().map(|term| program.node(term).clone()) {
            match node.op {
                Op::If => pending.extend(&node.args[1..]),
                Op::Build(0) => {}
                Op::Build(_)
                    if program.node(node.args[1]).op == Op::Build(0)
                        && program.field(0, 0, node.args[0]) == key => {}
                _ => return,
            }
        }
        self.lists.keeping_keys.push(function);
    }

    /// Whether these entries have the keys of a map of this kind, or some of them, in that map's order.
    pub(super) fn has_keys_of_map(&self, entries: Term, map: &Ty) -> bool {
        let node = self.problem.program.node(entries);
        let source = if matches!(node.op, Op::Call(function) if self.lists.keeping_keys.contains(&function))
        {
            node.args[0]
        } else {
            entries
        };
        self.lists
            .facts
            .maps
            .iter()
            .any(|(known, ty)| *known == source && ty.head == map.head && ty.args[0] == map.args[0])
    }
}
