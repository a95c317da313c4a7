//! Which parts of the lab an iframe or an element shows.

use super::{Pairs, take};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use unspiral_core::settings::FIELDS;
use unspiral_core::support::options::{Range, quote};
use unspiral_core::{Choice, Error, Result, ensure};
use unspiral_figure::view::{Card, Tab};

pub const CONTROL_GROUPS: &[Choice] = &[
    Choice { name: "train", label: "Train, Step, Reset" },
    Choice { name: "speed", label: "Speed" },
    Choice { name: "data", label: "Data" },
    Choice { name: "layers", label: "Network" },
    Choice { name: "training", label: "Training settings" },
    Choice { name: "view", label: "View options" },
    Choice { name: "export", label: "Export" },
];

/// The single controls that are no setting.
const OTHER_CONTROLS: &[(&str, &str)] = &[
    ("play", "Train"),
    ("step", "Step"),
    ("reset", "Reset"),
    ("epoch", "Epoch slider"),
    ("scores", "Scores"),
    ("layer1", "Layer 1 width"),
    ("layer2", "Layer 2 width"),
    ("layer3", "Layer 3 width"),
    ("layer4", "Layer 4 width"),
    ("layer5", "Layer 5 width"),
    ("layer6", "Layer 6 width"),
    ("layer7", "Layer 7 width"),
    ("layer8", "Layer 8 width"),
    ("position", "Layer shown"),
    ("projection", "Projection"),
    ("grid", "Grid"),
    ("solid", "3-D"),
    ("mistakes", "Mistakes"),
    ("regions", "Folds"),
    ("brush", "Brush or pad"),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Embed {
    pub panels: Vec<String>,
    pub controls: Vec<String>,
    /// Whether the run plays by itself while it is in view.
    pub autoplay: bool,
}

impl Default for Embed {
    fn default() -> Self {
        Self {
            panels: vec!["input".into(), "hidden".into()],
            controls: vec!["train".into()],
            autoplay: false,
        }
    }
}

/// The four cards, and the views inside the network that can stand alone.
pub fn panels() -> Vec<Choice> {
    [Card::CHOICES, &Tab::CHOICES[1..]].concat()
}

pub fn single_controls() -> Vec<Choice> {
    let settings = FIELDS.iter().filter(|field| field.key != "layers").map(|field| (field.key, field.label));
    OTHER_CONTROLS.iter().copied().chain(settings).map(|(name, label)| Choice { name, label }).collect()
}

impl Embed {
    pub(super) fn write(&self) -> Result<String> {
        ensure!(!self.panels.is_empty(), "Choose at least one panel to embed.");
        let autoplay = if self.autoplay { "&autoplay=true" } else { "" };
        Ok(format!("embed={}&controls={}{autoplay}", self.panels.join(","), self.controls.join(",")))
    }

    /// Takes its keys out of a link.
    pub(super) fn take(pairs: &mut Pairs) -> Result<Option<Self>> {
        let panels = names(pairs, "embed", &panels())?;
        ensure!(panels != Some(vec![]), "embed must name at least one panel.");
        let controls = names(pairs, "controls", &[CONTROL_GROUPS, &single_controls()].concat())?;
        let autoplay = take(pairs, "autoplay", Range::Flag)?.unwrap_or(false);
        Ok(panels.map(|panels| Self {
            panels,
            controls: controls.unwrap_or(Self::default().controls),
            autoplay,
        }))
    }

    /// The views inside the network that are named as panels.
    pub fn tabs(&self) -> impl Iterator<Item = Tab> {
        Tab::ALL.iter().copied().filter(|tab| self.panels.iter().any(|panel| panel == tab.name()))
    }

    /// The one that counts as chosen. `network` alone is the card, with all its views on offer.
    pub fn tab(&self) -> Option<Tab> {
        // These two are drawn in full only while they are chosen.
        let named = self.tabs().filter(|&tab| tab != Tab::Network);
        named.min_by_key(|tab| !matches!(tab, Tab::Computation | Tab::Landscape))
    }
}

fn names(pairs: &mut Pairs, key: &str, known: &[Choice]) -> Result<Option<Vec<String>>> {
    let find = |name: &str| {
        let found = known.iter().find(|choice| choice.name.eq_ignore_ascii_case(name));
        found.map(|choice| choice.name.into()).ok_or_else(|| {
            let all = Vec::from_iter(known.iter().map(|choice| choice.name)).join(", ");
            Error(format!("{key} names {}, which is not one of {all}.", quote(&name.into())))
        })
    };
    pairs
        .remove(key)
        .map(|text| text.split(',').filter(|name| !name.is_empty()).map(find).collect())
        .transpose()
}
