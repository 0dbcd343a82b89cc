//! Which crates are searched for an `impl` while an argument of its trait is still open. Any crate
//! with a type in the body may have one, and those are known only once the body has been checked.

use super::Checker;
use crate::index::{Crate, Item, Site};
use crate::types::{Ty, crates_of};
use crate::unread::Place;
use std::rc::Rc;

impl Checker {
    /// Runs `check` again for as long as it meets crates that it did not search.
    pub(super) fn run<T>(
        site: &Site,
        item: Option<&Item>,
        place: &Place,
        check: impl Fn(&mut Checker) -> T,
    ) -> T {
        let mut crates = vec![site.scope.krate.clone()];
        loop {
            let mut checker = Checker::new(site.clone(), item.cloned(), place);
            checker.solver.nearby = crates.clone();
            let outcome = check(&mut checker);
            let count = crates.len();
            if checker.solver.has_asked_openly && !site.scope.krate.is_std {
                checker.add_crates_met(&mut crates);
            }
            if crates.len() == count {
                return outcome;
            }
        }
    }

    fn add_crates_met(&self, crates: &mut Vec<Rc<Crate>>) {
        for ty in self.types_met() {
            crates_of(&ty, crates);
        }
        crates.retain(|krate| !krate.is_std);
    }

    /// Those of its expressions, its callees' arguments and its inference variables.
    pub(super) fn types_met(&self) -> Vec<Ty> {
        let arguments = self.found.callees.iter().flat_map(|callee| callee.args.iter());
        let written = self.found.types.iter().chain(arguments).map(|ty| self.solver.resolved(ty));
        written.chain(self.solver.values()).collect()
    }
}
