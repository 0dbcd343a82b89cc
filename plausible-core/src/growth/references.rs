//! Laws that a field repeats a value from elsewhere, as a variable repeats its binder's name.

use super::anatomy::{Anatomy, Cell, Node};
use super::layout::Layout;
use crate::generator::Dice;
use crate::outline::Span;
use crate::tape::Token;

/// How far back or ahead a source is looked for, in cells.
const REACH: usize = 60;

/// Where the other field's cell lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Above,
    /// In an earlier sibling of its record or of one above, as a block has declarations.
    Beside,
    Earlier,
    Below,
}

pub(super) const SCOPES: [Scope; 4] = [Scope::Above, Scope::Beside, Scope::Earlier, Scope::Below];

impl Scope {
    /// The cells that this one may repeat, or nothing if it repeats one already.
    fn sources<'a>(
        self,
        index: usize,
        (layout, anatomy): (&Layout, &'a Anatomy),
        tape: &[Token],
    ) -> Option<Vec<&'a Cell>> {
        let (cells, nodes, mut sources) = (&anatomy.cells, &anatomy.nodes, Vec::new());
        let (cell, field) = (&cells[index], &layout.fields[cells[index].field]);
        for other in &cells[index.saturating_sub(REACH)..cells.len().min(index + REACH)] {
            let is_in_scope = match self {
                Scope::Above => other.node < cell.node && cell.node < nodes[other.node].after,
                Scope::Beside => {
                    let Node { after, parent, .. } = nodes[other.node];
                    (after..nodes[parent].after).contains(&cell.node)
                }
                Scope::Earlier => other.at < cell.at,
                Scope::Below => cell.node < other.node && other.node < nodes[cell.node].after,
            };
            if is_in_scope
                && other.field != cell.field
                && layout.fields[other.field].kind == field.kind
                && (layout.fields[other.field].low < 0) == (field.low < 0)
            {
                if tape[other.at..other.end] == tape[cell.at..cell.end] {
                    return None;
                }
                sources.push(other);
            }
        }
        Some(sources)
    }

    pub(super) fn holds(self, field: usize, value: (&Layout, &Anatomy), tape: &[Token]) -> bool {
        let cells = &value.1.cells;
        // In a longer value, the source may be out of reach.
        cells.len() > REACH
            || (0..cells.len())
                .all(|at| cells[at].field != field || self.sources(at, value, tape).is_none())
    }

    /// The edits that give a source to each of the field's cells that can have one.
    pub(super) fn impose(
        self,
        field: usize,
        value: (&Layout, &Anatomy),
        tape: &[Token],
        dice: &mut Dice,
    ) -> Vec<(Span, Vec<Token>)> {
        let mut edits = Vec::new();
        for (index, cell) in
            value.1.cells.iter().enumerate().filter(|(_, cell)| cell.field == field)
        {
            let sources = self.sources(index, value, tape).unwrap_or_default();
            if let Some(source) = sources.get(dice.index(sources.len())) {
                edits.push((cell.at..cell.end, tape[source.at..source.end].to_vec()));
            }
        }
        edits
    }
}
