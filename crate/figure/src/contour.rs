//! Marching squares: the lines along which a sampled function crosses zero.

use crate::geometry::{Point, mix};
use crate::scene::GAP;

/// Joined lines, in units of lattice steps from the top left, for `side × side` values.
pub fn zero_lines(values: &[f32], side: usize) -> Vec<Point> {
    let links = links(values, side);
    let crossing = |edge: usize| {
        let ([node, other], place) =
            (ends(edge, side), |node: usize| [(node % side) as f32, (node / side) as f32]);
        mix(place(node), place(other), values[node] / (values[node] - values[other]))
    };
    let (mut next, mut reached) = (vec![None; 2 * values.len()], vec![false; 2 * values.len()]);
    for &[from, to] in &links {
        (next[from], reached[to]) = (Some(to), true);
    }
    // Lines that start at the border go first, so that what is left are closed loops.
    let (starts, mut lines) = (links.iter().map(|&[from, _]| from), vec![]);
    for mut edge in starts.clone().filter(|&edge| !reached[edge]).chain(starts) {
        if next[edge].is_some() {
            lines.push(crossing(edge));
            while let Some(following) = next[edge].take() {
                lines.push(crossing(following));
                edge = following;
            }
            lines.push(GAP);
        }
    }
    lines
}

/// A node's edge to the right is numbered twice the node, and its edge downward one more.
fn ends(edge: usize, side: usize) -> [usize; 2] {
    [edge / 2, edge / 2 + [1, side][edge % 2]]
}

/// For each edge where a line enters a cell, the edge where it leaves.
fn links(values: &[f32], side: usize) -> Vec<[usize; 2]> {
    let above: Vec<bool> = values.iter().map(|&value| value > 0.0).collect();
    let mut links = vec![];
    for (row, (upper, lower)) in above.chunks_exact(side).zip(above.chunks_exact(side).skip(1)).enumerate() {
        for (column, (upper, lower)) in upper.windows(2).zip(lower.windows(2)).enumerate() {
            if (upper[0] == upper[1]) & (upper[0] == lower[0]) & (lower[0] == lower[1]) {
                continue;
            }
            let first = row * side + column;
            let corner = |turn: usize| [first, first + 1, first + side + 1, first + side][turn % 4];
            // From a corner to the next.
            let edge = |turn: usize| [2 * first, 2 * first + 3, 2 * (first + side), 2 * first + 1][turn % 4];
            for turn in (0..4).filter(|&turn| above[corner(turn)] && !above[corner(turn + 1)]) {
                let rise = (turn + 2..turn + 5).find(|&later| above[corner(later)]).unwrap_or(turn);
                links.push([edge(turn), edge(rise - 1)]);
            }
        }
    }
    links
}
