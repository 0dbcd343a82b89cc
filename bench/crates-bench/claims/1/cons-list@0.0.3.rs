//! src/lib.rs | struct Node<T> | #[derive(Debug, ::plausible::Arbitrary, ::plausible::Tree)]
fn list_of(values: &[u8]) -> ConsList<u8> { values.iter().cloned().collect() }

#[test]
fn claims() {
    tell(check!(for xs in L[Vec<u8>, len <= 30], list_of(xs).len() == xs.len()));
    tell(check!(for xs in L[Vec<u8>, len <= 30], for x in L[u8], list_of(xs).append(x).head() == Some(&x)));
    tell(check!(for xs in L[Vec<u8>, len <= 30], for x in L[u8], list_of(xs).append(x).tail() == list_of(xs)));
    tell(check!(for xs in L[Vec<u8>, len <= 30], list_of(xs).iter().count() == xs.len()));
    tell(check!(for xs in L[Vec<u8>, len <= 30], list_of(xs).last() == xs.first()));
    tell(check!(for n in L[Node<u8>, depth <= 30], Iter { head: Some(n), nelem: depth(n) }.count() == depth(n)));
}
