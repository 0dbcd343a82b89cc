//! The standard derives, each written out as the `impl` that it stands for.

use super::resolve::is_primitive;
use super::{Applied, Crate, Definition, Item, Namespace, Site, Truth};
use crate::syntax::ast::{Header, ItemKind, Type, Variant};
use crate::syntax::{
    Delimiter, Group, Name, Parser, Symbol, Token, TokenKind, leaves_of, lex, text_of,
};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;

impl Item {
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
        if name == "Display" {
            let why = format!("a derive writes the `Display` of `{}`", self.name());
            return Err(Unread::uncertain(why).at(self.raw.place()));
        }
        self.ensure_bounds_are_plain(name, header)?;
        self.ensure_derive_is_standard(name)?;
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

    /// A field's attribute that is named for a derive shows that a procedural crate has replaced it.
    fn ensure_derive_is_standard(&self, name: &str) -> Read<()> {
        let is_helper = |pair: &[Token]| {
            pair[0].is(b'#')
                && matches!(pair[1].word(), "clone" | "eq" | "ord" | "partial_eq" | "partial_ord")
        };
        match self.derives().unknown.is_none()
            && leaves_of(&*self.raw.tokens).windows(2).any(is_helper)
        {
            true => {
                Err(Unread::uncertain(format!("the derive `{name}` may not be the standard one"))
                    .at(self.raw.place()))
            }
            false => Ok(()),
        }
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
