//! False claims with their smallest witnesses, shared by the tests and the benchmarks.

pub mod bugs;
pub mod structures;

use bugs::{Comment, Expr, Heap};
use plausible::space::vec_of;
use plausible::{Report, check};
use std::collections::BTreeSet;

pub struct Problem {
    pub name: &'static str,
    pub run: fn(u64) -> Report,
    pub smallest: String,
}

fn comment(author: &str, body: &str, likes: u32, replies: Vec<Comment>) -> Comment {
    Comment { author: author.to_owned(), body: body.to_owned(), likes, replies }
}

fn blank(replies: Vec<Comment>) -> Comment {
    comment("", "", 0, replies)
}

macro_rules! planted {
    ($bug:ident: $type:ty, $smallest:expr) => {
        Problem {
            name: stringify!($bug),
            run: |seed| check!(for x in L[$type, depth <= 20], bugs::$bug(x); seed = seed),
            smallest: format!("x = {:?}", $smallest),
        }
    };
}

pub fn trees() -> Vec<Problem> {
    let lit = |n| Box::new(Expr::Lit(n));
    let node = |key, l, r| Some(Box::new(Heap { key, l, r }));
    let leaf = || blank(Vec::new());
    vec![
        planted!(deep: Comment, (1..12).fold(leaf(), |below, _| blank(vec![below]))),
        planted!(wide: Comment, blank(vec![leaf(); 14])),
        planted!(grand: Comment, comment("a", "", 0, vec![blank(vec![comment("a", "", 0, vec![])])])),
        planted!(sum: Comment, comment("", "", 1, vec![comment("", "", u32::MAX, vec![])])),
        planted!(utf: Comment, blank(vec![blank(vec![comment("", "\u{80}", 0, vec![])])])),
        planted!(simp: Expr, Expr::Div(Box::new(Expr::Add(lit(1), lit(1))), lit(2))),
        planted!(calc: Expr, Expr::Div(lit(0), Box::new(Expr::Add(lit(0), lit(0))))),
        planted!(heap: Heap, Heap { key: 0, l: None, r: node(0, node(0, None, None), node(1, None, None)) }),
    ]
}

/// Problems from the public shrinking challenge, github.com/jlink/shrinking-challenge.
pub fn challenges() -> Vec<Problem> {
    fn total<'a>(numbers: impl IntoIterator<Item = &'a i16>) -> i16 {
        numbers.into_iter().fold(0, |total, n| total.wrapping_add(*n))
    }
    let problem = |name, smallest: &str, run| Problem { name, run, smallest: smallest.to_owned() };
    vec![
        problem(
            "reverse",
            "v = [0, 1]",
            |seed| check!(for v in L[Vec<i32>], v.iter().rev().eq(v); seed = seed),
        ),
        problem(
            "length list",
            "n = 1, v = [900]",
            |seed| check!(for n in 1..=100usize, for v in vec_of(0..=1000, n..=n), v.iter().all(|&x| x < 900); seed = seed),
        ),
        problem(
            "bound5",
            "p = [[], [], [], [-1], [-32768]]",
            |seed| check!(for p in L[[Vec<i16>; 5]], assuming p.iter().all(|v| total(v) < 256), total(p.iter().flatten()) < 1280; seed = seed),
        ),
        problem(
            "large union",
            "v = [[0, 1, -1, 2, -2]]",
            |seed| check!(for v in L[Vec<Vec<i32>>], v.iter().flatten().collect::<BTreeSet<_>>().len() <= 4; seed = seed),
        ),
        problem(
            "difference",
            "a = 10, b = 10",
            |seed| check!(for a in 1..=i32::MAX, for b in 1..=i32::MAX, a < 10 || a != b; seed = seed),
        ),
    ]
}
