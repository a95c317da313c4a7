//! The user's edits and painting as short items of text, which links and project files share.

use super::Pairs;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::str::FromStr;
use unspiral_core::data::painting::{Dab, Hole, Painting};
use unspiral_core::run::timeline::{Edit, Event};
use unspiral_core::settings::{Settings, Training};
use unspiral_core::support::options::quote;
use unspiral_core::{Error, Result};

const MISSING: &str = "missing";
const TRAINING: [&str; 6] = ["optimizer", "rate", "batch", "l1", "l2", "dropout"];

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Marks {
    events: Vec<String>,
    paint: Vec<String>,
    erase: Vec<String>,
}

impl Marks {
    /// Numbers have just the digits that bring back their bits.
    pub fn new(events: &[Event], painting: &Painting) -> Self {
        let dab = |Dab { place: [x, y], target, serial }: &Dab| format!("{x},{y},{target},{serial}");
        let hole = |Hole { centre, radii: [across, up] }: &Hole| {
            let [x, y] = centre.map(|value| value.map_or(MISSING.into(), |value| value.to_string()));
            format!("{x},{y},{across},{up}")
        };
        Self {
            events: events.iter().map(spell).collect(),
            paint: painting.dabs.iter().map(dab).collect(),
            erase: painting.holes.iter().map(hole).collect(),
        }
    }

    /// Each list with its key in a link.
    pub fn lists(&self) -> [(&'static str, &[String]); 3] {
        [("events", &self.events), ("paint", &self.paint), ("erase", &self.erase)]
    }

    /// Takes the lists out of a link.
    pub fn take(pairs: &mut Pairs) -> Self {
        let mut items = |key: &str| {
            let text = pairs.remove(key).unwrap_or_default();
            text.split('_').filter(|item| !item.is_empty()).map(String::from).collect()
        };
        Self { events: items("events"), paint: items("paint"), erase: items("erase") }
    }

    pub fn read(&self) -> Result<(Vec<Event>, Painting)> {
        let dabs = list("paint", &self.paint, |fields| {
            let [x, y, target, serial] = fields else { return None };
            Some(Dab { place: [field(x)?, field(y)?], target: field(target)?, serial: field(serial)? })
        })?;
        let holes = list("erase", &self.erase, |fields| {
            let [x, y, across, up] = fields else { return None };
            let centre = |text| if text == MISSING { Some(None) } else { field(text).map(Some) };
            Some(Hole { centre: [centre(*x)?, centre(*y)?], radii: [field(across)?, field(up)?] })
        })?;
        Ok((list("events", &self.events, event)?, Painting { dabs, holes }))
    }
}

fn spell(Event { epoch, edit }: &Event) -> String {
    match edit {
        Edit::Training(Training { optimizer, rate, batch, l1, l2, dropout }) => {
            format!("{epoch},train,{},{rate},{batch},{l1},{l2},{dropout}", optimizer.name())
        }
        Edit::Weight { index, value } => format!("{epoch},weight,{index},{value:?}"),
        Edit::Weights(values) => {
            values.iter().fold(format!("{epoch},weights"), |text, value| text + &format!(",{value:?}"))
        }
        Edit::Unit { layer, unit, on } => {
            format!("{epoch},{},{layer},{unit}", if *on { "on" } else { "off" })
        }
    }
}

fn list<T>(key: &str, items: &[String], read: impl Fn(&[&str]) -> Option<T>) -> Result<Vec<T>> {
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
        // The dropout may be left out.
        ["train", ref values @ ..] if (TRAINING.len() - 1..=TRAINING.len()).contains(&values.len()) => {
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
