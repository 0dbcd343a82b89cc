//! src/cfg.rs | pub enum CfgExpr
//! src/cfg.rs | pub enum Cfg { | #[derive(::plausible::Arbitrary)]
//! src/cfg.rs | pub struct Ident | #[derive(::plausible::Arbitrary)]
use crate::Platform;

fn not(e: &CfgExpr) -> CfgExpr { CfgExpr::Not(Box::new(e.clone())) }

#[test]
fn claims() {
    tell(check!(for e in L[CfgExpr, depth <= 5], for c in L[Vec<Cfg>], not(&not(e)).matches(c) == e.matches(c)));
    tell(check!(for es in L[Vec<CfgExpr>, depth <= 4], for c in L[Vec<Cfg>], not(&CfgExpr::All(es.clone())).matches(c) == CfgExpr::Any(es.iter().map(not).collect()).matches(c)));
    tell(check!(for e in L[CfgExpr, depth <= 5], for c in L[Vec<Cfg>], CfgExpr::Any(vec![e.clone(), not(e)]).matches(c)));
    tell(check!(for x in L[Cfg], CfgExpr::Value(x.clone()).matches(&[x.clone()])));
    tell(check!(for e in L[CfgExpr, depth <= 5], for c in L[Vec<Cfg>], for name in L[String], Platform::Cfg(e.clone()).matches(name, c) == e.matches(c)));
    tell(check!(for e in L[CfgExpr, depth <= 5], *e == e.clone()));
    tell(check!(for e in L[CfgExpr, depth <= 5], e.to_string().len() >= 5 * (depth(e) - 1)));
    tell(check!(for e in L[CfgExpr, depth <= 5], not(e).to_string() == format!("not({e})")));
    tell(check!(for e in L[CfgExpr, depth <= 5], e.cmp(e).is_eq()));
}
