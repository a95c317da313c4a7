//! Marching squares: the lines along which a sampled function crosses zero.

use crate::geometry::{Point, mix};
use crate::scene::GAP;
use std::collections::{BTreeMap, BTreeSet};

/// A lattice edge, as the indices of its end above zero and its other end.
type Edge = (u32, u32);

/// Joined lines, in units of lattice steps from the top left, for `side × side` values.
pub fn zero_lines(values: &[f32], side: usize) -> Vec<Point> {
    let mut next = links(values, side);
    let crossing = |(above, below): Edge| {
        let place = |node: u32| [(node as usize % side) as f32, (node as usize / side) as f32];
        let (high, low) = (values[above as usize], values[below as usize]);
        mix(place(above), place(below), high / (high - low))
    };
    // Lines that start at the border go first, so that what is left are closed loops.
    let reached: BTreeSet<Edge> = next.values().copied().collect();
    let (open, rest): (Vec<Edge>, Vec<Edge>) = next.keys().partition(|edge| !reached.contains(edge));
    let mut lines = vec![];
    for mut edge in open.into_iter().chain(rest) {
        if next.contains_key(&edge) {
            lines.push(crossing(edge));
            while let Some(following) = next.remove(&edge) {
                lines.push(crossing(following));
                edge = following;
            }
            lines.push(GAP);
        }
    }
    lines
}

/// For each edge where a line enters a cell, the edge where it leaves.
fn links(values: &[f32], side: usize) -> BTreeMap<Edge, Edge> {
    let above: Vec<bool> = values.iter().map(|&value| value > 0.0).collect();
    let mut links = vec![];
    for (row, (upper, lower)) in above.chunks_exact(side).zip(above.chunks_exact(side).skip(1)).enumerate() {
        for (column, (upper, lower)) in upper.windows(2).zip(lower.windows(2)).enumerate() {
            if (upper[0] == upper[1]) & (upper[0] == lower[0]) & (lower[0] == lower[1]) {
                continue;
            }
            let first = row * side + column;
            let corner = |turn: usize| [first, first + 1, first + side + 1, first + side][turn % 4];
            let edge = |high: usize, low: usize| (corner(high) as u32, corner(low) as u32);
            for turn in (0..4).filter(|&turn| above[corner(turn)] && !above[corner(turn + 1)]) {
                let rise = (turn + 2..turn + 5).find(|&later| above[corner(later)]).unwrap_or(turn);
                links.push((edge(turn, turn + 1), edge(rise, rise - 1)));
            }
        }
    }
    links.into_iter().collect()
}
