//! src/tree.rs | pub enum TreeNode
#[test]
fn claims() {
    tell(check!(for t in L[TreeNode, depth <= 6], t.index_path(&[]) == Some(t)));
    tell(check!(for t in L[TreeNode, depth <= 6], for path in L[Vec<usize>, len <= 8], t.index_path(path).map_or(true, |part| nodes(part) <= nodes(t))));
    tell(check!(for t in L[TreeNode, depth <= 6], for path in L[Vec<usize>, len <= 8], t.index_path(path).is_none() || path.len() < depth(t)));
    tell(check!(for t in L[TreeNode, depth <= 6], t.is_atom() != t.as_list().is_some()));
    tell(check!(for t in L[TreeNode, depth <= 6], t.clone().into_list().map_or(true, |list| TreeNode::from(list) == *t)));
    tell(check!(for t in L[TreeNode, depth <= 6], for text in L[String], (*t == *text) == (t.as_atom() == Some(text))));
}
