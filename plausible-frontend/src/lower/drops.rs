//! Types with a `Drop`.
//!
//! One that holds no `&mut` can change nothing by being dropped, so it is enough that dropping any
//! value of it ends without a panic. That is added to the claim's safety.

use super::layout::Layout;
use super::values::Value;
use super::{Lowering, Run, unread};
use crate::check::tree::Callee;
use crate::index::{Crate, Item};
use crate::types::{Head, Ty, has_drop};
use crate::unread::Unread;
use plausible_lean::CollectVec;
use plausible_prover::kernel::Term;

#[derive(Default)]
pub(super) struct Drops {
    /// The ids of the types that have none.
    without: Vec<usize>,
    made: Vec<Ty>,
    /// Those that have none, unless a derive adds one.
    doubted: Vec<Item>,
    is_dropping: bool,
}

impl Lowering {
    /// A value is dropped only where it is owned, and it comes to be owned only by being made.
    pub(super) fn note_made(&mut self, ty: &Ty) -> Run<()> {
        let Some(item) = ty.item().filter(|item| !self.drops.without.contains(&item.id)) else {
            return Ok(());
        };
        if !has_drop(item)? {
            self.drops.without.push(item.id);
            self.drops.doubted.extend(item.derives().unknown_drop.is_some().then(|| item.clone()));
            return Ok(());
        }
        self.ensure_is_not_dropping(&format!("makes a `{ty}`, which has one too,"))?;
        if !self.drops.made.contains(ty) {
            self.drops.made.push(ty.clone());
        }
        Ok(())
    }

    /// For a deed by which a `Drop` may lead to ever more values to drop.
    pub(super) fn ensure_is_not_dropping(&self, deed: &str) -> Run<()> {
        if self.drops.is_dropping { unread(format!("a `Drop` that {deed}")) } else { Ok(()) }
    }

    /// The same for a value that comes from outside, and for all that it holds.
    pub(super) fn note_owned(&mut self, ty: &Ty) -> Run<()> {
        if self.mentions(ty, &|part| part.own_hasher().is_some())? {
            return unread("owning a hash table that has its own hasher");
        }
        for part in self.reachable(ty)? {
            if part.head == Head::Callable
                || matches!(&part.head, Head::Opaque(name) if name.contains(' ') || !part.args.is_empty())
            {
                return unread(format!("owning a `{part}`"));
            }
            self.note_made(&part)?;
        }
        Ok(())
    }

    /// Has the test confirm that no derive added a `Drop`. It can ask that only of its variables' types.
    pub(super) fn confirm_doubted_drops(&self, table: &mut [(Ty, Layout)]) -> Run<()> {
        for item in &self.drops.doubted {
            let is_it = |(ty, _): &&mut (Ty, Layout)| ty.item() == Some(item);
            match table.iter_mut().find(is_it) {
                Some((_, Layout::Sum { lacks_drop, .. })) => *lacks_drop = true,
                _ => item.derives().unknown_drop.clone().map_or(Ok(()), Err)?,
            }
        }
        Ok(())
    }

    /// That every value of the types that were made can be dropped.
    pub(super) fn safety_of_drops(&mut self) -> Run<Term> {
        let mut safety = Term::TRUE;
        for ty in std::mem::take(&mut self.drops.made) {
            // What is remembered would hide a value that is made while dropping.
            self.drops.is_dropping = true;
            self.sorts.structural.clear();
            self.calls.forget_instances();
            if self
                .reachable(&ty)?
                .iter()
                .any(|part| matches!(part.head, Head::RefMut | Head::Callable))
            {
                return unread(format!("the `Drop` of `{ty}`, which holds a `&mut` or a closure,"));
            }
            let item = Crate::std_item("Drop").member("drop", false)?;
            let item = item.ok_or(Unread::not_found("drop"))?;
            let callee = self.resolve(Callee { item, args: [ty.clone()].into() })?;
            let (_, own) = self.predicate(&[], |this, _| {
                let (slot, dropped) = (this.store.len(), this.any_value(&ty, "dropped", 2)?);
                this.store.push(dropped);
                this.call(&callee, vec![Value::slot(slot)]).map(|_| Value::Term(Term::TRUE))
            })?;
            safety = self.and(safety, own);
        }
        Ok(safety)
    }

    /// The numbers in its structs are within their types. What a field states of itself holds only
    /// of values that are drawn.
    fn any_value(&mut self, ty: &Ty, name: &str, depth: u32) -> Run<Value> {
        if depth == 0 || !self.is_product(ty)? {
            return self.unknown_result(name, &[], ty).map(Value::Term);
        }
        let variants = self.variants(ty)?;
        let fields = variants[0].fields.iter().enumerate().map(|(index, field)| {
            self.any_value(&field.ty, &format!("{name} {ty:?}.{index}"), depth - 1)
        });
        Ok(Value::data(ty, 0, fields.try_collect_vec()?))
    }
}
