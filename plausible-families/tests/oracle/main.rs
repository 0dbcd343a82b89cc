//! The catalogue against answers that `ask_sympy.py` wrote down.

use plausible_families::{BigUint, catalogue};
use std::collections::BTreeSet;

#[test]
fn counts_and_members_agree_with_sympy() {
    let (families, mut asked) = (catalogue(), BTreeSet::new());
    for line in include_str!("answers.txt").lines().filter(|line| !line.starts_with('#')) {
        let (question, expected) = line.split_once(" = ").unwrap();
        let words: Vec<&str> = question.split(' ').collect();
        let family = families.iter().find(|family| family.name() == words[1]).unwrap();
        let (params, rank) = words[2..].split_at(family.params().len());
        let params: Vec<u64> = params.iter().map(|param| param.parse().unwrap()).collect();
        let answer = match (words[0], rank) {
            ("count", []) => family.count(&params).map(|count| count.to_string()),
            ("at", [rank]) => family.at(&params, rank.parse::<BigUint>().unwrap()),
            _ => panic!("not a question: {question}"),
        };
        assert_eq!(answer.as_deref(), Ok(expected), "{question}");
        asked.insert(family.name());
    }
    assert_eq!(asked.len(), families.len(), "the oracle leaves out a family");
}
