//! Filling the index: modules and their files, blocks, members, and the items that macros write.

use super::attributes::{has, string};
use super::block_items::{hidden_item, items_among};
use super::folders::Folders;
use super::inner_impls::names_macros;
use super::macros::is_our_claim;
use super::rewriters::rewriter;
use super::unexpanded::{may_define_any, may_open_file, names_of_statics};
use super::{Applied, Crate, Definition, Expansion, Item, ItemData, Macros, Scope, Site, Truth};
use crate::syntax::ast::{ItemKind, Path as SyntaxPath, RawItem};
use crate::syntax::{Delimiter, Group, Parser, Symbol, Token, lex};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;
use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(super) const MAX_EXPANSION_DEPTH: usize = 64;

thread_local! {
    static ITEMS: Cell<usize> = const { Cell::new(0) };
}

#[derive(Default)]
struct Collector {
    /// Calls of macros that no textual scope had. They wait until paths can be resolved.
    waiting: Vec<Item>,
    /// Calls whose macros were looked up by path while names were still being added.
    looked_up: Vec<(Item, SyntaxPath, Option<Definition>)>,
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
        let (presence, rewriter) =
            (krate.presence(&attributes), rewriter(&raw, &attributes, owner));
        let is_doubted_only_by_cfg =
            presence == Truth::Unknown && rewriter.is_none() && self.doubt.is_none();
        let doubt = match presence {
            Truth::False => return None,
            Truth::Unknown => {
                Some(Unread::uncertain(format!("which `{}` is meant depends on a `cfg`", raw.name)))
            }
            Truth::True => rewriter,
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
            is_doubted_only_by_cfg,
            is_vouched_for: Cell::new(false),
            within: self.within.clone(),
            folders: self.folders.clone(),
            module: Default::default(),
            header: Default::default(),
            members: Default::default(),
            derives: Default::default(),
        })))
    }

    /// The tokens of the file that `item` names. One that cannot be read may hold any `impl`.
    fn open(&self, file: &Path, item: &Item) -> Read<Rc<Group>> {
        let krate = &self.scope.krate;
        let text = krate.source(file).inspect_err(|unread| {
            // What a `cfg` leaves out need have no file.
            if file.exists() || (self.doubt.is_none() && item.doubt.is_none()) {
                krate.note_anything(unread.clone().at(item.raw.place()));
            }
        })?;
        Ok(krate.add_file(file, &text, self))
    }

    /// Whether a `#![cfg]` may keep the crate or module with these contents.
    fn is_compiled(&mut self, contents: &Group, name: &str) -> bool {
        let krate = &self.scope.krate;
        let attributes = krate.applied(&Parser::new(contents.tokens()).inner_attributes());
        let presence = krate.presence(&attributes);
        if presence == Truth::Unknown {
            let why = format!("whether `{name}` is compiled depends on a `cfg`");
            self.doubt = Some(Unread::uncertain(why));
        }
        presence != Truth::False
    }

    /// Moves into the file of a module.
    fn enter_file(&mut self, module: &Item, stated: Option<PathBuf>) -> Read<Rc<Group>> {
        let folder = self.folders.children.join(module.name());
        let plain = folder.with_extension("rs");
        let is_plain = stated.is_none() && plain.is_file();
        let file = if is_plain { plain } else { stated.unwrap_or(folder.join("mod.rs")) };
        self.folders =
            if is_plain { Folders::of_file(&file, folder) } else { Folders::beside(&file) };
        self.open(&file, module)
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
        collector.add_all(items, &mut site);
        collector.confirm_lookups();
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
            unexpanded: Default::default(),
            gap: Default::default(),
            misread: Default::default(),
            traits: Default::default(),
        })
    }

    fn note_gap(&self, why: Unread) {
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
        if site.is_compiled(&tokens, &self.name) {
            collector.add_tokens(&tokens, &mut site);
        }
        collector.may_resolve = true;
        for call in std::mem::take(&mut collector.waiting) {
            collector.add_late(&call);
        }
        collector.confirm_lookups();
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
                match may_open_file(tokens) {
                    true => site.scope.krate.note_anything(unread.clone()),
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
            if let Some(item) = site.declare(raw, None, false) {
                self.add(item, site);
            }
        }
    }

    fn add(&mut self, item: Item, site: &mut Site) {
        let scope = site.scope.clone();
        scope.krate.items.borrow_mut().push(item.clone());
        let exported = macros_exported_inside(&item);
        if names_macros(&item) || !exported.is_empty() {
            scope.krate.words.take();
        }
        scope.krate.exported_from_items.borrow_mut().extend(exported);
        if may_name_dyn(&item) {
            scope.krate.note_anything(Unread::construct("the name `dyn`").at(item.raw.place()));
        }
        match item.kind() {
            ItemKind::Impl => return scope.krate.impls.borrow_mut().push(item),
            ItemKind::MacroCall => return self.add_call(&item, site),
            ItemKind::MacroRules => {
                let exported = item.as_macro_if(has(&item.attributes, "macro_export"));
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
                return scope.unexpanded.borrow_mut().push((item.clone(), names.clone()));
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

    /// None if a `#![cfg]` in its file removes it.
    fn add_module(&mut self, item: &Item, site: &mut Site) -> Read<Option<Rc<Scope>>> {
        let paths =
            item.attributes.iter().filter(|attribute| attribute.name() == "path").collect_vec();
        if paths.first().is_none_or(|path| path.applies != Truth::Unknown) {
            return self.add_module_at(paths.first().copied(), item, item.doubt.clone(), site);
        }
        // Any of its files may hold an `impl` or a macro.
        let doubt = Unread::uncertain(format!("the file of `{}` depends on a `cfg`", item.name()));
        for path in paths.into_iter().map(Some).chain([None]) {
            let _ = self.add_module_at(path, item, Some(doubt.clone()), site);
        }
        Err(doubt)
    }

    fn add_module_at(
        &mut self,
        path: Option<&Applied>,
        item: &Item,
        doubt: Option<Unread>,
        outer: &mut Site,
    ) -> Read<Option<Rc<Scope>>> {
        let mut site =
            Site { doubt, within: Some(item.clone()), ..outer.clone() }.inner(Some(item.name()));
        let krate = site.scope.krate.clone();
        let stated = path.and_then(Applied::text).map(|path| outer.folders.paths.join(path));
        let tokens = match item.raw.contents() {
            Some(braces) => {
                let folder = stated.unwrap_or(outer.folders.children.join(item.name()));
                site.folders = outer.folders.in_braces(folder);
                braces.clone()
            }
            None => site.enter_file(item, stated)?,
        };
        let attributes = krate.applied(&Parser::new(tokens.tokens()).inner_attributes());
        if !site.is_compiled(&tokens, item.name()) {
            return Ok(None);
        }
        self.add_tokens(&tokens, &mut site);
        let are_used = passes_macros_on(&item.attributes).max(passes_macros_on(&attributes));
        for definition in site.macros.since(&outer.macros).iter().rev() {
            if let Some(used) = definition.as_macro_if(are_used) {
                outer.macros = outer.macros.with(&used);
            }
        }
        let is_file = item.raw.contents().is_none();
        site.doubt.filter(|_| is_file && item.doubt.is_none()).map_or(Ok(Some(site.scope)), Err)
    }

    /// Expands a call after the code that follows it has been collected.
    fn add_late(&mut self, call: &Item) {
        let mut site = Site { path: call.scope.path.clone(), ..call.site() };
        self.add_call(call, &mut site);
        call.scope.krate.late_macros.borrow_mut().extend(site.macros.since(&call.macros));
    }

    /// A name counts before its import too, so each lookup must stand now that all names are in.
    fn confirm_lookups(&mut self) {
        while let Some((call, path, earlier)) = self.looked_up.pop() {
            match (earlier, call.site().macro_named(&path, true)) {
                (None, Ok(_)) => self.add_late(&call),
                (None, Err(_)) => {}
                (Some(earlier), Ok(meant)) if earlier == meant => {}
                // In a module only macros add names so late, and rustc lets those shadow no macro.
                (Some(_), Err(_)) if !call.is_in_block() => {}
                (Some(_), _) => {
                    let why = format!("a later item may change what `{}!` means", path.text());
                    let why = Unread::uncertain(why).at(call.raw.place());
                    call.raw.contents().into_iter().for_each(|input| call.site().forget(input));
                    call.scope.krate.note_unindexed(&call.raw.tokens, why.clone());
                    call.scope.misread.get_or_init(|| why);
                }
            }
        }
    }

    fn add_call(&mut self, call: &Item, site: &mut Site) {
        let (Some(input), Ok(path)) =
            (call.raw.contents(), Parser::new(&call.raw.tokens).path(false))
        else {
            return;
        };
        let is_textual = path.as_name().is_some_and(|name| {
            let is_spelled_out = input.tokens().first().and_then(string).is_some();
            (&*name.text == "include" && is_spelled_out && !self.imports_include)
                || site.macros.find(&name.text).is_some()
        });
        if !is_textual && !self.may_resolve {
            return self.waiting.push(call.clone());
        }
        let is_by_path = path.as_name().is_none_or(|name| site.macros.find(&name.text).is_none());
        if is_by_path {
            let meant = site.macro_named(&path, self.may_resolve).ok();
            self.looked_up.push((call.clone(), path.clone(), meant));
        }
        let krate = site.scope.krate.clone();
        let mut folders = site.folders.clone();
        let expanded = match site.expand(&path, input, self.may_resolve) {
            _ if self.depth > MAX_EXPANSION_DEPTH => Err(Unread::TOO_LARGE),
            Ok(Expansion::Tokens(tokens)) => Ok(tokens),
            Ok(Expansion::Standard(name)) if name == "include" => {
                let file = site.included(input).map_err(|unread| unread.at(call.raw.place()));
                let file = file.inspect_err(|unread| {
                    krate.note_anything(unread.clone());
                    site.scope.note_gap(unread.clone());
                });
                file.and_then(|file| {
                    folders = Folders::beside(&file);
                    site.open(&file, call)
                })
            }
            Ok(Expansion::Standard(name)) if name == "thread_local" => {
                site.scope.unexpanded.borrow_mut().push((call.clone(), names_of_statics(input)));
                return site.note_may_implement(call, input);
            }
            Ok(Expansion::Standard(_)) => return,
            Err(unread) => Err(unread),
        };
        match expanded {
            Ok(tokens) => {
                let (doubt, within) = (call.doubt.clone(), Some(call.clone()));
                let mut inner = Site { doubt, within, folders, ..site.clone() };
                self.depth += 1;
                self.add_tokens(&tokens, &mut inner);
                self.depth -= 1;
                site.macros = inner.macros;
            }
            Err(unread) if is_our_claim(&path, &unread) => {}
            Err(_) => {
                site.scope.unexpanded.borrow_mut().push((call.clone(), input.clone()));
                if may_define_any(input) {
                    let why = format!("the macro `{}!` might supply any name", call.name());
                    site.scope.note_gap(Unread::uncertain(why).at(call.raw.place()));
                }
                site.note_may_implement(call, input);
            }
        }
    }
}

/// Whether a module's macros outlive it. An attribute that is not known may be another `macro_use`.
fn passes_macros_on(attributes: &[Applied]) -> Truth {
    let are_known = attributes.iter().all(Applied::is_inert);
    has(attributes, "macro_use").max(if are_known { Truth::False } else { Truth::Unknown })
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

/// Such a macro is at the crate's root, long before the block that defines it is opened.
fn macros_exported_inside(item: &Item) -> Vec<(Symbol, Token)> {
    let is_opened_at_once =
        matches!(item.kind(), ItemKind::Module | ItemKind::MacroRules | ItemKind::MacroCall);
    let mut definitions = Vec::new();
    if !is_opened_at_once {
        add_exported_definitions(&item.raw.tokens, &mut definitions);
    }
    definitions
}

fn add_exported_definitions(tokens: &[Token], definitions: &mut Vec<(Symbol, Token)>) {
    for group in tokens.iter().filter_map(Token::as_group) {
        if !group.may_mention("macro_export") {
            continue;
        }
        for words in group.tokens().windows(4).filter(|words| words[0].word() == "macro_rules") {
            definitions.extend(words[2].name().map(|name| (name.text.clone(), words[3].clone())));
        }
        add_exported_definitions(group.tokens(), definitions);
    }
}

impl Item {
    /// This macro, as an attribute that may or may not apply passes it on.
    fn as_macro_if(&self, applies: Truth) -> Option<Item> {
        if applies != Truth::Unknown {
            return (applies == Truth::True).then(|| self.clone());
        }
        let why = format!("which `{}!` is meant depends on a `cfg` or an attribute", self.name());
        let doubt = Some(Unread::uncertain(why).at(self.raw.place()));
        Site { doubt, ..self.site() }.declare(self.raw.clone(), None, false)
    }

    /// The members of an `impl` or a trait.
    pub fn members(&self) -> Read<&[Item]> {
        let collect = || {
            let mut members = Vec::new();
            self.raw
                .contents()
                .into_iter()
                .try_for_each(|braces| self.add_members(braces, self, 0, &mut members))?;
            Ok(members)
        };
        self.0.members.get_or_init(collect).as_deref().map_err(Unread::clone)
    }

    fn add_members(
        &self,
        tokens: &Group,
        within: &Item,
        depth: usize,
        members: &mut Vec<Item>,
    ) -> Read<()> {
        let site =
            Site { doubt: within.doubt.clone(), within: Some(within.clone()), ..self.site() };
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
                    self.add_members(&tokens, &member, depth + 1, members)?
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
