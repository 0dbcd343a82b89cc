//! src/lib.rs | struct Node<T> { | #[derive(Debug, Clone, ::plausible::Arbitrary, ::plausible::Tree)]
type Link = Option<Box<Node<u8>>>;
fn heap_of(values: &[u8]) -> SkewHeap<u8> { values.iter().cloned().collect() }
fn merged(a: &Link, b: &Link) -> Link { let mut a = a.clone(); merge(&mut a, b.clone()); a }
fn is_heap(link: &Link, most: u8) -> bool {
    link.as_ref().map_or(true, |node| node.item <= most && is_heap(&node.l, node.item) && is_heap(&node.r, node.item))
}

#[test]
fn claims() {
    tell(check!(for a in L[Link, depth <= 6], for b in L[Link, depth <= 6], nodes(&merged(a, b)) == nodes(a) + nodes(b)));
    tell(check!(for a in L[Link, depth <= 4], for b in L[Link, depth <= 4], !(is_heap(a, 255) && is_heap(b, 255)) || is_heap(&merged(a, b), 255)));
    tell(check!(for a in L[Link, depth <= 6], merged(a, &None).is_some() == a.is_some()));
    tell(check!(for xs in L[Vec<u8>, len <= 30], heap_of(xs).len() == xs.len()));
    tell(check!(for xs in L[Vec<u8>, len <= 30], heap_of(xs).peek() == xs.iter().max()));
    tell(check!(for xs in L[Vec<u8>, len <= 30], heap_of(xs).iter().count() == xs.len()));
    tell(check!(for xs in L[Vec<u8>, len <= 30], { let mut heap = heap_of(xs); let top = heap.peek().cloned(); heap.pop() == top }));
}
