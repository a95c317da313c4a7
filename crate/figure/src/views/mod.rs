//! The pictures. Each is a pure function from a [`Subject`] and a size to a [`Scene`].

mod cloud;
mod confusion;
pub(crate) mod curves;
mod diagram;
mod gradients;
mod hidden;
pub(crate) mod input;
pub(crate) mod layers;
mod region_counts;
pub(crate) mod scatter;
mod shading;
mod solid;

pub use hidden::title as hidden_title;
pub use input::{shares as input_shares, thumbnail};

use crate::geometry::Size;
use crate::scene::Scene;
use crate::subject::Subject;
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
    pub async fn draw(self, subject: &Subject, size: Size) -> Scene {
        if subject.data().train == 0 && !matches!(self, Self::Input | Self::Network) {
            return crate::plot::excuse(size, subject.theme(), "There are no training points yet.");
        }
        match self {
            Self::Input => input::draw(subject, size).await,
            Self::Hidden => hidden::draw(subject, size).await,
            Self::Network => diagram::draw(subject, size).await,
            Self::Layers => layers::draw(subject, size).await,
            Self::Curves => curves::draw(subject, size).await,
            Self::Gradients => gradients::draw(subject, size).await,
            Self::Regions => region_counts::draw(subject, size).await,
            Self::Confusion => confusion::draw(subject, size).await,
        }
    }
}
