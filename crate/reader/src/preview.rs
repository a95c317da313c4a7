//! Shows what was made of each column and each line, so that the user can overrule it.

use crate::options::{ColumnName, Form, LineRole, Options};
use crate::profile::{AMBIGUOUS, Profile, Unfit};
use crate::reading::{Reading, Roles};
use crate::text::excerpt;
use crate::{guess, remarks};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use ts_rs::TS;
use unspiral_core::data::table::Table;
use unspiral_core::support::counts::counted;

/// Of a picture that is on offer.
const LEAST_SIDE: usize = 3;
const SAMPLE_ROWS: usize = 4;
/// So many rows are listed from each end, and so many skipped lines.
const END_ROWS: usize = 8;
const MOST_SKIPPED: usize = 300;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    /// The choices in force, guessed or given. Columns are named by index.
    pub chosen: Options,
    pub sheets: Vec<String>,
    /// If the label is only a guess, what suggests it.
    pub suggestion: Option<String>,
    /// The widths and heights of the pictures that its columns could make, the squarest first.
    pub shapes: Vec<[usize; 2]>,
    /// Whether the first of those is the shape of a well-known set of pictures.
    pub looks_like_pictures: bool,
    pub columns: Vec<ColumnPreview>,
    pub lines: Vec<LinePreview>,
    /// How many lines are skipped, listed or not.
    pub skipped: usize,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    /// Why these choices make no table.
    pub problem: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ColumnPreview {
    pub name: String,
    pub is_text: bool,
    pub is_fit: bool,
    pub note: String,
    pub cells: Vec<String>,
    /// How many rows have each category, or lie in each stretch of the range.
    pub bars: Vec<usize>,
    /// Whether letter case matters, and whether `NA` is a value. None where that makes no difference.
    pub match_case: Option<bool>,
    pub keep_na: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LinePreview {
    pub number: usize,
    pub text: String,
    pub role: LineRole,
    /// Why it is skipped.
    pub reason: String,
    pub is_at_fault: bool,
}

impl Reading {
    pub fn preview(&self, options: &Options) -> Preview {
        let (roles, heading) = (self.roles(options), &self.grid.heading);
        let table = roles.clone().and_then(|roles| self.table_for("", &roles));
        let problem = self
            .grid
            .fault
            .clone()
            .map(|(_, text)| text)
            .or(table.as_ref().err().map(|error| error.0.clone()));
        let form = Form {
            separator: Some(self.grid.separator),
            // While it is asked for, neither answer is chosen.
            decimal: problem.as_ref().is_none_or(|text| !text.contains(AMBIGUOUS)).then_some(self.decimal),
            header: Some(heading.header.is_some()),
            header_line: heading.header.as_ref().map(|header| header.line),
            first_line: Some(heading.first_line),
            ..options.form.clone()
        };
        let (lines, skipped) = self.lines(&form, roles.as_ref().ok());
        let mut preview = Preview {
            chosen: Options { form, ..Options::default() },
            lines,
            skipped,
            problem,
            ..Preview::default()
        };
        let Ok(roles) = roles else { return preview };
        let (label, name) = (roles.label.column, &self.profiles[roles.label.column].column.name);
        preview.suggestion =
            roles.label.doubt.map(|reason| format!("\"{name}\" is only a suggestion: {reason}."));
        preview.columns = (0..self.profiles.len()).map(|index| self.column(index, &roles)).collect();
        let pixels =
            options.features.as_ref().map_or_else(|| guess::pixels(&self.profiles, label).len(), Vec::len);
        (preview.shapes, preview.looks_like_pictures) = (shapes(pixels), [8 * 8, 28 * 28].contains(&pixels));
        preview.chosen.picture = roles.picture;
        preview.warnings.extend(remarks::too_many_classes(&self.profiles, label));
        if let Ok(table) = &table {
            preview.notes = self.notes(table, &roles, skipped);
            preview.warnings.extend(remarks::leaks(table));
        }
        preview.chosen.label = Some(ColumnName::Index(label));
        preview.chosen.features = Some(roles.features.into_iter().map(ColumnName::Index).collect());
        preview.chosen.task = Some(roles.task);
        preview
    }

    fn column(&self, index: usize, roles: &Roles) -> ColumnPreview {
        let profile = &self.profiles[index];
        ColumnPreview {
            name: profile.column.name.clone(),
            is_text: profile.is_text,
            is_fit: profile.unfit.is_none(),
            note: describe(profile, index == roles.label.column || roles.features.contains(&index)),
            cells: self.grid.columns[index].iter().take(SAMPLE_ROWS).map(|cell| excerpt(cell, 60)).collect(),
            bars: profile.bars(),
            match_case: profile.match_case,
            keep_na: profile.keep_na,
        }
    }

    /// The lines at the table's ends, and those that are skipped or at fault, with their neighbours.
    fn lines(&self, form: &Form, roles: Option<&Roles>) -> (Vec<LinePreview>, usize) {
        let (grid, rows) = (&self.grid, &self.grid.lines);
        let all = || {
            (1..)
                .zip(self.text.lines())
                .filter(|(_, text)| text.contains(|letter: char| !" \t,;|\"".contains(letter)))
        };
        let mut skipped: BTreeMap<usize, &str> = grid.skipped.clone();
        for (line, _) in all().filter(|&(line, _)| Some(line) != form.header_line) {
            if line < grid.heading.first_line {
                let is_between = form.header_line.is_some_and(|header| header < line);
                skipped.insert(
                    line,
                    if is_between { "between the header and the first row" } else { "above the table" },
                );
            } else if form.last_line.is_some_and(|last| last < line) {
                skipped.insert(line, "below the last row");
            }
        }
        let labels = roles.iter().flat_map(|roles| self.profiles[roles.label.column].column.values.iter());
        skipped.extend(
            rows.iter().zip(labels).filter(|(_, label)| label.is_nan()).map(|(&line, _)| (line, "no label")),
        );
        let at_fault = grid
            .fault
            .as_ref()
            .and_then(|(line, _)| *line)
            .or(roles.and_then(|roles| Some(self.fault(roles)?.0)));
        let ends = rows.iter().take(END_ROWS).chain(rows.iter().rev().take(END_ROWS / 2));
        let marked = skipped
            .keys()
            .take(MOST_SKIPPED)
            .chain(&at_fault)
            .chain(&form.header_line)
            .chain(&form.keep_lines);
        let listed: BTreeSet<usize> =
            marked.flat_map(|&line| line - 1..=line + 1).chain(ends.copied()).collect();
        let line = |(number, text): (usize, &str)| LinePreview {
            role: match Some(&number) {
                _ if skipped.contains_key(&number) => LineRole::Skipped,
                line if line == form.header_line.as_ref() => LineRole::Header,
                line if line == rows.first() => LineRole::First,
                line if line == rows.last() => LineRole::Last,
                _ => LineRole::Row,
            },
            reason: skipped.get(&number).map_or(String::new(), |&reason| reason.into()),
            is_at_fault: at_fault == Some(number),
            text: excerpt(text, 200),
            number,
        };
        let shown = all().filter(|(number, _)| listed.contains(number) || (rows.is_empty() && *number <= 30));
        (shown.map(line).collect(), skipped.len())
    }

    fn notes(&self, table: &Table, roles: &Roles, skipped: usize) -> Vec<String> {
        let (label, inputs) = (&table.label, table.width());
        let goal = match label.categories.len() {
            0 => format!("\"{}\" as a number", label.name),
            count => format!("the {count} classes of \"{}\" ({})", label.name, label.categories.join(", ")),
        };
        let missing = table
            .columns
            .iter()
            .flat_map(|column| column.values.iter())
            .filter(|value| value.is_nan())
            .count();
        let unlabelled = self.profiles[roles.label.column].missing;
        let counts = [
            (table.origin.left_out.len(), "column", "Left out"),
            (missing, "missing cell", "Filled from the training rows"),
            (unlabelled, "row", "Dropped for lack of a label"),
            (skipped - unlabelled, "line", "Skipped"),
        ];
        let others = counts
            .into_iter()
            .filter(|(count, ..)| *count > 0)
            .map(|(count, noun, fate)| format!("{fate}: {}.", counted(count, noun)));
        let summary =
            format!("{} with {}, to predict {goal}.", counted(table.rows(), "row"), counted(inputs, "input"));
        [summary, others.collect::<Vec<_>>().join(" ")].into_iter().filter(|note| !note.is_empty()).collect()
    }
}

fn shapes(pixels: usize) -> Vec<[usize; 2]> {
    let widths = (LEAST_SIDE..=pixels / LEAST_SIDE).filter(|&width| pixels.is_multiple_of(width));
    let mut shapes: Vec<[usize; 2]> = widths.map(|width| [width, pixels / width]).collect();
    shapes.sort_by_key(|[width, height]| width.abs_diff(*height));
    shapes
}

fn describe(profile: &Profile, is_used: bool) -> String {
    let unfitness = profile.unfit.filter(|_| !is_used).map(|unfit| match unfit {
        Unfit::Empty => "empty",
        Unfit::Constant => "never changes",
        Unfit::RowNumbers => "row numbers",
        Unfit::Ids => "IDs or names",
        Unfit::Dates => "dates",
        Unfit::FreeText => "free text",
        Unfit::Declared => "no feature, as the file says",
    });
    let parts = [
        profile.is_text.then(|| format!("{} kinds", profile.column.categories.len())),
        (profile.missing > 0).then(|| format!("{} missing", profile.missing)),
    ];
    unfitness.map_or_else(
        || Vec::from_iter(parts.into_iter().flatten()).join(", "),
        |why| format!("left out: {why}"),
    )
}
