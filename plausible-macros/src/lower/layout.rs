//! What lowering took a variable's type to be, for the test to compare with what the derives say.

use super::types::{Former, Ty};
use super::{Lowering, Run, Unlowered};
use crate::source::Certainty;

/// The index of a field's type, and the field's stated range.
pub type FieldLayout = (usize, Option<(i128, i128)>);

/// A type in a table of types. Parts are given by their indices.
#[derive(Clone)]
pub enum Layout {
    /// Nothing is claimed about it.
    Unchecked,
    /// It holds no records.
    Plain,
    Named(String),
    /// With its path, or none for a type of `std`, and whether it is a record.
    Sum(String, bool, Vec<Vec<FieldLayout>>),
    Product(Vec<usize>),
    List(Vec<usize>),
}

impl Lowering {
    /// Adds `ty` to the table, and returns its index.
    pub(super) fn layout(&mut self, ty: &Ty, table: &mut Vec<(Ty, Layout)>) -> Run<usize> {
        if let Some(index) = table.iter().position(|(known, _)| known == ty) {
            return Ok(index);
        }
        let index = table.len();
        table.push((ty.clone(), Layout::Unchecked));
        let declaration = self.declaration(ty);
        let mut each = |this: &mut Lowering, parts: &[Ty]| {
            parts.iter().map(|part| this.layout(part, table)).collect::<Run<Vec<usize>>>()
        };
        let layout = match ty {
            Ty::Int(int) => Layout::Named(int.name.to_owned()),
            Ty::Bool | Ty::Char => Layout::Named(format!("{ty:?}").to_lowercase()),
            Ty::Text | Ty::Ordering | Ty::Opaque { plain: true } => Layout::Plain,
            Ty::Opaque { .. } | Ty::Unknown(_) => Layout::Unchecked,
            Ty::Of(Former::Tuple, parts) if parts.is_empty() => Layout::Plain,
            Ty::Of(Former::Tuple, parts) => Layout::Product(each(self, parts)?),
            Ty::Of(Former::List(super::types::Listing::Map { .. }), parts) => {
                Layout::List(each(self, parts[0].parts())?)
            }
            Ty::Of(Former::List(_) | Former::Array(_), parts) => Layout::List(each(self, parts)?),
            _ if let Some(own) =
                declaration.as_ref().filter(|own| own.derives("Arbitrary") == Certainty::No) =>
            {
                self.unconfirmed.push(ty.clone());
                Layout::Named(own.item.path())
            }
            _ => {
                let mut variants = Vec::new();
                for variant in self.variants(ty)?.iter() {
                    let mut fields = Vec::new();
                    for field in &variant.fields {
                        self.unconfirmed.extend(field.filled.then(|| field.ty.clone()));
                        fields.push((
                            each(
                                self,
                                &[if field.filled {
                                    Ty::Opaque { plain: false }
                                } else {
                                    field.ty.clone()
                                }],
                            )?[0],
                            field.stated,
                        ));
                    }
                    variants.push(fields);
                }
                Layout::Sum(
                    declaration.map(|own| own.item.path()).unwrap_or_default(),
                    self.is_record(ty),
                    variants,
                )
            }
        };
        table[index].1 = layout;
        Ok(index)
    }

    /// Records and ranges are hypotheses, so each type that has them must be one the test confirms,
    /// and must not lie behind an instance that the language cannot see through.
    pub(super) fn ensure_confirmed(&mut self, table: &[(Ty, Layout)]) -> Run<()> {
        for ty in [self.unconfirmed.clone(), self.measured.clone()].concat() {
            let parts = self.reachable(&ty)?;
            let is_derived = |part: &Ty| {
                self.declaration(part).map(|own| own.derives("Arbitrary") != Certainty::No)
            };
            let is_confirmed = |part: &Ty| {
                table
                    .iter()
                    .any(|(known, layout)| known == part && matches!(layout, Layout::Sum(..)))
            };
            let by_hand = parts.iter().any(|part| is_derived(part) == Some(false));
            if let Some(part) = parts.iter().find(|part| {
                (is_derived(part) == Some(true) || self.is_record(part))
                    && (by_hand || !is_confirmed(part))
            }) {
                let name = self
                    .declaration(part)
                    .map(|own| own.item.item.name.clone())
                    .unwrap_or_default();
                let place = "behind `with`, `default` or a hand-written instance".to_owned();
                return Err(Unlowered::Unsupported {
                    construct: format!("the derived type `{name}`"),
                    place,
                }
                .into());
            }
        }
        Ok(())
    }
}
