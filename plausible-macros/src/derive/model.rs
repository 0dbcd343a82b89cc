//! A struct or enum with its `#[plausible(..)]` attributes read.

use crate::tokens::{Errors, mentions, weight};
use syn::meta::ParseNestedMeta;
use syn::punctuated::Punctuated;
use syn::{
    Attribute, Data, DeriveInput, Expr, Fields, Ident, LitStr, Member, Path, Token, Type,
    WherePredicate, parse_quote,
};

pub struct Input<'a> {
    pub node: &'a DeriveInput,
    pub options: TypeOptions,
    /// A struct has one variant, with no name.
    pub variants: Vec<Variant<'a>>,
}

pub struct TypeOptions {
    pub krate: Path,
    pub bound: Option<Punctuated<WherePredicate, Token![,]>>,
    /// Each is a `fn(&Self) -> bool`.
    pub invariants: Vec<Expr>,
}

pub struct Variant<'a> {
    pub name: Option<&'a Ident>,
    pub weight: Option<u32>,
    pub fields: Vec<Field<'a>>,
}

pub struct Field<'a> {
    pub member: Member,
    pub ty: &'a Type,
    pub fill: Fill,
}

/// How a field gets its value.
pub enum Fill {
    Instance,
    Range(Expr),
    Len(Expr),
    Default,
    With(Expr),
    /// From the other fields of its variant, which the expression sees by reference.
    Computed(Expr),
}

const FIELD_OPTIONS: [&str; 5] = ["range", "len", "default", "with", "computed"];
const TYPE_OPTIONS: [&str; 3] = ["crate", "bound", "invariant"];

impl<'a> Input<'a> {
    pub fn new(node: &'a DeriveInput) -> syn::Result<Self> {
        let mut errors = Errors::default();
        let options = TypeOptions::new(&node.attrs, &mut errors);
        let variants = match &node.data {
            Data::Struct(data) => vec![Variant::new(None, &data.fields, &mut errors)],
            Data::Enum(data) => (data.variants.iter())
                .map(|variant| {
                    let mut stated = None;
                    for_each_option(&variant.attrs, &mut errors, |option| {
                        match option.path.is_ident("weight") {
                            true => weight(option).map(|weight| stated = Some(weight)),
                            false => Err(misplaced(option, "a variant")),
                        }
                    });
                    Variant {
                        weight: stated,
                        ..Variant::new(Some(&variant.ident), &variant.fields, &mut errors)
                    }
                })
                .collect(),
            Data::Union(data) => {
                errors.at(
                    data.union_token,
                    "a union cannot derive `Arbitrary`; implement it by hand",
                );
                Vec::new()
            }
        };
        errors.finish(Input { node, options, variants })
    }

    /// The fields of a packed struct can be copied, but not borrowed.
    pub fn is_packed(&self) -> bool {
        let mut attributes = self.node.attrs.iter();
        attributes
            .any(|attribute| attribute.path().is_ident("repr") && mentions(attribute, "packed"))
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field<'a>> {
        self.variants.iter().flat_map(|variant| &variant.fields)
    }
}

impl TypeOptions {
    fn new(attributes: &[Attribute], errors: &mut Errors) -> Self {
        let mut options =
            TypeOptions { krate: parse_quote!(::plausible), bound: None, invariants: Vec::new() };
        for_each_option(attributes, errors, |option| {
            if option.path.is_ident("crate") {
                let value = option.value()?;
                options.krate = if value.peek(LitStr) {
                    value.parse::<LitStr>()?.parse()?
                } else {
                    value.parse()?
                };
            } else if option.path.is_ident("bound") {
                let more = option
                    .value()?
                    .parse::<LitStr>()?
                    .parse_with(Punctuated::<_, Token![,]>::parse_terminated)?;
                options.bound.get_or_insert_default().extend::<Punctuated<WherePredicate, _>>(more);
            } else if option.path.is_ident("invariant") {
                options.invariants.push(option.value()?.parse()?);
            } else {
                return Err(misplaced(option, "a type"));
            }
            Ok(())
        });
        options
    }

    /// For code that must be emitted whatever mistakes the attributes have.
    pub fn crate_path(node: &DeriveInput) -> Path {
        TypeOptions::new(&node.attrs, &mut Errors::default()).krate
    }
}

impl<'a> Variant<'a> {
    fn new(name: Option<&'a Ident>, fields: &'a Fields, errors: &mut Errors) -> Self {
        let field = |(field, member): (&'a syn::Field, Member)| Field {
            member,
            ty: &field.ty,
            fill: Fill::new(&field.attrs, errors),
        };
        Variant {
            name,
            weight: None,
            fields: fields.iter().zip(fields.members()).map(field).collect(),
        }
    }
}

impl Fill {
    pub fn new(attributes: &[Attribute], errors: &mut Errors) -> Fill {
        let mut fill = Fill::Instance;
        for_each_option(attributes, errors, |option| {
            let value = || option.value()?.parse();
            let next = match option.path.get_ident().map(Ident::to_string).as_deref() {
                Some("range") => Fill::Range(value()?),
                Some("len") => Fill::Len(value()?),
                Some("computed") => Fill::Computed(value()?),
                Some("with") => Fill::With(value()?),
                Some("default") if option.input.peek(Token![=]) => {
                    return Err(option.error(
                        "`default` takes no value; for another value write `with = |_| value`",
                    ));
                }
                Some("default") => Fill::Default,
                _ => return Err(misplaced(option, "a field")),
            };
            match std::mem::replace(&mut fill, next) {
                Fill::Instance => Ok(()),
                _ => Err(syn::Error::new_spanned(
                    &option.path,
                    "a field takes only one of `range`, `len`, `default`, `with` and `computed`",
                )),
            }
        });
        fill
    }
}

fn for_each_option(
    attributes: &[Attribute],
    errors: &mut Errors,
    mut read: impl FnMut(&ParseNestedMeta<'_>) -> syn::Result<()>,
) {
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("plausible")) {
        if let Err(error) = attribute.parse_nested_meta(|option| read(&option)) {
            errors.add(error);
        }
    }
}

fn misplaced(option: &ParseNestedMeta<'_>, place: &str) -> syn::Error {
    let name = option.path.get_ident().map(Ident::to_string).unwrap_or_default();
    let message = if FIELD_OPTIONS.contains(&name.as_str()) {
        format!(
            "`{name}` belongs on a field, not on {place}; move it to the field that it is about"
        )
    } else if TYPE_OPTIONS.contains(&name.as_str()) {
        format!("`{name}` belongs on the struct or enum, not on {place}")
    } else if name == "weight" {
        format!("`weight` belongs on a variant, not on {place}")
    } else {
        format!(
            "unknown attribute `{name}`; a field takes `range`, `len`, `default`, `with` or `computed`, a variant takes `weight`, and a type takes `invariant`, `crate` or `bound`"
        )
    };
    syn::Error::new_spanned(&option.path, message)
}
