#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(experiment) = unspiral_document::project::read(bytes) {
        unspiral_fuzz::open(experiment);
    }
});
