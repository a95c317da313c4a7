//! For `#[serde(with)]`: a column's cells, packed. Pixels and classes fit in a byte each, which is an eighth of the room.

use crate::support::packed;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Cells {
    Numbers(#[serde(with = "packed")] Vec<f64>),
    Small {
        #[serde(with = "packed")]
        bytes: Vec<u8>,
    },
}

pub fn serialize<S: Serializer>(values: &[f64], serializer: S) -> Result<S::Ok, S::Error> {
    let byte = |value: &f64| Some(*value as u8).filter(|&byte| f64::from(byte).to_bits() == value.to_bits());
    match values.iter().map(byte).collect() {
        Some(bytes) => Cells::Small { bytes }.serialize(serializer),
        None => packed::serialize(values, serializer),
    }
}

pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Vec<f64>, D::Error> {
    Ok(match Cells::deserialize(deserializer)? {
        Cells::Numbers(values) => values,
        Cells::Small { bytes } => bytes.into_iter().map(f64::from).collect(),
    })
}
