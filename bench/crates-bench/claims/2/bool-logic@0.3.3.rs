//! src/ast.rs | pub enum Expr<T>
//! src/ast.rs | pub struct Any<T> | #[derive(::plausible::Arbitrary)]
//! src/ast.rs | pub struct All<T> | #[derive(::plausible::Arbitrary)]
//! src/ast.rs | pub struct Not<T> | #[derive(::plausible::Arbitrary)]
//! src/ast.rs | pub struct Var<T> | #[derive(::plausible::Arbitrary)]
use crate::eval::eval_with;
use crate::transforms::*;
use crate::visit_mut::VisitMut;

fn value(e: &Expr<u8>) -> bool { eval_with(e, &|v: &u8| v % 2 == 1) }
fn after(mut pass: impl VisitMut<u8>, e: &Expr<u8>) -> Expr<u8> { let mut e = e.clone(); pass.visit_mut_expr(&mut e); e }
struct Nothing;
impl VisitMut<u8> for Nothing {}
struct Count(usize);
impl VisitMut<u8> for Count { fn visit_mut_var(&mut self, _: &mut Var<u8>) { self.0 += 1; } }

#[test]
fn claims() {
    tell(check!(for e in L[Expr<u8>, depth <= 6], value(&expr(not(e.clone()))) != value(e)));
    tell(check!(for a in L[Expr<u8>, depth <= 5], for b in L[Expr<u8>, depth <= 5], value(&expr(all(vec![a.clone(), b.clone()]))) == (value(a) && value(b))));
    tell(check!(for e in L[Expr<u8>, depth <= 6], after(Nothing, e) == *e));
    tell(check!(for e in L[Expr<u8>, depth <= 6], { let mut count = Count(0); count.visit_mut_expr(&mut e.clone()); count.0 <= nodes(e) }));
    tell(check!(for e in L[Expr<u8>, depth <= 5], value(&after(eval_const::EvalConst, e)) == value(e)));
    tell(check!(for e in L[Expr<u8>, depth <= 5], value(&after(flatten_single::FlattenSingle, e)) == value(e)));
    tell(check!(for e in L[Expr<u8>, depth <= 5], value(&after(flatten_nested_list::FlattenNestedList, e)) == value(e)));
    tell(check!(for e in L[Expr<u8>, depth <= 5, nodes <= 60], value(&after(dedup_list::DedupList, e)) == value(e)));
    tell(check!(for e in L[Expr<u8>, depth <= 5], nodes(&after(flatten_single::FlattenSingle, e)) <= nodes(e)));
    tell(check!(for e in L[Expr<u8>, depth <= 6], !e.is_empty_not_any() || value(e)));
}
