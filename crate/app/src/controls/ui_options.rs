//! The options that the page offers. They never change.

use serde::Serialize;
use ts_rs::TS;
use unspiral_core::Choice;
use unspiral_core::data::painting::Tool;
use unspiral_core::run::pace::Speed;
use unspiral_core::settings::{Dataset, FIELDS, Field, MAX_LAYERS, MAX_WIDTH};
use unspiral_document::lesson::{goal::GoalKey, task};
use unspiral_document::link::embed;
use unspiral_figure::export::Preset;
use unspiral_figure::panels::Panel;
use unspiral_figure::view::Tab;
use unspiral_reader::{Decimal, LineRole, Separator, TaskKind};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct UiOptions {
    pub fields: &'static [Field],
    pub most_layers: usize,
    pub widest: usize,
    pub speeds: &'static [Choice],
    pub dataset_groups: &'static [(&'static str, &'static [Dataset])],
    pub tabs: &'static [Choice],
    pub tools: &'static [Choice],
    pub presets: &'static [Choice],
    pub panels: &'static [Choice],
    pub embed_panels: Vec<Choice>,
    pub embed_groups: &'static [Choice],
    pub embed_controls: Vec<Choice>,
    pub goal_keys: &'static [Choice],
    pub freedoms: Vec<Choice>,
    pub tasks: &'static [Choice],
    pub separators: &'static [Choice],
    pub decimals: &'static [Choice],
    pub line_roles: &'static [Choice],
}

impl Default for UiOptions {
    fn default() -> Self {
        Self {
            fields: FIELDS,
            most_layers: MAX_LAYERS,
            widest: MAX_WIDTH,
            speeds: Speed::CHOICES,
            dataset_groups: Dataset::GROUPS,
            tabs: Tab::CHOICES,
            tools: Tool::CHOICES,
            presets: Preset::CHOICES,
            panels: Panel::CHOICES,
            embed_panels: embed::panels(),
            embed_groups: embed::CONTROL_GROUPS,
            embed_controls: embed::single_controls(),
            goal_keys: GoalKey::CHOICES,
            freedoms: task::freedoms(),
            tasks: TaskKind::CHOICES,
            separators: Separator::CHOICES,
            decimals: Decimal::CHOICES,
            line_roles: LineRole::CHOICES,
        }
    }
}
