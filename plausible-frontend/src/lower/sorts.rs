//! Concrete types: their variants, their sorts, and what their `impl`s do.

use super::{Lowering, Run, unread};
use crate::check::body_of;
use crate::index::{Crate, Item, Truth};
use crate::syntax::Parser;
use crate::syntax::ast::{self, ItemKind};
use crate::types::{
    Answer, Head, Solver, Source, Ty, constants, fields_of, has_stand_in, impls_for_head,
    signature_of,
};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;
use plausible_prover::kernel::{self, Sort};
use std::rc::Rc;

const MAX_SORTS: usize = 160;
const MAX_REPLACED_DEPTH: u32 = 24;
const LONGEST_ARRAY: i128 = 64;
pub(super) const LONGEST_CARRIED: i128 = 4_096;

#[derive(Default)]
pub(super) struct Sorts {
    /// The type behind each sort of tree, by its index.
    pub(super) types: Vec<Ty>,
    variants: Vec<(Ty, Rc<[Variant]>)>,
    /// Whether a type's `impl` of a trait works field by field, all the way down.
    pub(super) structural: Vec<(Ty, &'static str, bool)>,
}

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
    /// Whether `with`, `default` or `computed` fills it.
    pub(super) is_filled: bool,
}

impl Field {
    pub(super) fn range(&self) -> Option<(i128, i128)> {
        self.stated.or(range_of(&self.ty))
    }
}

pub(super) fn range_of(ty: &Ty) -> Option<(i128, i128)> {
    match erased(ty).head {
        Head::Int(int) => int.range(),
        Head::Char => Some((0, u32::from(char::MAX).into())),
        _ => None,
    }
}

/// Without the references and boxes around it, and with every collection as a slice.
pub(super) fn erased(ty: &Ty) -> Ty {
    match (ty.std_name(), &ty.head) {
        ("Box" | "Rc" | "Arc" | "Cow", _) | (_, Head::Ref) => erased(&ty.args[0]),
        ("Vec" | "VecDeque" | "LinkedList" | "BTreeSet" | "HashSet", _) => list_of(&ty.args[0]),
        ("BTreeMap" | "HashMap", _) => list_of(&Ty::new(Head::Tuple, &ty.args[..2])),
        ("String", _) => Head::Str.into(),
        _ => ty.clone(),
    }
}

/// Types that differ only in how they hold their parts share a sort.
pub(super) fn canonical(ty: &Ty) -> Ty {
    let ty = erased(ty);
    match ty.item().is_none_or(Item::is_std) && !ty.args.is_empty() {
        true => Ty::new(ty.head.clone(), ty.args.iter().map(canonical).collect_vec()),
        false => ty,
    }
}

pub(super) fn list_of(element: &Ty) -> Ty {
    Ty::new(Head::Slice, [element.clone()])
}

/// With each projection and each `impl Trait` replaced by its real type.
pub(super) fn concrete(ty: &Ty) -> Read<Ty> {
    concrete_within(ty, MAX_REPLACED_DEPTH)
}

fn concrete_within(ty: &Ty, depth: u32) -> Read<Ty> {
    if !ty.any(&|part| {
        matches!(part.head, Head::Projection(_) | Head::Hidden(..) | Head::Variable(_))
    }) {
        return Ok(ty.clone());
    }
    let deeper = depth.checked_sub(1).ok_or(Unread::TOO_LARGE)?;
    let ty = Ty::new(
        ty.head.clone(),
        ty.args.iter().map(|arg| concrete_within(arg, deeper)).try_collect_vec()?,
    );
    match &ty.head {
        Head::Hidden(function, index) => {
            let body = body_of(function).map_err(|faults| faults.unread[0].clone())?;
            let (_, real) = body
                .hidden
                .iter()
                .find(|(own, _)| own == index)
                .ok_or(Unread::construct("this `impl Trait`"))?;
            concrete_within(&body.ty(real).instantiate(&ty.args), deeper)
        }
        // Another solver would take it for a variable of its own.
        Head::Variable(_) => Err(Unread::untyped("a type")),
        Head::Projection(_) => {
            let mut solver = Solver::default();
            let value = solver.normalized(&ty);
            solver.settle()?;
            concrete_within(&solver.resolved(&value), deeper)
        }
        _ => Ok(ty),
    }
}

/// The `impl` of a trait of `std` for this type.
pub(super) fn impl_of(of: &str, ty: &Ty) -> Option<Item> {
    let args = vec![ty.clone(); if of.starts_with("Partial") { 2 } else { 1 }];
    match Solver::default().select(&Crate::std_item(of), &args, 0) {
        Ok(Ok(Source::Impl(found, _))) => Some(found),
        _ => None,
    }
}

/// Whether the type may have an `impl` of a trait of `std` that passes the test. One that is in
/// doubt counts, though [`impl_of`] does not give it.
pub(super) fn may_have_impl(of: &str, ty: &Ty, test: impl Fn(&Item) -> bool) -> bool {
    match Solver::default().select(&Crate::std_item(of), std::slice::from_ref(ty), 0) {
        Ok(Ok(Source::Impl(found, _))) => test(&found),
        Ok(Err(Answer::No)) => false,
        _ => impls_for_head(of, ty).map_or(true, |all| all.iter().any(test)),
    }
}

/// Whether some `impl` of the user's is for a type with the same head, around the same one.
fn has_users_impl(of: &str, pointer: &Ty) -> bool {
    let is_for_it = |item: &Item| {
        signature_of(item).map_or(true, |own| own.ty.args[0].head == pointer.args[0].head)
    };
    impls_for_head(of, pointer)
        .map_or(true, |all| all.iter().any(|item| !item.is_std() && is_for_it(item)))
}

/// Whether it is a struct or an enum of the user's, or a pointer that the user has made an iterator.
pub(super) fn is_own(ty: &Ty) -> bool {
    let is_users = |ty: &Ty| ty.item().is_some_and(|item| !item.is_std());
    let is_pointer = ty.is_reference() || ty.std_name() == "Box";
    is_users(ty)
        || (is_pointer && ty.any(&is_users) && may_have_impl("Iterator", ty, |own| !own.is_std()))
}

fn is_derived(item: &Item, ty: &Ty, of: &str) -> bool {
    item.kind() != ItemKind::Union && impl_of(of, ty).is_some_and(|found| found.is_derived)
}

/// Whether its `clone` is written as `*self`, and it has no `clone_from` of its own.
fn is_cloned_by_copy(ty: &Ty) -> bool {
    let clone = impl_of("Clone", ty)
        .filter(|found| matches!(found.member("clone_from", false), Ok(None)))
        .and_then(|found| found.member("clone", false).ok()?);
    let braces = clone.as_ref().and_then(|clone| clone.raw.contents());
    matches!(braces.map(|braces| braces.tokens()), Some([star, own]) if star.is(b'*') && own.word() == "self")
}

/// Whether its `Clone` is not read, or is written by hand and is no copy.
pub(super) fn has_own_clone(ty: &Ty) -> bool {
    match &ty.head {
        Head::Adt(item) if !item.is_std() => {
            may_have_impl("Clone", ty, |found| !found.is_derived) && !is_cloned_by_copy(ty)
        }
        head => matches!(head, Head::Opaque(_)) && !ty.is_float(),
    }
}

/// Whether this trait of a type of `std` looks at something that the model does not keep.
fn shows_more_than_its_model(ty: &Ty, of: &str) -> bool {
    match (ty.std_name(), of) {
        ("" | "Range" | "RangeFrom" | "RangeInclusive", _) => false,
        ("HashMap" | "HashSet", _) => of != "Clone",
        ("Peekable", _) | ("Arguments", "Debug") => true,
        ("PhantomData", "Debug") => has_stand_in(ty),
        (_, "Debug") => impl_of("Iterator", ty).is_some(),
        _ => false,
    }
}

/// A long array of numbers may be held, though not looked into.
fn carried(ty: Ty) -> Ty {
    match (&ty.head, &ty.args[..]) {
        (Head::Array, [element, Ty { head: Head::Constant(length), .. }])
            if element.is_scalar() && (LONGEST_ARRAY + 1..=LONGEST_CARRIED).contains(length) =>
        {
            Head::Opaque(format!("[{element};{length}]").into()).into()
        }
        _ => ty,
    }
}

fn plain_variant(name: &str, types: impl IntoIterator<Item = Ty>) -> Variant {
    let field = |(index, ty): (usize, Ty)| Field {
        name: index.to_string(),
        ty,
        stated: None,
        is_filled: false,
    };
    Variant {
        name: name.to_owned(),
        fields: types.into_iter().enumerate().map(field).collect_vec(),
    }
}

/// The test compares a stated range with the derive's own, so a misreading withdraws the proof.
fn declared_field(item: &Item, field: &ast::Field, ty: Ty) -> Field {
    let mut own = Field {
        name: field.name.as_deref().unwrap_or_default().to_owned(),
        ty,
        stated: None,
        is_filled: false,
    };
    for attribute in item
        .scope
        .krate
        .applied(&field.attributes)
        .iter()
        .filter(|attribute| attribute.name() == "plausible" && item.derives().arbitrary)
    {
        let tokens = attribute.arguments();
        let whole = match tokens.first().map_or("", |first| first.word()) {
            "range" => own.ty.int().and_then(|int| int.range()),
            "len" => crate::types::Int::USIZE.range(),
            _ => {
                own.is_filled = true;
                None
            }
        };
        let parameters = item.header().map_or(&[][..], |header| &header.generics.parameters);
        let is_fixed = attribute.applies == Truth::True
            && !parameters
                .iter()
                .any(|(name, _)| tokens.iter().any(|token| token.may_mention(name)));
        let ends = tokens.get(2..).filter(|_| is_fixed).and_then(|value| {
            let int = own.ty.int().unwrap_or(crate::types::Int::USIZE);
            constants::ends(&Parser::new(value).expr().ok()?, &item.site(), int)
        });
        own.stated = ends
            .zip(whole)
            .map(|((low, high), (least, most))| (low.unwrap_or(least), high.unwrap_or(most)));
    }
    own
}

impl Lowering {
    /// The constructors of any compound type; none for a scalar.
    pub(super) fn variants(&mut self, ty: &Ty) -> Run<Rc<[Variant]>> {
        let ty = erased(ty);
        if let Some((_, known)) = self.sorts.variants.iter().find(|(own, _)| *own == ty) {
            return Ok(known.clone());
        }
        let variants: Rc<[Variant]> = match (&ty.head, ty.args.get(1).map(|length| &length.head)) {
            (Head::Tuple, _) => [plain_variant("", ty.args.to_vec())].into(),
            (Head::Array, Some(&Head::Constant(length @ 0..=LONGEST_ARRAY))) => {
                [plain_variant("", vec![ty.args[0].clone(); length as usize])].into()
            }
            (Head::Array, _) => {
                return unread(format!("an array of more than {LONGEST_ARRAY} elements"));
            }
            (Head::Slice, _) => [
                plain_variant("empty", []),
                plain_variant("non-empty", [ty.args[0].clone(), ty.clone()]),
            ]
            .into(),
            (Head::Adt(item), _) => {
                let mut variants = Vec::new();
                for (variant, types) in item.header()?.variants.iter().zip(fields_of(item)?.iter())
                {
                    let field = |(field, own): (&ast::Field, &Ty)| {
                        concrete(&own.instantiate(&ty.args))
                            .map(|own| declared_field(item, field, carried(own)))
                    };
                    variants.push(Variant {
                        name: variant.name.to_string(),
                        fields: variant.fields.iter().zip(types).map(field).try_collect_vec()?,
                    });
                }
                variants.into()
            }
            _ => [].into(),
        };
        self.sorts.variants.push((ty, variants.clone()));
        Ok(variants)
    }

    /// The type and all that its values may hold, each without the pointers around it.
    pub(super) fn reachable(&mut self, ty: &Ty) -> Run<Vec<Ty>> {
        let mut found = vec![erased(ty)];
        let mut next = 0;
        while let Some(part) = found.get(next).cloned() {
            next += 1;
            for field in self.variants(&part)?.iter().flat_map(|variant| &variant.fields) {
                found.extend(Some(erased(&field.ty)).filter(|ty| !found.contains(ty)));
            }
            if found.len() > MAX_SORTS {
                return Err(Unread::TOO_LARGE.into());
            }
        }
        Ok(found)
    }

    /// Whether some part of the type, or of a field that its values may hold, passes the test.
    pub(super) fn mentions(&mut self, ty: &Ty, test: &impl Fn(&Ty) -> bool) -> Run<bool> {
        let mut is_found = ty.any(test);
        for part in self.reachable(ty)? {
            let variants = self.variants(&part)?;
            is_found |=
                variants.iter().flat_map(|variant| &variant.fields).any(|field| field.ty.any(test));
        }
        Ok(is_found)
    }

    /// Whether it is a type of the user's that may hold itself.
    pub(super) fn is_recursive(&mut self, ty: &Ty) -> Run<bool> {
        if ty.item().is_none_or(Item::is_std) {
            return Ok(false);
        }
        for field in self.variants(ty)?.iter().flat_map(|variant| &variant.fields) {
            if self.reachable(&field.ty)?.contains(ty) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn sort(&mut self, ty: &Ty) -> Run<Sort> {
        let ty = canonical(ty);
        match &ty.head {
            Head::Bool => return Ok(Sort::Bool),
            Head::Int(_) | Head::Char => return Ok(Sort::Int),
            Head::Str => return Ok(Sort::Text),
            // A function that comes from outside may be carried, though not called.
            Head::Opaque(_) | Head::Never | Head::Callable => return Ok(Sort::Opaque),
            Head::Adt(item) if item.header()?.variants.is_empty() => return Ok(Sort::Opaque),
            Head::Tuple | Head::Array | Head::Slice | Head::Adt(_) => {}
            Head::RefMut => {
                return unread("a `&mut` that is kept in a collection or a recursive type");
            }
            _ => return Err(Unread::untyped("a type").into()),
        }
        if let Some(index) = self.sorts.types.iter().position(|known| *known == ty) {
            return Ok(Sort::Data(index));
        }
        for part in self.reachable(&ty)?.iter().filter(|part| {
            !matches!(part.head, Head::Tuple | Head::Array | Head::Slice | Head::Adt(_))
        }) {
            self.sort(part)?;
        }
        let index = self.sorts.types.len();
        self.sorts.types.push(ty.clone());
        let name = ty.item().map_or_else(|| ty.to_string(), |item| item.name().to_owned());
        self.problem.program.data.push(kernel::Data {
            name,
            variants: Vec::new(),
            is_list: ty.head == Head::Slice,
        });
        let mut variants = Vec::new();
        for variant in self.variants(&ty)?.iter() {
            let field = |field: &Field| {
                self.sort(&field.ty).map(|sort| kernel::Field {
                    name: field.name.clone(),
                    sort,
                    range: field.range(),
                })
            };
            variants.push(kernel::Variant {
                name: variant.name.clone(),
                fields: variant.fields.iter().map(field).try_collect_vec()?,
            });
        }
        self.problem.program.data[index].variants = variants;
        Ok(Sort::Data(index))
    }

    pub(super) fn type_of(&self, sort: Sort) -> Option<Ty> {
        if let Sort::Data(index) = sort { Some(self.sorts.types[index].clone()) } else { None }
    }

    /// Whether `Clone` copies the value as it is, or `PartialEq` is the prover's own equality, or
    /// `Ord` is a total order that agrees with that.
    pub(super) fn is_structural(&mut self, ty: &Ty, of: &'static str) -> Run<bool> {
        if let Some((.., known)) =
            self.sorts.structural.iter().find(|(own, name, _)| own == ty && *name == of)
        {
            return Ok(*known);
        }
        let mut parts = vec![ty.clone()];
        let mut next = 0;
        let mut is_structural = true;
        while let Some(part) = parts.get(next).cloned().filter(|_| is_structural) {
            next += 1;
            let inner: Vec<Ty> = match (&part.head, part.std_name()) {
                (Head::Callable, _) if of == "Clone" => {
                    self.ensure_is_not_dropping("clones a closure")?;
                    self.closures.is_any_cloned = true;
                    continue;
                }
                (Head::Ref, _) | (_, "Rc" | "Arc" | "PhantomData") if of == "Clone" => {
                    continue;
                }
                _ if matches!(of, "Clone" | "Debug") && part.is_float() => continue,
                _ if of == "Clone" && part.is_plain_value() => continue,
                (Head::Adt(_), "") if of == "Clone" && is_cloned_by_copy(&part) => continue,
                (Head::Constant(_), _) => continue,
                (Head::Adt(_), _) if shows_more_than_its_model(&part, of) => {
                    vec![Head::Error.into()]
                }
                // A user may implement a trait for a pointer to a type that lacks it.
                (Head::Ref, _) | (_, "Box")
                    if part.any(&|own| own.item().is_some_and(|item| !item.is_std()))
                        && has_users_impl(of, &part) =>
                {
                    vec![Head::Error.into()]
                }
                (Head::Adt(item), "") if is_derived(item, &part, of) => self
                    .variants(&part)?
                    .iter()
                    .flat_map(|variant| &variant.fields)
                    .map(|field| field.ty.clone())
                    .collect_vec(),
                (Head::Adt(_), "")
                | (Head::Opaque(_) | Head::Callable | Head::RefMut | Head::Error, _) => {
                    is_structural = false;
                    continue;
                }
                _ => part.args.to_vec(),
            };
            inner.into_iter().for_each(|ty| parts.extend((!parts.contains(&ty)).then_some(ty)));
            is_structural &= parts.len() < MAX_SORTS;
        }
        if is_structural && of == "Clone" {
            parts.iter().try_for_each(|part| self.note_made(part))?;
        }
        self.sorts.structural.push((ty.clone(), of, is_structural));
        Ok(is_structural)
    }
}
