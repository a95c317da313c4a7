#![no_main]

use unspiral_reader::{Options, TableFile};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = Options::default();
    let Ok(mut reading) = TableFile::new(bytes) else { return };
    let _ = reading.preview(&options);
    // Drawing is slow, so it is left to every eighth length.
    if let Some(table) = reading.table("", &options).ok().filter(|_| bytes.len().is_multiple_of(8)) {
        let mut lab = unspiral_fuzz::small_lab();
        lab.load_table(table);
        lab.rest_at(2);
        unspiral_fuzz::exercise(lab, Default::default());
    }
});
