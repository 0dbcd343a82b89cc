//! A claim, checked as the function that its test runs: from its variables to its truth.

use super::control::{Target, jump};
use super::expressions::Expect;
use super::paths::Named;
use super::tree::{Binding, Body, Callee, Expr, Function, Kind, Label, Pattern};
use super::{Checker, Faults, choice, sequence, truth, unit};
use crate::claim::{Axis, Claim, Clause, Conjunct, Passing, Space};
use crate::index::{Item, Location, Namespace, of_two_origins};
use crate::syntax::ast::{self, ExprKind, ItemKind, Statement};
use crate::syntax::literals::{self, Literal};
use crate::syntax::{Parser, Token, TokenKind};
use crate::types::{Class, Head, Int, Ty, constants, may_be_alias};
use crate::unread::{Place, Read, Unread};
use plausible_lean::CollectVec;

pub struct Checked {
    pub body: Result<Body, Faults>,
    pub subjects: Vec<Subject>,
    pub using: Vec<Callee>,
    pub trusting: Vec<Callee>,
    /// The free functions that it names, each as it is written.
    pub functions: Vec<(String, Item)>,
}

/// A variable of the claim.
pub struct Subject {
    pub name: String,
    pub ty: Ty,
    pub is_owned: bool,
    pub is_language: bool,
    pub is_machine: bool,
    /// The least and the greatest value on each axis, from the bounds that are constants.
    pub limits: Vec<(Axis, i128, i128)>,
    /// The ends of a constant range.
    pub range: Option<(Option<i128>, Option<i128>)>,
}

pub fn check_claim(claim: &Claim, location: &Location) -> Checked {
    let (site, function) = (&location.site, location.function.as_ref());
    Checker::run(site, function, &Place::default(), |checker| checked_by(checker, claim, location))
}

fn checked_by(checker: &mut Checker, claim: &Claim, location: &Location) -> Checked {
    checker.names.enclosing = location.variables.clone();
    let mut subjects = Vec::new();
    let assumed = checker.assume_clauses_around();
    let [using, trusting] = [&claim.using, &claim.trusting].map(|paths| checker.listed(paths));
    let function = checker.claim(claim, &mut subjects);
    let mut variables =
        subjects.iter().map(|own| &*own.name).chain(checker.found.named.iter().map(|own| &*own.0));
    let twin =
        variables.find(|name| location.twins.iter().any(|own| &**own == *name)).map(of_two_origins);
    let around = location.site.scope.ancestors().take_while(|scope| !scope.is_module);
    let hidden = around.filter_map(|scope| scope.ensure_items_bind_nothing().err());
    twin.into_iter().chain(hidden).for_each(|unread| checker.note(unread));
    let function = assumed.and_then(|()| checker.ensure_is_not_generic()).and(function);
    let body = checker.finish(function.map(|function| (function, Vec::new()))).and_then(|body| {
        // The last goals may have settled a type by a clause.
        match checker.ensure_is_not_generic() {
            Ok(()) => Ok(body),
            Err(unread) => Err(Faults { unread: vec![unread], callees: body.callees }),
        }
    });
    subjects.iter_mut().for_each(|subject| subject.ty = checker.solver.resolved(&subject.ty));
    let resolved = |callee: &Callee| Callee {
        item: callee.item.clone(),
        args: callee.args.iter().map(|arg| checker.solver.resolved(arg)).collect(),
    };
    let [using, trusting] =
        [using, trusting].map(|callees| callees.iter().map(resolved).collect_vec());
    let is_plain = |(path, item): &&(ast::Path, Item)| {
        item.kind() == ItemKind::Function
            && !item.is_std()
            && crate::types::generics_of(item).is_ok_and(|generics| generics.count == 0)
            && path
                .segments
                .iter()
                .all(|segment| segment.name.mark == 0 && !segment.name.text.starts_with('$'))
            && location.site.scope.resolve(path, Namespace::Value)
                == Ok(crate::index::Definition::Item(item.clone()))
    };
    let written = |path: &ast::Path| {
        let raw = |name: &str| {
            if matches!(name, "self" | "super" | "crate") {
                name.to_owned()
            } else {
                format!("r#{name}")
            }
        };
        let names: Vec<String> =
            path.segments.iter().map(|segment| raw(&segment.name.text)).collect_vec();
        format!("{}{}", if path.is_global { "::" } else { "" }, names.join("::"))
    };
    let functions = checker
        .found
        .functions
        .iter()
        .filter(is_plain)
        .map(|(path, item)| (written(path), item.clone()))
        .collect_vec();
    Checked { body, subjects, using, trusting, functions }
}

fn bare(expr: &ast::Expr) -> &ast::Expr {
    if let ExprKind::Parenthesised(inner) = &expr.kind { bare(inner) } else { expr }
}

/// What a limit's literals are if nothing else says. The macro widens one that stands alone.
fn type_of_limit(limit: &ast::Expr) -> Int {
    if matches!(bare(limit).kind, ExprKind::Literal(_)) { Int::I128 } else { Int::I32 }
}

/// Whether it may name this variable, as a word or in a format string.
pub(super) fn may_read(token: &Token, name: &str) -> bool {
    let mut is_read = token.may_mention(name);
    token.each_leaf(&mut |leaf| {
        if let TokenKind::Literal(literal) = &leaf.kind
            && let Some(Literal::Text(text)) = literals::value(literal)
        {
            is_read |= text.contains('{') && text.contains(name);
        }
    });
    is_read
}

/// Goes on if the condition holds, and otherwise ends the claim with this truth.
fn given(condition: Expr, returns: Label, otherwise: bool) -> Expr {
    choice(condition, unit(), jump(returns, truth(otherwise)), Ty::unit())
}

/// The test runs all that follows a machine once for each prefix, with the same earlier variables.
fn ensure_prefixes_share_nothing(claim: &Claim) -> Read<()> {
    let is_machine =
        |clause: &Clause| matches!(clause, Clause::For { space: Space::Machine(..), .. });
    let may_change = |clause: &Clause| matches!(clause, Clause::Let(tokens) if tokens.iter().any(|token| token.may_mention("mut")));
    match claim.clauses.iter().skip_while(|clause| !may_change(clause)).any(is_machine) {
        true => Err(Unread::construct("a `let` with `mut` before a machine")),
        false => Ok(()),
    }
}

impl Checker {
    fn listed(&mut self, paths: &[Vec<Token>]) -> Vec<Callee> {
        let mut callees = Vec::new();
        for tokens in paths {
            match Parser::whole(tokens, |parser| parser.path(false))
                .and_then(|path| self.named(&path, Namespace::Value))
            {
                Ok(Named::Item(callee)) if callee.item.kind() == ItemKind::Function => {
                    callees.push(callee)
                }
                Ok(_) => self.note(Unread::not_found(crate::syntax::text_of(tokens))),
                Err(unread) => self.note(unread),
            }
        }
        self.found.callees.clear();
        callees
    }

    fn claim(&mut self, claim: &Claim, subjects: &mut Vec<Subject>) -> Read<Function> {
        ensure_prefixes_share_nothing(claim)?;
        let returns = self.new_label();
        let (mut parameters, mut steps) = (Vec::new(), Vec::new());

        for clause in &claim.clauses {
            match clause {
                Clause::For { name, space, passing } => {
                    self.place = name.place.clone();
                    let name = name.name().cloned().ok_or(Unread::construct("this variable"))?;
                    let local = self.new_local();
                    let mut subject = Subject {
                        name: name.text.to_string(),
                        ty: Ty::unit(),
                        is_owned: *passing == Passing::Owned,
                        is_language: matches!(space, Space::Language(..)),
                        is_machine: matches!(space, Space::Machine(..)),
                        limits: Vec::new(),
                        range: None,
                    };

                    steps.extend(self.space(
                        space,
                        (local, returns),
                        &mut subject,
                        claim.has_examples,
                    )?);
                    let ty = self.current(&subject.ty)?;
                    let is_primitive = ty.is_scalar()
                        || self.solver.is_integer(&ty)
                        || self.solver.class(&ty) == Class::Float;
                    if *passing == Passing::ByType && may_be_alias(&ty) {
                        return Err(Unread::construct(format!("a variable of the alias `{ty}`")));
                    }
                    let by_value =
                        *passing == Passing::Owned || (*passing == Passing::ByType && is_primitive);
                    let own = if by_value { ty } else { ty.borrowed(false) };
                    let variable = self.new_local();
                    self.names.variables.push((name, variable, own.clone(), self.site.clone()));
                    parameters.push((
                        local,
                        Pattern::Bind(variable, Binding::Value, own, Box::new(Pattern::Wild)),
                    ));
                    subjects.push(subject);
                }
                Clause::Let(tokens) => {
                    let statements = Parser::new(tokens).statements()?;
                    let [(_, Statement::Let { pattern, ty, value, otherwise: None })] =
                        &statements[..]
                    else {
                        return Parser::new(tokens).unexpected();
                    };
                    steps.push(self.declare(pattern, ty, value.as_ref(), None)?);
                }
                Clause::Assuming(tokens) => {
                    let guard =
                        self.coerced(&Parser::whole(tokens, Parser::expr)?, &Head::Bool.into());
                    steps.push(given(guard, returns, true));
                }
            }
        }
        if let Some(tokens) = &claim.label {
            // It runs in some cases only, so it may change nothing. It is read only if it could.
            let is_inert = tokens.iter().all(|token| !token.may_mention("mut"))
                && subjects.iter().all(|subject| !subject.is_owned)
                && claim.clauses.iter().all(|clause| !matches!(clause, Clause::Let(_)))
                && subjects.iter().all(|subject| !self.solver.resolved(&subject.ty).is_open());
            if !is_inert {
                steps.push(self.inferred(&Parser::whole(tokens, Parser::expr)?));
            }
        }
        let mut sides = 0;
        for conjunct in &claim.conjuncts {
            let holds = self.conjunct(conjunct, &mut sides)?;
            steps.push(given(holds, returns, false));
        }
        steps.push(truth(true));
        Ok(Function { parameters, returns, value: sequence(steps) })
    }

    /// Fills in the subject, and returns the code that makes its space. That leaves by `returns` if the
    /// variable is outside a range that is no constant.
    fn space(
        &mut self,
        space: &Space,
        (local, returns): (usize, Label),
        subject: &mut Subject,
        has_examples: bool,
    ) -> Read<Vec<Expr>> {
        let earlier = self.names.variables.iter().map(|(name, ..)| name.text.clone()).collect_vec();
        let depends = |tokens: &[Token]| {
            earlier.iter().any(|name| tokens.iter().any(|token| may_read(token, name)))
        };
        let unread = |what: &str| {
            Unread::construct(format!("the space of `{}`, which is {what},", subject.name))
        };
        match space {
            Space::Language(ty, bounds) | Space::Machine(ty, bounds) => {
                subject.ty = self.ty(&Parser::whole(ty, Parser::ty)?)?;
                let mut steps = Vec::new();
                for bound in bounds {
                    let limit = Parser::whole(&bound.limit, Parser::expr)?;
                    if depends(&bound.limit) {
                        // It is run, but not assumed.
                        steps.push(self.inferred(&limit));
                    } else if let Some(limit) =
                        constants::value(&limit, &self.site, type_of_limit(&limit))
                            .filter(|_| subject.is_language && !self.names_generic(&bound.limit))
                    {
                        let end = |offset: Option<i8>| {
                            offset.map(|offset| limit.saturating_add(offset.into()))
                        };
                        subject.limits.push((
                            bound.axis,
                            end(bound.least).unwrap_or(0),
                            end(bound.most).unwrap_or(i128::MAX),
                        ));
                    }
                }
                Ok(steps)
            }
            Space::Expression(tokens) => {
                let expr = Parser::whole(tokens, Parser::expr)?;
                if !matches!(bare(&expr).kind, ExprKind::Range { .. }) {
                    return Err(unread("neither `L[Type]` nor a range"));
                }
                let range = self.inferred(&expr);
                let ty = self.known(&range.ty)?;
                subject.ty =
                    ty.args.first().cloned().ok_or_else(|| unread("a range with no ends"))?;
                if self.solver.class(&subject.ty) == Class::Float {
                    return Err(unread("a range of floating point"));
                }
                if has_examples && matches!(self.current(&subject.ty)?.head, Head::Variable(_)) {
                    return Err(unread("a range whose type the examples may fix"));
                }
                subject.range = constants::ends(&expr, &self.site, Int::I128)
                    .filter(|_| !depends(tokens) && !self.names_generic(tokens));
                if subject.range.is_some() {
                    // Its ends were worked out with no types, so its literals must be seen to fit theirs.
                    return Ok(vec![range]);
                }
                let arguments =
                    vec![range, Expr { kind: Kind::Local(local), ty: subject.ty.clone() }];
                let within = self.std_call("is_within", arguments)?;
                Ok(vec![given(within, returns, true)])
            }

            Space::Other(what) => Err(unread(what)),
        }
    }

    fn names_generic(&self, tokens: &[Token]) -> bool {
        let mut found = false;
        tokens.iter().for_each(|token| {
            token.each_leaf(&mut |leaf| {
                found |= leaf.name().is_some_and(|name| {
                    self.written().parameter(&ast::Path::of(&[&name.text])).is_some()
                })
            })
        });
        found
    }

    fn conjunct(&mut self, conjunct: &Conjunct, sides: &mut usize) -> Read<Expr> {
        match conjunct {
            Conjunct::Comparison(tokens) => {
                let expr = Parser::whole(tokens, Parser::expr)?;
                let ExprKind::Binary(operator, left, right, text) = &expr.kind else {
                    return Parser::new(tokens).unexpected();
                };
                self.place = expr.place.clone();
                let mut observed = |side: Expr| {
                    *sides += 1;
                    Expr { ty: side.ty.clone(), kind: Kind::Observe(*sides - 1, Box::new(side)) }
                };
                // The test evaluates both sides before it compares them, so neither guides the other.
                let (left, right) = (observed(self.inferred(left)), observed(self.inferred(right)));
                let compared = self.operate(
                    operator,
                    left,
                    |this, ty| {
                        this.coerce(right, ty).unwrap_or_else(|unread| this.recover(Err(unread)))
                    },
                    Some(text),
                );
                Ok(self.recover(compared))
            }
            Conjunct::Other(tokens) => {
                let (label, ty) = (self.new_label(), self.fresh());
                self.targets = vec![Target::function(label, &ty)];
                let value = self.expr(&Parser::whole(tokens, Parser::expr)?, Expect::Coerced(&ty));
                let value = self.coerce(value, &ty)?;
                self.targets.clear();
                self.std_call(
                    "concluded",
                    vec![Expr { kind: Kind::Labelled(label, Box::new(value)), ty }],
                )
            }
        }
    }
}
