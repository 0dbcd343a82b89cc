//! Calls: choosing the `impl`, and running a function or a closure in a frame of its own.

use super::sorts::{concrete, is_own, may_have_impl};
use super::values::{Tag, Value};
use super::{Frame, Instance, Lowering, Run, Stop, unread};
use crate::check::body_of;
use crate::check::tree::{Callee, For, Function, Local, Origin};
use crate::index::Item;
use crate::syntax::ast::ItemKind;
use crate::types::{
    Solver, Source, Ty, generics_of, has_stand_in, is_modelled_whole, signature_of,
};
use crate::unread::Unread;
use plausible_lean::CollectVec;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

#[derive(Default)]
pub(super) struct Calls {
    /// By the id of their item.
    instances: BTreeMap<usize, Vec<Rc<Instance>>>,
    /// The user's functions that are being inlined, outermost first.
    pub(super) active: Vec<Callee>,
    pub(super) outlined: Vec<super::recursion::Outlined>,
    /// The `for` loops that are being run, outermost first.
    pub(super) loop_bodies: Vec<(Rc<For>, Rc<Frame>)>,
    pub(super) trusted: Vec<Callee>,
    /// Whether the body of a recursive function is being run, in a store of its own.
    pub(super) is_outlining: bool,
    /// How many calls of `std` are under way that may ask an iterator for its size.
    pub(super) collecting: usize,
}

impl Calls {
    pub(super) fn has_run(&self, function_of_std: &str) -> bool {
        self.instances.contains_key(&crate::index::Crate::std_item(function_of_std).id)
    }
    pub(super) fn forget_instances(&mut self) {
        self.outlined.clear();
        self.instances
            .values()
            .flatten()
            .for_each(|instance| instance.resolved.borrow_mut().clear());
    }
    pub(super) fn functions_of_std(&self) -> Vec<(String, u32)> {
        let items = self.instances.values().filter_map(|known| known.first()?.item.as_ref());
        let named = |item: &Item| (item.name().to_owned(), item.raw.place().line);
        items.filter(|item| item.is_std()).map(named).collect_vec()
    }
}

/// The member of the `impl` that a trait's member means at these types. None for a default one.
pub(super) fn implementation(callee: &Callee) -> Result<Option<Callee>, Unread> {
    let Some(of) = callee.item.owner.as_ref().filter(|owner| owner.kind() == ItemKind::Trait)
    else {
        return Ok(None);
    };
    let (outer, own) = callee.args.split_at(generics_of(of)?.count);
    let mut solver = Solver::default();
    let goal = crate::types::Goal::Implements(of.clone(), outer.into());
    let Ok(Source::Impl(found, args)) = solver.select(of, outer, 0)? else {
        return Err(solver.unmet(&goal));
    };
    solver.settle()?;
    if of.is_std() && !found.is_std() {
        ensure_only_required(of, &found)?;
    }
    let args = args
        .iter()
        .map(|arg| concrete(&solver.resolved(arg)))
        .chain(own.iter().cloned().map(Ok))
        .collect::<Result<_, _>>()?;
    Ok(found.member(callee.item.name(), false)?.map(|item| Callee { item, args }))
}

/// The model of `std` may not call the same provided methods as the real one, so a user's `impl` is
/// read only if it replaces none of them. The model calls `size_hint` wherever the real one may, and
/// has nothing that calls `clone_from`.
fn ensure_only_required(of: &Item, found: &Item) -> Result<(), Unread> {
    let is_method = |member: &&Item| member.kind() == ItemKind::Function;
    for member in found.members()?.iter().filter(is_method) {
        if !matches!(member.name(), "size_hint" | "clone_from")
            && of
                .member(member.name(), false)?
                .is_none_or(|declared| declared.header().is_ok_and(|header| header.body.is_some()))
        {
            return Err(Unread::construct(format!(
                "an `impl {}` with its own `{}`",
                of.name(),
                member.name()
            ))
            .at(member.raw.place()));
        }
    }
    Ok(())
}

/// The real `count` of a filter subtracts from the most that its source promises. What is flattened
/// may be a filter.
fn counts_by_own_size_hint(callee: &Callee) -> bool {
    let may_filter = |part: &Ty| matches!(part.std_name(), "Filter" | "Flatten");
    let states_one = |found: &Item| found.member("size_hint", false) != Ok(None);
    let has_own = |part: &Ty| is_own(part) && may_have_impl("Iterator", part, states_one);
    callee.item.name() == "count"
        && callee.args.iter().any(|arg| arg.any(&may_filter) && arg.any(&has_own))
}

impl Lowering {
    pub(super) fn resolve(&mut self, callee: Callee) -> Run<Callee> {
        if let Some(shortcut) = self.shortcut(&callee)? {
            return Ok(shortcut);
        }
        Ok(implementation(&callee)?.unwrap_or(callee))
    }

    pub(super) fn resolved_in(&mut self, callee: &Callee, frame: &Frame) -> Run<Callee> {
        let key = std::ptr::from_ref(callee).addr();
        if let Some(known) = frame.instance.resolved.borrow().get(&key) {
            return Ok(known.clone());
        }
        let resolved = self.resolve(Callee {
            item: callee.item.clone(),
            args: callee.args.iter().map(|arg| frame.ty(arg)).collect::<Run<_>>()?,
        })?;
        frame.instance.resolved.borrow_mut().insert(key, resolved.clone());
        Ok(resolved)
    }

    pub(super) fn call_from(
        &mut self,
        callee: &Callee,
        arguments: Vec<Value>,
        origin: &Origin,
        frame: &Frame,
    ) -> Run<Value> {
        self.at(origin, |this| {
            let callee = this.resolved_in(callee, frame)?;
            this.call(&callee, arguments)
        })
    }

    pub(super) fn instance(&mut self, callee: &Callee) -> Run<Rc<Instance>> {
        let known = self.calls.instances.entry(callee.item.id).or_default();
        if let Some(instance) = known.iter().find(|instance| instance.args == callee.args) {
            return Ok(instance.clone());
        }
        // A fault in the model of `std` is reported at the user's call.
        let body = body_of(&callee.item).map_err(|faults| faults.unread[0].clone())?;
        if known.len() > 60 || callee.args.iter().any(|arg| arg.to_string().len() > 2_000) {
            return Err(Unread::TOO_LARGE.into());
        }
        let instance = Rc::new(Instance {
            item: Some(callee.item.clone()),
            body,
            args: callee.args.clone(),
            resolved: Default::default(),
        });
        known.push(instance.clone());
        Ok(instance)
    }

    pub(super) fn call(&mut self, callee: &Callee, arguments: Vec<Value>) -> Run<Value> {
        let item = &callee.item;
        if item.is_std() && item.header()?.body.is_none() {
            return self.intrinsic(item.name(), &callee.args, &arguments);
        }
        if self.calls.trusted.contains(callee) {
            return self.trusted_call(callee, &arguments);
        }
        let instance = self.instance(callee)?;
        if self.plan.is_recursive(callee)
            || (item.is_std()
                && item.owner.is_none()
                && instance.body.callees.iter().any(|own| own.item == *item))
        {
            return self.recursive_call(callee, &instance, &arguments);
        }
        if item.is_std() {
            if counts_by_own_size_hint(callee) {
                return unread("counting a filter over an iterator with its own `size_hint`");
            }
            let collects = usize::from(matches!(item.name(), "from_iter" | "extend"));
            self.calls.collecting += collects;
            let value = self.inline(&instance, arguments);
            self.calls.collecting -= collects;
            return value;
        }
        if self.calls.active.contains(callee) {
            self.plan.recursive.push(callee.clone());
            return Err(Stop::Replanned);
        }
        self.calls.active.push(callee.clone());
        let value = self.inline(&instance, arguments);
        self.calls.active.pop();
        value
    }

    pub(super) fn result_type(&mut self, callee: &Callee) -> Run<Ty> {
        Ok(concrete(&signature_of(&callee.item)?.ty.instantiate(&callee.args))?)
    }

    /// For a value that unread code makes or is given: a variable, or one of a trusted function.
    pub(super) fn ensure_may_pass_unread_code(&mut self, ty: &Ty) -> Run<()> {
        match self.mentions(ty, &|part| !is_modelled_whole(part))? {
            true => unread(format!(
                "an iterator or the like in a `{ty}` that unread code makes or is given"
            )),
            false => Ok(()),
        }
    }

    fn trusted_call(&mut self, callee: &Callee, arguments: &[Value]) -> Run<Value> {
        if callee.args.iter().any(has_stand_in) {
            return unread(format!(
                "trusting `{}` at a type that stands for several",
                callee.item.name()
            ));
        }
        let mut values = Vec::new();
        for (argument, ty) in arguments.iter().zip(&signature_of(&callee.item)?.parameters) {
            let ty = concrete(&ty.instantiate(&callee.args))?;
            let is_pointer = ty.head == crate::types::Head::RefMut;
            self.ensure_may_pass_unread_code(if is_pointer { &ty.args[0] } else { &ty })?;
            values.push(if is_pointer { self.load(argument)? } else { argument.clone() });
        }
        let ty = self.result_type(callee)?;
        self.ensure_may_pass_unread_code(&ty)?;
        self.note_owned(&ty)?;
        // Equal tables need not be in one order.
        self.lists.builds_hash_table |=
            self.mentions(&ty, &|part| part.std_name().starts_with("Hash"))?;
        self.unknown_result(&format!("{callee:?}"), &values, &ty).map(Value::Term)
    }

    pub(super) fn inline(&mut self, instance: &Rc<Instance>, arguments: Vec<Value>) -> Run<Value> {
        self.run(instance, &instance.body.function, 0..instance.body.locals, Vec::new(), arguments)
    }

    pub(super) fn run(
        &mut self,
        instance: &Rc<Instance>,
        function: &Function,
        locals: Range<Local>,
        captured: Vec<(Local, Value)>,
        arguments: Vec<Value>,
    ) -> Run<Value> {
        let (base, is_closure) =
            (self.store.len(), !std::ptr::eq(function, &instance.body.function));
        let frame = Rc::new(Frame {
            instance: instance.clone(),
            base,
            first: locals.start,
            captured,
            labels: self.new_labels(),
        });
        self.store.resize(base + locals.len(), Value::Unset);
        let empty_borrows = self.empty_borrows;
        for ((local, pattern), argument) in function.parameters.iter().zip(arguments) {
            self.store[frame.slot(*local)] = argument;
            self.bind(pattern, &Value::slot(frame.slot(*local)), &frame)?;
        }
        let value = self
            .labelled(frame.labels + function.returns, |this| this.eval(&function.value, &frame));
        self.store.truncate(base);
        // The model of `iter_mut` lends each element from a local, and only for one step.
        let lends = is_closure && instance.item.as_ref().is_some_and(Item::is_std);
        let may_leave_pointer = value.is_ok() && (lends || self.empty_borrows > empty_borrows);
        if value.as_ref().is_ok_and(|value| value.points_from(base))
            || (may_leave_pointer && self.store.iter().any(|kept| kept.points_from(base)))
        {
            return unread("a `&mut` that is kept past its step or its function");
        }
        value
    }

    /// Calls the closure or function at this place, which may hold a `&mut` to one.
    pub(super) fn apply(&mut self, place: &Value, arguments: Vec<Value>) -> Run<Value> {
        let callee = self.load(place)?;
        self.apply_value(&callee, place, arguments)
    }

    fn apply_value(&mut self, callee: &Value, place: &Value, arguments: Vec<Value>) -> Run<Value> {
        let parts = match callee {
            Value::Pointer(..) => return self.apply(callee, arguments),
            Value::Choice(condition, sides) => {
                let on = |this: &mut Lowering, side: &Value| {
                    // A closure finds what it has captured at its place.
                    if matches!(side, Value::Parts(parts) if !parts.1.is_empty()) {
                        this.assign(place, side)?;
                    }
                    this.apply_value(side, place, arguments.clone())
                };
                return self.branch(
                    *condition,
                    |this| on(this, &sides[0]),
                    |this| on(this, &sides[1]),
                );
            }
            Value::Parts(parts) => parts,
            Value::Unset | Value::Term(_) => {
                return unread("a call of a function that is not known");
            }
        };
        match &parts.0 {
            Tag::Function(function) => self.call(function, arguments),
            Tag::Constructor(ty, variant) => {
                self.note_made(ty).map(|()| Value::data(ty, *variant, arguments))
            }
            Tag::LoopBody(depth) => self.loop_body(*depth, arguments),
            Tag::Closure(instance, index) => {
                self.call_closure((instance, *index), (place, &parts.1), arguments)
            }
            _ => unread("a call of a function that is not known"),
        }
    }
}
