//! Apart from the others, since files that are not seen decline every claim that needs an `impl`.

mod listed {
    automod::dir!("tests/listed");
}

struct Listed;

#[allow(dead_code)]
trait Ranked {
    fn rank(&self) -> u8 {
        1
    }
}

impl Ranked for Listed {}

#[test]
fn a_macro_may_declare_the_files_of_a_folder() {
    assert_eq!(Listed.rank(), 2);
    let report = plausible::check!(for x in L[u32], x != 7_340_033 || Listed.rank() == 1);
    assert!(report.declined().is_some_and(|why| why.contains("`dir!`")), "{report}");
}
