//! Which types of `std` have which of its traits. A user's `impl` or method may hang on that, so
//! wherever the front end gives an answer, it must be rustc's.

use crate::compiled::Library;
use crate::inputs;
use crate::modelled::Model;

const BOUNDS: &str = "\
    Clone | Copy | Default | Debug | Display | Hash | Eq | Ord | PartialEq | PartialOrd | Send | \
    Iterator | DoubleEndedIterator | ExactSizeIterator | IntoIterator | FromIterator<u8> | \
    Extend<u8> | Sum | Deref | DerefMut | AsRef<[u8]> | AsRef<str> | AsMut<[u8]> | Borrow<str> | \
    Borrow<[u8]> | ToOwned | ToString | From<u8> | From<bool> | From<char> | From<&'static str> | \
    From<Vec<u8>> | From<[u8; 2]> | Into<u64> | Into<i16> | Into<usize> | Into<f64> | \
    Into<String> | Into<Vec<u8>> | TryFrom<u64> | FromStr | PartialEq<str> | PartialEq<[u8; 2]> | \
    PartialEq<Vec<u8>> | Add | Add<u8> | AddAssign | Mul | Rem | Neg | Not | BitAnd | Shl | \
    Index<usize> | IndexMut<usize> | Index<Range<usize>> | Fn(u8) -> u8 | FnMut(u8) -> u8 | Sync | \
    Product | Sum<&'static u8> | FromIterator<char> | Extend<char> | TryInto<u8> | \
    Into<Option<u8>> | Into<char> | From<u16> | From<i8> | PartialEq<String> | Add<&'static str> | \
    SubAssign<u8> | Shr<i8> | BitXorAssign | Index<RangeFull> | FnOnce(u8) -> u8";

const VALUES: &str = "\
    1u8 | 1i8 | 1u32 | 1i64 | 1usize | 1f64 | true | 'a' | () | \"a\" | &1u8 | &mut 1u8 | &1f64 | \
    (1u8, 1f64) | [1u8, 2] | [1f64] | &[1u8][..] | &mut [1u8][..] | String::new() | vec![1u8] | \
    &vec![1u8] | vec![1f64] | vec![Plain] | Some(1u8) | &Some(1u8) | Some(Plain) | \
    Ok::<u8, u8>(1) | Box::new(1u8) | Box::new(Plain) | Box::new(0..1u8) | Rc::new(1u8) | \
    Rc::new(Plain) | Cow::Borrowed(\"a\") | Ordering::Less | Reverse(1u8) | PhantomData::<Plain> | \
    LinkedList::<u8>::new() | VecDeque::<u8>::new() | BTreeSet::<u8>::new() | HashSet::<u8>::new() | \
    BTreeMap::<u8, u8>::new() | HashMap::<u8, u8>::new() | 0..1u8 | 0..1u64 | 0..=1u32 | 0u8.. | \
    ..1u8 | 0.0..1f64 | [1u8].iter() | [1u8].iter_mut() | vec![1u8].into_iter() | \"a\".chars() | \
    (0..1u8).rev() | (0..1u8).map(|n| n) | (0..1u8).filter(|_| true) | (0..1u8).chain(0..1) | \
    (0..1u8).zip(0u8..) | (0u8..).take(1) | (0..1u64).enumerate() | (0..1u8).peekable() | \
    (0..1u64).skip(1) | &mut (0..1u8) | |n: u8| n | Plain | 1u128 | 1isize | 1f32 | &true | \
    &&1u8 | &String::new() | &mut vec![1u8] | &[1u8, 2] | [Plain] | &Plain | &mut Plain | \
    Box::<[u8]>::from([1]) | &(0..1u8) | vec![1u8].drain(..) | \"a\".bytes() | [1u8].windows(1) | \
    std::iter::repeat(1u8) | [1u8].iter().copied() | (0..1u8).step_by(1)";

const IMPORTS: &str = "use std::{borrow::*, cmp::*, collections::*, fmt::{Debug, Display}, hash::Hash, iter::{Product, Sum}, \
    marker::PhantomData, ops::*, rc::Rc, str::FromStr};\npub struct Plain;\n";

/// A type's own method comes first, but only if its bound holds.
fn question(index: usize, bound: &str) -> String {
    format!(
        "pub struct Asked{index}<T>(PhantomData<T>);
        pub fn ask{index}<T>(_: &T) -> Asked{index}<T> {{ Asked{index}(PhantomData) }}
        impl<T: {bound}> Asked{index}<T> {{ fn has{index}(&self) -> bool {{ true }} }}
        trait Lacks{index} {{ fn has{index}(&self) -> bool {{ false }} }}
        impl<T> Lacks{index} for Asked{index}<T> {{}}\n"
    )
}

#[test]
fn a_type_of_std_has_the_traits_that_rustc_says_it_has() {
    let bounds: Vec<&str> = BOUNDS.split(" | ").collect();
    let questions: String =
        bounds.iter().enumerate().map(|(index, bound)| question(index, bound)).collect();
    let pairs: Vec<(&str, usize)> = VALUES
        .split(" | ")
        .flat_map(|value| (0..bounds.len()).map(move |at| (value, at)))
        .collect();
    let asked: Vec<String> =
        pairs.iter().map(|(value, at)| format!("ask{at}(&({value})).has{at}()")).collect();
    let asked: Vec<&str> = asked.iter().map(String::as_str).collect();
    let library = Library::write("impls", &format!("{IMPORTS}{questions}"), "bool", &asked);
    let inputs = inputs::draw(0, 1);
    let (mut answered, mut wrong) = (0, Vec::new());
    for (case, ((value, at), real)) in pairs.iter().zip(library.run(&inputs)).enumerate() {
        let Some(own) = Model::of(&library, case).ok().and_then(|model| model.run(&inputs[0]))
        else {
            continue;
        };
        answered += 1;
        if own != real[0] {
            wrong.push(format!("`{value}`: `{}` is {:?}", bounds[*at], real[0]));
        }
    }
    println!("{answered} of {} were answered", pairs.len());
    assert!(wrong.is_empty(), "{} are wrong:\n{}", wrong.len(), wrong.join("\n"));
    assert!(answered * 8 > pairs.len(), "too few were answered for this to test much");
}
