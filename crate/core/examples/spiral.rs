//! Trains a 2-8-8-1 network on two spirals: `cargo run --release -p unspiral-core --example spiral`.

use unspiral_core::data::Data;
use unspiral_core::settings::Settings;
use unspiral_core::support::work::finish;
use unspiral_core::training::evaluate;
use unspiral_core::training::trainer::{State, Trainer};

fn main() {
    let settings = Settings { layers: vec![8, 8], ..Settings::default() };
    let data = Data::generate(&settings);
    let mut trainer = Trainer::new(State::first(&settings, &data), settings.seed);
    for _ in 0..6 {
        trainer.train_epochs(&data, 500);
        let scores = finish(evaluate::scores(&trainer.state.network, data.inputs.view(), &data));
        let (set, score) = scores.headline();
        println!(
            "epoch {:4}: {set} loss {:.4}, accuracy {:.1}%",
            trainer.state.epoch,
            score.loss,
            100.0 * score.accuracy
        );
    }
}
