//! Derives. Each standard one is written out as the `impl` that it stands for.

use super::attributes::comma_separated;
use super::build::{is_procedural, name_and_hash};
use super::resolve::is_primitive;
use super::{Applied, Crate, Definition, Item, Namespace, Site, Truth};
use crate::syntax::ast::{Header, ItemKind, Type, Variant};
use crate::syntax::{
    Delimiter, Group, Name, Parser, Symbol, Token, TokenKind, leaves_of, lex, text_of,
};
use crate::unread::{Read, Unread};
use crate::words::is_among;
use plausible_lean::CollectVec;

pub(super) const STANDARD: [&str; 9] =
    ["Clone", "Copy", "Debug", "Default", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd"];
/// Crates whose derives are trusted to implement only the trait that they name.
const PLAIN_CRATES: [&str; 9] = [
    "plausible",
    "serde",
    "serde_derive",
    "serde_core",
    "thiserror",
    "schemars",
    "arbitrary",
    "proptest_derive",
    "derive_arbitrary",
];

/// Crates whose derives may add methods and traits, but are trusted to add no `Drop`.
const CRATES_WITH_NO_DROP: &str = "bincode borsh borsh_derive clap clap_derive derive_builder \
    derive_more derive_new displaydoc getset num_derive num_enum serde_repr smart_default strum \
    strum_macros typed_builder";

#[derive(Default)]
pub struct Derives {
    standard: Vec<(String, Truth)>,
    pub arbitrary: bool,
    pub tree: bool,
    /// Whether a `cfg` of unknown value decides on `Arbitrary`, or on `Tree` apart from that.
    is_arbitrary_open: bool,
    is_tree_open: bool,
    /// Why the type may have methods or traits that cannot be seen.
    pub unknown: Option<Unread>,
    /// Why one of those may be `Drop`.
    pub unknown_drop: Option<Unread>,
}

impl Crate {
    /// Whether the dependency with this name, here or its own, is procedural and not trusted.
    pub(super) fn has_unknown_macros(&self, dependency: &str) -> bool {
        let is_named = |name: &str, file| {
            name == dependency || name_and_hash(file).is_some_and(|(own, _)| own == dependency)
        };
        !PLAIN_CRATES.contains(&dependency)
            && self.externs.iter().any(|(name, file)| is_procedural(file) && is_named(name, file))
    }
}

impl Item {
    pub fn derives(&self) -> &Derives {
        self.0.derives.get_or_init(|| {
            let mut derives = Derives::default();
            for attribute in self.attributes.iter().filter(|attribute| attribute.name() == "derive")
            {
                let before = (derives.arbitrary, derives.tree);
                for tokens in comma_separated(attribute.arguments()) {
                    self.note_derive(tokens, attribute.applies, &mut derives);
                }
                if attribute.applies == Truth::Unknown {
                    let adds_arbitrary = derives.arbitrary != before.0;
                    derives.is_arbitrary_open |= adds_arbitrary;
                    derives.is_tree_open |= derives.tree != before.1 && !adds_arbitrary;
                }
            }
            // rustc lets no type have both.
            if derives.standard.contains(&("Copy".to_owned(), Truth::True)) {
                derives.unknown_drop = None;
            }
            derives
        })
    }

    /// Fails if a `cfg` of unknown value decides how the type is drawn or measured.
    pub fn ensure_instance_is_settled(&self) -> Read<()> {
        let derives = self.derives();
        if derives.is_tree_open
            || (derives.is_arbitrary_open && !self.written_instances().is_empty())
        {
            let why = format!("what `{}` derives depends on a `cfg`", self.name());
            return Err(Unread::uncertain(why).at(self.raw.place()));
        }
        Ok(())
    }

    /// Whether a hand-written instance says for itself which records a value holds.
    pub fn measures_itself(&self) -> bool {
        let does_more = |instance: &Item| {
            !instance.members().is_ok_and(|all| all.iter().all(|own| own.name() == "arbitrary"))
        };
        !self.is_std()
            && !self.derives().arbitrary
            && self.written_instances().iter().any(does_more)
    }

    /// The `impl`s of our `Arbitrary` that may be for this type.
    fn written_instances(&self) -> Vec<Item> {
        let is_instance = |item: &Item| {
            let Ok(Header { traits, .. }) = item.header() else { return false };
            let meant = |path| item.scope.resolve_nearby(path, Namespace::Type).ok().flatten();
            let is_for_another = matches!(item.implemented_path().and_then(meant),
                Some(Definition::Item(own)) if own != *self && own.kind() != ItemKind::Alias);
            let of = traits.first().and_then(meant);
            of == Some(Definition::Foreign("plausible::Arbitrary".to_owned())) && !is_for_another
        };
        self.scope.krate.impls_from(0).into_iter().filter(is_instance).collect_vec()
    }

    /// rustc compares first the fields whose types are spelled as primitives, whatever they are.
    fn ensure_compared_in_order(&self, header: &Header) -> Read<()> {
        for field in header.variants.iter().flat_map(|variant| &variant.fields) {
            let mut ty = &field.ty;
            while let Type::Reference { to, .. } = ty {
                ty = to;
            }
            if let Type::Path(path) = ty
                && let Some(name) = path.as_name().filter(|name| {
                    is_primitive(&name.text) || matches!(&*name.text, "f16" | "f128")
                })
                && (header.generics.parameters.iter().any(|(own, _)| *own == name.text)
                    || matches!(self.scope.resolve(path, Namespace::Type)?, Definition::Item(_)))
            {
                let what = format!("comparing a field whose type is only named `{}`", name.text);
                return Err(Unread::construct(what));
            }
        }
        Ok(())
    }

    /// rustc asks more than the trait of each parameter, if the type is packed or names `T::Item`.
    fn ensure_bounds_are_plain(&self, name: &str, header: &Header) -> Read<()> {
        let parameters = &header.generics.parameters;
        if parameters.is_empty() {
            return Ok(());
        }
        let leaves = leaves_of(&*self.raw.tokens);
        let projects = |words: &[Token]| {
            parameters.iter().any(|(own, _)| words[0].may_mention(own))
                && Parser::new(&words[1..]).at("::")
        };
        let packs = |own: &Applied| {
            own.name() == "repr" && own.tokens.iter().any(|own| own.may_mention("packed"))
        };
        let what = match leaves.windows(4).find(|words| projects(words)) {
            Some(words) => format!("the type `_::{}`", text_of(&words[3..])),
            None if self.attributes.iter().any(packs) => "a packed parameter".to_owned(),
            None => return Ok(()),
        };
        Err(Unread::construct(format!("deriving `{name}` over {what}")).at(self.raw.place()))
    }

    fn note_derive(&self, tokens: &[Token], applies: Truth, derives: &mut Derives) {
        let path = Parser::new(tokens).path(false).unwrap_or_default();
        let written = path.segments.last().map_or("", |last| &last.name.text);
        let is_into_std = path.text().starts_with("std::") || path.text().starts_with("core::");
        let meant = match self.scope.procedural_macro(&path, true) {
            Ok(Some(Definition::Foreign(path))) => path,
            Ok(None) if !matches!(&path.segments[..], [_]) && !is_into_std => "::".to_owned(),
            // One that no import supplies is the prelude's, or comes by `#[macro_use]`.
            Ok(None) if STANDARD.contains(&written) => written.to_owned(),
            Ok(None) if matches!(written, "Serialize" | "Deserialize") => "::serde".to_owned(),
            Ok(None) if matches!(written, "Arbitrary" | "Tree") => format!("plausible::{written}"),
            _ => "::".to_owned(),
        };
        let name = meant.rsplit(':').next().unwrap_or_default();
        match meant.strip_prefix("::").map(|rest| rest.split(':').next().unwrap_or_default()) {
            None if STANDARD.contains(&name) => derives.standard.push((name.to_owned(), applies)),
            None if name == "Arbitrary" => derives.arbitrary = true,
            None if name == "Tree" => derives.tree = true,
            Some(krate) if PLAIN_CRATES.contains(&krate) => {}
            krate => {
                let doubt = |what: &str| {
                    let why = format!(
                        "the derive `{}` might add {what} to `{}`",
                        path.text(),
                        self.name()
                    );
                    Some(Unread::uncertain(why).at(self.raw.place()))
                };
                derives.unknown = doubt("a method");
                if !krate.is_some_and(|krate| is_among(CRATES_WITH_NO_DROP, krate)) {
                    derives.unknown_drop = doubt("a `Drop`");
                }
            }
        }
    }

    pub(super) fn derived_impls(&self) -> Vec<Item> {
        if !matches!(self.kind(), ItemKind::Struct | ItemKind::Enum | ItemKind::Union) {
            return Vec::new();
        }
        let write = |(name, applies): &(String, Truth)| {
            let text = self.header().and_then(|header| self.derived_text(name, header));
            let open = (*applies == Truth::Unknown).then(|| {
                Unread::uncertain(format!(
                    "whether `{}` derives `{name}` depends on a `cfg`",
                    self.name()
                ))
            });
            let doubt = self.doubt.clone().or(open).or(text.clone().err());
            // One that is in doubt must be found for every instance of the type.
            let text = text.unwrap_or_else(|_| self.impl_head(name, false) + "{}");
            let tokens = with_std(&lex(&text, &"".into()));
            let raw = Parser::new(&tokens).item(false).ok()??;
            Site { doubt, ..self.site() }.declare(raw, None, true)
        };
        self.derives().standard.iter().filter_map(write).collect_vec()
    }

    /// `impl<..> Trait for Type<..>`, with or without the trait as each parameter's bound.
    fn impl_head(&self, name: &str, is_bounded: bool) -> String {
        let generics = self.header().map(|header| header.generics.clone()).unwrap_or_default();
        let parameters =
            generics.parameters.iter().map(|(own, _)| format!("r#{own}")).collect_vec();
        let declare =
            |(own, _): &(Symbol, _)| match generics.constants.iter().any(|(name, _)| name == own) {
                true => format!("const r#{own}: usize"),
                false if is_bounded => format!("r#{own}: STD::{name}"),
                false => format!("r#{own}"),
            };
        let declared = generics.parameters.iter().map(declare).collect_vec();
        format!(
            "impl<{}> STD::{name} for r#{}<{}>",
            declared.join(","),
            self.name(),
            parameters.join(",")
        )
    }

    fn derived_text(&self, name: &str, header: &Header) -> Read<String> {
        self.ensure_bounds_are_plain(name, header)?;
        let is_enum = self.kind() == ItemKind::Enum;
        let fields = |variant: &Variant, value: &dyn Fn(usize) -> String| {
            let each = variant.fields.iter().enumerate().map(|(index, field)| {
                let name = field.name.as_deref().unwrap_or_default();
                format!(
                    "{}{name}: {},",
                    if name.starts_with(|c: char| c.is_ascii_digit()) { "" } else { "r#" },
                    value(index)
                )
            });
            format!(
                "Self{} {{ {} }}",
                if is_enum { format!("::r#{}", variant.name) } else { String::new() },
                each.collect::<String>()
            )
        };
        let [left, right] = ["l", "r"].map(|side| move |index: usize| format!("__{side}{index}"));
        let pairs = |join: &dyn Fn(usize, String) -> String, last: &str, otherwise: &str| {
            let arm = |variant: &Variant| {
                let body = (0..variant.fields.len())
                    .rev()
                    .fold(last.to_owned(), |rest, index| join(index, rest));
                format!("({}, {}) => {body},", fields(variant, &left), fields(variant, &right))
            };
            format!(
                "match (self, __other) {{ {} _ => {otherwise} }}",
                header.variants.iter().map(arm).collect::<String>()
            )
        };
        let compare = |method: &str, equal: &str| {
            let join = |index: usize, rest: String| {
                format!(
                    "match STD::{name}::{method}(__l{index}, __r{index}) {{ {equal} => {rest}, __order => __order }}"
                )
            };
            pairs(
                &join,
                equal,
                &format!(
                    "STD::{name}::{method}(&STD::discriminant(self), &STD::discriminant(__other))"
                ),
            )
        };
        let members = match name {
            "Clone" => {
                let arm = |variant: &Variant| {
                    format!(
                        "{} => {},",
                        fields(variant, &left),
                        fields(variant, &|index| format!("STD::Clone::clone(__l{index})"))
                    )
                };
                format!(
                    "fn clone(&self) -> Self {{ match self {{ {} }} }}",
                    header.variants.iter().map(arm).collect::<String>()
                )
            }
            "PartialEq" => {
                self.ensure_compared_in_order(header)?;
                let body = pairs(
                    &|index, rest| format!("STD::PartialEq::eq(__l{index}, __r{index}) && {rest}"),
                    "true",
                    "false",
                );
                format!("fn eq(&self, __other: &Self) -> STD::Bool {{ {body} }}")
            }
            "Ord" => format!(
                "fn cmp(&self, __other: &Self) -> STD::Ordering {{ {} }}",
                compare("cmp", "STD::Ordering::Equal")
            ),
            "PartialOrd" => format!(
                "fn partial_cmp(&self, __other: &Self) -> STD::Option<STD::Ordering> {{ {} }}",
                compare("partial_cmp", "STD::Option::Some(STD::Ordering::Equal)")
            ),
            "Default" => {
                let is_default = |variant: &&Variant| {
                    !is_enum
                        || self.scope.krate.applied(&variant.attributes).iter().any(|attribute| {
                            attribute.name() == "default" && attribute.applies == Truth::True
                        })
                };
                let variant = header
                    .variants
                    .iter()
                    .find(is_default)
                    .ok_or(Unread::not_found("#[default]"))?;
                format!(
                    "fn default() -> Self {{ {} }}",
                    fields(variant, &|_| "STD::Default::default()".to_owned())
                )
            }
            _ => String::new(),
        };
        Ok(format!("{} {{ {members} }}", self.impl_head(name, !(name == "Default" && is_enum))))
    }
}

/// Makes the word `STD` a path to the model of `std` that no item of the user's can shadow. A
/// user's name is raw here, and so stays. A variable gets a name that no constant can have.
fn with_std(tokens: &[Token]) -> Vec<Token> {
    let std = Crate::std().symbol();
    let replace = |token: &Token| match &token.kind {
        TokenKind::Word { .. } if token.word() == "STD" => Token::new(
            TokenKind::Word { name: Name { text: std.clone(), mark: 0 }, is_raw: false },
            &token.place,
        ),
        TokenKind::Word { .. } if token.word().starts_with("__") => {
            let name = Name { text: format!("{}'", token.word()).into(), mark: 0 };
            Token::new(TokenKind::Word { name, is_raw: false }, &token.place)
        }
        TokenKind::Group(group) if group.delimiter != Delimiter::Invisible => Token::new(
            TokenKind::Group(Group::new(group.delimiter, None, with_std(group.tokens()))),
            &token.place,
        ),
        _ => token.clone(),
    };
    tokens.iter().map(replace).collect_vec()
}
