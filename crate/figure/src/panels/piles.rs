//! Finds many points under one marker, as where every unit of a layer gives 0.

use super::scatter::CIRCLE;
use crate::draw_input::DrawInput;
use crate::geometry::{Point, distance};
use crate::scene::{Pen, Scene};
use crate::words;

const MOST_PILES: usize = 3;
/// A pile has at least so many points, and a tenth of all.
const FEWEST: usize = 5;
/// In pixels.
const REACH: f32 = 1.0;

/// Rings the largest piles among `places`, which has one for each point. Gives a sentence that counts them.
pub fn ring(scene: &mut Scene, shown: &DrawInput, places: &[Point]) -> Option<String> {
    let (mut left, mut piles): (Vec<usize>, _) = ((0..places.len()).collect(), vec![]);
    let pixel = |&point: &usize| places[point].map(|value| (value / REACH) as i32);
    left.sort_by_key(pixel);
    while piles.len() < MOST_PILES
        && let Some(fullest) = left.chunk_by(|a, b| pixel(a) == pixel(b)).max_by_key(|points| points.len())
    {
        let at = places[fullest[fullest.len() / 2]];
        let pile: Vec<usize> = left.extract_if(.., |point| distance(places[*point], at) <= REACH).collect();
        if pile.len() < FEWEST.max(places.len() / 10) {
            break;
        }
        piles.push((at, contents(shown, &pile)));
    }
    piles.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]).then(a.0[1].total_cmp(&b.0[1])));
    let (spots, counts): (Vec<Point>, Vec<String>) = piles.into_iter().unzip();
    scene.markers(spots, CIRCLE, 10.0, Pen { dash: 2.0, ..Pen::line(shown.theme().ink, 1.0) });
    match counts.len() {
        0 => None,
        1 => Some(format!("On the spot in the dotted ring lie {}.", counts[0])),
        _ => Some(format!("In the dotted rings, from the left, lie {}.", counts.join("; "))),
    }
}

fn contents(shown: &DrawInput, pile: &[usize]) -> String {
    let data = shown.data();
    let of_class = |class: usize| {
        let count = pile.iter().filter(|&&point| data.labels[point] == class as f32).count();
        (count > 0).then(|| format!("{} × {}", words::count(count), words::class(data, class)))
    };
    let counts: Vec<String> = (0..data.classes().len()).filter_map(of_class).collect();
    if (1..=3).contains(&counts.len()) { words::listed(&counts) } else { words::counted(pile.len(), "point") }
}
