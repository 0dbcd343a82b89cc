//! The methods that a call might mean, and whether each applies to a type.

use super::Checker;
use crate::index::{Definition, Item, Namespace, std_names};
use crate::syntax::ast;
use crate::types::{
    Answer, Class, Goal, Head, Solver, Ty, ensure_no_extension, generics_of, has_stand_in,
    inherent_impls, may_be_alias, signature_of, trait_impls,
};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;
use std::rc::Rc;

#[derive(Clone)]
pub(super) struct Candidate {
    pub member: Item,
    /// The trait's arguments, where a bound gives them.
    pub bound: Option<Rc<[Ty]>>,
    pub doubt: Option<Unread>,
}

pub(super) enum Fit {
    Yes,
    /// It rests on a type that is not known yet, or an `impl` that may be for fewer real types.
    Likely(Unread),
    No,
    /// It hangs on a bound that the model of `std` cannot decide.
    Unknown(Unread),
}

/// A method that the real `std` may have and its model lacks.
pub(super) enum Missing {
    /// Of the type at this step.
    Inherent(usize),
    /// Of this trait, where the model has the trait.
    OfTrait(Option<Item>),
    /// Of a trait whose import was not followed, which the type at this step may have.
    OfUnlisted(usize),
}

pub(super) struct Candidates {
    /// Inherent methods and those of bounds, and then those of the traits in scope.
    pub groups: [Vec<Candidate>; 2],
    pub missing: Vec<Missing>,
}

pub(super) fn std_key(ty: &Ty, class: Class) -> &str {
    match ty.head {
        _ if class == Class::Integer => "integer",
        _ if class == Class::Float => "f64",
        Head::Bool => "bool",
        Head::Char => "char",
        Head::Str => "str",
        Head::Slice => "slice",
        Head::Array => "array",
        // A smart pointer's own functions take no `self`.
        _ if matches!(ty.std_name(), "Box" | "Rc" | "Arc") => "",
        _ => ty.std_name(),
    }
}

impl Candidates {
    pub(super) fn filtered(&self, keep: impl Fn(&Candidate) -> bool) -> Candidates {
        let groups = self.groups.clone().map(|group| group.into_iter().filter(&keep).collect_vec());
        Candidates { groups, missing: Vec::new() }
    }

    /// Fails if the choice among the user's methods may hang on which real type a stand-in is.
    pub(super) fn ensure_told_apart(&self, ty: &Ty) -> Read<()> {
        let (all, mut selves) = (self.groups.concat(), Vec::new());
        let owners = all.iter().filter_map(|candidate| candidate.member.owner.as_ref());
        for owner in owners.filter(|owner| !owner.is_std()) {
            let impls = match owner.kind() {
                ast::ItemKind::Impl => vec![owner.clone()],
                _ => trait_impls(owner, std::slice::from_ref(ty), &[])?,
            };
            for item in impls {
                selves.push(signature_of(&item)?.ty.clone());
            }
        }
        let is_blanket = |ty: &&Ty| {
            let mut behind = std::iter::successors(Some(*ty), |ty| {
                ty.args.first().filter(|_| ty.is_reference())
            });
            behind.any(|ty| matches!(ty.head, Head::Parameter(_)))
        };
        let (named, blanket) = (
            selves.iter().filter(|ty| has_stand_in(ty)).count(),
            selves.iter().filter(is_blanket).count(),
        );
        let may_be_named = named > 0 || (!selves.is_empty() && ty.any(&may_be_alias));
        match all.first() {
            Some(first) if named + blanket > 1 || (may_be_named && all.len() > 1) => {
                Err(Unread::untyped(format!("which `{}` is meant", first.member.name())))
            }
            _ => Ok(()),
        }
    }
}

impl Candidate {
    /// The arguments of its owner, if `Self`, or else its receiver, can be `ty`.
    pub(super) fn enter(
        &self,
        solver: &mut Solver,
        ty: &Ty,
        is_receiver: bool,
    ) -> Read<Option<Vec<Ty>>> {
        let owner =
            self.member.owner.as_ref().ok_or_else(|| Unread::not_found(self.member.name()))?;
        let generics = generics_of(owner)?;
        let args: Vec<Ty> = match &self.bound {
            Some(args) => args.iter().map(|arg| solver.normalized(arg)).collect_vec(),
            None => (0..generics.count).map(|_| solver.fresh()).collect_vec(),
        };
        let wanted = if is_receiver {
            signature_of(&self.member)?.parameters[0].clone()
        } else {
            signature_of(owner)?.ty.clone()
        };
        let wanted = solver.instantiate(&wanted, &args);
        if !solver.unify(&wanted, ty) {
            return Ok(None);
        }
        if self.is_inherent() {
            solver.note_loose_fit(owner, &args)?;
            solver.require(&generics, &args);
        } else {
            // A trait's own `where` clause holds wherever the trait does.
            solver.pending.push(Goal::Implements(owner.clone(), args.clone().into()));
        }
        Ok(Some(args))
    }

    pub(super) fn fit(&self, solver: &mut Solver, ty: &Ty, is_receiver: bool) -> Read<Fit> {
        solver.probe(|solver| {
            (solver.gap, solver.excess) = (None, None);
            let Some(mut args) = self.enter(solver, ty, is_receiver)? else {
                return Ok(solver.gap.take().map_or(Fit::No, Fit::Unknown));
            };
            // rustc passes over a type's own method if its result names an `impl` that does not apply.
            if self.is_inherent() && !self.member.is_std() {
                args.resize_with(generics_of(&self.member)?.count, || solver.fresh());
                let result = &signature_of(&self.member)?.ty;
                let is_formed = solver.probe(|solver| {
                    solver.instantiate(result, &args);
                    solver.evaluate(0).is_ok_and(|answer| answer != Answer::No)
                });
                if !is_formed {
                    let why = format!("the result of `{}`", self.member.name());
                    return Ok(Fit::Unknown(Unread::untyped(why)));
                }
            }
            // Of the arguments that a path leaves out, rustc knows no more than we do.
            let is_left_open = !is_receiver
                && self.is_inherent()
                && ty.args.iter().all(|arg| solver.is_unknown(arg));
            Ok(match solver.evaluate(0) {
                Ok(Answer::Maybe) if is_left_open => Fit::Yes,
                Ok(Answer::No) => solver.gap.take().map_or(Fit::No, Fit::Unknown),
                Ok(_) if self.is_inherent() && self.member.is_std() => Fit::Yes,
                Ok(Answer::Maybe) => {
                    Fit::Likely(Unread::untyped(format!("which `{}` is meant", self.member.name())))
                }
                Ok(_) => solver.excess.clone().map_or(Fit::Yes, Fit::Likely),
                Err(_) if self.is_inherent() && self.member.is_std() => Fit::Yes,
                Err(unread) if self.is_inherent() => Fit::Unknown(unread),
                Err(unread) => return Err(unread),
            })
        })
    }

    pub(super) fn is_of_std_trait(&self) -> bool {
        self.member.is_std() && !self.is_inherent()
    }

    pub(super) fn is_inherent(&self) -> bool {
        self.member.owner.as_ref().is_some_and(|owner| owner.kind() == ast::ItemKind::Impl)
    }
}

impl Checker {
    pub(super) fn candidates(
        &mut self,
        steps: &[Ty],
        name: &str,
        thorough: bool,
    ) -> Read<Candidates> {
        let mut found = Candidates { groups: Default::default(), missing: Vec::new() };
        let in_std = self.site.scope.krate.is_std;
        for (index, step) in steps.iter().enumerate() {
            let members =
                if step.is_reference() { Vec::new() } else { inherent_impls(step, name)? };
            let is_hidden = |member: &Item| !member.is_visible_from(&self.site.scope);
            let is_known = step.is_float() || (name == "clone" && step.is_plain_value());
            if (matches!(step.head, Head::Opaque(_)) && !is_known)
                || (members.iter().all(is_hidden)
                    && !in_std
                    && std_names::type_has(std_key(step, self.solver.class(step)), name))
            {
                found.missing.push(Missing::Inherent(index));
            }
            found.groups[0].extend(
                members.into_iter().filter(|member| !is_hidden(member)).map(|member| Candidate {
                    member,
                    bound: None,
                    doubt: None,
                }),
            );
            let own = self.solver.resolved(step);
            for goal in
                if matches!(step.head, Head::Parameter(_) | Head::Projection(_) | Head::Hidden(..))
                {
                    self.solver.known_of(step)?
                } else {
                    Vec::new()
                }
            {
                match goal {
                    // Only on a parameter does a bound bring its trait into scope.
                    Goal::Implements(of, args)
                        if args[0] == own && matches!(own.head, Head::Parameter(_)) =>
                    {
                        self.add_trait(&of, name, Some(args), None, 0, &mut found)?;
                    }
                    // So does one on a projection that comes to the parameter.
                    Goal::Implements(of, args)
                        if matches!(
                            (&own.head, &args[0].head),
                            (Head::Parameter(_), Head::Projection(_))
                        ) && of.member(name, false) != Ok(None)
                            && self.solver.may_match(&args[..1], std::slice::from_ref(&own), 0) =>
                    {
                        let doubt = Unread::untyped(format!("which `{name}` is meant"));
                        self.add_trait(&of, name, Some(args), Some(doubt), 0, &mut found)?;
                    }
                    Goal::Foreign(ty, of) if ty == own && std_names::bound_may_give(&of, name) => {
                        found.missing.push(Missing::Inherent(index))
                    }
                    _ => {}
                }
            }
        }
        ensure_no_extension(&self.site.scope.krate, name)?;
        let traits = self.site.scope.traits(thorough);
        traits.doubt.clone().map_or(Ok(()), Err)?;
        let enclosing = self
            .item
            .as_ref()
            .and_then(|item| item.owner.as_ref())
            .and_then(|owner| signature_of(owner).ok()?.implemented.clone());
        for (of, doubt) in traits.known.iter().cloned().chain(enclosing.map(|(of, _)| (of, None))) {
            self.add_trait(&of, name, None, doubt, 1, &mut found)?;
        }
        // The trait of an `impl` may be in scope for what is nested in its members, too.
        let owners = self
            .site
            .scope
            .ancestors()
            .filter_map(|scope| scope.owner.clone())
            .chain(self.site.owner.clone());
        for (of, _) in owners.filter_map(|owner| signature_of(&owner).ok()?.implemented.clone()) {
            if found.groups[1].iter().all(|known| known.member.owner.as_ref() != Some(&of)) {
                let doubt = Unread::uncertain(format!("the trait `{}` may be in scope", of.name()));
                self.add_trait(&of, name, None, Some(doubt), 1, &mut found)?;
            }
        }
        found.missing.extend(
            traits
                .foreign
                .iter()
                .filter(|of| std_names::trait_has(of, name))
                .map(|_| Missing::OfTrait(None)),
        );
        found.missing.extend(self.missing_of_unlisted(&traits.unlisted, steps, name)?);
        found.missing.extend(self.missing_of_enclosing(steps, name)?);
        Ok(found)
    }

    /// The trait of an `impl` is in scope in its methods, even if the model lacks it.
    fn missing_of_enclosing(&self, steps: &[Ty], name: &str) -> Read<Option<Missing>> {
        let Some(owner) = self.item.as_ref().and_then(|item| item.owner.as_ref()) else {
            return Ok(None);
        };
        let is_impl = owner.kind() == ast::ItemKind::Impl && !owner.is_std();
        let Some(of) = owner.header()?.traits.first().filter(|_| is_impl) else { return Ok(None) };
        match (owner.scope.resolve_nearby(of, Namespace::Type)?, of.segments.last()) {
            (Some(Definition::Foreign(path)), _) if !path.starts_with("::") => {
                let of = path.rsplit(':').next().unwrap_or_default();
                Ok(std_names::trait_has(of, name).then_some(Missing::OfTrait(None)))
            }
            (None, Some(last)) => self.missing_of_unlisted(&[&last.name.text], steps, name),
            _ => Ok(None),
        }
    }

    fn add_trait(
        &self,
        of: &Item,
        name: &str,
        bound: Option<Rc<[Ty]>>,
        doubt: Option<Unread>,
        group: usize,
        found: &mut Candidates,
    ) -> Read<()> {
        // A supertrait may be private, and rustc then looks past its members.
        let is_hidden = bound.is_some() && !of.is_std() && !of.is_visible_from(&self.site.scope);
        let doubt = doubt
            .or(is_hidden.then(|| Unread::construct(format!("the private trait `{}`", of.name()))));
        // The model's own private methods are not `std`'s.
        let is_real =
            !of.is_std() || self.site.scope.krate.is_std || std_names::trait_has(of.name(), name);
        match of.member(name, false)? {
            _ if !is_real => {}
            Some(member) => found.groups[group].push(Candidate { member, bound, doubt }),
            None if of.is_std() && !self.site.scope.krate.is_std => {
                found.missing.push(Missing::OfTrait(Some(of.clone())))
            }
            None => {}
        }
        Ok(())
    }
}
