// Maps and sets. Each is a list; a B-tree's is in the order of its keys.

fn note_map<M>(map: &M);
fn note_built<M>();
fn has_keys_of_map<M, E>(entries: &[E]) -> bool;
fn lookup<K, V>(entries: &[(K, V)], key: &K) -> Option<V> {
    match entries { [(own, value), ..] if equal(own, key) => Some(copy(value)), [_, rest @ ..] => lookup(rest, key), [] => None }
}
/// A place, which is read by `value_at` and changed by `with_value`.
fn at_key<K, V>(entries: &mut [(K, V)], key: &K) -> &mut V;
fn value_at<K, V>(entries: &[(K, V)], key: &K) -> V { lookup(entries, key).unwrap() }
fn with_value<K, V>(entries: &[(K, V)], key: &K, value: V) -> Vec<(K, V)> {
    match entries {
        [(own, _), rest @ ..] if equal(own, key) => cons((copy(key), value), owned(rest)),
        [first, rest @ ..] => cons(copy(first), with_value(rest, key, value)),
        [] => empty(),
    }
}
/// What is assumed of a variable's map, unless its keys have traits that may not tell them apart.
fn has_distinct_keys<K, V, Kind>(entries: &[(K, V)]) -> bool { !is_plain_key::<K, Kind>() || are_distinct(entries) }
fn are_distinct<K, V>(entries: &[(K, V)]) -> bool {
    match entries { [(key, _), rest @ ..] => lookup(rest, key).is_none() && are_distinct(rest), [] => true }
}
fn without_key<K, V>(entries: &[(K, V)], key: &K) -> Vec<(K, V)> {
    match entries { [(own, _), rest @ ..] if equal(own, key) => without_key(rest, key), [first, rest @ ..] => cons(copy(first), without_key(rest, key)), [] => empty() }
}
fn with_entry<K, V, F: Fn(&K, &K) -> bool>(entries: &[(K, V)], key: K, value: V, is_before: &F) -> Vec<(K, V)> {
    match entries {
        [(own, _), rest @ ..] if equal(own, &key) => cons((key, value), owned(rest)),
        [first, rest @ ..] if !is_before(&key, &first.0) => cons(copy(first), with_entry(rest, key, value, is_before)),
        _ => cons((key, value), owned(entries)),
    }
}
/// A borrowed key stands for an owned one only where the two have one value.
fn key_of<K: Borrow<Q>, Q, Kind>(key: &Q) -> &K {
    ensure_plain_key::<K, Kind>();
    if !is_same_sort::<K, Q>() { not_read::<Q>("looking a key up by a borrowed") }
    same(key)
}

/// Any other hasher is code of its own, so a table with one has only what does not run that.
#[derive(Clone)]
pub struct RandomState;

pub enum Entry<M, K> { Vacant(VacantEntry<M, K>), Occupied(OccupiedEntry<M, K>) }
pub struct VacantEntry<M, K>(&mut M, K);
pub struct OccupiedEntry<M, K>(&mut M, K);

macro_rules! keyed {
    ($map:ident, $set:ident, $bound:ident, $is_before:expr $(, $hasher:ident)?) => {
        pub struct $map<K, V $(, $hasher = RandomState)?>;
        impl<K, V $(, $hasher)?> $map<K, V $(, $hasher)?> {
            fn entries(&self) -> &[(K, V)] { same(self) }
            pub fn len(&self) -> usize { length(self.entries()) }
            pub fn is_empty(&self) -> bool { !has_first(self.entries()) }
            pub fn iter(&self) -> IntoIter<(&K, &V)> { note_map(self); IntoIter { rest: same(self) } }
            pub fn keys(&self) -> Map<IntoIter<(&K, &V)>, fn((&K, &V)) -> &K> { Map(self.iter(), |entry| entry.0) }
            pub fn values(&self) -> Map<IntoIter<(&K, &V)>, fn((&K, &V)) -> &V> { Map(self.iter(), |entry| entry.1) }
        }
        impl<K, V> $map<K, V> {
            pub fn new() -> Self { same(empty::<(K, V)>()) }
            pub fn clear(&mut self) { *self = Self::new() }
            pub fn into_values(self) -> Map<Drain<(K, V)>, fn((K, V)) -> V> { Map(self.into_iter(), |entry| entry.1) }
            pub fn iter_mut(&mut self) -> Map<IterMut<(K, V)>, fn(&mut (K, V)) -> (&K, &mut V)> { note_map(self); Map(IterMut { list: same(self), at: 0 }, |entry| (&entry.0, &mut entry.1)) }
            pub fn values_mut(&mut self) -> Map<IterMut<(K, V)>, fn(&mut (K, V)) -> &mut V> { note_map(self); Map(IterMut { list: same(self), at: 0 }, |entry| &mut entry.1) }
            pub fn get<Q>(&self, key: &Q) -> Option<&V> where K: Borrow<Q> { same(lookup(self.entries(), key_of::<K, Q, Self>(key))) }
            pub fn contains_key<Q>(&self, key: &Q) -> bool where K: Borrow<Q> { self.get(key).is_some() }
            pub fn get_mut<Q>(&mut self, key: &Q) -> Option<&mut V> where K: Borrow<Q> { if self.contains_key(key) { Some(self.at_key(key_of::<K, Q, Self>(key))) } else { None } }
            fn at_key(&mut self, key: &K) -> &mut V { at_key::<K, V>(same(self), key) }
            pub fn get_key_value<Q>(&self, key: &Q) -> Option<(&K, &V)> where K: Borrow<Q> { Some((key_of::<K, Q, Self>(key), self.get(key)?)) }
            pub fn into_keys(self) -> Map<Drain<(K, V)>, fn((K, V)) -> K> { Map(self.into_iter(), |entry| entry.0) }
            pub fn insert(&mut self, key: K, value: V) -> Option<V> where K: $bound {
                let old = same::<Option<&V>, _>(self.get::<K>(&key));
                note_built::<Self>();
                // Looking first keeps the keys distinct, with no need to know that they are in order.
                *self = same(with_entry(self.entries(), key, value, &|a: &K, b: &K| Option::<V>::is_none(&old) && $is_before(a, b)));
                old
            }
            pub fn remove<Q>(&mut self, key: &Q) -> Option<V> where K: Borrow<Q> {
                let old = same(self.get(key));
                note_built::<Self>();
                *self = same(without_key(self.entries(), key_of::<K, Q, Self>(key)));
                old
            }
            pub fn retain<F: FnMut(&K, &mut V) -> bool>(&mut self, mut keep: F) {
                *self = same(replace(self, Self::new()).into_iter().filter_map(|(key, mut value)| if keep(&key, &mut value) { Some((key, value)) } else { None }).collect::<Vec<(K, V)>>())
            }
            pub fn entry(&mut self, key: K) -> Entry<Self, K> {
                // It makes room for the key, whether or not that is then inserted.
                note_built::<Self>();
                if self.contains_key::<K>(&key) { Entry::Occupied(OccupiedEntry(self, key)) } else { Entry::Vacant(VacantEntry(self, key)) }
            }
        }
        impl<K: $bound, V> VacantEntry<$map<K, V>, K> {
            pub fn insert(self, value: V) -> &mut V { self.0.insert(copy(&self.1), value); self.0.at_key(&self.1) }
        }
        impl<K: $bound, V> OccupiedEntry<$map<K, V>, K> {
            pub fn get(&self) -> &V { &self.0[&self.1] }
            pub fn get_mut(&mut self) -> &mut V { self.0.at_key(&self.1) }
            pub fn into_mut(self) -> &mut V { self.0.at_key(&self.1) }
            pub fn insert(&mut self, value: V) -> V { replace(self.get_mut(), value) }
            pub fn remove(self) -> V { self.0.remove::<K>(&self.1).unwrap() }
        }
        impl<K: $bound, V> Entry<$map<K, V>, K> {
            pub fn or_insert_with<F: FnOnce() -> V>(self, make: F) -> &mut V {
                match self { Entry::Occupied(own) => own.into_mut(), Entry::Vacant(own) => own.insert(make()) }
            }
            pub fn or_insert(self, value: V) -> &mut V { self.or_insert_with(|| value) }
            pub fn or_default(self) -> &mut V where V: Default { self.or_insert_with(V::default) }
            pub fn and_modify<F: FnOnce(&mut V)>(mut self, change: F) -> Self { if let Entry::Occupied(own) = &mut self { change(own.get_mut()) } self }
        }
        impl<K, V> Default for $map<K, V> { fn default() -> Self { Self::new() } }
        impl<K: Clone, V: Clone $(, $hasher: Clone)?> Clone for $map<K, V $(, $hasher)?> { fn clone(&self) -> Self { plain(copy(self)) } }
        impl<K: Borrow<Q>, Q, V> Index<&Q> for $map<K, V> { type Output = V; fn index(&self, key: &Q) -> &V { self.get(key).unwrap() } }
        impl<K, V> IntoIterator for $map<K, V> { type Item = (K, V); type IntoIter = Drain<(K, V)>; fn into_iter(self) -> Drain<(K, V)> { note_map(&self); Drain { rest: same(self) } } }
        impl<K, V $(, $hasher)?> IntoIterator for &$map<K, V $(, $hasher)?> { type Item = (&K, &V); type IntoIter = IntoIter<(&K, &V)>; fn into_iter(self) -> IntoIter<(&K, &V)> { self.iter() } }
        impl<K, V> IntoIterator for &mut $map<K, V> { type Item = (&K, &mut V); type IntoIter = Map<IterMut<(K, V)>, fn(&mut (K, V)) -> (&K, &mut V)>; fn into_iter(self) -> Self::IntoIter { self.iter_mut() } }
        impl<K: $bound, V> Extend<(K, V)> for $map<K, V> { fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, source: I) { note_built::<Self>(); for (key, value) in collected(source) { self.insert(key, value); } } }
        impl<K: $bound, V, const N: usize> From<[(K, V); N]> for $map<K, V> { fn from(array: [(K, V); N]) -> Self { Self::from_iter(array) } }
        impl<K: $bound, V> FromIterator<(K, V)> for $map<K, V> {
            fn from_iter<I: IntoIterator<Item = (K, V)>>(source: I) -> Self {
                let entries = Vec::from_iter(source);
                ensure_plain_key::<K, Self>();
                note_built::<Self>();
                if has_keys_of_map::<Self, (K, V)>(&entries) { return same(entries); }
                let mut map = Self::new();
                map.extend(entries);
                map
            }
        }

        pub struct $set<T $(, $hasher = RandomState)?>;
        impl<T $(, $hasher)?> $set<T $(, $hasher)?> {
            fn members(&self) -> &[T] { same(self) }
            pub fn len(&self) -> usize { length(self.members()) }
            pub fn is_empty(&self) -> bool { !has_first(self.members()) }
            pub fn iter(&self) -> Iter<T> { note_map(self); self.members().iter() }
        }
        impl<T> $set<T> {
            pub fn new() -> Self { same(empty::<T>()) }
            pub fn contains<Q>(&self, wanted: &Q) -> bool where T: Borrow<Q> { let wanted = key_of::<T, Q, Self>(wanted); self.members().iter().any(|x| equal(x, wanted)) }
            pub fn clear(&mut self) { *self = Self::new() }
            pub fn is_superset(&self, other: &Self) -> bool { other.is_subset(self) }
            pub fn is_disjoint(&self, other: &Self) -> bool { !self.members().iter().any(|x| other.contains::<T>(x)) }
            pub fn retain<F: FnMut(&T) -> bool>(&mut self, mut keep: F) { *self = same(replace(self, Self::new()).into_iter().filter(|x| keep(x)).collect::<Vec<T>>()) }
            pub fn is_subset(&self, other: &Self) -> bool { self.members().iter().all(|x| other.contains::<T>(x)) }
            pub fn insert(&mut self, new: T) -> bool where T: $bound {
                let is_new = !self.contains::<T>(&new);
                note_built::<Self>();
                if is_new { *self = same(with_member(self.members(), new, &$is_before)); }
                is_new
            }
            pub fn remove<Q>(&mut self, old: &Q) -> bool where T: Borrow<Q> {
                let (was_there, old) = (self.contains(old), key_of::<T, Q, Self>(old));
                note_built::<Self>();
                *self = same(self.members().iter().filter(|x| unequal(*x, old)).collect::<Vec<&T>>());
                was_there
            }
        }
        impl<T> Default for $set<T> { fn default() -> Self { Self::new() } }
        impl<T: Clone $(, $hasher: Clone)?> Clone for $set<T $(, $hasher)?> { fn clone(&self) -> Self { plain(copy(self)) } }
        impl<T> IntoIterator for $set<T> { type Item = T; type IntoIter = Drain<T>; fn into_iter(self) -> Drain<T> { note_map(&self); Drain { rest: same(self) } } }
        impl<T $(, $hasher)?> IntoIterator for &$set<T $(, $hasher)?> { type Item = &T; type IntoIter = Iter<T>; fn into_iter(self) -> Iter<T> { self.iter() } }
        impl<T: $bound> Extend<T> for $set<T> { fn extend<I: IntoIterator<Item = T>>(&mut self, source: I) { note_built::<Self>(); for x in collected(source) { self.insert(x); } } }
        impl<T: $bound> FromIterator<T> for $set<T> { fn from_iter<I: IntoIterator<Item = T>>(source: I) -> Self { let mut all = Self::new(); all.extend(source); all } }
        impl<T: $bound, const N: usize> From<[T; N]> for $set<T> { fn from(array: [T; N]) -> Self { Self::from_iter(array) } }
    };
}
fn with_member<T, F: Fn(&T, &T) -> bool>(members: &[T], new: T, is_before: &F) -> Vec<T> {
    match members { [first, rest @ ..] if !is_before(&new, first) => cons(copy(first), with_member(rest, new, is_before)), _ => cons(new, owned(members)) }
}
fn is_less<T: Ord>(a: &T, b: &T) -> bool { T::cmp(a, b).is_lt() }
fn is_anywhere<T>(_: &T, _: &T) -> bool { true }
keyed!(BTreeMap, BTreeSet, Ord, is_less);
keyed!(HashMap, HashSet, Eq, is_anywhere, S);
impl<K, V> HashMap<K, V> { pub fn with_capacity(count: usize) -> Self { make_room::<(K, V)>(count); Self::new() } }
impl<T> HashSet<T> { pub fn with_capacity(count: usize) -> Self { make_room::<T>(count); Self::new() } }
impl<K, V> BTreeMap<K, V> {
    pub fn first_key_value(&self) -> Option<(&K, &V)> { self.iter().next() }
    pub fn last_key_value(&self) -> Option<(&K, &V)> { self.iter().next_back() }
}
impl<T> BTreeSet<T> {
    pub fn first(&self) -> Option<&T> { self.members().first() }
    pub fn last(&self) -> Option<&T> { self.members().last() }
}
impl<K: PartialEq, V: PartialEq> PartialEq for BTreeMap<K, V> { fn eq(&self, other: &Self) -> bool { lists_are_equal(self.entries(), other.entries()) } }
impl<T: PartialEq> PartialEq for BTreeSet<T> { fn eq(&self, other: &Self) -> bool { lists_are_equal(self.members(), other.members()) } }
impl<T> PartialEq for HashSet<T> { fn eq(&self, other: &Self) -> bool { self.len() == other.len() && self.is_subset(other) } }
impl<K, V: PartialEq> PartialEq for HashMap<K, V> {
    fn eq(&self, other: &Self) -> bool { let is_there = |(key, value): &(K, V)| other.get::<K>(key).is_some_and(|own| *value == *own);
        // Any entry may come first, so each comparison that runs the user's code must be safe.
        self.len() == other.len()
            && if is_plain_pair::<V, V>() { self.entries().iter().all(is_there) } else { self.entries().iter().fold(true, |all, entry| is_there(entry) && all) } }
}
