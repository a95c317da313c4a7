//! The project file: one JSON object. `docs/sharing.md` describes it.
//!
//! It is written in parts, so that an autosave can use a large table's text again.

use crate::link::marks;
use crate::{Experiment, VERSION, plain_view};
use base64::prelude::{BASE64_STANDARD, Engine};
use bytemuck::Pod;
use serde_json::{Value, json};
use std::rc::Rc;
use unspiral_core::data::Source;
use unspiral_core::data::table::{Column, Table};
use unspiral_core::evaluate::{Score, Scores};
use unspiral_core::lab::Lab;
use unspiral_core::options::Range;
use unspiral_core::settings::{MAX_EPOCH, Settings};
use unspiral_core::timeline::{CurvePoint, Recipe, Shortcut};
use unspiral_core::work::{SLICE, spend};
use unspiral_core::{Error, Result, ensure};
use unspiral_figure::view::View;

const FORMAT: &str = "unspiral";

/// More than the largest table and network need together.
pub const MOST_BYTES: f64 = 600e6;

const EPOCH: Range = Range::whole(0, MAX_EPOCH as usize);

/// The file up to the table's place. After it comes [`ending`].
pub fn opening(lab: &Lab, view: &View) -> impl Future<Output = String> + use<> {
    let (experiment, state) =
        (Experiment::of(lab, view), (!lab.is_preparing()).then(|| Shortcut::of(lab.run())));
    async move {
        let Recipe { settings, source, events, .. } = &experiment.recipe;
        let mut run =
            json!({ "settings": settings, "epoch": experiment.epoch, "view": experiment.view_changes() });
        for (key, items) in marks::write(events, &source.painting) {
            run[key] = items.into();
        }
        let work = state.as_ref().map_or(0, |state| 20 * state.parameters.len());
        if let Some(Shortcut { epoch, parameters, memory, unseen, curve }) = state {
            let row = |CurvePoint { epoch, scores: Scores { train, test } }| {
                let test = test.unwrap_or(Score { loss: f64::NAN, accuracy: f64::NAN });
                [epoch.into(), train.loss, train.accuracy, test.loss, test.accuracy]
            };
            let curve: Vec<[f64; 5]> = curve.into_iter().map(row).collect();
            run["state"] = json!({ "epoch": epoch, "weights": pack(&parameters), "powers": pack(&unseen), "curve": pack(&curve) });
            spend(work).await;
            run["state"]["optimizer"] = pack(&memory).into();
        }
        spend(work).await;
        let run = sealed(&run);
        spend(work).await;
        format!("{{\"format\":\"{FORMAT}\",\"version\":{VERSION},\n\"run\":{run},\n\"table\":")
    }
}

/// The rest of the file, in pieces.
pub async fn ending(table: Option<Rc<Table>>) -> Vec<String> {
    let Some(table) = table else { return vec!["null}\n".into()] };
    let mut parts = vec![format!(
        "{{\"about\":{},\"columns\":[",
        sealed(&json!({ "name": table.name, "columns": table.columns.len() + 1 }))
    )];
    for (index, column) in [&table.label].into_iter().chain(&table.columns).enumerate() {
        let text = sealed(
            &json!({ "name": column.name, "categories": column.categories, "values": pack(&column.values) }),
        );
        parts.push(format!("{}\n{text}", if index == 0 { "" } else { "," }));
        spend(SLICE).await;
    }
    parts.push("]}}\n".into());
    parts
}

/// Whether a file that starts with these bytes is meant as a project.
pub fn is_project(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start);
    start.trim_start_matches('\u{feff}').trim_start().starts_with('{')
        && start.contains(&format!("\"{FORMAT}\""))
}

pub fn read(bytes: &[u8], current: &View) -> Result<Experiment> {
    let parsed = serde_json::from_slice::<Value>(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
    let is_ours = parsed
        .as_ref()
        .map_or_else(|_| is_project(&bytes[..bytes.len().min(200)]), |file| file["format"] == FORMAT);
    ensure!(is_ours, "This is not an Unspiral project file.");
    let damaged = |cause: &dyn std::fmt::Display| Error(format!("This project file is damaged: {cause}"));
    let mut file = parsed.map_err(|error| damaged(&format!("{error}.")))?;
    let version: u64 =
        Range::whole(1, 1_000_000).read("version", &file["version"]).map_err(|error| damaged(&error))?;
    ensure!(
        version <= VERSION,
        "This project file has version {version}, from a newer Unspiral. This one reads version {VERSION}."
    );
    experiment(&mut file, current).map_err(|error| damaged(&error))
}

fn experiment(file: &mut Value, current: &View) -> Result<Experiment> {
    let run = unsealed("run", file["run"].take())?;
    let (events, painting) = marks::read(|key| texts(&run[key]))?;
    let table = Some(file["table"].take()).filter(|table| !table.is_null()).map(table).transpose()?;
    let shortcut = run.get("state").map(shortcut).transpose()?.map(Rc::new);
    ensure!(run["settings"].is_object(), "it has no settings.");
    let (settings, source) =
        (Settings::default().with(&run["settings"])?, Source { table, painting: painting.into() });
    let recipe = Recipe { settings, source, events, shortcut };
    recipe.check()?;
    Ok(Experiment {
        recipe,
        epoch: EPOCH.read("epoch", &run["epoch"])?,
        view: plain_view(current).with(&run["view"])?,
    })
}

fn table(mut table: Value) -> Result<Rc<Table>> {
    let column = |column: &mut Value| {
        let column = unsealed("a column", column.take())?;
        Ok(Column {
            name: Range::Text.read("name", &column["name"])?,
            categories: texts(&column["categories"]),
            values: unpack(&column, "values")?,
        })
    };
    let given = table.get_mut("columns").and_then(Value::as_array_mut);
    let mut columns = given.into_iter().flatten().map(column).collect::<Result<Vec<_>>>()?;
    let about = unsealed("the table", table.get_mut("about").map_or(Value::Null, Value::take))?;
    ensure!(!columns.is_empty() && about["columns"] == columns.len(), "its table lacks columns.");
    let table = Table { name: Range::Text.read("name", &about["name"])?, label: columns.remove(0), columns };
    table.check().map(|()| table.into())
}

fn shortcut(state: &Value) -> Result<Shortcut> {
    let point = |[epoch, loss, accuracy, test_loss, test_accuracy]: [f64; 5]| {
        let test = (!test_loss.is_nan()).then_some(Score { loss: test_loss, accuracy: test_accuracy });
        CurvePoint { epoch: epoch as u32, scores: Scores { train: Score { loss, accuracy }, test } }
    };
    Ok(Shortcut {
        epoch: EPOCH.read("epoch", &state["epoch"])?,
        parameters: unpack(state, "weights")?,
        memory: unpack(state, "optimizer")?,
        unseen: unpack(state, "powers")?.first().copied().unwrap_or([f64::NAN; 2]),
        curve: unpack(state, "curve")?.into_iter().map(point).collect(),
    })
}

/// The items of a list of texts. Any other item shows as its JSON, for a refusal to quote.
fn texts(list: &Value) -> Vec<String> {
    list.as_array()
        .into_iter()
        .flatten()
        .map(|item| item.as_str().map_or_else(|| item.to_string(), String::from))
        .collect()
}

/// An object's JSON with the checksum of that JSON added.
fn sealed(object: &Value) -> String {
    let text = object.to_string();
    format!("{},\"crc32\":{}}}", &text[..text.len() - 1], crc32fast::hash(text.as_bytes()))
}

fn unsealed(name: &str, mut object: Value) -> Result<Value> {
    let checksum = object.as_object_mut().and_then(|object| object.remove("crc32"));
    ensure!(
        checksum.is_some_and(|sum| sum.is_null() || sum == crc32fast::hash(object.to_string().as_bytes())),
        "{name} does not match its checksum."
    );
    Ok(object)
}

/// Little-endian numbers in Base64.
pub(crate) fn pack<T: Pod>(values: &[T]) -> String {
    BASE64_STANDARD.encode(bytemuck::cast_slice(values))
}

fn unpack<T: Pod>(object: &Value, key: &str) -> Result<Vec<T>> {
    let bytes = object[key].as_str().and_then(|text| BASE64_STANDARD.decode(text).ok());
    let bytes = bytes
        .filter(|bytes| bytes.len() % size_of::<T>() == 0)
        .ok_or_else(|| Error(format!("{key} is not a list of numbers in Base64.")))?;
    Ok(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
}
