// `Option`, `Result` and the `?` operator.

#[derive(Clone, Copy, PartialEq, PartialOrd, Ord, Default)]
pub enum Option<T> { #[default] None, Some(T) }
#[derive(Clone, Copy, PartialEq, PartialOrd, Ord)]
pub enum Result<T, E> { Ok(T), Err(E) }

impl<T> Option<T> {
    pub fn is_some(&self) -> bool { matches!(self, Some(_)) }
    pub fn is_none(&self) -> bool { !self.is_some() }
    pub fn is_some_and(self, test: impl FnOnce(T) -> bool) -> bool { match self { Some(x) => test(x), None => false } }
    pub fn is_none_or(self, test: impl FnOnce(T) -> bool) -> bool { match self { Some(x) => test(x), None => true } }
    pub fn as_ref(&self) -> Option<&T> { same(self) }
    pub fn as_mut(&mut self) -> Option<&mut T> { match self { Some(x) => Some(x), None => None } }
    pub fn as_deref(&self) -> Option<&T::Target> where T: Deref {
        if is_same_sort::<T, T::Target>() && !is_same_type::<T, T::Target>() { same(self) } else { match self { Some(x) => Some(T::deref(x)), None => None } }
    }
    pub fn as_deref_mut(&mut self) -> Option<&mut T::Target> where T: DerefMut { match self { Some(x) => Some(T::deref_mut(x)), None => None } }
    pub fn unwrap(self) -> T { match self { Some(x) => x, None => fail() } }
    pub fn expect(self, _: &str) -> T { self.unwrap() }
    pub fn unwrap_or(self, other: T) -> T { match self { Some(x) => x, None => other } }
    pub fn unwrap_or_else<F: FnOnce() -> T>(self, make: F) -> T { match self { Some(x) => x, None => make() } }
    pub fn unwrap_or_default(self) -> T where T: Default { self.unwrap_or_else(T::default) }
    pub fn map<U, F: FnOnce(T) -> U>(self, f: F) -> Option<U> { match self { Some(x) => Some(f(x)), None => None } }
    pub fn map_or<U, F: FnOnce(T) -> U>(self, other: U, f: F) -> U { match self { Some(x) => f(x), None => other } }
    pub fn map_or_else<U, D: FnOnce() -> U, F: FnOnce(T) -> U>(self, make: D, f: F) -> U { match self { Some(x) => f(x), None => make() } }
    pub fn ok_or<E>(self, error: E) -> Result<T, E> { match self { Some(x) => Ok(x), None => Err(error) } }
    pub fn ok_or_else<E, F: FnOnce() -> E>(self, make: F) -> Result<T, E> { match self { Some(x) => Ok(x), None => Err(make()) } }
    pub fn and<U>(self, other: Option<U>) -> Option<U> { if self.is_some() { other } else { None } }
    pub fn and_then<U, F: FnOnce(T) -> Option<U>>(self, f: F) -> Option<U> { match self { Some(x) => f(x), None => None } }
    pub fn filter<P: FnOnce(&T) -> bool>(self, test: P) -> Option<T> { match self { Some(x) if test(&x) => Some(x), _ => None } }
    pub fn or(self, other: Option<T>) -> Option<T> { if self.is_some() { self } else { other } }
    pub fn or_else<F: FnOnce() -> Option<T>>(self, make: F) -> Option<T> { if self.is_some() { self } else { make() } }
    pub fn xor(self, other: Option<T>) -> Option<T> { if self.is_none() { other } else if other.is_none() { self } else { None } }
    pub fn zip<U>(self, other: Option<U>) -> Option<(T, U)> { Some((self?, other?)) }
    pub fn take(&mut self) -> Option<T> { replace(self, None) }
    pub fn replace(&mut self, value: T) -> Option<T> { replace(self, Some(value)) }
    pub fn insert(&mut self, value: T) -> &mut T { *self = Some(value); self.as_mut().unwrap() }
    pub fn take_if<P: FnOnce(&mut T) -> bool>(&mut self, test: P) -> Option<T> { if self.as_mut().is_some_and(test) { self.take() } else { None } }
    pub fn inspect<F: FnOnce(&T)>(self, f: F) -> Self { if let Some(x) = &self { f(x) } self }
    pub fn as_slice(&self) -> &[T] { same(self.iter().rest) }
    pub fn get_or_insert_default(&mut self) -> &mut T where T: Default { self.get_or_insert_with(T::default) }
    pub fn get_or_insert(&mut self, value: T) -> &mut T { self.get_or_insert_with(|| value) }
    pub fn get_or_insert_with<F: FnOnce() -> T>(&mut self, make: F) -> &mut T {
        if self.is_none() { *self = Some(make()); }
        self.as_mut().unwrap()
    }
    pub fn iter(&self) -> IntoIter<&T> { self.as_ref().into_iter() }
    pub fn iter_mut(&mut self) -> IntoIter<&mut T> { self.as_mut().into_iter() }
}
impl<T> Option<&T> {
    pub fn copied(self) -> Option<T> { same(self) }
    pub fn cloned(self) -> Option<T> where T: Clone { self.map(T::clone) }
}
impl<T> Option<Option<T>> { pub fn flatten(self) -> Option<T> { self? } }
impl<T, E> Option<Result<T, E>> { pub fn transpose(self) -> Result<Option<T>, E> { match self { Some(result) => result.map(Some), None => Ok(None) } } }
impl<T> From<T> for Option<T> { fn from(value: T) -> Self { Some(value) } }
/// Whether `A` is a pointer of `std` to `B`.
fn is_same_sort<A, B>() -> bool;

impl<T> IntoIterator for Option<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;
    fn into_iter(self) -> IntoIter<T> { IntoIter { rest: match self { Some(x) => cons(x, empty()), None => empty() } } }
}
impl<T> IntoIterator for &Option<T> { type Item = &T; type IntoIter = IntoIter<&T>; fn into_iter(self) -> IntoIter<&T> { self.iter() } }
impl<T> IntoIterator for &mut Option<T> { type Item = &mut T; type IntoIter = IntoIter<&mut T>; fn into_iter(self) -> IntoIter<&mut T> { self.iter_mut() } }
impl<T, E> IntoIterator for Result<T, E> { type Item = T; type IntoIter = IntoIter<T>; fn into_iter(self) -> IntoIter<T> { self.ok().into_iter() } }

impl<T, E> Result<T, E> {
    pub fn is_ok(&self) -> bool { matches!(self, Ok(_)) }
    pub fn is_err(&self) -> bool { !self.is_ok() }
    pub fn is_ok_and(self, test: impl FnOnce(T) -> bool) -> bool { self.ok().is_some_and(test) }
    pub fn ok(self) -> Option<T> { match self { Ok(x) => Some(x), Err(_) => None } }
    pub fn err(self) -> Option<E> { match self { Ok(_) => None, Err(e) => Some(e) } }
    pub fn as_ref(&self) -> Result<&T, &E> { same(self) }
    pub fn as_deref(&self) -> Result<&T::Target, &E> where T: Deref { self.as_ref().map(T::deref) }
    pub fn unwrap(self) -> T { self.ok().unwrap() }
    pub fn is_err_and(self, test: impl FnOnce(E) -> bool) -> bool { self.err().is_some_and(test) }
    pub fn as_mut(&mut self) -> Result<&mut T, &mut E> { match self { Ok(x) => Ok(x), Err(e) => Err(e) } }
    pub fn and<U>(self, other: Result<U, E>) -> Result<U, E> { self.and_then(|_| other) }
    pub fn or<G>(self, other: Result<T, G>) -> Result<T, G> { self.or_else(|_| other) }
    pub fn map_or_else<U, D: FnOnce(E) -> U, F: FnOnce(T) -> U>(self, other: D, f: F) -> U { match self { Ok(x) => f(x), Err(e) => other(e) } }
    pub fn expect_err(self, _: &str) -> E { self.unwrap_err() }
    pub fn unwrap_err(self) -> E { self.err().unwrap() }
    pub fn expect(self, _: &str) -> T { self.unwrap() }
    pub fn unwrap_or(self, other: T) -> T { self.ok().unwrap_or(other) }
    pub fn unwrap_or_default(self) -> T where T: Default { self.ok().unwrap_or_default() }
    pub fn unwrap_or_else<F: FnOnce(E) -> T>(self, make: F) -> T { match self { Ok(x) => x, Err(e) => make(e) } }
    pub fn map<U, F: FnOnce(T) -> U>(self, f: F) -> Result<U, E> { match self { Ok(x) => Ok(f(x)), Err(e) => Err(e) } }
    pub fn map_or<U, F: FnOnce(T) -> U>(self, other: U, f: F) -> U { self.ok().map_or(other, f) }
    pub fn map_err<G, F: FnOnce(E) -> G>(self, f: F) -> Result<T, G> { match self { Ok(x) => Ok(x), Err(e) => Err(f(e)) } }
    pub fn and_then<U, F: FnOnce(T) -> Result<U, E>>(self, f: F) -> Result<U, E> { match self { Ok(x) => f(x), Err(e) => Err(e) } }
    pub fn or_else<G, F: FnOnce(E) -> Result<T, G>>(self, f: F) -> Result<T, G> { match self { Ok(x) => Ok(x), Err(e) => f(e) } }
}

impl<T, E> Result<&T, E> {
    pub fn copied(self) -> Result<T, E> { same(self) }
    pub fn cloned(self) -> Result<T, E> where T: Clone { self.map(T::clone) }
}
impl<T, E> Result<Option<T>, E> { pub fn transpose(self) -> Option<Result<T, E>> { match self { Ok(x) => x.map(Ok), Err(e) => Some(Err(e)) } } }

pub trait Try {
    type Output;
    type Residual;
    fn of_output(output: Self::Output) -> Self;
    fn split(self) -> Result<Self::Output, Self::Residual>;
}
pub trait FromResidual<R> { fn of_residual(residual: R) -> Self; }
impl<T> Try for Option<T> {
    type Output = T;
    type Residual = ();
    fn of_output(output: T) -> Self { Some(output) }
    fn split(self) -> Result<T, ()> { match self { Some(x) => Ok(x), None => Err(()) } }
}
impl<T, E> Try for Result<T, E> {
    type Output = T;
    type Residual = E;
    fn of_output(output: T) -> Self { Ok(output) }
    fn split(self) -> Result<T, E> { self }
}
impl<T> FromResidual<()> for Option<T> { fn of_residual(_: ()) -> Self { None } }
impl<T, E, F: From<E>> FromResidual<E> for Result<T, F> { fn of_residual(error: E) -> Self { Err(F::from(error)) } }
fn branch<T: Try>(value: T) -> Result<T::Output, T::Residual> { value.split() }
fn from_residual<R, T: FromResidual<R>>(residual: R) -> T { T::of_residual(residual) }
