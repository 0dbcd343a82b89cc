//! A deserializer that makes small values up, to find out what a type asks for.

use super::datum::{Refusal, Tagged, Variants};
use super::formats::{DESCRIBED, Described, Form, Formats};
use crate::generator::Dice;
use serde_core::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor,
};
use std::any::type_name;

/// Tracing goes on until this many values in a row have shown nothing new.
const QUIET_TRIALS: usize = 1_500;
/// Trying a variant that has not been accepted is news, until it has been tried this often.
const FAIR_TRIES: u32 = 40;
const MOST_TRIALS: usize = 30_000;
/// Past this many parts in one value, each choice is the known way out.
const ROOM: usize = 40;
/// Past this depth, no way out is known.
const DEEPEST: usize = 120;

/// Texts in the forms that types most often parse.
const SAMPLES: [&str; 14] = [
    "a",
    "",
    "1",
    "1.5",
    "1.0.0",
    "a@example.com",
    "https://example.com/a",
    "192.0.2.1",
    "192.0.2.1:80",
    "2001:db8::1",
    "2000-01-02",
    "03:04:05",
    "2000-01-02T03:04:05Z",
    "00000000-0000-4000-8000-000000000000",
];

/// The formats of `T`, and the index of its own, if it asked for anything.
pub(super) fn trace<T: DeserializeOwned>() -> (Formats, Option<usize>) {
    let mut tracer = Tracer {
        formats: Formats::default(),
        dice: Dice::new(0),
        parts: 0,
        open: Vec::new(),
        news: 0,
    };
    let (mut root, mut quiet) = (None, 0);
    for _ in 0..MOST_TRIALS {
        (tracer.parts, tracer.news, tracer.open) = (0, 0, vec![Open::default()]);
        if let Err(refusal) = T::deserialize(&mut tracer) {
            tracer.news +=
                refusal.words.into_iter().filter(|word| tracer.formats.words.insert(word)).count();
        }
        root = root.or(tracer.open[0].fields.first().copied());
        quiet = if tracer.news > 0 { 0 } else { quiet + 1 };
        if quiet > QUIET_TRIALS + 20 * tracer.formats.words.len() {
            break;
        }
    }
    (tracer.formats, root)
}

/// A value in the making.
#[derive(Default)]
struct Open {
    fields: Vec<usize>,
    height: usize,
    is_described: bool,
}

struct Tracer {
    formats: Formats,
    dice: Dice,
    parts: usize,
    open: Vec<Open>,
    news: usize,
}

impl Tracer {
    fn pick(&mut self, id: usize) -> usize {
        let variants = &self.formats.all[id].variants;
        let way_out =
            (0..variants.len()).filter_map(|index| Some((variants[index].height?, index))).min();
        match way_out {
            Some((_, index)) if self.parts > ROOM => index,
            // One that was never accepted is tried first, and then less and less.
            _ => self.dice.weighted(variants.len(), |index| match variants[index].height {
                Some(_) => 1.0,
                None => 20.0 / f64::from(1 + variants[index].tries) + 0.3,
            }),
        }
    }

    /// Makes one variant of a format, and notes what it is made of if the type accepts it.
    fn make<R>(
        &mut self,
        (name, form, variants): (&'static str, Form, usize),
        visit: impl FnOnce(&mut Tracer, usize, usize) -> Result<R, Refusal>,
    ) -> Result<R, Refusal> {
        let id = self.formats.find(name, form, variants);
        if self.open.len() > DEEPEST || variants == 0 {
            return Err(Refusal::custom("no value of it was found"));
        }
        let (index, is_described) =
            (self.pick(id), self.open.last().is_some_and(|open| open.is_described));
        self.parts += 1;
        self.open.last_mut().into_iter().for_each(|outer| outer.fields.push(id));
        self.open
            .push(Open { is_described: is_described && form != Form::Named, ..Open::default() });
        self.formats.all[id].variants[index].tries += 1;
        let made = visit(self, id, index);
        let Open { fields, height, .. } = self.open.pop().unwrap_or_default();
        let known = &self.formats.all[id].variants[index].fields;
        let is_wider =
            form == Form::List && self.formats.openness(&fields) > self.formats.openness(known);
        let variant = &mut self.formats.all[id].variants[index];
        self.news += usize::from(variant.height.is_none() && variant.tries < FAIR_TRIES);
        if made.is_ok() {
            if variant.height.is_none() || is_wider {
                (variant.fields, self.news) = (fields, self.news + 1);
            }
            variant.height = Some(variant.height.map_or(height, |least| least.min(height)));
            self.open
                .last_mut()
                .into_iter()
                .for_each(|outer| outer.height = outer.height.max(height + 1));
        }
        made
    }

    fn scalar<R>(
        &mut self,
        primitive: &'static str,
        visit: impl FnOnce(u8) -> Result<R, Refusal>,
    ) -> Result<R, Refusal> {
        self.make((primitive, Form::Scalar(primitive), 1), |this, _, _| {
            visit([1, 1, 1, 0, 2][this.dice.index(5)])
        })
    }

    fn text<'de, V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value, Refusal> {
        self.make((type_name::<V>(), Form::Text, 1), |this, id, _| {
            let Formats { all, words, .. } = &mut this.formats;
            let format = &mut all[id];
            format.is_described |= this.open.last().is_some_and(|open| open.is_described);
            let known =
                if format.is_described && !words.is_empty() { &*words } else { &format.accepted };
            let known =
                known.iter().nth(this.dice.index(known.len())).filter(|_| !this.dice.one_in(4));
            let sample = known.copied().unwrap_or_else(|| SAMPLES[this.dice.index(SAMPLES.len())]);
            let made = visitor.visit_str(sample);
            format.is_picky |= made.is_err();
            this.news += usize::from(made.is_ok() && format.accepted.insert(sample));
            made
        })
    }

    fn list<'de, V: Visitor<'de>>(
        &mut self,
        visitor: V,
        is_map: bool,
    ) -> Result<V::Value, Refusal> {
        let name = if is_map { type_name::<(V, ())>() } else { type_name::<V>() };
        self.make((name, Form::List, 2), |tracer, _, index| {
            // A tag is read as text and the entries after it as anything, so one entry may not show all.
            let is_described = tracer.open.last().is_some_and(|open| open.is_described);
            let left = if is_described && index > 0 && tracer.parts < ROOM {
                1 + tracer.dice.index(3)
            } else {
                index
            };
            let parts = Parts { tracer, left, keys: None };
            let made = if is_map { visitor.visit_map(parts) } else { visitor.visit_seq(parts) };
            if let Some(Open { fields, .. }) = tracer.open.last_mut() {
                let elements = fields.chunks_exact(1 + usize::from(is_map));
                *fields = elements
                    .max_by_key(|element| tracer.formats.openness(element))
                    .unwrap_or_default()
                    .to_vec();
            }
            made
        })
    }

    /// A struct's fields, in order if its visitor takes them so, and otherwise by name.
    fn fields<'de, V: Visitor<'de>>(
        &mut self,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        let parts = Parts { tracer: self, left: names.len(), keys: Some(names) };
        if super::datum::is_derived::<V>() {
            visitor.visit_seq(parts)
        } else {
            visitor.visit_map(parts)
        }
    }
}

macro_rules! scalars {
    ($($method:ident $visit:ident $type:ident,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
            self.scalar(stringify!($type), |number| visitor.$visit(number as $type))
        }
    )*};
}

impl<'de> Deserializer<'de> for &mut Tracer {
    type Error = Refusal;

    scalars! {
        deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16, deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64, deserialize_i128 visit_i128 i128, deserialize_u8 visit_u8 u8,
        deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32, deserialize_u64 visit_u64 u64,
        deserialize_u128 visit_u128 u128, deserialize_f32 visit_f32 f32, deserialize_f64 visit_f64 f64,
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.make((type_name::<V::Value>(), Form::Named, DESCRIBED.len()), |this, _, index| {
            this.open.last_mut().into_iter().for_each(|open| open.is_described = true);
            match DESCRIBED[index] {
                Described::Unit => visitor.visit_unit(),
                Described::Bool => this.deserialize_bool(visitor),
                Described::Signed => this.deserialize_i64(visitor),
                Described::Unsigned => this.deserialize_u64(visitor),
                Described::Float => this.deserialize_f64(visitor),
                Described::Text => this.text(visitor),
                Described::Sequence => this.list(visitor, false),
                Described::Map => this.list(visitor, true),
            }
        })
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.scalar("bool", |number| visitor.visit_bool(number == 1))
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.scalar("char", |_| visitor.visit_char('a'))
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.scalar("bytes", |length| visitor.visit_bytes(&vec![0; length.into()]))
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.deserialize_bytes(visitor)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.text(visitor)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.text(visitor)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.open.last_mut().into_iter().for_each(|open| open.is_described = true);
        self.text(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        let format = (type_name::<V::Value>(), Form::Optional, 2);
        self.make(
            format,
            |this, _, index| {
                if index == 0 { visitor.visit_none() } else { visitor.visit_some(this) }
            },
        )
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.make(("()", Form::Tuple, 1), |_, _, _| visitor.visit_unit())
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        self.make((type_name::<V::Value>(), Form::Named, 1), |this, _, _| {
            visitor.visit_newtype_struct(this)
        })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.list(visitor, false)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.list(visitor, true)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        left: usize,
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        self.make((type_name::<V>(), Form::Tuple, 1), |tracer, _, _| {
            visitor.visit_seq(Parts { tracer, left, keys: None })
        })
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        left: usize,
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        let format = (type_name::<V::Value>(), Form::Named, 1);
        self.make(format, |tracer, _, _| visitor.visit_seq(Parts { tracer, left, keys: None }))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        self.make((type_name::<V::Value>(), Form::Named, 1), |this, _, _| {
            this.fields(names, visitor)
        })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        let format = (type_name::<V::Value>(), Form::Named, names.len());
        self.make(format, |this, _, index| visitor.visit_enum(Tagged(names[index], this)))
    }
}

impl<'de> Variants<'de> for &mut Tracer {
    fn only<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Refusal> {
        seed.deserialize(self)
    }

    fn in_order<V: Visitor<'de>>(self, left: usize, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_seq(Parts { tracer: self, left, keys: None })
    }

    fn named<V: Visitor<'de>>(
        self,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        self.fields(names, visitor)
    }
}

struct Parts<'t> {
    tracer: &'t mut Tracer,
    left: usize,
    /// A struct's names, which are no part of its value.
    keys: Option<&'static [&'static str]>,
}

impl<'de> SeqAccess<'de> for Parts<'_> {
    type Error = Refusal;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Refusal> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        seed.deserialize(&mut *self.tracer).map(Some)
    }
}

impl<'de> MapAccess<'de> for Parts<'_> {
    type Error = Refusal;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Refusal> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        match self.keys {
            Some(names) => super::datum::name(names[names.len() - 1 - left], seed).map(Some),
            None => seed.deserialize(&mut *self.tracer).map(Some),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Refusal> {
        seed.deserialize(&mut *self.tracer)
    }
}
