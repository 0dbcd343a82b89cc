//! The functions that the model of `std` declares without a body, and the `impl`s that are known
//! well enough to need none.

use super::measures::Measure;
use super::sorts::{canonical, erased, impl_of, is_own, list_of, may_have_impl};
use super::values::{Lens, Step, Value};
use super::{Lowering, Run, unread};
use crate::check::tree::Callee;
use crate::index::Crate;
use crate::types::{Head, Ty};
use plausible_lean::CollectVec;
use plausible_prover::kernel::{Op, Sort, Term, TextOp};

const TEXT_OPS: [(&str, TextOp, Sort); 10] = [
    ("text_bytes", TextOp::Bytes, Sort::Int),
    ("text_chars", TextOp::Chars, Sort::Int),
    ("text_is_ascii", TextOp::IsAscii, Sort::Bool),
    ("text_contains", TextOp::Contains, Sort::Bool),
    ("text_starts_with", TextOp::StartsWith, Sort::Bool),
    ("text_ends_with", TextOp::EndsWith, Sort::Bool),
    ("text_trimmed", TextOp::Trimmed, Sort::Text),
    ("text_uppercase", TextOp::Uppercase, Sort::Text),
    ("text_lowercase", TextOp::Lowercase, Sort::Text),
    ("text_of_char", TextOp::OfChar, Sort::Text),
];

fn borrows_iterator(ty: &Ty) -> bool {
    let is_adapter = !matches!(ty.std_name(), "" | "IntoIter" | "IterMut");
    ty.head == Head::RefMut || (is_adapter && ty.args.iter().any(borrows_iterator))
}

/// Whether it draws on an iterator that may go on after its end, or whose `len` is the user's.
fn is_irregular(ty: &Ty) -> bool {
    match ty.std_name() {
        "FromFn" | "MapWhile" | "Scan" | "Successes" => true,
        "IntoIter" | "IterMut" | "Windows" => false,
        "" if ty.head != Head::RefMut => is_own(ty),
        _ => ty.args.iter().any(is_irregular),
    }
}

fn may_skip_unasked(ty: &Ty) -> bool {
    let works_ahead = |part: &Ty| matches!(part.std_name(), "Flatten" | "Skip");
    ty.any(&|part| match part.std_name() {
        "Skip" => is_irregular(part),
        // It believes a source that is marked as fused.
        "Flatten" => is_irregular(&part.args[0]),
        "Take" => part.any(&works_ahead),
        _ => false,
    })
}

impl Lowering {
    /// The primitive that a method of `Clone` or `PartialEq` is, where it works field by field.
    pub(super) fn shortcut(&mut self, callee: &Callee) -> Run<Option<Callee>> {
        let of = callee
            .item
            .owner
            .as_ref()
            .filter(|owner| owner.is_std())
            .map_or("", |owner| owner.name());
        let args = &callee.args;
        let primitive = match (of, callee.item.name()) {
            ("Clone", "clone") if self.is_structural(&args[0], "Clone")? => "copy",
            // `std` and the derive may copy such a value instead.
            ("Clone", "clone")
                if args[0].item().is_some_and(|item| !item.is_std())
                    && may_have_impl("Copy", &args[0], |_| true)
                    && impl_of("Clone", &args[0]).is_some_and(|found| !found.is_derived) =>
            {
                return unread(format!("the `Clone` of `{}`, which is `Copy` too,", args[0]));
            }
            ("PartialEq", name)
                if args[0] == args[1] && self.is_structural(&args[0], "PartialEq")? =>
            {
                if name == "eq" { "equal" } else { "unequal" }
            }
            _ => return Ok(None),
        };
        Ok(Some(Callee { item: Crate::std_item(primitive), args: args[..1].into() }))
    }

    pub(super) fn intrinsic(&mut self, name: &str, types: &[Ty], values: &[Value]) -> Run<Value> {
        match (name, values) {
            ("copy" | "same", [value]) => Ok(value.clone()),
            ("fail", []) => self.panic(),
            ("not_read", [what]) => {
                let what = self.term(what)?;
                let Op::Text(what) = &self.problem.program.node(what).op else {
                    return unread("this method");
                };
                unread(format!("{what} `{}`", types[0]))
            }
            ("empty", []) => Ok(Value::list(&types[0], Vec::new())),
            ("cons", [first, rest]) => {
                Ok(Value::data(&list_of(&types[0]), 1, vec![first.clone(), rest.clone()]))
            }
            ("first_of", [list]) => self.part(list, &Step::Field(1, 0)),
            ("rest_of", [list]) => self.part(list, &Step::Field(1, 1)),
            ("last_of", [list]) => Ok(self.split_last(list)?.1),
            ("without_last", [list]) => Ok(self.split_last(list)?.0),
            ("nth", [list, index]) => self.number(index).and_then(|index| self.nth(list, index)),
            ("nth_mut", [list, index]) => Ok(list.then(&Step::Index(self.number(index)?))),
            ("at_key" | "at_ends", [whole, key]) => {
                let (get, set) = if name == "at_key" {
                    ("value_at", "with_value")
                } else {
                    ("part_at", "with_part")
                };
                Ok(whole.then(&Step::Through(Lens { get, set }, self.term(key)?, types.into())))
            }
            ("chance", []) => self.chance().map(Value::Term),
            ("array_to_vec", [array]) => {
                self.part(array, &Step::AsList(Ty::new(Head::Array, types)))
            }
            ("each_of" | "each_back_of", [list, sink]) => {
                self.each(list, name == "each_back_of", &|this, element| {
                    this.apply(sink, vec![element])
                })
            }
            ("each_index", [counter, end, sink]) => {
                self.number(end).and_then(|end| self.each_index(counter, end, sink))
            }
            ("note_map", [map]) => {
                let entries = self.term(map)?;
                self.lists.facts.maps.push((entries, types[0].clone()));
                self.lists.walks_hash_table |= types[0].std_name().starts_with("Hash");
                self.lists.walks_odd_tree |= types[0].std_name().starts_with("BTree")
                    && !self.is_plainly_ordered(&types[0].args[0])?;
                Ok(Value::unit())
            }
            ("note_ordered", []) => {
                let is_plain = self.is_plainly_ordered(&types[0])?;
                self.lists.orders_oddly |= !is_plain;
                Ok(Value::unit())
            }
            ("note_built", []) => {
                self.lists.builds_hash_table |= types[0].std_name().starts_with("Hash");
                Ok(Value::unit())
            }
            ("reserve", [count]) => self.reserve(count, &types[0]).map(|()| Value::unit()),
            ("ensure_modest_size", []) => {
                self.ensure_modest_size(&types[0], &types[1]).map(|()| Value::unit())
            }
            ("make_room", [count]) => self.make_room(count, &types[0]).map(|()| Value::unit()),
            _ => {
                let result = self.scalar_intrinsic(name, types, values)?;
                self.watch(result);
                Ok(Value::Term(result))
            }
        }
    }

    fn is_plainly_ordered(&mut self, ty: &Ty) -> Run<bool> {
        Ok(self.is_structural(ty, "Ord")? && self.is_structural(ty, "PartialOrd")?)
    }

    /// A boolean that no other call tells anything about. The first slot counts the calls.
    fn chance(&mut self) -> Run<Term> {
        if self.calls.is_outlining {
            return unread("asking in a recursive function whether a pointer is shared");
        }
        let count = self.term(&self.store[0].clone())?;
        self.store[0] = Value::Term(self.problem.program.sum(1, &[(count, 1)]));
        Ok(self.unknown(format!("chance {}", self.runs), &[count], Sort::Bool))
    }

    fn scalar_intrinsic(&mut self, name: &str, types: &[Ty], values: &[Value]) -> Run<Term> {
        let Some(ty) = types.first() else { return self.text_intrinsic(name, values) };
        Ok(match (name, values) {
            ("equal" | "unequal", [a, b]) => {
                let equal = self.equal(a, b, ty)?;
                if name == "equal" { equal } else { self.problem.program.not(equal) }
            }
            ("at_most", [a, b]) => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                self.problem.program.at_most(a, b)
            }
            ("is_integer", []) => Term::truth(erased(ty).int().is_some()),
            ("is_signed", []) => Term::truth(ty.int().is_some_and(|int| int.is_signed)),
            ("is_plain_clone", []) => Term::truth(self.is_structural(ty, "Clone")?),
            ("is_plain_pair", []) => {
                Term::truth(*ty == types[1] && self.is_structural(ty, "PartialEq")?)
            }
            ("is_same_sort", []) => Term::truth(
                *ty == types[1]
                    || (ty.head != Head::RefMut && ty.target().as_ref() == Some(&types[1])),
            ),
            ("is_bool", []) => Term::truth(ty.head == Head::Bool),
            ("is_plain_key", []) => {
                let is_hashed = types[1].std_name().starts_with("Hash");
                let traits = if is_hashed {
                    &["PartialEq", "Hash"][..]
                } else {
                    &["PartialEq", "PartialOrd", "Ord"]
                };
                let each = traits.iter().map(|of| self.is_structural(ty, of));
                let is_plain = each.try_collect_vec()?.into_iter().all(|is_plain| is_plain);
                Term::truth(is_plain && types[1].own_hasher().is_none())
            }
            ("is_plain_to_show", [style]) => {
                let (style, ty) = (self.term(style)?, erased(ty));
                let Op::Text(style) = self.problem.program.node(style).op.clone() else {
                    return Ok(Term::FALSE);
                };
                let style = style.trim_end();
                // The real one overflows as it adds the digit before the point.
                let may_panic = style.ends_with(['e', 'E']) && style.contains("65535");
                let (is_address, is_debug) = (style.ends_with('p'), style.ends_with('?'));
                let is_primitive = ty.is_scalar() || ty.is_float() || ty.head == Head::Str;
                Term::truth(
                    !is_address
                        && !may_panic
                        && (is_primitive
                            || (is_debug && self.is_structural(&types[0], "Debug")?)),
                )
            }
            ("is_length", [length]) => self
                .number(length)
                .map(|length| Term::truth(self.measured_list(length).is_some()))?,
            ("is_in_memory", [count]) => {
                self.number(count).and_then(|count| self.is_in_memory(count)).map(Term::truth)?
            }
            ("is_known_zero", [number]) => self
                .number(number)
                .map(|number| Term::truth(self.problem.program.as_int(number) == Some(0)))?,
            ("has_keys_of_map", [entries]) => {
                self.term(entries).map(|entries| Term::truth(self.has_keys_of_map(entries, ty)))?
            }
            ("has_first", [list]) => self.is(1, list)?,
            ("has_effects", [value]) => {
                Term::truth(self.has_effects(value)? || self.may_change_arguments(ty)?)
            }
            ("array_length", []) => match erased(ty) {
                Ty { head: Head::Array, args } => match args[1].head {
                    Head::Constant(length) => self.problem.program.int(length),
                    _ => return unread(format!("the length of `{ty}`")),
                },
                _ => self.problem.program.int(0),
            },
            ("has_own_iterator", []) => Term::truth(
                ty.any(&|part| is_own(part) && may_have_impl("Iterator", part, |_| true)),
            ),
            ("takes_memory", []) => {
                Term::truth(self.has_size(if ty.head == Head::Ref { &ty.args[0] } else { ty })?)
            }
            ("may_count", []) => Term::truth(ty.any(&|part| part.std_name() == "Enumerate")),
            ("may_skip_unasked", []) => Term::truth(may_skip_unasked(ty)),
            ("borrows_iterator", []) => Term::truth(borrows_iterator(ty)),
            ("is_irregular", []) => Term::truth(is_irregular(ty)),
            ("holds_pointer", [value]) => Term::truth(value.points_from(0)),
            ("is_own", []) => Term::truth(is_own(ty)),
            ("is_same_type", []) => Term::truth(*ty == types[1]),
            ("is_float", []) => Term::truth(ty.is_float()),
            ("has_index", [list, index]) => {
                self.number(index).and_then(|index| self.has_index(list, index))?
            }
            ("length", [list]) => {
                let length = self.term(list).and_then(|list| self.length(list))?;
                // A list of pointers may be the same term as the list of their targets, and only
                // that one need exist.
                let stored = canonical(ty);
                if stored == *ty || stored.is_float() || self.least_bytes(&stored, 0)? > 0 {
                    self.lists.facts.lengths.push((length, ty.clone()));
                }
                length
            }
            ("append", [start, end]) => {
                if !self.has_size(ty)? {
                    return unread("growing a list whose elements may have no size");
                }
                let sort = Some(self.sort(&list_of(ty))?);
                let (start, end) = (self.term_at(start, sort)?, self.term_at(end, sort)?);
                self.append(start, end)?
            }
            ("reversed", [list]) => self.term(list).and_then(|list| self.reversed(list))?,
            ("discriminant", [value]) => self.discriminant(value, ty)?,
            ("unknown", _) => self.unknown_result(&format!("{ty:?}"), values, &types[1])?,
            ("PARAMETER", []) => match ty.head {
                Head::Constant(value) if types[1].int().is_some() => {
                    self.problem.program.int(value)
                }
                _ => return unread("this const parameter"),
            },
            ("depth" | "nodes" | "width" | "leaves", [value]) => {
                self.built_in_measure(Measure::named(name), value, &types[1])?
            }
            _ if ty.is_float() => self.unknown_result(name, values, ty)?,
            _ => self.integer_intrinsic(name, types, values)?,
        })
    }

    /// A value of this type, of which nothing is known but that equal arguments give an equal one.
    pub(super) fn unknown_result(&mut self, what: &str, arguments: &[Value], ty: &Ty) -> Run<Term> {
        let arguments = arguments.iter().map(|value| self.term(value)).try_collect_vec()?;
        let sort = self.sort(ty)?;
        let result = self.unknown(format!("{what} {ty:?}"), &arguments, sort);
        Ok(self.clamped(result, super::sorts::range_of(ty)))
    }

    fn integer_intrinsic(&mut self, name: &str, types: &[Ty], values: &[Value]) -> Run<Term> {
        let numbers = values.iter().map(|value| self.number(value)).try_collect_vec()?;
        if name == "widen" {
            return Ok(numbers[0]);
        }
        let Some(int) = erased(&types[0]).int() else {
            return unread(format!("`{name}` on `{}`", types[0]));
        };
        let ends = || int.range().map_or_else(|| unread(format!("`{name}` at 128 bits")), Ok);
        Ok(match (name.split_once('_').unwrap_or((name, "")), &numbers[..]) {
            (("least", ""), []) => {
                self.problem.program.int(if int.is_signed { ends()?.0 } else { 0 })
            }
            (("greatest", ""), []) => self.problem.program.int(ends()?.1),
            (("bits", ""), []) => self.problem.program.int(int.bits.into()),
            (("fits", ""), &[number]) => {
                let (least, most) = ends()?;
                self.problem.program.within(number, Some(least), Some(most))
            }
            (("wrap", ""), &[number]) => self.wrapped(number, int)?,
            (("exact", operation), &[a, b]) => self.exact(operation, a, b),
            (("machine", operation), &[a, b]) => self.arithmetic(operation, a, b, int)?,
            _ => return unread(format!("`{name}`")),
        })
    }

    fn text_intrinsic(&mut self, name: &str, values: &[Value]) -> Run<Term> {
        let terms = values.iter().map(|value| self.term(value)).try_collect_vec()?;
        match (name, TEXT_OPS.iter().find(|known| known.0 == name)) {
            (_, Some(&(_, op, sort))) => Ok(self.problem.program.make(&Op::Ask(op), &terms, sort)),
            ("text_concat", _) => self.append(terms[0], terms[1]),
            ("text_utf8" | "text_characters", _) => self.pieces_of(terms[0], name == "text_utf8"),
            ("is_collecting", _) => Ok(Term::truth(self.calls.collecting > 0)),
            ("debug_assertions", _) => {
                Ok(self.unknown(format!("{name} {terms:?}"), &[], Sort::Bool))
            }
            _ => unread(format!("`{name}`")),
        }
    }
}
