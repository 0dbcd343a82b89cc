//! The types that lowering knows, and how Rust's spelling of a type is read as one.

use super::claim::Confirmation;
use super::syntax::segments;
use super::values::Context;
use super::{Lowering, Run};
use crate::source::{Definition, Kind, Namespace};
use syn::{GenericArgument, PathArguments, Type};

/// A type with its references and smart pointers erased.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Ty {
    Int(Int),
    Bool,
    Char,
    Text,
    Ordering,
    /// With its parts; `Option` has one, and `Result` two.
    Of(Former, Vec<Ty>),
    /// A value that is never looked into. `plain` if it certainly holds no record.
    Opaque {
        plain: bool,
    },
    /// Not inferred yet.
    Unknown(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Former {
    Tuple,
    Array(usize),
    Option,
    Result,
    /// A map's one part is the tuple of its key and its value.
    List(Listing),
    /// A struct or enum, by its index among the declarations.
    Declared(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Listing {
    Sequence,
    Set { sorted: bool },
    Map { sorted: bool },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Int {
    pub(super) name: &'static str,
    pub(super) signed: bool,
    pub(super) bits: u32,
}

const INTS: [(&str, u32); 12] = [
    ("i8", 8),
    ("i16", 16),
    ("i32", 32),
    ("i64", 64),
    ("i128", 128),
    ("isize", 64),
    ("u8", 8),
    ("u16", 16),
    ("u32", 32),
    ("u64", 64),
    ("u128", 128),
    ("usize", 64),
];
/// The longest array that is followed element by element.
const LONGEST_ARRAY: i128 = 16;
const DEEPEST_TYPE: u32 = 24;

impl Int {
    /// The test confirms that `usize` has 64 bits.
    pub(super) const USIZE: Int = Int { name: "usize", signed: false, bits: 64 };

    pub(super) fn named(name: &str) -> Option<Int> {
        INTS.iter().find(|(known, _)| *known == name).map(|&(name, bits)| Int {
            name,
            signed: name.starts_with('i'),
            bits,
        })
    }

    /// None for 128 bits, which is more than the prover's own numbers leave room for.
    pub(super) fn range(self) -> Option<(i128, i128)> {
        (self.bits <= 64).then(|| self.safe_range())
    }

    /// Values that certainly fit.
    pub(super) fn safe_range(self) -> (i128, i128) {
        let size = 1i128 << self.bits.min(110);
        if self.signed { (-size / 2, size / 2 - 1) } else { (0, size - 1) }
    }

    pub(super) fn holds(self, other: Int) -> bool {
        if self.signed == other.signed {
            self.bits >= other.bits
        } else {
            self.signed && self.bits > other.bits
        }
    }
}

impl Ty {
    pub(super) const USIZE: Ty = Ty::Int(Int::USIZE);
    pub(super) const UNIT: Ty = Ty::Of(Former::Tuple, Vec::new());

    pub(super) fn option(inner: Ty) -> Ty {
        Ty::Of(Former::Option, vec![inner])
    }

    pub(super) fn sequence(element: Ty) -> Ty {
        Ty::Of(Former::List(Listing::Sequence), vec![element])
    }

    pub(super) fn parts(&self) -> &[Ty] {
        if let Ty::Of(_, parts) = self { parts } else { &[] }
    }

    pub(super) fn former(&self) -> Option<Former> {
        if let Ty::Of(former, _) = self { Some(*former) } else { None }
    }

    /// The element of any kind of list.
    pub(super) fn element(&self) -> Option<&Ty> {
        matches!(self, Ty::Of(Former::List(_), _)).then(|| &self.parts()[0])
    }

    pub(super) fn depth(&self) -> u32 {
        1 + self.parts().iter().map(Ty::depth).max().unwrap_or(0)
    }
}

impl Lowering {
    pub(super) fn ty(&mut self, ty: &'static Type, context: &Context) -> Run<Ty> {
        let lowered = self.nested(|this| this.ty_inside(ty, context))?;
        if lowered.depth() > DEEPEST_TYPE {
            Err(super::Unlowered::TooLarge.into())
        } else {
            Ok(lowered)
        }
    }

    fn ty_inside(&mut self, ty: &'static Type, context: &Context) -> Run<Ty> {
        Ok(match ty {
            Type::Group(group) => self.ty(&group.elem, context)?,
            Type::Paren(paren) => self.ty(&paren.elem, context)?,
            Type::Reference(reference) if reference.mutability.is_none() => {
                self.has_sharing |= context.describes_data;
                self.ty(&reference.elem, context)?
            }
            Type::Slice(slice) => Ty::sequence(self.ty(&slice.elem, context)?),
            Type::Tuple(tuple) => Ty::Of(
                Former::Tuple,
                tuple.elems.iter().map(|part| self.ty(part, context)).collect::<Run<_>>()?,
            ),
            Type::Array(array) => match self.constant(&array.len, context)? {
                length @ 0..=LONGEST_ARRAY => {
                    Ty::Of(Former::Array(length as usize), vec![self.ty(&array.elem, context)?])
                }
                _ => return Err(self.unsupported("so long an array", ty, context)),
            },
            Type::Infer(_) => self.types.unknown_at(context.key(ty), false),
            Type::Path(path) if path.qself.is_none() => {
                let lowered = self.named_ty(&path.path, path.path.segments.len(), context)?;
                if let (Ty::Int(int), true) = (&lowered, context.is_claim()) {
                    self.confirm(Confirmation::Type(ty, int.name));
                }
                lowered
            }
            _ => return Err(self.unsupported("this type", ty, context)),
        })
    }

    /// The type that the first `length` segments of a path name. Missing arguments are inferred.
    pub(super) fn named_ty(
        &mut self,
        path: &'static syn::Path,
        length: usize,
        context: &Context,
    ) -> Run<Ty> {
        let mut names = segments(path);
        names.truncate(names.len() + length - path.segments.len());
        if let [name] = names.as_slice()
            && let Some((_, ty)) = context.generics.iter().find(|(own, _)| own == name)
        {
            return Ok(ty.clone());
        }
        let last = &path.segments[length - 1];
        let written: Vec<&'static Type> = match &last.arguments {
            PathArguments::AngleBracketed(list) => {
                list.args
                    .iter()
                    .filter_map(|argument| {
                        if let GenericArgument::Type(ty) = argument { Some(ty) } else { None }
                    })
                    .collect()
            }
            _ => Vec::new(),
        };
        let arguments = |this: &mut Lowering, count: usize| -> Run<Vec<Ty>> {
            let argument = |index: usize| match written.get(index) {
                Some(ty) => this.ty(ty, context),
                None if written.is_empty() && !context.describes_data => {
                    Ok(this.types.unknown_at(context.key(last).with(index), false))
                }
                None => Err(this.unsupported("a default type argument", path, context)),
            };
            (0..count).map(argument).collect()
        };
        match context.scope.resolve(&names, Namespace::Type)? {
            (Definition::Std(name), []) => self
                .std_ty(&name, &mut |this, count| arguments(this, count), context)?
                .ok_or_else(|| self.unsupported("this type", path, context)),
            (Definition::Item(item), []) if item.item.kind == Kind::Alias => {
                let alias: &syn::ItemType = self.parsed.item(&item)?;
                let names = self.type_parameters(&alias.generics, context)?;
                let generics = names.iter().cloned().zip(arguments(self, names.len())?).collect();
                self.ty(
                    &alias.ty,
                    &Context {
                        describes_data: context.describes_data,
                        ..Context::of_item(&item, generics, context.key(last))
                    },
                )
            }
            (Definition::Item(item), []) if matches!(item.item.kind, Kind::Struct | Kind::Enum) => {
                let index = self.declare(&item)?;
                Ok(Ty::Of(
                    Former::Declared(index),
                    arguments(self, self.declarations[index].parameters.len())?,
                ))
            }
            _ => Err(self.unsupported("this type", path, context)),
        }
    }

    fn std_ty(
        &mut self,
        name: &str,
        arguments: &mut dyn FnMut(&mut Lowering, usize) -> Run<Vec<Ty>>,
        context: &Context,
    ) -> Run<Option<Ty>> {
        let list = |listing: Listing, mut parts: Vec<Ty>| {
            Ty::Of(
                Former::List(listing),
                vec![if parts.len() == 1 { parts.remove(0) } else { Ty::Of(Former::Tuple, parts) }],
            )
        };
        let (module, last) =
            (name.split("::").next().unwrap_or(name), name.rsplit("::").next().unwrap_or(name));
        Ok(Some(match (module, last) {
            _ if let Some(int) = Int::named(name) => Ty::Int(int),
            ("bool", "bool") => Ty::Bool,
            ("char", "char") => Ty::Char,
            ("str", "str") | ("string", "String") => Ty::Text,
            ("cmp", "Ordering") => Ty::Ordering,
            ("f32" | "f64" | "time" | "path" | "net" | "marker" | "ffi", _) => {
                Ty::Opaque { plain: true }
            }
            // The walk does not follow a back pointer, so what it points to is never counted.
            ("rc" | "sync", "Weak") => Ty::Opaque { plain: true },
            ("boxed", "Box") | ("rc", "Rc") | ("sync", "Arc") => {
                self.has_sharing |= context.describes_data && last != "Box";
                arguments(self, 1)?.remove(0)
            }
            ("option", "Option") => Ty::Of(Former::Option, arguments(self, 1)?),
            ("result", "Result") => Ty::Of(Former::Result, arguments(self, 2)?),
            ("vec", "Vec") | ("collections", "VecDeque" | "LinkedList") => {
                list(Listing::Sequence, arguments(self, 1)?)
            }
            ("collections", "BTreeSet" | "HashSet") => {
                list(Listing::Set { sorted: last == "BTreeSet" }, arguments(self, 1)?)
            }
            ("collections", "BTreeMap" | "HashMap") => {
                list(Listing::Map { sorted: last == "BTreeMap" }, arguments(self, 2)?)
            }
            _ => return Ok(None),
        }))
    }

    /// The names of type parameters. A bound of the user's own would bring in methods of its own.
    pub(super) fn type_parameters(
        &self,
        generics: &syn::Generics,
        context: &Context,
    ) -> Run<Vec<String>> {
        const HARMLESS: &str = "Clone Copy Debug Default Display Eq Hash Ord PartialEq PartialOrd Send Sized Sync Arbitrary std core fmt cmp hash marker plausible static where";
        let names: Vec<String> =
            generics.type_params().map(|parameter| parameter.ident.to_string()).collect();
        let bounds =
            generics.type_params().flat_map(|parameter| crate::tokens::idents(&parameter.bounds));
        let clause = generics.where_clause.iter().flat_map(crate::tokens::idents);
        let is_harmless = |word: &String| {
            let is_users = matches!(
                context.scope.lookup(word, Namespace::Type),
                Err(_) | Ok(Some(Definition::Item(_)))
            );
            names.contains(word) || (HARMLESS.split(' ').any(|known| known == word) && !is_users)
        };
        match generics.const_params().next().is_none()
            && bounds.chain(clause).all(|word| is_harmless(&word.to_string()))
        {
            true => Ok(names),
            false => Err(self.unsupported(
                "a const parameter, or a bound that is not a standard trait",
                generics,
                context,
            )),
        }
    }
}
