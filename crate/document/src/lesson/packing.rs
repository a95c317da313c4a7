//! A record as a part of an address: JSON, compressed with a checksum, in the Base64 that addresses take.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use miniz_oxide::{deflate, inflate};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Well within what browsers take, and what that may grow to when it is unpacked.
const LONGEST: usize = 500_000;
const MOST_BYTES: usize = 4 << 20;

/// `None` if it is too long.
pub fn pack(record: &impl Serialize) -> Option<String> {
    let json = serde_json::to_vec(record).ok().filter(|json| json.len() <= MOST_BYTES)?;
    Some(BASE64_URL_SAFE_NO_PAD.encode(deflate::compress_to_vec_zlib(&json, 9)))
        .filter(|text| text.len() <= LONGEST)
}

pub fn unpack<T: DeserializeOwned>(text: &str) -> Option<T> {
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(text).ok()?;
    serde_json::from_slice(&inflate::decompress_to_vec_zlib_with_limit(&bytes, MOST_BYTES).ok()?).ok()
}
