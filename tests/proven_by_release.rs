//! Claims amid everyday code, which the released version proves, and so every later one must.
//! `.ci/compatibility` runs them under that version too. So this file uses only what both have.
#![allow(unused, clippy::all, reason = "the code around each claim is there only to be seen")]

use plausible::{Arbitrary, Tree, prove};

#[derive(Debug, Clone, Arbitrary, Tree)]
struct Post {
    #[plausible(range = 1..=5)]
    stars: u8,
    replies: Vec<Post>,
}

fn size(post: &Post) -> usize {
    1 + post.replies.iter().map(size).sum::<usize>()
}

fn leaf() -> Post {
    Post { stars: 1, replies: Vec::new() }
}

#[test]
fn after_statements_that_mention_the_function() {
    struct Summary {
        size: usize,
    }
    let sizes: Vec<usize> = [leaf()].iter().map(size).collect();
    let (measure, summary) = (size, Summary { size: 1 });
    for own in [leaf()].iter().map(size) {
        assert_eq!(own, 1);
    }
    let later = async move { [leaf()].iter().map(size).count() };
    if [leaf()].iter().map(size).count() == 1 {
        prove!(for post in L[Post, depth <= 4], size(post) >= 1);
    }
}

mod after_macros_that_are_given_the_function {
    use super::*;

    macro_rules! unchanged {
        ($($code:tt)*) => { $($code)* };
    }

    #[test]
    fn as_a_value_and_as_a_statement() {
        let document = serde_json::json!({ "size": size(&leaf()) });
        unchanged!(let count = size(&leaf()););
        prove!(for post in L[Post, depth <= 4], size(post) >= 1);
    }
}

mod beside_thread_locals {
    use plausible::{Arbitrary, Tree, prove};
    use std::cell::RefCell;

    thread_local! {
        static SEEN: RefCell<Vec<Folder>> = RefCell::new(Vec::new());
    }

    #[derive(Debug, Arbitrary, Tree)]
    struct Folder(Vec<Folder>);

    fn count(folder: &Folder) -> usize {
        1 + folder.0.iter().map(count).sum::<usize>()
    }

    #[test]
    fn that_name_its_types_and_functions() {
        thread_local!(static LEAST: usize = count(&Folder(Vec::new())));
        prove!(for folder in L[Folder, depth <= 4], count(folder) >= 1);
    }
}

mod under_a_glob_of_iterators {
    use super::Post;
    use std::iter::*;

    fn count(post: &Post) -> usize {
        1 + post.replies.iter().map(count).sum::<usize>()
    }

    #[test]
    fn the_methods_are_still_known() {
        plausible::prove!(for post in L[Post, depth <= 4], count(post) >= 1);
    }
}

#[cfg(debug_assertions)]
#[test]
fn in_a_test_of_one_profile() {
    prove!(for post in L[Post, depth <= 4], size(post) >= 1);
}

#[cfg(not(miri))]
mod too_slow_for_miri {
    use super::*;

    #[test]
    fn in_a_module() {
        prove!(for post in L[Post, depth <= 4], size(post) >= 1);
    }
}

#[test]
fn with_an_assertion_of_a_fields_range() {
    fn asserted(post: &Post) -> usize {
        assert!(post.stars <= 5);
        1 + post.replies.iter().map(asserted).sum::<usize>()
    }
    fn matched(post: &Post) -> usize {
        match post.stars {
            1..=5 => 1 + post.replies.iter().map(matched).sum::<usize>(),
            _ => unreachable!(),
        }
    }
    prove!(for post in L[Post, depth <= 4], asserted(post) >= 1);
    prove!(for post in L[Post, depth <= 4], matched(post) >= 1);
}

#[test]
fn with_messages_that_are_not_read() {
    fn stars(post: &Post) -> u8 {
        assert!(post.stars > 0, concat!("too ", "few: {}"), post.stars);
        assert!(post.stars < 9, "{:1$} at {2:?}", post.stars, 4, std::time::Instant::now());
        if post.stars > 5 {
            panic!("{}:{}", file!(), line!());
        }
        post.stars
    }
    prove!(for post in L[Post, depth <= 4], stars(post) >= 1);
}

#[test]
fn with_fields_that_are_only_carried() {
    #[derive(Debug, Arbitrary, Tree)]
    struct Block {
        digest: [u8; 128],
        label: std::borrow::Cow<'static, str>,
        #[plausible(default)]
        hook: Option<fn(u8) -> u8>,
        children: Vec<Block>,
    }
    fn count(block: &Block) -> usize {
        1 + block.children.iter().map(count).sum::<usize>()
    }
    prove!(for block in L[Block, depth <= 4], count(block) >= 1);
}

#[test]
fn with_a_number_in_a_type_that_has_operators() {
    struct Meters<T> {
        length: T,
    }
    impl From<u8> for Meters<u8> {
        fn from(length: u8) -> Self {
            Meters { length }
        }
    }
    fn is_long() -> bool {
        let meters = Meters {
            #[allow(unused_parens)]
            length: (1),
        };
        meters.length > 0
    }
    prove!(for post in L[Post, depth <= 4], is_long());
}

/// Any of these could decline every claim of the crate, if it were taken to hide an `impl`.
mod items_that_no_claim_reaches {
    use super::Post;

    trait Visitor {
        fn visit(&mut self, post: &Post);
    }
    impl dyn Visitor {
        fn size(&self) {}
    }
    impl<F: FnMut(&Post)> Visitor for F {
        fn visit(&mut self, _: &Post) {}
    }

    trait Lender {
        type Loan<'a>;
    }
    impl Lender for Post {
        type Loan<'a> = &'a u8;
    }

    impl Post {
        async fn load(&self) {}
    }

    fn abort() {
        #[cfg(not(unix))]
        {
            struct Guard;
            impl Drop for Guard {
                fn drop(&mut self) {}
            }
        }
    }

    union Bits {
        signed: i8,
        unsigned: u8,
    }
    impl Drop for Bits {
        fn drop(&mut self) {}
    }
}

#[test]
fn with_a_clone_of_paths_and_times() {
    #[derive(Debug, Clone, Arbitrary, Tree)]
    struct Entry {
        path: std::path::PathBuf,
        age: std::time::Duration,
        entries: Vec<Entry>,
    }
    fn count(entry: &Entry) -> usize {
        1 + entry.entries.iter().map(count).sum::<usize>()
    }
    fn pruned(entry: &Entry) -> Entry {
        Entry { path: entry.path.clone(), age: entry.age, entries: Vec::new() }
    }
    prove!(for entry in L[Entry, depth <= 4], count(&entry.clone()) == count(entry));
    prove!(for entry in L[Entry, depth <= 4], count(&pruned(entry)) == 1);
}

mod with_a_variable_named_like_its_test {
    use super::*;

    #[test]
    fn total() {
        prove!(for post in L[Post, depth <= 4], let total = size(post), total >= 1);
    }
}

#[test]
fn over_a_linked_list() {
    #[derive(Debug, Arbitrary, Tree)]
    struct Task(std::collections::LinkedList<Task>);
    fn count(task: &Task) -> usize {
        1 + task.0.iter().map(count).sum::<usize>()
    }
    prove!(for task in L[Task, depth <= 4], count(task) > task.0.len());
}

#[test]
fn over_tables_with_another_hasher() {
    use std::collections::{HashMap, HashSet};
    type Fixed = std::hash::BuildHasherDefault<std::hash::DefaultHasher>;
    #[derive(Debug, Clone, Arbitrary, Tree)]
    struct Trie {
        tags: HashSet<u8, Fixed>,
        next: HashMap<char, Trie, Fixed>,
    }
    fn count(trie: &Trie) -> usize {
        1 + trie.next.values().map(count).sum::<usize>()
    }
    fn tagged(trie: &Trie) -> usize {
        let mut total = usize::from(!trie.tags.is_empty());
        for (_, child) in &trie.next {
            total += tagged(child);
        }
        total
    }
    prove!(for trie in L[Trie, depth <= 4], count(trie) > trie.next.len());
    prove!(for trie in L[Trie, depth <= 4], tagged(trie) <= count(trie));
}

#[test]
fn after_a_macro_that_takes_a_statement() {
    macro_rules! timed {
        ($statement:stmt) => {
            let start = std::time::Instant::now();
            $statement;
        };
    }
    timed!(let count = size(&leaf()));
    prove!(for post in L[Post, depth <= 4], size(post) >= 1);
}

#[test]
fn with_a_width_in_a_message() {
    fn stars(post: &Post) -> u8 {
        let (stars, width) = (post.stars, 4);
        assert!(stars > 0, "{stars:>width$}");
        stars
    }
    prove!(for post in L[Post, depth <= 4], stars(post) >= 1);
}

#[test]
fn with_names_in_other_scripts() {
    fn संख्या(post: &Post) -> usize {
        1 + post.replies.iter().map(संख्या).sum::<usize>()
    }
    prove!(for post in L[Post, depth <= 4], संख्या(post) >= 1);
}

#[test]
#[allow(non_snake_case)]
fn in_older_and_odder_styles() {
    fn count(post: &Post) -> usize {
        let OWN = 1;
        OWN + post.replies.iter().map(|#[allow(unused)] reply| count(reply)).sum::<usize>()
    }
    prove!(for post in L[Post, depth <= 4], count(post) >= 1 && post.stars < std::u8::MAX);
}

#[test]
fn under_a_clause_on_a_compound_type() {
    fn claims<T: plausible::Arbitrary>()
    where
        Vec<T>: std::fmt::Debug,
        u64: From<T>,
        for<'a> &'a T: std::ops::Add<&'a T>,
    {
        prove!(for post in L[Post, depth <= 4], size(post) > post.replies.len());
    }
    claims::<u8>();
}

#[test]
fn beside_an_impl_for_other_arguments() {
    #[derive(Debug, Clone, plausible::Arbitrary, plausible::Tree)]
    struct Rose<T> {
        label: T,
        children: Vec<Rose<T>>,
    }
    impl std::fmt::Display for Rose<String> {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str(&self.label)
        }
    }
    fn count(rose: &Rose<u8>) -> usize {
        1 + rose.children.iter().map(count).sum::<usize>()
    }
    fn copied(rose: &Rose<u8>) -> Rose<u8> {
        Rose { label: rose.label, children: rose.children.iter().map(copied).collect() }
    }
    prove!(for rose in L[Rose<u8>, depth <= 4], count(&copied(rose)) == count(rose));
}
