//! Says what a study shows, and what is within its noise.

use super::{measure, name};
use crate::words;
use unspiral_core::comparison::statistics::{fisher, mann_whitney};
use unspiral_core::comparison::{Study, Summary};

const SIGNIFICANCE: f64 = 0.05;

/// One way of ranking a study's values.
struct Question<'a> {
    /// What the leader does.
    boast: String,
    merit: &'a dyn Fn(&Summary) -> Option<f64>,
    figure: &'a dyn Fn(&Summary) -> String,
    p_value: &'a dyn Fn(&Summary, &Summary) -> f64,
}

pub fn sentences(study: &Study) -> Vec<String> {
    let results: Vec<(String, Summary)> = (0..study.plan.values.len())
        .filter_map(|index| Some((name(study, index), study.summary(index)?)))
        .collect();
    if results.len() < 2 {
        return vec![];
    }
    let solving = Question {
        boast: "solves it most often".into(),
        merit: &|summary| Some(summary.solved_share()),
        figure: &|summary| format!("{} of {}", summary.tally()[0], summary.tally()[1]),
        p_value: &|a, b| fisher(a.tally(), b.tally()),
    };
    let speed = Question {
        boast: "needs the fewest epochs when it solves it".into(),
        merit: &|summary| summary.median_epochs().map(|epochs| -epochs),
        figure: &|summary| {
            format!("median {}", words::count(summary.median_epochs().unwrap_or_default().round() as u64))
        },
        p_value: &|a, b| mann_whitney(&a.epochs_needed, &b.epochs_needed),
    };
    let accuracy = Question {
        boast: format!("has the best {}", measure(&study.data)),
        merit: &|summary| Some(summary.accuracy(0.5)),
        figure: &|summary| format!("median {}", words::accuracy(study.data.head(), summary.accuracy(0.5))),
        p_value: &|a, b| mann_whitney(&a.accuracies, &b.accuracies),
    };
    let shares = || results.iter().map(|(_, summary)| summary.solved_share());
    let sentences = if shares().all(|share| share == 0.0) {
        [Some("No run reached the goal.".into()), answer(&results, &accuracy)]
    } else if shares().all(|share| share == 1.0) {
        [Some("Every run reached the goal.".into()), answer(&results, &speed)]
    } else {
        [answer(&results, &solving), answer(&results, &speed)]
    };
    sentences.into_iter().flatten().collect()
}

fn answer(results: &[(String, Summary)], question: &Question) -> Option<String> {
    let mut ranked: Vec<_> = results
        .iter()
        .filter_map(|(name, summary)| Some((name, summary, (question.merit)(summary)?)))
        .collect();
    ranked.sort_by(|a, b| b.2.total_cmp(&a.2));
    let (&(leader, best, top), others) = ranked.split_first().filter(|(_, others)| !others.is_empty())?;
    // The leader was picked after the fact, so every pair counts as a test (Bonferroni).
    let threshold = SIGNIFICANCE / (ranked.len() * others.len() / 2) as f64;
    let (mut level, mut unclear, mut beaten) = (vec![leader.clone()], vec![], vec![]);
    for &(name, summary, merit) in others {
        let entry = format!("{name} ({})", (question.figure)(summary));
        match () {
            _ if merit == top && (question.figure)(summary) == (question.figure)(best) => {
                level.push(name.clone())
            }
            _ if merit < top && (question.p_value)(best, summary) < threshold => beaten.push(entry),
            _ => unclear.push(entry),
        }
    }
    let tied =
        if level.len() > 1 { format!(", tied with {}", words::listed(&level[1..])) } else { String::new() };
    let mut text = format!("{leader} {} ({}){tied}.", question.boast, (question.figure)(best));
    for (group, judgement) in [(beaten, "more than chance explains"), (unclear, "within noise")] {
        if !group.is_empty() {
            text += &format!(" Its lead over {} is {judgement}.", words::listed(&group));
        }
    }
    Some(text)
}
