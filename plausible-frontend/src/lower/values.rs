//! Symbolic values, and the store that pointers lead into.

use super::holes::Hole;
use super::sorts::{erased, list_of};
use super::{Instance, Lowering, Run, unread};
use crate::check::tree::Callee;
use crate::index::Crate;
use crate::types::{Head, Ty};
use plausible_lean::CollectVec;
use plausible_prover::kernel::{Op, Sort, Term};
use std::rc::Rc;

#[derive(Clone, Default)]
pub(super) enum Value {
    /// One that is never read.
    #[default]
    Unset,
    Term(Term),
    /// A known constructor. Its fields need not be terms.
    Parts(Rc<(Tag, Vec<Value>)>),
    /// A slot, and a way down from it.
    Pointer(usize, Rc<[Step]>),
    /// One of two values that are not both terms.
    Choice(Term, Rc<[Value; 2]>),
}

#[derive(Clone, PartialEq)]
pub(super) enum Tag {
    Data(Ty, usize),
    /// Its fields are its captures, and then what may be replaced behind them.
    Closure(Rc<Instance>, usize),
    Function(Callee),
    Constructor(Ty, usize),
    /// The body of a `for`, by its depth.
    LoopBody(usize),
    /// A jump that waits for an iterator to finish, with its value.
    Jump(usize),
    Hole(Hole),
    /// What stands at the root of a cursor while its loop runs. A way out of the loop may copy it
    /// to another root, so each has a variable of its cursor to tell it apart.
    Lent(Term),
}

#[derive(Clone, PartialEq)]
pub(super) enum Step {
    Field(usize, usize),
    Index(Term),
    /// An array of this type, seen as a list.
    AsList(Ty),
    /// The part at a key or between two ends, with the type arguments of its lens.
    Through(Lens, Term, Rc<[Ty]>),
    Into(Hole),
}

/// The functions of the model of `std` that read a part of a collection, and that replace it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lens {
    pub(super) get: &'static str,
    pub(super) set: &'static str,
}

impl PartialEq for Instance {
    fn eq(&self, other: &Instance) -> bool {
        Rc::ptr_eq(&self.body, &other.body) && self.args == other.args
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Unset, Value::Unset) => true,
            (Value::Term(a), Value::Term(b)) => a == b,
            (Value::Parts(a), Value::Parts(b)) => Rc::ptr_eq(a, b) || a == b,
            (Value::Pointer(a, to), Value::Pointer(b, other)) => a == b && to == other,
            (Value::Choice(a, one), Value::Choice(b, other)) => {
                a == b && (Rc::ptr_eq(one, other) || one == other)
            }
            _ => false,
        }
    }
}

impl Value {
    pub(super) fn parts(tag: Tag, fields: Vec<Value>) -> Value {
        Value::Parts(Rc::new((tag, fields)))
    }

    pub(super) fn data(ty: &Ty, variant: usize, fields: Vec<Value>) -> Value {
        Value::parts(Tag::Data(erased(ty), variant), fields)
    }

    pub(super) fn unit() -> Value {
        Value::data(&Ty::unit(), 0, Vec::new())
    }

    pub(super) fn list(element: &Ty, elements: Vec<Value>) -> Value {
        let ty = list_of(element);
        elements.into_iter().rfold(Value::data(&ty, 0, Vec::new()), |rest, first| {
            Value::data(&ty, 1, vec![first, rest])
        })
    }

    pub(super) fn slot(slot: usize) -> Value {
        Value::Pointer(slot, Rc::new([]))
    }

    pub(super) fn is_pointer(&self) -> bool {
        match self {
            Value::Choice(_, sides) => sides.iter().all(Value::is_pointer),
            other => matches!(other, Value::Pointer(..)),
        }
    }

    /// Whether two pointers may lead to one place, or one into the other's.
    pub(super) fn may_overlap(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Choice(_, sides), own) | (own, Value::Choice(_, sides)) => {
                sides.iter().any(|side| side.may_overlap(own))
            }
            (Value::Pointer(slot, steps), Value::Pointer(own, others)) => {
                let part = |pair| matches!(pair, (&Step::Field(_, one), &Step::Field(_, other)) if one != other);
                slot == own && !steps.iter().zip(others.iter()).any(part)
            }
            _ => false,
        }
    }

    /// The place that lies one step below this one.
    pub(super) fn then(&self, step: &Step) -> Value {
        match self {
            Value::Pointer(slot, steps) => {
                Value::Pointer(*slot, steps.iter().chain([step]).cloned().collect())
            }
            Value::Choice(condition, sides) => {
                Value::Choice(*condition, Rc::new([sides[0].then(step), sides[1].then(step)]))
            }
            _ => Value::Unset,
        }
    }

    /// The pointers in it, and the choices among pointers.
    pub(super) fn pointers(&self) -> Vec<&Value> {
        match self {
            Value::Parts(parts) => parts.1.iter().flat_map(Value::pointers).collect_vec(),
            _ if self.points_from(0) => vec![self],
            _ => Vec::new(),
        }
    }

    pub(super) fn holds_empty_array(&self) -> bool {
        let Value::Parts(parts) = self else { return false };
        let is_array = matches!(&parts.0, Tag::Data(ty, _) if ty.head == Head::Array);
        (is_array && parts.1.is_empty()) || parts.1.iter().any(Value::holds_empty_array)
    }

    /// Whether it holds a pointer to this slot or a later one.
    pub(super) fn points_from(&self, first: usize) -> bool {
        match self {
            Value::Unset | Value::Term(_) => false,
            Value::Parts(parts) => parts.1.iter().any(|field| field.points_from(first)),
            Value::Pointer(slot, _) => *slot >= first,
            Value::Choice(_, sides) => sides.iter().any(|side| side.points_from(first)),
        }
    }
}

impl Lowering {
    pub(super) fn term(&mut self, value: &Value) -> Run<Term> {
        self.term_at(value, None)
    }

    pub(super) fn term_at(&mut self, value: &Value, sort: Option<Sort>) -> Run<Term> {
        match (value, sort) {
            (Value::Term(term), _) => Ok(*term),
            (Value::Unset, Some(sort)) => Ok(self.unspecified(sort)),
            (Value::Unset, None) => unread("a value on a path that cannot be taken"),
            (Value::Parts(parts), _) => {
                let (ty, variant, fields) = match &**parts {
                    (Tag::Data(ty, variant), fields) => (ty, variant, fields),
                    (Tag::Hole(hole), fields) => return self.filled(*hole, fields),
                    (Tag::Lent(_), _) => {
                        return unread("using a tree inside a loop that moves a `&mut` down it");
                    }
                    _ => return unread("a closure that is stored or returned by recursion"),
                };
                let sort = self.sort(ty)?;
                let mut terms = Vec::new();
                for (index, field) in fields.iter().enumerate() {
                    terms.push(self.term_at(
                        field,
                        Some(self.problem.program.variants(sort)[*variant].fields[index].sort),
                    )?);
                }
                Ok(self.built(sort, *variant, &terms))
            }
            (Value::Pointer(..), _) => {
                unread("a `&mut` that is kept in a collection or a recursive type")
            }
            (Value::Choice(condition, sides), _) => {
                let (yes, no) = (self.term_at(&sides[0], sort)?, self.term_at(&sides[1], sort)?);
                Ok(self.choose(*condition, yes, no))
            }
        }
    }

    /// A struct that is put together from all the fields of one value is that value.
    fn built(&mut self, sort: Sort, variant: usize, fields: &[Term]) -> Term {
        let program = &mut self.problem.program;
        let whole = fields
            .first()
            .and_then(|&first| program.node(first).args.first().copied())
            .filter(|&whole| program.sort(whole) == sort && program.variants(sort).len() == 1);
        let is_field = |whole: Term, index: usize| {
            program.node(fields[index]).op == Op::Field(0, index)
                && program.node(fields[index]).args[0] == whole
        };
        match whole.filter(|&whole| (0..fields.len()).all(|index| is_field(whole, index))) {
            Some(whole) => whole,
            None => program.make(&Op::Build(variant), fields, sort),
        }
    }

    pub(super) fn merge(&mut self, condition: Term, yes: &Value, no: &Value) -> Value {
        match (yes, no) {
            _ if condition == Term::TRUE || yes == no => yes.clone(),
            _ if condition == Term::FALSE => no.clone(),
            (Value::Unset, only) | (only, Value::Unset) => only.clone(),
            (Value::Term(a), Value::Term(b)) => Value::Term(self.choose(condition, *a, *b)),
            (Value::Parts(a), Value::Parts(b)) if a.0 == b.0 && !self.are_other_trees(yes, no) => {
                Value::parts(
                    a.0.clone(),
                    a.1.iter().zip(&b.1).map(|(a, b)| self.merge(condition, a, b)).collect_vec(),
                )
            }
            _ => {
                let choice = Value::Choice(condition, Rc::new([yes.clone(), no.clone()]));
                if self.holds_hole(&choice) {
                    return choice;
                }
                self.term(&choice).map_or(choice, Value::Term)
            }
        }
    }

    /// Whether two nodes of one variant differ in more than one field. A choice between them is
    /// then far smaller than a choice in each field.
    fn are_other_trees(&mut self, one: &Value, other: &Value) -> bool {
        let (Value::Parts(a), Value::Parts(b)) = (one, other) else { return false };
        let Tag::Data(ty, _) = &a.0 else { return false };
        a.1.iter().zip(&b.1).filter(|(a, b)| a != b).count() > 1
            && self.is_recursive(ty).unwrap_or(false)
            && [one, other].iter().all(|value| !self.holds_hole(value) && self.term(value).is_ok())
    }

    /// A tree that has a hole, or is lent, as a term.
    fn whole(&mut self, value: &Value) -> Run<Option<Value>> {
        match value {
            Value::Parts(parts) if matches!(parts.0, Tag::Hole(_) | Tag::Lent(_)) => {
                self.term(value).map(|term| Some(Value::Term(term)))
            }
            _ => Ok(None),
        }
    }

    pub(super) fn is(&mut self, variant: usize, value: &Value) -> Run<Term> {
        Ok(match self.whole(value)?.as_ref().unwrap_or(value) {
            Value::Term(term) => self.problem.program.is(variant, *term),
            Value::Parts(parts) => {
                Term::truth(matches!(parts.0, Tag::Data(_, own) | Tag::Jump(own) if own == variant))
            }
            Value::Choice(condition, sides) => {
                let (yes, no) = (self.is(variant, &sides[0])?, self.is(variant, &sides[1])?);
                self.choose(*condition, yes, no)
            }
            Value::Unset | Value::Pointer(..) => Term::FALSE,
        })
    }

    pub(super) fn part(&mut self, value: &Value, step: &Step) -> Run<Value> {
        if !matches!(step, Step::Into(_))
            && let Some(whole) = self.whole(value)?
        {
            return self.part(&whole, step);
        }
        Ok(match (value, step) {
            (Value::Unset, _) => Value::Unset,
            (Value::Choice(condition, sides), _) => {
                let (yes, no) = (self.part(&sides[0], step)?, self.part(&sides[1], step)?);
                self.merge(*condition, &yes, &no)
            }
            (Value::Term(term), &Step::Field(variant, index)) => Value::Term(
                self.field(variant, index, *term, 6)
                    .unwrap_or_else(|| self.problem.program.field(variant, index, *term)),
            ),
            (Value::Parts(parts), &Step::Field(variant, index)) => match parts.0 {
                Tag::Data(_, own) | Tag::Jump(own) if own != variant => Value::Unset,
                _ => parts.1[index].clone(),
            },
            (_, Step::Index(index)) => self.nth(value, *index)?,
            (_, Step::Through(lens, key, types)) => {
                self.on_collection(lens.get, types, vec![value.clone(), Value::Term(*key)])?
            }
            (_, &Step::Into(hole)) => self
                .around_hole(value, hole)?
                .map_or(Value::Unset, |fields| fields[hole.position].clone()),
            (_, Step::AsList(ty)) => {
                let elements = (0..self.variants(ty)?[0].fields.len())
                    .map(|index| self.part(value, &Step::Field(0, index)))
                    .try_collect_vec()?;
                Value::list(&ty.args[0], elements)
            }
            (Value::Pointer(..), Step::Field(..)) => return unread("this use of a `&mut`"),
        })
    }

    /// A field, without the branches on which the term is of another variant. None if all are.
    fn field(&mut self, variant: usize, index: usize, of: Term, depth: u32) -> Option<Term> {
        let node = self.problem.program.node(of).clone();
        match node.op {
            Op::Build(own) if own != variant => None,
            Op::If if depth > 0 => {
                match [1, 2].map(|side| self.field(variant, index, node.args[side], depth - 1)) {
                    [Some(yes), Some(no)] => Some(self.choose(node.args[0], yes, no)),
                    [yes, no] => yes.or(no),
                }
            }
            _ => Some(self.problem.program.field(variant, index, of)),
        }
    }

    /// The fields of a term, supposing that it is of this variant.
    pub(super) fn opened(&mut self, term: Term, variant: usize) -> Run<Value> {
        let program = &mut self.problem.program;
        let sort = program.sort(term);
        let count = program.variants(sort).get(variant).map_or(0, |variant| variant.fields.len());
        let fields =
            (0..count).map(|index| Value::Term(program.field(variant, index, term))).collect_vec();
        self.type_of(sort).map_or_else(
            || unread("a field of a foreign type"),
            |ty| Ok(Value::data(&ty, variant, fields)),
        )
    }

    /// A pointer into a variant is used only where the value is of that variant.
    fn replaced(&mut self, whole: &Value, steps: &[Step], new: &Value) -> Run<Value> {
        let Some((step, below)) = steps.split_first() else { return Ok(new.clone()) };
        if !matches!(step, Step::Into(_))
            && let Some(filled) = self.whole(whole)?
        {
            self.close_holes(whole);
            return self.replaced(&filled, steps, new);
        }
        match (whole, step) {
            (Value::Unset, _) => Ok(Value::Unset),
            (Value::Choice(condition, sides), _) => {
                let (yes, no) =
                    (self.replaced(&sides[0], steps, new)?, self.replaced(&sides[1], steps, new)?);
                Ok(self.merge(*condition, &yes, &no))
            }
            (Value::Term(term), Step::Field(variant, _)) => {
                let opened = self.opened(*term, *variant)?;
                self.replaced(&opened, steps, new)
            }
            (Value::Parts(parts), &Step::Field(variant, index)) => {
                let (tag, mut fields) = (**parts).clone();
                if !matches!(tag, Tag::Data(_, own) if own != variant) {
                    fields[index] = self.replaced(&fields[index], below, new)?;
                }
                Ok(Value::parts(tag, fields))
            }
            (_, &Step::Into(hole)) => {
                let Some(mut fields) = self.around_hole(whole, hole)? else {
                    return Ok(whole.clone());
                };
                fields[hole.position] = self.replaced(&fields[hole.position], below, new)?;
                Ok(Value::parts(Tag::Hole(hole), fields))
            }
            _ => {
                let part = self.part(whole, step)?;
                let part = self.replaced(&part, below, new)?;
                self.close_holes(&part);
                self.close_holes(whole);
                match step {
                    Step::Index(index) => self.with_nth(whole, *index, &part),
                    Step::Through(lens, key, types) => self.on_collection(
                        lens.set,
                        types,
                        vec![whole.clone(), Value::Term(*key), part],
                    ),
                    Step::AsList(ty) => self.as_array(part, ty),
                    _ => unread("this use of a `&mut`"),
                }
            }
        }
    }

    pub(super) fn on_collection(
        &mut self,
        name: &str,
        types: &Rc<[Ty]>,
        arguments: Vec<Value>,
    ) -> Run<Value> {
        if arguments.contains(&Value::Unset) {
            return Ok(arguments[0].clone());
        }
        let callee = Callee { item: Crate::std_item(name), args: types.clone() };
        // They cannot fail, and a place is also reached outside the flow of the code.
        let (value, _) = self.region(|this| this.call(&callee, arguments))?;
        Ok(value.unwrap_or_default())
    }

    fn as_array(&mut self, mut list: Value, ty: &Ty) -> Run<Value> {
        let mut elements = Vec::new();
        for _ in 0..self.variants(ty)?[0].fields.len() {
            elements.push(self.part(&list, &Step::Field(1, 0))?);
            list = self.part(&list, &Step::Field(1, 1))?;
        }
        Ok(Value::data(ty, 0, elements))
    }

    pub(super) fn load(&mut self, place: &Value) -> Run<Value> {
        match place {
            Value::Pointer(slot, steps) => {
                let Some(whole) = self.store.get(*slot).cloned() else {
                    return unread("a `&mut` that outlives its place");
                };
                steps.iter().try_fold(whole, |value, step| self.part(&value, step))
            }
            Value::Choice(condition, sides) => {
                let (yes, no) = (self.load(&sides[0])?, self.load(&sides[1])?);
                Ok(self.merge(*condition, &yes, &no))
            }
            Value::Unset => Ok(Value::Unset),
            _ => unread("this use of a `&mut`"),
        }
    }

    pub(super) fn assign(&mut self, place: &Value, new: &Value) -> Run<()> {
        match place {
            Value::Pointer(slot, steps) => {
                let Some(whole) = self.store.get(*slot).cloned() else {
                    return unread("a `&mut` that outlives its place");
                };
                self.store[*slot] = self.replaced(&whole, steps, new)?;
            }
            Value::Choice(condition, sides) => {
                let write = |this: &mut Lowering, side: &Value| {
                    this.assign(side, new).map(|()| Value::Unset)
                };
                self.branch(
                    *condition,
                    |this| write(this, &sides[0]),
                    |this| write(this, &sides[1]),
                )?;
            }
            Value::Unset => {}
            _ => return unread("this use of a `&mut`"),
        }
        Ok(())
    }

    /// With each term in it changed.
    pub(super) fn map_terms(
        &mut self,
        value: &Value,
        change: &mut dyn FnMut(&mut Lowering, Term) -> Run<Term>,
    ) -> Run<Value> {
        Ok(match value {
            Value::Unset => Value::Unset,
            Value::Term(term) => Value::Term(change(self, *term)?),
            Value::Parts(parts) if parts.1.is_empty() => value.clone(),
            Value::Parts(parts) => Value::parts(
                parts.0.clone(),
                parts.1.iter().map(|field| self.map_terms(field, change)).try_collect_vec()?,
            ),
            Value::Pointer(slot, steps) => {
                let step = |step: &Step| match step {
                    Step::Index(index) => change(self, *index).map(Step::Index),
                    Step::Through(lens, key, types) => {
                        change(self, *key).map(|key| Step::Through(*lens, key, types.clone()))
                    }
                    _ => Ok(step.clone()),
                };
                Value::Pointer(*slot, steps.iter().map(step).collect::<Run<_>>()?)
            }
            Value::Choice(condition, sides) => {
                let (condition, yes, no) = (
                    change(self, *condition)?,
                    self.map_terms(&sides[0], change)?,
                    self.map_terms(&sides[1], change)?,
                );
                self.merge(condition, &yes, &no)
            }
        })
    }

    pub(super) fn is_product(&mut self, ty: &Ty) -> Run<bool> {
        Ok(ty.head != Head::Slice && self.variants(ty)?.len() == 1)
    }
}
