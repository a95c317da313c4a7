//! What the user types into a box: numbers as people write them, and refusals in the box's own words.

use crate::App;
use crate::editing::LabAction;
use serde::Deserialize;
use serde_json::{Value, json};
use ts_rs::TS;
use unspiral_core::analysis::model::WEIGHT;
use unspiral_core::comparison::variable::Variable;
use unspiral_core::lab::Gesture;
use unspiral_core::settings::{EPOCH, FIELDS, MAX_WIDTH};
use unspiral_core::support::options::{self, Range};
use unspiral_core::{Error, Result, ensure};
use unspiral_document::comparison::{BOXES, SEED_COUNT};
use unspiral_document::lesson::goal::GoalKey;
use unspiral_figure::focus::Target;

#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum TextField {
    Setting(String),
    Width(usize),
    Weight(Target),
    AxisUnit(usize),
    /// One box of the race and of many seeds, and the list of the sweep.
    Value(usize),
    SweepValues,
    Budget,
    CompareEpochs,
    Seeds,
    SweepSeeds,
    MapSeeds,
    Goal,
    /// In the lesson editor: the least or, with false, the most of one of a goal's figures.
    Bound(GoalKey, bool),
}

impl App {
    pub(crate) fn enter(&mut self, field: TextField, text: &str) -> Result<()> {
        let mut compare = |key: &str, value: Value| self.set_compare_options(&json!({ key: value }));
        match field {
            TextField::CompareEpochs => compare("compareEpochs", read("Epochs", EPOCH, text)?),
            TextField::Seeds => compare("seeds", read("Seeds", SEED_COUNT, text)?),
            TextField::SweepSeeds => compare("sweepSeeds", read("Seeds", SEED_COUNT, text)?),
            TextField::MapSeeds => compare("mapSeeds", read("Seeds a cell", SEED_COUNT, text)?),
            TextField::Goal => {
                let percent: f64 =
                    read("Goal, %", Range::number(0.0, 100.0), text.trim_end_matches(['%', ' ']))?;
                compare("goal", (percent / 100.0).into())
            }
            TextField::Bound(key, is_least) => self.type_bound(key, is_least, text),
            TextField::Budget => {
                self.workspace.typed_budget =
                    Some(read("Parameter budget", Range::whole(10, 200_000), text)?);
                Ok(())
            }
            TextField::Value(index) => {
                let options = &self.workspace.comparison.options;
                let mut boxes = options.values.clone();
                boxes.resize(BOXES, String::new());
                boxes[index.min(BOXES - 1)] = value(Variable::named(&options.vary)?, text)?;
                self.set_compare_options(&json!({ "values": boxes }))
            }
            TextField::SweepValues => {
                let values = values(Variable::named(&self.workspace.comparison.options.sweep)?, text)?;
                self.set_compare_options(&json!({ "sweepValues": values }))
            }
            TextField::Setting(key) => {
                let Some(field) = FIELDS.iter().find(|field| field.key == key) else { return Ok(()) };
                self.edit(LabAction::Set {
                    key,
                    value: read(field.label, field.range, text)?,
                    continued: false,
                })
            }
            TextField::Width(layer) => {
                let width = read(&format!("Units in layer {}", layer + 1), Range::whole(1, MAX_WIDTH), text)?;
                self.edit(LabAction::Width { layer, width, continued: false })
            }
            TextField::Weight(weight) => self.set_weight(weight, read("Weight", WEIGHT, text)?, Gesture::New),
            TextField::AxisUnit(axis) => {
                let label = format!("The {} unit", ["x", "y", "z"][axis.min(2)]);
                let (width, _) = self.shown_layer();
                self.set_axis_unit(axis.min(2), read(&label, Range::whole(1, width), text)?);
                Ok(())
            }
        }
    }
}

/// The number in a box, or a refusal that uses the box's label.
pub fn read<T: serde::de::DeserializeOwned>(label: &str, range: Range, text: &str) -> Result<T> {
    ensure!(!text.trim().is_empty(), "{label} is empty. It takes {}.", range.describe());
    let is_whole = matches!(range, Range::Number { whole: true, .. });
    let spelled = plain_number(text, is_whole).ok_or_else(|| {
        Error(format!("{label}: \"{text}\" may be read in two ways. Write it without the comma."))
    })?;
    let number = spelled.parse().ok().filter(|number: &f64| number.is_finite());
    range.read(label, &number.map_or(text.trim().into(), options::number))
}

/// With a hyphen for any minus sign, a point for a decimal comma, and no marks between thousands.
/// `None` for one such as `1,250`, if it need not be whole.
fn plain_number(text: &str, is_whole: bool) -> Option<String> {
    let text = text.replace(['−', '–', '—', '‐', '‑', '－'], "-").replace(char::is_whitespace, "");
    let mut groups = text.trim_start_matches(['-', '+']).split('.').next().unwrap_or_default().split(',');
    let first = groups.next().unwrap_or_default();
    let may_be_grouped =
        (1..=3).contains(&first.len()) && !first.starts_with('0') && groups.all(|group| group.len() == 3);
    match text.matches(',').count() {
        1 if may_be_grouped && !is_whole && !text.contains('.') => None,
        _ if may_be_grouped => Some(text.replace(',', "")),
        _ => Some(text.replace(',', ".")),
    }
}

/// One value to compare, in its standard spelling. An empty box is left unused.
fn value(variable: Variable, text: &str) -> Result<String> {
    Ok(match variable.range {
        _ if text.trim().is_empty() => String::new(),
        Range::Number { .. } => variable.spell(&read(variable.label, variable.range, text)?),
        _ => variable.spell(&variable.read(text)?),
    })
}

/// A list of them, such as `0, 0.1, 0.3`, `0,1; 0,3` or `ReLU, Leaky ReLU`.
fn values(variable: Variable, text: &str) -> Result<Vec<String>> {
    let items: Vec<&str> = match variable.range {
        Range::Number { whole: true, .. } => whole_numbers(text),
        // With other separators about, a comma inside an item is a decimal mark.
        Range::Number { .. } if spaced(text).len() > 1 => spaced(text),
        _ => text.split([',', ';']).filter(|item| !item.trim().is_empty()).collect(),
    };
    ensure!(
        !items.is_empty(),
        "Values is empty. Write them with commas, such as {}.",
        variable.usual_values(3).join(", ")
    );
    items.into_iter().map(|item| value(variable, item)).collect()
}

fn spaced(text: &str) -> Vec<&str> {
    let items =
        text.split(|letter: char| letter == ';' || letter.is_whitespace()).map(|item| item.trim_matches(','));
    items.filter(|item| !item.is_empty()).collect()
}

pub fn epochs(label: &str, text: &str) -> Result<Vec<u32>> {
    let numbers = whole_numbers(text);
    ensure!(!numbers.is_empty(), "{label} is empty. Write them with commas, such as 0, 100, 300.");
    numbers.into_iter().map(|number| read(&format!("Each of the {label}"), EPOCH, number)).collect()
}

/// The items of a list such as `0, 100 300` or `1,000, 3,000`.
fn whole_numbers(text: &str) -> Vec<&str> {
    let items = spaced(text);
    // Beside other items, 1,500 is one number. By itself it is a list, unless a part such as 000 shows otherwise.
    let is_one = |item: &str| {
        let is_grouped = plain_number(item, true).is_some_and(|plain| !plain.contains('.'));
        is_grouped && (items.len() > 1 || item.split(',').skip(1).any(|group| group.starts_with('0')))
    };
    items.iter().flat_map(|&item| if is_one(item) { vec![item] } else { item.split(',').collect() }).collect()
}
