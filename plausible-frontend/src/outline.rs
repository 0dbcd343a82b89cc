//! What the front end made of each function of a library, in a form that can be compared with
//! rustc's own account of it.

use crate::check::body_of;
use crate::check::tree::Callee;
use crate::index::{Item, Location};
use crate::syntax::ast::ItemKind;
use crate::types::{Head, Ty, has_stand_in, signature_of};
use crate::unread::{Place, Unread};
use plausible_lean::CollectVec;

/// One function.
pub struct Outline {
    /// Its own name.
    pub name: String,
    /// Where it starts.
    pub place: Place,
    /// Where its `impl` starts, if it is in one.
    pub owner: Option<Place>,
    /// What it does, or else what was not read.
    pub read: Result<Facts, Vec<Unread>>,
}

/// What a function and its closures do.
pub struct Facts {
    /// Each function that it names.
    pub calls: Vec<Call>,
    /// Each operator whose left side is an integer, with that integer's type.
    pub operators: Vec<(&'static str, String)>,
    /// Each variable whose type rustc would write with the same names, and that type.
    pub variables: Vec<(String, String)>,
}

/// A function that is called or passed.
pub struct Call {
    /// Its own name.
    pub name: String,
    /// The trait that it is a method of.
    pub of_trait: Option<String>,
    /// The name of the type that it is a method of, where that is the user's own or an integer.
    pub of_type: Option<String>,
    /// Whether it is in the model of `std`.
    pub is_std: bool,
}

/// Every function with a body in the crate of this location.
pub fn outlines(location: &Location) -> Vec<Outline> {
    let items = location.site.scope.krate.all_items();
    let has_members = |item: &&Item| matches!(item.kind(), ItemKind::Impl | ItemKind::Trait);
    let members =
        items.iter().filter(has_members).flat_map(|item| item.members().unwrap_or_default());
    let has_body = |item: &&Item| {
        item.kind() == ItemKind::Function
            && item.header().map_or(true, |header| header.body.is_some())
    };
    items.iter().chain(members).filter(has_body).map(outline).collect_vec()
}

/// The same for the model of `std`, all of which must be read.
pub fn outlines_of_std() -> Vec<Outline> {
    outlines(&Location::of_std())
}

fn outline(item: &Item) -> Outline {
    let read = body_of(item).map_err(|faults| faults.unread).map(|body| Facts {
        calls: body
            .callees
            .iter()
            .filter(|callee| callee.item.kind() == ItemKind::Function)
            .map(call)
            .collect_vec(),
        operators: body
            .operators
            .iter()
            .filter(|(_, ty)| ty.int().is_some())
            .map(|(operator, ty)| (*operator, ty.to_string()))
            .collect_vec(),
        variables: body
            .named
            .iter()
            .map(|(name, ty)| (name, body.ty(ty)))
            .filter(|(_, ty)| !has_stand_in(ty) && !ty.any(&is_written_otherwise))
            .map(|(name, ty)| (name.to_string(), ty.to_string()))
            .collect_vec(),
    });
    Outline {
        name: item.name().to_owned(),
        place: item.raw.place().clone(),
        owner: item.owner.as_ref().map(|owner| owner.raw.place().clone()),
        read,
    }
}

/// rustc leaves out an argument that is the default.
fn is_written_otherwise(ty: &Ty) -> bool {
    let header = ty.item().and_then(|item| item.header().ok());
    header.is_some_and(|own| own.generics.parameters.iter().any(|(_, default)| default.is_some()))
        || matches!(
            ty.head,
            Head::Parameter(_)
                | Head::Projection(_)
                | Head::Hidden(..)
                | Head::Variable(_)
                | Head::Never
        )
}

fn call(Callee { item, args }: &Callee) -> Call {
    let of_trait = item.owner.as_ref().filter(|owner| owner.kind() == ItemKind::Trait);
    let own = item
        .owner
        .as_ref()
        .and_then(|owner| signature_of(owner).ok())
        .map(|owner| owner.ty.instantiate(args));
    let of_type = own.and_then(|own| match own.item() {
        Some(named) => (!named.is_std()).then(|| named.name().to_owned()),
        None => own.int().map(|int| int.to_string()),
    });
    Call {
        name: item.name().to_owned(),
        of_trait: of_trait.map(|owner| owner.name().to_owned()),
        of_type,
        is_std: item.is_std(),
    }
}
