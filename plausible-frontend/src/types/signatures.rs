//! The parameters, bounds and types of items.

use super::stand_ins::may_be_alias;
use super::{Head, Omitted, Ty, Written};
use crate::index::{Crate, Item};
use crate::syntax::Symbol;
use crate::syntax::ast::{Field, ItemKind, Path, Type};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::thread::LocalKey;

/// How long a chain of them is followed.
const MAX_SUPERTRAITS: u32 = 12;

#[derive(Debug, Clone, PartialEq)]
pub enum Goal {
    /// A trait and its arguments, `Self` first.
    Implements(Item, Rc<[Ty]>),
    /// A projection and its value.
    Equals(Ty, Ty),
    /// A trait of `std` that its model lacks, by its name.
    Foreign(Ty, Symbol),
}

pub struct Generics {
    /// Those of its `impl` or trait come first, and each `impl Trait` parameter last.
    pub count: usize,
    pub goals: Vec<Goal>,
}

pub struct Signature {
    pub parameters: Vec<Ty>,
    /// A function's result, a constant's type, an alias's meaning, or the `Self` of anything else.
    pub ty: Ty,
    /// The trait that an `impl` implements, or that a trait is.
    pub implemented: Option<(Item, Vec<Ty>)>,
}

impl Signature {
    /// What an `impl` is for: the arguments of its trait, or else its type.
    pub fn header(&self) -> &[Ty] {
        self.implemented.as_ref().map_or(std::slice::from_ref(&self.ty), |(_, header)| header)
    }
}

type Cache<T> = RefCell<HashMap<usize, Read<Rc<T>>>>;

thread_local! {
    static GENERICS: Cache<Generics> = RefCell::default();
    static SIGNATURES: Cache<Signature> = RefCell::default();
    static FIELDS: Cache<Vec<Vec<Ty>>> = RefCell::default();
}

fn cached<T>(
    cache: &'static LocalKey<Cache<T>>,
    item: &Item,
    work_out: impl FnOnce(Written<'_>) -> Read<T>,
) -> Read<Rc<T>> {
    if let Some(known) = cache.with_borrow(|cache| cache.get(&item.id).cloned()) {
        return known;
    }
    let found = work_out(Written { site: &item.site(), item: Some(item) })
        .map(Rc::new)
        .map_err(|unread| unread.at(item.raw.place()));
    cache.with_borrow_mut(|cache| cache.insert(item.id, found.clone()));
    found
}

impl Goal {
    pub fn map(&self, mut change: impl FnMut(&Ty) -> Ty) -> Goal {
        match self {
            Goal::Implements(of, args) => {
                Goal::Implements(of.clone(), args.iter().map(change).collect())
            }
            Goal::Equals(projection, value) => Goal::Equals(change(projection), change(value)),
            Goal::Foreign(ty, name) => Goal::Foreign(change(ty), name.clone()),
        }
    }

    /// The type that it is a bound on.
    pub fn subject(&self) -> &Ty {
        match self {
            Goal::Implements(_, args) | Goal::Equals(Ty { args, .. }, _) => &args[0],
            Goal::Foreign(ty, _) => ty,
        }
    }

    /// What these bounds, written in `item`, say of `ty`.
    pub fn of_bounds(item: &Item, ty: &Ty, bounds: &[Path], args: &[Ty]) -> Read<Vec<Goal>> {
        let site = item.site();
        let mut goals = Vec::new();
        for bound in bounds {
            goals.extend(
                Written { site: &site, item: Some(item) }
                    .goals(ty, bound)?
                    .iter()
                    .map(|goal| goal.map(|ty| ty.instantiate(args))),
            );
        }
        Ok(goals)
    }

    /// These goals, and what their traits' supertraits add.
    pub fn elaborated(mut goals: Vec<Goal>) -> Read<Vec<Goal>> {
        let mut next = 0;
        while let Some(goal) = goals.get(next).cloned() {
            next += 1;
            let Goal::Implements(of, args) = goal else { continue };
            let mut implied =
                Goal::of_bounds(&of, &Head::Parameter(0).into(), &of.header()?.traits, &args)?;
            let is_about_self = |goal: &&Goal| goal.subject().head == Head::Parameter(0);
            implied.extend(
                generics_of(&of)?
                    .goals
                    .iter()
                    .filter(is_about_self)
                    .map(|goal| goal.map(|ty| ty.instantiate(&args))),
            );
            for goal in implied {
                goals.extend((!goals.contains(&goal)).then_some(goal));
            }
            if goals.len() > 200 {
                return Err(Unread::TOO_LARGE);
            }
        }
        Ok(goals)
    }
}

pub(super) fn parameter_names(item: &Item) -> Read<Vec<Symbol>> {
    let header = item.header()?;
    let mut names = item.owner.as_ref().map_or(Ok(Vec::new()), parameter_names)?;
    names.extend((item.kind() == ItemKind::Trait).then(|| "Self".into()));
    names.extend(header.generics.parameters.iter().map(|(name, _)| name.clone()));
    names.extend(
        header.impl_traits.iter().filter(|(in_result, _)| !in_result).map(|_| "impl".into()),
    );
    Ok(names)
}

/// The positions of the parameters that need not be `Sized`.
pub fn maybe_unsized(item: &Item) -> Read<Vec<usize>> {
    let mut relaxed: Vec<Symbol> = vec!["Self".into(), "impl".into()];
    for own in item.owner.iter().chain([item]) {
        relaxed.extend(own.header()?.generics.maybe_unsized.iter().cloned());
    }
    let names = parameter_names(item)?;
    Ok((0..names.len()).filter(|&index| relaxed.contains(&names[index])).collect_vec())
}

fn identity(item: &Item) -> Read<Vec<Ty>> {
    Ok((0..parameter_names(item)?.len()).map(|index| Head::Parameter(index).into()).collect_vec())
}

pub fn generics_of(item: &Item) -> Read<Rc<Generics>> {
    cached(&GENERICS, item, |written| {
        let header = item.header()?;
        let mut goals = item
            .owner
            .as_ref()
            .map_or(Ok(Vec::new()), |owner| generics_of(owner).map(|outer| outer.goals.clone()))?;
        if item.kind() == ItemKind::Trait {
            goals.push(Goal::Implements(item.clone(), identity(item)?.into()));
        }
        for (ty, bound) in &header.generics.bounds {
            let bounded = written.ty(ty)?;
            // Only a `Self` that is written out makes a supertrait.
            let is_self = matches!(ty, Type::Path(path) if path.as_name().is_some_and(|name| &*name.text == "Self"));
            if item.kind() == ItemKind::Trait && bounded.head == Head::Parameter(0) && !is_self {
                return Err(Unread::construct("a bound on an alias of `Self`"));
            }
            // The same goes for an associated type, which may be at another lifetime.
            let is_qualified = matches!(ty, Type::Path(path) if path.qualified.is_some());
            if item.kind() == ItemKind::Trait && is_qualified && item.names_lifetime() {
                return Err(Unread::construct(format!("the `where` clause of `{}`", item.name())));
            }
            goals.extend(written.goals(&bounded, bound)?);
        }
        // Whether a user's `impl` applies may hang on the bound that is not written.
        for (index, (name, _)) in header.generics.parameters.iter().enumerate() {
            if item.kind() == ItemKind::Impl
                && !item.is_std()
                && !item.is_derived
                && !header.generics.maybe_unsized.contains(name)
            {
                goals.push(Goal::Implements(
                    Crate::std_item("Sized"),
                    [Head::Parameter(index).into()].into(),
                ));
            }
        }
        let count = parameter_names(item)?.len();
        let anonymous = header.impl_traits.iter().filter(|(in_result, _)| !in_result).collect_vec();
        for ((_, bounds), index) in anonymous.iter().zip(count - anonymous.len()..) {
            goals.extend(Goal::of_bounds(
                item,
                &Head::Parameter(index).into(),
                bounds,
                &identity(item)?,
            )?);
        }
        Ok(Generics { count, goals })
    })
}

pub fn signature_of(item: &Item) -> Read<Rc<Signature>> {
    cached(&SIGNATURES, item, |written| {
        let header = item.header()?;
        let parameters =
            header.parameters.iter().map(|(_, _, ty)| written.ty(ty)).try_collect_vec()?;
        let (ty, implemented) = match (item.kind(), &header.ty) {
            (ItemKind::Trait, _) => {
                (Head::Parameter(0).into(), Some((item.clone(), identity(item)?)))
            }
            (ItemKind::Struct | ItemKind::Enum, _) => {
                (Ty::new(Head::Adt(item.clone()), identity(item)?), None)
            }
            (ItemKind::Impl, Some(ty)) => {
                let ty = written.ty(ty)?;
                // `Self` in the trait's arguments must not start this work again.
                let so_far =
                    Signature { parameters: Vec::new(), ty: ty.clone(), implemented: None };
                SIGNATURES.with_borrow_mut(|cache| cache.insert(item.id, Ok(Rc::new(so_far))));
                let implemented = header
                    .traits
                    .first()
                    .map(|of| written.trait_ref(of, ty.clone(), Omitted::Defaults))
                    .transpose()?;
                let implemented = implemented.flatten();
                let args = implemented.as_ref().map_or(std::slice::from_ref(&ty), |(_, args)| args);
                if args.iter().any(|arg| arg.any(&may_be_alias)) {
                    return Err(Unread::construct("an `impl` for an alias that `std` defines"));
                }
                (ty, implemented)
            }
            (_, Some(ty)) => (written.ty(ty)?, None),
            (_, None) => return Err(Unread::construct(format!("the item `{}`", item.name()))),
        };
        Ok(Signature { parameters, ty, implemented })
    })
}

/// The types of each variant's fields. One that cannot be read is harmless until it is looked into.
pub fn fields_of(item: &Item) -> Read<Rc<Vec<Vec<Ty>>>> {
    cached(&FIELDS, item, |written| {
        let field =
            |field: &Field| written.ty(&field.ty).unwrap_or_else(|_| unread_type(item, field));
        Ok(item
            .header()?
            .variants
            .iter()
            .map(|variant| variant.fields.iter().map(field).collect_vec())
            .collect_vec())
    })
}

/// The stand-in for the type of each field that cannot be read, and why it cannot.
pub fn unread_fields(item: &Item) -> Vec<(Ty, Unread)> {
    let written = Written { site: &item.site(), item: Some(item) };
    let variants = item.header().into_iter().flat_map(|header| &header.variants);
    let fault = |field: &Field| {
        Some((unread_type(item, field), written.ty(&field.ty).err()?.at(item.raw.place())))
    };
    variants.flat_map(|variant| &variant.fields).filter_map(fault).collect_vec()
}

fn unread_type(item: &Item, field: &Field) -> Ty {
    let name = field.name.as_deref().unwrap_or_default();
    Head::Opaque(format!("the type of {}.{name}", item.name()).into()).into()
}

/// The projection of this name, in this trait or one of its supertraits.
pub fn associated_type(of: &Item, args: &[Ty], name: &str, depth: u32) -> Read<Option<Ty>> {
    if let Some(member) = of.member(name, true)? {
        return Ok(Some(Ty::new(Head::Projection(member), args)));
    }
    if depth > MAX_SUPERTRAITS {
        return Err(Unread::TOO_LARGE);
    }
    let site = of.site();
    for bound in &of.header()?.traits {
        if let Some((parent, own)) = (Written { site: &site, item: Some(of) }).trait_ref(
            bound,
            Head::Parameter(0).into(),
            Omitted::Defaults,
        )? && let Some(found) = associated_type(&parent, &own, name, depth + 1)?
        {
            return Ok(Some(found.instantiate(args)));
        }
    }
    Ok(None)
}
