//! A filtered view counts its survivors, while ranks stay those of the family.

use plausible::check;
use plausible::families::{Decline, Family, Permutation, Permutations};

fn main() -> Result<(), Decline> {
    let moves_everything = |p: &Permutation| p.iter().zip(1..).all(|(&image, at)| image != at);
    let derangements = Permutations.of([5]).filter(moves_everything);
    let third = derangements.at(2)?;
    println!("{} derangements; the third is {third:?}", derangements.count()?);
    println!("its rank among all permutations is {:?}", derangements.rank(&third)?);
    println!("{}", check!(for p in &derangements, p[0] != 5));
    Ok(())
}
