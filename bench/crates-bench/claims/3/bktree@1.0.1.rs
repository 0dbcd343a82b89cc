//! src/lib.rs | struct Node<T> | #[derive(Clone, ::plausible::Arbitrary, ::plausible::Tree)]
fn tree_of(root: &Node<u8>) -> BkTree<u8> {
    BkTree { root: Some(Box::new(root.clone())), dist: Box::new(|a: &u8, b: &u8| a.abs_diff(*b) as isize) }
}

#[test]
fn claims() {
    tell(check!(for t in L[Node<u8>, depth <= 5], tree_of(t).iter().count() == nodes(t)));
    tell(check!(for t in L[Node<u8>, depth <= 5], tree_of(t).iter().next() == Some(&t.word)));
    tell(check!(for t in L[Node<u8>, depth <= 5], tree_of(t).into_iter().count() == tree_of(t).iter().count()));
    tell(check!(for t in L[Node<u8>, depth <= 5], for x in L[u8], { let mut tree = tree_of(t); tree.insert(x); nodes(&tree.root) <= nodes(t) + 1 }));
    tell(check!(for t in L[Node<u8>, depth <= 5], { let mut tree = tree_of(t); tree.insert(t.word); tree.root.as_deref() == Some(t) }));
}
