//! What a study's summary claims, for results whose meaning is known.

use serde_json::json;
use std::rc::Rc;
use unspiral_core::comparison::{Design, Plan, Study, Trial, TrialResult};
use unspiral_core::data::Data;
use unspiral_core::settings::Settings;
use unspiral_figure::comparison::sheet;

/// The summary of two architectures that solve the task on so many of 20 seeds.
fn verdict(solved: [usize; 2]) -> String {
    let plan = Plan::new(Design::Seeds, &json!({ "architectures": [[9], [3, 3]] })).unwrap();
    let mut study =
        Study::new(Design::Seeds, plan, Settings::default(), Rc::new(Data::generate(&Settings::default())))
            .unwrap();
    for run in 0..40 {
        let (trial, solves) = (study.trial(run), run % 20 < solved[run / 20]);
        let result = Trial { epochs: 0, ..trial }.run(study.data.clone());
        study.results[run] =
            Some(TrialResult { solved_at: solves.then_some(100 + run as u32 % 20), ..result });
    }
    sheet(&study).lines.join(" ")
}

#[test]
fn only_a_real_difference_is_called_one() {
    assert!(verdict([7, 20]).starts_with(
        "2-3-3-1 solves it most often (20 of 20). Its lead over 2-9-1 (7 of 20) is more than chance"
    ));
    assert!(verdict([18, 15]).starts_with(
        "2-9-1 solves it most often (18 of 20). Its lead over 2-3-3-1 (15 of 20) is within noise."
    ));
    assert!(verdict([12, 12]).starts_with("2-9-1 solves it most often (12 of 20), tied with 2-3-3-1."));
    assert!(verdict([0, 0]).starts_with("No run reached the goal."));
}
