use crate::support::*;
use proptest::prelude::*;
use serde_json::json;
use unspiral_core::lab::{Gesture, Lab};
use unspiral_core::run::timeline::{Edit, Run};
use unspiral_core::settings::Optimizer;
use unspiral_core::support::work::finish;
use unspiral_core::training::evaluate;
use unspiral_core::training::trainer::{State, Trainer};

#[derive(Clone, Debug)]
enum Action {
    Go(u32),
    /// Sets off for an epoch and is interrupted.
    Glance(u32),
    Change(serde_json::Value),
    Edit(Edit),
    Undo,
    Redo,
}

fn action() -> impl Strategy<Value = Action> {
    prop_oneof![
        4 => (0..700u32).prop_map(Action::Go),
        1 => (0..700u32).prop_map(Action::Glance),
        1 => (0.001..0.05).prop_map(|rate| Action::Change(json!({ "rate": rate }))),
        1 => (0..70).prop_map(|batch| Action::Change(json!({ "batch": batch }))),
        2 => prop::sample::select(Optimizer::ALL).prop_map(|name| Action::Change(json!({ "optimizer": name }))),
        1 => (3..9).prop_map(|width| Action::Change(json!({ "layers": [width, 4] }))),
        2 => (0..4usize, -2.0..2.0f32).prop_map(|(index, value)| Action::Edit(Edit::Weight { index, value })),
        1 => (0..3usize, any::<bool>()).prop_map(|(unit, on)| Action::Edit(Edit::Unit { layer: 0, unit, on })),
        1 => Just(Action::Undo),
        1 => Just(Action::Redo),
    ]
}

/// The states of a run from epoch 0, with no checkpoint, slice or saved state.
fn straight_replay(run: &Run) -> impl Iterator<Item = State> {
    let mut trainer = Trainer::new(State::first(&run.settings, &run.data), run.settings.seed);
    (0..).map(move |epoch| {
        trainer.train_epochs(&run.data, u32::from(epoch > 0));
        run.events
            .iter()
            .filter(|event| event.epoch == epoch)
            .for_each(|event| event.edit.apply(&mut trainer.state));
        trainer.state.clone()
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_mix_of_training_scrubbing_and_editing_equals_a_straight_replay(actions in prop::collection::vec(action(), 1..25)) {
        let mut lab = Lab::new(settings(json!({ "points": 90, "layers": [5, 4] })));
        for action in actions {
            match action {
                Action::Go(epoch) => go(&mut lab, epoch),
                Action::Glance(epoch) => {
                    lab.rest_at(epoch);
                    lab.advance();
                }
                Action::Change(changes) => lab.change(&changes, Gesture::New).unwrap(),
                Action::Edit(edit) => lab.edit(edit, Gesture::New).unwrap(),
                Action::Undo => lab.undo(),
                Action::Redo => lab.redo(),
            }
            let expected = straight_replay(lab.run()).nth(lab.epoch() as usize).unwrap();
            assert_eq!(bits(lab.snapshot().network()), bits(&expected.network));
            assert_eq!(*lab.run().state, expected);
        }
        settle(&mut lab);
        let run = lab.run();
        let states: Vec<State> = straight_replay(run).take(run.frontier() as usize + 1).collect();
        for point in &run.curve {
            assert_eq!(point.scores, finish(evaluate::scores(&states[point.epoch as usize].network, run.data.inputs.view(), &run.data)));
        }
        assert!(run.anchors.iter().all(|anchor| anchor.network == states[anchor.epoch as usize].network));
    }
}

#[test]
fn an_epoch_that_takes_many_slices_replays_exactly_when_interrupted() {
    let mut lab = lab_at(json!({ "layers": [100, 100], "batch": 150 }), 3);
    for goal in [5, 1, 6] {
        lab.rest_at(goal);
        assert!(!(0..2).any(|_| lab.advance() && goal > 1));
    }
    lab.change(&json!({ "rate": 0.05 }), Gesture::New).unwrap();
    go(&mut lab, 6);
    assert_eq!(*lab.run().state, straight_replay(lab.run()).nth(6).unwrap());
}

#[test]
fn a_change_holds_from_its_epoch_onward() {
    let mut lab = lab_at(json!({ "rate": 0.01 }), 100);
    lab.retrain = false;
    lab.change(&json!({ "rate": 0.1 }), Gesture::New).unwrap();
    for (epoch, rate) in [(200, 0.1), (99, 0.01), (100, 0.1)] {
        go(&mut lab, epoch);
        assert_eq!(lab.settings().training.rate, rate);
    }
}

#[test]
fn memory_stays_flat_over_millions_of_epochs() {
    let mut lab = lab_at(json!({ "dataset": "xor4", "layers": [2] }), 0);
    let growth = [2_000_000, 4_000_000, 8_000_000]
        .map(|epoch| allocation_counter::measure(|| go(&mut lab, epoch)).bytes_current);
    assert!(growth[0] < 4 << 20 && growth[1] + growth[2] < growth[0] / 10, "{growth:?}");
}

#[test]
fn dropout_replays_exactly_and_is_left_out_of_the_scores() {
    // So wide that an epoch is cut into several slices of work.
    let changes =
        json!({ "dropout": 0.4, "layers": [96, 96], "batch": 150, "optimizer": "adamw", "l2": 0.1 });
    let mut lab = lab_at(changes.clone(), 30);
    let (straight, scores) = (weights(&lab), unspiral_core::support::work::finish(lab.snapshot().scores()));
    [7, 40, 30].into_iter().for_each(|epoch| go(&mut lab, epoch));
    assert_eq!(weights(&lab), straight);
    let (run, plain) = (lab.run(), unspiral_core::nn::plain::PlainNetwork::of(&lab.run().state.network));
    let inputs = run.data.inputs_of(run.data.train_points()).mapv(f64::from);
    assert_close([scores.train.loss], [plain.loss(&inputs, &run.data.labels[..run.data.train])], 1e-5);
    let mut whole =
        unspiral_core::training::trainer::Trainer::new(run.first_state().clone(), run.settings.seed);
    whole.train_epochs(&run.data, 30);
    assert_eq!(bits(&whole.state.network), straight);
}
