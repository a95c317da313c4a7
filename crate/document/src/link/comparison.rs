//! The keys of a link that show the Compare view.

use super::{Pairs, marks::Marks, spell, take, take_known};
use crate::comparison::{CompareOptions, Comparison, checked_study};
use std::rc::Rc;
use unspiral_core::comparison::MOST_RUNS;
use unspiral_core::data::Source;
use unspiral_core::settings::{Dataset, Settings};
use unspiral_core::support::options::{self, Range};
use unspiral_core::{Result, ensure};

/// A study keeps the settings and the painting that it was run with. Where the lab's have changed since,
/// the study's own follow under keys that start with this.
const STUDY: &str = "study.";

/// `settings` are the lab's as the link spells them.
pub fn write(comparison: &Comparison, settings: &Settings, source: &Source) -> Result<Vec<String>> {
    let study = comparison.shown_study();
    let shown = study.map_or(comparison.options.clone(), |study| comparison.options.of_study(study));
    if shown.compare.is_none() {
        return Ok(vec![]);
    }
    let values = options::to_value(&shown);
    let mut pairs: Vec<String> = values
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, value)| format!("{key}={}", spell(value)))
        .collect();
    if let Some(study) = study {
        ensure!(study.settings.dataset != Dataset::Table, "{}", super::NO_TABLES);
        let due = comparison.due.filter(|(design, _)| *design == study.design).map_or(0, |(_, runs)| runs);
        pairs.push(format!("runs={}", study.finished() + due));
        let own = options::to_value(&study.settings);
        let differences = settings.differences(&study.settings);
        pairs.extend(differences.map(|field| format!("{STUDY}{}={}", field.key, spell(&own[field.key]))));
        let painting = &study.data.source.painting;
        if *painting != source.painting {
            let marks = Marks::new(&[], painting);
            pairs.extend(
                marks.lists()[1..].iter().map(|(key, items)| format!("{STUDY}{key}={}", items.join("_"))),
            );
        }
    }
    Ok(pairs)
}

/// Takes its keys out of `pairs`. What it gives is finished once the lab's settings are known.
pub fn read(pairs: &mut Pairs) -> Result<impl FnOnce(&Settings, &Source) -> Result<Comparison> + use<>> {
    let options = CompareOptions::default().with(&take_known(pairs, CompareOptions::range_of))?;
    let runs: Option<usize> = take(pairs, "runs", Range::whole(0, MOST_RUNS))?;
    let own = pairs.extract_if(.., |key, _| key.starts_with(STUDY));
    let mut own: Pairs = own.map(|(key, text)| (key[STUDY.len()..].into(), text)).collect();
    Ok(move |settings: &Settings, source: &Source| {
        let (Some(runs), Some(design)) = (runs, options.compare.and_then(|tab| tab.design())) else {
            return Ok(Comparison { options, ..Comparison::default() });
        };
        let mut source = source.clone();
        if own.contains_key("paint") {
            source.painting = Marks::take(&mut own).read()?.1.into();
        }
        let study = checked_study(design, options.plan(design)?, super::settings(settings, own)?, source)?;
        Ok(Comparison { due: (runs > 0).then_some((design, runs)), studies: vec![Rc::new(study)], options })
    })
}
