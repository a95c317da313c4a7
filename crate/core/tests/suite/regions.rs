use crate::support::*;
use ndarray::arr2;
use proptest::prelude::*;
use serde_json::json;
use std::collections::HashSet;
use unspiral_core::analysis::folding;
use unspiral_core::analysis::regions::{MOST_REGIONS, Regions, Vertex, centre, regions};
use unspiral_core::data::{Data, Plane, Slice};
use unspiral_core::nn::activation::Activation::{self, LeakyRelu, Linear, Relu};
use unspiral_core::nn::head::Head;
use unspiral_core::nn::network::Network;
use unspiral_core::nn::plain::PlainNetwork;
use unspiral_core::support::work::finish;
use unspiral_core::training::evaluate::{self, Site};

/// The plot runs from -2 to 2.
fn plane() -> Data {
    Data::generate(&settings(json!({ "dataset": "stripes", "noise": 0 })))
}

fn cut(network: &Network) -> Regions {
    let regions =
        finish(regions(network, &plane(), &Plane::new(&plane(), Slice::default()), network.depth())).unwrap();
    let area = |polygon: &Vec<Vertex>| {
        polygon
            .iter()
            .zip(polygon.iter().cycle().skip(1))
            .map(|(a, b)| a[0] * b[1] - a[1] * b[0])
            .sum::<f64>()
            / 2.0
    };
    assert!(regions.polygons.iter().all(|polygon| area(polygon) > 0.0));
    assert_close([regions.polygons.iter().map(area).sum::<f64>()], [16.0], 1e-10);
    regions
}

fn pattern(network: &Network, [x, y]: Vertex) -> Vec<bool> {
    let sums = PlainNetwork::of(network).forward(&arr2(&[[x], [y]])).0;
    let bent = sums.into_iter().zip(&network.layers).filter(|(_, layer)| layer.activation != Linear);
    bent.flat_map(|(z, _)| z.into_iter().map(|z| z > 0.0)).collect()
}

/// One layer with a unit for each line `a x + b y + c = 0`.
fn lines(lines: &[[f32; 3]]) -> Network {
    let mut network = Network::zeros(2, &[(lines.len(), Relu)], Head::Binary);
    for (index, value) in network.parameters[..3 * lines.len()].iter_mut().enumerate() {
        *value = lines[index % lines.len()][index / lines.len()];
    }
    network
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn regions_tile_the_plot_with_one_pattern_each(
        hidden in prop::collection::vec((1..9usize, prop::sample::select(&[Relu, Relu, LeakyRelu, Linear][..])), 0..5), seed: u64, no_biases: bool,
    ) {
        let hidden: Vec<(usize, Activation)> = hidden;
        let mut network = random_network(2, &hidden, Head::Binary, seed);
        for layer in network.layers.iter().filter(|_| no_biases) {
            network.parameters[layer.weight_span().end..layer.span().end].fill(0.0);
        }
        let mut patterns = HashSet::new();
        for polygon in cut(&network).polygons {
            let middle = centre(&polygon);
            let inside = pattern(&network, middle);
            for corner in &polygon {
                assert_eq!(pattern(&network, [0, 1].map(|axis| 0.999 * corner[axis] + 0.001 * middle[axis])), inside);
            }
            assert!(patterns.insert(inside), "two regions share a pattern");
        }
    }
}

#[test]
fn lines_in_general_position_make_the_known_count() {
    for n in 1..=24 {
        // Tangents to a small circle, within a quarter turn of each other, all cross near it.
        let tangents: Vec<[f32; 3]> =
            (0..n).map(|line| line as f32 / 16.0).map(|angle| [angle.cos(), angle.sin(), -0.5]).collect();
        assert_eq!(cut(&lines(&tangents)).polygons.len(), 1 + n + n * (n - 1) / 2);
    }
}

#[test]
fn zero_weights_and_coincident_lines_do_no_harm() {
    assert_eq!(cut(&Network::zeros(2, &[(5, Relu), (5, Relu)], Head::Binary)).polygons.len(), 1);
    let awkward = [
        [1.0, 1.0, 0.0],
        [-3.0, -3.0, 0.0],
        [0.1, 0.1, 0.0],
        [0.0, 0.0, 1.0],
        [0.0; 3],
        [1.0, 0.0, -2.0],
        [1.0, -1.0, 0.0],
    ];
    assert_eq!(cut(&lines(&awkward)).polygons.len(), 4);
}

#[test]
fn past_the_cap_the_count_is_marked_as_a_lower_bound() {
    let regions = cut(&random_network(2, &[(256, Relu), (256, Relu), (200, Relu)], Head::Binary, 5));
    assert!(regions.capped && regions.polygons.len() == MOST_REGIONS);
    assert_eq!(regions.folds.len() + 1, *regions.counts.last().unwrap());
}

#[test]
fn a_curved_activation_is_refused_by_name() {
    let error = finish(lab_at(json!({ "layerActivations": [null, "tanh"] }), 0).regions(Slice::default()))
        .unwrap_err();
    assert!(error.0.contains("Layer 2 uses Tanh"));
}

#[test]
fn each_fold_doubles_the_regions_and_one_layer_needs_that_many_units() {
    for folds in 1..=8 {
        let (deep, wide) = (folding::deep(folds), folding::wide(folds));
        assert_eq!(cut(&deep).counts, (1..=folds).map(|layer| 1 << layer).collect::<Vec<_>>());
        assert_eq!((cut(&wide).polygons.len(), wide.layers[0].units), (1 << folds, 1 << folds));
        let data = Data::generate(&folding::settings(&deep, folds, &settings(json!({}))));
        let logits =
            |network: &Network| finish(evaluate::values(network, data.inputs.view(), Site::logits(network)));
        assert_close(logits(&wide), logits(&deep), 0.01);
        assert_eq!(
            finish(evaluate::score(&deep, data.inputs.view(), data.targets(data.head()))).accuracy,
            1.0
        );
    }
}
