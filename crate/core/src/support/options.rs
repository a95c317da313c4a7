//! Checks values that come from outside, so that every refusal names the key and what it takes.

use crate::{Choice, Error, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use ts_rs::TS;

/// The values that a key accepts.
#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Range {
    Number {
        min: f64,
        max: f64,
        whole: bool,
    },
    Flag,
    Text,
    /// Any value passes here, and is checked by the code that uses it.
    Any,
    Choice {
        of: &'static [Choice],
    },
    List {
        of: &'static Range,
        min: usize,
        max: usize,
    },
    Optional {
        of: &'static Range,
    },
    Either {
        of: &'static [Range],
    },
}

impl Range {
    pub const fn number(min: f64, max: f64) -> Self {
        Self::Number { min, max, whole: false }
    }

    pub const fn whole(min: usize, max: usize) -> Self {
        Self::Number { min: min as f64, max: max as f64, whole: true }
    }

    /// Reads `value`, or says what `key` must be.
    pub fn read<T: DeserializeOwned>(self, key: &str, value: &Value) -> Result<T> {
        from_value(self.check(key, value)?)
    }

    /// The value that `text` spells in a link. Text that spells none stays text, so that a refusal can quote it.
    pub fn parse(self, text: &str) -> Value {
        let text = text.trim();
        match self {
            Self::Number { .. } => {
                text.parse::<f64>().ok().filter(|number| number.is_finite()).map_or(text.into(), number)
            }
            Self::Flag if ["true", "1"].contains(&text) => true.into(),
            Self::Flag if ["false", "0"].contains(&text) => false.into(),
            Self::List { .. } if text.is_empty() => Value::Array(vec![]),
            Self::List { of, .. } => text.split(',').map(|item| of.parse(item)).collect(),
            Self::Optional { .. } if ["", "null"].contains(&text) => Value::Null,
            Self::Optional { of } => of.parse(text),
            _ => text.into(),
        }
    }

    fn check(self, key: &str, value: &Value) -> Result<Value> {
        self.accept(value).ok_or_else(|| self.refusal(key, value))
    }

    pub fn refusal(self, key: &str, value: &Value) -> Error {
        Error(format!("{key} must be {}, not {}.", self.describe(), quote(value)))
    }

    /// The value in its standard spelling, if it is in the range.
    fn accept(self, value: &Value) -> Option<Value> {
        match self {
            Self::Number { min, max, whole } => {
                let number = value.as_f64().filter(|number| (min..=max).contains(number))?;
                if whole {
                    (number.fract() == 0.0).then(|| (number as u64).into())
                } else {
                    Some(number.into())
                }
            }
            Self::Flag => value.as_bool().map(Value::from),
            Self::Any => Some(value.clone()),
            Self::Text => value.as_str().map(Value::from),
            Self::Choice { of } => {
                let name = value.as_str()?;
                of.iter()
                    .find(|choice| choice.name.eq_ignore_ascii_case(name))
                    .map(|choice| choice.name.into())
            }
            Self::List { of, min, max } => {
                let items = value.as_array().filter(|items| (min..=max).contains(&items.len()))?;
                items.iter().map(|item| of.accept(item)).collect()
            }
            Self::Optional { .. } if value.is_null() => Some(Value::Null),
            Self::Optional { of } => of.accept(value),
            Self::Either { of } => of.iter().find_map(|range| range.accept(value)),
        }
    }

    pub fn describe(self) -> String {
        match self {
            Self::Number { min, max, whole } => {
                let [min, max] = [min, max].map(|end| match end {
                    _ if whole => super::counts::count(end as u64),
                    _ if end.abs() < 1e12 => end.to_string(),
                    _ => format!("{end:e}"),
                });
                format!("a {}number from {min} to {max}", if whole { "whole " } else { "" })
            }
            Self::Flag => "true or false".into(),
            Self::Text => "text".into(),
            Self::Any => "a value".into(),
            Self::Choice { of } => {
                format!("one of {}", of.iter().map(|choice| choice.name).collect::<Vec<_>>().join(", "))
            }
            Self::List { of, min, max } if min == max => {
                format!("a list of {max} items, each {}", of.describe())
            }
            Self::List { of, min, max } => format!("a list of {min} to {max} items, each {}", of.describe()),
            Self::Either { of } => of.iter().map(|range| range.describe()).collect::<Vec<_>>().join(" or "),
            Self::Optional { of } => format!("null or {}", of.describe()),
        }
    }
}

/// `base` with `changes` merged in, each checked against the range that `range_of` gives its key.
pub fn merge<T: Serialize + DeserializeOwned>(
    base: &T,
    changes: &Value,
    noun: &str,
    range_of: impl Fn(&str) -> Option<Range>,
) -> Result<T> {
    from_value(merge_values(to_value(base), changes, noun, &range_of)?)
}

fn merge_values(
    mut base: Value,
    changes: &Value,
    noun: &str,
    range_of: &dyn Fn(&str) -> Option<Range>,
) -> Result<Value> {
    ensure!(
        changes.is_object() || changes.is_null(),
        "The {noun}s must be an object of keys and values, not {}.",
        quote(changes)
    );
    for (key, value) in changes.as_object().into_iter().flatten() {
        let Some(range) = range_of(key) else {
            let keys = base.as_object().into_iter().flatten().map(|(key, _)| key.as_str());
            let known: Vec<_> = keys.filter(|key| range_of(key).is_some()).collect();
            return Err(Error(format!(
                "There is no {noun} \"{key}\". The {noun}s are {}.",
                known.join(", ")
            )));
        };
        base[key] = range.check(key, value)?;
    }
    Ok(base)
}

/// A `range_of` for [`merge`] from a list of keys and ranges.
pub fn listed(ranges: &[(&str, Range)]) -> impl Fn(&str) -> Option<Range> {
    |key| ranges.iter().find(|(name, _)| *name == key).map(|&(_, range)| range)
}

/// A whole number becomes an integer, so that it is quoted without decimals and can be a count.
pub fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}

pub fn to_value(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("plain data has a JSON form")
}

fn from_value<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_json::from_value(value).map_err(|error| Error(error.to_string()))
}

/// A value as the user wrote it, cut short if it is long.
pub fn quote(value: &Value) -> String {
    const LONGEST: usize = 60;
    let text = value.to_string();
    if text.chars().count() > LONGEST { text.chars().take(LONGEST).chain(['…']).collect() } else { text }
}
