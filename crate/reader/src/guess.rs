//! Guesses the label, the task and the features.

use crate::options::TaskKind;
use crate::profile::{Profile, Unfit, name_words};
use unspiral_core::data::table::MOST_CLASSES;

const LABEL_WORDS: [&str; 18] = [
    "label",
    "labels",
    "class",
    "target",
    "species",
    "outcome",
    "diagnosis",
    "survived",
    "churn",
    "response",
    "variety",
    "klasse",
    "classe",
    "clase",
    "etiqueta",
    "étiquette",
    "espèce",
    "ziel",
];

/// Numbers that are what a table is about wherever they stand, and those that are when they come last.
const GOAL_WORDS: [&str; 8] =
    ["price", "saleprice", "mpg", "medv", "rings", "charges", "satisfaction", "grade"];
const OUTCOME_WORDS: [&str; 8] = ["cost", "salary", "sales", "profit", "value", "score", "yield", "result"];

/// Words are classes. So are two numbers, or a few whole ones that recur.
pub fn task(label: &Profile) -> TaskKind {
    let are_codes = |levels: &Vec<f64>| {
        levels.len() <= 2
            || (levels.iter().all(|level| level.fract() == 0.0) && 2 * levels.len() <= label.known())
    };
    if label.is_text || label.levels.as_ref().is_some_and(are_codes) {
        TaskKind::Classes
    } else {
        TaskKind::Regression
    }
}

/// A telling name counts most, then being the last or the first column and looking like classes.
pub fn label(profiles: &[Profile], candidates: &[usize]) -> Option<usize> {
    let fit: Vec<usize> =
        candidates.iter().copied().filter(|&index| profiles[index].unfit.is_none()).collect();
    let last_filled = candidates.iter().copied().rfind(|&index| profiles[index].unfit != Some(Unfit::Empty));
    let merit = |index: usize| {
        let (profile, words) = (&profiles[index], name_words(&profiles[index].column.name));
        let named = match &words[..] {
            [word] if LABEL_WORDS.contains(&&word[..]) => 120,
            _ if profile.unfit.is_none()
                && words.iter().any(|word| LABEL_WORDS[..5].contains(&&word[..])) =>
            {
                80
            }
            [word] if word == "y" => 20,
            [.., word] if GOAL_WORDS.contains(&&word[..]) => 64,
            [.., word] if fit.last() == Some(&index) && OUTCOME_WORDS.contains(&&word[..]) => 30,
            _ => 0,
        };
        let has_classes = task(profile) == TaskKind::Classes && profile.distinct() <= Some(MOST_CLASSES);
        let place = match () {
            _ if fit.last() == Some(&index) && has_classes => {
                if profile.distinct() == Some(2) {
                    70
                } else {
                    56
                }
            }
            // The only words of a table, in its last column, are its label even if they never change.
            _ if profile.unfit == Some(Unfit::Constant)
                && last_filled == Some(index)
                && !fit.iter().any(|&other| task(&profiles[other]) == TaskKind::Classes) =>
            {
                50
            }
            _ if profile.unfit.is_some() => -40,
            _ if fit.first() == Some(&index) && has_classes => 45,
            _ if fit.last() == Some(&index) => 26,
            _ => 0,
        };
        // Among measurements, the one column of words is the label wherever it stands.
        let is_alone = has_classes
            && profile.unfit.is_none()
            && fit.len() > 2
            && fit.iter().all(|&other| other == index || task(&profiles[other]) == TaskKind::Regression);
        named
            + place
            + 6 * i32::from(has_classes && profile.is_text)
            + if is_alone && profile.is_text && place == 0 { 42 } else { 0 }
    };
    candidates.iter().copied().max_by_key(|&index| merit(index))
}

/// The fit columns. With none, the row numbers are all there is to go on, as for a series.
pub fn features(profiles: &[Profile], label: usize) -> Vec<usize> {
    let with = |unfit| {
        (0..profiles.len())
            .filter(|&index| index != label && profiles[index].unfit == unfit)
            .collect::<Vec<_>>()
    };
    Some(with(None)).filter(|fit| !fit.is_empty()).unwrap_or_else(|| with(Some(Unfit::RowNumbers)))
}
