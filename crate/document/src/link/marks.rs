//! The user's edits and painting as short items of text, which links and project files share.

use serde_json::{Map, Value};
use std::str::FromStr;
use unspiral_core::data::painting::{Dab, Hole, Painting};
use unspiral_core::run::timeline::{Edit, Event};
use unspiral_core::settings::Settings;
use unspiral_core::support::options::quote;
use unspiral_core::support::work::spend;
use unspiral_core::{Error, Result};

/// The work of writing one number, in multiply-adds.
const NUMBER_WORK: usize = 3000;
const TRAINING: [&str; 5] = ["optimizer", "rate", "batch", "l1", "l2"];

/// Each list's key and items. Numbers have just the digits that bring back their bits.
pub async fn write(events: &[Event], painting: &Painting) -> [(&'static str, Vec<String>); 3] {
    let mut edits = vec![];
    for Event { epoch, edit } in events {
        edits.push(match edit {
            Edit::Training(new) => format!(
                "{epoch},train,{},{},{},{},{}",
                new.optimizer.name(),
                new.rate,
                new.batch,
                new.l1,
                new.l2
            ),
            Edit::Weight { index, value } => format!("{epoch},weight,{index},{value:?}"),
            Edit::Weights(values) => listed(format!("{epoch},weights"), values).await,
            Edit::Unit { layer, unit, on } => {
                format!("{epoch},{},{layer},{unit}", if *on { "on" } else { "off" })
            }
        });
    }
    let dab = |Dab { place: [x, y], target, serial }: &Dab| format!("{x},{y},{target},{serial}");
    let hole = |Hole { centre: [x, y], radii: [across, up] }: &Hole| format!("{x},{y},{across},{up}");
    [
        ("events", edits),
        ("paint", painting.dabs.iter().map(dab).collect()),
        ("erase", painting.holes.iter().map(hole).collect()),
    ]
}

async fn listed(mut text: String, values: &[f32]) -> String {
    for value in values {
        text += &format!(",{value:?}");
        spend(NUMBER_WORK).await;
    }
    text
}

/// `items` gives the items of the list with a key.
pub fn read(mut items: impl FnMut(&str) -> Vec<String>) -> Result<(Vec<Event>, Painting)> {
    let events = list("events", items("events"), event)?;
    let dabs = list("paint", items("paint"), |fields| {
        let [x, y, target, serial] = fields else { return None };
        Some(Dab { place: [field(x)?, field(y)?], target: field(target)?, serial: field(serial)? })
    })?;
    let holes = list("erase", items("erase"), |fields| {
        let [x, y, across, up] = fields else { return None };
        Some(Hole { centre: [field(x)?, field(y)?], radii: [field(across)?, field(up)?] })
    })?;
    Ok((events, Painting { dabs, holes }))
}

fn list<T>(key: &str, items: Vec<String>, read: impl Fn(&[&str]) -> Option<T>) -> Result<Vec<T>> {
    let refusal = |item: &String| {
        Error(format!(
            "{key} holds {}, which cannot be read. It may have been cut short.",
            quote(&item[..].into())
        ))
    };
    items.iter().map(|item| read(&item.split(',').collect::<Vec<_>>()).ok_or_else(|| refusal(item))).collect()
}

fn field<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

fn event(fields: &[&str]) -> Option<Event> {
    let edit = match fields[1..] {
        ["train", ref values @ ..] if values.len() == TRAINING.len() => {
            let change =
                |(key, text): (&str, &&str)| Some((key.into(), Settings::range_of(key)?.parse(text)));
            let changes: Map<String, Value> =
                TRAINING.into_iter().zip(values).map(change).collect::<Option<_>>()?;
            Edit::Training(Settings::default().with(&changes.into()).ok()?.training)
        }
        ["weight", index, value] => Edit::Weight { index: field(index)?, value: field(value)? },
        ["weights", ref values @ ..] => {
            Edit::Weights(values.iter().map(|value| field(value)).collect::<Option<_>>()?)
        }
        [switch @ ("on" | "off"), layer, unit] => {
            Edit::Unit { layer: field(layer)?, unit: field(unit)?, on: switch == "on" }
        }
        _ => return None,
    };
    Some(Event { epoch: field(fields[0])?, edit })
}
