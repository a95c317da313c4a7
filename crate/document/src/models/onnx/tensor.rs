//! The numbers of a tensor, wherever a file keeps them.

use super::proto::{DOUBLE, FLOAT, INT32, INT64, Tensor, note};
use crate::models::NamedFile;
use ndarray::ArrayD;
use unspiral_core::{Error, Result};

pub fn numbers(tensor: &Tensor, files: &[NamedFile]) -> Result<ArrayD<f64>> {
    let raw = raw_bytes(tensor, files)?;
    let values = match tensor.kind {
        FLOAT => joined(&tensor.floats, raw, f32::from_le_bytes, f64::from),
        DOUBLE => joined(&tensor.doubles, raw, f64::from_le_bytes, f64::from),
        INT32 => joined(&tensor.small_integers, raw, i32::from_le_bytes, f64::from),
        INT64 => joined(&tensor.integers, raw, i64::from_le_bytes, |whole| whole as f64),
        _ => return Err(Error("its weights are not floats of single or double precision.".into())),
    };
    let shape: Option<Vec<usize>> = tensor.shape.iter().map(|&length| length.try_into().ok()).collect();
    let array = shape.and_then(|shape| ArrayD::from_shape_vec(shape, values).ok());
    array.ok_or_else(|| {
        Error(format!("its tensor \"{}\" does not have the size that it states.", tensor.name))
    })
}

/// Of a list of classes, which may be words or numbers.
pub fn names(tensor: &Tensor) -> Vec<String> {
    match numbers(tensor, &[]) {
        Ok(numbers) => numbers.iter().map(f64::to_string).collect(),
        Err(_) => tensor.texts.iter().map(|text| String::from_utf8_lossy(text).into()).collect(),
    }
}

/// A file has either the listed numbers or the raw ones.
fn joined<T: Copy, const SIZE: usize>(
    listed: &[T],
    raw: &[u8],
    decode: fn([u8; SIZE]) -> T,
    widen: fn(T) -> f64,
) -> Vec<f64> {
    listed.iter().copied().chain(raw.as_chunks().0.iter().copied().map(decode)).map(widen).collect()
}

fn raw_bytes<'a>(tensor: &'a Tensor, files: &[NamedFile<'a>]) -> Result<&'a [u8]> {
    let Some(path) = note(&tensor.external, "location") else { return Ok(&tensor.raw) };
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let Some(file) = files.iter().find(|file| file.name == name) else {
        return Err(Error(format!(
            "its weights are in a second file, \"{name}\". Open both files together."
        )));
    };
    let number = |key| note(&tensor.external, key).and_then(|text| text.parse().ok());
    let rest = file.bytes.get(number("offset").unwrap_or(0)..);
    let part = rest.and_then(|rest| rest.get(..number("length").unwrap_or(rest.len())));
    part.ok_or_else(|| Error(format!("\"{name}\" is too short for its weights.")))
}
