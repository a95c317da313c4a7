#![no_main]

use unspiral_core::settings::Dataset;
use unspiral_document::models::{NamedFile, import};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(model) = import(&[NamedFile { name: "", bytes }]).map(std::rc::Rc::new) else { return };
    for dataset in [Dataset::Spiral, Dataset::Bumps, Dataset::Wave] {
        let mut lab = unspiral_fuzz::small_lab();
        lab.configure(&[("dataset", dataset.name())].into_iter().collect()).expect("the dataset is built in");
        if lab.load_model(model.clone()).is_ok() {
            unspiral_fuzz::exercise(lab, Default::default());
        }
    }
});
