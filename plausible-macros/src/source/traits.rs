//! Methods: the inherent ones of a type, and those that a trait in scope could put in their place.

use super::Doubt;
use super::attributes::Certainty;
use super::crates::Invocation;
use super::items::Kind;
use super::lexer::{TokenKind, all_tokens};
use super::resolve::{Definition, Namespace};
use super::scope::{ItemRef, Scope, contains, positions};
use std::collections::BTreeSet;
use std::rc::Rc;

impl Scope {
    /// Fails if a trait of the user's own that is in scope here has a method of this name.
    pub fn ensure_no_trait_has(self: &Rc<Self>, method: &str) -> Result<(), Doubt> {
        for scope in self.ancestors() {
            let collect = || {
                let mut methods = BTreeSet::new();
                scope.add_trait_methods(&mut methods, &mut Vec::new()).map(|()| methods)
            };
            if scope
                .trait_methods
                .get_or_init(collect)
                .as_ref()
                .map_err(Doubt::clone)?
                .contains(method)
            {
                return Err(Doubt::Hidden {
                    name: format!("the method `{method}`"),
                    by: format!("a trait in `{}`", scope.path),
                });
            }
            if scope.is_module {
                break;
            }
        }
        Ok(())
    }

    /// Ignores visibility, which can only make it more careful.
    fn add_trait_methods(
        self: &Rc<Self>,
        methods: &mut BTreeSet<String>,
        visited: &mut Vec<Rc<Scope>>,
    ) -> Result<(), Doubt> {
        if self.krate.is_published || visited.iter().any(|scope| Rc::ptr_eq(scope, self)) {
            return Ok(());
        }
        visited.push(self.clone());
        self.ensure_no_macro_brings_a_trait()?;
        let own = self
            .items()
            .iter()
            .filter(|item| item.kind == Kind::Trait && self.has(item) != Certainty::No);
        let mut traits: Vec<ItemRef> =
            own.map(|item| ItemRef { scope: self.clone(), item: item.clone() }).collect();
        for import in
            self.imports().iter().filter(|import| !self.is_from_a_published_crate(&import.path))
        {
            match self.target(import, Namespace::Type) {
                Ok(Some(Definition::Module(module))) if import.name.is_none() => {
                    module.add_trait_methods(methods, visited)?
                }
                Ok(Some(Definition::Item(item)))
                    if item.item.kind == Kind::Trait && !item.scope.krate.is_published =>
                {
                    traits.push(item)
                }
                // An optional dependency that is switched off, or an import of it.
                Err(Doubt::NotFound(_)) if import.exists == Certainty::Maybe => {}
                Err(doubt) => return Err(doubt),
                Ok(_) => {}
            }
        }
        for item in traits {
            item.ensure_unrewritten()?;
            for member in item.members() {
                if member.item.kind == Kind::MacroCall {
                    return Err(Doubt::Hidden {
                        name: "a method".to_owned(),
                        by: format!("the macro in the trait `{}`", item.item.name),
                    });
                }
                methods.insert(member.item.name);
            }
        }
        Ok(())
    }

    fn is_from_a_published_crate(self: &Rc<Self>, path: &[String]) -> bool {
        let Some(first) = path.iter().find(|segment| !segment.is_empty()) else { return false };
        if ["crate", "self", "super"].contains(&first.as_str())
            || self.ancestors().any(|scope| {
                scope.items().iter().any(|item| item.name == *first && item.kind == Kind::Module)
            })
        {
            return false;
        }
        ["std", "core", "alloc", "plausible"].contains(&first.as_str())
            || Invocation::current().is_published(first)
    }
}

impl ItemRef {
    /// Each `impl` in this type's crate that has a member of this name, with that member. Those
    /// beside the type come first, and the rest are searched only if the caller goes on.
    pub fn implementations_with<'a>(
        &'a self,
        name: &'a str,
    ) -> impl Iterator<Item = (ItemRef, ItemRef)> + 'a {
        let elsewhere = std::iter::once_with(move || {
            let files = self.scope.files_with(name);
            let modules = self
                .scope
                .all_modules()
                .iter()
                .filter(|module| files.iter().any(|file| Rc::ptr_eq(file, &module.file)));
            modules.filter(|module| !Rc::ptr_eq(module, &self.scope)).cloned().collect::<Vec<_>>()
        });
        [self.scope.clone()].into_iter().chain(elsewhere.flatten()).flat_map(move |scope| {
            let blocks = scope
                .items()
                .iter()
                .filter(|item| item.kind == Kind::Impl && scope.has(item) != Certainty::No);
            let blocks = blocks
                .map(|item| ItemRef { scope: scope.clone(), item: item.clone() })
                .filter(|block| contains(block.text(), name));
            let is_wanted = |member: &ItemRef| {
                member.item.name == name && scope.has(&member.item) != Certainty::No
            };
            blocks
                .flat_map(|block| {
                    block
                        .members()
                        .into_iter()
                        .filter(is_wanted)
                        .map(move |member| (block.clone(), member))
                })
                .collect::<Vec<_>>()
        })
    }

    /// Whether the text of its crate may implement this trait for this type by hand.
    pub fn may_implement(&self, name: &str) -> bool {
        self.scope.files_with(name).iter().any(|file| {
            positions(&file.text, name).any(|start| {
                let end = file.text[start..]
                    .find(['{', ';', '\n'])
                    .map_or(file.text.len(), |length| start + length);
                let header = all_tokens(&file.text, start..end);
                let mut target =
                    header.iter().skip_while(|token| !token.is_word(&file.text, "for"));
                target.any(|token| {
                    token.is(b'$')
                        || (token.kind == TokenKind::Word
                            && token.text(&file.text) == self.item.name)
                })
            })
        })
    }
}
