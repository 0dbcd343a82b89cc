// The core traits, and what references, pointers and tuples do for them.

pub trait Sized {}
pub trait Send {}
pub trait Sync {}
pub trait Unpin {}
pub trait Hash {}
pub trait Debug {}
pub trait Error: Debug + Display {}
pub trait Copy: Clone {}
pub trait Drop { fn drop(&mut self); }
pub trait FnOnce<A> { type Output; }
pub trait FnMut<A>: FnOnce<A> {}
pub trait Fn<A>: FnMut<A> {}
pub trait Clone {
    fn clone(&self) -> Self;
    fn clone_from(&mut self, source: &Self) { *self = plain(copy(source)) }
}
pub trait Default { fn default() -> Self; }
pub trait Deref { type Target; fn deref(&self) -> &Self::Target; }
pub trait DerefMut: Deref { fn deref_mut(&mut self) -> &mut Self::Target; }
pub trait Index<I> { type Output; fn index(&self, index: I) -> &Self::Output; }
pub trait IndexMut<I>: Index<I> { fn index_mut(&mut self, index: I) -> &mut Self::Output; }
pub trait From<T> { fn from(value: T) -> Self; }
pub trait Into<T> { fn into(self) -> T; }
pub trait TryFrom<T> { type Error; fn try_from(value: T) -> Result<Self, Self::Error>; }
pub trait TryInto<T> { type Error; fn try_into(self) -> Result<T, Self::Error>; }
pub trait AsRef<T> { fn as_ref(&self) -> &T; }
pub trait AsMut<T> { fn as_mut(&mut self) -> &mut T; }
pub trait Borrow<T> { fn borrow(&self) -> &T; }
pub trait ToOwned { type Owned: Borrow<Self>; fn to_owned(&self) -> Self::Owned; fn clone_into(&self, target: &mut Self::Owned) { *target = plain(self.to_owned()) } }

pub trait PartialEq<R = Self> {
    fn eq(&self, other: &R) -> bool;
    fn ne(&self, other: &R) -> bool { !self.eq(other) }
}
pub trait Eq: PartialEq {}
pub trait PartialOrd<R = Self>: PartialEq<R> {
    fn partial_cmp(&self, other: &R) -> Option<Ordering>;
    fn lt(&self, other: &R) -> bool { matches!(self.partial_cmp(other), Some(Ordering::Less)) }
    fn le(&self, other: &R) -> bool { matches!(self.partial_cmp(other), Some(Ordering::Less | Ordering::Equal)) }
    fn gt(&self, other: &R) -> bool { matches!(self.partial_cmp(other), Some(Ordering::Greater)) }
    fn ge(&self, other: &R) -> bool { matches!(self.partial_cmp(other), Some(Ordering::Greater | Ordering::Equal)) }
}
pub trait Ord: Eq + PartialOrd {
    fn cmp(&self, other: &Self) -> Ordering;
    fn max(self, other: Self) -> Self { if other < self { self } else { other } }
    fn min(self, other: Self) -> Self { if other < self { other } else { self } }
    fn clamp(self, low: Self, high: Self) -> Self {
        assert!(low <= high);
        if self < low { low } else if self > high { high } else { self }
    }
}
pub fn max<T: Ord>(a: T, b: T) -> T { a.max(b) }
pub fn min<T: Ord>(a: T, b: T) -> T { a.min(b) }
fn equal<T>(a: &T, b: &T) -> bool;
fn unequal<T>(a: &T, b: &T) -> bool;

#[derive(Clone, Copy, PartialEq, PartialOrd, Ord)]
pub enum Ordering { Less = -1, Equal = 0, Greater = 1 }
impl Ordering {
    pub fn is_lt(self) -> bool { matches!(self, Ordering::Less) }
    pub fn is_eq(self) -> bool { matches!(self, Ordering::Equal) }
    pub fn is_gt(self) -> bool { matches!(self, Ordering::Greater) }
    pub fn is_le(self) -> bool { !self.is_gt() }
    pub fn is_ne(self) -> bool { !self.is_eq() }
    pub fn is_ge(self) -> bool { !self.is_lt() }
    pub fn reverse(self) -> Ordering { if self.is_lt() { Ordering::Greater } else if self.is_gt() { Ordering::Less } else { self } }
    pub fn then(self, next: Ordering) -> Ordering { if self.is_eq() { next } else { self } }
    pub fn then_with<F: FnOnce() -> Ordering>(self, next: F) -> Ordering { if self.is_eq() { next() } else { self } }
}
#[derive(Clone, Copy, PartialEq)]
pub struct Reverse<T>(pub T);
impl<T: PartialOrd> PartialOrd for Reverse<T> { fn partial_cmp(&self, other: &Self) -> Option<Ordering> { other.0.partial_cmp(&self.0) } }
impl<T: Ord> Ord for Reverse<T> { fn cmp(&self, other: &Self) -> Ordering { other.0.cmp(&self.0) } }

pub struct PhantomData<T>;
impl<T> Clone for PhantomData<T> { fn clone(&self) -> Self { PhantomData } }
impl<T> Default for PhantomData<T> { fn default() -> Self { PhantomData } }
impl<T> PartialEq for PhantomData<T> { fn eq(&self, _: &Self) -> bool { true } }

pub struct Discriminant<T>(i128, PhantomData<T>);
impl<T> Clone for Discriminant<T> { fn clone(&self) -> Self { copy(self) } }
impl<T> PartialEq for Discriminant<T> { fn eq(&self, other: &Self) -> bool { self.0 == other.0 } }
pub fn discriminant_of<T>(value: &T) -> Discriminant<T> { Discriminant(discriminant(value), PhantomData) }

pub fn identity<T>(value: T) -> T { value }
pub fn drop<T>(_: T) {}
pub fn replace<T>(place: &mut T, new: T) -> T { let old = copy(place); *place = new; old }
pub fn take<T: Default>(place: &mut T) -> T { replace(place, T::default()) }
pub fn swap<T>(a: &mut T, b: &mut T) { let old = replace(a, copy(b)); *b = old; }

impl<T> From<T> for T { fn from(value: T) -> T { value } }
impl<T, U: From<T>> Into<U> for T { fn into(self) -> U { U::from(self) } }
impl<T, U: TryFrom<T>> TryInto<U> for T { type Error = U::Error; fn try_into(self) -> Result<U, U::Error> { U::try_from(self) } }
impl<T> Borrow<T> for T { fn borrow(&self) -> &T { self } }
impl<T: Clone> ToOwned for T { type Owned = T; fn to_owned(&self) -> T { self.clone() } }
impl<T> Clone for &T { fn clone(&self) -> Self { *self } }
impl<T: Eq> Eq for &T {}
impl<T: Scalar> Eq for T {}
impl Eq for str {}
impl Eq for String {}
impl<A, R> Clone for Function<A, R> { fn clone(&self) -> Self { copy(self) } }
impl<U, T: AsRef<U>> AsRef<U> for &T { fn as_ref(&self) -> &U { T::as_ref(*self) } }
impl<U, T: AsRef<U>> AsRef<U> for &mut T { fn as_ref(&self) -> &U { T::as_ref(&**self) } }
impl<T> DerefMut for &mut T { fn deref_mut(&mut self) -> &mut T { &mut **self } }
type Function<A, R> = dyn FnMut<A, Output = R>;

macro_rules! compares_through {
    ($($left:ty, $right:ty;)*) => {$(
        impl<A: PartialEq<B>, B> PartialEq<$right> for $left { fn eq(&self, other: &$right) -> bool { A::eq(&**self, &**other) } }
    )*};
}
compares_through! { &A, &B; &A, &mut B; &mut A, &B; &mut A, &mut B; }

macro_rules! orders_through {
    ($([$($generics:tt)*] $left:ty, $right:ty;)*) => {$(
        impl<$($generics)*> PartialOrd<$right> for $left {
            fn partial_cmp(&self, other: &$right) -> Option<Ordering> { A::partial_cmp(&**self, &**other) }
            fn lt(&self, other: &$right) -> bool { A::lt(&**self, &**other) }
            fn le(&self, other: &$right) -> bool { A::le(&**self, &**other) }
            fn gt(&self, other: &$right) -> bool { A::gt(&**self, &**other) }
            fn ge(&self, other: &$right) -> bool { A::ge(&**self, &**other) }
        }
    )*};
}
orders_through! {
    [A: PartialOrd<B>, B] &A, &B; [A: PartialOrd<B>, B] &mut A, &mut B;
    [A: PartialOrd] Box<A>, Box<A>; [A: PartialOrd] Rc<A>, Rc<A>; [A: PartialOrd] Arc<A>, Arc<A>;
}

macro_rules! points {
    ($($pointer:ty),*) => {$(
        impl<T> Deref for $pointer { type Target = T; fn deref(&self) -> &T { &**self } }
        impl<T> Borrow<T> for $pointer { fn borrow(&self) -> &T { &**self } }
        impl<T: Display> Display for $pointer { fn fmt(&self, f: &mut Formatter) -> FormatResult { T::fmt(&**self, f) } }
        impl<T: Ord> Ord for $pointer { fn cmp(&self, other: &Self) -> Ordering { T::cmp(&**self, &**other) } }
    )*};
}
points!(&T, &mut T, Box<T>, Rc<T>, Arc<T>);

macro_rules! calls {
    ($($pointer:ty: $once:ident $again:ident),*) => {$(
        impl<A, T: $once<A>> FnOnce<A> for $pointer { type Output = T::Output; }
        impl<A, T: $again<A>> FnMut<A> for $pointer {}
        impl<A, T: Fn<A>> Fn<A> for $pointer {}
    )*};
}
calls!(&T: Fn Fn, &mut T: FnMut FnMut, Box<T>: FnOnce FnMut, Rc<T>: Fn Fn, Arc<T>: Fn Fn);

macro_rules! owns {
    ($($name:ident),*) => {$(
        pub struct $name<T>;
        impl<T> $name<T> { pub fn new(value: T) -> Self { same(value) } }
        impl<T> From<T> for $name<T> { fn from(value: T) -> Self { same(value) } }
        impl<T> From<Vec<T>> for $name<[T]> { fn from(value: Vec<T>) -> Self { same(value) } }
        impl From<&str> for $name<str> { fn from(value: &str) -> Self { same(value) } }
        impl From<String> for $name<str> { fn from(value: String) -> Self { same(value) } }
        impl<T> AsRef<T> for $name<T> { fn as_ref(&self) -> &T { &**self } }
        impl<T: Default> Default for $name<T> { fn default() -> Self { same(T::default()) } }
        impl<T> FromIterator<T> for $name<[T]> { fn from_iter<I: IntoIterator<Item = T>>(source: I) -> Self { same(Vec::<T>::from_iter(source)) } }
    )*};
}
owns!(Box, Rc, Arc);

/// Whether a pointer is shared is not modelled, so it may be either way each time.
fn chance() -> bool;

macro_rules! shares {
    ($($name:ident),*) => {$(
        impl<T> Clone for $name<T> { fn clone(&self) -> Self { copy(self) } }
        impl<T: PartialEq> PartialEq for $name<T> {
            // The real one may take two pointers to one value for equal without asking it.
            fn eq(&self, other: &Self) -> bool { let is_equal = T::eq(&**self, &**other); assert!(is_equal || unequal(self, other)); is_equal }
        }
        impl<T> $name<T> {
            pub fn try_unwrap(this: Self) -> Result<T, Self> { if chance() { Ok(same(this)) } else { Err(this) } }
            pub fn into_inner(this: Self) -> Option<T> { Self::try_unwrap(this).ok() }
            pub fn get_mut(this: &mut Self) -> Option<&mut T> { if chance() { Some(same(this)) } else { None } }
            pub fn ptr_eq(this: &Self, other: &Self) -> bool { chance() && equal(this, other) }
        }
        impl<T: Clone> $name<T> {
            pub fn make_mut(this: &mut Self) -> &mut T { plain::<T>(same(copy(this))); same(this) }
            pub fn unwrap_or_clone(this: Self) -> T { plain(same(this)) }
        }
    )*};
}
shares!(Rc, Arc);
impl<T: PartialEq> PartialEq for Box<T> { fn eq(&self, other: &Self) -> bool { T::eq(&**self, &**other) } }
impl<T: Clone> Clone for Box<T> { fn clone(&self) -> Self { same(T::clone(&**self)) } }
impl<T: Clone> Clone for Box<[T]> { fn clone(&self) -> Self { same(self.to_vec()) } }
impl Clone for Box<str> { fn clone(&self) -> Self { copy(self) } }
impl<T> AsMut<T> for Box<T> { fn as_mut(&mut self) -> &mut T { &mut **self } }
impl<T> DerefMut for Box<T> { fn deref_mut(&mut self) -> &mut T { &mut **self } }

macro_rules! tuple {
    ($($name:ident $index:tt)*) => {
        impl<$($name: Clone),*> Clone for ($($name,)*) { fn clone(&self) -> Self { ($($name::clone(&self.$index),)*) } }
        impl<$($name: Default),*> Default for ($($name,)*) { fn default() -> Self { ($($name::default(),)*) } }
        impl<$($name: PartialEq),*> PartialEq for ($($name,)*) { fn eq(&self, other: &Self) -> bool { $(self.$index == other.$index &&)* true } }
        impl<$($name: Ord),*> Ord for ($($name,)*) {
            fn cmp(&self, other: &Self) -> Ordering { Ordering::Equal $(.then_with(|| $name::cmp(&self.$index, &other.$index)))* }
        }
        impl<$($name: PartialOrd),*> PartialOrd for ($($name,)*) {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                $(match $name::partial_cmp(&self.$index, &other.$index) { Some(Ordering::Equal) => {} order => return order })*
                Some(Ordering::Equal)
            }
        }
    };
}
tuple!();
tuple!(A 0);
tuple!(A 0 B 1);
tuple!(A 0 B 1 C 2);
tuple!(A 0 B 1 C 2 D 3);
tuple!(A 0 B 1 C 2 D 3 E 4);
