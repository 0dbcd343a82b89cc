//! The Robinson–Schensted–Knuth correspondence, on permutations.

use crate::{Carrier, Map, Permutation, Random, StandardTableau};

/// Two standard tableaux of one shape.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableauPair {
    /// Where the images came to rest.
    pub insertion: StandardTableau,
    /// The order in which the cells appeared.
    pub recording: StandardTableau,
}

impl Carrier for TableauPair {
    fn mutate(&self, random: &mut Random) -> TableauPair {
        let (insertion, recording) =
            (self.insertion.clone(), self.recording.clone()).mutate(random);
        TableauPair { insertion, recording }
    }

    fn is_well_formed(&self) -> bool {
        self.insertion.is_well_formed()
            && self.recording.is_well_formed()
            && self.insertion.iter().map(Vec::len).eq(self.recording.iter().map(Vec::len))
    }
}

/// Row insertion. [`inverse_rsk`] undoes it.
pub fn rsk() -> Map<Permutation, TableauPair> {
    Map::new("RSK", |p: &Permutation| insertion_tableaux(p)).inverse(&inverse_rsk())
}

/// The permutation that [`rsk`] sends to a pair of tableaux.
pub fn inverse_rsk() -> Map<TableauPair, Permutation> {
    Map::new("inverse RSK", |pair: &TableauPair| {
        let mut rows = pair.insertion.0.clone();
        let mut row_of = vec![0; rows.iter().map(Vec::len).sum()];
        for (row, steps) in pair.recording.iter().enumerate() {
            steps.iter().for_each(|step| row_of[step - 1] = row);
        }
        let eject = |&last_row: &usize| {
            let mut image = rows[last_row].pop().expect("the shapes are equal");
            for row in rows[..last_row].iter_mut().rev() {
                let place = row.partition_point(|&entry| entry < image) - 1;
                std::mem::swap(&mut row[place], &mut image);
            }
            image
        };
        let mut images: Vec<usize> = row_of.iter().rev().map(eject).collect();
        images.reverse();
        Permutation(images)
    })
}

pub(crate) fn insertion_tableaux(images: &[usize]) -> TableauPair {
    let (mut insertion, mut recording) = (Vec::<Vec<usize>>::new(), Vec::new());
    for (mut image, step) in images.iter().copied().zip(1..) {
        for row in 0.. {
            if row == insertion.len() {
                insertion.push(Vec::new());
                recording.push(Vec::new());
            }
            let place = insertion[row].partition_point(|&entry| entry < image);
            let Some(bumped) = insertion[row].get_mut(place) else {
                insertion[row].push(image);
                recording[row].push(step);
                break;
            };
            std::mem::swap(bumped, &mut image);
        }
    }
    TableauPair { insertion: insertion.into(), recording: recording.into() }
}
