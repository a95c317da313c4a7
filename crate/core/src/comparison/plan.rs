//! What a comparison is to run: each value of one variable, on each seed. Races and studies all start from this.

use super::variable::{LAYERS, Variable};
use crate::data::Data;
use crate::settings::{EPOCH, Impact, SEED, Settings};
use crate::support::options::{self, Range};
use crate::{Result, choices, ensure};
use serde::Serialize;
use serde_json::{Value, json};

pub const MOST_RUNS: usize = 10_000;
pub const MOST_SEEDS: usize = 500;
const MOST_VALUES: usize = 100;
const MAP_DEPTHS: usize = 4;
const MAP_WIDTHS: [usize; 5] = [2, 4, 8, 16, 32];
/// How many values a sweep has unless it is given some.
pub const SWEPT: usize = 8;

choices! {
    /// How a study's results are shown.
    Design {
        /// A few values, with a row each.
        Seeds = "seeds" "Many seeds",
        /// Every depth at every width.
        Map = "map" "Map",
        /// The loss or the error against the value.
        Sweep = "sweep" "Sweep",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Plan {
    pub key: &'static str,
    pub values: Vec<Value>,
    pub seeds: Vec<u32>,
    pub epochs: u32,
    /// The accuracy that counts as solving the task.
    pub goal: f64,
}

/// What one of a plan's values makes of the settings.
#[derive(Clone, Debug)]
pub struct Variant {
    pub settings: Settings,
    /// Of its network, from input to output.
    pub sizes: Vec<usize>,
}

impl Plan {
    /// The design's usual plan with `changes` merged in. `seeds` may be a count, which means the seeds from 1.
    /// `architectures` are values of the key `layers`.
    pub fn new(design: Design, changes: &Value) -> Result<Self> {
        let is_sweep = design == Design::Sweep;
        let key = changes.get("key").map_or(Ok(if is_sweep { "l2" } else { LAYERS }.into()), |key| {
            Range::Text.read::<String>("key", key)
        })?;
        let variable = Variable::named(&key)?;
        let usual = json!({ "key": key, "values": null, "architectures": null, "seeds": if is_sweep { 10 } else { 20 }, "epochs": 3000, "goal": 0.97 });
        let ranges = [
            ("key", Range::Text),
            ("values", Range::List { of: &Range::Any, min: 1, max: MOST_VALUES }),
            ("architectures", Range::List { of: &crate::settings::LAYERS, min: 1, max: MOST_VALUES }),
            ("seeds", Range::Any),
            ("epochs", EPOCH),
            ("goal", Range::number(0.0, 1.0)),
        ];
        let given = options::merge(&usual, changes, "comparison option", options::listed(&ranges))?;
        let values = match (given["values"].as_array(), given["architectures"].as_array()) {
            _ if design == Design::Map => {
                (1..=MAP_DEPTHS).flat_map(|depth| MAP_WIDTHS.map(|width| json!(vec![width; depth]))).collect()
            }
            (values, Some(architectures)) => {
                ensure!(
                    values.is_none() && key == LAYERS,
                    "Give architectures, or a key and its values, not both."
                );
                architectures.clone()
            }
            (Some(values), None) => {
                values.iter().map(|value| variable.range.read(&key, value)).collect::<Result<_>>()?
            }
            (None, None) if key == LAYERS && !is_sweep => {
                vec![json!([100]), json!([10, 10]), json!([4, 4, 4])]
            }
            (None, None) => {
                variable.usual_values(SWEPT).iter().map(|text| variable.read(text)).collect::<Result<_>>()?
            }
        };
        let plan = Self {
            key: variable.key,
            values,
            seeds: seeds(&given["seeds"])?,
            epochs: EPOCH.read("epochs", &given["epochs"])?,
            goal: given["goal"].as_f64().unwrap_or_default(),
        };
        ensure!(
            plan.runs() <= MOST_RUNS,
            "The values times the seeds are {} runs; the limit is {MOST_RUNS}.",
            plan.runs()
        );
        Ok(plan)
    }

    pub fn runs(&self) -> usize {
        self.values.len() * self.seeds.len()
    }

    pub fn variable(&self) -> Variable {
        Variable::named(self.key).expect("a plan's key has been checked")
    }

    /// One for each value. `data` is that of the `base` settings.
    pub fn variants(&self, base: &Settings, data: &Data) -> Result<Vec<Variant>> {
        ensure!(data.train > 0, "There are no points to train on: paint some, or choose another dataset.");
        let (variable, source) = (self.variable(), &data.source);
        let variant = |value: &Value| {
            let settings = variable.apply(base, value)?;
            let (inputs, head) = if base.impact_of(&settings) == Some(Impact::NewData) {
                source.check(&settings)?;
                ensure!(
                    !settings.dataset.is_blank() || settings.dataset == base.dataset,
                    "{} has no points to train on.",
                    settings.dataset.label()
                );
                source.shape(&settings)
            } else {
                (data.inputs.nrows(), data.head())
            };
            ensure!(
                head.classifies() == data.head().classifies(),
                "{} cannot be compared here: one network would predict classes, and the other numbers.",
                variable.show(value)
            );
            Ok(Variant { sizes: [&[inputs], &settings.layers[..], &[head.outputs()]].concat(), settings })
        };
        self.values.iter().map(variant).collect()
    }
}

impl Variant {
    pub fn parameters(&self) -> usize {
        super::architecture::parameters(&self.sizes)
    }
}

fn seeds(given: &Value) -> Result<Vec<u32>> {
    if !given.is_array() {
        return Ok((1..=Range::whole(1, MOST_SEEDS).read("seeds", given)?).collect());
    }
    let seeds: Vec<u32> = Range::List { of: &SEED, min: 1, max: MOST_SEEDS }.read("seeds", given)?;
    let repeated = seeds.iter().enumerate().find(|&(index, seed)| seeds[..index].contains(seed));
    ensure!(
        repeated.is_none(),
        "seeds lists {} twice, which would count one run as two.",
        repeated.map_or(0, |found| *found.1)
    );
    Ok(seeds)
}
