//! The pictures. Each is a pure function from a [`DrawInput`] and a size to a [`Scene`].

mod cloud;
mod confusion;
pub(crate) mod curves;
mod diagram;
mod folded_line;
mod folds;
mod gallery;
mod gradients;
mod graph;
pub(crate) mod hidden;
mod hidden_caption;
mod hinges;
pub(crate) mod input;
mod landscape;
pub(crate) mod layers;
mod mesh;
mod morph;
mod picture_cloud;
mod pictures;
mod piles;
mod rebuilt;
mod region_counts;
pub(crate) mod scatter;
mod shading;
mod signals;
mod solid;
mod spotlight;
mod square;
pub mod thumbnail;
mod wheel;

pub use gallery::pad_shares;
pub use hidden_caption::title as hidden_title;
pub use scatter::shape as marker_shape;
pub use square::shares as plot_shares;

use crate::draw_input::{DrawInput, Extents, Style};
use crate::geometry::{Rect, Size};
use crate::legend;
use crate::scene::Scene;
use crate::view::View;
use unspiral_core::analysis::projection::Lens;
use unspiral_core::choices;
use unspiral_core::data::Data;
use unspiral_core::nn::network::Network;

choices! {
    Panel {
        Input = "input" "Input space",
        Hidden = "hidden" "Hidden space",
        Network = "network" "Network",
        Layers = "layers" "Layer by layer",
        Computation = "computation" "Computation",
        Curves = "curves" "Loss and accuracy",
        Gradients = "gradients" "Gradient norms",
        Landscape = "landscape" "Loss landscape",
        Signals = "signals" "Activations and gradients",
        Regions = "regions" "Linear regions",
        Confusion = "confusion" "Predicted against true",
    }
}

impl Panel {
    /// On the page, the panels that draw the points share a legend, and every other has its own under it.
    pub async fn draw(self, shown: &DrawInput, [width, height]: Size) -> Scene {
        if shown.style != Style::Screen || self.draws_points() {
            return self.draw_marks(shown, [width, height]).await;
        }
        let room = self.legend_height(shown, width);
        let mut scene = self.draw_marks(shown, [width, height - room]).await;
        let key = std::mem::take(&mut scene.key);
        scene.size[1] = height;
        legend::fill(&mut scene, shown.theme(), Rect::new(0.0, height - room, width, room), &key);
        scene
    }

    /// On the page, where room is scarce.
    pub fn legend_height(self, shown: &DrawInput, width: f32) -> f32 {
        let rows = 2 + if self.draws_points() { shown.data().classes().len() / 6 } else { 0 };
        legend::height_for(self.key_length(shown.network(), shown.data(), &shown.view), width)
            .min(rows as f32 * legend::ROW)
    }

    pub fn is_plot(self) -> bool {
        matches!(self, Self::Input | Self::Hidden)
    }

    pub fn has_caption(self) -> bool {
        self.is_plot() || self == Self::Landscape
    }

    pub fn draws_points(self) -> bool {
        self.is_plot() || self == Self::Layers
    }

    /// About how long its legend is. The room for that must not change from frame to frame.
    pub fn key_length(self, network: &Network, data: &Data, view: &View) -> f32 {
        let layers = view.fold_depth(network) as f32;
        match self {
            Self::Input | Self::Hidden | Self::Layers => {
                let classes =
                    data.classes().iter().map(|name| 7.0 * name.chars().count().max(7) as f32 + 35.0);
                classes.sum::<f32>() + 700.0 + if view.regions { 80.0 * layers } else { 0.0 }
            }
            Self::Network if network.sizes().iter().any(|&units| units > 10) => 800.0,
            Self::Network | Self::Signals => 400.0,
            Self::Computation | Self::Curves => 280.0,
            Self::Landscape => 560.0,
            Self::Regions => 120.0 * layers,
            Self::Gradients | Self::Confusion => 0.0,
        }
    }

    /// Widens `known` until it holds the points of each of this panel's pictures of a layer.
    pub async fn widen_axes(self, shown: &DrawInput, known: &mut Vec<(Lens, Extents)>) {
        let lenses = match self {
            Self::Hidden if shown.data().train > 0 => hidden::lenses(shown),
            Self::Layers if shown.data().train > 0 => layers::lenses(shown),
            _ => vec![],
        };
        for lens in lenses {
            let before = known.extract_if(.., |(other, _)| *other == lens).next().map(|(_, extents)| extents);
            known.push((lens, cloud::extents(&*shown.snapshot.embedding(lens).await, before)));
        }
    }

    async fn draw_marks(self, shown: &DrawInput, size: Size) -> Scene {
        if shown.data().train == 0 && !matches!(self, Self::Input | Self::Network) {
            return crate::plot::placeholder(size, shown.theme(), "There are no training points yet.");
        }
        match self {
            Self::Input if shown.data().has_pictures() => gallery::draw(shown, size).await,
            Self::Input => input::draw(shown, size).await,
            Self::Hidden => hidden::draw(shown, size).await,
            Self::Network => diagram::draw(shown, size).await,
            Self::Layers if shown.data().table.is_curve() => folded_line::draw(shown, size).await,
            Self::Layers => layers::draw(shown, size).await,
            Self::Computation => graph::draw(shown, size).await,
            Self::Curves => curves::draw(shown, size).await,
            Self::Gradients => gradients::draw(shown, size).await,
            Self::Landscape => landscape::draw(shown, size).await,
            Self::Signals => signals::draw(shown, size).await,
            Self::Regions => region_counts::draw(shown, size).await,
            Self::Confusion => confusion::draw(shown, size).await,
        }
    }
}
