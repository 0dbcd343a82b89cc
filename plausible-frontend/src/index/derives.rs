//! Which derives a type has, and how far each is trusted.

use super::attributes::comma_separated;
use super::build::{is_procedural, name_and_hash};
use super::{Crate, Definition, Item, Namespace, Truth};
use crate::syntax::ast::{Header, ItemKind};
use crate::syntax::{Parser, Token};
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
    derive_more derive_more_impl derive_new displaydoc getset num_derive num_enum serde_repr smart_default strum \
    strum_macros typed_builder";

/// Whether a derive is named as one that only implements its trait.
pub(super) fn adds_no_item(derive: &str) -> bool {
    STANDARD.contains(&derive)
        || is_among("Arbitrary Deserialize Error JsonSchema Serialize Tree", derive)
}

#[derive(Default)]
pub struct Derives {
    pub(super) standard: Vec<(String, Truth)>,
    pub arbitrary: bool,
    pub tree: bool,
    /// Whether a `cfg` of unknown value decides on `Arbitrary`, or on `Tree` apart from that.
    is_arbitrary_open: bool,
    is_tree_open: bool,
    /// Whether it may have a `From` that cannot be seen.
    pub has_conversions: bool,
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
            && (self.externs.iter().any(|(name, file)| is_procedural(file) && is_named(name, file))
                || Crate::is_procedural(dependency))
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

    /// Fails if a `cfg` of unknown value, or its arguments, decide how the type is drawn or measured.
    pub fn ensure_instance_is_settled(&self) -> Read<()> {
        let derives = self.derives();
        if derives.is_tree_open
            || (derives.is_arbitrary_open && !self.written_instances().is_empty())
        {
            let why = format!("what `{}` derives depends on a `cfg`", self.name());
            return Err(Unread::uncertain(why).at(self.raw.place()));
        }
        let is_generic = self.header().is_ok_and(|own| !own.generics.parameters.is_empty());
        let mut instances = (derives.arbitrary && is_generic)
            .then(|| self.written_instances())
            .into_iter()
            .flatten();
        if instances.any(|own| self.is_in_header_of(&own)) {
            let what =
                format!("`{}`, which has both a derived and a written instance,", self.name());
            return Err(Unread::construct(what).at(self.raw.place()));
        }
        Ok(())
    }

    fn is_in_header_of(&self, block: &Item) -> bool {
        block.raw.head().iter().any(|token| token.may_mention(self.name()))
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
                Some(Definition::Item(own)) if own != *self && own.kind() != ItemKind::Alias
                    && !(own.is("Box") && self.is_in_header_of(item)));
            let of = traits.first().and_then(meant);
            of == Some(Definition::Foreign("plausible::Arbitrary".to_owned())) && !is_for_another
        };
        self.scope.krate.impls_from(0).into_iter().filter(is_instance).collect_vec()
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
            // The one trusted derive that implements traits of the model.
            Some("thiserror") => {
                derives.standard.push(("Display".to_owned(), applies));
                derives.has_conversions = self.raw.tokens.iter().any(|own| own.may_mention("from"));
            }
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
}
