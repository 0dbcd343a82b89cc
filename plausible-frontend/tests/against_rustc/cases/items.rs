use std::borrow::{Borrow, Cow};
use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, LinkedList, VecDeque, btree_map, hash_map};
use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;
use std::sync::Arc;
use std::{io, iter, mem};

/// Its traits are written by hand and none does the usual thing, so no shortcut hides a model.
#[derive(Debug)]
pub struct Odd(pub u8);
impl Clone for Odd { fn clone(&self) -> Odd { Odd(self.0 / 2) } }
impl PartialEq for Odd { fn eq(&self, other: &Odd) -> bool { self.0 / 2 == other.0 / 2 } }
impl Eq for Odd {}
impl PartialOrd for Odd { fn partial_cmp(&self, other: &Odd) -> Option<Ordering> { Some(self.cmp(other)) } }
impl Ord for Odd { fn cmp(&self, other: &Odd) -> Ordering { (other.0 / 2).cmp(&(self.0 / 2)) } }
impl Default for Odd { fn default() -> Odd { Odd(7) } }
impl Deref for Odd { type Target = u8; fn deref(&self) -> &u8 { &self.0 } }
impl DerefMut for Odd { fn deref_mut(&mut self) -> &mut u8 { self.0 /= 3; &mut self.0 } }
impl Display for Odd {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { if self.0 == 3 { Err(fmt::Error) } else { f.write_str("odd") } }
}

fn odds(xs: &[u8]) -> Vec<Odd> { xs.iter().map(|x| Odd(*x)).collect() }
fn all<I: IntoIterator>(source: I) -> Vec<I::Item> { source.into_iter().collect() }
fn result(o: Option<u8>, i: i8) -> Result<u8, i8> { o.ok_or(i) }
fn tree_map(xs: &[u8]) -> BTreeMap<u8, usize> { xs.iter().enumerate().map(|(at, x)| (*x, at)).collect() }
fn hash_map(xs: &[u8]) -> HashMap<u8, usize> { xs.iter().enumerate().map(|(at, x)| (*x, at)).collect() }
fn tree_set(xs: &[u8]) -> BTreeSet<u8> { xs.iter().copied().collect() }
fn hash_set(xs: &[u8]) -> HashSet<u8> { xs.iter().copied().collect() }

/// Counts down, and is not fused: it has a gap at 2.
pub struct Down(pub u8);
impl Iterator for Down {
    type Item = u8;
    fn next(&mut self) -> Option<u8> { self.0 = self.0.checked_sub(1)?; (self.0 != 2).then_some(self.0) }
}
impl DoubleEndedIterator for Down { fn next_back(&mut self) -> Option<u8> { self.next().map(|x| x / 2) } }

#[derive(Debug, Clone, PartialEq)]
pub struct Node(pub Link, pub u8, pub Link);
pub type Link = Option<Box<Node>>;

fn insert(link: &mut Link, key: u8) {
    match link {
        None => *link = Some(Box::new(Node(None, key, None))),
        Some(node) if key < node.1 => insert(&mut node.0, key),
        Some(node) => insert(&mut node.2, key),
    }
}
fn tree(keys: &[u8]) -> Link { let mut root = None; for key in keys { insert(&mut root, *key); } root }
