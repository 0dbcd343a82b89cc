//! The table of `impl`s. By the orphan rule, one is in the crate of its trait or of one of its types.

use super::{Head, Ty, signature_of};
use crate::index::{Crate, Definition, Item, Namespace};
use crate::unread::{Cause, Read, Unread};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

#[derive(Default)]
struct Table {
    count: usize,
    inherent: Vec<Item>,
    /// Those with an unknown attribute, and no trait that is found.
    rewritten: Vec<Item>,
    by_trait: HashMap<usize, Vec<Item>>,
    /// Those of traits in published crates, which are opened only on demand.
    of_published: Vec<Item>,
    /// Those of traits that the model of `std` lacks, each with its path.
    of_unmodelled: Vec<(Item, String)>,
    /// Those whose header or trait could not be read.
    unread: Vec<(Item, Unread)>,
}

thread_local! {
    static TABLES: RefCell<HashMap<usize, Rc<RefCell<Table>>>> = RefCell::default();
}

fn table(krate: &Rc<Crate>) -> Rc<RefCell<Table>> {
    let table = TABLES.with_borrow_mut(|tables| tables.entry(krate.id).or_default().clone());
    let count = table.borrow().count;
    for item in krate.impls_from(count) {
        let of = item.header().and_then(|header| {
            header
                .traits
                .first()
                .map(|of| {
                    item.scope
                        .resolve_nearby(of, Namespace::Type)?
                        .ok_or_else(|| Unread::not_found(of.text()))
                })
                .transpose()
        });
        let mut table = table.borrow_mut();
        table.count += 1;
        if matches!(of, Ok(None) | Err(Unread { cause: Cause::NotFound(_), .. }))
            && item.may_be_rewritten()
        {
            table.rewritten.push(item.clone());
        }
        match of {
            Ok(None) => table.inherent.push(item),
            Ok(Some(Definition::Item(of))) => table.by_trait.entry(of.id).or_default().push(item),
            Ok(Some(Definition::Foreign(path))) if path.starts_with("::") => {
                table.of_published.push(item)
            }
            Ok(Some(Definition::Foreign(path))) => table.of_unmodelled.push((item, path)),
            Ok(Some(_)) => {}
            Err(unread) => table.unread.push((item, unread)),
        }
    }
    table
}

/// Fails if something that was not indexed may give this trait, or this member, to this type.
fn ensure_complete(krate: &Crate, table: &Table, sought: Sought<'_>, ty: &str) -> Read<()> {
    let (Sought::UsersTrait(name)
    | Sought::ForForeignType(name)
    | Sought::TraitOfStd(name)
    | Sought::Other(name)) = sought;
    // The index has noted the methods that these give.
    let unread = table
        .unread
        .iter()
        .find(|(item, _)| [name, ty].iter().all(|word| krate.may_name(item.raw.head(), word)));
    let unindexed = krate.unindexed.borrow();
    let unindexed = unindexed.iter().find(|(tokens, _)| {
        tokens.may_mention(name)
            && match sought {
                Sought::UsersTrait(_) => tokens.may_be_for(ty),
                Sought::ForForeignType(_) => tokens.may_be_for(ty) || tokens.may_be_for_alias,
                Sought::TraitOfStd(_) => tokens.may_mention(ty) || tokens.has_projection,
                Sought::Other(_) => tokens.may_mention(ty),
            }
    });
    let why = unread.map(|(_, why)| why).or(unindexed.map(|(_, why)| why));
    why.cloned().map_or(Ok(()), Err)
}

#[derive(Clone, Copy)]
enum Sought<'a> {
    /// Only such a trait can have an `impl` for every type.
    UsersTrait(&'a str),
    /// The same, for a type that another crate may have an alias of.
    ForForeignType(&'a str),
    TraitOfStd(&'a str),
    Other(&'a str),
}

pub fn crates_of(ty: &Ty, crates: &mut Vec<Rc<Crate>>) {
    if let Some(krate) = ty
        .item()
        .map(|item| &item.scope.krate)
        .filter(|krate| crates.iter().all(|known| known.id != krate.id))
    {
        crates.push(krate.clone());
    }
    ty.args.iter().for_each(|arg| crates_of(arg, crates));
}

/// Those that might apply to these arguments. `nearby` are searched too, since an argument that is
/// not known yet may turn out to be one of their types.
pub fn trait_impls(of: &Item, args: &[Ty], nearby: &[Rc<Crate>]) -> Read<Vec<Item>> {
    let mut crates = vec![of.scope.krate.clone()];
    crates.extend(nearby.iter().filter(|krate| krate.id != of.scope.krate.id).cloned());
    args.iter().for_each(|arg| crates_of(arg, &mut crates));
    let mut found = Vec::new();
    for krate in &crates {
        let table = table(krate);
        let table = table.borrow();
        found.extend(table.by_trait.get(&of.id).into_iter().flatten().cloned());
        let is_of = |item: &&Item| {
            item.header().is_ok_and(|header| {
                item.scope.resolve(&header.traits[0], Namespace::Type)
                    == Ok(Definition::Item(of.clone()))
            })
        };
        found.extend(table.of_published.iter().filter(|_| !of.is_std()).filter(is_of).cloned());
        let sought = match args[0].item() {
            Some(own) if of.is_std() && own.scope.krate.id == krate.id => {
                Sought::TraitOfStd(of.name())
            }
            _ if of.is_std() => Sought::Other(of.name()),
            Some(own) if own.scope.krate.id != krate.id => Sought::ForForeignType(of.name()),
            _ => Sought::UsersTrait(of.name()),
        };
        ensure_complete(krate, &table, sought, args[0].item().map_or(of.name(), Item::name))?;
    }
    // One whose header cannot be read matters only if it might be for this type.
    let is_for_another = |item: &Item| match (item.implemented_path(), &args[0].head) {
        (Some(path), own) if !matches!(own, Head::Variable(_)) => {
            match item.scope.resolve(path, Namespace::Type) {
                Ok(Definition::Item(named)) => {
                    named.kind() != crate::syntax::ast::ItemKind::Alias
                        && Some(&named) != args[0].item()
                }
                Ok(Definition::Foreign(_)) => args[0].item().is_some_and(|own| !own.is_std()),
                _ => false,
            }
        }
        _ => false,
    };
    let is_for_a_sibling = |item: &Item| {
        !matches!(args[0].head, Head::Variable(_))
            && item.implemented_sibling().is_some_and(|own| Some(&own) != args[0].item())
    };
    found.retain(|item| {
        signature_of(item).is_ok() || !(is_for_another(item) || is_for_a_sibling(item))
    });
    Ok(found)
}

/// Those of the trait of `std` with this name that may be for a type with the same head.
pub fn impls_for_head(of: &str, ty: &Ty) -> Read<Vec<Item>> {
    let mut all = trait_impls(&Crate::std_item(of), std::slice::from_ref(ty), &[])?;
    all.retain(|item| signature_of(item).map_or(true, |own| own.ty.head == ty.head));
    Ok(all)
}

/// The members with this name of the inherent `impl`s that might be for this type.
pub fn inherent_impls(ty: &Ty, name: &str) -> Read<Vec<Item>> {
    let krate = ty.item().map_or_else(Crate::std, |item| item.scope.krate.clone());
    let table = table(&krate);
    let table = table.borrow();
    ensure_complete(&krate, &table, Sought::Other(name), ty.item().map_or("", Item::name))?;
    let mut found = Vec::new();
    for item in &table.inherent {
        let may_apply = signature_of(item).map_or(true, |signature| match signature.ty.head {
            Head::Parameter(_) => matches!(ty.head, Head::Int(_)),
            Head::Projection(_) => true,
            ref head => *head == ty.head,
        });
        found.extend(if may_apply { item.member(name, false)? } else { None });
    }
    Ok(found)
}

/// Fails if an attribute may make a trait with this method, here or in another of the user's crates.
pub fn ensure_no_extension(krate: &Rc<Crate>, name: &str) -> Read<()> {
    krate.with_unpublished().iter().try_for_each(|krate| ensure_no_extension_in(krate, name))
}

/// It would make that of a free function, or of an `impl` for another crate's type or a trait that
/// is not found.
fn ensure_no_extension_in(krate: &Rc<Crate>, name: &str) -> Read<()> {
    let is_for_own_type = |item: &Item| {
        let meant =
            item.implemented_path().map(|path| item.scope.resolve_nearby(path, Namespace::Type));
        item.header().is_ok_and(|own| own.traits.is_empty())
            && matches!(meant, Some(Ok(Some(Definition::Item(own))))
            if own.scope.krate.id == krate.id && own.kind() != crate::syntax::ast::ItemKind::Alias)
    };
    let rewritten = table(krate).borrow().rewritten.clone();
    if let Some((_, why)) =
        krate.unindexed.borrow().iter().find(|(own, _)| own.may_extend_with(name))
    {
        return Err(why.clone());
    }
    let functions = krate.extension_functions.borrow().clone();
    rewritten
        .iter()
        .find(|item| item.member(name, false) != Ok(None) && !is_for_own_type(item))
        .or(functions.iter().find(|function| function.name() == name))
        .map_or(Ok(()), Item::certain)
}

/// Every inherent `impl` in the crate of this type.
pub fn inherent_blocks(ty: &Ty) -> Vec<Item> {
    ty.item().map_or(Vec::new(), |item| table(&item.scope.krate).borrow().inherent.clone())
}

/// Whether this type may have the trait of `std` with this name, which the model lacks.
pub fn may_have_unmodelled(item: &Item, of: &str) -> bool {
    let krate = &item.scope.krate;
    let table = table(krate);
    let table = table.borrow();
    let is_for_it = |found: &Item| {
        signature_of(found).map_or(true, |own| own.ty.any(&|part| part.item() == Some(item)))
    };
    ensure_complete(krate, &table, Sought::Other(of), item.name()).is_err()
        || table.of_unmodelled.iter().any(|(found, path)| path.ends_with(of) && is_for_it(found))
}

/// Whether this very type has a `Drop`, other than one that a derive may add.
pub fn has_drop(item: &Item) -> Read<bool> {
    if item.is_std() {
        return Ok(false);
    }
    let own = signature_of(item)?;
    let is_own = |found: &Item| {
        signature_of(found).map_or(true, |signature| match &signature.ty.head {
            Head::Adt(named) => named == item,
            // A union is not read.
            head => !matches!(head, Head::Opaque(_)),
        })
    };
    Ok(trait_impls(&Crate::std_item("Drop"), std::slice::from_ref(&own.ty), &[])?
        .iter()
        .any(is_own))
}
