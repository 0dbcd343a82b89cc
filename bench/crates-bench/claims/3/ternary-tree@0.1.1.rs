//! src/lib.rs | struct Node<T> | #[derive(Clone, ::plausible::Arbitrary, ::plausible::Tree)]
fn tree_of(root: &Link<u8>) -> Tst<u8> { Tst { root: root.clone(), count: 0 } }
fn single(key: &str, value: u8) -> Tst<u8> { let mut tree = Tst::new(); tree.insert(key, value); tree }

#[test]
fn claims() {
    tell(check!(for key in L[String, len <= 20], for v in L[u8], key.is_empty() || single(key, v).get(key) == Some(&v)));
    tell(check!(for key in L[String, len <= 20], for v in L[u8], single(key, v).len() <= 1));
    tell(check!(for root in L[Link<u8>, depth <= 6], tree_of(root).get("").is_none()));
    tell(check!(for root in L[Link<u8>, depth <= 6], { let mut count = 0; tree_of(root).visit_values(|_| count += 1); count <= nodes(root) }));
    tell(check!(for root in L[Link<u8>, depth <= 6], { let mut tree = tree_of(root); tree.visit_values_mut(|v| *v = 0); nodes(&tree.root) == nodes(root) }));
    tell(check!(for root in L[Link<u8>, depth <= 6], for key in L[String, len <= 8], { let mut tree = tree_of(root); tree.get(key).cloned() == tree.get_mut(key).map(|v| *v) }));
    tell(check!(for root in L[Link<u8>, depth <= 6], { let (tree, mut count) = (tree_of(root), 0); tree.visit_values(|_| count += 1); tree.iter().count() == count }));
}
