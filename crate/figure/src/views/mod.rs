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
use std::pin::Pin;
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
        // Boxed, each stays a function of its own, which the build can leave for later.
        let drawing: Pin<Box<dyn Future<Output = Scene>>> = match self {
            Self::Input => Box::pin(input::draw(subject, size)),
            Self::Hidden => Box::pin(hidden::draw(subject, size)),
            Self::Network => Box::pin(diagram::draw(subject, size)),
            Self::Layers => Box::pin(layers::draw(subject, size)),
            Self::Curves => Box::pin(curves::draw(subject, size)),
            Self::Gradients => Box::pin(gradients::draw(subject, size)),
            Self::Regions => Box::pin(region_counts::draw(subject, size)),
            Self::Confusion => Box::pin(confusion::draw(subject, size)),
        };
        drawing.await
    }
}
