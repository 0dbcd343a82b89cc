//! src/lib.rs | struct Node<T
//! src/lib.rs | struct Tree<T | #[derive(::plausible::Arbitrary)]
fn tree_of(values: &[u8]) -> BinarySearchTree<u8> { values.iter().cloned().collect() }

#[test]
fn claims() {
    tell(check!(for t in L[Tree<u8>, depth <= 8], t.sorted_vec().len() == nodes(t)));
    tell(check!(for t in L[Tree<u8>, depth <= 8], t.min() == t.sorted_vec().first().cloned()));
    tell(check!(for t in L[Tree<u8>, depth <= 8], t.max().is_some() == t.0.is_some()));
    tell(check!(for t in L[Tree<u8>, depth <= 8], for x in L[u8], t.successor(&x).map_or(true, |y| *y > x)));
    tell(check!(for t in L[Tree<u8>, depth <= 8], for x in L[u8], !t.contains(&x) || t.sorted_vec().contains(&&x)));
    tell(check!(for xs in L[Vec<u8>, len <= 30], tree_of(xs).len() == xs.len()));
    tell(check!(for xs in L[Vec<u8>, len <= 30], for x in L[u8], { let mut t = tree_of(xs); t.insert(x); t.contains(&x) }));
    tell(check!(for xs in L[Vec<u8>, len <= 30], tree_of(xs).into_sorted_vec().windows(2).all(|w| w[0] <= w[1])));
    tell(check!(for xs in L[Vec<u8>, len <= 30], let t = tree_of(xs), t.inorder().collect::<Vec<_>>() == t.sorted_vec()));
    tell(check!(for xs in L[Vec<u8>, len <= 30], { let mut t = tree_of(xs); let least = t.min().cloned(); t.extract_min() == least }));
    tell(check!(for xs in L[Vec<u8>, len <= 30], for x in L[u8], { let mut t = tree_of(xs); let had = t.contains(&x); t.remove(&x) == had }));
}
