//! Guesses the label, the task and the features.

use crate::options::TaskKind;
use crate::profile::{Profile, Unfit, name_words};
use unspiral_core::data::table::MOST_CLASSES;

const LABEL_WORDS: [&str; 13] = [
    "label",
    "labels",
    "class",
    "target",
    "outcome",
    "response",
    "y",
    "klasse",
    "classe",
    "clase",
    "etiqueta",
    "étiquette",
    "ziel",
];

#[derive(Clone, Copy)]
pub struct Guess {
    pub column: usize,
    /// None if the file itself says which column it is.
    pub doubt: Option<&'static str>,
}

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

pub fn label(profiles: &[Profile], candidates: &[usize]) -> Option<Guess> {
    let those = |test: &dyn Fn(&Profile) -> bool| -> Vec<usize> {
        candidates.iter().copied().filter(|&index| test(&profiles[index])).collect()
    };
    let is_word = |word: &String| LABEL_WORDS.contains(&&word[..]);
    // Beside an x, a y is a coordinate.
    let has_x =
        profiles.iter().any(|profile| profile.column.name.eq_ignore_ascii_case("x")) && profiles.len() > 2;
    let named = those(
        &|profile| matches!(&name_words(&profile.column.name)[..], [word] if is_word(word) && !(has_x && word == "y")),
    );
    if let ([column], _) | ([], [column]) = (&those(&|profile| profile.is_label)[..], &named[..]) {
        return Some(Guess { column: *column, doubt: None });
    }
    let hinted = those(&|profile| {
        profile.unfit.is_none()
            && name_words(&profile.column.name).iter().any(|word| word != "y" && is_word(word))
    });
    let fit = those(&|profile| profile.unfit.is_none());
    let has_classes = |index: &&usize| {
        task(&profiles[**index]) == TaskKind::Classes && profiles[**index].distinct() <= Some(MOST_CLASSES)
    };
    let is_balanced = |index: &&usize| {
        profiles[**index].bars().into_iter().all(|count| 10 * count < 9 * profiles[**index].known())
    };
    let (first, last) = (fit.first().filter(has_classes), fit.last().filter(has_classes));
    // If the last column never changes, the file has one class. To say so is better than to predict a measurement.
    let filled = those(&|profile| profile.unfit != Some(Unfit::Empty));
    let constant = filled.last().filter(|&&index| {
        profiles[index].unfit == Some(Unfit::Constant) && !fit.iter().any(|index| has_classes(&index))
    });
    let words = those(&|profile| profile.unfit.is_none() && profile.is_text);
    let reasons = [
        (named.last().or(hinted.last()), "its name hints at it"),
        (last.filter(is_balanced), "it comes last and looks like classes"),
        (first.filter(is_balanced), "it comes first and looks like classes"),
        (
            words.first().filter(has_classes).filter(|_| words.len() == 1 && last.is_none()),
            "it is the only column of words",
        ),
        (last.or(constant).or(fit.last()).or(candidates.last()), "it comes last"),
    ];
    reasons.into_iter().find_map(|(column, reason)| Some(Guess { column: *column?, doubt: Some(reason) }))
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

/// The columns that can be pixels. Those at a picture's edge may never change.
pub fn pixels(profiles: &[Profile], label: usize) -> Vec<usize> {
    let is_pixel =
        |profile: &Profile| !profile.is_text && matches!(profile.unfit, None | Some(Unfit::Constant));
    (0..profiles.len()).filter(|&index| index != label && is_pixel(&profiles[index])).collect()
}
