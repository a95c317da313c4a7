//! Writes a project file in two parts, so that an autosave can use a large table's text again.

use super::{FORMAT, checksum, passed_over};
use crate::link::marks;
use crate::packed::pack;
use crate::{Experiment, VERSION};
use serde_json::{Value, json};
use std::rc::Rc;
use unspiral_core::data::table::Table;
use unspiral_core::lab::Lab;
use unspiral_core::run::timeline::{CurvePoint, Recipe, SavedState};
use unspiral_core::training::evaluate::{Score, Scores};
use unspiral_figure::view::View;

/// The file up to the table's place. After it comes [`ending`].
pub fn opening(lab: &Lab, view: &View) -> impl Future<Output = String> + use<> {
    let (experiment, saved) =
        (Experiment::of(lab, view), (!lab.is_preparing()).then(|| SavedState::of(lab.run())));
    async move {
        let Recipe { settings, source, events, .. } = &experiment.recipe;
        let mut run =
            json!({ "settings": settings, "epoch": experiment.epoch, "view": experiment.view_changes() });
        for (key, items) in marks::write(events, &source.painting).await {
            run[key] = items.into();
        }
        if let Some(saved) = saved {
            run["state"] = state(saved).await;
        }
        let mut text = format!("{{\"format\":\"{FORMAT}\",\"version\":{VERSION},\n\"run\":");
        add_sealed(&mut text, &run).await;
        text + ",\n\"table\":"
    }
}

async fn state(SavedState { epoch, parameters, optimizer, beta_powers, curve }: SavedState) -> Value {
    let row = |CurvePoint { epoch, scores: Scores { train, test } }| {
        let test = test.unwrap_or(Score { loss: f64::NAN, accuracy: f64::NAN });
        [epoch.into(), train.loss, train.accuracy, test.loss, test.accuracy]
    };
    let curve: Vec<[f64; 5]> = curve.into_iter().map(row).collect();
    let mut state = json!({ "epoch": epoch, "powers": pack(&beta_powers), "curve": pack(&curve) });
    for (key, values) in [("weights", parameters), ("optimizer", optimizer)] {
        passed_over(size_of_val(&values[..])).await;
        state[key] = pack(&values).into();
    }
    state
}

/// The rest of the file.
pub async fn ending(table: Option<Rc<Table>>) -> String {
    let Some(table) = table else { return "null}\n".into() };
    let mut text = String::with_capacity(table.bytes() / 3 * 4 + 1000 * table.columns.len());
    text += "{\"about\":";
    add_sealed(&mut text, &json!({ "name": table.name, "columns": table.columns.len() + 1 })).await;
    text += ",\"columns\":[";
    for (index, column) in [&table.label].into_iter().chain(&table.columns).enumerate() {
        text += if index == 0 { "\n" } else { ",\n" };
        let column =
            json!({ "name": column.name, "categories": column.categories, "values": pack(&column.values) });
        add_sealed(&mut text, &column).await;
    }
    text + "]}}\n"
}

/// Adds an object's JSON, with the checksum of that JSON as one more key.
async fn add_sealed(text: &mut String, object: &Value) {
    let json = serde_json::to_string(object).expect("it is JSON already");
    let seal = format!(",\"crc32\":{}}}", checksum(&json).await);
    text.reserve(json.len() + 100);
    text.extend([&json[..json.len() - 1], &seal]);
}
