//! Symbolic values, the variables that hold them, and the context that names are read in.

use super::inference::Key;
use super::iterators::Iter;
use super::syntax::address;
use super::types::{Former, Ty};
use super::{Label, Lowering, Run, Stop, Unlowered};
use crate::source::{ItemRef, Scope};
use plausible_prover::kernel::{Op, Sort, Term};
use quote::ToTokens;
use std::rc::Rc;

const MAX_STEPS: u32 = 60_000;
const MAX_NESTING: u32 = 100;

#[derive(Clone)]
pub(super) enum Value {
    Data(Term, Ty),
    Iter(Rc<Iter>),
    /// A closure or the path of a function, with the context that it was written in.
    Callable(&'static syn::Expr, Context),
}

/// A variable, or a piece of an iterator's hidden state.
#[derive(Clone)]
pub(super) struct Slot {
    pub(super) value: Value,
    pub(super) role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Fixed,
    Mutable,
    /// A `&mut` parameter. Copying it would make an alias, which erased references cannot express.
    Borrowed,
    /// The extreme so far, which means something only once this other slot is true.
    Extreme {
        seen: usize,
    },
}

#[derive(Clone, Default)]
pub(super) struct State {
    pub(super) slots: Vec<Slot>,
    labels: Label,
    /// Slots below this may not be assigned by the user's code, which is inside a lazy closure.
    pub(super) frozen: usize,
}

pub(super) struct Binding {
    name: String,
    slot: usize,
    outer: Option<Rc<Binding>>,
}

#[derive(Clone)]
pub(super) struct Context {
    pub(super) scope: Rc<Scope>,
    /// The item whose text this is; none in the claim.
    pub(super) item: Option<Rc<ItemRef>>,
    /// Type parameters, and `Self`.
    pub(super) generics: Rc<[(String, Ty)]>,
    /// Tells one copy of a generic or inlined body from another.
    pub(super) instance: Key,
    /// Whether types here are those of a subject or a field.
    pub(super) describes_data: bool,
    pub(super) bindings: Option<Rc<Binding>>,
    /// Where `return` goes, and the slot for its value.
    pub(super) exit: Option<(Label, usize)>,
    /// Where `break` and `continue` go.
    pub(super) in_loop: Option<(Label, Label)>,
}

impl Context {
    pub(super) fn new(scope: Rc<Scope>) -> Context {
        Context {
            scope,
            item: None,
            generics: Rc::from([]),
            instance: Key::default(),
            describes_data: false,
            bindings: None,
            exit: None,
            in_loop: None,
        }
    }

    pub(super) fn of_item(item: &ItemRef, generics: Vec<(String, Ty)>, instance: Key) -> Context {
        Context {
            item: Some(Rc::new(item.clone())),
            generics: generics.into(),
            instance,
            ..Context::new(item.scope.clone())
        }
    }

    pub(super) fn is_claim(&self) -> bool {
        self.item.is_none()
    }

    pub(super) fn key<T>(&self, syntax: &T) -> Key {
        Key(address(syntax), self.instance.0, 0)
    }

    pub(super) fn slot_of(&self, name: &str) -> Option<usize> {
        let mut bindings =
            std::iter::successors(self.bindings.as_deref(), |binding| binding.outer.as_deref());
        bindings.find(|binding| binding.name == name).map(|binding| binding.slot)
    }

    pub(super) fn name(&mut self, name: String, slot: usize) {
        self.bindings = Some(Rc::new(Binding { name, slot, outer: self.bindings.take() }));
    }
}

impl Lowering {
    pub(super) fn nested<T>(&mut self, work: impl FnOnce(&mut Lowering) -> Run<T>) -> Run<T> {
        self.steps += 1;
        if self.steps > MAX_STEPS || self.nesting > MAX_NESTING {
            return Err(Unlowered::TooLarge.into());
        }
        self.nesting += 1;
        let result = work(self);
        self.nesting -= 1;
        result
    }

    pub(super) fn new_slot(&mut self, value: Value, role: Role) -> usize {
        self.state.slots.push(Slot { value, role });
        self.state.slots.len() - 1
    }

    pub(super) fn read(&self, slot: usize) -> Value {
        self.state.slots[slot].value.clone()
    }

    /// For a slot that we made ourselves, and that holds data.
    pub(super) fn term_in(&self, slot: usize) -> Term {
        match self.state.slots[slot].value {
            Value::Data(term, _) => term,
            _ => unreachable!("hidden state is data"),
        }
    }

    pub(super) fn store(&mut self, slot: usize, new: Term) {
        if let Value::Data(term, _) = &mut self.state.slots[slot].value {
            *term = new;
        }
    }

    /// Runs `work` with a label that it can jump to, which ends it early.
    pub(super) fn labelled<T>(
        &mut self,
        work: impl FnOnce(&mut Lowering, Label) -> Run<T>,
    ) -> Run<Option<T>> {
        self.state.labels += 1;
        let label = self.state.labels;
        match work(self, label) {
            Err(Stop::Jump(target)) if target == label => Ok(None),
            other => other.map(Some),
        }
    }

    /// The term and the resolved type of a value that is data.
    pub(super) fn data(
        &self,
        value: Value,
        syntax: &dyn ToTokens,
        context: &Context,
    ) -> Run<(Term, Ty)> {
        match value {
            Value::Data(term, ty) => Ok((term, self.types.resolve(&ty))),
            _ => Err(self.unsupported("this use of an iterator or a closure", syntax, context)),
        }
    }

    /// The term of a value that must have this type.
    pub(super) fn expect(
        &mut self,
        value: Value,
        wanted: &Ty,
        syntax: &dyn ToTokens,
        context: &Context,
    ) -> Run<Term> {
        let (mut term, mut ty) = self.data(value, syntax, context)?;
        if let (Some(Former::Array(length)), Some(_)) =
            (ty.former(), self.types.resolve(wanted).element())
        {
            let elements: Vec<Term> =
                (0..length).map(|index| self.problem.program.field(0, index, term)).collect();
            ty = Ty::sequence(ty.parts()[0].clone());
            term = self.list(&elements, &ty)?;
        }
        if self.types.unify(&ty, wanted) {
            Ok(term)
        } else {
            Err(self.unsupported("a conversion between types", syntax, context))
        }
    }

    /// For a type that has to be known at this point.
    pub(super) fn not_yet_known(&self, syntax: &dyn ToTokens, context: &Context) -> Stop {
        match self.unsupported("a value whose type could not be inferred", syntax, context) {
            Stop::Unlowered(reason) if self.types.inferring => Stop::Unknown(reason),
            other => other,
        }
    }

    pub(super) fn build(&mut self, variant: usize, fields: &[Term], ty: &Ty) -> Run<Term> {
        let sort = self.sort(ty)?;
        Ok(self.problem.program.make(&Op::Build(variant), fields, sort))
    }

    pub(super) fn built(&mut self, variant: usize, fields: &[Term], ty: Ty) -> Run<Value> {
        Ok(Value::Data(self.build(variant, fields, &ty)?, ty))
    }

    /// A struct or a tuple, with one field replaced.
    pub(super) fn with_field(
        &mut self,
        whole: Term,
        ty: &Ty,
        index: usize,
        new: Term,
    ) -> Run<Term> {
        let mut fields: Vec<Term> = (0..self.variants(ty)?[0].fields.len())
            .map(|field| self.problem.program.field(0, field, whole))
            .collect();
        fields[index] = new;
        self.build(0, &fields, ty)
    }

    pub(super) fn unit(&mut self) -> Run<Value> {
        self.built(0, &[], Ty::UNIT)
    }

    pub(super) fn tuple(&mut self, parts: Vec<(Term, Ty)>) -> Run<Value> {
        let (terms, types): (Vec<Term>, Vec<Ty>) = parts.into_iter().unzip();
        self.built(0, &terms, Ty::Of(Former::Tuple, types))
    }

    pub(super) fn option(&mut self, inner: Option<Term>, ty: &Ty) -> Run<Value> {
        self.built(usize::from(inner.is_some()), inner.as_slice(), Ty::option(ty.clone()))
    }

    pub(super) fn list(&mut self, elements: &[Term], ty: &Ty) -> Run<Term> {
        elements
            .iter()
            .try_rfold(self.build(0, &[], ty)?, |rest, &first| self.build(1, &[first, rest], ty))
    }

    pub(super) fn boolean(term: Term) -> Value {
        Value::Data(term, Ty::Bool)
    }

    /// Some value of the type, for a slot that will be written before it is read.
    pub(super) fn placeholder(&mut self, ty: &Ty) -> Run<Term> {
        let sort = self.sort(ty)?;
        let program = &mut self.problem.program;
        Ok(
            match (
                sort,
                program.variants(sort).iter().position(|variant| variant.fields.is_empty()),
            ) {
                (Sort::Int, _) => program.int(0),
                (Sort::Bool, _) => Term::FALSE,
                (_, Some(variant)) => program.make(&Op::Build(variant), &[], sort),
                _ => program.make(&Op::Unspecified, &[], sort),
            },
        )
    }
}
