//! One epoch of a run, frozen, with what has been worked out about it so far.

use crate::Result;
use crate::analysis::health::{self, Health};
use crate::analysis::landscape::{self, Landscape, Racer};
use crate::analysis::projection::{self, Embedding, Lens, probe};
use crate::analysis::regions::{self, Regions};
use crate::analysis::surface;
use crate::data::{Data, Plane};
use crate::nn::network::Network;
use crate::nn::optimizer::Training;
use crate::support::cache::Cache;
use crate::training::evaluate::{self, Scores, Site};
use crate::training::trainer::State;

use ndarray::{Array2, s};

use std::rc::Rc;

/// The network at one of a run's fixed, ever sparser epochs.
///
/// Each anchor's picture is turned to match the one before, and every other epoch's to match the anchor
/// before it. So a picture changes smoothly, and yet does not depend on the way that led to its epoch.
pub struct Anchor {
    pub epoch: u32,
    pub network: Network,
    pub(super) guides: Cache<Lens, Rc<Array2<f32>>, 40>,
    region_counts: Cache<(Plane, usize), Vec<usize>, 8>,
    /// These two are about the whole run, and so are kept by its first anchor.
    landscapes: Cache<(Network, usize), Option<Rc<Landscape>>, 2>,
    races: Cache<(Training, u32), Rc<Vec<Racer>>, 1>,
}

impl Anchor {
    pub fn new(state: &State) -> Self {
        let (guides, region_counts, landscapes, races) = Default::default();
        Self { epoch: state.epoch, network: state.network.clone(), guides, region_counts, landscapes, races }
    }

    /// The optimizers' paths from here, for at least so many epochs.
    pub async fn race(&self, training: Training, seed: u32, data: &Data, epochs: u32) -> Rc<Vec<Racer>> {
        // With room to spare, so that a run that grows does not ask for a new race in every frame.
        let epochs = epochs.next_power_of_two();
        let race = async { Rc::new(landscape::race(&self.network, training, seed, data, epochs).await) };
        self.races.get_or((training, epochs), race).await
    }

    /// The number of linear regions after each of the first `depth` layers, if they have any.
    pub async fn region_counts(&self, data: &Data, plane: &Plane, depth: usize) -> Vec<usize> {
        let counts = async {
            regions::regions(&self.network, data, plane, depth).await.map_or(vec![], |all| all.layer_counts())
        };
        self.region_counts.get_or((plane.clone(), depth), counts).await
    }
}

pub struct Snapshot {
    pub state: Rc<State>,
    pub data: Rc<Data>,
    anchors: Vec<Rc<Anchor>>,
    cache: Caches,
}

/// The arguments of [`Snapshot::grid`].
type GridKey = (Plane, Site, Option<usize>, usize);

#[derive(Default)]
struct Caches {
    scores: Cache<(), Scores, 1>,
    probes: Cache<Site, Scores, 20>,
    health: Cache<(), Rc<Vec<Vec<Health>>>, 1>,
    embeddings: Cache<Lens, Rc<Embedding>, 24>,
    regions: Cache<(Plane, usize), Result<Rc<Regions>>, 2>,
    values: Cache<Site, Rc<Array2<f32>>, 3>,
    grids: Cache<GridKey, Rc<Array2<f32>>, 24>,
    landscapes: Cache<([usize; 2], usize), Rc<Landscape>, 2>,
}

impl Snapshot {
    /// `anchors` are those of the run before this state's epoch.
    pub fn new(state: Rc<State>, data: Rc<Data>, anchors: Vec<Rc<Anchor>>) -> Self {
        Self { state, data, anchors, cache: Caches::default() }
    }

    pub fn epoch(&self) -> u32 {
        self.state.epoch
    }

    pub fn network(&self) -> &Network {
        &self.state.network
    }

    pub async fn scores(&self) -> Scores {
        self.cache
            .scores
            .get_or((), evaluate::scores(self.network(), self.data.inputs.view(), &self.data))
            .await
    }

    pub async fn health(&self) -> Rc<Vec<Vec<Health>>> {
        self.cache.health.get_or((), async { Rc::new(health::check(self.network(), &self.data).await) }).await
    }

    /// The size of each layer's gradient, over all the training points.
    pub async fn gradient_norms(&self) -> Vec<f64> {
        let (network, data) = (self.network(), &self.data);
        let gradient = evaluate::gradient(
            network,
            data.inputs_of(data.train_points()),
            data.targets_of(data.train_points()),
        )
        .await;
        let norm = |values: &[f32]| values.iter().map(|&value| f64::from(value).powi(2)).sum::<f64>().sqrt();
        network.layers.iter().map(|layer| norm(&gradient[layer.span()])).collect()
    }

    /// The values at `site` for the points that are drawn.
    pub async fn values(&self, site: Site) -> Rc<Array2<f32>> {
        let values =
            async { Rc::new(evaluate::values(self.network(), self.data.drawn().inputs.view(), site).await) };
        self.cache.values.get_or(site, values).await
    }

    /// The values at `site`, or of one unit there, on a `side × side` lattice over the plot.
    pub async fn grid(&self, plane: &Plane, site: Site, unit: Option<usize>, side: usize) -> Rc<Array2<f32>> {
        let units = unit.map_or(0..self.network().sizes()[site.level], |unit| unit..unit + 1);
        let grid =
            async { Rc::new(surface::values(self.network(), &self.data, plane, site, units, side).await) };
        self.cache.grids.get_or((plane.clone(), site, unit, side), grid).await
    }

    /// The values at `site` for places on the plot.
    pub async fn values_at(&self, plane: &Plane, places: &[[f64; 2]], site: Site) -> Array2<f32> {
        evaluate::values(self.network(), plane.inputs_at(&self.data, places).view(), site).await
    }

    /// How well a linear probe, fitted on training points, does with the values at `site`.
    pub async fn probe_scores(&self, site: Site) -> Scores {
        let scores = async {
            let (values, data) = (self.values(site).await, self.data.drawn());
            let probe = probe::fit(values.view(), &data.labels[..data.train], data.label_head()).await;
            evaluate::scores(&probe, values.view(), data).await
        };
        self.cache.probes.get_or(site, scores).await
    }

    pub async fn regions(&self, plane: &Plane, depth: usize) -> Result<Rc<Regions>> {
        let regions = async { regions::regions(self.network(), &self.data, plane, depth).await.map(Rc::new) };
        self.cache.regions.get_or((plane.clone(), depth), regions).await
    }

    /// The loss of the points that are drawn, over a `pair` of parameters or else over the plane of the run.
    /// `anchors` are all of the run's, and not only those before this epoch.
    pub async fn landscape(
        &self,
        anchors: &[Rc<Anchor>],
        pair: Option<[usize; 2]>,
        side: usize,
    ) -> Option<Rc<Landscape>> {
        let (path, data): (Vec<&Network>, _) =
            (anchors.iter().map(|anchor| &anchor.network).collect(), self.data.drawn());
        let Some(pair) = pair else {
            let landscape = async { Landscape::of_path(&path, data, side).await.map(Rc::new) };
            return anchors
                .first()?
                .landscapes
                .get_or((anchors.last()?.network.clone(), side), landscape)
                .await;
        };
        let landscape = async { Rc::new(Landscape::of_pair(self.network(), pair, &path, data, side).await) };
        Some(self.cache.landscapes.get_or((pair, side), landscape).await)
    }

    /// Of the points that are drawn.
    pub async fn embedding(&self, lens: Lens) -> Rc<Embedding> {
        self.cache.embeddings.get_or(lens, async { Rc::new(self.embed(self.data.drawn(), lens).await) }).await
    }

    /// `data` is this snapshot's, or its sample.
    pub async fn embed(&self, data: &Data, lens: Lens) -> Embedding {
        let guide = self.guide(lens).await;
        let targets = &data.labels[..data.train];
        projection::embed(self.network(), data.inputs.view(), targets, data.positions(), lens, guide.view())
            .await
    }

    /// The last anchor's picture. The chain starts from the input plane.
    async fn guide(&self, lens: Lens) -> Rc<Array2<f32>> {
        let count = self.data.drawn().train.min(probe::MOST_POINTS);
        let (inputs, targets) = (self.data.inputs_of(0..count), &self.data.labels[..count]);
        let mut guide = Rc::new(inputs.slice(s![..inputs.nrows().min(3), ..]).to_owned());
        let known = self.anchors.iter().rposition(|anchor| anchor.guides.get(&lens).is_some()).unwrap_or(0);
        for anchor in self.anchors[known..].iter().filter(|_| lens.needs_guide() && count > 0) {
            let next = async {
                let positions = self.data.positions();
                Rc::new(
                    projection::embed(&anchor.network, inputs, targets, positions, lens, guide.view())
                        .await
                        .points,
                )
            };
            guide = anchor.guides.get_or(lens, next).await;
        }
        guide
    }
}
