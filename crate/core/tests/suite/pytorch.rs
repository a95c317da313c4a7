use crate::support::*;
use unspiral_core::analysis::model::read_parameters;
use unspiral_core::support::work::finish;
use unspiral_core::training::evaluate;
use unspiral_core::training::trainer::{State, Trainer};

#[test]
fn every_optimizer_activation_penalty_and_head_trains_as_pytorch_does() {
    let cases = fixture("pytorch.json");
    assert_eq!(cases.len(), 37);
    for case in cases {
        println!("{} with {} classes", case["settings"], case["classes"]);
        let targets = serde_json::from_value(case["y"].clone()).unwrap();
        let data = dataset(columns(&case["x"]), targets, case["classes"].as_u64().unwrap() as usize);
        let mut state = State::first(&settings(case["settings"].clone()), &data);
        let [before, after] =
            ["before", "after"].map(|when| read_parameters(&state.network, &data, &case[when]).unwrap());
        state.network.parameters.copy_from_slice(&before);

        let mut trainer = Trainer::new(state, 0);
        trainer.train_epochs(&data, case["epochs"].as_u64().unwrap() as u32);
        let network = &trainer.state.network;
        assert_close(network.parameters.to_vec(), after, 1e-5);
        assert_close(
            [finish(evaluate::score(network, data.inputs.view(), data.targets(data.head()))).loss],
            case["loss"].as_f64(),
            1e-5,
        );
    }
}
