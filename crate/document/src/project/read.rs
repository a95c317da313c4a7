//! Reads a project file. A large one is taken apart level by level, with a chance to pause between.

use super::{FORMAT, checksum, passed_over};
use crate::link::marks;
use crate::{Experiment, VERSION, packed, plain_view};
use bytemuck::Pod;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use std::rc::Rc;
use unspiral_core::data::Source;
use unspiral_core::data::table::{Column, Table};
use unspiral_core::run::timeline::{CurvePoint, Recipe, SavedState};
use unspiral_core::settings::{EPOCH, Settings};
use unspiral_core::support::options::Range;
use unspiral_core::training::evaluate::{Score, Scores};
use unspiral_core::{Error, Result, ensure};
use unspiral_figure::view::View;

/// An object whose values are still text.
type Parts<'a> = BTreeMap<String, &'a RawValue>;

pub fn check_size(bytes: f64) -> Result<()> {
    // More than the largest table and network need together.
    ensure!(bytes <= 600e6, "This file has more than 600 MB, which no project file has.");
    Ok(())
}

/// Whether a file that starts with these bytes is meant as a project.
pub fn is_project(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start);
    start.trim_start_matches('\u{feff}').trim_start().starts_with('{')
        && start.contains(&format!("\"{FORMAT}\""))
}

pub async fn read(bytes: &[u8], current: &View) -> Result<Experiment> {
    let parts = serde_json::from_slice::<Parts>(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
    passed_over(bytes.len()).await;
    let is_ours = match &parts {
        Ok(file) => part::<Value>(file, "format").await.is_ok_and(|format| format == FORMAT),
        Err(_) => is_project(&bytes[..bytes.len().min(200)]),
    };
    ensure!(is_ours, "This is not an Unspiral project file.");
    let damaged = |cause: Error| Error(format!("This project file is damaged: {cause}"));
    let file = parts.map_err(malformed).map_err(damaged)?;
    let version =
        part(&file, "version").await.and_then(|value| Range::whole(1, 1_000_000).read("version", &value));
    let version: u64 = version.map_err(damaged)?;
    ensure!(
        version <= VERSION,
        "This project file has version {version}, from a newer Unspiral. This one reads version {VERSION}."
    );
    experiment(&file, current).await.map_err(damaged)
}

async fn experiment(file: &Parts<'_>, current: &View) -> Result<Experiment> {
    let run = unsealed("run", part(file, "run").await?).await?;
    let (events, painting) = marks::read(|key| texts(&run[key]))?;
    passed_over(file["run"].get().len()).await;
    let table = match part(file, "table").await? {
        Some(parts) => Some(table(&parts).await?),
        None => None,
    };
    let saved = run.get("state").map(saved).transpose()?.map(Rc::new);
    passed_over(file["run"].get().len()).await;
    ensure!(run["settings"].is_object(), "it has no settings.");
    let (settings, source) =
        (Settings::default().with(&run["settings"])?, Source { table, painting: painting.into() });
    let recipe = Recipe { settings, source, events, saved };
    recipe.check()?;
    Ok(Experiment {
        recipe,
        epoch: EPOCH.read("epoch", &run["epoch"])?,
        view: plain_view(current).with(&run["view"])?,
    })
}

async fn table(table: &Parts<'_>) -> Result<Rc<Table>> {
    let mut columns = vec![];
    for text in part::<Option<Vec<&RawValue>>>(table, "columns").await?.unwrap_or_default() {
        let column = unsealed("a column", parsed(text.get()).await?).await?;
        let name = Range::Text.read("name", &column["name"])?;
        columns.push(Column {
            name,
            categories: texts(&column["categories"]),
            values: unpack(&column, "values")?,
        });
    }
    let about = unsealed("the table", part(table, "about").await?).await?;
    ensure!(!columns.is_empty() && about["columns"] == columns.len(), "its table lacks columns.");
    let table = Table { name: Range::Text.read("name", &about["name"])?, label: columns.remove(0), columns };
    table.check()?;
    passed_over(table.bytes()).await;
    Ok(table.into())
}

fn saved(state: &Value) -> Result<SavedState> {
    let point = |[epoch, loss, accuracy, test_loss, test_accuracy]: [f64; 5]| {
        let test = (!test_loss.is_nan()).then_some(Score { loss: test_loss, accuracy: test_accuracy });
        CurvePoint { epoch: epoch as u32, scores: Scores { train: Score { loss, accuracy }, test } }
    };
    Ok(SavedState {
        epoch: EPOCH.read("epoch", &state["epoch"])?,
        parameters: unpack(state, "weights")?,
        optimizer: unpack(state, "optimizer")?,
        beta_powers: unpack(state, "powers")?.first().copied().unwrap_or([f64::NAN; 2]),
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

/// A missing part reads as null.
async fn part<'a, T: Deserialize<'a>>(parts: &Parts<'a>, key: &str) -> Result<T> {
    parsed(parts.get(key).map_or("null", |text| text.get())).await
}

async fn parsed<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    let value = serde_json::from_str(text).map_err(malformed);
    passed_over(text.len()).await;
    value
}

fn malformed(error: serde_json::Error) -> Error {
    Error(format!("{error}."))
}

/// A checksum of null lets a file be edited by hand.
async fn unsealed(name: &str, mut object: Value) -> Result<Value> {
    let is_whole = match object.as_object_mut().and_then(|object| object.remove("crc32")) {
        Some(Value::Null) => true,
        Some(sum) => sum == checksum(&serde_json::to_string(&object).map_err(malformed)?).await,
        None => false,
    };
    ensure!(is_whole, "{name} does not match its checksum.");
    Ok(object)
}

fn unpack<T: Pod>(object: &Value, key: &str) -> Result<Vec<T>> {
    object[key]
        .as_str()
        .and_then(packed::unpack)
        .ok_or_else(|| Error(format!("{key} is not a list of numbers in Base64.")))
}
