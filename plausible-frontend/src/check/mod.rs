//! Type checking: from the syntax of a body to its typed tree.
//!
//! A generic body is checked once, against its bounds, as rustc does. All of it is checked, dead
//! code and messages too, before an integer falls back to `i32`. After an error checking goes on,
//! so that every unread construct is listed.

mod around_claims;
mod calls;
mod candidates;
mod captures;
mod claim;
mod coercions;
mod control;
mod crates_met;
mod divergence;
mod expressions;
mod machine;
mod macros;
mod methods;
mod operators;
mod panics;
mod paths;
mod patterns;
mod places;
mod rivals;
pub mod tree;
mod unlisted_traits;

pub use claim::{Checked, Subject, check_claim};
pub use machine::{Operation, operations_of};

use crate::index::{Crate, Item, Site};
use crate::syntax::ast::{self, Type};
use crate::syntax::{Name, Parser, Symbol};
use crate::types::{Goal, Head, Solver, Ty, Written, generics_of, signature_of, unread_fields};
use crate::unread::{Cause, Place, Read, Unread};
use plausible_lean::CollectVec;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use tree::{Body, Callee, Closure, Expr, Function, Kind, Label, Local};

const MAX_STEPS: u32 = 20_000;
const MAX_NESTING: u32 = 120;

/// What was unread in a body, and the functions that it was seen to call all the same.
#[derive(Clone)]
pub struct Faults {
    pub unread: Vec<Unread>,
    pub callees: Vec<Callee>,
}

struct Checker {
    solver: Solver,
    site: Site,
    item: Option<Item>,
    place: Place,
    names: Names,
    locals: usize,
    labels: usize,
    /// The loops, labelled blocks and functions around this point, innermost last.
    targets: Vec<control::Target>,
    closures: Vec<Closure>,
    /// For each closure being checked, its first local and its captures so far.
    capturing: Vec<(Local, Vec<(Local, bool)>)>,
    found: Found,
    steps: u32,
    nesting: u32,
}

#[derive(Default)]
struct Names {
    /// The variables in scope, each with the site of its declaration.
    variables: Vec<(Name, Local, Ty, Site)>,
    /// In a claim, the names that the function around it may have bound.
    enclosing: Vec<Symbol>,
}

#[derive(Default)]
struct Found {
    unread: Vec<Unread>,
    callees: Vec<Callee>,
    coercions: coercions::Coercions,
    operators: Vec<(&'static str, Ty)>,
    named: Vec<(Symbol, Ty)>,
    /// The type of each expression, and each that is written.
    types: Vec<Ty>,
    /// Those of them that were open, as they were known then.
    inferred: Vec<Ty>,
    /// The type of each `?`.
    outputs: Vec<Ty>,
    /// The types whose fields are used.
    opened: Vec<Item>,
    /// The free functions that a claim names, as written.
    functions: Vec<(ast::Path, Item)>,
}

type Outcome = Result<Rc<Body>, Faults>;

thread_local! {
    /// By the item, and by how many blocks had been opened late when it was checked.
    static BODIES: RefCell<HashMap<[usize; 2], Outcome>> = RefCell::default();
}

/// The body of a function, or the value of a constant.
pub fn body_of(item: &Item) -> Outcome {
    let key = [item.id, crate::index::late_blocks()];
    if let Some(known) = BODIES.with_borrow(|bodies| bodies.get(&key).cloned()) {
        return known;
    }
    let body = Checker::run(&item.site(), Some(item), item.raw.place(), |checker| {
        let checked = checker.item_body(item);
        checker.finish(checked).map(Rc::new)
    });
    BODIES.with_borrow_mut(|bodies| bodies.insert(key, body.clone()));
    body
}

impl Checker {
    fn new(site: Site, item: Option<Item>, place: &Place) -> Checker {
        let mut solver = Solver::default();
        solver.nearby = vec![site.scope.krate.clone()];
        Checker {
            solver,
            site,
            item,
            place: place.clone(),
            names: Names::default(),
            locals: 0,
            labels: 0,
            targets: Vec::new(),
            closures: Vec::new(),
            capturing: Vec::new(),
            found: Found::default(),
            steps: 0,
            nesting: 0,
        }
    }

    fn item_body(&mut self, item: &Item) -> Read<(Function, Vec<(usize, Ty)>)> {
        item.certain()?;
        let header = item.header()?;
        header.qualifier.map_or(Ok(()), |what| Err(Unread::construct(what)))?;
        let tokens = header
            .body
            .as_ref()
            .ok_or_else(|| Unread::construct(format!("`{}`, which has no body,", item.name())))?;
        self.solver.assume_bounds_of(item)?;
        let signature = signature_of(item)?;
        let mut hidden = Vec::new();
        let result = self.revealed(&signature.ty, &mut hidden)?;
        let parameters = header
            .parameters
            .iter()
            .zip(&signature.parameters)
            .map(|((_, pattern, _), ty)| (pattern, self.solver.normalized(ty)))
            .collect_vec();
        Ok((self.function(&parameters, &result, &Parser::whole(tokens, Parser::expr)?)?, hidden))
    }

    /// The type with a variable for each of this function's own `impl Trait`s, held to its bounds.
    fn revealed(&mut self, ty: &Ty, hidden: &mut Vec<(usize, Ty)>) -> Read<Ty> {
        let Some(item) = self.item.clone() else { return Ok(ty.clone()) };
        let bounds = &item.header()?.impl_traits;
        hidden.extend(
            (0..bounds.len())
                .filter(|&index| bounds[index].0)
                .map(|index| (index, self.solver.fresh())),
        );
        let reveal = |ty: &Ty| {
            ty.map(&mut |part| {
                hidden
                    .iter()
                    .find(|(index, _)| part.head == Head::Hidden(item.clone(), *index))
                    .map(|(_, real)| real.clone())
            })
        };
        let identity: Vec<Ty> =
            (0..generics_of(&item)?.count).map(|index| Head::Parameter(index).into()).collect_vec();
        for (index, real) in hidden.iter() {
            let goals = Goal::of_bounds(&item, real, &bounds[*index].1, &identity)?
                .iter()
                .map(|goal| goal.map(reveal))
                .collect_vec();
            self.solver.require(&crate::types::Generics { count: 0, goals }, &identity);
        }
        Ok(self.solver.normalized(&reveal(ty)))
    }

    fn finish(&mut self, checked: Read<(Function, Vec<(usize, Ty)>)>) -> Result<Body, Faults> {
        let settled = checked.and_then(|checked| {
            self.solver.settle()?;
            let mut types = self.found.types.clone();
            self.found.callees.iter().for_each(|callee| types.extend_from_slice(&callee.args));
            self.solver.require_bounds_of(&types)?;
            self.solver.ensure_numbers_are_free()?;
            self.solver.ensure_no_clause_fixes_numbers()?;
            self.solver.ensure_no_impl_fixes_numbers(&types)?;
            self.solver.note_contests(|part| matches!(part.head, Head::Variable(_)));
            self.solver.fall_back();
            self.solver.settle()?;
            // A goal left open might have fixed a type that has now fallen back.
            self.solver.pending.first().map_or(Ok(()), |goal| {
                Err(Unread::untyped(
                    self.solver
                        .unmet(goal)
                        .to_string()
                        .replace(" is outside what the prover reads", ""),
                ))
            })?;
            self.solver.ensure_contests_are_won()?;
            self.solver.ensure_idle_goals_fit()?;
            self.ensure_coercions_are_placed()?;
            if !self.site.scope.krate.is_std {
                self.solver.ensure_implied_goals_agree(self.traits_used()?, &types)?;
                self.solver.ensure_unposed_goals_hold(&self.found.inferred)?;
            }
            // Nothing fixes the type of `Err(e)?;`, and no goal is left that could tell one from another.
            for output in &self.found.outputs {
                if self.solver.is_unknown(output) {
                    self.solver.unify(output, &Ty::unit());
                }
            }
            Ok(checked)
        });
        let callees = self
            .found
            .callees
            .iter()
            .map(|callee| Callee {
                item: callee.item.clone(),
                args: callee.args.iter().map(|arg| self.solver.resolved(arg)).collect(),
            })
            .collect_vec();
        match settled {
            Ok((function, hidden)) if self.found.unread.is_empty() => {
                let operators = self
                    .found
                    .operators
                    .iter()
                    .map(|(operator, ty)| (*operator, self.solver.resolved(ty)))
                    .collect_vec();
                let mut body = Body {
                    locals: self.locals,
                    function,
                    closures: std::mem::take(&mut self.closures),
                    variables: self.solver.values(),
                    hidden,
                    callees,
                    operators,
                    named: std::mem::take(&mut self.found.named),
                };
                for (index, usage) in captures::usages(&body).into_iter().enumerate() {
                    body.closures[index].usage = usage;
                }
                Ok(body)
            }
            other => {
                other.err().into_iter().for_each(|unread| self.note(unread));
                self.blame_unread_fields();
                Err(Faults { unread: std::mem::take(&mut self.found.unread), callees })
            }
        }
    }

    /// Those whose members are named, each with its arguments.
    fn traits_used(&self) -> Read<Vec<(Item, Vec<Ty>)>> {
        let mut uses = Vec::new();
        for Callee { item, args } in &self.found.callees {
            if let Some(of) = item.owner.as_ref().filter(|own| own.kind() == ast::ItemKind::Trait) {
                uses.push((of.clone(), args[..generics_of(of)?.count].to_vec()));
            }
        }
        Ok(uses)
    }

    /// Says why the type of a field was not read, where a fault names it or inference has failed.
    fn blame_unread_fields(&mut self) {
        let mut seen = HashSet::new();
        self.found.opened.retain(|item| seen.insert(item.id));
        for (ty, why) in self.found.opened.iter().flat_map(unread_fields) {
            let (faults, name) = (&mut self.found.unread, format!("{ty}`"));
            let count = faults.len();
            faults.retain(|fault| !fault.to_string().contains(&name));
            let is_untyped = faults.iter().any(|fault| matches!(fault.cause, Cause::Untyped(_)));
            if (faults.len() < count || is_untyped) && !faults.contains(&why) {
                faults.insert(0, why);
            }
        }
    }

    /// A failure of inference after another fault is only that fault's echo.
    fn note(&mut self, unread: Unread) {
        let unread = unread.at(&self.place);
        let is_echo = matches!(unread.cause, Cause::Untyped(_)) && !self.found.unread.is_empty();
        if !is_echo && self.found.unread.iter().all(|known| known.cause != unread.cause) {
            self.found.unread.push(unread);
        }
    }

    fn written(&self) -> Written<'_> {
        Written { site: &self.site, item: self.item.as_ref() }
    }

    fn ty(&mut self, ty: &Type) -> Read<Ty> {
        let written = self.written().ty(ty)?;
        let earlier = self.solver.pending.len();
        let ty = self.solver.normalized(&written);
        // What a projection drops must still meet its bounds.
        for goal in &self.solver.pending[earlier..] {
            if let Goal::Equals(projection, _) = goal {
                self.found.types.push(projection.clone());
            }
        }
        self.note_type(&ty);
        Ok(ty)
    }

    fn note_type(&mut self, ty: &Ty) {
        self.found.types.push(ty.clone());
        self.found.inferred.extend(Some(self.solver.resolved(ty)).filter(Ty::is_open));
    }

    fn fresh(&mut self) -> Ty {
        self.solver.fresh()
    }

    fn new_local(&mut self) -> Local {
        self.locals += 1;
        self.locals - 1
    }

    fn new_label(&mut self) -> Label {
        self.labels += 1;
        self.labels - 1
    }

    fn equate(&mut self, a: &Ty, b: &Ty) -> Read<()> {
        if self.solver.unify(a, b) {
            return Ok(());
        }
        Err(Unread::untyped(format!(
            "how `{}` becomes `{}`",
            self.solver.resolved(a),
            self.solver.resolved(b)
        )))
    }

    /// The type, as far as it can be known now.
    fn current(&mut self, ty: &Ty) -> Read<Ty> {
        if matches!(self.solver.shallow(ty).head, Head::Variable(_)) {
            self.solver.settle()?;
        }
        Ok(self.solver.shallow(ty))
    }

    /// The type, whose kind rustc too needed to know at this point.
    fn known(&mut self, ty: &Ty) -> Read<Ty> {
        let ty = self.current(ty)?;
        if self.solver.is_unknown(&ty) || ty.head == Head::Error {
            Err(Unread::untyped("a type"))
        } else {
            Ok(ty)
        }
    }

    fn edition(&self) -> u32 {
        self.site.scope.krate.edition
    }

    /// A call of a function at the root of the model of `std`.
    fn std_call(&mut self, name: &str, arguments: Vec<Expr>) -> Read<Expr> {
        let callee = self.callee(&Crate::std_item(name), Vec::new(), &ast::Arguments::default())?;
        let (parameters, ty) = self.signature(&callee)?;
        let arguments = arguments
            .into_iter()
            .zip(&parameters)
            .map(|(argument, ty)| self.coerce(argument, ty))
            .try_collect_vec()?;
        Ok(Expr { kind: Kind::Call(callee, arguments, self.origin(None)), ty })
    }

    fn origin(&self, text: Option<&Rc<[crate::syntax::Token]>>) -> tree::Origin {
        tree::Origin { place: self.place.clone(), text: text.cloned() }
    }
}

fn unit() -> Expr {
    Expr { kind: Kind::Build(0, Vec::new(), None), ty: Ty::unit() }
}

fn truth(truth: bool) -> Expr {
    Expr { kind: Kind::Bool(truth), ty: Head::Bool.into() }
}

fn choice(condition: Expr, yes: Expr, no: Expr, ty: Ty) -> Expr {
    Expr { kind: Kind::If(Box::new(condition), Box::new(yes), Box::new(no)), ty }
}

fn sequence(parts: Vec<Expr>) -> Expr {
    Expr {
        ty: parts.last().map_or(Ty::unit(), |last| last.ty.clone()),
        kind: Kind::Sequence(parts),
    }
}
