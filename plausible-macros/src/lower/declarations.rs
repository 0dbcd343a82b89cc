//! Structs and enums: their fields, their derives, and their sorts in the prover.

use super::inference::Key;
use super::syntax::{leak, name_of};
use super::types::{Former, Listing, Ty};
use super::values::Context;
use super::{Lowering, Run, Stop, Unlowered};
use crate::derive::model::Fill;
use crate::source::{Certainty, Doubt, ItemRef, attributes_in};
use crate::tokens::Errors;
use plausible_prover::kernel::{self, Sort};
use quote::ToTokens;
use std::cell::RefCell;
use std::rc::Rc;
use syn::parse::Parser;

const MAX_SORTS: usize = 120;

pub(super) struct Declaration {
    pub(super) item: ItemRef,
    pub(super) parameters: Vec<String>,
    variants: Vec<(String, &'static syn::Fields)>,
    /// The variants at each list of type arguments met so far.
    instances: RefCell<Vec<(Vec<Ty>, Variants)>>,
}

type Variants = Rc<[Variant]>;

pub(super) struct Variant {
    pub(super) name: String,
    pub(super) fields: Vec<Field>,
}

#[derive(Clone)]
pub(super) struct Field {
    pub(super) name: String,
    pub(super) ty: Ty,
    /// The ends of its `range` or `len` attribute.
    pub(super) stated: Option<(i128, i128)>,
    /// Whether it has `with` or `default`.
    pub(super) filled: bool,
}

impl Declaration {
    /// `Maybe` where the derive is under a `cfg` that the test will have to confirm.
    pub(super) fn derives(&self, name: &str) -> Certainty {
        self.item
            .attributes()
            .iter()
            .filter(|attribute| attribute.derives(name))
            .map(|attribute| attribute.applies)
            .max()
            .unwrap_or(Certainty::No)
    }
}

fn variant(name: &str, types: impl IntoIterator<Item = Ty>) -> Variant {
    let field = |(index, ty): (usize, Ty)| Field {
        name: index.to_string(),
        ty,
        stated: None,
        filled: false,
    };
    Variant { name: name.to_owned(), fields: types.into_iter().enumerate().map(field).collect() }
}

impl Lowering {
    pub(super) fn declare(&mut self, item: &ItemRef) -> Run<usize> {
        if let Some(index) =
            self.declarations.iter().position(|declaration| declaration.item == *item)
        {
            return Ok(index);
        }
        let syntax: &'static syn::DeriveInput = self.parsed.item(item)?;
        let context = Context::of_item(item, Vec::new(), Key::default());
        let variants = match &syntax.data {
            syn::Data::Struct(data) => vec![(item.item.name.clone(), &data.fields)],
            syn::Data::Enum(data) if !data.variants.is_empty() => data
                .variants
                .iter()
                .map(|variant| (name_of(&variant.ident), &variant.fields))
                .collect(),
            _ => return Err(self.unsupported("a type with no variants", &syntax.ident, &context)),
        };
        if syntax.generics.const_params().next().is_some() {
            return Err(self.unsupported("a const parameter", &syntax.generics, &context));
        }
        let parameters =
            syntax.generics.type_params().map(|parameter| parameter.ident.to_string()).collect();
        self.declarations.push(Rc::new(Declaration {
            item: item.clone(),
            parameters,
            variants,
            instances: RefCell::default(),
        }));
        Ok(self.declarations.len() - 1)
    }

    pub(super) fn declaration(&self, ty: &Ty) -> Option<Rc<Declaration>> {
        if let Ty::Of(Former::Declared(index), _) = ty {
            Some(self.declarations[*index].clone())
        } else {
            None
        }
    }

    /// The constructors of any compound type; none for a scalar.
    pub(super) fn variants(&mut self, ty: &Ty) -> Run<Rc<[Variant]>> {
        let ty = self.types.resolve(ty);
        let Ty::Of(former, parts) = &ty else {
            return Ok(if ty == Ty::Ordering {
                ["Less", "Equal", "Greater"].map(|name| variant(name, [])).into()
            } else {
                Rc::from([])
            });
        };
        Ok(match *former {
            Former::Tuple => [variant("", parts.clone())].into(),
            Former::Array(length) => [variant("", vec![parts[0].clone(); length])].into(),
            Former::Option => [variant("None", []), variant("Some", parts.clone())].into(),
            Former::Result => {
                [variant("Ok", [parts[0].clone()]), variant("Err", [parts[1].clone()])].into()
            }
            Former::List(_) => {
                [variant("empty", []), variant("non-empty", [parts[0].clone(), ty.clone()])].into()
            }
            Former::Declared(index) => {
                let declaration = self.declarations[index].clone();
                if let Some((_, known)) =
                    declaration.instances.borrow().iter().find(|(arguments, _)| arguments == parts)
                {
                    return Ok(known.clone());
                }
                let mut generics: Vec<_> =
                    declaration.parameters.iter().cloned().zip(parts.iter().cloned()).collect();
                generics.push(("Self".to_owned(), ty.clone()));
                let context = Context {
                    describes_data: true,
                    ..Context::of_item(&declaration.item, generics, Key::default())
                };
                let mut variants = Vec::new();
                for (name, fields) in &declaration.variants {
                    let fields = fields
                        .iter()
                        .enumerate()
                        .map(|(index, field)| self.field(index, field, &context))
                        .collect::<Run<_>>()?;
                    variants.push(Variant { name: name.clone(), fields });
                }
                let variants: Rc<[Variant]> = variants.into();
                declaration.instances.borrow_mut().push((parts.clone(), variants.clone()));
                variants
            }
        })
    }

    fn field(&mut self, index: usize, field: &'static syn::Field, context: &Context) -> Run<Field> {
        // A field that cannot be understood is harmless for as long as nothing looks into it.
        let ty = match self.ty(&field.ty, context) {
            Err(Stop::Unlowered(Unlowered::TooLarge)) => return Err(Unlowered::TooLarge.into()),
            other => other.unwrap_or(Ty::Opaque { plain: false }),
        };
        let written = field.attrs.iter().flat_map(|attribute| {
            attributes_in(&attribute.meta.to_token_stream().to_string(), &context.scope.krate)
        });
        let ours: String = written
            .filter(|attribute| attribute.name == "plausible")
            .map(|attribute| format!("#[plausible({})]", attribute.arguments))
            .collect();
        let ours = if ours.is_empty() {
            Vec::new()
        } else {
            syn::Attribute::parse_outer.parse_str(&ours).unwrap_or_default()
        };
        let fill = leak(Fill::new(&ours, &mut Errors::default()));
        let stated = match fill {
            Fill::Range(syn::Expr::Range(range)) if let Ty::Int(int) = ty => {
                self.constant_range(range, context).ok().zip(int.range())
            }
            Fill::Len(syn::Expr::Range(range)) => {
                self.constant_range(range, context).ok().zip(super::types::Int::USIZE.range())
            }
            _ => None,
        };
        let stated =
            stated.map(|((low, high), (least, most))| (low.unwrap_or(least), high.unwrap_or(most)));
        Ok(Field {
            name: field.ident.as_ref().map_or(index.to_string(), name_of),
            ty,
            stated,
            filled: matches!(fill, Fill::Default | Fill::With(_)),
        })
    }

    pub(super) fn sort(&mut self, ty: &Ty) -> Run<Sort> {
        fn unlisted(ty: &Ty) -> Ty {
            let former = ty.former().map(|former| {
                if let Former::List(_) = former { Former::List(Listing::Sequence) } else { former }
            });
            former.map_or(ty.clone(), |former| {
                Ty::Of(former, ty.parts().iter().map(unlisted).collect())
            })
        }
        let ty = self.types.resolve(ty);
        match ty {
            Ty::Bool => return Ok(Sort::Bool),
            Ty::Text => return Ok(Sort::Text),
            _ if ty == Ty::Char || self.types.is_integral(&ty) => return Ok(Sort::Int),
            _ if matches!(ty, Ty::Opaque { .. }) || !self.types.is_known(&ty) => {
                return Ok(Sort::Opaque);
            }
            _ => {}
        }
        let key = unlisted(&ty);
        if let Some(index) = self.sorts.iter().position(|known| *known == key) {
            return Ok(Sort::Data(index));
        }
        let index = self.sorts.len();
        if index > MAX_SORTS {
            return Err(Unlowered::TooLarge.into());
        }
        let name = self
            .declaration(&ty)
            .map_or(format!("{:?}", ty.former().unwrap_or(Former::Tuple)), |declaration| {
                declaration.item.item.name.clone()
            });
        self.sorts.push(key);
        self.problem.program.data.push(kernel::Data {
            name,
            variants: Vec::new(),
            is_list: ty.element().is_some(),
        });
        for variant in self.variants(&ty)?.iter() {
            let lower = |field: &Field| {
                Ok(kernel::Field {
                    name: field.name.clone(),
                    sort: self.sort(&field.ty)?,
                    range: field.range(),
                })
            };
            let fields = variant.fields.iter().map(lower).collect::<Run<_>>()?;
            self.problem.program.data[index]
                .variants
                .push(kernel::Variant { name: variant.name.clone(), fields });
        }
        Ok(Sort::Data(index))
    }

    /// The type, and every type that its values may hold.
    pub(super) fn reachable(&mut self, ty: &Ty) -> Run<Vec<Ty>> {
        let (mut all, mut next) = (vec![self.types.resolve(ty)], 0);
        while let Some(ty) = all.get(next).cloned() {
            for field in self.variants(&ty)?.iter().flat_map(|variant| &variant.fields) {
                if !all.contains(&field.ty) {
                    all.push(field.ty.clone());
                }
            }
            next += 1;
            if next > MAX_SORTS {
                return Err(Unlowered::TooLarge.into());
            }
        }
        Ok(all)
    }

    /// Fails unless `Clone` or `PartialEq` is the derived one all the way down, and so structural.
    pub(super) fn ensure_derived(&mut self, name: &str, ty: &Ty) -> Run<()> {
        for part in if self.types.inferring { Vec::new() } else { self.reachable(ty)? } {
            let culprit = match (&part, self.declaration(&part)) {
                (_, Some(own))
                    if own.derives(name) != Certainty::Yes
                        || !own.item.scope.is_standard_macro(name)
                        || own.item.may_implement(name)
                        || own.item.may_implement("Drop") =>
                {
                    format!("`{}`, which does not derive it or has a `Drop`,", own.item.item.name)
                }
                (
                    Ty::Of(
                        Former::List(
                            Listing::Map { sorted: false } | Listing::Set { sorted: false },
                        ),
                        _,
                    ),
                    _,
                ) => "a hash table, whose order is not fixed,".to_owned(),
                (Ty::Opaque { plain }, _) if !plain || name != "Clone" => {
                    "a float or a foreign type".to_owned()
                }
                _ => continue,
            };
            return Err(Doubt::Hidden { name: format!("its own `{name}`"), by: culprit }.into());
        }
        Ok(())
    }
}

impl Field {
    /// The values, or for a collection the lengths, that it can have.
    pub(super) fn range(&self) -> Option<(i128, i128)> {
        self.stated.or(match self.ty {
            Ty::Int(int) => int.range(),
            Ty::Char => Some((0, char::MAX as i128)),
            _ => None,
        })
    }
}
