//! Set partitions, by the block of each member: a restricted growth string.

use super::polynomial;
use crate::{Carrier, Count, Declaration, Decline, Family, Param, Query, SetPartition};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

/// `(n)`: the partitions of 1 to n, ordered by the block of 1, then of 2, and so on.
#[derive(Debug, Clone, Copy)]
pub struct SetPartitions;

/// With m members left to place and b blocks begun, there are W(m, b) = b W(m-1, b) + W(m-1, b+1)
/// ways to finish. This holds one row of that table, for the b that a prefix can have.
struct Ways {
    /// W(m, b) for b from 1 to n - m.
    row: Vec<BigUint>,
    /// The last entry of each earlier row, from which that row can be recovered.
    edges: Vec<BigUint>,
}

impl Ways {
    /// The row for the moment after 1 has begun the first block.
    fn after_first(n: usize) -> Ways {
        let (mut row, mut edges) = (vec![BigUint::ONE; n], Vec::new());
        while row.len() > 1 {
            for blocks in 1..row.len() {
                let (lower, upper) = row.split_at_mut(blocks);
                lower[blocks - 1] *= blocks as u64;
                lower[blocks - 1] += &upper[0];
            }
            edges.extend(row.pop());
        }
        Ways { row, edges }
    }

    /// Places one more member, and gives the ways to finish if it joins one of `blocks` blocks.
    /// Entries for fewer blocks are never needed again, and are left behind.
    fn advance(&mut self, blocks: usize) -> &BigUint {
        self.row.extend(self.edges.pop());
        for begun in (blocks..self.row.len()).rev() {
            let (lower, upper) = self.row.split_at_mut(begun);
            lower[begun - 1] -= &upper[0];
            lower[begun - 1] /= begun as u64;
        }
        &self.row[blocks - 1]
    }
}

impl Family for SetPartitions {
    type Element = SetPartition;

    fn name(&self) -> &str {
        "SetPartitions"
    }

    fn params(&self) -> &[Param] {
        const { &[Param::axis("n", 0, 20_000)] }
    }

    fn declare(&self, q: &Query) -> Declaration {
        let [n] = q.params().map(|n| n as f64);
        let bits = n * (n + 1.0).log2() / 3.0;
        Declaration::ranked(polynomial(n * n, bits), polynomial(2.0 * n * n, bits))
    }

    fn count(&self, q: &Query) -> Result<Count, Decline> {
        let [n] = q.sizes();
        Ok(Count::Finite(Ways::after_first(n).row.pop().unwrap_or(BigUint::ONE)))
    }

    fn unrank(&self, q: &Query, rank: &BigUint) -> Result<SetPartition, Decline> {
        let [n] = q.sizes();
        let (mut ways, mut rank) = (Ways::after_first(n), rank.clone());
        let mut blocks: Vec<Vec<usize>> = (n > 0).then(|| vec![1]).into_iter().collect();
        for member in 2..=n {
            let each = ways.advance(blocks.len());
            let joining = each * blocks.len() as u64;
            if rank < joining {
                let (block, rest) = rank.div_rem(each);
                blocks[block.to_usize().expect("it is below the number of blocks")].push(member);
                rank = rest;
            } else {
                blocks.push(vec![member]);
                rank -= joining;
            }
        }
        Ok(SetPartition(blocks))
    }

    fn rank(&self, q: &Query, blocks: &SetPartition) -> Result<Option<BigUint>, Decline> {
        let [n] = q.sizes();
        Ok(self.valid(q, blocks)?.then(|| {
            let mut block_of = vec![0; n];
            for (index, block) in blocks.iter().enumerate() {
                block.iter().for_each(|member| block_of[member - 1] = index);
            }
            let (mut ways, mut rank, mut begun) = (Ways::after_first(n), BigUint::ZERO, 1);
            for &block in block_of.iter().skip(1) {
                rank += ways.advance(begun) * block as u64;
                begun = begun.max(block + 1);
            }
            rank
        }))
    }

    fn valid(&self, q: &Query, blocks: &SetPartition) -> Result<bool, Decline> {
        Ok([blocks.iter().map(Vec::len).sum::<usize>()] == q.sizes() && blocks.is_well_formed())
    }
}
