//! Filling the index: modules and their files, blocks, members, and the items that macros write.

use super::attributes::string;
use super::crates::read;
use super::{Applied, Crate, Expansion, Item, ItemData, Macros, Scope, Site, Truth};
use crate::syntax::ast::{ItemKind, Path as SyntaxPath, RawItem};
use crate::syntax::{Delimiter, Group, Parser, Symbol, Token, lex, text_of};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;
use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(super) const MAX_EXPANSION_DEPTH: usize = 64;

thread_local! {
    static ITEMS: Cell<usize> = const { Cell::new(0) };
}

/// Where the files of a module's children are looked for.
#[derive(Clone, Default)]
struct Folders {
    children: PathBuf,
    /// What a `#[path]` is relative to.
    paths: PathBuf,
}

#[derive(Default)]
struct Collector {
    /// Calls of macros that no textual scope had. They wait until paths can be resolved.
    waiting: Vec<(Item, Folders)>,
    may_resolve: bool,
    depth: usize,
}

impl Site {
    fn inner(&self, name: Option<&str>) -> Site {
        let path = name.map_or(self.path.clone(), |name| format!("{}::{name}", self.path));
        let scope = Scope::new(&self.scope.krate, Some(self), name.is_some(), &path);
        Site { scope, path, ..self.clone() }
    }

    /// None if `cfg` removes it.
    pub(super) fn declare(
        &self,
        raw: RawItem,
        owner: Option<&Item>,
        is_derived: bool,
    ) -> Option<Item> {
        let krate = &self.scope.krate;
        let mut attributes = krate.applied(&raw.attributes);
        let has_braces = matches!(
            raw.kind,
            ItemKind::Module | ItemKind::Impl | ItemKind::Trait | ItemKind::Function
        );
        if let Some(braces) =
            raw.contents().filter(|braces| has_braces && braces.may_start_with_attribute())
        {
            attributes.extend(krate.applied(&Parser::new(braces.tokens()).inner_attributes()));
        }
        let doubt = match krate.presence(&attributes) {
            Truth::False => return None,
            Truth::Unknown => {
                Some(Unread::uncertain(format!("which `{}` is meant depends on a `cfg`", raw.name)))
            }
            _ => rewriter(&raw, &attributes, owner),
        };
        ITEMS.set(ITEMS.get() + 1);
        Some(Item(Rc::new(ItemData {
            id: ITEMS.get(),
            doubt: self.doubt.clone().or(doubt.map(|doubt| doubt.at(raw.place()))),
            raw,
            scope: self.scope.clone(),
            owner: owner.cloned(),
            attributes,
            macros: self.macros.clone(),
            is_derived,
            module: Default::default(),
            header: Default::default(),
            members: Default::default(),
            derives: Default::default(),
        })))
    }

    /// The site inside these braces. It has a scope of its own if they hold items.
    pub fn block(&self, braces: &Rc<Group>) -> Site {
        let krate = &self.scope.krate;
        let key = Rc::as_ptr(braces).addr();
        if let Some((_, site)) = krate.blocks.borrow().get(&key) {
            return site.clone();
        }
        let items = items_among(braces.tokens());
        if items.is_empty() {
            return self.clone();
        }
        let mut site = self.inner(None);
        let folder = self.scope.module().folder.get().cloned().unwrap_or_default();
        Collector { may_resolve: true, ..Collector::default() }.add_all(
            items,
            &mut site,
            &Folders { children: folder.clone(), paths: folder },
        );
        krate.blocks.borrow_mut().insert(key, (braces.clone(), site.clone()));
        site
    }
}

/// An attribute macro may turn an item into anything. What follows a derive is that derive's.
fn rewriter(raw: &RawItem, attributes: &[Applied], owner: Option<&Item>) -> Option<Unread> {
    let is_test = |attribute: &Applied| {
        let mut path = attribute.tokens.iter().take_while(|token| token.as_group().is_none());
        raw.kind == ItemKind::Function
            && path.any(|token| matches!(token.word(), "test" | "property"))
    };
    let is_helper = |index: usize, attribute: &Applied| {
        let is_one_word = !attribute.tokens.get(1).is_some_and(|token| token.is(b':'));
        is_one_word && attributes[..index].iter().any(|earlier| earlier.name() == "derive")
    };
    let is_in_machine = owner.is_some_and(|owner| owner.attributes.iter().any(Applied::is_machine));
    let is_ours = |attribute: &Applied| {
        attribute.name() == "plausible" || (is_in_machine && attribute.is_operation())
    };
    let (_, attribute) = attributes.iter().enumerate().find(|&(index, attribute)| {
        !(attribute.is_inert()
            || is_test(attribute)
            || is_ours(attribute)
            || is_helper(index, attribute))
    })?;
    Some(Unread::uncertain(format!(
        "`#[{}]` might rewrite `{}`",
        text_of(&attribute.tokens),
        raw.name
    )))
}

/// The items among some statements, found without parsing those.
pub(super) fn items_among(tokens: &[Token]) -> Vec<RawItem> {
    let mut items = Vec::new();
    let mut parser = Parser::new(tokens);
    parser.inner_attributes();
    while !parser.rest.is_empty() {
        let mut ahead = Parser::new(parser.rest);
        if let Ok(Some(item)) = ahead.item(true) {
            let after_bang = item.tokens.iter().skip_while(|token| !token.is(b'!')).count();
            if item.kind != ItemKind::MacroCall || after_bang <= 3 {
                items.push(item);
                parser = ahead;
                continue;
            }
        }
        let ends = |token: &Token| {
            token.is(b';')
                || token.as_group().is_some_and(|group| {
                    matches!(group.delimiter, Delimiter::Brace | Delimiter::Invisible)
                })
        };
        parser.skip(parser.rest.iter().position(ends).map_or(parser.rest.len(), |at| at + 1));
    }
    items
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
            unexpanded: Default::default(),
            folder: Default::default(),
            traits: Default::default(),
        })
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
        };
        let folder = file.parent().unwrap_or(file).to_owned();
        let mut collector = Collector::default();
        let tokens = self.add_file(file, text, &site);
        collector.add_tokens(
            &tokens,
            &mut site,
            &Folders { children: folder.clone(), paths: folder },
        );
        collector.may_resolve = true;
        for (call, folders) in std::mem::take(&mut collector.waiting) {
            collector.add_call(
                &call,
                &mut Site { path: call.scope.path.clone(), ..call.site() },
                &folders,
            );
        }
    }

    fn add_file(&self, file: &Path, text: &str, site: &Site) -> Rc<Group> {
        let tokens = Group::new(Delimiter::Brace, None, lex(text, &file.to_string_lossy().into()));
        self.files.borrow_mut().push((file.to_owned(), tokens.clone(), site.clone()));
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
    fn add_tokens(&mut self, tokens: &Rc<Group>, site: &mut Site, folders: &Folders) {
        let mut parser = Parser::new(tokens.tokens());
        let attributes = site.scope.krate.applied(&parser.inner_attributes());
        if attributes.iter().any(|attribute| attribute.name() == "no_implicit_prelude") {
            site.doubt = Some(Unread::construct("a module with `no_implicit_prelude`"));
        }
        site.scope.folder.get_or_init(|| folders.paths.clone());
        match parser.items() {
            _ if !site.scope.is_module => self.add_all(items_among(tokens.tokens()), site, folders),
            Ok(items) => self.add_all(items, site, folders),
            Err(unread) => {
                site.scope.krate.unindexed.borrow_mut().push((tokens.clone(), unread.clone()));
                site.doubt = Some(unread);
                self.add_all(items_among(tokens.tokens()), site, folders);
            }
        }
    }

    fn add_all(&mut self, items: Vec<RawItem>, site: &mut Site, folders: &Folders) {
        for raw in items {
            if let Some(item) = site.declare(raw, None, false) {
                self.add(item, site, folders);
            }
        }
    }

    fn add(&mut self, item: Item, site: &mut Site, folders: &Folders) {
        let scope = site.scope.clone();
        let has = |name: &str| item.attributes.iter().any(|attribute| attribute.name() == name);
        scope.krate.items.borrow_mut().push(item.clone());
        scope.krate.exported_from_items.borrow_mut().extend(macros_exported_inside(&item));
        match item.kind() {
            ItemKind::Impl => return scope.krate.impls.borrow_mut().push(item),
            ItemKind::MacroCall => return self.add_call(&item, site, folders),
            ItemKind::MacroRules => {
                scope
                    .krate
                    .exported_macros
                    .borrow_mut()
                    .extend(has("macro_export").then(|| item.clone()));
                return site.macros = site.macros.with(&item);
            }
            ItemKind::Use => {
                let tree = &item.raw.tokens[1..item.raw.tokens.len() - 1];
                return match Parser::whole(tree, |parser| parser.imports(SyntaxPath::default())) {
                    Ok(imports) => scope
                        .imports
                        .borrow_mut()
                        .extend(imports.into_iter().map(|import| (import, item.clone()))),
                    Err(_) => scope
                        .unexpanded
                        .borrow_mut()
                        .push((item.clone(), Group::new(Delimiter::Brace, None, tree.to_vec()))),
                };
            }
            ItemKind::ExternBlock => {
                return scope
                    .unexpanded
                    .borrow_mut()
                    .extend(item.raw.contents().map(|names| (item.clone(), names.clone())));
            }
            ItemKind::Module => {
                let mut inner =
                    Site { doubt: item.doubt.clone(), ..site.clone() }.inner(Some(item.name()));
                match self.add_module(&item, &mut inner, folders) {
                    Ok(false) => return,
                    added => drop(item.module.set(added.map(|_| inner.scope))),
                }
                if has("macro_use") {
                    site.macros = inner.macros;
                }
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

    /// False if a `#![cfg]` in its file removes it.
    fn add_module(&mut self, item: &Item, site: &mut Site, folders: &Folders) -> Read<bool> {
        let paths =
            item.attributes.iter().filter(|attribute| attribute.name() == "path").collect_vec();
        if paths.first().is_none_or(|path| path.applies != Truth::Unknown) {
            return self.add_module_at(paths.first().copied(), item, site, folders);
        }
        // Any of its files may hold an `impl`.
        let doubt = Unread::uncertain(format!("the file of `{}` depends on a `cfg`", item.name()));
        for path in paths.into_iter().map(Some).chain([None]) {
            let outer = Site { doubt: Some(doubt.clone()), ..item.site() };
            let _ = self.add_module_at(path, item, &mut outer.inner(Some(item.name())), folders);
        }
        Err(doubt)
    }

    fn add_module_at(
        &mut self,
        path: Option<&Applied>,
        item: &Item,
        site: &mut Site,
        folders: &Folders,
    ) -> Read<bool> {
        let stated = path.and_then(Applied::text).map(|path| folders.paths.join(path));
        let folder = folders.children.join(item.name());
        if let Some(braces) = item.raw.contents() {
            let folder = stated.unwrap_or(folder);
            self.add_tokens(braces, site, &Folders { children: folder.clone(), paths: folder });
            return Ok(true);
        }
        let plain = Some(folders.children.join(format!("{}.rs", item.name())))
            .filter(|file| stated.is_none() && file.is_file());
        let file = stated.or(plain.clone()).unwrap_or(folder.join("mod.rs"));
        let krate = site.scope.krate.clone();
        let tokens = krate.add_file(&file, &read(&file)?, site);
        match krate.presence(&krate.applied(&Parser::new(tokens.tokens()).inner_attributes())) {
            Truth::False => return Ok(false),
            Truth::Unknown => {
                site.doubt = Some(Unread::uncertain(format!(
                    "whether `{}` is compiled depends on a `cfg`",
                    item.name()
                )))
            }
            Truth::True => {}
        }
        let beside = file.parent().unwrap_or(&file).to_owned();
        self.add_tokens(
            &tokens,
            site,
            &Folders {
                children: if plain.is_some() { folder } else { beside.clone() },
                paths: beside,
            },
        );
        site.doubt.clone().filter(|_| item.doubt.is_none()).map_or(Ok(true), Err)
    }

    fn add_call(&mut self, call: &Item, site: &mut Site, folders: &Folders) {
        let (Some(input), Ok(path)) =
            (call.raw.contents(), Parser::new(&call.raw.tokens).path(false))
        else {
            return;
        };
        let is_textual = path
            .as_name()
            .is_some_and(|name| &*name.text == "include" || site.macros.find(&name.text).is_some());
        if !is_textual && !self.may_resolve {
            return self.waiting.push((call.clone(), folders.clone()));
        }
        let krate = site.scope.krate.clone();
        let expanded = match site.expand(&path, input, self.may_resolve) {
            _ if self.depth > MAX_EXPANSION_DEPTH => Err(Unread::TOO_LARGE),
            Ok(Expansion::Tokens(tokens)) => Ok(tokens),
            Ok(Expansion::Standard(name)) if name == "include" => included(call, input)
                .and_then(|file| Ok(krate.add_file(&file, &read(&file)?, site))),
            Ok(Expansion::Standard(name)) if name != "thread_local" => return,
            Ok(Expansion::Standard(_)) => Err(Unread::construct("`thread_local!`")),
            Err(unread) => Err(unread),
        };
        match expanded {
            Ok(tokens) => {
                let outer = std::mem::replace(&mut site.doubt, call.doubt.clone());
                self.depth += 1;
                self.add_tokens(&tokens, site, folders);
                self.depth -= 1;
                site.doubt = outer;
            }
            Err(_) => {
                site.scope.unexpanded.borrow_mut().push((call.clone(), input.clone()));
                let doubt = Unread::uncertain(format!(
                    "the macro `{}!` might write an `impl`",
                    call.name()
                ))
                .at(call.raw.place());
                let may_implement = site.scope.is_module || input.may_mention("impl");
                krate.unindexed.borrow_mut().extend(may_implement.then(|| (input.clone(), doubt)));
            }
        }
    }
}

/// Such a macro is at the crate's root, long before the block that defines it is opened.
fn macros_exported_inside(item: &Item) -> Vec<Symbol> {
    let is_opened_at_once =
        matches!(item.kind(), ItemKind::Module | ItemKind::MacroRules | ItemKind::MacroCall);
    let mut leaves = Vec::new();
    for token in item.raw.tokens.iter() {
        if !is_opened_at_once && token.may_mention("macro_export") {
            token.each_leaf(&mut |leaf| leaves.push(leaf.clone()));
        }
    }
    let definitions = leaves.windows(3).filter(|words| words[0].word() == "macro_rules");
    definitions.filter_map(|words| Some(words[2].name()?.text.clone())).collect_vec()
}

fn included(call: &Item, input: &Group) -> Read<PathBuf> {
    let name = input
        .tokens()
        .first()
        .and_then(string)
        .ok_or(Unread::construct("`include!` of a computed path"))?;
    Ok(Path::new(&*call.raw.place().file).with_file_name(name))
}

impl Item {
    /// The members of an `impl` or a trait.
    pub fn members(&self) -> Read<&[Item]> {
        let collect = || {
            let mut members = Vec::new();
            self.raw.contents().into_iter().try_for_each(|braces| {
                self.add_members(braces, self.doubt.clone(), 0, &mut members)
            })?;
            Ok(members)
        };
        self.0.members.get_or_init(collect).as_deref().map_err(Unread::clone)
    }

    fn add_members(
        &self,
        tokens: &Group,
        doubt: Option<Unread>,
        depth: usize,
        members: &mut Vec<Item>,
    ) -> Read<()> {
        let site = Site { doubt, ..self.site() };
        let mut parser = Parser::new(tokens.tokens());
        parser.inner_attributes();
        for member in
            parser.items()?.into_iter().filter_map(|raw| site.declare(raw, Some(self), false))
        {
            let (ItemKind::MacroCall, Some(input)) = (member.kind(), member.raw.contents()) else {
                members.push(member);
                continue;
            };
            match site.expand(&Parser::new(&member.raw.tokens).path(false)?, input, true)? {
                Expansion::Tokens(tokens) if depth < MAX_EXPANSION_DEPTH => {
                    self.add_members(&tokens, member.doubt.clone(), depth + 1, members)?
                }
                _ => {
                    return Err(Unread::construct(format!("the macro `{}!`", member.name()))
                        .at(member.raw.place()));
                }
            }
        }
        Ok(())
    }
}
