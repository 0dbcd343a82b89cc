//! src/sexp.rs | pub enum Sexp {
#[test]
fn claims() {
    tell(check!(for e in L[Sexp, depth <= 5], e.list().is_ok() == e.is_list()));
    tell(check!(for e in L[Sexp, depth <= 5], { let mut own = e.clone(); let taken = own.take_list(); taken.is_ok() == e.is_list() && own == Sexp::Empty }));
    tell(check!(for e in L[Sexp, depth <= 5], for name in L[String], { let mut own = Sexp::start(name); own.push(e.clone()); nodes(&own) == nodes(e) + 2 }));
    tell(check!(for name in L[String], Sexp::start(name).list_name().ok() == Some(name)));
    tell(check!(for text in L[String], encode_string(text).len() >= text.len()));
    tell(check!(for text in L[String], !encode_string(text).is_empty()));
    tell(check!(for e in L[Sexp, depth <= 5], e.to_string().len() >= 2 * (depth(e) - 1)));
}
