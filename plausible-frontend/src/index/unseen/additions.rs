//! The names that something which is not read may add to its scope.

use super::Words;
use super::shapes::{calls_include, imports_in, levels, without_insides};
use crate::index::attributes::comma_separated;
use crate::index::derives::adds_no_item;
use crate::index::resolve::{is_primitive, is_trait_of_std};
use crate::index::{Applied, Item, Namespace};
use crate::syntax::ast::ItemKind;
use crate::syntax::{Token, leaves_of};
use crate::unread::Unread;
use plausible_lean::CollectVec;
use std::slice::from_ref;

const TYPE_KEYWORDS: [&str; 6] = ["enum", "mod", "struct", "trait", "type", "union"];

pub struct Additions {
    /// A macro's call, an `extern` block, or an item with attributes.
    by: Item,
    names: Words,
    /// Else a primitive type's name is taken for a use of it.
    may_declare_primitive: bool,
    /// Whether there may be copies of a module, each with its name and a suffix.
    may_copy_module: bool,
    /// Whether there may be a glob or an `include!`.
    pub(super) may_be_any: bool,
}

impl Additions {
    fn of_names(by: &Item, names: Words) -> Additions {
        Additions {
            by: by.clone(),
            names,
            may_declare_primitive: true,
            may_copy_module: false,
            may_be_any: false,
        }
    }

    /// For a macro that may put these words in any order.
    pub fn of_words(by: &Item, words: Words) -> Additions {
        Additions {
            may_declare_primitive: words.may_spell_any(&TYPE_KEYWORDS) || may_import(&words),
            may_be_any: words.may_spell("include")
                || (words.has_mark(b'*') && words.may_spell("use")),
            ..Additions::of_names(by, words)
        }
    }

    /// For one that puts only names and types from a table into its input, so a glob stays in its module.
    pub fn of_table(by: &Item, words: Words, input: &[Token]) -> Additions {
        let may_be_any = Additions::of_input(by, input).may_be_any || words.may_spell("include");
        Additions { may_be_any, ..Additions::of_words(by, words) }
    }

    /// For one that leaves the functions, modules and imports in its input as they are.
    pub fn of_input(by: &Item, input: &[Token]) -> Additions {
        let outside = without_insides(input, "fn");
        let declares_primitive = |level: &[Token]| {
            let is_named = |pair: &[Token]| {
                TYPE_KEYWORDS.contains(&pair[0].word())
                    && pair[1].name().is_some_and(|name| is_primitive(&name.text))
            };
            level.windows(2).any(is_named)
        };
        let names = Words::of(&outside);
        Additions {
            may_declare_primitive: levels(&outside).into_iter().any(declares_primitive)
                || may_import(&names)
                || (names.joins() && names.may_spell_any(&TYPE_KEYWORDS)),
            may_be_any: levels(&without_insides(&outside, "mod")).into_iter().any(brings_any),
            ..Additions::of_names(by, names)
        }
    }

    /// For `thread_local!`.
    pub fn of_statics(by: &Item, input: &[Token]) -> Additions {
        let mut names = Words::default();
        let pairs = levels(input).into_iter().flat_map(|level| level.windows(2));
        pairs.filter(|pair| pair[0].word() == "static").for_each(|pair| names.add(&pair[1..]));
        Additions::of_names(by, names)
    }

    /// A derive names a new type after the item and itself, as `Builder` makes `ConfigBuilder` of
    /// `Config`, unless an attribute gives it a `name`. An attribute macro that is given the item's
    /// own name may put any of its words in that place.
    pub fn of_attributes(item: &Item) -> Option<Additions> {
        let lists = item.attributes.iter().filter(|own| own.name() == "derive");
        let paths = lists.flat_map(|list| comma_separated(list.arguments()));
        let mut derives = paths.filter_map(|path| leaves_of(path).pop()).collect_vec();
        derives.retain(|derive| !adds_no_item(derive.word()));
        if derives.is_empty() && !item.may_be_rewritten() {
            return None;
        }
        let (mut names, own) = (Words::default(), item.name());
        for word in derives.iter().flat_map(|derive| capitalised_words(derive.word())) {
            names.add_name(&format!("{own}{word}"));
            names.add_name(&format!("{word}{own}"));
        }
        let arguments = leaves_of(item.attributes.iter().flat_map(Applied::arguments));
        for rest in arguments.split(|token| token.word() == "name" && !derives.is_empty()).skip(1) {
            rest.iter().find(|token| !token.is(b'=')).inspect(|name| names.add(from_ref(name)));
        }
        let has_names_inside = matches!(item.kind(), ItemKind::MacroCall | ItemKind::Use);
        let tokens = if has_names_inside { &item.raw.tokens[..] } else { &[] };
        let inside = Words::of(tokens);
        let is_its_name = |word: &Token| {
            word.may_mention(own) || word.name().is_some_and(|name| inside.may_spell(&name.text))
        };
        let is_renamed = item.may_be_rewritten() && arguments.iter().any(is_its_name);
        if is_renamed {
            names.add(&arguments);
            names.add(&tokens[..tokens.len().min(1)]);
        }
        Some(Additions {
            may_declare_primitive: false,
            may_copy_module: item.kind() == ItemKind::Module && !item.cells_around().is_empty(),
            may_be_any: is_renamed && inside.has_mark(b'*'),
            ..Additions::of_names(item, names)
        })
    }

    pub fn may_define(&self, name: &str, namespace: Namespace) -> bool {
        let is_possible = match namespace {
            Namespace::Macro => self.names.may_spell("use"),
            Namespace::Type => self.may_declare_primitive || !is_primitive(name),
            Namespace::Value => true,
        };
        let is_copy = self.may_copy_module
            && namespace == Namespace::Type
            && name.strip_prefix(self.by.name()).is_some_and(|suffix| suffix.starts_with('_'));
        is_copy || (is_possible && self.names.may_spell(name))
    }

    pub fn may_name_crate(&self, name: &str) -> bool {
        ["extern", "crate", "as", name].iter().all(|word| self.names.may_spell(word))
    }

    /// Whether it has a trait or an import, or just the name of a trait that is not found.
    pub fn may_bring_trait(&self) -> bool {
        let needs_it = |item: &Item| {
            let of = item.header().ok().and_then(|header| header.traits.first());
            of.is_some_and(|of| {
                let name = of.segments.last().map_or("", |last| &last.name.text);
                self.may_define(name, Namespace::Type)
                    && !is_trait_of_std(name)
                    && item.scope.resolve_nearby(of, Namespace::Type).is_err()
            })
        };
        let impls = || self.by.scope.krate.impls.borrow().clone();
        self.names.may_spell_any(&["trait", "use"]) || impls().iter().any(needs_it)
    }

    /// The doubt that it might supply this.
    pub fn doubt(&self, what: &str) -> Unread {
        let supplier = match self.by.kind() {
            ItemKind::MacroCall => format!("the macro `{}!`", self.by.name()),
            ItemKind::ExternBlock => "an `extern` block".to_owned(),
            _ => format!("an attribute of `{}`", self.by.name()),
        };
        Unread::uncertain(format!("{supplier} might supply {what}")).at(self.by.raw.place())
    }
}

fn may_import(words: &Words) -> bool {
    words.may_spell("use") || (words.may_spell("extern") && words.may_spell("crate"))
}

/// Whether there is a glob or an `include!` among these tokens.
fn brings_any(level: &[Token]) -> bool {
    level.windows(2).any(calls_include)
        || imports_in(level).any(|import| leaves_of(import).iter().any(|own| own.is(b'*')))
}

/// `Enum` and `Iter`, of `EnumIter`.
fn capitalised_words(name: &str) -> Vec<&str> {
    let starts = name.match_indices(char::is_uppercase).map(|(at, _)| at).chain([name.len()]);
    starts.collect_vec().windows(2).map(|ends| &name[ends[0]..ends[1]]).collect_vec()
}
