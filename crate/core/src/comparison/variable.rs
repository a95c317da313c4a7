//! What a comparison varies: any setting, or the width of all hidden layers at once.

use super::architecture;
use crate::settings::{FIELDS, Field, MAX_LAYERS, MAX_WIDTH, Settings};
use crate::support::options::{self, Range};
use crate::{Error, Result, ensure};
use serde_json::{Value, json};

pub const LAYERS: &str = "layers";
const WIDTH: &str = "width";

#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub key: &'static str,
    pub label: &'static str,
    pub range: Range,
    stops: &'static [f64],
}

impl Variable {
    pub fn all() -> impl Iterator<Item = Self> {
        let stops = &[2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0];
        let width =
            Self { key: WIDTH, label: "Width of every layer", range: Range::whole(1, MAX_WIDTH), stops };
        let of_field = |&Field { key, label, range, stops, .. }: &Field| Self { key, label, range, stops };
        // The losses of two targets have nothing in common.
        let is_comparable = |field: &&Field| field.key != "target";
        [width].into_iter().chain(FIELDS.iter().filter(is_comparable).map(of_field))
    }

    pub fn named(key: &str) -> Result<Self> {
        Self::all().find(|variable| variable.key == key).ok_or_else(|| {
            let keys: Vec<&str> = Self::all().map(|variable| variable.key).collect();
            Error(format!("key must be one of {}, not {}.", keys.join(", "), options::quote(&key.into())))
        })
    }

    /// `base` with this set to `value`.
    pub fn apply(self, base: &Settings, value: &Value) -> Result<Settings> {
        if self.key != WIDTH {
            return base.with(&json!({ self.key: value }));
        }
        ensure!(!base.layers.is_empty(), "This network has no hidden layer whose width could vary.");
        Ok(Settings { layers: vec![self.range.read(WIDTH, value)?; base.layers.len()], ..base.clone() })
    }

    /// The value that `text` spells. A list has hyphens between its items, and a choice may be given by its label.
    pub fn read(self, text: &str) -> Result<Value> {
        let value = match self.range {
            _ if self.key == LAYERS => {
                let layers = architecture::parse(text)?;
                ensure!(
                    layers.len() <= MAX_LAYERS && layers.iter().all(|width| (1..=MAX_WIDTH).contains(width)),
                    "Hidden layers takes up to {MAX_LAYERS} widths, each from 1 to {MAX_WIDTH}, not \"{text}\"."
                );
                layers.into()
            }
            Range::List { .. } => self.range.parse(&text.replace('-', ",")),
            Range::Choice { of } => {
                let labelled = of.iter().find(|choice| choice.label.eq_ignore_ascii_case(text.trim()));
                labelled.map_or(text.trim(), |choice| choice.name).into()
            }
            range => range.parse(text),
        };
        self.range.read(self.label, &value)
    }

    /// The reverse of [`Self::read`], with no space or comma in it.
    pub fn spell(self, value: &Value) -> String {
        match value {
            Value::Array(items) if items.is_empty() && self.key == LAYERS => "none".into(),
            Value::Array(items) => items.iter().map(|item| self.spell(item)).collect::<Vec<_>>().join("-"),
            Value::String(name) => name.clone(),
            other => other.as_f64().map_or(other.to_string(), |number| number.to_string()),
        }
    }

    /// As the page shows it.
    pub fn show(self, value: &Value) -> String {
        match self.range {
            Range::Choice { of } => {
                of.iter().find(|choice| value == choice.name).map_or("", |choice| choice.label).into()
            }
            _ => self.spell(value),
        }
    }

    /// Up to `count` values, spelled out, that are worth comparing.
    pub fn usual_values(self, count: usize) -> Vec<String> {
        let listed = |texts: &[&str]| texts.iter().map(|&text| text.into()).collect();
        let all: Vec<String> = match self.range {
            Range::Choice { of } => return of.iter().take(count).map(|choice| choice.name.into()).collect(),
            _ if self.key == LAYERS => (1..=4).map(|depth| vec!["8"; depth].join("-")).collect(),
            _ if self.key == "inputs" => listed(&["x1-x2", "x1-x2-product", "x1-x2-sinX1-sinX2"]),
            _ if self.key == "stopAt" => listed(&["3", "10", "30", "100", "300", "1000", "3000", "10000"]),
            _ if self.key == "rate" => {
                listed(&["0.0001", "0.0003", "0.001", "0.003", "0.01", "0.03", "0.1", "0.3"])
            }
            _ if self.key == "l1" || self.key == "l2" => {
                listed(&["0", "0.00003", "0.0001", "0.0003", "0.001", "0.003", "0.01", "0.03"])
            }
            Range::List { .. } => listed(&["relu", "tanh"]),
            _ if self.stops.is_empty() => (1..=count).map(|seed| seed.to_string()).collect(),
            _ => self.stops.iter().map(f64::to_string).collect(),
        };
        // The middles of equal stretches of the list.
        let count = count.min(all.len());
        (0..count).map(|index| all[(2 * index + 1) * all.len() / (2 * count)].clone()).collect()
    }
}
