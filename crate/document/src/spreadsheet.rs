//! The data, the predictions and the hidden activations as CSV that is safe to open in a spreadsheet.

use serde_json::Value;
use std::fmt::Write;
use std::rc::Rc;
use unspiral_core::data::table::Column;
use unspiral_core::nn::head::Head;
use unspiral_core::run::snapshot::Snapshot;
use unspiral_core::support::options::{self, Range};
use unspiral_core::support::work::spend;
use unspiral_core::training::evaluate::{self, Site};
use unspiral_core::{Result, choices, ensure};
use unspiral_figure::words;

const MOST_CELLS: usize = 30_000_000;
const ROWS_AT_ONCE: usize = 64;

choices! {
    /// Each has the data's columns, and then its own.
    Contents {
        Data = "data" "Data",
        Predictions = "predictions" "Predictions",
        Activations = "activations" "Hidden activations",
    }
}

/// The rows are in the table's order. `options` may name one `layer` for the activations.
pub async fn csv(snapshot: Rc<Snapshot>, contents: Contents, options: Value) -> Result<Vec<u8>> {
    let (network, data) = (snapshot.network(), &*snapshot.data);
    ensure!(
        contents != Contents::Activations || network.depth() > 0,
        "This network has no hidden layer, and so no hidden activations."
    );
    let layer = [("layer", Range::whole(1, network.depth()))];
    let options: Value = options::merge(
        &serde_json::json!({ "layer": null }),
        &options,
        "export option",
        options::listed(&layer),
    )?;
    let levels = match (contents, options["layer"].as_u64()) {
        (Contents::Data, _) => 0..0,
        (Contents::Predictions, _) => network.layers.len()..network.layers.len() + 1,
        (_, Some(level)) => level as usize..level as usize + 1,
        (_, None) => 1..network.layers.len(),
    };
    let predicts_class = contents == Contents::Predictions && network.head != Head::Regression;
    let columns = || data.table.columns.iter().chain([&data.table.label]);
    let mut header: Vec<String> = columns().map(|column| column.name.clone()).chain(["set".into()]).collect();
    for (level, unit) in
        levels.clone().flat_map(|level| (0..network.sizes()[level]).map(move |unit| (level, unit)))
    {
        header.push(if contents == Contents::Predictions {
            words::output(data, unit)
        } else {
            words::located_unit(network, data, level, unit)
        });
    }
    header.extend(predicts_class.then(|| format!("predicted {}", data.table.label.name)));
    ensure!(
        header.len() * data.count() <= MOST_CELLS,
        "That would be {} cells; the limit is 30 million. Choose one layer, or a narrower one.",
        words::count(header.len() * data.count())
    );

    // The byte order mark makes Excel read the file as UTF-8.
    let mut text =
        format!("\u{feff}{}\r\n", header.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(","));
    let mut points = vec![None; data.table.rows()];
    data.rows.iter().enumerate().for_each(|(point, &row)| points[row as usize] = Some(point));
    let points: Vec<usize> = points.into_iter().flatten().collect();
    for points in points.chunks(ROWS_AT_ONCE) {
        let inputs = data.encode(points.len(), |feature| {
            points.iter().map(move |&point| data.features[feature].read(&data.table, data.rows[point]))
        });
        let mut layers = vec![];
        for level in levels.clone() {
            layers.push(evaluate::values(network, inputs.view(), Site::after(level)).await);
        }
        let logits = if predicts_class {
            Some(evaluate::values(network, inputs.view(), Site::logits(network)).await)
        } else {
            None
        };
        for (at, &point) in points.iter().enumerate() {
            columns()
                .for_each(|column| text += &(cell(column, column.values[data.rows[point] as usize]) + ","));
            text += if point < data.train { "train" } else { "test" };
            for &value in layers.iter().flat_map(|values| values.column(at)) {
                let _ = match contents {
                    Contents::Predictions if !predicts_class => {
                        write!(text, ",{}", data.target_scaling.undo(value))
                    }
                    _ => write!(text, ",{value:?}"),
                };
            }
            if let Some(logits) = &logits {
                text +=
                    &format!(",{}", quoted(&data.classes()[network.head.class(|class| logits[[class, at]])]));
            }
            text += "\r\n";
        }
        spend(3000 * header.len() * points.len()).await;
    }
    Ok(text.into_bytes())
}

fn cell(column: &Column, value: f64) -> String {
    match column.categories.get(value as usize) {
        _ if value.is_nan() => String::new(),
        Some(category) => quoted(category),
        None => value.to_string(),
    }
}

/// Text that a spreadsheet would run as a formula gets an apostrophe before it. So does text after a
/// semicolon or a tab, where a spreadsheet with another separator starts a new cell.
fn quoted(text: &str) -> String {
    if text.parse::<f64>().is_ok_and(f64::is_finite) {
        return text.into();
    }
    let guarded = text.split_inclusive([';', '\t', '\r', '\n']).map(|part| {
        let is_formula =
            part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{}", if is_formula { "'" } else { "" }, part.replace('"', "\"\""))
    });
    format!("\"{}\"", guarded.collect::<String>())
}
