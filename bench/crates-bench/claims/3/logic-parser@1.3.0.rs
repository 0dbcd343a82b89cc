//! src/parsing/node.rs | #[cfg(not(feature = "serde"))]
#[test]
fn claims() {
    tell(check!(for e in L[ASTNode, depth <= 8], e.get_identifiers().len() <= leaves(e)));
    tell(check!(for e in L[ASTNode, depth <= 8], depth(e) == 1 || !e.repr().is_empty()));
    tell(check!(for name in L[String], ASTNode::Identifier { name: name.clone() }.get_identifiers().contains(name.as_str())));
    tell(check!(for e in L[ASTNode, depth <= 6], e.as_json().len() >= nodes(e)));
}
