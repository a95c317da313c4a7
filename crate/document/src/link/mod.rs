//! An experiment as the part of an address that follows `#`.

mod comparison;
pub mod embed;
pub(crate) mod marks;
mod playground;

use crate::{Experiment, VERSION, default_view};
use embed::Embed;
use marks::Marks;
use serde_json::Value;
use std::collections::BTreeMap;
use std::rc::Rc;
use unspiral_core::data::Source;
use unspiral_core::data::table::Table;
use unspiral_core::run::timeline::{Edit, Event, Recipe};
use unspiral_core::settings::{Dataset, EPOCH, FIELDS, Settings};
use unspiral_core::support::options::{self, Range};
use unspiral_core::{Error, Result, ensure};
use unspiral_figure::view::View;

/// Well within what browsers take.
const LONGEST: usize = 500_000;
const NO_TABLES: &str = "An imported table never goes into a link. Save a project file, and send that.";
const NO_MODELS: &str = "An imported model never goes into a link. Save a project file, and send that.";
const TOO_LONG: &str = "So many edited weights do not fit into a link. Save a project file, and send that.";

/// What a link asks of the page, beside its experiment.
#[derive(Debug, Default)]
pub struct Opened {
    pub embed: Option<Embed>,
    /// Whether it asks for no experiment. The lab then opens on what it is for: a trained network.
    pub is_blank: bool,
    /// How the experiment differs from the one that a TensorFlow Playground link names.
    pub differences: Vec<String>,
}

type Pairs = BTreeMap<String, String>;

/// Refuses what no link holds, however long it is.
pub fn check(Recipe { settings, source, .. }: &Recipe) -> Result<()> {
    ensure!(settings.dataset != Dataset::Table, "{NO_TABLES}");
    ensure!(source.model.is_none(), "{NO_MODELS}");
    Ok(())
}

pub fn write(experiment: &Experiment, embed: Option<&Embed>) -> Result<String> {
    check(&experiment.recipe)?;
    spell_out(experiment, embed)
}

/// The dataset may be `table`, which then means the lesson's.
pub fn write_for_lesson(experiment: &Experiment) -> Result<String> {
    ensure!(experiment.recipe.source.model.is_none(), "A lesson cannot hold an imported model.");
    spell_out(experiment, None)
}

fn spell_out(experiment: &Experiment, embed: Option<&Embed>) -> Result<String> {
    let Recipe { settings, source, events, .. } = &experiment.recipe;
    let values = options::to_value(settings);
    let mut pairs = vec![format!("v={VERSION}")];
    pairs.extend(FIELDS.iter().map(|field| format!("{}={}", field.key, spell(&values[field.key]))));
    pairs.extend(experiment.view_changes().iter().map(|(key, value)| format!("{key}={}", spell(value))));
    let too_many = |event: &Event| matches!(&event.edit, Edit::Weights(values) if values.len() > LONGEST / 4);
    ensure!(!events.iter().any(too_many), "{TOO_LONG}");
    let marks = Marks::new(events, &source.painting);
    let lists = marks.lists().into_iter().filter(|(_, items)| !items.is_empty());
    pairs.extend(lists.map(|(key, items)| format!("{key}={}", items.join("_"))));
    pairs.extend(comparison::write(&experiment.comparison, settings, source)?);
    pairs.extend(embed.map(Embed::write).transpose()?);
    // Last, so that a link ends in a digit and no program takes its end for punctuation.
    pairs.push(format!("epoch={}", experiment.epoch));
    let link = pairs.join("&");
    ensure!(link.len() <= LONGEST, "{TOO_LONG}");
    Ok(link)
}

fn spell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(spell).collect::<Vec<_>>().join(","),
        other => other.to_string().trim_end_matches(".0").replace('+', ""),
    }
}

/// The hash that stands for pasted `text`, if that is a link of ours or of TensorFlow Playground's.
pub fn hash_in(text: &str) -> Option<String> {
    let is_link = |(_, hash): (&str, &str)| {
        hash.split(char::is_whitespace).next().is_some_and(|start| start.contains('='))
    };
    let whole = unwrapped(&text[..text.floor_char_boundary(4 * LONGEST)]);
    let (address, hash) = whole.split_once('#').unwrap_or((&whole, ""));
    playground::marked_hash(address, hash)
        .or_else(|| text.split_once('#').is_some_and(is_link).then(|| hash.into()))
}

/// Without the line breaks, quote marks and brackets that e-mail adds. No link has any of its own.
fn unwrapped(text: &str) -> String {
    text.replace(|letter: char| letter.is_whitespace() || matches!(letter, '<' | '>'), "")
}

/// Reads a whole address or its hash. Keys that it lacks get their defaults.
pub fn read(link: &str) -> Result<(Experiment, Opened)> {
    read_with(link, None)
}

pub(crate) fn read_with(link: &str, table: Option<Rc<Table>>) -> Result<(Experiment, Opened)> {
    ensure!(link.len() <= 2 * LONGEST, "This link is longer than any that Unspiral writes.");
    let (address, hash) = link.trim().split_once('#').unwrap_or(("", link.trim()));
    let mut pairs: Pairs = form_urlencoded::parse(hash.as_bytes())
        .map(|(key, text)| (unwrapped(&key), unwrapped(&text)))
        .collect();
    let mut differences = vec![];
    if playground::wrote(address, &pairs) {
        (pairs, differences) = playground::translate(pairs)?;
    }
    let read =
        || -> Result<_> { Ok((Embed::take(&mut pairs)?, pairs.is_empty(), experiment(pairs, table)?)) };
    let (embed, is_blank, experiment) =
        read().map_err(|error| Error(format!("This link cannot be opened: {error}")))?;
    Ok((experiment, Opened { embed, is_blank, differences }))
}

fn take<T: serde::de::DeserializeOwned>(pairs: &mut Pairs, key: &str, range: Range) -> Result<Option<T>> {
    pairs.remove(key).map(|text| range.read(key, &range.parse(&text))).transpose()
}

fn experiment(mut pairs: Pairs, table: Option<Rc<Table>>) -> Result<Experiment> {
    let is_cut = pairs.contains_key("v") && !pairs.contains_key("epoch");
    let version: u64 = take(&mut pairs, "v", Range::whole(1, 1_000_000))?.unwrap_or(VERSION);
    ensure!(
        version <= VERSION,
        "v is {version}, so a newer Unspiral made it. This one reads version {VERSION}."
    );
    ensure!(!is_cut, "it has v but no epoch, so its end has been cut off.");
    let epoch = take(&mut pairs, "epoch", EPOCH)?.unwrap_or(0);
    let (events, painting) = Marks::take(&mut pairs).read()?;
    let view = default_view(version).with(&take_known(&mut pairs, View::range_of))?;
    let comparison = comparison::read(&mut pairs)?;
    let source = Source { table, painting: painting.into(), model: None };
    let recipe = Recipe { events, ..Recipe::new(settings(&Settings::default(), pairs)?, source) };
    recipe.check()?;
    Ok(Experiment {
        comparison: comparison(&recipe.settings, &recipe.source)?,
        recipe,
        epoch,
        view,
        is_resplit: false,
    })
}

/// Takes out the keys that have a range, as an object of changes.
fn take_known(pairs: &mut Pairs, range_of: impl Fn(&str) -> Option<Range>) -> Value {
    let known = pairs.extract_if(.., |key, _| range_of(key).is_some());
    known.filter_map(|(key, text)| Some((key.clone(), range_of(&key)?.parse(&text)))).collect()
}

/// A key that is no setting is refused by name.
fn settings(base: &Settings, mut pairs: Pairs) -> Result<Settings> {
    base.with(&take_known(&mut pairs, |key| Settings::range_of(key).or(Some(Range::Text))))
}
