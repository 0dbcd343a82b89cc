//! A value of serde's data model: drawn from a traced graph, and then handed to the type.

use super::formats::{DESCRIBED, Described};
use crate::graph::{Filling, Kind, Place};
use crate::walk::{Frame, Leaf, Observer};
use crate::{Arbitrary, Gen};
use serde_core::de::value::StrDeserializer;
use serde_core::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor,
};
use std::collections::BTreeSet;
use std::{fmt, vec};

pub(super) enum Datum {
    Bool(bool),
    Signed(i128),
    Unsigned(u128),
    Float(f64),
    Char(char),
    Bytes(Vec<u8>),
    Text(String),
    Tuple(Vec<Datum>),
    /// The parts of all its elements in a row, and how many make one.
    List(Vec<Datum>, usize),
    Sum {
        record: bool,
        variant: usize,
        fields: Vec<Datum>,
    },
}

impl Datum {
    pub(super) fn build(g: &mut Gen, at: Place<'_>) -> Datum {
        let parts = |g: &mut Gen, at: Place<'_>| {
            (0..at.node.parts.len())
                .map(|index| Datum::build(g, at.part(index)))
                .collect::<Vec<_>>()
        };
        match (at.node.kind, at.node.filling) {
            (Kind::Leaf, Filling::Text) => Datum::Text(String::build(g, at)),
            (Kind::Leaf, Filling::Constant) => Datum::Text(at.node.name.to_owned()),
            (Kind::Leaf, _) => Datum::scalar(g, at.node.name),
            (Kind::Product, _) => Datum::Tuple(parts(g, at)),
            (Kind::List, _) => {
                let (mut elements, mut all) = (g.begin_list(at), Vec::new());
                while g.next_element(&mut elements) {
                    all.extend(parts(g, at.part(0)));
                }
                let arity = at.part(0).node.parts.len();
                if arity == 2 {
                    make_distinct(all.iter_mut().step_by(2));
                }
                Datum::List(all, arity)
            }
            (Kind::Sum { record, .. }, _) => {
                let scope = g.enter(at);
                let fields = parts(g, at.part(scope.variant));
                g.leave(scope);
                Datum::Sum { record, variant: scope.variant, fields }
            }
        }
    }

    fn scalar(g: &mut Gen, primitive: &str) -> Datum {
        macro_rules! by_name {
            ($($variant:ident: $($type:ident)*;)*) => {
                match primitive {
                    $($(stringify!($type) => Datum::$variant($type::arbitrary(g).into()),)*)*
                    _ => Datum::Bytes(g.list(.., u8::arbitrary)),
                }
            };
        }
        by_name!(Bool: bool; Signed: i8 i16 i32 i64 i128; Unsigned: u8 u16 u32 u64 u128; Float: f32 f64; Char: char;)
    }

    pub(super) fn walk(&self, observer: &mut dyn Observer) {
        let (frame, parts) = match self {
            Datum::Tuple(parts) => (Frame::Tuple, parts),
            Datum::List(parts, _) => (Frame::List, parts),
            Datum::Sum { record, variant, fields } => {
                (Frame::Data { record: *record, variant: *variant, fields: &[] }, fields)
            }
            _ => return observer.leaf(Leaf::Other),
        };
        observer.open(frame);
        parts.iter().for_each(|part| part.walk(observer));
        observer.close();
    }

    pub(super) fn length(&self) -> usize {
        match self {
            Datum::List(parts, arity) => parts.len() / arity.max(&1),
            Datum::Text(text) => text.chars().count(),
            _ => 0,
        }
    }

    fn into_sum(self) -> Result<(usize, Items), Refusal> {
        match self {
            Datum::Sum { variant, fields, .. } => Ok((variant, Items::of(fields))),
            _ => Err(Refusal::custom("it asked for another kind of value than it did before")),
        }
    }

    /// Shows the visitor a value that is no struct or enum, whatever it asked for.
    fn show<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        match self {
            Datum::Bool(truth) => visitor.visit_bool(truth),
            Datum::Signed(number) => match i64::try_from(number) {
                Ok(number) => visitor.visit_i64(number),
                Err(_) => visitor.visit_i128(number),
            },
            Datum::Unsigned(number) => match u64::try_from(number) {
                Ok(number) => visitor.visit_u64(number),
                Err(_) => visitor.visit_u128(number),
            },
            Datum::Float(number) => visitor.visit_f64(number),
            Datum::Char(character) => visitor.visit_char(character),
            Datum::Bytes(bytes) => visitor.visit_byte_buf(bytes),
            Datum::Text(text) => visitor.visit_string(text),
            Datum::Tuple(parts) | Datum::List(parts, _) => visitor.visit_seq(Items::of(parts)),
            // One of the texts that the type is known to accept.
            sum => sum.into_sum()?.1.next()?.show(visitor),
        }
    }
}

/// A map would drop an entry whose key repeats, and with it records that the bounds have counted.
fn make_distinct<'d>(keys: impl Iterator<Item = &'d mut Datum>) {
    let (mut texts, mut numbers) = (BTreeSet::new(), BTreeSet::new());
    for (index, mut key) in keys.enumerate() {
        while matches!(key, Datum::Sum { fields, .. } if fields.len() == 1) {
            let Datum::Sum { fields, .. } = key else { unreachable!("it has just matched") };
            key = &mut fields[0];
        }
        match key {
            Datum::Text(text) => {
                while !texts.insert(text.clone()) {
                    *text += &index.to_string()
                }
            }
            Datum::Signed(number) => {
                while !numbers.insert(*number as u128) {
                    *number = number.wrapping_add(1)
                }
            }
            Datum::Unsigned(number) => {
                while !numbers.insert(*number) {
                    *number = number.wrapping_add(1)
                }
            }
            _ => {}
        }
    }
}

/// Why the type did not take a value, with the names that it wanted.
#[derive(Debug)]
pub(super) struct Refusal {
    message: String,
    pub(super) words: Vec<&'static str>,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}

impl Error for Refusal {
    fn custom<T: fmt::Display>(message: T) -> Refusal {
        Refusal { message: message.to_string(), words: Vec::new() }
    }

    fn missing_field(name: &'static str) -> Refusal {
        Refusal { message: format!("missing field `{name}`"), words: vec![name] }
    }

    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Refusal {
        Refusal { message: "unknown variant".to_owned(), words: expected.to_vec() }
    }

    fn unknown_field(_: &str, expected: &'static [&'static str]) -> Refusal {
        Refusal { message: "unknown field".to_owned(), words: expected.to_vec() }
    }
}

/// Whether serde's derive wrote this visitor. It takes fields in order, while its list of their
/// names has aliases in it. A written one may take them only by name.
pub(super) fn is_derived<V>() -> bool {
    std::any::type_name::<V>().contains("__Visitor")
}

pub(super) fn name<'de, S: DeserializeSeed<'de>>(name: &str, seed: S) -> Result<S::Value, Refusal> {
    seed.deserialize(StrDeserializer::new(name))
}

/// The fields of one variant.
pub(super) trait Variants<'de> {
    fn only<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Refusal>;
    fn in_order<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, Refusal>;
    fn named<V: Visitor<'de>>(
        self,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal>;
}

/// A variant's name and its fields.
pub(super) struct Tagged<F>(pub(super) &'static str, pub(super) F);

impl<'de, F: Variants<'de>> EnumAccess<'de> for Tagged<F> {
    type Error = Refusal;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Refusal> {
        Ok((name(self.0, seed)?, self))
    }
}

impl<'de, F: Variants<'de>> VariantAccess<'de> for Tagged<F> {
    type Error = Refusal;

    fn unit_variant(self) -> Result<(), Refusal> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Refusal> {
        self.1.only(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, Refusal> {
        self.1.in_order(count, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        self.1.named(names, visitor)
    }
}

struct Items {
    items: vec::IntoIter<Datum>,
    /// A struct's names, which are no part of its value.
    keys: Option<std::slice::Iter<'static, &'static str>>,
}

impl Items {
    fn of(items: Vec<Datum>) -> Items {
        Items { items: items.into_iter(), keys: None }
    }

    fn next(&mut self) -> Result<Datum, Refusal> {
        self.items.next().ok_or_else(|| Refusal::custom("it asked for more than it did before"))
    }
}

impl<'de> Variants<'de> for Items {
    fn only<S: DeserializeSeed<'de>>(mut self, seed: S) -> Result<S::Value, Refusal> {
        seed.deserialize(self.next()?)
    }

    fn in_order<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_seq(self)
    }

    fn named<V: Visitor<'de>>(
        self,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        if is_derived::<V>() {
            visitor.visit_seq(self)
        } else {
            visitor.visit_map(Items { keys: Some(names.iter()), ..self })
        }
    }
}

impl<'de> SeqAccess<'de> for Items {
    type Error = Refusal;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Refusal> {
        self.items.next().map(|item| seed.deserialize(item)).transpose()
    }
}

impl<'de> MapAccess<'de> for Items {
    type Error = Refusal;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Refusal> {
        match &mut self.keys {
            Some(keys) => keys.next().map(|key| name(key, seed)).transpose(),
            None => self.next_element_seed(seed),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Refusal> {
        seed.deserialize(self.next()?)
    }
}

macro_rules! shown {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
            self.show(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Datum {
    type Error = Refusal;

    shown! {
        deserialize_bool deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128 deserialize_f32
        deserialize_f64 deserialize_char deserialize_str deserialize_string deserialize_bytes
        deserialize_byte_buf deserialize_identifier deserialize_seq
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        let (variant, mut fields) = self.into_sum()?;
        match DESCRIBED.get(variant) {
            Some(Described::Unit) => visitor.visit_unit(),
            Some(Described::Map) => fields.next()?.deserialize_map(visitor),
            _ => fields.next()?.show(visitor),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        match self {
            Datum::List(parts, _) => visitor.visit_map(Items::of(parts)),
            other => other.show(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        match self.into_sum()? {
            (0, _) => visitor.visit_none(),
            (_, mut fields) => visitor.visit_some(fields.next()?),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_unit()
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        visitor.visit_newtype_struct(self.into_sum()?.1.next()?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Refusal> {
        self.show(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        visitor.visit_seq(self.into_sum()?.1)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        self.into_sum()?.1.named(names, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        let (variant, fields) = self.into_sum()?;
        visitor.visit_enum(Tagged(
            names.get(variant).ok_or_else(|| Refusal::custom("unknown variant"))?,
            fields,
        ))
    }
}
