// Slices, arrays, `Vec`, `VecDeque` and `LinkedList`. Each is a list.

fn empty<T>() -> Vec<T>;
fn cons<T>(first: T, rest: Vec<T>) -> Vec<T>;
fn has_first<T>(list: &[T]) -> bool;
fn first_of<T>(list: &[T]) -> T;
fn rest_of<T>(list: &[T]) -> Vec<T>;
fn last_of<T>(list: &[T]) -> T;
fn without_last<T>(list: &[T]) -> Vec<T>;
fn length<T>(list: &[T]) -> usize;
fn append<T>(start: &[T], end: &[T]) -> Vec<T>;
fn reversed<T>(list: &[T]) -> Vec<T>;
fn has_index<T>(list: &[T], index: usize) -> bool;
fn nth<T>(list: &[T], index: usize) -> &T;
fn nth_mut<T>(list: &mut [T], index: usize) -> &mut T;
fn each_of<T, F: FnMut(T) -> bool>(list: &mut Vec<T>, f: &mut F) -> bool;
fn each_back_of<T, F: FnMut(T) -> bool>(list: &mut Vec<T>, f: &mut F) -> bool;
fn array_to_vec<T, const N: usize>(array: [T; N]) -> Vec<T>;
fn reserve<T>(count: usize);
fn make_room<T>(count: usize);
fn owned<T>(list: &[T]) -> Vec<T> { same(list) }
fn set<T>(place: &mut [T], list: Vec<T>) { *same::<&mut [T], &mut Vec<T>>(place) = list; }
fn prefix<T>(list: &[T], count: usize) -> Vec<T> { if has_first(list) && count > 0 { cons(first_of(list), prefix(&rest_of(list), exact_sub(count, 1))) } else { empty() } }
fn suffix<T>(list: &[T], count: usize) -> Vec<T> { if has_first(list) && count > 0 { suffix(&rest_of(list), exact_sub(count, 1)) } else { owned(list) } }
fn after<T>(list: &[T], count: usize) -> Vec<T> {
    if is_known_zero(count) { owned(list) } else if is_known_zero(exact_sub(count, 1)) { rest_of(list) } else { suffix(list, count) }
}
fn reaches<T>(list: &[T], count: usize) -> bool { count == 0 || has_index(list, exact_sub(count, 1)) }
fn repeated<T: Clone>(value: T, count: usize) -> Vec<T> { reserve::<T>(count); copies(plain(value), count) }
fn copies<T>(value: T, count: usize) -> Vec<T> { if count == 0 { empty() } else { cons(copy(&value), copies(value, exact_sub(count, 1))) } }
/// Declines a type whose `Clone` is not a copy.
fn plain<T>(value: T) -> T { if !is_plain_clone::<T>() { not_read::<T>("repeating a") } value }
fn is_plain_clone<T>() -> bool;
fn inserted<T, K: Ord, F: FnMut(&T) -> K>(list: &[T], new: T, key: &mut F) -> Vec<T> {
    if has_first(list) && key(&first_of(list)) < key(&new) { cons(first_of(list), inserted(&rest_of(list), new, key)) } else { cons(new, owned(list)) }
}
fn sorted<T, K: Ord, F: FnMut(&T) -> K>(list: &[T], key: &mut F) -> Vec<T> {
    if has_first(list) { inserted(&sorted(&rest_of(list), key), first_of(list), key) } else { empty() }
}
/// How many elements come before the first that fails the test.
fn leading<T, F: FnMut(&T) -> bool>(list: &[T], test: &mut F) -> usize {
    if has_first(list) && test(&first_of(list)) { exact_add(1, leading(&rest_of(list), test)) } else { 0 }
}
/// Whether some are less, then at most one is equal, and then the rest are greater.
fn is_searchable<T, F: FnMut(&T) -> Ordering>(list: &[T], order: &mut F) -> bool {
    !has_first(list) || if order(&first_of(list)).is_lt() { is_searchable(&rest_of(list), order) } else { rest_of(list).iter().all(|x| order(x).is_gt()) }
}
fn deduplicated<T>(list: &[T]) -> Vec<T> {
    match list {
        [first, rest @ ..] if has_first(rest) && equal(first, &first_of(rest)) => deduplicated(rest),
        [first, rest @ ..] => cons(copy(first), deduplicated(rest)),
        [] => empty(),
    }
}
fn are_equal<A: PartialEq<B>, B>(a: &[A], b: &[B]) -> bool {
    if has_first(a) && has_first(b) { first_of(a) == first_of(b) && are_equal(&rest_of(a), &rest_of(b)) } else { has_first(a) == has_first(b) }
}
fn in_order<T, F: Fn(&T, &T) -> Option<Ordering>>(a: &[T], b: &[T], order: &F) -> Option<Ordering> {
    if !(has_first(a) && has_first(b)) { return Some(has_first(a).cmp(&has_first(b))); }
    match order(&first_of(a), &first_of(b)) { Some(Ordering::Equal) => in_order(&rest_of(a), &rest_of(b), order), other => other }
}
/// Whether `T`'s equality, and its order or hash as `Kind` needs, are the derived ones.
fn is_plain_key<T, Kind>() -> bool;
fn ensure_plain_key<T, Kind>() { if !is_plain_key::<T, Kind>() { not_read::<T>("ordering or hashing by the hand-written traits of") } }

#[derive(Clone)]
pub struct IntoIter<T> { rest: Vec<T> }
pub type Iter<T> = IntoIter<&T>;
/// What empties a list or a map. It has no `Clone`, so `clone` on a reference to one copies the reference.
pub type Drain<T> = draining::IntoIter<T>;
mod draining { pub struct IntoIter<T> { pub(crate) rest: crate::Vec<T> } }
/// For an element, or a reference to one.
fn takes_memory<T>() -> bool;
/// A list of elements with no size may be longer than any that is in memory.
fn promised_by<T>(list: &[T]) -> usize { if takes_memory::<T>() { 0 } else { length(list) } }

macro_rules! walks_a_list {
    ($($ty:ty),*) => {$(
        impl<T> Iterator for $ty {
            type Item = T;
            fn next(&mut self) -> Option<T> { if has_first(&self.rest) { let first = first_of(&self.rest); self.rest = rest_of(&self.rest); Some(first) } else { None } }
            fn each<F: FnMut(T) -> bool>(&mut self, f: &mut F) -> bool { each_of(&mut self.rest, f) }
            fn is_listed(&self) -> bool { true }
            fn promised(&self) -> usize { promised_by(&self.rest) }
            fn count(self) -> usize { length(&self.rest) }
            fn size_hint(&self) -> (usize, Option<usize>) { (self.len(), Some(self.len())) }
        }
        impl<T> DoubleEndedIterator for $ty {
            fn next_back(&mut self) -> Option<T> { self.rest.pop() }
            fn each_back<F: FnMut(T) -> bool>(&mut self, f: &mut F) -> bool { each_back_of(&mut self.rest, f) }
        }
        impl<T> ExactSizeIterator for $ty { fn len(&self) -> usize { length(&self.rest) } }
    )*};
}
walks_a_list!(IntoIter<T>, Drain<T>);

pub struct IterMut<T> { list: &mut [T], at: usize }
impl<T> Iterator for IterMut<T> {
    type Item = &mut T;
    fn is_listed(&self) -> bool { true }
    fn promised(&self) -> usize { promised_by(&*self.list) }
    fn next(&mut self) -> Option<&mut T> { let at = self.at; if has_index(self.list, at) { self.at = exact_add(at, 1); Some(nth_mut(self.list, at)) } else { None } }
    fn each<F: FnMut(&mut T) -> bool>(&mut self, f: &mut F) -> bool {
        if !is_known_zero(self.at) { not_read::<T>("resuming an `iter_mut` over") }
        let (mut rest, mut done) = (owned(self.list), empty());
        let finished = each_of(&mut rest, &mut |mut x| { let goes_on = f(&mut x); done = append(&done, &cons(x, empty())); goes_on });
        self.at = length(&done);
        set(self.list, append(&done, &rest));
        finished
    }
}

impl<T> DoubleEndedIterator for IterMut<T> {
    fn next_back(&mut self) -> Option<&mut T> { not_read::<T>("going backwards along an `iter_mut` over") }
}

pub struct Windows<T>(Vec<T>, usize);
impl<T> Iterator for Windows<T> {
    type Item = &[T];
    fn promised(&self) -> usize { promised_by(&self.0) }
    fn next(&mut self) -> Option<&[T]> {
        if !has_first(&self.0) || !reaches(&self.0, self.1) { return None; }
        let is_pair = is_known_zero(exact_sub(self.1, 2));
        let window = if is_pair { cons(first_of(&self.0), cons(first_of(&rest_of(&self.0)), empty())) } else { prefix(&self.0, self.1) };
        self.0 = rest_of(&self.0);
        Some(same(window))
    }
}

pub trait SliceIndex<T> { type Output; fn of(self, list: &[T]) -> Option<&Self::Output>; fn of_mut(self, list: &mut [T]) -> Option<&mut Self::Output>; }
impl<T> SliceIndex<T> for usize {
    type Output = T;
    fn of(self, list: &[T]) -> Option<&T> { if has_index(list, self) { Some(nth(list, self)) } else { None } }
    fn of_mut(self, list: &mut [T]) -> Option<&mut T> { if has_index(list, self) { Some(nth_mut(list, self)) } else { None } }
}
/// A place, which is read by `part_at` and changed by `with_part`.
fn at_ends<T>(list: &mut [T], ends: (usize, usize)) -> &mut [T];
fn part_at<T>(list: &[T], (start, end): (usize, usize)) -> Vec<T> { prefix(&after(list, start), exact_sub(end, start)) }
fn with_part<T>(list: &[T], (start, end): (usize, usize), part: &[T]) -> Vec<T> { append(&prefix(list, start), &append(part, &after(list, end))) }
macro_rules! slices {
    ($($range:ty, |$this:ident, $list:ident| $of:expr;)*) => {$(
        impl<T> SliceIndex<T> for $range {
            type Output = [T];
            fn of(self, $list: &[T]) -> Option<&[T]> { let $this = self; same::<Option<Vec<T>>, _>($of) }
            fn of_mut(self, list: &mut [T]) -> Option<&mut [T]> {
                let (start, end) = self.within(length(list));
                if is_known_zero(start) && is_known_zero(exact_sub(end, length(list))) { return Some(list); }
                if start <= end && end <= length(list) { Some(at_ends(list, (start, end))) } else { None }
            }
        }
    )*};
}
fn between<T, R: Ends<usize>>(list: &[T], range: R) -> Option<Vec<T>> {
    let (start, end) = range.within(length(list));
    if start <= end && end <= length(list) { Some(part_at(list, (start, end))) } else { None }
}
slices! {
    RangeFull, |range, list| Some(owned(list));
    RangeFrom<usize>, |range, list| if reaches(list, range.start) { Some(after(list, range.start)) } else { None };
    Range<usize>, |range, list| between(list, range);
    RangeTo<usize>, |range, list| between(list, range);
    RangeInclusive<usize>, |range, list| between(list, range);
    RangeToInclusive<usize>, |range, list| between(list, range);
}
impl<T, I: SliceIndex<T>> Index<I> for [T] { type Output = I::Output; fn index(&self, index: I) -> &I::Output { index.of(self).unwrap() } }
impl<T, I: SliceIndex<T>> IndexMut<I> for [T] { fn index_mut(&mut self, index: I) -> &mut I::Output { index.of_mut(self).unwrap() } }

pub trait Joins { type Output; fn start() -> Self::Output; fn add_to(&self, all: &mut Self::Output); }
impl<T: Clone> Joins for Vec<T> { type Output = Vec<T>; fn start() -> Vec<T> { empty() } fn add_to(&self, all: &mut Vec<T>) { all.extend_from_slice(self) } }
impl<T: Clone> Joins for &[T] { type Output = Vec<T>; fn start() -> Vec<T> { empty() } fn add_to(&self, all: &mut Vec<T>) { all.extend_from_slice(self) } }
impl Joins for String { type Output = String; fn start() -> String { String::new() } fn add_to(&self, all: &mut String) { all.push_str(self) } }
impl Joins for &str { type Output = String; fn start() -> String { String::new() } fn add_to(&self, all: &mut String) { all.push_str(self) } }

impl<T> [T] {
    pub fn len(&self) -> usize { length(self) }
    pub fn is_empty(&self) -> bool { !has_first(self) }
    pub fn iter(&self) -> Iter<T> { IntoIter { rest: same(self) } }
    pub fn iter_mut(&mut self) -> IterMut<T> { IterMut { list: self, at: 0 } }
    pub fn get<I: SliceIndex<T>>(&self, index: I) -> Option<&I::Output> { index.of(self) }
    pub fn get_mut<I: SliceIndex<T>>(&mut self, index: I) -> Option<&mut I::Output> { index.of_mut(self) }
    pub fn first(&self) -> Option<&T> { self.get(0usize) }
    pub fn first_mut(&mut self) -> Option<&mut T> { self.get_mut(0usize) }
    pub fn last(&self) -> Option<&T> { if let [.., last] = self { Some(last) } else { None } }
    pub fn last_mut(&mut self) -> Option<&mut T> { if has_first(self) { Some(nth_mut(self, exact_sub(length(self), 1))) } else { None } }
    pub fn split_first(&self) -> Option<(&T, &[T])> { if let [first, rest @ ..] = self { Some((first, rest)) } else { None } }
    pub fn split_last(&self) -> Option<(&T, &[T])> { if let [rest @ .., last] = self { Some((last, rest)) } else { None } }
    pub fn split_at(&self, at: usize) -> (&[T], &[T]) { (&self[..at], &self[at..]) }
    pub fn split_at_mut(&mut self, at: usize) -> (&mut [T], &mut [T]) { (&mut self[..at], &mut self[at..]) }
    pub fn split_first_mut(&mut self) -> Option<(&mut T, &mut [T])> { if let [first, rest @ ..] = self { Some((first, rest)) } else { None } }
    pub fn copy_from_slice(&mut self, source: &[T]) { assert!(self.len() == source.len()); set(self, owned(source)) }
    pub fn windows(&self, size: usize) -> Windows<T> { assert!(size > 0); Windows(owned(self), size) }
    pub fn contains(&self, wanted: &T) -> bool where T: PartialEq { self.iter().any(|x| *x == *wanted) }
    pub fn starts_with(&self, start: &[T]) -> bool where T: PartialEq { self.get(..start.len()).is_some_and(|own| *start == *own) }
    pub fn ends_with(&self, end: &[T]) -> bool where T: PartialEq { end.len() <= self.len() && *end == self[exact_sub(self.len(), end.len())..] }
    pub fn binary_search_by<F: FnMut(&T) -> Ordering>(&self, order: F) -> Result<usize, usize> {
        let mut order = without_effects(order);
        if !is_searchable(self, &mut order) {
            let orders: Vec<Ordering> = self.iter().map(|x| order(x)).collect();
            let at = unknown::<_, usize>("binary_search", &orders).min(self.len());
            return if unknown("is found", &orders) { Ok(at) } else { Err(at) };
        }
        let at = leading(self, &mut |x: &T| order(x).is_lt());
        if self.iter().any(|x| order(x).is_eq()) { Ok(at) } else { Err(at) }
    }
    pub fn binary_search(&self, wanted: &T) -> Result<usize, usize> where T: Ord { self.binary_search_by(|x| T::cmp(x, wanted)) }
    pub fn binary_search_by_key<B: Ord, F: FnMut(&T) -> B>(&self, wanted: &B, key: F) -> Result<usize, usize> {
        let mut orders = (without_effects(key), wanted);
        self.iter().map(|x| B::cmp(&(orders.0)(x), orders.1)).collect::<Vec<Ordering>>().binary_search_by(|order| *order)
    }
    pub fn partition_point<P: FnMut(&T) -> bool>(&self, test: P) -> usize {
        let mut test = without_effects(test);
        let tests: Vec<bool> = self.iter().map(|x| test(x)).collect();
        tests.binary_search_by(|passes| if *passes { Ordering::Less } else { Ordering::Greater }).unwrap_or_else(|at| at)
    }
    pub fn into_vec(self: Box<Self>) -> Vec<T> { same(self) }
    pub fn rotate_left(&mut self, by: usize) { set(self, append(&self[by..], &self[..by])) }
    pub fn rotate_right(&mut self, by: usize) { self.rotate_left(self.len() - by) }
    pub fn fill(&mut self, value: T) where T: Clone { set(self, copies(plain(value), self.len())) }
    pub fn is_sorted(&self) -> bool where T: PartialOrd {
        // The real one may compare pairs after the first that is out of order.
        if !is_plain_key::<T, ()>() && !is_float::<T>() { for pair in self.windows(2) { let _ = pair[0] <= pair[1]; } }
        self.windows(2).all(|pair| pair[0] <= pair[1])
    }
    pub fn to_vec(&self) -> Vec<T> where T: Clone { if is_plain_clone::<T>() { owned(self) } else { self.iter().cloned().collect() } }
    pub fn reverse(&mut self) { set(self, reversed(self)) }
    pub fn swap(&mut self, a: usize, b: usize) { let old = copy(&self[a]); self[a] = copy(&self[b]); self[b] = old; }
    pub fn sort(&mut self) where T: Ord { ensure_plain_key::<T, ()>(); set(self, sorted(self, &mut copy::<T>)) }
    pub fn sort_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, key: F) { ensure_plain_key::<K, ()>(); set(self, sorted(self, &mut without_effects(key))) }
    pub fn sort_unstable(&mut self) where T: Ord { self.sort() }
    pub fn concat(&self) -> T::Output where T: Joins { let mut all = T::start(); for part in self { part.add_to(&mut all); } all }
    pub fn join(&self, separator: &str) -> String where T: Joins<Output = String> {
        let mut all = String::new();
        if let [first, rest @ ..] = self { first.add_to(&mut all); for part in rest { all.push_str(separator); part.add_to(&mut all); } }
        all
    }
}
impl<T: Clone> ToOwned for [T] { type Owned = Vec<T>; fn to_owned(&self) -> Vec<T> { self.to_vec() } }
impl<T> AsRef<[T]> for [T] { fn as_ref(&self) -> &[T] { self } }
impl<T> AsRef<[T]> for Vec<T> { fn as_ref(&self) -> &[T] { self } }
impl<T> AsRef<Vec<T>> for Vec<T> { fn as_ref(&self) -> &Vec<T> { self } }
impl<T> Borrow<[T]> for Vec<T> { fn borrow(&self) -> &[T] { self } }
impl<T> Deref for Vec<T> { type Target = [T]; fn deref(&self) -> &[T] { self } }
impl<T> DerefMut for Vec<T> { fn deref_mut(&mut self) -> &mut [T] { self } }
impl<T: Clone> From<&[T]> for Vec<T> { fn from(list: &[T]) -> Self { list.to_vec() } }
impl<T: Clone, const N: usize> From<&[T; N]> for Vec<T> { fn from(list: &[T; N]) -> Self { list.to_vec() } }
impl<T> From<Box<[T]>> for Vec<T> { fn from(list: Box<[T]>) -> Self { same(list) } }
impl<T, const N: usize> AsRef<[T]> for [T; N] { fn as_ref(&self) -> &[T] { self } }
impl<T> IntoIterator for &[T] { type Item = &T; type IntoIter = Iter<T>; fn into_iter(self) -> Iter<T> { self.iter() } }
impl<T> IntoIterator for &mut [T] { type Item = &mut T; type IntoIter = IterMut<T>; fn into_iter(self) -> IterMut<T> { self.iter_mut() } }
impl<T> IntoIterator for Box<[T]> { type Item = T; type IntoIter = IntoIter<T>; fn into_iter(self) -> IntoIter<T> { IntoIter { rest: same(self) } } }
impl<T> IntoIterator for &Box<[T]> { type Item = &T; type IntoIter = Iter<T>; fn into_iter(self) -> Iter<T> { self.iter() } }
impl<T> IntoIterator for &mut Box<[T]> { type Item = &mut T; type IntoIter = IterMut<T>; fn into_iter(self) -> IterMut<T> { self.iter_mut() } }
impl<T, const N: usize> IntoIterator for [T; N] { type Item = T; type IntoIter = IntoIter<T>; fn into_iter(self) -> IntoIter<T> { IntoIter { rest: array_to_vec(self) } } }
impl<T, const N: usize> IntoIterator for &[T; N] { type Item = &T; type IntoIter = Iter<T>; fn into_iter(self) -> Iter<T> { self.iter() } }
impl<T, const N: usize> IntoIterator for &mut [T; N] { type Item = &mut T; type IntoIter = IterMut<T>; fn into_iter(self) -> IterMut<T> { self.iter_mut() } }
impl<T: Clone, const N: usize> Clone for [T; N] { fn clone(&self) -> Self { plain(copy(self)) } }
impl<T, const N: usize> [T; N] { pub fn as_slice(&self) -> &[T] { self } }

macro_rules! lists_compare {
    ($([$($generics:tt)*] $left:ty, $right:ty;)*) => {$(
        impl<A: PartialEq<B>, B, $($generics)*> PartialEq<$right> for $left { fn eq(&self, other: &$right) -> bool { lists_are_equal::<A, B>(self, other) } }
    )*};
}
fn lists_are_equal<A: PartialEq<B>, B>(a: &[A], b: &[B]) -> bool {
    if is_plain_pair::<A, B>() { equal(a, same(b)) } else { length(a) == length(b) && are_equal(a, b) }
}
/// Whether the two are one type, whose equality is the derived one.
fn is_plain_pair<A, B>() -> bool;
lists_compare! {
    [] [A], [B]; [] Vec<A>, Vec<B>; [] Vec<A>, [B]; [] Vec<A>, &[B]; [] [A], Vec<B>; [] &[A], Vec<B>;
    [const N: usize] Vec<A>, [B; N]; [const N: usize] Vec<A>, &[B; N]; [const N: usize] [A], [B; N];
    [const N: usize] &[A], [B; N]; [const N: usize] [A; N], [B; N]; [const N: usize] [A; N], [B];
}
macro_rules! lists_are_ordered {
    ($($ty:ty),*) => {$(
        impl<T: PartialOrd> PartialOrd for $ty { fn partial_cmp(&self, other: &Self) -> Option<Ordering> { in_order(self, other, &|a: &T, b: &T| T::partial_cmp(a, b)) } }
        impl<T: Ord> Ord for $ty { fn cmp(&self, other: &Self) -> Ordering { in_order(self, other, &|a: &T, b: &T| Some(T::cmp(a, b))).unwrap_or(Ordering::Equal) } }
    )*};
}
lists_are_ordered!([T], Vec<T>);

macro_rules! list {
    ($name:ident, $push:ident, $pop:ident) => {
        pub struct $name<T>;
        impl<T> $name<T> {
            fn list(&self) -> &[T] { same(self) }
            pub fn new() -> Self { same(empty::<T>()) }
            pub fn len(&self) -> usize { length(self.list()) }
            pub fn is_empty(&self) -> bool { !has_first(self.list()) }
            pub fn clear(&mut self) { *self = Self::new() }
            pub fn $push(&mut self, value: T) { *self = same(append(self.list(), &cons(value, empty()))) }
            pub fn $pop(&mut self) -> Option<T> {
                if self.is_empty() { return None; }
                let last = last_of(self.list());
                *self = same(without_last(self.list()));
                Some(last)
            }
            pub fn append(&mut self, other: &mut Self) { *self = same(append(self.list(), other.list())); other.clear() }
        }
        impl<T> Default for $name<T> { fn default() -> Self { Self::new() } }
        impl<T: Clone> Clone for $name<T> { fn clone(&self) -> Self { same(self.list().to_vec()) } }
        impl<T, const N: usize> From<[T; N]> for $name<T> { fn from(array: [T; N]) -> Self { same(array_to_vec(array)) } }
        impl<T> IntoIterator for $name<T> { type Item = T; type IntoIter = IntoIter<T>; fn into_iter(self) -> IntoIter<T> { IntoIter { rest: same(self) } } }
        impl<T> IntoIterator for &$name<T> { type Item = &T; type IntoIter = Iter<T>; fn into_iter(self) -> Iter<T> { self.list().iter() } }
        impl<T> IntoIterator for &mut $name<T> { type Item = &mut T; type IntoIter = IterMut<T>; fn into_iter(self) -> IterMut<T> { IterMut { list: same(self), at: 0 } } }
        impl<T> Extend<T> for $name<T> { fn extend<I: IntoIterator<Item = T>>(&mut self, source: I) { for x in collected(source) { self.$push(x); } } }
        impl<T: Copy> Extend<&T> for $name<T> { fn extend<I: IntoIterator<Item = &T>>(&mut self, source: I) { for x in collected(source) { self.$push(plain(copy(x))); } } }
        impl<T> FromIterator<T> for $name<T> { fn from_iter<I: IntoIterator<Item = T>>(source: I) -> Self { let mut all = Self::new(); for x in collected(source) { all.$push(x); } all } }
    };
}
macro_rules! sequence {
    ($name:ident, $push:ident, $pop:ident) => {
        list!($name, $push, $pop);
        impl<T> $name<T> {
            pub fn with_capacity(count: usize) -> Self { reserve::<T>(count); Self::new() }
            pub fn reserve(&mut self, more: usize) { make_room::<T>(exact_add(more, promised_by(same::<&Self, &[T]>(&*self)))) }
            pub fn shrink_to_fit(&mut self) {}
            pub fn resize(&mut self, count: usize, value: T) where T: Clone {
                if count <= self.len() { return self.truncate(count); }
                // The capacity is for the old elements too, but only more than a modest number of new ones can overflow it.
                let more = exact_sub(count, self.len());
                if is_length(more) { make_room::<T>(more) } else if more > 1 << 32 { reserve::<T>(count) }
                *self = same(append(self.list(), &copies(plain(value), more)))
            }
            pub fn retain_mut<F: FnMut(&mut T) -> bool>(&mut self, mut keep: F) {
                *self = replace(self, Self::new()).into_iter().filter_map(|mut x| if keep(&mut x) { Some(x) } else { None }).collect()
            }
            pub fn truncate(&mut self, count: usize) { *self = same(prefix(self.list(), count)) }
            pub fn split_off(&mut self, at: usize) -> Self { let end = owned(&self.list()[at..]); self.truncate(at); same(end) }
            pub fn insert(&mut self, at: usize, value: T) { let mut end = self.split_off(at); self.$push(value); self.append(&mut end) }
            pub fn retain<F: FnMut(&T) -> bool>(&mut self, mut keep: F) { *self = replace(self, Self::new()).into_iter().filter(|x| keep(x)).collect() }
            pub fn drain<R: Ends<usize>>(&mut self, range: R) -> Drain<T> {
                let (start, end) = range.within(self.len());
                if is_known_zero(start) && is_known_zero(exact_sub(end, self.len())) { return Drain { rest: same(replace(self, Self::new())) }; }
                let rest = owned(&self.list()[start..end]);
                *self = same(append(&prefix(self.list(), start), &after(self.list(), end)));
                Drain { rest }
            }
        }
    };
}
sequence!(Vec, push, pop);
sequence!(VecDeque, push_back, pop_back);
list!(LinkedList, push_back, pop_back);
impl<T> Vec<T> {
    pub fn as_slice(&self) -> &[T] { self }
    pub fn as_mut_slice(&mut self) -> &mut [T] { self }
    pub fn into_boxed_slice(self) -> Box<[T]> { same(self) }
    pub fn extend_from_slice(&mut self, other: &[T]) where T: Clone { *self = append(self, &other.to_vec()) }
    pub fn remove(&mut self, at: usize) -> T { let old = copy(&self[at]); *self = append(&prefix(self, at), &after(self, exact_add(at, 1))); old }
    pub fn swap_remove(&mut self, at: usize) -> T { self.swap(at, self.len() - 1); self.pop().unwrap() }
    pub fn pop_if(&mut self, test: impl FnOnce(&mut T) -> bool) -> Option<T> { if self.last_mut().is_some_and(test) { self.pop() } else { None } }
    pub fn dedup(&mut self) where T: PartialEq { if !is_plain_pair::<T, T>() { not_read::<T>("`dedup` by the hand-written equality of") } *self = deduplicated(self) }
}
macro_rules! queue {
    ($($name:ident),*) => {$(
        impl<T> $name<T> {
            pub fn push_front(&mut self, value: T) { *self = same(append(&cons(value, empty()), self.list())) }
            pub fn pop_front(&mut self) -> Option<T> { let first = copy(self.front()?); *self = same(rest_of(self.list())); Some(first) }
            pub fn front_mut(&mut self) -> Option<&mut T> { same::<_, &mut [T]>(self).first_mut() }
            pub fn back_mut(&mut self) -> Option<&mut T> { same::<_, &mut [T]>(self).last_mut() }
            pub fn iter_mut(&mut self) -> IterMut<T> { self.into_iter() }
            pub fn front(&self) -> Option<&T> { self.list().first() }
            pub fn back(&self) -> Option<&T> { self.list().last() }
            pub fn iter(&self) -> Iter<T> { self.list().iter() }
            pub fn contains(&self, wanted: &T) -> bool where T: PartialEq { self.list().contains(wanted) }
        }
        impl<T: PartialEq> PartialEq for $name<T> { fn eq(&self, other: &Self) -> bool { lists_are_equal(self.list(), other.list()) } }
    )*};
}
queue!(VecDeque, LinkedList);
impl<T> VecDeque<T> { pub fn get(&self, at: usize) -> Option<&T> { self.list().get(at) } }
impl<T> From<Vec<T>> for VecDeque<T> { fn from(list: Vec<T>) -> Self { same(list) } }
impl<T> From<VecDeque<T>> for Vec<T> { fn from(list: VecDeque<T>) -> Self { same(list) } }
impl<T> Index<usize> for VecDeque<T> { type Output = T; fn index(&self, at: usize) -> &T { &self.list()[at] } }
impl<T> IndexMut<usize> for VecDeque<T> { fn index_mut(&mut self, at: usize) -> &mut T { &mut same::<_, &mut [T]>(self)[at] } }
