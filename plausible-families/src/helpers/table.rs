//! The known members of an open problem.

use crate::{Carrier, Cost, Count, Declaration, Decline, Family, Param, Query};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// An ascending sequence of which only the first terms are known. Its count is [`Count::Open`], its
/// cost is closed, and it declines whatever lies past its last term.
///
/// ```
/// # use plausible_families::*;
/// let fermat = Table::new("FermatPrimes", [3u64, 5, 17, 257, 65_537]).of([]);
/// assert_eq!(fermat.contains(&19), Ok(false));
/// assert_eq!(fermat.at(5u8), Err(Decline::Unknown { known: 5 }));
/// ```
#[derive(Debug, Clone)]
pub struct Table<E> {
    name: String,
    terms: Vec<E>,
}

impl<E: Carrier> Table<E> {
    /// `terms` are all the members up to the last of them.
    ///
    /// # Panics
    /// If they do not ascend.
    pub fn new(name: &str, terms: impl Into<Vec<E>>) -> Table<E> {
        let terms = terms.into();
        if let Some(pair) = terms.windows(2).find(|pair| pair[0] >= pair[1]) {
            panic!("the terms of {name} must ascend, but {:?} follows {:?}", pair[1], pair[0]);
        }
        Table { name: name.to_owned(), terms }
    }

    fn unknown(&self) -> Decline {
        Decline::Unknown { known: self.terms.len() as u64 }
    }
}

impl<E: Carrier> Family for Table<E> {
    type Element = E;

    fn name(&self) -> &str {
        &self.name
    }

    fn params(&self) -> &[Param] {
        &[]
    }

    fn declare(&self, _: &Query) -> Declaration {
        Declaration { known: Some(self.terms.len() as u64), ..Declaration::all(Cost::Closed) }
    }

    fn count(&self, _: &Query) -> Result<Count, Decline> {
        Ok(Count::Open)
    }

    fn unrank(&self, _: &Query, rank: &BigUint) -> Result<E, Decline> {
        let term = rank.to_usize().and_then(|rank| self.terms.get(rank));
        term.cloned().ok_or_else(|| self.unknown())
    }

    fn rank(&self, _: &Query, element: &E) -> Result<Option<BigUint>, Decline> {
        match self.terms.binary_search(element) {
            Ok(rank) => Ok(Some(rank.into())),
            Err(place) if place < self.terms.len() => Ok(None),
            Err(_) => Err(self.unknown()),
        }
    }

    fn valid(&self, q: &Query, element: &E) -> Result<bool, Decline> {
        Ok(self.rank(q, element)?.is_some())
    }
}

crate::sampleable!([E: Carrier] Table<E>);
