//! src/lib.rs | pub struct TreeNode<T>
#[test]
fn claims() {
    tell(check!(for t in L[TreeNode<u8>, depth <= 5], t.has_children() == (depth(t) > 1)));
    tell(check!(for t in L[TreeNode<u8>, depth <= 5], t.children().map(nodes).sum::<usize>() + 1 == nodes(t)));
    tell(check!(for t in L[TreeNode<u8>, depth <= 5], for u in L[TreeNode<u8>, depth <= 5], { let mut own = t.clone(); own.push_node(u.clone()); depth(&own) > depth(u) }));
    tell(check!(for xs in L[Vec<u8>, len <= 30], nodes(&TreeNode::with_children(0u8, xs.iter().cloned())) == xs.len() + 1));
    tell(check!(for t in L[TreeNode<u8>, depth <= 5], *t == t.clone()));
    tell(check!(for t in L[TreeNode<u8>, depth <= 4, nodes <= 50], { let mut out = Vec::new(); t.write(&mut out).is_ok() && out.len() >= nodes(t) }));
}
