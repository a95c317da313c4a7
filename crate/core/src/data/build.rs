//! Makes the data: takes the table, splits it, lays the painting over it, and scales it.

use super::painting::Painting;
use super::source::terms;
use super::table::Table;
use super::{CELL_WORK, Data, Feature, Scaling, Source, Values, expand, extent, label_noise, split};
use crate::settings::{Dataset, Settings};
use crate::support::work::{finish, spend};
use ndarray::{Array2, Axis};
use split::Split;
use std::rc::Rc;

/// More points than this would hide each other and slow the page.
pub const MOST_DRAWN: usize = 4000;

impl Data {
    /// A built-in dataset, with nothing painted on it.
    pub fn generate(settings: &Settings) -> Self {
        finish(Self::build(settings.clone(), Source::default()))
    }

    /// As the lab would scale it for a network of its own. `settings` are those that it was made for.
    pub fn without_model(self: &Rc<Self>, settings: &Settings) -> Rc<Self> {
        if self.source.model.is_none() {
            return self.clone();
        }
        finish(Self::build(settings.clone(), Source { model: None, ..self.source.clone() })).into()
    }

    /// `source` must have passed [`Source::check`].
    pub async fn build(settings: Settings, source: Source) -> Self {
        let (own, geometry) = source.own_table(&settings);
        let edges = geometry.as_ref().map(|geometry| geometry.edges);
        let share = if settings.dataset == Dataset::Xor4 { 0.0 } else { settings.test_share };
        let mut split = split::stratified(&own, share, settings.data_seed).await;
        if settings.dataset == Dataset::Xor4 {
            split.train.sort_unstable();
        }
        let table = if source.painting.is_empty() {
            own.clone()
        } else {
            Rc::new(overlay(&own, &mut split, &source.painting, share).await)
        };
        let (train, rows) = (split.train.len(), [split.train, split.test].concat());
        let gather = |values: &Values| rows.iter().map(|&row| values.at(row as usize)).collect::<Vec<_>>();

        let (mut labels, classifies) = (gather(&table.label.values), !table.label.categories.is_empty());
        label_noise::redraw(&mut labels[..train], &rows, &table, &settings);
        let label_scaling =
            if classifies || edges.is_some() { Scaling::NONE } else { Scaling::standard(&labels[..train]) };
        let labels: Vec<f32> = labels.iter().map(|&label| label_scaling.apply(label)).collect();

        let (width, pixels) = (table.width(), pixel_scaling(&table, &rows[..train]).await);
        let (mut features, mut merits) = (vec![], vec![]);
        let mut scaled = Vec::with_capacity(width * rows.len());
        for (index, column) in table.columns.iter().enumerate() {
            let cells = gather(&column.values);
            spend(CELL_WORK * cells.len()).await;
            for mut feature in Feature::of(index, column, &cells[..train]) {
                feature.scaling = pixels.unwrap_or(feature.scaling);
                if let Some(edges) = edges {
                    (feature.scaling, feature.range) = (Scaling::NONE, edges);
                } else if !source.painting.is_empty() {
                    // The plot must hold still under the brush.
                    feature.range = super::feature::axis_range(own.columns[index].values.iter());
                }
                let painted = source.painting.dabs.iter().map(|dab| dab.place[index]);
                feature.range = extent(painted.chain(feature.range));
                let first = scaled.len();
                scaled.extend(cells.iter().map(|&cell| feature.scaling.apply(feature.value(cell))));
                merits.push(match feature.category {
                    None => Some(merit(&scaled[first..][..train], &labels, classifies)),
                    // A column of categories is one axis, and the last choice.
                    Some(category) => (category == 0).then_some(-1.0),
                });
                if let Some(model) = &source.model {
                    feature.scaling = model.scaling[features.len()];
                    scaled.splice(
                        first..,
                        cells.iter().map(|&cell| feature.scaling.apply(feature.value(cell))),
                    );
                }
                features.push(feature);
                spend(CELL_WORK * cells.len()).await;
            }
        }
        let terms = terms(&table, &settings);
        let range = Some(extent(own.label.values.iter())).filter(|[low, high]| !classifies && high > low);
        let inputs = expand(&terms, scaled, width);
        let mut data = Self {
            by_point: by_point(&inputs, train).await,
            inputs,
            value_range: range.unwrap_or(if classifies { [0.0, 1.0] } else { [-1.0, 1.0] }),
            axes: best_two(&merits),
            strands: geometry
                .and_then(|geometry| Some(geometry.strands?.select(rows.iter().map(|&row| row as usize)))),
            sample: None,
            constant_loss: 0.0,
            ink_scaling: pixels.unwrap_or(Scaling::NONE),
            target: settings.target,
            pca_losses: Default::default(),
            pen: Default::default(),
            classes: table.label.categories.clone(),
            neighbour_accuracy: Default::default(),
            source,
            table,
            rows,
            train,
            features,
            terms,
            labels,
            label_scaling,
        };
        data.constant_loss = data.loss_factor(data.head())
            * super::baseline::constant_loss(data.targets_of(data.train_points()), data.head()).await;
        if data.count() > MOST_DRAWN {
            data.sample = Some(Rc::new(data.thinned().await));
        }
        data
    }

    /// The first points of each set, which are in random order.
    async fn thinned(&self) -> Self {
        let train = (self.train * MOST_DRAWN).div_ceil(self.count());
        let points: Vec<usize> = (0..train).chain(self.test_points()).take(MOST_DRAWN).collect();
        let inputs = self.inputs.select(Axis(1), &points).as_standard_layout().into_owned();
        Self {
            source: self.source.clone(),
            table: self.table.clone(),
            rows: points.iter().map(|&point| self.rows[point]).collect(),
            features: self.features.clone(),
            terms: self.terms.clone(),
            by_point: by_point(&inputs, train).await,
            inputs,
            strands: self.strands.as_ref().map(|strands| strands.select(points.iter().copied())),
            labels: points.iter().map(|&point| self.labels[point]).collect(),
            sample: None,
            classes: self.classes.clone(),
            neighbour_accuracy: Default::default(),
            pca_losses: Default::default(),
            pen: Default::default(),
            train,
            ..*self
        }
    }
}

/// The inputs of the first `count` points, one point after another.
async fn by_point(inputs: &Array2<f32>, count: usize) -> Vec<f32> {
    let mut values = Vec::with_capacity(count * inputs.nrows());
    for point in inputs.columns().into_iter().take(count) {
        values.extend(point);
        spend(CELL_WORK / 2 * inputs.nrows()).await;
    }
    values
}

/// Pixels share one scale, from 0 to 1 over the training rows. Scales of their own would blow up those at the edge,
/// which hardly ever change.
async fn pixel_scaling(table: &Table, train: &[u32]) -> Option<Scaling> {
    table.picture?;
    let mut ends = vec![];
    for column in &table.columns {
        ends.extend(extent(train.iter().map(|&row| column.values.at(row as usize))));
        spend(CELL_WORK / 4 * train.len()).await;
    }
    let [low, high] = extent(ends);
    Some(Scaling { shift: low, scale: if high > low { high - low } else { 1.0 } })
}

/// The table with the painted rows added. They join the split, and the erased rows leave it.
async fn overlay(own: &Table, split: &mut Split, painting: &Painting, test_share: f64) -> Table {
    let mut table = own.clone();
    for (rows, held_out) in [(&mut split.train, false), (&mut split.test, true)] {
        for hole in &painting.holes {
            rows.retain(|&row| !hole.covers(own.plotted_cells(row)));
            spend(CELL_WORK * rows.len()).await;
        }
        let painted = painting
            .dabs
            .iter()
            .zip(own.rows() as u32..)
            .filter(|(dab, _)| dab.is_held_out(test_share) == held_out);
        // In front, so that they are among the points that are drawn.
        rows.splice(..0, painted.map(|(_, row)| row));
    }
    let dabs = painting.dabs.iter();
    for (axis, column) in table.columns.iter_mut().enumerate() {
        column.values = column.values.iter().chain(dabs.clone().map(|dab| dab.place[axis])).collect();
    }
    table.label.values = own.label.values.iter().chain(dabs.clone().map(|dab| dab.target)).collect();
    for dab in dabs {
        let classes = &mut table.label.categories;
        while !classes.is_empty() && classes.len() <= dab.target as usize {
            let free =
                (classes.len()..).map(|number| number.to_string()).find(|name| !classes.contains(name));
            classes.extend(free);
        }
    }
    table
}

/// How much a standardised feature says about the target by itself.
fn merit(values: &[f32], targets: &[f32], classifies: bool) -> f64 {
    let pairs = values.iter().zip(targets).map(|(&value, &target)| (f64::from(value), target));
    if !classifies {
        return pairs.map(|(value, target)| value * f64::from(target)).sum::<f64>().abs();
    }
    let mut classes = [(0.0, 0.0f64); super::table::MOST_CLASSES];
    for (value, class) in pairs {
        let (sum, count) = &mut classes[class as usize];
        (*sum, *count) = (*sum + value, *count + 1.0);
    }
    classes.iter().map(|(sum, count)| sum * sum / count.max(1.0)).sum()
}

/// The indices of the two greatest, in order. With only one, both are 0.
fn best_two(merits: &[Option<f64>]) -> [usize; 2] {
    let best = |taken| {
        let free = (0..merits.len()).rev().filter(|&index| Some(index) != taken);
        let rated = free.filter_map(|index| Some((index, merits[index]?)));
        rated.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    };
    let first = best(None).unwrap_or(0);
    let second = best(Some(first)).unwrap_or(0);
    [first.min(second), first.max(second)]
}
