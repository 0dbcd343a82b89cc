//! From a rank to a shape, and back.

use super::counting::{Counter, Way};
use super::grammar::{Item, Level, Mark};
use super::shape::{Shape, Token};
use crate::Decline;
use num_bigint::BigUint;
use num_integer::Integer;

/// A shape of some item: which of those with its size and mark it is.
#[derive(Default)]
struct Located {
    nodes: usize,
    mark: Mark,
    rank: BigUint,
}

impl Counter<'_> {
    pub(super) fn unrank(&mut self, nodes: usize, mut rank: BigUint) -> Result<Shape, Decline> {
        let (item, level) = self.grammar.root();
        for (mark, count) in self.admitted(nodes)? {
            if rank < count {
                let mut tokens = Vec::new();
                self.write(item, level, Located { nodes, mark, rank }, &count, &mut tokens)?;
                return Ok(Shape(tokens));
            }
            rank -= count;
        }
        Err(Decline::PastTheEnd { count: self.total(nodes)? })
    }

    fn write(
        &mut self,
        item: Item,
        level: Level,
        Located { nodes, mark, rank }: Located,
        count: &BigUint,
        tokens: &mut Vec<Token>,
    ) -> Result<(), Decline> {
        // Most splits of a random tree are lopsided, so searching from the nearer end is quick.
        let from_end = count - 1u8 - &rank;
        let backward = from_end < rank;
        let mut distance = if backward { from_end } else { rank };
        let holds_rank = |way: Way<'_>| {
            let count = (way.mark == mark).then(|| way.count())?;
            if distance >= count {
                distance -= count;
                return None;
            }
            let rank = if backward { count - 1u8 - &distance } else { distance.clone() };
            let (first, second) = rank.div_rem(way.parts[1].count);
            let located = [(way.parts[0], first), (way.parts[1], second)].map(|(part, rank)| {
                (Located { nodes: part.nodes, mark: part.mark, rank }, part.count.clone())
            });
            Some((way.rule, located))
        };
        let rules = self.grammar.rules(item);
        let found = self.find_way(&rules, level, nodes, backward, holds_rank)?;
        let (index, parts) = found.expect("the ways add up to the count");
        let rule = &rules[index];
        let below = self.grammar.below(rule, level).expect("a counted rule has room");
        tokens.extend(rule.token);
        for (item, (located, count)) in rule.parts.into_iter().flatten().zip(parts) {
            self.write(item, below, located, &count, tokens)?;
        }
        tokens.extend(rule.closes().then_some(Token::Close));
        Ok(())
    }

    pub(super) fn rank(&mut self, nodes: usize, shape: &Shape) -> Result<Option<BigUint>, Decline> {
        let admitted = self.admitted(nodes)?;
        if shape.nodes() != nodes || admitted.is_empty() {
            return Ok(None);
        }
        let ((item, level), mut rest) = (self.grammar.root(), &shape.0[..]);
        let located = self.locate(item, level, &mut rest)?;
        Ok(located.filter(|_| rest.is_empty()).and_then(|Located { mark, rank, .. }| {
            let place = admitted.iter().position(|(other, _)| *other == mark)?;
            Some(rank + admitted[..place].iter().map(|(_, count)| count).sum::<BigUint>())
        }))
    }

    /// Reads one item off the front of `tokens`, unless they break the grammar or a bound.
    fn locate(
        &mut self,
        item: Item,
        level: Level,
        tokens: &mut &[Token],
    ) -> Result<Option<Located>, Decline> {
        let rules = self.grammar.rules(item);
        let fits = rules
            .iter()
            .position(|rule| rule.token.is_none() || rule.token.as_ref() == tokens.first());
        let Some(index) = fits else { return Ok(None) };
        let rule = &rules[index];
        let Some(below) = self.grammar.below(rule, level) else { return Ok(None) };
        *tokens = &tokens[usize::from(rule.token.is_some())..];
        let mut parts = [Located::default(), Located::default()];
        for (item, part) in rule.parts.into_iter().flatten().zip(&mut parts) {
            let Some(located) = self.locate(item, below, tokens)? else { return Ok(None) };
            *part = located;
        }
        if rule.closes() && tokens.split_off_first() != Some(&Token::Close) {
            return Ok(None);
        }
        let [first, second] = &parts;
        let Some(mark) = self.grammar.join(rule, level, [first.mark, second.mark]) else {
            return Ok(None);
        };
        let (nodes, mut passed) =
            (first.nodes + second.nodes + usize::from(rule.is_record()), BigUint::ZERO);
        self.find_way(&rules, level, nodes, false, |way| {
            let is_alike = |side: usize| {
                (way.parts[side].nodes, way.parts[side].mark)
                    == (parts[side].nodes, parts[side].mark)
            };
            if way.rule == index && is_alike(0) && is_alike(1) {
                let rank = &passed + &first.rank * way.parts[1].count + &second.rank;
                return Some(Located { nodes, mark, rank });
            }
            if way.mark == mark {
                passed += way.count();
            }
            None
        })
    }
}
