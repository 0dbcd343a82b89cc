//! Filling the index with the items of a crate or of a block.

mod applied;
mod calls;
mod declare;
mod exports;
mod lookups;
mod members;
mod modules;

use super::attributes::{feature_that_changes_meanings, has};
use super::block_items::{hidden_item, items_among};
use super::build::is_published;
use super::folders::Folders;
use super::unseen::{Additions, may_open_file, names_macros};
use super::{Crate, Item, Macros, Scope, Site, Truth};
use crate::syntax::ast::{ItemKind, Path as SyntaxPath, RawItem};
use crate::syntax::{Delimiter, Group, Parser, Token, lex};
use crate::unread::{Place, Unread};
use std::path::Path;
use std::path::PathBuf;
use std::rc::Rc;

pub(super) const MAX_EXPANSION_DEPTH: usize = 64;

#[derive(Default)]
struct Collector {
    /// Calls of macros that no textual scope had. They wait until paths can be resolved.
    waiting: Vec<Item>,
    /// Calls that could not be expanded. They are noted again once all macros are known.
    failed: Vec<(Item, Rc<Group>)>,
    /// Calls that were expanded in each of their forms, while no other macro had their name.
    forked: Vec<(Item, Rc<Group>)>,
    /// Items with an attribute that may name a macro. They are noted once all macros are known.
    attributed: Vec<Item>,
    /// Calls whose macros were looked up by path while names were still being added.
    looked_up: Vec<lookups::Lookup>,
    /// Those whose macros were not found then.
    unfound: Vec<(Item, SyntaxPath)>,
    /// Calls in a block that were taken for our claims, since their macros were not found.
    claims: Vec<(Item, SyntaxPath, Rc<Group>)>,
    /// Calls of `include!`, each with its file. A macro in the path may get another meaning.
    included: Vec<(Item, Rc<Group>, PathBuf)>,
    /// Where a function was left out as a test.
    without_tests: Vec<(Rc<Scope>, Place)>,
    /// Whether an import may give `include!` another meaning, so that a call of it must wait.
    imports_include: bool,
    may_resolve: bool,
    depth: usize,
}

impl Site {
    fn inner(&self, name: Option<&str>) -> Site {
        let path = name.map_or(self.path.clone(), |name| format!("{}::{name}", self.path));
        let scope = Scope::new(&self.scope.krate, Some(self), name.is_some(), &path);
        Site { scope, path, ..self.clone() }
    }

    /// The site inside these braces. It has a scope of its own if they hold items.
    pub fn block(&self, braces: &Rc<Group>) -> Site {
        let krate = &self.scope.krate;
        let key = Rc::as_ptr(braces).addr();
        if let Some((_, site)) = krate.blocks.borrow().get(&key) {
            return site.clone();
        }
        let (items, gap) = (items_among(braces.tokens()), hidden_item(braces.tokens()));
        if items.is_empty() && gap.is_none() {
            return self.clone();
        }
        let mut site = self.inner(None);
        gap.into_iter().for_each(|gap| site.scope.note_gap(gap));
        let attributes = krate.applied(&Parser::new(braces.tokens()).inner_attributes());
        if krate.presence(&attributes) != Truth::True {
            site.doubt = Some(Unread::uncertain("an item stands in a block with a `cfg`"));
        }
        site.folders = self.folders.in_braces(self.folders.paths.clone());
        let mut collector = Collector { may_resolve: true, ..Collector::default() };
        let (known, unfollowed) = (krate.items.borrow().len(), krate.unfollowed.borrow().len());
        collector.add_all(items, &mut site);
        collector.finish();
        let is_from_macro = |item: &Item| {
            braces.is_written_by_macro()
                || item.within.as_ref().is_some_and(|own| own.kind() == ItemKind::MacroCall)
        };
        let may_implement =
            |item: &Item| item.kind() == ItemKind::Impl || (item.has_code() && is_from_macro(item));
        if krate.items.borrow()[known..].iter().any(may_implement)
            || krate.unfollowed.borrow().len() > unfollowed
        {
            krate.note_if_late();
        }
        krate.blocks.borrow_mut().insert(key, (braces.clone(), site.clone()));
        site
    }
}

impl Scope {
    fn new(krate: &Rc<Crate>, outer: Option<&Site>, is_module: bool, path: &str) -> Rc<Scope> {
        Rc::new(Scope {
            krate: krate.clone(),
            parent: outer.map(|outer| outer.scope.clone()),
            owner: outer.and_then(|outer| outer.owner.clone()),
            is_module,
            path: path.to_owned(),
            items: Default::default(),
            imports: Default::default(),
            additions: Default::default(),
            attributed: Default::default(),
            gap: Default::default(),
            misread: Default::default(),
            traits: Default::default(),
        })
    }

    pub(super) fn note_gap(&self, why: Unread) {
        self.gap.get_or_init(|| why);
    }
}

impl Crate {
    pub(super) fn collect(self: &Rc<Crate>, file: &Path, text: &str) {
        let scope = self.root.get_or_init(|| Scope::new(self, None, true, &self.name)).clone();
        let mut site = Site {
            scope,
            macros: Macros::default(),
            path: self.name.clone(),
            doubt: None,
            owner: None,
            within: None,
            folders: Folders::beside(file),
        };
        let mut collector = Collector::default();
        let tokens = self.add_file(file, text, &site);
        let attributes = self.applied(&Parser::new(tokens.tokens()).inner_attributes());
        self.is_without_std.get_or_init(|| has(&attributes, "no_std"));
        if let Some(feature) = feature_that_changes_meanings(&attributes) {
            let why = Unread::construct(format!("the feature `{feature}`"));
            self.note_misread(why.clone());
            site.doubt = Some(why);
        }
        if let Some(name) = self.replaced_prelude() {
            self.note_misread(Unread::construct(format!("a dependency named `{name}`")));
        }
        if site.is_compiled(&tokens, &self.name) {
            collector.add_tokens(&tokens, &mut site);
        }
        collector.may_resolve = true;
        for call in std::mem::take(&mut collector.waiting) {
            collector.add_late(&call);
        }
        collector.finish();
        if let Err(why) = self.all_items().iter().try_for_each(Item::ensure_is_still_vouched_for) {
            self.note_misread(why);
        }
        // A function may open a file that exports a macro.
        if self.library.as_deref().is_some_and(|own| !is_published(own)) {
            self.impls_from(0);
        }
    }

    /// rustc takes the prelude from whichever crate has this name.
    fn replaced_prelude(&self) -> Option<&str> {
        let may_lack_std = self.is_without_std.get() != Some(&Truth::False);
        let mut names = self.externs.iter().map(|(name, _)| name.as_str());
        names.find(|&name| name == "std" || (name == "core" && may_lack_std))
    }

    fn add_file(&self, file: &Path, text: &str, site: &Site) -> Rc<Group> {
        let tokens = Group::new(Delimiter::Brace, None, lex(text, &file.to_string_lossy().into()));
        self.files.borrow_mut().push((file.to_owned(), tokens.clone(), site.clone()));
        // It may name a dependency that no other file does.
        self.forget_meanings();
        tokens
    }

    /// Every item of the crate that has been met.
    pub fn all_items(&self) -> Vec<Item> {
        self.items.borrow().clone()
    }

    /// The members with this name of the crate's `impl`s.
    pub fn members_named(&self, name: &str) -> Vec<Item> {
        let index = self.members.get_or_init(|| {
            let mut index = std::collections::BTreeMap::<_, Vec<Item>>::new();
            for member in self
                .impls
                .borrow()
                .clone()
                .iter()
                .filter(|item| !item.is_derived)
                .flat_map(|item| item.members().unwrap_or_default())
            {
                index.entry(member.raw.name.clone()).or_default().push(member.clone());
            }
            index
        });
        index.get(name).cloned().unwrap_or_default()
    }
}

impl Collector {
    fn add_tokens(&mut self, tokens: &Rc<Group>, site: &mut Site) {
        let mut parser = Parser::new(tokens.tokens());
        let attributes = site.scope.krate.applied(&parser.inner_attributes());
        if attributes.iter().any(|attribute| attribute.name() == "no_implicit_prelude") {
            site.doubt = Some(Unread::construct("a module with `no_implicit_prelude`"));
        }
        match parser.items() {
            _ if !site.scope.is_module => {
                hidden_item(tokens.tokens()).into_iter().for_each(|gap| site.scope.note_gap(gap));
                self.add_all(items_among(tokens.tokens()), site)
            }
            Ok(items) => self.add_all(items, site),
            Err(unread) => {
                let is_unread_macro =
                    |own: &[Token]| own[0].word() == "macro_rules" && own[2].is_ambiguous();
                if tokens.tokens().windows(3).any(is_unread_macro) {
                    site.scope.krate.unseen.any_macro.get_or_init(|| unread.clone());
                }
                match may_open_file(tokens) {
                    true => site.scope.krate.note_any_code(unread.clone()),
                    false => site.scope.krate.note_unindexed(tokens.tokens(), unread.clone()),
                }
                site.scope.note_gap(unread.clone());
                site.doubt = Some(unread);
                self.add_all(items_among(tokens.tokens()), site);
            }
        }
    }

    fn add_all(&mut self, items: Vec<RawItem>, site: &mut Site) {
        self.imports_include |= items.iter().any(|raw| {
            raw.kind == ItemKind::Use && raw.tokens.iter().any(|token| token.may_mention("include"))
        });
        for raw in items {
            let krate = site.scope.krate.clone();
            match site.declare(raw.clone(), None, false) {
                Some(item) => self.add(item, site),
                None if raw.kind == ItemKind::Function
                    && krate.removes_test(&krate.applied(&raw.attributes)) =>
                {
                    self.without_tests.push((site.scope.clone(), raw.place().clone()))
                }
                None => {}
            }
        }
    }

    fn add(&mut self, item: Item, site: &mut Site) {
        let scope = site.scope.clone();
        scope.krate.items.borrow_mut().push(item.clone());
        if names_macros(&item) {
            scope.krate.forget_meanings();
        }
        if item.has_code() {
            scope.krate.note_macros_exported_inside(&item);
        }
        if may_name_dyn(&item) {
            scope.krate.note_anything(Unread::construct("the name `dyn`").at(item.raw.place()));
        }
        if !matches!(item.kind(), ItemKind::Impl | ItemKind::MacroRules) {
            Additions::of_attributes(&item).into_iter().for_each(|own| scope.note_additions(own));
        }
        if !scope.is_module && !item.attributes.is_empty() {
            scope.attributed.borrow_mut().push(item.clone());
        }
        item.note_if_tabled_alias();
        if item.has_open_attribute() {
            self.attributed.push(item.clone());
        }
        match item.kind() {
            ItemKind::Impl => return scope.krate.impls.borrow_mut().push(item),
            ItemKind::MacroCall => return self.add_call(&item, site),
            ItemKind::MacroRules => {
                let exported = item.as_macro_if(has(&item.attributes, "macro_export"));
                exported.iter().for_each(|own| scope.krate.note_if_unforeseen(own));
                scope.krate.exported_macros.borrow_mut().extend(exported);
                return site.macros = site.macros.with(&item);
            }
            ItemKind::Use => {
                let tree = &item.raw.tokens[1..item.raw.tokens.len() - 1];
                return match Parser::whole(tree, |parser| parser.imports(SyntaxPath::default())) {
                    Ok(imports) => scope
                        .imports
                        .borrow_mut()
                        .extend(imports.into_iter().map(|import| (import, item.clone()))),
                    Err(unread) => scope.note_gap(unread),
                };
            }
            ItemKind::ExternBlock => {
                let Some(names) = item.raw.contents() else { return };
                if names
                    .tokens()
                    .windows(2)
                    .any(|pair| pair[0].is(b'!') && pair[1].as_group().is_some())
                {
                    let why = Unread::construct("a macro in an `extern` block");
                    scope.note_gap(why.at(item.raw.place()));
                }
                return scope.note_additions(Additions::of_input(&item, names.tokens()));
            }
            ItemKind::Module => {
                let Some(module) = self.add_module(&item, site).transpose() else { return };
                drop(item.module.set(module));
            }
            _ => {}
        }
        let renamed = item
            .raw
            .tokens
            .get(4)
            .and_then(Token::name)
            .filter(|_| item.kind() == ItemKind::ExternCrate);
        let name = renamed.map_or(item.raw.name.clone(), |name| name.text.clone());
        scope.items.borrow_mut().entry(name).or_default().push(item);
    }
}

/// In edition 2015, an `impl` for a type behind that name would pass for one for a trait object.
fn may_name_dyn(item: &Item) -> bool {
    let mut is_named =
        item.name() == "dyn" && !matches!(item.kind(), ItemKind::Function | ItemKind::Impl);
    if matches!(item.kind(), ItemKind::Use | ItemKind::ExternCrate) {
        for token in item.raw.tokens.iter() {
            token.each_leaf(&mut |leaf| is_named |= leaf.may_mention("dyn"));
        }
    }
    is_named
}
