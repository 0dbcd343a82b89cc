//! src/node.rs | pub enum Node<T> | #[derive(Debug, ::plausible::Arbitrary, ::plausible::Tree)]
//! src/node.rs | pub struct Innards<T> | #[derive(Debug, ::plausible::Arbitrary)]
//! src/node.rs | pub enum Colour | #[derive(::plausible::Arbitrary)]
//! src/rbmap.rs | use | #![allow(invalid_reference_casting)] 
use crate::RBTree;

fn tree_of(values: &[u8]) -> RBTree<u8> { values.iter().cloned().collect() }
fn with_root(root: &Node<u8>) -> RBTree<u8> { RBTree { root: root.clone(), contained: nodes(root) / 2 } }

#[test]
fn claims() {
    tell(check!(for t in L[Node<u8>, depth <= 7], with_root(t).ordered().len() == nodes(t) / 2));
    tell(check!(for t in L[Node<u8>, depth <= 7], for x in L[u8], with_root(t).get(&x).map_or(true, |y| *y == x)));
    tell(check!(for t in L[Node<u8>, depth <= 7], with_root(t).peek().is_none() == t.is_leaf()));
    tell(check!(for t in L[Node<u8>, depth <= 7], { let mut own = t.clone(); own.swap_colour(); nodes(&own) == nodes(t) }));
    tell(check!(for t in L[Node<u8>, depth <= 7], depth(t.get_left()) <= depth(t)));
    tell(check!(for xs in L[Vec<u8>, len <= 30], tree_of(xs).len() <= xs.len()));
    tell(check!(for xs in L[Vec<u8>, len <= 30], for x in L[u8], { let mut t = tree_of(xs); t.insert(x); t.contains(&x) }));
    tell(check!(for xs in L[Vec<u8>, len <= 30], !tree_of(xs).root.is_red()));
}
