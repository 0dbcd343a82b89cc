//! The starts and steps of a `#[plausible::machine]`, and when each may be taken.

use super::tree::{self, Body, Callee, Expr, Function, Kind};
use super::{Checker, choice, truth};
use crate::index::{Applied, Item, Truth};
use crate::syntax::ast::{ExprKind, ItemKind, Pattern, Segment};
use crate::syntax::{Delimiter, Name, Parser, Token};
use crate::types::{Answer, Head, Solver, Ty, has_stand_in, inherent_blocks, signature_of};
use crate::unread::{Read, Unread};
use plausible_lean::CollectVec;
use std::rc::Rc;

pub struct Operation {
    pub callee: Callee,
    pub is_start: bool,
    /// The name of each parameter but `self`.
    pub names: Vec<String>,
    /// Its `when`, as a function of `&self`.
    pub when: Option<Rc<Body>>,
    /// Whether its arguments are in their ranges, as a function of all of them. For a step it also
    /// gives `self` back, since a range may change that.
    pub within: Rc<Body>,
}

pub fn operations_of(state: &Ty) -> Read<Vec<Operation>> {
    let block = block_of(state)?;
    ensure_is_marked(&block)?;
    ensure_no_mark_is_removed(&block)?;
    let mut solver = Solver::default();
    let args = solver.enter(&block, std::slice::from_ref(state))?.unwrap_or_default();
    let args: Rc<[Ty]> = args.iter().map(|arg| solver.resolved(arg)).collect();
    let mut operations = Vec::new();
    for method in block.members()? {
        if let Some(mark) = method.attributes.iter().find(|mark| mark.is_operation()) {
            let callee = Callee { item: method.clone(), args: args.clone() };
            let found = operation(state, callee, mark);
            operations.push(found.map_err(|unread| unread.at(method.raw.place()))?);
        }
    }
    Ok(operations)
}

/// A type has one, but two types that the model does not tell apart may each have their own.
fn block_of(state: &Ty) -> Read<Item> {
    let (mut blocks, mut doubt) = (inherent_blocks(state), None);
    blocks.retain(|block| {
        block.attributes.iter().any(Applied::is_machine)
            && Solver::default()
                .applies(block, std::slice::from_ref(state), 0)
                .inspect_err(|unread| doubt = Some(unread.clone()))
                == Ok(Answer::Yes)
    });
    match (&blocks[..], doubt) {
        ([only], _) if !has_stand_in(state) => Ok(only.clone()),
        (_, Some(unread)) => Err(unread),
        ([only], None) => Ok(only.clone()),
        ([], None) => Err(Unread::construct(format!(
            "a machine that is not marked `#[plausible::machine]` in full, `{state}`,"
        ))),
        (several, None) => several
            .iter()
            .try_for_each(ensure_is_marked)
            .and(Err(Unread::untyped(format!("which machine is that of `{state}`")))),
    }
}

/// Under a `cfg` of unknown value, another block may be the machine.
fn ensure_is_marked(block: &Item) -> Read<()> {
    block.certain()?;
    match block.attributes.iter().any(|own| own.is_machine() && own.applies == Truth::True) {
        true => Ok(()),
        false => Err(Unread::uncertain("which block is the machine depends on a `cfg`")
            .at(block.raw.place())),
    }
}

/// The attribute sees a method that `cfg` removes, and calls whichever has its name.
fn ensure_no_mark_is_removed(block: &Item) -> Read<()> {
    let krate = &block.scope.krate;
    let mut parser = Parser::new(block.raw.contents().map_or(&[], |braces| braces.tokens()));
    parser.inner_attributes();
    for raw in parser.items()? {
        if krate.applied(&raw.attributes).iter().any(Applied::is_operation)
            && !krate.keeps(&raw.attributes)?
        {
            return Err(Unread::construct("a start or a step that a `cfg` removes").at(raw.place()));
        }
    }
    Ok(())
}

/// A step is called as `state.name(..)`, which a trait's method may answer first.
fn ensure_not_hidden(state: &Ty, step: &Item) -> Read<()> {
    let mut checker = Checker::new(step.site(), None, step.raw.place());
    let receiver = Expr { kind: Kind::Local(checker.new_local()), ty: state.clone() };
    let name = Segment::plain(Name { text: step.name().into(), mark: 0 });
    match checker.method(receiver, &name)?.0.item == *step {
        true => Ok(()),
        false => Err(Unread::construct(format!(
            "the step `{}`, which a trait's method hides,",
            step.name()
        ))),
    }
}

/// A start is called as `Self::name(..)`, which means a variant first.
fn ensure_is_no_variant(state: &Ty, start: &Item) -> Read<()> {
    let Some(item) = state.item().filter(|item| item.kind() == ItemKind::Enum) else {
        return Ok(());
    };
    match item.header()?.variants.iter().any(|variant| &*variant.name == start.name()) {
        true => {
            Err(Unread::construct(format!("the start `{}`, which a variant hides,", start.name())))
        }
        false => Ok(()),
    }
}

fn ensure_is_sure(mark: &Applied) -> Read<()> {
    match mark.applies {
        Truth::True => Ok(()),
        _ => Err(Unread::uncertain(format!(
            "whether `#[{}]` applies depends on a `cfg`",
            mark.name()
        ))),
    }
}

/// The attribute knows no types. Unless it sees a `&`, it takes a step's result for the next state.
fn ensure_borrow_is_written(step: &Item, receiver: &Ty) -> Read<()> {
    let parameters = step.raw.tokens.iter().find_map(|own| own.delimited(Delimiter::Parenthesis));
    let mut around_self =
        parameters.map_or(&[][..], |own| own.tokens()).split(|token| token.word() == "self");
    let (before, after) =
        (around_self.next().unwrap_or_default(), around_self.next().unwrap_or_default());
    let is_written = before.iter().any(|token| token.is(b'&'))
        || matches!(after, [colon, first, ..] if colon.is(b':') && first.is(b'&'));
    match is_written || !receiver.is_reference() {
        true => Ok(()),
        false => Err(Unread::construct(format!(
            "the step `{}`, which borrows `self` with no plain `&`,",
            step.name()
        ))),
    }
}

fn operation(state: &Ty, callee: Callee, mark: &Applied) -> Read<Operation> {
    let (method, is_start) = (&callee.item, mark.name() == "start");
    method.certain()?;
    ensure_is_sure(mark)?;
    let own = signature_of(method.owner.as_ref().unwrap_or(method))?.ty.clone();
    let mut types = signature_of(method)?.parameters.clone();
    let name = |(_, pattern, _): &(_, Pattern, _)| match pattern {
        Pattern::Name { name, .. } => name.text.to_string(),
        _ => "_".to_owned(),
    };
    let names =
        method.header()?.parameters[usize::from(!is_start)..].iter().map(name).collect_vec();
    let when = when_of(mark)?.map(|when| {
        body(method, |checker| {
            let ty = checker.solver.normalized(&own).borrowed(false);
            checker.function(
                &[(&method.header()?.parameters[0].1, ty)],
                &Head::Bool.into(),
                &Parser::whole(&when, Parser::expr)?,
            )
        })
    });
    if is_start {
        ensure_is_no_variant(state, method)?;
    } else {
        ensure_not_hidden(state, method)?;
        ensure_borrow_is_written(method, &types[0])?;
        types[0] = own;
    }
    let within = body(method, |checker| checker.within(method, &types, is_start))?;
    Ok(Operation { is_start, names, when: when.transpose()?, within, callee })
}

impl Checker {
    /// See [`Operation::within`]. As in the test, a range sees only the names of earlier parameters.
    fn within(&mut self, method: &Item, types: &[Ty], is_start: bool) -> Read<Function> {
        let (mut parameters, mut value) = (Vec::new(), truth(true));
        for ((attributes, pattern, _), ty) in method.header()?.parameters.iter().zip(types) {
            let (local, ty) = (self.new_local(), self.solver.normalized(ty));
            let attributes = method.scope.krate.applied(attributes);
            for mark in attributes.iter().filter(|own| own.name() == "within") {
                ensure_is_sure(mark)?;
                self.ensure_is_lent_plainly(mark.arguments(), &ty)?;
            }
            if let Some(range) = range_of(&attributes)? {
                let range = self.inferred(&Parser::whole(&range, Parser::expr)?);
                let argument = Expr { kind: Kind::Local(local), ty: ty.clone() };
                let is_within = self.std_call("is_within", vec![range, argument])?;
                value = choice(value, is_within, truth(false), Head::Bool.into());
            }
            if let Pattern::Name { name, .. } = pattern {
                self.names.variables.push((name.clone(), local, ty, self.site.clone()));
            }
            parameters.push((local, tree::Pattern::Wild));
        }
        if !is_start {
            let state = Expr { kind: Kind::Local(parameters[0].0), ty: types[0].clone() };
            let ty = Ty::new(Head::Tuple, [value.ty.clone(), state.ty.clone()]);
            value = Expr { kind: Kind::Build(0, vec![(0, value), (1, state)], None), ty };
        }
        Ok(Function { parameters, returns: self.new_label(), value })
    }

    /// What is drawn is coerced to a parameter that borrows, which could run a `Deref` of the user's.
    fn ensure_is_lent_plainly(&mut self, space: &[Token], parameter: &Ty) -> Read<()> {
        let ([name, language], true) = (space, parameter.is_reference()) else { return Ok(()) };
        let Some(language) = language.as_group().filter(|_| name.word() == "L") else {
            return Ok(());
        };
        if is_bound(language.tokens()) {
            return Ok(());
        }
        let subject = self.ty(&Parser::new(language.tokens()).ty()?)?;
        let mut lent = std::iter::successors(Some(self.solver.resolved(&subject)), Ty::target);
        match lent.any(|ty| self.solver.probe(|solver| solver.unify(&ty, &parameter.args[0]))) {
            true => Ok(()),
            false => Err(Unread::construct(format!("lending a `{subject}` as a `{parameter}`"))),
        }
    }
}

/// None for a language, whose bounds are not assumed. Any other space would run unread code.
fn range_of(attributes: &[Applied]) -> Read<Option<Vec<Token>>> {
    let spaces: Vec<&[Token]> = attributes
        .iter()
        .filter(|own| own.name() == "within")
        .map(Applied::arguments)
        .collect_vec();
    let is_language = |space: &&[Token]| match space {
        [name, inside] if name.word() == "L" => {
            inside.as_group().is_some_and(|inside| runs_nothing(inside.tokens()))
        }
        _ => is_bound(space) && runs_nothing(space),
    };
    let is_range = |space| {
        matches!(Parser::whole(space, Parser::expr).map(|own| own.kind), Ok(ExprKind::Range { .. }))
    };
    match spaces[..] {
        _ if spaces.iter().all(is_language) => Ok(None),
        [only] if is_range(only) => Ok(Some(only.to_vec())),
        _ => Err(Unread::construct("a `#[within]` that is neither a range nor a plain language")),
    }
}

fn is_bound(tokens: &[Token]) -> bool {
    matches!(tokens, [axis, _, ..] if matches!(axis.word(), "len" | "depth" | "nodes" | "width"))
}

/// Whether the subject of a language is a plain type, and each limit is a literal or a path.
fn runs_nothing(language: &[Token]) -> bool {
    let is_bare = |limit: &[Token]| {
        matches!(
            Parser::whole(limit, Parser::expr).map(|own| own.kind),
            Ok(ExprKind::Literal(_) | ExprKind::Path(_))
        )
    };
    language.split(|token| token.is(b',')).all(|piece| {
        if !is_bound(piece) {
            return piece.iter().all(|token| token.as_group().is_none());
        }
        let relation =
            piece[1..].iter().take_while(|token| b"<=>".iter().any(|mark| token.is(*mark)));
        is_bare(&piece[1 + relation.count()..])
    })
}

fn when_of(mark: &Applied) -> Read<Option<Vec<Token>>> {
    let (mut parser, mut when) = (Parser::new(mark.arguments()), None);
    while let [name, _, value @ ..] = parser.rest {
        parser = Parser::new(value);
        parser.expr()?;
        if name.word() == "when" {
            when = Some(value[..value.len() - parser.rest.len()].to_vec());
        }
        parser.eat(",");
    }
    Ok(when)
}

/// A function that is checked as if it stood in place of `method`.
fn body(method: &Item, check: impl Fn(&mut Checker) -> Read<Function>) -> Read<Rc<Body>> {
    // In the test it stands outside the method's own `where` clause.
    let block = method.owner.as_ref().unwrap_or(method);
    let checked = Checker::run(&method.site(), Some(method), method.raw.place(), |checker| {
        let function = checker.solver.assume_bounds_of(block).and_then(|()| check(checker));
        checker.finish(function.map(|function| (function, Vec::new())))
    });
    checked.map(Rc::new).map_err(|faults| faults.unread[0].clone())
}
