//! The data, the predictions, the hidden activations, a study and marks, as CSV that is safe to open in a spreadsheet.

use crate::lesson::goal::GoalKey;
use crate::lesson::marking::Mark;
use serde_json::Value;
use unspiral_core::comparison::Study;
use unspiral_core::data::table::Column;
use unspiral_core::run::snapshot::Snapshot;
use unspiral_core::support::options::{self, Range};
use unspiral_core::support::work::finish;
use unspiral_core::training::evaluate::{self, Site};
use unspiral_core::{Result, choices, ensure};
use unspiral_figure::words;

const MOST_CELLS: usize = 30_000_000;
const ROWS_AT_ONCE: usize = 1024;

choices! {
    /// Each has the data's columns, and then its own.
    Contents {
        Data = "data" "Data",
        Predictions = "predictions" "Predictions",
        Activations = "activations" "Hidden activations",
    }
}

/// The rows are in the table's order. `options` may name one `layer` for the activations.
pub fn csv(snapshot: &Snapshot, contents: Contents, options: &Value) -> Result<Vec<u8>> {
    let (network, data, levels) = (snapshot.network(), &*snapshot.data, levels(snapshot, contents, options)?);
    let predicts_class = contents == Contents::Predictions && network.head.classifies();
    let columns = data.table.columns.iter().chain([&data.table.label]);
    let mut header: Vec<String> = columns.map(|column| column.name.clone()).chain(["set".into()]).collect();
    for level in levels.clone() {
        header.extend((0..network.sizes()[level]).map(|unit| match contents {
            Contents::Predictions => words::output(data, unit),
            _ => words::located_unit(network, data, level, unit),
        }));
    }
    header.extend(predicts_class.then(|| format!("predicted {}", data.table.label.name)));
    // They let the user match the rows with those of their own file.
    let left_out = data.table.origin.left_out.iter().filter(|_| contents != Contents::Data);
    header.extend(left_out.clone().map(|(name, _)| name.clone()));
    ensure!(
        header.len() * data.count() <= MOST_CELLS,
        "That would be {} cells; the limit is 30 million. Choose one layer, or a narrower one.",
        words::count(header.len() * data.count())
    );

    // The byte order mark makes Excel read the file as UTF-8.
    let mut sheet = Sheet::after("\u{feff}");
    sheet.add(header.iter().map(|name| guarded(name)));
    let left_out: Vec<Vec<&str>> = left_out.map(|(_, cells)| cells.split('\0').collect()).collect();
    let mut points: Vec<usize> = (0..data.count()).collect();
    points.sort_unstable_by_key(|&point| data.rows[point]);
    for points in points.chunks(ROWS_AT_ONCE) {
        let inputs = data.inputs.select(ndarray::Axis(1), points);
        let values = |site| finish(evaluate::values(network, inputs.as_standard_layout().view(), site));
        let layers: Vec<_> = levels.clone().map(|level| values(Site::after(level))).collect();
        let logits = predicts_class.then(|| values(Site::logits(network)));
        for (at, &point) in points.iter().enumerate() {
            let features = data
                .table
                .columns
                .iter()
                .map(|column| cell(column, column.values.at(data.rows[point] as usize)));
            let own = features.chain([cell(&data.table.label, data.label(point))]);
            let set = if point < data.train { "train" } else { "test" };
            let computed =
                layers.iter().flat_map(|values| values.column(at)).enumerate().map(|(unit, &value)| {
                    match contents {
                        Contents::Predictions if !predicts_class => {
                            data.output_scaling(unit).undo(value).to_string()
                        }
                        _ => format!("{value:?}"),
                    }
                });
            let class = logits.as_ref().map(|logits| network.head.class(|class| logits[[class, at]]));
            sheet.add(
                own.chain([set.into()])
                    .chain(computed)
                    .chain(class.map(|class| guarded(&data.classes()[class])))
                    .chain(
                        left_out
                            .iter()
                            .map(|cells| guarded(cells.get(data.rows[point] as usize).unwrap_or(&""))),
                    ),
            );
        }
    }
    Ok(sheet.finish())
}

/// The levels of the network whose values follow the data.
fn levels(snapshot: &Snapshot, contents: Contents, options: &Value) -> Result<std::ops::Range<usize>> {
    let depth = snapshot.network().depth();
    ensure!(
        contents != Contents::Activations || depth > 0,
        "This network has no hidden layer, and so no hidden activations."
    );
    let (none, ranges) = (serde_json::json!({ "layer": null }), [("layer", Range::whole(1, depth))]);
    let options = options::merge(&none, options, "export option", options::listed(&ranges))?;
    Ok(match (contents, options["layer"].as_u64()) {
        (Contents::Data, _) => 0..0,
        (Contents::Predictions, _) => depth + 1..depth + 2,
        (_, Some(level)) => level as usize..level as usize + 1,
        (_, None) => 1..depth + 1,
    })
}

/// A row for each finished run. No cell holds the user's text, or reads as a date or a formula.
pub fn study(study: &Study) -> Vec<u8> {
    const HEADER: &str =
        "layers,depth,parameters,seed,epoch,testAccuracy,testLoss,trainAccuracy,trainLoss,solvedAt,diverged";
    let mut sheet = Sheet::after("");
    let (plan, finished) = (
        &study.plan,
        study.results.iter().enumerate().filter_map(|(index, run)| Some((index, run.as_ref()?))),
    );
    // What varies comes first, unless it has a column already.
    let has_own_column = !HEADER.split(',').any(|name| name == plan.key);
    sheet.add(has_own_column.then_some(plan.key).into_iter().chain(HEADER.split(',')).map(String::from));
    for (index, run) in finished {
        let value = has_own_column.then(|| plan.variable().spell(&plan.values[index / plan.seeds.len()]));
        let counts = [run.layers.len() as f64, run.parameters as f64, run.seed.into(), run.epoch.into()];
        let figures = [run.test_accuracy, run.test_loss, Some(run.train_accuracy), Some(run.train_loss)];
        let numbers = counts.map(Some).into_iter().chain(figures).chain([run.solved_at.map(f64::from)]);
        let numbers = numbers.map(|number| number.map_or(String::new(), |number| number.to_string()));
        sheet.add(
            value
                .into_iter()
                .chain([format!("{:?}", run.layers)])
                .chain(numbers)
                .chain([run.diverged.to_string()]),
        );
    }
    sheet.finish()
}

pub fn marks(marks: &[Mark]) -> Vec<u8> {
    let mut sheet = Sheet::after("\u{feff}");
    let keys = GoalKey::ALL.iter().map(|key| key.name());
    let header = ["link", "name", "step", "passed", "reason"]
        .into_iter()
        .chain(keys.clone())
        .chain(["sameAs", "answer"]);
    sheet.add(header.map(String::from));
    for Mark { link, name, step, passed, reason, figures, answer, same_as, .. } in marks {
        let number = |value: Option<f64>| value.map(|value| value.to_string()).unwrap_or_default();
        let passed = passed.map_or("", |passed| if passed { "yes" } else { "no" });
        let first = [
            link.to_string(),
            guarded(name),
            number(step.map(|step| step as f64)),
            passed.into(),
            guarded(reason),
        ];
        let twins = Vec::from_iter(same_as.iter().map(usize::to_string)).join(" ");
        let figures = keys.clone().map(|key| number(figures.get(key).copied().flatten()));
        sheet.add(first.into_iter().chain(figures).chain([twins, guarded(answer)]));
    }
    sheet.finish()
}

struct Sheet(csv::Writer<Vec<u8>>);

impl Sheet {
    fn after(start: &str) -> Self {
        Self(csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(start.into()))
    }

    fn add(&mut self, cells: impl Iterator<Item = String>) {
        self.0.write_record(cells).expect("every row has the header's length");
    }

    fn finish(self) -> Vec<u8> {
        self.0.into_inner().expect("memory can be written to")
    }
}

fn cell(column: &Column, value: f64) -> String {
    match column.categories.get(value as usize) {
        _ if value.is_nan() => String::new(),
        Some(category) => guarded(category),
        None => value.to_string(),
    }
}

/// Text that a spreadsheet would run as a formula gets an apostrophe before it. So does text after a
/// semicolon or a tab, where a spreadsheet with another separator starts a new cell.
fn guarded(text: &str) -> String {
    if text.parse::<f64>().is_ok_and(f64::is_finite) {
        return text.into();
    }
    let guard = |part: &str| {
        let is_formula =
            part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    text.split_inclusive([';', '\t', '\r', '\n']).map(guard).collect()
}
