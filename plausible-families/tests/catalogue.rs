//! The catalogue: its checks, its order, its edges and its samplers.

use plausible_families::*;
use std::collections::BTreeMap;

fn members<F: Family>(fiber: &Fiber<F>) -> Vec<F::Element> {
    let count = u64::try_from(fiber.count().unwrap().finite().unwrap()).unwrap();
    (0..count).map(|rank| fiber.at(rank).unwrap()).collect()
}

fn count<F: Family>(fiber: Fiber<F>) -> String {
    fiber.count().unwrap().to_string()
}

fn is_over_budget<T>(answer: Result<T, Decline>) -> bool {
    matches!(answer, Err(Decline::OverBudget { .. }))
}

#[test]
fn the_guard_passes_on_every_family() {
    let findings = Checks::catalogue().guard();
    findings.assert_passed();
    let drawn = findings.iter().filter(|finding| *finding.check() == Check::Smallest);
    assert_eq!(drawn.filter(|finding| finding.status() == Status::Passed).count(), 22);
}

#[test]
fn every_check_and_law_passes_and_no_law_is_vacuous() {
    let findings = Checks::catalogue().seed(1).cases(60).run();
    findings.assert_passed();
    for finding in findings.iter() {
        if matches!(finding.check(), Check::Law(_) | Check::Member | Check::RoundTrip) {
            assert_eq!(finding.status(), Status::Passed, "{finding}");
        }
    }
    let rsk = Check::Law("RSK is undone by inverse RSK".to_owned());
    let over = findings.iter().filter(|finding| *finding.check() == rsk).map(Finding::family);
    assert_eq!(over.collect::<Vec<_>>(), ["Permutations", "BaxterPermutations"]);
}

#[test]
#[ignore = "long, and it measures time"]
fn declared_costs_are_honest() {
    Checks::catalogue().cases(40).cost_honesty().assert_passed();
}

#[test]
fn famous_counts() {
    assert_eq!(count(BaxterPermutations.of([10])), "326240");
    assert_eq!(count(BoxedPlanePartitions.of([7, 7, 7])), "39405996318420160");
}

#[test]
fn members_come_in_lexicographic_order() {
    fn ascend<F: Family>(fiber: Fiber<F>) {
        assert!(members(&fiber).is_sorted_by(|a, b| a < b), "{fiber}");
    }
    ascend(Permutations.of([6]));
    ascend(BaxterPermutations.of([7]));
    ascend(Combinations.of([10, 4]));
    ascend(Combinations.of([130, 2]));
    ascend(Subsets.of([8]));
    ascend(Compositions.of([9]));
    ascend(IntegerPartitions.of([18]));
    ascend(SkewPartitions.of([6]));
    ascend(DyckPaths.of([7]));
    ascend(BinaryTrees.of([7]));
    ascend(BoxedPlanePartitions.of([2, 3, 3]));
    ascend(Necklaces.of([7, 3]));
    ascend(Bracelets.of([7, 3]));
}

#[test]
fn large_fibers_round_trip() {
    fn round_trips<F: Family>(fiber: Fiber<F>) {
        let count = fiber.count().unwrap().finite().unwrap();
        for rank in [Random::new(3).below_big(&count), count - 1u8] {
            let member = fiber.at(rank.clone()).unwrap();
            assert_eq!(fiber.rank(&member), Ok(Some(rank)), "{fiber}");
        }
    }
    round_trips(Permutations.of([1_000]));
    round_trips(BaxterPermutations.of([16]));
    round_trips(Combinations.of([4_000_000_000, 5]));
    round_trips(Combinations.of([1_000, 500]));
    round_trips(Subsets.of([1_000]));
    round_trips(IntegerPartitions.of([500]));
    round_trips(SetPartitions.of([200]));
    round_trips(DyckPaths.of([1_000]));
    round_trips(StandardTableaux.of([22]));
    round_trips(BoxedPlanePartitions.of([7, 7, 7]));
}

#[test]
fn what_is_past_the_budget_is_declined() {
    let huge = BigUint::ONE << 200u8;
    assert!(is_over_budget(BaxterPermutations.of([60]).at(0u8)));
    assert!(is_over_budget(BoxedPlanePartitions.of([60, 60, 60]).at(0u8)));
    assert!(is_over_budget(BoxedPlanePartitions.of([10_000; 3]).count()));
    assert!(is_over_budget(BoxedPlanePartitions.of([10_000; 3]).random_choice(0)));
    assert!(is_over_budget(Combinations.of([4_000_000_000, 2_000_000_000]).count()));
    assert!(is_over_budget(Necklaces.of([100, 9]).budget(u64::MAX).at(0u8)));
    assert!(is_over_budget(Primes.of([]).at(huge.clone())));
    assert!(is_over_budget(FibonacciNumbers.of([]).budget(10).contains(&huge)));
    assert!(is_over_budget(TwinPrimes.of([]).budget(1_000).at(5_000u32)));
}

#[test]
fn bad_parameters_and_ranks_are_named() {
    let message = |answer: Result<Subset, Decline>| answer.unwrap_err().to_string();
    assert_eq!(
        message(Combinations.of([4]).at(0u8)),
        "takes the parameters (n, k), but was given 1"
    );
    assert_eq!(message(Subsets.of([20_001]).at(0u8)), "n = 20001 is outside 0..=20000");
    assert_eq!(message(Subsets.of([3]).at(8u8)), "the rank is not below the count, 8");
    assert_eq!(Combinations.of([2, 3]).random_choice(0), Err(Decline::Empty));
    assert_eq!(Primes.of([]).random_choice(0), Err(Decline::NotFinite));
}

#[test]
fn degenerate_parameters_answer_or_decline() {
    for family in catalogue() {
        let arity = family.params().len() as u32;
        for digits in 0..3u64.pow(arity) {
            let params: Vec<u64> = (0..arity).map(|place| digits / 3u64.pow(place) % 3).collect();
            let count = family.count(&params).unwrap().finite();
            for rank in (0..3u8).map(BigUint::from) {
                let exists = count.as_ref().is_none_or(|count| rank < *count);
                assert_eq!(family.at(&params, rank).is_ok(), exists, "{family:?} at {params:?}");
            }
        }
    }
    assert_eq!(members(&PrimePairs.of([3])), [2]);
    assert_eq!(members(&PrimePairs.of([7])), [0u64; 0]);
    assert_eq!(members(&KFreeIntegers.of([0])), [0u64; 0]);
    assert_eq!(members(&KAlmostPrimes.of([0])), [1]);
    assert_eq!(members(&Necklaces.of([0, 0])), [Word::default()]);
}

#[test]
fn counts_are_infinite_or_open_as_mathematics_has_them() {
    assert_eq!(count(Primes.of([])), "infinite");
    assert_eq!(count(TwinPrimes.of([])), "open");
    assert_eq!(MersenneExponents.of([]).at(50u8), Err(Decline::Unknown { known: 50 }));
    assert_eq!(MersenneExponents.of([]).contains(&11), Ok(false));
    assert!(MersenneExponents.of([]).contains(&u64::MAX).is_err());
}

#[test]
fn machine_integers_run_out_instead_of_wrapping() {
    assert_eq!(KAlmostPrimes.of([63]).at(1u8), Ok(3 << 62));
    assert_eq!(KAlmostPrimes.of([63]).at(2u8), Err(Decline::NeedsBigIntegers));
    assert_eq!(KAlmostPrimes.of([64]).at(0u8), Err(Decline::NeedsBigIntegers));
    assert_eq!(SmoothNumbers.of([2]).at(100u8), Ok(BigUint::ONE << 100));
}

#[test]
fn large_numbers_are_tested_without_a_scan() {
    let prime = 4_294_967_291;
    assert_eq!(Primes.of([]).contains(&(u64::MAX - 58)), Ok(true));
    assert_eq!(KFreeIntegers.of([2]).contains(&(prime * prime)), Ok(false));
    assert_eq!(KAlmostPrimes.of([2]).contains(&(prime * 1_000_003)), Ok(true));
}

#[test]
fn a_repeated_term_has_its_first_rank() {
    let fibonacci = FibonacciNumbers.of([]);
    assert!(fibonacci.declaration().unwrap().repeats);
    assert_eq!(fibonacci.rank(&fibonacci.at(2u8).unwrap()), Ok(Some(BigUint::ONE)));
    assert_eq!(fibonacci.rank(&4u8.into()), Ok(None));
    assert_eq!(
        Recurrence::new("Lucas", [2, 1], [1, 1]).of([]).rank(&1u8.into()),
        Ok(Some(1u8.into()))
    );
}

#[test]
fn direct_samplers_pass_a_chi_squared_test() {
    fn is_uniform<F: Family>(fiber: Fiber<F>) {
        assert!(fiber.declaration().unwrap().sample.is_some(), "{fiber} has no sampler");
        let mut tally: BTreeMap<_, f64> = members(&fiber).into_iter().map(|x| (x, 0.0)).collect();
        for seed in 0..60 * tally.len() as u64 {
            *tally.get_mut(&fiber.random_choice(seed).unwrap()).expect("a member") += 1.0;
        }
        let chi_squared: f64 = tally.values().map(|seen| (seen - 60.0).powi(2) / 60.0).sum();
        let freedom = (tally.len() - 1) as f64;
        let deviations = (chi_squared - freedom) / (2.0 * freedom).sqrt();
        assert!(deviations.abs() < 3.5, "{fiber}: {chi_squared} with {freedom} degrees of freedom");
    }
    is_uniform(BoxedPlanePartitions.of([3, 2, 3]));
    is_uniform(BoxedPlanePartitions.of([3, 3, 2]));
    is_uniform(StandardTableaux.of([6]));
    is_uniform(SkewPartitions.of([5]));
    is_uniform(Necklaces.of([6, 3]));
    is_uniform(Bracelets.of([6, 3]));
    is_uniform(Bracelets.of([9, 2]));
}

#[test]
fn a_direct_sampler_reaches_where_unranking_cannot() {
    let boxed = BoxedPlanePartitions.of([40, 40, 40]);
    assert!(is_over_budget(boxed.at(0u8)));
    assert_eq!(boxed.contains(&boxed.random_choice(1).unwrap()), Ok(true));
}

#[test]
fn maps_give_their_textbook_images() {
    let p = Permutation::from(vec![3, 1, 4, 2]);
    assert_eq!(*maps::inverse().apply(&p).unwrap(), [2, 4, 1, 3]);
    assert_eq!(*maps::reverse().apply(&p).unwrap(), [2, 4, 1, 3]);
    assert_eq!(*maps::complement().apply(&vec![1, 3, 2].into()).unwrap(), [3, 1, 2]);
    let pair = maps::rsk().apply(&p).unwrap();
    assert_eq!(
        format!("{:?}", [pair.insertion, pair.recording]),
        "[[[1, 2], [3, 4]], [[1, 3], [2, 4]]]"
    );
    assert_eq!(*maps::conjugate().apply(&vec![4, 2, 1].into()).unwrap(), [3, 2, 1, 1]);
    assert_eq!(*maps::kreweras_complement().apply(&vec![2, 1, 4, 3].into()).unwrap(), [1, 4, 3, 2]);
    assert_eq!(maps::inverse().apply(&vec![1, 7].into()), None);
}

#[test]
fn the_kreweras_complement_is_defined_on_a_catalan_number_of_permutations() {
    let (all, complement) = (members(&Permutations.of([6])), maps::kreweras_complement());
    assert_eq!(all.iter().filter_map(|p| complement.apply(p)).count(), 132);
}
