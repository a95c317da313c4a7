//! The Compare view as links and projects hold it: its choices, and the studies that have been run.

use crate::link::marks::Marks;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::rc::Rc;
use ts_rs::TS;
use unspiral_core::comparison::variable::{LAYERS, Variable};
use unspiral_core::comparison::{Design, MOST_SEEDS, Plan, SWEPT, Study, TrialResult, architecture};
use unspiral_core::data::table::Table;
use unspiral_core::data::{Data, Source};
use unspiral_core::settings::{EPOCH, Settings};
use unspiral_core::support::options::{self, Range};
use unspiral_core::support::work::finish;
use unspiral_core::{Result, choices, ensure};

/// The page has so many boxes for the values of a race or of many seeds.
pub const BOXES: usize = 4;
const MOST_SWEPT: usize = 24;
pub const SEED_COUNT: Range = Range::whole(1, MOST_SEEDS);

choices! {
    CompareTab {
        Race = "race" "Race",
        Seeds = "seeds" "Many seeds",
        Sweep = "sweep" "Sweep",
        Map = "map" "Map",
    }
}

impl CompareTab {
    pub fn design(self) -> Option<Design> {
        match self {
            Self::Race => None,
            Self::Seeds => Some(Design::Seeds),
            Self::Sweep => Some(Design::Sweep),
            Self::Map => Some(Design::Map),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CompareOptions {
    /// The tab that is shown in place of the lab, if any.
    pub compare: Option<CompareTab>,
    /// What the race and many seeds vary, and each box's value, such as `10-10`. An unused box is empty.
    pub vary: String,
    pub values: Vec<String>,
    /// The same for the sweep.
    pub sweep: String,
    pub sweep_values: Vec<String>,
    pub compare_epochs: u32,
    pub seeds: usize,
    pub sweep_seeds: usize,
    pub map_seeds: usize,
    pub goal: f64,
    pub race_epoch: u32,
}

const RANGES: &[(&str, Range)] = &[
    ("compare", Range::Optional { of: &Range::Choice { of: CompareTab::CHOICES } }),
    ("vary", Range::Text),
    ("values", Range::List { of: &Range::Text, min: 0, max: BOXES }),
    ("sweep", Range::Text),
    ("sweepValues", Range::List { of: &Range::Text, min: 1, max: MOST_SWEPT }),
    ("sweepSeeds", SEED_COUNT),
    ("compareEpochs", EPOCH),
    ("seeds", SEED_COUNT),
    ("mapSeeds", SEED_COUNT),
    ("goal", Range::number(0.0, 1.0)),
    ("raceEpoch", EPOCH),
];

impl Default for CompareOptions {
    fn default() -> Self {
        let [few, swept] = [Design::Seeds, Design::Sweep]
            .map(|design| Plan::new(design, &Value::Null).expect("the usual plans are valid"));
        Self {
            compare: None,
            vary: few.key.into(),
            values: spelled(&few),
            sweep: swept.key.into(),
            sweep_values: spelled(&swept),
            compare_epochs: few.epochs,
            seeds: few.seeds.len(),
            sweep_seeds: swept.seeds.len(),
            map_seeds: 5,
            goal: few.goal,
            race_epoch: 0,
        }
    }
}

fn spelled(plan: &Plan) -> Vec<String> {
    plan.values.iter().map(|value| plan.variable().spell(value)).collect()
}

/// The changes that make the race and many seeds compare these architectures.
pub fn architectures(all: &[Vec<usize>]) -> Value {
    let values: Vec<String> = all.iter().take(BOXES).map(|layers| architecture::spell(layers, "-")).collect();
    json!({ "vary": LAYERS, "values": values })
}

impl CompareOptions {
    /// A key that comes without values gets its usual ones. Values get their standard spelling.
    pub fn with(&self, changes: &Value) -> Result<Self> {
        let mut merged: Self = options::merge(self, changes, "comparison option", Self::range_of)?;
        for (key, old_key, texts, are_given, count) in [
            (&merged.vary, &self.vary, &mut merged.values, changes.get("values"), BOXES - 1),
            (&merged.sweep, &self.sweep, &mut merged.sweep_values, changes.get("sweepValues"), SWEPT),
        ] {
            let variable = Variable::named(key)?;
            if key != old_key && are_given.is_none() {
                *texts = variable.usual_values(count);
            }
            while texts.pop_if(|text| text.trim().is_empty()).is_some() {}
            for text in texts.iter_mut() {
                *text = if text.trim().is_empty() {
                    String::new()
                } else {
                    variable.spell(&variable.read(text)?)
                };
            }
        }
        Ok(merged)
    }

    pub fn range_of(key: &str) -> Option<Range> {
        options::listed(RANGES)(key)
    }

    /// The race has the plan of many seeds.
    pub fn plan(&self, design: Design) -> Result<Plan> {
        let (key, texts, seeds) = match design {
            Design::Seeds => (&self.vary, &self.values, self.seeds),
            Design::Sweep => (&self.sweep, &self.sweep_values, self.sweep_seeds),
            Design::Map => {
                return Plan::new(
                    design,
                    &json!({ "seeds": self.map_seeds, "epochs": self.compare_epochs, "goal": self.goal }),
                );
            }
        };
        let (variable, filled) = (Variable::named(key)?, texts.iter().filter(|text| !text.is_empty()));
        let values = filled.map(|text| variable.read(text)).collect::<Result<Vec<_>>>()?;
        ensure!(!values.is_empty(), "Write at least one value of {} to compare.", variable.label);
        // More seeds would only repeat the same runs.
        let seeds = if key == "seed" { 1 } else { seeds };
        Plan::new(
            design,
            &json!({ "key": key, "values": values, "seeds": seeds, "epochs": self.compare_epochs, "goal": self.goal }),
        )
    }

    /// The choices that lead to this study's plan.
    pub fn of_study(&self, Study { design, plan, .. }: &Study) -> Self {
        let (shared, seeds) =
            (Self { compare_epochs: plan.epochs, goal: plan.goal, ..self.clone() }, plan.seeds.len());
        match design {
            Design::Seeds => Self { vary: plan.key.into(), values: spelled(plan), seeds, ..shared },
            Design::Sweep => {
                Self { sweep: plan.key.into(), sweep_values: spelled(plan), sweep_seeds: seeds, ..shared }
            }
            Design::Map => Self { map_seeds: seeds, ..shared },
        }
    }
}

#[derive(Clone, Default)]
pub struct Comparison {
    pub options: CompareOptions,
    /// At most one of each design.
    pub studies: Vec<Rc<Study>>,
    /// A study that is running, and how many runs it has left. A link holds no results, and so asks for them.
    pub due: Option<(Design, usize)>,
}

impl Comparison {
    pub fn study(&self, design: Design) -> Option<&Rc<Study>> {
        self.studies.iter().find(|study| study.design == design)
    }

    pub fn shown_study(&self) -> Option<&Rc<Study>> {
        self.study(self.options.compare?.design()?)
    }

    pub fn has_results(&self) -> bool {
        self.studies.iter().any(|study| study.finished() > 0)
    }
}

/// A study with no results yet, on data that comes from outside.
pub(crate) fn checked_study(design: Design, plan: Plan, settings: Settings, source: Source) -> Result<Study> {
    source.check(&settings)?;
    let data = finish(Data::build(settings.clone(), source));
    Study::new(design, plan, settings, data.into())
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ComparisonRecord {
    options: Value,
    studies: Vec<StudyRecord>,
}

/// A study of a table is always of the project's own table.
#[derive(Serialize, Deserialize)]
struct StudyRecord {
    design: Design,
    plan: Value,
    settings: Value,
    painting: Marks,
    results: Vec<Option<TrialResult>>,
}

impl ComparisonRecord {
    /// `None` if the Compare view has not been used.
    pub fn of(comparison: &Comparison) -> Option<Self> {
        let record = |study: &Rc<Study>| StudyRecord {
            design: study.design,
            plan: options::to_value(&study.plan),
            settings: options::to_value(&study.settings),
            painting: Marks::new(&[], &study.data.source.painting),
            results: study.results.clone(),
        };
        (comparison.has_results() || comparison.options != CompareOptions::default()).then(|| Self {
            options: options::to_value(&comparison.options),
            studies: comparison.studies.iter().filter(|study| study.finished() > 0).map(record).collect(),
        })
    }

    pub fn open(self, table: &Option<Rc<Table>>) -> Result<Comparison> {
        ensure!(self.studies.len() <= Design::ALL.len(), "it has too many studies.");
        let open = |StudyRecord { design, plan, settings, painting, results }| {
            let source = Source { table: table.clone(), painting: painting.read()?.1.into(), model: None };
            let study = checked_study(
                design,
                Plan::new(design, &plan)?,
                Settings::default().with(&settings)?,
                source,
            )?;
            ensure!(results.len() == study.plan.runs(), "a study's results do not fit its plan.");
            Ok(Rc::new(Study { results, ..study }))
        };
        Ok(Comparison {
            options: CompareOptions::default().with(&self.options)?,
            studies: self.studies.into_iter().map(open).collect::<Result<_>>()?,
            due: None,
        })
    }
}
