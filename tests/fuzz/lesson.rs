#![no_main]

use unspiral_document::lesson::{self, hand_in};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    _ = unspiral_figure::prose::read(&text);
    hand_in::links_in(&text).iter().for_each(|link| _ = hand_in::HandIn::read(link));
    for lesson in lesson::read(bytes).into_iter().flatten().take(1) {
        let (task, experiment) =
            (lesson.task(0).expect("it is checked"), lesson.experiment(0).expect("it is checked"));
        assert_eq!(task.broken_lock(&experiment.recipe), None);
        unspiral_fuzz::open(experiment);
    }
});
