//! Bytes, and records as bytes, on their way to the page, a worker or storage.

use ndarray::{Array2, ArrayView2};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use unspiral_core::support::packed;
use unspiral_core::{Error, Result};

/// Crosses to JavaScript as one typed array.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(transparent)]
#[ts(type = "Uint8Array<ArrayBuffer>")]
pub struct Bytes(#[serde(with = "serde_bytes")] pub Vec<u8>);

impl Bytes {
    pub fn of_numbers<T: bytemuck::Pod>(numbers: &[T]) -> Self {
        Self(bytemuck::cast_slice(numbers).into())
    }
}

/// As MessagePack with named fields, which a later release can still read after it has added some.
pub fn encode(record: &impl Serialize) -> Bytes {
    Bytes(rmp_serde::to_vec_named(record).expect("plain data can be encoded"))
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    rmp_serde::from_slice(bytes).map_err(|error| Error(format!("{error}.")))
}

/// The first byte of a part of the file, and the one after its last.
pub type Part = [f64; 2];

/// Numbers of double precision, one row after another.
#[derive(Serialize, Deserialize, TS)]
pub struct Rows {
    pub columns: usize,
    #[serde(serialize_with = "packed::as_bytes", deserialize_with = "packed::deserialize")]
    #[ts(type = "Uint8Array<ArrayBuffer>")]
    pub values: Vec<f64>,
}

impl Rows {
    pub fn of(rows: &Array2<f64>) -> Self {
        Self { columns: rows.ncols(), values: rows.iter().copied().collect() }
    }

    pub fn view(&self) -> ArrayView2<'_, f64> {
        ArrayView2::from_shape((self.values.len() / self.columns, self.columns), &self.values)
            .expect("the rows are whole")
    }
}
