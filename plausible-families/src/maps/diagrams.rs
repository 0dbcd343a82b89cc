//! Reflections of partitions and tableaux in their diagonal.

use crate::{
    IntegerPartition, Law, Map, PlanePartition, SkewPartition, StandardTableau, Statistic,
};

/// The lengths of a partition's columns. An involution.
pub fn conjugate() -> Map<IntegerPartition, IntegerPartition> {
    Map::new("conjugate", column_lengths).involution()
}

/// The conjugates of both partitions. An involution.
pub fn conjugate_skew() -> Map<SkewPartition, SkewPartition> {
    let conjugate = |skew: &SkewPartition| SkewPartition {
        outer: column_lengths(&skew.outer),
        inner: column_lengths(&skew.inner),
    };
    Map::new("conjugate", conjugate).involution()
}

/// A tableau's columns, as rows. An involution.
pub fn transpose() -> Map<StandardTableau, StandardTableau> {
    Map::new("transpose", |tableau: &StandardTableau| columns(tableau).into()).involution()
}

fn column_lengths(parts: &IntegerPartition) -> IntegerPartition {
    let columns = 0..parts.first().copied().unwrap_or(0);
    IntegerPartition(columns.map(|column| parts.partition_point(|&part| part > column)).collect())
}

fn columns(rows: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let column = |index| rows.iter().map_while(|row| row.get(index).copied()).collect();
    (0..rows.first().map_or(0, Vec::len)).map(column).collect()
}

pub(crate) fn partition_laws() -> Vec<Law<IntegerPartition>> {
    let parts = Statistic::new("number of parts", |parts: &IntegerPartition| parts.len());
    let largest = Statistic::new("largest part", |parts: &IntegerPartition| {
        parts.first().copied().unwrap_or(0)
    });
    let same_distribution = parts.equidistributed_with(largest).only_over("IntegerPartitions");
    [conjugate().laws(), vec![same_distribution]].concat()
}

pub(crate) fn skew_partition_laws() -> Vec<Law<SkewPartition>> {
    conjugate_skew().laws()
}

pub(crate) fn tableau_laws() -> Vec<Law<StandardTableau>> {
    let shape = Map::new("shape", |tableau: &StandardTableau| {
        IntegerPartition(tableau.iter().map(Vec::len).collect())
    });
    [transpose().laws(), shape.laws()].concat()
}

pub(crate) fn plane_partition_laws() -> Vec<Law<PlanePartition>> {
    // Rows of no cells have no columns to remember their number by.
    let transpose = |rows: &PlanePartition| {
        rows.iter().all(|row| !row.is_empty()).then(|| PlanePartition(columns(rows)))
    };
    Map::partial("transpose", transpose).involution().laws()
}
