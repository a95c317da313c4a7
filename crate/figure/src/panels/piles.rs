//! Says how many points lie under one marker, as where every unit of a layer gives 0.

use super::scatter::shape;
use crate::draw_input::DrawInput;
use crate::geometry::{Point, Rect, distance};
use crate::plot::SMALL;
use crate::scene::{Font, Pen, Scene};
use crate::words;

const MOST_PILES: usize = 3;
/// A pile has at least so many points, and a tenth of all.
const FEWEST: usize = 5;
/// In pixels.
const REACH: f32 = 1.0;

/// Labels the largest piles among `places`, which has one for each point. Gives the labels as sentences.
pub fn label(scene: &mut Scene, shown: &DrawInput, rect: Rect, places: &[Point]) -> String {
    let (data, theme, font) = (shown.data(), shown.theme(), Font::new(SMALL, shown.theme().ink));
    let (mut left, mut sentences): (Vec<usize>, _) = ((0..places.len()).collect(), String::new());
    let pixel = |&point: &usize| places[point].map(|value| (value / REACH) as i32);
    left.sort_by_key(pixel);
    let mut cards: Vec<Rect> = vec![];
    while cards.len() < MOST_PILES
        && rect.width > 150.0
        && let Some(fullest) = left.chunk_by(|a, b| pixel(a) == pixel(b)).max_by_key(|points| points.len())
    {
        let at = places[fullest[fullest.len() / 2]];
        let pile: Vec<usize> = left.extract_if(.., |point| distance(places[*point], at) <= REACH).collect();
        if pile.len() < FEWEST.max(places.len() / 10) {
            break;
        }
        let of_class =
            |class: usize| pile.iter().filter(|&&point| data.targets[point] == class as f32).count();
        let mut rows: Vec<(Option<usize>, String)> = (0..data.classes().len())
            .filter(|&class| of_class(class) > 0)
            .map(|class| {
                (Some(class), format!("{} × {}", words::count(of_class(class)), words::class(data, class)))
            })
            .collect();
        if rows.is_empty() {
            rows.push((None, words::counted(pile.len(), "point")));
        }
        let width = rows
            .iter()
            .map(|(_, text)| font.width(text) + 22.0)
            .fold(0.0, f32::max)
            .min(rect.width / 2.0 - 12.0);
        // Towards the middle, where there is room.
        let ([x, y], height) = (rect.centre(), 14.0 * rows.len() as f32 + 4.0);
        let towards =
            |from: f32, to: f32, length: f32| if from < to { from + 10.0 } else { from - 10.0 - length };
        let card = Rect::new(towards(at[0], x, width), towards(at[1], y, height), width, height);
        let reach = |other: &Rect| Rect::around(other.centre(), other.width + width, other.height + height);
        if !card.corners().into_iter().all(|corner| rect.contains(corner))
            || cards.iter().any(|other| reach(other).contains(card.centre()))
        {
            continue;
        }
        scene.line(
            [at, [at[0].clamp(card.x, card.right()), at[1].clamp(card.y, card.bottom())]],
            Pen::line(theme.muted, 1.0),
        );
        scene.rect(card, Pen::line(theme.rule, 1.0).filled(theme.paper.faded(0.85)));
        for (row, (class, text)) in rows.iter().enumerate() {
            let y = card.y + 9.0 + 14.0 * row as f32;
            class.iter().for_each(|&class| {
                scene.markers([[card.x + 9.0, y]], shape(class), 3.0, Pen::solid(theme.class(class)))
            });
            scene.text([card.x + 17.0, y], font.fit(text, width - 20.0), font);
        }
        let counts: Vec<String> = rows.into_iter().map(|(_, text)| text).collect();
        sentences += &format!(" On one spot lie {}.", words::listed(&counts));
        cards.push(card);
    }
    sentences
}
