//! The Compare view as links and projects hold it: its choices, and the studies that have been run.

use crate::link::marks::Marks;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::rc::Rc;
use ts_rs::TS;
use unspiral_core::comparison::{Design, MOST_SEEDS, Plan, Study, TrialResult, architecture};
use unspiral_core::data::table::Table;
use unspiral_core::data::{Data, Source};
use unspiral_core::settings::{EPOCH, LAYERS, Settings};
use unspiral_core::support::options::{self, Range};
use unspiral_core::support::work::finish;
use unspiral_core::{Result, choices, ensure};

/// The page has so many boxes for architectures.
pub const BOXES: usize = 4;
pub const SEED_COUNT: Range = Range::whole(1, MOST_SEEDS);

choices! {
    CompareTab {
        Race = "race" "Race",
        Seeds = "seeds" "Many seeds",
        Map = "map" "Map",
    }
}

impl CompareTab {
    pub fn design(self) -> Option<Design> {
        match self {
            Self::Race => None,
            Self::Seeds => Some(Design::Seeds),
            Self::Map => Some(Design::Map),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CompareOptions {
    /// The tab that is shown in place of the lab, if any.
    pub compare: Option<CompareTab>,
    /// Each box's hidden widths, such as `10-10` or `none`. An unused box is empty.
    pub architectures: Vec<String>,
    pub compare_epochs: u32,
    pub seeds: usize,
    pub map_seeds: usize,
    pub goal: f64,
    pub race_epoch: u32,
}

const RANGES: &[(&str, Range)] = &[
    ("compare", Range::Optional { of: &Range::Choice { of: CompareTab::CHOICES } }),
    ("architectures", Range::List { of: &Range::Text, min: 0, max: BOXES }),
    ("compareEpochs", EPOCH),
    ("seeds", SEED_COUNT),
    ("mapSeeds", SEED_COUNT),
    ("goal", Range::number(0.0, 1.0)),
    ("raceEpoch", EPOCH),
];

impl Default for CompareOptions {
    fn default() -> Self {
        let Plan { architectures, seeds, epochs, goal } = Plan::default();
        Self {
            compare: None,
            architectures: boxes(&architectures),
            compare_epochs: epochs,
            seeds: seeds.len(),
            map_seeds: 5,
            goal,
            race_epoch: 0,
        }
    }
}

/// Architectures as [`CompareOptions`] spells them.
pub fn boxes(architectures: &[Vec<usize>]) -> Vec<String> {
    architectures.iter().take(BOXES).map(|layers| architecture::spell(layers, "-")).collect()
}

impl CompareOptions {
    pub fn with(&self, changes: &Value) -> Result<Self> {
        let mut merged: Self = options::merge(self, changes, "comparison option", Self::range_of)?;
        while merged.architectures.pop_if(|text| text.is_empty()).is_some() {}
        for text in merged.architectures.iter().filter(|text| !text.is_empty()) {
            LAYERS.read::<Value>("architectures", &architecture::parse(text)?.into())?;
        }
        Ok(merged)
    }

    pub fn range_of(key: &str) -> Option<Range> {
        options::listed(RANGES)(key)
    }

    pub fn plan(&self, design: Design) -> Result<Plan> {
        let filled = self.architectures.iter().filter(|text| !text.is_empty());
        let architectures = filled.map(|text| architecture::parse(text)).collect::<Result<Vec<_>>>()?;
        let mut plan = json!({ "seeds": self.map_seeds, "epochs": self.compare_epochs, "goal": self.goal });
        if design == Design::Seeds {
            ensure!(
                !architectures.is_empty(),
                "Write at least one network under Hidden layers, such as 10, 10."
            );
            (plan["seeds"], plan["architectures"]) = (self.seeds.into(), architectures.into());
        }
        Plan::new(design, &plan)
    }

    /// The choices that lead to this study's plan.
    pub fn of_study(&self, Study { design, plan, .. }: &Study) -> Self {
        let shared = Self { compare_epochs: plan.epochs, goal: plan.goal, ..self.clone() };
        match design {
            Design::Seeds => {
                Self { architectures: boxes(&plan.architectures), seeds: plan.seeds.len(), ..shared }
            }
            Design::Map => Self { map_seeds: plan.seeds.len(), ..shared },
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
            let source = Source { table: table.clone(), painting: painting.read()?.1.into() };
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
