//! Templates of the ways in which Rust is misread. Each is an `i64`, over the variables `p` and `q`.

/// The fifth kind, execution that is modelled wrongly, is also written statement by statement.
pub const KINDS: [&[&str]; 5] = [TYPES, CONFIGURATION, UNSEEN_CODE, NAMES, EXECUTION];

/// The type of `v` is fixed in a roundabout way, and the result shows it.
macro_rules! fixed_by {
    ($($constraint:literal,)*) => {
        &[$(concat!(
            "let mut v = ‹100¦127¦64›; let shown = ‹!v¦v << 1¦v << 7¦v + 100¦v * 3¦v - 101¦v * v * v * v * v›; ",
            $constraint, " (shown % 119) as i64 + p"
        )),*]
    };
}

const TYPES: &[&str] = fixed_by![
    "",
    "fn take#(_: §int) {} if q > 99 { take#(v); }",
    "let mut held = None::<§int>; held = Some(v);",
    "let _ = ‹Option::<§int>::Some(v)¦Some::<§int>(v)¦Ok::<§int, ()>(v)¦Box::<§int>::new(v)›;",
    "fn each#() -> impl Iterator<Item = §int> { std::iter::empty() } for own in each#() { v = own; }",
    "struct Held#<T = §int>(T); let _: Held# = Held#(v);",
    "trait Has# { type Own; } impl Has# for () { type Own = §int; } let _: <() as Has#>::Own = v;",
    "trait Only# {} impl Only# for §int {} fn need#(_: impl Only#) {} need#(v);",
    "let same = |own: §int| own; assert!(q < 99, \"{}\", same(v));",
    "type Alias#<T> = (T, §int); let _: Alias#<()> = ((), v);",
    "const LIMIT#: §int = 3; let _ = ‹v == LIMIT#¦[v, LIMIT#]¦v..LIMIT#¦if q > 0 { v } else { LIMIT# }›;",
    "macro_rules! typed# { ($e:expr) => {{ let own: §int = $e; }} } typed#!(v);",
    "if false { return 0; let _: §int = v; }",
    "match v { 3§int => {} _ => {} }",
    "let _ = || -> §int { loop { break v; } };",
    "let _ = [v].into_iter().‹sum::<§int>()¦collect::<Vec<§int>>()¦fold(0§int, |_, own| own)›;",
    "let _ = v as §int;",
    "let _ = 1u64 << (v % 2);",
];

const CONFIGURATION: &[&str] = &[
    "#[cfg(§cfg)] fn f#() -> i64 { 1 } #[cfg(not(§cfg))] fn f#() -> i64 { 2 } f#() + p",
    "mod all# { pub fn f#() -> i64 { 1 } } use all#::*; #[cfg(§cfg)] fn f#() -> i64 { 2 } f#() + p",
    "struct S#; trait T# { fn f(&self) -> i64 { 1 } } impl T# for S# {}
     ‹#[cfg(§cfg)] impl S# { fn f(&self) -> i64 { 2 } }¦impl S# { #[cfg(§cfg)] fn f(&self) -> i64 { 2 } }¦
      impl S# { #![cfg(§cfg)] fn f(&self) -> i64 { 2 } }¦#[cfg(§cfg)] const _: () = { impl S# { pub fn f(&self) -> i64 { 2 } } };› S#.f() + p",
    "mod m# { pub struct S; pub trait T { fn f(&self) -> i64 { 1 } } impl T for S {}
       ‹#[cfg(§cfg)] mod inner {¦mod inner { #![cfg(§cfg)]¦#[cfg_attr(§cfg, cfg(false))] mod inner {› impl super::S { pub fn f(&self) -> i64 { 2 } } } }
     use m#::T; m#::S.f() + p",
    "#[cfg(§cfg)] ‹{ p += 1; }¦let p = p + 1;¦let _ = { p += 1; };› p",
    "match p % 2 { #[cfg(§cfg)] 0 | 1 => q, _ => q + 1 }",
    "#[derive(Default)] struct S#(#[cfg(§cfg)] i8, u8, u16); (!S#::default().‹0¦1›) as i64 + p",
    "enum E# { #[cfg(§cfg)] First, Second, Third } E#::Third as i64 + p",
    "macro_rules! m# { () => { 1 } } { #[cfg(§cfg)] macro_rules! m# { () => { 2 } } m#!() + p }",
    "if cfg!(§cfg) { p } else { p + 1 }",
    "#[cfg_attr(§cfg, derive(Clone))] struct S#(i64); impl S# { fn own(&self) -> i64 { self.0 } }
     trait Kind# { fn kind(self) -> i64; } impl Kind# for S# { fn kind(self) -> i64 { 1 } } impl Kind# for &S# { fn kind(self) -> i64 { 2 } }
     (&S#(p)).clone().kind() + p",
    "trait T# { fn f() -> i64 { 1 } } impl T# for u8 { #[cfg(§cfg)] fn f() -> i64 { 2 } } <u8 as T#>::f() + p",
];

const UNSEEN_CODE: &[&str] = &[
    "struct S#(i64); impl Drop
       for S# { fn drop(&mut self) { ‹assert!(self.0 % 2 == 0)¦self.0 = 0¦let _ = 10 / (self.0 % 3)›; } }
     ‹let _held = S#(p);¦S#(p);¦let _ = Some(p).map(S#);¦let mut held = vec![S#(p)]; held.clear();› p",
    "struct S#<'a>(&'a mut i64); impl Drop for S#<'_> { fn drop(&mut self) { *self.0 += 1; } } { let _held = S#(&mut p); } p",
    "struct S#(i64); impl Clone for S# { fn clone(&self) -> S# { S#(self.0 + 1) } } #[derive(Clone)] struct Outer#(Box<S#>);
     ‹S#(p).clone().0¦Some(S#(p)).clone().unwrap().0¦vec![S#(p)].clone()[0].0¦vec![S#(p); 2][0].0¦Outer#(Box::new(S#(p))).clone().0.0¦
      std::rc::Rc::new(S#(p)).clone().0¦[S#(p)].iter().cloned().last().unwrap().0¦S#(p).to_owned().0¦(S#(p), 1).clone().0.0›",
    "struct S#(i64); impl PartialEq for S# { fn eq(&self, o: &S#) -> bool { self.0 % 2 == o.0 % 2 } ‹¦¦fn ne(&self, _: &S#) -> bool { true }› }
     #[derive(PartialEq)] struct Outer#(S#); let (l, r) = (S#(p), S#(p + §n));
     (‹l == r¦l != r¦Outer#(l) == Outer#(r)¦Some(l) != Some(r)¦vec![l] == vec![r]¦[l].contains(&r)¦(1, l) == (1, r)¦Box::new(l) == Box::new(r)›) as i64",
    "#[derive(PartialEq, Eq)] struct S#(i64); impl Ord for S# { fn cmp(&self, o: &S#) -> std::cmp::Ordering { o.0.cmp(&self.0) } }
     impl PartialOrd for S# { fn partial_cmp(&self, o: &S#) -> Option<std::cmp::Ordering> { Some(self.cmp(o)) } } let (l, r) = (S#(p), S#(q));
     ‹l.max(r).0¦std::cmp::min(l, r).0¦[l, r].iter().max().unwrap().0¦(l < r) as i64¦(Some(l) >= Some(r)) as i64¦{ let mut v = vec![l, r]; v.sort(); v[0].0 }›",
    "struct S#(i64, i64); impl std::ops::Deref for S# { type Target = i64; fn deref(&self) -> &i64 { &self.1 } }
     impl std::ops::DerefMut for S# { fn deref_mut(&mut self) -> &mut i64 { self.1 += 1; &mut self.0 } } fn read#(v: &i64) -> i64 { *v }
     let mut own = S#(p, q); ‹¦*own += 1;¦*own = 3;¦let _: &mut i64 = &mut own;¦let ref mut _v = *own;› ‹*own¦own.0¦read#(&own)¦own.abs()¦*Some(own).as_deref().unwrap()›",
    "struct S#(i64); impl Default for S# { fn default() -> S# { S#(§n) } } #[derive(Default)] struct Outer#(S#); let mut own = S#(p);
     ‹Outer#::default().0.0¦None::<S#>.unwrap_or_default().0¦{ std::mem::take(&mut own); own.0 }¦Box::<S#>::default().0›",
    "struct S#(i64); impl From<i64> for S# { fn from(v: i64) -> S# { S#(v + 1) } }
     fn f#(v: i64) -> Result<i64, S#> { Ok(Err(v)?) } ‹f#(p).err().unwrap().0¦{ let own: S# = p.into(); own.0 }›",
    "#[derive(Clone, Copy)] struct S#(i64); impl std::ops::Add<i64> for S# { type Output = i64; fn add(self, o: i64) -> i64 { self.0 - o } }
     impl std::ops::AddAssign<i64> for S# { fn add_assign(&mut self, o: i64) { self.0 *= o % 9 } } impl std::ops::Not for S# { type Output = i64; fn not(self) -> i64 { 7 } }
     impl std::ops::Index<u8> for S# { type Output = i64; fn index(&self, _: u8) -> &i64 { &3 } } let mut own = S#(p); ‹own + q¦{ own += q; own.0 }¦!own¦own[0]›",
    "struct S#(i64); impl Iterator for S# { type Item = i64; fn next(&mut self) -> Option<i64> { self.0 -= 1; (self.0 > 0).then_some(self.0) }
       ‹¦¦fn count(self) -> usize { 9 }¦fn size_hint(&self) -> (usize, Option<usize>) { (usize::MAX, None) }¦fn nth(&mut self, _: usize) -> Option<i64> { None }› }
     let own = S#(p % 3 + 2); ‹own.count() as i64¦own.collect::<Vec<_>>().len() as i64¦own.skip(1).sum::<i64>()¦own.last().unwrap_or(0)›",
    "struct S#(i64); impl std::fmt::Display for S# { fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { assert!(self.0 % 2 == 0); f.write_str(\"own\") } }
     ‹S#(p).to_string()¦format!(\"<{}>\", S#(p))¦format!(\"{:9}\", S#(p))›.len() as i64",
];

const NAMES: &[&str] = &[
    "struct S#; trait T# { fn f(‹self¦&self›) -> i64; } trait Base# { fn f(&mut self) -> i64 { 0 } } impl Base# for S# {}
     macro_rules! at# { ($ty:ty, $n:expr) => { impl Own# for $ty { fn f(self) -> i64 { $n } } } } trait Own#: Sized { fn f(self) -> i64; }
     ‹¦at#!(S#, 1);› ‹¦at#!(&S#, 2);› ‹¦at#!(&&S#, 3);› ‹¦at#!(Box<S#>, 4);› ‹¦at#!(&Box<S#>, 5);› ‹¦¦impl S# { fn f(‹self¦&self¦&mut self¦self: Box<Self>›) -> i64 { 6 } }›
     ‹S#¦Box::new(S#)›.f() + p",
    "trait T#: Sized { fn ‹min(self, _: i64) -> i64 { 7 } } impl T# for &i64 {} T#::min(&p, q) + p.min(q)¦abs(self) -> i64 { 7 } } impl T# for §int {} (3 as §int).abs() as i64¦
     len(self) -> usize { 7 } } impl T# for ‹Vec<i64>¦&Vec<i64>¦&mut Vec<i64>¦[i64; 1]› {} (vec![p].len() + [p].len()) as i64¦
     first(self) -> Option<&'static i64> { Some(&7) } } impl T# for ‹Vec<i64>¦&Vec<i64>¦&[i64]› {} *vec![p].first().unwrap()›",
    "fn f#() -> i64 { 1 } mod m# { pub fn f#() -> i64 { 2 } pub fn g() -> i64 { 3 } } let outer = ‹0¦{ let f# = || 4; f#() }›;
     ‹¦let f# = || 5;› { let seen = f#(); ‹¦use m#::*;¦use m#::f#;¦use m#::g as f#;¦fn f#() -> i64 { 6 }› seen + outer + p }",
    "let own = p; macro_rules! m# { ($e:expr) => {{ ‹¦let own = 3;› $e ‹+¦*› own % 9 }} } let own = q; m#!(own ‹¦+ 1›)",
    "‹¦const limit#: i64 = 3;¦mod m# { pub const limit#: i64 = 3; } use m#::*;› match p % 4 { limit# => 1, _ => 2 }",
    "mod m# { pub fn max(a: i64, _: i64) -> i64 { a } pub fn Some(v: i64) -> Option<i64> { None } pub fn drop(_: i64) { panic!() } }
     use std::cmp::*; { ‹¦use m#::*;¦use m#::{Some, drop};¦use m#::max;› drop(p); Some(max(p, q)).unwrap_or(9) }",
    "‹¦macro_rules! vec { ($($e:expr),*) => { [0i64] } }¦macro_rules! matches { ($($t:tt)*) => { false } }› vec![p, q].len() as i64 + matches!(p, 0..) as i64",
    "‹¦type u8 = i16;¦use std::primitive::i8 as u8;› (p * 9) as u8 as i64",
    "trait T# { const N: i64 = 1; fn f() -> i64 { Self::N } } struct S#<A>(A); impl T# for S#<u8> { ‹¦const N: i64 = 2;› } impl T# for S#<i32> { const N: i64 = 3; }
     ‹¦impl S#<u8> { const N: i64 = 4; fn f() -> i64 { 5 } }› fn by_bound#<A: T#>(_: A) -> i64 { A::f() + A::N }
     ‹S#::<u8>::N¦S#::<u8>::f()¦<S#<u8> as T#>::N¦by_bound#(S#(1u8))¦by_bound#(S#(1))› + p",
    "mod m# { pub struct Inner { pub v: i64 } pub struct S { ‹pub¦› v: i64, inner: Inner } impl std::ops::Deref for S { type Target = Inner; fn deref(&self) -> &Inner { &self.inner } }
       impl Inner { pub fn f(&self) -> i64 { 10 } } impl S { pub fn new() -> S { S { v: 1, inner: Inner { v: 2 } } } ‹pub¦› fn f(&self) -> i64 { 20 } } }
     m#::S::new().v + m#::S::new().f() + p",
];

const EXECUTION: &[&str] = &[
    "(((p * ‹1¦9¦-77¦4000›) as §int) ‹/ 3¦% 3¦>> 2¦<< 3¦& 12¦| 1¦- 9¦* 5¦/ (q % 3) as §int›) as i64 % 999",
    "(q as §int).‹wrapping_sub¦saturating_sub¦wrapping_mul¦saturating_mul¦rem_euclid¦div_euclid¦abs_diff¦min›((p - 9) as §int) as i64 % 999",
    "struct S# { one: i64, other: i64 } let own = S# { ‹one: { p += 1; p }, other: { p *= 2; p }¦other: { p += 1; p }, one: { p *= 2; p }¦one: { p += 1; p }, ..S# { one: 0, other: p }› }; own.one * 3 + own.other",
    "let mut f = ‹¦move› || { p += §n; p }; f(); ‹f()¦p¦f() + p›",
    "let mut own = ‹[p, q]¦vec![p, q]›; let mut at = 0; own[‹at¦{ at += 1; at - 1 }›] ‹=¦+=› { at ^= 1; 7 }; own[0] * 9 + own[1]",
    "let mut guards = 0; match (p % 2, q % 2) { (0, v) | (v, 0) ‹¦| (_, v)› if { guards += 1; v == §n } => {} _ => {} } guards",
    "let own = ‹Some(p)¦None›.‹unwrap_or({ q += 1; q })¦unwrap_or_else(|| { q += 1; q })¦map_or({ q += 1; q }, |v| v)›; own + q",
    "let mut own = (p, q); ‹let (ref mut v, _) = own; *v += 1;¦let (mut v, _) = own; v += 1;¦{ own }.0 += 1;¦(own).0 += 1;¦(own.0, own.1) = (own.1, own.0);¦let v = &mut own; let w = *v; v.0 = w.1;› own.0",
    "const C#: [i64; 1] = [1]; C# [0] += 1; C# [0] + p",
];
