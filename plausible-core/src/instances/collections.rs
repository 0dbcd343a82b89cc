//! Sequences, sets and maps.

use super::pointers::walk_shared;
use crate::arbitrary::Collection;
use crate::graph::{Part, Place, Shape};
use crate::walk::{Frame, Observer};
use crate::{Arbitrary, Gen};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;
use std::sync::Arc;

/// Shows the observer a collection.
pub fn walk_elements<'a, T: Arbitrary>(
    elements: impl IntoIterator<Item = &'a T>,
    observer: &mut dyn Observer,
) {
    observer.open(Frame::List);
    for element in elements {
        element.walk(observer);
    }
    observer.close();
}

fn walk_shared_elements<T: Arbitrary>(elements: &[T], observer: &mut dyn Observer) {
    walk_shared(elements, observer, |elements, observer| walk_elements(elements, observer));
}

#[inline]
fn build_vec<T: Arbitrary>(g: &mut Gen, at: Place<'_>) -> Vec<T> {
    let element = at.part(0).part(0);
    if let Some(mut left) = g.scripted_length(at) {
        let mut vec = if left == 0 { Vec::new() } else { Vec::with_capacity(left) };
        while left > 0 {
            vec.push(T::build(g, element));
            left -= 1;
        }
        return vec;
    }
    let mut elements = g.begin_list(at);
    let mut vec = Vec::with_capacity(elements.capacity());
    while g.next_element(&mut elements) {
        vec.push(T::build(g, element));
    }
    vec
}

macro_rules! sequences {
    ($($sequence:ty $(where $bound:ident)? => $walk:ident $(partial from $length:literal)?),*) => {$(
        impl<T: Arbitrary $(+ $bound)?> Arbitrary for $sequence {
            const MAY_HOLD_RECORDS: bool = T::MAY_HOLD_RECORDS;

            drawn_by_shape!();

            fn shape() -> Shape {
                Shape::List { element: vec![Part::of::<T>()], hashed: false, keyed: false }
            }

            #[inline]
            fn build(g: &mut Gen, at: Place<'_>) -> Self {
                let elements: Vec<T> = build_vec(g, at);
                $(if elements.len() >= $length {
                    g.spoil_enumeration();
                })?
                elements.into_iter().collect()
            }

            fn walk(&self, observer: &mut dyn Observer) {
                $walk(self, observer);
            }
        }

        impl<T: Arbitrary $(+ $bound)?> Collection for $sequence {
            fn length(&self) -> usize {
                self.len()
            }
        }
    )*};
}

sequences! {
    // It is never drawn wrapped round the end of its buffer.
    VecDeque<T> => walk_elements partial from 2,
    LinkedList<T> => walk_elements,
    BinaryHeap<T> where Ord => walk_elements,
    Box<[T]> => walk_elements,
    Rc<[T]> => walk_shared_elements,
    Arc<[T]> => walk_shared_elements
}

impl<T: Arbitrary> Arbitrary for Vec<T> {
    const MAY_HOLD_RECORDS: bool = T::MAY_HOLD_RECORDS;

    drawn_by_shape!();

    fn shape() -> Shape {
        Shape::List { element: vec![Part::of::<T>()], hashed: false, keyed: false }
    }

    #[inline]
    fn build(g: &mut Gen, at: Place<'_>) -> Self {
        build_vec(g, at)
    }

    fn walk(&self, observer: &mut dyn Observer) {
        walk_elements(self, observer);
    }
}

impl<T: Arbitrary> Collection for Vec<T> {
    fn length(&self) -> usize {
        self.len()
    }
}

/// A key that is not yet taken in the collection `at`, which has `length` so far, if one turns up.
fn fresh_key<K: Arbitrary>(
    g: &mut Gen,
    at: Place<'_>,
    length: usize,
    taken: impl Fn(&K) -> bool,
) -> Option<K> {
    let place = at.part(0).part(0);
    let draw = |g: &mut Gen| Some(K::build(g, place)).filter(|key| !taken(key));
    // Drawing a planned key twice would use up the plan of whatever follows it.
    if place.node.holds_records || g.short_of_keys || !g.is_free() {
        return draw(g);
    }
    if length >= at.node.lengths.0 {
        return g.retry(40, draw);
    }
    // The last keys of a small type take about as many tries as it has values.
    let key = g.retry(40 + 20 * length.min(1 << 16) as u32, draw);
    g.short_of_keys = key.is_none();
    key
}

/// Distinct keys, for a set that is made of a list.
pub fn build_keys<K: Arbitrary + PartialEq>(g: &mut Gen, at: Place<'_>) -> Vec<K> {
    build_keyed(g, at, |_| ()).into_iter().map(|(key, ())| key).collect()
}

/// The same, each with a value.
pub fn build_entries<K: Arbitrary + PartialEq, V: Arbitrary>(
    g: &mut Gen,
    at: Place<'_>,
) -> Vec<(K, V)> {
    build_keyed(g, at, |g| V::build(g, at.part(0).part(1)))
}

fn build_keyed<K: Arbitrary + PartialEq, V>(
    g: &mut Gen,
    at: Place<'_>,
    value: impl Fn(&mut Gen) -> V,
) -> Vec<(K, V)> {
    let (mut entries, mut elements): (Vec<(K, V)>, _) = (Vec::new(), g.begin_list(at));
    while g.next_element(&mut elements) {
        let key =
            fresh_key(g, at, entries.len(), |key| entries.iter().any(|(taken, _)| taken == key));
        match (key, value(g)) {
            (Some(key), value) => entries.push((key, value)),
            (None, _) => g.drop_element(&mut elements),
        }
    }
    entries
}

/// Shows the observer a map.
pub fn walk_entries<'a, K: Arbitrary, V: Arbitrary>(
    entries: impl IntoIterator<Item = (&'a K, &'a V)>,
    observer: &mut dyn Observer,
) {
    observer.open(Frame::List);
    for (key, value) in entries {
        observer.open(Frame::Tuple);
        key.walk(observer);
        value.walk(observer);
        observer.close();
    }
    observer.close();
}

macro_rules! sets {
    ($([$($generics:tt)*] $set:ty, hashed: $hashed:literal;)*) => {$(
        impl<$($generics)*> Arbitrary for $set {
            const MAY_HOLD_RECORDS: bool = K::MAY_HOLD_RECORDS;

            drawn_by_shape!();

            fn shape() -> Shape {
                Shape::List { element: vec![Part::of::<K>()], hashed: $hashed, keyed: true }
            }

            fn build(g: &mut Gen, at: Place<'_>) -> Self {
                let mut set = Self::default();
                let mut elements = g.begin_list(at);
                while g.next_element(&mut elements) {
                    match fresh_key(g, at, set.len(), |key| set.contains(key)) {
                        Some(key) => drop(set.insert(key)),
                        None => g.drop_element(&mut elements),
                    }
                }
                set
            }

            fn walk(&self, observer: &mut dyn Observer) {
                walk_elements(self, observer);
            }
        }

        impl<$($generics)*> Collection for $set {
            fn length(&self) -> usize {
                self.len()
            }
        }
    )*};
}

sets! {
    [K: Arbitrary + Ord] BTreeSet<K>, hashed: false;
    [K: Arbitrary + Eq + Hash, S: BuildHasher + Default + 'static] HashSet<K, S>, hashed: true;
}

macro_rules! maps {
    ($([$($generics:tt)*] $map:ty, hashed: $hashed:literal;)*) => {$(
        impl<V: Arbitrary, $($generics)*> Arbitrary for $map {
            const MAY_HOLD_RECORDS: bool = K::MAY_HOLD_RECORDS || V::MAY_HOLD_RECORDS;

            drawn_by_shape!();

            fn shape() -> Shape {
                Shape::List { element: vec![Part::of::<K>(), Part::of::<V>()], hashed: $hashed, keyed: true }
            }

            fn build(g: &mut Gen, at: Place<'_>) -> Self {
                let mut map = Self::default();
                let mut elements = g.begin_list(at);
                while g.next_element(&mut elements) {
                    let key = fresh_key(g, at, map.len(), |key| map.contains_key(key));
                    let value = V::build(g, at.part(0).part(1));
                    match key {
                        Some(key) => drop(map.insert(key, value)),
                        None => g.drop_element(&mut elements),
                    }
                }
                map
            }

            fn walk(&self, observer: &mut dyn Observer) {
                walk_entries(self, observer);
            }
        }

        impl<V: Arbitrary, $($generics)*> Collection for $map {
            fn length(&self) -> usize {
                self.len()
            }
        }
    )*};
}

maps! {
    [K: Arbitrary + Ord] BTreeMap<K, V>, hashed: false;
    [K: Arbitrary + Eq + Hash, S: BuildHasher + Default + 'static] HashMap<K, V, S>, hashed: true;
}

impl<T: Arbitrary + Clone> Arbitrary for Cow<'static, [T]> {
    const MAY_HOLD_RECORDS: bool = T::MAY_HOLD_RECORDS;

    drawn_by_shape!();

    fn shape() -> Shape {
        Vec::<T>::shape()
    }

    fn build(g: &mut Gen, at: Place<'_>) -> Self {
        // It is never drawn borrowed.
        g.spoil_enumeration();
        Cow::Owned(build_vec(g, at))
    }

    fn walk(&self, observer: &mut dyn Observer) {
        walk_elements(&**self, observer);
    }
}

impl<T: Arbitrary + Clone> Collection for Cow<'static, [T]> {
    fn length(&self) -> usize {
        self.len()
    }
}
