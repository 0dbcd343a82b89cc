//! Random statements that change `p`, `q` and the vector `v`, where the order of each step matters.

use super::writer::Writer;
use rand::RngExt;

const CHANGES: &[&str] = &[
    "‹p¦q› ‹=¦+=¦-=› E % 97;",
    "v.‹push(E)¦insert(0, E)¦extend([E, 1])¦truncate(3)¦reverse()¦retain(|own| own % 2 == 0)¦sort()¦dedup()›;",
    "q += v.‹pop()¦first().copied()¦iter().copied().max()›.unwrap_or(§n) % 97;",
    "if let Some(own) = v.‹last_mut()¦first_mut()¦get_mut(1)› { *own += p; p += 1; }",
    "for own in &mut v { *own = (*own + q) % 97; ‹¦if *own > 9 { break; }¦q += 1;› }",
    "‹std::mem::swap(&mut p, &mut q);¦p = std::mem::replace(&mut q, p + 1);¦(p, q) = (q, p - q);›",
    "{ let own = if p < q { &mut p } else { &mut q }; *own += §n; }",
    "{ fn add(n: u8, to: &mut i64, f: &mut impl FnMut() -> i64) { if n > 0 { *to += f(); add(n - 1, to, f); *to -= f() % 3; } } add(2, &mut p, &mut || { q += 1; q }); }",
];

const ADAPTERS: &[&str] = &[
    ".map(|own| { q += 1; own + q % 3 })",
    ".filter(|own| own % 2 == 0)",
    ".‹skip¦take›(‹0¦1¦2›)",
    ".‹skip_while¦take_while›(|own| *own < 3)",
    ".chain([§n])",
    ".enumerate().map(|(at, own)| own * at as i64)",
    ".zip([2, 3]).map(|(own, other)| own - other)",
    ".flat_map(|own| [own, 1])",
];

impl Writer {
    pub fn execution(&mut self) -> String {
        let start = self.pick(&[
            "vec![p, q, 2]",
            "xs.iter().map(|own| i64::from(*own)).collect()",
            "Vec::new()",
        ]);
        format!(
            "let mut v: Vec<i64> = {start}; {} p * 31 + q + v.iter().fold(0, |all, own| (all * 3 + own) % 997)",
            self.statements(2, 0)
        )
    }

    fn value(&mut self, depth: u32) -> String {
        if depth == 0 {
            return self
                .pick(&["p", "q", "§n", "({ p += 1; p })", "({ q -= p % 5; q })"])
                .to_owned();
        }
        let (one, other) = (self.value(depth - 1), self.value(depth - 1));
        match self.random.random_range(0..4) {
            0 => format!("(if {} {{ {one} }} else {{ {other} }})", self.test()),
            1 => format!("i64::‹max¦min¦saturating_sub›({one}, {other})"),
            _ => format!("({one} ‹+¦-› {other})"),
        }
    }

    fn test(&mut self) -> String {
        let [one, other, third] = [(); 3].map(|()| self.value(0));
        format!("(({one} ‹<¦>=¦==› {other}) ‹&&¦||¦&¦^› ({third} % 2 == 0))")
    }

    fn chain(&mut self) -> String {
        let mut adapters: Vec<&str> =
            (0..self.random.random_range(0..3)).map(|_| self.pick(ADAPTERS)).collect();
        adapters.dedup();
        let end = self.pick(&[
            "sum::<i64>()",
            "count() as i64",
            "last().unwrap_or(0)",
            "nth(1).unwrap_or(0)",
            "any(|own| own > 2) as i64",
            "fold(0, |all, own| own - all)",
        ]);
        format!(
            "{{ let own = v.iter().copied()‹¦.rev()›{}.{end}; p += own % 97; }}",
            adapters.concat()
        )
    }

    /// `loops` is how many labelled loops are around them.
    fn statements(&mut self, depth: u32, loops: u32) -> String {
        (0..self.random.random_range(1..=2)).map(|_| self.statement(depth, loops)).collect()
    }

    fn statement(&mut self, depth: u32, loops: u32) -> String {
        match self.random.random_range(if depth == 0 { 5 } else { 0 }..11) {
            0 => format!(
                "if {} {{ {} }} else {{ {} }}",
                self.test(),
                self.statements(depth - 1, loops),
                self.statements(depth - 1, loops)
            ),
            1 | 2 => format!(
                "'l{loops}: for own in ‹0..2¦(1..=2).rev()¦[q % 5, 1]¦v.clone()› {{ q += own % 7; {} }}",
                self.statements(depth - 1, loops + 1)
            ),
            3 => format!(
                "{{ let mut left = 2; 'l{loops}: while left > 0 {{ left -= 1; {} }} }}",
                self.statements(depth - 1, loops + 1)
            ),
            4 => format!(
                "{{ let mut f = || {{ if {} {{ return; }} {} }}; f(); ‹¦f();› }}",
                self.test(),
                self.statements(depth - 1, 0)
            ),
            5 => self.chain(),
            6 | 7 if loops > 0 => format!(
                "if {} {{ ‹break¦continue› 'l{}; }}",
                self.test(),
                self.random.random_range(0..loops)
            ),
            _ => self.pick(CHANGES).replace('E', &self.value(1)),
        }
    }
}
