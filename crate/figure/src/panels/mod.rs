//! The pictures. Each is a pure function from a [`DrawInput`] and a size to a [`Scene`].

mod cloud;
mod confusion;
pub(crate) mod curves;
mod diagram;
mod gradients;
mod hidden;
pub(crate) mod input;
pub(crate) mod layers;
mod morph;
mod piles;
mod region_counts;
pub(crate) mod scatter;
mod shading;
mod solid;
pub mod thumbnail;

pub use hidden::title as hidden_title;
pub use input::shares as input_shares;
pub use scatter::shape as marker_shape;

use crate::draw_input::DrawInput;
use crate::geometry::Size;
use crate::scene::Scene;
use unspiral_core::choices;

choices! {
    Panel {
        Input = "input" "Input space",
        Hidden = "hidden" "Hidden space",
        Network = "network" "Network",
        Layers = "layers" "Layer by layer",
        Curves = "curves" "Loss and accuracy",
        Gradients = "gradients" "Gradient norms",
        Regions = "regions" "Linear regions",
        Confusion = "confusion" "Predicted against true",
    }
}

impl Panel {
    pub async fn draw(self, shown: &DrawInput, size: Size) -> Scene {
        if shown.data().train == 0 && !matches!(self, Self::Input | Self::Network) {
            return crate::plot::placeholder(size, shown.theme(), "There are no training points yet.");
        }
        match self {
            Self::Input => input::draw(shown, size).await,
            Self::Hidden => hidden::draw(shown, size).await,
            Self::Network => diagram::draw(shown, size).await,
            Self::Layers => layers::draw(shown, size).await,
            Self::Curves => curves::draw(shown, size).await,
            Self::Gradients => gradients::draw(shown, size).await,
            Self::Regions => region_counts::draw(shown, size).await,
            Self::Confusion => confusion::draw(shown, size).await,
        }
    }
}
