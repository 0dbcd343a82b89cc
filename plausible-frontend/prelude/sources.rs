// Iterators that start from no collection, and the adapters that keep an element or a state.

pub struct Repeat<T>(T);
pub fn repeat<T: Clone>(value: T) -> Repeat<T> { Repeat(plain(value)) }
pub fn repeat_n<T: Clone>(value: T, count: usize) -> IntoIter<T> { make_room::<T>(count); repeated(value, count).into_iter() }
impl<T> Iterator for Repeat<T> { type Item = T; fn next(&mut self) -> Option<T> { Some(copy(&self.0)) } fn promised(&self) -> usize { usize::MAX } }

pub struct FromFn<F>(F);
pub fn from_fn<T, F: FnMut() -> Option<T>>(next: F) -> FromFn<F> { FromFn(next) }
impl<T, F: FnMut() -> Option<T>> Iterator for FromFn<F> { type Item = T; fn next(&mut self) -> Option<T> { (self.0)() } }

pub struct Successors<T, F>(Option<T>, F);
pub fn successors<T, F: FnMut(&T) -> Option<T>>(first: Option<T>, next: F) -> Successors<T, F> { Successors(first, next) }
impl<T, F: FnMut(&T) -> Option<T>> Iterator for Successors<T, F> {
    type Item = T;
    fn next(&mut self) -> Option<T> { let own = self.0.take()?; self.0 = (self.1)(&own); Some(own) }
}

/// It looks ahead in a copy, which is the same where that can change nothing else.
pub struct Peekable<I>(I);
/// The real one clones the element that it has looked at, and its source from after that.
impl<I: Iterator + Clone> Clone for Peekable<I> where I::Item: Clone { fn clone(&self) -> Self { plain::<Option<I::Item>>(None); Peekable(plain(copy(&self.0))) } }
fn peekable<I>(source: I) -> Peekable<I> {
    if holds_pointer(copy(&source)) || has_effects(&source) { not_read::<I>("`peekable` with a `&mut` or a closure that has effects, on") }
    Peekable(source)
}
impl<I: Iterator> Iterator for Peekable<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> { self.0.next() }
    fn each<F: FnMut(I::Item) -> bool>(&mut self, f: &mut F) -> bool { self.0.each(f) }
    // The real one may ask its source after it has looked ahead.
    fn hint(&self) { self.0.hint(); if is_irregular::<I>() { let mut ahead = copy(&self.0); ahead.next(); ahead.hint() } }
    fn promised(&self) -> usize { self.0.promised() }
    fn note_overrun(&mut self) { self.0.note_overrun() }
    fn before_skipping(&self, count: usize) { self.0.before_skipping(count) }
}
impl<I: Iterator> Peekable<I> {
    pub fn peek(&mut self) -> Option<&I::Item> { same(copy(&self.0).next()) }
    pub fn next_if(&mut self, test: impl FnOnce(&I::Item) -> bool) -> Option<I::Item> { if self.peek().is_some_and(test) { self.next() } else { None } }
}

adapter!(Inspect<I, F>(I, F) [I: Iterator, F: FnMut(&I::Item)] -> I::Item, |it, f| it.0.each(&mut |x| { (it.1)(&x); f(x) }), promising it.0.promised());
adapter!(MapWhile<I, F>(I, F) [B, I: Iterator, F: FnMut(I::Item) -> Option<B>] -> B, |it, f| {
    let mut ended = false;
    it.0.each(&mut |x| match (it.1)(x) { Some(y) => f(y), None => { ended = true; false } }) || ended
});
adapter!(Scan<I, S, F>(I, S, F) [B, S, I: Iterator, F: FnMut(&mut S, I::Item) -> Option<B>] -> B, |it, f| {
    let mut ended = false;
    it.0.each(&mut |x| match (it.2)(&mut it.1, x) { Some(y) => f(y), None => { ended = true; false } }) || ended
});
