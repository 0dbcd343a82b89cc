// Strings and formatting. What is not modelled here is some unknown function of its arguments.

fn text_bytes(text: &str) -> usize;
fn text_chars(text: &str) -> usize;
fn text_is_ascii(text: &str) -> bool;
fn text_contains(text: &str, part: &str) -> bool;
fn text_starts_with(text: &str, part: &str) -> bool;
fn text_ends_with(text: &str, part: &str) -> bool;
fn text_trimmed(text: &str) -> &str;
fn text_uppercase(text: &str) -> String;
fn text_lowercase(text: &str) -> String;
fn text_of_char(character: char) -> String;
fn text_concat(start: &str, end: &str) -> String;
fn text_utf8(text: &str) -> &[u8];
fn text_characters(text: &str) -> Vec<char>;
fn stringified(call: &str) -> &str { unknown("stringify", call) }

pub trait Pattern { fn text(self) -> String; }
impl Pattern for &str { fn text(self) -> String { same(self) } }
impl Pattern for &&str { fn text(self) -> String { same(self) } }
impl Pattern for &String { fn text(self) -> String { same(self) } }
impl Pattern for char { fn text(self) -> String { text_of_char(self) } }

impl str {
    pub fn len(&self) -> usize { text_bytes(self) }
    pub fn is_empty(&self) -> bool { text_bytes(self) == 0 }
    pub fn is_ascii(&self) -> bool { text_is_ascii(self) }
    pub fn contains<P: Pattern>(&self, part: P) -> bool { text_contains(self, &part.text()) }
    pub fn starts_with<P: Pattern>(&self, part: P) -> bool { text_starts_with(self, &part.text()) }
    pub fn ends_with<P: Pattern>(&self, part: P) -> bool { text_ends_with(self, &part.text()) }
    pub fn trim(&self) -> &str { text_trimmed(self) }
    pub fn to_uppercase(&self) -> String { text_uppercase(self) }
    pub fn to_lowercase(&self) -> String { text_lowercase(self) }
    pub fn trim_start(&self) -> &str { unknown("trim_start", self) }
    pub fn trim_end(&self) -> &str { unknown("trim_end", self) }
    pub fn to_ascii_uppercase(&self) -> String { unknown("to_ascii_uppercase", self) }
    pub fn to_ascii_lowercase(&self) -> String { unknown("to_ascii_lowercase", self) }
    pub fn replace<P: Pattern>(&self, part: P, with: &str) -> String { unknown("replace", (self, part.text(), with)) }
    pub fn repeat(&self, count: usize) -> String { make_room::<u8>(exact_mul(self.len(), count)); unknown("repeat", (self, count)) }
    pub fn strip_prefix<P: Pattern>(&self, part: P) -> Option<&str> {
        let part = part.text();
        if text_starts_with(self, &part) { Some(unknown("strip_prefix", (self, part))) } else { None }
    }
    pub fn strip_suffix<P: Pattern>(&self, part: P) -> Option<&str> {
        let part = part.text();
        if text_ends_with(self, &part) { Some(unknown("strip_suffix", (self, part))) } else { None }
    }
    pub fn split<P: Pattern>(&self, part: P) -> Pieces { Pieces(unknown("split", (self, part.text()))) }
    pub fn split_whitespace(&self) -> Pieces { Pieces(unknown("split_whitespace", self)) }
    pub fn lines(&self) -> Pieces { Pieces(unknown("lines", self)) }
    pub fn eq_ignore_ascii_case(&self, other: &str) -> bool { self.to_ascii_lowercase() == other.to_ascii_lowercase() }
    pub fn parse<T: FromStr>(&self) -> Result<T, T::Err> { T::from_str(self) }
    pub fn as_bytes(&self) -> &[u8] { text_utf8(self) }
    pub fn bytes(&self) -> IntoIter<u8> { IntoIter { rest: same(self.as_bytes()) } }
    pub fn chars(&self) -> Chars { Chars { text: self, rest: IntoIter { rest: text_characters(self) }, is_whole: true } }
}

#[derive(Clone)]
pub struct Chars { text: &str, rest: IntoIter<char>, is_whole: bool }
impl Iterator for Chars {
    type Item = char;
    fn next(&mut self) -> Option<char> { self.is_whole = false; self.rest.next() }
    fn each<F: FnMut(char) -> bool>(&mut self, f: &mut F) -> bool { self.is_whole = false; self.rest.each(f) }
    fn is_listed(&self) -> bool { true }
    fn count(self) -> usize { if self.is_whole { text_chars(self.text) } else { self.rest.count() } }
}
impl DoubleEndedIterator for Chars { fn next_back(&mut self) -> Option<char> { self.is_whole = false; self.rest.next_back() } }

#[derive(Clone)]
pub struct Pieces(IntoIter<&str>);
impl Iterator for Pieces {
    type Item = &str;
    fn next(&mut self) -> Option<&str> { self.0.next() }
    fn each<F: FnMut(&str) -> bool>(&mut self, f: &mut F) -> bool { self.0.each(f) }
}

pub trait FromStr { type Err; fn from_str(text: &str) -> Result<Self, Self::Err>; }
impl<T: Integer> FromStr for T {
    type Err = std::num::ParseIntError;
    fn from_str(text: &str) -> Result<T, Self::Err> { unknown::<_, Result<(), Self::Err>>("parse", (text, bits::<T>(), is_signed::<T>())).map(|()| unknown("parsed", text)) }
}
pub fn from_utf8(bytes: &[u8]) -> Result<&str, std::str::Utf8Error> { unknown("from_utf8", bytes) }

pub struct String;
impl String {
    pub fn new() -> String { same("") }
    pub fn with_capacity(count: usize) -> String { reserve::<u8>(count); String::new() }
    pub fn as_str(&self) -> &str { self }
    pub fn len(&self) -> usize { text_bytes(self) }
    pub fn is_empty(&self) -> bool { self.as_str().is_empty() }
    pub fn as_bytes(&self) -> &[u8] { self.as_str().as_bytes() }
    pub fn into_bytes(self) -> Vec<u8> { same(self.as_bytes()) }
    pub fn into_boxed_str(self) -> Box<str> { same(self) }
    pub fn from_utf8(bytes: Vec<u8>) -> Result<String, std::string::FromUtf8Error> { unknown("from_utf8", bytes) }
    pub fn reserve(&mut self, more: usize) { make_room::<u8>(more) }
    pub fn clear(&mut self) { *self = String::new() }
    pub fn push_str(&mut self, end: &str) { *self = text_concat(self, end) }
    pub fn push(&mut self, end: char) { self.push_str(&text_of_char(end)) }
}
impl Clone for String { fn clone(&self) -> String { copy(self) } }
impl Default for String { fn default() -> String { String::new() } }
impl Default for &str { fn default() -> Self { "" } }
impl Deref for String { type Target = str; fn deref(&self) -> &str { self } }
impl Borrow<str> for String { fn borrow(&self) -> &str { self } }
impl ToOwned for str { type Owned = String; fn to_owned(&self) -> String { same(self) } }
impl From<&str> for String { fn from(text: &str) -> String { same(text) } }
impl From<&String> for String { fn from(text: &String) -> String { same(text) } }
impl From<char> for String { fn from(character: char) -> String { text_of_char(character) } }
impl From<String> for Vec<u8> { fn from(text: String) -> Vec<u8> { text.into_bytes() } }
impl From<&str> for Vec<u8> { fn from(text: &str) -> Vec<u8> { same(text.as_bytes()) } }
impl Add<&str> for String { type Output = String; fn add(self, end: &str) -> String { text_concat(&self, end) } }
impl AddAssign<&str> for String { fn add_assign(&mut self, end: &str) { self.push_str(end) } }

/// Only of `str`, and not to be taken apart.
pub struct Cow<T>;
impl<T> Cow<T> {
    pub fn Borrowed(text: &T) -> Self { if !is_same_type::<T, str>() { not_read::<T>("a `Cow` of a") } same(text) }
}
impl Cow<str> {
    pub fn Owned(text: String) -> Self { same(text) }
    pub fn into_owned(self) -> String { same(self) }
}
impl Clone for Cow<str> { fn clone(&self) -> Self { copy(self) } }
impl Deref for Cow<str> { type Target = str; fn deref(&self) -> &str { self } }
impl AsRef<str> for Cow<str> { fn as_ref(&self) -> &str { self } }
impl From<&str> for Cow<str> { fn from(text: &str) -> Self { same(text) } }
impl From<String> for Cow<str> { fn from(text: String) -> Self { same(text) } }
impl Display for Cow<str> { fn fmt(&self, f: &mut Formatter) -> FormatResult { f.write_str(self) } }

macro_rules! texts_compare {
    ($($left:ty, $right:ty;)*) => {$(impl PartialEq<$right> for $left { fn eq(&self, other: &$right) -> bool { equal::<str>(self, other) } })*};
}
texts_compare! { str, str; String, String; String, str; String, &str; str, String; &str, String; Cow<str>, Cow<str>; Cow<str>, str; Cow<str>, &str; Cow<str>, String; }
macro_rules! text {
    ($($ty:ty),*) => {$(
        impl AsRef<str> for $ty { fn as_ref(&self) -> &str { self } }
        impl AsRef<[u8]> for $ty { fn as_ref(&self) -> &[u8] { self.as_bytes() } }
        impl Display for $ty { fn fmt(&self, f: &mut Formatter) -> FormatResult { f.write_str(self) } }
        impl PartialOrd for $ty { fn partial_cmp(&self, other: &Self) -> Option<Ordering> { Some(order_of_texts(self, other)) } }
        impl Ord for $ty { fn cmp(&self, other: &Self) -> Ordering { order_of_texts(self, other) } }
    )*};
}
text!(str, String);
/// The strings of one run can be numbered in order, so some numbering is the real one.
fn order_of_texts(a: &str, b: &str) -> Ordering {
    if equal(a, b) { Ordering::Equal } else if unknown::<&str, i128>("rank", a) < unknown::<&str, i128>("rank", b) { Ordering::Less } else { Ordering::Greater }
}
macro_rules! pieces {
    ($($piece:ty, |$x:ident| $text:expr;)*) => {$(
        impl Extend<$piece> for String { fn extend<I: IntoIterator<Item = $piece>>(&mut self, source: I) { for $x in collected(source) { self.push_str($text); } } }
        impl FromIterator<$piece> for String { fn from_iter<I: IntoIterator<Item = $piece>>(source: I) -> String { let mut all = String::new(); all.extend(source); all } }
    )*};
}
pieces! { char, |x| &text_of_char(x); &char, |x| &text_of_char(*x); &str, |x| x; String, |x| &x; }

#[derive(Clone, Copy, PartialEq, Default)]
pub struct FormatError;
pub type FormatResult = Result<(), FormatError>;
pub trait Display { fn fmt(&self, f: &mut Formatter) -> FormatResult; }
pub trait ToString { fn to_string(&self) -> String; }
impl<T: Display> ToString for T { fn to_string(&self) -> String { format(then_shown(no_arguments(), self)) } }
impl<T: Integer> Display for T { fn fmt(&self, f: &mut Formatter) -> FormatResult { f.write_str(unknown::<i128, &str>("decimal", widen(*self))) } }
impl Display for bool { fn fmt(&self, f: &mut Formatter) -> FormatResult { f.write_str(if *self { "true" } else { "false" }) } }
impl Display for char { fn fmt(&self, f: &mut Formatter) -> FormatResult { f.write_str(&text_of_char(*self)) } }

/// It has no flags: a style is read only on a value that runs no code of the user's.
pub struct Formatter { text: String }
impl Formatter {
    pub fn alternate(&self) -> bool { false }
    pub fn pad(&mut self, text: &str) -> FormatResult { self.write_str(text) }
    pub fn write_str(&mut self, text: &str) -> FormatResult { self.text.push_str(text); Ok(()) }
    pub fn write_fmt(&mut self, arguments: Arguments) -> FormatResult { self.text.push_str(&arguments.text); if arguments.is_ok { Ok(()) } else { Err(FormatError) } }
}
pub trait Write {
    fn write_str(&mut self, text: &str) -> FormatResult;
    fn write_char(&mut self, character: char) -> FormatResult { self.write_str(&text_of_char(character)) }
    fn write_fmt(&mut self, _: Arguments) -> FormatResult { not_read::<Self>("`write!` to a") }
}
impl Write for Formatter {
    fn write_str(&mut self, text: &str) -> FormatResult { Formatter::write_str(self, text) }
    fn write_fmt(&mut self, arguments: Arguments) -> FormatResult { Formatter::write_fmt(self, arguments) }
}
impl Write for String {
    fn write_str(&mut self, text: &str) -> FormatResult { self.push_str(text); Ok(()) }
    fn write_fmt(&mut self, arguments: Arguments) -> FormatResult { self.push_str(&arguments.text); if arguments.is_ok { Ok(()) } else { Err(FormatError) } }
}

impl<W: Write> Write for &mut W {
    fn write_str(&mut self, text: &str) -> FormatResult { W::write_str(&mut **self, text) }
    fn write_char(&mut self, character: char) -> FormatResult { W::write_char(&mut **self, character) }
    fn write_fmt(&mut self, arguments: Arguments) -> FormatResult { W::write_fmt(&mut **self, arguments) }
}

pub mod bytes {
    use crate::std::io::Result;
    use crate::{Arguments, Vec, format, not_read};

    pub trait Write {
        fn write(&mut self, bytes: &[u8]) -> Result<usize>;
        fn flush(&mut self) -> Result<()>;
        fn write_all(&mut self, _: &[u8]) -> Result<()> { not_read::<Self>("`write_all` to a") }
        fn write_fmt(&mut self, _: Arguments) -> Result<()> { not_read::<Self>("`write!` to a") }
    }
    impl Write for Vec<u8> {
        fn write(&mut self, bytes: &[u8]) -> Result<usize> { self.extend_from_slice(bytes); Ok(bytes.len()) }
        fn flush(&mut self) -> Result<()> { Ok(()) }
        fn write_all(&mut self, bytes: &[u8]) -> Result<()> { self.extend_from_slice(bytes); Ok(()) }
        fn write_fmt(&mut self, arguments: Arguments) -> Result<()> { self.write_all(format(arguments).as_bytes()) }
    }
    impl<W: Write> Write for &mut W {
        fn write(&mut self, bytes: &[u8]) -> Result<usize> { W::write(&mut **self, bytes) }
        fn flush(&mut self) -> Result<()> { W::flush(&mut **self) }
        fn write_all(&mut self, bytes: &[u8]) -> Result<()> { W::write_all(&mut **self, bytes) }
        fn write_fmt(&mut self, arguments: Arguments) -> Result<()> { W::write_fmt(&mut **self, arguments) }
    }
}

/// What a format string and its arguments write.
pub struct Arguments { text: String, is_ok: bool }
fn no_arguments() -> Arguments { Arguments { text: String::new(), is_ok: true } }
fn then_text(mut so_far: Arguments, text: &str) -> Arguments { if so_far.is_ok { so_far.text.push_str(text); } so_far }
fn then_shown<T: Display>(so_far: Arguments, value: &T) -> Arguments {
    if !so_far.is_ok { return so_far; }
    let mut f = Formatter { text: String::new() };
    let is_ok = T::fmt(value, &mut f).is_ok();
    Arguments { text: text_concat(&so_far.text, &f.text), is_ok }
}
fn is_plain_to_show<T>(style: &str) -> bool;
fn then_styled<T>(so_far: Arguments, value: &T, style: &str) -> Arguments {
    if !is_plain_to_show::<T>(style) { not_read::<T>("formatting with a style, or by a hand-written `Debug`, a") }
    then_text(so_far, unknown(style, value))
}
fn format(arguments: Arguments) -> String { assert!(arguments.is_ok); arguments.text }
