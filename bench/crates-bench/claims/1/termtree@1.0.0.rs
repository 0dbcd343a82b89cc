//! src/lib.rs | pub struct Tree<D
//! src/lib.rs | glyphs: Option<GlyphPalette>, | #[plausible(default)]

#[test]
fn claims() {
    tell(check!(for t in L[Tree<u8>, depth <= 5], for x in L[u8], { let mut u = t.clone(); u.push(x); nodes(&u) == nodes(t) + 1 }));
    tell(check!(for t in L[Tree<u8>, depth <= 5], for xs in L[Vec<u8>], t.clone().with_leaves(xs.clone()).leaves.len() == xs.len()));
    tell(check!(for t in L[Tree<u8>, depth <= 5], for xs in L[Vec<u8>], { let mut u = t.clone(); u.extend(xs.iter().copied()); u.leaves.len() == t.leaves.len() + xs.len() }));
    tell(check!(for t in L[Tree<u8>, depth <= 5], depth(&Tree::new(0u8).with_leaves([t.clone()])) == depth(t) + 1));
    tell(check!(for t in L[Tree<u8>, depth <= 5], t.to_string().lines().count() == nodes(t)));
    tell(check!(for t in L[Tree<u8>, depth <= 5], t.to_string().ends_with('\n')));
}
