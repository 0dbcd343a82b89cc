// Ranges.

#[derive(Clone, PartialEq)]
pub struct Range<T> { pub start: T, pub end: T }
#[derive(Clone, PartialEq)]
pub struct RangeInclusive<T> { first: T, last: T, is_spent: bool }
#[derive(Clone)]
pub struct RangeFrom<T> { pub start: T }
#[derive(Clone)]
pub struct RangeTo<T> { pub end: T }
#[derive(Clone)]
pub struct RangeToInclusive<T> { pub end: T }
#[derive(Clone)]
pub struct RangeFull;
fn range<T>(start: T, end: T) -> Range<T> { Range { start, end } }
fn range_inclusive<T>(first: T, last: T) -> RangeInclusive<T> { RangeInclusive { first, last, is_spent: false } }
fn range_from<T>(start: T) -> RangeFrom<T> { RangeFrom { start } }
fn range_to<T>(end: T) -> RangeTo<T> { RangeTo { end } }
fn range_to_inclusive<T>(end: T) -> RangeToInclusive<T> { RangeToInclusive { end } }
fn range_full() -> RangeFull { RangeFull }

pub trait Ends<T> {
    fn has(&self, value: &T) -> bool where T: PartialOrd;
    /// The first position and the one after the last, in a list of this length.
    fn within(self, length: T) -> (T, T);
}
impl<T> Ends<T> for Range<T> { fn has(&self, x: &T) -> bool where T: PartialOrd { self.start <= *x && *x < self.end } fn within(self, _: T) -> (T, T) { (self.start, self.end) } }
impl<T> Ends<T> for RangeFrom<T> { fn has(&self, x: &T) -> bool where T: PartialOrd { self.start <= *x } fn within(self, length: T) -> (T, T) { (self.start, length) } }
impl<T> Ends<T> for RangeTo<T> { fn has(&self, x: &T) -> bool where T: PartialOrd { *x < self.end } fn within(self, _: T) -> (T, T) { (number(0), self.end) } }
impl<T> Ends<T> for RangeToInclusive<T> { fn has(&self, x: &T) -> bool where T: PartialOrd { *x <= self.end } fn within(self, _: T) -> (T, T) { (number(0), exact_add(self.end, number(1))) } }
impl<T> Ends<T> for RangeFull { fn has(&self, _: &T) -> bool where T: PartialOrd { not_read::<T>("`..` as a space of") } fn within(self, length: T) -> (T, T) { (number(0), length) } }
impl<T> Ends<T> for RangeInclusive<T> {
    fn has(&self, x: &T) -> bool where T: PartialOrd { !self.is_spent && self.first <= *x && *x <= self.last }
    fn within(self, _: T) -> (T, T) { let end = exact_add(self.last, number(1)); (if self.is_spent { copy(&end) } else { self.first }, end) }
}
fn is_within<T: PartialOrd, R: Ends<T>>(range: R, value: T) -> bool { range.has(&value) }
impl<T: PartialOrd> Range<T> { pub fn is_empty(&self) -> bool { !(self.start < self.end) } }
impl<T> RangeInclusive<T> {
    pub fn start(&self) -> &T { &self.first }
    pub fn end(&self) -> &T { &self.last }
}
macro_rules! exact_size {
    ($($ty:ident)*) => {$(impl ExactSizeIterator for Range<$ty> {
        fn len(&self) -> usize { if self.end < self.start { 0 } else { widen(exact_sub(self.end, self.start)) } }
    })*};
}
exact_size!(u8 u16 u32 usize i8 i16 i32 isize);
macro_rules! contains {
    ($($range:ident),*) => {$(impl<T: PartialOrd> $range<T> {
        /// The value may have another type, and so must not be coerced to `T`.
        pub fn contains<U: PartialOrd<T>>(&self, value: &U) -> bool where T: PartialOrd<U> {
            if is_same_type::<T, U>() { self.has(same(value)) } else { not_read::<U>("asking a range of another type whether it contains a") }
        }
    })*};
}
contains!(Range, RangeInclusive, RangeFrom, RangeTo, RangeToInclusive);

fn is_length<T>(number: T) -> bool;
fn each_index<T, F: FnMut(T) -> bool>(counter: &mut T, length: T, f: &mut F) -> bool;
impl<T: Integer> Iterator for Range<T> {
    type Item = T;
    fn next(&mut self) -> Option<T> { let own = self.start; if own < self.end { self.start = exact_add(own, number(1)); Some(own) } else { None } }
    fn promised(&self) -> usize { exact_sub(beyond_memory(widen(self.end)), widen(self.start)) }
    fn nth(&mut self, index: usize) -> Option<T> { self.start = Ord::min(exact_add(self.start, widen(index)), self.end); self.next() }
    fn each<F: FnMut(T) -> bool>(&mut self, f: &mut F) -> bool {
        if is_known_zero(self.start) && is_length(self.end) { return each_index(&mut self.start, self.end, f); }
        while let Some(x) = self.next() { if !f(x) { return false; } }
        true
    }
}
impl<T: Integer> DoubleEndedIterator for Range<T> {
    fn next_back(&mut self) -> Option<T> { if self.start < self.end { self.end = exact_sub(self.end, number(1)); Some(self.end) } else { None } }
}
impl<T: Integer> Iterator for RangeInclusive<T> {
    type Item = T;
    fn promised(&self) -> usize { exact_sub(beyond_memory(exact_add(widen(self.last), 1)), widen(self.first)) }
    fn next(&mut self) -> Option<T> {
        let own = self.first;
        if self.is_spent || own > self.last { return None; }
        if own < self.last { self.first = exact_add(own, number(1)) } else { self.is_spent = true }
        Some(own)
    }
    fn each<F: FnMut(T) -> bool>(&mut self, f: &mut F) -> bool {
        if self.is_spent || self.first > self.last { return true; }
        let mut rest = range(self.first, exact_add(self.last, number(1)));
        let finished = rest.each(f);
        (self.first, self.is_spent) = (Ord::min(rest.start, self.last), rest.start > self.last);
        finished
    }
}
impl<T: Integer> DoubleEndedIterator for RangeInclusive<T> {
    fn next_back(&mut self) -> Option<T> {
        let own = self.last;
        if self.is_spent || self.first > own { return None; }
        if self.first < own { self.last = exact_sub(own, number(1)) } else { self.is_spent = true }
        Some(own)
    }
}
impl<T: Integer> Iterator for RangeFrom<T> {
    type Item = T;
    fn promised(&self) -> usize { usize::MAX }
    fn next(&mut self) -> Option<T> { let own = self.start; self.start = machine_add(own, number::<T>(1)); Some(own) }
}
