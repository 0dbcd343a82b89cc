//! A library that has plausible only as a dev-dependency.

#[derive(Debug)]
#[cfg_attr(test, derive(plausible::Arbitrary, plausible::Tree))]
pub struct Account {
    #[cfg_attr(test, plausible(range = 1..=5))]
    pub fee: u8,
    pub branches: Vec<Account>,
}

pub fn fees(account: &Account) -> u64 {
    u64::from(account.fee) + account.branches.iter().map(fees).sum::<u64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_account_pays() {
        plausible::prove!(for a in L[Account, depth <= 10], fees(a) >= 1);
    }
}
