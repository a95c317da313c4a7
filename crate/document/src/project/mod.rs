//! The project file: one JSON object. `docs/sharing.md` describes it.

mod read;
mod write;

pub use read::{check_size, is_project, read};
pub use write::{ending, opening};

use crc::{CRC_32_ISO_HDLC, Crc, Table};
use std::sync::LazyLock;
use unspiral_core::support::work::spend;

const FORMAT: &str = "unspiral";
/// The work of passing over one byte of text, in multiply-adds.
const BYTE_WORK: usize = 20;

async fn checksum(text: &str) -> u32 {
    // Worked out when it is first needed: as a constant, its table would add 16 kB to the first download.
    static CRC: LazyLock<Crc<u32, Table<16>>> =
        LazyLock::new(|| Crc::<u32, Table<16>>::new(std::hint::black_box(&CRC_32_ISO_HDLC)));
    passed_over(text.len()).await;
    let sum = CRC.checksum(text.as_bytes());
    passed_over(text.len()).await;
    sum
}

async fn passed_over(bytes: usize) {
    spend(BYTE_WORK.saturating_mul(bytes)).await;
}
