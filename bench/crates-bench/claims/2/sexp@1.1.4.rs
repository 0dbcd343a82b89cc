//! src/lib.rs | pub enum Sexp
//! src/lib.rs | pub enum Atom | #[derive(::plausible::Arbitrary)]
#[test]
fn claims() {
    tell(check!(for e in L[Sexp, depth <= 5], nodes(&list(&[e.clone()])) == nodes(e) + 1));
    tell(check!(for e in L[Sexp, depth <= 5], list(&[e.clone()]).to_string().len() == e.to_string().len() + 2));
    tell(check!(for e in L[Sexp, depth <= 5], e.to_string().len() >= 2 * (depth(e) - 1)));
    tell(check!(for e in L[Sexp, depth <= 5], list(&[e.clone()]) != *e));
    tell(check!(for n in L[i64], parse(&atom_i(n).to_string()).ok() == Some(atom_i(n))));
}
