// Iterators. Every consumer goes through `each`, which gives elements to a closure until that says
// to stop, and says whether it never did. So a chain of adapters is one walk over its list.

pub trait IntoIterator { type Item; type IntoIter: Iterator<Item = Self::Item>; fn into_iter(self) -> Self::IntoIter; }
impl<I: Iterator> IntoIterator for I { type Item = I::Item; type IntoIter = I; fn into_iter(self) -> I { self } }
fn into_iterator<I: IntoIterator>(source: I) -> I::IntoIter { source.into_iter() }
/// Collecting asks an iterator for its size, at the start and after any element, and makes room for that.
fn collected<I: IntoIterator>(source: I) -> I::IntoIter { let source = source.into_iter(); source.hint(); make_promised_room(&source); source }
fn ensure_modest_size<I, T>();
fn make_promised_room<I: Iterator>(source: &I) { ensure_modest_size::<I, I::Item>(); let count = source.promised(); if !is_known_zero(count) { make_room::<I::Item>(count) } }
fn is_in_memory<T>(count: T) -> bool;
fn beyond_memory(count: usize) -> usize { if is_in_memory(count) { 0 } else { count } }
fn fewer(a: usize, b: usize) -> usize { if is_known_zero(a) || is_known_zero(b) { 0 } else { Ord::min(a, b) } }
fn is_collecting() -> bool;
pub trait FromIterator<A> { fn from_iter<I: IntoIterator<Item = A>>(source: I) -> Self; }
pub trait Extend<A> { fn extend<I: IntoIterator<Item = A>>(&mut self, source: I); }
pub trait Sum<A = Self> { fn sum<I: Iterator<Item = A>>(source: I) -> Self; }
pub trait Product<A = Self> { fn product<I: Iterator<Item = A>>(source: I) -> Self; }
pub trait ExactSizeIterator: Iterator { fn len(&self) -> usize; }

pub trait Iterator {
    type Item;
    fn next(&mut self) -> Option<Self::Item>;
    fn each<F: FnMut(Self::Item) -> bool>(&mut self, f: &mut F) -> bool {
        while let Some(x) = self.next() { self.hint(); if !f(x) { return false; } }
        true
    }
    fn size_hint(&self) -> (usize, Option<usize>) { if is_own::<Self>() { (0, None) } else { not_read::<Self>("the `size_hint` of") } }
    fn hint(&self) {
        if is_collecting() && is_own::<Self>() { make_room::<Self::Item>(self.size_hint().0) }
    }

    /// How many elements, beyond those in memory, its size may promise before it has made any.
    fn promised(&self) -> usize { 0 }
    /// A walk that began by skipping has come to the end.
    fn note_overrun(&mut self) {}
    /// The real one may pass over this many elements at once, and so count further than a walk has time to.
    fn before_skipping(&self, _: usize) {}
    /// Whether it is no longer than some list.
    fn is_listed(&self) -> bool { false }
    fn map<B, F: FnMut(Self::Item) -> B>(self, f: F) -> Map<Self, F> { Map(self, f) }
    fn filter<P: FnMut(&Self::Item) -> bool>(self, test: P) -> Filter<Self, P> { Filter(self, test) }
    fn filter_map<B, F: FnMut(Self::Item) -> Option<B>>(self, f: F) -> FilterMap<Self, F> { FilterMap(self, f) }
    fn flat_map<U: IntoIterator, F: FnMut(Self::Item) -> U>(self, f: F) -> Flatten<Map<Self, F>, U::IntoIter> { Flatten(Map(self, f), false, PhantomData) }
    fn flatten(self) -> Flatten<Self, <Self::Item as IntoIterator>::IntoIter> where Self::Item: IntoIterator { Flatten(self, false, PhantomData) }
    fn chain<U: IntoIterator<Item = Self::Item>>(self, other: U) -> Chain<Self, U::IntoIter> { Chain(self, other.into_iter(), false, false) }
    fn zip<U: IntoIterator>(self, other: U) -> Zip<Self, U::IntoIter> { Zip(unwatched(self), unwatched(other.into_iter())) }
    fn peekable(self) -> Peekable<Self> { peekable(self) }
    fn inspect<F: FnMut(&Self::Item)>(self, f: F) -> Inspect<Self, F> { Inspect(self, f) }
    fn map_while<B, F: FnMut(Self::Item) -> Option<B>>(self, f: F) -> MapWhile<Self, F> { MapWhile(self, f) }
    fn scan<S, B, F: FnMut(&mut S, Self::Item) -> Option<B>>(self, first: S, f: F) -> Scan<Self, S, F> { Scan(self, first, f) }
    fn enumerate(self) -> Enumerate<Self> { Enumerate(self, 0, false) }
    fn skip(self, count: usize) -> Skip<Self> { Skip(unwatched(self), count) }
    fn take(self, count: usize) -> Take<Self> { Take(self, count, false) }
    fn take_while<P: FnMut(&Self::Item) -> bool>(self, test: P) -> TakeWhile<Self, P> { TakeWhile(self, test, false) }
    fn skip_while<P: FnMut(&Self::Item) -> bool>(self, test: P) -> SkipWhile<Self, P> { SkipWhile(self, test, false) }
    fn rev(self) -> Rev<Self> { Rev(self) }
    fn by_ref(&mut self) -> &mut Self { self }
    fn cloned<T: Clone>(self) -> Map<Self, fn(&T) -> T> where Self: Iterator<Item = &T> { Map(self, T::clone) }
    fn copied<T>(self) -> Map<Self, fn(&T) -> T> where Self: Iterator<Item = &T> { Map(self, copy) }
    fn collect<B: FromIterator<Self::Item>>(self) -> B { B::from_iter(self) }
    fn sum<S: Sum<Self::Item>>(self) -> S { S::sum(self) }
    fn product<P: Product<Self::Item>>(self) -> P { P::product(self) }
    fn count(self) -> usize { self.fold(0usize, |count, _| count + 1) }
    fn last(self) -> Option<Self::Item> { self.fold(None, |_, x| Some(x)) }
    fn nth(&mut self, index: usize) -> Option<Self::Item> { ensure_owned::<Self>(); Skip(self, index).next() }
    fn for_each<F: FnMut(Self::Item)>(mut self, mut f: F) { self.each(&mut |x| { f(x); true }); }
    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, first: B, mut f: F) -> B {
        let mut so_far = first;
        self.each(&mut |x| { so_far = f(copy(&so_far), x); true });
        so_far
    }
    fn try_fold<B, F: FnMut(B, Self::Item) -> R, R: Try<Output = B>>(&mut self, first: B, mut f: F) -> R {
        let mut so_far = first;
        for x in self {
            let result = f(copy(&so_far), x);
            match copy(&result).split() { Ok(next) => so_far = next, Err(_) => return result }
        }
        R::of_output(so_far)
    }
    fn try_for_each<F: FnMut(Self::Item) -> R, R: Try<Output = ()>>(&mut self, mut f: F) -> R { self.try_fold((), |(), x| f(x)) }
    fn reduce<F: FnMut(Self::Item, Self::Item) -> Self::Item>(mut self, f: F) -> Option<Self::Item> {
        let first = self.next()?;
        Some(self.fold(first, f))
    }
    fn all<F: FnMut(Self::Item) -> bool>(&mut self, mut test: F) -> bool { self.each(&mut test) }
    fn any<F: FnMut(Self::Item) -> bool>(&mut self, mut test: F) -> bool { !self.each(&mut |x| !test(x)) }
    fn find<P: FnMut(&Self::Item) -> bool>(&mut self, mut test: P) -> Option<Self::Item> { self.find_map(|x| if test(&x) { Some(x) } else { None }) }
    fn find_map<B, F: FnMut(Self::Item) -> Option<B>>(&mut self, mut f: F) -> Option<B> {
        let mut found = None;
        self.each(&mut |x| { let result = f(x); if result.is_some() { found = result; false } else { true } });
        found
    }
    fn position<P: FnMut(Self::Item) -> bool>(&mut self, mut test: P) -> Option<usize> {
        let mut index = 0usize;
        if self.each(&mut |x| if test(x) { false } else { index = exact_add(index, 1); true }) { None } else { Some(index) }
    }
    fn max(self) -> Option<Self::Item> where Self::Item: Ord {
        if is_integer::<Self::Item>() { extreme(self, least(), true) } else { note_ordered::<Self::Item>(); self.max_by(|a, b| Ord::cmp(a, b)) }
    }
    fn min(self) -> Option<Self::Item> where Self::Item: Ord {
        if is_integer::<Self::Item>() { extreme(self, greatest(), false) } else { note_ordered::<Self::Item>(); self.min_by(|a, b| Ord::cmp(a, b)) }
    }
    fn max_by<F: FnMut(&Self::Item, &Self::Item) -> Ordering>(self, mut order: F) -> Option<Self::Item> { self.reduce(|a, b| if order(&a, &b).is_gt() { a } else { b }) }
    fn min_by<F: FnMut(&Self::Item, &Self::Item) -> Ordering>(self, mut order: F) -> Option<Self::Item> { self.reduce(|a, b| if order(&a, &b).is_gt() { b } else { a }) }
    fn max_by_key<B: Ord, F: FnMut(&Self::Item) -> B>(self, mut key: F) -> Option<Self::Item> { Some(self.map(|x| (key(&x), x)).max_by(|a, b| B::cmp(&a.0, &b.0))?.1) }
    fn min_by_key<B: Ord, F: FnMut(&Self::Item) -> B>(self, mut key: F) -> Option<Self::Item> { Some(self.map(|x| (key(&x), x)).min_by(|a, b| B::cmp(&a.0, &b.0))?.1) }
    fn partition<B: Default + Extend<Self::Item>, F: FnMut(&Self::Item) -> bool>(self, mut test: F) -> (B, B) {
        let (mut yes, mut no) = (B::default(), B::default());
        for x in self { if test(&x) { yes.extend(Some(x)) } else { no.extend(Some(x)) } }
        (yes, no)
    }
    fn unzip<A, B, L: Default + Extend<A>, R: Default + Extend<B>>(self) -> (L, R) where Self: Iterator<Item = (A, B)> {
        if is_own::<L>() || is_own::<R>() { not_read::<(L, R)>("`unzip` into") }
        let (mut left, mut right) = (L::default(), R::default());
        Collector(|(a, b): (A, B)| { left.extend(Some(a)); right.extend(Some(b)) }).extend(self);
        (left, right)
    }
    fn is_sorted(mut self) -> bool where Self::Item: PartialOrd {
        note_ordered::<Self::Item>();
        let Some(mut last) = self.next() else { return true };
        self.all(|x| replace(&mut last, copy(&x)) <= x)
    }
    fn eq<I: IntoIterator>(mut self, other: I) -> bool where Self::Item: PartialEq<I::Item> {
        let mut other = unwatched(other.into_iter());
        self = unwatched(self);
        self.all(|x| other.next().is_some_and(|y| x == y)) && other.next().is_none()
    }
}

/// For an iterator that the real `std` may take more or fewer elements from, where it knows its length.
fn unwatched<I>(source: I) -> I { ensure_owned::<I>(); without_effects(source) }
fn ensure_owned<I>() { if borrows_iterator::<I>() { not_read::<I>("`zip`, `skip`, `nth` or `eq` on the borrowed iterator") } }
fn borrows_iterator<I>() -> bool;
fn is_irregular<I>() -> bool;
/// Zero for any other type.
fn array_length<T>() -> usize;
fn has_own_iterator<T>() -> bool;
/// Flattening arrays promises all of their elements.
fn promised_in_arrays<I: Iterator>(arrays: &I) -> usize {
    let length = array_length::<I::Item>();
    if is_known_zero(length) { return 0; }
    if has_own_iterator::<I>() { not_read::<I>("collecting the flattened arrays of") }
    exact_mul(arrays.promised(), length)
}
/// Whether an `enumerate` is part of it.
fn may_count<I>() -> bool;
/// Whether a `skip` or a `flatten` in it would be seen to run early, as it does when a joined iterator advances its parts.
fn may_skip_unasked<I>() -> bool;
fn note_ordered<T>();

struct Collector<F>(F);
impl<F> Collector<F> { fn extend<I: Iterator>(mut self, source: I) where F: FnMut(I::Item) { for x in collected(source) { (self.0)(x) } } }

fn extreme<I: Iterator>(mut source: I, neutral: I::Item, is_max: bool) -> Option<I::Item> {
    let (mut seen, mut best) = (false, neutral);
    source.each(&mut |x| { seen = true; best = if at_most(&best, &x) { if is_max { x } else { copy(&best) } } else if is_max { copy(&best) } else { x }; true });
    if seen { Some(best) } else { None }
}

pub trait DoubleEndedIterator: Iterator {
    fn next_back(&mut self) -> Option<Self::Item>;
    fn each_back<F: FnMut(Self::Item) -> bool>(&mut self, f: &mut F) -> bool {
        while let Some(x) = self.next_back() { self.hint(); if !f(x) { return false; } }
        true
    }
    fn rfold<B, F: FnMut(B, Self::Item) -> B>(self, first: B, f: F) -> B { Rev(self).fold(first, f) }
}

impl<T: Integer> Sum for T { fn sum<I: Iterator<Item = T>>(source: I) -> T { let mut total: T = number(0); for x in source { total += x; } total } }
impl<T: Integer> Sum<&T> for T { fn sum<I: Iterator<Item = &T>>(source: I) -> T { let mut total: T = number(0); for x in source { total += *x; } total } }
impl<T: Integer> Product for T { fn product<I: Iterator<Item = T>>(source: I) -> T { source.fold(number::<T>(1), |a, b| a * b) } }
impl<T: Integer> Product<&T> for T { fn product<I: Iterator<Item = &T>>(source: I) -> T { source.fold(number::<T>(1), |a, b| a * *b) } }
impl<A, T: Sum<A>> Sum<Option<A>> for Option<T> { fn sum<I: Iterator<Item = Option<A>>>(source: I) -> Self { until_failure(source, |all| T::sum(all)) } }
impl<A, E, T: Sum<A>> Sum<Result<A, E>> for Result<T, E> { fn sum<I: Iterator<Item = Result<A, E>>>(source: I) -> Self {
    let mut error = None;
    until_failure(source.map(|x| noting(x, &mut error)), |all| T::sum(all)).ok_or_else(|| error.unwrap())
} }
impl<A, T: FromIterator<A>> FromIterator<Option<A>> for Option<T> {
    fn from_iter<I: IntoIterator<Item = Option<A>>>(source: I) -> Self { until_failure(source.into_iter(), |all| T::from_iter(all)) }
}
impl<A, E, T: FromIterator<A>> FromIterator<Result<A, E>> for Result<T, E> {
    fn from_iter<I: IntoIterator<Item = Result<A, E>>>(source: I) -> Self {
        let mut error = None;
        let all = until_failure(source.into_iter().map(|x| noting(x, &mut error)), |all| T::from_iter(all));
        match all { Some(all) => Ok(all), None => Err(error.unwrap()) }
    }
}
fn noting<A, E>(result: Result<A, E>, error: &mut Option<E>) -> Option<A> { match result { Ok(x) => Some(x), Err(e) => { *error = Some(e); None } } }
fn until_failure<A, T, I: Iterator<Item = Option<A>>, F: FnOnce(Successes<I>) -> T>(source: I, consume: F) -> Option<T> {
    let mut failed = false;
    let all = consume(Successes(source, &mut failed));
    if failed { None } else { Some(all) }
}

fn first_of_each<I: Iterator>(source: &mut I) -> Option<I::Item> { let mut first = None; source.each(&mut |x| { first = Some(x); false }); first }
fn last_of_each<I: DoubleEndedIterator>(source: &mut I) -> Option<I::Item> { let mut last = None; source.each_back(&mut |x| { last = Some(x); false }); last }

macro_rules! adapter {
    ($name:ident<$($parameter:ident),*>($($field:ty),*) [$($generics:tt)*] -> $item:ty, |$this:ident, $f:ident| $each:expr $(, also $second:tt)? $(, as long as $same:tt)? $(, noting in $flag:tt)? $(, counting in $counter:tt)? $(, skipping $skipped:tt)? $(, hiding $inner:ty)? $(, joining $parts:ty)? $(, promising $promised:expr)?) => {
        #[derive(Clone)]
        pub struct $name<$($parameter),*>($($field),*);
        impl<$($generics)*> Iterator for $name<$($parameter),*> {
            type Item = $item;
            fn next(&mut self) -> Option<$item> { first_of_each(self) }
            fn each<Then: FnMut($item) -> bool>(&mut self, $f: &mut Then) -> bool { let $this = self; $each }
            fn hint(&self) { self.0.hint(); $(self.$second.hint())? }
            fn note_overrun(&mut self) { self.0.note_overrun(); $(self.$second.note_overrun();)? $(self.$flag = true;)? }
            fn before_skipping(&self, count: usize) {
                $(let count = exact_add(count, self.$skipped);)?
                $(assert!(self.0.is_listed() || exact_add(self.$counter, count) <= isize::MAX as usize);)?
                $(if may_count::<$inner>() { assert!(count <= isize::MAX as usize) })?
                $(if may_skip_unasked::<$parts>() { not_read::<$parts>("skipping along") })?
                self.0.before_skipping(count);
                $(self.$second.before_skipping(count))?
            }
            $(fn promised(&self) -> usize { let $this = self; $promised })?
            $(fn is_listed(&self) -> bool { self.$same.is_listed() })?
            $(fn size_hint(&self) -> (usize, Option<usize>) { self.$same.size_hint() })?
        }
    };
}
adapter!(Map<I, F>(I, F) [B, I: Iterator, F: FnMut(I::Item) -> B] -> B, |it, f| it.0.each(&mut |x| f((it.1)(x))), as long as 0, promising it.0.promised());
adapter!(Filter<I, P>(I, P) [I: Iterator, P: FnMut(&I::Item) -> bool] -> I::Item, |it, f| it.0.each(&mut |x| if (it.1)(&x) { f(x) } else { true }));
adapter!(FilterMap<I, F>(I, F) [B, I: Iterator, F: FnMut(I::Item) -> Option<B>] -> B, |it, f| it.0.each(&mut |x| match (it.1)(x) { Some(y) => f(y), None => true }));
adapter!(Rev<I>(I) [I: DoubleEndedIterator] -> I::Item, |it, f| it.0.each_back(f), as long as 0, promising it.0.promised());
adapter!(Enumerate<I>(I, usize, bool) [I: Iterator] -> (usize, I::Item), |it, f| {
    // The real one does not count what it skipped on its way to the end, so nothing may come after that.
    it.0.each(&mut |x| { assert!(!it.2); let index = it.1; it.1 = exact_add(index, 1); f((index, x)) })
}, as long as 0, noting in 2, counting in 1, promising it.0.promised());
adapter!(Skip<I>(I, usize) [I: Iterator] -> I::Item, |it, f| {
    let skipped = replace(&mut it.1, 0);
    it.0.before_skipping(skipped);
    let mut left = skipped;
    let finished = it.0.each(&mut |x| if left > 0 { left = exact_sub(left, 1); true } else { f(x) });
    if is_irregular::<I>() && finished && skipped > 0 { it.0.note_overrun() }
    finished
}, skipping 1, promising it.0.promised());
adapter!(SkipWhile<I, P>(I, P, bool) [I: Iterator, P: FnMut(&I::Item) -> bool] -> I::Item, |it, f| it.0.each(&mut |x| { it.2 = it.2 || !(it.1)(&x); !it.2 || f(x) }));
adapter!(Chain<A, B>(A, B, bool, bool) [A: Iterator, B: Iterator<Item = A::Item>] -> A::Item, |it, f| {
    it.2 = it.2 || it.0.each(f);
    it.2 && (it.3 || it.1.each(f))
}, also 1, joining Self, promising Ord::max(it.0.promised(), it.1.promised()));
// Its type names the inner iterator, for whatever looks there for a part.
adapter!(Flatten<I, J>(I, bool, PhantomData<J>) [J, U: IntoIterator, I: Iterator<Item = U>] -> U::Item, |it, f| {
    // The inner iterator of a walk that stopped is not kept.
    if replace(&mut it.1, true) { not_read::<I>("resuming a flattened") }
    it.0.each(&mut |inner| { let mut inner = inner.into_iter(); if is_collecting() { inner.hint(); make_promised_room(&inner) } inner.each(f) })
}, hiding J, joining Self, promising promised_in_arrays(&it.0));
adapter!(Zip<A, B>(A, B) [A: Iterator, B: Iterator] -> (A::Item, B::Item), |it, f| {
    let mut ended = false;
    it.0.each(&mut |x| match it.1.next() { Some(y) => { it.1.hint(); f((x, y)) } None => { ended = true; false } }) || ended
}, also 1, promising fewer(it.0.promised(), it.1.promised()));
adapter!(Take<I>(I, usize, bool) [I: Iterator] -> I::Item, |it, f| {
    // Whether the end of its source counts as an element depends on the consumer, so it may not be resumed there.
    assert!(!it.2);
    let mut stopped = false;
    it.2 = it.1 > 0 && it.0.each(&mut |x| { it.1 = exact_sub(it.1, 1); if f(x) { it.1 > 0 } else { stopped = true; false } });
    !stopped
}, promising fewer(it.0.promised(), beyond_memory(it.1)));
adapter!(TakeWhile<I, P>(I, P, bool) [I: Iterator, P: FnMut(&I::Item) -> bool] -> I::Item, |it, f| {
    it.2 || it.0.each(&mut |x| if (it.1)(&x) { f(x) } else { it.2 = true; false }) || it.2
});
adapter!(Successes<I>(I, &mut bool) [A, I: Iterator<Item = Option<A>>] -> A, |it, f| {
    let mut ended = false;
    it.0.each(&mut |x| match x { Some(x) => f(x), None => { *it.1 = true; ended = true; false } }) || ended
});

macro_rules! reversible {
    ($ty:ty, [$($generics:tt)*], |$this:ident, $f:ident| $each:expr) => {
        impl<$($generics)*> DoubleEndedIterator for $ty {
            fn next_back(&mut self) -> Option<Self::Item> { last_of_each(self) }
            fn each_back<Sink: FnMut(Self::Item) -> bool>(&mut self, $f: &mut Sink) -> bool { let $this = self; $each }
        }
    };
}
reversible!(Map<I, F>, [B, I: DoubleEndedIterator, F: FnMut(I::Item) -> B], |it, f| it.0.each_back(&mut |x| f((it.1)(x))));
reversible!(Filter<I, P>, [I: DoubleEndedIterator, P: FnMut(&I::Item) -> bool], |it, f| it.0.each_back(&mut |x| if (it.1)(&x) { f(x) } else { true }));
reversible!(FilterMap<I, F>, [B, I: DoubleEndedIterator, F: FnMut(I::Item) -> Option<B>], |it, f| it.0.each_back(&mut |x| match (it.1)(x) { Some(y) => f(y), None => true }));
reversible!(Enumerate<I>, [I: DoubleEndedIterator + ExactSizeIterator], |it, f| {
    if is_irregular::<I>() { not_read::<I>("counting backwards along") }
    let mut index = exact_add(it.1, it.0.len());
    it.0.each_back(&mut |x| { index = exact_sub(index, 1); f((index, x)) })
});
reversible!(Rev<I>, [I: DoubleEndedIterator], |it, f| it.0.each(f));
reversible!(Chain<A, B>, [A: DoubleEndedIterator, B: DoubleEndedIterator<Item = A::Item>], |it, f| {
    it.3 = it.3 || it.1.each_back(f);
    it.3 && (it.2 || it.0.each_back(f))
});
impl<B, I: ExactSizeIterator, F: FnMut(I::Item) -> B> ExactSizeIterator for Map<I, F> { fn len(&self) -> usize { self.0.len() } }

impl<I: ExactSizeIterator + DoubleEndedIterator> ExactSizeIterator for Rev<I> { fn len(&self) -> usize { self.0.len() } }
impl<I: ExactSizeIterator> ExactSizeIterator for Enumerate<I> { fn len(&self) -> usize { self.0.len() } }

macro_rules! iterates_through {
    ($($pointer:ty),*) => {$(
        impl<I: Iterator> Iterator for $pointer {
            type Item = I::Item;
            fn next(&mut self) -> Option<I::Item> { I::next(&mut **self) }
            fn each<F: FnMut(I::Item) -> bool>(&mut self, f: &mut F) -> bool { I::each(&mut **self, f) }
            fn nth(&mut self, index: usize) -> Option<I::Item> { ensure_owned::<Self>(); I::nth(&mut **self, index) }
            fn size_hint(&self) -> (usize, Option<usize>) { I::size_hint(&**self) }
            fn hint(&self) { I::hint(&**self) }
            fn promised(&self) -> usize { I::promised(&**self) }
            fn note_overrun(&mut self) { I::note_overrun(&mut **self) }
            fn before_skipping(&self, count: usize) { I::before_skipping(&**self, count) }
        }
        impl<I: DoubleEndedIterator> DoubleEndedIterator for $pointer { fn next_back(&mut self) -> Option<I::Item> { I::next_back(&mut **self) } }
        impl<I: ExactSizeIterator> ExactSizeIterator for $pointer { fn len(&self) -> usize { I::len(&**self) } }
    )*};
}
iterates_through!(&mut I, Box<I>);

pub fn once<T>(value: T) -> IntoIter<T> { Some(value).into_iter() }
pub fn empty_iterator<T>() -> IntoIter<T> { IntoIter { rest: empty() } }
