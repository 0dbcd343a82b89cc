//! The traits whose methods a call may mean.

use super::resolve::Resolver;
use super::{Crate, Definition, Item, Namespace, Scope, Truth, std_names};
use crate::syntax::ast::ItemKind;
use crate::unread::Unread;
use plausible_lean::CollectVec;
use std::rc::Rc;

/// The traits of `std::io::prelude` that its model lacks. The listing has no module of re-exports.
const OF_INPUT: [&str; 3] = ["BufRead", "Read", "Seek"];
/// The traits of `std::os` that a type of the model has. The listing has nothing of that module's.
const OF_SYSTEM: [&str; 3] = ["AsRawFd", "FromRawFd", "IntoRawFd"];

/// Our own trait whose methods have everyday names.
pub const SAMPLEABLE: &str = "Sampleable";

#[derive(Default)]
pub struct Traits {
    /// Each with a doubt, if it may not be in scope after all.
    pub known: Vec<(Item, Option<Unread>)>,
    /// The names of those of `std` that its model lacks.
    pub foreign: Vec<String>,
    /// The same, for those that come by a path which the listing lacks too.
    pub unlisted: Vec<&'static str>,
    /// Whether something is imported from a published crate that was not opened.
    pub passes_over_published: bool,
    /// An import that could not be followed, and so may be any trait.
    pub doubt: Option<Unread>,
}

impl Scope {
    /// Unless `thorough`, without those of published dependencies.
    pub fn traits(self: &Rc<Scope>, thorough: bool) -> Rc<Traits> {
        let gather = || {
            let mut gatherer = Gatherer {
                traits: Traits::default(),
                from: self,
                thorough,
                seen: Vec::new(),
                globbing: Vec::new(),
            };
            for scope in self.ancestors() {
                gatherer.scope(&scope, None, false);
                if scope.is_module {
                    break;
                }
            }
            if let Some(Ok(prelude)) = Crate::std_item("prelude").module.get() {
                gatherer.prelude(prelude);
            }
            // The latest prelude has it, and any edition can import that.
            gatherer.traits.foreign.push("IntoFuture".to_owned());
            Rc::new(gatherer.traits)
        };
        self.traits[usize::from(thorough)].get_or_init(gather).clone()
    }
}

struct Gatherer<'s> {
    traits: Traits,
    from: &'s Rc<Scope>,
    thorough: bool,
    seen: Vec<Rc<Scope>>,
    /// The scopes whose globs led here. Each passes on only what it can see.
    globbing: Vec<Rc<Scope>>,
}

impl Gatherer<'_> {
    fn add(&mut self, definition: Definition, name: &str, doubt: Option<Unread>, by_glob: bool) {
        match definition {
            Definition::Item(item) if item.kind() == ItemKind::Trait => {
                // What a glob brings may be shadowed, and is then not in scope.
                let is_shadowed = by_glob
                    && name != "_"
                    && self
                        .from
                        .resolve_nearby(&crate::syntax::ast::Path::of(&[name]), Namespace::Type)
                        .ok()
                        .flatten()
                        != Some(Definition::Item(item.clone()));
                let doubt = doubt.or(item.doubt.clone()).or(is_shadowed
                    .then(|| Unread::uncertain(format!("the trait `{name}` may be shadowed"))));
                match self.traits.known.iter_mut().find(|(known, _)| *known == item) {
                    Some((_, known)) if doubt.is_none() => *known = None,
                    Some(_) => {}
                    None => self.traits.known.push((item, doubt)),
                }
            }
            Definition::Foreign(path) if path == "plausible::Sampleable" => {
                self.traits.unlisted.push(SAMPLEABLE)
            }
            Definition::Foreign(path) if !path.starts_with("::") => {
                self.traits.foreign.extend(path.rsplit(':').next().map(str::to_owned))
            }
            Definition::Foreign(_) => self.traits.passes_over_published = true,
            _ => {}
        }
    }

    fn prelude(&mut self, prelude: &Rc<Scope>) {
        for (import, item) in prelude.imports.borrow().iter() {
            let Some(name) = &import.name else { continue };
            let doubt = match self.from.krate.prelude_has(name) {
                Truth::False => continue,
                Truth::Unknown => Some(Unread::uncertain(format!(
                    "whether `{name}` is in the prelude depends on a `cfg`"
                ))),
                Truth::True => None,
            };
            if let Ok(Some(found)) = Resolver::new(false).import(import, item, Namespace::Type) {
                self.add(found, name, doubt, false);
            }
        }
    }

    fn scope(&mut self, scope: &Rc<Scope>, doubt: Option<Unread>, by_glob: bool) {
        if self.seen.iter().any(|seen| Rc::ptr_eq(seen, scope)) {
            return;
        }
        self.seen.push(scope.clone());
        let own: Vec<Item> = scope
            .items
            .borrow()
            .values()
            .flatten()
            .filter(|item| item.kind() == ItemKind::Trait && item.is_visible_from(self.from))
            .cloned()
            .collect_vec();
        for item in own {
            self.add(Definition::Item(item.clone()), item.name(), doubt.clone(), by_glob);
        }
        let additions = scope.additions.borrow().clone();
        if let Some(additions) = additions.iter().find(|own| own.may_bring_trait()) {
            self.traits.doubt = Some(additions.doubt("a trait"));
        }
        self.traits.doubt =
            self.traits.doubt.take().or(scope.gap.get().or(scope.misread.get()).cloned());
        let imports = scope.imports.borrow().clone();
        for (import, item) in imports.iter().filter(|(_, item)| item.is_visible_from(self.from)) {
            let is_offered = |to: &Rc<Scope>| {
                let mut resolver = Resolver::new(self.thorough);
                import.name.as_deref() != Some("_")
                    || resolver.source_offers(import, item, Namespace::Type, to) == Ok(true)
            };
            let is_passed_on =
                self.globbing.iter().all(|own| item.is_visible_from(own) && is_offered(own));
            let doubt = doubt.clone().or(item.doubt.clone()).or((!is_passed_on)
                .then(|| Unread::uncertain("a glob may not pass a trait on").at(item.raw.place())));
            match (Resolver::new(self.thorough).import(import, item, Namespace::Type), &import.name)
            {
                (Ok(Some(definition)), Some(name)) => self.add(definition, name, doubt, by_glob),
                (Ok(Some(Definition::Module(module))), None) => {
                    if module.krate.is_std {
                        if module.path.ends_with("io::prelude") {
                            self.traits.unlisted.extend(OF_INPUT);
                        }
                        let mut names =
                            std_names::types_in(module.path.trim_start_matches("std::"));
                        names.retain(|name| {
                            !matches!(
                                module.lookup_own(name, Namespace::Type),
                                Ok(Some(Definition::Item(_)))
                            )
                        });
                        if names.extract_if(.., |name| name == SAMPLEABLE).count() > 0 {
                            self.traits.unlisted.push(SAMPLEABLE);
                        }
                        self.traits.foreign.extend(names);
                    }
                    self.globbing.push(scope.clone());
                    self.scope(&module, doubt, true);
                    self.globbing.pop();
                }
                (Ok(Some(Definition::Foreign(path))), None) => {
                    self.traits.passes_over_published |= path.starts_with("::");
                    self.traits.unlisted.extend((path == "plausible::space").then_some(SAMPLEABLE));
                    if path.starts_with("os::") {
                        self.traits.unlisted.extend(OF_SYSTEM);
                    }
                    self.traits.foreign.extend(std_names::types_in(&path))
                }
                (Ok(None), _)
                    if import.path.segments.iter().any(|own| own.name.text.starts_with("__")) =>
                {
                    let what = format!("`{}`, which may bring any trait,", import.path.text());
                    self.traits.doubt = Some(Unread::construct(what).at(item.raw.place()));
                }
                (Ok(None), Some(_)) => {
                    let last = import.path.segments.last().map(|last| &*last.name.text);
                    let all = OF_INPUT.into_iter().chain(OF_SYSTEM).chain([SAMPLEABLE]);
                    self.traits.unlisted.extend(all.filter(|own| Some(*own) == last));
                }
                (Ok(_), _) => {}
                (Err(unread), _) => self.traits.doubt = Some(unread),
            }
        }
    }
}
