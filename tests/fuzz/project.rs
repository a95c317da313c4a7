#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(experiment) =
        unspiral_core::support::work::finish(unspiral_document::project::read(bytes, &Default::default()))
    {
        unspiral_fuzz::open(experiment);
    }
});
