#![no_main]

libfuzzer_sys::fuzz_target!(|link: &str| {
    if let Ok((experiment, _)) = unspiral_document::link::read(link) {
        unspiral_fuzz::open(experiment);
    }
});
