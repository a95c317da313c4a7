//! A study as a table, as a tooltip and as CSV.

use super::sweep::Measure;
use super::{measure, name, verdict};
use crate::text_panels::{TextPanel, TextTable};
use crate::words;
use unspiral_core::comparison::{Design, Study};

pub fn sheet(study: &Study) -> TextPanel {
    let finished = study.finished();
    let lowest = |(value, loss): (usize, f64)| {
        format!("{} has the lowest median test loss, {}.", name(study, value), words::number(loss, 3))
    };
    let mut lines = match study.design {
        Design::Seeds => verdict::sentences(study),
        Design::Sweep => Vec::from_iter(Measure::Loss.best(study).map(lowest)),
        Design::Map => vec![],
    };
    if finished < study.plan.runs() {
        lines.insert(0, format!("{finished} of {} runs have finished.", study.plan.runs()));
    }
    let opens = if study.design != Design::Map {
        "a dot to open that run"
    } else {
        "a cell or a marker to open its median run"
    };
    lines.push(format!(
        "Seeds vary the initial weights and the batches, not the data. Click {opens} in the lab."
    ));
    let row = |index: usize| {
        let summary = study.summary(index)?;
        let accuracy = |share| words::accuracy(study.data.head(), summary.accuracy(share));
        let ([solved, all], [low, high]) =
            (summary.tally(), summary.solved_interval().map(|share| words::percent(share, 0)));
        Some(vec![
            name(study, index),
            words::count(study.variants[index].parameters()),
            accuracy(0.5),
            format!("{} to {}", accuracy(0.25), accuracy(0.75)),
            format!("{solved} of {all}"),
            format!("{low} to {high}"),
            summary.median_epochs().map_or("–".into(), |epochs| words::count(epochs.round() as u64)),
            summary.diverged.to_string(),
        ])
    };
    let median = format!("median {}", measure(&study.data));
    let header = [
        "",
        "parameters",
        &median,
        "middle half",
        "solved",
        "95% interval",
        "median epochs needed",
        "diverged",
    ];
    let table = TextTable::new(&header, (0..study.plan.values.len()).filter_map(row).collect());
    TextPanel {
        lines,
        tables: Vec::from_iter((study.design == Design::Seeds).then_some(table)),
        ..TextPanel::default()
    }
}

/// `None` for a run that has not finished.
pub fn run_name(study: &Study, run: usize) -> Option<String> {
    let result = study.results.get(run)?.as_ref()?;
    let accuracy = words::accuracy(study.data.head(), result.accuracy());
    Some(format!("{}, seed {}: {accuracy}", name(study, run / study.plan.seeds.len()), result.seed))
}

pub fn describe_run(study: &Study, run: usize) -> TextPanel {
    let (Some(heading), Some(Some(result))) = (run_name(study, run), study.results.get(run)) else {
        return TextPanel::default();
    };
    let fate = match result.solved_at {
        _ if result.diverged => format!("Diverged after epoch {}.", words::count(result.epoch)),
        _ if study.design == Design::Sweep => {
            let test = result
                .test_loss
                .map_or(String::new(), |loss| format!(", test loss {}", words::number(loss, 3)));
            format!("Training loss {}{test}.", words::number(result.train_loss, 3))
        }
        Some(epoch) => format!("Reached the goal by epoch {}.", words::count(epoch)),
        None => "Ended below the goal.".into(),
    };
    TextPanel { heading, lines: vec![fate, "Click to open it in the lab.".into()], ..TextPanel::default() }
}
