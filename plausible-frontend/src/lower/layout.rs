//! What lowering took a variable's type to be, for the test to compare with what the derives say.

use super::measures::is_record;
use super::sorts::erased;
use super::{Lowering, Run, unread};
use crate::types::{Head, Ty};
use plausible_lean::CollectVec;

/// The index of a field's type, and the field's stated range.
pub type FieldLayout = (usize, Option<(i128, i128)>);

/// A type in a table of types. Parts are given by their indices.
#[derive(Clone)]
pub enum Layout {
    /// Nothing is claimed about it.
    Unchecked,
    /// It holds no records.
    Plain,
    /// It has this path.
    Named(String),
    /// A struct or an enum.
    Sum {
        /// Empty for a type of `std`.
        path: String,
        /// Whether it derives `Tree`.
        is_record: bool,
        /// Whether the proof needs it to have no `Drop`, which a derive might add.
        lacks_drop: bool,
        /// The fields of each.
        variants: Vec<Vec<FieldLayout>>,
    },
    /// A tuple.
    Product(Vec<usize>),
    /// A collection, with the parts of one element.
    List(Vec<usize>),
}

impl Lowering {
    /// Adds `ty` to the table, and returns its index.
    pub(super) fn layout(&mut self, ty: &Ty, table: &mut Vec<(Ty, Layout)>) -> Run<usize> {
        if let Some(index) = table.iter().position(|(known, _)| known == ty) {
            return Ok(index);
        }
        if matches!(ty.std_name(), "Box" | "Rc" | "Arc") {
            return self.layout(&ty.args[0], table);
        }
        ty.item().map_or(Ok(()), |item| item.ensure_instance_is_settled())?;
        let index = table.len();
        table.push((ty.clone(), Layout::Unchecked));
        let mut each = |this: &mut Lowering, parts: &[Ty]| {
            parts.iter().map(|part| this.layout(part, table)).try_collect_vec()
        };
        let layout = match (&erased(ty).head, ty.item()) {
            _ if ty.is_reference() => return self.ensure_plain(ty).map(|()| index),
            (Head::Int(_) | Head::Bool | Head::Char, _) => Layout::Named(ty.to_string()),
            (Head::Tuple, _) if !ty.args.is_empty() => Layout::Product(each(self, &ty.args)?),
            (Head::Slice, _) => Layout::List(each(self, ty.contents())?),
            (Head::Array, _) => Layout::List(each(self, &ty.args[..1])?),
            (_, Some(item)) if !item.is_std() && !item.derives().arbitrary => {
                self.ensure_plain(ty)?;
                Layout::Named(item.path())
            }
            (_, Some(item)) if !item.is_std() || matches!(item.name(), "Option" | "Result") => {
                let mut variants = Vec::new();
                for variant in self.variants(ty)?.iter() {
                    let mut fields = Vec::new();
                    for field in &variant.fields {
                        let own = if field.is_filled {
                            self.ensure_plain(&field.ty).map(|()| Head::Error.into())?
                        } else {
                            field.ty.clone()
                        };
                        fields.push((each(self, &[own])?[0], field.stated));
                    }
                    variants.push(fields);
                }
                let path = if item.is_std() { String::new() } else { item.path() };
                Layout::Sum { path, is_record: is_record(ty), lacks_drop: false, variants }
            }
            (Head::Error, _) => Layout::Unchecked,
            _ if self.hides_records(ty)? => self.ensure_plain(ty).map(|()| Layout::Unchecked)?,
            _ => self.ensure_plain(ty).map(|()| Layout::Plain)?,
        };
        table[index].1 = layout;
        Ok(index)
    }

    /// Records and ranges are hypotheses, so none may lie where the language does not look.
    pub(super) fn ensure_plain(&mut self, ty: &Ty) -> Run<()> {
        for part in self.reachable(ty)? {
            if is_record(&part)
                || self
                    .variants(&part)?
                    .iter()
                    .flat_map(|variant| &variant.fields)
                    .any(|field| field.stated.is_some())
            {
                return unread(format!(
                    "the derived type `{part}` behind `with`, `default`, a reference or a hand-written instance"
                ));
            }
        }
        Ok(())
    }

    /// What a built-in measure counts is known only of the types that the test confirms.
    pub(super) fn ensure_measured_is_confirmed(&mut self, subjects: &[Ty]) -> Run<()> {
        let confirmed = subjects.iter().map(|ty| self.reachable(ty)).try_collect_vec()?.concat();
        for ty in self.usage.measured.clone() {
            if let Some(part) = self.reachable(&ty)?.iter().find(|part| {
                part.item().is_some_and(|item| !item.is_std()) && !confirmed.contains(part)
            }) {
                return unread(format!(
                    "measuring a `{part}`, which no variable of the claim holds,"
                ));
            }
        }
        Ok(())
    }
}
