//! Lists of numbers as text: their little-endian bytes in Base64.

use base64::prelude::{BASE64_STANDARD, Engine};
use bytemuck::Pod;

pub fn pack<T: Pod>(values: &[T]) -> String {
    BASE64_STANDARD.encode(bytemuck::cast_slice(values))
}

pub fn unpack<T: Pod>(text: &str) -> Option<Vec<T>> {
    let bytes = BASE64_STANDARD.decode(text).ok().filter(|bytes| bytes.len() % size_of::<T>() == 0)?;
    Some(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
}
