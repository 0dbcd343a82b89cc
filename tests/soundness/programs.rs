//! Random folds and claims about them, as Rust source.
//!
//! The functions of a module are near misses of one another and of the built-in measures, so that
//! many claims are true, and many more are false only at a leaf, a bound or an overflow.

use plausible_core::internal::Dice;

pub struct Writer(pub Dice);

/// The type that a module's functions fold over.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Rose,
    Bin,
    Link,
}

const FOLDS: usize = 5;

impl Writer {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.0.index(choices.len())].clone()
    }

    /// A module with `claims` claims and a function `run` that checks each proven one.
    pub fn module(&mut self, index: usize, claims: usize) -> String {
        let subject =
            self.pick(&[Subject::Rose, Subject::Rose, Subject::Bin, Subject::Bin, Subject::Link]);
        let name = ["Rose", "Bin", "Link"][subject as usize];
        let int = self.pick(&["usize", "usize", "u64", "u32", "u16", "u8", "i64", "i32", "i8"]);
        let mut text = format!(
            "mod m{index} {{\nuse crate::trees::{{{name} as T, *}};\nuse plausible::{{check, depth, leaves, nodes, width}};\ntype N = {int};\n"
        );
        for fold in 0..FOLDS {
            text += &format!("fn f{fold}(t: &T) -> N {{ {} }}\n", self.fold(subject, fold));
        }
        text += &format!("fn p(t: &T) -> bool {{ {} }}\n", self.predicate(subject));
        text += &format!("fn a(t: &T, n: N) -> N {{ {} }}\n", self.accumulator(subject));
        text += &format!("fn g(t: &T) -> T {{ {} }}\n", self.map(subject));
        text += "pub fn run(judge: &mut crate::trees::Judge) {\n";
        for _ in 0..claims {
            let (bounds, guard, claim) = (self.bounds(), self.guard(), self.claim());
            text += &format!(
                "judge.claim(check!(for t in L[T, {bounds}], assuming {guard}, {claim}; isolate = false, cases = 1), \
                 plausible::language![T, {bounds}], |t: &T| !({guard}) || {claim});\n"
            );
        }
        text + "}\n}\n"
    }

    fn constant(&mut self) -> &'static str {
        self.pick(&["0", "1", "1", "1", "1", "2", "3", "100"])
    }

    /// What one record adds, given its `key: u8` and its `flag: bool`.
    fn own(&mut self) -> String {
        match self.0.below(12) {
            0 => "(key as N)".to_owned(),
            1 => "(flag as N)".to_owned(),
            2 => format!(
                "(if key > {} {{ {} }} else {{ {} }})",
                self.pick(&[0, 2, 254]),
                self.constant(),
                self.constant()
            ),
            3 => format!("((key % 3) as N + {})", self.constant()),
            4 => format!("(if flag {{ {} }} else {{ {} }})", self.constant(), self.constant()),
            _ => format!("({} as N)", self.constant()),
        }
    }

    fn combine(&mut self, a: &str, b: &str) -> String {
        match self.0.below(20) {
            0..=2 => format!("N::max({a}, {b})"),
            3 => format!("std::cmp::min({a}, {b})"),
            4 => format!("N::saturating_add({a}, {b})"),
            5 => format!("N::wrapping_add({a}, {b})"),
            6 => format!("({a} + 2 * {b})"),
            7 if self.0.one_in(2) => format!("({a} - {b})"),
            7 => format!("N::saturating_sub({a}, {b})"),
            _ => format!("({a} + {b})"),
        }
    }

    fn fold(&mut self, subject: Subject, index: usize) -> String {
        let f = format!("f{}", if self.0.one_in(8) { self.0.index(FOLDS) } else { index });
        let (own, leaf) = (self.own(), self.constant());
        let below = match subject {
            Subject::Rose => self.over_children(&f),
            Subject::Bin => self.combine(&format!("{f}(l)"), &format!("{f}(r)")),
            Subject::Link => {
                let left = format!("t.l.as_deref().map_or({}, {f})", self.pick(&["0", "0", "1"]));
                self.combine(&left, &format!("(if let Some(r) = &t.r {{ {f}(r) }} else {{ 0 }})"))
            }
        };
        let whole = self.combine(&own, &below);
        let early = if self.0.one_in(8) {
            format!("if flag {{ return {}; }}", self.constant())
        } else {
            String::new()
        };
        self.opened(subject, leaf, &format!("{early} {whole}"))
    }

    /// Binds `key` and `flag`, and for `Bin` also `l` and `r`, around the body.
    fn opened(&mut self, subject: Subject, leaf: &str, body: &str) -> String {
        match subject {
            Subject::Bin if self.0.one_in(2) => format!(
                "let T::Node(l, key, flag, r) = t else {{ return {leaf} }}; let (key, flag) = (*key, *flag); {body}"
            ),
            Subject::Bin => format!(
                "match t {{ T::Leaf => {leaf}, &T::Node(ref l, key, flag, ref r) => {{ {body} }} }}"
            ),
            _ => format!("let T {{ key, flag, .. }} = *t; {body}"),
        }
    }

    fn children(&mut self) -> &'static str {
        match self.0.below(16) {
            0 => "t.kids.iter().filter(|k| k.flag)",
            1 => "t.kids.iter().skip(1)",
            2 => self.pick(&[
                "t.kids.iter().take(2)",
                "t.kids.iter().take(3)",
                "t.kids.iter().take_while(|k| k.key < 255)",
            ]),
            3 => "t.kids.iter().rev()",
            _ => "t.kids.iter()",
        }
    }

    fn over_children(&mut self, f: &str) -> String {
        let (kids, start) = (self.children(), self.pick(&["0", "0", "0", "1"]));
        match self.0.below(12) {
            0 | 1 => format!("{kids}.map({f}).max().unwrap_or({start})"),
            2 => format!("{kids}.map({f}).min().unwrap_or({start})"),
            3 => {
                format!("{kids}.fold({start}, |n: N, k| {})", self.combine("n", &format!("{f}(k)")))
            }
            4 | 5 => {
                let exit = self.pick(&[
                    "",
                    "",
                    "",
                    "if k.flag { continue; }",
                    "if k.key == 255 { break; }",
                    "if n > 2 { return n; }",
                ]);
                format!(
                    "{{ let mut n: N = {start}; for k in {kids} {{ {exit} n = {}; }} n }}",
                    self.combine("n", &format!("{f}(k)"))
                )
            }
            6 => format!("(t.kids.len() as N + {kids}.map({f}).sum::<N>())"),
            _ => format!("{kids}.map({f}).sum::<N>()"),
        }
    }

    fn predicate(&mut self, subject: Subject) -> String {
        let (own, (join, each, empty)) = (
            self.pick(&["flag", "!flag", "key > 0", "key < 255"]),
            self.pick(&[("&&", "all", "true"), ("||", "any", "false")]),
        );
        let below = match subject {
            Subject::Rose => format!("t.kids.iter().{each}(p)"),
            Subject::Bin => format!("p(l) {join} p(r)"),
            Subject::Link => format!("t.l.iter().chain(&t.r).{each}(|k| p(k))"),
        };
        self.opened(subject, empty, &format!("{own} {join} {below}"))
    }

    fn accumulator(&mut self, subject: Subject) -> String {
        let own = self.own();
        let next = self.combine("n", &own);
        let body = match subject {
            Subject::Rose if self.0.one_in(3) => {
                format!("t.kids.iter().map(|k| a(k, {next})).max().unwrap_or({next})")
            }
            Subject::Rose => format!("t.kids.iter().fold({next}, |n, k| a(k, n))"),
            Subject::Bin if self.0.one_in(3) => {
                self.combine(&format!("a(l, {next})"), &format!("a(r, {next})"))
            }
            Subject::Bin => format!("a(r, a(l, {next}))"),
            Subject::Link => format!(
                "let mut n = {next}; for k in [&t.l, &t.r].into_iter().flatten() {{ n = a(k, n); }} n"
            ),
        };
        self.opened(subject, "n", &body)
    }

    fn map(&mut self, subject: Subject) -> String {
        let key = self.pick(&[
            "key",
            "key",
            "key",
            "key / 2",
            "key.wrapping_add(1)",
            "255 - key",
            "key.max(1)",
        ]);
        let flag = self.pick(&["flag", "flag", "!flag", "true"]);
        let (l, r) = self.pick(&[("l", "r"), ("l", "r"), ("r", "l"), ("r", "l")]);
        let body = match subject {
            Subject::Rose => format!(
                "T {{ key: {key}, flag: {flag}, kids: {}.map(g).collect() }}",
                self.children()
            ),
            Subject::Bin if self.0.one_in(4) => format!(
                "if flag {{ g(l) }} else {{ T::Node(Box::new(g({l})), {key}, {flag}, Box::new(g({r}))) }}"
            ),
            Subject::Bin => format!("T::Node(Box::new(g({l})), {key}, {flag}, Box::new(g({r})))"),
            Subject::Link => format!(
                "T {{ key: {key}, flag: {flag}, l: t.{l}.as_ref().map(|k| Box::new(g(k))), r: t.{r}.as_deref().map(g).map(Box::new) }}"
            ),
        };
        self.opened(subject, "T::Leaf", &body)
    }

    fn bounds(&mut self) -> &'static str {
        self.pick(&[
            "depth <= 8",
            "depth <= 3",
            "depth <= 3, width <= 3",
            "nodes <= 3",
            "nodes <= 5",
            "nodes <= 51",
            "nodes <= 127",
            "depth in [2, 5], nodes <= 255",
            "nodes in [3, 40]",
        ])
    }

    fn guard(&mut self) -> String {
        match self.0.below(10) {
            0 => "p(t)".to_owned(),
            1 => format!("{} > 1", self.quantity()),
            _ => "true".to_owned(),
        }
    }

    fn quantity(&mut self) -> String {
        let tree = if self.0.one_in(6) { "&g(t)" } else { "t" };
        match self.0.below(12) {
            0 => format!("a({tree}, {})", self.constant()),
            1..=3 => format!(
                "({}({tree}) as N)",
                self.pick(&["nodes", "nodes", "nodes", "depth", "depth", "leaves", "width"])
            ),
            _ => format!("f{}({tree})", self.0.index(FOLDS)),
        }
    }

    fn claim(&mut self) -> String {
        let (left, relation) =
            (self.quantity(), self.pick(&["<=", "<=", ">=", ">=", "==", "<", ">"]));
        let right = match self.0.below(16) {
            0 => {
                return self
                    .pick(&[
                        "g(&g(t)) == *t",
                        "g(t) == *t",
                        "g(&g(t)) == g(t)",
                        "p(&g(t)) == p(t)",
                        "p(&g(t))",
                    ])
                    .to_owned();
            }
            1 => {
                return format!(
                    "p(t) {} ({left} > {})",
                    self.pick(&["==", "!=", "<="]),
                    self.constant()
                );
            }
            2 | 3 => left.replace("&g(t)", "@").replace("(t", "(&g(t)").replace('@', "t"),
            4..=7 => self.constant().to_owned(),
            8 => format!("{} * {}", self.pick(&[2, 3, 100]), self.quantity()),
            9 => format!("{} {} 1", self.quantity(), self.pick(&["+", "-"])),
            10 => format!("{} + {}", self.quantity(), self.quantity()),
            _ => self.quantity(),
        };
        format!("{left} {relation} {right}")
    }
}
